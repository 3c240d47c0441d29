//! A player's results.

use super::button::ButtonId;
use super::message::{Button, Message};
use super::words::span;
use crate::game::{Line, Sheet, text};
use crate::league::{PlayerRecord, Rating, WinsAndLosses};

const MOST_LISTED: usize = 8;

fn counted(WinsAndLosses { won, drawn, lost }: WinsAndLosses) -> String {
    let drawn = if drawn > 0 { format!(", {drawn} drawn") } else { String::new() };
    format!("{won} won{drawn}, {lost} lost")
}

fn listed(groups: &[(String, WinsAndLosses)]) -> Vec<Line> {
    let shown = groups.iter().take(MOST_LISTED).map(|(name, own)| Line::plain(format!("{name}: {}", counted(*own))));
    let more = (groups.len() > MOST_LISTED).then(|| Line::detail(format!("and {} more", groups.len() - MOST_LISTED)));
    shown.chain(more).collect()
}

fn rating(Rating { value, doubt, games }: Rating) -> Line {
    Line::plain(match games {
        0 => "Rating: none until a rated game has been played.".to_owned(),
        _ => format!("Rating: {value:.0}, give or take {doubt:.0}, from {}.", text::plural(games as u64, "rated game")),
    })
}

/// `is_own` if its player is the one who asked.
pub fn record(record: &PlayerRecord, name: &str, against: Option<&str>, is_own: bool) -> Message {
    let mut sheet = Sheet::titled(match against {
        Some(other) => format!("{name} against {other}"),
        None => format!("The record of {name}"),
    });
    for (whom, own) in [("people", record.against_people), ("the computer", record.against_computer)] {
        match against {
            _ if own.games() == 0 => {}
            Some(_) => sheet.lines.push(Line::strong(counted(own))),
            None => sheet.lines.push(Line::strong(format!("Against {whom}: {}", counted(own)))),
        }
    }
    if sheet.lines.is_empty() {
        sheet.lines.push(Line::plain("There is no finished game to show in this server yet. Start one with /setup."));
    }
    sheet.lines.extend(record.usual_wait.map(|wait| Line::plain(format!("Usual time to move: {}.", span(wait)))));
    sheet.lines.extend(record.rating.map(rating));
    sheet.section("By species", listed(&record.by_species));
    sheet.section("By roster", listed(&record.by_roster));
    if against.is_none() {
        sheet.section("Head to head", listed(&record.head_to_head));
    }
    sheet.footer.push_str("Finished games of Dragon Dice in this server.");
    if record.rating.is_some() {
        sheet.footer.push_str(" Games with the computer, hints, a correction or a replaced player are not rated. League games have no hints, and /setup takes hints:False.");
    }
    let wants = record.rating.is_none();
    let switch = Button::quiet(&ButtonId::Rating(wants), if wants { "Give me a rating" } else { "Hide my rating" });
    Message::showing(sheet).with_buttons(is_own.then_some(switch))
}
