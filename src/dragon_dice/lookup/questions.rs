//! The reference as text to search, and a player's question as the phrases to search it for.

use itertools::Itertools;

use super::Entry;
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::scene::Scene;
use crate::game::text;

const LONGEST_QUESTION: usize = 200;
/// They are in most questions, and say nothing of which entry answers one.
const EMPTY_WORDS: [&str; 60] = [
    "a", "about", "am", "an", "and", "any", "are", "at", "be", "by", "can", "could", "do", "does", "each", "other",
    "for", "from", "get", "happen", "happens", "has", "have", "how", "i", "if", "in", "is", "it", "its", "me", "mean",
    "means", "much", "many", "my", "of", "on", "or", "our", "that", "the", "their", "them", "there", "they", "this",
    "to", "we", "what", "whats", "when", "where", "which", "who", "why", "with", "work", "works", "you",
];

impl Entry {
    /// What it says, without its lists of dice.
    pub fn gist(self, scene: &Scene) -> String {
        self.page(scene).sheet.lines.iter().map(|line| &line.text).join(" ")
    }
}

/// Each entry that has a rule to tell, with its name, its other names and its text. A die is found by its name.
pub fn documents() -> impl Iterator<Item = (Entry, ([String; 3], f64))> {
    Entry::all().filter_map(|entry| {
        let (also, text) = match entry {
            Entry::Thing(Thing::Die(_) | Thing::Dragon(_) | Thing::Terrain(_) | Thing::Minor(_)) => return None,
            Entry::Spell(spell) => ("spell".to_owned(), spell.text.clone()),
            Entry::Sai(sai) => ("SAI".to_owned(), sai.text.clone()),
            Entry::Ability(ability) => (format!("{} ability", ability.row().species), ability.row().text.clone()),
            Entry::Species(species) => (names::old_names(species).join(", "), entry.gist(&Scene::default())),
            Entry::Rule(rule) => {
                (rule.also.join(", "), rule.lines(Scene::default().edition).iter().map(|line| &line.text).join(" "))
            }
        };
        // A general rule is long, which counts against it, and yet it answers far more questions.
        let factor = if matches!(entry, Entry::Rule(_)) { 2.0 } else { 1.0 };
        Some((entry, ([entry.name(), also, text], factor)))
    })
}

/// Its words, and each two that stand together, so that `counter attack` counts for more than either word.
pub fn phrases_of(question: &str) -> Vec<String> {
    let words = text::words(&text::clip(question, LONGEST_QUESTION));
    let is_telling = |word: &String| !EMPTY_WORDS.contains(&word.as_str());
    let pairs = words.windows(2).filter(|pair| pair.iter().all(is_telling)).map(|pair| pair.join(" "));
    words.iter().filter(|word| is_telling(word)).cloned().chain(pairs).unique().collect()
}
