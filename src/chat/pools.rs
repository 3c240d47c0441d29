//! The builder of a pool for Dungeon Dice Monsters.

use enumset::EnumSet;
use itertools::Itertools;

use super::button::{ButtonId, PoolTap};
use super::message::{ListOption, Message, Reply};
use crate::dungeon_dice::set::{DungeonDie, POOL_SIZE, Set, Type, summon_chance};
use crate::game::{Line, Refusal, Sheet, text};
use crate::library::SavedPool;

fn option(die: &DungeonDie) -> ListOption {
    let ability = die.ability_text();
    ListOption { note: Some(format!("{}. {ability}", die.summary())), ..ListOption::new(&die.name, &die.name) }
}

/// The pool, with the box open at one type.
pub fn builder(pool: &SavedPool, kind: Type) -> Message {
    let (count, held) = (pool.dice.len(), text::tallied(&pool.dice));
    let mut sheet = Sheet::titled(format!("{}: {count} of {POOL_SIZE} dice", pool.name));
    sheet
        .lines
        .extend(held.iter().map(|(die, copies)| Line::plain(format!("{copies} {}: {}", die.name, die.summary()))));
    let id = |tap: PoolTap| ButtonId::Pool { pool: pool.id, kind, count, tap };
    let kinds = EnumSet::<Type>::all().iter().map(|kind| ListOption::new(kind, kind));
    let mut message = Message::showing(sheet).with_list(&id(PoolTap::Type), format!("Browsing: {kind}"), kinds);
    if count < POOL_SIZE {
        let on_offer = pool.settings.set().dice.iter().filter(|die| die.kind == kind).map(option).collect_vec();
        message = message.with_lists(|list| id(PoolTap::Add { list }), "Add a die", &on_offer);
    }
    message.with_list(&id(PoolTap::Remove), "Remove a die", held.into_iter().map(|(die, _)| option(die)))
}

pub fn chance_to_summon(set: &Set, list: &str) -> Result<Reply, Refusal> {
    let levels = set.list(list)?.iter().map(|die| die.level).collect_vec();
    if levels.len() != 3 {
        return Err(Refusal::new("Name exactly three dice."));
    }
    Ok(Reply::private(format!("Those dice summon {} of the time.", text::percent(summon_chance(&levels)))))
}
