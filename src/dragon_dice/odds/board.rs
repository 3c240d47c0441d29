//! The chances of what armies on a board might do to each other.

use super::{Distribution, distribution};
use crate::dragon_dice::catalog::{DieId, Kind, Modifier};
use crate::dragon_dice::roll::{Against, Purpose, Situation};
use crate::dragon_dice::rules::{Army, Board, Roll};

impl Board {
    /// The dice that a roll would throw, and what would bear on them.
    pub fn prospect(&self, roll: &Roll) -> (Situation, Vec<DieId>) {
        let dice = self.rollers(roll).iter().map(|&piece| self[piece].die).collect();
        (Situation { asks_roller: false, ..self.situation(roll) }, dice)
    }

    fn chances(&self, roll: &Roll, kind: Kind) -> Distribution {
        let (situation, dice) = self.prospect(roll);
        distribution(&situation, &dice, kind)
    }

    /// If every other army there opposes it.
    pub fn maneuver_chance(&self, army: Army) -> f64 {
        let rivals: Vec<Distribution> = self
            .facing(army)
            .map(|rival| self.chances(&Roll::new(rival, Purpose::CounterManeuver), Kind::Maneuver))
            .collect();
        let icy = self.effects_on(army).any(|effect| matches!(effect.modifier, Modifier::Ice(_)));
        if rivals.is_empty() {
            1.0
        } else {
            self.chances(&Roll::new(army, Purpose::Maneuver), Kind::Maneuver).prevails(&rivals, icy)
        }
    }

    pub fn damage_chances(&self, army: Army, foe: Army, kind: Kind, counter: bool) -> Distribution {
        let attack = Roll::attack(self, army, foe, kind, counter);
        self.chances(&attack, kind)
            .less(&self.chances(&Roll::new(foe, Purpose::Save(Against::Attack { kind, counter })), Kind::Save))
    }
}
