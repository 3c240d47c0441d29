//! What happens in an adventure, before it is put into words.

use super::ability::Stat;
use super::book::Skill;
use super::creature::Creature;
use super::grid::Space;
use super::rolls::Rolled;

#[derive(Clone, Debug)]
pub enum AdventureEvent {
    Joined(Creature),
    Checked {
        who: String,
        skill: Skill,
        rolled: Rolled,
        chance: f64,
        passed: bool,
    },
    PartyChecked(bool),
    Rested,
    FightBegan {
        heroes_first: bool,
    },
    TurnBegan {
        who: String,
        round: u32,
        is_a_persons: bool,
    },
    Moved {
        who: String,
        to: Space,
    },
    Used {
        who: String,
        what: String,
    },
    Attacked {
        target: String,
        rolled: Rolled,
        armor: u8,
        chance: f64,
    },
    Damaged {
        who: String,
        rolled: Rolled,
        left: u8,
    },
    Healed {
        who: String,
        rolled: Rolled,
        left: u8,
    },
    Changed {
        who: String,
        stat: Stat,
        by: i8,
        rounds: u8,
    },
    Hazard {
        at: Space,
        rounds: u8,
    },
    Downed(String),
    Raised(String),
    /// The creature has as many conditions as it may, so another did not take hold.
    TooManyConditions(String),
    TooManyHazards,
    /// For a second round running, the hero can only end the turn.
    StandOff(String),
    /// The bot has done as much as it may in one request.
    BotPaused,
    FightOver(FightEnd),
    Overridden(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FightEnd {
    Won,
    Lost,
    Stopped,
}
