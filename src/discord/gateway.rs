//! Whether the bot can hear Discord, and what it hears but cannot read.

use std::fmt::Debug;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use poise::serenity_prelude::{self as serenity, ConnectionStage, Context, Event, RawEventHandler, ShardManager};
use tracing::field::Field;
use tracing::{Level, Subscriber};
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::layer::{self, Layer};
use tracing_subscriber::registry::LookupSpan;

use super::post_office::locked;

/// Three of Discord's heartbeats, and some to spare.
const LONGEST_QUIET: Duration = Duration::from_secs(150);
/// The shards are locked for longer only while one is being stopped.
const LOCK_PATIENCE: Duration = Duration::from_millis(200);

/// serenity has logged a broken connection, and nothing has come since. A shard's stage does not always show that.
static IS_IN_DOUBT: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
pub(super) struct Gateway {
    shards: OnceLock<(Arc<ShardManager>, u32)>,
    /// Each shard's latency, and since when it has had it. Every answered heartbeat changes it.
    pulses: Mutex<Vec<(Option<Duration>, Instant)>>,
}

impl Gateway {
    pub fn watch(&self, manager: Arc<ShardManager>, count: u32) {
        *locked(&self.pulses) = vec![(None, Instant::now()); count as usize];
        let _ = self.shards.set((manager, count));
    }

    pub async fn is_alive(&self) -> bool {
        let Some((manager, count)) = self.shards.get() else { return false };
        let Ok(runners) = tokio::time::timeout(LOCK_PATIENCE, manager.runners.lock()).await else { return false };
        let (mut pulses, mut alive) = (locked(&self.pulses), 0);
        for (shard, runner) in runners.iter() {
            let Some(pulse) = pulses.get_mut(shard.0 as usize) else { continue };
            if runner.latency.is_some() && pulse.0 != runner.latency {
                IS_IN_DOUBT.store(false, Relaxed);
            }
            if pulse.0 != runner.latency || runner.stage != ConnectionStage::Connected {
                *pulse = (runner.latency, Instant::now());
            }
            // A shard that hangs while it reconnects still says that it is connected.
            alive += u32::from(runner.stage == ConnectionStage::Connected && pulse.1.elapsed() < LONGEST_QUIET);
        }
        alive == *count && !IS_IN_DOUBT.load(Relaxed)
    }
}

struct Complaints;

impl<S: Subscriber> Layer<S> for Complaints {
    fn on_event(&self, event: &tracing::Event<'_>, _: layer::Context<'_, S>) {
        let mut is_broken = *event.metadata().level() == Level::ERROR;
        event.record(&mut |_: &Field, value: &dyn Debug| is_broken |= format!("{value:?}").contains("auto-reconnect"));
        if is_broken {
            IS_IN_DOUBT.store(true, Relaxed);
        }
    }
}

/// Listens to what serenity logs of the gateway, and writes none of it.
pub(super) fn complaints<S: Subscriber + for<'a> LookupSpan<'a>>() -> impl Layer<S> {
    Complaints.with_filter(filter_fn(|about| {
        about.is_event() && about.target().starts_with("serenity::gateway") && *about.level() <= Level::INFO
    }))
}

/// serenity drops an event that it cannot parse, and says so only among its debugging.
pub(super) struct UnreadEvents;

#[serenity::async_trait]
impl RawEventHandler for UnreadEvents {
    async fn raw_event(&self, _: Context, event: Event) {
        if matches!(event, Event::Ready(_) | Event::Resumed(_)) {
            IS_IN_DOUBT.store(false, Relaxed);
        }
        // Only its kind, since it can hold a token.
        if let Event::Unknown(unknown) = event {
            tracing::warn!(kind = %unknown.kind, "an event could not be parsed, and is ignored. A newer version may read it");
        }
    }
}
