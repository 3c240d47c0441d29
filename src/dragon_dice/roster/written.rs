//! A force as it is read, entry by entry, with what could not be read.

use std::fmt;

use sha2::{Digest, Sha256};

use super::Force;
use super::heading::Heading;
use crate::dragon_dice::catalog::{Species, TerrainDieId};
use crate::dragon_dice::names::{self, Thing};

use super::Role;
use crate::game::{Refusal, text};

pub const MAX_DICE: usize = 200;
/// Past this many, the file is something other than a roster, and suggestions would only cost time.
const MAX_UNREAD: usize = 40;
const MAX_NAME: usize = 60;
/// No die's name is so long, and the rest of such an entry is not kept.
pub(super) const MAX_ENTRY_CHARS: usize = 200;
const MAX_COLLECTION: usize = 2000;
const MOST_NOTES: usize = 8;
const MOST_OFFERS: usize = 3;

/// A force as it was written.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub force: Force,
    pub unread: Vec<Problem>,
    pub leftovers: Vec<Leftover>,
    /// What the reader took as notes, and how it took what could be read in two ways.
    pub remarks: Vec<String>,
    /// It is all the dice that a player owns, so it may be far larger than a force, with any number of terrains.
    is_collection: bool,
    pub(super) spare_terrains: Vec<TerrainDieId>,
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

/// What could not be read, as it is written back so that nothing is lost.
#[derive(Clone, Debug)]
pub struct Leftover {
    pub(super) heading: Heading,
    pub written: String,
    /// What it may have meant.
    pub offers: Vec<String>,
}

impl Leftover {
    /// A button knows it by this, since its line moves when the roster is saved.
    pub fn mark(&self) -> u32 {
        let hash = Sha256::digest(text::words(&self.written).join(" "));
        u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]])
    }
}

/// Numbers that stand beside no die: how they are written back, and why they are not read.
pub(super) fn stray_count(numbers: &str) -> (String, String) {
    let why = format!("I cannot tell what “{}” counts. Put each count beside its die.", text::clip(numbers, 40));
    (format!("{numbers} unnamed"), why)
}

impl From<Force> for Roster {
    fn from(force: Force) -> Self {
        Self { force, ..Self::default() }
    }
}

impl Roster {
    pub(super) fn for_a_collection() -> Self {
        Self { is_collection: true, ..Self::default() }
    }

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

    pub(super) fn dice_listed(&self) -> usize {
        self.dice
    }

    pub(super) fn remark(&mut self, remark: String) {
        match self.remarks.len() {
            _ if self.remarks.contains(&remark) => {}
            ..MOST_NOTES => self.remarks.push(remark),
            MOST_NOTES => self.remarks.push("There are more notes.".to_owned()),
            _ => {}
        }
    }

    pub(super) fn note(&mut self, line: usize, text: &str) {
        self.remark(format!("Line {line}: “{}” is taken as a note.", text::clip(text.trim(), 40)));
    }

    /// Puts a leftover right, or with no offer drops it. The force changes when it is written and read again.
    pub fn mend(&mut self, mark: u32, offer: Option<usize>) {
        let Some(at) = self.leftovers.iter().position(|leftover| leftover.mark() == mark) else { return };
        match offer.map(|offer| self.leftovers[at].offers.get(offer).cloned()) {
            Some(Some(mended)) => self.leftovers[at].written = mended,
            Some(None) => {}
            None => _ = self.leftovers.remove(at),
        }
    }

    pub(super) fn fail(
        &mut self,
        line: usize,
        heading: Heading,
        written: &str,
        text: String,
        offers: Vec<String>,
    ) -> Result<(), Refusal> {
        self.unread.push(Problem { line: Some(line), text });
        self.leftovers.push(Leftover { heading, written: text::clip(written, MAX_ENTRY_CHARS), offers });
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
            Err(_) if text::words(name).is_empty() => {
                let (written, why) = stray_count(&count.to_string());
                self.fail(line, heading, &written, why, Vec::new())
            }
            Err(_) if names::is_size_and_class(name) => {
                let why = format!("Whose is the {name}? Name its species, or add a line such as “Species: Goblins”.");
                self.fail(line, heading, &format!("{count} {name}"), why, Vec::new())
            }
            Err(miss) => {
                let offers = miss.candidates().iter().take(MOST_OFFERS).map(|thing| format!("{count} {thing}"));
                self.fail(line, heading, &format!("{count} {name}"), miss.explain(name), offers.collect())
            }
        }
    }

    pub(super) fn add(&mut self, line: usize, heading: Heading, count: usize, thing: Thing) -> Result<(), Refusal> {
        self.dice = self.dice.saturating_add(count);
        let (what, most) = if self.is_collection { ("collection", MAX_COLLECTION) } else { ("force", MAX_DICE) };
        if self.dice > most {
            return Err(Refusal::new(format!("Line {line}: a {what} may have at most {most} dice. Check the counts.")));
        }
        self.mark(Mention::Thing(thing), line);
        for _ in 0..count {
            let force = &mut self.force;
            match (thing, heading) {
                (Thing::Dragon(dragon), _) => force.dragons.push(dragon),
                (Thing::Minor(minor), _) => force.minors.push(minor),
                (Thing::Die(die), _) if die.is(Species::Dragonkin) => force.dragonkin.push(die),
                (Thing::Terrain(terrain), _) if self.is_collection => self.spare_terrains.push(terrain),
                (Thing::Die(die), Heading::Army(role)) if !self.is_collection => {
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
                        return self.fail(line, heading, &terrain.name, text, Vec::new());
                    }
                    *slot = Some(terrain);
                }
            }
        }
        Ok(())
    }
}
