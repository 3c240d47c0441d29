//! A league's part of the outbox. Errands go in order, but one sort that is held up holds up no other.

use rusqlite::params;

use super::ids::{ErrandId, LeagueId};
use super::{Reader, Result, Tx};

#[derive(Clone, Debug)]
pub struct ErrandRow {
    pub id: ErrandId,
    pub made_at: i64,
    pub failures: u32,
    pub body: String,
}

impl Reader<'_> {
    pub fn next_errand(&self, league: LeagueId, now_ms: i64) -> Result<Option<ErrandRow>> {
        let sql =
            "SELECT id, made_at, failures, body FROM errands WHERE league_id = ? AND due_ms <= ? ORDER BY id LIMIT 1";
        let read = |row: &rusqlite::Row<'_>| {
            Ok(ErrandRow { id: row.get(0)?, made_at: row.get(1)?, failures: row.get(2)?, body: row.get(3)? })
        };
        Ok(self.rows(sql, params![league, now_ms], read)?.pop())
    }

    pub fn sorts_of_errand(&self, league: LeagueId) -> Result<Vec<String>> {
        self.column("SELECT DISTINCT sort FROM errands WHERE league_id = ?", [league])
    }
}

impl Tx<'_> {
    /// It waits as long as the others of its sort.
    pub fn add_errand(&self, league: LeagueId, sort: &str, now: i64, body: &str) -> Result<()> {
        let sql = "INSERT INTO errands (league_id, sort, made_at, due_ms, body)
                   SELECT ?1, ?2, ?3, coalesce(max(due_ms), 0), ?4 FROM errands WHERE league_id = ?1 AND sort = ?2";
        self.run(sql, params![league, sort, now, body])
    }

    pub fn rewrite_errand(&self, id: ErrandId, body: &str) -> Result<()> {
        self.run("UPDATE errands SET body = ? WHERE id = ?", params![body, id])
    }

    /// With all its league's others of that sort.
    pub fn put_errand_off(&self, id: ErrandId, due_ms: i64) -> Result<()> {
        let sql = "UPDATE errands SET due_ms = ?2, failures = failures + (id = ?1)
                   WHERE (league_id, sort) = (SELECT league_id, sort FROM errands WHERE id = ?1)";
        self.run(sql, params![id, due_ms])
    }

    pub fn hurry_errands(&self, league: LeagueId) -> Result<()> {
        self.run("UPDATE errands SET due_ms = 0 WHERE league_id = ? AND due_ms > 0", [league])
    }

    pub fn drop_errand(&self, id: ErrandId) -> Result<()> {
        self.run("DELETE FROM errands WHERE id = ?", [id])
    }
}
