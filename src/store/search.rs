//! Full-text search over a few documents, by SQLite's own engine, in memory.

use std::sync::{Mutex, PoisonError};

use rusqlite::{Connection, params};

use super::Result;

pub struct TextIndex(Mutex<Connection>);

impl TextIndex {
    /// Each document is its name, its other names and its text, with a factor for its rank.
    pub fn of(documents: impl Iterator<Item = ([String; 3], f64)>) -> Result<Self> {
        let mut db = Connection::open_in_memory()?;
        let tx = db.transaction()?;
        tx.execute("CREATE VIRTUAL TABLE entries USING fts5(name, also, text, factor UNINDEXED, tokenize = 'porter unicode61')", [])?;
        for (number, ([name, also, text], factor)) in (0_i64..).zip(documents) {
            let sql = "INSERT INTO entries (rowid, name, also, text, factor) VALUES (?, ?, ?, ?, ?)";
            tx.prepare_cached(sql)?.execute(params![number, name, also, text, factor])?;
        }
        tx.commit()?;
        Ok(Self(Mutex::new(db)))
    }

    /// The numbers of the documents that have any of the phrases, best first.
    pub fn search(&self, phrases: &[String]) -> Result<Vec<usize>> {
        if phrases.is_empty() {
            return Ok(Vec::new());
        }
        // In quotes, nothing that a player types is an operator.
        let quoted: Vec<String> = phrases.iter().map(|phrase| format!("\"{}\"", phrase.replace('"', " "))).collect();
        let db = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let sql = "SELECT rowid FROM entries WHERE entries MATCH ? ORDER BY factor * bm25(entries, 6, 3, 1)";
        let mut statement = db.prepare_cached(sql)?;
        let found = statement.query_map([quoted.join(" OR ")], |row| row.get::<_, u32>(0))?;
        Ok(found.map(|number| number.map(|number| number as usize)).collect::<rusqlite::Result<_>>()?)
    }
}
