//! Building a roster a die at a time. Each step is saved as it is taken.

use super::rosters::SavedRoster;
use super::shelves::{keep, own};
use super::{Declined, Library, Result};
use crate::dragon_dice::catalog::{EighthFace, Species};
use crate::dragon_dice::names::Thing;
use crate::dragon_dice::roster::{self, Force};
use crate::dragon_dice::rules::Role;
use crate::store::Shelf;
use crate::table::Actor;

/// The boxes that are not a species.
pub const OTHER_BOXES: [&str; 5] = ["Items", "Dragons", "Home terrain", "Frontier terrain", "Minor terrains"];
pub const MOST_COPIES: usize = 12;

/// Where the player is in the editor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    /// The key of the box of dice that is open.
    pub open_box: String,
    pub page: usize,
    /// None leaves dice to be split at setup.
    pub army: Option<Role>,
}

/// Sets how many there are, so that doing it twice changes nothing.
fn set_count<T: PartialEq + Clone>(list: &mut Vec<T>, item: T, count: usize) {
    list.retain(|other| *other != item);
    list.extend(std::iter::repeat_n(item, count));
}

impl Cursor {
    pub fn first(force: &Force) -> Self {
        let species = force.dice().iter().find_map(|die| die.species);
        Self {
            open_box: species.map(|species| species.key().to_owned()).unwrap_or_default(),
            page: 0,
            army: force.is_split().then_some(Role::Home),
        }
    }

    pub fn things(&self) -> Vec<Thing> {
        let is_in_box = |thing: &Thing| match (*thing, self.open_box.as_str()) {
            (Thing::Die(die), key) => die.species.map_or("items", Species::key) == key,
            (Thing::Terrain(terrain), "home-terrain") => EighthFace::BASIC.contains(&terrain.eighth),
            (Thing::Terrain(_), "frontier-terrain")
            | (Thing::Dragon(_), "dragons")
            | (Thing::Minor(_), "minor-terrains") => true,
            _ => false,
        };
        Thing::all().filter(is_in_box).collect()
    }

    fn set(&self, force: &mut Force, thing: Thing, count: usize) {
        match (thing, self.army) {
            (Thing::Terrain(terrain), _) if self.open_box == "home-terrain" => force.home = Some(terrain),
            (Thing::Terrain(terrain), _) => force.frontier = Some(terrain),
            (Thing::Dragon(dragon), _) => set_count(&mut force.dragons, dragon, count),
            (Thing::Minor(minor), _) => set_count(&mut force.minors, minor, count),
            (Thing::Die(die), _) if die.is(Species::Dragonkin) => set_count(&mut force.dragonkin, die, count),
            (Thing::Die(die), Some(role)) => set_count(&mut force.armies[role as usize], die, count),
            (Thing::Die(die), None) => set_count(&mut force.loose, die, count),
        }
    }
}

impl Library {
    pub fn edit_roster(
        &self,
        actor: &Actor,
        mut saved: SavedRoster,
        cursor: &Cursor,
        thing: Thing,
        count: usize,
    ) -> Result<SavedRoster> {
        cursor.set(&mut saved.roster.force, thing, count.min(MOST_COPIES));
        let text = roster::write_text(&saved.roster);
        // Reading it back applies the limit on dice, and gives the lines of its problems.
        let roster = roster::read_text(&text)?;
        self.store.write(|tx| {
            if own(tx, actor.user, Shelf::Roster, saved.id)?.body != saved.text {
                return Err(Declined::Stale.into());
            }
            keep(tx, actor.user, Shelf::Roster, &saved.name, &text)
        })?;
        Ok(SavedRoster { text, roster, ..saved })
    }
}
