//! Playing on from an answer to the next point that the evaluator can judge.

use super::{Expert, Judged};
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::opponent::evaluator::Phase;
use crate::dragon_dice::rules::{Choice, QuickAnswer, State};
use crate::game::{Dice, Picks, Seat, Stream};

/// No action takes this many answers.
const LONGEST: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub enum Attempt {
    Picked(Picks),
    Quick(QuickAnswer),
}

impl Attempt {
    pub fn of(state: &State, seat: Seat, picks: &[usize]) -> Self {
        let quick = state.prompt(seat).and_then(|ask| state.quick_answer(ask, picks));
        quick.map_or_else(|| Self::Picked(picks.to_vec()), Self::Quick)
    }

    /// None if it is refused, or the budget has run out.
    pub fn give(&self, state: &mut State, seat: Seat, dice: &mut dyn Dice, budget: &Budget) -> Option<()> {
        match self {
            Self::Picked(picks) => state.answer_within(seat, picks, dice, None, budget).ok(),
            Self::Quick(quick) => state.answer_quickly(seat, *quick, dice, budget).ok(),
        }
    }
}

impl Expert<'_> {
    /// None if the budget has run out.
    pub fn give(&mut self, state: &mut State, seat: Seat, response: &Attempt, dice: &mut Stream) -> Option<()> {
        self.effort.answers += 1;
        response.give(state, seat, dice, &self.effort.steps)
    }

    /// The board after one answer of `seat`'s, and all that `normal` would do until the next march.
    pub fn after(&mut self, state: &State, seat: Seat, response: &Attempt, dice: &mut Stream) -> Option<Judged> {
        // What the next player rolls first would only add noise.
        if let (Attempt::Picked(picks), Some(ask)) = (response, state.prompt(seat))
            && ask.is_answered_by(picks, Choice::EndTurn)
        {
            return Some(self.judge(&state.board, Phase::TurnOver));
        }
        let mut state = state.clone();
        self.give(&mut state, seat, response, dice)?;
        self.play_out(state, dice)
    }

    pub fn play_out(&mut self, mut state: State, dice: &mut Stream) -> Option<Judged> {
        for _ in 0..LONGEST {
            if let Some(phase) = Phase::of(&state) {
                return Some(self.judge(&state.board, phase));
            }
            let Some(ask) = state.prompts().first() else { break };
            let (seat, usual) = (ask.seat, Attempt::Picked(self.usual_answer(&state, ask)));
            self.give(&mut state, seat, &usual, dice)?;
        }
        state.board.outcome.map(|_| self.judge(&state.board, Phase::TurnOver))
    }
}
