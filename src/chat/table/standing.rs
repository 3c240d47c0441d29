//! How a table stands: what it waits for, its free seats, and its settings.

use itertools::Itertools;

use super::deeds::each_option;
use super::taps::{button, quiet};
use crate::chat::button::{PlainTap, Tap};
use crate::chat::message::{Call, Look, Message};
use crate::chat::words::span;
use crate::game::{Line, Seat, text};
use crate::table::time::SILENCE;
use crate::table::{Occupant, Status, TURNS_IN_A_BANK, Table};

pub fn status(status: &Status) -> String {
    let plain = match status {
        Status::Closed => "This table has closed. Start a new one with /setup.",
        Status::Paused => "The table is paused. Any player can resume it with /table action:resume.",
        Status::Filling => "The table is waiting for players. Take a seat with /join.",
        Status::Stuck => {
            "This game has met a fault of mine, which is logged for the bot's host. Whoever answered last can /undo, to get past it."
        }
        Status::Idle => "Nobody is being asked anything just now.",
        Status::Waiting(awaited) => {
            let each = awaited.iter().map(|awaited| {
                format!(
                    "{}: “{}”",
                    awaited.name.as_deref().unwrap_or("someone to /join the free seat"),
                    awaited.question
                )
            });
            return format!("The game is waiting for {}", text::listed(each, "and for"));
        }
    };
    plain.to_owned()
}

pub(super) fn free_seats(table: &Table) -> Message {
    let (mut seated, mut invited, mut vacant) = (Vec::new(), Vec::new(), 0_u64);
    for (occupant, name) in table.occupants() {
        match occupant {
            Occupant::Person(_) | Occupant::Computer(_) => seated.push(name),
            Occupant::KeptFor(user) => invited.push(user),
            Occupant::Nobody => vacant += 1,
            Occupant::Departed => {}
        }
    }
    let awaited = text::plural(vacant + invited.len() as u64, "more player");
    let mut message = Message::plain(format!("Seated: {}. Waiting for {awaited}.", text::listed(seated, "and")));
    if table.rules().has_game_master() && table.occupants().next().is_some_and(|(master, _)| master.is_vacant()) {
        message.lines.push(Line::plain("The free seat is the game master's."));
    }
    if !invited.is_empty() {
        let text = "A seat is kept for you.".to_owned();
        message.call = Some(Call { users: invited, notifies: true, text, details: Vec::new() });
    }
    let mut buttons = vec![
        button(table, Tap::Plain(PlainTap::Join), "Join", Look::Main),
        quiet(table, PlainTap::Computer, "Seat the computer"),
        quiet(table, PlainTap::Leave, "Leave"),
    ];
    if !table.rules().order_kinds().is_empty() {
        buttons.push(quiet(table, PlainTap::Fast, "Fast play"));
    }
    message.with_buttons(buttons)
}

/// How a league game's time runs.
pub fn bank_rule(each_turn: i64) -> String {
    let (each, full) = (span(each_turn), span(TURNS_IN_A_BANK * each_turn));
    format!(
        "Each turn adds {each} to your bank of time, up to {full}. When it is empty the bot answers for you, after a warning."
    )
}

pub(super) fn settings(table: &Table, description: &str) -> Message {
    if let Some(charter) = table.charter() {
        let bank = |(seat, name): (Seat, String)| Some(format!("{name} has {}.", span(table.bank(seat)?.seconds)));
        let banks = (0..).map(Seat).zip(table.names()).filter_map(bank).join(" ");
        return Message::of([
            Line::strong(format!("{}: {description}", charter.arranger)),
            Line::plain(status(&table.status())),
            Line::plain(format!("{} {banks}", bank_rule(charter.each_turn))),
        ])
        .with_buttons([quiet(table, PlainTap::Scenario, "Export the position")]);
    }
    let message = Message::of([
        Line::strong(format!("{}: {description}", table.rules().title())),
        Line::plain(status(&table.status())),
        Line::plain(
            each_option(table.options())
                .into_iter()
                .chain(table.hosts_name().map(|name| format!("Host: {name}.")))
                .join(" "),
        ),
        Line::detail(format!(
            "The options of /table change these, replace a player and correct the position. After {} of silence from a player, the others can claim the game or free the seat.",
            span(SILENCE)
        )),
    ]);
    if !table.is_open() {
        return message.with_buttons([quiet(table, PlainTap::Rematch, "Rematch")]);
    }
    message.with_buttons([
        if table.is_paused() {
            quiet(table, PlainTap::Resume, "Resume")
        } else {
            quiet(table, PlainTap::Pause, "Pause")
        },
        quiet(table, PlainTap::AskEnd, "End the game"),
        quiet(table, PlainTap::Scenario, "Export the position"),
    ])
}
