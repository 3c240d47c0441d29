//! A closer look at one part of a game, for one reader.

use super::art::Picture;
use super::view::Sheet;

/// Something that can be inspected, as a list offers it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inspectable {
    /// It means the same for as long as the game lasts.
    pub key: String,
    pub label: String,
    pub note: String,
}

#[derive(Clone, Debug)]
pub struct Inspection {
    pub sheet: Sheet,
    pub picture: Option<Picture>,
    /// The keys of the look-up entries that it mentions.
    pub links: Vec<String>,
}
