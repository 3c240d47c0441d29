//! What was done at a table, as its log keeps it. This is a file format.
//!
//! A deed holds names as they were then, since a seat can change hands.

use serde::{Deserialize, Serialize};

use super::settings::{Newcomer, Options};
use crate::game::{Draw, Finish, Line, Luck, Seat, Trace};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LogEntry {
    pub number: u32,
    pub at: i64,
    pub deed: TableDeed,
    /// What the game told of it.
    pub lines: Vec<Line>,
    pub draws: Vec<Draw>,
    /// The rules that came up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<String>,
    #[serde(default, skip_serializing_if = "Trace::is_empty")]
    pub trace: Trace,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "did", rename_all = "snake_case")]
pub enum TableDeed {
    Opened {
        name: String,
        title: String,
        description: String,
        seed_hash: String,
    },
    Seated {
        name: String,
    },
    ComputerSeated,
    BroughtKit {
        name: String,
    },
    Left {
        name: String,
    },
    Filled,
    Answered {
        name: String,
        by: By,
        /// None if it is secret.
        choice: Option<String>,
    },
    Acted {
        name: String,
        command: String,
    },
    Conceded {
        name: String,
    },
    Forfeited {
        name: String,
        is_on_time: bool,
    },
    /// Whoever arranged the game has stopped it, to be judged.
    TimeCalled,
    Paused {
        name: String,
    },
    Resumed {
        name: String,
    },
    PauseRanOut,
    ChangedOptions {
        name: String,
        before: Options,
        options: Options,
    },
    Claimed {
        name: String,
        silent: String,
    },
    FreedSeat {
        name: String,
        silent: String,
    },
    Replaced {
        name: String,
        former: String,
        successor: Successor,
    },
    Proposed {
        name: String,
        change: Change,
    },
    Voted {
        name: String,
        agrees: bool,
    },
    Undone {
        first: u32,
        last: u32,
        before: Box<TableDeed>,
        /// Others had heard of what is undone.
        was_known: bool,
        /// It needed nobody's consent.
        was_free: bool,
    },
    Corrected {
        change: String,
    },
    /// A stored game had nothing to ask under newer rules, and went on.
    CaughtUp,
    Closed {
        ending: Ending,
        winner: Option<String>,
        /// None if no game had started.
        reckoning: Option<Reckoning>,
    },
    /// It stands in for an entry that is damaged, and is never stored.
    Unreadable,
    /// Format 1 logged a sentence, and an export still does.
    #[serde(untagged)]
    Worded(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum By {
    Player,
    Order,
    Deadline,
    Computer,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Successor {
    Named(String),
    Computer,
    Anyone,
}

impl Successor {
    pub(super) fn of(newcomer: &Newcomer) -> Self {
        match newcomer {
            Newcomer::Person { name, .. } => Self::Named(name.clone()),
            Newcomer::Computer(_) => Self::Computer,
            Newcomer::Anyone => Self::Anyone,
        }
    }
}

/// What the players are asked to agree to.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Undo(Box<TableDeed>),
    Correct(String),
    Pause,
    End,
    Replace { former: String, successor: Successor },
    Options { before: Options, options: Options },
}

/// How a table closed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Seat>,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Played(Finish),
    Concession,
    /// The others claimed the game from a silent player.
    Claim,
    /// Whoever arranged the game has ruled so.
    Forfeit,
    Awarded,
    CalledOff,
    EndedByHost {
        name: String,
    },
    EndedByModerator {
        name: String,
    },
    /// Every player agreed to end it.
    Agreed,
    NeverBegan,
    EveryoneLeft,
    OnlyComputersLeft,
    Abandoned {
        idle: i64,
    },
    /// This many answers were given with none from a person.
    StandOff {
        answers: u32,
    },
}

impl Ending {
    /// Whether the game itself has a result: a win or a draw.
    pub fn is_result(&self) -> bool {
        matches!(self.cause, Cause::Played(_) | Cause::Concession | Cause::Claim | Cause::Forfeit | Cause::Awarded)
    }
}

/// What is revealed of the dice when a table closes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reckoning {
    pub luck: Vec<(String, Luck)>,
    pub seed: String,
    pub draws: u64,
    pub draws_hash: String,
}
