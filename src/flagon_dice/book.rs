//! Classes, enemies and items. An adventure stores its own copies, so these are a file format.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

use super::ability::{AbilityKind, Attack, FlagonAbility, Timing};
use crate::game::Refusal;
use crate::game::text::{self, LONGEST_LOOKUP};

/// With the standard ones, it must leave room for the 87 that a file could always have.
const MOST_ENTRIES: usize = 120;
pub(super) const LONGEST_NAME: usize = 24;
const LONGEST_ROLE: usize = 200;
const MOST_ATTACKS: usize = 3;
pub(super) const MOST_ITEMS: usize = 2;
const MOST_FAULTS_TOLD: usize = 10;

pub(super) const NEEDS_SKILLS: &str = "needs three skill points, at most two in one skill";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumString, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
pub enum Skill {
    Athletics,
    Sneak,
    Notice,
    Convince,
    Expertise,
}

pub type Skills = BTreeMap<Skill, u8>;

/// An enemy is a class with no skills.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    #[serde(default)]
    pub role: String,
    pub health: u8,
    pub armor: u8,
    pub speed: u8,
    #[serde(default)]
    pub mana: u8,
    #[serde(default)]
    pub skills: Skills,
    #[serde(default)]
    pub items: Vec<String>,
    pub attacks: Vec<Attack>,
    #[serde(default)]
    pub abilities: Vec<FlagonAbility>,
}

pub(super) fn are_legal(skills: &Skills) -> bool {
    skills.values().all(|&points| points <= 2) && skills.values().sum::<u8>() == 3
}

/// What is wrong with a file, a sentence for each fault.
#[derive(Default)]
struct BookFaults(Vec<String>);

impl BookFaults {
    fn add(&mut self, name: &str, fault: &str) {
        self.0.push(format!("“{}” {fault}.", text::clip(name, 30)));
    }

    fn refuse_if_any(&self) -> Result<(), Refusal> {
        if self.0.is_empty() { Ok(()) } else { Err(Refusal::new(self.0.iter().take(MOST_FAULTS_TOLD).join("\n"))) }
    }

    fn check_name(&mut self, name: &str) {
        if let Some(fault) = text::name_fault(name, LONGEST_NAME) {
            self.add(name, &fault);
        }
    }

    fn check_ability_size(&mut self, ability: &FlagonAbility) {
        if ability.effects.len() > 6 || (ability.effects.is_empty() && ability.action != Timing::AfterAMiss) {
            self.add(&ability.name, "needs from one to six effects");
        }
        self.check_name(&ability.name);
    }

    fn check_class_size(&mut self, class: &Class) {
        self.check_name(&class.name);
        if class.role.chars().count() > LONGEST_ROLE {
            self.add(&class.name, &format!("needs a role of at most {LONGEST_ROLE} characters"));
        }
        if !(1..=MOST_ATTACKS).contains(&class.attacks.len())
            || class.abilities.len() > 4
            || class.items.len() > MOST_ITEMS
        {
            self.add(&class.name, "needs one to three attacks, at most four abilities, and at most two items");
            return;
        }
        if class.items.iter().any(|item| item.chars().count() > LONGEST_LOOKUP) {
            self.add(&class.name, &format!("needs to name each item in at most {LONGEST_LOOKUP} characters"));
        }
        for ability in class.moves() {
            self.check_ability_size(&ability);
        }
    }

    fn check_ability(&mut self, ability: &FlagonAbility) {
        for rule in ability.broken_rules() {
            self.add(&ability.name, rule);
        }
    }

    fn check_class(&mut self, class: &Class, book: &Book) {
        if class.health == 0 || class.speed == 0 || !(2..=6).contains(&class.armor) {
            self.add(&class.name, "needs some health, some speed, and armor from 2 to 6");
        }
        if class.abilities.iter().any(|ability| ability.mana > class.mana) {
            self.add(&class.name, "has an ability that costs more mana than it has");
        }
        if !class.moves().map(|ability| ability.name).all_unique() {
            self.add(&class.name, "has two attacks or abilities of one name");
        }
        for item in &class.items {
            if let Err(missing) = book.item(item) {
                self.0.push(missing.to_string());
            }
        }
        for ability in class.moves() {
            self.check_ability(&ability);
        }
    }
}

impl Class {
    /// Its attacks, and then its abilities.
    pub fn moves(&self) -> impl Iterator<Item = FlagonAbility> + '_ {
        self.attacks.iter().map(FlagonAbility::from).chain(self.abilities.iter().cloned())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Book {
    #[serde(rename = "class")]
    pub classes: Vec<Class>,
    #[serde(rename = "item")]
    pub items: Vec<FlagonAbility>,
    #[serde(rename = "enemy")]
    pub enemies: Vec<Class>,
}

impl Book {
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Book> = LazyLock::new(|| {
            Book::default()
                .with(include_str!("../../data/flagon-dice.toml"))
                .unwrap_or_else(|fault| panic!("the built-in book is broken: {fault}"))
        });
        &STANDARD
    }

    /// This book and a game master's file. An entry of the file replaces one of the same name.
    /// Only the file's entries are checked, since a stored book may be older than a limit.
    pub fn with(&self, file: &str) -> Result<Self, Refusal> {
        text::require_small_toml(file)?;
        let mut more: Self =
            text::from_toml(file).map_err(|why| Refusal::new(format!("That file cannot be read: {why}.")))?;
        for item in &mut more.items {
            item.kind = AbilityKind::Item;
        }
        more.check_count()?;
        more.check_sizes()?;
        let book = Self {
            classes: merged(&self.classes, &more.classes, |class| &class.name),
            items: merged(&self.items, &more.items, |item| &item.name),
            enemies: merged(&self.enemies, &more.enemies, |enemy| &enemy.name),
        };
        book.check_count()?;
        more.check_rules(&book)?;
        Ok(book)
    }

    fn check_count(&self) -> Result<(), Refusal> {
        if self.classes.len() + self.items.len() + self.enemies.len() > MOST_ENTRIES {
            return Err(Refusal::new(format!(
                "An adventure may have at most {MOST_ENTRIES} classes, items and enemies in all."
            )));
        }
        Ok(())
    }

    /// The length of each name and list. It comes before anything that compares or looks up names.
    fn check_sizes(&self) -> Result<(), Refusal> {
        let mut faults = BookFaults::default();
        for class in self.classes.iter().chain(&self.enemies) {
            faults.check_class_size(class);
        }
        for item in &self.items {
            faults.check_ability_size(item);
        }
        let classes = [&self.classes, &self.enemies].map(|list| list.iter().map(|class| &class.name).collect_vec());
        for names in classes.into_iter().chain([self.items.iter().map(|item| &item.name).collect()]) {
            for twin in names.into_iter().duplicates_by(|name| text::words(name)) {
                faults.add(twin, "is in the file twice. Rename one, or take it out");
            }
        }
        faults.refuse_if_any()
    }

    /// A class may carry any item of the `whole` book.
    fn check_rules(&self, whole: &Self) -> Result<(), Refusal> {
        let mut faults = BookFaults::default();
        for class in &self.classes {
            faults.check_class(class, whole);
            if !are_legal(&class.skills) {
                faults.add(&class.name, NEEDS_SKILLS);
            }
        }
        for enemy in &self.enemies {
            faults.check_class(enemy, whole);
        }
        for item in &self.items {
            faults.check_ability(item);
        }
        faults.refuse_if_any()
    }

    pub fn class(&self, name: &str) -> Result<&Class, Refusal> {
        text::find_named(&self.classes, name, |class| &class.name, "class")
    }

    pub fn item(&self, name: &str) -> Result<&FlagonAbility, Refusal> {
        text::find_named(&self.items, name, |item| &item.name, "item")
    }

    /// A game master's `own` enemies, this book's, and the standard ones that a stored book is too old to have.
    pub fn bestiary(&self, own: &[Class]) -> Vec<Class> {
        let all = own.iter().chain(&self.enemies).chain(&Self::standard().enemies);
        all.unique_by(|enemy| text::words(&enemy.name)).cloned().collect()
    }

    pub(super) fn check_name(name: &str) -> Result<(), Refusal> {
        let mut faults = BookFaults::default();
        faults.check_name(name);
        faults.refuse_if_any()
    }

    /// Holds one enemy to the rules of a file.
    pub(super) fn check_enemy(enemy: &Class) -> Result<(), Refusal> {
        let book = Self { enemies: vec![enemy.clone()], ..Self::default() };
        book.check_sizes()?;
        book.check_rules(Self::standard())
    }
}

fn merged<T: Clone>(old: &[T], new: &[T], name: impl Fn(&T) -> &String) -> Vec<T> {
    let replaced = new.iter().map(|entry| text::words(name(entry))).collect_vec();
    old.iter().filter(|entry| !replaced.contains(&text::words(name(entry)))).chain(new).cloned().collect()
}
