//! A table's history, by the page and as a file.

use itertools::Itertools;

use super::deeds;
use super::taps::{button, quiet};
use crate::chat::button::{PlainTap, Tap};
use crate::chat::message::{Look, Message, Reply};
use crate::game::{Line, Sheet, Tone};
use crate::table::{By, LogEntry, Table, TableDeed};

/// What fits two messages.
const MOST_DETAIL: usize = 9000;

/// A log that is read later must not pass for the message that ends the game.
pub fn retold(text: &str) -> String {
    text.replace("Game over", "The end").replace("Fight over", "The fight ends")
}

/// Every die's name and all the arithmetic, and then what each rule that came up means.
pub(super) fn details(table: &Table, entries: &[LogEntry]) -> Message {
    let (mut sheet, mut length) = (Sheet::titled("Details"), 0);
    let own = |entry: &LogEntry| match entry.deed {
        TableDeed::Answered { by: By::Order, choice: Some(_), .. } => vec![Line::detail(deeds::sentence(&entry.deed))],
        _ => deeds::told(&entry.deed),
    };
    for line in entries.iter().flat_map(|entry| own(entry).into_iter().chain(entry.lines.clone())) {
        length += line.text.len();
        if length > MOST_DETAIL {
            sheet.footer.push_str("There is more, which /log has.");
            break;
        }
        sheet.lines.push(Line { text: retold(&line.text), ..line });
    }
    let terms = entries.iter().flat_map(|entry| &entry.terms).unique();
    let meanings = terms.filter_map(|term| table.rules().explain(term));
    sheet.section("Explain", meanings.map(|(name, meaning)| Line::plain(format!("{name}: {meaning}"))));
    Message::showing(sheet)
}

pub(super) fn page(table: &Table, page: u32, pages: u32, entries: &[LogEntry]) -> Message {
    let mut sheet = Sheet::titled(format!("Log, page {page} of {pages}"));
    sheet.footer.push_str("Faces and arithmetic are in the export.");
    for entry in entries {
        sheet.lines.push(Line::strong(format!("#{} {}", entry.number, deeds::sentence(&entry.deed))));
        for line in deeds::particulars(&entry.deed).iter().chain(&entry.lines).filter(|line| line.tone != Tone::Detail)
        {
            sheet.lines.push(Line::plain(retold(&line.text)));
        }
    }
    let mut buttons = Vec::new();
    if page > 1 {
        buttons.push(button(table, Tap::Log { page: page - 1 }, "Earlier", Look::Quiet));
    }
    if page < pages {
        buttons.push(button(table, Tap::Log { page: page + 1 }, "Later", Look::Quiet));
    }
    buttons.push(quiet(table, PlainTap::Export, "Export"));
    Message::showing(sheet).with_buttons(buttons)
}

pub fn exported_entry(entry: LogEntry) -> LogEntry {
    let lines = [deeds::particulars(&entry.deed), entry.lines].concat();
    LogEntry { deed: TableDeed::Worded(deeds::sentence(&entry.deed)), lines, ..entry }
}

pub fn export(file: String, is_open: bool) -> Reply {
    let note = if is_open {
        "The seed is left out until the table closes."
    } else {
        "Check its dice with: dragon-dice-bot verify log.json"
    };
    Reply::Private(Message::plain(format!("The whole log. {note}")).with_file("log.json", file))
}
