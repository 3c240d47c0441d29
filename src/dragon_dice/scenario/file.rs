//! The lines of a scenario file, and failures that name one.

use std::fmt::Display;

use crate::game::text;

/// In bytes. A `state` line holds a whole game.
const LONGEST_LINE: usize = 8_000;
const LONGEST_STATE: usize = 500_000;

/// One `key: value` line.
#[derive(Clone, Debug)]
pub(super) struct Statement {
    line: usize,
    pub key: String,
    pub value: String,
}

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {why}")]
pub struct ScenarioFailure {
    pub line: usize,
    pub why: String,
    /// The file is at fault, and not the ruling.
    pub unreadable: bool,
}

impl Statement {
    fn read(line: usize, written: &str) -> Result<Self, ScenarioFailure> {
        let unreadable = |why: String| ScenarioFailure { line, why, unreadable: true };
        let Some((key, value)) = written.split_once(':') else {
            return Err(unreadable("each line is `key: value`, or a comment that starts with #".to_owned()));
        };
        let longest = if key.trim().eq_ignore_ascii_case("state") { LONGEST_STATE } else { LONGEST_LINE };
        if written.len() > longest {
            return Err(unreadable(format!("a line may have at most {longest} bytes")));
        }
        Ok(Self { line, key: text::words(key).join(" "), value: value.trim().to_owned() })
    }

    pub fn failed(&self, why: impl Display) -> ScenarioFailure {
        ScenarioFailure { line: self.line, why: why.to_string(), unreadable: false }
    }

    pub fn unreadable(&self, why: impl Display) -> ScenarioFailure {
        ScenarioFailure { unreadable: true, ..self.failed(why) }
    }
}

pub(super) fn statements(file: &str) -> impl Iterator<Item = Result<Statement, ScenarioFailure>> {
    let lines = (1..).zip(file.lines().map(str::trim));
    lines
        .filter(|(_, written)| !written.is_empty() && !written.starts_with('#'))
        .map(|(line, written)| Statement::read(line, written))
}
