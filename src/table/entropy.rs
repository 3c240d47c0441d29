//! The chance that one request may draw on. Nothing else that the bot rolls or deals is random.

use sha2::{Digest, Sha256};

use crate::game::Stream;
use crate::store::RequestId;

/// Each use of it has a hash of its own, so that one which is shown gives no other away.
#[derive(Clone, Copy, Default)]
pub struct Entropy([u8; 32]);

impl std::fmt::Debug for Entropy {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Entropy(hidden)")
    }
}

impl Entropy {
    /// With a test's seed, the same requests get the same dice in every run.
    pub fn of(request: RequestId, test_seed: Option<&str>) -> Self {
        match test_seed {
            Some(seed) => Self::default().toward(&format!("{seed} {request}")),
            None => Self(rand::random()),
        }
    }

    pub fn toward(self, purpose: &str) -> Self {
        Self(Sha256::new().chain_update(self.0).chain_update(purpose).finalize().into())
    }

    pub fn dice(self) -> Stream {
        Stream::at(self.toward("dice").0, 0)
    }

    pub fn number(self) -> u64 {
        self.toward("number").dice().next_seed()
    }

    pub fn secret(self) -> String {
        hex::encode(self.toward("secret").0)
    }
}
