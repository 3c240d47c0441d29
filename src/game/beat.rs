//! The short story of a game: an exchange is a bold line that gives its outcome, and then its dice.
//!
//! An exchange takes several answers, so its outcome comes in pieces, which are joined when the story is shown.

use serde::{Deserialize, Serialize};

use super::view::{Line, Tone};

/// This is a file format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Beat {
    /// It begins an exchange.
    Title(Strand, String),
    /// It joins the latest title of its strand. If that is not in sight, it is told alone.
    Score {
        strand: Strand,
        suffix: String,
        alone: String,
    },
    Line(Line),
}

/// A side roll can come in the middle of an attack, and must not take the attack's scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strand {
    Main,
    Side,
}

impl Beat {
    pub fn is_heading(&self) -> bool {
        matches!(self, Self::Line(line) if line.tone == Tone::Heading)
    }

    pub fn lines<'a>(beats: impl IntoIterator<Item = &'a Self>) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        let mut titles: Vec<(Strand, usize)> = Vec::new();
        for beat in beats {
            match beat {
                Self::Title(strand, text) => {
                    titles.push((*strand, lines.len()));
                    lines.push(Line::strong(text));
                }
                Self::Score { strand, suffix, alone } => match titles.iter().rfind(|title| title.0 == *strand) {
                    Some(&(_, at)) => lines[at].text += suffix,
                    None => lines.push(Line::strong(alone)),
                },
                Self::Line(line) => {
                    if beat.is_heading() {
                        titles.clear();
                    }
                    lines.push(line.clone());
                }
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(strand: Strand, suffix: &str) -> Beat {
        Beat::Score { strand, suffix: suffix.to_owned(), alone: "alone".to_owned() }
    }

    #[test]
    fn a_score_finds_its_own_title_within_its_turn() {
        let beats = [
            Beat::Title(Strand::Main, "Melee".to_owned()),
            Beat::Title(Strand::Side, "Hailstorm".to_owned()),
            score(Strand::Side, ": 2 saves"),
            score(Strand::Main, ": 9"),
            Beat::Line(Line::heading("Turn 2")),
            score(Strand::Main, ": 4"),
        ];
        let texts: Vec<String> = Beat::lines(&beats).into_iter().map(|line| line.text).collect();
        assert_eq!(texts, ["Melee: 9", "Hailstorm: 2 saves", "Turn 2", "alone"]);
    }
}
