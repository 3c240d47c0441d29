//! The state of a game of Dungeon Dice Monsters, and what can happen in one. `Duel` and `Step` are a file format.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::ability::{Crest, Type};
use super::field::{DuelField, Net, Square, rival};
use super::piece::{DuelPiece, Reaction};
use super::set::DungeonDie;
use crate::game::{Dice, Numbered, Outcome, Seat};

pub(super) const MOST_SUMMONS: usize = 10;
const MOST_CRESTS: u8 = 99;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duelist {
    pub pool: Vec<DungeonDie>,
    pub summoned: Vec<DungeonDie>,
    pub crests: [u8; 5],
    pub life: u8,
    /// The dice that they rolled last.
    #[serde(default)]
    pub rolled: Vec<DungeonDie>,
}

impl Duelist {
    pub(super) fn monsters_summoned(&self) -> impl Iterator<Item = &DungeonDie> {
        self.summoned.iter().filter(|die| die.kind != Type::Item)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    pub sides: [Duelist; 2],
    pub field: DuelField,
    pub pieces: Vec<DuelPiece>,
    pub active: Seat,
    pub turn: u32,
    /// Turns since the last summon or loss of HP or life, this one included.
    pub quiet_turns: u32,
    /// The one step that is waiting.
    pub steps: [DuelStep; 1],
    pub outcome: Option<Outcome>,
}

/// Dice are named by their place in the active pool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DuelStep {
    ChooseDice,
    ChooseSummon(Vec<usize>),
    ChooseSite(usize),
    PreviewNet(usize, Net),
    Command,
    ChooseSquare(Square),
    AnswerAttack { attacker: Square, target: Square, power: u8 },
}

#[derive(Clone, Debug)]
pub enum DuelEvent {
    TurnBegan(u32, Seat),
    Rolled(Seat, Vec<(DungeonDie, u8)>),
    NoRoom,
    Previewed,
    Summoned(DuelPiece),
    Moved { piece: DuelPiece, to: Square, cost: u8 },
    Attacked { attacker: DuelPiece, target: DuelPiece, power: u8 },
    Reacted(DuelPiece, Reaction),
    Hurt { piece: DuelPiece, amount: u8, left: u8 },
    Ability { user: DuelPiece, on: Option<DuelPiece> },
    MasterHit { attacker: DuelPiece, left: u8 },
    SetComplete,
    DeadPosition,
}

impl Duel {
    pub fn new(
        pools: [Vec<DungeonDie>; 2],
        field: DuelField,
        dice: &mut dyn Dice,
        events: &mut Vec<DuelEvent>,
    ) -> Self {
        let sides =
            pools.map(|pool| Duelist { pool, summoned: Vec::new(), crests: [0; 5], life: 3, rolled: Vec::new() });
        let active = Seat(dice.roll(&Numbered("Who starts", 2)));
        events.push(DuelEvent::TurnBegan(1, active));
        Self {
            sides,
            field,
            pieces: Vec::new(),
            active,
            turn: 1,
            quiet_turns: 1,
            steps: [DuelStep::ChooseDice],
            outcome: None,
        }
    }

    pub fn step(&self) -> &DuelStep {
        &self.steps[0]
    }

    pub fn side(&self, seat: Seat) -> &Duelist {
        &self.sides[seat.index()]
    }

    pub fn crests(&self, seat: Seat, crest: Crest) -> u8 {
        self.side(seat).crests[crest as usize]
    }

    pub(super) fn bank(&mut self, seat: Seat, crest: Crest, count: u8) {
        self.sides[seat.index()].crests[crest as usize] =
            self.crests(seat, crest).saturating_add(count).min(MOST_CRESTS);
    }

    pub(super) fn pay(&mut self, seat: Seat, crest: Crest, count: u8) {
        self.sides[seat.index()].crests[crest as usize] = self.crests(seat, crest).saturating_sub(count);
    }

    pub fn asked(&self) -> Option<Seat> {
        match (self.outcome, self.step()) {
            (Some(_), _) => None,
            (None, DuelStep::AnswerAttack { .. }) => Some(rival(self.active)),
            (None, _) => Some(self.active),
        }
    }
}
