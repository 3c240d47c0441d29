//! Counts of what the bot has done since it started.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

#[derive(Default)]
pub(super) struct Metrics {
    interactions: AtomicU64,
    faults: AtomicU64,
    microseconds: AtomicU64,
}

impl Metrics {
    pub fn count_interaction(&self, took: Duration) {
        self.interactions.fetch_add(1, Relaxed);
        self.microseconds.fetch_add(took.as_micros() as u64, Relaxed);
    }

    pub fn count_fault(&self) {
        self.faults.fetch_add(1, Relaxed);
    }

    /// In the text format of Prometheus.
    pub fn report(&self, open_tables: i64, letters: i64) -> String {
        let series = [
            ("interactions_total", "counter", self.interactions.load(Relaxed) as f64),
            ("faults_total", "counter", self.faults.load(Relaxed) as f64),
            ("reply_seconds_total", "counter", self.microseconds.load(Relaxed) as f64 / 1e6),
            ("open_tables", "gauge", open_tables as f64),
            ("unposted_messages", "gauge", letters as f64),
        ];
        series
            .map(|(name, kind, value)| format!("# TYPE dragon_dice_{name} {kind}\ndragon_dice_{name} {value}\n"))
            .concat()
    }
}
