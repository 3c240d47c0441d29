//! The database as a file: claiming it, keeping it private, and upgrading it.

use std::error::Error;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rusqlite::Connection;
use rusqlite::backup::Progress;
use rusqlite_migration::{M, Migrations};

use super::Store;

pub(super) const MIGRATIONS: [&str; 2] =
    [include_str!("../../migrations/001_first_release.sql"), include_str!("../../migrations/002_format_2.sql")];
/// The letters `DDic`, so that another program's database is never taken for ours.
const APPLICATION_ID: i32 = 0x4444_6963;
/// Short, since every table waits meanwhile and Discord wants an answer within three seconds.
const LOCK_PATIENCE: Duration = Duration::from_millis(250);
/// More than there are threads of low priority, so that those cannot hold them all.
const READERS: usize = 8;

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
    #[error(
        "cannot use the database {0}: {1}. Check the path and its permissions, or set DRAGON_DICE_DATABASE. `dragon-dice-bot doctor` can tell more"
    )]
    Failed(PathBuf, Box<dyn Error>),
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The database, and the files that SQLite keeps beside it.
pub(super) fn files_of(path: &Path) -> [PathBuf; 3] {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    ["", "-wal", "-shm"].map(|suffix| with_suffix(&real, suffix))
}

/// Makes an empty file if there is none, which only its owner can read. SQLite gives its other files the same mode.
pub(super) fn create_private(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        Ok(_) | Err(_) => Ok(()),
    }
}

/// Some file systems have no modes, which is no reason not to start. `doctor` tells of it.
fn make_private(path: &Path) {
    #[cfg(unix)]
    for file in files_of(path) {
        let _ = std::fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o600));
    }
}

/// None if another process has it.
pub(super) fn claim(path: &Path) -> Result<Option<File>, Box<dyn Error>> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let claim = File::create(with_suffix(&real, ".lock"))?;
    match claim.try_lock() {
        Ok(()) => Ok(Some(claim)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// The number of migrations that it has had, and whether another program made it.
pub(super) fn inspect(connection: &Connection) -> Result<(usize, bool), Box<dyn Error>> {
    let number = |sql: &str| connection.query_row(sql, [], |row| row.get::<_, i32>(0));
    let version = usize::try_from(number("PRAGMA user_version")?).unwrap_or(usize::MAX);
    let is_ours = number("PRAGMA application_id")? == APPLICATION_ID;
    Ok((version, !is_ours && number("SELECT count(*) FROM sqlite_schema")? > 0))
}

fn upgrade(writer: &mut Connection, path: &Path, version: usize, migrations: &[&str]) -> Result<(), Box<dyn Error>> {
    if (1..migrations.len()).contains(&version) {
        let copy = with_suffix(path, &format!(".before-upgrade-{version}"));
        create_private(&copy)?;
        writer.backup(rusqlite::MAIN_DB, copy, None::<fn(Progress)>)?;
    }
    writer.execute_batch(&format!(
        "PRAGMA application_id = {APPLICATION_ID}; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
    ))?;
    Migrations::new(migrations.iter().map(|sql| M::up(sql)).collect()).to_latest(writer)?;
    writer.execute_batch("PRAGMA foreign_keys = ON")?;
    writer.busy_timeout(LOCK_PATIENCE)?;
    writer.set_prepared_statement_cache_capacity(64);
    Ok(())
}

fn reader(path: &Path) -> Result<Mutex<Connection>, Box<dyn Error>> {
    let reader = Connection::open(path)?;
    // Each commit empties a reader's cache, so a large one would only hold memory.
    reader.execute_batch("PRAGMA query_only = ON; PRAGMA cache_size = -256")?;
    reader.busy_timeout(LOCK_PATIENCE)?;
    reader.set_prepared_statement_cache_capacity(32);
    Ok(Mutex::new(reader))
}

impl Store {
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        Self::open_with(path, &MIGRATIONS)
    }

    fn open_with(path: &Path, migrations: &[&str]) -> Result<Self, OpenError> {
        let failed = |why: Box<dyn Error>| OpenError::Failed(path.to_owned(), why);
        let Some(claim) = claim(path).map_err(failed)? else { return Err(OpenError::InUse(path.to_owned())) };
        create_private(path).map_err(|why| failed(why.into()))?;
        let mut writer = Connection::open(path).map_err(|why| failed(why.into()))?;
        let (version, is_foreign) = inspect(&writer).map_err(failed)?;
        if version > migrations.len() {
            return Err(OpenError::Newer(path.to_owned()));
        }
        if is_foreign {
            return Err(OpenError::Foreign(path.to_owned()));
        }
        make_private(path);
        upgrade(&mut writer, path, version, migrations).map_err(failed)?;
        let readers = (0..READERS).map(|_| reader(path)).collect::<Result<_, _>>().map_err(failed)?;
        let writing_thread = ThreadPoolBuilder::new().num_threads(1).build().map_err(|why| failed(why.into()))?;
        Ok(Self {
            writing_thread,
            readers,
            next_reader: AtomicUsize::new(0),
            writer: Mutex::new(writer),
            _claim: claim,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Shelf, UserId};

    #[test]
    fn an_upgrade_is_preceded_by_a_backup_and_a_downgrade_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        Store::open(&path).unwrap().write(|tx| tx.keep(UserId(1), Shelf::Roster, "Mud", "2 Thug")).unwrap();
        drop(Store::open_with(&path, &[&MIGRATIONS[..], &["DELETE FROM belongings"]].concat()).unwrap());

        let before = std::fs::read(&path).unwrap();
        assert!(matches!(Store::open(&path), Err(OpenError::Newer(_))));
        assert_eq!(std::fs::read(&path).unwrap(), before);
        let copy = Store::open(&folder.path().join(format!("db.before-upgrade-{}", MIGRATIONS.len()))).unwrap();
        assert_eq!(copy.read(|db| db.shelf(UserId(1), Shelf::Roster)).unwrap()[0].body, "2 Thug");
    }

    #[test]
    fn another_programs_database_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        Connection::open(&path).unwrap().execute_batch("CREATE TABLE notes (text)").unwrap();
        assert!(matches!(Store::open(&path), Err(OpenError::Foreign(_))));
    }
}
