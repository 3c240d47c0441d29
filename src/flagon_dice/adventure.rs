//! The party, and all that happens outside a fight. `Adventure` is a file format.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::book::{Action, Book, Effect, Skill, Stat, Target};
use super::creature::{Character, Creature};
use super::fight::{Fight, Step};
use super::grid::Space;
use super::rolls::{Roll, Rolled};
use crate::game::{Dice, Refusal, Seat, text};

pub const GAME_MASTER: Seat = Seat(0);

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
