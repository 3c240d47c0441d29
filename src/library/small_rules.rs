//! The rules of the two smaller games, by name or by a question.

use std::sync::OnceLock;

use itertools::Itertools;

use super::{Library, Result};
use crate::dragon_dice::lookup::{self, Category};
use crate::dungeon_dice::DungeonDice;
use crate::flagon_dice::FlagonDice;
use crate::game::{RulePage, Rules, text};
use crate::store::{ChannelId, TextIndex};

/// Each game, the words that name it, and those that belong to it alone.
const GAMES: [(&dyn Rules, &[&str], &[&str]); 2] = [
    (&DungeonDice, &["dungeon", "ddm"], &["crest", "crests", "gates"]),
    (&FlagonDice, &["flagon"], &["downed", "mana"]),
];

#[derive(Clone, Copy)]
pub struct SmallRule {
    pub rules: &'static dyn Rules,
    pub page: &'static RulePage,
}

impl SmallRule {
    pub fn all_of(rules: &'static dyn Rules) -> impl Iterator<Item = Self> {
        rules.pages().iter().map(move |page| Self { rules, page })
    }

    fn all() -> impl Iterator<Item = Self> {
        GAMES.into_iter().flat_map(|(rules, ..)| Self::all_of(rules))
    }

    /// What a button knows it by.
    pub fn key(self) -> String {
        format!("{}/{}", self.rules.key(), self.page.key)
    }

    pub fn keyed(key: &str) -> Option<Self> {
        Self::all().find(|rule| rule.key() == key)
    }

    pub fn name(self) -> String {
        format!("{}: {}", self.rules.title(), self.page.name)
    }
}

fn search(rules: &'static dyn Rules, question: &str) -> Result<Vec<SmallRule>> {
    static INDEX: OnceLock<TextIndex> = OnceLock::new();
    let index = if let Some(built) = INDEX.get() {
        built
    } else {
        let document = |SmallRule { page, .. }| ([page.name.clone(), page.also.join(", "), page.lines.join(" ")], 1.0);
        let index = TextIndex::of(SmallRule::all().map(document))?;
        INDEX.get_or_init(|| index)
    };
    let (all, wanted) = (SmallRule::all().collect_vec(), text::words(question));
    let named = SmallRule::all_of(rules).filter(|rule| text::words(&rule.page.name) == wanted);
    let found = index.search(&lookup::phrases_of(question))?.into_iter().map(|number| all[number]);
    Ok(named.chain(found.filter(|rule| rule.rules.key() == rules.key())).unique_by(|rule| rule.key()).collect())
}

impl Library {
    /// The best first, of the game that the question names or else of the table here. None if it is for Dragon Dice.
    pub fn small_rules(&self, channel: ChannelId, question: &str) -> Result<Vec<SmallRule>> {
        let words = text::words(&text::clip(question, 200));
        let has = |marks: &[&str]| words.iter().any(|word| marks.contains(&word.as_str()));
        if let Some((rules, names, _)) = GAMES.into_iter().find(|(_, names, _)| has(names)) {
            let title = text::words(rules.title());
            let rest = words.iter().filter(|word| !title.contains(word) && !names.contains(&word.as_str())).join(" ");
            let found = search(rules, &rest)?;
            return Ok(if found.is_empty() { SmallRule::all_of(rules).collect() } else { found });
        }
        let by_word = GAMES.into_iter().find(|(.., own)| has(own)).map(|(rules, ..)| rules);
        let Some(rules) = self.tables.game_in(channel)?.or(by_word).filter(|rules| !rules.pages().is_empty()) else {
            return Ok(Vec::new());
        };
        if words.is_empty() {
            return Ok(SmallRule::all_of(rules).collect());
        }
        // An entry of Dragon Dice is still found by its very name, unless this game has a page of that name.
        let is_dragon_entry =
            lookup::find(Some(Category::Rule), question).is_ok_and(|entry| text::words(&entry.name()) == words);
        let mut own_names = rules.pages().iter().flat_map(|page| page.also.iter().chain([&page.name]));
        if is_dragon_entry && own_names.all(|name| text::words(name) != words) {
            return Ok(Vec::new());
        }
        search(rules, question)
    }
}
