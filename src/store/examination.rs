//! Looking a database over without changing it, even while the bot runs.

use std::error::Error;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use super::file::{MIGRATIONS, files_of, inspect};

#[derive(Default)]
pub struct Examination {
    /// How many migrations it has had.
    pub version: usize,
    pub needs_upgrade: bool,
    pub open_tables: i64,
    /// Open tables whose letters are failing.
    pub stalled_tables: i64,
    /// The hash of the commands that were last registered.
    pub commands: Option<String>,
    /// Its files that others than their owner can read.
    pub exposed: Vec<PathBuf>,
    /// It is root's, in the folder of a user who could not open it.
    pub has_wrong_owner: bool,
}

/// None if there is no such file. An error says what is wrong with it.
pub fn examine(path: &Path) -> Result<Option<Examination>, String> {
    let shown = path.display();
    let unreadable = |why: Box<dyn Error>| format!("{shown} cannot be read: {why}");
    if !path.try_exists().map_err(|why| unreadable(why.into()))? {
        return Ok(None);
    }
    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(|why| unreadable(why.into()))?;
    let (version, is_foreign) = inspect(&connection).map_err(unreadable)?;
    if is_foreign {
        return Err(format!("{shown} is another program's database"));
    }
    if version > MIGRATIONS.len() {
        return Err(format!("{shown} was written by a newer version"));
    }
    let verdict: String =
        connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(|why| unreadable(why.into()))?;
    if verdict != "ok" {
        return Err(format!("{shown} is damaged: {}", verdict.replace('\n', " ")));
    }
    let exposed = files_of(path).into_iter().filter(|file| is_exposed(file)).collect();
    let found = Examination {
        version,
        needs_upgrade: version < MIGRATIONS.len(),
        exposed,
        has_wrong_owner: has_wrong_owner(path),
        ..Examination::default()
    };
    with_counts(&connection, found).map(Some).map_err(|why| unreadable(why.into()))
}

/// Whether this user could write the database, and make files in the nearest folder of its path that exists.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if path.exists() {
        File::options().append(true).open(path)?;
    }
    let folder = path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(Path::new("."));
    let probe = folder.join(format!(".dragon-dice-probe-{}", std::process::id()));
    File::create_new(&probe)?;
    std::fs::remove_file(probe)
}

fn with_counts(connection: &Connection, mut found: Examination) -> rusqlite::Result<Examination> {
    let count = |sql: &str| connection.query_row(sql, [], |row| row.get(0));
    if found.version > 0 {
        found.open_tables = count("SELECT count(*) FROM tables WHERE is_open")?;
    }
    if !found.needs_upgrade {
        found.stalled_tables = count("SELECT count(*) FROM tables WHERE is_open AND stalled_since NOTNULL")?;
        found.commands = connection.query_row("SELECT commands FROM bot", [], |row| row.get(0))?;
    }
    Ok(found)
}

#[cfg(unix)]
fn is_exposed(file: &Path) -> bool {
    file.metadata().is_ok_and(|about| std::os::unix::fs::MetadataExt::mode(&about) & 0o077 != 0)
}

#[cfg(not(unix))]
fn is_exposed(_: &Path) -> bool {
    false
}

#[cfg(unix)]
fn has_wrong_owner(path: &Path) -> bool {
    let owner = |path: &Path| path.metadata().ok().map(|about| std::os::unix::fs::MetadataExt::uid(&about));
    let [real, ..] = files_of(path);
    owner(&real) == Some(0) && real.parent().and_then(owner).is_some_and(|user| user != 0)
}

#[cfg(not(unix))]
fn has_wrong_owner(_: &Path) -> bool {
    false
}
