//! A rolled face, small enough to stand in a line of text.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum FaceIcon {
    Id,
    Melee,
    Missile,
    Magic,
    Maneuver,
    Save,
    Sai,
    /// A crest of Dungeon Dice Monsters, with its die's level as the count.
    Summon,
    Trap,
    /// An ordinary die.
    Pips,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ShownFace {
    pub icon: FaceIcon,
    /// An SAI with no number has 0.
    pub count: u16,
    /// Whether it does anything in its roll.
    pub counts: bool,
}

impl ShownFace {
    /// Every face that a built-in die can show.
    pub fn all() -> impl Iterator<Item = Self> {
        FaceIcon::iter().flat_map(|icon| {
            let counts = match icon {
                FaceIcon::Id | FaceIcon::Save | FaceIcon::Summon | FaceIcon::Trap => 1..=4,
                FaceIcon::Sai => 0..=5,
                FaceIcon::Melee | FaceIcon::Missile | FaceIcon::Magic | FaceIcon::Maneuver | FaceIcon::Pips => 1..=6,
            };
            counts.flat_map(move |count| [true, false].map(|counts| Self { icon, count, counts }))
        })
    }

    /// A picture that has been uploaded cannot be changed, so a new drawing needs new names.
    pub fn name(self) -> String {
        format!("{}{}{}", self.icon, self.count, if self.counts { "" } else { "x" })
    }
}
