//! The screens of `/learn`.

mod course;
mod puzzles;

pub use course::{contents, offer, studied, with_offer};
pub use puzzles::{puzzle, puzzle_kinds, solved};

use super::button::ButtonId;
use super::learn_taps::LearnTap;
use super::message::{Button, Card, Look, Message};
use crate::dragon_dice::learn::Exhibit;
use crate::game::Line;

fn button(tap: LearnTap, label: impl Into<String>, look: Look) -> Button {
    Button::new(&ButtonId::Learn(tap), label, look)
}

fn card(lines: Vec<Line>, Exhibit { picture, sheet }: Exhibit) -> Message {
    Message::on_card(Card { seat: None, lines, is_sheet_spare: picture.is_some(), picture, sheet: Some(sheet) })
}
