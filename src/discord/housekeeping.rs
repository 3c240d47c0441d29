//! What the bot does for itself as time passes: noting its downtime, and clearing out what has expired.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::bot::Bot;
use crate::store;
use crate::table::time::{DAY, HOUR, MINUTE};

/// A longer gap between two looks means that the machine slept.
const SLEEP: Duration = Duration::from_mins(1);
/// A closed table's letters are given up after this long.
const LETTERS_LAST: i64 = 30 * DAY;
const DELETIONS_AT_ONCE: usize = 200;

/// Time in which the bot was stopped, asleep or cut off counts against no player.
pub(super) struct Uptime {
    noted_at: i64,
    /// By the system's clock, which runs on while the machine sleeps.
    looked_at: SystemTime,
    /// How much of the time since the last note was down. At the start, all of it was.
    down_for: Duration,
}

impl Uptime {
    pub fn new() -> Self {
        Self { noted_at: 0, looked_at: SystemTime::now(), down_for: Duration::MAX }
    }

    /// Says whether players can reach the bot now.
    pub async fn look(&mut self, bot: &Arc<Bot>) -> bool {
        let (is_alive, now) = (bot.gateway.is_alive().await, bot.clock.now());
        let gap = std::mem::replace(&mut self.looked_at, SystemTime::now()).elapsed().unwrap_or_default();
        if !is_alive || gap > SLEEP {
            self.down_for = self.down_for.saturating_add(gap);
        }
        if (now - self.noted_at).abs() >= MINUTE {
            let down_for = self.down_for.as_secs().try_into().unwrap_or(i64::MAX);
            if bot.quickly(move |bot| bot.store.note_uptime(now, down_for)).await.is_some() {
                self.down_for = Duration::ZERO;
            }
            self.noted_at = now;
        }
        is_alive
    }
}

/// Says whether there is more to clear.
fn clear_out(bot: &Bot, keep_closed_days: Option<u16>) -> store::Result<bool> {
    let now = bot.clock.now();
    bot.store.give_up_letters(now - LETTERS_LAST)?;
    let closed_before = keep_closed_days.map_or(i64::MIN, |days| now - i64::from(days) * DAY);
    let expired = bot.store.expired_tables(closed_before, DELETIONS_AT_ONCE)?;
    expired.iter().try_for_each(|&table| bot.store.delete_closed_table(table))?;
    bot.store.empty_wal()?;
    Ok(expired.len() == DELETIONS_AT_ONCE)
}

/// Each hour, by the bot's clock.
pub(super) async fn run(bot: Arc<Bot>, keep_closed_days: Option<u16>) {
    let mut cleared_at = 0;
    loop {
        let now = bot.clock.now();
        if (now - cleared_at).abs() >= HOUR
            && bot.quickly(move |bot| clear_out(bot, keep_closed_days)).await != Some(true)
        {
            cleared_at = now;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
