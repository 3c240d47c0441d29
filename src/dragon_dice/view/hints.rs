//! A few words on the chances of a choice.

use itertools::Itertools;

use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{ByKind, Kind};
use crate::dragon_dice::roll::Purpose;
use crate::dragon_dice::rules::{About, Army, Ask, Choice, Deed, Place, Roll, State};
use crate::game::text;

/// A choice whose odds are past the budget goes without them.
pub(super) fn odds(state: &State, ask: &Ask, choice: Choice, budget: &Budget) -> Option<String> {
    let (board, own) = (&state.board, |place: Place| Army { seat: ask.seat, place });
    let damage = |attack: Roll| Some(format!("~{:.1} damage", board.damage_chances(&attack, budget)?.mean()));
    match (ask.topic.about, choice) {
        (_, Choice::Totals(totals)) => outcome_of_sharing(state, ask, totals),
        (_, Choice::Do(_, Deed::March)) => Some("Mire rolls first".to_owned()),
        (_, Choice::Do(place, Deed::Maneuver)) if board.facing(own(place)).next().is_some() => {
            Some(format!("{} to win", text::percent(board.maneuver_chance(own(place), budget)?)))
        }
        (_, Choice::Do(place, Deed::Act(kind @ (Kind::Melee | Kind::Missile)))) => {
            let foe = board.targets(own(place), kind).into_iter().exactly_one().ok()?;
            damage(Roll::attack(board, own(place), foe, kind))
        }
        (About::Target(army, kind), Choice::Army(foe)) => damage(Roll::attack(board, army, foe, kind)),
        (About::Contest(marcher), Choice::Yes) => {
            Some(format!("{} to stop it", text::percent(1.0 - board.maneuver_chance(marcher, budget)?)))
        }
        (About::CounterAttack { army, foe }, Choice::Yes) if ask.topic.source.is_none() => {
            damage(Roll::counter_attack(army, foe, Kind::Melee))
        }
        _ => None,
    }
}

/// What a way of sharing brings about, where the ways on offer differ in that.
fn outcome_of_sharing(state: &State, ask: &Ask, totals: ByKind<u16>) -> Option<String> {
    let roll = state.rolls().last()?;
    let outcome = |totals: ByKind<u16>| match (roll.purpose, state.slain_by(&totals)) {
        (Purpose::AnswerTide, _) if totals[Kind::Maneuver] >= roll.threat => "holds the terrain".to_owned(),
        (Purpose::AnswerTide, _) => "lets the terrain drop".to_owned(),
        (_, 0) => "slays none".to_owned(),
        (_, slain) => format!("slays {slain}"),
    };
    let differs = |choice: Choice| matches!(choice, Choice::Totals(other) if outcome(other) != outcome(totals));
    ask.offers.iter().any(|offer| differs(offer.choice)).then(|| outcome(totals))
}
