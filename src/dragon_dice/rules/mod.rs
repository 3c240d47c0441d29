//! The referee. A game is a value: a board, the steps left to do, and the prompts that are open.

mod abilities;
mod board;
mod champions;
mod choice;
mod combat;
mod death;
mod dragons;
mod eighth_face;
mod event;
mod growth;
mod invariants;
mod items;
mod magic;
mod march;
mod minor_terrain;
mod movement;
mod referee;
mod rolling;
mod sais;
mod setup;
mod spell_targets;
mod spells;
mod step;
mod trial;
mod turn;
mod upkeep;

use std::cell::{Cell, RefCell};

use serde::{Deserialize, Serialize};

pub use board::*;
pub use choice::{About, Ask, Choice, Deed, Topic};
pub use dragons::{Onslaught, Prey};
pub use event::Event;
pub use items::can_carry;
pub use magic::{Casting, Conjuring};
pub use referee::passive_answer;
pub use rolling::Roll;
pub use step::Step;

use super::RuleSet;
use super::roster::Force;
use crate::game::{Dice, Refusal, Seat};
use referee::{Halt, Referee, Reply};
use setup::Mustering;

/// Where events go. Search and simulation pass `None`, and pay nothing for them.
pub type Sink<'a> = Option<&'a mut Vec<Event>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub board: Board,
    steps: Vec<Step>,
    rolls: Vec<Roll>,
    onslaught: Option<Onslaught>,
    replies: Vec<Reply>,
    open: Vec<Ask>,
}

/// What a seat brings to a new game.
pub enum Entry<'a> {
    /// The player will pick a starter.
    Nothing,
    /// The player may still rearrange its armies.
    Force(&'a Force),
    Ready(&'a Force),
}

impl State {
    pub fn new(rules: RuleSet, seats: &[(u16, Entry<'_>)], dice: &mut dyn Dice, events: Sink<'_>) -> Self {
        let sizes: Vec<u16> = seats.iter().map(|(size, _)| *size).collect();
        let mut board = Board::empty(rules, &sizes);
        let mut stages = Vec::new();
        for (seat, (_, entry)) in board.seats().zip(seats) {
            if let Entry::Force(force) | Entry::Ready(force) = entry {
                board.equip(seat, force);
            }
            stages.push(match entry {
                Entry::Nothing => Mustering::Choosing,
                Entry::Force(_) => Mustering::Reviewing,
                Entry::Ready(_) => Mustering::Ready,
            });
        }
        Self::from_position(board, vec![Step::Muster(stages)], dice, events)
    }

    /// `steps` is a stack: the last runs first.
    pub fn from_position(board: Board, steps: Vec<Step>, dice: &mut dyn Dice, events: Sink<'_>) -> Self {
        let mut state =
            Self { board, steps, rolls: Vec::new(), onslaught: None, replies: Vec::new(), open: Vec::new() };
        state.referee(dice, events, |_| {});
        state
    }

    pub fn prompts(&self) -> &[Ask] {
        &self.open
    }

    pub fn prompt(&self, seat: Seat) -> Option<&Ask> {
        self.open.iter().find(|prompt| prompt.seat == seat)
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The rolls in progress, the innermost last.
    pub fn rolls(&self) -> &[Roll] {
        &self.rolls
    }

    pub fn onslaught(&self) -> Option<&Onslaught> {
        self.onslaught.as_ref()
    }

    /// What a seat has answered so far in the step that is asking.
    pub fn draft(&self, seat: Seat) -> impl Iterator<Item = (Topic, Choice)> + '_ {
        let own = self.replies.iter().filter(move |reply| reply.seat == seat);
        own.flat_map(|reply| reply.picked.iter().map(|&choice| (reply.topic, choice)))
    }

    pub fn is_mustering(&self) -> bool {
        matches!(self.steps.last(), Some(Step::Muster(_)))
    }

    pub fn answer(
        &mut self,
        seat: Seat,
        picks: &[usize],
        dice: &mut dyn Dice,
        events: Sink<'_>,
    ) -> Result<(), Refusal> {
        let prompt = self.prompt(seat).ok_or_else(|| Refusal::new("The game is not waiting for you."))?;
        prompt.check(picks)?;
        let picked = picks.iter().map(|&pick| prompt.offers[pick].choice).collect();
        let reply = Reply { seat, topic: prompt.topic, picked, read: false };
        self.replies.push(reply);
        self.referee(dice, events, |_| {});
        Ok(())
    }

    pub fn concede(&mut self, seat: Seat, dice: &mut dyn Dice, events: Sink<'_>) -> Result<(), Refusal> {
        if self.board.outcome.is_some() || self.board[seat].out {
            return Err(Refusal::new("You are already out of this game."));
        }
        // The answers so far may name dice that are about to leave.
        self.replies.clear();
        self.referee(dice, events, |referee| referee.concede(seat));
        Ok(())
    }

    /// Swaps a seat's force for another, while the armies are still secret.
    pub fn change_force(&mut self, seat: Seat, force: &Force, dice: &mut dyn Dice) -> Result<(), Refusal> {
        let Some(Step::Muster(stages)) = self.steps.last_mut() else {
            return Err(Refusal::new("The forces have been revealed, so it is too late to change yours."));
        };
        stages[seat.index()] = Mustering::Reviewing;
        self.board.equip(seat, force);
        self.referee(dice, None, |_| {});
        Ok(())
    }

    /// The game as `seat` may know it: others' sealed answers are taken back.
    pub fn known_to(&self, seat: Option<Seat>, dice: &mut dyn Dice) -> Self {
        let mut known = self.clone();
        let sealed = |reply: &Reply| matches!(reply.topic.about, About::Contest(_) | About::Prey(_) | About::Dispel);
        known.replies.retain(|reply| Some(reply.seat) == seat || !sealed(reply));
        if known.replies.len() < self.replies.len() {
            known.referee(dice, None, |_| {});
        }
        known
    }

    /// Changes the board by agreement. That is safe only between marches, when no step holds a die.
    pub fn correct(&mut self, board: Board, dice: &mut dyn Dice, events: Sink<'_>) -> Result<(), Refusal> {
        if !matches!(self.steps.last(), Some(Step::March(_) | Step::Reserves { .. })) {
            return Err(Refusal::new(
                "The position can be corrected only when a march or the reserve phase is to be chosen.",
            ));
        }
        self.board = board;
        self.replies.clear();
        self.steps.push(Step::Tidy);
        self.referee(dice, events, |referee| referee.unsettled = true);
        Ok(())
    }

    fn referee(&mut self, dice: &mut dyn Dice, events: Sink<'_>, first: impl FnOnce(&mut Referee<'_>)) {
        let mut referee = Referee {
            board: &mut self.board,
            rolls: &mut self.rolls,
            onslaught: &mut self.onslaught,
            steps: &mut self.steps,
            dice,
            events,
            replies: RefCell::new(std::mem::take(&mut self.replies)),
            unsettled: false,
            committed: Cell::new(false),
        };
        first(&mut referee);
        let halt = referee.advance();
        self.replies = referee.replies.into_inner();
        self.open = match halt {
            Err(Halt::Asking(prompts)) => prompts,
            // A broken game shows as one that is neither over nor waiting.
            Ok(()) | Err(Halt::Broken) => Vec::new(),
        };
    }
}
