//! The computer player. It sees only what a player sees, and rolls only its own imaginary dice.

mod effort;
mod evaluator;
mod expert;
mod instinct;
mod judgement;
mod search;
mod spellcraft;
mod survey;
mod training;

use super::budget::Budget;
use super::prospects::STEPS_IN_A_GAME;
use super::rules::{About, Ask, Choice, State};
use crate::game::{Level, Picks, Seat, Stream};
pub use evaluator::{Network, Phase, WinChances};
pub use expert::{Attempt, Expert, Judged};
pub(super) use instinct::{losing_first, unit_worth};
use judgement::Judge;
pub(super) use spellcraft::{best_casting, spell_rate};
pub(super) use survey::strength;
pub use training::train;

/// The answers that `hard` plays out for one decision at a table. In a large game it plays out fewer.
pub const FULL_BUDGET: u32 = 20_000;
/// The same for `expert`, and for a hint.
pub const EXPERT_BUDGET: u32 = 3_000;

pub fn choose(state: &State, seat: Seat, level: Level, budget: u32, luck: &mut Stream) -> Option<Picks> {
    let (ask, steps) = (state.prompt(seat)?, Budget::of(STEPS_IN_A_GAME));
    Some(match (level, ask.topic.about) {
        (Level::Random, _) | (_, About::Force) => ask.random(luck),
        (Level::Easy, _) => instinct::answer(state, ask, &steps),
        (Level::Normal, _) => Judge::exact(state, seat, &steps).answer(ask),
        (Level::Hard, _) => search::answer(state, &Judge::exact(state, seat, &steps), ask, budget, luck),
        (Level::Expert, _) => Expert::new(Network::trained(), seat, budget).answer(state, ask, luck),
    })
}

/// The first of the offers that score highest.
fn best(ask: &Ask, mut score: impl FnMut(Choice) -> f32) -> Picks {
    let scored = ask.offers.iter().enumerate().map(|(pick, offer)| (pick, score(offer.choice)));
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(pick, _)| pick).into_iter().collect()
}
