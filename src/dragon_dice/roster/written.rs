//! A force as it is read, entry by entry, with what could not be read.

use std::fmt;

use super::Force;
use crate::dragon_dice::catalog::Species;
use crate::dragon_dice::names::{self, Thing};

use super::Role;
use crate::game::{Refusal, text};

pub const MAX_DICE: usize = 200;
/// Past this many, the file is something other than a roster, and suggestions would only cost time.
const MAX_UNREAD: usize = 40;
const MAX_NAME: usize = 60;
/// No die's name is so long, and the rest of such an entry is not kept.
pub(super) const MAX_ENTRY_CHARS: usize = 200;

/// A force as it was written.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub force: Force,
    pub unread: Vec<Problem>,
    /// What could not be read, as it should be written back so that nothing is lost.
    pub(super) leftovers: Vec<(Heading, String)>,
    lines: Vec<(Mention, usize)>,
    dice: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: Option<usize>,
    pub text: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(out, "Line {line}: ")?;
        }
        out.write_str(&self.text)
    }
}

/// Something that a problem can be traced to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mention {
    Whole,
    Army(Role),
    Thing(Thing),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Heading {
    #[default]
    None,
    Name,
    Army(Role),
    HomeTerrain,
    Frontier,
    /// Dragons, Dragonkin and the like, which sort themselves.
    Other,
    Total,
}

impl Heading {
    pub fn named(label: &str) -> Option<Self> {
        let filler = ["the", "my", "army", "proposed", "die", "dice", "pt", "point", "health", "hp", "h", "p", "list"];
        let all = names::plain_words(label);
        let is_filler = |word: &&str| {
            filler.contains(&word.trim_start_matches(|c: char| c.is_ascii_digit()))
                || word.bytes().all(|byte| byte.is_ascii_digit())
        };
        let words: Vec<&str> = all.iter().map(String::as_str).filter(|word| !is_filler(word)).collect();
        Some(match words[..] {
            ["name" | "title" | "roster" | "deck"] | ["force" | "roster" | "deck", "name"] => Self::Name,
            ["home"] => Self::Army(Role::Home),
            ["campaign"] => Self::Army(Role::Campaign),
            ["frontier"] if all.iter().any(|word| word == "army") => Self::Army(Role::Campaign),
            ["horde" | "hoard"] => Self::Army(Role::Horde),
            ["home", "terrain"] => Self::HomeTerrain,
            ["frontier"] | ["frontier", "terrain"] => Self::Frontier,
            ["dragon" | "dragonkin" | "minor" | "terrain" | "unit" | "force" | "pool"]
            | ["minor" | "major", "terrain"]
            | ["summoning", "pool"]
            | ["dragon", "kin"] => Self::Other,
            ["total" | "subtotal" | "sum" | "size", ..] | [_, "total" | "subtotal" | "size"] => Self::Total,
            [] if !all.is_empty() => Self::Total,
            _ => return None,
        })
    }
}

impl From<Force> for Roster {
    fn from(force: Force) -> Self {
        Self { force, ..Self::default() }
    }
}

impl Roster {
    pub(super) fn is_blank(&self) -> bool {
        self.dice == 0 && self.unread.is_empty() && self.force.name.is_empty()
    }

    pub(super) fn line_of(&self, part: Mention) -> Option<usize> {
        self.lines.iter().find(|(known, _)| *known == part).map(|(_, line)| *line)
    }

    pub(super) fn mark(&mut self, part: Mention, line: usize) {
        if self.line_of(part).is_none() {
            self.lines.push((part, line));
        }
    }

    pub(super) fn set_name(&mut self, name: &str) {
        self.force.name = text::tidy_name(name, MAX_NAME);
    }

    pub(super) fn fail(&mut self, line: usize, heading: Heading, written: &str, text: String) -> Result<(), Refusal> {
        self.unread.push(Problem { line: Some(line), text });
        self.leftovers.push((heading, text::clip(written, MAX_ENTRY_CHARS)));
        match &self.unread[..] {
            [first, ..] if self.unread.len() > MAX_UNREAD => Err(Refusal::new(format!(
                "More than {MAX_UNREAD} entries are not dice, so this does not look like a roster. {first}"
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn add_named(&mut self, line: usize, heading: Heading, count: usize, name: &str) -> Result<(), Refusal> {
        match names::find(name, |_| true) {
            Ok(thing) => self.add(line, heading, count, thing),
            Err(miss) => self.fail(line, heading, &format!("{count} {name}"), miss.explain(name)),
        }
    }

    pub(super) fn add(&mut self, line: usize, heading: Heading, count: usize, thing: Thing) -> Result<(), Refusal> {
        self.dice = self.dice.saturating_add(count);
        if self.dice > MAX_DICE {
            return Err(Refusal::new(format!(
                "Line {line}: a force may have at most {MAX_DICE} dice. Check the counts."
            )));
        }
        self.mark(Mention::Thing(thing), line);
        for _ in 0..count {
            let force = &mut self.force;
            match (thing, heading) {
                (Thing::Dragon(dragon), _) => force.dragons.push(dragon),
                (Thing::Minor(minor), _) => force.minors.push(minor),
                (Thing::Die(die), _) if die.is(Species::Dragonkin) => force.dragonkin.push(die),
                (Thing::Die(die), Heading::Army(role)) => {
                    force.armies[role as usize].push(die);
                    self.mark(Mention::Army(role), line);
                }
                (Thing::Die(die), _) => force.loose.push(die),
                (Thing::Terrain(terrain), _) => {
                    let slot = match heading {
                        Heading::HomeTerrain | Heading::Army(Role::Home) => &mut force.home,
                        Heading::Frontier | Heading::Army(Role::Campaign) => &mut force.frontier,
                        _ if force.home.is_none() => &mut force.home,
                        _ => &mut force.frontier,
                    };
                    if slot.is_some() {
                        let text = format!("{terrain} is one terrain too many. A force has one home and one frontier.");
                        return self.fail(line, heading, &terrain.name, text);
                    }
                    *slot = Some(terrain);
                }
            }
        }
        Ok(())
    }
}
