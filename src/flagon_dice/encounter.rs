//! Setting up a fight: who is in it, where they stand, and which side goes first.

use itertools::Itertools;

use super::adventure::Adventure;
use super::book::Class;
use super::creature::Creature;
use super::event::AdventureEvent;
use super::fight::{Fight, FightStep, Turn};
use super::grid::{Grid, USUAL_MAP};
use super::rolls::{DiceRoll, Ones};
use crate::game::{Dice, Error, Fault, Refusal, text};

const MOST_ENEMIES: usize = 12;
const LONGEST_ENEMY_LIST: usize = 500;
const MOST_TIES: usize = 100;
/// One entry for each hero, from the start again when they run out.
const USUAL_ENEMIES: [&str; 3] = ["Footpad", "2 Cellar Rat", "Poacher"];

/// What the game master asks for. Whatever is left out is ready-made.
#[derive(Clone, Debug, Default)]
pub struct Encounter {
    pub enemies: Option<String>,
    pub map: Option<String>,
    pub heroes_first: Option<bool>,
}

impl Adventure {
    pub fn begin_fight(
        &mut self,
        encounter: &Encounter,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) -> Result<(), Error> {
        self.require_no_fight("start another fight")?;
        let heroes = self.creatures.len();
        let grid = Grid::read(encounter.map.as_deref().unwrap_or(USUAL_MAP))?;
        if self.creatures.iter().all(|hero| hero.downed) {
            return Err(Refusal::new(
                "A fight needs a character who is standing. Players take one with /flagon join, and /flagon rest raises the Downed.",
            ).into());
        }
        let usual = USUAL_ENEMIES.iter().cycle().take(heroes).join(",");
        let enemies = self.read_enemies(encounter.enemies.as_deref().unwrap_or(&usual))?;
        self.take_places(&grid, &enemies)?;
        let heroes_first = match encounter.heroes_first {
            Some(chosen) => chosen,
            None => party_wins_roll_off(dice)?,
        };
        let mut order = (0..self.creatures.len()).collect_vec();
        if !heroes_first {
            order.rotate_left(heroes);
        }
        events.push(AdventureEvent::FightBegan { heroes_first });
        self.fight =
            Some(Fight { grid, now: order.len() - 1, order, round: 0, turn: Turn::default(), hazards: Vec::new() });
        self.steps = vec![FightStep::ChooseOrder(0)];
        Ok(self.play_on(dice, events)?)
    }

    fn read_enemies(&self, list: &str) -> Result<Vec<Class>, Refusal> {
        text::require_short("A list of enemies", list, LONGEST_ENEMY_LIST)?;
        let mut enemies = Vec::new();
        for (count, name) in text::split_list(list).into_iter().map(text::count_and_name) {
            let class = self.book().enemy(&name)?;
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
