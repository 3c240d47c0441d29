//! Tonight's force in words and buttons.

mod card;
mod clash;
mod pad;
mod screens;
mod spells;
mod start;
mod wishes;

pub use card::{card, my_force};
pub use clash::{met, tended};
pub use pad::pad;
pub use screens::screen;
pub use start::{army_kept, forgotten, in_place_of_a_lost_card, start, suggestions, taken_back, typing_form};
pub use wishes::{ForceScreen, ForceWish, army_picked, wish, wish_of_format_1};
