//! Changing a player's standing orders, and how and when they hear from the bot.

use super::{Library, Result};
use crate::game::{OrderChange, Orders};
use crate::store::Shelf;
use crate::table::time::DAY;
use crate::table::{Accepted, Actor, Address, Profile, Request};

/// Where a change of orders applies. Buttons carry the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Scope {
    All,
    Table,
}

/// Whatever is None stays as it is.
#[derive(Debug, Default)]
pub struct ProfileChanges {
    pub orders: Vec<OrderChange>,
    /// Equal hours are none.
    pub quiet_hours: Option<(u8, u8)>,
    pub utc_offset_hours: Option<f64>,
    /// It must be a name that is known.
    pub time_zone: Option<String>,
    pub away_days: Option<u8>,
    pub direct_messages: Option<bool>,
    pub hold_pings: Option<bool>,
    pub confirm_taps: Option<bool>,
}

pub struct OrdersShown {
    pub profile: Profile,
    /// The player's orders for the table in this channel, if they play at it.
    pub here: Option<Orders>,
    pub scope: Scope,
    pub now: i64,
}

impl ProfileChanges {
    fn apply(&self, profile: &mut Profile, scope: Scope, now: i64) {
        if scope == Scope::All {
            profile.orders.apply(&self.orders);
        }
        match self.quiet_hours {
            Some((from, until)) if from == until => profile.quiet_hours = None,
            Some(hours) => profile.quiet_hours = Some(hours),
            None => {}
        }
        if let Some(hours) = self.utc_offset_hours {
            profile.utc_offset = (hours.clamp(-12.0, 14.0) * 3600.0) as i32;
            profile.time_zone = None;
        }
        if self.time_zone.is_some() {
            profile.time_zone.clone_from(&self.time_zone);
        }
        match self.away_days {
            // Time counts from a player's return, so one who was not away must not seem to have returned.
            Some(0) => profile.away_until = profile.away_until.min(now),
            Some(days) => profile.away_until = now + i64::from(days) * DAY,
            None => {}
        }
        profile.direct_messages = self.direct_messages.unwrap_or(profile.direct_messages);
        profile.hold_pings = self.hold_pings.unwrap_or(profile.hold_pings);
        profile.confirm_taps = self.confirm_taps.unwrap_or(profile.confirm_taps);
    }
}

impl Library {
    /// Saves the changes, and lets them act at the table here.
    pub fn change_profile(
        &self,
        actor: &Actor,
        scope: Scope,
        changes: &ProfileChanges,
    ) -> Result<(OrdersShown, Option<Accepted>)> {
        let now = self.tables.now();
        let profile = self.store.write(|tx| -> Result<Profile> {
            let before: Profile = tx.setting(actor.user, Shelf::Profile)?;
            let mut profile = before.clone();
            changes.apply(&mut profile, scope, now);
            if profile != before {
                tx.save_setting(actor.user, Shelf::Profile, &profile)?;
                // The times of this player's reminders may have moved, and their orders may now answer.
                tx.wake_tables_of(actor.user)?;
            }
            Ok(profile)
        })?;
        // A damaged table is no reason to withhold the player's own settings.
        let table = self.tables.look(Address::Here, actor.channel).ok().flatten();
        let plays_here = table.is_some_and(|table| table.orders_of(actor.user).is_some());
        let orders = match scope {
            Scope::Table => changes.orders.clone(),
            Scope::All if plays_here => Vec::new(),
            Scope::All => return Ok((OrdersShown { profile, here: None, scope, now }, None)),
        };
        let accepted = self.tables.submit(Address::Here, actor, &Request::SetOrders(orders))?;
        let here = accepted.table.orders_of(actor.user).cloned();
        Ok((OrdersShown { profile, here, scope, now }, Some(accepted)))
    }
}
