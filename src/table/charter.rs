//! The terms of a table that someone else has arranged for its players. This is a file format.
//!
//! Its players cannot pause it, end it or change its seats. Each has a bank of time in place of a deadline.

use serde::{Deserialize, Serialize};

use super::time::DAY;

/// A full bank holds the time of so many turns.
pub const TURNS_IN_A_BANK: i64 = 3;
/// A player whose bank has run out so often in a row has gone. What follows is for the arranger to rule.
pub const MOST_LAPSES: u8 = 3;
/// In the whole game. Without a limit, whoever led could stay away until it was judged.
pub const MOST_AWAY: i64 = 14 * DAY;

/// The warning that a game will be judged.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LastCall {
    /// The time that its arranger has set.
    pub at: i64,
    pub given_at: i64,
    /// The table's outages until then, in seconds.
    pub lost_before: i64,
}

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
    /// When the first of those was.
    pub lapsed_at: i64,
    pub answered_at: i64,
    /// The seconds for which it has stood still while the player was away.
    pub away: i64,
}

impl Bank {
    pub fn has_run_out(self) -> bool {
        self.lapses >= MOST_LAPSES
    }

    pub fn is_last_chance(self) -> bool {
        self.lapses >= MOST_LAPSES - 1
    }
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
    pub(super) fn lapse(&self, bank: &mut Bank, now: i64) {
        if bank.lapses == 0 {
            bank.lapsed_at = now;
        }
        (bank.seconds, bank.lapses) = (self.each_turn, bank.lapses.saturating_add(1));
    }
}
