//! A sensible split of a force into its three armies.

use itertools::Itertools;

use super::{army_faults, points};
use crate::dragon_dice::catalog::{DieId, Icon, Kind};
use crate::dragon_dice::rules::can_carry;
use crate::game::Stream;

const SHUFFLES: usize = 300;

/// Magic stays at home, fighters campaign, and riders make the Horde. It is legal if a legal split is found.
pub fn suggest_split(dice: &[DieId], size: u16) -> [Vec<DieId>; 3] {
    let sorted = |dice: &[DieId]| {
        dice.iter()
            .copied()
            .sorted_by_key(|die| (die.is_item(), std::cmp::Reverse(die.half_points()), *die))
            .collect_vec()
    };
    let by_role = deal(&sorted(dice), size, size * 2 / 5, preferences);
    let mut luck = Stream::seeded(0, 0);
    let shuffled = (0..SHUFFLES).map(|_| {
        deal(&sorted(dice), size, size / 2, |_| {
            let mut order = [0, 1, 2];
            luck.shuffle(&mut order);
            order
        })
    });
    let legal = [by_role.clone()].into_iter().chain(shuffled).find(|armies| army_faults(armies, size).is_empty());
    legal.unwrap_or(by_role)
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

/// Gives each die to the first army that it prefers and fits, under `soft_cap` if it can.
fn deal(dice: &[DieId], size: u16, soft_cap: u16, mut prefers: impl FnMut(DieId) -> [usize; 3]) -> [Vec<DieId>; 3] {
    let mut armies: [Vec<DieId>; 3] = Default::default();
    for &die in dice {
        let fits = |army: usize, cap: u16| {
            let with = [&armies[army][..], &[die]].concat();
            let of_sort = |items: bool| with.iter().filter(move |die| die.is_item() == items).map(|die| die.row());
            points(&with) <= cap && can_carry(of_sort(false), of_sort(true))
        };
        let order = prefers(die);
        let army = [soft_cap, size / 2].into_iter().find_map(|cap| order.into_iter().find(|&army| fits(army, cap)));
        armies[army.unwrap_or(order[0])].push(die);
    }
    armies
}
