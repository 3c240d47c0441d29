//! Whether a force may be played. Every fault is reported at once, with a way to mend it.

use itertools::Itertools;

use super::can_carry;
use super::read::Part;
use super::{Problem, Roster, SIZES, points, suggest_split};
use crate::dragon_dice::RuleSet;
use crate::dragon_dice::catalog::{DieId, EighthFace, Species};
use crate::dragon_dice::names::Thing;
use crate::dragon_dice::rules::Role;
use crate::game::text;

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

/// With no `size`, the force is judged at its own. `players` sets the number of minor terrains.
pub fn check(roster: &Roster, rules: RuleSet, size: Option<u16>, players: usize) -> Vec<Problem> {
    let force = &roster.force;
    let (dice, total) = (force.dice(), force.points());
    let size = size.unwrap_or(total);
    let mut problems = roster.unread.clone();
    let mut report = |part: Part, text: String| problems.push(Problem { line: roster.line_of(part), text });
    let first_die = dice.first().map_or(Part::Whole, |&die| Part::Thing(Thing::Die(die)));

    for &die in dice.iter().filter(|die| die.is(Species::Dracolem)).unique() {
        report(
            Part::Thing(Thing::Die(die)),
            format!("{die} is a Dracolem, whose rules are not established, so it cannot be played. Replace it."),
        );
    }
    if total != size {
        let mend = if total < size { format!("Add {}", size - total) } else { format!("Remove {}", total - size) };
        report(first_die, format!("The force has {total} points, and must have exactly {size}. {mend}."));
    } else if !SIZES.contains(&size) {
        report(
            first_die,
            format!("The force has {total} points. A game needs from {} to {}.", SIZES.start(), SIZES.end()),
        );
    }
    let mages = dice.iter().copied().filter(|die| die.is_magic_user()).collect_vec();
    if let Some(&mage) = mages.first().filter(|_| rules.limits_magic_users() && points(&mages) > size / 2) {
        let (has, cap) = (points(&mages), size / 2);
        report(
            Part::Thing(Thing::Die(mage)),
            format!(
                "{has} points are magic users, and classic allows at most half the force, {cap}. Swap {} for dice with no Magic or Cantrip face.",
                has - cap
            ),
        );
    }
    if let Some(&die) = force.loose.first().filter(|_| force.is_split()) {
        report(
            Part::Thing(Thing::Die(die)),
            format!("These dice are in no army: {}. Put them under an army's heading.", text::counted(&force.loose)),
        );
    } else if force.is_split() {
        army_faults(&force.armies, size).into_iter().for_each(|(role, fault)| report(Part::Army(role), fault));
    } else if total == size && SIZES.contains(&size) {
        for (_, fault) in army_faults(&suggest_split(&dice, size), size).into_iter().take(1) {
            report(first_die, format!("No legal split into three armies was found. At best: {fault}"));
        }
    }
    let (dragons, needed) = (force.dragons.iter().map(|dragon| dragon.might()).sum::<u16>(), size.div_ceil(24).max(1));
    if dragons != needed {
        let mend = if dragons < needed { "Add a line such as “Dragons: Earth Drake”" } else { "Remove the extra" };
        let part = force.dragons.first().map_or(Part::Whole, |&dragon| Part::Thing(Thing::Dragon(dragon)));
        report(
            part,
            format!(
                "The force needs exactly {}, and has {dragons} (a white one counts as two). {mend}.",
                text::plural(needed, "dragon")
            ),
        );
    }
    match force.home {
        None => report(
            Part::Whole,
            "There is no home terrain. Add a line such as “Home terrain: Swampland City”.".to_owned(),
        ),
        Some(home) if !EighthFace::BASIC.contains(&home.eighth) => {
            report(
                Part::Thing(Thing::Terrain(home)),
                format!("{home} can only be a frontier. A home is a City, Temple, Standing Stones or Tower."),
            );
        }
        Some(_) => {}
    }
    if force.frontier.is_none() {
        report(
            Part::Whole,
            "There is no frontier terrain. Add a line such as “Frontier terrain: Highland Tower”.".to_owned(),
        );
    }
    let kin: u16 = force.dragonkin.iter().map(|die| die.health).sum();
    if let Some(&die) = force.dragonkin.first().filter(|_| kin > size / 3) {
        report(
            Part::Thing(Thing::Die(die)),
            format!(
                "There is {kin} health of Dragonkin, and a third of the force allows {}. Remove {}.",
                size / 3,
                kin - size / 3
            ),
        );
    }
    if let Some(&minor) = force.minors.get(players + 2) {
        let (has, most) = (force.minors.len(), players + 2);
        report(
            Part::Thing(Thing::Minor(minor)),
            format!(
                "There are {has} minor terrains, and a game of {players} players allows {most}. Remove {}.",
                has - most
            ),
        );
    }
    problems
}

/// The problems as sentences, and a word on the other rule set if the force is legal there.
pub fn verdict(roster: &Roster, rules: RuleSet, size: Option<u16>, players: usize) -> (Vec<String>, Option<String>) {
    let problems = check(roster, rules, size, players);
    let other = rules.edition.other();
    let legal_there = !problems.is_empty() && check(roster, other.into(), size, players).is_empty();
    (
        problems.iter().map(Problem::to_string).collect(),
        legal_there.then(|| format!("It is legal under the {other} rules.")),
    )
}
