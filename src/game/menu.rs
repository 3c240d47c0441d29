//! A question as things to press. Only legal answers are offered, however many dice there are to pick from.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::{Consequence, Label, Picks, Question, ReadyAnswer, ScreenWords, Shortcut, Shown, Verb};

/// The most entries that one list shows.
pub const PAGE: usize = 25;
pub const BUTTONS_A_ROW: usize = 5;
/// A message has one more, for the ways out.
const MOST_ROWS: usize = 4;
/// The group that holds what a laid-out screen leaves out.
const IN_FULL: &str = "all";
const MOST_BUTTONS: usize = 12;
const BUTTON_WIDTH: usize = 44;
const ENTRY_WIDTH: usize = 100;

/// An answer in the making, and the part of a long list that is showing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub picks: Picks,
    pub group: Option<String>,
    pub page: usize,
}

impl Draft {
    /// Shows a laid-out screen as one list of every move.
    pub fn in_full() -> Self {
        Self { group: Some(IN_FULL.to_owned()), ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Answer(Picks),
    Redraft(Draft),
}

#[derive(Clone, Debug)]
pub struct MenuItem {
    /// Short, and the same for as long as the entry means the same.
    pub code: String,
    pub label: String,
    /// Its label on a laid-out screen.
    pub short: Option<String>,
    pub note: Option<String>,
    /// What must be written out for it, if it is a button or has several picks.
    pub legend: Vec<String>,
    pub consequence: Consequence,
    pub does: Move,
}

#[derive(Debug, Default)]
pub struct Menu {
    pub list: Vec<MenuItem>,
    /// How many of the list may be ticked at once, if more than one.
    pub ticks: Option<(usize, usize)>,
    /// The rows of a laid-out screen. They come before the other buttons.
    pub rows: Vec<Vec<MenuItem>>,
    pub buttons: Vec<MenuItem>,
    /// Turns to a list of every move, where rows leave some out. It is seldom wanted, so it may be put a tap away.
    pub to_full_list: Option<MenuItem>,
    pub layout: Option<ScreenWords>,
}

fn code(meaning: &str) -> String {
    hex::encode(&Sha256::digest(meaning)[..5])
}

fn turn_to(meaning: &str, label: impl Into<String>, draft: Draft) -> MenuItem {
    MenuItem {
        code: code(meaning),
        label: label.into(),
        short: None,
        note: None,
        legend: Vec::new(),
        consequence: Consequence::Slight,
        does: Move::Redraft(draft),
    }
}

impl Question {
    pub fn entry(&self, picks: Picks) -> MenuItem {
        let labels = picks.iter().map(|&pick| &self.offers[pick].choice).collect_vec();
        let code = code(&labels.iter().map(|label| &label.key).sorted().join("+"));
        let (label, does) = (self.describe(&picks), Move::Answer(picks));
        let mut item = MenuItem {
            code,
            label,
            short: None,
            note: None,
            legend: Vec::new(),
            consequence: Consequence::Slight,
            does,
        };
        match labels[..] {
            [] => item.consequence = Consequence::Declines,
            [only] => {
                item.label.extend(only.odds.iter().map(|odds| format!(" · {odds}")));
                (item.note, item.consequence) = (only.note.clone(), only.consequence);
                if item.note.is_none() && item.label.chars().count() > ENTRY_WIDTH {
                    item.note.clone_from(&only.small_print);
                }
                if let Some(warning) = &only.warning {
                    item.label.push_str(" ⚠️");
                    item.note = Some(warning.clone());
                }
            }
            _ => {}
        }
        item
    }

    /// An entry whose notes would not be seen, so that they are written out.
    fn explained(&self, picks: Picks) -> MenuItem {
        let line = |&pick: &usize| {
            let label = &self.offers[pick].choice;
            match (&label.warning, &label.note) {
                (Some(warning), _) => Some(format!("⚠️ {}: {warning}.", label.text)),
                (None, Some(note)) if self.topic.explains_buttons => Some(format!("{}: {note}", label.text)),
                (None, _) => None,
            }
        };
        MenuItem { legend: picks.iter().filter_map(line).collect(), ..self.entry(picks) }
    }

    /// A button of a laid-out screen, which has room only for a warning.
    fn in_short(&self, pick: usize) -> MenuItem {
        let label = &self.offers[pick].choice;
        if label.warning.is_none() {
            return MenuItem { short: label.short.clone(), ..self.entry(vec![pick]) };
        }
        MenuItem { short: label.short.as_ref().map(|short| format!("{short} ⚠️")), ..self.explained(vec![pick]) }
    }

    fn ready_buttons(&self) -> impl Iterator<Item = MenuItem> {
        let button = |ReadyAnswer { name, odds, picks }: &ReadyAnswer| MenuItem {
            label: [name].into_iter().chain(odds).join(" · "),
            legend: vec![format!("{name}: {}", self.describe(picks))],
            consequence: Consequence::Rolls,
            ..self.entry(picks.clone())
        };
        self.topic.ready_answers.iter().map(button).unique_by(|item| item.code.clone())
    }

    fn is_way_out(&self, pick: usize) -> bool {
        self.offers[pick].choice.verbs.iter().any(|verb| matches!(verb, Verb::Pass | Verb::End | Verb::Confirm))
    }

    fn sensible_first(&self, mut offers: Picks) -> Picks {
        offers.sort_by_key(|&pick| (self.offers[pick].choice.warning.is_some(), self.offers[pick].choice.rank));
        offers
    }

    /// A screen that its game lays out. If its rows do not fit, it is one list.
    fn laid_out(&self, layout: ScreenWords, draft: &Draft) -> Menu {
        let goes_last = |&pick: &usize| self.is_way_out(pick) && self.offers[pick].choice.shown == Shown::InFull;
        let (ways_out, offers): (Picks, Picks) = (0..self.offers.len()).partition(goes_last);
        let mut buttons = ways_out.into_iter().map(|pick| self.in_short(pick)).collect_vec();
        let (mut in_rows, mut in_list) = (Vec::new(), Vec::new());
        for &pick in &offers {
            match self.offers[pick].choice.shown {
                Shown::InRow(row, column) => in_rows.push((row, column, pick)),
                Shown::InList(place) => in_list.push((place, pick)),
                Shown::InFull | Shown::Nowhere => {}
            }
        }
        in_rows.sort_unstable();
        let rows = in_rows.chunk_by(|a, b| a.0 == b.0);
        let rows = rows.map(|row| row.iter().map(|&(.., pick)| self.in_short(pick)).collect_vec()).collect_vec();
        let list = in_list.into_iter().sorted().map(|(_, pick)| self.entry(vec![pick])).collect_vec();
        let fits = rows.len() + list.len().min(1) <= MOST_ROWS && rows.iter().all(|row| row.len() <= BUTTONS_A_ROW);

        let is_in_full =
            |pick: &usize| !matches!(self.offers[*pick].choice.shortcut, Some(Shortcut::Several | Shortcut::Edit));
        let in_full = self.sensible_first(offers.into_iter().filter(is_in_full).collect());
        if !fits || draft.group.is_some() {
            buttons.extend(fits.then(|| turn_to("groups", "Back", Draft::default())));
            let entries = in_full.into_iter().map(|pick| self.entry(vec![pick])).collect();
            return Menu { layout: Some(layout), ..paged(entries, buttons, draft) };
        }
        let leaves_some_out = in_full.iter().any(|&pick| self.offers[pick].choice.shown == Shown::InFull);
        let mut to_full_list = leaves_some_out.then(|| turn_to("in full", layout.in_full, Draft::in_full()));
        if !list.is_empty() {
            buttons.extend(to_full_list.take());
        }
        Menu { list, ticks: None, rows, buttons, to_full_list, layout: Some(layout) }
    }

    pub fn menu(&self, draft: &Draft) -> Menu {
        if let Some(layout) = self.topic.layout {
            return self.laid_out(layout, draft);
        }
        if self.is_single() {
            return self.menu_of(&self.additions(&[]), draft);
        }
        let whole = self.answers(PAGE + 1).into_iter().map(|picks| self.explained(picks)).collect_vec();
        let widest = whole.iter().map(|entry| entry.label.chars().count()).max().unwrap_or(0);
        let everything: Picks = (0..self.offers.len()).collect();
        let any_ticks_do =
            self.offers.iter().all(|offer| offer.weight == 1) || (self.min == 0 && self.check(&everything).is_ok());
        let ends = [everything, Picks::new()].into_iter().filter(|picks| self.check(picks).is_ok());
        let ends = ends.map(|picks| MenuItem {
            label: if picks.is_empty() { "None" } else { "All" }.to_owned(),
            ..self.entry(picks)
        });
        if whole.len() <= BUTTONS_A_ROW && widest <= BUTTON_WIDTH && self.topic.ready_answers.is_empty() {
            Menu { buttons: whole, ..Menu::default() }
        } else if any_ticks_do && self.offers.len() <= PAGE {
            let ticks = Some((usize::from(self.min).max(1), usize::from(self.max).min(self.offers.len())));
            Menu {
                list: (0..self.offers.len()).map(|pick| self.entry(vec![pick])).collect(),
                ticks,
                buttons: self.ready_buttons().chain(ends).collect(),
                ..Menu::default()
            }
        } else if whole.len() <= PAGE && widest <= ENTRY_WIDTH {
            Menu { list: whole, ..Menu::default() }
        } else {
            self.one_at_a_time(draft, ends)
        }
    }

    /// Where `menu` would take one pick at a time, a list to tick at once. A wrong total is then refused.
    pub fn menu_in_one_go(&self, draft: &Draft) -> Menu {
        let menu = self.menu(draft);
        let takes_several = menu.list.iter().any(|entry| matches!(entry.does, Move::Redraft(_))) && !self.is_single();
        // More copies of a die than could be picked are no use.
        let is_of_use = |&pick: &usize| {
            let offer = &self.offers[pick];
            let earlier = self.offers[..pick].iter().filter(|other| other.like == offer.like).count();
            (earlier + 1) * usize::from(offer.weight) <= self.max.into()
        };
        let offers = (0..self.offers.len()).filter(is_of_use).collect_vec();
        if !takes_several || !draft.picks.is_empty() || offers.len() > PAGE {
            return menu;
        }
        let ticks = Some((1, usize::from(self.max).min(offers.len())));
        Menu { list: offers.into_iter().map(|pick| self.entry(vec![pick])).collect(), ticks, ..menu }
    }

    /// What a press means. A single pick counts from any page, and under any key that it has had.
    pub fn read_codes(&self, codes: &[String], draft: &Draft) -> Option<Move> {
        match (self.menu(draft).read(codes), codes) {
            // An earlier format showed this question as a list with pages.
            (None, [pressed]) if self.topic.layout.is_some() && *pressed == code("page") => {
                Some(Move::Redraft(Draft { page: draft.page + 1, ..Draft::in_full() }))
            }
            (None, [pressed]) if self.is_single() => {
                let is_it =
                    |label: &Label| label.former_keys.iter().chain([&label.key]).any(|key| code(key) == *pressed);
                self.offers.iter().position(|offer| is_it(&offer.choice)).map(|pick| Move::Answer(vec![pick]))
            }
            // An earlier format gave each answer a button, when they were few.
            (None, [pressed]) if !self.topic.ready_answers.is_empty() => {
                let mut whole = self.answers(BUTTONS_A_ROW).into_iter().map(|picks| self.entry(picks));
                whole.find(|entry| entry.code == *pressed).map(|entry| entry.does)
            }
            (read, _) => read,
        }
    }

    /// A single pick among some of the offers.
    pub fn menu_of(&self, offers: &[usize], draft: &Draft) -> Menu {
        let (ways_out, offers): (Picks, Picks) = offers.iter().partition(|&&pick| self.is_way_out(pick));
        let offers = self.sensible_first(offers);
        let group = |pick: usize| self.offers[pick].choice.group.as_ref();
        let grouped = offers.len() > PAGE && offers.iter().all(|&pick| group(pick).is_some());
        let shown =
            offers.iter().copied().filter(|&pick| !grouped || group(pick) == draft.group.as_ref()).collect_vec();
        let mut entries = shown.iter().map(|&pick| self.entry(vec![pick])).collect_vec();
        let mut buttons = ways_out.into_iter().map(|pick| self.in_short(pick)).collect_vec();
        let are_few = shown.len() <= BUTTONS_A_ROW && !grouped;
        if self.topic.explains_buttons && are_few && entries.iter().all(fits_a_button) {
            let explained = shown.into_iter().map(|pick| self.explained(vec![pick]));
            return Menu { buttons: explained.chain(buttons).collect(), ..Menu::default() };
        }
        if grouped && entries.is_empty() {
            let open = |name: &String| {
                turn_to(&format!("group {name}"), name, Draft { group: Some(name.clone()), ..Draft::default() })
            };
            entries = offers.iter().filter_map(|&pick| group(pick)).unique().map(open).collect();
        } else if grouped {
            buttons.push(turn_to("groups", "Back to the full list", Draft::default()));
        }
        let can_go_unseen = |note: &String| note.len() < 30 && !self.topic.explains_buttons;
        let suits_a_button = |entry: &MenuItem| fits_a_button(entry) && entry.note.as_ref().is_none_or(can_go_unseen);
        if entries.len() < MOST_BUTTONS && buttons.len() < 4 && entries.iter().all(suits_a_button) {
            return Menu { buttons: [entries, buttons].concat(), ..Menu::default() };
        }
        paged(entries, buttons, draft)
    }

    fn one_at_a_time(&self, draft: &Draft, ends: impl Iterator<Item = MenuItem>) -> Menu {
        let add = |pick: usize| {
            let picks = [&draft.picks[..], &[pick]].concat();
            let complete = self.additions(&picks).is_empty();
            MenuItem {
                does: if complete { Move::Answer(picks) } else { Move::Redraft(Draft { picks, ..draft.clone() }) },
                ..self.entry(vec![pick])
            }
        };
        let mut buttons = if draft.picks.is_empty() {
            ends.collect()
        } else {
            vec![turn_to("clear", "Start again", Draft::default())]
        };
        if !draft.picks.is_empty() && self.check(&draft.picks).is_ok() {
            buttons.insert(
                0,
                MenuItem { code: code("done"), label: "Done".to_owned(), ..self.entry(draft.picks.clone()) },
            );
        }
        paged(self.additions(&draft.picks).into_iter().map(add).collect(), buttons, draft)
    }
}

fn fits_a_button(entry: &MenuItem) -> bool {
    entry.label.chars().count() <= BUTTON_WIDTH
}

fn paged(entries: Vec<MenuItem>, mut buttons: Vec<MenuItem>, draft: &Draft) -> Menu {
    let pages = entries.len().div_ceil(PAGE).max(1);
    let page = draft.page % pages;
    if pages > 1 {
        buttons.push(turn_to(
            "page",
            format!("More choices ({}/{pages})", page + 1),
            Draft { page: page + 1, ..draft.clone() },
        ));
    }
    Menu { list: entries.into_iter().skip(page * PAGE).take(PAGE).collect(), buttons, ..Menu::default() }
}

impl Menu {
    pub fn entries(&self) -> impl Iterator<Item = &MenuItem> {
        self.list.iter().chain(self.rows.iter().flatten()).chain(&self.buttons).chain(&self.to_full_list)
    }

    /// The notes and warnings that its entries cannot show themselves.
    pub fn legend(&self) -> Vec<String> {
        self.entries().flat_map(|entry| &entry.legend).unique().cloned().collect()
    }

    /// What one press means, or several ticks.
    pub fn read(&self, codes: &[String]) -> Option<Move> {
        let entry = |code: &String| self.entries().find(|entry| entry.code == *code).map(|entry| entry.does.clone());
        if let [code] = codes {
            return entry(code);
        }
        let ticked = |code: &String| match entry(code)? {
            Move::Answer(picks) if self.ticks.is_some() => Some(picks),
            _ => None,
        };
        Some(Move::Answer(codes.iter().map(ticked).collect::<Option<Vec<_>>>()?.concat()))
    }
}
