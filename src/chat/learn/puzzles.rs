//! Puzzles, and their solutions.

use strum::IntoEnumIterator;

use super::{button, card};
use crate::chat::learn_taps::LearnTap;
use crate::chat::message::{Look, Message};
use crate::dragon_dice::learn::{HARDEST, Puzzle, PuzzleId, PuzzleKind};
use crate::game::{Line, Sheet};
use crate::library::{Score, Solved, Studies};

/// A phone cuts a longer label short.
const LONGEST_LABEL: usize = 34;

pub fn puzzle_kinds(studies: &Studies) -> Message {
    let line = |kind: PuzzleKind| {
        let (title, score) = (kind.title(), studies.score(kind));
        let record =
            if score.tried > 0 { format!(", {} right of {}", score.right, score.tried) } else { String::new() };
        Line::plain(format!("{title}: level {}{record}", score.level()))
    };
    let footer = format!("A right answer gains half a level, and a wrong one loses half. There are {HARDEST}.");
    let sheet = Sheet { lines: PuzzleKind::iter().map(line).collect(), footer, ..Sheet::titled("Puzzles") };
    Message::showing(sheet)
        .with_buttons(PuzzleKind::iter().map(|kind| button(LearnTap::Puzzle(kind), kind.title(), Look::Main)))
        .with_buttons([button(LearnTap::Contents, "Chapters", Look::Quiet)])
}

fn heading(id: PuzzleId) -> Vec<Line> {
    vec![
        Line::heading(id.kind.title()),
        Line::detail(format!("Level {} of {HARDEST} · {} rules", id.level, id.edition)),
    ]
}

pub fn puzzle(id: PuzzleId, Puzzle { facts, question, exhibit, answers, .. }: Puzzle) -> Message {
    let mut lines = [heading(id), facts, vec![Line::strong(question)]].concat();
    let are_lettered = answers.iter().any(|answer| answer.label.chars().count() > LONGEST_LABEL);
    let mut buttons = Vec::new();
    for ((given, answer), letter) in answers.into_iter().enumerate().zip('A'..) {
        if are_lettered {
            lines.push(Line::plain(format!("{letter}: {}", answer.label)));
        }
        let label = if are_lettered { letter.to_string() } else { answer.label };
        buttons.push(button(LearnTap::Solve(id, given), label, Look::Main));
    }
    card(lines, exhibit).with_buttons(buttons).with_buttons([button(LearnTap::Puzzles, "Other puzzles", Look::Quiet)])
}

pub fn solved(Solved { id, puzzle, given, score }: Solved) -> Message {
    let label = |at: usize| &puzzle.answers[at].label;
    let verdict = if given == puzzle.best() {
        format!("✅ Right: {}", label(given))
    } else if id.kind == PuzzleKind::Count {
        format!("❌ The total is {}, and you picked {}", label(puzzle.best()), label(given))
    } else {
        format!("❌ The best is “{}”, and you picked “{}”", label(puzzle.best()), label(given))
    };
    let mut lines = [heading(id), vec![Line::strong(verdict)], puzzle.explanation].concat();
    match score.map(Score::level) {
        Some(level) if level > id.level => lines.push(Line::strong(format!("⭐ You have reached level {level}."))),
        Some(level) if level < id.level => lines.push(Line::detail(format!("The next is of level {level}."))),
        Some(_) => {}
        None => lines.push(Line::detail("Only the first answer to your newest puzzle counts.")),
    }
    card(lines, puzzle.solved_exhibit.unwrap_or(puzzle.exhibit)).with_buttons([
        button(LearnTap::Puzzle(id.kind), "Next puzzle", Look::Main),
        button(LearnTap::Puzzles, "Other puzzles", Look::Quiet),
    ])
}
