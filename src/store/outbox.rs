//! What is committed but not yet posted, and where each prompt was posted.

use rusqlite::params;

use super::ids::{LetterId, MessageId, PromptId, RequestId, TableId};
use super::tables::TableRow;
use super::{Reader, Result, Store, Tx};

/// What one request did at a table.
#[derive(Clone, Debug)]
pub struct Letter {
    pub id: LetterId,
    pub made_at: i64,
    /// None while it is parked.
    pub due_ms: Option<i64>,
    pub failures: u32,
    /// How much of it has been posted, as its carrier counts.
    pub sent: u32,
    pub request: Option<RequestId>,
    pub body: String,
    /// A letter of format 1 was worded already.
    pub has_facts: bool,
    /// As it was then.
    pub table: TableRow,
}

/// A message that has a prompt's buttons.
#[derive(Clone, Debug)]
pub struct Posted {
    pub message: MessageId,
    pub prompt: PromptId,
}

/// The message that a table's taps edit.
#[derive(Clone, Debug)]
pub struct LiveRow {
    /// None while its story is still to be posted.
    pub message: Option<MessageId>,
    pub body: String,
}

/// What a round of delivery has done at a table, to be written down in one commit.
#[derive(Debug, Default)]
pub struct Receipts {
    pub posted: Vec<Posted>,
    pub retired: Vec<MessageId>,
    pub delivered: Vec<LetterId>,
    /// As the delivered letters have left it.
    pub live: Option<LiveRow>,
    /// The letter at which it stopped.
    pub unfinished: Option<Letter>,
    pub setback: Option<Setback>,
}

/// All of a table's letters share one, since they must go in order.
#[derive(Clone, Copy, Debug)]
pub enum Setback {
    RetryAt(i64),
    /// They wait until someone uses the table.
    Park,
    ChannelGone,
}

impl Store {
    /// The oldest first.
    pub fn letters(&self, table: TableId, most: usize) -> Result<Vec<Letter>> {
        let sql = "SELECT o.id, made_at, due_ms, failures, sent, request, body, guild, o.channel, is_open,
                   coalesce(o.record, t.record), iif(o.record ISNULL, t.game, o.game), has_facts
                   FROM outbox o JOIN tables t ON t.id = table_id WHERE table_id = ? ORDER BY o.id LIMIT ?";
        let letter = |row: &rusqlite::Row<'_>| {
            Ok(Letter {
                id: row.get(0)?,
                made_at: row.get(1)?,
                due_ms: row.get(2)?,
                failures: row.get(3)?,
                sent: row.get(4)?,
                request: row.get(5)?,
                body: row.get(6)?,
                has_facts: row.get(12)?,
                table: TableRow {
                    id: table,
                    guild: row.get(7)?,
                    channel: row.get(8)?,
                    is_open: row.get(9)?,
                    due_at: None,
                    record: row.get(10)?,
                    game: row.get(11)?,
                },
            })
        };
        self.read(|db| db.rows(sql, params![table, most as i64], letter))
    }

    pub fn tables_with_letters_due(&self, now_ms: i64, most: usize) -> Result<Vec<TableId>> {
        let sql = "SELECT DISTINCT table_id FROM outbox INDEXED BY outbox_by_due_time WHERE due_ms <= ? LIMIT ?";
        self.read(|db| db.column(sql, [now_ms, most as i64]))
    }

    pub fn count_letters(&self) -> Result<i64> {
        self.read(|db| db.value("SELECT count(*) FROM outbox", []))
    }

    pub fn messages_of(&self, table: TableId, prompt: PromptId) -> Result<Vec<MessageId>> {
        let sql = "SELECT message FROM prompt_messages WHERE table_id = ? AND prompt = ?";
        self.read(|db| db.column(sql, params![table, prompt]))
    }

    pub fn live_message(&self, table: TableId) -> Result<Option<LiveRow>> {
        let sql = "SELECT message, body FROM live_messages WHERE table_id = ?";
        Ok(self.read(|db| db.rows(sql, [table], |row| Ok(LiveRow { message: row.get(0)?, body: row.get(1)? })))?.pop())
    }

    pub fn note_delivery(&self, table: TableId, receipts: &Receipts) -> Result<()> {
        self.write_unsynced(|tx| {
            for posted in &receipts.posted {
                tx.remember(table, posted)?;
            }
            for message in &receipts.retired {
                tx.run("DELETE FROM prompt_messages WHERE message = ?", [message])?;
            }
            for letter in &receipts.delivered {
                tx.run("DELETE FROM outbox WHERE id = ?", [letter])?;
            }
            match &receipts.live {
                Some(LiveRow { message, body }) => {
                    let sql = "INSERT OR REPLACE INTO live_messages SELECT id, ?, ? FROM tables WHERE id = ?";
                    tx.run(sql, params![message, body, table])?;
                }
                None => tx.run("DELETE FROM live_messages WHERE table_id = ?", [table])?,
            }
            if let Some(Letter { id, failures, sent, .. }) = &receipts.unfinished {
                tx.run("UPDATE outbox SET failures = ?, sent = ? WHERE id = ?", params![failures, sent, id])?;
            }
            match receipts.setback {
                None => Ok(()),
                Some(Setback::RetryAt(due_ms)) => tx.reschedule_letters(table, Some(due_ms)),
                Some(Setback::Park) => tx.reschedule_letters(table, None),
                Some(Setback::ChannelGone) => {
                    tx.close_table(table)?;
                    tx.run("DELETE FROM outbox WHERE table_id = ?", [table])
                }
            }
        })
    }
}

impl Reader<'_> {
    pub fn has_parked_letters(&self, table: TableId) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM outbox WHERE table_id = ? AND due_ms IS NULL)", [table])
    }
}

impl Tx<'_> {
    pub fn add_letter(&self, table: &TableRow, now: i64, request: Option<RequestId>, body: &str) -> Result<LetterId> {
        let sql = "INSERT INTO outbox (table_id, channel, made_at, due_ms, request, body, has_facts)
                   VALUES (?, ?, ?, 0, ?, ?, 1) RETURNING id";
        self.value(sql, params![table.id, table.channel, now, request, body])
    }

    pub fn unpark_letters(&self, table: TableId) -> Result<()> {
        self.run("UPDATE outbox SET due_ms = 0, failures = 0 WHERE table_id = ?", [table])
    }

    fn reschedule_letters(&self, table: TableId, due_ms: Option<i64>) -> Result<()> {
        self.run("UPDATE outbox SET due_ms = ?1 WHERE table_id = ?2 AND due_ms IS NOT ?1", params![due_ms, table])
    }

    /// The table may have been deleted while the message was on its way.
    fn remember(&self, table: TableId, posted: &Posted) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO prompt_messages (message, table_id, prompt)
                   SELECT ?, id, ? FROM tables WHERE id = ?";
        self.run(sql, params![posted.message, posted.prompt, table])
    }
}
