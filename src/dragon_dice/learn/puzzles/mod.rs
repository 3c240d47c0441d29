//! Puzzles from a seed. Each sort drafts positions at random until the engine finds one answer clearly the best.

mod casualties;
mod counting;
mod drafting;
mod marches;
mod spells;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

use super::names;
use crate::dragon_dice::Edition;
use crate::game::{Fault, Stream};
use drafting::Drafter;
pub use drafting::{HARDEST, Puzzle};

/// Most drafts are dropped before any odds are worked out.
const MOST_DRAFTS: usize = 5_000;

/// The names are stored, and buttons carry them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumString, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum PuzzleKind {
    Count,
    Casualties,
    Spells,
    March,
}

impl PuzzleKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Count => "Count this roll",
            Self::Casualties => "Pick the casualties",
            Self::Spells => "Buy the best spells",
            Self::March => "Find the best march",
        }
    }
}

/// All that a puzzle is made from. It is stored, and buttons carry it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleId {
    pub kind: PuzzleKind,
    /// From 1.
    pub level: u8,
    pub edition: Edition,
    pub seed: u64,
}

impl PuzzleId {
    pub fn puzzle(self, learner: &str) -> Result<Puzzle, Fault> {
        let draft = match self.kind {
            PuzzleKind::Count => counting::draft,
            PuzzleKind::Casualties => casualties::draft,
            PuzzleKind::Spells => spells::draft,
            PuzzleKind::March => marches::draft,
        };
        let luck = Stream::seeded(self.seed, self.kind as u64);
        let mut drafter = Drafter::new(self.level, self.edition, names(learner), luck);
        (0..MOST_DRAFTS).find_map(|_| draft(&mut drafter)).ok_or_else(|| Fault::new(format!("no puzzle for {self:?}")))
    }
}
