//! `play --learn`: the chapters in the terminal.

use std::io::{self, BufRead, Write};

use itertools::Itertools;

use crate::dragon_dice::Edition;
use crate::dragon_dice::learn::{self, Bookmark, Chosen, Lesson};
use crate::game::menu::Menu;
use crate::game::{Fault, Line, Sheet, text};

const LEARNER: &str = "Player";
const HELP: &str = "Answer with a number or a choice's words. Also: board, chapter N, quit.";

pub(super) enum Ended {
    /// The player wants the small game that follows.
    ToPlay,
    Quit,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Stopped {
    #[error(transparent)]
    Terminal(#[from] io::Error),
    #[error(transparent)]
    Fault(#[from] Fault),
}

enum TypedInLesson {
    /// By its place among the labels.
    Choice(usize),
    Chapter(u8),
    Quit,
}

pub(super) fn run(edition: Edition) -> Result<Ended, Stopped> {
    let (mut at, mut classroom) = (Bookmark::default(), Classroom { out: io::stdout(), shown: Sheet::default() });
    writeln!(classroom.out, "Learn Dragon Dice. {HELP}")?;
    loop {
        let Some(lesson) = learn::lesson_at(at, edition, LEARNER)? else {
            writeln!(
                classroom.out,
                "\nYou know enough to play. Try a small game against the computer, with fair dice."
            )?;
            match classroom.ask(&["Play a small game"])? {
                TypedInLesson::Choice(_) => return Ok(Ended::ToPlay),
                TypedInLesson::Chapter(chapter) => at = Bookmark::start_of(chapter),
                TypedInLesson::Quit => return Ok(Ended::Quit),
            }
            continue;
        };
        classroom.show(&lesson)?;
        let items: Vec<_> = lesson.choices.iter().flat_map(Menu::entries).collect();
        let labels: Vec<&str> = items.iter().map(|item| item.label.as_str()).collect();
        let mut wish = classroom.ask(if labels.is_empty() { &["Next"] } else { &labels })?;
        if let TypedInLesson::Choice(choice) = wish {
            let code = items.get(choice).map_or("", |item| &item.code);
            match learn::choose(at, code, edition, LEARNER)? {
                Some(Chosen::Wrongly(mistake)) => {
                    classroom.show(&mistake)?;
                    wish = classroom.ask(&["Try again"])?;
                }
                Some(Chosen::Rightly) | None => at = at.next(),
            }
        }
        match wish {
            TypedInLesson::Choice(_) => {}
            TypedInLesson::Chapter(chapter) => at = Bookmark::start_of(chapter),
            TypedInLesson::Quit => return Ok(Ended::Quit),
        }
    }
}

struct Classroom {
    out: io::Stdout,
    /// The board or the dice that were printed last.
    shown: Sheet,
}

impl Classroom {
    fn show(&mut self, lesson: &Lesson) -> io::Result<()> {
        if lesson.at.screen == 0 {
            writeln!(self.out, "{}\n{}", Line::heading(lesson.title), lesson.place())?;
        }
        writeln!(self.out)?;
        lesson.story.iter().try_for_each(|line| writeln!(self.out, "{line}"))?;
        if self.shown != lesson.exhibit.sheet {
            self.shown = lesson.exhibit.sheet.clone();
            writeln!(self.out, "{}{}", if lesson.story.is_empty() { "" } else { "\n" }, self.shown)?;
        }
        writeln!(self.out, "{}", lesson.in_words)
    }

    fn ask(&mut self, labels: &[&str]) -> io::Result<TypedInLesson> {
        // A guess at a total is a number itself, and could be taken for its place in the list.
        let are_numbers = labels.iter().all(|label| label.parse::<u16>().is_ok());
        loop {
            if are_numbers {
                writeln!(self.out, "  {}", text::listed(labels, "or"))?;
            } else {
                (1..).zip(labels).try_for_each(|(number, label)| writeln!(self.out, "{number:>3}. {label}"))?;
            }
            write!(self.out, "> ").and_then(|()| self.out.flush())?;
            let mut line = Vec::new();
            if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
                return Ok(TypedInLesson::Quit);
            }
            let typed = text::words(&String::from_utf8_lossy(&line));
            let place = |word: &str, count: usize| word.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < count);
            let wish = match &typed.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["quit" | "exit"] => Some(TypedInLesson::Quit),
                ["board"] => {
                    writeln!(self.out, "{}", self.shown)?;
                    continue;
                }
                ["chapter", number] => {
                    place(number, learn::chapters().len()).map(|at| TypedInLesson::Chapter(at as u8))
                }
                [] => (labels.len() == 1).then_some(TypedInLesson::Choice(0)),
                [number] if !are_numbers && number.parse::<usize>().is_ok() => {
                    place(number, labels.len()).map(TypedInLesson::Choice)
                }
                _ => named(labels, &typed).map(TypedInLesson::Choice),
            };
            match wish {
                Some(wish) => return Ok(wish),
                None if are_numbers => writeln!(self.out, "Type one of these totals.")?,
                None => writeln!(self.out, "That is not one choice. {HELP}")?,
            }
        }
    }
}

/// The one label that has all these words.
fn named(labels: &[&str], typed: &[String]) -> Option<usize> {
    let fitting = (0..labels.len()).filter(|&at| typed.iter().all(|word| text::words(labels[at]).contains(word)));
    fitting.exactly_one().ok()
}
