//! What an army would roll where it stands, with its abilities and the spells on it.

use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Kind, Species};
use crate::dragon_dice::odds::{Distribution, convolve};
use crate::dragon_dice::roll::Purpose;
use crate::dragon_dice::rules::{Army, Board, Place, Roll};

/// None if the budget runs out.
pub(super) fn usual_roll(board: &Board, army: Army, kind: Kind, budget: &Budget) -> Option<Distribution> {
    let mut roll = Roll::new(army, Purpose::usual(kind));
    if army.place == Place::Reserve && kind == Kind::Missile {
        roll = roll.of(board.kindred(army, Species::Amazons));
    }
    let (situation, dice) = board.prospect(&roll);
    convolve(&situation, &dice, kind, budget).ok()
}

/// The averages that matter now: its maneuvers, the best action that its ground allows, and its saves.
pub(super) fn at_a_glance(board: &Board, army: Army, budget: &Budget) -> Vec<(Kind, f64)> {
    let average = |kind: Kind| Some((kind, usual_roll(board, army, kind, budget)?.mean()));
    let maneuvers = if army.place == Place::Reserve { None } else { average(Kind::Maneuver) };
    // Until the terrains are rolled, any action may be the one.
    let actions = if board.turn == 0 { Kind::Melee | Kind::Missile | Kind::Magic } else { board.actions(army) };
    let action = actions.iter().filter_map(average).max_by(|one, other| one.1.total_cmp(&other.1));
    [maneuvers, action, average(Kind::Save)].into_iter().flatten().collect()
}
