//! One player's choices beside the expert's. The dice that followed have no part in it.

use itertools::Itertools;
use serde::Serialize;

use super::replay::ReplayedAnswer;
use super::{EVALUATORS_ERROR, MOST_EFFORT, Review};
use crate::dragon_dice::Source;
use crate::dragon_dice::opponent::{Attempt, EXPERT_BUDGET, Expert, Network};
use crate::dragon_dice::rules::{About, Board, Choice, Deed, QuickAnswer, State, Step};
use crate::dragon_dice::view::Words;
use crate::game::{Picks, Seat, Stream, text};

const MOST_TOLD: usize = 3;
const TRIALS: usize = 300;
/// No list of spells and no reserve phase takes more answers.
const LONGEST_CHOICE: usize = 40;

pub struct WeighedChoices {
    pub costliest: Vec<CostlyChoice>,
    /// Fewer than all, in a game too long for the budget.
    pub weighed: usize,
    pub all: usize,
}

#[derive(Serialize)]
pub struct CostlyChoice {
    pub turn: u32,
    #[serde(skip)]
    pub board: Board,
    pub asked: String,
    /// What was done and what would have been better, each with the chance to win that it leaves.
    pub chosen: (String, f32),
    pub better: (String, f32),
}

/// Some answers of one player's that are one choice, such as a list of spells or a reserve phase.
type Decision = Vec<(State, Picks)>;

/// Whether the next question belongs to the same choice.
fn goes_on(before: &State, after: &State, seat: Seat, rolled: bool) -> bool {
    let is_in_reserves = |state: &State| {
        matches!(
            state.steps().last(),
            Some(Step::Reserves { .. } | Step::Move { source: Source::Retreat | Source::Reinforce, .. })
        )
    };
    let is_same = |about: About| match about {
        About::Spell => before.spell_list().is_some(),
        _ => after.draft(seat).next().is_some() || (is_in_reserves(before) && is_in_reserves(after)),
    };
    !rolled && before.board.turn == after.board.turn && after.prompt(seat).is_some_and(|ask| is_same(ask.topic.about))
}

fn experts_decision(start: &State, seat: Seat, budget: usize) -> (Decision, usize) {
    let (mut decision, mut state, mut spent) = (Decision::new(), start.clone(), 0);
    while decision.len() < LONGEST_CHOICE
        && let Some(ask) = state.prompt(seat)
    {
        let (mut expert, mut dice) = (Expert::new(Network::trained(), seat, budget as u32), Stream::seeded(0, 1));
        let (picks, before) = (expert.answer(&state, ask, &mut Stream::seeded(0, 0)), state.clone());
        let is_longer =
            state.answer(seat, &picks, &mut dice, None).is_ok() && goes_on(&before, &state, seat, dice.position() > 0);
        spent += expert.spent();
        decision.push((before, picks));
        if !is_longer {
            break;
        }
    }
    (decision, spent)
}

/// A maneuver whose direction comes later is given the benefit of either.
fn endings((state, picks): &(State, Picks), seat: Seat) -> Vec<Attempt> {
    let offer =
        state.prompt(seat).zip(picks.first()).and_then(|(ask, &pick)| Some((ask, ask.offers.get(pick)?.choice)));
    let directed = match offer {
        Some((ask, Choice::Do(at, Deed::Maneuver))) => {
            let is_it = |quick: &QuickAnswer| matches!(quick, QuickAnswer::Maneuver { place, .. } if *place == at);
            state.quick_answers(ask).into_iter().filter(is_it).map(Attempt::Quick).collect()
        }
        _ => Vec::new(),
    };
    if directed.is_empty() { vec![Attempt::of(state, seat, picks)] } else { directed }
}

/// The chance to win that a decision leaves, and its standard error.
fn chance_after(decision: &Decision, seat: Seat, expert: &mut Expert<'_>, trials: usize) -> Option<(f32, f32)> {
    let last = decision.last()?;
    let weigh = |response: Attempt| {
        let chance = |trial: usize| {
            Some(expert.after(&last.0, seat, &response, &mut Stream::seeded(trial as u64, 2))?.chances[seat])
        };
        let chances: Vec<f32> = (0..trials).map(chance).collect::<Option<_>>()?;
        let mean = chances.iter().sum::<f32>() / trials as f32;
        Some((mean, chances.iter().map(|chance| (chance - mean).powi(2)).sum::<f32>().sqrt() / trials as f32))
    };
    endings(last, seat).into_iter().filter_map(weigh).max_by(|a, b| a.0.total_cmp(&b.0))
}

fn worded(decision: &Decision, seat: Seat, names: &[String]) -> String {
    let told = |(state, picks): &(State, Picks)| {
        Some(Words { board: &state.board, names }.question(state, state.prompt(seat)?).describe(picks))
    };
    text::abridge(&decision.iter().filter_map(told).join(" → "), 400)
}

impl Review {
    fn decisions(&self, seat: Seat) -> impl Iterator<Item = Decision> {
        self.answers().filter(move |answer| answer.given.seat == seat).batching(move |answers| {
            let mut decision = Decision::new();
            for ReplayedAnswer { before, given, after } in answers.take(LONGEST_CHOICE) {
                let is_last = !goes_on(&before, &after, seat, given.rolled());
                decision.push((before.known_to(Some(seat)), given.picks));
                if is_last {
                    break;
                }
            }
            (!decision.is_empty()).then_some(decision)
        })
    }

    pub fn costly_choices(&self, seat: Seat, names: &[String]) -> WeighedChoices {
        let (mut costly, mut spent, mut weighed, mut all) = (Vec::new(), 0, 0, 0);
        for chosen in self.decisions(seat) {
            all += 1;
            // The terminal weighs every player's at once.
            if spent > 2 * MOST_EFFORT / chosen[0].0.board.players.len() {
                continue;
            }
            let (better, searched) = experts_decision(&chosen[0].0, seat, EXPERT_BUDGET as usize);
            let mut expert = Expert::new(Network::trained(), seat, 30 * TRIALS as u32);
            // A few trials clear most choices.
            let mut loss = |trials: usize| {
                let (own, best) = (
                    chance_after(&chosen, seat, &mut expert, trials)?,
                    chance_after(&better, seat, &mut expert, trials)?,
                );
                Some((own.0, best.0, 2.0 * own.1.hypot(best.1)))
            };
            if chosen != better
                && loss(TRIALS / 10).is_some_and(|(own, best, doubt)| best - own + doubt > EVALUATORS_ERROR)
                && let Some((own, best, _)) =
                    loss(TRIALS).filter(|(own, best, doubt)| best - own - doubt > EVALUATORS_ERROR)
            {
                costly.push((chosen, own, better, best));
                costly.sort_by(|a, b| (b.3 - b.1).total_cmp(&(a.3 - a.1)));
                costly.truncate(MOST_TOLD);
            }
            spent += searched + expert.spent();
            weighed += usize::from(!expert.is_overrun());
        }
        let told = |(chosen, own, better, best): (Decision, f32, Decision, f32)| {
            let state = &chosen[0].0;
            Some(CostlyChoice {
                turn: state.board.turn,
                board: state.board.clone(),
                asked: Words { board: &state.board, names }.question(state, state.prompt(seat)?).topic.text,
                chosen: (worded(&chosen, seat, names), own),
                better: (worded(&better, seat, names), best),
            })
        };
        WeighedChoices { costliest: costly.into_iter().filter_map(told).collect(), weighed, all }
    }
}
