//! Named things that a user or a server keeps, on a shelf for each sort.

use rusqlite::{Row, params};

use super::{Result, Tx};

#[derive(Clone, Debug, serde::Serialize)]
pub struct Belonging {
    #[serde(skip)]
    pub id: i64,
    pub shelf: String,
    pub name: String,
    pub body: String,
}

const SELECT: &str = "SELECT id, shelf, name, body FROM belongings WHERE owner = ?";

fn belonging(row: &Row<'_>) -> Result<Belonging> {
    Ok(Belonging { id: row.get(0)?, shelf: row.get(1)?, name: row.get(2)?, body: row.get(3)? })
}

impl Tx<'_> {
    /// Replaces whatever has that name, in any case, and keeps its id.
    pub fn keep(&self, owner: i64, shelf: &str, name: &str, body: &str) -> Result<i64> {
        let sql = "INSERT INTO belongings (owner, shelf, name, body) VALUES (?, ?, ?, ?)
                   ON CONFLICT DO UPDATE SET name = excluded.name, body = excluded.body RETURNING id";
        self.0.prepare_cached(sql)?.query_row(params![owner, shelf, name, body], |row| row.get(0))
    }

    pub fn kept(&self, owner: i64, shelf: &str, name: &str) -> Result<Option<Belonging>> {
        Ok(self.rows(&format!("{SELECT} AND shelf = ? AND name = ?"), params![owner, shelf, name], belonging)?.pop())
    }

    pub fn kept_as(&self, owner: i64, shelf: &str, id: i64) -> Result<Option<Belonging>> {
        Ok(self.rows(&format!("{SELECT} AND shelf = ? AND id = ?"), params![owner, shelf, id], belonging)?.pop())
    }

    pub fn shelf(&self, owner: i64, shelf: &str) -> Result<Vec<Belonging>> {
        self.rows(&format!("{SELECT} AND shelf = ? ORDER BY name"), params![owner, shelf], belonging)
    }

    pub fn belongings(&self, owner: i64) -> Result<Vec<Belonging>> {
        self.rows(&format!("{SELECT} ORDER BY shelf, name"), [owner], belonging)
    }

    pub fn discard(&self, owner: i64, id: i64) -> Result<()> {
        self.run("DELETE FROM belongings WHERE owner = ? AND id = ?", [owner, id])
    }

    /// Keeps only the newest `most` on a shelf.
    pub fn trim_shelf(&self, owner: i64, shelf: &str, most: u32) -> Result<()> {
        let sql = "DELETE FROM belongings WHERE id IN
                   (SELECT id FROM belongings WHERE owner = ? AND shelf = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
        self.run(sql, params![owner, shelf, most])
    }
}
