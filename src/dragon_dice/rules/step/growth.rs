//! What an army may recruit or promote.

use serde::{Deserialize, Serialize};

use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Elements, Species};
use crate::dragon_dice::rules::PieceId;

/// Points to spend on an army. One recruits a small unit, or promotes by one health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Growth {
    pub source: Source,
    pub points: u16,
    pub recruits: bool,
    /// One unit may take several points.
    pub stacks: bool,
    pub species: Option<Species>,
    pub elements: Option<Elements>,
    /// Only units that share an element with the terrain.
    pub of_the_ground: bool,
    pub unit: Option<PieceId>,
    /// Each point spent costs the top roll one of its Wild Growth saves.
    pub from_saves: bool,
}

impl Growth {
    pub fn of(points: u16, source: Source) -> Self {
        Self {
            source,
            points,
            recruits: true,
            stacks: true,
            species: None,
            elements: None,
            of_the_ground: false,
            unit: None,
            from_saves: false,
        }
    }

    pub fn one(source: Source) -> Self {
        Self::of(1, source)
    }

    /// That many different units, each by one health.
    pub fn promotions(units: u16, source: Source) -> Self {
        Self { recruits: false, stacks: false, ..Self::of(units, source) }
    }
}
