//! `easy`: a sensible answer to every prompt, from what is on the board now. The other levels fall back on it.

use itertools::Itertools;

use super::survey::{Survey, strength};
use super::{best, spellcraft};
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{ByKind, EighthFace, Kind, Size};
use crate::dragon_dice::roll::{Counter, Purpose, Use};
use crate::dragon_dice::rules::{About, Army, Ask, Board, Choice, Deed, PieceId, Place, State};
use crate::game::{Picks, Seat};

/// What a die adds to its army. Maneuvers win games, so they count for more.
pub fn unit_worth(board: &Board, piece: PieceId) -> f32 {
    let means = strength(board[piece].die, board.ground(board.army_of(piece)));
    1.5 * means[Kind::Maneuver]
        + means[Kind::Melee]
        + means[Kind::Save]
        + 0.6 * (means[Kind::Missile] + means[Kind::Magic])
}

/// As full an answer as is allowed, from the pieces of lowest rank first.
pub fn losing_first(ask: &Ask, rank: impl Fn(PieceId) -> f32) -> Picks {
    let rank = |pick: usize| ask.offers[pick].choice.piece().map_or(0.0, &rank);
    ask.preferring(&(0..ask.offers.len()).sorted_by(|&a, &b| rank(a).total_cmp(&rank(b))).collect_vec(), ask.max)
}

pub(super) fn answer(state: &State, ask: &Ask, budget: &Budget) -> Picks {
    let board = &state.board;
    let health = |piece: PieceId| f32::from(board.die(piece).health);
    match ask.topic.about {
        About::Spell | About::SpellTarget | About::Times(_) => spellcraft::answer(state, ask, budget),
        About::Reroll => idle_dice(state, ask),
        About::Attuned => losing_first(ask, |unit| -health(unit)),
        About::Transfer(_) => ask.least(),
        About::Victims { own: true } if matches!(ask.topic.source, Some(Source::Spell(_))) => ask.least(),
        About::Casualties { .. } | About::Victims { own: true } | About::Benched | About::ShedItem => {
            losing_first(ask, health)
        }
        About::Movers { .. } if ask.min == 0 => ask.least(),
        About::Victims { .. } | About::Rollers | About::Raise(_) | About::Movers { .. } | About::Dispel => {
            losing_first(ask, |unit| -unit_worth(board, unit))
        }
        _ if !ask.is_single() => losing_first(ask, health),
        _ => {
            let survey = Survey::of(board);
            best(ask, |choice| score(state, &survey, ask, choice))
        }
    }
}

/// The dice whose faces give nothing, the largest first.
fn idle_dice(state: &State, ask: &Ask) -> Picks {
    let Some(roll) = state.rolls().last() else { return ask.least() };
    let situation = state.board.situation(roll);
    let counter = Counter::new(&situation, &roll.throws);
    let is_idle = |unit: PieceId| roll.standing().any(|throw| throw.piece == unit.0 && !counter.is_favorable(throw));
    let idle = (0..ask.offers.len()).filter(|&pick| ask.offers[pick].choice.piece().is_some_and(is_idle));
    let health = |pick: usize| ask.offers[pick].choice.piece().map(|unit| state.board.die(unit).health);
    let mut picks = Picks::new();
    for pick in idle.sorted_by_key(|&pick| std::cmp::Reverse(health(pick))) {
        if ask.weight_of(&picks) + ask.offers[pick].weight <= ask.max {
            picks.push(pick);
        }
    }
    picks
}

/// How much a player wants more dice at a terrain: to hold it, to take it, or to stop its capture.
fn need(board: &Board, survey: &Survey, army: Army) -> f32 {
    let Some(terrain) = army.place.terrain() else { return 0.0 };
    let enemies: f32 = survey.rivals(army).map(|rival| survey[rival].health).sum();
    f32::from(board[terrain].face) * if enemies > 0.0 { 1.0 } else { 0.5 }
        - 2.0 * board.dragons_at(army.place).count() as f32
}

fn score(state: &State, survey: &Survey, ask: &Ask, choice: Choice) -> f32 {
    let (board, seat) = (&state.board, ask.seat);
    let own = |place: Place| Army { seat, place };
    let enemies_at = |place: Place| survey.rivals(own(place)).map(|rival| survey[rival].health).sum::<f32>();
    let outnumbers = |place: Place| survey[own(place)].health >= enemies_at(place);
    let for_dragon = state.is_summoning(ask);
    match (ask.topic.about, choice) {
        (About::March { .. }, Choice::Pass) => 0.1,
        (_, Choice::Pass | Choice::EndTurn) => 0.0,
        (_, Choice::Yes | Choice::Suggested) => 1.0,
        (_, Choice::Do(place, deed)) => match deed {
            Deed::Maneuver if board.power_of(own(place)).is_some() => -1.0,
            Deed::Maneuver => {
                2.0 + need(board, survey, own(place)).max(0.0) + if outnumbers(place) { 4.0 } else { 0.0 }
            }
            Deed::Act(Kind::Melee) if !outnumbers(place) => 0.2,
            Deed::Act(kind) => 0.3 + survey.mean(own(place), kind) / 3.0,
            Deed::March | Deed::RerollMinor => 3.0,
            Deed::BringMinor | Deed::BuryMinor | Deed::Charge(_) => 0.05,
        },
        (About::Direction(terrain), Choice::Face(face)) => {
            f32::from(face) * if outnumbers(Place::At(terrain)) || face == 8 { 1.0 } else { -1.0 }
        }
        (_, Choice::Reinforce(terrain)) => 20.0 + need(board, survey, Army::at(seat, terrain)),
        (_, Choice::Retreat(terrain)) => {
            let army = Army::at(seat, terrain);
            let is_lost = 4.0 * survey[army].health < enemies_at(army.place)
                && board[terrain].face < 7
                && board.armies_at_terrains(seat).count() > 2;
            if is_lost { 1.0 } else { -1.0 }
        }
        (About::Destination, Choice::Place(place)) if for_dragon => {
            enemies_at(place).min(8.0) - 2.0 * survey[own(place)].health
        }
        // Leaving in mid-roll is a choice that it may decline, and does unless the army is about to be wiped out.
        (About::Destination, Choice::Place(place)) => {
            let is_lost = state.rolls().last().is_some_and(|roll| {
                f32::from(roll.threat) > survey[roll.army].health + survey.mean(roll.army, Kind::Save)
            });
            need(board, survey, own(place)) + if is_lost { 10.0 } else { -20.0 }
        }
        (_, Choice::Place(place)) => -enemies_at(place),
        (About::Target(..), Choice::Army(foe)) => need(board, survey, foe) - survey.mean(foe, Kind::Save),
        (_, Choice::Army(army)) => 1.0 + f32::from(board.health(board.units(army))),
        (About::Restore, Choice::Piece(piece)) if board[piece].owner != seat => {
            0.5 / f32::from(1 + board.die(piece).health)
        }
        (About::ItemsAlong(_), Choice::Piece(item)) => {
            if board.die(item).size == Size::Small {
                1.0
            } else {
                2.0
            }
        }
        (About::Growth(_), _) => f32::from(board.gain(choice)),
        (_, Choice::Piece(piece)) => 1.0 + f32::from(board.die(piece).health),
        (_, Choice::Power(power)) => f32::from(u8::from(power == EighthFace::City)),
        (About::MinorAction, Choice::Kind(kind)) => board.armies(seat).map(|army| survey.mean(army, kind)).sum(),
        (About::Summon, Choice::Dragon(dragon)) => {
            let has_prey =
                board.terrain_ids().map(Place::At).any(|place| enemies_at(place) > survey[own(place)].health);
            let is_upon_us = board[dragon].place.in_play() && survey[own(board[dragon].place)].is_there();
            f32::from(u8::from(has_prey && !board[dragon].place.in_play()) + 2 * u8::from(is_upon_us)) - 0.5
        }
        (_, Choice::Dragon(_) | Choice::Minor(_)) => 1.0,
        (_, Choice::Sai { together, .. }) => f32::from(u8::from(together)),
        // Raising the dead beats results, unless the army or the unit is rolling for its life.
        (_, Choice::Use(Use::Raise)) => match state.rolls().last() {
            Some(roll) if roll.purpose.is_army_roll() && roll.threat < 4 => 1.0,
            _ => -1.0,
        },
        (_, Choice::Use(_)) => 0.0,
        (_, Choice::Totals(totals)) => worth_of_sharing(state, seat, totals),
        _ => -1.0,
    }
}

fn worth_of_sharing(state: &State, seat: Seat, totals: ByKind<u16>) -> f32 {
    let Some(roll) = state.rolls().last() else { return 0.0 };
    let gain = match roll.purpose {
        Purpose::AnswerDragons => 2 * state.toughness_slain_by(&totals),
        // The marcher is the caster, and wants the terrain to drop.
        Purpose::AnswerTide if seat == state.board.marcher => u16::from(totals[Kind::Maneuver] < roll.threat),
        _ => totals[Kind::Melee].saturating_add(totals[Kind::Maneuver] / 2),
    };
    f32::from(gain) + 1.1 * f32::from(totals[Kind::Save].min(roll.threat))
}
