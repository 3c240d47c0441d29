//! Takes off what forums, chat and Markdown put around a list.

use crate::dragon_dice::roster::heading::Heading;
use crate::game::text;

const FORUM_TAGS: [&str; 16] = [
    "b", "i", "u", "list", "ul", "ol", "li", "color", "size", "font", "center", "code", "quote", "spoiler", "h1", "h2",
];

/// What may follow the opening of a block of code, and is no title.
const FENCE_LANGUAGES: [&str; 6] = ["csv", "tsv", "text", "txt", "md", "markdown"];

/// `[*]` begins an entry, so it parts it from the one before.
fn without_forum_tags(line: &str) -> String {
    let mut pieces = line.split('[');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let tag = piece.split_once(']');
        let name = tag.and_then(|(tag, _)| tag.trim_start_matches('/').split('=').next()).map(str::to_lowercase);
        match (name.as_deref(), tag) {
            (Some("*" | "li"), Some((_, rest))) => plain.extend([",", rest]),
            (Some(name), Some((_, rest))) if FORUM_TAGS.contains(&name) => plain.push_str(rest),
            _ => plain.extend(["[", piece]),
        }
    }
    plain
}

/// The line without what is struck out, and each part that is.
pub fn without_struck(line: &str) -> (String, Vec<String>) {
    let marked = line.replace("[s]", "~~").replace("[/s]", "~~");
    let pieces: Vec<&str> = marked.split("~~").collect();
    if pieces.len().is_multiple_of(2) {
        return (line.to_owned(), Vec::new());
    }
    let struck = pieces.iter().skip(1).step_by(2).filter(|piece| !text::words(piece).is_empty());
    (pieces.iter().step_by(2).copied().collect(), struck.map(|&piece| piece.to_owned()).collect())
}

pub fn is_crossed_off(line: &str) -> bool {
    line.contains(['❌', '❎', '✗', '✘', '🚫', '⛔'])
}

/// `Pelter |||`. Bars on both sides are a table's, or a spoiler's.
pub fn ends_in_strokes(line: &str) -> bool {
    line.trim_end().ends_with("||") && !line.trim_end_matches(['|', ' ']).contains('|')
}

/// Takes off bullets, emojis, numbering and emphasis.
pub fn undecorated(line: &str) -> String {
    if line.trim().strip_prefix("```").is_some_and(|language| FENCE_LANGUAGES.contains(&language)) {
        return String::new();
    }
    let line = without_forum_tags(line).replace("**", "").replace("__", "").replace(['\u{fe0f}', '\u{20e3}'], "");
    let mut line = line.trim_start();
    // An emoji that was copied as its name, such as `:crossed_swords:`.
    if let Some((name, rest)) = line.strip_prefix(':').and_then(|line| line.split_once(':'))
        && !name.contains(' ')
    {
        line = rest;
    }
    let line = line.trim_start_matches(|c: char| !c.is_alphanumeric() && !"([{".contains(c));
    let numbered = line
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix(['.', ')'])
        .filter(|rest| rest.starts_with(' '));
    numbered.unwrap_or(line).trim_end_matches(['*', '=', '#', '-', '|', ' ']).trim().to_owned()
}

/// A line that has lost its line breaks, parted again before each heading that has a colon.
pub fn at_headings(line: &str) -> Vec<&str> {
    const LONGEST_LABEL: usize = 30;
    let label_start = |colon: usize| {
        let near = line.ceil_char_boundary(colon.saturating_sub(LONGEST_LABEL));
        let starts = line[near..colon].rmatch_indices(' ').map(|(at, _)| near + at + 1).take(2);
        let is_label = |&start: &usize| {
            let label = &line[start..colon];
            text::words(label).iter().all(|word| word.chars().all(char::is_alphabetic))
                && Heading::named(label)
                    .is_some_and(|heading| heading != Heading::Total || label.eq_ignore_ascii_case("total"))
        };
        let start = starts.filter(is_label).last()?;
        // The first words of the line may be the rest of this label.
        (start > LONGEST_LABEL || Heading::named(&line[..colon]).is_none()).then_some(start)
    };
    let mut starts: Vec<usize> = line.match_indices(':').filter_map(|(colon, _)| label_start(colon)).collect();
    starts.insert(0, 0);
    starts.push(line.len());
    starts.sort_unstable();
    starts.windows(2).map(|ends| &line[ends[0]..ends[1]]).collect()
}
