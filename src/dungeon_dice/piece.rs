//! A monster or an item on the field. `DuelPiece` is a file format.

use serde::{Deserialize, Serialize};

use super::ability::{DungeonAbility, Type};
use super::field::Square;
use super::set::DungeonDie;
use crate::game::Seat;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DuelPiece {
    pub owner: Seat,
    pub die: DungeonDie,
    pub at: Square,
    pub hp: u8,
    pub extra_atk: u8,
    pub has_attacked: bool,
    pub has_used_ability: bool,
}

impl DuelPiece {
    pub fn new(owner: Seat, die: DungeonDie, at: Square) -> Self {
        Self { owner, hp: die.hp, die, at, extra_atk: 0, has_attacked: false, has_used_ability: false }
    }

    /// The same in the story, on buttons and under the picture. The square tells twins apart.
    pub(super) fn name(&self) -> String {
        format!("{} ({})", self.die.name, self.at)
    }

    pub fn is_monster(&self) -> bool {
        self.die.kind != Type::Item
    }

    pub(super) fn has(&self, ability: DungeonAbility) -> bool {
        self.die.ability == Some(ability)
    }

    /// An item that a monster would rather not step on.
    pub(super) fn is_harmful(&self) -> bool {
        matches!(self.die.ability, Some(DungeonAbility::Harms(_) | DungeonAbility::Explodes | DungeonAbility::Repels))
    }

    /// Whether it would keep more HP than by taking the attack, or hurt the attacker.
    pub(super) fn gains_by(&self, power: u8, reaction: Reaction) -> bool {
        let (lost, recoil) = self.losses(power, reaction);
        lost < power.min(self.hp) || recoil > 0
    }

    /// What it loses to an attack, and what the attacker loses.
    pub(super) fn losses(&self, power: u8, reaction: Reaction) -> (u8, u8) {
        match (reaction, self.die.ability) {
            (Reaction::Guard, _) => (power.saturating_sub(self.die.def), self.die.def.saturating_sub(power)),
            (Reaction::Ward, Some(DungeonAbility::Ward { amount, .. })) => (power.saturating_sub(amount), 0),
            _ => (power, 0),
        }
    }
}

/// What a monster does when it is attacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    Guard,
    Ward,
    None,
}
