//! A question's choices as buttons and lists.

use super::taps::button;
use crate::chat::button::{ButtonId, PromptTap, Tap};
use crate::chat::message::{ListOption, Look, Message};
use crate::game::Consequence;
use crate::game::menu::{Menu, MenuItem};
use crate::store::PromptId;
use crate::table::Table;

pub(super) fn with_menu(message: Message, table: &Table, prompt: PromptId, menu: &Menu) -> Message {
    let option = |item: &MenuItem| ListOption { note: item.note.clone(), ..ListOption::new(&item.code, &item.label) };
    let press = |item: &MenuItem| {
        let look = match item.consequence {
            Consequence::Slight => Look::Main,
            Consequence::Rolls => Look::Rolls,
            Consequence::Declines | Consequence::EndsTurn => Look::Quiet,
        };
        button(table, Tap::Pick(prompt, item.code.clone()), &item.label, look)
    };
    let list = ButtonId::Table(table.id(), Tap::On(prompt, PromptTap::List));
    let placeholder = if menu.ticks.is_some() { "Tick your choices" } else { "Choose" };
    message
        .with_ticks(&list, placeholder, menu.list.iter().map(option), menu.ticks.unwrap_or((1, 1)))
        .with_buttons(menu.buttons.iter().map(press))
}
