//! Building a roster a die at a time. Each step is saved as it is taken.

use itertools::Itertools;

use super::rosters::SavedRoster;
use super::shelves::{keep, own};
use super::{Declined, Library, Result, refuse};
use crate::dragon_dice::catalog::{EighthFace, Species};
use crate::dragon_dice::names::Thing;
use crate::dragon_dice::roster::{self, Collection, Force, ForceWanted, SIZES, USUAL_SIZE};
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
    /// What it is built toward.
    pub size: u16,
    pub only_owned: bool,
    /// What plus and minus act on.
    pub in_hand: Option<Thing>,
}

/// Sets how many there are, so that doing it twice changes nothing.
fn set_count<T: PartialEq + Clone>(list: &mut Vec<T>, item: T, count: usize) {
    list.retain(|other| *other != item);
    list.extend(std::iter::repeat_n(item, count));
}

impl Cursor {
    pub fn first(saved: &SavedRoster) -> Self {
        let force = &saved.roster.force;
        let is_whole = roster::check(&saved.roster, saved.edition.into(), None, 2).is_empty();
        let usual = [USUAL_SIZE, 36, 60].into_iter().find(|&size| size >= force.points() && !is_whole);
        let species = force.dice().iter().find_map(|die| die.species);
        Self {
            open_box: species.map(|species| species.key().to_owned()).unwrap_or_default(),
            page: 0,
            army: force.is_split().then_some(Role::Home),
            size: usual.unwrap_or(force.points().min(*SIZES.end())),
            only_owned: saved.collection.is_some(),
            in_hand: None,
        }
    }

    pub fn collection<'a>(&self, saved: &'a SavedRoster) -> Option<&'a Collection> {
        if self.only_owned { saved.collection.as_ref() } else { None }
    }

    /// In the army that it is at, for a die that goes in one.
    pub fn count(&self, force: &Force, thing: Thing) -> usize {
        let army = match thing {
            Thing::Die(die) if !die.is(Species::Dragonkin) => self.army,
            _ => None,
        };
        force.holdings().filter(|&held| held == (army, thing)).count()
    }

    pub fn things_in(&self, open_box: &str, saved: &SavedRoster) -> Vec<Thing> {
        let is_in_box = |thing: &Thing| match (*thing, open_box) {
            (Thing::Die(die), key) => die.species.map_or("items", Species::key) == key,
            (Thing::Terrain(terrain), "home-terrain") => EighthFace::BASIC.contains(&terrain.eighth),
            (Thing::Terrain(_), "frontier-terrain")
            | (Thing::Dragon(_), "dragons")
            | (Thing::Minor(_), "minor-terrains") => true,
            _ => false,
        };
        let is_owned = |thing: &Thing| self.collection(saved).is_none_or(|owned| owned.limit(*thing) != Some(0));
        // The rarer eighth faces come last, so that the first page has a terrain of every sort.
        let is_rare =
            |thing: &Thing| matches!(thing, Thing::Terrain(terrain) if !EighthFace::BASIC.contains(&terrain.eighth));
        Thing::all().filter(is_in_box).filter(is_owned).sorted_by_key(is_rare).collect()
    }

    /// Opens the box for what is still to be picked, once the open one has given all that it can.
    pub fn move_on(&mut self, force: &Force) {
        let lacking = [
            ("dragons", force.dragons_lacking(self.size) > 0),
            ("home-terrain", force.home.is_none()),
            ("frontier-terrain", force.frontier.is_none()),
        ];
        let is_done = match lacking.iter().find(|(name, _)| *name == self.open_box) {
            Some((_, lacks)) => !lacks,
            None => force.points() == self.size,
        };
        if let Some((next, _)) = lacking.into_iter().find(|&(_, lacks)| lacks && is_done) {
            (self.open_box, self.page) = (next.to_owned(), 0);
        }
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
        self.save_edit(actor, saved)
    }

    /// One more of each.
    pub fn add_to_roster(
        &self,
        actor: &Actor,
        mut saved: SavedRoster,
        cursor: &Cursor,
        things: &[Thing],
    ) -> Result<SavedRoster> {
        for &thing in things {
            let count = cursor.count(&saved.roster.force, thing) + 1;
            cursor.set(&mut saved.roster.force, thing, count);
        }
        self.save_edit(actor, saved)
    }

    /// Adds what it lacks, of the species that is open or that it has already.
    pub fn finish_roster(&self, actor: &Actor, mut saved: SavedRoster, cursor: &Cursor) -> Result<SavedRoster> {
        let (force, collection) = (&saved.roster.force, cursor.collection(&saved));
        let open = roster::starter_species().find(|species| species.key() == cursor.open_box);
        let species = open.or_else(|| force.dice().iter().find_map(|die| die.species));
        if species.is_none() && collection.is_none() {
            return refuse("Pick a species first.");
        }
        let wanted = ForceWanted { species, collection, size: cursor.size, rules: saved.edition.into() };
        saved.roster.force = wanted.complete(force, &mut actor.entropy.dice())?;
        self.save_edit(actor, saved)
    }

    pub fn mend_roster(
        &self,
        actor: &Actor,
        mut saved: SavedRoster,
        mark: u32,
        offer: Option<usize>,
    ) -> Result<SavedRoster> {
        saved.roster.mend(mark, offer);
        self.save_edit(actor, saved)
    }

    fn save_edit(&self, actor: &Actor, saved: SavedRoster) -> Result<SavedRoster> {
        let text = roster::write_text(&saved.roster);
        // Reading it back applies the limit on dice, and gives the lines of its problems.
        let roster = roster::read_saved(&text)?;
        self.store.write(|tx| {
            if own(tx, actor.user, Shelf::Roster, saved.id)?.body != saved.text {
                return Err(Declined::Stale.into());
            }
            keep(tx, actor.user, Shelf::Roster, &saved.name, &text)
        })?;
        Ok(SavedRoster { text, roster, ..saved })
    }
}
