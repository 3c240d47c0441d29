//! The damage of an attack that allows no save, such as Smite's.

use itertools::Itertools;

use super::Distribution;
use super::convolve::convolve_beside;
use crate::dragon_dice::budget::{Budget, OverBudget};
use crate::dragon_dice::catalog::{DieId, Effect, Kind, SaiId, Species};
use crate::dragon_dice::roll::{Situation, Throw};

/// An attack that has yet to be rolled.
#[derive(Clone, Copy)]
pub struct Blow<'a> {
    pub situation: &'a Situation,
    pub dice: &'a [DieId],
    /// Its target is at its own terrain, where a Sneak Attack falls.
    pub is_close: bool,
}

impl Blow<'_> {
    fn unsavable(self, throw: &Throw) -> u16 {
        let (x, effects) = self.situation.effects(throw);
        let hits = |effect: &Effect| matches!(effect, Effect::Smite(_)) || (*effect == Effect::Ambush && self.is_close);
        if effects.iter().any(hits) { x } else { 0 }
    }

    /// Each SAI that deals some, with its average.
    pub fn unsavable_means(self) -> Vec<(SaiId, f64)> {
        let takes_part = |die: &&DieId| self.situation.purpose.admits_dragonkin() || !die.is(Species::Dragonkin);
        let mut means = Vec::new();
        for (count, &die) in self.dice.iter().filter(takes_part).dedup_with_count() {
            let throws = Throw::faces_of(die);
            // A die goes on rolling until it shows one of these.
            let endings = throws.clone().filter(|throw| !self.situation.owes_reroll(throw)).count();
            let mean = |throw: Throw| f64::from(self.unsavable(&throw)) * count as f64 / endings as f64;
            means.extend(throws.filter_map(|throw| Some((throw.shown().sai()?, mean(throw)))));
        }
        means.retain(|(_, mean)| *mean > 0.0);
        means.into_iter().into_grouping_map().sum().into_iter().sorted_by_key(|(sai, _)| *sai).collect()
    }

    /// What gets past these saves, together with what allows none. One face cannot give both, so they are not independent.
    pub fn all_damage(self, kind: Kind, saves: &Distribution, budget: &Budget) -> Result<Distribution, OverBudget> {
        let layers = convolve_beside(self.situation, self.dice, kind, |throw| self.unsavable(throw), budget)?;
        let mut all = vec![0.0];
        for (unsavable, totals) in layers.iter().enumerate() {
            budget.spend(totals.possible().count() * saves.0.len())?;
            for (unsaved, chance) in totals.less(saves).possible() {
                all.resize(all.len().max(unsavable + unsaved + 1), 0.0);
                all[unsavable + unsaved] += chance;
            }
        }
        Ok(Distribution(all))
    }
}
