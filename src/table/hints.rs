//! What the computer would do in a player's place. It is the same for as long as the question is.

use super::error::{Denial, Result, deny};
use super::request::{Actor, Response};
use super::session::Session;
use crate::game::{Level, Picks, Question, Seat};
use crate::store::PromptId;

impl Session<'_> {
    fn advice(&self, actor: &Actor, prompt: PromptId) -> Result<(Seat, Question, Picks)> {
        let (seat, question, _) = self.live_question(actor, prompt)?;
        if self.table.options().hints
            && let Some(picks) = self.table.started()?.advise(seat, Level::Expert, &mut self.computer_luck())
        {
            return Ok((seat, question, picks));
        }
        deny(Denial::NoHints)
    }

    pub fn hint(&self, actor: &Actor, prompt: PromptId) -> Result<Response> {
        let (seat, question, picks) = self.advice(actor, prompt)?;
        Ok(Response::Hint {
            prompt,
            choice: question.describe(&picks),
            reason: self.table.started()?.reason(seat, &picks),
            warning: picks.iter().find_map(|&pick| question.offers.get(pick)?.choice.warning.clone()),
            picks,
        })
    }

    pub fn follow_hint(&mut self, actor: &Actor, prompt: PromptId) -> Result<Response> {
        let (seat, question, picks) = self.advice(actor, prompt)?;
        self.answer_as_player(seat, &question, &picks)
    }
}
