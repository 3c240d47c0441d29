//! Dice that can be checked afterwards. `docs/playing.md` says what this proves and what it does not.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::game::{Draw, Stream};
use crate::store::RequestId;

#[derive(Clone, Serialize, Deserialize)]
pub struct Seed {
    secret: String,
    /// The id of each player's request to join, which the bot could not know when it chose the secret.
    pub joinings: Vec<String>,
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
    pub fn of(secret: String, joinings: Vec<String>) -> Self {
        Self { secret, joinings, position: 0, digest: String::new(), draws: 0 }
    }

    pub fn commitment(&self) -> String {
        hex::encode(hash(&self.secret))
    }

    pub fn secret(&self) -> &str {
        &self.secret
    }

    /// Once a die has been rolled the stream is fixed, and a newcomer adds nothing.
    pub fn mix_in(&mut self, joining: RequestId) {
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
