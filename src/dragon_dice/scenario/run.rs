//! A scenario's game as it is played.

use itertools::Itertools;

use super::script::Script;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::orders;
use crate::dragon_dice::rules::{About, Ask, Event, State};
use crate::dragon_dice::view::Words;
use crate::game::{Error, Line, Picks, Question, Refusal, Seat, Story};

const MOST_ANSWERS: usize = 500;
/// For all its answers together.
const MOST_STEPS: usize = 400_000_000;

pub fn seat_names() -> Vec<String> {
    ('A'..='F').map(String::from).collect()
}

/// A game under way, and all that has happened in it.
pub(super) struct Run {
    pub state: State,
    pub events: Vec<Event>,
    pub story: Story,
    names: Vec<String>,
    answers: usize,
    budget: Budget,
}

impl Run {
    pub fn new(state: State, events: Vec<Event>) -> Self {
        let budget = Budget::of(MOST_STEPS);
        let mut run =
            Self { state, events: Vec::new(), story: Story::default(), names: seat_names(), answers: 0, budget };
        run.record(events);
        run
    }

    pub fn words(&self) -> Words<'_> {
        Words { board: &self.state.board, names: &self.names }
    }

    fn record(&mut self, events: Vec<Event>) {
        let words = Words { board: &self.state.board, names: &self.names };
        words.tell(&events, &mut self.story);
        self.events.extend(events);
    }

    pub fn question(&self, seat: Seat) -> Result<Question, Refusal> {
        let ask = self.state.prompt(seat).ok_or_else(|| {
            Refusal::new(format!("{} is not asked anything. {}", seat.name(&self.names), self.waiting()))
        })?;
        Ok(self.words().question(&self.state, ask))
    }

    pub fn waiting(&self) -> String {
        let asked = |ask: &Ask| {
            format!("{} is asked: {}", self.words().name(ask.seat), self.words().question(&self.state, ask).topic.text)
        };
        self.state.prompts().first().map_or("The game has ended.".to_owned(), asked)
    }

    fn give(&mut self, seat: Seat, picks: &[usize], script: &mut Script) -> Result<(), Error> {
        self.answers += 1;
        if self.answers > MOST_ANSWERS {
            return Err(Refusal::new(format!("a scenario may give at most {MOST_ANSWERS} answers")).into());
        }
        let mut events = Vec::new();
        self.state.answer_within(seat, picks, script, Some(&mut events), &self.budget)?;
        self.record(events);
        // A scenario need not cast a list that can take no more spells.
        match self.state.prompts().iter().find(|ask| ask.only_confirms()) {
            Some(ask) => self.give(ask.seat, &[0], script),
            None => Ok(()),
        }
    }

    /// Gives one answer, or several in a row with `>` between them.
    pub fn answer(&mut self, seat: Seat, answers: &str, script: &mut Script) -> Result<(), Error> {
        for typed in answers.split(" > ") {
            if typed == "concede" {
                let mut events = Vec::new();
                self.state.concede(seat, script, Some(&mut events))?;
                self.record(events);
            } else {
                let picks = self.past_open_choices(script, |run| run.read(seat, typed))?;
                self.give(seat, &picks, script)?;
            }
            script.check()?;
        }
        Ok(())
    }

    fn read(&self, seat: Seat, typed: &str) -> Result<Picks, Refusal> {
        let question = self.question(seat)?;
        // Between twins that a line does not tell apart, it means the first.
        let fitting = question.matching(&(0..question.offers.len()).collect::<Picks>(), typed);
        let name = |&pick: &usize| question.offers[pick].choice.text.split(" (").next();
        let shows_a_face = self.state.rolls().last().is_some_and(|roll| !roll.counted);
        if shows_a_face && question.is_single() && fitting.len() > 1 && fitting.iter().map(name).all_equal() {
            return Ok(vec![fitting[0]]);
        }
        question.read(typed).map_err(|refusal| Refusal::new(format!("asked “{}” {refusal}", question.topic.text)))
    }

    /// Tries a line again after each choice that the scenario leaves open. If it still fails, the first failure stands.
    pub fn past_open_choices<T, E>(
        &mut self,
        script: &mut Script,
        line: impl Fn(&Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let failure = match line(self) {
            Ok(done) => return Ok(done),
            Err(failure) => failure,
        };
        while self.take_usual_choice(script) {
            if let Ok(done) = line(self) {
                return Ok(done);
            }
        }
        Err(failure)
    }

    /// The first release made these choices for the player, so its scenarios do not answer them.
    fn take_usual_choice(&mut self, script: &mut Script) -> bool {
        let may_be_left_open = |ask: &&Ask| {
            let is_new = matches!(
                ask.topic.about,
                About::NextSai | About::Totals | About::Doubled | About::Dragon | About::DragonsFirst | About::OwnArmy
            );
            is_new && orders::is_small_choice(ask)
        };
        let Some(ask) = self.state.prompts().iter().find(may_be_left_open) else { return false };
        let (seat, question) = (ask.seat, self.words().question(&self.state, ask));
        let Some(picks) = orders::usual_choice(&self.state, seat) else { return false };
        let said = format!("{}, by the usual choice: {}", self.words().name(seat), question.describe(&picks));
        self.story.lines.push(Line::detail(said));
        self.give(seat, &picks, script).is_ok() && script.check().is_ok()
    }
}
