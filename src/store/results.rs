//! How each seat fared in each finished game.

use rusqlite::{Row, params};
use serde::Serialize;

use super::ids::{GuildId, TableId, UserId};
use super::{Reader, Result, Tx};

#[derive(Clone, Debug, Default, Serialize)]
pub struct ResultRow {
    pub table: TableId,
    pub user: Option<UserId>,
    pub name: Option<String>,
    pub roster: Option<String>,
    pub is_computer: bool,
    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub score: u8,
    pub is_rated: bool,
    pub species: Option<String>,
    pub visits: u32,
    pub seconds: i64,
}

const COLUMNS: &str = "table_id, user, name, roster, is_computer, score, is_rated, species, visits, seconds";

fn result_row(row: &Row<'_>) -> rusqlite::Result<ResultRow> {
    Ok(ResultRow {
        table: row.get(0)?,
        user: row.get(1)?,
        name: row.get(2)?,
        roster: row.get(3)?,
        is_computer: row.get(4)?,
        score: row.get(5)?,
        is_rated: row.get(6)?,
        species: row.get(7)?,
        visits: row.get(8)?,
        seconds: row.get(9)?,
    })
}

impl Reader<'_> {
    /// The newest first.
    pub fn tables_to_record(&self, most: usize) -> Result<Vec<TableId>> {
        self.column(
            "SELECT id FROM tables WHERE NOT is_open AND NOT is_recorded ORDER BY id DESC LIMIT ?",
            [most as i64],
        )
    }

    /// Every seat of each game that the user has finished in this server, the oldest game first.
    pub fn results_with(&self, user: UserId, guild: GuildId) -> Result<Vec<ResultRow>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM results WHERE table_id IN (SELECT table_id FROM results WHERE user = ? AND guild = ?)
             AND score NOTNULL
             ORDER BY ended_at, table_id, seat"
        );
        self.rows(&sql, params![user, guild], result_row)
    }

    /// Only their own seats, in every server.
    pub fn results_of(&self, user: UserId) -> Result<Vec<ResultRow>> {
        self.rows(
            &format!("SELECT {COLUMNS} FROM results WHERE user = ? AND score NOTNULL ORDER BY table_id"),
            [user],
            result_row,
        )
    }

    /// Each seat's table, user and score, the oldest game first.
    pub fn rated_results(&self, guild: GuildId) -> Result<Vec<(TableId, Option<UserId>, u8)>> {
        let sql =
            "SELECT table_id, user, score FROM results WHERE guild = ? AND is_rated ORDER BY ended_at, table_id, seat";
        self.rows(sql, [guild], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))
    }
}

impl Tx<'_> {
    /// By seat. With none, the table had no result. It does nothing for a table that has been recorded.
    pub fn record_results(&self, table: TableId, seats: &[ResultRow]) -> Result<()> {
        let sql = format!(
            "INSERT INTO results ({COLUMNS}, seat, guild, ended_at)
             SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, guild, coalesce(closed_at, 0)
             FROM tables WHERE id = ?1 AND NOT is_recorded"
        );
        for (seat, row) in (0_u8..).zip(seats) {
            let ResultRow { user, name, roster, is_computer, score, is_rated, species, visits, seconds, .. } = row;
            self.run(
                &sql,
                params![table, user, name, roster, is_computer, score, is_rated, species, visits, seconds, seat],
            )?;
        }
        self.run("UPDATE tables SET is_recorded = 1 WHERE id = ?", [table])
    }

    /// By seat. With no scores, the game no longer counts.
    pub fn correct_results(&self, table: TableId, scores: Option<[u8; 2]>) -> Result<()> {
        let sql = "UPDATE results SET score = iif(?1 ISNULL, NULL, CASE seat WHEN 0 THEN ?1 WHEN 1 THEN ?2 ELSE 0 END),
                   is_rated = 0 WHERE table_id = ?3";
        self.run(sql, params![scores.map(|both| both[0]), scores.map(|both| both[1]), table])?;
        // One that has only just closed must not be recorded afterwards, with the result that it had.
        self.run("UPDATE tables SET is_recorded = 1 WHERE id = ? AND NOT is_open", [table])
    }

    /// The others keep each game. One that nobody is left of goes.
    pub fn erase_from_results(&self, user: UserId) -> Result<()> {
        let sql = "DELETE FROM results WHERE table_id IN (SELECT table_id FROM results AS own WHERE user = ?1
                   AND NOT EXISTS (SELECT 1 FROM results WHERE table_id = own.table_id AND user != ?1))";
        self.run(sql, [user])?;
        self.run(
            "UPDATE results SET user = NULL, name = NULL, roster = NULL, visits = 0, seconds = 0 WHERE user = ?",
            [user],
        )
    }
}
