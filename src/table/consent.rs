//! What needs everyone's consent: asking for it, the votes, and doing what was agreed.

use super::authority::{Grant, Power};
use super::deed::{Cause, Change, Successor, TableDeed};
use super::error::{Denial, Result, deny};
use super::fact::Fact;
use super::record::{Chair, Motion, Proposal};
use super::request::{Actor, Done, Response};
use super::session::Session;
use super::settings::Occupant;
use crate::game::Seat;
use crate::store::{PromptId, UserId};

impl Session<'_> {
    /// Who must agree before the actor may do this.
    pub fn voters(&self, actor: &Actor, power: Power, motion: &Motion) -> Result<Vec<UserId>> {
        if self.authorize(actor, power)? == Grant::AtOnce {
            return Ok(Vec::new());
        }
        let (game, record) = (self.table.started()?, &self.table.record);
        let players = record.seats().filter(|&seat| game.is_in(seat));
        let is_out_of_time = |seat: Seat| self.time_left(seat) == Some(0);
        // Nobody speaks for an empty seat. One that is kept has a player on the way, who could lose by anything.
        let is_in_the_way = |seat: Seat| match record[seat].occupant {
            Occupant::Nobody | Occupant::KeptFor(_) if matches!(motion, Motion::Correct(_) | Motion::Undo { .. }) => {
                true
            }
            Occupant::KeptFor(_) => !is_out_of_time(seat),
            _ => false,
        };
        if !self.table.rules.has_game_master() && players.clone().any(is_in_the_way) {
            return deny(Denial::SeatIsFree);
        }
        // A player whose time has run out cannot be waited for to agree to their own replacement.
        let has_forfeited = |seat: Seat| {
            matches!(motion, Motion::Replace { seat: replaced, .. } if *replaced == seat) && is_out_of_time(seat)
        };
        let users = players.filter(|&seat| !has_forfeited(seat)).filter_map(|seat| record[seat].occupant.user());
        Ok(users.filter(|&user| user != actor.user).collect())
    }

    /// Does it at once if nobody need agree, and otherwise asks.
    pub fn exercise(&mut self, actor: &Actor, power: Power, motion: Motion) -> Result<Response> {
        let voters = self.voters(actor, power, &motion)?;
        let name = self.name_of(actor);
        if voters.is_empty() {
            return self.carry(name, &motion);
        }
        let change = match &motion {
            Motion::Correct(change) => Change::Correct(change.clone()),
            Motion::Undo { entry } => Change::Undo(self.deed_at(*entry)?),
            Motion::Pause => Change::Pause,
            Motion::End => Change::End,
            Motion::Replace { seat, with } => {
                Change::Replace { former: self.name(*seat), successor: Successor::of(with) }
            }
            Motion::ChangeOptions(options) => Change::Options { before: self.table.options(), options: *options },
        };
        self.log(TableDeed::Proposed { name: name.clone(), change: change.clone() })?;
        let record = &mut self.table.record;
        let (prompt, at_entry) = (record.next_prompt(), record.entries);
        let proposal = Proposal { prompt, name: name.clone(), motion, at_entry, waiting: voters.clone() };
        self.tell(Fact::VoteCalled { prompt, name, change, voters });
        if let Some(former) = self.table.record.proposal.replace(proposal) {
            self.tell(Fact::Spent(former.prompt));
        }
        Ok(Response::Done(Done::Proposed))
    }

    pub fn vote(&mut self, actor: &Actor, prompt: PromptId, agrees: bool) -> Result<Response> {
        let seat = self.own_seat(actor)?;
        let Some(mut proposal) = self.table.record.proposal.take_if(|proposal| proposal.prompt == prompt) else {
            return deny(Denial::Lapsed(self.table.status()));
        };
        let withdraws = !agrees && proposal.name == self.name(seat);
        if !withdraws && !proposal.waiting.contains(&actor.user) {
            return deny(Denial::AlreadyAgreed);
        }
        proposal.waiting.retain(|&other| other != actor.user);
        self.log(TableDeed::Voted { name: self.name(seat), agrees })?;
        if agrees && !proposal.waiting.is_empty() {
            self.table.record.proposal = Some(Proposal { at_entry: self.table.record.entries, ..proposal });
            return Ok(Response::VoteNoted);
        }
        self.tell(Fact::Spent(prompt));
        if agrees { self.carry(proposal.name, &proposal.motion) } else { Ok(Response::Done(Done::Objected)) }
    }

    /// `name` is that of whoever asked for it.
    fn carry(&mut self, name: String, motion: &Motion) -> Result<Response> {
        self.table.record.active_at = self.now;
        match motion {
            Motion::Undo { entry } => {
                self.go_back_to(*entry)?;
                self.table.record.chairs.iter_mut().for_each(Chair::start_time_again);
            }
            Motion::Correct(change) => self.correct(change)?,
            Motion::Pause => self.pause(name)?,
            Motion::End => self.close(Cause::Agreed)?,
            Motion::Replace { seat, with } => self.replace(name, *seat, with)?,
            Motion::ChangeOptions(options) => self.change_options(name, *options)?,
        }
        Ok(Response::Done(Done::Other))
    }

    fn correct(&mut self, change: &str) -> Result<()> {
        self.log_play(TableDeed::Corrected { change: change.to_owned() }, |game, play| game.correct(change, play))?;
        self.table.record.is_unaided = false;
        self.table.record.marks.clear();
        self.tell(Fact::NewPosition);
        for seat in self.table.record.seats() {
            self.catch_eye(seat);
            self.spend(seat);
        }
        self.table.record.chairs.iter_mut().for_each(Chair::start_time_again);
        Ok(())
    }
}
