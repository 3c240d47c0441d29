//! Taking answers back, and the other changes that need everyone's consent.

use super::deed::{Change, TableDeed};
use super::error::{Denial, Result, deny};
use super::fact::Fact;
use super::record::{Mark, Motion, Proposal};
use super::request::{Actor, Done, Response};
use super::session::Session;
use crate::game::Fault;
use crate::store::{PromptId, UserId};

impl Session<'_> {
    fn last_mark_of(&self, actor: &Actor) -> Result<Option<Mark>> {
        let seat = self.playing_seat(actor)?;
        Ok(self.table.record.marks.iter().rfind(|mark| mark.seat == seat).copied())
    }

    /// Takes back the actor's last answer, and what their orders did after it.
    pub fn undo(&mut self, actor: &Actor, prompt: Option<PromptId>) -> Result<Response> {
        if let Some(prompt) = prompt {
            self.live_question(actor, prompt)?;
        }
        match self.last_mark_of(actor)? {
            Some(mark) if mark.free => self.carry(&Motion::Undo { entry: mark.entry }),
            Some(_) => Ok(Response::NeedsConsent { at_entry: self.table.record.entries }),
            None => deny(Denial::NothingToUndo),
        }
    }

    pub fn ask_to_rewind(&mut self, actor: &Actor, at_entry: u32) -> Result<Response> {
        match self.last_mark_of(actor)? {
            Some(mark) if at_entry == self.table.record.entries => {
                self.propose(actor, Motion::Undo { entry: mark.entry })
            }
            _ => deny(Denial::MovedOn),
        }
    }

    fn deed_at(&self, entry: u32) -> Result<Box<TableDeed>> {
        match self.table.log(self.store, entry..entry + 1)?.pop() {
            Some(logged) => Ok(Box::new(logged.deed)),
            None => Err(Fault::new(format!("the log has no entry {entry}")).into()),
        }
    }

    pub fn propose(&mut self, actor: &Actor, motion: Motion) -> Result<Response> {
        let (game, record) = (self.table.started()?, &self.table.record);
        let players = record.seats().filter(|&seat| game.is_in(seat)).filter_map(|seat| record[seat].occupant.user());
        let voters: Vec<UserId> = players.filter(|&user| user != actor.user).collect();
        if voters.is_empty() {
            return self.carry(&motion);
        }
        let change = match &motion {
            Motion::Correct(change) => Change::Correct(change.clone()),
            Motion::Undo { entry } => Change::Undo(self.deed_at(*entry)?),
        };
        self.log(TableDeed::Proposed { name: actor.short_name(), change: change.clone() })?;
        let record = &mut self.table.record;
        let proposal =
            Proposal { prompt: record.next_prompt(), motion, at_entry: record.entries, waiting: voters.clone() };
        self.tell(Fact::VoteCalled { prompt: proposal.prompt, name: actor.short_name(), change, voters });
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
        if agrees && !proposal.waiting.contains(&actor.user) {
            return deny(Denial::AlreadyAgreed);
        }
        proposal.waiting.retain(|&other| other != actor.user);
        self.log(TableDeed::Voted { name: self.name(seat), agrees })?;
        if agrees && !proposal.waiting.is_empty() {
            self.table.record.proposal = Some(Proposal { at_entry: self.table.record.entries, ..proposal });
            return Ok(Response::VoteNoted);
        }
        self.tell(Fact::Spent(prompt));
        if agrees { self.carry(&proposal.motion) } else { Ok(Response::Done(Done::Objected)) }
    }

    fn carry(&mut self, motion: &Motion) -> Result<Response> {
        match motion {
            Motion::Undo { entry } => self.go_back_to(*entry)?,
            Motion::Correct(change) => {
                self.log_play(TableDeed::Corrected { change: change.clone() }, |game, play| {
                    game.correct(change, play)
                })?;
                self.table.record.marks.clear();
                self.tell(Fact::NewPosition);
                for seat in self.table.record.seats() {
                    self.catch_eye(seat);
                    self.spend(seat);
                }
            }
        }
        Ok(Response::Done(Done::Other))
    }

    fn go_back_to(&mut self, entry: u32) -> Result<()> {
        let Some(saved) = self.store.read(|db| db.snapshot(self.table.id(), entry))? else {
            return deny(Denial::TooFarBack);
        };
        let (marks, end) = (&self.table.record.marks, self.table.record.entries);
        let seat = marks.iter().find(|mark| mark.entry == entry).map(|mark| mark.seat);
        let is_own_affair = marks.last().is_some_and(|mark| mark.entry == entry && mark.free);
        let was_known =
            !is_own_affair || self.table.log(self.store, entry..end)?.iter().any(|logged| !logged.lines.is_empty());
        let was_free = marks.iter().any(|mark| mark.entry == entry && mark.free);
        let deed = TableDeed::Undone { first: entry, last: end - 1, before: self.deed_at(entry)?, was_known, was_free };

        self.table.game = Some(self.table.rules.load(&saved).map_err(|fault| fault.within("a snapshot"))?.game);
        self.table.record.marks.retain(|mark| mark.entry < entry);
        // Newer rules may have nothing to ask where the snapshot was taken.
        self.log_play(deed, |game, play| if game.is_stuck() { game.resume(play) } else { Ok(()) })?;
        for other in self.table.record.seats().filter(|&other| !was_free || Some(other) == seat) {
            self.catch_eye(other);
        }
        self.spent.extend(seat);
        Ok(())
    }
}
