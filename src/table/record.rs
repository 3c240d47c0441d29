//! What is stored about a table, beside its game. This is a file format.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::deed::Ending;
use super::fairness::Seed;
use super::settings::{Occupant, Options};
use crate::game::menu::Draft;
use crate::game::stored::{self, Upgrades};
use crate::game::{Fault, Luck, Orders, Picks, Question, Seat};
use crate::store::{PromptId, UserId};

const UPGRADES: Upgrades = [from_format_1];

#[expect(clippy::unnecessary_wraps, reason = "an upgrade may fail")]
fn from_format_1(record: &mut Value) -> Result<(), Fault> {
    for chair in stored::objects_in(record, "chairs") {
        if let Some(Value::Object(draft)) = chair.get_mut("asked").and_then(|asked| asked.get_mut("draft"))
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
    pub last_prompt: PromptId,
    pub entries: u32,
    /// How many entries the log had after the last move.
    #[serde(default)]
    pub last_move: u32,
    /// Answers given since a person last gave one.
    #[serde(default)]
    pub unattended: u32,
    pub opened_at: i64,
    pub active_at: i64,
    /// The prompt under which open seats are advertised.
    pub notice: Option<PromptId>,
    /// The answers that can be gone back to, oldest first.
    pub marks: Vec<Mark>,
    pub proposal: Option<Proposal>,
    /// None while it is open. Format 1 kept none, and neither does a table that is damaged or has lost its channel.
    pub ending: Option<Ending>,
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
    /// The position as the player last saw it, in a game that can compare two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen: Option<Value>,
    /// Since when the table has waited without a word from the player. A deadline does not end it.
    pub silent_since: Option<i64>,
    pub luck: Luck,
}

/// An open question, as the table knows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Asked {
    /// An answer must name it. Any change makes a new one, so the same answer sent twice finds it spent.
    pub prompt: PromptId,
    /// The prompt under which the channel was told. A secret exchange keeps one throughout.
    pub posted_as: PromptId,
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
    pub prompt: PromptId,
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

impl Record {
    pub fn new(game: &str, settings: Value, options: Options, host: UserId, seats: usize, now: i64) -> Self {
        Self {
            game: game.to_owned(),
            settings,
            options,
            host,
            chairs: vec![Chair::default(); seats],
            paused: false,
            seed: Seed::fresh(),
            computer_seed: rand::random(),
            last_prompt: PromptId(0),
            entries: 0,
            last_move: 0,
            unattended: 0,
            opened_at: now,
            active_at: now,
            notice: None,
            marks: Vec::new(),
            proposal: None,
            ending: None,
        }
    }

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
        self.seats().find(|&seat| self[seat].occupant.user() == Some(user))
    }

    pub fn names(&self) -> Vec<String> {
        self.chairs.iter().map(|chair| chair.name.clone()).collect()
    }

    pub fn users(&self) -> impl Iterator<Item = UserId> {
        self.chairs.iter().filter_map(|chair| chair.occupant.user())
    }

    pub fn has_free_seat(&self) -> bool {
        self.chairs.iter().any(|chair| chair.occupant.is_vacant())
    }

    pub fn next_prompt(&mut self) -> PromptId {
        self.last_prompt.0 += 1;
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
