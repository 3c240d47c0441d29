//! Inspect: a private look at any part of a game.

use std::collections::HashMap;

use itertools::Itertools;

use super::taps::button;
use crate::chat::button::{ButtonId, Tap};

use crate::chat::message::{Button, ListOption, Look, Message, OPTIONS_A_LIST, ROWS, Reply};
use crate::dragon_dice::Settings;
use crate::dragon_dice::aid::Scene;
use crate::dragon_dice::lookup::{Entry, Page};
use crate::game::{Inspectable, Inspection, Line, Seat};
use crate::store::UserId;
use crate::table::Table;

/// Two lists of them leave three rows for the subjects.
const MOST_LINKS: usize = 2 * OPTIONS_A_LIST;
/// It begins the value of a link, and of no subject.
const LOOK_UP: &str = "look/";

/// None where the viewer has nothing to inspect.
pub(super) fn offer(table: &Table, viewer: Option<Seat>) -> Option<Button> {
    let has_subjects = !table.game()?.subjects(viewer, &table.names()).is_empty();
    has_subjects.then(|| button(table, Tap::Inspect { list: 0 }, "Inspect", Look::Quiet))
}

/// The button opens a message of its own, so that the question stays. What is `picked` there takes its place.
pub fn inspect(table: &Table, user: UserId, picked: Option<&str>) -> Reply {
    let viewer = table.seat_of(user);
    let message = match picked.and_then(|picked| picked.strip_prefix(LOOK_UP)) {
        Some(key) => looked_up(table, viewer, key),
        None => shown(table, viewer, picked),
    };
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
    let entries = Entry::all().map(|entry| (entry.key(), entry)).collect::<HashMap<_, _>>();
    let links = links.iter().filter_map(|key| entries.get(key).copied()).collect_vec();
    Some(with_lists(message, table, ("Inspect another…", subjects), &links))
}

/// A page of the reference, under the table's rules and with the way back.
fn looked_up(table: &Table, viewer: Option<Seat>, key: &str) -> Option<Message> {
    let scene = Scene { edition: Settings::of(table.settings()).ok()?.rules.edition, ..Scene::default() };
    let Page { sheet, links } = Entry::keyed(key)?.page(&scene);
    let subjects = table.game()?.subjects(viewer, &table.names());
    Some(with_lists(Message::showing(sheet), table, ("Back to…", subjects), &links))
}

fn with_lists(
    message: Message,
    table: &Table,
    (title, subjects): (&str, Vec<Inspectable>),
    links: &[Entry],
) -> Message {
    let list = |number: usize| ButtonId::Table(table.id(), Tap::Inspect { list: number as u32 + 1 });
    let subject = |Inspectable { key, label, note }| ListOption { value: key, label, note: Some(note) };
    let link = |entry: &Entry| ListOption::new(format!("{LOOK_UP}{}", entry.key()), entry.name());
    let links = links.iter().unique_by(|entry| entry.key()).take(MOST_LINKS).map(link).collect_vec();
    message.with_lists(list, title, &subjects.into_iter().map(subject).collect_vec()).with_lists(
        |number| list(ROWS + number),
        "Look up a die or a rule…",
        &links,
    )
}
