//! Buttons, lists and forms.

use poise::serenity_prelude::{
    ButtonStyle, CreateActionRow, CreateButton, CreateInputText, CreateModal, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, InputTextStyle,
};

use crate::chat::{Button, Field, Form, ListOption, Look, Row};
use crate::game::text::clip;

fn button(button: &Button) -> CreateButton {
    let made = CreateButton::new(&button.id).label(clip(&button.label, 80));
    match button.look {
        Look::Main => made.style(ButtonStyle::Primary),
        Look::Rolls => made.style(ButtonStyle::Primary).emoji('🎲'),
        Look::Quiet => made.style(ButtonStyle::Secondary),
        Look::Danger => made.style(ButtonStyle::Danger),
    }
}

fn option(option: &ListOption) -> CreateSelectMenuOption {
    let made = CreateSelectMenuOption::new(clip(&option.label, 100), &option.value);
    match &option.note {
        Some(note) => made.description(clip(note, 100)),
        None => made,
    }
}

pub(super) fn row(row: &Row) -> CreateActionRow {
    match row {
        Row::Buttons(buttons) => CreateActionRow::Buttons(buttons.iter().map(button).collect()),
        Row::List { id, placeholder, options, ticks: (least, most) } => {
            let options = CreateSelectMenuKind::String { options: options.iter().map(option).collect() };
            let list = CreateSelectMenu::new(id, options).placeholder(clip(placeholder, 150));
            CreateActionRow::SelectMenu(list.min_values(*least as u8).max_values(*most as u8))
        }
    }
}

pub(in crate::discord) fn form(form: &Form) -> CreateModal {
    let input = |(n, field): (usize, &Field)| {
        let style = if field.long { InputTextStyle::Paragraph } else { InputTextStyle::Short };
        let input =
            CreateInputText::new(style, field.label, n.to_string()).placeholder(field.hint).required(field.is_required);
        CreateActionRow::InputText(if field.value.is_empty() { input } else { input.value(&field.value) })
    };
    CreateModal::new(form.id.to_string(), clip(&form.title, 45))
        .components(form.fields.iter().enumerate().map(input).collect())
}
