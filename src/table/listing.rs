//! Looking over many tables: a player's, or a server's.

use serde::Serialize;

use super::error::Result;
use super::record::Record;
use super::tables::Tables;
use crate::game::Orders;
use crate::store::{ChannelId, GuildId, TableId, UserId};

const MOST_LISTED: u32 = 200;

/// One table, as one user may see it.
pub struct Listed {
    pub place: (GuildId, ChannelId),
    pub is_open: bool,
    /// None if the table is damaged.
    pub summary: Option<Summary>,
}

pub struct Summary {
    /// None for a game that this version does not have.
    pub title: Option<&'static str>,
    pub arranger: Option<String>,
    pub names: Vec<String>,
    pub progress: TableStage,
    pub is_viewers_move: bool,
    pub viewers_seat: Option<OwnSeat>,
}

pub enum TableStage {
    Paused,
    FreeSeat,
    Waiting { name: String, waited: i64 },
    UnderWay,
}

/// What a table stores about one of its players.
#[derive(Serialize)]
pub struct OwnSeat {
    name: String,
    brought: Option<String>,
    orders: Orders,
}

impl Tables {
    fn summary(&self, record: &Record, viewer: UserId) -> Summary {
        let first_awaited = record.chairs.iter().find_map(|chair| Some((chair, chair.asked.as_ref()?)));
        let progress = match first_awaited {
            _ if record.paused => TableStage::Paused,
            _ if record.has_free_seat() => TableStage::FreeSeat,
            Some((chair, asked)) => TableStage::Waiting { name: chair.name.clone(), waited: self.now() - asked.since },
            None => TableStage::UnderWay,
        };
        let seated = record.chairs.iter().filter(|chair| !chair.occupant.is_vacant());
        let own = record.seat_of(viewer).map(|seat| &record[seat]);
        Summary {
            title: self.games.iter().find(|rules| rules.key() == record.game).map(|rules| rules.title()),
            arranger: record.charter.as_ref().map(|charter| charter.arranger.clone()),
            names: seated.map(|chair| chair.name.clone()).collect(),
            progress,
            is_viewers_move: own.is_some_and(|chair| chair.asked.is_some()),
            viewers_seat: own.map(|chair| OwnSeat {
                name: chair.name.clone(),
                brought: chair.kit.clone(),
                orders: chair.orders.clone(),
            }),
        }
    }

    /// Reads them one at a time, since a record can be large.
    pub fn list(&self, tables: impl IntoIterator<Item = TableId>, viewer: UserId) -> Result<Vec<Listed>> {
        let mut listed = Vec::new();
        for table in tables {
            if let Some(row) = self.store.read(|db| db.table_without_game(table))? {
                let summary = Record::read(&row.record).ok().map(|record| self.summary(&record, viewer));
                listed.push(Listed { place: (row.guild, row.channel), is_open: row.is_open, summary });
            }
        }
        Ok(listed)
    }

    /// The open tables at which the user still has a seat.
    pub fn list_of(&self, user: UserId) -> Result<Vec<Listed>> {
        let mut listed = self.list(self.store.read(|db| db.open_tables_of(user))?, user)?;
        listed.retain(|table| table.summary.as_ref().is_none_or(|summary| summary.viewers_seat.is_some()));
        Ok(listed)
    }

    pub fn list_in(&self, guild: GuildId, viewer: UserId) -> Result<Vec<Listed>> {
        // Other people's direct messages are no server.
        if guild == GuildId::NONE {
            return self.list_of(viewer);
        }
        self.list(self.store.read(|db| db.open_tables_in(guild, MOST_LISTED))?, viewer)
    }
}
