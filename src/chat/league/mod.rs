//! A league, in words, pictures and buttons.

mod notices;
mod replies;
mod standings;
mod words;

pub use notices::{NAMELESS_GAME, anchor, notice, thread_name};
pub use replies::{confirm_closing, created, decreed, entered, left, not_one_measure, panel};
pub use standings::{division, standings};
