//! The choices that are worth a search, each followed through the further questions that belong to it.

use itertools::Itertools;

use super::Expert;
use super::playout::Attempt;
use crate::dragon_dice::opponent::instinct::{losing_first, unit_worth};
use crate::dragon_dice::rules::{About, Army, Ask, Choice, Deed, Place, QuickAnswer, State};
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
            // To give up a capture is never worth weighing.
            let is_open = |place: Place| state.board.power_of(Army { seat: ask.seat, place }).is_none();
            let maneuvers = state
                .quick_answers(ask)
                .into_iter()
                .filter(|quick| matches!(quick, QuickAnswer::Maneuver { place, .. } if is_open(*place)));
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
