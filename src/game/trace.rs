//! What a log keeps so that its game can be played over again. This is a file format.

use serde::{Deserialize, Serialize};

use super::{Picks, Seat};

/// It holds secrets, so nobody sees it until the table has closed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    /// Positions among the offers. Under newer rules they may mean others, so a replay must be held against `game`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<(Seat, Picks)>,
    /// The game as it was left: when a turn begins, at the end, and after any change that is no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// The first of the entries that it takes back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undoes: Option<u32>,
}

impl Trace {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
