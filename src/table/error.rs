//! Why a request was not done. In every case nothing has changed.

use super::status::Status;
use crate::game::{self, Fault, Refusal, Verb};
use crate::store;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// By the table.
    #[error("the table does not allow it: {0:?}")]
    Denied(Denial),
    /// By the game, in its own words.
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Database(#[from] store::Error),
    #[error(transparent)]
    Fault(#[from] Fault),
}

#[derive(Clone, Debug)]
pub enum Denial {
    NoTable,
    OtherGame {
        wanted: &'static str,
        status: Status,
    },
    /// Others kept changing the table first.
    Busy,
    NotNow(Status),
    NotPlaying(Status),
    NotYourMove(Status),
    NotYourRoll(Status),
    NotHost,
    /// Only whoever arranged the table can do it.
    Arranged,

    OutOfDate(Status),
    NoSuchChoice(Status),
    NoSuchVerb {
        verb: Verb,
        typed: Option<String>,
        question: String,
        choices: Vec<String>,
    },
    OrderDoesNotFit,
    NoHints,

    ChannelTaken,
    TooManyTables {
        most: usize,
    },
    SeatKept,
    Full,
    AlreadySeated(Status),
    HasBegun,
    AlreadyOut,

    NothingToUndo,
    TooFarBack,
    MovedOn,
    Lapsed(Status),
    AlreadyAgreed,
    OneThingAtATime,
    SeatIsFree,
    NotForModerators,
    MasterIsAPerson,

    AlreadyPaused,
    NotPaused,
    NotSilentYet {
        name: String,
        wait: i64,
        is_away: bool,
    },
    NobodyIsSilent(Status),
    NoSuchPlayer,
    NewcomerIsSeated,
    NobodyWouldBeLeft,
    NotYoursToClose,
    NotYoursToRematch,
    LogTooLarge {
        most_bytes: usize,
    },
    ExportTooSlow {
        seconds: u64,
    },
}

impl Error {
    /// Whether it is ours, and not an ordinary outcome.
    pub fn is_fault(&self) -> bool {
        matches!(self, Self::Database(_) | Self::Fault(_))
    }

    /// Whether it comes of what the table holds, and so would come again.
    pub fn is_damage(&self) -> bool {
        match self {
            Self::Fault(_) => true,
            Self::Database(error) => error.is_contradiction(),
            Self::Denied(_) | Self::Refused(_) => false,
        }
    }
}

impl From<Denial> for Error {
    fn from(denial: Denial) -> Self {
        Self::Denied(denial)
    }
}

impl From<game::Error> for Error {
    fn from(error: game::Error) -> Self {
        match error {
            game::Error::Refused(refusal) => Self::Refused(refusal),
            game::Error::Fault(fault) => Self::Fault(fault),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Fault(error.into())
    }
}

pub(super) fn deny<T>(denial: Denial) -> Result<T> {
    Err(Error::Denied(denial))
}
