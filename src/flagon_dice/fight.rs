//! The state of a fight, and what can be chosen in one. `Fight` and `Step` are a file format.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::ability::{AbilityEffect, AbilityKind, FlagonAbility};
use super::grid::{Grid, Space};
use super::rolls::DiceRoll;

pub(super) const MOST_HAZARDS: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub grid: Grid,
    /// Places in the adventure's creatures: all of one side, then all of the other.
    pub order: Vec<usize>,
    pub now: usize,
    pub round: u32,
    pub turn: Turn,
    pub hazards: Vec<Hazard>,
    /// A fight that began in format 1 has none.
    #[serde(default)]
    pub tally: Option<FightTally>,
}

/// What each creature has done, by its place among the creatures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FightTally {
    /// The damage that it has rolled against the other side.
    pub dealt: Vec<u32>,
    /// The Health that it has given back.
    pub healed: Vec<u32>,
}

/// Something that is about to happen, in the turn of the creature that acts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Due {
    /// The actor stands on a hazard.
    Burn(Hazard),
    Automatic(FlagonAbility),
    /// An action comes to one of its targets, and rolls to hit if it must.
    Strike(FlagonAbility, usize),
    Effect(FlagonAbility, usize, AbilityEffect),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub moved: u8,
    pub dashed: u8,
    pub moves_twice: bool,
    pub main_used: bool,
    pub used: Vec<AbilityKind>,
    /// The game master has handed this turn to the bot.
    pub delegated: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hazard {
    pub at: Space,
    pub damage: DiceRoll,
    pub causer: usize,
    pub rounds: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FightStep {
    /// This many heroes have their places.
    ChooseOrder(usize),
    TakeTurn,
    ChooseSpace,
    ChooseTarget(usize),
    /// The attack has missed the first of its targets.
    AfterAMiss {
        ability: FlagonAbility,
        targets: Vec<usize>,
    },
    /// Each group is of things that coincide. The last is being put in order, and the others wait for it.
    OrderEffects(Vec<Vec<Due>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FightChoice {
    Creature(usize),
    Move,
    MoveAgain,
    Space(Space),
    /// A place in the creature's moves.
    Use(usize),
    Delegate,
    /// A place in the group that is being put in order.
    Next(usize),
    Back,
    EndTurn,
}

impl Turn {
    /// The creature has neither moved nor acted.
    pub(super) fn is_unused(&self) -> bool {
        self.moved == 0 && !self.main_used && self.used.is_empty()
    }
}

impl Fight {
    /// The first of the hazards on a space.
    pub(super) fn fire_on(&self, space: Space) -> Option<&Hazard> {
        self.hazards.iter().find(|hazard| hazard.at == space)
    }

    /// Whose turn it is.
    pub(super) fn actor(&self) -> usize {
        self.order[self.now]
    }
}
