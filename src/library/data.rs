//! All that is stored about a player: a copy of it, and its deletion.

use serde_json::json;

use super::{Library, Result};
use crate::store::{ChannelId, GuildId, Shelf, UserId};
use crate::table::{Actor, Listed};

impl Library {
    /// It leaves out other players' secrets and live seeds. `address` gives the way to a table's channel.
    pub fn data_of(&self, user: UserId, address: impl Fn((GuildId, ChannelId)) -> String) -> Result<serde_json::Value> {
        let mut tables = self.store.read(|db| db.tables_of(user))?;
        tables.sort_by_key(|&(_, is_open)| !is_open);
        let entry = |table: Listed| {
            let seat = table.summary.and_then(|summary| summary.viewers_seat);
            json!({ "where": address(table.place), "open": table.is_open, "seat": seat })
        };
        let tables: Vec<_> =
            self.tables.list(tables.into_iter().map(|(id, _)| id), user)?.into_iter().map(entry).collect();
        let mut kept = self.store.read(|db| db.belongings(user))?;
        // An exchange is a copy of two forces, of which the user's own is listed anyway.
        kept.retain(|kept| !kept.is_on(Shelf::Clash));
        Ok(json!({ "user": user.to_string(), "kept": kept, "tables": tables }))
    }

    /// Says whether it has left the WAL too, which a long backup can delay.
    pub fn delete_data_of(&self, actor: &Actor) -> Result<bool> {
        self.tables.forget(actor)?;
        self.store.write(|tx| {
            tx.erase_from_results(actor.user)?;
            tx.discard_all(actor.user)
        })?;
        Ok(self.store.empty_wal()?)
    }
}
