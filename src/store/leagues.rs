//! Leagues, their people, and the tables that they watch.

use rusqlite::{Row, params};

use super::ids::{ChannelId, GuildId, LeagueId, MessageId, TableId, UserId};
use super::{Reader, Result, Store, Tx};

#[derive(Clone, Debug)]
pub struct LeagueRow {
    pub id: LeagueId,
    pub guild: GuildId,
    pub channel: ChannelId,
    pub is_open: bool,
    pub due_at: Option<i64>,
    /// The one with its standings.
    pub message: Option<MessageId>,
    /// A hash of what that shows.
    pub shown: Option<i64>,
    pub body: String,
}

const SELECT: &str = "SELECT id, guild, channel, is_open, due_at, message, shown, body FROM leagues";

fn league_row(row: &Row<'_>) -> rusqlite::Result<LeagueRow> {
    Ok(LeagueRow {
        id: row.get(0)?,
        guild: row.get(1)?,
        channel: row.get(2)?,
        is_open: row.get(3)?,
        due_at: row.get(4)?,
        message: row.get(5)?,
        shown: row.get(6)?,
        body: row.get(7)?,
    })
}

impl Store {
    /// Those whose time has come, or that have something to post.
    pub fn due_leagues(&self, now_ms: i64) -> Result<Vec<LeagueId>> {
        let sql =
            "SELECT id FROM leagues WHERE due_at <= ?1 / 1000 UNION SELECT league_id FROM errands WHERE due_ms <= ?1";
        self.read(|db| db.column(sql, [now_ms]))
    }
}

impl Reader<'_> {
    pub fn league(&self, id: LeagueId) -> Result<Option<LeagueRow>> {
        Ok(self.rows(&format!("{SELECT} WHERE id = ?"), [id], league_row)?.pop())
    }

    /// The open ones.
    pub fn leagues_in(&self, guild: GuildId) -> Result<Vec<LeagueRow>> {
        self.rows(&format!("{SELECT} WHERE guild = ? AND is_open"), [guild], league_row)
    }

    pub fn leagues_of(&self, user: UserId) -> Result<Vec<LeagueId>> {
        self.column("SELECT league_id FROM league_people WHERE user = ?", [user])
    }

    pub fn count_memberships(&self, user: UserId) -> Result<i64> {
        self.value("SELECT count(*) FROM league_people WHERE user = ? AND is_member", [user])
    }

    pub fn watched_tables(&self, league: LeagueId) -> Result<Vec<TableId>> {
        self.column("SELECT table_id FROM league_tables WHERE league_id = ?", [league])
    }
}

impl Tx<'_> {
    pub fn add_league(&self, guild: GuildId, channel: ChannelId) -> Result<LeagueId> {
        let sql = "INSERT INTO leagues (guild, channel, is_open, body) VALUES (?, ?, 1, '') RETURNING id";
        self.value(sql, params![guild, channel])
    }

    /// It is then due at once. Each of its `people` comes with whether they are a member.
    pub fn save_league(&self, id: LeagueId, is_open: bool, body: &str, people: &[(UserId, bool)]) -> Result<()> {
        self.run("UPDATE leagues SET is_open = ?, body = ?, due_at = 0 WHERE id = ?", params![is_open, body, id])?;
        self.run("DELETE FROM league_people WHERE league_id = ?", [id])?;
        let sql = "INSERT OR IGNORE INTO league_people (user, league_id, is_member) VALUES (?, ?, ?)";
        people.iter().try_for_each(|(user, is_member)| self.run(sql, params![user, id, is_member]))
    }

    /// It stays due if one of its tables has closed meanwhile.
    pub fn rest_league(&self, id: LeagueId, until: Option<i64>) -> Result<()> {
        let sql =
            "UPDATE leagues SET due_at = iif(EXISTS (SELECT 1 FROM league_tables JOIN tables ON table_id = tables.id
                   WHERE league_id = ?1 AND NOT tables.is_open), 0, ?2) WHERE id = ?1";
        self.run(sql, params![id, until])
    }

    /// For a league that cannot be attended to.
    pub fn put_league_off(&self, id: LeagueId, until: i64) -> Result<()> {
        self.run("UPDATE errands SET due_ms = 1000 * ? WHERE league_id = ?", params![until, id])?;
        self.run("UPDATE leagues SET due_at = ? WHERE id = ?", params![until, id])
    }

    /// It is then due, since it may have changed meanwhile.
    pub fn note_standings(&self, id: LeagueId, message: Option<MessageId>, shown: Option<i64>) -> Result<()> {
        self.run("UPDATE leagues SET message = ?, shown = ?, due_at = 0 WHERE id = ?", params![message, shown, id])
    }

    pub fn watch_table(&self, league: LeagueId, table: TableId) -> Result<()> {
        self.run("INSERT INTO league_tables (table_id, league_id) VALUES (?, ?)", params![table, league])
    }

    pub fn stop_watching(&self, table: TableId) -> Result<()> {
        self.run("DELETE FROM league_tables WHERE table_id = ?", [table])
    }

    pub fn delete_league(&self, id: LeagueId) -> Result<()> {
        self.run("DELETE FROM leagues WHERE id = ?", [id])
    }
}
