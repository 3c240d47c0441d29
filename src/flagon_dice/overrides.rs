//! What only the game master may do. Each is told to the table, and so logged.

use super::adventure::{Adventure, Event};
use super::book::Skill;
use super::commands::require_game_master;
use super::fight::Step;
use crate::game::{Dice, Override, Refusal, Seat, text};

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

impl Adventure {
    pub fn overrule(
        &mut self,
        seat: Seat,
        change: &Override,
        dice: &mut dyn Dice,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        require_game_master(seat)?;
        let told = match change {
            Override::Number { who, number, value } => self.set_number(who, number, *value)?,
            Override::Place { who, space } => {
                let (at, floor) =
                    (self.named(who)?, self.fight.as_ref().map(|fight| fight.grid.floor()).unwrap_or_default());
                let to = floor.into_iter().find(|&floor| {
                    floor.to_string().eq_ignore_ascii_case(space.trim()) && self.occupant(floor).is_none()
                });
                let to = to.filter(|_| self.creatures[at].seat.is_some() || !self.creatures[at].downed).ok_or_else(
                    || {
                        Refusal::new(
                            "That needs a fight, a creature that is still in it, and an empty space such as c4.",
                        )
                    },
                )?;
                self.creatures[at].at = Some(to);
                self.fight.iter_mut().filter(|fight| !fight.order.contains(&at)).for_each(|fight| fight.order.push(at));
                format!("puts {} on {to}", self.creatures[at].name)
            }
            Override::Give { who, item } => {
                let (at, item) = (self.named(who)?, self.book().item(item)?.clone());
                if self.creatures[at].items.len() >= 2 {
                    return Err(Refusal::new("A character carries at most two items."));
                }
                self.creatures[at].items.push(item.clone());
                format!("gives {} {}", self.creatures[at].name, item.name)
            }
            Override::BotRunsEnemies(by_bot) => {
                self.bot_runs_enemies = *by_bot;
                if *by_bot { "lets the bot run the enemies" } else { "runs the enemies" }.to_owned()
            }
            Override::EndFight if self.fight.is_none() => return Err(Refusal::new("There is no fight to end.")),
            Override::EndFight => "stops the fight".to_owned(),
            Override::Book(file) => {
                self.book = Some(self.book().with(file)?);
                "adds classes, items or enemies from a file".to_owned()
            }
        };
        events.push(Event::Overridden(told));
        if matches!(change, Override::EndFight) {
            self.end_fight(None, events);
        }
        self.resume(dice, events);
        Ok(())
    }

    /// Goes on after a change that no prompt asked for. A half-made choice is made again.
    pub(super) fn resume(&mut self, dice: &mut dyn Dice, events: &mut Vec<Event>) {
        if let [step @ (Step::ChooseSpace | Step::ChooseTarget(_))] = &mut self.steps[..] {
            *step = Step::TakeTurn;
        }
        self.judge(events);
        self.run_on(dice, events);
    }

    fn set_number(&mut self, who: &str, number: &str, value: u8) -> Result<String, Refusal> {
        let (at, number) = (self.named(who)?, text::words(number).join(" "));
        let (creature, within) = (&mut self.creatures[at], |least: u8, most: u8| {
            if (least..=most).contains(&value) {
                Ok(value)
            } else {
                Err(Refusal::new(format!("Its {number} can be from {least} to {most}.")))
            }
        });
        match (number.as_str(), number.parse::<Skill>()) {
            ("health", _) if creature.seat.is_none() && creature.downed => {
                return Err(Refusal::new("That enemy has left the grid."));
            }
            ("health", _) => (creature.health, creature.class.health) = (value, creature.class.health.max(value)),
            ("mana", _) => (creature.mana, creature.class.mana) = (value, creature.class.mana.max(value)),
            ("max health", _) => creature.class.health = within(1, 255)?,
            ("max mana", _) => creature.class.mana = value,
            ("armor" | "armour", _) => creature.class.armor = within(2, 6)?,
            ("speed", _) => creature.class.speed = within(1, 50)?,
            ("to hit", _) => {
                within(1, 20).map(|dice| creature.class.attacks.iter_mut().for_each(|attack| attack.hit = dice))?
            }
            ("damage bonus", _) => within(0, 99)
                .map(|bonus| creature.class.attacks.iter_mut().for_each(|attack| attack.damage.bonus = bonus))?,
            ("range", _) => {
                within(1, 13).map(|range| creature.class.attacks.iter_mut().for_each(|attack| attack.range = range))?
            }
            ("rounds", _) => {
                creature.conditions.iter_mut().for_each(|condition| condition.rounds = value);
                creature.conditions.retain(|condition| condition.rounds > 0);
            }
            (_, Ok(skill)) => drop(creature.class.skills.insert(skill, within(0, 19)?)),
            _ => return Err(Refusal::new(format!("The numbers are {}.", text::listed(NUMBERS, "and")))),
        }
        Ok(format!("sets the {number} of {} to {value}", creature.name))
    }
}
