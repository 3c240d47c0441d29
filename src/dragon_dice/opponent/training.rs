//! Teaches the evaluator by TD(λ): each position is pulled toward what was thought of those that followed it.
//!
//! It first watches `normal`, whose games are cheap, and then plays more and more of them itself. A seed always gives the same weights.

use std::collections::VecDeque;

use itertools::Itertools;
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use super::evaluator::{Inputs, Learner, Network, Phase, WinChances};
use super::expert::{Expert, is_redeploying, splits};
use super::judgement::Judge;
use crate::dragon_dice::Edition;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{DieId, Species};
use crate::dragon_dice::prospects::STEPS_IN_A_GAME;
use crate::dragon_dice::roster::{self, Force};
use crate::dragon_dice::rules::{Choice, Entrant, State};
use crate::game::Stream;

const MOST_TURNS: u32 = 80;
const MOST_ANSWERS: usize = 5000;
/// What `expert` may spend on a decision.
const BUDGET: u32 = 150;
const GAMES_A_ROUND: usize = 500;
/// The positions that it keeps to learn from, and how often it learns from each.
const MEMORY: usize = 600_000;
const PASSES: usize = 2;
const BATCH: usize = 256;

/// A stretch of training.
#[derive(Clone, Copy, Debug)]
struct Course {
    rounds: usize,
    /// In how many games of a hundred `expert` plays the reserve phase, and in how many everything. `normal` does the rest.
    redeploys: usize,
    searches: usize,
    /// One answer in so many is random, so that it sees what it would never choose.
    strays: usize,
    lambda: f32,
    /// At the start, and at the end.
    rates: [f32; 2],
}

const COURSES: [Course; 3] = [
    Course { rounds: 80, redeploys: 0, searches: 0, strays: 30, lambda: 0.8, rates: [0.003, 0.001] },
    Course { rounds: 100, redeploys: 40, searches: 0, strays: 40, lambda: 0.65, rates: [0.001, 0.0004] },
    Course { rounds: 80, redeploys: 45, searches: 9, strays: 70, lambda: 0.65, rates: [0.0004, 0.00005] },
];
/// Careful players hold a lead better than those of the courses do. These games show by how much.
const EXAMINATION: Course =
    Course { rounds: 2, redeploys: 100, searches: 100, strays: usize::MAX, lambda: 1.0, rates: [0.0; 2] };

/// A position, with the chances that it should have been given.
type Example = (Inputs, WinChances);

fn any_force(species: Species, size: u16, luck: &mut Stream) -> Option<Force> {
    let ally = luck.pick(&roster::starter_species().chain([Species::Eldarim; 2]).collect_vec())?;
    let items = DieId::all().filter(|die| die.is_item() && species.elements().is_superset(die.elements)).collect_vec();
    let mut dice = DieId::all().filter(|die| die.is(species)).collect_vec();
    let mut force = match luck.below(4) {
        0 | 1 => roster::starter(species, size),
        2 => roster::random_force(&dice, size, luck.below(2) == 0, luck),
        _ => {
            let allies = DieId::all().filter(|die| die.is(ally)).collect_vec();
            dice.extend((0..6).filter_map(|_| luck.pick(&allies)).collect_vec());
            dice.extend((0..4).filter_map(|_| luck.pick(&items)).collect_vec());
            roster::random_force(&dice, size, true, luck).or_else(|| roster::starter(species, size))
        }
    }?;
    if luck.below(2) == 0 {
        let mut splits = splits(&force.dice(), size);
        force.armies = splits.swap_remove(luck.below(splits.len()));
    }
    Some(force)
}

/// Mostly of two players, and often of one species.
fn any_game(luck: &mut Stream) -> Option<State> {
    let players = if luck.below(25) == 0 { 3 + luck.below(2) } else { 2 };
    let (edition, size) =
        (luck.pick(&[Edition::Classic, Edition::V4])?, luck.pick(&[12, 18, 24, 24, 24, 24, 24, 36, 36, 36, 36, 60])?);
    let all = roster::starter_species().collect_vec();
    let (species, is_mirror) = (luck.pick(&all)?, luck.below(3) == 0);
    let shared = is_mirror.then_some(species);
    let forces: Vec<Force> =
        (0..players).map(|_| any_force(shared.or(luck.pick(&all))?, size, luck)).collect::<Option<_>>()?;
    State::new(edition.into(), &forces.iter().map(|force| (size, Entrant::Ready(force))).collect_vec(), luck, None).ok()
}

impl Course {
    fn play(&self, network: &Network, luck: &mut Stream) -> Option<Vec<Example>> {
        let (mut state, sort) = (any_game(luck)?, luck.below(100));
        // With each, whether a random answer came before the next.
        let mut seen: Vec<(Inputs, bool)> = Vec::new();
        for _ in 0..MOST_ANSWERS {
            if state.board.turn >= MOST_TURNS {
                break;
            }
            let Some(ask) = state.prompts().first() else { break };
            seen.extend(Phase::of(&state).map(|phase| (Inputs::of(&state.board, phase), false)));
            let is_stray = luck.below(self.strays) == 0;
            let picks = if is_stray {
                ask.random(luck)
            } else if sort < self.searches || (sort < self.redeploys && is_redeploying(&state)) {
                Expert::new(network, ask.seat, BUDGET).answer(&state, ask, luck)
            } else {
                Judge::quick(&state, ask.seat, &Budget::of(STEPS_IN_A_GAME)).answer(ask)
            };
            if let Some((_, strayed)) = seen.last_mut() {
                *strayed |= is_stray;
            }
            if ask.is_answered_by(&picks, Choice::EndTurn) {
                seen.push((Inputs::of(&state.board, Phase::TurnOver), false));
            }
            state.answer(ask.seat, &picks, luck, None).ok()?;
        }
        let mut target = network.judge(&state.board, Phase::next(&state));
        let mut examples = Vec::new();
        for (inputs, strayed) in seen.into_iter().rev() {
            let judged = network.chances(&inputs);
            // What follows a random answer says nothing of the position before it.
            if strayed {
                target = judged;
            } else {
                examples.push((inputs, target));
                target = judged.toward(target, self.lambda);
            }
        }
        Some(examples)
    }

    fn round(&self, network: &Network, luck: &mut Stream) -> Vec<Example> {
        let seed = luck.next_seed();
        let play = |game: usize| self.play(network, &mut Stream::seeded(seed, game as u64)).unwrap_or_default();
        (0..GAMES_A_ROUND).into_par_iter().with_max_len(1).flat_map_iter(play).collect()
    }
}

fn surprise(network: &Network, examples: &[Example]) -> f64 {
    let of_one = |(inputs, result): &Example| -> f32 {
        network.chances(inputs).0.iter().zip(result.0).map(|(chance, result)| -result * chance.max(1e-6).ln()).sum()
    };
    examples.iter().map(of_one).map(f64::from).sum()
}

/// `on_round` is told how many rounds are done, and of how many.
pub fn train(seed: u64, on_round: impl Fn(usize, usize)) -> Network {
    let mut luck = Stream::seeded(seed, 0);
    let (mut learner, mut memory) = (Learner::new(Network::untrained(&mut luck)), VecDeque::<Example>::new());
    let rounds = COURSES.iter().flat_map(|course| (0..course.rounds).map(move |round| (course, round))).collect_vec();
    for (done, &(course, round)) in rounds.iter().enumerate() {
        let fresh = course.round(&learner.network, &mut luck);
        let batches = PASSES * fresh.len() / BATCH;
        memory.drain(..(memory.len() + fresh.len()).saturating_sub(MEMORY).min(memory.len()));
        memory.extend(fresh);
        let [first, last] = course.rates;
        let rate = first * (last / first).powf(round as f32 / course.rounds as f32);
        for _ in 0..batches {
            learner.learn(&(0..BATCH).map(|_| &memory[luck.below(memory.len())]).collect_vec(), rate);
        }
        on_round(done + 1, rounds.len());
    }
    let results = (0..EXAMINATION.rounds).flat_map(|_| EXAMINATION.round(&learner.network, &mut luck)).collect_vec();
    let sharpened = (16..32).map(|twentieths| learner.network.sharpened(twentieths as f32 / 20.0));
    let scored = sharpened.map(|network| (surprise(&network, &results), network));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(learner.network.clone(), |(_, network)| network)
}
