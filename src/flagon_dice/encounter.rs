//! Setting up a fight: who is in it, where they stand, and which side goes first.

use itertools::Itertools;

use super::adventure::Adventure;
use super::book::Class;
use super::creature::Creature;
use super::event::AdventureEvent;
use super::fight::{Fight, FightStep, FightTally, Turn};
use super::grid::Grid;
use super::maps::grid_of;
use super::rolls::{DiceRoll, Ones};
use crate::game::{Dice, Encounter, Error, Fault, Refusal, text};

pub const MOST_ENEMIES: usize = 12;
const LONGEST_ENEMY_LIST: usize = 500;
const MOST_TIES: usize = 100;
/// One entry for each hero, from the start again when they run out.
const USUAL_ENEMIES: [&str; 3] = ["Footpad", "2 Cellar Rat", "Poacher"];

impl Adventure {
    /// The list that a fight gets if its game master gives none.
    pub fn usual_enemies(&self) -> String {
        let heroes = self.creatures.iter().filter(|creature| creature.is_hero()).count();
        USUAL_ENEMIES.iter().cycle().take(heroes.max(1)).join(", ")
    }

    pub fn begin_fight(
        &mut self,
        encounter: &Encounter,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) -> Result<(), Error> {
        self.require_no_fight("start another fight")?;
        if self.creatures.iter().all(|hero| hero.downed) {
            return Err(Refusal::new(
                "A fight needs a character who is standing. Players take one with /flagon join, and /flagon rest raises the Downed.",
            ).into());
        }
        let heroes = self.creatures.len();
        self.set_out(encounter)?;
        self.roll_called_checks(dice, events);
        self.bot_runs_enemies = encounter.bot_runs_enemies.unwrap_or(self.bot_runs_enemies);
        let heroes_first = match encounter.heroes_first {
            Some(chosen) => chosen,
            None => party_wins_roll_off(dice)?,
        };
        if let (Some(fight), false) = (&mut self.fight, heroes_first) {
            fight.order.rotate_left(heroes);
        }
        let enemies = text::counted(self.creatures[heroes..].iter().map(|enemy| &enemy.class.name));
        events.push(AdventureEvent::FightBegan { heroes_first, enemies });
        Ok(self.play_on(dice, events)?)
    }

    /// Puts everyone on the map, with the party first in the order.
    pub(super) fn set_out(&mut self, encounter: &Encounter) -> Result<(), Refusal> {
        let (grid, enemies) = (grid_of(encounter.map.as_deref())?, self.enemies_of(encounter)?);
        self.take_places(&grid, &enemies)?;
        let order = (0..self.creatures.len()).collect_vec();
        let (turn, hazards, tally) = (Turn::default(), Vec::new(), Some(FightTally::default()));
        self.fight = Some(Fight { grid, now: order.len() - 1, order, round: 0, turn, hazards, tally });
        self.steps = vec![FightStep::ChooseOrder(0)];
        Ok(())
    }

    /// An `Encounter` is shared by the games, so it carries the game master's own enemies as JSON.
    pub fn bestiary_of(&self, encounter: &Encounter) -> Vec<Class> {
        let own = encounter.own_enemies.iter().filter_map(|kept| serde_json::from_str(kept).ok()).collect_vec();
        self.book().bestiary(&own)
    }

    pub fn enemies_of(&self, encounter: &Encounter) -> Result<Vec<Class>, Refusal> {
        let list = encounter.enemies.clone().unwrap_or_else(|| self.usual_enemies());
        text::require_short("A list of enemies", &list, LONGEST_ENEMY_LIST)?;
        let (bestiary, mut enemies) = (self.bestiary_of(encounter), Vec::new());
        let is_in_a_name = bestiary.iter().any(|enemy| enemy.name.contains(" and "));
        let list = if is_in_a_name { list } else { list.replace(" and ", ", ") };
        for (count, name) in text::read_counted(&list, bestiary.iter().map(|enemy| &enemy.name)) {
            let class = text::find_named(&bestiary, &name, |enemy| &enemy.name, "enemy")?;
            if count > MOST_ENEMIES - enemies.len() {
                return Err(wrong_number());
            }
            enemies.extend(std::iter::repeat_n(class, count).cloned());
        }
        Ok(enemies)
    }

    /// The party starts from the bottom of the map, and its enemies from the top.
    fn take_places(&mut self, grid: &Grid, enemies: &[Class]) -> Result<(), Refusal> {
        let (heroes, floor) = (self.creatures.len(), grid.floor());
        if enemies.is_empty() || floor.len() < heroes + enemies.len() {
            return Err(wrong_number());
        }
        for class in enemies {
            self.creatures.push(Creature::new(self.unique_name(&class.name, None), None, class, self.book()));
        }
        let spaces = floor[..heroes].iter().chain(floor.iter().rev());
        for (creature, &space) in self.creatures.iter_mut().zip(spaces) {
            creature.at = Some(space);
        }
        Ok(())
    }
}

fn wrong_number() -> Refusal {
    Refusal::new(format!("A fight has from 1 to {MOST_ENEMIES} enemies, and its map needs a free space for everyone."))
}

/// Each side rolls one die, and a tie is rolled again.
fn party_wins_roll_off(dice: &mut dyn Dice) -> Result<bool, Fault> {
    let mut roll = || DiceRoll::d6(1).throw(Ones::Kept, dice).result;
    for _ in 0..MOST_TIES {
        let (party, enemies) = (roll(), roll());
        if party != enemies {
            return Ok(party > enemies);
        }
    }
    Err(Fault::past_limit(format!("the roll for who goes first is tied more than the limit of {MOST_TIES} times")))
}
