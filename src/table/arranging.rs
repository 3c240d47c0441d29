//! Opening a table for players who have not asked for it there, and ruling on it from outside.

use super::charter::{Charter, LastCall};
use super::commit::Worked;
use super::deed::{Cause, Successor, TableDeed};
use super::entropy::Entropy;
use super::error::{Denial, Result, deny};
use super::fact::Fact;
use super::record::Record;
use super::request::{Done, Response};
use super::session::Session;
use super::settings::{Occupant, Options};
use super::state::Table;
use super::tables::Tables;
use crate::game::{Fault, Rules, Seat};
use crate::store::{ChannelId, GuildId, TableId, TableRow, Tx, UserId};

/// Who is put in a seat, and what they bring.
#[derive(Clone, Debug)]
pub struct Placement {
    pub occupant: Occupant,
    pub name: String,
    pub kit: Option<String>,
}

pub struct ArrangedGame {
    pub place: (GuildId, ChannelId),
    pub rules: &'static dyn Rules,
    pub settings: serde_json::Value,
    pub title: String,
    pub charter: Charter,
    pub seats: Vec<Placement>,
    pub entropy: Entropy,
}

/// A table that is worked out, and is still to be written.
pub struct ArrangedTable(Worked);

#[derive(Clone, Debug)]
pub enum Ruling {
    Forfeit {
        seat: Seat,
        is_on_time: bool,
    },
    Reseat(Seat, Placement),
    /// The game will be judged at this time, or after this much notice if that is later.
    LastCall {
        at: i64,
        notice: i64,
    },
    Judge,
    /// With no seat, it is drawn.
    Award(Option<Seat>),
    CallOff,
}

impl ArrangedTable {
    /// In the arranger's own transaction, so that they never lose sight of it.
    pub fn write(self, tx: &Tx<'_>) -> Result<TableId> {
        let Worked { mut accepted, changes } = self.0;
        let (guild, channel) = accepted.table.place();
        if tx.has_open_table(channel)? {
            return deny(Denial::ChannelTaken);
        }
        accepted.table.row.id = tx.add_table(guild, channel)?;
        changes.ok_or_else(|| Fault::new("arranging a table changed nothing"))?.write(tx, &mut accepted)?;
        Ok(accepted.table.id())
    }
}

impl Tables {
    pub fn arrange(&self, game: ArrangedGame) -> Result<ArrangedTable> {
        let ArrangedGame { place, rules, settings, title, charter, seats, entropy } = game;
        let profiles = self.profiles(seats.iter().filter_map(|seat| seat.occupant.user()))?;
        let (options, nobody) = (Options { hints: false, ..Options::default() }, UserId::default());
        let (name, description) = (charter.arranger.clone(), rules.describe(&settings)?);
        let record = Record::new(rules.key(), settings, options, nobody, entropy, seats.len(), self.now());
        let (seed_hash, record) = (record.seed.commitment(), Record { charter: Some(charter), ..record });
        let table = Table { row: TableRow::unwritten(place), record, rules, game: None, asked_anew: Vec::new() };

        let mut session = self.begin(table, &profiles)?;
        session.log(TableDeed::Opened { name, title, description, seed_hash })?;
        for (seat, Placement { occupant, name, kit }) in session.table.record.seats().zip(seats) {
            session.seat(seat, occupant, &name);
            session.table.record[seat].kit = kit;
        }
        session.seats_changed()?;
        session.finish(None, Response::Done(Done::Other)).map(ArrangedTable)
    }

    /// It does nothing at a table that has closed.
    pub fn rule(&self, table: TableId, ruling: &Ruling) -> Result<()> {
        let guest = if let Ruling::Reseat(_, placement) = ruling { placement.occupant.user() } else { None };
        let work = |session: &mut Session<'_>| {
            if session.table.is_open() {
                session.obey(ruling)?;
            }
            Ok(Response::Done(Done::Other))
        };
        self.visit_with(|db| db.table(table), None, guest, work).map(drop)
    }
}

impl Session<'_> {
    fn obey(&mut self, ruling: &Ruling) -> Result<()> {
        match *ruling {
            // The player has answered since the ruling was made.
            Ruling::Forfeit { seat, is_on_time: true }
                if self.table.bank(seat).is_some_and(|bank| !bank.has_run_out()) =>
            {
                Ok(())
            }
            Ruling::Forfeit { seat, is_on_time } => {
                self.forfeit(seat, TableDeed::Forfeited { name: self.name(seat), is_on_time }, Cause::Forfeit)
            }
            Ruling::Reseat(seat, Placement { occupant, .. }) if self.table.record[seat].occupant == occupant => Ok(()),
            Ruling::Reseat(seat, Placement { occupant, ref name, ref kit }) => {
                let arranger = self.table.charter().map(|charter| charter.arranger.clone()).unwrap_or_default();
                let successor =
                    if occupant.is_computer() { Successor::Computer } else { Successor::Named(name.clone()) };
                self.log(TableDeed::Replaced { name: arranger, former: self.name(seat), successor })?;
                self.hand_over(seat, occupant, name);
                if !self.table.has_begun() {
                    self.table.record[seat].kit.clone_from(kit);
                }
                if !occupant.is_computer() {
                    // The newcomer has had no warning.
                    self.table.record.last_call = None;
                }
                self.seats_changed()
            }
            Ruling::LastCall { at, notice } => {
                let lost_before = self.table.record.outages.in_all();
                self.table.record.last_call = Some(LastCall { at, given_at: self.now, lost_before });
                self.tell(Fact::LastCall(at.max(self.now + notice)));
                Ok(())
            }
            Ruling::Judge if self.table.has_begun() => {
                self.log_play(TableDeed::TimeCalled, |game, play| game.judge(play))
            }
            Ruling::Award(winner) => self.close_in_favour_of(winner, Cause::Awarded),
            Ruling::Judge | Ruling::CallOff => self.close(Cause::CalledOff),
        }
    }
}
