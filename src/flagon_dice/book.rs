//! Classes, enemies and items. An adventure stores its own copies, so these are a file format.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

use super::rolls::Roll;
use crate::game::{Refusal, text};

const MOST_ENTRIES: usize = 100;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum Stat {
    Armor,
    Speed,
    MaxHealth,
    MaxMana,
    HitDice,
    DamageDice,
    CheckDice,
    RerollOnes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    Damage(Roll),
    Heal(Roll),
    Change {
        stat: Stat,
        by: i8,
    },
    Push(u8),
    Dash(u8),
    /// The target's space hurts whoever starts a turn or ends a move there.
    Hazard(Roll),
}

/// A Training, a Spell and an item can each be used once a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Attack,
    Always,
    Training,
    Spell,
    Item,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    #[default]
    Main,
    Bonus,
    /// At the start of the creature's turn.
    Automatic,
    /// An item that rolls a missed attack again.
    AfterAMiss,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    #[default]
    #[serde(rename = "self")]
    Own,
    Ally,
    Enemy,
    /// Every enemy in range, each rolled for separately.
    Enemies,
}

fn one() -> u8 {
    1
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    #[serde(default)]
    pub kind: Kind,
    #[serde(default)]
    pub action: Action,
    #[serde(default)]
    pub mana: u8,
    #[serde(default)]
    pub health: u8,
    #[serde(default)]
    pub target: Target,
    #[serde(default = "one")]
    pub range: u8,
    /// The dice to hit, if it must.
    pub hit: Option<u8>,
    pub effects: Vec<Effect>,
    #[serde(default = "one")]
    pub rounds: u8,
    #[serde(default)]
    pub stacks: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub name: String,
    pub hit: u8,
    pub damage: Roll,
    #[serde(default = "one")]
    pub range: u8,
}

impl From<&Attack> for Ability {
    fn from(attack: &Attack) -> Self {
        let Attack { name, hit, damage, range } = attack.clone();
        Self {
            name,
            kind: Kind::Attack,
            action: Action::Main,
            mana: 0,
            health: 0,
            target: Target::Enemy,
            range,
            hit: Some(hit),
            effects: vec![Effect::Damage(damage)],
            rounds: 1,
            stacks: false,
        }
    }
}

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
    pub abilities: Vec<Ability>,
}

pub fn skills_fault(skills: &Skills) -> Option<&'static str> {
    (skills.values().map(|&points| u32::from(points)).sum::<u32>() != 3 || skills.values().any(|&points| points > 2))
        .then_some("needs three skill points, at most two in one skill")
}

fn name_fault(name: &str) -> Option<&'static str> {
    (text::words(name).is_empty() || name != text::tidy_name(name, 24) || name.contains([',', ';', '(']))
        .then_some("needs a name of 1 to 24 characters, with no commas or brackets")
}

impl Ability {
    fn faults(&self) -> impl Iterator<Item = String> + '_ {
        let is_passive = self.kind == Kind::Always || self.action == Action::Automatic;
        let faults = [
            (
                self.effects.len() > 6 || (self.effects.is_empty() && self.action != Action::AfterAMiss),
                "needs from one to six effects",
            ),
            (self.rounds == 0 || self.range == 0, "needs rounds and range of at least 1"),
            (
                self.action == Action::AfterAMiss && self.kind != Kind::Item,
                "can be used after a miss only if it is an item",
            ),
            (
                is_passive && (self.target != Target::Own || self.hit.is_some() || self.mana > 0 || self.health > 0),
                "is always on or automatic, so it can have no target, roll to hit or cost",
            ),
            (
                self.kind == Kind::Always && !self.effects.iter().all(|effect| matches!(effect, Effect::Change { .. })),
                "is always on, so its effects must all be changes",
            ),
        ];
        faults
            .into_iter()
            .filter(|fault| fault.0)
            .map(|fault| fault.1)
            .chain(name_fault(&self.name))
            .map(|fault| format!("“{}” {fault}.", text::clip(&self.name, 30)))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Book {
    #[serde(rename = "class")]
    pub classes: Vec<Class>,
    #[serde(rename = "item")]
    pub items: Vec<Ability>,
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
    pub fn with(&self, file: &str) -> Result<Self, Refusal> {
        fn merged<T: Clone>(old: &[T], new: Vec<T>, name: impl Fn(&T) -> &String) -> Vec<T> {
            let kept =
                old.iter().filter(|entry| new.iter().all(|other| text::words(name(other)) != text::words(name(entry))));
            [kept.cloned().collect(), new].concat()
        }
        let mut more: Self =
            text::from_toml(file).map_err(|why| Refusal::new(format!("That file cannot be read: {why}.")))?;
        more.items.iter_mut().for_each(|item| item.kind = Kind::Item);
        let book = Self {
            classes: merged(&self.classes, more.classes, |class| &class.name),
            items: merged(&self.items, more.items, |item| &item.name),
            enemies: merged(&self.enemies, more.enemies, |enemy| &enemy.name),
        };
        if book.classes.len() + book.items.len() + book.enemies.len() > MOST_ENTRIES {
            return Err(Refusal::new(format!(
                "An adventure may have at most {MOST_ENTRIES} classes, items and enemies in all."
            )));
        }
        let classes =
            book.classes.iter().map(|class| (class, true)).chain(book.enemies.iter().map(|enemy| (enemy, false)));
        let faults = classes
            .flat_map(|(class, is_hero)| book.faults_of(class, is_hero))
            .chain(book.items.iter().flat_map(Ability::faults))
            .take(10)
            .join("\n");
        if faults.is_empty() { Ok(book) } else { Err(Refusal::new(faults)) }
    }

    fn faults_of(&self, class: &Class, is_hero: bool) -> Vec<String> {
        let moves = class.attacks.iter().map(Ability::from).chain(class.abilities.iter().cloned()).collect_vec();
        let faults = [
            (
                class.health == 0 || class.speed == 0 || !(2..=6).contains(&class.armor),
                "needs some health, some speed, and armor from 2 to 6",
            ),
            (
                !(1..=3).contains(&class.attacks.len()) || class.abilities.len() > 4 || class.items.len() > 2,
                "needs one to three attacks, at most four abilities, and at most two items",
            ),
            (
                class.abilities.iter().any(|ability| ability.mana > class.mana),
                "has an ability that costs more mana than it has",
            ),
            (!moves.iter().map(|ability| &ability.name).all_unique(), "has two attacks or abilities of one name"),
        ];
        let own = faults
            .into_iter()
            .filter(|fault| fault.0)
            .map(|fault| fault.1)
            .chain(name_fault(&class.name))
            .chain(skills_fault(&class.skills).filter(|_| is_hero));
        let items = class.items.iter().filter_map(|name| self.item(name).err()).map(|missing| missing.to_string());
        own.map(|fault| format!("“{}” {fault}.", text::clip(&class.name, 30)))
            .chain(items)
            .chain(moves.iter().flat_map(Ability::faults))
            .collect()
    }

    pub fn class(&self, name: &str) -> Result<&Class, Refusal> {
        text::find_named(&self.classes, name, |class| &class.name, "class")
    }

    pub fn item(&self, name: &str) -> Result<&Ability, Refusal> {
        text::find_named(&self.items, name, |item| &item.name, "item")
    }
}
