//! Teaching the game: a guided battle in chapters, puzzles, and a first game.

mod choices;
mod course;
mod exhibit;
mod first_game;
mod practice;
mod puzzles;

pub use course::{Bookmark, Chosen, Lesson, chapters, choose, lesson_at};
pub use exhibit::Exhibit;
pub(super) use first_game::lesson;
pub use practice::{PRACTICE_SIZE, practice_forces};
pub use puzzles::{HARDEST, Puzzle, PuzzleId, PuzzleKind};

use crate::game::Seat;

const LEARNER: Seat = Seat(0);
const TUTOR: Seat = Seat(1);

/// The learner's, and the other side's.
fn names(learner: &str) -> [String; 2] {
    let tutor = if learner.eq_ignore_ascii_case("tutor") { "Teacher" } else { "Tutor" };
    [learner.to_owned(), tutor.to_owned()]
}
