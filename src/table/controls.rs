//! What a host or a moderator can do to a table, and what the others can do about a silent player.

use super::deed::{Cause, Successor, TableDeed};
use super::error::{Denial, Result, deny};
use super::record::Motion;
use super::request::{Actor, Control, Done, LONGEST_NAME, Newcomer, Response};
use super::session::Session;
use super::settings::{Occupant, OptionChanges};
use super::time::SILENCE;
use crate::game::{Play, Seat, Story, Stream, text};
use crate::store::UserId;

const DONE: Result<Response> = Ok(Response::Done(Done::Other));

impl Session<'_> {
    pub fn manage(&mut self, actor: &Actor, changes: OptionChanges, control: Option<&Control>) -> Result<Response> {
        let options = self.table.options().with(changes);
        let is_change = options != self.table.options();
        if is_change {
            self.act_as_host(actor)?;
            let before = std::mem::replace(&mut self.table.record.options, options);
            self.log(TableDeed::ChangedOptions { name: actor.short_name(), before, options })?;
        }
        match control {
            Some(control) => self.control(actor, control),
            None if is_change => DONE,
            None => Ok(Response::Settings { description: self.table.rules.describe(self.table.settings())? }),
        }
    }

    fn control(&mut self, actor: &Actor, control: &Control) -> Result<Response> {
        match control {
            Control::Pause => self.pause(actor),
            Control::Resume => self.resume(actor),
            Control::Replace { user, with } => self.replace(actor, *user, with),
            Control::Correct(change) => self.ask_to_correct(actor, change),
            Control::Claim => self.claim(actor),
            Control::FreeSeat => {
                let seat = self.silent_seat(actor)?;
                self.log(TableDeed::FreedSeat { name: actor.short_name(), silent: self.name(seat) })?;
                self.vacate(seat)?;
                DONE
            }
            Control::Leave => self.leave(actor),
            Control::ExportPosition => Ok(Response::Position(self.table.started()?.export(&self.table.names())?)),
        }
    }

    fn act_as_host(&mut self, actor: &Actor) -> Result<()> {
        self.require_host(actor)?;
        self.table.record.active_at = self.now;
        Ok(())
    }

    fn pause(&mut self, actor: &Actor) -> Result<Response> {
        self.act_as_host(actor)?;
        if self.table.is_paused() {
            return deny(Denial::AlreadyPaused);
        }
        self.table.record.paused = true;
        self.table.record.chairs.iter_mut().for_each(|chair| chair.silent_since = None);
        self.log(TableDeed::Paused { name: actor.short_name() })?;
        DONE
    }

    fn resume(&mut self, actor: &Actor) -> Result<Response> {
        self.act_as_host(actor)?;
        if !self.table.is_paused() {
            return deny(Denial::NotPaused);
        }
        self.table.record.paused = false;
        self.log(TableDeed::Resumed { name: actor.short_name() })?;
        self.catch_up()?;
        DONE
    }

    pub fn end(&mut self, actor: &Actor) -> Result<Response> {
        self.require_host(actor)?;
        let name = actor.short_name();
        let is_host = actor.user == self.table.record.host;
        self.close(if is_host { Cause::EndedByHost { name } } else { Cause::EndedByModerator { name } })?;
        Ok(Response::Done(Done::Closed))
    }

    fn ask_to_correct(&mut self, actor: &Actor, change: &str) -> Result<Response> {
        self.require_host(actor)?;
        // Tried on a copy first, so that nobody is asked to agree to something impossible.
        let mut copy = self.table.rules.load(&self.table.started()?.save()?)?.game;
        let (mut dice, names, mut story) = (Stream::seeded(0, 0), self.table.names(), Story::default());
        copy.correct(change, &mut Play { dice: &mut dice, names: &names, story: &mut story })?;
        self.propose(actor, Motion::Correct(change.to_owned()))
    }

    fn silent_seat(&self, actor: &Actor) -> Result<Seat> {
        let own = self.playing_seat(actor)?;
        for seat in self.table.waiting_for().into_iter().filter(|&seat| seat != own) {
            let Some(since) = self.table.record[seat].silent_since else { continue };
            let away_until = self.profile(seat).map_or(0, |profile| profile.away_until);
            // Being away earns patience, but not without end.
            let wait = away_until.clamp(since + SILENCE, since + 4 * SILENCE) - self.now;
            return if wait <= 0 { Ok(seat) } else { deny(Denial::NotSilentYet { name: self.name(seat), wait }) };
        }
        deny(Denial::NobodyIsSilent(self.table.status()))
    }

    fn claim(&mut self, actor: &Actor) -> Result<Response> {
        let seat = self.silent_seat(actor)?;
        self.log(TableDeed::Claimed { name: actor.short_name(), silent: self.name(seat) })?;
        if self.table.has_begun() {
            return self.concede(seat, Cause::Claim);
        }
        self.close(Cause::NeverBegan)?;
        DONE
    }

    fn replace(&mut self, actor: &Actor, user: UserId, with: &Newcomer) -> Result<Response> {
        self.act_as_host(actor)?;
        let record = &self.table.record;
        let is_theirs =
            |&seat: &Seat| [Occupant::Person(user), Occupant::KeptFor(user)].contains(&record[seat].occupant);
        let Some(seat) = record.seats().find(is_theirs) else { return deny(Denial::NoSuchPlayer) };
        let (occupant, successor) = match with {
            Newcomer::Person { user, .. } if record.seat_of(*user).is_some() => return deny(Denial::NewcomerIsSeated),
            // Nobody is seated unasked: the seat is kept, and they take it.
            Newcomer::Person { user, name } => {
                (Occupant::KeptFor(*user), Successor::Named(text::tidy_name(name, LONGEST_NAME)))
            }
            _ if record.users().all(|other| other == user) => return deny(Denial::NobodyWouldBeLeft),
            Newcomer::Computer(level) => (Occupant::Computer(*level), Successor::Computer),
            Newcomer::Anyone => (Occupant::Nobody, Successor::Anyone),
        };
        // What one player brought is not for another to see.
        if !self.table.has_begun() {
            self.table.game = None;
            self.table.record[seat].kit = None;
        }
        self.log(TableDeed::Replaced { name: actor.short_name(), former: self.name(seat), successor })?;
        self.seat(seat, occupant, "");
        self.table.record.marks.clear();
        self.seats_changed()?;
        DONE
    }
}
