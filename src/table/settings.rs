//! What a table is set up with, whatever its game. These are stored in its record.

use serde::{Deserialize, Serialize};

use super::time::DAY;
use crate::game::{Level, text};
use crate::store::UserId;

pub const LONGEST_NAME: usize = 24;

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
        Self { remind_after: DAY, deadline: 0, pictures: Pictures::EachTurn, hints: true }
    }
}

/// Whatever is None stays as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct OptionChanges {
    pub remind_after: Option<i64>,
    pub deadline: Option<i64>,
    pub pictures: Option<Pictures>,
    pub hints: Option<bool>,
}

impl Options {
    pub fn with(self, changes: OptionChanges) -> Self {
        Self {
            remind_after: changes.remind_after.unwrap_or(self.remind_after),
            deadline: changes.deadline.unwrap_or(self.deadline),
            pictures: changes.pictures.unwrap_or(self.pictures),
            hints: changes.hints.unwrap_or(self.hints),
        }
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    #[default]
    Nobody,
    KeptFor(UserId),
    Person(UserId),
    Computer(Level),
    /// Its player is out of the game and gone, and nobody can take their place.
    Departed,
}

impl Occupant {
    pub fn user(self) -> Option<UserId> {
        if let Self::Person(user) = self { Some(user) } else { None }
    }

    /// Whoever has the seat, or is invited to it.
    pub fn invited_or_seated(self) -> Option<UserId> {
        if let Self::Person(user) | Self::KeptFor(user) = self { Some(user) } else { None }
    }

    pub fn is_vacant(self) -> bool {
        matches!(self, Self::Nobody | Self::KeptFor(_))
    }

    pub fn is_computer(self) -> bool {
        matches!(self, Self::Computer(_))
    }
}

/// Who takes a seat from its player.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Newcomer {
    Person { user: UserId, name: String },
    Computer(Level),
    Anyone,
}

impl Newcomer {
    pub fn person(user: UserId, name: &str) -> Self {
        Self::Person { user, name: text::tidy_name(name, LONGEST_NAME) }
    }

    pub(super) fn occupant(&self) -> Occupant {
        match self {
            // Nobody is seated unasked: the seat is kept, and they take it.
            Self::Person { user, .. } => Occupant::KeptFor(*user),
            Self::Computer(level) => Occupant::Computer(*level),
            Self::Anyone => Occupant::Nobody,
        }
    }
}
