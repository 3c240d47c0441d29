//! Tests of the games that need no Discord and no binary.

mod adventures;
mod choosing;
mod course;
mod duel_pictures;
mod duel_screens;
mod dungeon_dice;
mod expert;
mod fights;
mod flagon_dice;
mod formats;
mod inspect;
mod layers;
mod lists;
mod odds;
mod orders;
mod pictures;
mod puzzles;
mod questions;
mod random_games;
mod reviews;
mod rosters;
mod scenarios;
mod spellcasting;
mod staging;
mod tallies;

use dragon_dice_bot::game::{Dice, Rollable};

/// Dice that show these faces, counted from 1, and must all be used.
struct Loaded<'a>(&'a [u8]);

impl Dice for Loaded<'_> {
    fn roll(&mut self, die: &dyn Rollable) -> u8 {
        self.0.split_off_first().unwrap_or_else(|| panic!("{} was not meant to roll", die.name())) - 1
    }
}

impl Drop for Loaded<'_> {
    fn drop(&mut self) {
        assert!(self.0.is_empty() || std::thread::panicking(), "{:?} were never rolled", self.0);
    }
}
