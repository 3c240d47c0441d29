//! Small helpers for words that players write and read.

mod list;

use std::fmt::Display;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use itertools::Itertools;

use super::Refusal;
pub use list::{breaks_a_list, count, count_and_name, counted, read_counted, split_list, tallied, with_entry};

const MOST_FILE_KIB: usize = 256;
/// Each `.`, `[` or `{` can open a table, which costs the parser a kilobyte.
const MOST_TABLE_MARKS: usize = 10_000;
/// A parser quotes the key or the value that it did not expect, however long that is.
const LONGEST_PARSE_ERROR: usize = 500;
/// A look-up reads no more of a name than this.
pub const LONGEST_LOOKUP: usize = 60;

/// Refuses text of more than `most` characters. `what` begins the sentence.
pub fn require_short(what: &str, text: &str, most: usize) -> Result<(), Refusal> {
    let length = text.chars().count();
    if length > most {
        return Err(Refusal::new(format!("{what} may have at most {most} characters, and that has {length}.")));
    }
    Ok(())
}

pub fn require_small_file(bytes: usize, most_bytes: usize) -> Result<(), Refusal> {
    if bytes > most_bytes {
        let (size, most) = (bytes.div_ceil(1024), most_bytes >> 10);
        return Err(Refusal::new(format!("A file may be at most {most} KiB, and that one is {size} KiB.")));
    }
    Ok(())
}

/// It counts characters, since decoding can make a file's bytes more than were sent.
pub fn require_small_toml(file: &str) -> Result<(), Refusal> {
    require_small_file(file.chars().count(), MOST_FILE_KIB << 10)?;
    if file.matches(['.', '[', '{']).count() > MOST_TABLE_MARKS {
        return Err(Refusal::new(format!(
            "A file may have at most {MOST_TABLE_MARKS} opening brackets and full stops in all."
        )));
    }
    Ok(())
}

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
    toml::from_str(file).or_else(|error| {
        // Phones and word processors put in curly quotes and hard spaces, and a copy from chat brings its code fence.
        let mended = file.replace(['“', '”'], "\"").replace('\u{a0}', " ").replace("```", "#");
        toml::from_str(&mended).map_err(|_| parse_error(file, &error))
    })
}

fn parse_error(file: &str, error: &toml::de::Error) -> String {
    let start = error.span().unwrap_or_default().start;
    let line = 1 + file.bytes().take(start).filter(|&byte| byte == b'\n').count();
    let cause =
        error.message().trim_end().replace('\n', "; ").replace("expected u8", "expected a number from 0 to 255");
    format!("line {line}: {}", clip(&cause, LONGEST_PARSE_ERROR))
}

/// The item with this name, in any case and with or without a plural. A near miss is offered, and never taken.
pub fn find_named<'a, T>(
    items: &'a [T],
    typed: &str,
    name: impl Fn(&T) -> &String,
    sort: &str,
) -> Result<&'a T, Refusal> {
    let typed = clip(typed, LONGEST_LOOKUP);
    // Two names may differ only in their spaces.
    if let Some(exact) = items.iter().find(|item| *name(item) == typed) {
        return Ok(exact);
    }
    let wanted: String = letters(&typed).collect();
    let find = |wanted: &str| items.iter().find(|item| letters(name(item)).eq(wanted.chars()));
    if let Some(found) = find(&wanted).or_else(|| find(wanted.strip_suffix('s')?)) {
        return Ok(found);
    }
    let has_each_word = |item: &&T| {
        let own = words(name(item));
        let is_own = |word: &String| own.iter().any(|own| own == word || word.strip_suffix('s') == Some(own));
        !wanted.is_empty() && words(&typed).iter().all(is_own)
    };
    if let Ok(only) = items.iter().filter(has_each_word).exactly_one() {
        return Ok(only);
    }
    let likeness = |name: &str| strsim::jaro_winkler(&wanted, &letters(name).collect::<String>());
    let closeness = |item: &T| likeness(name(item)) + f64::from(has_each_word(&item));
    let ranked = items.iter().map(|item| (closeness(item), name(item))).sorted_by(|a, b| b.0.total_cmp(&a.0));
    let nearest = ranked.take(4).map(|(_, name)| name).join(", ");
    Err(Refusal::new(format!("There is no {sort} called “{typed}”. The nearest are: {nearest}.")))
}

/// Letters and digits in lower case. Greek has two small sigmas for one capital.
fn letters(text: &str) -> impl Iterator<Item = char> {
    let lower = text.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric());
    lower.map(|c| if c == 'ς' { 'σ' } else { c })
}

/// Lower-case words, without punctuation.
pub fn words(text: &str) -> Vec<String> {
    let lower = text.to_lowercase().replace(['\'', '’', '‘', '`', '´'], "");
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether each typed word begins a word of the name.
pub fn abbreviates(typed: &str, name: &str) -> bool {
    let own = words(name);
    words(typed).iter().all(|want| own.iter().any(|word| word.starts_with(want)))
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

/// The same, cut between words.
pub fn abridge(text: &str, most: usize) -> String {
    let clipped = clip(text, most);
    match clipped.rsplit_once(' ') {
        Some((whole_words, _)) if clipped != text => format!("{}…", whole_words.trim_end_matches([',', ';', ':', '.'])),
        _ => clipped,
    }
}

/// Puts plain letters, digits and signs for the full-width ones of East Asian keyboards.
pub fn narrowed(text: &str) -> String {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')).unwrap_or(c),
        '\u{3000}' => ' ',
        _ => c,
    };
    text.chars().map(narrow).collect()
}

/// A name that a user chose, on one line and of a length that fits a button.
pub fn tidy_name(name: &str, most: usize) -> String {
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    let one_line = name.replace(is_hidden, " ").split_whitespace().join(" ");
    // The words that end a game or a fight must appear in no other message.
    clip(&one_line.replace("Game over", "Game-over").replace("Fight over", "Fight-over"), most)
}

/// For a name in a file. It may be no stricter than format 1 was for either game.
pub fn name_fault(name: &str, most: usize) -> Option<String> {
    let is_tidy = name.chars().count() <= most && !words(name).is_empty() && name == tidy_name(name, most);
    if is_tidy && !name.contains([',', ';', '(']) {
        return None;
    }
    Some(format!("needs a name of 1 to {most} characters, with plain single spaces and no commas or brackets"))
}

/// Of a board's column, counted from 0.
pub fn column_letter(column: i8) -> char {
    char::from(b'a'.wrapping_add_signed(column))
}

/// `a1` for the first column and row.
pub fn square_name((column, row): (i8, i8)) -> String {
    format!("{}{}", column_letter(column), row + 1)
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
    if chance > 1e-12 && chance < 0.005 {
        "<1%".to_owned()
    } else if (0.995..1.0 - 1e-9).contains(&chance) {
        ">99%".to_owned()
    } else {
        format!("{:.0}%", 100.0 * chance.max(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::{find_named, from_toml};

    #[test]
    fn a_name_is_found_in_any_case_and_in_the_plural() {
        let names = ["Hare's Foot", "ΟΔΟΣ", "Rat", "Rats"].map(str::to_owned);
        let found = |typed| find_named(&names, typed, |name| name, "thing").map(String::as_str).ok();
        assert_eq!(
            ["hares-foots", "οδος", "RATS", "Hare"].map(found),
            [Some("Hare's Foot"), Some("ΟΔΟΣ"), Some("Rats"), None]
        );
    }

    #[test]
    fn a_parse_error_is_short_however_long_the_value() {
        let file = format!("\nsides = '{}'", "x".repeat(100_000));
        let error = from_toml::<std::collections::BTreeMap<String, u8>>(&file).unwrap_err();
        assert!(error.starts_with("line 2: invalid type") && error.len() < 600, "{error}");
    }
}
