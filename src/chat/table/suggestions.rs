//! Answers that fit what a player has begun to type.

use itertools::Itertools;

use crate::dragon_dice::catalog::SpellId;
use crate::game::{Label, Question, Shortcut, Shown, Sort, Verb, text};
use crate::store::UserId;
use crate::table::Table;

const MOST_SEARCHED: usize = 2000;
pub const MOST_SUGGESTIONS: usize = 25;
pub const LONGEST_SUGGESTION: usize = 100;

/// Discord counts UTF-16 units, and refuses the whole list for one that does not fit.
pub fn can_be_suggested(text: &str) -> bool {
    (1..=LONGEST_SUGGESTION).contains(&text.encode_utf16().count())
}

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
    let fits = |label: &String| can_be_suggested(label) && text::abbreviates(typed, label);
    labels.filter(fits).unique().take(MOST_SUGGESTIONS).collect()
}

/// The list of spells as typed, with its last entry completed. Before the roll, only their names are known.
pub fn spell_lists(table: &Table, user: UserId, typed: &str) -> Vec<String> {
    let mut entries = text::split_list(typed);
    let last = if typed.trim_end().ends_with([',', ';']) { "" } else { entries.pop().unwrap_or_default() };
    let (spell, target) = last.split_once(" on ").unwrap_or((last, ""));
    let (times, spell) = text::count_and_name(spell);
    let castings = match table.seat_of(user).and_then(|seat| table.question(seat)) {
        Some(question) if question.topic.sort == Sort::Spell => castings_on_offer(&question),
        _ => SpellId::all().filter(|spell| spell.does.is_some()).map(|spell| spell.to_string()).sorted().collect(),
    };
    let completed = |casting: &String| {
        let (head, on) = casting.split_once(" on ").unwrap_or((casting, target));
        let head = if times > 1 { format!("{} ×{times}", text::count_and_name(head).1) } else { head.to_owned() };
        let entry = if on.is_empty() { head } else { format!("{head} on {on}") };
        text::abbreviates(&format!("{spell} {target}"), &entry)
            .then(|| entries.iter().copied().chain([entry.as_str()]).join(", "))
    };
    castings.iter().filter_map(completed).unique().collect()
}

/// Each spell with each of its targets, the sensible first.
fn castings_on_offer(question: &Question) -> Vec<String> {
    let place = |label: &&Label| match label.shown {
        Shown::InList(place) => (false, place),
        _ => (label.warning.is_some(), usize::MAX),
    };
    let labels = question.offers.iter().map(|offer| &offer.choice);
    labels
        .filter(|label| label.shortcut == Some(Shortcut::Several))
        .sorted_by_key(place)
        .map(|label| label.text.clone())
        .collect()
}
