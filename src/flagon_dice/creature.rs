//! A character or an enemy, and its numbers. These are a file format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ability::{AbilityEffect, AbilityKind, FlagonAbility, Stat};
use super::book::{Book, Class, LONGEST_NAME, NEEDS_SKILLS, Skill, Skills, are_legal};
use super::grid::Space;
use super::rolls::{DiceRoll, Ones};
use crate::game::{Refusal, Seat, text};

const MOST_RENAMED: usize = 100;
pub(super) const MOST_CONDITIONS: usize = 20;
/// For a name, a roll or a space that a player types.
pub(super) const LONGEST_OPTION: usize = 100;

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

impl Character {
    /// A kit, as a table keeps it.
    pub(super) fn read(kit: &str) -> Result<Self, Refusal> {
        text::require_small_toml(kit)?;
        let character: Self =
            text::from_toml(kit).map_err(|why| Refusal::new(format!("That character cannot be read: {why}.")))?;
        let renamed = character.renamed.iter().flat_map(|(old, new)| [old, new]);
        for name in character.name.iter().chain(&character.class).chain(renamed) {
            text::require_short("A name", name, LONGEST_OPTION)?;
        }
        Ok(character)
    }

    /// Gives an attack or ability the player's own name. The class's own name undoes that.
    pub fn rename(&mut self, original: &str, new: &str) -> Result<(), Refusal> {
        if original == new {
            self.renamed.remove(original);
            return Ok(());
        }
        if self.renamed.len() >= MOST_RENAMED && !self.renamed.contains_key(original) {
            return Err(Refusal::new(format!(
                "A character may have at most {MOST_RENAMED} renamed attacks and abilities. Give one its old name back first."
            )));
        }
        self.renamed.insert(original.to_owned(), text::tidy_name(new, LONGEST_NAME));
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Creature {
    pub name: String,
    /// None for an enemy.
    pub seat: Option<Seat>,
    pub class: Class,
    pub health: u8,
    pub mana: u8,
    pub items: Vec<FlagonAbility>,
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

    /// A character with no class gets the `nth` of the book.
    pub fn of(character: &Character, seat: Seat, player: &str, nth: usize, book: &Book) -> Result<Self, Refusal> {
        let mut class = match &character.class {
            Some(name) => book.class(name)?.clone(),
            None => book.classes[nth % book.classes.len()].clone(),
        };
        if let Some(skills) = &character.skills {
            class.skills.clone_from(skills);
        }
        if !are_legal(&class.skills) {
            return Err(Refusal::new(format!("A character {NEEDS_SKILLS}.")));
        }
        let attacks = class.attacks.iter_mut().map(|attack| &mut attack.name);
        for name in attacks.chain(class.abilities.iter_mut().map(|ability| &mut ability.name)) {
            if let Some(own) = character.renamed.get(name) {
                *name = text::tidy_name(own, LONGEST_NAME);
            }
        }
        let name = text::tidy_name(character.name.as_deref().unwrap_or(player), LONGEST_NAME);
        Ok(Self::new(name, Some(seat), &class, book))
    }

    /// Its attacks, its abilities, then its items.
    /// Stored steps and posted buttons name a move by its place here, so a new sort of move goes at the end.
    pub fn moves(&self) -> Vec<FlagonAbility> {
        self.class.moves().chain(self.items.iter().cloned()).collect()
    }

    pub fn is_hero(&self) -> bool {
        self.seat.is_some()
    }

    /// A Downed hero keeps their space, and a Downed enemy is gone.
    pub(super) fn has_left(&self) -> bool {
        self.downed && !self.is_hero()
    }

    pub(super) fn is_ally_of(&self, other: &Self) -> bool {
        self.is_hero() == other.is_hero()
    }

    /// What its conditions add, and its abilities that are always on, unless it is Downed.
    pub(super) fn bonus(&self, wanted: Stat) -> i16 {
        let conditions = self.conditions.iter().filter(|condition| condition.stat == wanted);
        let mut total: i32 = conditions.map(|condition| i32::from(condition.by)).sum();
        if !self.downed {
            let always = self.class.abilities.iter().filter(|ability| ability.kind == AbilityKind::Always);
            for effect in always.flat_map(|ability| &ability.effects) {
                if let AbilityEffect::Change { stat, by } = *effect
                    && stat == wanted
                {
                    total += i32::from(by);
                }
            }
        }
        total.clamp(-255, 255) as i16
    }

    pub fn stat(&self, stat: Stat) -> u8 {
        self.stat_with(stat, 0)
    }

    /// Whether a limit keeps this change from showing, as that of 6 does for Armor.
    pub(super) fn is_unmoved_by(&self, stat: Stat, by: i8) -> bool {
        matches!(stat, Stat::Armor | Stat::Speed) && self.stat_with(stat, by) == self.stat(stat)
    }

    fn stat_with(&self, stat: Stat, change: i8) -> u8 {
        let (base, least, most) = match stat {
            Stat::Armor => (self.class.armor, 2, 6),
            Stat::Speed => (self.class.speed, 1, 50),
            Stat::MaxHealth => (self.class.health, 0, 255),
            _ => (self.class.mana, 0, 255),
        };
        (i16::from(base) + self.bonus(stat) + i16::from(change)).clamp(least, most) as u8
    }

    pub(super) fn ones(&self) -> Ones {
        if self.bonus(Stat::RerollOnes) > 0 { Ones::Rerolled } else { Ones::Kept }
    }

    pub(super) fn is_worn(&self) -> bool {
        self.health < self.stat(Stat::MaxHealth) || self.mana < self.stat(Stat::MaxMana)
    }

    /// Healing alone is no use to the unhurt.
    pub fn gains_by(&self, ability: &FlagonAbility) -> bool {
        self.health < self.stat(Stat::MaxHealth)
            || !ability.effects.iter().all(|effect| matches!(effect, AbilityEffect::Heal(_)))
    }

    /// As the end of a sentence that begins with the ability's name.
    pub(super) fn lacks_for(&self, ability: &FlagonAbility) -> Option<String> {
        let (cost, what, left) = if ability.mana > self.mana {
            (ability.mana, "Mana", self.mana)
        } else {
            (ability.health, "Health", self.health)
        };
        (cost > left).then(|| format!("costs {cost} {what}, and {} has {left}", self.name))
    }

    pub fn check_roll(&self, skill: Skill) -> DiceRoll {
        let points = self.class.skills.get(&skill).copied().unwrap_or(0);
        DiceRoll::d6(1 + i16::from(points) + self.bonus(Stat::CheckDice))
    }

    pub fn check_chance(&self, skill: Skill, difficulty: u8) -> f64 {
        self.check_roll(skill).chance(difficulty, self.ones())
    }

    pub(super) fn pay(&mut self, ability: &FlagonAbility) {
        self.mana -= ability.mana;
        self.health -= ability.health;
        if let Some(used) = self.items.iter().position(|item| item == ability) {
            self.items.remove(used);
        }
    }

    pub(super) fn heal(&mut self, amount: u8) {
        self.health = self.health.saturating_add(amount).min(self.stat(Stat::MaxHealth));
    }
}
