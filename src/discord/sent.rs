//! How much of a letter has gone. It is stored as one number, so this is a file format.

use crate::chat::table::Editing;

const A_MESSAGE: u32 = 1000;
const AN_EDIT: u32 = 1_000_000;
const EDITS: [Option<Editing>; 4] = [None, Some(Editing::Works), Some(Editing::Refused), Some(Editing::Deleted)];

#[derive(Clone, Copy)]
pub(super) struct Sent {
    /// How the edit of the live message went, once it has been tried.
    pub editing: Option<Editing>,
    pub messages: u32,
    /// Of the next message.
    pub parts: u32,
}

impl Sent {
    /// It differs for each post of a letter.
    pub fn place(self) -> u32 {
        self.messages * A_MESSAGE + self.parts
    }
}

impl From<u32> for Sent {
    fn from(stored: u32) -> Self {
        let editing = EDITS.get((stored / AN_EDIT) as usize).copied().flatten();
        Self { editing, messages: stored % AN_EDIT / A_MESSAGE, parts: stored % A_MESSAGE }
    }
}

impl From<Sent> for u32 {
    fn from(sent: Sent) -> Self {
        EDITS.iter().position(|editing| *editing == sent.editing).unwrap_or(0) as Self * AN_EDIT + sent.place()
    }
}
