//! The small game that follows the course.

pub const PRACTICE_SIZE: u16 = 15;

/// The learner's roster and the computer's. They are the course's dice, with one SAI on each side.
pub fn practice_forces() -> [&'static str; 2] {
    [include_str!("../../../data/practice-dwarves.txt"), include_str!("../../../data/practice-amazons.txt")]
}
