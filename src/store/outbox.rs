//! What is committed but not yet posted, and where each prompt was posted.

use rusqlite::params;

use super::{Result, Tx};

#[derive(Clone, Debug)]
pub struct Letter {
    pub id: i64,
    pub channel: i64,
    pub made_at: i64,
    pub due_ms: Option<i64>,
    pub failures: u32,
    pub sent: u32,
    pub body: String,
}

impl Tx<'_> {
    pub fn add_letter(&self, table: i64, channel: i64, made_at: i64, due_ms: i64, body: &str) -> Result<i64> {
        self.run(
            "INSERT INTO outbox (table_id, channel, made_at, due_ms, body) VALUES (?, ?, ?, ?, ?)",
            params![table, channel, made_at, due_ms, body],
        )?;
        Ok(self.0.last_insert_rowid())
    }

    pub fn letters(&self, table: i64) -> Result<Vec<Letter>> {
        let sql = "SELECT id, channel, made_at, due_ms, failures, sent, body FROM outbox WHERE table_id = ? ORDER BY id LIMIT 16";
        self.rows(sql, [table], |row| {
            Ok(Letter {
                id: row.get(0)?,
                channel: row.get(1)?,
                made_at: row.get(2)?,
                due_ms: row.get(3)?,
                failures: row.get(4)?,
                sent: row.get(5)?,
                body: row.get(6)?,
            })
        })
    }

    pub fn tables_with_letters_due(&self, now_ms: i64) -> Result<Vec<i64>> {
        self.column(
            "SELECT DISTINCT table_id FROM outbox INDEXED BY outbox_by_due_time WHERE due_ms <= ? LIMIT 50",
            [now_ms],
        )
    }

    pub fn count_letters(&self) -> Result<i64> {
        Ok(self.column("SELECT count(*) FROM outbox", [])?.pop().unwrap_or(0))
    }

    pub fn delete_letter(&self, id: i64) -> Result<()> {
        self.run("DELETE FROM outbox WHERE id = ?", [id])
    }

    pub fn record_attempt(&self, letter: &Letter) -> Result<()> {
        self.run(
            "UPDATE outbox SET failures = ?, sent = ? WHERE id = ?",
            params![letter.failures, letter.sent, letter.id],
        )
    }

    /// All of a table's letters wait together, since they must go in order. None parks them.
    pub fn reschedule_letters(&self, table: i64, due_ms: Option<i64>) -> Result<()> {
        self.run("UPDATE outbox SET due_ms = ?1 WHERE table_id = ?2 AND due_ms IS NOT ?1", params![due_ms, table])
    }

    pub fn unpark_letters(&self, table: i64) -> Result<()> {
        if self.column::<i64>("SELECT 1 FROM outbox WHERE table_id = ? AND due_ms IS NULL LIMIT 1", [table])?.is_empty()
        {
            return Ok(());
        }
        self.run("UPDATE outbox SET due_ms = 0, failures = 0 WHERE table_id = ?", [table])
    }

    pub fn drop_letters(&self, table: i64) -> Result<()> {
        self.run("DELETE FROM outbox WHERE table_id = ?", [table])
    }

    pub fn remember_message(&self, table: i64, prompt: u32, message: i64) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO prompt_messages (message, table_id, prompt) VALUES (?, ?, ?)",
            params![message, table, prompt],
        )
    }

    pub fn messages_of(&self, table: i64, prompt: u32) -> Result<Vec<i64>> {
        self.column("SELECT message FROM prompt_messages WHERE table_id = ? AND prompt = ?", params![table, prompt])
    }

    pub fn forget_message(&self, message: i64) -> Result<()> {
        self.run("DELETE FROM prompt_messages WHERE message = ?", [message])
    }
}
