//! The builder of a pool for Dungeon Dice Monsters.

use enumset::EnumSet;
use itertools::Itertools;

use super::button::{ButtonId, PoolTap};
use super::message::{ListOption, Message, OPTIONS_A_LIST, Reply};
use crate::dungeon_dice::set::{DungeonDie, POOL_SIZE, Set, Type, summon_chance};
use crate::dungeon_dice::{ability_lines, drawn_dice};
use crate::game::{Line, Refusal, Sheet, text};
use crate::library::SavedPool;

fn option(die: &DungeonDie) -> ListOption {
    ListOption { note: Some(die.note()), ..ListOption::new(&die.name, format!("{} · {}", die.name, die.in_short())) }
}

/// How many dice it has of each level, since only dice of one level match.
fn levels(dice: &[DungeonDie]) -> Vec<Line> {
    let counts = text::tallied(dice.iter().map(|die| die.level).sorted());
    let of_level = |&(level, count): &(u8, usize)| match count {
        1 => format!("Level {level}: one die, which ⚠️ needs a second to be summoned"),
        _ => format!(
            "Level {level}: {count} dice, matching {}",
            text::percent(summon_chance(&vec![level; count.min(3)]))
        ),
    };
    counts.iter().map(of_level).map(Line::plain).collect()
}

/// The pool, with the box open at one type.
pub fn builder(pool: &SavedPool, kind: Type) -> Message {
    let (count, set) = (pool.dice.len(), pool.settings.set());
    let mut sheet =
        Sheet { lines: levels(&pool.dice), ..Sheet::titled(format!("{}: {count} of {POOL_SIZE} dice", pool.name)) };
    sheet.section("Abilities", ability_lines(&pool.dice));
    sheet.section("Before this, it was", pool.replaced.iter().map(Line::plain));
    sheet.footer = match count {
        POOL_SIZE => {
            format!("It is saved. Take a die out to put another in, or play with /dungeon setup pool:{}", pool.name)
        }
        _ => "It is saved as you go. The numbers are HP/ATK/DEF.".to_owned(),
    };
    let in_words =
        Sheet { lines: vec![Line::plain(text::counted(pool.dice.iter().map(|die| &die.name)))], ..sheet.clone() };
    let mut message = Message::showing(sheet);
    if count > 0 {
        (message.pictures, message.spare_sheet) = (vec![drawn_dice(&pool.dice)], Some(in_words));
    }
    let id = |tap: PoolTap| ButtonId::Pool { pool: pool.id, kind, count, tap };
    if count < POOL_SIZE {
        let kinds = EnumSet::<Type>::all().iter().map(|kind| ListOption::new(kind, kind));
        let on_offer = set.dice.iter().filter(|die| die.kind == kind).map(option).collect_vec();
        message = message.with_list(&id(PoolTap::Type), format!("Browsing: {kind}"), kinds);
        message = message.with_lists(|list| id(PoolTap::Add { list }), "Put a die in", &on_offer);
    }
    let starters = set
        .starters
        .iter()
        .enumerate()
        .map(|(at, starter)| ListOption { note: Some(starter.dice.clone()), ..ListOption::new(at, &starter.name) });
    let starters = starters.chain([ListOption::new("empty", "An empty pool")]).take(OPTIONS_A_LIST);
    message
        .with_list(&id(PoolTap::Remove), "Take a die out", pool.dice.iter().unique_by(|die| &die.name).map(option))
        .with_list(&id(PoolTap::Starter), "Start again from…", starters)
}

pub fn chance_to_summon(set: &Set, list: &str) -> Result<Reply, Refusal> {
    let levels = set.list(list)?.iter().map(|die| die.level).collect_vec();
    if levels.len() != 3 {
        return Err(Refusal::new("Name exactly three dice in the option dice:, with commas between."));
    }
    Ok(Reply::private(format!("Those dice summon {} of the time.", text::percent(summon_chance(&levels)))))
}
