//! A table's question as things to press.

use crate::chat::button::{ButtonId, PromptTap, Tap};
use crate::chat::menu::{option, with_choices};
use crate::chat::message::{Button, Message};
use crate::game::Line;
use crate::game::menu::{Draft, Menu};
use crate::store::PromptId;
use crate::table::{OpenQuestion, Table};

/// Adds the list of every move, if the question's rows leave some out.
pub(super) fn with_full_list(message: Message, table: &Table, open: &OpenQuestion) -> Message {
    let Some(way_in) = open.question.menu(&open.draft).to_full_list else { return message };
    let list = ButtonId::Table(table.id(), Tap::On(open.prompt, PromptTap::List));
    message.with_list(&list, way_in.label, open.question.menu(&Draft::in_full()).list.iter().map(option))
}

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
    let id = |code: Option<&str>| {
        ButtonId::Table(
            table.id(),
            code.map_or(Tap::On(prompt, PromptTap::List), |code| Tap::Pick(prompt, code.to_owned())),
        )
    };
    with_choices(message, menu, id, tools)
}
