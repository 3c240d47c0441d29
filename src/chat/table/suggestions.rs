//! Answers that fit what a player has begun to type.

use itertools::Itertools;

use crate::chat::words::fits;
use crate::game::Verb;
use crate::store::UserId;
use crate::table::Table;

const MOST_SEARCHED: usize = 2000;
const MOST_SHOWN: usize = 25;
const LONGEST: usize = 100;

/// The user's choices that the verb can make, as labels.
pub fn suggestions(table: &Table, user: UserId, verb: Option<Verb>, typed: &str) -> Vec<String> {
    let Some(question) = table.seat_of(user).and_then(|seat| table.question(seat)) else { return Vec::new() };
    let answers = match verb.map(|verb| question.with_verb(verb)) {
        Some(offers) if question.is_single() || offers.is_empty() => {
            offers.into_iter().map(|pick| vec![pick]).collect()
        }
        _ => question.answers(MOST_SEARCHED),
    };
    let mut labels = Vec::new();
    if !question.is_single() {
        labels.extend(question.read("all").map(|_| "All".to_owned()));
        labels.extend(question.read(typed).map(|picks| question.describe(&picks)));
    }
    let labels = labels.into_iter().chain(answers.iter().map(|picks| question.describe(picks)));
    labels.filter(|label| label.chars().count() <= LONGEST && fits(label, typed)).unique().take(MOST_SHOWN).collect()
}
