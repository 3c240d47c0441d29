//! The clock, and spans of time in words.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::game::text;

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// The system's time, plus the seconds in a file if a test has named one.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    pub offset_file: Option<PathBuf>,
}

impl Clock {
    pub fn now_ms(&self) -> i64 {
        let offset =
            self.offset_file.as_ref().and_then(|file| std::fs::read_to_string(file).ok()?.trim().parse::<i64>().ok());
        let real = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64);
        real.saturating_add(offset.unwrap_or(0).saturating_mul(1000))
    }

    pub fn now(&self) -> i64 {
        self.now_ms() / 1000
    }
}

pub fn span(seconds: i64) -> String {
    let units = [(2 * DAY, DAY, "day"), (HOUR, HOUR, "hour")];
    let (unit, name) = units
        .into_iter()
        .find(|(from, ..)| seconds >= *from)
        .map_or((MINUTE, "minute"), |(_, unit, name)| (unit, name));
    text::plural(((seconds + unit / 2) / unit).max(1) as u64, name)
}
