//! What came of an answer.

use super::beat::Beat;
use super::view::{Line, Luck, RollArt};

#[derive(Clone, Debug, Default)]
pub struct Story {
    /// The full account.
    pub lines: Vec<Line>,
    /// The short one. A game that has none is told in full.
    pub beats: Option<Vec<Beat>>,
    /// The rules that came up, as `Rules::explain` knows them.
    pub terms: Vec<String>,
    /// The gist, for a player who was away from a game that gives no recap.
    pub headlines: Vec<String>,
    pub rolls: Vec<RollArt>,
    /// A turn began, so the position is worth showing.
    pub new_turn: bool,
    /// The question needs the picture beside it.
    pub preview: bool,
    /// A secret came out, so the answer cannot be taken back.
    pub revealed: bool,
    pub luck: Vec<Luck>,
}

impl Story {
    /// A line that is the same in full and in short.
    pub fn say(&mut self, line: Line) {
        self.beats.get_or_insert_default().push(Beat::Line(line.clone()));
        self.lines.push(line);
    }

    pub fn in_short(&self) -> Vec<Beat> {
        match &self.beats {
            Some(beats) => beats.clone(),
            None => self.lines.iter().cloned().map(Beat::Line).collect(),
        }
    }
}
