//! A dragon attack in progress, and what it takes to slay the attackers.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{ByKind, DragonFace, Kind};
use crate::dragon_dice::rules::{Army, Board, DragonId};
use crate::game::Sums;

/// A dragon's health, and its automatic saves, come in fives.
pub const DRAGON_HEALTH: u16 = 5;

/// The dragon attack at one terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DragonAttack {
    pub army: Army,
    #[serde(rename = "flights")]
    pub dragons: Vec<DragonRoll>,
}

/// One dragon's part in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DragonRoll {
    pub dragon: DragonId,
    pub prey: Prey,
    pub faces: Vec<DragonFace>,
    /// The damage that it deals.
    pub damage: u16,
    /// The damage that it takes from Bash.
    pub wounds: u16,
    /// An SAI has slain it. It falls when the blows land.
    #[serde(rename = "doomed")]
    pub slain_by_sai: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prey {
    Army,
    Dragon(DragonId),
    /// A controlled dragon, whose damage adds to its army's melee.
    Guarding,
    Nothing,
}

impl DragonRoll {
    /// The damage that slays it, in fives.
    pub fn toughness(&self, board: &Board) -> u16 {
        board[self.dragon].die.multiplier() + u16::from(!self.shows(board, DragonFace::Belly))
    }

    pub fn shows(&self, board: &Board, face: DragonFace) -> bool {
        self.faces.contains(&face) && board.rules.has(Source::Dragon(face))
    }
}

impl DragonAttack {
    /// The dragons that attack the army and are still to be reckoned with.
    pub fn attackers(&self) -> impl Iterator<Item = &DragonRoll> + Clone {
        self.dragons.iter().filter(|attacker| attacker.prey == Prey::Army && !attacker.slain_by_sai)
    }

    pub fn damage(&self) -> u16 {
        self.dragons
            .iter()
            .filter(|attacker| attacker.prey == Prey::Army)
            .map(|attacker| attacker.damage)
            .fold(0, u16::saturating_add)
    }

    /// The most toughness that these totals slay. Melee and missile never add up against one dragon.
    pub fn slayable(&self, board: &Board, totals: &ByKind<u16>) -> u16 {
        let counts = self.attackers().map(|attacker| attacker.toughness(board)).counts().into_iter().collect_vec();
        let slain = |by_melee: Vec<usize>| {
            let melee: u16 =
                counts.iter().zip(&by_melee).map(|(&(toughness, _), &slain)| toughness * slain as u16).sum();
            let rest = counts
                .iter()
                .zip(&by_melee)
                .flat_map(|(&(toughness, all), &slain)| std::iter::repeat_n(toughness, all - slain));
            (melee <= totals[Kind::Melee] / DRAGON_HEALTH)
                .then(|| melee + Sums::of(rest).largest_within(totals[Kind::Missile] / DRAGON_HEALTH))
        };
        counts.iter().map(|&(_, all)| 0..=all).multi_cartesian_product().filter_map(slain).max().unwrap_or(0)
    }

    /// The most dragons that these totals slay.
    pub fn most_slain(&self, board: &Board, totals: &ByKind<u16>) -> usize {
        let weakest_first = self.attackers().map(|attacker| attacker.toughness(board)).sorted().collect_vec();
        let slays = |dragons: &[u16]| {
            let by_melee = Sums::of(dragons.iter().copied()).largest_within(totals[Kind::Melee] / DRAGON_HEALTH);
            dragons.iter().sum::<u16>() - by_melee <= totals[Kind::Missile] / DRAGON_HEALTH
        };
        (1..=weakest_first.len()).take_while(|&count| slays(&weakest_first[..count])).count()
    }

    /// The steps of a budget that `slayable` may take. A dragon has one of three toughnesses.
    pub fn slayable_cost(&self) -> usize {
        60 * (2 + self.attackers().count() / 3).pow(3)
    }

    /// The toughness of the toughest one that these totals could slay.
    pub fn toughest_slayable(&self, board: &Board, totals: &ByKind<u16>) -> u16 {
        let blow = totals[Kind::Melee].max(totals[Kind::Missile]) / DRAGON_HEALTH;
        self.attackers()
            .map(|attacker| attacker.toughness(board))
            .filter(|&toughness| toughness <= blow)
            .max()
            .unwrap_or(0)
    }

    pub fn toughness(&self, board: &Board) -> u16 {
        self.attackers().map(|attacker| attacker.toughness(board)).sum()
    }
}
