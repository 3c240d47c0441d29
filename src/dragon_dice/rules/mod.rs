//! The referee. A game is a value: a board, the steps left to do, and the prompts that are open.

mod abilities;
mod board;
mod champions;
mod choice;
mod chores;
mod combat;
mod death;
mod dispatch;
mod dragons;
mod effects;
mod eighth_face;
mod event;
mod growth;
mod invariants;
mod items;
mod judging;
mod keys;
mod magic;
mod march;
mod minor_terrain;
mod movement;
mod quick_answers;
mod referee;
mod rolling;
mod sai_order;
mod sais;
mod saving;
mod setup;
mod shape;
mod spell_targets;
mod spells;
mod step;
mod totals;
mod trial;
mod turn;
mod upgrade;
mod upkeep;
mod watched;
mod wounds;

use serde::{Deserialize, Serialize};

pub use board::{
    Army, Board, Dragon, DragonId, Lasting, Minor, MinorId, Piece, PieceId, Pieces, Place, Player, Subject, Terrain,
    TerrainId, Until,
};
pub(super) use champions::mastery;
pub use choice::{About, Ask, Choice, Deed, Topic};
pub use chores::Chore;
pub use event::{Event, Footing};

pub use quick_answers::QuickAnswer;
pub(super) use referee::passive_answer;
pub use shape::{MOST_SEATS, MOST_TERRAINS};
pub use step::{Casting, DragonAttack, Prey, Roll, SpellList, Step};

use super::RuleSet;
use super::budget::Budget;
use super::catalog::ByKind;
pub use super::roster::Role;
use super::roster::{Force, Squad};
use crate::game::{Dice, Error, Fault, Refusal, Seat};
pub(super) use referee::MOST_WORK;
use referee::{ChosenFace, GivenAnswer, Picked, Referee};
use step::Mustering;

/// Where events go. Search and simulation pass `None`, and pay nothing for them.
pub type Sink<'a> = Option<&'a mut Vec<Event>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub board: Board,
    steps: Vec<Step>,
    rolls: Vec<Roll>,
    #[serde(rename = "onslaught")]
    dragon_attack: Option<DragonAttack>,
    replies: Vec<GivenAnswer>,
    #[serde(with = "saving::topics")]
    open: Vec<Ask>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chosen_face: Option<ChosenFace>,
    /// What each army cast in its last magic action, the latest last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    last_spells: Vec<(Army, Vec<Casting>)>,
    /// By seat, in the squad format.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub squads: Vec<Squad>,
}

/// What a seat brings to a new game.
pub enum Entrant<'a> {
    /// The player will pick a starter.
    Nothing,
    /// The player may still rearrange its armies.
    Force(&'a Force),
    Ready(&'a Force),
}

pub type Entry<'a> = Entrant<'a>;

impl State {
    pub fn new(
        rules: RuleSet,
        seats: &[(u16, Entrant<'_>)],
        dice: &mut dyn Dice,
        events: Sink<'_>,
    ) -> Result<Self, Fault> {
        let sizes: Vec<u16> = seats.iter().map(|(size, _)| *size).collect();
        let mut board = Board::empty(rules, &sizes);
        let mut stages = Vec::new();
        for (seat, (_, entry)) in board.seats().zip(seats) {
            if let Entrant::Force(force) | Entrant::Ready(force) = entry {
                board.equip(seat, force);
            }
            stages.push(match entry {
                Entrant::Nothing => Mustering::Choosing,
                Entrant::Force(_) => Mustering::Reviewing,
                Entrant::Ready(_) => Mustering::Ready,
            });
        }
        Self::from_position(board, vec![Step::Muster(stages)], dice, events)
    }

    /// `steps` is a stack: the last runs first.
    pub fn from_position(board: Board, steps: Vec<Step>, dice: &mut dyn Dice, events: Sink<'_>) -> Result<Self, Fault> {
        let mut state = Self::unstarted(board, steps);
        state.resume(dice, events)?;
        Ok(state)
    }

    fn unstarted(board: Board, steps: Vec<Step>) -> Self {
        Self {
            board,
            steps,
            rolls: Vec::new(),
            dragon_attack: None,
            replies: Vec::new(),
            open: Vec::new(),
            chosen_face: None,
            last_spells: Vec::new(),
            squads: Vec::new(),
        }
    }

    /// Plays on to the next question. A game that is asking stays as it is.
    pub fn resume(&mut self, dice: &mut dyn Dice, events: Sink<'_>) -> Result<(), Fault> {
        self.referee(dice, events, &Budget::of(MOST_WORK), |_| {})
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

    /// How many of the dragons that are attacking these totals would slay.
    pub fn slain_by(&self, totals: &ByKind<u16>) -> usize {
        self.dragon_attack.as_ref().map_or(0, |attack| attack.most_slain(&self.board, totals))
    }

    /// The most toughness that they would slay, where 5 results are 1.
    pub fn toughness_slain_by(&self, totals: &ByKind<u16>) -> u16 {
        self.dragon_attack.as_ref().map_or(0, |attack| attack.slayable(&self.board, totals))
    }

    /// What a seat has answered so far in the step that is asking.
    pub fn draft(&self, seat: Seat) -> impl Iterator<Item = (Topic, Choice)> + '_ {
        let own = self.replies.iter().filter(move |reply| reply.seat == seat);
        own.flat_map(|reply| reply.picked.iter().map(|&choice| (reply.topic, choice)))
    }

    /// Whether the question is about a dragon that the seat has just picked.
    pub fn is_summoning(&self, ask: &Ask) -> bool {
        self.draft(ask.seat).any(|(topic, choice)| topic.source == ask.topic.source && choice.dragon().is_some())
    }

    pub fn is_mustering(&self) -> bool {
        matches!(self.steps.last(), Some(Step::Muster(_)))
    }

    pub fn answer(&mut self, seat: Seat, picks: &[usize], dice: &mut dyn Dice, events: Sink<'_>) -> Result<(), Error> {
        self.answer_within(seat, picks, dice, events, &Budget::of(MOST_WORK))
    }

    /// The same, on a budget that many answers share.
    pub(super) fn answer_within(
        &mut self,
        seat: Seat,
        picks: &[usize],
        dice: &mut dyn Dice,
        events: Sink<'_>,
        budget: &Budget,
    ) -> Result<(), Error> {
        let prompt = self.prompt(seat).ok_or_else(|| Refusal::new("The game is not waiting for you."))?;
        let topic = prompt.topic;
        if let Some(quick) = self.quick_answer(prompt, picks) {
            self.give_quickly(seat, topic, quick);
        } else {
            prompt.check(picks)?;
            let picked: Picked = picks.iter().map(|&pick| prompt.offers[pick].choice).collect();
            self.remember(topic, &picked);
            self.replies.push(GivenAnswer { seat, topic, picked, read: false, checked: true });
        }
        Ok(self.referee(dice, events, budget, |_| {})?)
    }

    /// For a search, which has taken it from `quick_answers` and would pay dearly to list them again.
    pub(super) fn answer_quickly(
        &mut self,
        seat: Seat,
        quick: QuickAnswer,
        dice: &mut dyn Dice,
        budget: &Budget,
    ) -> Result<(), Fault> {
        let topic = self.prompt(seat).ok_or_else(|| Fault::new("a seat that is not asked answers"))?.topic;
        self.give_quickly(seat, topic, quick);
        self.referee(dice, None, budget, |_| {})
    }

    pub fn concede(&mut self, seat: Seat, dice: &mut dyn Dice, events: Sink<'_>) -> Result<(), Error> {
        if self.board.outcome.is_some() || self.board[seat].out {
            return Err(Refusal::new("You are already out of this game.").into());
        }
        // The answers so far may name dice that are about to leave.
        self.replies.clear();
        Ok(self.referee(dice, events, &Budget::of(MOST_WORK), |referee| referee.concede(seat))?)
    }

    /// Ends the game as the cap on turns would.
    #[expect(clippy::redundant_closure_for_method_calls, reason = "the method is not general enough in its lifetime")]
    pub fn judge(&mut self, dice: &mut dyn Dice, events: Sink<'_>) -> Result<(), Fault> {
        self.replies.clear();
        self.referee(dice, events, &Budget::of(MOST_WORK), |referee| referee.judge())
    }

    /// Swaps a seat's force for another, while the armies are still secret.
    pub fn change_force(&mut self, seat: Seat, force: &Force, dice: &mut dyn Dice) -> Result<(), Error> {
        let Some(Step::Muster(stages)) = self.steps.last_mut() else {
            return Err(Refusal::new("The forces have been revealed, so it is too late to change yours.").into());
        };
        if let Some(squad) = self.squads.get(seat.index()) {
            squad.require_to_hold(force)?;
        }
        stages[seat.index()] = Mustering::Reviewing;
        self.board.equip(seat, force);
        Ok(self.resume(dice, None)?)
    }

    /// The game as `seat` may know it: others' sealed answers are taken back.
    pub fn known_to(&self, seat: Option<Seat>) -> Self {
        let mut known = self.clone();
        known.chosen_face.take_if(|chosen| Some(chosen.army.seat) != seat);
        let sealed =
            |reply: &GivenAnswer| matches!(reply.topic.about, About::Contest(_) | About::Prey(_) | About::Dispel);
        known.replies.retain(|reply| Some(reply.seat) == seat || !sealed(reply));
        if known.replies.len() < self.replies.len() {
            known.ask_afresh(&Budget::of(MOST_WORK));
        }
        known
    }

    /// Changes the board by agreement. That is safe only between marches, when no step holds a die.
    pub fn correct(&mut self, board: Board, dice: &mut dyn Dice, events: Sink<'_>) -> Result<(), Error> {
        if !matches!(self.steps.last(), Some(Step::March(_) | Step::Reserves { .. })) {
            return Err(Refusal::new(
                "The position can be corrected only when a march or the reserve phase is to be chosen.",
            )
            .into());
        }
        self.board = board;
        self.replies.clear();
        self.steps.push(Step::Tidy);
        Ok(self.referee(dice, events, &Budget::of(MOST_WORK), |referee| referee.unsettled = true)?)
    }

    fn referee(
        &mut self,
        dice: &mut dyn Dice,
        events: Sink<'_>,
        budget: &Budget,
        first: impl FnOnce(&mut Referee<'_>),
    ) -> Result<(), Fault> {
        let mut referee = Referee::new(self, dice, events, budget);
        first(&mut referee);
        self.open = referee.advance()?;
        Ok(())
    }
}
