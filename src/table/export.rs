//! A table's whole history as a file, and the check of its dice. This is a file format.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::deed::LogEntry;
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
    /// The file, with an entry on each line. `word` puts an entry's deed into words.
    pub(super) fn write(store: &Store, table: &Table, word: impl Fn(LogEntry) -> LogEntry) -> Result<String> {
        let seed = &table.record.seed;
        let heading = Self {
            format: FORMAT,
            game: table.rules.key().to_owned(),
            players: table.names(),
            seed_hash: seed.commitment(),
            seed: if table.is_open() { None } else { Some(seed.secret().to_owned()) },
            joinings: seed.joinings.clone(),
            draws: seed.draws,
            draws_hash: seed.digest.clone(),
            entries: Vec::new(),
        };
        let mut file = serde_json::to_string(&heading)?;
        let closing = file.split_off(file.len() - "]}".len());
        let (began, count, mut separator) = (Instant::now(), table.record.entries, "\n");
        for first in (0..count).step_by(ENTRIES_AT_ONCE as usize) {
            for mut entry in table.log(store, first..count.min(first + ENTRIES_AT_ONCE))? {
                if table.is_open() {
                    entry.trace = Trace::default();
                }
                file += std::mem::replace(&mut separator, ",\n");
                file += &serde_json::to_string(&word(entry))?;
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
