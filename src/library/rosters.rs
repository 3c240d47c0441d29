//! Saved forces. A roster is stored in its text form, with any lines that could not be read.

use itertools::Itertools;

use super::shelves::{edition_of, keep, own};
use super::{Declined, Library, Result, refuse};
use crate::dragon_dice::catalog::{DieId, Species};
use crate::dragon_dice::roster::{self, Collection, Force, Roster, SIZES, USUAL_SIZE};
use crate::dragon_dice::rules::Role;
use crate::dragon_dice::{Edition, Format};
use crate::game::text;
use crate::store::{Belonging, BelongingId, Shelf, UserId};
use crate::table::Actor;

const LONGEST_NAME: usize = 60;
/// It leaves room for the number that a taken name gets.
const LONGEST_NEW_NAME: usize = 55;

pub struct SavedRoster {
    pub id: BelongingId,
    pub name: String,
    pub text: String,
    pub roster: Roster,
    /// The rule set that its owner uses.
    pub edition: Edition,
    pub collection: Option<Collection>,
}

pub enum RosterStanding {
    Legal { points: u16 },
    NotLegal { points: u16 },
    Unreadable,
}

impl Library {
    fn find_roster(&self, user: UserId, name: &str) -> Result<Belonging> {
        self.store.read(|db| {
            if let Some(kept) = db.kept(user, Shelf::Roster, &text::tidy_name(name, LONGEST_NAME))? {
                return Ok(kept);
            }
            let others = db.names_on(user, Shelf::Roster)?.into_iter().map(|(_, name)| name).collect();
            Err(Declined::NoRoster { name: text::clip(name, LONGEST_NAME), others }.into())
        })
    }

    fn opened(&self, actor: &Actor, kept: Belonging) -> Result<SavedRoster> {
        let (roster, edition) = (roster::read_saved(&kept.body)?, self.edition(actor, None)?);
        Ok(SavedRoster {
            id: kept.id,
            name: kept.name,
            text: kept.body,
            roster,
            edition,
            collection: self.collection(actor.user)?,
        })
    }

    pub fn roster_named(&self, actor: &Actor, name: &str) -> Result<SavedRoster> {
        self.opened(actor, self.find_roster(actor.user, name)?)
    }

    /// It works on one that cannot be read.
    pub fn roster_id(&self, user: UserId, name: &str) -> Result<(BelongingId, String)> {
        self.find_roster(user, name).map(|kept| (kept.id, kept.name))
    }

    pub fn roster(&self, actor: &Actor, id: BelongingId) -> Result<SavedRoster> {
        self.opened(actor, self.store.read(|db| own(db, actor.user, Shelf::Roster, id))?)
    }

    /// Gives its name.
    pub fn delete_roster(&self, user: UserId, id: BelongingId) -> Result<String> {
        self.store.write(|tx| {
            let kept = own(tx, user, Shelf::Roster, id)?;
            tx.discard(user, id)?;
            Ok(kept.name)
        })
    }

    pub fn rosters(&self, actor: &Actor) -> Result<(Vec<(String, RosterStanding)>, Edition)> {
        let edition = self.edition(actor, None)?;
        let standing = |kept: Belonging| {
            let standing = match roster::read_saved(&kept.body) {
                Ok(roster) if roster::check(&roster, edition.into(), None, 2).is_empty() => {
                    RosterStanding::Legal { points: roster.force.points() }
                }
                Ok(roster) => RosterStanding::NotLegal { points: roster.force.points() },
                Err(_) => RosterStanding::Unreadable,
            };
            (kept.name, standing)
        };
        let kept = self.store.read(|db| db.shelf(actor.user, Shelf::Roster))?;
        Ok((kept.into_iter().map(standing).collect(), edition))
    }

    /// Saves a new roster, perhaps in place of another. A name that is taken gets a number, so nothing is overwritten.
    pub fn add_roster(
        &self,
        actor: &Actor,
        name: Option<&str>,
        mut roster: Roster,
        replaces: Option<BelongingId>,
    ) -> Result<SavedRoster> {
        let collection = self.collection(actor.user)?;
        self.store.write(|tx| {
            let mut names = vec![text::tidy_name(name.unwrap_or_default(), LONGEST_NEW_NAME)];
            if let Some(id) = replaces {
                names.push(text::clip(&own(tx, actor.user, Shelf::Roster, id)?.name, LONGEST_NEW_NAME));
                tx.discard(actor.user, id)?;
            }
            names.push(text::clip(&roster.force.name, LONGEST_NEW_NAME));
            let wanted = names.into_iter().find(|name| !name.is_empty()).unwrap_or_else(|| "My force".to_owned());
            let taken = tx.names_on(actor.user, Shelf::Roster)?;
            let numbered = (2..taken.len() + 2).map(|number| format!("{wanted} {number}"));
            let is_free = |name: &String| !taken.iter().any(|(_, other)| other.eq_ignore_ascii_case(name));
            let name = [wanted.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();

            roster.force.name.clone_from(&name);
            let text = roster::write_text(&roster);
            let id = keep(tx, actor.user, Shelf::Roster, &name, &text)?;
            Ok(SavedRoster { id, name, text, roster, edition: edition_of(tx, actor)?, collection })
        })
    }

    /// `file_name` names a roster that has no other name.
    pub fn import_roster(
        &self,
        actor: &Actor,
        name: Option<&str>,
        file_name: Option<&str>,
        bytes: &[u8],
    ) -> Result<SavedRoster> {
        let roster = roster::read(bytes)?;
        let name = if roster.force.name.is_empty() { name.or(file_name) } else { name };
        self.add_roster(actor, name, roster, None)
    }

    /// With no species, it is of any.
    pub fn add_random_roster(
        &self,
        actor: &Actor,
        name: Option<&str>,
        species: Option<Species>,
        size: Option<u16>,
    ) -> Result<SavedRoster> {
        let mut luck = actor.entropy.dice();
        let Some(species) = species.or_else(|| luck.pick(&roster::starter_species().collect_vec())) else {
            return refuse("Pick a species.");
        };
        roster::require_force_species(species)?;
        let dice = DieId::all().filter(|die| die.is(species)).collect_vec();
        let size = size.unwrap_or(USUAL_SIZE).clamp(*SIZES.start(), *SIZES.end());
        let Some(force) = roster::random_force(&dice, size, false, &mut luck) else {
            return refuse("I found no legal force this time. Try again.");
        };
        self.add_roster(actor, name, Force { name: format!("Random {species}"), ..force }.into(), None)
    }

    /// A saved roster or a starter, as text. A table keeps its own copy, so later edits never reach a game.
    pub fn force_text(&self, user: UserId, name: &str, size: u16, format: Option<Format>) -> Result<String> {
        match (self.find_roster(user, name), roster::starter_named_in(format, name, size)) {
            (Ok(kept), _) => match roster::read_saved(&kept.body)?.unread.first() {
                Some(problem) => refuse(format!("“{}” has a line to mend, with /roster show. {problem}", kept.name)),
                None => Ok(kept.body),
            },
            (Err(error), Some(starter)) if !error.is_fault() => Ok(roster::write_text(&starter.into())),
            (Err(error), _) => Err(error),
        }
    }

    /// `Mud and Wolves horde`, or a roster's name alone for all its dice.
    pub(super) fn army_of_roster(&self, user: UserId, typed: &str) -> Result<Option<Vec<DieId>>> {
        for (name, role) in [(typed.trim(), None)].into_iter().chain(without_role(typed.trim())) {
            let Some(kept) = self.store.read(|db| db.kept(user, Shelf::Roster, name))? else { continue };
            let force = roster::read_saved(&kept.body)?.force;
            let dice = match role {
                Some(role) => force.split(force.points())[role as usize].clone(),
                None => force.dice(),
            };
            return if dice.is_empty() { Err(Declined::EmptyRole(kept.name).into()) } else { Ok(Some(dice)) };
        }
        Ok(None)
    }
}

/// `Mud (horde army)` is Mud and its Horde.
fn without_role(typed: &str) -> Option<(&str, Option<Role>)> {
    let lower = typed.to_ascii_lowercase();
    let lower = lower.trim_end_matches(|c: char| !c.is_alphanumeric()).trim_end_matches(" army");
    Role::ALL.into_iter().find_map(|role| {
        let end = lower.strip_suffix(&role.to_string().to_lowercase())?.len();
        Some((typed[..end].trim_end_matches([' ', ':', '/', '-', ',', '(']), Some(role)))
    })
}
