//! The words of play that are the same in every front end: sorts of question, verbs, and commands.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

/// What a question is about. Its name is stored, in a prompt's fingerprint and among the lessons that a player has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Sort {
    #[default]
    Other,
    Target,
    // Dragon Dice
    Force,
    Armies,
    Opening,
    March,
    Action,
    Contest,
    Direction,
    Counter,
    Casualties,
    Reserves,
    Movers,
    Usual,
    Spell,
    SpellTarget,
    SpellTimes,
    // Dungeon Dice Monsters
    Dice,
    Summon,
    Site,
    Net,
    Command,
    Square,
    Reply,
    // Flagon Dice
    Order,
    Turn,
    Space,
    Miss,
    Check,
    Effects,
}

/// A word by which a player picks among the choices of their question. Most are the names of commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Verb {
    Maneuver,
    Melee,
    Missile,
    Magic,
    Reserve,
    Roll,
    Summon,
    Move,
    Attack,
    Use,
    Pass,
    End,
    Confirm,
}

/// A move as a command words it.
#[derive(Clone, Copy, Debug)]
pub struct TypedMove<'a> {
    pub verb: Verb,
    pub which: Option<&'a str>,
    /// A creature, or a square.
    pub target: Option<&'a str>,
}

/// Something that a player does with no question put. Who may, and when, is the game's own rule.
#[derive(Clone, Debug)]
pub enum GameCommand {
    Check { skill: String, difficulty: Option<u8>, who: Option<String>, party: Option<PartyCheck> },
    Roll(FreeRoll),
    Fight(Encounter),
    // Between fights.
    Use { ability: String, target: Option<String> },
    Rest,
    Overrule(Vec<Override>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PartyCheck {
    OneMustSucceed,
    EachMustSucceed,
}

/// The fight that a game master asks for. Whatever is left out is ready-made.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Encounter {
    pub enemies: Option<String>,
    /// A name, or rows of spaces.
    pub map: Option<String>,
    pub heroes_first: Option<bool>,
    pub bot_runs_enemies: Option<bool>,
    /// The enemies that the game master keeps, each as it is stored.
    #[serde(skip)]
    pub own_enemies: Vec<String>,
}

/// A roll that no rule has called for.
#[derive(Clone, Debug)]
pub struct FreeRoll {
    pub dice: Option<String>,
    pub difficulty: Option<u8>,
    pub rerolls_ones: bool,
}

#[derive(Clone, Debug)]
pub enum Override {
    Number {
        who: String,
        number: String,
        value: u8,
    },
    Place {
        who: String,
        space: String,
    },
    Give {
        who: String,
        item: String,
    },
    BotRunsEnemies(bool),
    EndFight,
    /// Rolls the checks that players have yet to.
    RollChecks,
    CallOffChecks,
    Book(String),
}

impl GameCommand {
    /// What the log calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Check { .. } => "a check",
            Self::Roll(_) => "a roll",
            Self::Fight(_) => "a fight",
            Self::Use { .. } => "an ability",
            Self::Rest => "a rest",
            Self::Overrule(_) => "an override",
        }
    }
}
