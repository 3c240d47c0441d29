//! An army that a player keeps through an evening at a real table.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Scene;
use crate::dragon_dice::catalog::DieId;
use crate::game::{Line, Prompt, Refusal, Seat, Sheet, text};

/// The largest total that a prompt can ask for.
const MOST_DAMAGE: u16 = 255;

/// This is a file format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct KeptArmy {
    pub dice: Vec<DieId>,
    /// Where it stands, what is in force, and its dead.
    pub scene: Scene,
    /// Raised by each change, so that a second tap changes nothing.
    pub version: u32,
}

fn take(from: &mut Vec<DieId>, die: DieId) -> Result<DieId, Refusal> {
    let at = from
        .iter()
        .position(|&other| other == die)
        .ok_or_else(|| Refusal::new(format!("There is no {die} there any more.")))?;
    Ok(from.remove(at))
}

impl KeptArmy {
    pub fn health(&self) -> u16 {
        self.dice.iter().map(|die| die.health).sum()
    }

    pub fn sheet(&self, name: &str) -> Sheet {
        let mut sheet =
            Sheet { footer: self.scene.caption(), ..Sheet::titled(format!("{name}: {} health", self.health())) };
        sheet.lines.push(Line::plain(if self.dice.is_empty() {
            "No dice are left.".to_owned()
        } else {
            text::counted(&self.dice)
        }));
        sheet.section("Dead", (!self.scene.dead.is_empty()).then(|| Line::plain(text::counted(&self.scene.dead))));
        sheet
    }

    /// Takes whatever the damage leaves no choice about. Gives the health still to lose, and the dice that can go next.
    pub fn take_damage(&mut self, damage: u16) -> Result<(u16, Vec<DieId>), Refusal> {
        if damage.min(self.health()) > MOST_DAMAGE {
            return Err(Refusal::new(format!("An army may take at most {MOST_DAMAGE} damage at once.")));
        }
        let units = self.dice.iter().filter(|die| !die.is_item()).map(|&die| (die, die.health, die));
        let prompt = Prompt::up_to(Seat(0), (), damage, units).in_full();
        let dice = |picks: Vec<usize>| picks.into_iter().map(|pick| prompt.offers[pick].choice).collect_vec();
        match prompt.forced() {
            Some(picks) => dice(picks).into_iter().try_for_each(|die| self.kill(die)).map(|()| (0, Vec::new())),
            None => Ok((prompt.max, dice(prompt.additions(&[])))),
        }
    }

    pub fn kill(&mut self, die: DieId) -> Result<(), Refusal> {
        take(&mut self.dice, die).map(|die| self.scene.dead.push(die))
    }

    pub fn restore(&mut self, die: DieId) -> Result<(), Refusal> {
        take(&mut self.scene.dead, die).map(|die| self.dice.push(die))
    }

    /// Each unit with each dead one of its species and one more health.
    pub fn promotions(&self) -> Vec<(DieId, DieId)> {
        let pairs = self
            .dice
            .iter()
            .copied()
            .unique()
            .cartesian_product(self.scene.dead.iter().copied().unique().collect_vec());
        pairs
            .filter(|(unit, dead)| !unit.is_item() && unit.species == dead.species && unit.health + 1 == dead.health)
            .collect()
    }

    pub fn send(&mut self, die: DieId, to: &mut Self) -> Result<(), Refusal> {
        if to.dice.len() + to.scene.dead.len() >= super::MAX_DICE {
            return Err(Refusal::new(format!("An army may have at most {} dice.", super::MAX_DICE)));
        }
        take(&mut self.dice, die).map(|die| to.dice.push(die))
    }
}
