//! The chance that melee or missile slays a dragon, with every ID given to whichever gets there.
//!
//! A total never falls as dice are added, so only the rolls that are still short need to be followed.

use itertools::Itertools;

use super::outcomes::{NEGLIGIBLE, counter_for, outcomes};
use super::scale::{Scale, Subtotal};
use super::shortfalls::Shortfalls;
use crate::dragon_dice::budget::{Budget, OverBudget, keep_within};
use crate::dragon_dice::catalog::{DieId, Kind};
use crate::dragon_dice::roll::{Situation, Throw};

const KINDS: [Kind; 2] = [Kind::Melee, Kind::Missile];
/// The pairs of totals that may be followed at once.
const MOST_PAIRS: usize = 400_000;
/// What each kind may spend on its own, to see whether it settles the matter.
const STEPS_ALONE: usize = 60_000_000;
/// Bounds this close together stand for the chance between them.
const CLOSE: f64 = 1e-10;

/// For each shortfall of the first kind, those of the second that go with it, and the chance of each pair.
type Pairs = Vec<Vec<(u32, f64)>>;

pub(super) fn slay<const N: usize>(
    situation: &Situation,
    dice: &[DieId],
    needed: [u16; N],
    budget: &Budget,
) -> Result<[f64; N], OverBudget> {
    let failures = match failures_from_bounds(situation, dice, needed) {
        Some(failures) => failures,
        None => failures(situation, dice, KINDS, needed, budget)?,
    };
    Ok(failures.map(|failure| (1.0 - failure).max(0.0)))
}

/// Where one kind is sure to slay, or sure not to, there is no need to know how the two go together.
fn failures_from_bounds<const N: usize>(situation: &Situation, dice: &[DieId], needed: [u16; N]) -> Option<[f64; N]> {
    let [melee, missile] = KINDS.map(|kind| failures(situation, dice, [kind; 2], needed, &Budget::of(STEPS_ALONE)));
    let (most, least) = match (melee, missile) {
        (Ok(melee), Ok(missile)) => (
            std::array::from_fn(|n| melee[n].min(missile[n])),
            std::array::from_fn(|n| (melee[n] + missile[n] - 1.0).max(0.0)),
        ),
        (Ok(known), Err(_)) | (Err(_), Ok(known)) => (known, [0.0; N]),
        (Err(_), Err(_)) => return None,
    };
    most.iter().zip(least).all(|(most, least)| most - least <= CLOSE).then_some(most)
}

/// The chances that both kinds stay short of each amount.
fn failures<const N: usize>(
    situation: &Situation,
    dice: &[DieId],
    kinds: [Kind; 2],
    needed: [u16; N],
    budget: &Budget,
) -> Result<[f64; N], OverBudget> {
    let counter = counter_for(situation, dice);
    let scales = kinds.map(|kind| Scale::new(&counter, kind));
    let most = needed.into_iter().max().unwrap_or(0);
    let mut shortfalls = scales.each_ref().map(|scale| Shortfalls::new(scale, most, budget));
    let mut pairs: Pairs = vec![vec![(0, 1.0)]];
    for (count, die) in dice.iter().copied().sorted().dedup_with_count() {
        budget.spend(2 * scales[0].cost() * die.faces.len())?;
        let worth = |throw: &Throw| scales.each_ref().map(|scale| scale.part(throw));
        let mut outcomes =
            outcomes(situation, die, budget, worth, |one, other| [one[0] + other[0], one[1] + other[1]])?;
        outcomes.retain(|(parts, _)| parts.iter().all(|part| part.settled < most));
        for _ in 0..count {
            pairs = add_die(&pairs, &outcomes, &mut shortfalls, budget)?;
        }
    }
    Ok(needed.map(|needed| {
        let rows = (0..).zip(&pairs).filter(|&(first, _)| shortfalls[0].total(first) < needed);
        rows.flat_map(|(_, row)| row).filter(|pair| shortfalls[1].total(pair.0) < needed).map(|pair| pair.1).sum()
    }))
}

fn add_die(
    pairs: &Pairs,
    die: &[([Subtotal; 2], f64)],
    [first, second]: &mut [Shortfalls<'_>; 2],
    budget: &Budget,
) -> Result<Pairs, OverBudget> {
    let (live, held) = (pairs.iter().filter(|row| !row.is_empty()).count(), pairs.iter().map(Vec::len).sum::<usize>());
    if live == 0 {
        return Ok(Pairs::new());
    }
    budget.spend(die.len() * (pairs.len() + 15 * live + 3 * held) + 50 * live)?;
    first.learn(die.iter().map(|outcome| outcome.0[0]))?;
    second.learn(die.iter().map(|outcome| outcome.0[1]))?;
    let moves = die.iter().map(|([one, other], chance)| (first.moves(one), second.moves(other), *chance)).collect_vec();

    // The rows that each new row comes from, and by which outcome.
    let mut sources: Vec<Vec<(u32, u32)>> = vec![Vec::new(); first.count()];
    keep_within(live * die.len(), 2 * MOST_PAIRS)?;
    for (from, _) in (0..).zip(pairs).filter(|(_, row)| !row.is_empty()) {
        for (outcome, (leads_to, ..)) in (0..).zip(&moves) {
            if let Some(to) = leads_to[from as usize] {
                sources[to as usize].push((from, outcome));
            }
        }
    }

    let (mut next, mut size) = (Pairs::with_capacity(sources.len()), 0);
    let mut row = RowSum { chances: vec![0.0; second.count()], touched: Vec::new() };
    for sources in sources {
        for (from, outcome) in sources {
            let (_, leads_to, chance) = moves[outcome as usize];
            row.add(&pairs[from as usize], leads_to, chance);
        }
        size += row.touched.len();
        keep_within(size, MOST_PAIRS)?;
        next.push(row.take());
    }
    Ok(next)
}

/// One row of pairs in the making.
struct RowSum {
    chances: Vec<f64>,
    touched: Vec<u32>,
}

impl RowSum {
    fn add(&mut self, row: &[(u32, f64)], leads_to: &[Option<u32>], chance: f64) {
        for &(from, so_far) in row {
            let Some(to) = leads_to[from as usize] else { continue };
            if self.chances[to as usize] == 0.0 {
                self.touched.push(to);
            }
            self.chances[to as usize] += so_far * chance;
        }
    }

    fn take(&mut self) -> Vec<(u32, f64)> {
        let sums = self.touched.drain(..).map(|at| (at, std::mem::take(&mut self.chances[at as usize])));
        let mut row = sums.collect_vec();
        row.retain(|pair| pair.1 > NEGLIGIBLE);
        row
    }
}
