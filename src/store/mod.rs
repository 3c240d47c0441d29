//! SQLite. All SQL is in this module.

mod belongings;
mod outbox;
mod tables;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

pub use belongings::Belonging;
pub use outbox::Letter;
pub use tables::TableRow;

const MIGRATIONS: [&str; 2] =
    [include_str!("../../migrations/001_first_release.sql"), include_str!("../../migrations/002_format_2.sql")];
/// "DDic", so that another program's database is never taken for ours.
const APPLICATION_ID: i32 = 0x4444_6963;
/// Short, since every table waits meanwhile and Discord wants an answer within three seconds.
const LOCK_PATIENCE: Duration = Duration::from_millis(250);

pub type Result<T, E = rusqlite::Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "another dragon-dice-bot is using the database {0}. Stop it first, or give this one its own with DRAGON_DICE_DATABASE"
    )]
    InUse(PathBuf),
    #[error(
        "the database {0} was written by a newer version, and is left untouched. Run that version, or restore a backup"
    )]
    Newer(PathBuf),
    #[error("{0} is another program's database, and is left untouched. Set DRAGON_DICE_DATABASE to another file")]
    Foreign(PathBuf),
    #[error("cannot use the database {0}: {1}. Check the path and its permissions, or set DRAGON_DICE_DATABASE")]
    Failed(PathBuf, String),
}

pub struct Store {
    connection: Mutex<Connection>,
    /// Held for as long as the process lives, and freed by the system however it ends.
    _claim: File,
}

/// One transaction.
pub struct Tx<'a>(Transaction<'a>);

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

impl Store {
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        Self::open_with(path, &MIGRATIONS)
    }

    fn open_with(path: &Path, migrations: &[&str]) -> Result<Self, OpenError> {
        let failed = |why: &dyn std::fmt::Display| OpenError::Failed(path.to_owned(), why.to_string());
        if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
            std::fs::create_dir_all(folder).map_err(|why| failed(&why))?;
        }
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let claim = File::create(with_suffix(&real, ".lock")).map_err(|why| failed(&why))?;
        claim.try_lock().map_err(|why| {
            if matches!(why, TryLockError::WouldBlock) { OpenError::InUse(path.to_owned()) } else { failed(&why) }
        })?;
        let mut connection = Connection::open(path).map_err(|why| failed(&why))?;
        let number = |sql: &str| connection.query_row(sql, [], |row| row.get::<_, i32>(0)).map_err(|why| failed(&why));
        let version = usize::try_from(number("PRAGMA user_version")?).unwrap_or(usize::MAX);
        if version > migrations.len() {
            return Err(OpenError::Newer(path.to_owned()));
        }
        if number("PRAGMA application_id")? != APPLICATION_ID && number("SELECT count(*) FROM sqlite_schema")? > 0 {
            return Err(OpenError::Foreign(path.to_owned()));
        }
        if (1..migrations.len()).contains(&version) {
            connection
                .backup(
                    rusqlite::MAIN_DB,
                    with_suffix(path, &format!(".before-upgrade-{version}")),
                    None::<fn(rusqlite::backup::Progress)>,
                )
                .map_err(|why| failed(&why))?;
        }
        let settings = format!(
            "PRAGMA application_id = {APPLICATION_ID}; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
        );
        connection.execute_batch(&settings).map_err(|why| failed(&why))?;
        Migrations::new(migrations.iter().map(|sql| M::up(sql)).collect())
            .to_latest(&mut connection)
            .map_err(|why| failed(&why))?;
        connection
            .execute_batch("PRAGMA foreign_keys = ON")
            .and_then(|()| connection.busy_timeout(LOCK_PATIENCE))
            .map_err(|why| failed(&why))?;
        connection.set_prepared_statement_cache_capacity(64);
        Ok(Self { connection: Mutex::new(connection), _claim: claim })
    }

    /// Commits if `work` succeeds, and otherwise changes nothing. Transactions run one at a time.
    pub fn transact<T, E: From<rusqlite::Error>>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T, E>) -> Result<T, E> {
        // A panic has rolled its own transaction back, so the connection is still good.
        let mut connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let tx = Tx(connection.transaction_with_behavior(TransactionBehavior::Deferred)?);
        let done = work(&tx)?;
        tx.0.commit()?;
        Ok(done)
    }
}

impl Tx<'_> {
    fn run(&self, sql: &str, values: impl rusqlite::Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(values).map(drop)
    }

    fn rows<T>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.0.prepare_cached(sql)?.query_map(values, read)?.collect()
    }

    fn column<T: rusqlite::types::FromSql>(&self, sql: &str, values: impl rusqlite::Params) -> Result<Vec<T>> {
        self.rows(sql, values, |row| row.get(0))
    }
}

/// A whole and consistent copy, even while the bot is writing.
pub fn backup(database: &Path, to: &Path) -> Result<(), String> {
    if to.exists() {
        return Err(format!("{} already exists. Give a new name, so that nothing is overwritten", to.display()));
    }
    let failed = |why: &dyn std::fmt::Display| format!("cannot copy {} to {}: {why}", database.display(), to.display());
    let connection =
        Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(|why| failed(&why))?;
    let copied = connection.execute("VACUUM INTO ?", [to.to_string_lossy()]).map_err(|why| failed(&why));
    copied
        .and_then(|_| File::open(to).and_then(|file| file.sync_all()).map_err(|why| failed(&why)))
        .inspect_err(|_| drop(std::fs::remove_file(to)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upgrade_is_preceded_by_a_backup_and_a_downgrade_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        Store::open(&path).unwrap().transact(|tx| tx.keep(1, "roster", "Mud", "2 Thug")).unwrap();
        drop(Store::open_with(&path, &[&MIGRATIONS[..], &["DELETE FROM belongings"]].concat()).unwrap());

        let before = std::fs::read(&path).unwrap();
        assert!(matches!(Store::open(&path), Err(OpenError::Newer(_))));
        assert_eq!(std::fs::read(&path).unwrap(), before);
        let kept = Store::open(&folder.path().join(format!("db.before-upgrade-{}", MIGRATIONS.len())))
            .unwrap()
            .transact(|tx| tx.shelf(1, "roster"))
            .unwrap();
        assert_eq!(kept[0].body, "2 Thug");
    }

    #[test]
    fn another_programs_database_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        Connection::open(&path).unwrap().execute_batch("CREATE TABLE notes (text)").unwrap();
        assert!(matches!(Store::open(&path), Err(OpenError::Foreign(_))));
    }

    #[test]
    fn a_panic_changes_nothing_and_leaves_the_store_usable() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("db")).unwrap();
        let doomed =
            || store.transact(|tx| -> Result<()> { tx.keep(1, "roster", "Mud", "").map(|_| panic!("a fault")) });
        assert!(std::panic::catch_unwind(doomed).is_err());
        assert!(store.transact(|tx| tx.shelf(1, "roster")).unwrap().is_empty());
    }
}
