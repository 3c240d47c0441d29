//! The menus that build a roster: a box of dice, a die, a count.

use enumset::EnumSet;
use itertools::Itertools;

use super::button::{ButtonId, EditorTap, RosterTap, RosterTool};
use super::message::{Button, ListOption, Look, Message, OPTIONS_A_LIST};
use super::rosters::{sheet, tool};
use crate::dragon_dice::catalog::{Species, first_name, slug};
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::rules::Role;
use crate::game::text;
use crate::library::{Cursor, MOST_COPIES, OTHER_BOXES, SavedRoster};

/// What a tap in the editor asks for.
pub enum Edit {
    Browse,
    AskCount(Thing),
    Set(Thing, usize),
}

/// It moves the cursor too.
pub fn read_tap(cursor: &mut Cursor, tap: &EditorTap, value: &str) -> Edit {
    match tap {
        EditorTap::Box => {
            cursor.open_box = text::clip(&slug(value), 20);
            cursor.page = 0;
        }
        EditorTap::Page => cursor.page = cursor.page.wrapping_add(1),
        EditorTap::Army => cursor.army = Role::ALL.into_iter().find(|role| role.to_string() == value),
        EditorTap::Pick => match names::exactly(value) {
            Some(terrain @ Thing::Terrain(_)) => return Edit::Set(terrain, 1),
            Some(thing) => return Edit::AskCount(thing),
            None => {}
        },
        EditorTap::Count(name) => {
            if let (Some(thing), Ok(count)) = (names::exactly(name), value.parse()) {
                return Edit::Set(thing, count);
            }
        }
        EditorTap::Back => {}
    }
    Edit::Browse
}

fn id(saved: &SavedRoster, cursor: &Cursor, tap: EditorTap) -> ButtonId {
    ButtonId::Roster(saved.id, RosterTap::Editor(cursor.clone(), tap))
}

pub fn ask_count(saved: &SavedRoster, cursor: &Cursor, thing: Thing) -> Message {
    let none = ListOption::new(0, "None (remove it)");
    let counts = [none].into_iter().chain((1..=MOST_COPIES).map(|count| ListOption::new(count, count)));
    let list = id(saved, cursor, EditorTap::Count(first_name(thing.key()).to_owned()));
    sheet(saved)
        .with_list(&list, format!("How many {thing}?"), counts)
        .with_buttons([Button::quiet(&id(saved, cursor, EditorTap::Back), "Back")])
}

fn option(thing: Thing) -> ListOption {
    let mut option = ListOption::new(slug(thing.name()), thing);
    if let Thing::Die(die) = thing {
        option.note = Some(format!("{} {}, {} points", die.size, die.class, f32::from(die.half_points()) / 2.0));
    }
    option
}

pub fn opened(saved: &SavedRoster) -> Message {
    browse(saved, &Cursor::first(&saved.roster.force))
}

pub fn browse(saved: &SavedRoster, cursor: &Cursor) -> Message {
    let roles = Role::ALL.map(|role| ListOption::new(role, format!("{role} army")));
    let armies = roles.into_iter().chain([ListOption::new("none", "No army: split at setup")]);
    let adding_to = match cursor.army {
        Some(role) => format!("Adding to: {role} army"),
        None => "Adding to: no army (split at setup)".to_owned(),
    };

    let species = (EnumSet::all() - Species::Dracolem).iter().map(|species: Species| species.to_string());
    let boxes = species.chain(OTHER_BOXES.map(str::to_owned)).collect_vec();
    let open_box = boxes.iter().find(|name| slug(name) == cursor.open_box);
    let open_box = open_box.map_or("Pick a species, dragons or terrains", String::as_str);

    let things = cursor.things();
    let pages = things.len().div_ceil(OPTIONS_A_LIST).max(1);
    let page = cursor.page % pages;
    let dice = things.into_iter().skip(page * OPTIONS_A_LIST).take(OPTIONS_A_LIST).map(option);

    let mut buttons = Vec::new();
    if pages > 1 {
        buttons.push(Button::quiet(&id(saved, cursor, EditorTap::Page), format!("More dice ({}/{pages})", page + 1)));
    }
    buttons.push(Button::quiet(&tool(saved.id, RosterTool::Text), "Edit as text"));
    buttons.push(Button::new(&tool(saved.id, RosterTool::Show), "Done", Look::Main));
    sheet(saved)
        .with_list(&id(saved, cursor, EditorTap::Army), adding_to, armies)
        .with_list(&id(saved, cursor, EditorTap::Box), open_box, boxes.iter().map(|name| ListOption::new(name, name)))
        .with_list(&id(saved, cursor, EditorTap::Pick), "Pick a die to add, change or remove", dice)
        .with_buttons(buttons)
}
