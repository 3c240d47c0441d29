//! Rewriting and deleting what is stored, so that nothing of it stays in the files.

use rusqlite::params;

use super::ids::{LetterId, TableId, UserId};
use super::{Error, Result, Store, Tx, locked};

/// Each waits a quarter of a second for readers.
const MOST_CHECKPOINTS: usize = 8;

/// The text of a letter that is still to go.
pub struct LetterText {
    pub id: LetterId,
    pub facts: String,
    pub record: Option<String>,
    pub game: Option<String>,
}

impl Store {
    /// The WAL holds pages as they were before they changed. Says whether it could be emptied.
    pub fn empty_wal(&self) -> Result<bool> {
        for _ in 0..MOST_CHECKPOINTS {
            let checkpoint = || locked(&self.writer).query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
            let is_busy: bool = self.writing_thread.install(checkpoint).map_err(Error::from)?;
            if !is_busy {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tables that closed before this time, or that no player is left to ask about. Their letters have gone.
    pub fn expired_tables(&self, closed_before: i64, most: usize) -> Result<Vec<TableId>> {
        let sql = "SELECT id FROM tables INDEXED BY tables_by_closing_time WHERE closed_at NOTNULL
                   AND (closed_at < ? OR NOT EXISTS (SELECT 1 FROM players WHERE table_id = tables.id))
                   AND NOT EXISTS (SELECT 1 FROM outbox WHERE table_id = tables.id) LIMIT ?";
        self.read(|db| db.column(sql, [closed_before, most as i64]))
    }

    /// One commit for each, so that other tables' moves can come between.
    pub fn delete_closed_table(&self, table: TableId) -> Result<()> {
        self.write(|tx| tx.run("DELETE FROM tables WHERE id = ? AND NOT is_open", [table]))
    }

    pub fn give_up_letters(&self, closed_before: i64) -> Result<()> {
        let sql = "DELETE FROM outbox WHERE (SELECT closed_at FROM tables WHERE id = table_id) < ?";
        self.write(|tx| tx.run(sql, [closed_before]))
    }
}

impl Tx<'_> {
    pub fn rewrite_table(&self, table: TableId, record: &str, game: Option<&str>) -> Result<()> {
        self.run("UPDATE tables SET record = ?, game = ? WHERE id = ?", params![record, game, table])
    }

    pub fn rewrite_log(&self, table: TableId, number: u32, body: &str) -> Result<()> {
        self.run("UPDATE log SET body = ? WHERE table_id = ? AND number = ?", params![body, table, number])
    }

    pub fn letter_texts(&self, table: TableId) -> Result<Vec<LetterText>> {
        let sql = "SELECT id, body, record, game FROM outbox WHERE table_id = ?";
        self.rows(sql, [table], |row| {
            Ok(LetterText { id: row.get(0)?, facts: row.get(1)?, record: row.get(2)?, game: row.get(3)? })
        })
    }

    pub fn rewrite_letter(&self, letter: &LetterText) -> Result<()> {
        let values = params![letter.facts, letter.record, letter.game, letter.id];
        self.run("UPDATE outbox SET body = ?, record = ?, game = ?, rewrites = rewrites + 1 WHERE id = ?", values)
    }

    /// What a table keeps in the front end's words, and can do without: its live story, and letters of format 1.
    pub fn drop_worded(&self, table: TableId) -> Result<()> {
        self.drop_live_story(table)?;
        self.run("DELETE FROM outbox WHERE table_id = ? AND NOT has_facts", [table])
    }

    /// A closed table goes with its last player, unless it has something still to post.
    pub fn remove_player(&self, table: TableId, user: UserId) -> Result<()> {
        self.run("DELETE FROM players WHERE table_id = ? AND user = ?", params![table, user])?;
        let sql = "DELETE FROM tables WHERE id = ?1 AND NOT is_open
                   AND NOT EXISTS (SELECT 1 FROM players WHERE table_id = ?1)
                   AND NOT EXISTS (SELECT 1 FROM outbox WHERE table_id = ?1)";
        self.run(sql, [table])
    }
}
