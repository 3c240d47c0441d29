//! Picking a force from the squad that a table has dealt.

use super::{Declined, Library, Result};
use crate::dragon_dice::roster::{self, Squad};
use crate::dragon_dice::rules::State;
use crate::store::TableId;
use crate::table::{Accepted, Actor, Address, Denial, Request, Table};

fn squad_at(table: &Table, actor: &Actor) -> Result<Squad> {
    let seat = table.seat_of(actor.user).ok_or_else(|| Denial::NotPlaying(table.status()))?;
    let (state, _) = State::load(table.saved_game().ok_or(Declined::Stale)?)?;
    Ok(state.squads.into_iter().nth(seat.index()).ok_or(Declined::Stale)?)
}

impl Library {
    fn table_numbered(&self, actor: &Actor, table: TableId) -> Result<Table> {
        Ok(self.tables.look(Address::Table(table), actor.channel)?.ok_or(Denial::NoTable)?)
    }

    pub fn squad(&self, actor: &Actor, table: TableId) -> Result<Squad> {
        squad_at(&self.table_numbered(actor, table)?, actor)
    }

    /// `benched` holds the positions of the dice that sit out. Any terrains and dragons that the player brought stay.
    pub fn pick_from_squad(&self, actor: &Actor, id: TableId, benched: &[usize]) -> Result<Accepted> {
        let table = self.table_numbered(actor, id)?;
        let last = table.kit_of(actor.user).and_then(|kit| roster::read_text(kit).ok()).map(|roster| roster.force);
        let kit = roster::write_text(&squad_at(&table, actor)?.without(benched, last)?.into());
        Ok(self.tables.submit(Address::Table(id), actor, &Request::Join { kit: Some(kit) })?)
    }
}
