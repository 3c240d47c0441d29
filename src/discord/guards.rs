//! Protection against an interaction that is delivered twice, and against one user taking the whole machine.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::{Mutex, PoisonError};

use crate::table::UserId;

const REMEMBERED: usize = 8192;
/// A user may make this many costly requests at once, and then one every `REFILL_MS`.
const BURST: i64 = 30;
const REFILL_MS: i64 = 2000;

#[derive(Default)]
pub(super) struct Guards {
    seen: Mutex<(HashSet<u64>, VecDeque<u64>)>,
    /// When each user's allowance will be whole again.
    rested_at: Mutex<HashMap<UserId, i64>>,
}

impl Guards {
    /// Discord replays only within one connection, so this need not outlive the process.
    pub fn is_new(&self, interaction: u64) -> bool {
        let (set, order) = &mut *self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if order.len() == REMEMBERED {
            order.pop_front().map(|oldest| set.remove(&oldest));
        }
        let is_new = set.insert(interaction);
        order.extend(is_new.then_some(interaction));
        is_new
    }

    /// Takes one request from the user's allowance, or gives the seconds to wait.
    pub fn spend(&self, user: UserId, now_ms: i64) -> Result<(), i64> {
        let mut rested_at = self.rested_at.lock().unwrap_or_else(PoisonError::into_inner);
        if rested_at.len() >= REMEMBERED {
            rested_at.retain(|_, at| *at > now_ms);
        }
        let at = rested_at.entry(user).or_insert(now_ms);
        let debt = (*at - now_ms).max(0) + REFILL_MS;
        if debt > BURST * REFILL_MS {
            return Err((debt - BURST * REFILL_MS + 999) / 1000);
        }
        *at = now_ms + debt;
        Ok(())
    }
}
