//! The time for which players could not play, and what else is kept about the bot itself.

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::ids::TableId;
use super::{Reader, Result, Store};

/// Seconds in all, so they only grow. A table's record keeps the figures that it has allowed for.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Outages {
    /// The bot could not be reached.
    pub down: i64,
    /// This table's letters failed.
    pub stalled: i64,
    #[serde(skip)]
    pub is_stalled: bool,
}

impl Outages {
    pub fn in_all(self) -> i64 {
        self.down + self.stalled
    }
}

impl Store {
    /// `down_for` is how much of the time since the last note the bot was down for, at most.
    pub fn note_uptime(&self, now: i64, down_for: i64) -> Result<()> {
        let sql = "UPDATE bot SET down_for = down_for + max(0, min(?2, ?1 - coalesce(alive_at, ?1))), alive_at = ?1";
        self.write_unsynced(|tx| tx.run(sql, [now, down_for]))
    }

    pub fn registered_commands(&self) -> Result<Option<String>> {
        self.read(|db| db.value("SELECT commands FROM bot", []))
    }

    pub fn note_registered_commands(&self, hash: &str) -> Result<()> {
        self.write_unsynced(|tx| tx.run("UPDATE bot SET commands = ?", [hash]))
    }
}

impl Reader<'_> {
    /// A table that is still to be made has had no stall.
    pub fn outages(&self, table: TableId, now: i64) -> Result<Outages> {
        let sql =
            "SELECT down_for, coalesce(stalled_for, 0) + max(0, coalesce(?2 - stalled_since, 0)), stalled_since NOTNULL
                   FROM bot LEFT JOIN tables ON id = ?1";
        let read =
            |row: &rusqlite::Row<'_>| Ok(Outages { down: row.get(0)?, stalled: row.get(1)?, is_stalled: row.get(2)? });
        Ok(self.rows(sql, params![table, now], read)?.pop().unwrap_or_default())
    }
}
