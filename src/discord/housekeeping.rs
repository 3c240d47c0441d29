//! What the bot does for itself as time passes: noting its downtime, recording results, and clearing out what has expired.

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
    /// By the bot's clock, and by the system's. Both run on while the machine sleeps, but tests move only the first.
    looked_at: (i64, SystemTime),
    /// How many of the seconds since the last note were down. At the start, all of them were.
    down_for: i64,
}

impl Uptime {
    pub fn new() -> Self {
        Self { noted_at: 0, looked_at: (0, SystemTime::now()), down_for: i64::MAX }
    }

    fn count(&mut self, is_alive: bool, now: (i64, SystemTime)) {
        let before = std::mem::replace(&mut self.looked_at, now);
        let has_slept = now.1.duration_since(before.1).is_ok_and(|gap| gap > SLEEP);
        if !is_alive || has_slept {
            self.down_for = self.down_for.saturating_add((now.0 - before.0).max(0));
        }
    }

    /// Says whether players can reach the bot now.
    pub async fn look(&mut self, bot: &Arc<Bot>) -> bool {
        let (is_alive, now) = (bot.gateway.is_alive().await, bot.clock.now());
        self.count(is_alive, (now, SystemTime::now()));
        if (now - self.noted_at).abs() >= MINUTE {
            let down_for = self.down_for;
            if bot.quickly(move |bot| bot.store.note_uptime(now, down_for)).await.is_some() {
                self.down_for = 0;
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

/// Records results each second, and clears out each hour by the bot's clock.
pub(super) async fn run(bot: Arc<Bot>, keep_closed_days: Option<u16>) {
    let mut cleared_at = 0;
    loop {
        bot.quickly(|bot| bot.leagues.record_results()).await;
        let now = bot.clock.now();
        if (now - cleared_at).abs() >= HOUR
            && bot.quickly(move |bot| clear_out(bot, keep_closed_days)).await != Some(true)
        {
            cleared_at = now;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sleep_of_the_machine_is_downtime_and_a_slow_look_is_not() {
        let at = |second: i64| (second, SystemTime::UNIX_EPOCH + Duration::from_secs(second as u64));
        let mut uptime = Uptime { noted_at: 0, looked_at: at(0), down_for: 0 };
        uptime.count(true, at(50));
        assert_eq!(uptime.down_for, 0);
        uptime.count(true, at(50 + DAY));
        // A clock that is set back takes nothing away.
        uptime.count(false, at(0));
        assert_eq!(uptime.down_for, DAY);
    }
}
