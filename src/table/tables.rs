//! The way in to every table. A request is loaded, worked out, and committed if the table is still as it was loaded.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::commit::Worked;
use super::deed::LogEntry;
use super::error::{Denial, Error, Result, deny};
use super::export::Export;
use super::fact::Fact;
use super::record::Record;
use super::request::{Accepted, Actor, Address, Done, Opening, Request, Response};
use super::session::{Profiles, Session};
use super::settings::Occupant;
use super::state::Table;
use super::time::Clock;
use crate::game::{Fault, Rules};
use crate::store::{self, ChannelId, Letter, Reader, Shelf, Store, TableId, TableRow, UserId};

/// A request starts again when another has changed its table first.
const MOST_TRIES: usize = 4;

pub struct Tables {
    pub(super) store: Arc<Store>,
    pub(super) games: &'static [&'static dyn Rules],
    clock: Clock,
}

impl Tables {
    pub fn new(store: Arc<Store>, clock: Clock, games: &'static [&'static dyn Rules]) -> Self {
        Self { store, games, clock }
    }

    pub fn now(&self) -> i64 {
        self.clock.now()
    }

    pub fn submit(&self, address: Address, actor: &Actor, request: &Request) -> Result<Accepted> {
        let find = |db: &Reader<'_>| find(db, address, actor.channel);
        self.visit(find, Some(actor), |session| {
            if let Address::Playing(wanted) = address
                && !session.table.plays(wanted)
            {
                return deny(Denial::OtherGame { wanted: wanted.title(), status: session.table.status() });
            }
            session.handle(actor, request)
        })
    }

    /// A player whose move cannot be shown cannot make it. So their time stops, until someone finds the channel usable again.
    pub fn note_channel(&self, actor: &Actor, is_usable: bool) -> Result<()> {
        let is_asked = |table: &Table| table.seat_of(actor.user).is_some_and(|seat| table.record[seat].asked.is_some());
        if is_usable {
            if let Some(table) = self.store.read(|db| db.stalled_table_in(actor.channel))? {
                self.store.write(|tx| tx.end_any_stall(table, self.now()))?;
            }
        } else if let Some(table) = self.look(Address::Here, actor.channel)?.filter(is_asked).map(|table| table.id()) {
            self.store.write(|tx| tx.begin_stall(table, self.now()))?;
        }
        Ok(())
    }

    /// Does whatever is due at a table. Says whether more is due at once.
    pub fn attend(&self, table: TableId) -> Result<bool> {
        let accepted = self.visit(
            |db| db.table(table),
            None,
            |session| {
                session.tick()?;
                Ok(Response::Done(Done::Other))
            },
        )?;
        Ok(accepted.table.row.due_at.is_some_and(|due| due <= self.now()))
    }

    /// The table's host, if attending to it would set the computer thinking.
    pub fn host_of_thinking_computer(&self, table: TableId) -> Result<Option<UserId>> {
        let Some(row) = self.store.read(|db| db.table(table))? else { return Ok(None) };
        let table = Table::load(self.games, row)?;
        let is_computers_move = table.waiting_for().into_iter().any(|seat| table.record[seat].occupant.is_computer());
        Ok(is_computers_move.then_some(table.record.host))
    }

    /// Reads a table, if there is one, and changes nothing.
    pub fn look(&self, address: Address, channel: ChannelId) -> Result<Option<Table>> {
        let Some(row) = self.store.read(|db| find(db, address, channel))? else { return Ok(None) };
        let table = Table::load(self.games, row)?;
        match address {
            Address::Playing(wanted) if !table.plays(wanted) => Ok(None),
            _ => Ok(Some(table)),
        }
    }

    /// The game of the open table in a channel, if that can be read.
    pub fn game_in(&self, channel: ChannelId) -> Result<Option<&'static dyn Rules>> {
        let row = self.store.read(|db| db.open_table_without_game(channel))?;
        let record = row.and_then(|row| Record::read(&row.record).ok());
        Ok(record.and_then(|record| self.games.iter().copied().find(|rules| rules.key() == record.game)))
    }

    /// The settings of the open table in a channel, if it plays this game and can be read.
    pub fn settings_in(&self, channel: ChannelId, rules: &dyn Rules) -> Result<Option<serde_json::Value>> {
        let row = self.store.read(|db| db.open_table_without_game(channel))?;
        let record = row.and_then(|row| Record::read(&row.record).ok());
        Ok(record.filter(|record| record.game == rules.key()).map(|record| record.settings))
    }

    /// The file, and whether the table is open. It needs no game, so a damaged one does not stop it.
    ///
    /// `word` puts an entry's deed into words.
    pub fn export(
        &self,
        address: Address,
        channel: ChannelId,
        word: impl Fn(LogEntry) -> LogEntry,
    ) -> Result<(String, bool)> {
        let row = self.store.read(|db| find(db, address, channel))?.ok_or(Denial::NoTable)?;
        let table = Table::load(self.games, TableRow { game: None, ..row })?;
        Ok((Export::write(&self.store, &table, word)?, table.is_open()))
    }

    /// The export, for use within the bot.
    pub fn history(&self, table: &Table, word: impl Fn(LogEntry) -> LogEntry) -> Result<Export> {
        Export::of(&self.store, table, word)
    }

    /// A letter's facts, and its table as it was then.
    pub fn read_letter(&self, letter: &Letter) -> Result<(Vec<Fact>, Table), Fault> {
        let mut table = Table::load(self.games, letter.table.clone())?;
        table.row.is_open = table.ending().is_none();
        Ok((Fact::read_all(&letter.body)?, table))
    }

    pub fn is_taken(&self, channel: ChannelId) -> Result<bool> {
        Ok(self.store.read(|db| db.has_open_table(channel))?)
    }

    /// Whether `open` would do it, in a channel that has no table.
    pub fn check_opening(&self, actor: &Actor, opening: Opening) -> Result<()> {
        self.work_out_opening(actor, opening).map(drop)
    }

    pub fn open(&self, actor: &Actor, opening: Opening) -> Result<Accepted> {
        self.store.read(|db| require_free_channel(db, actor.channel))?;
        let Worked { mut accepted, changes } = self.work_out_opening(actor, opening)?;
        let changes = changes.ok_or_else(|| Fault::new("opening a table changed nothing"))?;
        self.store.write(|tx| {
            require_free_channel(tx, actor.channel)?;
            accepted.table.row.id = tx.add_table(actor.guild, actor.channel)?;
            changes.write(tx, &mut accepted)?;
            Ok(accepted)
        })
    }

    fn work_out_opening(&self, actor: &Actor, mut opening: Opening) -> Result<Worked> {
        let (profiles, now) = (self.profiles([actor.user])?, self.now());
        let settings = std::mem::take(&mut opening.settings);
        let record = Record::new(
            opening.rules.key(),
            settings,
            opening.options,
            actor.user,
            actor.entropy,
            opening.seats.len(),
            now,
        );
        let row = TableRow::unwritten((actor.guild, actor.channel));
        let table = Table { row, record, rules: opening.rules, game: None, asked_anew: Vec::new() };

        let mut session = self.begin(table, &profiles)?;
        let response = session.set_up(actor, opening)?;
        session.finish(Some(actor), response)
    }

    pub(super) fn profiles(&self, users: impl IntoIterator<Item = UserId>) -> store::Result<Profiles> {
        self.store.read(|db| profiles(db, users))
    }

    pub(super) fn begin<'a>(&'a self, table: Table, profiles: &'a Profiles) -> Result<Session<'a>> {
        let now = self.now();
        let outages = self.store.read(|db| db.outages(table.id(), now))?;
        let mut session = Session::new(table, profiles, &self.store, now);
        session.count_time(outages);
        Ok(session)
    }

    /// A new table like the last one here, with seats kept for the same players.
    pub fn rematch(&self, actor: &Actor) -> Result<Accepted> {
        let Table { record, rules, .. } = self.look(Address::Here, actor.channel)?.ok_or(Denial::NoTable)?;
        let seat = record.seat_of(actor.user).ok_or(Denial::NotYoursToRematch)?;
        let kept = |occupant: Occupant| match occupant {
            Occupant::Person(user) => Occupant::KeptFor(user),
            Occupant::Departed => Occupant::Nobody,
            other => other,
        };
        let seats = record.chairs.iter().map(|chair| kept(chair.occupant)).collect();
        let kit = record[seat].kit.clone();
        let computers = record.chairs.iter().find(|chair| chair.occupant.is_computer());
        let (computers_kit, options) = (computers.and_then(|chair| chair.kit.clone()), record.options);
        self.open(actor, Opening { rules, settings: record.settings, options, seats, kit, computers_kit })
    }

    /// For a request to end a table. One that is too damaged to take it is closed outright, which gives None.
    pub fn submit_or_close(&self, address: Address, actor: &Actor, request: &Request) -> Result<Option<Accepted>> {
        match catch_unwind(AssertUnwindSafe(|| self.submit(address, actor, request))) {
            Ok(Err(error)) if !error.is_damage() => Err(error),
            Ok(Ok(accepted)) => Ok(Some(accepted)),
            Ok(Err(_)) | Err(_) => self.store.write(|tx| {
                let row = find(tx, address, actor.channel)?.ok_or(Denial::NoTable)?;
                let plays_there = match Record::read(&row.record) {
                    Ok(record) => record.seat_of(actor.user).is_some(),
                    Err(_) => tx.players(row.id)?.contains(&actor.user),
                };
                if !actor.is_moderator && !plays_there {
                    return deny(Denial::NotYoursToClose);
                }
                tx.close_table(row.id, self.now())?;
                Ok(None)
            }),
        }
    }

    pub(super) fn visit(
        &self,
        find: impl Fn(&Reader<'_>) -> store::Result<Option<TableRow>>,
        actor: Option<&Actor>,
        work: impl Fn(&mut Session<'_>) -> Result<Response>,
    ) -> Result<Accepted> {
        self.visit_with(find, actor, actor.map(|actor| actor.user), work)
    }

    /// `guest` is someone whom the work may seat.
    pub(super) fn visit_with(
        &self,
        find: impl Fn(&Reader<'_>) -> store::Result<Option<TableRow>>,
        actor: Option<&Actor>,
        guest: Option<UserId>,
        work: impl Fn(&mut Session<'_>) -> Result<Response>,
    ) -> Result<Accepted> {
        for _ in 0..MOST_TRIES {
            let row = self.store.read(&find)?.ok_or(Denial::NoTable)?;
            let _span = tracing::error_span!("table", id = row.id.0).entered();
            match self.work_out(&row, actor, guest, &work).and_then(|worked| self.commit(&row, actor, worked)) {
                Ok(Some(accepted)) => return Ok(accepted),
                Ok(None) => {}
                Err(error) => {
                    if error.is_fault() {
                        tracing::error!(%error, "a request failed, and changed nothing");
                    }
                    return Err(error);
                }
            }
        }
        deny(Denial::Busy)
    }

    fn work_out(
        &self,
        row: &TableRow,
        actor: Option<&Actor>,
        guest: Option<UserId>,
        work: &impl Fn(&mut Session<'_>) -> Result<Response>,
    ) -> Result<Worked> {
        let table = Table::load(self.games, row.clone())?;
        let users = table.record.users().chain(guest);
        let profiles = self.profiles(users)?;
        let mut session = self.begin(table, &profiles)?;
        let caught_up = match session.catch_up() {
            Ok(false) => {
                let response = work(&mut session)?;
                return session.finish(actor, response);
            }
            // What was asked for may have been meant for the old question.
            Ok(true) => session.finish(actor, Response::QuestionChanged),
            Err(error) => Err(error),
        };
        let Err(Error::Fault(fault)) = caught_up else { return caught_up };

        // The game is left as it was stored, so that an undo or a concession can still get past the fault.
        tracing::error!(%fault, "a stored game cannot go on");
        let mut session = self.begin(Table::load(self.games, row.clone())?, &profiles)?;
        let response = work(&mut session)?;
        session.finish(actor, response)
    }

    /// None if the table is no longer as it was loaded.
    fn commit(&self, loaded: &TableRow, actor: Option<&Actor>, worked: Worked) -> Result<Option<Accepted>> {
        let Worked { mut accepted, changes } = worked;
        // Someone is at the table, and may have mended whatever its letters failed for.
        let hurries = actor.is_some() && self.store.read(|db| db.has_delayed_letters(loaded.id))?;
        if changes.is_none() && !hurries {
            return Ok(Some(accepted));
        }
        self.store.write(|tx| {
            if !tx.is_unchanged(loaded)? {
                return Ok(None);
            }
            if hurries {
                tx.hurry_letters(loaded.id)?;
            }
            if let Some(changes) = changes {
                changes.write(tx, &mut accepted)?;
            }
            Ok(Some(accepted))
        })
    }
}

fn find(db: &Reader<'_>, address: Address, channel: ChannelId) -> store::Result<Option<TableRow>> {
    match address {
        Address::Here | Address::Playing(_) => db.table_in(channel),
        Address::Table(id) => Ok(db.table(id)?.filter(|row| row.channel == channel)),
    }
}

fn profiles(db: &Reader<'_>, users: impl IntoIterator<Item = UserId>) -> store::Result<Profiles> {
    let mut profiles = Profiles::new();
    for user in users {
        match db.setting(user, Shelf::Profile) {
            Ok(profile) => _ = profiles.insert(user, profile),
            Err(store::Error::Unreadable(cause)) => {
                tracing::error!(%cause, "a player is asked everything, and pinged at any hour");
            }
            Err(error) => return Err(error),
        }
    }
    Ok(profiles)
}

fn require_free_channel(db: &Reader<'_>, channel: ChannelId) -> Result<()> {
    if db.has_open_table(channel)? { deny(Denial::ChannelTaken) } else { Ok(()) }
}
