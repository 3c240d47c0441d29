//! The chances of what armies on a board might do to each other.

use super::budget::Budget;
use super::catalog::{DieId, Kind, Modifier};
use super::odds::{Blow, Distribution, convolve};
use super::roll::{Against, Purpose, Situation};
use super::rules::{Army, Board, Roll};

/// What the odds may take for the labels of one question, or for one decision of the computer's.
/// A game goes on without those that it does not cover.
pub(super) const STEPS_IN_A_GAME: usize = 30_000_000;

impl Board {
    /// The dice that a roll would throw, and what would bear on them.
    pub fn prospect(&self, roll: &Roll) -> (Situation, Vec<DieId>) {
        let dice = self.rollers(roll).iter().map(|&piece| self[piece].die).collect();
        (Situation { asks_roller: false, ..self.situation(roll) }, dice)
    }

    pub(super) fn chances(&self, roll: &Roll, kind: Kind, budget: &Budget) -> Option<Distribution> {
        let (situation, dice) = self.prospect(roll);
        convolve(&situation, &dice, kind, budget).ok()
    }

    /// None if the budget runs out.
    pub(super) fn mean_roll(&self, army: Army, kind: Kind, budget: &Budget) -> Option<f64> {
        Some(self.chances(&Roll::new(army, Purpose::usual(kind)), kind, budget)?.mean())
    }

    /// If every other army there opposes it. None if the budget runs out.
    pub(super) fn maneuver_chance(&self, army: Army, budget: &Budget) -> Option<f64> {
        let oppose = |rival: Army| self.chances(&Roll::new(rival, Purpose::CounterManeuver), Kind::Maneuver, budget);
        let rivals: Vec<Distribution> = self.facing(army).map(oppose).collect::<Option<_>>()?;
        if rivals.is_empty() {
            return Some(1.0);
        }
        let icy = self.effects_on(army).any(|effect| matches!(effect.modifier, Modifier::Ice(_)));
        Some(self.chances(&Roll::new(army, Purpose::Maneuver), Kind::Maneuver, budget)?.prevails(&rivals, icy))
    }

    /// The average of an attack's damage that allows no save.
    pub(super) fn mean_smites(&self, attack: &Roll) -> f64 {
        let (situation, dice) = self.prospect(attack);
        let blow = Blow { situation: &situation, dice: &dice, is_close: attack.is_close() };
        blow.unsavable_means().into_iter().map(|(_, mean)| mean).sum()
    }

    /// With its Smites. None if the budget runs out.
    pub(super) fn mean_damage(&self, attack: &Roll, budget: &Budget) -> Option<f64> {
        Some(self.damage_chances(attack, budget)?.mean() + self.mean_smites(attack))
    }

    /// The damage of an attack that gets past the saves. None if the budget runs out.
    pub(super) fn damage_chances(&self, attack: &Roll, budget: &Budget) -> Option<Distribution> {
        let (Purpose::Attack { kind, counter, .. }, Some(foe)) = (attack.purpose, attack.foe) else { return None };
        let saves = Roll::new(foe, Purpose::Save(Against::Attack { kind, counter }));
        Some(self.chances(attack, kind, budget)?.less(&self.chances(&saves, Kind::Save, budget)?))
    }
}
