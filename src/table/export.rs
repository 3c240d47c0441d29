//! A table's whole history as a file, and the check of its dice. This is a file format.

use std::time::{Duration, Instant};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::deed::{LogEntry, TableDeed};
use super::error::{Denial, Result, deny};
use super::fairness::Seed;
use super::state::Table;
use crate::game::{Draw, Trace};
use crate::store::Store;

/// The export has a number of its own, since it does not change with the database.
const FORMAT: u32 = 1;
/// The most that can be sent as one file.
const MOST_BYTES: usize = 10 << 20;
const LONGEST: Duration = Duration::from_secs(30);
const ENTRIES_AT_ONCE: u32 = 200;

#[derive(Serialize, Deserialize)]
pub struct Export {
    pub format: u32,
    pub game: String,
    pub players: Vec<String>,
    pub seed_hash: String,
    /// None until the table has closed.
    pub seed: Option<String>,
    pub joinings: Vec<String>,
    pub draws: u64,
    pub draws_hash: String,
    /// Last, since they are written a few at a time after the rest.
    pub entries: Vec<LogEntry>,
}

impl Export {
    /// All but the entries.
    fn heading(table: &Table) -> Self {
        let sealed = Self::sealed_by(&table.record.seed);
        let seed = if table.is_open() { None } else { sealed.seed };
        Self { game: table.rules.key().to_owned(), players: table.names(), seed, ..sealed }
    }

    fn sealed_by(seed: &Seed) -> Self {
        Self {
            format: FORMAT,
            game: String::new(),
            players: Vec::new(),
            seed_hash: seed.commitment(),
            seed: Some(seed.secret().to_owned()),
            joinings: seed.joinings.clone(),
            draws: seed.draws,
            draws_hash: seed.digest.clone(),
            entries: Vec::new(),
        }
    }

    /// Of dice that were drawn at no table, so that they can be verified in the same way. Each has a title.
    pub fn of_draws(mut seed: Seed, draws: Vec<(String, Vec<Draw>)>) -> Self {
        let mut entries = Vec::new();
        for (number, (title, draws)) in (0..).zip(draws) {
            seed.account_for(&draws);
            let (deed, trace) = (TableDeed::Worded(title), Trace::default());
            entries.push(LogEntry { number, at: 0, deed, lines: Vec::new(), draws, terms: Vec::new(), trace });
        }
        Self { entries, ..Self::sealed_by(&seed) }
    }

    /// The entries, a few at a time and with no secret. `word` puts an entry's deed into words.
    fn pages(
        store: &Store,
        table: &Table,
        word: impl Fn(LogEntry) -> LogEntry,
    ) -> impl Iterator<Item = Result<Vec<LogEntry>>> {
        let count = table.record.entries;
        (0..count).step_by(ENTRIES_AT_ONCE as usize).map(move |first| {
            let mut entries = table.log(store, first..count.min(first + ENTRIES_AT_ONCE))?;
            if table.is_open() {
                for entry in &mut entries {
                    entry.trace = Trace::default();
                }
            }
            Ok(entries.into_iter().map(&word).collect())
        })
    }

    /// What reading its file would give.
    pub(super) fn of(store: &Store, table: &Table, word: impl Fn(LogEntry) -> LogEntry) -> Result<Self> {
        if store.read(|db| db.bytes_logged(table.id()))? > MOST_BYTES as i64 {
            return deny(Denial::LogTooLarge { most_bytes: MOST_BYTES });
        }
        let entries = Self::pages(store, table, word).flatten_ok().collect::<Result<_>>()?;
        Ok(Self { entries, ..Self::heading(table) })
    }

    /// The file, with an entry on each line.
    pub(super) fn write(store: &Store, table: &Table, word: impl Fn(LogEntry) -> LogEntry) -> Result<String> {
        let mut file = serde_json::to_string(&Self::heading(table))?;
        let closing = file.split_off(file.len() - "]}".len());
        let (began, mut separator) = (Instant::now(), "\n");
        for page in Self::pages(store, table, word) {
            for entry in page? {
                file += std::mem::replace(&mut separator, ",\n");
                file += &serde_json::to_string(&entry)?;
            }
            if file.len() + closing.len() > MOST_BYTES {
                return deny(Denial::LogTooLarge { most_bytes: MOST_BYTES });
            }
            if began.elapsed() > LONGEST {
                return deny(Denial::ExportTooSlow { seconds: LONGEST.as_secs() });
            }
        }
        Ok(file + &closing)
    }

    /// Recomputes every draw, and gives the first thing that is wrong.
    pub fn verify(&self, secret: &str) -> Result<(), Mismatch> {
        let mut seed = Seed::of(secret.to_owned(), self.joinings.clone());
        if seed.commitment() != self.seed_hash {
            return Err(Mismatch::Seed);
        }
        let mut stream = seed.stream();
        for entry in &self.entries {
            for draw in &entry.draws {
                let due = stream.below(draw.sides.into()) + 1;
                if due != usize::from(draw.face) {
                    return Err(Mismatch::Face { entry: entry.number, draw: draw.clone(), due });
                }
            }
            seed.account_for(&entry.draws);
        }
        if seed.draws != self.draws {
            Err(Mismatch::Count { logged: seed.draws, made: self.draws })
        } else if seed.digest != self.draws_hash {
            Err(Mismatch::Hash)
        } else {
            Ok(())
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("The seed does not have the hash that was posted at the start.")]
    Seed,
    #[error(
        "Entry {entry}: {} is logged on face {}, but the seed gives {due}. It was changed, or a draw before it is missing.",
        draw.die,
        draw.face
    )]
    Face { entry: u32, draw: Draw, due: usize },
    #[error("The log holds {logged} draws, but the game made {made}.")]
    Count { logged: u64, made: u64 },
    #[error("A draw's die or wording was changed: the draws do not have their hash.")]
    Hash,
}
