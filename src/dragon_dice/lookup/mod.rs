//! Finding spells, SAIs, dice and rules by a name that may be old, partial or misspelt.

mod dice;
mod pages;
mod questions;

use std::sync::LazyLock;

use enumset::EnumSet;
use itertools::Itertools;
use serde::Deserialize;
use strum::{Display, EnumString, IntoEnumIterator};

use super::catalog::{Ability, SaiId, Species, SpellId, first_name};
use super::names::{self, Thing};
use crate::game::{Refusal, text};
pub use dice::{DiceWanted, classes, sai_called, side_by_side};
pub use pages::{Page, SpellsWanted, die_statistics, faces_in_short, faces_line, spell_list};
pub use questions::{documents, phrases_of};

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    key: String,
    name: String,
    #[serde(default)]
    also: Vec<String>,
    text: String,
    #[serde(default)]
    steps: Vec<String>,
    classic: Option<String>,
    v4: Option<String>,
    #[serde(default)]
    see: Vec<String>,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let file: Result<std::collections::HashMap<String, Vec<Rule>>, _> =
        toml::from_str(include_str!("../../../data/rules.toml"));
    file.unwrap_or_else(|fault| panic!("the built-in rules are broken: {fault}")).into_values().flatten().collect()
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Spell(SpellId),
    Sai(SaiId),
    Thing(Thing),
    Species(Species),
    Ability(Ability),
    Rule(&'static Rule),
}

/// One for each look-up command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Category {
    Spell,
    Sai,
    Unit,
    Terrain,
    Species,
    Rule,
}

impl Entry {
    pub fn all() -> impl Iterator<Item = Self> {
        let rules = SpellId::all()
            .map(Self::Spell)
            .chain(SaiId::all().map(Self::Sai))
            .chain(EnumSet::all().iter().map(Self::Species));
        rules
            .chain(RULES.iter().map(Self::Rule))
            .chain(Ability::iter().map(Self::Ability))
            .chain(Thing::all().map(Self::Thing))
    }

    pub fn name(self) -> String {
        match self {
            Self::Spell(spell) => spell.to_string(),
            Self::Sai(sai) => sai.to_string(),
            Self::Thing(thing) => thing.to_string(),
            Self::Species(species) => species.to_string(),
            Self::Ability(ability) => ability.row().name.clone(),
            Self::Rule(rule) => rule.name.clone(),
        }
    }

    pub fn category(self) -> Category {
        match self {
            Self::Spell(_) => Category::Spell,
            Self::Sai(_) => Category::Sai,
            Self::Thing(Thing::Die(_) | Thing::Dragon(_)) => Category::Unit,
            Self::Thing(Thing::Terrain(_) | Thing::Minor(_)) => Category::Terrain,
            Self::Species(_) | Self::Ability(_) => Category::Species,
            Self::Rule(_) => Category::Rule,
        }
    }

    /// What a button knows it by.
    pub fn key(self) -> String {
        let own = match self {
            Self::Spell(spell) => spell.key().to_owned(),
            Self::Sai(sai) => sai.key().to_owned(),
            Self::Thing(thing) => first_name(thing.key()).to_owned(),
            Self::Species(species) => species.key().to_owned(),
            Self::Ability(ability) => ability.row().key.clone(),
            Self::Rule(rule) => rule.key.clone(),
        };
        format!("{}/{own}", self.category())
    }

    pub fn keyed(key: &str) -> Option<Self> {
        Self::all().find(|entry| entry.key() == key)
    }
}

struct Indexed {
    entry: Entry,
    /// Its name first, then what else it is known by. Each as words, and run together.
    names: Vec<(Vec<String>, String)>,
}

static INDEX: LazyLock<Vec<Indexed>> = LazyLock::new(|| {
    let index = |entry: Entry| {
        let others = match entry {
            Entry::Rule(rule) => rule.also.clone(),
            Entry::Species(species) => names::old_names(species).collect(),
            Entry::Thing(Thing::Die(die)) => vec![format!(
                "{} {} {} {}",
                die.name,
                die.species.map_or("item".to_owned(), |species| species.to_string()),
                die.size,
                die.class
            )],
            // Players say "red dragon" for a drake or a wyrm.
            Entry::Thing(Thing::Dragon(dragon)) => {
                vec![dragon.name.replace("Drake", "dragon").replace("Wyrm", "dragon")]
            }
            _ => Vec::new(),
        };
        let forms = |name: String| {
            let words = names::plain_words(&name);
            let joined = words.concat();
            (words, joined)
        };
        Indexed { entry, names: [entry.name()].into_iter().chain(others).map(forms).collect() }
    };
    Entry::all().map(index).collect()
});

const EXACT: f64 = 4.0;
/// Below it, a name is only like what was typed.
const PARTIAL: f64 = 2.0;

fn scored(category: Option<Category>, typed: &str) -> Vec<(f64, Entry)> {
    let words = names::plain_words(&text::clip(typed, 60));
    let joined = words.concat();
    let known = names::exactly(&text::clip(typed, 60)).map(Entry::Thing);
    let in_category =
        || INDEX.iter().filter(|indexed| category.is_none_or(|category| indexed.entry.category() == category));
    let closeness = |indexed: &Indexed| {
        let of_name = |(n, (own, whole)): (usize, &(Vec<String>, String))| {
            let for_first_name = if n == 0 { 0.5 } else { 0.0 };
            if *whole == joined || known == Some(indexed.entry) {
                Some(EXACT + for_first_name)
            } else if whole.starts_with(&joined) {
                Some(3.0)
            } else if words.iter().all(|word| own.iter().any(|other| other.starts_with(word))) {
                Some(PARTIAL + for_first_name)
            } else {
                None
            }
        };
        Some((indexed.names.iter().enumerate().filter_map(of_name).reduce(f64::max)?, indexed.entry))
    };
    let mut found = in_category().filter_map(closeness).collect_vec();
    if found.is_empty() {
        let likeness = |indexed: &Indexed| (strsim::jaro_winkler(&joined, &indexed.names[0].1), indexed.entry);
        found.extend(in_category().map(likeness).filter(|(score, _)| *score >= 0.75));
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found
}

/// The best matches first, at most 25.
pub fn search(category: Option<Category>, typed: &str) -> Vec<Entry> {
    scored(category, typed).into_iter().map(|(_, entry)| entry).take(25).collect()
}

/// The entry with that very name, in this category or else in any. Otherwise, the nearest.
pub fn find(category: Option<Category>, typed: &str) -> Result<Entry, Vec<Entry>> {
    let exact = |category: Option<Category>| {
        scored(category, typed).first().filter(|(score, _)| *score >= EXACT).map(|(_, entry)| *entry)
    };
    if let Some(entry) = exact(category).or_else(|| exact(None)) {
        return Ok(entry);
    }
    let near = search(category, typed);
    Err(if near.is_empty() { search(None, typed) } else { near })
}

/// Whether it is the start of some name of that category.
pub fn begins_a_name(category: Category, typed: &str) -> bool {
    scored(Some(category), typed).first().is_some_and(|(score, _)| *score >= PARTIAL)
}

pub fn not_found(typed: &str, near: &[Entry]) -> Refusal {
    let advice = match near {
        [] => "Check the spelling, or type just part of the name.".to_owned(),
        _ => format!("Did you mean {}?", text::listed(near.iter().take(5).map(|entry| entry.name()), "or")),
    };
    Refusal::new(format!("Nothing is called “{}”. {advice}", text::clip(typed, 60)))
}
