//! The end of a request: playing on as far as possible, and writing it all down at once.

use super::deed::{Cause, LogEntry, TableDeed};
use super::error::Result;
use super::fact::Fact;
use super::profile::Profile;
use super::request::{Accepted, Actor, Response};
use super::session::Session;
use super::state::Table;
use crate::game::{Game, Seat};
use crate::store::{self, RequestId, Shelf, Tx, UserId};

/// Computers that are left to themselves can reach a stand-off, which would fill the channel for ever.
const MOST_UNATTENDED: u32 = 5000;

/// A request that is worked out, and not yet committed.
pub(super) struct Worked {
    pub accepted: Accepted,
    /// None if it changes nothing.
    pub changes: Option<Changes>,
}

/// All in the form in which it is stored, so that the commit has nothing to work out.
pub(super) struct Changes {
    now: i64,
    request: Option<RequestId>,
    entries: Vec<(u32, String)>,
    snapshots: Vec<(u32, String)>,
    lessons: Vec<(UserId, String)>,
    facts: Option<String>,
}

impl Session<'_> {
    pub fn finish(mut self, actor: Option<&Actor>, mut response: Response) -> Result<Worked> {
        if !self.is_changed {
            let accepted = Accepted { table: self.table, response, letter: None };
            return Ok(Worked { accepted, changes: None });
        }
        let user = actor.map(|actor| actor.user);
        self.play_on(user)?;
        self.table.record.is_unaided &= !(self.table.has_begun() && self.table.options().hints);
        if let Some(seat) = user.and_then(|user| self.table.seat_of(user)).filter(|seat| self.spent.contains(seat)) {
            if actor.is_some_and(|actor| actor.is_tapping) {
                self.tell(Fact::ByTap(seat));
            }
            let is_secret = self.table.record[seat].asked.as_ref().is_some_and(|asked| asked.secret);
            if let (Response::Done(_), Some(asking)) = (&response, self.asking(seat))
                && (is_secret || !self.table.has_begun())
            {
                response = Response::NextSecret(asking);
            }
        }

        let Self { mut table, made, now, .. } = self;
        table.row.record = table.record.write()?;
        table.row.game = table.game().map(Game::save).transpose()?;
        let mut entries = Vec::new();
        for entry in &made.entries {
            entries.push((entry.number, serde_json::to_string(entry)?));
        }
        let facts = if made.facts.is_empty() { None } else { Some(Fact::write_all(&made.facts)?) };
        let request = actor.map(|actor| actor.request);
        let changes = Changes { now, request, entries, snapshots: made.snapshots, lessons: made.lessons, facts };
        Ok(Worked { accepted: Accepted { table, response, letter: None }, changes: Some(changes) })
    }

    /// Goes on until a person is needed, and asks them.
    fn play_on(&mut self, actor: Option<UserId>) -> Result<()> {
        if self.table.is_open() && self.table.record.unattended >= MOST_UNATTENDED {
            self.close(Cause::StandOff { answers: MOST_UNATTENDED })?;
        }
        let is_unfinished = self.give_automatic_answers()?;
        if let Some(game) = self.table.game()
            && game.outcome().is_some()
            && self.table.is_open()
        {
            self.close(Cause::Played(game.how_it_ended()))?;
        }
        let mut awaited = self.table.waiting_for();
        if is_unfinished {
            awaited.retain(|&seat| self.by_orders(seat).is_none());
        }
        self.note_missed(actor);
        self.ask(&awaited, actor);
        let record = &mut self.table.record;
        if let Some(lapsed) = record.proposal.take_if(|proposal| proposal.at_entry != record.entries) {
            self.tell(Fact::Spent(lapsed.prompt));
        }
        self.tell_of_ending(actor);
        let is_computer = |seat: &Seat| self.table.record[*seat].occupant.is_computer();
        if is_unfinished || awaited.iter().any(is_computer) {
            self.tell(Fact::MoreToCome);
        }
        self.table.row.due_at = if is_unfinished { Some(self.now) } else { self.next_due() };
        Ok(())
    }

    fn tell_of_ending(&mut self, actor: Option<UserId>) {
        let is_closing = |entry: &LogEntry| matches!(entry.deed, TableDeed::Closed { .. });
        if !self.table.has_begun() || !self.made.entries.iter().any(is_closing) {
            return;
        }
        let record = &self.table.record;
        let is_reachable =
            |&seat: &Seat| self.profile(seat).is_none_or(|profile| profile.reachable(self.now) <= self.now);
        let players = record.seats().filter(is_reachable).filter_map(|seat| record[seat].occupant.user());
        self.tell(Fact::EndedWithout(players.filter(|&user| Some(user) != actor).collect()));
    }
}

impl Changes {
    pub fn write(&self, tx: &Tx<'_>, accepted: &mut Accepted) -> store::Result<()> {
        let Table { row, record, .. } = &accepted.table;
        tx.save_table(row, self.now)?;
        for user in record.known_users() {
            tx.add_player(row.id, user)?;
        }
        for (number, body) in &self.entries {
            tx.append_log(row.id, *number, body)?;
        }
        for (number, game) in &self.snapshots {
            tx.add_snapshot(row.id, *number, game)?;
        }
        tx.drop_snapshots_before(row.id, record.marks.first().map_or(u32::MAX, |mark| mark.entry))?;
        for (user, lesson) in &self.lessons {
            let mut profile: Profile = tx.setting(*user, Shelf::Profile)?;
            profile.lessons.insert(lesson.clone());
            tx.save_setting(*user, Shelf::Profile, &profile)?;
        }
        if let Some(facts) = &self.facts {
            accepted.letter = Some(tx.add_letter(row, self.now, self.request, facts)?);
        }
        Ok(())
    }
}
