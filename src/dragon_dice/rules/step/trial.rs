//! Units that an effect has picked, and how far they are with their rolls.

use serde::{Deserialize, Serialize};

use super::Death;
use crate::dragon_dice::catalog::{Fate, UnitOutcome};
use crate::dragon_dice::rules::{Army, PieceId, Pieces};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub units: Pieces,
    /// One for each unit that has been tried.
    #[serde(rename = "dooms")]
    pub outcomes: Vec<UnitOutcome>,
    pub fate: Fate,
    pub death: Death,
    pub by: Army,
    pub damage: u16,
    /// The unit that Coil or Hug exposes to a blow in return.
    pub striker: Option<PieceId>,
}

impl Trial {
    pub fn new(units: Pieces, fate: Fate, death: Death, by: Army) -> Self {
        let death = Death { sequel: fate.then.map(|sequel| (sequel, by)), ..death };
        Self { units, outcomes: Vec::new(), fate, death, by, damage: 0, striker: None }
    }

    pub fn judged(&self, passed: bool) -> UnitOutcome {
        if passed { self.fate.pass } else { self.fate.fail }
    }
}
