//! What only the game master may do. Each is told to the table, and so logged.

use super::adventure::Adventure;
use super::book::{MOST_ITEMS, Skill};
use super::commands::require_game_master;
use super::creature::{Creature, LONGEST_OPTION};
use super::event::{AdventureEvent, FightEnd};
use super::grid::Space;
use crate::game::{Dice, Error, Override, Refusal, Seat, text};

pub const NUMBERS: [&str; 15] = [
    "health",
    "max health",
    "mana",
    "max mana",
    "armor",
    "speed",
    "to hit",
    "damage bonus",
    "range",
    "rounds",
    "athletics",
    "sneak",
    "notice",
    "convince",
    "expertise",
];

pub fn number_in_words(number: &str) -> &str {
    match number {
        "to hit" => "dice to hit",
        "rounds" => "rounds left on the effects",
        _ => number,
    }
}

impl Adventure {
    pub fn overrule(
        &mut self,
        seat: Seat,
        change: &Override,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) -> Result<(), Error> {
        require_game_master(seat)?;
        let told = match change {
            Override::Number { who, number, value } => {
                text::require_short("A name", number, LONGEST_OPTION)?;
                let (at, number) = (self.named(who)?, text::words(number).join(" "));
                let creature = &mut self.creatures[at];
                let is_over = matches!(&number[..], "health" if *value > creature.class.health)
                    || matches!(&number[..], "mana" if *value > creature.class.mana);
                set_number(creature, &number, *value)?;
                let maximum = if is_over { ", which raises its maximum too" } else { "" };
                format!("sets the {} of {} to {value}{maximum}", number_in_words(&number), creature.name)
            }
            Override::Place { who, space } => self.place(who, space)?,
            Override::Give { who, item } => self.give(who, item)?,
            Override::BotRunsEnemies(by_bot) => {
                self.bot_runs_enemies = *by_bot;
                if *by_bot { "lets the bot run the enemies" } else { "runs the enemies" }.to_owned()
            }
            Override::EndFight if self.fight.is_none() => return Err(Refusal::new("There is no fight to end.").into()),
            Override::EndFight => "stops the fight".to_owned(),
            Override::RollChecks | Override::CallOffChecks if self.called.is_empty() => {
                return Err(Refusal::new("No check is waiting to be rolled.").into());
            }
            Override::RollChecks => "rolls for those who have not".to_owned(),
            Override::CallOffChecks if self.called.len() > 1 => format!("calls off {} checks", self.called.len()),
            Override::CallOffChecks => "calls off the check".to_owned(),
            Override::Book(file) => {
                self.book = Some(self.book().with(file)?);
                "adds classes, items or enemies from a file".to_owned()
            }
        };
        events.push(AdventureEvent::Overridden(told));
        match change {
            Override::EndFight => self.end_fight(FightEnd::Stopped, events),
            Override::RollChecks => self.roll_called_checks(dice, events),
            Override::CallOffChecks => self.called.clear(),
            _ => {}
        }
        Ok(self.carry_on(dice, events)?)
    }

    fn empty_space(&self, name: &str) -> Option<Space> {
        let mut floor = self.fight.as_ref()?.grid.floor().into_iter();
        floor.find(|&space| space.to_string().eq_ignore_ascii_case(name) && self.occupant(space).is_none())
    }

    /// A hero who joined the party during the fight enters it so, last in the order.
    fn place(&mut self, who: &str, space: &str) -> Result<String, Refusal> {
        text::require_short("A space", space, LONGEST_OPTION)?;
        let at = self.named(who)?;
        match (self.empty_space(space.trim()), &mut self.fight, &mut self.creatures[at]) {
            (Some(to), Some(fight), creature) if !creature.has_left() => {
                creature.at = Some(to);
                if !fight.order.contains(&at) {
                    fight.order.push(at);
                }
                Ok(format!("puts {} on {to}", creature.name))
            }
            _ => {
                Err(Refusal::new("That needs a fight, a creature that is still in it, and an empty space such as c4."))
            }
        }
    }

    fn give(&mut self, who: &str, item: &str) -> Result<String, Refusal> {
        text::require_short("A name", item, LONGEST_OPTION)?;
        let (at, item) = (self.named(who)?, self.book().item(item)?.clone());
        let creature = &mut self.creatures[at];
        if creature.items.len() >= MOST_ITEMS {
            return Err(Refusal::new("A character carries at most two items."));
        }
        let told = format!("gives {} {}", creature.name, item.name);
        creature.items.push(item);
        Ok(told)
    }
}

fn set_number(creature: &mut Creature, number: &str, value: u8) -> Result<(), Refusal> {
    let within = |least: u8, most: u8| {
        if (least..=most).contains(&value) {
            Ok(value)
        } else {
            Err(Refusal::new(format!("Its {number} can be from {least} to {most}.")))
        }
    };
    match number {
        "health" if creature.has_left() => return Err(Refusal::new("That enemy has left the grid.")),
        "health" => (creature.health, creature.class.health) = (value, creature.class.health.max(value)),
        "mana" => (creature.mana, creature.class.mana) = (value, creature.class.mana.max(value)),
        "max health" => creature.class.health = within(1, 255)?,
        "max mana" => creature.class.mana = value,
        "armor" | "armour" => creature.class.armor = within(2, 6)?,
        "speed" => creature.class.speed = within(1, 50)?,
        "to hit" => {
            for attack in &mut creature.class.attacks {
                attack.hit = within(1, 20)?;
            }
        }
        "damage bonus" => {
            for attack in &mut creature.class.attacks {
                attack.damage.bonus = within(0, 99)?;
            }
        }
        "range" => {
            for attack in &mut creature.class.attacks {
                attack.range = within(1, 13)?;
            }
        }
        "rounds" if value == 0 => creature.conditions.clear(),
        "rounds" => {
            for condition in &mut creature.conditions {
                condition.rounds = value;
            }
        }
        _ => {
            let Ok(skill) = number.parse::<Skill>() else {
                return Err(Refusal::new(format!("The numbers are {}.", text::listed(NUMBERS, "and"))));
            };
            creature.class.skills.insert(skill, within(0, 19)?);
        }
    }
    Ok(())
}
