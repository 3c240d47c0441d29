//! The parts of the ids on a force's card. They are on messages already posted, so their forms never change.

use std::fmt::{self, Display};

use strum::{Display, EnumString};

use crate::dragon_dice::aid::Rolling;
use crate::dragon_dice::rules::{Place, TerrainId};
use crate::store::BelongingId;

/// Most open a screen with no argument, and act with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum ForceTool {
    Show,
    /// The presser's own force, on a message that anyone can see.
    Mine,
    /// Another army that is kept apart.
    Open,
    Roll,
    Pad,
    Damage,
    Promote,
    Recruit,
    Bury,
    Move,
    Send,
    Terrain,
    Face,
    Capture,
    Spells,
    Summon,
    Turn,
    EnemysTurn,
    Undo,
    More,
    Start,
    Type,
    Join,
    Apart,
    AddTerrain,
    LeaveRival,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum MeetTap {
    Answer,
    /// A list of the armies that could.
    With,
    Cast,
}

pub(super) fn place_code(place: Option<Place>) -> String {
    match place {
        Some(Place::At(terrain)) => terrain.0.to_string(),
        Some(Place::Reserve) => "reserve".to_owned(),
        Some(Place::Dead) => "dead".to_owned(),
        Some(Place::Pool) => "pool".to_owned(),
        _ => "any".to_owned(),
    }
}

pub(super) fn place_coded(code: &str) -> Option<Place> {
    match code {
        "reserve" => Some(Place::Reserve),
        "dead" => Some(Place::Dead),
        "pool" => Some(Place::Pool),
        _ => code.parse().ok().map(|terrain| Place::At(TerrainId(terrain))),
    }
}

/// On an army's card of format 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArmyTap {
    Roll(Rolling),
    Tool(ArmyTool),
    /// With its number among the lists of one question.
    List(ArmyList, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum ArmyTool {
    Show,
    Damage,
    Restore,
    Promote,
    Move,
    Capture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArmyList {
    Wound,
    Kill { health: u16 },
    Revive,
    Swap,
    To,
    Send { to: BelongingId },
}

impl Display for ArmyTap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll(rolling) => write!(out, "roll:{rolling}"),
            Self::Tool(tool) => write!(out, "{tool}"),
            Self::List(ArmyList::Wound, list) => write!(out, "wound:{list}"),
            Self::List(ArmyList::Kill { health }, list) => write!(out, "kill:{health}:{list}"),
            Self::List(ArmyList::Revive, list) => write!(out, "revive:{list}"),
            Self::List(ArmyList::Swap, list) => write!(out, "swap:{list}"),
            Self::List(ArmyList::To, list) => write!(out, "to:{list}"),
            Self::List(ArmyList::Send { to }, list) => write!(out, "send:{to}:{list}"),
        }
    }
}

impl ArmyTap {
    pub(super) fn parse(parts: &[&str]) -> Option<Self> {
        Some(match *parts {
            ["roll", rolling] => Self::Roll(rolling.parse().ok()?),
            [tool] => Self::Tool(tool.parse().ok()?),
            ["wound", list] => Self::List(ArmyList::Wound, list.parse().ok()?),
            ["kill", health, list] => Self::List(ArmyList::Kill { health: health.parse().ok()? }, list.parse().ok()?),
            ["revive", list] => Self::List(ArmyList::Revive, list.parse().ok()?),
            ["swap", list] => Self::List(ArmyList::Swap, list.parse().ok()?),
            ["to", list] => Self::List(ArmyList::To, list.parse().ok()?),
            ["send", to, list] => Self::List(ArmyList::Send { to: to.parse().ok()? }, list.parse().ok()?),
            _ => return None,
        })
    }
}
