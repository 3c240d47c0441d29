//! The party, and all that happens outside a fight. `Adventure` and `Character` are a file format.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::book::{Ability, Action, Book, Class, Effect, Kind, Skill, Skills, Stat, Target, skills_fault};
use super::fight::{Fight, Step};
use super::grid::Space;
use super::rolls::{Roll, Rolled};
use crate::game::{Dice, Refusal, Seat, text};

pub const GAME_MASTER: Seat = Seat(0);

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

#[derive(Clone, Debug)]
pub enum Event {
    Joined(Creature),
    Checked {
        who: String,
        skill: Skill,
        rolled: Rolled,
        chance: f64,
        passed: bool,
    },
    PartyChecked(bool),
    Rested,
    FightBegan {
        heroes_first: bool,
    },
    TurnBegan {
        who: String,
        round: u32,
        is_hero: bool,
    },
    Moved {
        who: String,
        to: Space,
    },
    Used {
        who: String,
        what: String,
    },
    Attacked {
        target: String,
        rolled: Rolled,
        armor: u8,
        chance: f64,
    },
    Damaged {
        who: String,
        rolled: Rolled,
        left: u8,
    },
    Healed {
        who: String,
        rolled: Rolled,
        left: u8,
    },
    Changed {
        who: String,
        stat: Stat,
        by: i8,
        rounds: u8,
    },
    Hazard {
        at: Space,
        rounds: u8,
    },
    Downed(String),
    Raised(String),
    /// None if the game master stopped it.
    FightOver(Option<bool>),
    Overridden(String),
}

/// Who must pass a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checkers {
    Character(usize),
    AnyOne,
    Each,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adventure {
    /// None is the standard book.
    pub book: Option<Book>,
    /// In a fight, its enemies too.
    pub creatures: Vec<Creature>,
    pub fight: Option<Fight>,
    /// The step that a fight is waiting on, if there is one.
    pub steps: Vec<Step>,
    pub bot_runs_enemies: bool,
}

impl Adventure {
    pub fn new(book: Option<Book>) -> Self {
        Self { book, creatures: Vec::new(), fight: None, steps: Vec::new(), bot_runs_enemies: true }
    }

    pub fn book(&self) -> &Book {
        self.book.as_ref().unwrap_or(Book::standard())
    }

    pub fn hero_of(&self, seat: Seat) -> Result<usize, Refusal> {
        self.creatures
            .iter()
            .position(|creature| creature.seat == Some(seat))
            .ok_or_else(|| Refusal::new("You have no character here. Take one with /flagon join."))
    }

    pub fn named(&self, name: &str) -> Result<usize, Refusal> {
        let found = text::find_named(&self.creatures, name, |creature| &creature.name, "character or enemy")?;
        Ok(self.creatures.iter().position(|creature| std::ptr::eq(creature, found)).unwrap_or(0))
    }

    pub(super) fn out_of_a_fight(&self, what: &str) -> Result<(), Refusal> {
        if self.fight.is_some() { Err(Refusal::new(format!("You cannot {what} during a fight."))) } else { Ok(()) }
    }

    pub(super) fn unique_name(&self, wanted: &str, keeps: Option<usize>) -> String {
        let is_free = |name: &String| {
            self.creatures
                .iter()
                .enumerate()
                .all(|(at, other)| Some(at) == keeps || text::words(&other.name) != text::words(name))
        };
        [wanted.to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("{wanted} {number}")))
            .find(is_free)
            .unwrap_or_default()
    }

    /// A change within one class keeps the character's wounds and what is left of their items.
    pub fn admit(
        &mut self,
        seat: Seat,
        player: &str,
        character: &Character,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let place = self.hero_of(seat).ok();
        place.map_or(Ok(()), |_| self.out_of_a_fight("change your character"))?;
        let old = place.map(|at| self.creatures[at].clone());
        let character = Character {
            class: character.class.clone().or(old.as_ref().map(|old| old.class.name.clone())),
            ..character.clone()
        };
        let mut hero = Creature::of(
            &character,
            seat,
            player,
            self.creatures.iter().filter(|other| other.seat.is_some()).count(),
            self.book(),
        )?;
        hero.name = self.unique_name(&hero.name, place);
        if let Some(old) = old.filter(|old| old.class.name == hero.class.name) {
            hero = Creature {
                health: old.health.min(hero.health),
                mana: old.mana.min(hero.mana),
                name: hero.name,
                class: hero.class,
                ..old
            };
        }
        events.push(Event::Joined(hero.clone()));
        match place {
            Some(at) => self.creatures[at] = hero,
            None => self.creatures.push(hero),
        }
        Ok(())
    }

    pub fn check(
        &mut self,
        checkers: Checkers,
        skill: Skill,
        difficulty: u8,
        dice: &mut dyn Dice,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let rolls = |&(at, creature): &(usize, &Creature)| {
            !creature.downed
                && if let Checkers::Character(only) = checkers { only == at } else { creature.seat.is_some() }
        };
        let rollers = self.creatures.iter().enumerate().filter(rolls).map(|(_, creature)| creature).collect_vec();
        if rollers.is_empty() || !(2..=6).contains(&difficulty) {
            return Err(Refusal::new("A check needs a character who is not Downed, and a difficulty from 2 to 6."));
        }
        let mut passes = Vec::new();
        for creature in rollers {
            let roll = Roll::d6(
                1 + i16::from(creature.class.skills.get(&skill).copied().unwrap_or(0))
                    + creature.bonus(Stat::CheckDice),
            );
            let (rolled, chance) =
                (roll.throw(creature.rerolls_ones(), dice), roll.chance(difficulty, creature.rerolls_ones()));
            passes.push(rolled.result >= difficulty);
            events.push(Event::Checked {
                who: creature.name.clone(),
                skill,
                passed: rolled.result >= difficulty,
                rolled,
                chance,
            });
        }
        match checkers {
            Checkers::Character(_) => {}
            Checkers::AnyOne => events.push(Event::PartyChecked(passes.contains(&true))),
            Checkers::Each => events.push(Event::PartyChecked(!passes.contains(&false))),
        }
        Ok(())
    }

    /// It returns no item that was used.
    pub fn rest(&mut self, events: &mut Vec<Event>) -> Result<(), Refusal> {
        self.out_of_a_fight("rest")?;
        for hero in &mut self.creatures {
            (hero.downed, hero.conditions) = (false, Vec::new());
            (hero.health, hero.mana) = (hero.stat(Stat::MaxHealth), hero.stat(Stat::MaxMana));
        }
        events.push(Event::Rested);
        Ok(())
    }

    /// Between fights there are no rounds and no spaces, so only healing can be used.
    pub fn heal_between_fights(
        &mut self,
        seat: Seat,
        name: &str,
        target: Option<&str>,
        dice: &mut dyn Dice,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let user = self.hero_of(seat)?;
        let (moves, target) = (self.creatures[user].moves(), target.map_or(Ok(user), |name| self.named(name))?);
        let ability = text::find_named(&moves, name, |ability| &ability.name, "ability or item of yours")?;
        let heals = ability.effects.iter().all(|effect| matches!(effect, Effect::Heal(_)))
            && matches!(ability.action, Action::Main | Action::Bonus);
        if !heals
            || (ability.target != Target::Ally && target != user)
            || self.creatures[user].downed
            || !self.creatures[user].can_pay(ability)
        {
            return Err(Refusal::new(
                "Between fights, only healing can be used, by a character who is standing and can pay for it.",
            ));
        }
        self.creatures[user].pay(ability);
        events.push(Event::Used { who: self.creatures[user].name.clone(), what: ability.name.clone() });
        self.affect(user, target, ability, dice, events);
        self.judge(events);
        Ok(())
    }
}
