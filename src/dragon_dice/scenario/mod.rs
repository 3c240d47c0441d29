//! Scenario files: a position, the faces rolled, the answers given, and what must follow.
//!
//! `docs/scenarios.md` describes the format.

mod expect;
mod file;
mod run;
mod script;
mod start;
mod teaching;

use std::fmt::Write;

use itertools::Itertools;

pub use super::position::amend;
use super::position::seat_named;
use super::rules::{Event, State};
use super::view::Words;
use super::{Edition, Source};
use crate::game::{Error, Line, Refusal, text};
pub use file::ScenarioFailure;
use file::Statement;
use run::Run;
pub(super) use run::seat_names;
use script::Script;
use start::Start;
use teaching::Plot;
pub(super) use teaching::{Branch, Pause, Speech};

/// The limits on one scenario.
const MOST_LINES: usize = 500;
const MOST_SHOWN: usize = 20;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: String,
    /// The `scenario` line.
    heading: Statement,
    plot: Plot,
}

/// A scenario that has been played part of the way.
pub(super) struct Midway {
    pub state: State,
    pub events: Vec<Event>,
}

pub fn parse(file: &str) -> Result<Vec<Scenario>, ScenarioFailure> {
    let mut written: Vec<(Statement, Vec<Statement>)> = Vec::new();
    for entry in file::statements(file) {
        let entry = entry?;
        match written.last_mut() {
            _ if entry.key == "scenario" => written.push((entry, Vec::new())),
            Some((_, lines)) if 1 + lines.len() < MOST_LINES => lines.push(entry),
            Some(_) => return Err(entry.unreadable(format!("a scenario may have at most {MOST_LINES} lines"))),
            None => return Err(entry.unreadable("a file starts with `scenario: TITLE`")),
        }
    }
    if written.is_empty() {
        return Err(ScenarioFailure {
            line: 1,
            why: "there is no `scenario: TITLE` line".to_owned(),
            unreadable: true,
        });
    }
    let read = |(heading, lines): (Statement, Vec<Statement>)| {
        Ok(Scenario { title: heading.value.clone(), heading, plot: Plot::read(&lines)? })
    };
    written.into_iter().map(read).collect()
}

impl Scenario {
    fn values<'s>(&'s self, key: &'s str) -> impl Iterator<Item = &'s Statement> {
        self.plot.main_line().into_iter().filter(move |entry| entry.key == key)
    }

    /// The rules that it claims to show.
    pub fn shows(&self) -> Result<Vec<Source>, ScenarioFailure> {
        let names = self
            .values("shows")
            .flat_map(|entry| text::split_list(&entry.value).into_iter().map(move |name| (entry, name)));
        let mut rules = Vec::new();
        for (entry, name) in names {
            if rules.len() == MOST_SHOWN {
                return Err(entry.unreadable(format!("a scenario may show at most {MOST_SHOWN} rules")));
            }
            rules.push(Source::named(name).map_err(|why| entry.unreadable(why))?);
        }
        Ok(rules)
    }

    /// Plays it under each of its rule sets, then again without each rule that it shows, when it must fail.
    pub fn run(&self, transcript: &mut Vec<Line>) -> Result<(), ScenarioFailure> {
        let named = |edition: &Edition| {
            self.values("rules").any(|entry| text::words(&entry.value).contains(&edition.to_string()))
        };
        let both = [Edition::Classic, Edition::V4];
        let editions: Vec<Edition> =
            both.into_iter().filter(|edition| named(edition) || !both.iter().any(named)).collect();
        let (shown, main_line) = (self.shows()?, self.plot.main_line());
        let mistakes = self.plot.mistakes().map(|(pause, branch)| self.plot.up_to(pause, Some(branch)));
        // The main line comes last, so that the transcript is its own unless another fails.
        for (lines, &edition) in mistakes.chain([main_line.clone()]).cartesian_product(&editions) {
            transcript.clear();
            self.play(&lines, edition, None, transcript)
                .map_err(|failure| ScenarioFailure { why: format!("{} (under {edition})", failure.why), ..failure })?;
        }
        for rule in shown {
            if self.play(&main_line, editions[0], Some(rule), &mut Vec::new()).is_ok() {
                return Err(self.heading.failed(format!("it passes without {rule}, so it does not show that rule")));
            }
        }
        Ok(())
    }

    pub(super) fn pauses(&self) -> &[Pause] {
        &self.plot.pauses
    }

    /// Plays it as far as one of its pauses, and then through a wrong choice there.
    pub(super) fn play_to(
        &self,
        pause: &Pause,
        mistake: Option<&Branch>,
        edition: Edition,
    ) -> Result<Midway, ScenarioFailure> {
        let Run { state, events, .. } = self.play(&self.plot.up_to(pause, mistake), edition, None, &mut Vec::new())?;
        Ok(Midway { state, events })
    }

    fn play(
        &self,
        lines: &[&Statement],
        edition: Edition,
        struck_out: Option<Source>,
        transcript: &mut Vec<Line>,
    ) -> Result<Run, ScenarioFailure> {
        let mut script = Script::default();
        for entry in lines.iter().filter(|entry| entry.key == "roll") {
            script.add(&entry.value).map_err(|why| entry.unreadable(why))?;
        }
        let (play, setting): (Vec<&Statement>, Vec<&Statement>) = lines
            .iter()
            .filter(|entry| !matches!(entry.key.as_str(), "roll" | "shows"))
            .partition(|entry| entry.key.starts_with("expect") || seat_named(&entry.key).is_some());
        let mut events = Vec::new();
        let state = Start::read(&setting, edition, struck_out)?
            .begin(&mut script, &mut events)
            .map_err(|fault| self.heading.failed(Error::Fault(fault)))?;
        let mut run = Run::new(state, events);
        let mut outcome = script.check().map_err(|why| self.heading.failed(why));
        for entry in play {
            outcome = outcome.and_then(|()| match seat_named(&entry.key) {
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
        outcome.and_then(|()| script.check_used().map_err(|why| self.heading.failed(why))).map(|()| run)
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
