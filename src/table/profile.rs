//! What a player has asked of the bot, at every table.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::time::{DAY, HOUR};
use super::{Result, UserId};
use crate::game::{Fault, Orders};
use crate::store::{Belonging, Tx};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub orders: Orders,
    /// From one hour of the player's own day until another.
    pub quiet_hours: Option<(u8, u8)>,
    /// Seconds ahead of UTC.
    pub utc_offset: i64,
    pub away_until: i64,
    pub direct_messages: bool,
    pub hold_pings: bool,
    pub confirm_taps: bool,
    /// The sorts of question that have been explained.
    pub lessons: BTreeSet<String>,
}

/// Something that is kept, and cannot be read. It stays as it is until its owner discards or replaces it.
#[derive(Debug, thiserror::Error)]
#[error("the saved {shelf} numbered {id} cannot be read: {cause}")]
pub struct Damage {
    pub id: i64,
    pub shelf: String,
    pub cause: Fault,
}

pub fn read_kept<T: DeserializeOwned>(kept: &Belonging) -> Result<T, Damage> {
    serde_json::from_str(&kept.body).map_err(|error| Damage {
        id: kept.id,
        shelf: kept.shelf.clone(),
        cause: error.into(),
    })
}

/// One value for each owner, on a shelf of its own. With none, it is the default.
pub fn setting<T: DeserializeOwned + Default>(tx: &Tx<'_>, owner: i64, shelf: &str) -> Result<T> {
    match tx.kept(owner, shelf, "")? {
        Some(kept) => Ok(read_kept(&kept)?),
        None => Ok(T::default()),
    }
}

pub fn save_setting<T: Serialize>(tx: &Tx<'_>, owner: i64, shelf: &str, value: &T) -> Result<()> {
    tx.keep(owner, shelf, "", &serde_json::to_string(value)?)?;
    Ok(())
}

impl Profile {
    pub fn of(tx: &Tx<'_>, user: UserId) -> Result<Self> {
        setting(tx, user, "profile")
    }

    pub fn save(&self, tx: &Tx<'_>, user: UserId) -> Result<()> {
        save_setting(tx, user, "profile", self)
    }

    /// The first moment from `at` on when the player is neither away nor in their quiet hours.
    pub fn reachable(&self, at: i64) -> i64 {
        let at = at.max(self.away_until);
        let Some((from, until)) =
            self.quiet_hours.map(|(from, until)| (i64::from(from) * HOUR, i64::from(until) * HOUR))
        else {
            return at;
        };
        let (into, length) = ((at + self.utc_offset - from).rem_euclid(DAY), (until - from).rem_euclid(DAY));
        if into < length { at + length - into } else { at }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quiet_hours_run_over_midnight_in_the_players_own_time() {
        let profile = Profile { quiet_hours: Some((22, 7)), utc_offset: 2 * HOUR, ..Profile::default() };
        assert_eq!(profile.reachable(19 * HOUR), 19 * HOUR);
        assert_eq!(profile.reachable(20 * HOUR), DAY + 5 * HOUR);
        assert_eq!(profile.reachable(DAY + 5 * HOUR), DAY + 5 * HOUR);
    }
}
