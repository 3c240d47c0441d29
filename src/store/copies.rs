//! Making a backup, and putting one back.

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use super::examination::examine;
use super::file::{OpenError, claim, create_private, files_of, with_suffix};

fn copy(database: &Path, to: &Path) -> Result<(), String> {
    let work = || -> Result<(), Box<dyn Error>> {
        let connection = Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        create_private(to)?;
        connection.execute("VACUUM INTO ?", [to.to_string_lossy()])?;
        Ok(File::open(to)?.sync_all()?)
    };
    work().map_err(|why| {
        let _ = std::fs::remove_file(to);
        format!("cannot copy {} to {}: {why}", database.display(), to.display())
    })
}

/// A whole and consistent copy, even while the bot is writing.
pub fn backup(database: &Path, to: &Path) -> Result<(), String> {
    if !database.exists() {
        return Err(format!("there is no database at {}. Set DRAGON_DICE_DATABASE to its path", database.display()));
    }
    if to.exists() {
        return Err(format!("{} already exists. Give a new name, so that nothing is overwritten", to.display()));
    }
    copy(database, to)
}

/// Puts a backup in the database's place. Gives the name under which the former database is kept, if there was one.
pub fn restore(database: &Path, from: &Path) -> Result<Option<PathBuf>, String> {
    let shown = from.display();
    match examine(from) {
        Ok(Some(found)) if found.version > 0 => {}
        Ok(_) => return Err(format!("{shown} is not a backup that this bot made")),
        Err(why) => return Err(format!("nothing is restored, since {why}")),
    }
    let failed = |why: Box<dyn Error>| OpenError::Failed(database.to_owned(), why).to_string();
    let Some(_claim) = claim(database).map_err(failed)? else {
        return Err(format!("a bot is using the database {}. Stop it first", database.display()));
    };
    let [real, ..] = files_of(database);
    let incoming = with_suffix(&real, ".restoring");
    let _ = std::fs::remove_file(&incoming);
    copy(from, &incoming)?;
    let swap = || -> Result<Option<PathBuf>, Box<dyn Error>> {
        give_to_folders_owner(&incoming)?;
        give_to_folders_owner(&with_suffix(&real, ".lock"))?;
        let former = set_aside(&real)?;
        std::fs::rename(&incoming, &real)?;
        Ok(former)
    };
    swap().map_err(failed)
}

/// It is renamed and not copied, since it may be too damaged to read. Its WAL holds its last moves, and goes with it.
fn set_aside(database: &Path) -> std::io::Result<Option<PathBuf>> {
    let mut names = (1..=u32::MAX).map(|number| with_suffix(database, &format!(".before-restore-{number}")));
    let aside = names.find(|name| !name.exists()).ok_or(std::io::ErrorKind::AlreadyExists)?;
    for (file, to) in files_of(database).into_iter().zip(files_of(&aside)).filter(|(file, _)| file.exists()) {
        std::fs::rename(file, to)?;
    }
    Ok(aside.exists().then_some(aside))
}

/// A service runs as the owner of its folder, and could not open a file that root had made there.
#[cfg(unix)]
fn give_to_folders_owner(file: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};
    let file = file.canonicalize()?;
    let folder = file.parent().unwrap_or(&file).metadata()?;
    if file.metadata()?.uid() == 0 { chown(&file, Some(folder.uid()), Some(folder.gid())) } else { Ok(()) }
}

#[cfg(not(unix))]
fn give_to_folders_owner(_: &Path) -> std::io::Result<()> {
    Ok(())
}
