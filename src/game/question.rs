//! A prompt put into words, and typed answers read back.

use itertools::Itertools;

use super::prompt::Offer;
use super::{Order, Picks, Prompt, Refusal, Setting, Sort, Verb, text};

/// The characters that a phone shows of a button with an emoji.
const PHONE_BUTTON: usize = 35;

pub type Question = Prompt<Wording, Label>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wording {
    pub text: String,
    /// The rule or the facts that help with the choice.
    pub details: Vec<String>,
    /// What others may be told, where the question itself is for its player's eyes only.
    pub in_public: Option<String>,
    /// Names the sort of question, for standing orders and first-game explanations.
    pub sort: Sort,
    /// The answer is not shown until others have given theirs.
    pub sealed: bool,
    /// Standing orders that would answer it from now on: a label, an order, and its setting.
    pub orders: &'static [(&'static str, Order, Setting)],
    /// With one, the offers go where their labels say.
    pub layout: Option<ScreenWords>,
    /// A button cannot show a note, so a few buttons have theirs written out above them.
    pub explains_buttons: bool,
    /// Whole answers that one tap gives, beside a list to tick.
    pub ready_answers: Vec<ReadyAnswer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReadyAnswer {
    pub name: String,
    pub odds: Option<String>,
    pub picks: Picks,
}

/// The words of a screen that its game lays out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenWords {
    /// What its list says while it is closed.
    pub list: &'static str,
    /// The label of the way to the offers that it leaves out.
    pub in_full: &'static str,
}

/// Where an offer goes on a screen that its game lays out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shown {
    /// Only among all the choices. A way out goes in the last row.
    #[default]
    InFull,
    /// Shortcuts stand in for it.
    Nowhere,
    /// A row, and a place in it.
    InRow(usize, usize),
    /// A place in the list.
    InList(usize),
}

/// An offer that only saves taps. It is typed in full or not at all, and a question is the same without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// It also answers the questions that come straight after.
    Several,
    /// It changes the list so far.
    Edit,
    /// It makes another offer, which is all that others are told, and answers a later question in advance.
    Sealed { offer: usize, sort: Sort, answer: &'static str },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub text: String,
    /// The same in every release, so that posted buttons keep their meaning.
    pub key: String,
    /// Its keys on buttons that an earlier format posted.
    pub former_keys: Vec<String>,
    /// The verbs that make this choice.
    pub verbs: &'static [Verb],
    /// Other wordings of the whole label, which a player may type in its place.
    pub aliases: Vec<String>,
    /// Other words that a player may type for it.
    pub also: String,
    pub note: Option<String>,
    /// What its short button leaves out. A list shows it only if it must cut the label too.
    pub small_print: Option<String>,
    /// A few words on its chances.
    pub odds: Option<String>,
    pub consequence: Consequence,
    /// A heading to find it under, where the offers are too many for one menu.
    pub group: Option<String>,
    /// Why it is likely to hurt its maker, or to do nothing.
    pub warning: Option<String>,
    /// Lower ranks are offered first.
    pub rank: usize,
    pub shown: Shown,
    /// Its words on a button whose row says the rest.
    pub short: Option<String>,
    pub shortcut: Option<Shortcut>,
}

/// The answers that put a typed entry on a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedEntry {
    pub keys: Vec<String>,
    /// They may leave a question about it open.
    pub needs_more: bool,
}

/// What a tap sets off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Consequence {
    #[default]
    Slight,
    Declines,
    Rolls,
    EndsTurn,
}

impl Label {
    pub fn new(text: impl Into<String>, verbs: &'static [Verb]) -> Self {
        Self { text: text.into(), verbs, ..Self::default() }
    }

    pub fn end_turn() -> Self {
        Self { consequence: Consequence::EndsTurn, ..Self::new("End turn", &[Verb::Pass, Verb::End]) }
    }

    /// Its button has as many of the facts as a phone shows, the first ones first. The rest are its small print.
    pub fn with_facts(self, facts: &[String]) -> Self {
        let shown = self.facts_that_fit(facts);
        let odds = (!facts.is_empty()).then(|| facts.join(" · "));
        if shown == facts.len() {
            return Self { odds, ..self };
        }
        Self { odds, short: Some(self.button(&facts[..shown])), small_print: Some(facts[shown..].join(", ")), ..self }
    }

    /// Its button has the gist, and its small print the facts in full.
    pub fn with_gist(self, gist: &[String], facts: &[String]) -> Self {
        let shown = self.facts_that_fit(gist);
        let short = self.button(&gist[..shown]) + if shown < gist.len() { "…" } else { "" };
        Self { odds: Some(facts.join(" · ")), short: Some(short), small_print: Some(facts.join(", ")), ..self }
    }

    /// Whether a phone shows all of these on its button.
    pub fn has_room_for(&self, facts: &[String]) -> bool {
        self.button(facts).chars().count() <= PHONE_BUTTON
    }

    fn button(&self, facts: &[String]) -> String {
        [&self.text].into_iter().chain(facts).join(" · ")
    }

    fn facts_that_fit(&self, facts: &[String]) -> usize {
        (1..=facts.len()).take_while(|&count| self.has_room_for(&facts[..count])).count()
    }

    /// It has no verb, so that a command means what it did without it.
    pub fn shortcut(text: impl Into<String>) -> Self {
        Self { shortcut: Some(Shortcut::Several), ..Self::new(text, &[]) }
    }
}

impl Question {
    /// Writes out the small print of the buttons that are cut short, each under the words that its button begins with.
    pub fn add_small_print(&mut self) {
        let buttons = self.offers.iter().map(|offer| &offer.choice).filter(|it| matches!(it.shown, Shown::InRow(..)));
        let line = |label: &Label| {
            Some(format!("{}: {}.", label.short.as_ref()?.split(" · ").next()?, label.small_print.as_ref()?))
        };
        self.topic.details.extend(buttons.sorted_by_key(|label| label.rank).filter_map(line));
    }

    /// `2 Thug, Mugger`.
    pub fn describe(&self, picks: &[usize]) -> String {
        if picks.is_empty() {
            return "None".to_owned();
        }
        text::counted(picks.iter().filter_map(|&pick| self.offers.get(pick)).map(|offer| offer.choice.text.as_str()))
    }

    /// The answer as others may hear of it. None if it is all secret.
    pub fn describe_in_public(&self, picks: &[usize]) -> Option<String> {
        let told = |&pick: &usize| match self.offers.get(pick).and_then(|offer| offer.choice.shortcut) {
            Some(Shortcut::Sealed { offer, .. }) => offer,
            _ => pick,
        };
        (!self.topic.sealed).then(|| self.describe(&picks.iter().map(told).collect_vec()))
    }

    /// Adds an offer to a single pick.
    pub fn push(&mut self, choice: Label) {
        self.offers.push(Offer { choice, weight: 1, like: self.offers.len() as u16 });
    }

    /// The offer that makes `pick`, and gives this answer to a later question.
    pub fn sealing(&self, pick: usize, later: Sort, typed: &str) -> Option<usize> {
        self.offers.iter().position(|other| {
            matches!(other.choice.shortcut, Some(Shortcut::Sealed { offer, sort, answer }) if (offer, sort, answer) == (pick, later, typed))
        })
    }

    /// The offers that a verb makes.
    pub fn with_verb(&self, verb: Verb) -> Picks {
        (0..self.offers.len()).filter(|&pick| self.offers[pick].choice.verbs.contains(&verb)).collect()
    }

    pub fn keys_of(&self, picks: &[usize]) -> Vec<String> {
        picks.iter().filter_map(|&pick| self.offers.get(pick)).map(|offer| offer.choice.key.clone()).collect()
    }

    /// None if one of them is no longer on offer.
    pub fn picks_keyed(&self, keys: &[String]) -> Option<Picks> {
        keys.iter().map(|key| self.offers.iter().position(|offer| offer.choice.key == *key)).collect()
    }

    /// Reads a label, some of its words, or a list of dice with counts.
    pub fn read(&self, typed: &str) -> Result<Picks, Refusal> {
        let all: Picks = (0..self.offers.len()).collect();
        if self.is_single() {
            return Ok(vec![self.find(&all, typed)?]);
        }
        let picks = match text::words(typed).join(" ").as_str() {
            "none" | "nothing" | "pass" => Picks::new(),
            "all" | "everything" => all,
            _ => self.read_list(all, typed)?,
        };
        match self.check(&picks) {
            Ok(()) => Ok(picks),
            Err(why) if picks.len() == 1 => Err(Refusal::new(format!("{why} Put commas between your picks."))),
            Err(why) => Err(why),
        }
    }

    fn read_list(&self, mut free: Picks, typed: &str) -> Result<Picks, Refusal> {
        let mut picks = Picks::new();
        for entry in text::split_list(typed) {
            // The number that ends `Unicorn (Home 2)` is no count.
            let is_label = self.offers.iter().any(|offer| offer.choice.text.eq_ignore_ascii_case(entry));
            let (count, name) = if is_label { (1, entry.to_owned()) } else { text::count_and_name(entry) };
            for taken in 0..count {
                let too_many = || Refusal::new(format!("You asked for {count} of “{name}”, and can pick {taken}."));
                let pick = self.find(&free, &name).map_err(|refusal| if taken > 0 { too_many() } else { refusal })?;
                free.retain(|&other| other != pick);
                picks.push(pick);
            }
        }
        Ok(picks)
    }

    /// The offers among `within` that the words could mean, keeping only the closest sort of match.
    pub fn matching(&self, within: &[usize], typed: &str) -> Picks {
        let wanted = text::words(typed);
        let has_all = |words: &[String], fits: fn(&str, &str) -> bool| {
            wanted.iter().all(|want| words.iter().any(|word| fits(word, want)))
        };
        let closeness_of = |wording: &String, also: &str| {
            let own = text::words(wording);
            let bare = text::words(wording.split(" (").next().unwrap_or_default());
            let more = [own.clone(), text::words(also)].concat();
            let tests = [
                own == wanted,
                bare == wanted,
                has_all(&own, |word, want| word == want),
                has_all(&more, |word, want| word == want),
                has_all(&more, |word, want| word.starts_with(want) || want.strip_suffix('s') == Some(word)),
            ];
            tests.iter().position(|&passes| passes)
        };
        let closeness = |&pick: &usize| {
            let label = &self.offers[pick].choice;
            let wordings = label.aliases.iter().chain([&label.text]);
            let closest = wordings.filter_map(|wording| closeness_of(wording, &label.also)).min()?;
            (closest == 0 || label.shortcut.is_none()).then_some(closest)
        };
        let ranked: Vec<(usize, usize)> = within.iter().filter_map(|pick| Some((closeness(pick)?, *pick))).collect();
        let closest = ranked.into_iter().min_set_by_key(|&(rank, _)| rank).into_iter().map(|(_, pick)| pick);
        closest.unique_by(|&pick| &self.offers[pick].choice.text).collect()
    }

    fn find(&self, within: &[usize], typed: &str) -> Result<usize, Refusal> {
        let list = |picks: &[usize]| {
            let labels = picks.iter().map(|&pick| &self.offers[pick].choice).filter(|label| label.shortcut.is_none());
            let labels = labels.map(|label| label.text.as_str()).unique().collect_vec();
            text::some_of(&labels, 12)
        };
        let shown = text::clip(typed.trim(), 60);
        match self.matching(within, typed)[..] {
            [pick] => Ok(pick),
            [] => Err(Refusal::new(format!("“{shown}” is not a choice here. You can pick: {}.", list(within)))),
            ref several => Err(Refusal::new(format!("“{shown}” could mean: {}. Say which.", list(several)))),
        }
    }
}
