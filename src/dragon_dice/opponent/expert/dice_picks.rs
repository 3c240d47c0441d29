//! Casualties, promotions and raising the dead. No roll decides these, so the board that each leaves is judged as it is.

use super::Expert;
use crate::dragon_dice::opponent::evaluator::Phase;
use crate::dragon_dice::rules::{About, Ask, Board, Choice, Place, State};
use crate::game::Picks;

/// Each answer takes about this much of the budget.
const BUDGET_AN_ANSWER: usize = 20;

fn carry_out(board: &mut Board, about: About, choice: Choice) {
    match (about, choice) {
        (About::Growth(army) | About::Raise(army), Choice::Piece(unit)) => board[unit].place = army.place,
        (_, Choice::Piece(unit)) => board[unit].place = Place::Dead,
        (_, Choice::Swap(leaving, joining)) => {
            (board[leaving].place, board[joining].place) = (board[joining].place, board[leaving].place);
        }
        _ => {}
    }
}

impl Expert<'_> {
    pub(super) fn pick_dice(&mut self, state: &State, ask: &Ask) -> Option<Picks> {
        let (about, phase, mut best) = (ask.topic.about, Phase::next(state), None::<(f32, Picks)>);
        let mut planned = state.board.clone();
        for (_, choice) in state.draft(self.seat).filter(|(topic, _)| *topic == ask.topic) {
            carry_out(&mut planned, about, choice);
        }
        for picks in self.answers(state, ask, (self.budget / BUDGET_AN_ANSWER).clamp(6, 200)) {
            let mut board = planned.clone();
            for &pick in &picks {
                carry_out(&mut board, about, ask.offers[pick].choice);
            }
            // Health is never turned down for a difference that is within the evaluator's error.
            let gained: u16 = picks.iter().map(|&pick| planned.gain(ask.offers[pick].choice)).sum();
            let worth = self.worth_of(&board, phase) + 0.005 * f32::from(gained);
            if best.as_ref().is_none_or(|(best, _)| worth > *best) {
                best = Some((worth, picks));
            }
        }
        best.map(|(_, picks)| picks)
    }
}
