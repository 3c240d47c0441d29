//! What every inspection has: the dice, in words and as a picture, and what they roll.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::dragon_dice::catalog::{Ability, DieId, Kind};
use crate::dragon_dice::lookup::Entry;
use crate::dragon_dice::names::Thing;
use crate::dragon_dice::odds::Distribution;
use crate::dragon_dice::view::picture;
use crate::game::{Inspection, Line, Sheet, text};

/// `Melee 6.1, usually 3 to 9`. A roll falls outside those at most one time in five.
pub(super) fn average(kind: Kind, chances: &Distribution) -> Line {
    let highest_with = |chance: f64| (0..chances.0.len()).rfind(|&total| chances.at_least(total) >= chance);
    let title = text::capitalized(&kind.to_string());
    Line::plain(match (highest_with(0.9), highest_with(0.1)) {
        (Some(low), Some(high)) if low < high => format!("{title} {:.1}, usually {low} to {high}", chances.mean()),
        _ => format!("{title} {:.1}", chances.mean()),
    })
}

pub(super) fn ability(ability: Ability) -> Line {
    Line::plain(format!("{}: {}", ability.row().name, ability.row().text))
}

fn stack((die, count): (DieId, usize)) -> Line {
    let name = text::counted(std::iter::repeat_n(die, count));
    let sort = if die.is_item() {
        format!("{} item, {}", die.size, die.class)
    } else {
        format!("{} health, {}", die.health, die.class)
    };
    let sais = die.sais().unique().join(", ");
    Line::plain(if sais.is_empty() { format!("{name}: {sort}") } else { format!("{name}: {sort} · {sais}") })
}

/// Ends a sheet with the dice. The links lead to `mentioned`, then to the dice, their SAIs and their species.
pub(super) fn laid_open(mut sheet: Sheet, dice: &[DieId], mentioned: impl IntoIterator<Item = Entry>) -> Inspection {
    let stacks = text::tallied(dice.iter().copied().sorted_by_key(|die| (Reverse(die.health), *die)));
    sheet.section("Dice", stacks.iter().copied().map(stack));
    let kinds = stacks.iter().map(|stack| stack.0);
    let links = mentioned
        .into_iter()
        .chain(kinds.clone().map(|die| Entry::Thing(Thing::Die(die))))
        .chain(kinds.clone().flat_map(|die| die.row().sais()).map(Entry::Sai))
        .chain(kinds.filter_map(|die| die.species).map(Entry::Species));
    Inspection { sheet, picture: Some(picture::faces(&stacks)), links: links.map(Entry::key).unique().collect() }
}
