//! Taking answers back.

use super::authority::Power;
use super::deed::TableDeed;
use super::error::{Denial, Result, deny};
use super::record::{Mark, Motion};
use super::request::{Actor, Done, Response};
use super::session::Session;
use crate::game::Fault;
use crate::store::PromptId;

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
            Some(mark) if mark.free => self.go_back_to(mark.entry).map(|()| Response::Done(Done::Other)),
            Some(_) => Ok(Response::NeedsConsent { at_entry: self.table.record.entries }),
            None => deny(Denial::NothingToUndo),
        }
    }

    pub fn ask_to_rewind(&mut self, actor: &Actor, at_entry: u32) -> Result<Response> {
        match self.last_mark_of(actor)? {
            Some(mark) if at_entry == self.table.record.entries => {
                self.exercise(actor, Power::Rewind, Motion::Undo { entry: mark.entry })
            }
            _ => deny(Denial::MovedOn),
        }
    }

    pub fn deed_at(&self, entry: u32) -> Result<Box<TableDeed>> {
        match self.table.log(self.store, entry..entry + 1)?.pop() {
            Some(logged) => Ok(Box::new(logged.deed)),
            None => Err(Fault::new(format!("the log has no entry {entry}")).into()),
        }
    }

    pub fn go_back_to(&mut self, entry: u32) -> Result<()> {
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
