//! The product is the binary. This library exists for it, the tests and the benchmarks, and promises nothing.

mod chat;
#[doc(hidden)]
pub mod cli;
mod config;
#[doc(hidden)]
pub mod discord;
#[doc(hidden)]
pub mod dragon_dice;
#[doc(hidden)]
pub mod dungeon_dice;
#[doc(hidden)]
pub mod flagon_dice;
#[doc(hidden)]
pub mod game;
mod league;
mod library;
mod store;
mod table;

/// The games that a table can hold.
#[doc(hidden)]
pub const GAMES: &[&dyn game::Rules] =
    &[&dragon_dice::DragonDice, &dungeon_dice::DungeonDice, &flagon_dice::FlagonDice];

#[doc(hidden)]
pub use library::answers_to;
