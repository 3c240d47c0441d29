//! Scenario files: a position, the faces rolled, the answers given, and what must follow.
//!
//! `docs/scenarios.md` describes the format.

mod expect;
mod position;
mod script;

use std::fmt::Write;

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::budget::Budget;
use super::catalog::{Ability, DragonFace, EighthFace, FIVE_ELEMENTS, MinorDieId, SaiId, SpellId};
use super::rules::{About, Ask, Event, State};
use super::view::Words;
use super::{Edition, Source, orders};
use crate::game::{Error, Line, Picks, Refusal, Seat, Story, text};
use position::Position;
pub use position::{amend, army_at, lasting_modifier, rule_named};
use script::Script;

/// The limits on one scenario.
const MOST_LINES: usize = 500;
const MOST_SHOWN: usize = 20;
const MOST_ANSWERS: usize = 500;
const MOST_STEPS: usize = 400_000_000;
/// In bytes. A `state` line holds a whole game.
const LONGEST_LINE: usize = 8_000;
const LONGEST_STATE: usize = 500_000;

/// One `key: value` line.
#[derive(Clone, Debug)]
struct Entry {
    line: usize,
    key: String,
    value: String,
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: String,
    entries: Vec<Entry>,
}

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {why}")]
pub struct Failure {
    pub line: usize,
    pub why: String,
    /// The file is at fault, and not the ruling.
    pub unreadable: bool,
}

impl Entry {
    fn failed(&self, why: impl ToString) -> Failure {
        Failure { line: self.line, why: why.to_string(), unreadable: false }
    }

    fn unreadable(&self, why: impl ToString) -> Failure {
        Failure { unreadable: true, ..self.failed(why) }
    }
}

pub fn parse(file: &str) -> Result<Vec<Scenario>, Failure> {
    let mut scenarios: Vec<Scenario> = Vec::new();
    for (line, written) in
        (1..).zip(file.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    {
        let unreadable = |why: &str| Failure { line, why: why.to_owned(), unreadable: true };
        let longest = if written.get(..6).is_some_and(|key| key.eq_ignore_ascii_case("state:")) {
            LONGEST_STATE
        } else {
            LONGEST_LINE
        };
        if written.len() > longest {
            return Err(unreadable(&format!("a line may have at most {longest} bytes")));
        }
        let (key, value) = written
            .split_once(':')
            .ok_or_else(|| unreadable("each line is `key: value`, or a comment that starts with #"))?;
        let entry = Entry { line, key: text::words(key).join(" "), value: value.trim().to_owned() };
        match scenarios.last_mut() {
            _ if entry.key == "scenario" => {
                scenarios.push(Scenario { title: entry.value.clone(), entries: vec![entry] })
            }
            Some(scenario) if scenario.entries.len() == MOST_LINES => {
                return Err(unreadable(&format!("a scenario may have at most {MOST_LINES} lines")));
            }
            Some(scenario) => scenario.entries.push(entry),
            None => return Err(unreadable("a file starts with `scenario: TITLE`")),
        }
    }
    if scenarios.is_empty() {
        return Err(Failure { line: 1, why: "there is no `scenario: TITLE` line".to_owned(), unreadable: true });
    }
    Ok(scenarios)
}

/// Every rule of the catalog that is refereed, and that a scenario can show.
pub fn showable_rules() -> Vec<Source> {
    let sais = SaiId::all().filter(|sai| !sai.when.is_empty()).map(Source::Sai);
    let spells = SpellId::all().filter(|spell| spell.does.is_some()).map(Source::Spell);
    let mut rules: Vec<Source> = sais.chain(spells).chain(Ability::iter().map(Source::Ability)).collect();
    rules.extend(FIVE_ELEMENTS.iter().map(Source::Breath).chain(EighthFace::iter().map(Source::EighthFace)));
    rules.extend(DragonFace::iter().map(Source::Dragon));
    rules.extend(itertools::Itertools::unique(MinorDieId::all().flat_map(|minor| minor.faces)).map(Source::MinorFace));
    rules
}

fn seat_names() -> Vec<String> {
    ('A'..='F').map(String::from).collect()
}

/// A game under way, and all that has happened in it.
struct Run {
    state: State,
    events: Vec<Event>,
    story: Story,
    names: Vec<String>,
    answers: usize,
    budget: Budget,
}

impl Run {
    fn words(&self) -> Words<'_> {
        Words { board: &self.state.board, names: &self.names }
    }

    fn record(&mut self, events: Vec<Event>) {
        let words = Words { board: &self.state.board, names: &self.names };
        words.tell(&events, &mut self.story);
        self.events.extend(events);
    }

    fn question(&self, seat: Seat) -> Result<crate::game::Question, Refusal> {
        let ask = self.state.prompt(seat).ok_or_else(|| {
            Refusal::new(format!("{} is not asked anything. {}", seat.name(&self.names), self.waiting()))
        })?;
        Ok(self.words().question(&self.state, ask))
    }

    fn waiting(&self) -> String {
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
        Ok(())
    }

    /// Gives one answer, or several in a row with `>` between them.
    fn answer(&mut self, seat: Seat, answers: &str, script: &mut Script) -> Result<(), Error> {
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
    fn past_open_choices<T, E>(&mut self, script: &mut Script, line: impl Fn(&Self) -> Result<T, E>) -> Result<T, E> {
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

impl Scenario {
    fn values<'s>(&'s self, key: &'s str) -> impl Iterator<Item = &'s Entry> {
        self.entries.iter().filter(move |entry| entry.key == key)
    }

    /// The rules that it claims to show.
    pub fn shows(&self) -> Result<Vec<Source>, Failure> {
        let names = self
            .values("shows")
            .flat_map(|entry| text::split_list(&entry.value).into_iter().map(move |name| (entry, name)));
        let mut rules = Vec::new();
        for (entry, name) in names {
            if rules.len() == MOST_SHOWN {
                return Err(entry.unreadable(format!("a scenario may show at most {MOST_SHOWN} rules")));
            }
            rules.push(rule_named(name).map_err(|why| entry.unreadable(why))?);
        }
        Ok(rules)
    }

    /// Plays it under each of its rule sets, then again without each rule that it shows, when it must fail.
    pub fn run(&self, transcript: &mut Vec<Line>) -> Result<(), Failure> {
        let named = |edition: &Edition| {
            self.values("rules").any(|entry| text::words(&entry.value).contains(&edition.to_string()))
        };
        let both = [Edition::Classic, Edition::V4];
        let editions: Vec<Edition> =
            both.into_iter().filter(|edition| named(edition) || !both.iter().any(named)).collect();
        let shown = self.shows()?;
        for &edition in &editions {
            transcript.clear();
            self.play(edition, None, transcript)
                .map_err(|failure| Failure { why: format!("{} (under {edition})", failure.why), ..failure })?;
        }
        for rule in shown {
            if self.play(editions[0], Some(rule), &mut Vec::new()).is_ok() {
                return Err(self.entries[0].failed(format!("it passes without {rule}, so it does not show that rule")));
            }
        }
        Ok(())
    }

    fn play(&self, edition: Edition, struck_out: Option<Source>, transcript: &mut Vec<Line>) -> Result<(), Failure> {
        let mut script = Script::default();
        for entry in self.values("roll") {
            script.add(&entry.value).map_err(|why| entry.unreadable(why))?;
        }
        let (plot, setting): (Vec<&Entry>, Vec<&Entry>) = self.entries[1..]
            .iter()
            .filter(|entry| !matches!(entry.key.as_str(), "roll" | "shows"))
            .partition(|entry| entry.key.starts_with("expect") || position::seat_named(&entry.key).is_some());
        let mut events = Vec::new();
        let state = Position::read(&setting, edition, struck_out)?
            .start(&mut script, &mut events)
            .map_err(|fault| self.entries[0].failed(Error::Fault(fault)))?;
        let mut run = Run {
            state,
            events: Vec::new(),
            story: Story::default(),
            names: seat_names(),
            answers: 0,
            budget: Budget::of(MOST_STEPS),
        };
        run.record(events);
        let mut outcome = script.check().map_err(|why| self.entries[0].failed(why));
        for entry in plot {
            outcome = outcome.and_then(|()| match position::seat_named(&entry.key) {
                Some(seat) if seat.index() < run.state.board.players.len() => {
                    run.answer(seat, &entry.value, &mut script).map_err(|why| entry.failed(why))
                }
                Some(_) => Err(entry.unreadable("there is no such player; add `players: N`")),
                None if expect::is_about_a_question(entry) => expect::check(&run, entry),
                None => run.past_open_choices(&mut script, |run| expect::check(run, entry)),
            });
        }
        transcript.append(&mut run.story.lines);
        transcript.push(Line::plain(run.waiting()));
        outcome.and_then(|()| script.check_used().map_err(|why| self.entries[0].failed(why)))
    }
}

/// A live game as a scenario. It holds no seed, and no answer that is still sealed.
pub fn export(state: &State, names: &[String]) -> Result<String, Error> {
    if state.is_mustering() {
        return Err(Refusal::new("The armies are still secret. Export the position once they are revealed.").into());
    }
    let state = state.known_to(None);
    let (board, letters) = (&state.board, seat_names());
    let mut out = "# Add `roll:` lines for faces, `A:` lines for answers, and `expect` lines for what should follow.\n"
        .to_owned();
    let _ = writeln!(out, "scenario: Turn {} of a live game\nrules: {}", board.turn, board.rules.edition);
    for seat in board.seats() {
        let _ = writeln!(out, "# {} is {}", seat.name(&letters), seat.name(names));
    }
    out += &expect::describe(Words { board, names: &letters }, &state);
    let saved = state.save()?;
    Ok(out + "# The same position in full, with whatever is in mid-roll.\nstate: " + &saved + "\n")
}
