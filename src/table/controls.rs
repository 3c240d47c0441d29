//! What a host or a moderator can do to a table, and what the others can do about a silent player.

use super::authority::{Grant, Power};
use super::deed::{Cause, Successor, TableDeed};
use super::error::{Denial, Result, deny};
use super::record::Motion;
use super::request::{Actor, Control, Done, Response};
use super::session::Session;
use super::settings::{Newcomer, Occupant, OptionChanges, Options};

use crate::game::{Play, Seat, Story, Stream};
use crate::store::UserId;

const DONE: Result<Response> = Ok(Response::Done(Done::Other));

impl Session<'_> {
    pub fn manage(&mut self, actor: &Actor, changes: OptionChanges, control: Option<&Control>) -> Result<Response> {
        let (before, options) = (self.table.options(), self.table.options().with(changes));
        let mut response = None;
        if self.table.charter().is_some() && options != (Options { pictures: options.pictures, ..before }) {
            return deny(Denial::Arranged);
        } else if options != before {
            response = Some(self.exercise(actor, Power::to_change(before, options), Motion::ChangeOptions(options))?);
        }
        match (control, response) {
            (Some(_), Some(Response::Done(Done::Proposed))) => deny(Denial::OneThingAtATime),
            (Some(control), _) => self.control(actor, control),
            (None, Some(response)) => Ok(response),
            (None, None) => Ok(Response::Settings { description: self.table.rules.describe(self.table.settings())? }),
        }
    }

    fn control(&mut self, actor: &Actor, control: &Control) -> Result<Response> {
        match control {
            Control::Pause => self.ask_to_pause(actor),
            Control::Resume => {
                self.authorize(actor, Power::Resume)?;
                let name = self.name_of(actor);
                self.resume(TableDeed::Resumed { name })?;
                self.table.record.active_at = self.now;
                DONE
            }
            Control::Replace { user, with } => self.ask_to_replace(actor, *user, with),
            Control::Correct(change) => self.ask_to_correct(actor, change),
            Control::Claim => self.claim(actor),
            Control::FreeSeat => {
                let (seat, name) = (self.silent_seat(actor)?, self.name_of(actor));
                self.log(TableDeed::FreedSeat { name, silent: self.name(seat) })?;
                self.vacate(seat)?;
                DONE
            }
            Control::Leave => self.leave(actor),
            Control::ExportPosition => Ok(Response::Position(self.table.started()?.export(&self.table.names())?)),
        }
    }

    pub fn change_options(&mut self, name: String, options: Options) -> Result<()> {
        let before = std::mem::replace(&mut self.table.record.options, options);
        if options.deadline != before.deadline && options.deadline > 0 {
            self.count_afresh();
        }
        self.log(TableDeed::ChangedOptions { name, before, options })
    }

    fn ask_to_pause(&mut self, actor: &Actor) -> Result<Response> {
        let power = if self.table.record.paused_at.is_some() { Power::LaterPause } else { Power::FirstPause };
        self.authorize(actor, power)?;
        if self.table.is_paused() {
            return deny(Denial::AlreadyPaused);
        }
        self.exercise(actor, power, Motion::Pause)
    }

    pub fn pause(&mut self, name: String) -> Result<()> {
        self.table.record.paused = true;
        self.table.record.paused_at = Some(self.now);
        self.log(TableDeed::Paused { name })
    }

    pub fn resume(&mut self, deed: TableDeed) -> Result<()> {
        if !self.table.is_paused() {
            return deny(Denial::NotPaused);
        }
        self.table.record.paused = false;
        self.log(deed)?;
        self.catch_up().map(drop)
    }

    pub fn ask_to_end(&self, actor: &Actor) -> Result<Response> {
        Ok(Response::ConfirmEnd { needs_consent: !self.voters(actor, Power::End, &Motion::End)?.is_empty() })
    }

    pub fn end(&mut self, actor: &Actor) -> Result<Response> {
        if !self.voters(actor, Power::End, &Motion::End)?.is_empty() {
            return self.exercise(actor, Power::End, Motion::End);
        }
        let (name, is_host) = (self.name_of(actor), actor.user == self.table.record.host);
        self.close(if is_host { Cause::EndedByHost { name } } else { Cause::EndedByModerator { name } })?;
        Ok(Response::Done(Done::Closed))
    }

    fn ask_to_correct(&mut self, actor: &Actor, change: &str) -> Result<Response> {
        self.authorize(actor, Power::Correct)?;
        // Tried on a copy first, so that nobody is asked to agree to something impossible.
        let mut copy = self.table.rules.load(&self.table.started()?.save()?)?.game;
        let (mut dice, names, mut story) = (Stream::seeded(0, 0), self.table.names(), Story::default());
        copy.correct(change, &mut Play { dice: &mut dice, names: &names, story: &mut story })?;
        self.exercise(actor, Power::Correct, Motion::Correct(change.to_owned()))
    }

    fn silent_seat(&self, actor: &Actor) -> Result<Seat> {
        self.authorize(actor, Power::Claim)?;
        let own = self.own_seat(actor)?;
        let others = self.table.waiting_for().into_iter().filter(|&seat| seat != own);
        match others.filter_map(|seat| Some((self.time_left(seat)?, seat))).min() {
            Some((..=0, seat)) => Ok(seat),
            Some((wait, seat)) => {
                let is_away = self.profile(seat).is_some_and(|profile| profile.away_until > self.now);
                deny(Denial::NotSilentYet { name: self.name(seat), wait, is_away })
            }
            None => deny(Denial::NobodyIsSilent(self.table.status())),
        }
    }

    fn claim(&mut self, actor: &Actor) -> Result<Response> {
        let (seat, name) = (self.silent_seat(actor)?, self.name_of(actor));
        self.log(TableDeed::Claimed { name, silent: self.name(seat) })?;
        if !self.table.has_begun() {
            self.close(Cause::NeverBegan)?;
            return DONE;
        }
        self.concede(seat, Cause::Claim)?;
        if self.table.record[seat].occupant.is_vacant() {
            self.retire_seat(seat)?;
        }
        DONE
    }

    fn ask_to_replace(&mut self, actor: &Actor, user: UserId, with: &Newcomer) -> Result<Response> {
        let grant = self.authorize(actor, Power::Replace)?;
        let record = &self.table.record;
        let Some(seat) = record.seat_meant_for(user) else { return deny(Denial::NoSuchPlayer) };
        match with {
            Newcomer::Person { user, .. } if record.seat_of(*user).is_some() => return deny(Denial::NewcomerIsSeated),
            Newcomer::Person { user, name } => _ = self.table.record.note_name(*user, name),
            _ if record.users().all(|other| other == user) => return deny(Denial::NobodyWouldBeLeft),
            Newcomer::Computer(_) => self.require_place_for_computer(seat)?,
            Newcomer::Anyone => {}
        }
        // A referee who took the seat would have had something to win after all.
        let is_by_referee = grant == Grant::AtOnce && self.table.has_begun() && !self.table.rules.has_game_master();
        if is_by_referee && with.occupant() == Occupant::KeptFor(actor.user) {
            return deny(Denial::NotForModerators);
        }
        let response = self.exercise(actor, Power::Replace, Motion::Replace { seat, with: with.clone() })?;
        self.table.record[seat].is_barred_to_moderators |= is_by_referee && with.occupant() == Occupant::Nobody;
        Ok(response)
    }

    pub fn replace(&mut self, name: String, seat: Seat, with: &Newcomer) -> Result<()> {
        self.log(TableDeed::Replaced { name, former: self.name(seat), successor: Successor::of(with) })?;
        self.hand_over(seat, with.occupant(), "");
        self.seats_changed()
    }
}
