//! Tables, their players, their logs and their snapshots.

use std::ops::Range;

use rusqlite::{Row, params};

use super::ids::{ChannelId, GuildId, TableId, UserId};
use super::{Reader, Result, Store, Tx};

#[derive(Clone, Debug)]
pub struct TableRow {
    pub id: TableId,
    pub guild: GuildId,
    pub channel: ChannelId,
    pub is_open: bool,
    pub due_at: Option<i64>,
    pub record: String,
    pub game: Option<String>,
}

impl TableRow {
    /// Of a new table, which has no number yet.
    pub fn unwritten((guild, channel): (GuildId, ChannelId)) -> Self {
        Self { id: TableId(0), guild, channel, is_open: true, due_at: None, record: String::new(), game: None }
    }
}

const SELECT: &str = "SELECT id, guild, channel, is_open, due_at, record, game FROM tables";
/// A listing reads no game.
const LIST: &str = "SELECT id, guild, channel, is_open, due_at, record, NULL FROM tables";

/// Damaged text is for the reader of this one row to refuse, and must not fail a whole listing.
fn text_in(row: &Row<'_>, column: usize) -> rusqlite::Result<Option<String>> {
    Ok(row.get_ref(column)?.as_bytes().ok().map(|bytes| String::from_utf8_lossy(bytes).into_owned()))
}

fn table_row(row: &Row<'_>) -> rusqlite::Result<TableRow> {
    Ok(TableRow {
        id: row.get(0)?,
        guild: row.get(1)?,
        channel: row.get(2)?,
        is_open: row.get(3)?,
        due_at: row.get(4)?,
        record: text_in(row, 5)?.unwrap_or_default(),
        game: text_in(row, 6)?,
    })
}

impl Store {
    /// Those that have waited longest first.
    pub fn due_tables(&self, now: i64, most: usize) -> Result<Vec<TableId>> {
        let sql = "SELECT id FROM tables WHERE due_at <= ? ORDER BY due_at LIMIT ?";
        self.read(|db| db.column(sql, [now, most as i64]))
    }

    pub fn count_open_tables(&self) -> Result<i64> {
        self.read(|db| db.value("SELECT count(*) FROM tables WHERE is_open", []))
    }

    pub fn put_off(&self, table: TableId, until: i64) -> Result<()> {
        self.write(|tx| tx.run("UPDATE tables SET due_at = ? WHERE id = ? AND is_open", params![until, table]))
    }
}

impl Reader<'_> {
    pub fn table(&self, id: TableId) -> Result<Option<TableRow>> {
        Ok(self.rows(&format!("{SELECT} WHERE id = ?"), [id], table_row)?.pop())
    }

    /// The open table, or else the one that ended last.
    pub fn table_in(&self, channel: ChannelId) -> Result<Option<TableRow>> {
        Ok(self.rows(&format!("{SELECT} WHERE channel = ? ORDER BY id DESC LIMIT 1"), [channel], table_row)?.pop())
    }

    pub fn open_table_without_game(&self, channel: ChannelId) -> Result<Option<TableRow>> {
        Ok(self.rows(&format!("{LIST} WHERE channel = ? AND is_open"), [channel], table_row)?.pop())
    }

    pub fn has_open_table(&self, channel: ChannelId) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM tables WHERE channel = ? AND is_open)", [channel])
    }

    /// The newest first.
    pub fn open_tables_in(&self, guild: GuildId, most: u32) -> Result<Vec<TableId>> {
        self.column("SELECT id FROM tables WHERE guild = ? AND is_open ORDER BY id DESC LIMIT ?", params![guild, most])
    }

    /// Every table that has named the user, and whether it is open.
    pub fn tables_of(&self, user: UserId) -> Result<Vec<(TableId, bool)>> {
        let sql = "SELECT id, is_open FROM tables JOIN players ON table_id = id WHERE user = ? ORDER BY id";
        self.rows(sql, [user], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub fn open_tables_of(&self, user: UserId) -> Result<Vec<TableId>> {
        self.column(
            "SELECT id FROM tables JOIN players ON table_id = id WHERE user = ? AND is_open ORDER BY id",
            [user],
        )
    }

    pub fn table_without_game(&self, id: TableId) -> Result<Option<TableRow>> {
        Ok(self.rows(&format!("{LIST} WHERE id = ?"), [id], table_row)?.pop())
    }

    /// Whether nothing has touched the table since it was read. Each change to a game changes the record too.
    pub fn is_unchanged(&self, row: &TableRow) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM tables WHERE id = ? AND is_open = ? AND due_at IS ? AND record = ?)";
        self.value(sql, params![row.id, row.is_open, row.due_at, row.record])
    }

    pub fn players(&self, table: TableId) -> Result<Vec<UserId>> {
        self.column("SELECT user FROM players WHERE table_id = ?", [table])
    }

    /// The first entries in the range, each with its number.
    pub fn log(&self, table: TableId, numbers: Range<u32>, most: u32) -> Result<Vec<(u32, String)>> {
        let sql =
            "SELECT number, body FROM log WHERE table_id = ? AND number >= ? AND number < ? ORDER BY number LIMIT ?";
        let entry = |row: &Row<'_>| Ok((row.get(0)?, text_in(row, 1)?.unwrap_or_default()));
        self.rows(sql, params![table, numbers.start, numbers.end, most], entry)
    }

    pub fn bytes_logged(&self, table: TableId) -> Result<i64> {
        self.value("SELECT coalesce(sum(octet_length(body)), 0) FROM log WHERE table_id = ?", [table])
    }

    pub fn snapshot(&self, table: TableId, number: u32) -> Result<Option<String>> {
        Ok(self.column("SELECT game FROM snapshots WHERE table_id = ? AND number = ?", params![table, number])?.pop())
    }
}

impl Tx<'_> {
    pub fn add_table(&self, guild: GuildId, channel: ChannelId) -> Result<TableId> {
        let sql = "INSERT INTO tables (guild, channel, is_open, record) VALUES (?, ?, 1, '') RETURNING id";
        self.value(sql, params![guild, channel])
    }

    /// A letter that is still to go keeps the table as it was.
    pub fn save_table(&self, row: &TableRow, now: i64) -> Result<()> {
        let sql = "UPDATE outbox SET (record, game) = (SELECT record, game FROM tables WHERE id = ?1)
                   WHERE table_id = ?1 AND has_facts AND record ISNULL";
        self.run(sql, [row.id])?;
        let sql = "UPDATE tables SET is_open = ?1, due_at = ?2, record = ?3, game = ?4,
                   closed_at = iif(?1, NULL, coalesce(closed_at, ?6)) WHERE id = ?5";
        self.run(sql, params![row.is_open, row.due_at, row.record, row.game, row.id, now])
    }

    /// Makes the user's open tables due. Each gets a time that it has not had, so that work in hand there starts again.
    pub fn wake_tables_of(&self, user: UserId) -> Result<()> {
        let sql = "UPDATE tables SET due_at = min(coalesce(due_at, 0), 0) - 1
                   WHERE is_open AND id IN (SELECT table_id FROM players WHERE user = ?)";
        self.run(sql, [user])
    }

    /// Works on a table whose record cannot be read.
    pub fn close_table(&self, table: TableId, now: i64) -> Result<()> {
        let sql = "UPDATE tables SET is_open = 0, due_at = NULL, closed_at = coalesce(closed_at, ?) WHERE id = ?";
        self.run(sql, params![now, table])
    }

    pub fn add_player(&self, table: TableId, user: UserId) -> Result<()> {
        self.run("INSERT OR IGNORE INTO players (user, table_id) VALUES (?, ?)", params![user, table])
    }

    pub fn append_log(&self, table: TableId, number: u32, body: &str) -> Result<()> {
        self.run("INSERT INTO log (table_id, number, body) VALUES (?, ?, ?)", params![table, number, body])
    }

    pub fn add_snapshot(&self, table: TableId, number: u32, game: &str) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO snapshots (table_id, number, game) VALUES (?, ?, ?)";
        self.run(sql, params![table, number, game])
    }

    pub fn drop_snapshots_before(&self, table: TableId, number: u32) -> Result<()> {
        self.run("DELETE FROM snapshots WHERE table_id = ? AND number < ?", params![table, number])
    }
}
