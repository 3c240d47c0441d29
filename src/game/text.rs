//! Small helpers for words that players write and read.

use std::fmt::Display;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use itertools::Itertools;

use super::Refusal;

/// UTF-8 or UTF-16, with or without a BOM, or else Windows-1252. Line ends become `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let zeros = |start: usize| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let encoding = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None if zeros(1) > bytes.len() / 4 => UTF_16LE,
        None if zeros(0) > bytes.len() / 4 => UTF_16BE,
        None if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        None => WINDOWS_1252,
    };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{1a}', '\u{feff}', '\u{200b}'], "")
}

/// An error names its line but does not quote it, since the line may hold a secret.
pub fn from_toml<T: serde::de::DeserializeOwned>(file: &str) -> Result<T, String> {
    let read = |file: &str| {
        toml::from_str(file).map_err(|error| {
            let line =
                1 + file.bytes().take(error.span().map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count();
            format!(
                "line {line}: {}",
                error
                    .message()
                    .trim_end()
                    .replace('\n', "; ")
                    .replace("expected u8", "expected a number from 0 to 255")
            )
        })
    };
    // Phones and word processors put in curly quotes and hard spaces, and a copy from chat brings its code fence.
    let mended = || file.replace(['“', '”'], "\"").replace('\u{a0}', " ").replace("```", "#");
    read(file).or_else(|error| read(&mended()).map_err(|_| error))
}

/// The item with this name, in any case and with or without a plural. A near miss is offered, and never taken.
pub fn find_named<'a, T>(
    items: &'a [T],
    typed: &str,
    name: impl Fn(&T) -> &String,
    sort: &str,
) -> Result<&'a T, Refusal> {
    let (wanted, key) = (words(&clip(typed, 60)).concat(), |item: &T| words(name(item)).concat());
    let found = items
        .iter()
        .find(|item| key(item) == wanted)
        .or_else(|| items.iter().find(|item| Some(key(item).as_str()) == wanted.strip_suffix('s')));
    found.ok_or_else(|| {
        let nearest = items
            .iter()
            .map(|item| (strsim::jaro_winkler(&wanted, &key(item)), name(item)))
            .sorted_by(|a, b| b.0.total_cmp(&a.0));
        Refusal::new(format!(
            "There is no {sort} called “{}”. The nearest are: {}.",
            clip(typed, 60),
            nearest.take(4).map(|(_, name)| name).join(", ")
        ))
    })
}

/// Lower-case words, without punctuation.
pub fn words(text: &str) -> Vec<String> {
    let lower = text.to_lowercase().replace(['\'', '’', '‘', '`', '´'], "");
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Splits at commas, semicolons and line ends, but not inside brackets.
pub fn split_list(text: &str) -> Vec<&str> {
    let mut depth = 0_u32;
    let at_separator = |c: char| {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '\n' | '\r' => depth = 0,
            _ => {}
        }
        depth == 0 && matches!(c, ',' | ';' | '\n' | '\r' | '\t' | '，' | '、')
    };
    text.split(at_separator).map(str::trim).filter(|entry| !entry.is_empty()).collect()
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
    let is_sign = |part: &&str| matches!(*part, "x" | "X" | "-" | "–" | "—" | ":" | "=" | "of");
    if let Some(first) = parts.first().copied().filter(|first| count(first).is_none()) {
        // `3xThug`, with no space.
        let digits = first.bytes().take_while(u8::is_ascii_digit).count();
        if digits > 0 && first[digits..].starts_with(['x', 'X']) {
            parts.splice(..1, [&first[..digits], &first[digits + 1..]]);
        }
    }
    let mut number = None;
    if parts.len() > 1 {
        if let Some(found) = count(parts[0]).or(matches!(parts[0], "a" | "A" | "an" | "An").then_some(1)) {
            number = Some(found);
            parts.remove(0);
        } else if let Some(found) = parts.last().and_then(|last| count(last)) {
            number = Some(found);
            parts.pop();
        }
    }
    while parts.first().is_some_and(is_sign) {
        parts.remove(0);
    }
    while parts.last().is_some_and(is_sign) {
        parts.pop();
    }
    (number.unwrap_or(1), parts.join(" ").trim_end_matches(':').to_owned())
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

/// `2 Thug, Mugger`.
pub fn counted<T: PartialEq + Display>(items: impl IntoIterator<Item = T>) -> String {
    let entry = |(item, count): (T, usize)| if count == 1 { item.to_string() } else { format!("{count} {item}") };
    tallied(items).into_iter().map(entry).join(", ")
}

/// `a, b and c`, with `last` as the joining word.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The first few, and how many more there are.
pub fn some_of<T: Display>(items: &[T], most: usize) -> String {
    let shown = items.iter().take(most).join("; ");
    if items.len() > most { format!("{shown}; and {} more", items.len() - most) } else { shown }
}

/// At most `most` characters, ending in an ellipsis if any were cut.
pub fn clip(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}

/// A name that a user chose, on one line and of a length that fits a button.
pub fn tidy_name(name: &str, most: usize) -> String {
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    // The words that end a game or a fight must appear in no other message.
    clip(
        &name
            .replace(is_hidden, " ")
            .split_whitespace()
            .join(" ")
            .replace("Game over", "Game-over")
            .replace("Fight over", "Fight-over"),
        most,
    )
}

pub fn plural(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// Never rounds a chance up to certainty or down to nothing.
pub fn percent(chance: f64) -> String {
    match chance {
        _ if chance > 1e-12 && chance < 0.005 => "<1%".to_owned(),
        _ if (0.995..1.0 - 1e-9).contains(&chance) => ">99%".to_owned(),
        _ => format!("{:.0}%", 100.0 * chance.max(0.0)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
