//! Adding up the chances of many dice, one die at a time.

use itertools::Itertools;

use super::Distribution;
use super::outcomes::{NEGLIGIBLE, counter_for, outcomes};
use super::scale::{Scale, Subtotal};
use super::states::States;
use crate::dragon_dice::budget::{Budget, OverBudget, keep_within};
use crate::dragon_dice::catalog::{DieId, Kind, Species};
use crate::dragon_dice::roll::Situation;

/// The chances that may be held at once.
const MOST_CHANCES: usize = 600_000;
/// The steps of a budget that it takes to add a band, beside one for each of its chances.
const BAND_COST: usize = 24;

/// The chances of the totals from `first` up.
#[derive(Default)]
struct Band {
    first: usize,
    chances: Vec<f64>,
}

impl Band {
    fn add(&mut self, other: &Self, shift: u16, weight: f64) {
        let start = other.first + usize::from(shift);
        if self.chances.is_empty() {
            self.first = start;
        } else if start < self.first {
            self.chances.splice(..0, std::iter::repeat_n(0.0, self.first - start));
            self.first = start;
        }
        let at = start - self.first;
        self.chances.resize(self.chances.len().max(at + other.chances.len()), 0.0);
        for (sum, chance) in self.chances[at..].iter_mut().zip(&other.chances) {
            *sum += chance * weight;
        }
    }

    fn trim(&mut self) {
        let end = self.chances.iter().rposition(|&chance| chance > NEGLIGIBLE).map_or(0, |last| last + 1);
        self.chances.truncate(end);
        let start = self.chances.iter().position(|&chance| chance > NEGLIGIBLE).unwrap_or(0);
        self.chances.drain(..start);
        self.first += start;
    }
}

/// The bands after one more die. There is one for each state.
fn add_die(
    bands: &[Band],
    die: &[(Subtotal, f64)],
    states: &mut States<'_>,
    budget: &Budget,
) -> Result<Vec<Band>, OverBudget> {
    let live = (0..).zip(bands).filter(|(_, band)| !band.chances.is_empty()).collect_vec();
    let cost: usize = live.iter().map(|(_, band)| BAND_COST + band.chances.len()).sum();
    budget.spend(cost * die.len() + BAND_COST * bands.len())?;
    let (mut next, mut size) = (Vec::new(), 0);
    for &(part, chance) in die {
        let addend = states.addend(part.held)?;
        for &(state, band) in &live {
            let moved = states.add(state, addend)?;
            let to = moved.to as usize;
            if next.len() <= to {
                next.resize_with(to + 1, Band::default);
            }
            let sum = &mut next[to];
            size -= sum.chances.len();
            sum.add(band, moved.settled + part.settled, chance);
            size += sum.chances.len();
            keep_within(size, MOST_CHANCES)?;
        }
    }
    next.iter_mut().for_each(Band::trim);
    Ok(next)
}

/// A `distribution` on a budget that several share.
pub fn convolve(
    situation: &Situation,
    dice: &[DieId],
    kind: Kind,
    budget: &Budget,
) -> Result<Distribution, OverBudget> {
    let counter = counter_for(situation, dice);
    let scale = Scale::new(&counter, kind);
    let mut states = States::new(&scale, budget);
    let mut bands = vec![Band { first: 0, chances: vec![1.0] }];
    let takes_part = |die: &DieId| situation.purpose.admits_dragonkin() || !die.is(Species::Dragonkin);
    for (count, die) in dice.iter().copied().filter(takes_part).sorted().dedup_with_count() {
        budget.spend(scale.cost() * die.faces.len())?;

        let outcomes = outcomes(situation, die, budget, |throw| scale.part(throw), |one, other| one + other)?;
        for _ in 0..count {
            bands = add_die(&bands, &outcomes, &mut states, budget)?;
        }
    }
    let mut totals = Band { first: 0, chances: vec![0.0] };
    for (state, band) in (0..).zip(&bands).filter(|(_, band)| !band.chances.is_empty()) {
        totals.add(band, states.closing_value(state), 1.0);
    }
    Ok(Distribution(totals.chances))
}
