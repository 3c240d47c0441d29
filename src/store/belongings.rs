//! Named things that a user or a server keeps, on a shelf for each sort.

use rusqlite::{Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::ids::{BelongingId, OwnerId, UserId};
use super::{Error, Reader, Result, Tx};
use crate::game::Fault;

/// The names are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Shelf {
    Profile,
    Rules,
    #[strum(serialize = "server rules")]
    ServerRules,
    Roster,
    /// The dice that a player owns.
    Collection,
    /// An army that is kept apart from its owner's force.
    Army,
    /// Tonight's force. A player has one.
    Force,
    /// Forces and armies as they were before each change.
    Undo,
    /// Exchanges between kept armies. Each name starts with the other player's id.
    Clash,
    Pad,
    Pool,
    Character,
    /// Those that a game master has made.
    Enemy,
    /// Whether the player wants a rating.
    Rating,
    /// How far the player has come in the course and the puzzles.
    Learning,
    /// Requests that are too long for a button's id.
    Recent,
}

#[derive(Clone, Debug, Serialize)]
pub struct Belonging {
    #[serde(skip)]
    pub id: BelongingId,
    pub shelf: String,
    pub name: String,
    pub body: String,
}

/// Something that is kept, and cannot be read. It stays as it is until its owner discards or replaces it.
#[derive(Debug, thiserror::Error)]
#[error("the saved {shelf} numbered {id} cannot be read: {cause}")]
pub struct Unreadable {
    pub id: BelongingId,
    pub shelf: Shelf,
    pub cause: Fault,
}

impl Belonging {
    pub fn is_on(&self, shelf: Shelf) -> bool {
        self.shelf == shelf.key()
    }

    pub fn unreadable(&self, shelf: Shelf, cause: Fault) -> Error {
        Unreadable { id: self.id, shelf, cause }.into()
    }
    pub fn read<T: DeserializeOwned>(&self, shelf: Shelf) -> Result<T> {
        serde_json::from_str(&self.body).map_err(|error| self.unreadable(shelf, error.into()))
    }
}

const SELECT: &str = "SELECT id, shelf, name, body FROM belongings WHERE owner = ?";

fn belonging(row: &Row<'_>) -> rusqlite::Result<Belonging> {
    Ok(Belonging { id: row.get(0)?, shelf: row.get(1)?, name: row.get(2)?, body: row.get(3)? })
}

impl Shelf {
    fn key(self) -> &'static str {
        self.into()
    }
}

impl Reader<'_> {
    pub fn kept(&self, owner: impl Into<OwnerId>, shelf: Shelf, name: &str) -> Result<Option<Belonging>> {
        let sql = format!("{SELECT} AND shelf = ? AND name = ?");
        Ok(self.rows(&sql, params![owner.into(), shelf.key(), name], belonging)?.pop())
    }

    pub fn kept_as(&self, owner: impl Into<OwnerId>, shelf: Shelf, id: BelongingId) -> Result<Option<Belonging>> {
        let sql = format!("{SELECT} AND shelf = ? AND id = ?");
        Ok(self.rows(&sql, params![owner.into(), shelf.key(), id], belonging)?.pop())
    }

    /// Whoever keeps it.
    pub fn anyones(&self, id: BelongingId) -> Result<Option<(UserId, Belonging)>> {
        let sql = "SELECT id, shelf, name, body, owner FROM belongings WHERE id = ?";
        Ok(self.rows(sql, [id], |row| Ok((row.get(4)?, belonging(row)?)))?.pop())
    }

    /// The newest first.
    pub fn latest(&self, owner: impl Into<OwnerId>, shelf: Shelf, most: u32) -> Result<Vec<Belonging>> {
        let sql = format!("{SELECT} AND shelf = ? ORDER BY id DESC LIMIT ?");
        self.rows(&sql, params![owner.into(), shelf.key(), most], belonging)
    }

    pub fn shelf(&self, owner: impl Into<OwnerId>, shelf: Shelf) -> Result<Vec<Belonging>> {
        self.rows(&format!("{SELECT} AND shelf = ? ORDER BY name"), params![owner.into(), shelf.key()], belonging)
    }

    pub fn names_on(&self, owner: impl Into<OwnerId>, shelf: Shelf) -> Result<Vec<(BelongingId, String)>> {
        let sql = "SELECT id, name FROM belongings WHERE owner = ? AND shelf = ? ORDER BY name";
        self.rows(sql, params![owner.into(), shelf.key()], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub fn belongings(&self, owner: impl Into<OwnerId>) -> Result<Vec<Belonging>> {
        self.rows(&format!("{SELECT} ORDER BY shelf, name"), [owner.into()], belonging)
    }

    /// One value for each owner, on a shelf of its own. With none, it is the default.
    pub fn setting<T: DeserializeOwned + Default>(&self, owner: impl Into<OwnerId>, shelf: Shelf) -> Result<T> {
        match self.kept(owner, shelf, "")? {
            Some(kept) => kept.read(shelf),
            None => Ok(T::default()),
        }
    }
}

impl Tx<'_> {
    /// Replaces whatever has that name, in any case, and keeps its id.
    pub fn keep(&self, owner: impl Into<OwnerId>, shelf: Shelf, name: &str, body: &str) -> Result<BelongingId> {
        let sql = "INSERT INTO belongings (owner, shelf, name, body) VALUES (?, ?, ?, ?)
                   ON CONFLICT DO UPDATE SET name = excluded.name, body = excluded.body RETURNING id";
        self.value(sql, params![owner.into(), shelf.key(), name, body])
    }

    /// Brings something back under its old number, which buttons know it by.
    pub fn put_back(&self, owner: impl Into<OwnerId>, kept: &Belonging) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO belongings (id, owner, shelf, name, body) VALUES (?, ?, ?, ?, ?)";
        self.run(sql, params![kept.id, owner.into(), kept.shelf, kept.name, kept.body])
    }

    pub fn save_setting(&self, owner: impl Into<OwnerId>, shelf: Shelf, value: &impl Serialize) -> Result<()> {
        let body =
            serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
        self.keep(owner, shelf, "", &body)?;
        Ok(())
    }

    pub fn discard(&self, owner: impl Into<OwnerId>, id: BelongingId) -> Result<()> {
        self.run("DELETE FROM belongings WHERE owner = ? AND id = ?", params![owner.into(), id])
    }

    /// With the clashes that others keep, and that name this user.
    pub fn discard_all(&self, owner: UserId) -> Result<()> {
        let sql = "DELETE FROM belongings WHERE owner = ?1 OR (shelf = ?2 AND name LIKE ?1 || ' %')";
        self.run(sql, params![owner, Shelf::Clash.key()])
    }

    /// Keeps only the newest `most` on a shelf.
    pub fn trim_shelf(&self, owner: impl Into<OwnerId>, shelf: Shelf, most: u32) -> Result<()> {
        let sql = "DELETE FROM belongings WHERE id IN
                   (SELECT id FROM belongings WHERE owner = ? AND shelf = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
        self.run(sql, params![owner.into(), shelf.key(), most])
    }
}
