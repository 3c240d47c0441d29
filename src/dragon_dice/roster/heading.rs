//! The words of a list that name no die: headings, totals and descriptions.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::Role;
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::names;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heading {
    #[default]
    None,
    Name,
    Species,
    Army(Role),
    HomeTerrain,
    Frontier,
    /// Dragons, Dragonkin and the like, which sort themselves.
    Other,
    /// A class or a size. The dice under it stay in the army that they are in.
    Group,
    Total,
}

const FILLER: [&str; 14] =
    ["the", "my", "army", "proposed", "die", "dice", "pt", "point", "health", "hp", "h", "p", "list", "s"];
/// What a total can be of.
const TOTAL_WORDS: [&str; 12] =
    ["home", "campaign", "horde", "frontier", "force", "grand", "sub", "of", "unit", "cost", "game", "count"];
/// The words that a misspelt heading is held against.
const HEADING_WORDS: [&str; 7] = ["home", "campaign", "horde", "frontier", "terrain", "army", "dragon"];

fn own_words(die: DieId) -> Vec<String> {
    let species = die.species.map_or("item".to_owned(), |species| species.to_string());
    let elements: Vec<String> = die.elements.iter().map(|element| element.to_string()).collect();
    names::describing_words(&format!("{species} {} {} {}", die.size, die.class, elements.join(" ")))
}

/// Whether it only says what sort of die something is, as `uncommon heavy melee` does.
pub fn is_description(text: &str) -> bool {
    static WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        DieId::all().flat_map(own_words).chain(["unit", "troop", "equipment"].map(str::to_owned)).collect()
    });
    let words = names::describing_words(text);
    names::species_named(text).is_some() || !words.is_empty() && words.iter().all(|word| WORDS.contains(word))
}

pub fn describes(text: &str, die: DieId) -> bool {
    let own = own_words(die);
    names::species_named(text).is_some_and(|species| die.is(species))
        || names::describing_words(text).iter().all(|word| own.contains(word) || word == "unit")
}

impl Heading {
    pub fn named(label: &str) -> Option<Self> {
        let all = names::plain_words(label);
        if let [army, number] = &all[..]
            && let ("army", Ok(number @ 1..=3)) = (army.as_str(), number.parse::<usize>())
        {
            return Some(Self::Army(Role::ALL[number - 1]));
        }
        let is_filler = |word: &&str| {
            FILLER.contains(&word.trim_start_matches(|c: char| c.is_ascii_digit()))
                || word.bytes().all(|byte| byte.is_ascii_digit())
        };
        let words: Vec<&str> = all.iter().map(String::as_str).filter(|word| !is_filler(word)).collect();
        Some(match words[..] {
            ["name" | "title" | "roster" | "deck"] | ["force" | "roster" | "deck", "name"] => Self::Name,
            ["specy"] => Self::Species,
            ["home"] => Self::Army(Role::Home),
            ["campaign" | "frontier"] if !all.iter().any(|word| word == "proposed") => Self::Army(Role::Campaign),
            ["horde" | "hoard"] | ["enemy" | "opponent", "home"] => Self::Army(Role::Horde),
            ["home", "terrain"] => Self::HomeTerrain,
            ["frontier"] | ["frontier", "terrain"] => Self::Frontier,
            ["dragon" | "dragonkin" | "minor" | "terrain" | "unit" | "force" | "pool"]
            | ["minor" | "major", "terrain"]
            | ["summoning", "pool"]
            | ["dragon", "kin"] => Self::Other,
            ["total" | "subtotal" | "sum" | "size", ref of @ ..] | [ref of @ .., "total" | "subtotal" | "size"]
                if of.iter().all(|word| TOTAL_WORDS.contains(word)) =>
            {
                Self::Total
            }
            [] if !all.is_empty() => Self::Total,
            _ => return None,
        })
    }

    /// `Hrode army` is near `horde army`.
    pub fn near(label: &str) -> Option<(Self, String)> {
        let mend = |word: String| {
            let is_near =
                |known: &&str| word.len() >= 4 && strsim::damerau_levenshtein(known, &word) <= 1 + known.len() / 7;
            HEADING_WORDS.into_iter().find(is_near).map_or(word, str::to_owned)
        };
        let mended = names::plain_words(label).into_iter().map(mend).collect::<Vec<_>>().join(" ");
        Self::named(&mended).filter(|heading| *heading != Self::Total).map(|heading| (heading, mended))
    }
}
