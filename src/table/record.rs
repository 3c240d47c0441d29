//! What is stored about a table, beside its game. This is a file format.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fairness::Seed;
use super::{UserId, time};
use crate::game::menu::Draft;
use crate::game::stored::{self, Upgrades};
use crate::game::{Draw, Fault, Level, Line, Luck, Orders, Picks, Question, Seat};

const UPGRADES: Upgrades = [from_format_1];

fn from_format_1(record: &mut Value) -> Result<(), Fault> {
    for chair in stored::objects_in(record, "chairs") {
        if let Some(Value::Object(draft)) = chair.pointer_mut("/asked/draft")
            && let Some(picks) = draft.remove("picks")
        {
            draft.insert("positions".to_owned(), picks);
        }
    }
    Ok(())
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub game: String,
    pub settings: Value,
    pub options: Options,
    pub host: UserId,
    pub chairs: Vec<Chair>,
    pub paused: bool,
    pub seed: Seed,
    /// The computer's own luck, which tells nothing of the dice.
    pub computer_seed: u64,
    pub last_prompt: u32,
    pub entries: u32,
    /// Answers given since a person last gave one.
    #[serde(default)]
    pub unattended: u32,
    pub opened_at: i64,
    pub active_at: i64,
    /// The prompt under which open seats are advertised.
    pub notice: Option<u32>,
    /// The answers that can be gone back to, oldest first.
    pub marks: Vec<Mark>,
    pub proposal: Option<Proposal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Seconds. Zero is never.
    pub remind_after: i64,
    pub deadline: i64,
    pub pictures: Pictures,
    pub hints: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { remind_after: time::DAY, deadline: 0, pictures: Pictures::EachTurn, hints: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pictures {
    /// The board at each turn, and every roll.
    Always,
    EachTurn,
    OnRequest,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Chair {
    pub occupant: Occupant,
    pub name: String,
    pub kit: Option<String>,
    /// These override the player's own, at this table.
    pub orders: Orders,
    pub asked: Option<Asked>,
    /// What has happened since the player last acted.
    pub missed: Vec<String>,
    /// Since when the table has waited without a word from the player. A deadline does not end it.
    pub silent_since: Option<i64>,
    pub luck: Luck,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    #[default]
    Nobody,
    KeptFor(UserId),
    Person(UserId),
    Computer(Level),
}

/// An open question, as the table knows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Asked {
    /// Carried by its buttons. Any change makes a new one, so a second press finds it spent.
    pub prompt: u32,
    /// The prompt that its public message is known by. A secret exchange keeps one message throughout.
    pub posted_as: u32,
    pub fingerprint: String,
    pub secret: bool,
    pub draft: KeptDraft,
    pub since: i64,
    pub reminders: u8,
    pub reminded_at: Option<i64>,
    pub snoozed_until: Option<i64>,
    /// A ping that is being held back.
    pub ping_at: Option<i64>,
}

/// An answer in the making. It names its choices, so it means the same if the question gains or loses others.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct KeptDraft {
    pub keys: Vec<String>,
    pub group: Option<String>,
    pub page: usize,
    /// Format 1 kept places in the list of choices. They become keys if the list is still the same.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub positions: Picks,
}

impl KeptDraft {
    pub fn of(draft: Draft, question: &Question) -> Self {
        Self { keys: question.keys_of(&draft.picks), group: draft.group, page: draft.page, positions: Picks::new() }
    }

    /// One that can no longer become an answer starts again.
    pub fn on(&self, question: &Question) -> Draft {
        let can_go_on = |picks: &Picks| question.check(picks).is_ok() || !question.additions(picks).is_empty();
        let picks = question.picks_keyed(&self.keys).filter(can_go_on).unwrap_or_default();
        Draft { picks, group: self.group.clone(), page: self.page }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mark {
    pub entry: u32,
    pub seat: Seat,
    /// No roll, reveal or opponent's answer has come since.
    pub free: bool,
}

/// Something that needs every player's consent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proposal {
    pub prompt: u32,
    pub motion: Motion,
    /// It lapses if the game moves on.
    pub at_entry: u32,
    pub waiting: Vec<UserId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Undo { entry: u32 },
    Correct(String),
}

/// One entry of a table's log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub number: u32,
    pub at: i64,
    /// Who did what. It leaves out an answer that is secret.
    pub deed: String,
    pub lines: Vec<Line>,
    pub draws: Vec<Draw>,
}

impl Chair {
    pub fn user(&self) -> Option<UserId> {
        if let Occupant::Person(user) = self.occupant { Some(user) } else { None }
    }

    pub fn is_vacant(&self) -> bool {
        matches!(self.occupant, Occupant::Nobody | Occupant::KeptFor(_))
    }
}

impl Record {
    pub fn read(text: &str) -> Result<Self, Fault> {
        stored::read(text, &UPGRADES).map_err(|fault| fault.within("the table's record"))
    }

    pub fn write(&self) -> Result<String, Fault> {
        stored::write(self)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::first(self.chairs.len())
    }

    pub fn seat_of(&self, user: UserId) -> Option<Seat> {
        self.seats().find(|&seat| self[seat].user() == Some(user))
    }

    pub fn names(&self) -> Vec<String> {
        self.chairs.iter().map(|chair| chair.name.clone()).collect()
    }

    pub fn next_prompt(&mut self) -> u32 {
        self.last_prompt += 1;
        self.last_prompt
    }
}

impl std::ops::Index<Seat> for Record {
    type Output = Chair;
    fn index(&self, seat: Seat) -> &Chair {
        &self.chairs[seat.index()]
    }
}

impl std::ops::IndexMut<Seat> for Record {
    fn index_mut(&mut self, seat: Seat) -> &mut Chair {
        &mut self.chairs[seat.index()]
    }
}
