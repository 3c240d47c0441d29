//! Runs steps, and lets them ask questions as if the answers came at once.
//!
//! A step that asks something unanswered stops there, and later runs again from its top with the
//! replies so far. So a step must ask all of its questions before it changes anything or rolls a die.
//! The referee watches for that, and a step that asks too late is a fault.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::watched::Watched;
use super::{Army, Ask, Board, Choice, DragonAttack, Event, PieceId, Pieces, Roll, Sink, State, Step, Topic};
use crate::dragon_dice::budget::{Budget, OverBudget};
use crate::dragon_dice::roll::Throw;
use crate::game::{Dice, Fault, Prompt, Seat};

/// The steps that one answer may set off. Spells at every unit of six large armies take a few thousand.
const MOST_STEPS: usize = 20_000;
/// The work that one answer may set off.
pub const MOST_WORK: usize = 400_000_000;

pub(super) type Flow<T = ()> = Result<T, Halt>;

pub(super) enum Halt {
    Asking(Vec<Ask>),
    /// The step does not fit the game, for this reason.
    Broken(&'static str),
    OverBudget(OverBudget),
}

impl From<OverBudget> for Halt {
    fn from(over: OverBudget) -> Self {
        Self::OverBudget(over)
    }
}

pub(super) type Picked = SmallVec<[Choice; 2]>;

/// An answer that the step on top has been given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GivenAnswer {
    pub seat: Seat,
    pub topic: Topic,
    pub picked: Picked,
    #[serde(skip)]
    pub read: bool,
    /// It is known to answer today's question. One that comes from storage may not.
    #[serde(skip)]
    pub checked: bool,
}

/// The direction that a maneuver carries. Only its player may know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ChosenFace {
    pub army: Army,
    pub face: u8,
}

/// How much may be picked.
#[derive(Clone, Copy)]
pub(super) enum UpTo {
    Health(u16),
    Units(u16),
}

enum Answer {
    Given(Picked),
    Wanted(Ask),
}

pub(super) struct Referee<'a> {
    pub board: Watched<'a, Board>,
    /// Rolls in progress, the innermost last.
    pub rolls: Watched<'a, Vec<Roll>>,
    pub dragon_attack: Watched<'a, Option<DragonAttack>>,
    pub dice: Watched<'a, dyn Dice + 'a>,
    /// A piece has changed place since the board was last settled.
    pub unsettled: bool,
    /// A step that overspends it is stopped, whatever the step made of that.
    pub budget: &'a Budget,
    pub chosen_face: Option<ChosenFace>,
    steps: &'a mut Vec<Step>,
    events: Sink<'a>,
    replies: RefCell<&'a mut Vec<GivenAnswer>>,
    /// The running step has told of something, or queued another.
    has_spoken: bool,
}

impl<'a> Referee<'a> {
    pub fn new(state: &'a mut State, dice: &'a mut dyn Dice, events: Sink<'a>, budget: &'a Budget) -> Self {
        Self {
            board: Watched::new(&mut state.board),
            rolls: Watched::new(&mut state.rolls),
            dragon_attack: Watched::new(&mut state.dragon_attack),
            dice: Watched::new(dice),
            unsettled: false,
            budget,
            chosen_face: state.chosen_face,
            steps: &mut state.steps,
            events,
            replies: RefCell::new(&mut state.replies),
            has_spoken: false,
        }
    }
}

impl Referee<'_> {
    /// Runs until the game must ask, and gives the prompts. With none, it has ended.
    pub fn advance(&mut self) -> Result<Vec<Ask>, Fault> {
        for _ in 0..MOST_STEPS {
            if self.board.outcome.is_some() {
                self.steps.clear();
                self.rolls.clear();
                *self.dragon_attack = None;
                return Ok(Vec::new());
            }
            if std::mem::take(&mut self.unsettled) {
                self.settle();
            }
            if self.steps.is_empty() && self.board.is_real_table() {
                return Ok(Vec::new());
            }
            if let Some(prompts) = self.take_step()? {
                return Ok(prompts);
            }
        }
        Err(Fault::asks_nobody(MOST_STEPS))
    }

    /// Runs the step on top. If it asks, it stays there.
    pub fn take_step(&mut self) -> Result<Option<Vec<Ask>>, Fault> {
        let step = self.steps.pop().ok_or_else(|| Fault::new("no step is left, and the game is not over"))?;
        let below = self.steps.len();
        self.watch_afresh();
        let ran = self.run(&step);
        let in_step = |fault: Fault| fault.within(format_args!("step {}", <&str>::from(&step)));
        // Most steps look through the pieces a few times.
        self.budget.spend(100 + 6 * self.board.pieces.len()).map_err(|over| in_step(Fault::past_limit(over)))?;
        match ran {
            Ok(()) => {
                self.steps[below..].reverse();
                self.replies.get_mut().clear();
                Ok(None)
            }
            Err(Halt::Asking(prompts)) => {
                self.steps.push(step);
                // An answer that the step did not come to is for a question that it may never ask.
                self.replies.get_mut().retain_mut(|reply| std::mem::take(&mut reply.read));
                Ok(Some(prompts))
            }
            Err(Halt::Broken(cause)) => Err(in_step(Fault::new(cause))),
            Err(Halt::OverBudget(over)) => Err(in_step(Fault::past_limit(over))),
        }
    }

    fn watch_afresh(&mut self) {
        self.has_spoken = false;
        self.board.watch_afresh();
        self.rolls.watch_afresh();
        self.dragon_attack.watch_afresh();
        self.dice.watch_afresh();
    }

    fn has_changed_something(&self) -> bool {
        self.has_spoken
            || self.board.has_changed()
            || self.rolls.has_changed()
            || self.dragon_attack.has_changed()
            || self.dice.has_changed()
    }

    /// Steps run in the order in which they are given, ahead of whatever was already waiting.
    pub fn then(&mut self, step: Step) {
        self.has_spoken = true;
        self.steps.push(step);
    }

    /// Gives steps from outside any step, to run in the order in which they are given.
    pub fn in_order(&mut self, give: impl FnOnce(&mut Self)) {
        let below = self.steps.len();
        give(self);
        self.steps[below..].reverse();
    }

    /// The steps that wait behind the one that is running, the next first.
    pub fn steps_ahead(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().rev()
    }

    /// The event is built only if somebody is listening.
    pub fn tell(&mut self, event: impl FnOnce() -> Event) {
        self.has_spoken = true;
        if let Some(events) = &mut self.events {
            events.push(event());
        }
    }

    fn answer_or_prompt(&self, seat: Seat, topic: Topic, prompt: impl FnOnce() -> Ask) -> Flow<Answer> {
        if self.has_changed_something() {
            return Err(Halt::Broken("it asks a question after changing something"));
        }
        let mut replies = self.replies.borrow_mut();
        let given = replies.iter().position(|reply| !reply.read && reply.seat == seat && reply.topic == topic);
        if let Some(at) = given.filter(|&at| replies[at].checked) {
            replies[at].read = true;
            return Ok(Answer::Given(replies[at].picked.clone()));
        }
        let prompt = prompt();
        if let Some(at) = given {
            if prompt.accepts(&replies[at].picked) {
                (replies[at].read, replies[at].checked) = (true, true);
                return Ok(Answer::Given(replies[at].picked.clone()));
            }
            // The player's later answers were built on this one.
            replies.retain(|reply| reply.read || reply.seat != seat);
        }
        let picks = match prompt.forced() {
            Some(picks) => picks,
            None if self.board[seat].out => passive_answer(&prompt),
            None => return Ok(Answer::Wanted(prompt)),
        };
        let picked: Picked = picks.iter().map(|&pick| prompt.offers[pick].choice).collect();
        replies.push(GivenAnswer { seat, topic, picked: picked.clone(), read: true, checked: true });
        Ok(Answer::Given(picked))
    }

    /// The prompt is built only if it is needed.
    pub fn ask_lazily(&self, seat: Seat, topic: Topic, prompt: impl FnOnce() -> Ask) -> Flow<Picked> {
        match self.answer_or_prompt(seat, topic, prompt)? {
            Answer::Given(picked) => Ok(picked),
            Answer::Wanted(prompt) => Err(Halt::Asking(vec![prompt])),
        }
    }

    pub fn ask(&self, prompt: Ask) -> Flow<Picked> {
        self.ask_lazily(prompt.seat, prompt.topic, || prompt)
    }

    /// The choices are worked out only if they are needed. With none, the answer is `Pass`.
    pub fn ask_among<I>(&self, seat: Seat, topic: impl Into<Topic>, choices: impl FnOnce() -> I) -> Flow<Choice>
    where
        I: IntoIterator<Item = Choice>,
    {
        let topic = topic.into();
        let picked = self.ask_lazily(seat, topic, || Prompt::one(seat, topic, choices()))?;
        Ok(picked.first().copied().unwrap_or(Choice::Pass))
    }

    pub fn ask_one(
        &self,
        seat: Seat,
        topic: impl Into<Topic>,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Flow<Choice> {
        self.ask_among(seat, topic, || choices)
    }

    /// Waits for the player even if there is only one choice.
    pub fn ask_to_confirm<I>(&self, seat: Seat, topic: Topic, choices: impl FnOnce() -> I) -> Flow<Choice>
    where
        I: IntoIterator<Item = Choice>,
    {
        let is_answered = self.replies.borrow().iter().any(|reply| reply.seat == seat && reply.topic == topic);
        if is_answered || self.board[seat].out || self.has_changed_something() {
            return self.ask_among(seat, topic, choices);
        }
        Err(Halt::Asking(vec![Prompt::one(seat, topic, choices())]))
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
            match self.answer_or_prompt(prompt.seat, prompt.topic, || prompt)? {
                Answer::Given(picked) => answers.push(picked),
                Answer::Wanted(prompt) if open.iter().all(|other| other.seat != prompt.seat) => open.push(prompt),
                // A player answers one thing at a time.
                Answer::Wanted(_) => {}
            }
        }
        if open.is_empty() { Ok(answers) } else { Err(Halt::Asking(open)) }
    }

    /// Asks several players at once, and goes on with the first to answer.
    pub fn ask_any(&self, prompts: impl IntoIterator<Item = Ask>) -> Flow<(Seat, Picked)> {
        let mut open = Vec::new();
        for prompt in prompts {
            let seat = prompt.seat;
            match self.answer_or_prompt(seat, prompt.topic, || prompt)? {
                Answer::Given(picked) => return Ok((seat, picked)),
                Answer::Wanted(prompt) => open.push(prompt),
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
        let offer = |unit: PieceId| (Choice::Piece(unit), self.board.die(unit).health, self.likeness(unit));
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
        let offer = |piece: PieceId| (Choice::Piece(piece), 1, self.likeness(piece));
        Prompt::up_to(seat, topic.into(), count, pieces.into_iter().map(offer))
    }

    pub fn ask_pieces(&self, prompt: Ask) -> Flow<Pieces> {
        Ok(self.ask(prompt)?.iter().filter_map(|choice| choice.piece()).collect())
    }

    /// Own units to take part in a roll. If all may, they all do, and otherwise the owner need not fill the limit.
    pub fn ask_rollers(&self, prompt: Ask) -> Flow<Pieces> {
        let all: u16 = prompt.offers.iter().map(|offer| offer.weight).sum();
        self.ask_pieces(if all <= prompt.max { prompt.in_full() } else { prompt.at_least_one() })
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
        self.distinct(pieces).into_iter().map(Choice::Piece)
    }

    /// Equal for pieces that a player has no reason to tell apart. A die that leaves a roll takes its results along,
    /// so until the roll is counted two of one name differ if their faces do.
    fn likeness(&self, piece: PieceId) -> impl PartialEq {
        let faces = self.rolls.last().filter(|roll| !roll.counted).map(|roll| {
            roll.throws.iter().filter(|throw| throw.piece == piece.0).map(Throw::shown).collect::<SmallVec<[_; 2]>>()
        });
        (self.board.likeness(piece), faces)
    }

    /// One piece of each likeness.
    pub fn distinct(&self, pieces: impl IntoIterator<Item = PieceId>) -> Pieces {
        self.board.distinct_by(pieces, |piece| self.likeness(piece))
    }
}

/// Passes or declines if that is allowed, and otherwise takes the least that will do.
pub fn passive_answer(prompt: &Ask) -> Vec<usize> {
    let offering = |wanted: Choice| prompt.offers.iter().position(|offer| offer.choice == wanted);
    match offering(Choice::EndTurn).or(offering(Choice::Pass)) {
        Some(pick) => vec![pick],
        None => prompt.least(),
    }
}

#[cfg(test)]
mod tests {
    use super::super::About;
    use super::*;
    use crate::dragon_dice::RuleSet;
    use crate::game::{Numbered, Stream};

    #[test]
    fn a_move_that_runs_past_a_limit_names_it() {
        let board = Board::empty(RuleSet::default(), &[24, 24]);
        let mut state = State::unstarted(board, vec![Step::Dragons(Vec::new()); MOST_STEPS + 1]);
        let fault = state.resume(&mut Stream::seeded(0, 0), None).unwrap_err();
        assert_eq!(fault.limit(), Some("it asks nobody anything within the limit of 20000 steps"));

        state.steps = vec![Step::Tidy];
        let fault = state.referee(&mut Stream::seeded(0, 0), None, &Budget::of(10), |_| {}).unwrap_err();
        assert_eq!(fault.limit(), Some("it takes more than the limit of 10 steps"));
    }

    #[test]
    fn a_question_after_any_sort_of_change_is_a_fault() {
        let changes: [fn(&mut Referee<'_>); 6] = [
            |referee| referee.board.turn += 1,
            |referee| referee.rolls.clear(),
            |referee| *referee.dragon_attack = None,
            |referee| _ = referee.dice.roll(&Numbered("die", 6)),
            |referee| referee.then(Step::Tidy),
            |referee| referee.tell(|| Event::RollOffTied),
        ];
        for change in changes {
            let mut state = State::unstarted(Board::empty(RuleSet::default(), &[24, 24]), Vec::new());
            let (mut dice, budget) = (Stream::seeded(0, 0), Budget::of(MOST_WORK));
            let mut referee = Referee::new(&mut state, &mut dice, None, &budget);
            assert!(matches!(referee.agrees(Seat(0), About::Negate), Err(Halt::Asking(_))));
            change(&mut referee);
            assert!(matches!(referee.agrees(Seat(0), About::Negate), Err(Halt::Broken(_))));
        }
    }
}
