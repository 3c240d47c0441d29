//! Help for a group at a real table: rolls, tallies and odds that need no game.

mod chances;
mod describing;
mod estimate;
mod force;
mod matchup;
mod roller;
mod rolling;
mod tally;

pub use chances::Chances;
pub use describing::{ends_effects, read_effects, read_place};
pub use force::{Clash, ENEMY, ForceChange, KeptForce, Meeting, OWN, castable_by_hand};
pub use matchup::Matchup;
pub use roller::Roller;
pub use rolling::{Counted, roll, roll_others};
pub use tally::{PadKey, from_faces, pad_keys, tally};

use itertools::Itertools;

use super::catalog::{DieId, DragonDieId, Species};
use super::names::{self, Thing};
use super::roster::{self, MAX_DICE};
pub use super::scene::{Rolling, Scene};
use crate::game::{Line, Refusal, text};

const MAX_LIST_CHARS: usize = 4000;
const MOST_COMPLAINTS: usize = 5;

fn check_length(list: &str) -> Result<(), Refusal> {
    if list.chars().nth(MAX_LIST_CHARS).is_some() {
        return Err(Refusal::new(format!(
            "A list may have at most {MAX_LIST_CHARS} characters. Use counts, as in “3 Wolf Rider”."
        )));
    }
    Ok(())
}

fn entries(list: &str) -> Result<Vec<&str>, Refusal> {
    check_length(list)?;
    Ok(text::split_list(list))
}

/// Reads a typed list, and reports its first few faults together.
fn read_list<T: Clone>(list: &str, find: impl Fn(&str) -> Result<T, Refusal>) -> Result<Vec<T>, Refusal> {
    check_length(list)?;
    let (entries, mut things, mut complaints) = (roster::read_typed(list).entries, Vec::new(), Vec::new());
    let written = entries.iter().map(|(count, name, _)| format!("{count} {name}")).collect_vec();
    for (at, (count, name, fault)) in entries.into_iter().enumerate() {
        let found = match fault {
            Some(why) => Err(why),
            None => find(&name).map_err(|why| why.as_part(|name| format!("{count} {name}"))),
        };
        match found {
            _ if count > MAX_DICE - things.len() => {
                return Err(Refusal::new(format!("A roll may have at most {MAX_DICE} dice.")));
            }
            Ok(thing) => things.extend(std::iter::repeat_n(thing, count)),
            Err(_) if complaints.len() == MOST_COMPLAINTS => break,
            Err(why) => complaints.push(why.as_part(|entry| text::with_entry(&written, at, entry))),
        }
    }
    match complaints.iter().find(|why| !why.mends().is_empty()).or(complaints.first()) {
        // They are mended one at a time.
        Some(first) => Err(Refusal::new(complaints.iter().join("\n")).offering(first.mends().to_vec())),
        None if things.is_empty() => {
            Err(Refusal::new("There are no dice in that list. Write one such as “3 Wolf Rider, Leopard Rider”."))
        }
        None => Ok(things),
    }
}

/// How the numbers in brackets of a typed list are taken, if it matters.
pub fn reading_of(list: &str) -> Option<String> {
    check_length(list).ok().map(|()| roster::read_typed(list).readings.join(" ")).filter(|told| !told.is_empty())
}

/// The same for an army and the one that it is against, as lines for the reply.
pub fn readings(army: &str, against: Option<&str>) -> Vec<Line> {
    let other = against.and_then(reading_of).map(|reading| format!("The other army: {reading}"));
    reading_of(army).map(Line::detail).into_iter().chain(other.map(Line::detail)).collect()
}

pub fn read_army(list: &str) -> Result<Vec<DieId>, Refusal> {
    read_list(list, |name| match names::find_die(name)? {
        die if die.is(Species::Dracolem) => {
            Err(Refusal::new(format!("{die} is a Dracolem, whose rules are not established, so it cannot be rolled.")))
        }
        die => Ok(die),
    })
}

pub fn read_dragons(list: &str) -> Result<Vec<DragonDieId>, Refusal> {
    read_list(list, |name| match names::find(name, |thing| matches!(thing, Thing::Dragon(_))) {
        Ok(Thing::Dragon(dragon)) => Ok(dragon),
        Err(miss) if !miss.candidates().is_empty() => Err(miss.refusal(name)),
        _ => Err(Refusal::new(format!("“{}” is not a dragon. Name one such as Fire Drake.", text::clip(name, 60)))),
    })
}

/// A list of dragons and terrains, if that is all that it holds.
pub fn read_others(list: &str) -> Option<Vec<Thing>> {
    read_list(list, |name| {
        names::exactly(name).filter(|thing| !matches!(thing, Thing::Die(_))).ok_or_else(|| Refusal::new(""))
    })
    .ok()
}
