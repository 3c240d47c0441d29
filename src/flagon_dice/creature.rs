//! A character or an enemy, and its numbers. These are a file format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::book::{Ability, Book, Class, Effect, Kind, Skills, Stat, skills_fault};
use super::grid::Space;
use crate::game::{Refusal, Seat, text};

/// What a player chooses, and takes from one adventure to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Character {
    pub name: Option<String>,
    pub class: Option<String>,
    pub skills: Option<Skills>,
    /// From the class's name for an attack or ability, to the player's.
    pub renamed: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Creature {
    pub name: String,
    /// None for an enemy.
    pub seat: Option<Seat>,
    pub class: Class,
    pub health: u8,
    pub mana: u8,
    pub items: Vec<Ability>,
    /// It is judged when an action has ended, and not in the middle of one.
    pub downed: bool,
    pub at: Option<Space>,
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub name: String,
    pub stat: Stat,
    pub by: i8,
    pub causer: usize,
    pub rounds: u8,
}

impl Creature {
    pub fn new(name: String, seat: Option<Seat>, class: &Class, book: &Book) -> Self {
        let items = class.items.iter().filter_map(|name| book.item(name).ok()).cloned().collect();
        Self {
            name,
            seat,
            class: class.clone(),
            health: class.health,
            mana: class.mana,
            items,
            downed: false,
            at: None,
            conditions: Vec::new(),
        }
    }

    /// A character with no class gets the one whose turn it is, so that a ready-made party is mixed.
    pub fn of(character: &Character, seat: Seat, player: &str, nth: usize, book: &Book) -> Result<Self, Refusal> {
        let mut class = character
            .class
            .as_ref()
            .map_or(Ok(&book.classes[nth % book.classes.len()]), |name| book.class(name))?
            .clone();
        class.skills = character.skills.clone().unwrap_or(class.skills);
        if let Some(fault) = skills_fault(&class.skills) {
            return Err(Refusal::new(format!("A character {fault}.")));
        }
        for name in class
            .attacks
            .iter_mut()
            .map(|attack| &mut attack.name)
            .chain(class.abilities.iter_mut().map(|ability| &mut ability.name))
        {
            *name = character.renamed.get(name).map_or_else(|| name.clone(), |own| text::tidy_name(own, 24));
        }
        Ok(Self::new(text::tidy_name(character.name.as_deref().unwrap_or(player), 24), Some(seat), &class, book))
    }

    /// Its attacks, its abilities, then its items.
    /// Stored steps and posted buttons name a move by its place here, so a new sort of move goes at the end.
    pub fn moves(&self) -> Vec<Ability> {
        self.class
            .attacks
            .iter()
            .map(Ability::from)
            .chain(self.class.abilities.iter().chain(&self.items).cloned())
            .collect()
    }

    pub fn is_ally_of(&self, other: &Self) -> bool {
        self.seat.is_some() == other.seat.is_some()
    }

    pub fn bonus(&self, wanted: Stat) -> i16 {
        let always = self
            .class
            .abilities
            .iter()
            .filter(|ability| ability.kind == Kind::Always && !self.downed)
            .flat_map(|ability| &ability.effects);
        let always =
            always.filter_map(|effect| if let Effect::Change { stat, by } = *effect { Some((stat, by)) } else { None });
        let all = always.chain(self.conditions.iter().map(|condition| (condition.stat, condition.by)));
        all.filter(|&(stat, _)| stat == wanted).map(|(_, by)| i32::from(by)).sum::<i32>().clamp(-255, 255) as i16
    }

    pub fn stat(&self, stat: Stat) -> u8 {
        let (base, least, most) = match stat {
            Stat::Armor => (self.class.armor, 2, 6),
            Stat::Speed => (self.class.speed, 1, 50),
            Stat::MaxHealth => (self.class.health, 0, 255),
            _ => (self.class.mana, 0, 255),
        };
        (i16::from(base) + self.bonus(stat)).clamp(least, most) as u8
    }

    pub fn rerolls_ones(&self) -> bool {
        self.bonus(Stat::RerollOnes) > 0
    }

    pub fn can_pay(&self, ability: &Ability) -> bool {
        ability.mana <= self.mana && ability.health <= self.health
    }

    pub(super) fn pay(&mut self, ability: &Ability) {
        (self.mana, self.health) = (self.mana - ability.mana, self.health - ability.health);
        self.items.iter().position(|item| item == ability).map(|at| self.items.remove(at));
    }

    pub(super) fn heal(&mut self, amount: u8) {
        self.health = self.health.saturating_add(amount).min(self.stat(Stat::MaxHealth));
    }
}
