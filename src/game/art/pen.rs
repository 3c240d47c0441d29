//! How text is set, and how much room it takes.

use super::font::{self, Weight};

/// Which part of a text lies at the point where it is drawn.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub size: f32,
    pub colour: &'a str,
    pub(super) anchor: Anchor,
    pub(super) weight: Weight,
}

impl<'a> Pen<'a> {
    pub const fn new(size: f32, colour: &'a str) -> Self {
        Self { size, colour, anchor: Anchor::Start, weight: Weight::Regular }
    }

    pub const fn centred(self) -> Self {
        Self { anchor: Anchor::Middle, ..self }
    }

    pub const fn flush_right(self) -> Self {
        Self { anchor: Anchor::End, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { weight: Weight::Bold, ..self }
    }

    /// Kerning is left out. It moves a line by a few points, which the margins hold.
    pub fn width(self, text: &str) -> f32 {
        self.size * font::ems(&font::drawable(text), self.weight)
    }

    /// The text, or as much of it as fits before an ellipsis.
    pub fn clip(self, text: &str, width: f32) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let mut kept = text.to_owned();
        while !kept.is_empty() && self.width(&kept) + self.width("…") > width {
            kept.pop();
        }
        format!("{}…", kept.trim_end())
    }

    /// Breaks after commas where it can, and else between words.
    pub fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines = vec![String::new()];
        for phrase in text.split_inclusive(", ") {
            let pieces: Vec<&str> =
                if self.width(phrase) > width { phrase.split_inclusive(' ').collect() } else { vec![phrase] };
            for piece in pieces {
                match lines.last_mut() {
                    Some(line) if line.is_empty() || self.width(line) + self.width(piece.trim_end()) <= width => {
                        line.push_str(piece);
                    }
                    _ => lines.push(piece.to_owned()),
                }
            }
        }
        lines
    }
}
