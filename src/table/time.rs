//! The clock. Times are seconds since 1970, and spans are seconds.

use std::path::PathBuf;

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// After this long without a word from a player who is waited for, the others may act.
pub const SILENCE: i64 = 7 * DAY;
/// Being away earns patience, but not without end.
pub const LONGEST_ABSENCE: i64 = 21 * DAY;
pub const LONGEST_PAUSE: i64 = 30 * DAY;

/// The system's time, plus the seconds in a file if a test has named one.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    pub offset_file: Option<PathBuf>,
}

impl Clock {
    fn offset(&self) -> Option<i64> {
        std::fs::read_to_string(self.offset_file.as_ref()?).ok()?.trim().parse().ok()
    }

    pub fn now_ms(&self) -> i64 {
        jiff::Timestamp::now().as_millisecond().saturating_add(self.offset().unwrap_or(0).saturating_mul(1000))
    }

    pub fn now(&self) -> i64 {
        self.now_ms() / 1000
    }
}
