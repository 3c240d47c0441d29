//! Adding up the chances of many dice, one die at a time.

use itertools::Itertools;

use super::Distribution;
use super::outcomes::{NEGLIGIBLE, counter_for, outcomes};
use super::scale::{Scale, Subtotal};
use super::states::States;
use crate::dragon_dice::budget::{Budget, OverBudget, keep_within};
use crate::dragon_dice::catalog::{DieId, Kind, Species};
use crate::dragon_dice::roll::{Situation, Throw};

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

/// The chances so far, with a band for each state.
type Bands = Vec<Band>;

/// The bands after one more die. There are some for each sum of what the faces give beside the total.
fn add_die(
    layers: &[Bands],
    die: &[((Subtotal, u16), f64)],
    states: &mut States<'_>,
    budget: &Budget,
) -> Result<Vec<Bands>, OverBudget> {
    let (mut next, mut size) = (Vec::<Bands>::new(), 0);
    for (beside, bands) in layers.iter().enumerate() {
        let live = (0..).zip(bands).filter(|(_, band)| !band.chances.is_empty()).collect_vec();
        let cost: usize = live.iter().map(|(_, band)| BAND_COST + band.chances.len()).sum();
        budget.spend(cost * die.len() + BAND_COST * (1 + bands.len()))?;
        if live.is_empty() {
            continue;
        }
        for &((part, more), chance) in die {
            let (addend, layer) = (states.addend(part.held)?, grown_to(&mut next, beside + usize::from(more)));
            for &(state, band) in &live {
                let moved = states.add(state, addend)?;
                let sum = grown_to(layer, moved.to as usize);
                size -= sum.chances.len();
                sum.add(band, moved.settled + part.settled, chance);
                size += sum.chances.len();
                keep_within(size, MOST_CHANCES)?;
            }
        }
    }
    next.iter_mut().flatten().for_each(Band::trim);
    Ok(next)
}

fn grown_to<T: Default>(list: &mut Vec<T>, at: usize) -> &mut T {
    if list.len() <= at {
        list.resize_with(at + 1, T::default);
    }
    &mut list[at]
}

/// A `distribution` on a budget that several share.
pub fn convolve(
    situation: &Situation,
    dice: &[DieId],
    kind: Kind,
    budget: &Budget,
) -> Result<Distribution, OverBudget> {
    Ok(convolve_beside(situation, dice, kind, |_| 0, budget)?.swap_remove(0))
}

/// Entry `n` has the chances of each total in the rolls whose faces also give `n` of something else.
pub fn convolve_beside(
    situation: &Situation,
    dice: &[DieId],
    kind: Kind,
    beside: impl Fn(&Throw) -> u16,
    budget: &Budget,
) -> Result<Vec<Distribution>, OverBudget> {
    let counter = counter_for(situation, dice);
    let scale = Scale::new(&counter, kind);
    let mut states = States::new(&scale, budget);
    let mut layers = vec![vec![Band { first: 0, chances: vec![1.0] }]];
    let takes_part = |die: &DieId| situation.purpose.admits_dragonkin() || !die.is(Species::Dragonkin);
    for (count, die) in dice.iter().copied().filter(takes_part).sorted().dedup_with_count() {
        budget.spend(scale.cost() * die.faces.len())?;
        let worth = |throw: &Throw| (scale.part(throw), beside(throw));
        let outcomes = outcomes(situation, die, budget, worth, |one, other| (one.0 + other.0, one.1 + other.1))?;
        for _ in 0..count {
            layers = add_die(&layers, &outcomes, &mut states, budget)?;
        }
    }
    let close = |bands: &Bands| {
        let mut totals = Band { first: 0, chances: vec![0.0] };
        for (state, band) in (0..).zip(bands).filter(|(_, band)| !band.chances.is_empty()) {
            totals.add(band, states.closing_value(state), 1.0);
        }
        Distribution(totals.chances)
    };
    Ok(layers.iter().map(close).collect())
}
