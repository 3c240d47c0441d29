//! The terms of a table that someone else has arranged for its players. This is a file format.
//!
//! Its players cannot pause it, end it or change its seats. Each has a bank of time in place of a deadline.

use serde::{Deserialize, Serialize};

/// A full bank holds the time of so many turns.
pub const TURNS_IN_A_BANK: i64 = 3;
/// A player whose bank has run out so often in a row has gone. What follows is for the arranger to rule.
pub const MOST_LAPSES: u8 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Charter {
    pub arranger: String,
    /// The seconds that each of a player's turns adds to their bank.
    pub each_turn: i64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Bank {
    pub seconds: i64,
    /// How often it has run out since the player last answered.
    pub lapses: u8,
    pub answered_at: i64,
}

impl Charter {
    pub fn full_bank(&self) -> Bank {
        Bank { seconds: TURNS_IN_A_BANK * self.each_turn, ..Bank::default() }
    }

    pub(super) fn refill(&self, bank: &mut Bank) {
        // One that has just run out has had this turn's time already.
        if bank.lapses == 0 {
            bank.seconds = (bank.seconds + self.each_turn).min(self.full_bank().seconds);
        }
    }

    /// The player gets a turn's time for their next question, so that one night's sleep cannot cost several lapses.
    pub(super) fn lapse(&self, bank: &mut Bank) {
        (bank.seconds, bank.lapses) = (self.each_turn, bank.lapses.saturating_add(1));
    }
}
