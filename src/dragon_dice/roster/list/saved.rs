//! A saved roster keeps its dice. A line that was saved unread stays so, however much more the reader has learnt since.

use itertools::Itertools;

use super::Item;
use crate::dragon_dice::catalog::first_name;
use crate::dragon_dice::names;
use crate::dragon_dice::roster::heading::Heading;
use crate::dragon_dice::roster::{Force, Roster};
use crate::game::text;

const FIELDS: [&str; 4] = ["Name: ", "Home terrain: ", "Frontier terrain: ", "Dragons: "];

/// `2 Wolf Rider`, as a die that was read is written, under the name that it has or had.
fn is_written_die(entry: &str) -> bool {
    let name =
        entry.split_once(' ').filter(|(count, _)| count.parse::<usize>().is_ok()).map_or(entry, |(_, name)| name);
    names::exactly(name)
        .is_some_and(|thing| thing.to_string() == name || first_name(thing.key()) == text::words(name).join("-"))
}

/// None for a line that was read when it was saved, or that gives nothing now either.
pub(super) fn held(line: &str) -> Option<Item> {
    // The first release would read a heading before a die, when it opened what it had saved.
    let dice = match line.split_once(": ") {
        Some((label, dice)) if Heading::named(label).is_some() => dice,
        _ => line,
    };
    if FIELDS.iter().any(|field| line.starts_with(field)) || dice.split(", ").all(is_written_die) {
        return None;
    }
    let Roster { force, unread, .. } = super::read(line, Roster::default()).ok()?;
    if force == Force::default() {
        return None;
    }
    let dice = force.loose.iter().dedup_with_count().map(|(count, die)| format!("{count} {die}")).join(", ");
    let is_only_dice = Force { loose: Vec::new(), ..force } == Force::default();
    Some(Item::Held { written: line.to_owned(), offer: (is_only_dice && unread.is_empty()).then_some(dice) })
}
