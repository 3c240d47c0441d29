//! The computer player. It sees only what a player sees, and rolls only its own imaginary dice.

mod instinct;
mod judgement;
mod search;
mod spellcraft;
mod survey;

use super::budget::Budget;
use super::prospects::STEPS_IN_A_GAME;
use super::rules::{About, Army, Ask, Board, Choice, Deed, Roll, State};
use crate::dragon_dice::catalog::Kind;
use crate::game::{Level, Picks, Seat, Stream, text};
pub(super) use instinct::{losing_first, unit_worth};
use judgement::Judge;

/// The answers that `hard` plays out for one decision at a table. In a large game it plays out fewer.
pub const FULL_BUDGET: u32 = 20_000;

pub fn choose(state: &State, seat: Seat, level: Level, budget: u32, luck: &mut Stream) -> Option<Picks> {
    let (ask, steps) = (state.prompt(seat)?, Budget::of(STEPS_IN_A_GAME));
    Some(match (level, ask.topic.about) {
        (Level::Random, _) | (_, About::Force) => ask.random(luck),
        (Level::Easy, _) => instinct::answer(state, ask, &steps),
        (Level::Normal, _) => Judge::exact(state, seat, &steps).answer(ask),
        (Level::Hard, _) => search::answer(state, &Judge::exact(state, seat, &steps), ask, budget, luck),
    })
}

/// The first of the offers that score highest.
fn best(ask: &Ask, mut score: impl FnMut(Choice) -> f32) -> Picks {
    let scored = ask.offers.iter().enumerate().map(|(pick, offer)| (pick, score(offer.choice)));
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(pick, _)| pick).into_iter().collect()
}

/// Why `normal` gives this answer.
pub(super) fn reason(state: &State, ask: &Ask, picks: &[usize]) -> String {
    let choice = picks.first().map_or(Choice::Pass, |&pick| ask.offers[pick].choice);
    reason_by_odds(&state.board, ask, choice).unwrap_or_else(|| usual_reason(ask.topic.about, choice).to_owned())
}

fn reason_by_odds(board: &Board, ask: &Ask, choice: Choice) -> Option<String> {
    let (army, budget) = (|place| Army { seat: ask.seat, place }, Budget::of(STEPS_IN_A_GAME));
    match (ask.topic.about, choice) {
        (_, Choice::Do(place, Deed::Maneuver)) => Some(format!(
            "The maneuver succeeds {} of the time, and that terrain is where turning the face matters most.",
            text::percent(board.maneuver_chance(army(place), &budget)?)
        )),
        (_, Choice::Do(place, Deed::Act(kind @ (Kind::Melee | Kind::Missile)))) => {
            let mut damage = 0.0_f64;
            for foe in board.targets(army(place), kind) {
                damage =
                    damage.max(board.damage_chances(&Roll::attack(board, army(place), foe, kind), &budget)?.mean());
            }
            Some(format!(
                "It gets about {damage:.1} damage past the saves, which is worth more than anything else on offer."
            ))
        }
        (About::Contest(marcher), Choice::Yes) => Some(format!(
            "Opposing costs nothing, and stops them {} of the time.",
            text::percent(1.0 - board.maneuver_chance(marcher, &budget)?)
        )),
        _ => None,
    }
}

fn usual_reason(about: About, choice: Choice) -> &'static str {
    match (about, choice) {
        (_, Choice::Do(_, Deed::Act(Kind::Magic))) => "Its spells are worth more than the other marches would gain.",
        (_, Choice::Do(_, Deed::March)) => "Even in the Mire, that army has most to gain.",
        (_, Choice::Do(_, Deed::BringMinor | Deed::BuryMinor | Deed::RerollMinor | Deed::Charge(_))) => {
            "A minor terrain gives that army more than its maneuver would."
        }
        (About::Direction(_), _) => "That face does most for your race to capture, counting the action that it allows.",
        (About::CounterAttack { .. }, Choice::Yes) => "A counter-attack should deal more than it risks.",
        (About::Casualties { .. }, _) => "Those dice add least to the army, for their health.",
        (_, Choice::Reinforce(_)) => "That is where more dice do most to win or hold a terrain.",
        (_, Choice::Retreat(_) | Choice::Fly(_) | Choice::Ride(_)) => "Those dice will do more at another terrain.",
        (About::Spell | About::SpellTarget | About::Times(_), Choice::Pass) => "No further spell would help.",
        (About::Spell | About::SpellTarget | About::Times(_), _) => "It does the most for the magic that it costs.",
        (_, Choice::Pass | Choice::EndTurn) => "Nothing else on offer would improve your position.",
        (About::Victims { own: false } | About::Target(..) | About::EnemyArmy, _) => {
            "That is where the enemy stands to lose most."
        }
        _ => "Of the choices, it leaves your armies strongest.",
    }
}
