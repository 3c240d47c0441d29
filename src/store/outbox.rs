//! What is committed but not yet posted, and where each prompt was posted.

use rusqlite::params;

use super::ids::{ChannelId, LetterId, MessageId, PromptId, RequestId, TableId};
use super::tables::TableRow;
use super::{Reader, Result, Store, Tx};

/// What one request did at a table.
#[derive(Clone, Debug)]
pub struct Letter {
    pub id: LetterId,
    pub made_at: i64,
    pub due_ms: i64,
    pub failures: u32,
    /// How much of it has been posted, as its carrier counts.
    pub sent: u32,
    pub request: Option<RequestId>,
    pub body: String,
    /// A letter of format 1 was worded already.
    pub has_facts: bool,
    /// How often a name has been taken out of it.
    pub rewrites: u32,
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
    /// A JSON object, with names only in its `story`.
    pub body: String,
}

/// What the carrying of a letter has done so far. Writing it down twice does no harm.
#[derive(Clone, Debug, Default)]
pub struct Receipts {
    pub posted: Vec<Posted>,
    pub retired: Vec<MessageId>,
    /// As the letters that are wholly delivered have left it.
    pub live: Option<LiveRow>,
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// How much has been posted, as its carrier counts.
    Begun {
        sent: u32,
    },
    Failed {
        sent: u32,
        setback: Setback,
    },
    /// With the letter's `rewrites`, as they were when it was read.
    Delivered {
        rewrites: u32,
    },
}

/// All of a table's letters share one, since they must go in order.
#[derive(Clone, Copy, Debug)]
pub enum Setback {
    RetryAt(i64),
    ChannelGone,
}

impl Store {
    /// The oldest first.
    pub fn letters(&self, table: TableId, most: usize) -> Result<Vec<Letter>> {
        let sql = "SELECT o.id, made_at, coalesce(due_ms, 0), failures, sent, request, body, guild, o.channel, is_open,
                   coalesce(o.record, t.record), iif(o.record ISNULL, t.game, o.game), has_facts, rewrites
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
                rewrites: row.get(13)?,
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

    pub fn note_delivery(
        &self,
        (table, letter): (TableId, LetterId),
        receipts: &Receipts,
        progress: Progress,
        now: i64,
    ) -> Result<()> {
        self.write_unsynced(|tx| {
            for posted in &receipts.posted {
                tx.remember(table, posted)?;
            }
            for message in &receipts.retired {
                tx.run("DELETE FROM prompt_messages WHERE message = ?", [message])?;
            }
            match progress {
                Progress::Begun { sent } => tx.run("UPDATE outbox SET sent = ? WHERE id = ?", params![sent, letter]),
                Progress::Failed { sent, setback: Setback::RetryAt(due_ms) } => {
                    tx.run("UPDATE outbox SET sent = ?, failures = failures + 1 WHERE id = ?", params![sent, letter])?;
                    tx.stall(table, due_ms)
                }
                Progress::Failed { setback: Setback::ChannelGone, .. } => {
                    tx.close_table(table, now)?;
                    tx.run("DELETE FROM outbox WHERE table_id = ?", [table])
                }
                Progress::Delivered { rewrites } => {
                    // A story that was read before a name was taken out must not bring the name back.
                    let is_current =
                        tx.column::<u32>("DELETE FROM outbox WHERE id = ? RETURNING rewrites", [letter])? == [rewrites];
                    tx.keep_live_message(table, receipts.live.as_ref())?;
                    if !is_current {
                        tx.drop_live_story(table)?;
                    }
                    tx.end_any_stall(table, now)
                }
            }
        })
    }
}

impl Reader<'_> {
    /// Unless it is letters that hold it up.
    pub fn stalled_table_in(&self, channel: ChannelId) -> Result<Option<TableId>> {
        let sql = "SELECT id FROM tables WHERE channel = ? AND is_open AND stalled_since NOTNULL
                   AND NOT EXISTS (SELECT 1 FROM outbox WHERE table_id = tables.id)";
        Ok(self.column(sql, [channel])?.pop())
    }

    pub fn has_delayed_letters(&self, table: TableId) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM outbox WHERE table_id = ? AND due_ms > 0)", [table])
    }
}

impl Tx<'_> {
    /// It waits as long as those before it, so that a table is never due with nothing to send.
    pub fn add_letter(&self, table: &TableRow, now: i64, request: Option<RequestId>, body: &str) -> Result<LetterId> {
        let sql = "INSERT INTO outbox (table_id, channel, made_at, due_ms, request, body, has_facts)
                   VALUES (?1, ?2, ?3, (SELECT coalesce(max(due_ms), 0) FROM outbox WHERE table_id = ?1), ?4, ?5, 1)
                   RETURNING id";
        self.value(sql, params![table.id, table.channel, now, request, body])
    }

    pub fn hurry_letters(&self, table: TableId) -> Result<()> {
        self.run("UPDATE outbox SET due_ms = 0 WHERE table_id = ?", [table])
    }

    fn stall(&self, table: TableId, due_ms: i64) -> Result<()> {
        self.run("UPDATE outbox SET due_ms = ? WHERE table_id = ?", params![due_ms, table])?;
        let oldest = self.value::<Option<i64>>("SELECT min(made_at) FROM outbox WHERE table_id = ?", [table])?;
        oldest.map_or(Ok(()), |since| self.begin_stall(table, since))
    }

    pub fn begin_stall(&self, table: TableId, since: i64) -> Result<()> {
        self.run("UPDATE tables SET stalled_since = ? WHERE id = ? AND stalled_since ISNULL", params![since, table])
    }

    /// A stalled table has no timers, so it is made due, at a time that it has not had.
    pub fn end_any_stall(&self, table: TableId, now: i64) -> Result<()> {
        let sql = "UPDATE tables SET stalled_for = stalled_for + max(0, ?2 - stalled_since), stalled_since = NULL,
                   due_at = iif(is_open, min(coalesce(due_at, 0), 0) - 1, NULL)
                   WHERE id = ?1 AND stalled_since NOTNULL AND NOT EXISTS (SELECT 1 FROM outbox WHERE table_id = ?1)";
        self.run(sql, params![table, now])
    }

    fn keep_live_message(&self, table: TableId, live: Option<&LiveRow>) -> Result<()> {
        match live {
            Some(LiveRow { message, body }) => {
                let sql = "INSERT OR REPLACE INTO live_messages SELECT id, ?, ? FROM tables WHERE id = ?";
                self.run(sql, params![message, body, table])
            }
            None => self.run("DELETE FROM live_messages WHERE table_id = ?", [table]),
        }
    }

    /// The rest stays, or the message would keep its buttons for ever.
    pub(super) fn drop_live_story(&self, table: TableId) -> Result<()> {
        let sql = "UPDATE live_messages SET body = iif(json_valid(body), json_remove(body, '$.story'), '{}')
                   WHERE table_id = ?";
        self.run(sql, [table])
    }

    /// The table may have been deleted while the message was on its way.
    fn remember(&self, table: TableId, posted: &Posted) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO prompt_messages (message, table_id, prompt)
                   SELECT ?, id, ? FROM tables WHERE id = ?";
        self.run(sql, params![posted.message, posted.prompt, table])
    }
}
