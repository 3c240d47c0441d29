//! Protection against an interaction that is delivered twice, and against one user taking the whole machine.

use std::collections::{HashMap, HashSet, VecDeque};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::OwnedMutexGuard;

use crate::store::{RequestId, UserId};

const REMEMBERED: usize = 8192;
/// A user may make this many costly requests at once, and then one every two seconds.
const BURST: NonZeroU32 = NonZeroU32::new(30).unwrap();
const QUOTA: Quota = Quota::per_minute(NonZeroU32::new(30).unwrap()).allow_burst(BURST);
/// In each of a user's queues, with the one that is running.
pub(super) const MOST_QUEUED: usize = 4;

/// A user's requests run one at a time in each, so a costly job does not hold up their own moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Queue {
    Quick,
    Costly,
    Typing,
    /// From the check that a table can be opened until it is, with the making of its thread between.
    Opening,
    /// The pictures in their replies.
    Drawing,
    /// The computer, at the tables that they host.
    Thinking,
}

type Turns = HashMap<(UserId, Queue), Weak<tokio::sync::Mutex<()>>>;

pub(super) struct Guards {
    seen: Mutex<(HashSet<RequestId>, VecDeque<RequestId>)>,
    allowances: DefaultKeyedRateLimiter<UserId>,
    turns: Mutex<Turns>,
}

impl Default for Guards {
    fn default() -> Self {
        Self { seen: Mutex::default(), allowances: RateLimiter::keyed(QUOTA), turns: Mutex::default() }
    }
}

impl Guards {
    /// Discord replays only within one connection, so this need not outlive the process.
    pub fn is_new(&self, request: RequestId) -> bool {
        let (set, order) = &mut *self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if !set.insert(request) {
            return false;
        }
        order.push_back(request);
        if order.len() > REMEMBERED
            && let Some(oldest) = order.pop_front()
        {
            set.remove(&oldest);
        }
        true
    }

    /// Takes one request from the user's allowance, or gives the time to wait.
    pub fn spend(&self, user: UserId) -> Result<(), Duration> {
        if self.allowances.len() >= REMEMBERED {
            self.allowances.retain_recent();
        }
        self.allowances.check_key(&user).map_err(|later| later.wait_time_from(self.allowances.clock().now()))
    }

    fn queue(&self, user: UserId, queue: Queue) -> Arc<tokio::sync::Mutex<()>> {
        let mut turns = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
        turns.retain(|_, lock| lock.strong_count() > 0);
        let lock = turns.get(&(user, queue)).and_then(Weak::upgrade).unwrap_or_default();
        turns.insert((user, queue), Arc::downgrade(&lock));
        lock
    }

    /// Waits for the user's earlier work, however much there is.
    pub async fn wait_for_turn(&self, user: UserId, queue: Queue) -> OwnedMutexGuard<()> {
        self.queue(user, queue).lock_owned().await
    }

    /// Waits for the user's earlier requests. None if there are too many.
    pub async fn turn(&self, user: UserId, queue: Queue) -> Option<OwnedMutexGuard<()>> {
        let lock = self.queue(user, queue);
        if Arc::strong_count(&lock) > MOST_QUEUED { None } else { Some(lock.lock_owned().await) }
    }
}
