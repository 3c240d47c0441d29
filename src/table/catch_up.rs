//! What a table does when the code has changed since it last asked a question.

use super::posting::fingerprint;
use super::{Result, Session};
use crate::game::Line;

impl Session<'_> {
    /// Brings the table's prompts into line with the game's questions. Says whether any question is a different one.
    ///
    /// A question that only has other choices keeps its buttons, and is posted again in full.
    pub(super) fn catch_up(&mut self) -> Result<bool> {
        if !self.row.is_open {
            return Ok(false);
        }
        let mut replaced = std::mem::take(&mut self.asked_anew);
        if self.is_stuck() {
            self.logged("The game goes on under the updated rules.".to_owned(), |game, play| match game {
                Some(game) => game.resume(play),
                None => Ok(()),
            })?;
            self.record.marks.iter_mut().for_each(|mark| mark.free = false);
            replaced = self.record.seats().collect();
        }
        for seat in self.record.seats() {
            let question = self.record[seat].asked.as_ref().and_then(|_| self.question(seat));
            let (Some(question), Some(asked)) = (question, &mut self.record[seat].asked) else { continue };
            let (today, positions) = (fingerprint(&question), std::mem::take(&mut asked.draft.positions));
            if asked.fingerprint != today {
                asked.fingerprint = today;
                self.spent.push(seat);
                self.changed = true;
            } else if !positions.is_empty() {
                asked.draft.keys = question.keys_of(&positions);
            }
        }
        if replaced.is_empty() {
            return Ok(false);
        }
        for &seat in &replaced {
            if let Some(asked) = &mut self.record[seat].asked {
                asked.draft = super::record::KeptDraft::default();
            }
        }
        self.spent.extend(replaced);
        self.story.lines.insert(0, Line::plain("The bot has been updated, and its question has changed."));
        self.changed = true;
        Ok(true)
    }

    pub(super) fn is_stuck(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.is_stuck())
    }
}
