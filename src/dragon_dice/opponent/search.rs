//! `hard`: plays each promising choice out some turns ahead, many times over, and takes the best.

use itertools::Itertools;

use super::effort::Effort;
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

pub(super) fn answer(state: &State, judge: &Judge<'_>, ask: &Ask, budget: u32, luck: &mut Stream) -> Picks {
    if !Judge::weighs(ask) {
        return judge.answer(ask);
    }
    let (budget, known) = (budget as usize, state.known_to(Some(ask.seat)));
    let mut candidates = candidates(state, judge, ask);
    let mut effort = Effort::of(budget);
    while effort.spent() < budget && candidates.len() > 1 {
        let seed = luck.next_seed();
        let chances = candidates
            .iter()
            .map(|&(pick, _)| play_out(known.clone(), ask.seat, pick, seed, &mut effort))
            .collect_vec();
        if effort.is_overrun() {
            break;
        }
        for ((_, score), chance) in candidates.iter_mut().zip(chances) {
            *score += chance;
        }
        candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
        // The second half of the budget goes to the two that are ahead.
        candidates.truncate(if effort.spent() > budget / 2 { 2 } else { MOST_CANDIDATES });
    }
    vec![candidates[0].0]
}

/// The choices that are worth the search, the best first, each with the score that it starts from.
fn candidates(state: &State, judge: &Judge<'_>, ask: &Ask) -> Vec<(usize, f32)> {
    let now = Survey::of(&state.board).value(ask.seat);
    let gains = ask.offers.iter().map(|offer| judge.gain(ask, offer.choice, now));
    let rated = gains.enumerate().sorted_by(|a, b| b.1.total_cmp(&a.1)).collect_vec();
    let top = rated[0].1;
    let hopeful = rated.into_iter().take(MOST_CANDIDATES).filter(|(_, gain)| top - gain < HOPELESS);
    hopeful.map(|(pick, gain)| (pick, PRIOR * (gain - top) / (4.0 * LEAD))).collect()
}

/// The chance of winning that one playout ends on.
fn play_out(mut state: State, seat: Seat, pick: usize, seed: u64, effort: &mut Effort) -> f32 {
    let last_turn = state.board.turn + TURNS_AHEAD;
    let (mut asked, mut picks) = (seat, vec![pick]);
    let (mut turn, mut dice) = (state.board.turn, Stream::seeded(seed, 0));
    loop {
        effort.answers += 1;
        if state.answer_within(asked, &picks, &mut dice, None, &effort.steps).is_err() || state.board.turn >= last_turn
        {
            break;
        }
        let Some(ask) = state.prompts().first() else { break };
        (asked, picks) = (ask.seat, Judge::quick(&state, ask.seat, &effort.steps).answer(ask));
        // Each turn has its own dice, so that rival choices meet the same luck as far as they can.
        if turn != state.board.turn {
            (turn, dice) = (state.board.turn, Stream::seeded(seed, state.board.turn.into()));
        }
    }
    match state.board.outcome {
        Some(outcome) => f32::from(u8::from(outcome == Outcome::Won(seat))),
        None => 1.0 / (1.0 + (-Survey::of(&state.board).value(seat) / LEAD).exp()),
    }
}
