//! Forces: reading, checking, writing, and the ready-made ones.

mod carrying;
mod check;
mod collection;
mod deck;
mod describe;
mod heading;
mod list;
mod read;
mod split;
mod squad;
mod starter;
mod suggest;
mod text_form;
mod written;

use serde::{Deserialize, Serialize};
use strum::Display;

pub(super) use carrying::can_carry;
pub use check::{check, left_to_do, verdict};
pub use collection::Collection;
pub use deck::write_deck;
pub use describe::describe;
pub use list::{read_saved, read_typed};
pub use read::{MAX_FILE_BYTES, read, read_text};
pub(super) use split::{army_faults, suggest_split};
pub use squad::Squad;
pub use starter::{
    random_force, starter, starter_advice, starter_in, starter_named, starter_named_in, starter_species,
};
pub use suggest::{ForceWanted, advice, require_force_species};
pub use text_form::write_text;
pub use written::{Leftover, MAX_DICE, Problem, Roster};

use super::catalog::{DieId, DragonDieId, MinorDieId, TerrainDieId};
use super::names::Thing;

pub const SIZES: std::ops::RangeInclusive<u16> = 12..=120;
pub const USUAL_SIZE: u16 = 24;

/// One of the three armies that a force starts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Home,
    Campaign,
    Horde,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Home, Self::Campaign, Self::Horde];
}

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

/// A white dragon counts as two.
fn dragons_needed(size: u16) -> u16 {
    size.div_ceil(24).max(1)
}

impl Force {
    /// Every die but its two terrains, with the army that it is in.
    pub fn holdings(&self) -> impl Iterator<Item = (Option<Role>, Thing)> {
        let armies = Role::ALL.into_iter().zip(&self.armies);
        let in_armies = armies.flat_map(|(role, dice)| dice.iter().map(move |&die| (Some(role), Thing::Die(die))));
        let others = (self.loose.iter().chain(&self.dragonkin).copied().map(Thing::Die))
            .chain(self.dragons.iter().copied().map(Thing::Dragon))
            .chain(self.minors.iter().copied().map(Thing::Minor));
        in_armies.chain(others.map(|thing| (None, thing)))
    }

    fn dragon_count(&self) -> u16 {
        self.dragons.iter().map(|dragon| dragon.multiplier()).sum()
    }

    pub fn dragons_lacking(&self, size: u16) -> u16 {
        dragons_needed(size).saturating_sub(self.dragon_count())
    }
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
