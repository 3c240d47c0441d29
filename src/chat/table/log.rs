//! A table's history, by the page and as a file.

use super::deeds;
use super::taps::{button, quiet};
use crate::chat::button::{PlainTap, Tap};
use crate::chat::message::{Look, Message, Reply};
use crate::game::{Line, Sheet, Tone};
use crate::table::{LogEntry, Table, TableDeed};

pub(super) fn page(table: &Table, page: u32, pages: u32, entries: &[LogEntry]) -> Message {
    let mut sheet = Sheet::titled(format!("Log, page {page} of {pages}"));
    sheet.footer.push_str("Faces and arithmetic are in the export.");
    for entry in entries {
        sheet.lines.push(Line::strong(format!("#{} {}", entry.number, deeds::sentence(&entry.deed))));
        for line in deeds::particulars(&entry.deed).iter().chain(&entry.lines).filter(|line| line.tone != Tone::Detail)
        {
            // A log that is read later must not pass for the message that ends the game.
            sheet
                .lines
                .push(Line::plain(line.text.replace("Game over", "The end").replace("Fight over", "The fight ends")));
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

pub fn export(table: &Table, file: String) -> Reply {
    let note = if table.is_open() {
        "The seed is left out until the table closes."
    } else {
        "Check its dice with: dragon-dice-bot verify log.json"
    };
    Reply::Private(Message::plain(format!("The whole log. {note}")).with_file("log.json", file))
}
