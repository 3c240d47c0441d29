//! Building a roster with menus: a shelf of dice, a die, a count. Each step is saved as it is taken.

use enumset::EnumSet;
use itertools::Itertools;

use super::options::edition_of;
use super::*;
use crate::dragon_dice::catalog::{EighthFace, Species, first_name, slug};
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::roster::{self, Force, Roster};
use crate::dragon_dice::rules::Role;
use crate::table::{Button, ListOption, Look, Message};

const OTHER_SHELVES: [&str; 5] = ["Items", "Dragons", "Home terrain", "Frontier terrain", "Minor terrains"];
const MOST_COPIES: usize = 12;

/// Where the player is in the menus. It is carried by each id.
struct Cursor {
    roster: i64,
    shelf: String,
    page: usize,
    /// None leaves dice to be split at setup.
    army: Option<Role>,
}

impl Cursor {
    fn id(&self, action: &str) -> String {
        format!(
            "roster:{}:edit:{}:{}:{}:{action}",
            self.roster,
            self.shelf,
            self.page,
            self.army.map_or(3, |role| role as usize)
        )
    }

    fn things(&self) -> Vec<Thing> {
        let is_on_shelf = |thing: &Thing| match (*thing, self.shelf.as_str()) {
            (Thing::Die(die), shelf) => die.species.map_or("items", Species::key) == shelf,
            (Thing::Terrain(terrain), "home-terrain") => EighthFace::BASIC.contains(&terrain.eighth),
            (Thing::Terrain(_), "frontier-terrain")
            | (Thing::Dragon(_), "dragons")
            | (Thing::Minor(_), "minor-terrains") => true,
            _ => false,
        };
        Thing::all().filter(is_on_shelf).collect()
    }

    /// Sets how many there are, so that a second tap changes nothing.
    fn set(&self, force: &mut Force, thing: Thing, count: usize) {
        fn set<T: PartialEq + Clone>(list: &mut Vec<T>, item: T, count: usize) {
            list.retain(|other| *other != item);
            list.extend(std::iter::repeat_n(item, count));
        }
        match (thing, self.army) {
            (Thing::Terrain(terrain), _) if self.shelf == "home-terrain" => force.home = Some(terrain),
            (Thing::Terrain(terrain), _) => force.frontier = Some(terrain),
            (Thing::Dragon(dragon), _) => set(&mut force.dragons, dragon, count),
            (Thing::Minor(minor), _) => set(&mut force.minors, minor, count),
            (Thing::Die(die), _) if die.is(Species::Dragonkin) => set(&mut force.dragonkin, die, count),
            (Thing::Die(die), Some(role)) => set(&mut force.armies[role as usize], die, count),
            (Thing::Die(die), None) => set(&mut force.loose, die, count),
        }
    }
}

pub(super) fn edit(
    tx: &Tx<'_>,
    caller: &Caller,
    id: i64,
    mut roster: Roster,
    parts: &[&str],
    values: &[String],
) -> Result<Message> {
    let first_species = roster.force.dice().iter().find_map(|die| die.species).map(|species| species.key().to_owned());
    let (mut cursor, action) = match *parts {
        ["edit"] => (
            Cursor {
                roster: id,
                shelf: first_species.unwrap_or_default(),
                page: 0,
                army: roster.force.is_split().then_some(Role::Home),
            },
            &[][..],
        ),
        ["edit", shelf, page, army, ..] => {
            let army = army.parse().ok().and_then(|at: usize| Role::ALL.get(at).copied());
            (Cursor { roster: id, shelf: shelf.to_owned(), page: page.parse().unwrap_or(0), army }, &parts[4..])
        }
        _ => return stale(),
    };
    let value = values.first().map_or("", String::as_str);
    let mut counting = None;
    match (action, names::exactly(action.get(1).unwrap_or(&value))) {
        (["shelf"], _) => (cursor.shelf, cursor.page) = (text::clip(&slug(value), 20), 0),
        (["page"], _) => cursor.page = cursor.page.wrapping_add(1),
        (["army"], _) => cursor.army = Role::ALL.into_iter().find(|role| role.to_string() == value),
        (["pick"], Some(thing @ Thing::Terrain(_))) => cursor.set(&mut roster.force, thing, 1),
        (["pick"], thing) => counting = thing,
        (["count", _], Some(thing)) => {
            cursor.set(&mut roster.force, thing, value.parse().unwrap_or(0).min(MOST_COPIES))
        }
        _ => {}
    }
    // Reading it back applies the limit on dice, and gives the lines of its problems.
    let text = roster::write_text(&roster);
    let roster = roster::read_text(&text)?;
    tx.keep(caller.user, rosters::SHELF, &roster.force.name, &text)?;

    let message = Message::showing(roster::describe(&roster, edition_of(tx, caller)?.into(), None));
    if let Some(thing) = counting {
        let counts = (0..=MOST_COPIES).map(|count| {
            ListOption::new(count, if count == 0 { "None (remove it)".to_owned() } else { count.to_string() })
        });
        let message = message.with_list(
            cursor.id(&format!("count:{}", first_name(thing.key()))),
            format!("How many {thing}?"),
            counts,
        );
        return Ok(message.with_buttons([Button::new(cursor.id("back"), "Back", Look::Quiet)]));
    }
    let species = (EnumSet::all() - Species::Dracolem).iter().map(|species: Species| species.to_string());
    let shelves = species.chain(OTHER_SHELVES.map(str::to_owned)).collect_vec();
    let things = cursor.things();
    let pages = things.len().div_ceil(25).max(1);
    let note = |thing: Thing| {
        if let Thing::Die(die) = thing {
            Some(format!("{} {}, {} points", die.size, die.class, f32::from(die.half_points()) / 2.0))
        } else {
            None
        }
    };
    let dice = things
        .iter()
        .skip(cursor.page % pages * 25)
        .take(25)
        .map(|&thing| ListOption { note: note(thing), ..ListOption::new(slug(thing.name()), thing) });
    let armies = Role::ALL
        .iter()
        .map(|role| ListOption::new(role, format!("{role} army")))
        .chain([ListOption::new("none", "No army: split at setup")]);
    let more = (pages > 1).then(|| {
        Button::new(cursor.id("page"), format!("More dice ({}/{pages})", cursor.page % pages + 1), Look::Quiet)
    });
    let ends = [
        Button::new(format!("roster:{id}:text"), "Edit as text", Look::Quiet),
        Button::new(format!("roster:{id}:show"), "Done", Look::Main),
    ];
    Ok(message
        .with_list(
            cursor.id("army"),
            format!(
                "Adding to: {}",
                cursor.army.map_or("no army (split at setup)".to_owned(), |role| format!("{role} army"))
            ),
            armies,
        )
        .with_list(
            cursor.id("shelf"),
            shelves
                .iter()
                .find(|name| slug(name) == cursor.shelf)
                .map_or("Pick a species, dragons or terrains", String::as_str),
            shelves.iter().map(|name| ListOption::new(name, name)),
        )
        .with_list(cursor.id("pick"), "Pick a die to add, change or remove", dice)
        .with_buttons(more.into_iter().chain(ends)))
}
