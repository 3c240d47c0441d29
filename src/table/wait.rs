//! A player's time. It runs only while they have been told and can answer, and starts again only when the game has moved.

use serde::{Deserialize, Serialize};

/// One visit's worth of waiting. An answer that can still be taken back does not end it. This is a file format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Wait {
    /// The seconds that had run by `counted_at`.
    pub used: i64,
    pub counted_at: i64,
    /// It is in the future while the player is away or their ping is held, and None while they are not waited for.
    pub runs_from: Option<i64>,
    /// The player has answered, and the wait ends when that can no longer be undone.
    pub is_answered: bool,
    pub reminders: u8,
    /// How much was used at the last one.
    pub reminded_after: Option<i64>,
    /// A moment, in place of the regular one.
    pub next_reminder: Option<i64>,
}

impl Wait {
    /// When this much will have been used, if nothing stops it.
    pub fn reaches(&self, used: i64) -> Option<i64> {
        Some(self.runs_from? + used - self.used)
    }

    /// Counts the time up to now, less what was `lost` to outages. Gives the seconds for which the player was out of reach.
    pub fn count(&mut self, now: i64, lost: i64, is_told: bool) -> i64 {
        let counted_at = std::mem::replace(&mut self.counted_at, now);
        let Some(from) = self.runs_from else { return 0 };
        let began = if is_told { from.min(now) } else { now };
        self.used += (now - began - lost).max(0);
        self.runs_from = Some(from.max(now));
        (began - counted_at - lost).max(0)
    }
}
