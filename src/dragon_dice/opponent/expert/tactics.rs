//! The choices that are worth a search, each followed through the further questions that belong to it.

use itertools::Itertools;

use super::Expert;
use super::playout::Attempt;
use crate::dragon_dice::opponent::instinct::{losing_first, unit_worth};
use crate::dragon_dice::rules::{About, Army, Ask, Board, Choice, Deed, QuickAnswer, State};
use crate::game::{Picks, Stream};

/// Of the answers to one question, and to each that follows from it.
const MOST_ANSWERS: [usize; 3] = [24, 6, 3];

/// Some answers in a row, with no dice rolled between them.
#[derive(Clone)]
pub struct Tactic {
    pub first: Attempt,
    /// The game before the last of them.
    pub before: State,
    pub last: Attempt,
}

impl Tactic {
    /// A maneuver with no direction is taken to go up.
    pub fn begins_with(&self, ask: &Ask, picks: &[usize]) -> bool {
        match self.first {
            Attempt::Picked(ref own) => own == picks,
            Attempt::Quick(QuickAnswer::Maneuver { place, face }) => {
                let is_up = place.terrain().is_some_and(|terrain| face > self.before.board[terrain].face);
                is_up && ask.is_answered_by(picks, Choice::Do(place, Deed::Maneuver))
            }
            Attempt::Quick(_) => false,
        }
    }
    /// Its first answer, as a player would give it.
    pub fn picks(self, state: &State, ask: &Ask) -> Option<Picks> {
        match self.first {
            Attempt::Picked(picks) => Some(picks),
            Attempt::Quick(quick) => {
                Some(vec![ask.offers.len() + state.quick_answers(ask).iter().position(|&other| other == quick)?])
            }
        }
    }
}

/// It never gives up a capture. Nor does it turn a terrain that is far from one down to the same action, which only
/// the evaluator's error could favour.
fn has_a_point(board: &Board, army: Army, face: u8) -> bool {
    let Some(terrain) = army.place.terrain() else { return false };
    let shown = board[terrain].face;
    let is_idle = face < shown && shown <= 3 && board.action_on(terrain, face) == board.action_on(terrain, shown);
    board.power_of(army).is_none() && !is_idle
}

impl Expert<'_> {
    /// The usual answer comes first.
    pub(super) fn answers(&self, state: &State, ask: &Ask, most: usize) -> Vec<Picks> {
        let (board, mut answers) = (&state.board, vec![self.usual_answer(state, ask)]);
        if ask.is_single() {
            answers.extend((0..ask.offers.len()).map(|pick| vec![pick]));
        } else {
            let by_worth = |sign: f32| losing_first(ask, |unit| sign * unit_worth(board, unit));
            let by_size = |sign: f32| losing_first(ask, |unit| sign * f32::from(board.die(unit).health));
            answers.extend([by_worth(-1.0), ask.least(), by_worth(1.0), by_size(-1.0), by_size(1.0)]);
            answers.extend(ask.answers(most));
        }
        let sorts = |picks: &Picks| picks.iter().map(|&pick| ask.offers[pick].like).sorted().collect_vec();
        answers.into_iter().filter(|picks| ask.check(picks).is_ok()).unique_by(sorts).take(most).collect()
    }

    pub(super) fn tactics(&mut self, state: &State, ask: &Ask, luck: &mut Stream) -> Vec<Tactic> {
        let is_march = matches!(ask.topic.about, About::March { .. });
        // A maneuver is weighed for each direction, and to pass is as good as to end the turn.
        let is_covered = |picks: &Picks| {
            is_march && matches!(ask.offers[picks[0]].choice, Choice::Do(_, Deed::Maneuver) | Choice::EndTurn)
        };
        let most = if is_march { ask.offers.len() } else { MOST_ANSWERS[0] };
        let answers = self.answers(state, ask, most).into_iter().filter(|picks| !is_covered(picks));
        let mut responses = answers.map(Attempt::Picked).collect_vec();
        if is_march {
            let is_sensible = |quick: &QuickAnswer| match *quick {
                QuickAnswer::Maneuver { place, face } => {
                    has_a_point(&state.board, Army { seat: ask.seat, place }, face)
                }
                _ => false,
            };
            let maneuvers = state.quick_answers(ask).into_iter().filter(is_sensible);
            responses.extend(maneuvers.map(Attempt::Quick));
        }
        let mut tactics = Vec::new();
        for first in responses {
            self.follow(Tactic { last: first.clone(), first, before: state.clone() }, 1, &mut tactics, luck);
        }
        tactics
    }

    /// Adds the tactic, or one for each way to go on with it.
    pub(super) fn follow(&mut self, tactic: Tactic, depth: usize, tactics: &mut Vec<Tactic>, luck: &mut Stream) {
        let (mut next, unrolled) = (tactic.before.clone(), luck.position());
        let Some(&most) = MOST_ANSWERS.get(depth) else { return tactics.push(tactic) };
        if self.give(&mut next, self.seat, &tactic.last, luck).is_none() {
            return;
        }
        let is_same_step = luck.position() == unrolled && next.draft(self.seat).next().is_some();
        let Some(ask) =
            next.prompt(self.seat).filter(|ask| is_same_step && !matches!(ask.topic.about, About::Growth(_)))
        else {
            return tactics.push(tactic);
        };
        for picks in self.answers(&next, ask, most) {
            let longer = Tactic { first: tactic.first.clone(), before: next.clone(), last: Attempt::Picked(picks) };
            self.follow(longer, depth + 1, tactics, luck);
        }
    }
}
