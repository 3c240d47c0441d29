//! All that is stored about a player: a copy of it, and its deletion.

use serde_json::json;

use super::{Declined, Library, Result};
use crate::store::{ChannelId, GuildId, UserId};
use crate::table::Listed;

impl Library {
    /// It leaves out other players' secrets and live seeds. `address` gives the way to a table's channel.
    pub fn data_of(&self, user: UserId, address: impl Fn((GuildId, ChannelId)) -> String) -> Result<String> {
        let mut tables = self.store.read(|db| db.tables_of(user))?;
        tables.sort_by_key(|&(_, is_open)| !is_open);
        let entry = |table: Listed| {
            let seat = table.summary.and_then(|summary| summary.viewers_seat);
            json!({ "where": address(table.place), "open": table.is_open, "seat": seat })
        };
        let tables: Vec<_> =
            self.tables.list(tables.into_iter().map(|(id, _)| id), user)?.into_iter().map(entry).collect();
        let kept = self.store.read(|db| db.belongings(user))?;
        Ok(serde_json::to_string_pretty(&json!({ "user": user.to_string(), "kept": kept, "tables": tables }))?)
    }

    /// Deletes a user's belongings, and the closed tables whose logs name them.
    pub fn delete_data_of(&self, user: UserId) -> Result<()> {
        if let Some(open) = self.tables.list(self.store.read(|db| db.open_tables_of(user))?, user)?.first() {
            return Err(Declined::StillSeated(open.place.0, open.place.1).into());
        }
        self.store.write(|tx| tx.discard_all(user))?;
        // One commit for each, so that other tables' moves can come between.
        for (table, _) in self.store.read(|db| db.tables_of(user))? {
            self.store.write(|tx| tx.delete_closed_table(table))?;
        }
        Ok(())
    }
}
