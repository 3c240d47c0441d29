//! Help for a group at a real table: rolls, tallies and odds that need no game.

mod chances;
mod describing;
mod kept;
mod rolling;

mod tally;

pub use chances::{Chances, chances};
pub use kept::KeptArmy;
pub use rolling::{Counted, roll, roll_others};

pub use tally::{from_faces, tally};

use super::catalog::{DieId, Species};
use super::names::{self, Thing};
use super::roster::{self, MAX_DICE};
pub use super::scene::{Rolling, Scene};
use crate::game::{Refusal, text};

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
    let list = list.replace(" and ", ",").replace(['+', '&'], ",");
    let (mut things, mut complaints) = (Vec::new(), Vec::new());
    for (count, name) in text::split_list(&list)
        .into_iter()
        .map(|entry| roster::read_entry(entry.trim_start_matches(['-', '*', '•', ' '])))
    {
        match find(&name) {
            _ if count > MAX_DICE - things.len() => {
                return Err(Refusal::new(format!("A roll may have at most {MAX_DICE} dice.")));
            }
            Ok(thing) => things.extend(std::iter::repeat_n(thing, count)),
            Err(_) if complaints.len() == MOST_COMPLAINTS => break,
            Err(complaint) => complaints.push(complaint.to_string()),
        }
    }
    match (things.is_empty(), complaints.is_empty()) {
        (_, false) => Err(Refusal::new(complaints.join("\n"))),
        (true, true) => {
            Err(Refusal::new("There are no dice in that list. Write one such as “3 Wolf Rider, Leopard Rider”."))
        }
        (false, true) => Ok(things),
    }
}

pub fn read_army(list: &str) -> Result<Vec<DieId>, Refusal> {
    read_list(list, |name| match names::find_die(name)? {
        die if die.is(Species::Dracolem) => {
            Err(Refusal::new(format!("{die} is a Dracolem, whose rules are not established, so it cannot be rolled.")))
        }
        die => Ok(die),
    })
}

/// A list of dragons and terrains, if that is all that it holds.
pub fn read_others(list: &str) -> Option<Vec<Thing>> {
    read_list(list, |name| {
        names::exactly(name).filter(|thing| !matches!(thing, Thing::Die(_))).ok_or_else(|| Refusal::new(""))
    })
    .ok()
}
