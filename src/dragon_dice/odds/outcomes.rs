//! All that one die can give, rerolls included.

use itertools::Itertools;

use crate::dragon_dice::budget::{Budget, OverBudget};
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::roll::{Counter, Situation, Throw};

/// A chain of rerolls is followed until the chance that it goes on is below this.
const REROLL_TAIL: f64 = 1e-12;
/// Totals this unlikely are dropped, which keeps 200 dice quick.
pub(super) const NEGLIGIBLE: f64 = 1e-18;
/// The steps of a budget that it takes to sort one outcome among others.
const SORTING_COST: usize = 40;

pub(super) fn counter_for<'a>(situation: &'a Situation, dice: &[DieId]) -> Counter<'a> {
    Counter::for_species(situation, dice.iter().filter_map(|die| die.species).collect())
}

/// Adds up the chances of equal outcomes.
fn merged<T: Ord + Copy>(mut outcomes: Vec<(T, f64)>) -> Vec<(T, f64)> {
    outcomes.sort_unstable_by_key(|outcome| outcome.0);
    outcomes.dedup_by(|later, kept| {
        let is_same = later.0 == kept.0;
        if is_same {
            kept.1 += later.1;
        }
        is_same
    });
    outcomes
}

pub(super) fn outcomes<T: Ord + Copy>(
    situation: &Situation,
    die: DieId,
    budget: &Budget,
    worth: impl Fn(&Throw) -> T,
    add: impl Fn(T, T) -> T,
) -> Result<Vec<(T, f64)>, OverBudget> {
    let each = 1.0 / die.faces.len() as f64;
    let (again, last): (Vec<Throw>, Vec<Throw>) = Throw::faces_of(die).partition(|throw| situation.owes_reroll(throw));
    let weighed = |throws: &[Throw]| merged(throws.iter().map(|throw| (worth(throw), each)).collect());
    let (again, last) = (weighed(&again), weighed(&last));
    let then = |first: &[(T, f64)], next: &[(T, f64)]| {
        merged(first.iter().cartesian_product(next).map(|(a, b)| (add(a.0, b.0), a.1 * b.1)).collect())
    };
    let (mut all, mut rolling) = (last.clone(), again.clone());
    while rolling.iter().map(|outcome| outcome.1).sum::<f64>() >= REROLL_TAIL {
        budget.spend(SORTING_COST * rolling.len() * die.faces.len())?;
        all.extend(then(&rolling, &last));
        rolling = then(&rolling, &again);
    }
    Ok(merged(all))
}
