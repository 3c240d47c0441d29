//! A few words on the chances of a choice.

use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{ByKind, Kind};
use crate::dragon_dice::roll::Purpose;
use crate::dragon_dice::rules::{About, Army, Ask, Board, Choice, Deed, Place, Roll, State};
use crate::game::text;

/// With more targets than this, an attack has its odds only once one is picked.
const MOST_TARGETS: usize = 4;

/// They start with their figure. A choice whose odds are past the budget goes without them.
pub(super) fn odds(state: &State, ask: &Ask, choice: Choice, budget: &Budget) -> Option<String> {
    let (board, own) = (&state.board, |place: Place| Army { seat: ask.seat, place });
    match (ask.topic.about, choice) {
        (_, Choice::Totals(totals)) => outcome_of_sharing(state, ask, totals),
        (_, Choice::Do(_, Deed::March)) => Some("Mire rolls first".to_owned()),
        (_, Choice::Do(place, Deed::Maneuver)) if board.facing(own(place)).next().is_some() => {
            Some(format!("{} to win", text::percent(board.maneuver_chance(own(place), budget)?)))
        }
        (_, Choice::Do(place, Deed::Act(kind @ (Kind::Melee | Kind::Missile)))) => {
            match board.targets(own(place), kind)[..] {
                [foe] => attack(board, own(place), foe, kind, budget),
                ref foes if foes.len() <= MOST_TARGETS => {
                    let mean = |&foe: &Army| board.mean_damage(&Roll::attack(board, own(place), foe, kind), budget);
                    let means: Vec<f64> = foes.iter().map(mean).collect::<Option<_>>()?;
                    Some(format!("~{:.1} damage at best", means.into_iter().reduce(f64::max)?))
                }
                _ => None,
            }
        }
        (_, Choice::Do(place, Deed::Act(Kind::Magic))) => {
            Some(format!("~{:.1} magic", board.mean_roll(own(place), Kind::Magic, budget)?))
        }
        (About::Target(army, kind), Choice::Army(foe)) => attack(board, army, foe, kind, budget),
        (About::Contest(marcher), Choice::Yes) => {
            Some(format!("{} to stop it", text::percent(1.0 - board.maneuver_chance(marcher, budget)?)))
        }
        (About::CounterAttack { army, foe }, Choice::Yes) if ask.topic.source.is_none() => {
            damage(board, &Roll::counter_attack(army, foe, Kind::Melee), budget)
        }
        _ => None,
    }
}

fn damage(board: &Board, attack: &Roll, budget: &Budget) -> Option<String> {
    Some(format!("~{:.1} damage", board.mean_damage(attack, budget)?))
}

pub(super) fn attack(board: &Board, army: Army, foe: Army, kind: Kind, budget: &Budget) -> Option<String> {
    damage(board, &Roll::attack(board, army, foe, kind), budget)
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
