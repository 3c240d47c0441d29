//! Lists of tables, those that wait for the reader first.

use itertools::Itertools;

use crate::chat::message::{Message, Reply};
use crate::chat::words::{address, span};
use crate::game::{Line, Sheet, text};
use crate::table::{Listed, Summary, TableStage};

pub fn games_of_player(tables: &[Listed]) -> Reply {
    list("Your games", tables)
}

pub fn games_here(tables: &[Listed]) -> Reply {
    list("Open tables on this server", tables)
}

fn list(title: &str, tables: &[Listed]) -> Reply {
    let waits_for_others = |table: &&Listed| !table.summary.as_ref().is_some_and(|summary| summary.is_viewers_move);
    let mut sheet = Sheet::titled(title);
    for table in tables.iter().sorted_by_key(waits_for_others) {
        sheet.lines.push(match &table.summary {
            Some(summary) => line(summary),
            None => Line::plain("A damaged table. Close it there with /table."),
        });
        sheet.lines.push(Line::link(address(table.place)));
    }
    if tables.is_empty() {
        sheet.lines.push(Line::plain("There are none. Start one with /setup."));
    }
    Reply::Private(Message::showing(sheet))
}

fn line(summary: &Summary) -> Line {
    let progress = match &summary.progress {
        TableStage::Paused => "paused".to_owned(),
        TableStage::FreeSeat => "has a free seat".to_owned(),
        TableStage::Waiting { waited, .. } if summary.is_viewers_move => format!("waiting {} for you", span(*waited)),
        TableStage::Waiting { name, waited } => format!("waiting {} for {name}", span(*waited)),
        TableStage::UnderWay => "under way".to_owned(),
    };
    let text = format!(
        "{}, {}: {progress}",
        summary.arranger.as_deref().or(summary.title).unwrap_or("A game"),
        text::listed(&summary.names, "and")
    );
    if summary.is_viewers_move { Line::strong(text) } else { Line::plain(text) }
}
