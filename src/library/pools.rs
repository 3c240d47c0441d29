//! Saved pools of dice for Dungeon Dice Monsters. A pool is stored as a list.

use super::shelves::{keep, own};
use super::{Library, Result};
use crate::dungeon_dice::set::{DungeonDie, POOL_SIZE, Set};
use crate::dungeon_dice::{DuelSettings, DungeonDice};
use crate::game::text;
use crate::store::{BelongingId, ChannelId, Shelf, UserId};
use crate::table::{Actor, Address};

pub struct SavedPool {
    pub id: BelongingId,
    pub name: String,
    pub dice: Vec<DungeonDie>,
    /// They hold the box that it is drawn from.
    pub settings: DuelSettings,
    /// The list that a starter or a typed list has just taken the place of.
    pub replaced: Option<String>,
}

/// By a die's name.
pub enum PoolChange<'a> {
    Add(&'a str),
    Remove(&'a str),
    /// By the starter's place in the box. With none, the pool is emptied.
    StartFrom(Option<usize>),
    Nothing,
}

impl Library {
    /// They hold the box of the table here, which is usually the standard one.
    pub fn dungeon_settings(&self, channel: ChannelId) -> Result<DuelSettings> {
        match self.tables.look(Address::Playing(&DungeonDice), channel)? {
            Some(table) if table.is_open() => Ok(DuelSettings::of(table.settings())?),
            _ => Ok(DuelSettings::default()),
        }
    }

    /// A saved pool or a starter, as a list.
    pub(super) fn pool_list(&self, user: UserId, set: &Set, name: &str) -> Result<String> {
        if let Some(kept) = self.store.read(|db| db.kept(user, Shelf::Pool, name.trim()))? {
            return Ok(kept.body);
        }
        Ok(text::find_named(&set.starters, name, |starter| &starter.name, "saved pool or starter")?.dice.clone())
    }

    fn save_pool(
        &self,
        user: UserId,
        name: String,
        dice: Vec<DungeonDie>,
        settings: DuelSettings,
    ) -> Result<SavedPool> {
        let list = text::counted(dice.iter().map(|die| &die.name));
        let id = self.store.write(|tx| keep(tx, user, Shelf::Pool, &name, &list))?;
        Ok(SavedPool { id, name, dice, settings, replaced: None })
    }

    /// With no list, it opens the pool of that name, or copies the starter of that name, or else the first.
    pub fn keep_pool(&self, actor: &Actor, name: String, list: Option<String>) -> Result<SavedPool> {
        let settings = self.dungeon_settings(actor.channel)?;
        let former = self.store.read(|db| db.kept(actor.user, Shelf::Pool, &name))?.map(|kept| kept.body);
        let replaced = former.filter(|former| list.is_some() && !former.is_empty());
        let list = match (list, self.pool_list(actor.user, settings.set(), &name)) {
            (Some(list), _) | (None, Ok(list)) => list,
            (None, Err(error)) if error.is_fault() => return Err(error),
            (None, Err(_)) => settings.set().starters[0].dice.clone(),
        };
        Ok(SavedPool { replaced, ..self.save_pool(actor.user, name, settings.set().list(&list)?, settings)? })
    }

    /// If the pool no longer has this many dice, it is left as it is.
    pub fn change_pool(
        &self,
        actor: &Actor,
        id: BelongingId,
        count: usize,
        change: &PoolChange<'_>,
    ) -> Result<SavedPool> {
        let settings = self.dungeon_settings(actor.channel)?;
        let kept = self.store.read(|db| own(db, actor.user, Shelf::Pool, id))?;
        let mut dice = settings.set().list(&kept.body)?;
        match *change {
            _ if count != dice.len() => {}
            PoolChange::StartFrom(starter) => {
                let list = starter.and_then(|at| settings.set().starters.get(at)).map_or("", |starter| &starter.dice);
                let dice = settings.set().list(list)?;
                let replaced = Some(kept.body).filter(|former| !former.is_empty());
                return Ok(SavedPool { replaced, ..self.save_pool(actor.user, kept.name, dice, settings)? });
            }
            PoolChange::Add(name) if count < POOL_SIZE => dice.push(settings.set().die(name)?.clone()),
            PoolChange::Remove(name) => {
                if let Some(at) = dice.iter().position(|die| die.name == name) {
                    dice.remove(at);
                }
            }
            PoolChange::Add(_) | PoolChange::Nothing => {}
        }
        self.save_pool(actor.user, kept.name, dice, settings)
    }
}
