//! The reference as text to search, and a player's question as the phrases to search it for.

use itertools::Itertools;

use super::Entry;
use crate::dragon_dice::names;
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

/// Its other names, and the lines that tell its rule. A die has none, and is found by its name.
fn searchable(entry: Entry) -> (String, Vec<String>) {
    match entry {
        Entry::Thing(_) => (String::new(), Vec::new()),
        Entry::Spell(spell) => (String::new(), vec![spell.text.clone()]),
        Entry::Sai(sai) => (String::new(), vec![sai.text.clone()]),
        Entry::Ability(ability) => (format!("{} ability", ability.row().species), vec![ability.row().text.clone()]),
        Entry::Species(species) => (names::old_names(species).join(", "), vec![entry.gist(&Scene::default())]),
        Entry::Rule(rule) => {
            (rule.also.join(", "), rule.lines(Scene::default().edition).into_iter().map(|line| line.text).collect())
        }
    }
}

/// Each sentence is searched by itself, under its entry's names, so that a long entry is not at a disadvantage.
pub fn documents() -> Vec<(Entry, ([String; 3], f64))> {
    let mut documents = Vec::new();
    for entry in Entry::all() {
        let (also, lines) = searchable(entry);
        // A general rule answers far more questions than a spell or an SAI.
        let factor = if matches!(entry, Entry::Rule(_)) { 2.0 } else { 1.0 };
        for sentence in lines.iter().flat_map(|line| line.split(". ")).filter(|part| part.contains(' ')) {
            documents.push((entry, ([entry.name(), also.clone(), sentence.to_owned()], factor)));
        }
    }
    documents
}

/// Its words, and each two that stand together, so that `counter attack` counts for more than either word.
pub fn phrases_of(question: &str) -> Vec<String> {
    let words = text::words(&text::clip(question, LONGEST_QUESTION));
    let is_telling = |word: &String| !EMPTY_WORDS.contains(&word.as_str());
    let pairs = words.windows(2).filter(|pair| pair.iter().all(is_telling)).map(|pair| pair.join(" "));
    words.iter().filter(|word| is_telling(word)).cloned().chain(pairs).unique().collect()
}
