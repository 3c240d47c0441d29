//! One game in one channel: its seats, prompts, undo and reminders. Nothing here knows any game's rules.
//!
//! Each request is one transaction, which holds the new state, its log entries and the letters still to post.

mod answering;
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
pub use profile::{Profile, save_setting, setting};
pub use record::{Occupant, Options, Pictures};
pub use seating::Opening;
pub use session::Session;
pub use taps::Tap;

use crate::game::{Refusal, Rules};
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
    #[error("stored data cannot be read: {0}")]
    Unreadable(String),
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        // The error's own text can quote what it read, which may be a seed or a secret army.
        Self::Unreadable(format!("{:?} error at column {}", error.classify(), error.column()))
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
            let reply = work(&mut session)?;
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
