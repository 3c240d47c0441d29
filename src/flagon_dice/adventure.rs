//! The party, and all that happens outside a fight. `Adventure` is a file format.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::ability::{AbilityEffect, AbilityTarget, Stat, Timing};
use super::book::{Book, Skill};
use super::creature::{Character, Creature, LONGEST_OPTION};
use super::event::AdventureEvent;
use super::fight::{Fight, FightStep};
use super::rolls::DiceRoll;
use crate::game::{Dice, Refusal, Seat, text};

pub const GAME_MASTER: Seat = Seat(0);
/// Six players and the game master, who may have a character too.
pub(super) const MOST_SEATS: usize = 7;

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
    pub steps: Vec<FightStep>,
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

    pub(super) fn named(&self, name: &str) -> Result<usize, Refusal> {
        text::require_short("A name", name, LONGEST_OPTION)?;
        let names = self.creatures.iter().map(|creature| &creature.name).enumerate().collect_vec();
        let &(at, _) = text::find_named(&names, name, |&(_, name)| name, "character or enemy")?;
        Ok(at)
    }

    pub(super) fn require_no_fight(&self, what: &str) -> Result<(), Refusal> {
        if self.fight.is_some() { Err(Refusal::new(format!("You cannot {what} during a fight."))) } else { Ok(()) }
    }

    /// The name, with a number after it if a creature other than `owner` has it.
    pub(super) fn unique_name(&self, wanted: &str, owner: Option<usize>) -> String {
        let others = self.creatures.iter().enumerate().filter(|&(at, _)| Some(at) != owner);
        let taken = others.map(|(_, other)| text::words(&other.name)).collect_vec();
        let numbered = (2..=taken.len() + 1).map(|number| format!("{wanted} {number}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names.find(|name| !taken.contains(&text::words(name))).unwrap_or_default()
    }

    /// Adds the seat's character to the party, or changes the one that it has.
    pub fn admit(
        &mut self,
        seat: Seat,
        player: &str,
        character: &Character,
        events: &mut Vec<AdventureEvent>,
    ) -> Result<(), Refusal> {
        let heroes = self.creatures.iter().filter(|creature| creature.is_hero()).count();
        let place = self.hero_of(seat).ok();
        let mut character = character.clone();
        if let Some(at) = place {
            self.require_no_fight("change your character")?;
            character.class.get_or_insert_with(|| self.creatures[at].class.name.clone());
        } else if heroes >= MOST_SEATS {
            return Err(Refusal::new(format!("A party may have at most {MOST_SEATS} characters.")));
        }
        let mut hero = Creature::of(&character, seat, player, heroes, self.book())?;
        hero.name = self.unique_name(&hero.name, place);
        if let Some(at) = place {
            hero = changed(&self.creatures[at], hero);
            self.creatures[at] = hero.clone();
        } else {
            self.creatures.push(hero.clone());
        }
        events.push(AdventureEvent::Joined(hero));
        Ok(())
    }

    pub fn check(
        &self,
        checkers: Checkers,
        skill: Skill,
        difficulty: u8,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) -> Result<(), Refusal> {
        let mut standing = match checkers {
            Checkers::Character(only) => self.creatures.get(only).into_iter().collect_vec(),
            Checkers::AnyOne | Checkers::Each => self.creatures.iter().filter(|creature| creature.is_hero()).collect(),
        };
        standing.retain(|creature| !creature.downed);
        if standing.is_empty() || !(2..=6).contains(&difficulty) {
            return Err(Refusal::new("A check needs a character who is not Downed, and a difficulty from 2 to 6."));
        }
        let mut results = Vec::new();
        for creature in standing {
            let points = creature.class.skills.get(&skill).copied().unwrap_or(0);
            let roll = DiceRoll::d6(1 + i16::from(points) + creature.bonus(Stat::CheckDice));
            let rolled = roll.throw(creature.ones(), dice);
            let (chance, passed) = (roll.chance(difficulty, creature.ones()), rolled.result >= difficulty);
            results.push(passed);
            events.push(AdventureEvent::Checked { who: creature.name.clone(), skill, rolled, chance, passed });
        }
        match checkers {
            Checkers::Character(_) => {}
            Checkers::AnyOne => events.push(AdventureEvent::PartyChecked(results.contains(&true))),
            Checkers::Each => events.push(AdventureEvent::PartyChecked(!results.contains(&false))),
        }
        Ok(())
    }

    /// It returns no item that was used.
    pub fn rest(&mut self, events: &mut Vec<AdventureEvent>) -> Result<(), Refusal> {
        self.require_no_fight("rest")?;
        for hero in &mut self.creatures {
            hero.downed = false;
            hero.conditions.clear();
            hero.health = hero.stat(Stat::MaxHealth);
            hero.mana = hero.stat(Stat::MaxMana);
        }
        events.push(AdventureEvent::Rested);
        Ok(())
    }

    /// Between fights there are no rounds and no spaces, so only healing can be used.
    pub(super) fn heal_between_fights(
        &mut self,
        seat: Seat,
        name: &str,
        target: Option<&str>,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) -> Result<(), Refusal> {
        text::require_short("A name", name, LONGEST_OPTION)?;
        self.require_no_fight("heal out of turn")?;
        let user = self.hero_of(seat)?;
        let target = match target {
            Some(name) => self.named(name)?,
            None => user,
        };
        let (healer, moves) = (&self.creatures[user], self.creatures[user].moves());
        let ability = text::find_named(&moves, name, |ability| &ability.name, "ability or item of yours")?;
        let heals = ability.effects.iter().all(|effect| matches!(effect, AbilityEffect::Heal(_)))
            && matches!(ability.action, Timing::Main | Timing::Bonus);
        let reaches = target == user || ability.target == AbilityTarget::Ally;
        if !heals || !reaches || healer.downed || !healer.can_pay(ability) {
            return Err(Refusal::new(
                "Between fights, only healing can be used, by a character who is standing and can pay for it.",
            ));
        }
        self.spend(user, ability, events);
        self.affect(user, target, ability, dice, events);
        self.judge(events);
        Ok(())
    }
}

/// A change within one class keeps the character's wounds and what is left of their items.
fn changed(old: &Creature, new: Creature) -> Creature {
    if old.class.name != new.class.name {
        return new;
    }
    Creature {
        health: old.health.min(new.health),
        mana: old.mana.min(new.mana),
        name: new.name,
        class: new.class,
        ..old.clone()
    }
}
