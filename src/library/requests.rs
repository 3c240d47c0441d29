//! What a player has asked for, kept so that a button can ask for it again. These are a file format.

use serde::{Deserialize, Serialize};

use crate::dragon_dice::aid::Scene;
use crate::dragon_dice::rules::Place;
use crate::store::BelongingId;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RollRequest {
    /// A list, or the name of a kept army, which is looked up afresh each time.
    pub army: String,
    /// For a roll from a card, which needs no name.
    pub kept: Option<(BelongingId, Place)>,
    pub task: Task,
    pub scene: Scene,
    pub typed: TypedScene,
    /// The roller's name, for whoever answers the roll.
    pub player: String,
    pub label: Option<String>,
    pub private: bool,
    pub total_only: bool,
    pub picture: bool,
}

/// What has yet to be read into the scene.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TypedScene {
    pub terrain: Option<String>,
    pub effects: Option<String>,
    pub dead: Option<String>,
    pub against_effects: Option<String>,
    pub against_captured: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    #[default]
    Roll,
    Tally(String),
    Odds {
        against: Option<String>,
        at_least: Option<usize>,
    },
}

/// Opens, makes or changes the army of a name.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ArmyRequest {
    pub name: String,
    pub dice: Option<String>,
    pub terrain: Option<String>,
    pub effects: Option<String>,
    pub is_apart: Option<bool>,
    pub may_replace: bool,
}
