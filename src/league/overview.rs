//! A league with its open tables, for reading.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::Itertools;

use super::Leagues;
use super::season::Fixture;
use super::state::{League, LeagueAddress};
use crate::library::Result;
use crate::store::{LeagueId, LeagueRow, Outages, Reader, TableId, TableRow};
use crate::table::{Actor, Outline};

/// A table whose ending the league has still to read.
pub(super) struct WatchedTable {
    /// It has no game.
    pub row: TableRow,
    /// None if it is damaged.
    pub outline: Option<Outline>,
    pub outages: Outages,
}

pub struct Overview {
    pub(super) row: LeagueRow,
    pub league: League,
    pub(super) tables: BTreeMap<TableId, WatchedTable>,
}

impl Overview {
    pub(super) fn read(db: &Reader<'_>, row: LeagueRow, now: i64) -> Result<Self> {
        let mut tables = BTreeMap::new();
        for id in db.watched_tables(row.id)? {
            let Some(row) = db.table_without_game(id)? else { continue };
            tables.insert(id, WatchedTable { outline: Outline::of(&row).ok(), outages: db.outages(id, now)?, row });
        }
        Ok(Self { league: League::read(&row)?, row, tables })
    }

    pub fn id(&self) -> LeagueId {
        self.row.id
    }

    fn open_table(&self, fixture: &Fixture) -> Option<&Outline> {
        self.tables.get(&fixture.table?).filter(|table| table.row.is_open)?.outline.as_ref()
    }

    /// The sides that the game is waiting for.
    pub fn awaited(&self, fixture: &Fixture) -> Vec<usize> {
        self.open_table(fixture)
            .map(|table| table.seats.iter().positions(|seat| seat.is_asked).collect())
            .unwrap_or_default()
    }

    /// Whether the game's posts are failing.
    pub fn is_held_up(&self, fixture: &Fixture) -> bool {
        fixture.table.and_then(|table| self.tables.get(&table)).is_some_and(|table| table.outages.is_stalled)
    }

    /// It changes whenever the standings would read differently.
    pub(super) fn hash(&self) -> i64 {
        let fixtures = self.league.season.iter().flat_map(|season| &season.fixtures);
        let awaited = fixtures.map(|fixture| (self.awaited(fixture), self.is_held_up(fixture))).collect_vec();
        BuildHasherDefault::<DefaultHasher>::default().hash_one((&self.row.body, awaited)) as i64
    }
}

impl Leagues {
    /// Someone is looking, and may have mended whatever its posts failed for. So those are tried again.
    pub fn overview(&self, actor: &Actor, address: LeagueAddress) -> Result<Overview> {
        let overview = self.store.read(|db| Overview::read(db, address.find(db, actor)?.0, self.tables.now()))?;
        self.store.write_unsynced(|tx| {
            let mut held_up = overview.tables.iter().filter(|(_, table)| table.outages.is_stalled);
            held_up.try_for_each(|(&table, _)| tx.hurry_letters(table))?;
            tx.hurry_errands(overview.id())
        })?;
        Ok(overview)
    }
}
