//! What an army would roll where it stands, with its abilities and the spells on it.

use itertools::Itertools;

use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Kind, Kinds, Species};
use crate::dragon_dice::odds::{Distribution, convolve};
use crate::dragon_dice::roll::Purpose;
use crate::dragon_dice::rules::{Army, Board, Place, Roll};

/// A question can list two dozen armies.
const STEPS_FOR_AN_ARMY: usize = 1_000_000;

/// None if the budget runs out.
pub(super) fn usual_roll(board: &Board, army: Army, kind: Kind, budget: &Budget) -> Option<Distribution> {
    let mut roll = Roll::new(army, Purpose::usual(kind));
    if army.place == Place::Reserve && kind == Kind::Missile {
        roll = roll.of(board.kindred(army, Species::Amazons));
    }
    let (situation, dice) = board.prospect(&roll);
    convolve(&situation, &dice, kind, budget).ok()
}

/// `5.2 save, 7.9 maneuver, 7.6 melee`: its saves, and the two others that it is best at.
pub(super) fn in_words(board: &Board, army: Army) -> Option<String> {
    let budget = Budget::of(STEPS_FOR_AN_ARMY);
    let average = |kind: Kind| Some((kind, usual_roll(board, army, kind, &budget)?.mean()));
    let mut averages: Vec<(Kind, f64)> = Kinds::all().iter().map(average).collect::<Option<_>>()?;
    averages.sort_by(|one, other| (other.0 == Kind::Save).cmp(&(one.0 == Kind::Save)).then(other.1.total_cmp(&one.1)));
    Some(averages.iter().take(3).map(|(kind, average)| format!("{average:.1} {kind}")).join(", "))
}

/// The averages that matter now: its maneuvers, the best action that its ground allows, and its saves.
pub(super) fn at_a_glance(board: &Board, army: Army, budget: &Budget) -> Vec<(Kind, f64)> {
    let average = |kind: Kind| Some((kind, usual_roll(board, army, kind, budget)?.mean()));
    let maneuvers = if army.place == Place::Reserve { None } else { average(Kind::Maneuver) };
    // Until the terrain is rolled or named, any action may be the one.
    let mut actions = if board.turn == 0 { Kinds::empty() } else { board.actions(army) };
    if actions.is_empty() {
        actions = Kind::Melee | Kind::Missile | Kind::Magic;
    }
    let action = actions.iter().filter_map(average).max_by(|one, other| one.1.total_cmp(&other.1));
    [maneuvers, action, average(Kind::Save)].into_iter().flatten().collect()
}
