//! Dice that can be checked afterwards. `docs/playing.md` says what this proves and what it does not.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::record::Entry;
use crate::game::{Draw, Stream};

#[derive(Clone, Serialize, Deserialize)]
pub struct Seed {
    secret: String,
    /// The id that Discord gave each player's joining, which the bot could not know when it chose the secret.
    joinings: Vec<String>,
    /// It is kept outside the game, so that an undo never repeats a roll.
    pub position: u64,
    /// Of every draw so far, in order.
    pub digest: String,
    pub draws: u64,
}

impl std::fmt::Debug for Seed {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Seed(hidden)")
    }
}

fn hash(text: &str) -> [u8; 32] {
    Sha256::digest(text).into()
}

impl Seed {
    pub fn fresh() -> Self {
        Self::of(hex::encode(rand::random::<[u8; 32]>()), Vec::new())
    }

    fn of(secret: String, joinings: Vec<String>) -> Self {
        Self { secret, joinings, position: 0, digest: String::new(), draws: 0 }
    }

    pub fn commitment(&self) -> String {
        hex::encode(hash(&self.secret))
    }

    pub fn secret(&self) -> &str {
        &self.secret
    }

    /// Once a die has been rolled the stream is fixed, and a newcomer adds nothing.
    pub fn mix_in(&mut self, joining: u64) {
        if self.draws == 0 {
            self.joinings.push(joining.to_string());
        }
    }

    pub fn stream(&self) -> Stream {
        Stream::at(hash(&format!("{} {}", self.secret, self.joinings.join(" "))), self.position)
    }

    pub fn account_for(&mut self, draws: &[Draw]) {
        for Draw { die, sides, face, shows } in draws {
            self.digest = hex::encode(hash(&format!("{}|{die}|{sides}|{face}|{shows}", self.digest)));
            self.draws += 1;
        }
    }
}

/// The export has a number of its own, since it does not change with the database.
const LOG_FORMAT: u32 = 1;

/// A table's whole history, as `/log` exports it.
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
    pub entries: Vec<Entry>,
}

impl Export {
    pub(super) fn new(game: &str, players: Vec<String>, seed: &Seed, is_over: bool, entries: Vec<Entry>) -> Self {
        Self {
            format: LOG_FORMAT,
            game: game.to_owned(),
            players,
            seed_hash: seed.commitment(),
            seed: is_over.then(|| seed.secret.clone()),
            joinings: seed.joinings.clone(),
            draws: seed.draws,
            draws_hash: seed.digest.clone(),
            entries,
        }
    }

    /// Recomputes every draw, and names the first that is wrong.
    pub fn verify(&self, secret: &str) -> Result<(), String> {
        let mut seed = Seed::of(secret.to_owned(), self.joinings.clone());
        if seed.commitment() != self.seed_hash {
            return Err("The seed does not have the hash that was posted at the start.".to_owned());
        }
        let mut stream = seed.stream();
        for entry in &self.entries {
            for draw in &entry.draws {
                let due = stream.below(draw.sides.into()) + 1;
                if due != usize::from(draw.face) {
                    let Draw { die, face, .. } = draw;
                    return Err(format!(
                        "Entry {}: {die} is logged on face {face}, but the seed gives {due}. It was changed, or a draw before it is missing.",
                        entry.number
                    ));
                }
            }
            seed.account_for(&entry.draws);
        }
        match seed.draws == self.draws {
            false => Err(format!("The log holds {} draws, but the game made {}.", seed.draws, self.draws)),
            true if seed.digest != self.draws_hash => {
                Err("A draw's die or wording was changed: the draws do not have their hash.".to_owned())
            }
            true => Ok(()),
        }
    }
}
