//! What a table does when the code has changed since it last asked a question.

use super::asking::fingerprint;
use super::deed::TableDeed;
use super::error::Result;
use super::fact::Fact;
use super::record::KeptDraft;
use super::session::Session;
use crate::game::{Question, Seat};

/// Whether the question differs from the one with this fingerprint at most in how little may be picked.
fn has_same_offers(question: &Question, then: &str) -> bool {
    (0..=question.max).any(|min| fingerprint(&Question { min, ..question.clone() }) == then)
}

impl Session<'_> {
    /// Brings the table's prompts into line with the game's questions. Says whether any question is a different one.
    ///
    /// A question that only has other choices can still be answered under its prompt, and is asked again in full.
    pub fn catch_up(&mut self) -> Result<bool> {
        if !self.table.is_open() || self.table.is_paused() {
            return Ok(false);
        }
        let mut replaced = std::mem::take(&mut self.table.asked_anew);
        if self.table.is_stuck() {
            self.log_play(TableDeed::CaughtUp, |game, play| game.resume(play))?;
            self.table.record.end_free_undos();
            replaced = self.table.record.seats().collect();
        }
        for seat in self.table.record.seats() {
            self.compare_choices(seat);
        }
        for &seat in &replaced {
            if let Some(asked) = &mut self.table.record[seat].asked {
                asked.draft = KeptDraft::default();
            }
            self.spend(seat);
        }
        if !replaced.is_empty() {
            self.made.facts.insert(0, Fact::QuestionChanged);
        }
        Ok(!replaced.is_empty())
    }

    fn compare_choices(&mut self, seat: Seat) {
        if self.table.record[seat].asked.is_none() {
            return;
        }
        let (Some(question), Some(asked)) = (self.table.question(seat), &mut self.table.record[seat].asked) else {
            return;
        };
        let positions = std::mem::take(&mut asked.draft.positions);
        if !positions.is_empty() && has_same_offers(&question, &asked.fingerprint) {
            asked.draft.keys = question.keys_of(&positions);
        }
        let today = fingerprint(&question);
        if asked.fingerprint != today {
            asked.fingerprint = today;
            self.spend(seat);
        }
    }
}
