//! One game in one channel: its seats, prompts, undo and reminders. Nothing here knows any game's rules.
//!
//! Each request is one transaction, which holds the new state, its log entries and the letters still to post.

mod answering;
mod catch_up;
mod controls;
mod fairness;
mod listing;
mod message;
mod posting;
mod profile;
mod record;
mod reminders;
mod seating;
mod session;
mod taps;
pub mod time;
mod undo;

pub use answering::Cue;
pub use controls::Control;
pub use fairness::Export;
pub use message::*;
pub use profile::{Damage, Profile, read_kept, save_setting, setting};
pub use record::{Occupant, Options, Pictures};
pub use seating::Opening;
pub use session::Session;
pub use taps::Tap;

use crate::game::{self, Fault, Refusal, Rules};
use crate::store::{Store, TableRow, Tx};
use time::Clock;

pub type UserId = i64;
pub type TableId = i64;
pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The player's to mend, and worded for them.
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the database failed: {0}")]
    Store(#[from] rusqlite::Error),
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Damaged(#[from] Damage),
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

pub fn refuse<T>(reason: impl Into<String>) -> Result<T> {
    Err(Refusal::new(reason).into())
}

/// Who is asking, and from where.
#[derive(Clone, Debug, Default)]
pub struct Caller {
    pub user: UserId,
    pub name: String,
    pub guild: i64,
    pub channel: i64,
    pub is_moderator: bool,
    /// The id of the request, which nobody at the table chose.
    pub request: u64,
    pub pressed: Option<Pressed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressed {
    Public,
    Private,
}

/// A reply, and the table whose letters should now go out.
#[derive(Debug)]
pub struct Handled {
    pub reply: Reply,
    pub table: Option<TableId>,
}

impl From<Reply> for Handled {
    fn from(reply: Reply) -> Self {
        Self { reply, table: None }
    }
}

pub struct Tables {
    pub store: Store,
    pub clock: Clock,
    pub games: &'static [&'static dyn Rules],
}

const NO_TABLE: &str = "There is no game in this channel. Start one with /setup.";
const UPDATED: &str = "The bot has been updated, and the question at this table has changed, so I have not done that. The new question is below.";

impl Tables {
    /// Works on the table in the caller's channel, or on the last one that was there.
    pub fn here(&self, caller: &Caller, work: impl FnOnce(&mut Session<'_>) -> Result<Reply>) -> Result<Handled> {
        self.store.transact(|tx| self.visit(tx, tx.table_in(caller.channel)?, Some(caller), work))
    }

    pub fn at(
        &self,
        table: TableId,
        caller: &Caller,
        work: impl FnOnce(&mut Session<'_>) -> Result<Reply>,
    ) -> Result<Handled> {
        self.store.transact(|tx| {
            self.visit(tx, tx.table(table)?.filter(|row| row.channel == caller.channel), Some(caller), work)
        })
    }

    /// Reads the table in a channel, if there is one, and changes nothing.
    pub fn peek<T>(&self, channel: i64, read: impl FnOnce(&Session<'_>) -> T) -> Result<Option<T>> {
        self.store
            .transact(|tx| tx.table_in(channel)?.map(|row| Ok(read(&Session::load(self, tx, row, None)?))).transpose())
    }

    fn visit(
        &self,
        tx: &Tx<'_>,
        row: Option<TableRow>,
        caller: Option<&Caller>,
        work: impl FnOnce(&mut Session<'_>) -> Result<Reply>,
    ) -> Result<Handled> {
        let row = row.ok_or_else(|| Refusal::new(NO_TABLE))?;
        let table = row.id;
        let _span = tracing::error_span!("table", id = table).entered();
        let done = Session::load(self, tx, row, caller).and_then(|mut session| {
            let reply = match session.catch_up() {
                Ok(false) => work(&mut session)?,
                // What was asked for may have been meant for the old question.
                Ok(true) => Reply::Private(Message::plain(UPDATED)),
                // The game is left as it was stored, so that an undo or a concession can still get past the fault.
                Err(Error::Fault(fault)) => {
                    tracing::error!(%fault, "a stored game cannot go on");
                    session = Session::load(self, tx, session.row, caller)?;
                    work(&mut session)?
                }
                Err(error) => return Err(error),
            };
            session.finish(reply)
        });
        match done {
            Ok(reply) => Ok(Handled { reply, table: Some(table) }),
            Err(Error::Refused(refusal)) => Err(refusal.into()),
            Err(fault) => {
                tracing::error!(%fault, "a request failed, and changed nothing");
                Err(fault)
            }
        }
    }
}
