//! Finding dice by the names that people type. A near miss is offered, and never taken in silence.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use enumset::EnumSet;
use itertools::Itertools;

use super::catalog::{DieId, DragonDieId, Kind, Kinds, MinorDieId, Species, TerrainDieId, first_name, slug};
use crate::game::{Mend, Refusal, text};

/// Any die that a force can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    Die(DieId),
    Dragon(DragonDieId),
    Terrain(TerrainDieId),
    Minor(MinorDieId),
}

impl Thing {
    pub fn all() -> impl Iterator<Item = Self> {
        let dice = DieId::all().map(Self::Die).chain(DragonDieId::all().map(Self::Dragon));
        dice.chain(TerrainDieId::all().map(Self::Terrain)).chain(MinorDieId::all().map(Self::Minor))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Die(die) => &die.row().name,
            Self::Dragon(die) => &die.row().name,
            Self::Terrain(die) => &die.row().name,
            Self::Minor(die) => &die.row().name,
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Die(die) => die.key(),
            Self::Dragon(die) => die.key(),
            Self::Terrain(die) => die.key(),
            Self::Minor(die) => die.key(),
        }
    }

    pub fn species(self) -> Option<Species> {
        if let Self::Die(die) = self { die.species } else { None }
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// In bytes. Longer text names no die, and is not looked into.
const LONGEST_NAME: usize = 400;

const MOST_OFFERED: usize = 8;
/// How alike, from 0 to 1, a name must be to be offered for another.
const NEAR: f64 = 0.6;

/// Older and other words, and the ones used here.
const SYNONYMS: [(&str, &str); 16] = [
    ("blue", "air"),
    ("black", "death"),
    ("gold", "earth"),
    ("yellow", "earth"),
    ("red", "fire"),
    ("green", "water"),
    ("common", "small"),
    ("uncommon", "medium"),
    ("rare", "large"),
    ("race", "species"),
    ("faction", "species"),
    ("manoeuvre", "maneuver"),
    ("manoeuver", "maneuver"),
    ("move", "maneuver"),
    ("willowling", "willowing"),
    ("specter", "spectre"),
];

const OLD_SPECIES: [(&str, Species); 5] = [
    ("selumari", Species::CoralElves),
    ("vagha", Species::Dwarves),
    ("trog", Species::Goblins),
    ("morehl", Species::LavaElves),
    ("dwarven", Species::Dwarves),
];

/// The same for a word and its plural. It need not be a real word.
fn stem(word: &str) -> String {
    let endings = [
        ("ies", "y"),
        ("ie", "y"),
        ("ches", "ch"),
        ("xes", "x"),
        ("men", "man"),
        ("ves", "f"),
        ("ve", "f"),
        ("ss", "ss"),
        ("s", ""),
    ];
    let shortened = endings.iter().find_map(|(plural, single)| {
        Some(format!("{}{single}", word.strip_suffix(plural).filter(|rest| rest.len() > 1)?))
    });
    shortened.unwrap_or_else(|| word.to_owned())
}

fn stems(name: &str) -> Vec<String> {
    text::words(name).iter().map(|word| stem(word)).collect()
}

/// The stems of a name, in today's words.
pub fn plain_words(name: &str) -> Vec<String> {
    let modern = |word: String| match SYNONYMS.iter().find(|(old, _)| stem(old) == word) {
        Some((_, new)) => stem(new),
        None => word,
    };
    stems(name).into_iter().map(modern).collect()
}

fn unordered(words: &[String]) -> String {
    words.iter().sorted().join(" ")
}

/// By the words run together, and by the words in any order. A die that is renamed keeps its first name too.
static INDEX: LazyLock<HashMap<String, Thing>> = LazyLock::new(|| {
    let forms = |(name, thing): (&str, Thing)| {
        let words = stems(name);
        [(words.concat(), thing), (unordered(&words), thing)]
    };
    let renamed = Thing::all().filter(|thing| first_name(thing.key()) != slug(thing.name()));
    let first_names = renamed.map(|thing| (first_name(thing.key()), thing));
    first_names.chain(Thing::all().map(|thing| (thing.name(), thing))).flat_map(forms).collect()
});

/// A kind of result, by its name, its plural, or the first three letters or more.
pub fn kind_named(word: &str) -> Option<Kind> {
    const SHORT_FORMS: [(&str, Kind); 5] = [
        ("mv", Kind::Maneuver),
        ("mvr", Kind::Maneuver),
        ("manuver", Kind::Maneuver),
        ("sv", Kind::Save),
        ("msl", Kind::Missile),
    ];
    let word = plain_words(word).concat();
    // A miss is also a face that gives nothing.
    let is_start = |kind: &Kind| {
        let name = kind.to_string();
        stem(&name) == word || word.len() >= 3 && word != "miss" && name.starts_with(&word)
    };
    let short = SHORT_FORMS.iter().find(|(short, _)| *short == word).map(|(_, kind)| *kind);
    // `mis` loses its last letter as a plural would.
    short.or(Kinds::all().iter().find(is_start)).or((word == "mi").then_some(Kind::Missile))
}

pub(super) fn old_names(species: Species) -> impl Iterator<Item = String> {
    OLD_SPECIES.into_iter().filter(move |(_, known)| *known == species).map(|(name, _)| name.to_owned())
}

pub fn species_named(name: &str) -> Option<Species> {
    static SPECIES: LazyLock<HashMap<String, Species>> = LazyLock::new(|| {
        let current = EnumSet::<Species>::all().iter().map(|species| (stems(&species.to_string()).concat(), species));
        current.chain(OLD_SPECIES.map(|(old, species)| (old.to_owned(), species))).collect()
    });
    SPECIES.get(&stems(name).concat()).copied()
}

/// As `plain_words`, with a class by any of its names.
pub fn describing_words(text: &str) -> Vec<String> {
    let class = |word: String| if ["mage", "magician"].contains(&word.as_str()) { "magic".to_owned() } else { word };
    plain_words(text).into_iter().map(class).collect()
}

/// The dice of each size and class, such as `large cavalry`, by its words in order.
static DESCRIBED: LazyLock<HashMap<String, Vec<DieId>>> =
    LazyLock::new(|| DieId::all().into_group_map_by(|die| unordered(&stems(&format!("{} {}", die.size, die.class)))));

pub fn is_size_and_class(text: &str) -> bool {
    text.len() <= LONGEST_NAME && DESCRIBED.contains_key(&unordered(&describing_words(text)))
}

/// The one die of a species with this size and class.
fn described(species: Species, words: &[String]) -> Option<Thing> {
    let dice = DESCRIBED.get(&unordered(&describing_words(&words.join(" "))))?;
    dice.iter().copied().filter(|die| die.is(species)).exactly_one().ok().map(Thing::Die)
}

/// The species that is named among the words, and the other words.
fn without_species(words: &[String]) -> Option<(Species, Vec<String>)> {
    let spans = (1..words.len().min(3)).flat_map(|length| (0..=words.len() - length).map(move |at| at..at + length));
    spans.into_iter().find_map(|span| {
        let species = species_named(&words[span.clone()].join(" "))?;
        Some((species, [&words[..span.start], &words[span.end..]].concat()))
    })
}

pub fn exactly(name: &str) -> Option<Thing> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let known = |words: &[String]| INDEX.get(&words.concat()).or_else(|| INDEX.get(&unordered(words))).copied();
    let plain = plain_words(name);
    let dragon = || {
        let words = plain.iter().filter(|word| !["hybrid", "dragon", "and"].contains(&word.as_str())).cloned();
        let is_hybrid = plain.iter().any(|word| word == "hybrid");
        known(&words.collect_vec())
            .filter(|thing| matches!(thing, Thing::Dragon(_)) && (!is_hybrid || thing.name().contains('/')))
    };
    known(&stems(name)).or_else(|| known(&plain)).or_else(dragon).or_else(|| {
        let (species, rest) = without_species(&plain)?;
        known(&rest).filter(|thing| thing.species() == Some(species)).or_else(|| described(species, &rest))
    })
}

#[derive(Debug, PartialEq, Eq)]
pub enum Miss {
    /// It is part of each of these names.
    Shared(Vec<Thing>),
    Near(Vec<Thing>),
}

impl Miss {
    pub fn candidates(&self) -> &[Thing] {
        let (Self::Shared(things) | Self::Near(things)) = self;
        things
    }

    pub fn refusal(&self, typed: &str) -> Refusal {
        Refusal::new(self.explain(typed)).offering(self.candidates().iter().take(MOST_OFFERED).map(Mend::to))
    }

    pub fn explain(&self, typed: &str) -> String {
        let typed = text::clip(typed, 60);
        match self {
            Self::Shared(things) => {
                format!("“{typed}” could be several dice. Say which: {}.", text::some_of(things, MOST_OFFERED))
            }
            Self::Near(things) if things.is_empty() => {
                format!("No die is called “{typed}”. Check the spelling, or look it up with /unit.")
            }
            Self::Near(things) => format!("No die is called “{typed}”. Did you mean {}?", text::listed(things, "or")),
        }
    }
}

/// Each letter that two names do not share takes an edit, and counting those is far quicker than finding the edits.
fn best_possible_likeness(typed: &str, name: &str) -> f64 {
    let slot = |letter: char| letter as usize % 128;
    let (mut unmatched, mut shared) = ([0_u8; 128], 0);
    for letter in name.chars() {
        unmatched[slot(letter)] += 1;
    }
    for letter in typed.chars() {
        if unmatched[slot(letter)] > 0 {
            unmatched[slot(letter)] -= 1;
            shared += 1;
        }
    }
    let longest = typed.chars().count().max(name.chars().count());
    1.0 - (longest - shared) as f64 / longest as f64
}

pub fn find(name: &str, wanted: impl Fn(Thing) -> bool) -> Result<Thing, Miss> {
    static WORDS: LazyLock<Vec<(Thing, Vec<String>, String)>> = LazyLock::new(|| {
        Thing::all().map(|thing| (thing, stems(thing.name()), stems(thing.name()).concat())).collect()
    });
    if let Some(thing) = exactly(name).filter(|&thing| wanted(thing)) {
        return Ok(thing);
    }
    let plain = plain_words(&text::clip(name, 60));
    let words = without_species(&plain).map_or(plain, |(_, rest)| rest);
    let (joined, things) = (words.concat(), WORDS.iter().filter(|(thing, ..)| wanted(*thing)));
    let is_part =
        |own: &[String]| !words.is_empty() && (words.iter().all(|word| own.contains(word)) || own.contains(&joined));
    let sharing = things.clone().filter(|(_, own, _)| is_part(own)).map(|(thing, ..)| *thing).collect_vec();
    if sharing.len() > 1 {
        return Err(Miss::Shared(sharing));
    }
    let hopeful = things.filter(|(_, _, own)| best_possible_likeness(&joined, own) >= NEAR);
    let scored = hopeful.map(|(thing, _, own)| (strsim::normalized_damerau_levenshtein(&joined, own), *thing));
    let near = scored.filter(|(score, _)| *score >= NEAR).sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, thing)| thing);
    Err(Miss::Near(sharing.into_iter().chain(near).unique().take(3).collect()))
}

pub fn find_die(name: &str) -> Result<DieId, Refusal> {
    match find(name, |thing| matches!(thing, Thing::Die(_))) {
        Ok(Thing::Die(die)) => Ok(die),
        Ok(other) => Err(Refusal::new(format!("{other} is not a unit or an item."))),
        Err(miss) => Err(match exactly(name) {
            Some(other) => Refusal::new(format!("{other} is not a unit or an item, so it is no part of an army.")),
            None => miss.refusal(name),
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_die_is_found_by_its_own_name() {
        for thing in Thing::all() {
            assert_eq!(exactly(thing.name()), Some(thing));
        }
    }

    #[test]
    fn other_spellings_find_the_same_die() {
        let spellings = [
            ("wolf riders", "Wolf Rider"),
            ("Goblin wolf-rider", "Wolf Rider"),
            ("Trogs: Thug", "Thug"),
            ("harpy", "Harpies"),
            ("Zombies", "Zombie"),
            ("liches", "Lich"),
            ("Bowmen", "Bowman"),
            ("Will o’ Wisps", "Will o' Wisp"),
            ("Willowling", "Willowing"),
            ("Gold Drake", "Earth Drake"),
            ("Green / Blue Wyrm", "Air/Water Wyrm"),
            ("Water Dragon Zealot", "Water Dragonzealot"),
            ("Feyland Standing Stone", "Feyland Standing Stones"),
            ("Gold Medallion", "Gold Medallion"),
            ("coral elf knight", "Knight"),
            ("rare goblin cavalry", "Leopard Rider"),
            ("common lava elf mage", "Adept"),
            ("Black / Green Hybrid Wyrm", "Death/Water Wyrm"),
            ("Hybrid Fire Drake", ""),
            ("goblin rare cavalry", "Leopard Rider"),
            ("Dwarf Thug", ""),
        ];
        for (typed, name) in spellings {
            assert_eq!(exactly(typed).map_or("", Thing::name), name, "{typed}");
        }
    }

    #[test]
    fn the_quick_likeness_hides_no_near_miss() {
        for (typed, thing) in
            ["wlofridr", "trol", "dragonfaol", "écher", ""].into_iter().cartesian_product(Thing::all().collect_vec())
        {
            let name = stems(thing.name()).concat();
            assert!(
                best_possible_likeness(typed, &name) >= strsim::normalized_damerau_levenshtein(typed, &name),
                "{typed}, {name}"
            );
        }
    }

    #[test]
    fn a_near_miss_or_a_shared_name_is_offered_and_not_taken() {
        assert!(find_die("Wolf Ridr").unwrap_err().to_string().contains("Did you mean Wolf Rider"));
        let shared = find_die("Dragonfoal").unwrap_err().to_string();
        assert!(shared.contains("Air Dragonfoal") && shared.contains("Water Dragonfoal"), "{shared}");
    }
}
