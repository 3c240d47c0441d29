//! Flagon Dice outside a turn: a player's sheet, the game master's panel, and the book.

mod book;
mod character;
mod panel;
mod parts;
mod plan;

pub use book::{book, book_names, enemy_form, enemy_kept, enemy_refused, entry_with};
pub use character::{between_fights, character, classes, saved_character, targets};
pub use panel::{check, creature, number_form, panel, place_form};
pub use plan::planned;
