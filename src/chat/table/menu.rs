//! A question's choices as buttons and lists.

use super::taps::button;
use crate::chat::button::{ButtonId, PromptTap, Tap};
use crate::chat::message::{Button, ListOption, Look, Message};
use crate::game::menu::{BUTTONS_A_ROW, Draft, Menu, MenuItem, Move};
use crate::game::{Consequence, Line};
use crate::store::PromptId;
use crate::table::{OpenQuestion, Table};

const ROWS_A_MESSAGE: usize = 5;

fn look(item: &MenuItem) -> Look {
    match item.consequence {
        Consequence::Slight if matches!(item.does, Move::Redraft(_)) => Look::Quiet,
        Consequence::Slight => Look::Main,
        // An arrow and its odds say that it rolls, and a phone's row has no room to say so again.
        Consequence::Rolls if item.short.as_ref().is_some_and(|short| short.contains(['▲', '▼'])) => Look::Main,
        Consequence::Rolls => Look::Rolls,
        Consequence::Declines | Consequence::EndsTurn => Look::Quiet,
    }
}

fn option(item: &MenuItem) -> ListOption {
    ListOption { note: item.note.clone(), ..ListOption::new(&item.code, &item.label) }
}

/// Adds the list of every move, if the question's rows leave some out.
pub(super) fn with_full_list(message: Message, table: &Table, open: &OpenQuestion) -> Message {
    let Some(way_in) = open.question.menu(&open.draft).to_full_list else { return message };
    let list = ButtonId::Table(table.id(), Tap::On(open.prompt, PromptTap::List));
    message.with_list(&list, way_in.label, open.question.menu(&Draft::in_full()).list.iter().map(option))
}

/// The tools come last. On a laid-out screen they share the row of the ways out.
pub(super) fn with_menu(
    mut message: Message,
    table: &Table,
    prompt: PromptId,
    menu: &Menu,
    tools: Vec<Button>,
) -> Message {
    match &mut message.call {
        Some(call) => call.details.extend(menu.legend()),
        None => message.lines.extend(menu.legend().into_iter().map(Line::detail)),
    }
    let press = |item: &MenuItem| {
        button(table, Tap::Pick(prompt, item.code.clone()), item.short.as_ref().unwrap_or(&item.label), look(item))
    };
    let placeholder = match (menu.layout, menu.ticks) {
        (Some(layout), _) => layout.list,
        (None, Some(_)) => "Tick your choices",
        (None, None) => "Choose",
    };
    let list = ButtonId::Table(table.id(), Tap::On(prompt, PromptTap::List));
    let message = message.with_ticks(&list, placeholder, menu.list.iter().map(option), menu.ticks.unwrap_or((1, 1)));
    if menu.layout.is_none() {
        return message.with_buttons(menu.buttons.iter().map(press)).with_buttons(tools);
    }

    let mut rows: Vec<Vec<Button>> = menu.rows.iter().map(|row| row.iter().map(press).collect()).collect();
    let mut last: Vec<Button> = menu.buttons.iter().chain(&menu.to_full_list).map(press).chain(tools).collect();
    let room = BUTTONS_A_ROW * ROWS_A_MESSAGE.saturating_sub(message.rows.len() + rows.len());
    for crowded_out in last.split_off(room.min(last.len())) {
        if let Some(row) = rows.iter_mut().rfind(|row| row.len() < BUTTONS_A_ROW) {
            row.push(crowded_out);
        }
    }
    rows.into_iter().fold(message, Message::with_buttons).with_buttons(last)
}
