//! Inspect: a private look at any part of a game.

use std::collections::HashMap;

use itertools::Itertools;

use super::taps::button;
use crate::chat::button::{ButtonId, Tap};
use crate::chat::lookup::small_sheet;
use crate::chat::message::{Button, ListOption, Look, Message, OPTIONS_A_LIST, ROWS, Reply};
use crate::dragon_dice::Settings;
use crate::dragon_dice::aid::Scene;
use crate::dragon_dice::lookup::{Entry, Page};
use crate::game::{Inspectable, Inspection, Line, Seat};
use crate::library::SmallRule;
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
    let mut message = Message { pictures: picture.into_iter().collect(), ..Message::showing(sheet) };
    if picked.is_some() && wanted.is_none() {
        message.lines.push(Line::plain("The game has moved on, and what you picked is no longer there."));
    }
    let names: HashMap<String, String> = match table.rules().pages() {
        [] => Entry::all().map(|entry| (entry.key(), entry.name())).collect(),
        pages => pages.iter().map(|page| (page.key.clone(), page.name.clone())).collect(),
    };
    let links = links.into_iter().filter_map(|key| Some((names.get(&key)?.clone(), key))).collect();
    Some(with_lists(message, table, ("Inspect another…", subjects), links))
}

/// A page of the reference, under the table's rules and with the way back.
fn looked_up(table: &Table, viewer: Option<Seat>, key: &str) -> Option<Message> {
    let own_rules = || SmallRule::all_of(table.rules());
    let (sheet, links) = if let Some(rule) = own_rules().find(|rule| rule.page.key == key) {
        (small_sheet(rule), own_rules().map(|other| (other.page.name.clone(), other.page.key.clone())).collect())
    } else {
        let scene = Scene { edition: Settings::of(table.settings()).ok()?.rules.edition, ..Scene::default() };
        let Page { sheet, links } = Entry::keyed(key)?.page(&scene);
        (sheet, links.into_iter().map(|entry| (entry.name(), entry.key())).collect())
    };
    let subjects = table.game()?.subjects(viewer, &table.names());
    Some(with_lists(Message::showing(sheet), table, ("Back to…", subjects), links))
}

/// Each link is a name and a key.
fn with_lists(
    message: Message,
    table: &Table,
    (title, subjects): (&str, Vec<Inspectable>),
    links: Vec<(String, String)>,
) -> Message {
    let list = |number: usize| ButtonId::Table(table.id(), Tap::Inspect { list: number as u32 + 1 });
    let subject = |Inspectable { key, label, note }| ListOption { value: key, label, note: Some(note) };
    let link = |(name, key): (String, String)| ListOption::new(format!("{LOOK_UP}{key}"), name);
    let links = links.into_iter().unique().take(MOST_LINKS).map(link).collect_vec();
    message.with_lists(list, title, &subjects.into_iter().map(subject).collect_vec()).with_lists(
        |number| list(ROWS + number),
        "Look up a die or a rule…",
        &links,
    )
}
