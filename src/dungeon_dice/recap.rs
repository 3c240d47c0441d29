//! What a player has lost and gained since they last acted. `DuelGlance` is a file format.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::field::rival;
use super::rules::Duel;
use crate::game::{Seat, text};

/// By seat.
#[derive(Serialize, Deserialize)]
pub(super) struct DuelGlance([SideGlance; 2]);

#[derive(Serialize, Deserialize)]
struct SideGlance {
    life: u8,
    summons: usize,
    /// Each one's name and HP.
    monsters: Vec<(String, u8)>,
}

impl SideGlance {
    fn count(&self, name: &str) -> usize {
        self.monsters.iter().filter(|(other, _)| other == name).count()
    }

    fn hp(&self, name: &str) -> u16 {
        self.monsters.iter().filter(|(other, _)| other == name).map(|&(_, hp)| u16::from(hp)).sum()
    }
}

impl Duel {
    pub(super) fn glanced(&self) -> DuelGlance {
        DuelGlance([Seat(0), Seat(1)].map(|seat| SideGlance {
            life: self.side(seat).life,
            summons: self.side(seat).summoned.len(),
            monsters: self.monsters_of(seat).map(|monster| (monster.die.name.clone(), monster.hp)).collect(),
        }))
    }

    pub(super) fn changes_since(&self, seat: Seat, then: &DuelGlance, names: &[String]) -> Vec<String> {
        let (enemy, mut told) = (rival(seat), Vec::new());
        let (before, now) = (&then.0[seat.index()], &self.glanced().0[seat.index()]);
        if now.life < before.life {
            told.push(format!("Your Die Master was hit, and has {}.", text::plural(now.life, "life point")));
        }
        let mut lost = Vec::new();
        for name in before.monsters.iter().map(|(name, _)| name).unique() {
            match (before.count(name).saturating_sub(now.count(name)), before.hp(name).saturating_sub(now.hp(name))) {
                (0, 0) => {}
                (0, hp) => told.push(format!("Your {name} lost {hp} HP.")),
                (gone, _) => lost.extend(std::iter::repeat_n(name, gone)),
            }
        }
        if !lost.is_empty() {
            told.push(format!("You lost {}.", text::counted(lost)));
        }
        let summoned = self.side(enemy).summoned.get(then.0[enemy.index()].summons..).unwrap_or_default();
        if !summoned.is_empty() {
            told.push(format!(
                "{} summoned {}.",
                enemy.name(names),
                text::counted(summoned.iter().map(|die| &die.name))
            ));
        }
        let threats = self.monsters_of(enemy).filter(|monster| self.threatens(monster)).collect_vec();
        if !threats.is_empty() && self.active == seat {
            let threats = text::listed(threats.iter().map(|monster| monster.name()), "and");
            told.push(format!("⚠️ Your Die Master is within reach of {threats}."));
        }
        told
    }
}
