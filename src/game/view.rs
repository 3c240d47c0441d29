//! What a game shows. It is all plain text: each front end adds its own markup and escaping.

use serde::{Deserialize, Serialize};

use super::face::ShownFace;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub tone: Tone,
    /// The whole of it, in words.
    pub text: String,
    /// The same again, for a front end that can show more than words. With none, there is only the text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    Text(String),
    Face(ShownFace),
    /// Its name, with any subcommand.
    Command(String),
    /// By its number.
    Channel(i64),
    /// Seconds since 1970, as a date and time where the reader is.
    Moment(i64),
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
        Self { tone: Tone::Heading, text: text.into(), spans: Vec::new() }
    }

    pub fn strong(text: impl Into<String>) -> Self {
        Self { tone: Tone::Strong, text: text.into(), spans: Vec::new() }
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self { tone: Tone::Plain, text: text.into(), spans: Vec::new() }
    }

    pub fn link(address: String) -> Self {
        Self { tone: Tone::Link, text: address, spans: Vec::new() }
    }

    pub fn detail(text: impl Into<String>) -> Self {
        Self { tone: Tone::Detail, text: text.into(), spans: Vec::new() }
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
