//! Lists as players type them, such as `2 Thug, Mugger`.

use std::collections::HashSet;
use std::fmt::Display;

use itertools::Itertools;

use super::words;

/// No name holds one of these.
const STOPS: [char; 5] = [',', ';', '\n', '\r', '\t'];
/// A name in a file may hold one of these, since format 1 took it.
const WIDE_COMMAS: [char; 2] = ['，', '、'];
const BULLETS: [char; 3] = ['-', '•', ' '];
/// In bytes: a name of 24 characters of any script, and its count.
const LONGEST_ENTRY: usize = 128;
/// Each is one more way to read an entry, so a list of nothing else would be slow without a limit.
const MOST_COMMAS_IN_A_NAME: usize = 3;

/// Splits at commas, semicolons and line ends, but not inside brackets.
pub fn split_list(text: &str) -> Vec<&str> {
    text.split(between_entries()).map(str::trim).filter(|entry| !entry.is_empty()).collect()
}

/// Give it each character of a list in turn.
fn between_entries() -> impl FnMut(char) -> bool {
    let mut depth = 0_u32;
    move |c: char| {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '\n' | '\r' => depth = 0,
            _ => {}
        }
        depth == 0 && (STOPS.contains(&c) || WIDE_COMMAS.contains(&c))
    }
}

/// A list with another entry in the place of one.
pub fn with_entry(entries: &[impl AsRef<str>], at: usize, entry: &str) -> String {
    entries.iter().enumerate().map(|(place, old)| if place == at { entry } else { old.as_ref() }).join(", ")
}

const NUMBER_WORDS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

/// `3`, `3x`, `x3`, `(3)` or `three`. A count too large to hold becomes the largest, for a limit to refuse.
pub fn count(word: &str) -> Option<usize> {
    let lower = word.to_lowercase();
    let bare = lower.trim_matches(['(', ')', '[', ']', ':']);
    let digits = bare.trim_matches(['x', '×', '*']);
    let digits = digits.strip_suffix(".00").or(digits.strip_suffix(".0")).unwrap_or(digits);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(digits.parse::<u32>().unwrap_or(u32::MAX) as usize);
    }
    NUMBER_WORDS.iter().position(|number| *number == bare)
}

/// Reads `3 Wolf Rider`, `3x wolf rider`, `Wolf Riders x3` and `wolf rider (3)`. No count is one.
pub fn count_and_name(entry: &str) -> (usize, String) {
    let spaced = entry.replace('(', " (").replace(['×', '*'], " x ");
    let mut parts: Vec<&str> = spaced.split_whitespace().collect();
    if let Some(&first) = parts.first()
        && count(first).is_none()
    {
        // `3xThug`, with no space.
        let digits = first.bytes().take_while(u8::is_ascii_digit).count();
        if digits > 0 && first[digits..].starts_with(['x', 'X']) {
            parts.splice(..1, [&first[..digits], &first[digits + 1..]]);
        }
    }
    let (number, mut name) = take_count(&parts);
    let is_sign = |part: &str| matches!(part, "x" | "X" | "-" | "–" | "—" | ":" | "=" | "of");
    while let [first, rest @ ..] = name
        && is_sign(first)
    {
        name = rest;
    }
    while let [rest @ .., last] = name
        && is_sign(last)
    {
        name = rest;
    }
    (number, name.join(" ").trim_end_matches(':').to_owned())
}

/// The count at either end, and the other words. A word on its own is a name.
fn take_count<'a>(parts: &'a [&'a str]) -> (usize, &'a [&'a str]) {
    let is = |word: &str, words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    let after_article = if parts.first().is_some_and(|first| is(first, &["a"])) { &parts[1..] } else { parts };
    if let [pair, of, name @ ..] = after_article
        && is(pair, &["pair", "couple"])
        && is(of, &["of"])
    {
        return (2, name);
    }
    let &[first, .., last] = parts else { return (1, parts) };
    match (count(first), count(last)) {
        (Some(number), _) => (number, &parts[1..]),
        (None, _) if matches!(first, "a" | "A" | "an" | "An") => (1, &parts[1..]),
        (None, Some(number)) => (number, &parts[..parts.len() - 1]),
        (None, None) => (1, parts),
    }
}

/// Each distinct item once, in the order first met, with how often it came.
pub fn tallied<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut tally: Vec<(T, usize)> = Vec::new();
    for item in items {
        match tally.iter_mut().find(|(earlier, _)| *earlier == item) {
            Some((_, count)) => *count += 1,
            None => tally.push((item, 1)),
        }
    }
    tally
}

/// Whether `split_list` would cut the name, or join it to the next.
pub fn breaks_a_list(name: &str) -> bool {
    split_list(&format!("{name},x")) != [name, "x"]
}

/// The counts and names in a list of names that users chose. No part of one, as in `Mark 2`, is taken for anything else.
pub fn read_counted<'a>(list: &str, names: impl IntoIterator<Item = &'a String>) -> Vec<(usize, String)> {
    let known: HashSet<String> = names.into_iter().map(|name| spelling(name)).collect();
    let (mut rest, mut entries) = (list.trim(), Vec::new());
    while !rest.is_empty() {
        let whole = possible_ends(rest).into_iter().rev().find_map(|end| {
            let entry = of_a_known_name(rest[..end].trim_end(), &known)?;
            Some((entry, &rest[end..]))
        });
        let after = if let Some((entry, after)) = whole {
            entries.push(entry);
            after
        } else {
            let (entry, after) = rest.split_once(between_entries()).unwrap_or((rest, ""));
            if !entry.is_empty() {
                entries.push(count_and_name(entry.trim_start_matches(BULLETS)));
            }
            after
        };
        rest = after.trim_start();
    }
    entries
}

/// Where the first entry of a list may end, if its name holds a bracket or a wide comma. None is at its start, so that
/// reading always moves on.
fn possible_ends(list: &str) -> Vec<usize> {
    let mut ends = Vec::new();
    for (at, c) in list.char_indices().chain([(list.len(), ',')]).take_while(|&(at, _)| at <= LONGEST_ENTRY) {
        let is_stop = STOPS.contains(&c);
        if at > 0 && (is_stop || WIDE_COMMAS.contains(&c)) {
            ends.push(at);
        }
        if is_stop || ends.len() > MOST_COMMAS_IN_A_NAME {
            break;
        }
    }
    ends
}

/// What two ways to write a name have in common. With a wide comma that is as little as a look-up needs, since each
/// half of a name that was missed would find it again.
fn spelling(name: &str) -> String {
    if !name.contains(WIDE_COMMAS) {
        return name.to_lowercase();
    }
    let parts = name.split(WIDE_COMMAS).map(|part| words(part).concat()).join("、");
    parts.trim_end_matches('s').to_owned()
}

/// Of the ways to read an entry, the plainest that gives a name whose spelling is `known`.
fn of_a_known_name(entry: &str, known: &HashSet<String>) -> Option<(usize, String)> {
    // Format 1 read these as entries of their own.
    if entry.contains(WIDE_COMMAS) && entry.split(WIDE_COMMAS).all(|part| of_a_known_name(part.trim(), known).is_some())
    {
        return None;
    }
    let readings = |entry: &str| {
        let counted = entry.split_once(' ').and_then(|(number, name)| Some((count(number)?, name.to_owned())));
        [Some((1, entry.to_owned())), counted]
    };
    let bare = entry.trim_start_matches(BULLETS);
    let mut readings = [entry, bare].into_iter().flat_map(readings).flatten().chain([count_and_name(bare)]);
    readings.find(|(_, name)| known.contains(&spelling(name)))
}

/// `2 Thug, Mugger`.
pub fn counted<T: PartialEq + Display>(items: impl IntoIterator<Item = T>) -> String {
    let entry = |(item, count): (T, usize)| if count == 1 { item.to_string() } else { format!("{count} {item}") };
    tallied(items).into_iter().map(entry).join(", ")
}

#[cfg(test)]
mod tests {
    use super::{count_and_name, split_list};

    #[test]
    fn a_count_is_read_wherever_people_put_it() {
        let entries = [
            "3 Wolf Rider",
            "3x Wolf Rider",
            "3 x Wolf Rider",
            "3×Wolf Rider",
            "3xWolf Rider",
            "Wolf Rider x3",
            "Wolf Rider x 3",
            "Wolf Rider (3)",
            "Wolf Rider(x3)",
            "Wolf Rider: 3",
            "Wolf Rider - 3",
            "three Wolf Rider",
        ];
        for entry in entries {
            assert_eq!(count_and_name(entry), (3, "Wolf Rider".to_owned()), "{entry}");
        }
    }

    #[test]
    fn a_comma_in_brackets_splits_nothing() {
        assert_eq!(split_list("Thug (old, chipped); Troll\n"), ["Thug (old, chipped)", "Troll"]);
    }
}
