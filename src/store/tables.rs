//! Tables, their players, their logs and their snapshots.

use rusqlite::{Row, params};

use super::{Result, Tx};

#[derive(Clone, Debug)]
pub struct TableRow {
    pub id: i64,
    pub guild: i64,
    pub channel: i64,
    pub is_open: bool,
    pub due_at: Option<i64>,
    pub record: String,
    pub game: Option<String>,
}

const SELECT: &str = "SELECT id, guild, channel, is_open, due_at, record, game FROM tables";

fn table_row(row: &Row<'_>) -> Result<TableRow> {
    // Damaged text is for the reader of this one table to refuse, and must not fail a whole listing.
    let text = |column: usize| {
        Ok::<_, rusqlite::Error>(
            row.get_ref(column)?.as_bytes().ok().map(|bytes| String::from_utf8_lossy(bytes).into_owned()),
        )
    };
    Ok(TableRow {
        id: row.get(0)?,
        guild: row.get(1)?,
        channel: row.get(2)?,
        is_open: row.get(3)?,
        due_at: row.get(4)?,
        record: text(5)?.unwrap_or_default(),
        game: text(6)?,
    })
}

impl Tx<'_> {
    pub fn add_table(&self, guild: i64, channel: i64) -> Result<i64> {
        self.run("INSERT INTO tables (guild, channel, is_open, record) VALUES (?, ?, 1, '')", [guild, channel])?;
        Ok(self.0.last_insert_rowid())
    }

    pub fn save_table(&self, row: &TableRow) -> Result<()> {
        let values = params![row.is_open, row.due_at, row.record, row.game, row.id];
        self.run("UPDATE tables SET is_open = ?, due_at = ?, record = ?, game = ? WHERE id = ?", values)
    }

    pub fn table(&self, id: i64) -> Result<Option<TableRow>> {
        Ok(self.rows(&format!("{SELECT} WHERE id = ?"), [id], table_row)?.pop())
    }

    /// The open table, or else the one that ended last.
    pub fn table_in(&self, channel: i64) -> Result<Option<TableRow>> {
        Ok(self.rows(&format!("{SELECT} WHERE channel = ? ORDER BY id DESC LIMIT 1"), [channel], table_row)?.pop())
    }

    pub fn open_tables_in(&self, guild: i64) -> Result<Vec<TableRow>> {
        self.rows(&format!("{SELECT} WHERE guild = ? AND is_open ORDER BY id DESC LIMIT 200"), [guild], table_row)
    }

    pub fn tables_of(&self, user: i64, is_open: bool) -> Result<Vec<TableRow>> {
        let sql = format!("{SELECT} JOIN players ON table_id = id WHERE user = ? AND is_open = ? ORDER BY id");
        self.rows(&sql, params![user, is_open], table_row)
    }

    pub fn due_tables(&self, now: i64, most: u32) -> Result<Vec<i64>> {
        self.column("SELECT id FROM tables WHERE due_at <= ? ORDER BY due_at LIMIT ?", params![now, most])
    }

    pub fn count_open_tables(&self) -> Result<i64> {
        Ok(self.column("SELECT count(*) FROM tables WHERE is_open", [])?.pop().unwrap_or(0))
    }

    pub fn set_due(&self, table: i64, due_at: i64) -> Result<()> {
        self.run("UPDATE tables SET due_at = ? WHERE id = ? AND is_open", [due_at, table])
    }

    /// Works on a table whose record cannot be read.
    pub fn close_table(&self, table: i64) -> Result<()> {
        self.run("UPDATE tables SET is_open = 0, due_at = NULL WHERE id = ?", [table])
    }

    pub fn delete_table(&self, table: i64) -> Result<()> {
        self.run("DELETE FROM tables WHERE id = ?", [table])
    }

    pub fn add_player(&self, table: i64, user: i64) -> Result<()> {
        self.run("INSERT OR IGNORE INTO players (user, table_id) VALUES (?, ?)", [user, table])
    }

    pub fn players(&self, table: i64) -> Result<Vec<i64>> {
        self.column("SELECT user FROM players WHERE table_id = ?", [table])
    }

    pub fn append_log(&self, table: i64, number: u32, body: &str) -> Result<()> {
        self.run("INSERT INTO log (table_id, number, body) VALUES (?, ?, ?)", params![table, number, body])
    }

    /// Entries from `first` up to, but not including, `end`.
    pub fn log(&self, table: i64, first: u32, end: u32) -> Result<Vec<String>> {
        self.column(
            "SELECT body FROM log WHERE table_id = ? AND number >= ? AND number < ? ORDER BY number",
            params![table, first, end],
        )
    }

    pub fn add_snapshot(&self, table: i64, number: u32, game: &str) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO snapshots (table_id, number, game) VALUES (?, ?, ?)",
            params![table, number, game],
        )
    }

    pub fn snapshot(&self, table: i64, number: u32) -> Result<Option<String>> {
        Ok(self.column("SELECT game FROM snapshots WHERE table_id = ? AND number = ?", params![table, number])?.pop())
    }

    pub fn drop_snapshots_before(&self, table: i64, number: u32) -> Result<()> {
        self.run("DELETE FROM snapshots WHERE table_id = ? AND number < ?", params![table, number])
    }
}
