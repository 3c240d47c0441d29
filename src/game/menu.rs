//! A question as things to press. Only legal answers are offered, however many dice there are to pick from.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::{Consequence, Label, Picks, Question, Verb};

/// The most entries that one list shows.
pub const PAGE: usize = 25;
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
    pub note: Option<String>,
    pub consequence: Consequence,
    pub does: Move,
}

#[derive(Debug, Default)]
pub struct Menu {
    pub list: Vec<MenuItem>,
    /// How many of the list may be ticked at once, if more than one.
    pub ticks: Option<(usize, usize)>,
    pub buttons: Vec<MenuItem>,
}

fn code(meaning: &str) -> String {
    hex::encode(&Sha256::digest(meaning)[..5])
}

fn turn_to(meaning: &str, label: impl Into<String>, draft: Draft) -> MenuItem {
    MenuItem {
        code: code(meaning),
        label: label.into(),
        note: None,
        consequence: Consequence::Slight,
        does: Move::Redraft(draft),
    }
}

impl Question {
    fn entry(&self, picks: Picks) -> MenuItem {
        let labels = picks.iter().map(|&pick| &self.offers[pick].choice).collect_vec();
        let code = code(&labels.iter().map(|label| &label.key).sorted().join("+"));
        let (mut label, mut note, mut consequence) = (self.describe(&picks), None, Consequence::Slight);
        match labels[..] {
            [] => consequence = Consequence::Declines,
            [only] => {
                label.extend(only.odds.iter().map(|odds| format!(" · {odds}")));
                (note, consequence) = (only.note.clone(), only.consequence);
            }
            _ => {}
        }
        MenuItem { code, label, note, consequence, does: Move::Answer(picks) }
    }

    pub fn menu(&self, draft: &Draft) -> Menu {
        if self.is_single() {
            return self.menu_of(&self.additions(&[]), draft);
        }
        let whole = self.answers(PAGE + 1).into_iter().map(|picks| self.entry(picks)).collect_vec();
        let widest = whole.iter().map(|entry| entry.label.chars().count()).max().unwrap_or(0);
        let everything: Picks = (0..self.offers.len()).collect();
        let any_ticks_do =
            self.offers.iter().all(|offer| offer.weight == 1) || (self.min == 0 && self.check(&everything).is_ok());
        let ends = [everything, Picks::new()].into_iter().filter(|picks| self.check(picks).is_ok());
        let ends = ends.map(|picks| MenuItem {
            label: if picks.is_empty() { "None" } else { "All" }.to_owned(),
            ..self.entry(picks)
        });
        if whole.len() <= 5 && widest <= BUTTON_WIDTH {
            Menu { buttons: whole, ..Menu::default() }
        } else if any_ticks_do && self.offers.len() <= PAGE {
            let ticks = Some((usize::from(self.min).max(1), usize::from(self.max).min(self.offers.len())));
            Menu {
                list: (0..self.offers.len()).map(|pick| self.entry(vec![pick])).collect(),
                ticks,
                buttons: ends.collect(),
            }
        } else if whole.len() <= PAGE && widest <= ENTRY_WIDTH {
            Menu { list: whole, ..Menu::default() }
        } else {
            self.one_at_a_time(draft, ends)
        }
    }

    /// What a press means. A single pick counts from any page, and under any key that it has had.
    pub fn read_codes(&self, codes: &[String], draft: &Draft) -> Option<Move> {
        match (self.menu(draft).read(codes), codes) {
            (None, [pressed]) if self.is_single() => {
                let is_it =
                    |label: &Label| label.former_keys.iter().chain([&label.key]).any(|key| code(key) == *pressed);
                self.offers.iter().position(|offer| is_it(&offer.choice)).map(|pick| Move::Answer(vec![pick]))
            }
            (read, _) => read,
        }
    }

    /// A single pick among some of the offers.
    pub fn menu_of(&self, offers: &[usize], draft: &Draft) -> Menu {
        let is_way_out = |&pick: &usize| {
            self.offers[pick].choice.verbs.iter().any(|verb| matches!(verb, Verb::Pass | Verb::End | Verb::Confirm))
        };
        let (ways_out, offers): (Picks, Picks) = offers.iter().partition(|pick| is_way_out(pick));
        let group = |pick: usize| self.offers[pick].choice.group.as_ref();
        let grouped = offers.len() > PAGE && offers.iter().all(|&pick| group(pick).is_some());
        let shown = offers.iter().copied().filter(|&pick| !grouped || group(pick) == draft.group.as_ref());
        let mut entries = shown.map(|pick| self.entry(vec![pick])).collect_vec();
        let mut buttons = ways_out.into_iter().map(|pick| self.entry(vec![pick])).collect_vec();
        if grouped && entries.is_empty() {
            let open = |name: &String| {
                turn_to(&format!("group {name}"), name, Draft { group: Some(name.clone()), ..Draft::default() })
            };
            entries = offers.iter().filter_map(|&pick| group(pick)).unique().map(open).collect();
        } else if grouped {
            buttons.push(turn_to("groups", "Back to the full list", Draft::default()));
        }
        let suits_a_button = |entry: &MenuItem| {
            entry.label.chars().count() <= BUTTON_WIDTH && entry.note.as_ref().is_none_or(|note| note.len() < 30)
        };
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
    Menu { list: entries.into_iter().skip(page * PAGE).take(PAGE).collect(), ticks: None, buttons }
}

impl Menu {
    pub fn entries(&self) -> impl Iterator<Item = &MenuItem> {
        self.list.iter().chain(&self.buttons)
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
