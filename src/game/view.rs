//! What a game shows. It is all plain text: each front end adds its own markup and escaping.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Heading,
    Strong,
    Plain,
    /// Faces and arithmetic, which a player in a hurry can skip.
    Detail,
    /// An address that the bot itself made.
    Link,
}

impl Line {
    pub fn heading(text: impl Into<String>) -> Self {
        Self { tone: Tone::Heading, text: text.into() }
    }

    pub fn strong(text: impl Into<String>) -> Self {
        Self { tone: Tone::Strong, text: text.into() }
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self { tone: Tone::Plain, text: text.into() }
    }

    pub fn link(address: String) -> Self {
        Self { tone: Tone::Link, text: address }
    }

    pub fn detail(text: impl Into<String>) -> Self {
        Self { tone: Tone::Detail, text: text.into() }
    }
}

/// A titled page: a position, a look-up entry, a roster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub title: String,
    pub lines: Vec<Line>,
    pub sections: Vec<Section>,
    pub footer: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    pub lines: Vec<Line>,
}

impl Sheet {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Adds a section, unless it would be empty.
    pub fn section(&mut self, title: impl Into<String>, lines: impl IntoIterator<Item = Line>) {
        let lines: Vec<Line> = lines.into_iter().collect();
        if !lines.is_empty() {
            self.sections.push(Section { title: title.into(), lines });
        }
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.tone {
            Tone::Heading => write!(out, "\n== {} ==", self.text),
            Tone::Strong | Tone::Plain | Tone::Link => out.write_str(&self.text),
            Tone::Detail => write!(out, "  {}", self.text),
        }
    }
}

impl std::fmt::Display for Sheet {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(out, "{}", self.title)?;
        self.lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        for section in &self.sections {
            writeln!(out, "\n{}", section.title)?;
            section.lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        }
        if self.footer.is_empty() { Ok(()) } else { writeln!(out, "\n{}", self.footer) }
    }
}

/// A drawing, as SVG, and the words that stand in for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub svg: String,
    pub alt: String,
}

/// What came of an answer.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub lines: Vec<Line>,
    /// The gist, for a player who was away.
    pub headlines: Vec<String>,
    pub rolls: Vec<RollArt>,
    /// A turn began, so the position is worth showing.
    pub new_turn: bool,
    /// The question needs the picture beside it.
    pub preview: bool,
    /// A secret came out, so the answer cannot be taken back.
    pub revealed: bool,
    pub luck: Vec<Luck>,
}

/// A roll, for drawing as dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RollArt {
    pub caption: String,
    pub dice: Vec<DieArt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DieArt {
    pub name: String,
    pub count: Option<u16>,
    /// The name of an icon, or else a word to print on the face.
    pub icon: String,
    pub counts: bool,
}

/// What a player's dice gave, beside what they give on average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Luck {
    pub seat: super::Seat,
    pub got: f64,
    pub expected: f64,
    pub variance: f64,
}
