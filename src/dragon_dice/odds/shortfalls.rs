//! Numbers each way in which one kind's total can still be short of a goal, and where each outcome leads from it.

use std::collections::BTreeMap;

use super::scale::{Scale, Subtotal};
use super::states::States;
use crate::dragon_dice::budget::{Budget, OverBudget, keep_within};

const MOST_SHORTFALLS: usize = 30_000;
const MOST_MOVES: usize = 300_000;
/// The steps of a budget that it takes to find where an outcome leads.
const MOVE_COST: usize = 60;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    state: u32,
    settled: u16,
}

/// Number 0 is the total before any die.
pub(super) struct Shortfalls<'a> {
    states: States<'a>,
    goal: u16,
    budget: &'a Budget,
    all: Vec<Shortfall>,
    numbers: BTreeMap<Shortfall, u32>,
    /// None where the goal is reached.
    moves: BTreeMap<Subtotal, Vec<Option<u32>>>,
    move_count: usize,
}

impl<'a> Shortfalls<'a> {
    pub fn new(scale: &'a Scale<'a>, goal: u16, budget: &'a Budget) -> Self {
        let (all, numbers) = (vec![Shortfall::default()], BTreeMap::from([(Shortfall::default(), 0)]));
        Self { states: States::new(scale, budget), goal, budget, all, numbers, moves: BTreeMap::new(), move_count: 0 }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The total if no die follows.
    pub fn total(&self, number: u32) -> u16 {
        self.total_of(self.all[number as usize])
    }

    fn total_of(&self, shortfall: Shortfall) -> u16 {
        shortfall.settled.saturating_add(self.states.closing_value(shortfall.state))
    }

    /// Where an outcome leads from each shortfall that there was when it was last learnt.
    pub fn moves(&self, outcome: &Subtotal) -> &[Option<u32>] {
        &self.moves[outcome]
    }

    /// Works out where these outcomes lead from each shortfall that there is now.
    pub fn learn(&mut self, outcomes: impl Iterator<Item = Subtotal>) -> Result<(), OverBudget> {
        let count = self.count();
        for outcome in outcomes {
            let mut moves = self.moves.remove(&outcome).unwrap_or_default();
            self.move_count += count - moves.len();
            keep_within(self.move_count, MOST_MOVES)?;
            self.budget.spend(MOVE_COST * (1 + count - moves.len()))?;
            let addend = self.states.addend(outcome.held)?;
            for from in moves.len()..count {
                let Shortfall { state, settled } = self.all[from];
                let step = self.states.add(state, addend)?;
                let next = Shortfall { state: step.to, settled: settled + step.settled + outcome.settled };
                moves.push(self.number(next)?);
            }
            self.moves.insert(outcome, moves);
        }
        Ok(())
    }

    fn number(&mut self, shortfall: Shortfall) -> Result<Option<u32>, OverBudget> {
        if self.total_of(shortfall) >= self.goal {
            return Ok(None);
        }
        let next = self.all.len() as u32;
        let number = *self.numbers.entry(shortfall).or_insert(next);
        if number == next {
            keep_within(self.all.len() + 1, MOST_SHORTFALLS)?;
            self.all.push(shortfall);
        }
        Ok(Some(number))
    }
}
