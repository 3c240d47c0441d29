//! What a player has asked of the bot, at every table. This is a file format.

use std::collections::BTreeSet;

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::{Offset, TimeZone};
use serde::{Deserialize, Serialize};

use crate::game::Orders;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub orders: Orders,
    /// From one hour of the player's own day until another.
    pub quiet_hours: Option<(u8, u8)>,
    /// Seconds ahead of UTC.
    pub utc_offset: i32,
    /// An IANA name, which takes the place of the offset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<String>,
    pub away_until: i64,
    pub direct_messages: bool,
    pub hold_pings: bool,
    pub confirm_taps: bool,
    /// The sorts of question that have been explained.
    pub lessons: BTreeSet<String>,
}

impl Profile {
    /// The first moment from `at` on when the player is neither away nor in their quiet hours.
    pub fn reachable(&self, at: i64) -> i64 {
        self.after_quiet_hours(at.max(self.away_until))
    }

    pub fn after_quiet_hours(&self, at: i64) -> i64 {
        self.end_of_quiet(at).unwrap_or(at).max(at)
    }

    fn zone(&self) -> Option<TimeZone> {
        match &self.time_zone {
            Some(name) => TimeZone::get(name).ok(),
            None => Offset::from_seconds(self.utc_offset).ok().map(TimeZone::fixed),
        }
    }

    /// None if `at` is not in the quiet hours.
    fn end_of_quiet(&self, at: i64) -> Option<i64> {
        let (from, until) = self.quiet_hours?;
        let zone = self.zone()?;
        let local = zone.to_datetime(Timestamp::from_second(at).ok()?);
        let hour = local.hour() as u8;
        let is_quiet = if from <= until { from <= hour && hour < until } else { from <= hour || hour < until };
        if !is_quiet {
            return None;
        }
        let day = if hour < until { local.date() } else { local.date().tomorrow().ok()? };
        let end = day.to_datetime(Time::new(until as i8, 0, 0, 0).ok()?);
        Some(zone.to_timestamp(end).ok()?.as_second())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::time::{DAY, HOUR};

    #[test]
    fn quiet_hours_run_over_midnight_in_the_players_own_time() {
        let profile = Profile { quiet_hours: Some((22, 7)), utc_offset: 2 * 3600, ..Profile::default() };
        assert_eq!(profile.reachable(19 * HOUR), 19 * HOUR);
        assert_eq!(profile.reachable(20 * HOUR), DAY + 5 * HOUR);
        assert_eq!(profile.reachable(DAY + HOUR), DAY + 5 * HOUR);
        assert_eq!(profile.reachable(DAY + 5 * HOUR), DAY + 5 * HOUR);
    }

    #[test]
    fn a_named_zone_follows_summer_time() {
        let time_zone = Some("Europe/Paris".to_owned());
        let profile = Profile { quiet_hours: Some((22, 7)), time_zone, ..Profile::default() };
        let at = |text: &str| text.parse::<Timestamp>().unwrap().as_second();
        // Paris goes from UTC+1 to UTC+2 in the night before 28 March 2027.
        assert_eq!(profile.reachable(at("2027-03-26T23:00Z")), at("2027-03-27T06:00Z"));
        assert_eq!(profile.reachable(at("2027-03-27T23:00Z")), at("2027-03-28T05:00Z"));
    }
}
