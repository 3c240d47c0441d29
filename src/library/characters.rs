//! A player's character for Flagon Dice, kept from one adventure to the next.

use strum::IntoEnumIterator;

use super::{Library, Result, refuse};
use crate::flagon_dice::adventure::{Adventure, GAME_MASTER};
use crate::flagon_dice::book::{Class, Skill, Skills};
use crate::flagon_dice::creature::{Character, Creature};
use crate::flagon_dice::{FlagonDice, skill_called};
use crate::game::{Fault, Seat, text};
use crate::store::{Shelf, UserId};
use crate::table::{Accepted, Actor, Address, Request};

const LONGEST_NAME: usize = 24;

/// Whatever is None stays as it is.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct CharacterChanges {
    pub name: Option<String>,
    pub class: Option<String>,
    pub skills: Option<String>,
    /// An attack or an ability, and its new name. With none, it gets its first name back.
    pub rename: Option<(String, Option<String>)>,
}

/// Who a user is in their channel's adventure.
pub enum CharacterShown {
    /// With their place among its creatures.
    InParty(Adventure, usize),
    GameMaster(Adventure),
    Outside {
        saved: Option<Box<Creature>>,
        adventure: Adventure,
        can_join: bool,
    },
}

fn readable(name: &str) -> Result<String> {
    let name = text::tidy_name(name, LONGEST_NAME);
    if text::words(&name).is_empty() { refuse("Give a name with a letter in it.") } else { Ok(name) }
}

fn read_skills(list: &str) -> Result<Skills> {
    let mut skills = Skills::new();
    for (points, name) in text::split_list(list).into_iter().map(text::count_and_name) {
        let Ok(skill) = skill_called(&name) else {
            let all = text::listed(Skill::iter(), "and");
            return refuse(format!("The skills are {all}. Put commas between, such as: 2 Sneak, Notice"));
        };
        let sum = skills.entry(skill).or_default();
        *sum = sum.saturating_add(points.min(9) as u8);
    }
    Ok(skills)
}

fn rename(character: &mut Character, class: &Class, old: &str, new: Option<&str>) -> Result<()> {
    let own =
        class.attacks.iter().map(|attack| &attack.name).chain(class.abilities.iter().map(|ability| &ability.name));
    let names: Vec<(&String, String)> =
        own.map(|name| (name, character.renamed.get(name).unwrap_or(name).clone())).collect();
    let &(original, _) = text::find_named(&names, old, |(_, shown)| shown, "attack or ability of yours")?;
    if new.is_none() && !character.renamed.contains_key(original) {
        return refuse(format!("Give the new name for {original} as well, in the option to:"));
    }
    let new = readable(new.unwrap_or(original))?;
    if names.iter().any(|(other, shown)| *other != original && text::words(shown) == text::words(&new)) {
        return refuse("Another of your attacks or abilities has that name.");
    }
    Ok(character.rename(original, &new)?)
}

fn joining_as(character: &Character) -> Result<Request> {
    let kit =
        toml::to_string(character).map_err(|error| Fault::new(format!("a character cannot be written: {error}")))?;
    Ok(Request::Join { kit: Some(kit) })
}

impl Library {
    /// The adventure in the actor's channel, and their seat at it.
    pub(super) fn adventure_here(&self, actor: &Actor) -> Result<Option<(Adventure, Option<Seat>)>> {
        if let Some(table) = self.tables.look(Address::Playing(&FlagonDice), actor.channel)?
            && let (true, Some(saved)) = (table.is_open(), table.saved_game())
        {
            return Ok(Some((Adventure::load(saved)?, table.seat_of(actor.user))));
        }
        Ok(None)
    }

    /// The same, or else a blank one.
    pub fn adventure(&self, actor: &Actor) -> Result<(Adventure, Option<Seat>)> {
        Ok(self.adventure_here(actor)?.unwrap_or((Adventure::new(None), None)))
    }

    pub fn show_character(&self, actor: &Actor) -> Result<CharacterShown> {
        let here = self.adventure_here(actor)?;
        let can_join = here.is_some();
        let (adventure, seat) = here.unwrap_or((Adventure::new(None), None));
        if let Some(hero) = seat.and_then(|seat| adventure.hero_of(seat).ok()) {
            return Ok(CharacterShown::InParty(adventure, hero));
        } else if seat == Some(GAME_MASTER) {
            return Ok(CharacterShown::GameMaster(adventure));
        }
        let character = self.character(actor.user)?;
        let saved =
            character.class.as_ref().map(|_| Creature::of(&character, Seat(0), &actor.name, 0, adventure.book()));
        Ok(CharacterShown::Outside { saved: saved.transpose()?.map(Box::new), adventure, can_join })
    }

    fn character(&self, user: UserId) -> Result<Character> {
        Ok(self.store.read(|db| db.setting(user, Shelf::Character))?)
    }

    pub fn join_adventure(&self, actor: &Actor, class: Option<String>) -> Result<Accepted> {
        let mut character = self.character(actor.user)?;
        character.class = class.or(character.class);
        Ok(self.tables.submit(Address::Playing(&FlagonDice), actor, &joining_as(&character)?)?)
    }

    /// Saves the changes, and makes them in the adventure here too.
    pub fn change_character(&self, actor: &Actor, changes: &CharacterChanges) -> Result<(Creature, Option<Accepted>)> {
        let (adventure, seat) = self.adventure(actor)?;
        let hero = seat.and_then(|seat| adventure.hero_of(seat).ok()).map(|hero| &adventure.creatures[hero]);
        let mut character = self.character(actor.user)?;
        let class = match changes.class.as_ref().or(hero.map(|hero| &hero.class.name)).or(character.class.as_ref()) {
            Some(name) => adventure.book().class(name)?,
            None => &adventure.book().classes[0],
        };
        character.class = Some(class.name.clone());
        if let Some(name) = &changes.name {
            character.name = Some(readable(name)?);
        }
        if let Some(list) = &changes.skills {
            character.skills = Some(read_skills(list)?);
        }
        if let Some((old, new)) = &changes.rename {
            rename(&mut character, class, old, new.as_deref())?;
        }
        let creature = Creature::of(&character, Seat(0), &actor.name, 0, adventure.book())?;
        let accepted = match hero {
            Some(_) => Some(self.tables.submit(Address::Playing(&FlagonDice), actor, &joining_as(&character)?)?),
            None => None,
        };
        self.store.write(|tx| tx.save_setting(actor.user, Shelf::Character, &character))?;
        Ok((creature, accepted))
    }
}
