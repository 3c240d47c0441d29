//! Numbers each different set of held results, and remembers where each face leads from it.
//!
//! Many dice meet the same few states, so most of the counting is looked up.

use std::collections::BTreeMap;

use super::scale::{Held, Scale, Subtotal};
use crate::dragon_dice::budget::{Budget, OverBudget, keep_within};

const MOST_STATES: usize = 40_000;
const MOST_MOVES: usize = 400_000;

/// The state that a face leads to, and the results that it settles on the way.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub to: u32,
    pub settled: u16,
}

/// The held results of some face.
#[derive(Clone, Copy)]
pub(super) struct Addend(usize);

/// State 0 holds nothing.
pub(super) struct States<'a> {
    scale: &'a Scale<'a>,
    budget: &'a Budget,
    /// Each with its closing value.
    held: Vec<(Held, u16)>,
    numbers: BTreeMap<Held, u32>,
    /// For each addend, its move from each state in which it has come up.
    moves: Vec<(Held, Vec<Option<Transition>>)>,
    move_count: usize,
}

impl<'a> States<'a> {
    pub fn new(scale: &'a Scale<'a>, budget: &'a Budget) -> Self {
        let nothing = Held::default();
        let (held, numbers) = (vec![(nothing, scale.closing_value(nothing))], BTreeMap::from([(nothing, 0)]));
        Self { scale, budget, held, numbers, moves: Vec::new(), move_count: 0 }
    }

    pub fn addend(&mut self, held: Held) -> Result<Addend, OverBudget> {
        self.budget.spend(2 * self.moves.len())?;
        if let Some(at) = self.moves.iter().position(|(known, _)| *known == held) {
            return Ok(Addend(at));
        }
        self.moves.push((held, Vec::new()));
        Ok(Addend(self.moves.len() - 1))
    }

    /// What a state adds to the total if no die follows.
    pub fn closing_value(&self, state: u32) -> u16 {
        self.held[state as usize].1
    }

    pub fn add(&mut self, state: u32, addend: Addend) -> Result<Transition, OverBudget> {
        match self.moves[addend.0].1.get(state as usize) {
            Some(&Some(known)) => Ok(known),
            _ => self.work_out(state as usize, addend),
        }
    }

    fn work_out(&mut self, state: usize, Addend(addend): Addend) -> Result<Transition, OverBudget> {
        self.budget.spend(self.scale.cost())?;
        let unsettled = |held: Held| Subtotal { held, settled: 0 };
        let sum = self.scale.settle(unsettled(self.held[state].0) + unsettled(self.moves[addend].0));
        let found = Transition { to: self.number(sum.held)?, settled: sum.settled };
        let moves = &mut self.moves[addend].1;
        if moves.len() <= state {
            self.move_count += state + 1 - moves.len();
            keep_within(self.move_count, MOST_MOVES)?;
            moves.resize(state + 1, None);
        }
        moves[state] = Some(found);
        Ok(found)
    }

    fn number(&mut self, held: Held) -> Result<u32, OverBudget> {
        if let Some(&number) = self.numbers.get(&held) {
            return Ok(number);
        }
        keep_within(self.held.len() + 1, MOST_STATES)?;
        self.budget.spend(self.scale.cost())?;
        let number = self.held.len() as u32;
        self.held.push((held, self.scale.closing_value(held)));
        self.numbers.insert(held, number);
        Ok(number)
    }
}
