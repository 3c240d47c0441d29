//! Exact chances, by convolution. What a face is worth comes from `roll`, as it does in a game.

mod convolve;
mod outcomes;
mod scale;
mod shortfalls;
mod slaying;
mod states;
mod statistics;
mod unsavable;

use itertools::Itertools;

pub(super) use convolve::convolve;
pub(super) use statistics::luck_of;
pub use statistics::{Statistics, statistics};
pub(super) use unsavable::Blow;

use super::Source;
use super::budget::{Budget, OverBudget};
use super::catalog::{DieId, Effect, Kind, Modifier};
use super::roll::{Situation, Throw};

/// What the odds of one roll may take. A request needs that three times at most.
pub(super) const MOST_STEPS: usize = 250_000_000;

/// The chances of each total of one of the kinds rolled for, with everything that can count toward it doing so.
pub fn distribution(situation: &Situation, dice: &[DieId], kind: Kind) -> Result<Distribution, OverBudget> {
    convolve(situation, dice, kind, &Budget::of(MOST_STEPS))
}

/// For each of `needed`, the chance of that much melee or missile against a dragon. They cost no more than the hardest.
pub fn slaying_chances<const N: usize>(
    situation: &Situation,
    dice: &[DieId],
    needed: [u16; N],
) -> Result<[f64; N], OverBudget> {
    slaying::slay(situation, dice, needed, &Budget::of(MOST_STEPS))
}

/// Entry `n` is the chance of exactly `n`.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution(pub Vec<f64>);

impl Distribution {
    /// Each total that can come up. A large bonus leaves many below them that cannot.
    pub fn possible(&self) -> impl Iterator<Item = (usize, f64)> + Clone + '_ {
        self.0.iter().copied().enumerate().filter(|&(_, chance)| chance > 0.0)
    }

    pub fn mean(&self) -> f64 {
        self.possible().map(|(value, chance)| value as f64 * chance).sum()
    }

    pub fn sd(&self) -> f64 {
        let mean = self.mean();
        self.possible().map(|(value, chance)| (value as f64 - mean).powi(2) * chance).sum::<f64>().sqrt()
    }

    pub fn at_least(&self, value: usize) -> f64 {
        self.0.iter().skip(value).fold(0.0, |sum, chance| sum + chance).min(1.0)
    }

    /// What is left of this once `saves` is taken from it.
    pub fn less(&self, saves: &Self) -> Self {
        let mut left = vec![0.0; self.0.len()];
        for ((attack, hit), (saved, stop)) in self.possible().cartesian_product(saves.possible().collect_vec()) {
            left[attack.saturating_sub(saved)] += hit * stop;
        }
        Self(left)
    }

    /// The chance of at least matching every rival, or of beating them all if ties fail.
    pub fn prevails(&self, rivals: &[Self], ties_fail: bool) -> f64 {
        let beats = |own: usize, rival: &Self| 1.0 - rival.at_least(own + usize::from(!ties_fail));
        self.possible()
            .map(|(own, chance)| chance * rivals.iter().map(|rival| beats(own, rival)).product::<f64>())
            .sum()
    }
}

/// The rules that can act in this roll, and whose effect the odds leave out.
pub(super) fn left_out(situation: &Situation, dice: &[DieId]) -> Vec<Source> {
    let is_counted =
        |effect: &Effect| effect.is_only_results() || matches!(effect, Effect::Reroll | Effect::NoAutomaticSaves);
    let throws = dice.iter().unique().flat_map(|&die| Throw::faces_of(die));
    let does_more = |throw: &Throw| {
        situation.uses(throw).iter().enumerate().any(|(n, way)| n > 0 || !way.effects.iter().all(is_counted))
    };
    let sais = throws.filter(does_more).filter_map(|throw| throw.shown().sai()).map(Source::Sai);
    let by_choice = situation
        .adjustments
        .iter()
        .filter(|adjustment| matches!(adjustment.modifier, Modifier::DoubleBest(_) | Modifier::SecondChance));
    sais.chain(by_choice.map(|adjustment| adjustment.source)).unique().collect()
}
