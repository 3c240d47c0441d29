//! SQLite. All SQL is in this module.

mod belongings;
mod copies;
mod erasure;
mod errands;
mod examination;
mod file;
mod ids;
mod leagues;
mod outbox;
mod results;
mod search;
mod tables;
mod uptime;

use std::fs::File;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::ThreadPool;
use rusqlite::types::FromSql;
use rusqlite::{Connection, ErrorCode, Params, Row, TransactionBehavior};

pub use belongings::{Belonging, Shelf, Unreadable};
pub use copies::{backup, restore};
pub use erasure::LetterText;
pub use errands::ErrandRow;
pub use examination::{Examination, check_writable, examine};
pub use ids::{BelongingId, ChannelId, GuildId, LeagueId, LetterId, MessageId, PromptId, RequestId, TableId, UserId};
pub use leagues::LeagueRow;
pub use outbox::{Letter, LiveRow, Posted, Progress, Receipts, Setback};
pub use results::ResultRow;
pub use search::TextIndex;
pub use tables::TableRow;
pub use uptime::Outages;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the database failed: {0}")]
    Failed(#[from] rusqlite::Error),
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}

impl Error {
    /// What is stored contradicts itself, so trying again would not help.
    pub fn is_contradiction(&self) -> bool {
        matches!(self, Self::Failed(error) if error.sqlite_error_code() == Some(ErrorCode::ConstraintViolation))
    }
}

pub struct Store {
    readers: Vec<Mutex<Connection>>,
    next_reader: AtomicUsize,
    writer: Mutex<Connection>,
    /// Every write runs here, in turn. A caller of low priority could otherwise be set aside while it held the writer.
    writing_thread: ThreadPool,
    /// Held for as long as the process lives, and freed by the system however it ends.
    _claim: File,
}

/// The database as it was at one moment.
pub struct Reader<'a>(&'a Connection);

/// The one transaction that may write.
pub struct Tx<'a>(Reader<'a>);

impl<'a> std::ops::Deref for Tx<'a> {
    type Target = Reader<'a>;

    fn deref(&self) -> &Reader<'a> {
        &self.0
    }
}

/// A panic has rolled its own transaction back, so the connection is still good.
fn locked(connection: &Mutex<Connection>) -> MutexGuard<'_, Connection> {
    connection.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    /// It neither waits for the writer nor holds it up. `work` must not use the store again.
    pub fn read<T, E: From<Error>>(&self, work: impl FnOnce(&Reader<'_>) -> Result<T, E>) -> Result<T, E> {
        let mut connection = match self.readers.iter().find_map(|reader| reader.try_lock().ok()) {
            Some(idle) => idle,
            None => locked(&self.readers[self.next_reader.fetch_add(1, Ordering::Relaxed) % self.readers.len()]),
        };
        let transaction = connection.transaction().map_err(Error::from)?;
        work(&Reader(&transaction))
    }

    /// Commits if `work` succeeds, and otherwise changes nothing. Every table waits for it, so it must do little else.
    pub fn write<T: Send, E: From<Error> + Send>(
        &self,
        work: impl FnOnce(&Tx<'_>) -> Result<T, E> + Send,
    ) -> Result<T, E> {
        self.commit("FULL", work)
    }

    /// For what a power cut may take without harm to any game. It outlives a kill, and the next synced write syncs it.
    pub fn write_unsynced<T: Send, E: From<Error> + Send>(
        &self,
        work: impl FnOnce(&Tx<'_>) -> Result<T, E> + Send,
    ) -> Result<T, E> {
        self.commit("NORMAL", work)
    }

    fn commit<T: Send, E: From<Error> + Send>(
        &self,
        synchronous: &str,
        work: impl FnOnce(&Tx<'_>) -> Result<T, E> + Send,
    ) -> Result<T, E> {
        self.writing_thread.install(|| {
            let mut connection = locked(&self.writer);
            connection.pragma_update(None, "synchronous", synchronous).map_err(Error::from)?;
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(Error::from)?;
            let done = work(&Tx(Reader(&transaction)))?;
            transaction.commit().map_err(Error::from)?;
            Ok(done)
        })
    }
}

impl Reader<'_> {
    fn rows<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(values, read)?.collect::<rusqlite::Result<_>>()?)
    }

    fn column<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Vec<T>> {
        self.rows(sql, values, |row| row.get(0))
    }

    fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<T> {
        Ok(self.0.prepare_cached(sql)?.query_row(values, |row| row.get(0))?)
    }
}

impl Tx<'_> {
    fn run(&self, sql: &str, values: impl Params) -> Result<()> {
        self.0.0.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_changes_nothing_and_leaves_the_store_usable() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("db")).unwrap();
        let keep =
            |tx: &Tx<'_>| -> Result<()> { tx.keep(UserId(1), Shelf::Roster, "Mud", "").map(|_| panic!("a fault")) };
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| store.write(keep))).is_err());
        assert!(store.write(|tx| tx.shelf(UserId(1), Shelf::Roster)).unwrap().is_empty());
    }

    #[test]
    fn a_reader_does_not_wait_for_the_writer_or_see_its_work() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("db")).unwrap();
        let count = || store.read(|db| db.shelf(UserId(1), Shelf::Roster)).unwrap().len();
        let meanwhile = store.write(|tx| tx.keep(UserId(1), Shelf::Roster, "Mud", "").map(|_| count())).unwrap();
        assert_eq!((meanwhile, count()), (0, 1));
    }
}
