//! What happens in an adventure, before it is put into words.

use super::ability::Stat;
use super::book::Skill;
use super::creature::Creature;
use super::grid::Space;
use super::rolls::Rolled;

#[derive(Clone, Debug)]
pub enum AdventureEvent {
    Joined(Creature),
    CheckCalled {
        who: String,
        skill: Skill,
        difficulty: u8,
    },
    Checked {
        who: String,
        skill: Skill,
        difficulty: u8,
        rolled: Rolled,
        chance: f64,
        passed: bool,
    },
    /// Whoever had to roll it is Downed.
    CheckDropped {
        who: String,
        skill: Skill,
    },
    PartyChecked {
        skill: Skill,
        passed: bool,
    },
    Rested,
    FightBegan {
        heroes_first: bool,
        enemies: String,
    },
    TurnBegan {
        who: String,
        round: u32,
        is_a_persons: bool,
        /// Nobody of its side has acted just before it.
        opens_side: bool,
    },
    Pushed {
        who: String,
        to: Space,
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
    Burnt {
        who: String,
        rolled: Rolled,
        left: u8,
    },
    Healed {
        who: String,
        rolled: Rolled,
        gained: u8,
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
    FightOver(FightSummary),
    Overridden(String),
}

#[derive(Clone, Debug)]
pub struct FightSummary {
    pub end: FightEnd,
    pub rounds: u32,
    /// The enemies that were Downed, by their kinds.
    pub beaten: Vec<String>,
    pub party: Vec<FightPart>,
}

/// What one character did in a fight.
#[derive(Clone, Debug)]
pub struct FightPart {
    pub hero: Creature,
    /// None if the fight began before damage was counted.
    pub dealt: Option<u32>,
    pub healed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FightEnd {
    Won,
    Lost,
    Stopped,
}
