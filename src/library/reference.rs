//! Answers to a question about the rules, from the whole text of the reference.

use std::sync::OnceLock;

use itertools::Itertools;

use super::Result;
use crate::dragon_dice::lookup::{self, Entry};
use crate::store::TextIndex;

const MOST_ANSWERS: usize = 10;

/// The best first. An entry of that very name leads.
pub fn answers_to(question: &str) -> Result<Vec<Entry>> {
    static INDEX: OnceLock<(Vec<Entry>, TextIndex)> = OnceLock::new();
    let (entries, index) = if let Some(built) = INDEX.get() {
        built
    } else {
        let (entries, documents): (Vec<_>, Vec<_>) = lookup::documents().into_iter().unzip();
        let index = TextIndex::of(documents.into_iter())?;
        INDEX.get_or_init(|| (entries, index))
    };
    let found = index.search(&lookup::phrases_of(question))?;
    let answers = lookup::find(None, question).into_iter().chain(found.into_iter().map(|number| entries[number]));
    Ok(answers.unique_by(|entry| entry.key()).take(MOST_ANSWERS).collect())
}
