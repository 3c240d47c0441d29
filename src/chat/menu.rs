//! A question's choices as buttons and lists.

use super::button::ButtonId;
use super::message::{Button, ListOption, Look, Message, ROWS};
use crate::game::Consequence;
use crate::game::menu::{BUTTONS_A_ROW, Menu, MenuItem, Move};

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

pub(super) fn option(item: &MenuItem) -> ListOption {
    ListOption { note: item.note.clone(), ..ListOption::new(&item.code, &item.label) }
}

/// `id` is given a choice's code, or None for the list. The tools come last, on a laid-out screen beside the ways out.
pub(super) fn with_choices(
    message: Message,
    menu: &Menu,
    id: impl Fn(Option<&str>) -> ButtonId,
    tools: Vec<Button>,
) -> Message {
    let press =
        |item: &MenuItem| Button::new(&id(Some(&item.code)), item.short.as_ref().unwrap_or(&item.label), look(item));
    let placeholder = match (menu.layout, menu.ticks) {
        (Some(layout), _) => layout.list,
        (None, Some(_)) => "Tick your choices",
        (None, None) => "Choose",
    };
    let message =
        message.with_ticks(&id(None), placeholder, menu.list.iter().map(option), menu.ticks.unwrap_or((1, 1)));
    if menu.layout.is_none() {
        return message.with_buttons(menu.buttons.iter().map(press)).with_buttons(tools);
    }

    let mut rows: Vec<Vec<Button>> = menu.rows.iter().map(|row| row.iter().map(press).collect()).collect();
    let mut last: Vec<Button> = menu.buttons.iter().chain(&menu.to_full_list).map(press).chain(tools).collect();
    let room = BUTTONS_A_ROW * ROWS.saturating_sub(message.rows.len() + rows.len());
    for crowded_out in last.split_off(room.min(last.len())) {
        if let Some(row) = rows.iter_mut().rfind(|row| row.len() < BUTTONS_A_ROW) {
            row.push(crowded_out);
        }
    }
    rows.into_iter().fold(message, Message::with_buttons).with_buttons(last)
}
