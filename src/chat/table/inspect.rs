//! Inspect: a private look at any part of a game.

use std::collections::HashMap;

use itertools::Itertools;

use super::taps::button;
use crate::chat::button::{ButtonId, Tap};
use crate::chat::lookup::linked;
use crate::chat::message::{Button, ListOption, Look, Message, OPTIONS_A_LIST, Reply};
use crate::dragon_dice::lookup::Entry;
use crate::game::{Inspectable, Inspection, Line, Seat};
use crate::store::UserId;
use crate::table::Table;

/// Two lists of them leave three rows for the subjects.
const MOST_LINKS: usize = 2 * OPTIONS_A_LIST;

/// None where the viewer has nothing to inspect.
pub(super) fn offer(table: &Table, viewer: Option<Seat>) -> Option<Button> {
    let has_subjects = !table.game()?.subjects(viewer, &table.names()).is_empty();
    has_subjects.then(|| button(table, Tap::Inspect { list: 0 }, "Inspect", Look::Quiet))
}

/// The button opens a message of its own, so that the question stays. A subject `picked` there takes its place.
pub fn inspect(table: &Table, user: UserId, picked: Option<&str>) -> Reply {
    let message = shown(table, table.seat_of(user), picked);
    let message = message.unwrap_or_else(|| Message::plain("There is nothing for you to inspect at this table yet."));
    if picked.is_some() { Reply::Update(message) } else { Reply::Private(message) }
}

fn shown(table: &Table, viewer: Option<Seat>, picked: Option<&str>) -> Option<Message> {
    let (game, names) = (table.game()?, table.names());
    let subjects = game.subjects(viewer, &names);
    let wanted = subjects.iter().find(|subject| Some(subject.key.as_str()) == picked);
    let Inspection { sheet, picture, links } = game.inspect(&wanted.or(subjects.first())?.key, viewer, &names)?;
    let mut message = Message { pictures: vec![picture], ..Message::showing(sheet) };
    if picked.is_some() && wanted.is_none() {
        message.lines.push(Line::plain("The game has moved on, and what you picked is no longer there."));
    }
    let option = |Inspectable { key, label, note }| ListOption { value: key, label, note: Some(note) };
    let list = |number: usize| ButtonId::Table(table.id(), Tap::Inspect { list: number as u32 + 1 });
    let message = message.with_lists(list, "Inspect another…", &subjects.into_iter().map(option).collect_vec());
    let entries = Entry::all().map(|entry| (entry.key(), entry)).collect::<HashMap<_, _>>();
    Some(linked(message, &links.iter().filter_map(|key| entries.get(key).copied()).take(MOST_LINKS).collect_vec()))
}
