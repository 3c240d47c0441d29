//! Turns whatever a player hands over into a roster.

use super::{Roster, deck, list};
use crate::game::{Refusal, text};

pub const MAX_FILE_BYTES: usize = 256 * 1024;
/// Lines, cells or tags with something in them. A sheet that lists every die there is has fewer.
const MAX_ENTRIES: usize = 20_000;

pub fn read(bytes: &[u8]) -> Result<Roster, Refusal> {
    read_into(bytes, Roster::default())
}

pub(super) fn read_into(bytes: &[u8], empty: Roster) -> Result<Roster, Refusal> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Refusal::new(format!(
            "A roster may be at most {} KiB. Send just the list of dice.",
            MAX_FILE_BYTES / 1024
        )));
    }
    let text = text::decode(bytes);
    if text.contains('\0') || bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"%PDF") {
        return Err(Refusal::new("That is not a text file. Save it as CSV or plain text, and send that."));
    }
    let entries =
        text.split([',', ';', '\n', '\t', '|', '<', '，', '、']).filter(|entry| entry.contains(char::is_alphanumeric));
    if entries.count() > MAX_ENTRIES {
        return Err(Refusal::new(format!(
            "A roster may have at most {MAX_ENTRIES} lines or cells. Send just the list of dice."
        )));
    }
    let roster = if text.trim_start().starts_with('<') {
        deck::read(&text, empty)?
    } else if text.trim_start().starts_with(['{', '[']) && serde_json::from_str::<serde_json::Value>(&text).is_ok() {
        return Err(Refusal::new("JSON is not read. List the dice one to a line, such as “2 Wolf Rider”."));
    } else {
        list::read(&text, empty)?
    };
    if roster.is_blank() {
        return Err(Refusal::new("There are no dice in that. List them one to a line, such as “2 Wolf Rider”."));
    }
    Ok(roster)
}

pub fn read_text(text: &str) -> Result<Roster, Refusal> {
    read(text.as_bytes())
}
