//! Runs steps, and lets them ask questions as if the answers came at once.
//!
//! A step that asks something unanswered stops there, and later runs again from its top with the
//! replies so far. So a step must ask all of its questions before it changes anything or rolls a die.

use std::cell::{Cell, RefCell};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Ask, Board, Choice, Event, Onslaught, PieceId, Pieces, Roll, Step, Topic};
use crate::game::{Dice, Prompt, Seat};

pub(super) type Flow<T = ()> = Result<T, Halt>;

pub(super) enum Halt {
    Asking(Vec<Ask>),
    /// The stored steps do not fit the stored rolls. No sequence of answers leads here.
    Broken,
}

pub(super) type Picked = SmallVec<[Choice; 2]>;

/// An answer that the step on top has been given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Reply {
    pub seat: Seat,
    pub topic: Topic,
    pub picked: Picked,
    #[serde(skip)]
    pub read: bool,
}

pub(super) struct Referee<'a> {
    pub board: &'a mut Board,
    /// Rolls in progress, the innermost last.
    pub rolls: &'a mut Vec<Roll>,
    pub onslaught: &'a mut Option<Onslaught>,
    pub dice: &'a mut dyn Dice,
    pub steps: &'a mut Vec<Step>,
    pub events: Option<&'a mut Vec<Event>>,
    pub replies: RefCell<Vec<Reply>>,
    /// A piece has changed place since the board was last settled.
    pub unsettled: bool,
    /// The running step has changed something, so it may no longer ask.
    pub committed: Cell<bool>,
}

impl Referee<'_> {
    /// Runs until the game ends or must ask.
    pub fn advance(&mut self) -> Flow {
        while self.board.outcome.is_none() {
            if std::mem::take(&mut self.unsettled) {
                self.settle();
            }
            let step = self.steps.pop().ok_or(Halt::Broken)?;
            let below = self.steps.len();
            self.committed.set(false);
            if let Err(halt) = self.run(&step) {
                self.steps.push(step);
                self.replies.get_mut().iter_mut().for_each(|reply| reply.read = false);
                return Err(halt);
            }
            self.steps[below..].reverse();
            self.replies.get_mut().clear();
        }
        self.steps.clear();
        self.rolls.clear();
        *self.onslaught = None;
        Ok(())
    }

    /// Steps run in the order in which they are given, ahead of whatever was already waiting.
    pub fn then(&mut self, step: Step) {
        self.committed.set(true);
        self.steps.push(step);
    }

    /// The event is built only if somebody is listening.
    pub fn tell(&mut self, event: impl FnOnce() -> Event) {
        self.committed.set(true);
        if let Some(events) = &mut self.events {
            events.push(event());
        }
    }

    fn reply(&self, seat: Seat, topic: Topic) -> Option<Picked> {
        let mut replies = self.replies.borrow_mut();
        let reply = replies.iter_mut().find(|reply| !reply.read && reply.seat == seat && reply.topic == topic)?;
        reply.read = true;
        Some(reply.picked.clone())
    }

    /// Gives the prompt back if it has to be put to a player.
    fn answer_or_prompt(&self, seat: Seat, topic: Topic, prompt: impl FnOnce() -> Ask) -> Result<Picked, Ask> {
        debug_assert!(!self.committed.get(), "{topic:?} was asked after a change");
        if let Some(picked) = self.reply(seat, topic) {
            return Ok(picked);
        }
        let prompt = prompt();
        let Some(picks) = prompt.forced().or_else(|| self.board[seat].out.then(|| passive_answer(&prompt))) else {
            return Err(prompt);
        };
        let picked: Picked = picks.iter().map(|&pick| prompt.offers[pick].choice).collect();
        self.replies.borrow_mut().push(Reply { seat, topic, picked: picked.clone(), read: true });
        Ok(picked)
    }

    pub fn ask(&self, prompt: Ask) -> Flow<Picked> {
        self.answer_or_prompt(prompt.seat, prompt.topic, || prompt).map_err(|prompt| Halt::Asking(vec![prompt]))
    }

    /// The choices are worked out only if they are needed. With none, the answer is `Pass`.
    pub fn ask_among<I>(&self, seat: Seat, topic: impl Into<Topic>, choices: impl FnOnce() -> I) -> Flow<Choice>
    where
        I: IntoIterator<Item = Choice>,
    {
        let topic = topic.into();
        let picked = self.answer_or_prompt(seat, topic, || Prompt::one(seat, topic, choices()));
        Ok(picked.map_err(|prompt| Halt::Asking(vec![prompt]))?.first().copied().unwrap_or(Choice::Pass))
    }

    pub fn ask_one(
        &self,
        seat: Seat,
        topic: impl Into<Topic>,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Flow<Choice> {
        self.ask_among(seat, topic, || choices)
    }

    pub fn may_pick(
        &self,
        seat: Seat,
        topic: impl Into<Topic>,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Flow<Choice> {
        self.ask_one(seat, topic, choices.into_iter().chain([Choice::Pass]))
    }

    pub fn agrees(&self, seat: Seat, topic: impl Into<Topic>) -> Flow<bool> {
        Ok(self.may_pick(seat, topic, [Choice::Yes])? == Choice::Yes)
    }

    /// Asks several players at once, and waits for them all.
    pub fn ask_each(&self, prompts: impl IntoIterator<Item = Ask>) -> Flow<Vec<Picked>> {
        let (mut answers, mut open) = (Vec::new(), Vec::<Ask>::new());
        for prompt in prompts {
            match self.answer_or_prompt(prompt.seat, prompt.topic, || prompt) {
                Ok(picked) => answers.push(picked),
                Err(prompt) if open.iter().all(|other| other.seat != prompt.seat) => open.push(prompt),
                // A player answers one thing at a time.
                Err(_) => {}
            }
        }
        if open.is_empty() { Ok(answers) } else { Err(Halt::Asking(open)) }
    }

    /// Asks several players at once, and goes on with the first to answer.
    pub fn ask_any(&self, prompts: impl IntoIterator<Item = Ask>) -> Flow<(Seat, Picked)> {
        let mut open = Vec::new();
        for prompt in prompts {
            let seat = prompt.seat;
            match self.answer_or_prompt(seat, prompt.topic, || prompt) {
                Ok(picked) => return Ok((seat, picked)),
                Err(prompt) => open.push(prompt),
            }
        }
        Err(Halt::Asking(open))
    }

    /// Any of these units, up to a total of health.
    pub fn by_health(
        &self,
        seat: Seat,
        topic: impl Into<Topic>,
        health: u16,
        units: impl IntoIterator<Item = PieceId>,
    ) -> Ask {
        let offer = |unit: PieceId| (Choice::Piece(unit), self.board.die(unit).health, self.board.likeness(unit));
        Prompt::up_to(seat, topic.into(), health, units.into_iter().map(offer))
    }

    /// Any of these pieces, up to a number of them.
    pub fn by_count(
        &self,
        seat: Seat,
        topic: impl Into<Topic>,
        count: u16,
        pieces: impl IntoIterator<Item = PieceId>,
    ) -> Ask {
        let offer = |piece: PieceId| (Choice::Piece(piece), 1, self.board.likeness(piece));
        Prompt::up_to(seat, topic.into(), count, pieces.into_iter().map(offer))
    }

    pub fn ask_pieces(&self, prompt: Ask) -> Flow<Pieces> {
        Ok(self.ask(prompt)?.iter().filter_map(|choice| choice.piece()).collect())
    }

    pub fn ask_piece(
        &self,
        seat: Seat,
        topic: impl Into<Topic>,
        pieces: impl IntoIterator<Item = PieceId>,
    ) -> Flow<Option<PieceId>> {
        Ok(self.ask_among(seat, topic, || self.piece_choices(pieces))?.piece())
    }

    pub fn piece_choices<I: IntoIterator<Item = PieceId>>(&self, pieces: I) -> impl Iterator<Item = Choice> + use<I> {
        self.board.distinct(pieces).into_iter().map(Choice::Piece)
    }
}

/// Passes or declines if that is allowed, and otherwise takes the least that will do.
pub fn passive_answer(prompt: &Ask) -> Vec<usize> {
    let offering = |wanted: Choice| prompt.offers.iter().position(|offer| offer.choice == wanted);
    offering(Choice::EndTurn).or(offering(Choice::Pass)).map_or_else(|| prompt.least(), |pick| vec![pick])
}
