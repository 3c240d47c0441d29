//! Chores in progress on a shared board: what has happened, and what the rules now ask.

use serde::{Deserialize, Serialize};

use super::changes::ForceChange;
use super::kept::{KeptForce, OWN};
use super::meeting::{Meeting, Seating};
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::rules::{About, Ask, Board, Chore, Event, MOST_WORK, Place, State, passive_answer};
use crate::dragon_dice::view::Words;
use crate::game::{Beat, Dice, Error, Line, Question, Refusal, Seat, Story};

/// No roll asks its own army this many questions.
const MOST_UNASKED: usize = 200;

/// This is a file format.
#[derive(Clone, Serialize, Deserialize)]
pub struct Clash {
    #[serde(with = "saved")]
    state: State,
    seatings: [Seating; 2],
    pub names: [String; 2],
    /// The first army is known only by a tally, so it has nothing to lose.
    is_unseen: bool,
    /// Without rolls, the full account is as short, and tells more.
    tells_all: bool,
    /// The board as the forces last followed it.
    #[serde(skip)]
    followed: Option<Board>,
    /// What has happened since it was last stored.
    #[serde(skip)]
    pub news: Vec<Beat>,
}

mod saved {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::dragon_dice::rules::State;

    pub fn serialize<S: Serializer>(state: &State, out: S) -> Result<S::Ok, S::Error> {
        state.save().map_err(serde::ser::Error::custom)?.serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<State, D::Error> {
        State::load(&String::deserialize(input)?).map(|(state, _)| state).map_err(serde::de::Error::custom)
    }
}

impl Clash {
    /// For a roll, or a dragon attack.
    pub fn of_roll(
        mut meeting: Meeting,
        names: [String; 2],
        chore: Chore,
        is_unseen: bool,
        dice: &mut dyn Dice,
    ) -> Result<Self, Error> {
        meeting.name_homes(&names);
        let before = meeting.board.clone();
        Self::begin(meeting, before, names, vec![chore], (is_unseen, false), dice)
    }

    pub fn of_change(
        mut meeting: Meeting,
        names: [String; 2],
        (change, place): (&ForceChange, Place),
        dice: &mut dyn Dice,
    ) -> Result<Self, Error> {
        meeting.name_homes(&names);
        let before = meeting.board.clone();
        let chores = change.chores(&mut meeting.board, place)?;
        meeting.notes.clear();
        Self::begin(meeting, before, names, chores, (false, true), dice)
    }

    fn begin(
        Meeting { board, seatings, notes, .. }: Meeting,
        before: Board,
        names: [String; 2],
        chores: Vec<Chore>,
        (is_unseen, tells_all): (bool, bool),
        dice: &mut dyn Dice,
    ) -> Result<Self, Error> {
        let mut events = Vec::new();
        let state = State::at_chores(board, chores, dice, Some(&mut events), &Budget::of(MOST_WORK))?;
        let news = notes.into_iter().map(|note| Beat::Line(Line::detail(format!("⚠️ {note}")))).collect();
        let mut clash = Self { state, seatings, names, is_unseen, tells_all, followed: Some(before), news };
        clash.play_on(events, dice)?;
        Ok(clash)
    }

    fn words(&self) -> Words<'_> {
        Words { board: &self.state.board, names: &self.names }
    }

    /// Where several are asked at once, they answer in turn.
    pub fn question(&self) -> Option<Question> {
        Some(self.words().question(&self.state, self.state.prompts().first()?))
    }

    pub fn answer(&mut self, seat: Seat, picks: &[usize], dice: &mut dyn Dice) -> Result<(), Error> {
        let mut events = Vec::new();
        self.followed = Some(self.state.board.clone());
        self.state.answer(seat, picks, dice, Some(&mut events))?;
        self.play_on(events, dice)
    }

    /// Answers for an army that is not known, where the question is about its own dice, and tells the story.
    fn play_on(&mut self, mut events: Vec<Event>, dice: &mut dyn Dice) -> Result<(), Error> {
        for _ in 0..MOST_UNASKED {
            let Some(ask) = self.state.prompts().first().filter(|ask| self.is_unseen && Self::is_moot(ask)) else {
                break;
            };
            let (seat, picks) = (ask.seat, passive_answer(ask));
            self.state.answer(seat, &picks, dice, Some(&mut events))?;
        }
        let board = &self.state.board;
        events.retain(|event| match event {
            Event::Moved { pieces, .. } if self.is_unseen => pieces.iter().all(|&piece| board[piece].owner != OWN),
            Event::NoCasualties { army, .. } if self.is_unseen => army.seat != OWN,
            _ => true,
        });
        let mut story = Story::default();
        self.words().tell(&events, &mut story);
        if self.tells_all && story.rolls.is_empty() {
            story.beats = None;
        }
        self.news.extend(story.in_short());
        Ok(())
    }

    fn is_moot(ask: &Ask) -> bool {
        match ask.topic.about {
            About::CounterAttack { .. } => true,
            About::Casualties { .. } | About::StandIn(_) | About::Victims { own: true } | About::Destination => {
                ask.seat == OWN
            }
            _ => false,
        }
    }

    /// Does to the force in this seat what has just been done to its dice.
    pub fn follow(&mut self, seat: Seat, force: &mut KeptForce) -> Result<(), Refusal> {
        match &self.followed {
            Some(before) => self.seatings[seat.index()].follow(before, &self.state.board, force),
            None => Ok(()),
        }
    }

    /// Fills in what the force in this seat does not know about the terrains.
    pub fn learn_terrains(&self, seat: Seat, force: &mut KeptForce) -> Result<(), Refusal> {
        self.seatings[seat.index()].learn_terrains(&self.state.board, force)
    }
}
