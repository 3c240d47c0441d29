//! What a player has lost and gained since they last acted. `DuelGlance` is a file format.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::ability::Crest;
use super::field::rival;
use super::piece::DuelPiece;
use super::rules::Duel;
use crate::game::{Seat, text};

/// In movement crests.
const A_USUAL_FACE: u8 = 2;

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
        if self.active == seat {
            told.extend(self.danger_from(enemy));
        }
        told
    }

    /// The enemy rolls before it moves, so a monster that is only a roll short is a danger too.
    fn danger_from(&self, enemy: Seat) -> Option<String> {
        let threats = |duel: &Self| {
            let names = duel.monsters_of(enemy).filter(|it| duel.threatens(it)).map(DuelPiece::name).collect_vec();
            (!names.is_empty()).then(|| text::listed(names, "and"))
        };
        if let Some(threats) = threats(self) {
            return Some(format!("⚠️ Your Die Master is within reach of {threats}."));
        }
        let mut after_a_roll = self.clone();
        after_a_roll.bank(enemy, Crest::Movement, A_USUAL_FACE);
        let threats = threats(&after_a_roll)?;
        Some(format!("⚠️ A roll of {A_USUAL_FACE} movement puts your Die Master within reach of {threats}."))
    }
}
