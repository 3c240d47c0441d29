//! Forces: reading, checking, writing, and the ready-made ones.

mod carrying;
mod check;
mod deck;
mod describe;
mod read;
mod sheet;
mod split;
mod starter;
mod text_form;

pub(super) use carrying::can_carry;
pub use check::{army_faults, check, verdict};
pub use deck::write_deck;
pub use describe::describe;
pub use read::{MAX_DICE, MAX_FILE_BYTES, Problem, Roster, read, read_text};
pub use split::suggest_split;
pub use starter::{random_force, starter, starter_named, starter_species};
pub use text_form::{read_entry, write_text};

use super::catalog::{DieId, DragonDieId, MinorDieId, TerrainDieId};

pub const SIZES: std::ops::RangeInclusive<u16> = 12..=120;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Force {
    pub name: String,
    pub home: Option<TerrainDieId>,
    pub frontier: Option<TerrainDieId>,
    pub dragons: Vec<DragonDieId>,
    /// Home, Campaign and Horde.
    pub armies: [Vec<DieId>; 3],
    /// Dice in no army yet.
    pub loose: Vec<DieId>,
    pub dragonkin: Vec<DieId>,
    pub minors: Vec<MinorDieId>,
}

/// Medium items cost 3 a pair, and 2 for an odd one.
pub fn points(dice: &[DieId]) -> u16 {
    dice.iter().map(|die| die.half_points()).sum::<u16>().div_ceil(2)
}

impl Force {
    /// The units and items that cost points.
    pub fn dice(&self) -> Vec<DieId> {
        self.armies.iter().flatten().chain(&self.loose).copied().collect()
    }

    pub fn points(&self) -> u16 {
        points(&self.dice())
    }

    pub fn is_split(&self) -> bool {
        self.armies.iter().any(|army| !army.is_empty())
    }

    /// Its own armies, or sensible ones if it has none.
    pub fn split(&self, size: u16) -> [Vec<DieId>; 3] {
        if self.loose.is_empty() { self.armies.clone() } else { suggest_split(&self.dice(), size) }
    }
}
