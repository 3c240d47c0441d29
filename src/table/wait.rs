//! A player's time. It runs only while they have been told and can answer, and starts again only when the game has moved.

use serde::{Deserialize, Serialize};

/// One visit's worth of waiting. An answer that can still be taken back does not end it. This is a file format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Wait {
    /// This and the other moments are moved later by each stretch in which the player could not answer.
    pub since: i64,
    /// None while the ping is held back.
    pub told_at: Option<i64>,
    pub stopped_at: Option<i64>,
    /// The player has answered, and the wait ends when that can no longer be undone.
    pub is_answered: bool,
    pub reminders: u8,
    pub reminded_at: Option<i64>,
    /// In place of the regular one.
    pub next_reminder: Option<i64>,
}

impl Wait {
    pub fn new(now: i64) -> Self {
        Self { since: now, ..Self::default() }
    }

    pub fn is_running(&self) -> bool {
        self.stopped_at.is_none()
    }

    pub fn stop(&mut self, now: i64) {
        self.stopped_at.get_or_insert(now);
    }

    pub fn go_on(&mut self, now: i64) {
        if let Some(stopped_at) = self.stopped_at.take() {
            self.give_back(now - stopped_at, now);
        }
    }

    pub fn give_back(&mut self, seconds: i64, now: i64) {
        for moment in [Some(&mut self.since), self.told_at.as_mut(), self.reminded_at.as_mut()].into_iter().flatten() {
            *moment += seconds.min(now - *moment).max(0);
        }
    }
}
