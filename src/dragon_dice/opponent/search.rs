//! `hard`: plays each promising choice out some turns ahead, many times over, and takes the best.
//!
//! The budget is counted in answers, and not in time, so that a seed always gives the same game.

use itertools::Itertools;

use super::judgement::Judge;
use super::survey::Survey;
use crate::dragon_dice::rules::{Ask, State};
use crate::game::{Outcome, Picks, Seat, Stream};

const MOST_CANDIDATES: usize = 3;
/// A choice that `normal` rates this far below its best is not worth the search.
const HOPELESS: f32 = 6.0;
const TURNS_AHEAD: u32 = 3;
/// The lead, in health, that wins about three games in four.
const LEAD: f32 = 12.0;
/// How many playouts the judgement of `normal` counts as, so that a few lucky ones do not overturn it.
const PRIOR: f32 = 10.0;

pub(super) fn answer(state: &State, ask: &Ask, budget: u32, luck: &mut Stream) -> Picks {
    let (seat, judge) = (ask.seat, Judge::exact(state, ask.seat));
    if !judge.weighs(ask) {
        return judge.answer(ask);
    }
    let now = Survey::of(&state.board).value(seat);
    let rated = ask
        .offers
        .iter()
        .map(|offer| judge.gain(ask, offer.choice, now))
        .enumerate()
        .sorted_by(|a, b| b.1.total_cmp(&a.1))
        .collect_vec();
    let top = rated[0].1;
    let mut candidates = rated
        .iter()
        .take(MOST_CANDIDATES)
        .filter(|(_, gain)| top - gain < HOPELESS)
        .map(|&(pick, gain)| (pick, PRIOR * (gain - top) / (4.0 * LEAD)))
        .collect_vec();
    let known = state.known_to(Some(seat));
    let mut spent = 0;
    while spent < budget && candidates.len() > 1 {
        let seed = luck.next_seed();
        for (pick, score) in &mut candidates {
            *score += play_out(known.clone(), seat, *pick, seed, &mut spent);
        }
        candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
        // The second half of the budget goes to the two that are ahead.
        candidates.truncate(if spent > budget / 2 { 2 } else { MOST_CANDIDATES });
    }
    vec![candidates[0].0]
}

/// The chance of winning that one playout ends on.
fn play_out(mut state: State, seat: Seat, pick: usize, seed: u64, spent: &mut u32) -> f32 {
    let last_turn = state.board.turn + TURNS_AHEAD;
    let mut next = Some((seat, vec![pick]));
    let mut dice = (state.board.turn, Stream::seeded(seed, 0));
    while let Some((asked, picks)) = next.filter(|_| state.board.turn < last_turn) {
        // Each turn has its own dice, so that rival choices meet the same luck as far as they can.
        if dice.0 != state.board.turn {
            dice = (state.board.turn, Stream::seeded(seed, state.board.turn.into()));
        }
        *spent += 1;
        if state.answer(asked, &picks, &mut dice.1, None).is_err() {
            break;
        }
        next = state.prompts().first().map(|ask| (ask.seat, Judge::quick(&state, ask.seat).answer(ask)));
    }
    match state.board.outcome {
        Some(outcome) => f32::from(u8::from(outcome == Outcome::Won(seat))),
        None => 1.0 / (1.0 + (-Survey::of(&state.board).value(seat) / LEAD).exp()),
    }
}
