//! A force's three armies: what they must be like, and a sensible way to make them.

use itertools::Itertools;

use super::{Role, can_carry, points};
use crate::dragon_dice::catalog::{DieId, Icon, Kind};

use crate::dragon_dice::budget::Budget;
use crate::game::{Stream, text};

/// The deals that may be tried at random, and the work that they may take.
const SHUFFLES: usize = 300;
const MOST_STEPS: usize = 100_000_000;

/// Magic stays at home, fighters campaign, and riders make the Horde. It is legal if a legal split is found.
pub fn suggest_split(dice: &[DieId], size: u16) -> [Vec<DieId>; 3] {
    let dice = dice
        .iter()
        .copied()
        .sorted_by_key(|die| (die.is_item(), std::cmp::Reverse(die.half_points()), *die))
        .collect_vec();
    let is_legal = |armies: &[Vec<DieId>; 3]| army_faults(armies, size).is_empty();
    let by_role = deal(&dice, size, size * 2 / 5, preferences);
    if is_legal(&by_role) {
        return by_role;
    }
    let (mut luck, budget) = (Stream::seeded(0, 0), Budget::of(MOST_STEPS));
    let mut any_order = |_| {
        let mut order = [0, 1, 2];
        luck.shuffle(&mut order);
        order
    };
    let cost = dice.iter().map(|die| if die.is_item() { 20_000 } else { 500 }).sum();
    let tries = (0..SHUFFLES).take_while(|_| budget.spend(cost).is_ok());
    tries.map(|_| deal(&dice, size, size / 2, &mut any_order)).find(is_legal).unwrap_or(by_role)
}

pub fn army_faults(armies: &[Vec<DieId>; 3], size: u16) -> Vec<(Role, String)> {
    let cap = size / 2;
    let half_points = |army: &[DieId]| army.iter().map(|die| die.half_points()).sum::<u16>();
    // A pair of medium items split between two armies costs 2 in one and 1 in the other, as suits the owner.
    let mut discounts = armies.iter().filter(|army| half_points(army) % 2 == 1).count() / 2;
    let mut faults = Vec::new();
    for (role, army) in Role::ALL.into_iter().zip(armies) {
        let (items, units): (Vec<DieId>, Vec<DieId>) = army.iter().partition(|die| die.is_item());
        if half_points(army) == 2 * cap + 1 && discounts > 0 {
            discounts -= 1;
        } else if points(army) > cap {
            let (has, over) = (points(army), points(army) - cap);
            faults.push((role, format!("The {role} army has {has} points, and may have at most half the force, {cap}. Move {over} to another army.")));
        }
        if units.is_empty() {
            faults.push((role, format!("The {role} army is empty. Give it at least one unit.")));
        } else if !can_carry(units.iter().map(|die| die.row()), items.iter().map(|die| die.row())) {
            let advice = "A unit carries two items of its own element, or one medallion or relic.";
            faults.push((role, format!("The {role} army cannot carry its items: {}. {advice}", text::counted(items))));
        }
    }
    faults
}

fn preferences(die: DieId) -> [usize; 3] {
    let icons = |kind: Kind| -> u16 {
        die.faces.iter().filter(|face| face.icon == Icon::Result(kind)).map(|face| face.count).sum()
    };
    match die.class.as_str() {
        _ if 2 * icons(Kind::Magic) > icons(Kind::Melee) + icons(Kind::Missile) + icons(Kind::Maneuver) => [0, 1, 2],
        "cavalry" | "skirmisher" | "maneuver" => [2, 1, 0],
        "light melee" => [2, 0, 1],
        "heavy melee" => [0, 1, 2],
        _ => [1, 0, 2],
    }
}

/// Gives each die to the first army that it prefers and fits, under `soft_cap` if it can. The items come last.
fn deal(dice: &[DieId], size: u16, soft_cap: u16, mut prefers: impl FnMut(DieId) -> [usize; 3]) -> [Vec<DieId>; 3] {
    let (mut armies, mut half_points): ([Vec<DieId>; 3], [u16; 3]) = Default::default();
    for &die in dice {
        let fits = |army: usize, cap: u16| {
            let with = armies[army].iter().chain([&die]).map(|die| die.row());
            half_points[army] + die.half_points() <= 2 * cap
                && (!die.is_item()
                    || can_carry(with.clone().filter(|die| !die.is_item()), with.filter(|die| die.is_item())))
        };
        let order = prefers(die);
        let fitting = [soft_cap, size / 2].into_iter().find_map(|cap| order.into_iter().find(|&army| fits(army, cap)));
        let army = fitting.unwrap_or(order[0]);
        armies[army].push(die);
        half_points[army] += die.half_points();
    }
    armies
}
