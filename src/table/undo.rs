//! Taking answers back, and the other changes that need everyone's consent.

use super::record::{Motion, Proposal};
use super::*;
use crate::game::{Line, text};

impl Session<'_> {
    /// Takes back the caller's last answer, and what their orders did after it.
    pub fn undo(&mut self) -> Result<Reply> {
        let seat = self.playing_seat()?;
        let Some(mark) = self.record.marks.iter().rfind(|mark| mark.seat == seat).copied() else {
            return refuse("You have no recent answer to take back.");
        };
        if mark.free {
            return self.carry(&Motion::Undo { entry: mark.entry });
        }
        let why = "Dice have been rolled, a secret is out, or an opponent has answered since your last answer.";
        let ask = self.button(self.record.entries, "rewind", "Ask everyone to undo it", Look::Main);
        Ok(Reply::Private(
            Message::plain(format!("{why} Going back needs every player's consent, and the dice will then be fresh."))
                .with_buttons([ask]),
        ))
    }

    pub(super) fn ask_to_rewind(&mut self, at_entry: u32) -> Result<Reply> {
        let seat = self.playing_seat()?;
        match self.record.marks.iter().rfind(|mark| mark.seat == seat).filter(|_| at_entry == self.record.entries) {
            Some(mark) => self.propose(Motion::Undo { entry: mark.entry }),
            None => refuse("The game has moved on. Use /undo again."),
        }
    }

    fn describe(&self, motion: &Motion) -> Result<String> {
        Ok(match motion {
            Motion::Correct(change) => format!("correct the position: {change}"),
            Motion::Undo { entry } => {
                let logged = self.tx.log(self.row.id, *entry, entry + 1)?.pop().unwrap_or_default();
                format!("go back to before “{}”", serde_json::from_str::<super::record::Entry>(&logged)?.deed)
            }
        })
    }

    pub(super) fn propose(&mut self, motion: Motion) -> Result<Reply> {
        let (caller, game) = (self.caller()?, self.started()?);
        let players = self.record.seats().filter(|&seat| game.is_in(seat)).filter_map(|seat| self.record[seat].user());
        let waiting: Vec<UserId> = players.filter(|&user| user != caller.user).collect();
        if waiting.is_empty() {
            return self.carry(&motion);
        }
        let asks = format!("{} asks to {}.", text::tidy_name(&caller.name, 24), self.describe(&motion)?);
        self.logged(asks.clone(), |_, _| Ok(()))?;
        let prompt = self.record.next_prompt();
        let call =
            Call { users: waiting.clone(), notifies: true, text: "Do you agree?".to_owned(), details: Vec::new() };
        let buttons =
            [self.button(prompt, "agree", "Agree", Look::Main), self.button(prompt, "object", "Refuse", Look::Quiet)];
        let message = Message { call: Some(call), ..Message::plain(asks) }.with_buttons(buttons);
        self.letters.push(Outgoing::Post { message, prompt: Some(prompt) });
        let former = self.record.proposal.replace(Proposal { prompt, motion, at_entry: self.record.entries, waiting });
        self.letters.extend(former.map(|former| Outgoing::Retire(former.prompt)));
        Ok(Reply::Done("The others have been asked".to_owned()))
    }

    pub(super) fn vote(&mut self, prompt: u32, agrees: bool) -> Result<Reply> {
        let (seat, user) = (self.own_seat()?, self.caller()?.user);
        let Some(mut proposal) = self.record.proposal.take().filter(|proposal| proposal.prompt == prompt) else {
            return refuse(format!("That request has lapsed. {}", self.status()));
        };
        if agrees && !proposal.waiting.contains(&user) {
            return refuse("You have agreed already. It is waiting for the others.");
        }
        proposal.waiting.retain(|&other| other != user);
        self.announce(format!(
            "{} {}.",
            self.record[seat].name,
            if agrees { "agrees" } else { "refuses, so the game stays as it is" }
        ))?;
        if agrees && !proposal.waiting.is_empty() {
            self.record.proposal = Some(Proposal { at_entry: self.record.entries, ..proposal });
            return Ok(Reply::Private(Message::plain("Noted. It is waiting for the others.")));
        }
        self.letters.push(Outgoing::Retire(prompt));
        if agrees { self.carry(&proposal.motion) } else { Ok(Reply::Done("Refused".to_owned())) }
    }

    fn carry(&mut self, motion: &Motion) -> Result<Reply> {
        let done = format!("We {}.", self.describe(motion)?);
        match motion {
            Motion::Undo { entry } => {
                let saved = self
                    .tx
                    .snapshot(self.row.id, *entry)?
                    .ok_or_else(|| Refusal::new("That is too far back to return to."))?;
                let is_own_affair = self.record.marks.last().is_some_and(|mark| mark.entry == *entry && mark.free);
                let was_posted = self
                    .tx
                    .log(self.row.id, *entry, self.record.entries)?
                    .iter()
                    .any(|body| !body.contains("\"lines\":[]"));
                let seat = self.record.marks.iter().find(|mark| mark.entry == *entry).map(|mark| mark.seat);
                self.game = Some(self.rules.load(&saved).map_err(|fault| fault.within("a snapshot"))?.game);
                self.record.marks.retain(|mark| mark.entry < *entry);
                self.logged(
                    format!("Undone: entries {entry} to {}. {done}", self.record.entries - 1),
                    |game, play| {
                        match game {
                            // Newer rules may have nothing to ask where the snapshot was taken.
                            Some(game) if game.is_stuck() => game.resume(play),
                            _ => Ok(()),
                        }
                    },
                )?;
                self.story
                    .lines
                    .extend((was_posted || !is_own_affair).then(|| Line::strong(format!("Undone. {done}"))));
                self.spent.extend(seat);
            }
            Motion::Correct(change) => {
                self.story.lines.push(Line::strong(done.clone()));
                self.logged(done, |game, play| game.as_mut().map_or(Ok(()), |game| game.correct(change, play)))?;
                self.record.marks.clear();
                self.story.new_turn = true;
                self.spent.extend(self.record.seats());
            }
        }
        Ok(Reply::Done("Done".to_owned()))
    }
}
