//! A message in Discord's markup. All text is escaped here, and what is too long is split, never cut.

use itertools::Itertools;
use poise::serenity_prelude::{
    ButtonStyle, CreateActionRow, CreateAttachment, CreateButton, CreateEmbed, CreateEmbedFooter, CreateInputText,
    CreateModal, CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption, InputTextStyle,
};
use serde_json::{Value, json};

use super::raster;
use crate::game::text::clip;
use crate::game::{Line, Picture, Sheet, Tone};
use crate::table::{Call, Form, Look, Message, Row, UserId};

const CONTENT: usize = 2000;
const DESCRIPTION: usize = 4096;
const FIELD: usize = 1024;
const FIELDS: usize = 25;
/// Of the 6,000 characters that an embed may hold, this much is left beside its title and footer.
const EMBED_BODY: usize = 5400;
const PICTURE: &str = "picture.png";
const COLOUR: u32 = 0x00c9_8a2b;

/// One Discord message.
#[derive(Default)]
pub(super) struct Part {
    pub content: String,
    embed: Option<CreateEmbed>,
    rows: Vec<CreateActionRow>,
    pings: Vec<UserId>,
    pub files: Vec<CreateAttachment>,
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Text that can neither format, link nor mention.
pub(super) fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let starts_markup = matches!(c, '#' | '-' | '>' | '+') && text[..at].trim().is_empty();
        if starts_markup || matches!(c, '\\' | '*' | '_' | '~' | '|' | '`' | '[' | '<') || text[at..].starts_with("://")
        {
            out.push('\\');
        }
        out.push(c);
        out.extend((c == '@').then_some('\u{200b}'));
    }
    out
}

/// Breaks a line into pieces of at most `most`, after a space where there is one.
fn pieces(mut text: &str, most: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some((end, _)) = text.char_indices().nth(most) {
        let end = [" · ", ", ", " "]
            .iter()
            .find_map(|gap| text[..end].rfind(gap).filter(|&at| at > end / 2).map(|at| at + gap.len()))
            .unwrap_or(end);
        pieces.push(&text[..end]);
        text = &text[end..];
    }
    pieces.push(text);
    pieces
}

/// Lines of markup, none longer than a field.
fn marked(line: &Line, in_embed: bool) -> Vec<String> {
    // Escaping can double a piece, and an emoji counts twice.
    let room = if length(&escape(&line.text)) < line.text.chars().count() + 100 { FIELD - 120 } else { FIELD / 2 - 8 };
    let mark = |piece: &str| match (line.tone, escape(piece.trim())) {
        (Tone::Link, _) => piece.to_owned(),
        (Tone::Heading, text) if !in_embed => format!("### {text}"),
        (Tone::Heading | Tone::Strong, text) => format!("**{text}**"),
        (Tone::Detail, text) if !in_embed => format!("-# {text}"),
        (Tone::Detail | Tone::Plain, text) => text,
    };
    line.text.lines().flat_map(|text| pieces(text, room)).filter(|piece| !piece.trim().is_empty()).map(mark).collect()
}

/// Joins lines into as few blocks as fit.
fn packed(lines: impl IntoIterator<Item = String>, most: usize) -> Vec<String> {
    lines
        .into_iter()
        .coalesce(
            |block, line| {
                if length(&block) + length(&line) < most { Ok(block + "\n" + &line) } else { Err((block, line)) }
            },
        )
        .collect()
}

fn call_lines(call: &Call) -> Vec<String> {
    let mentions = call.users.iter().map(|user| format!("<@{user}>")).join(" ");
    let first = format!("{mentions} **{}**", escape(&clip(&call.text, 500)));
    packed(
        [first].into_iter().chain(call.details.iter().flat_map(|detail| marked(&Line::detail(detail), false))),
        CONTENT,
    )
}

fn embeds(sheet: &Sheet) -> Vec<CreateEmbed> {
    let blocks = |lines: &[Line], most: usize| packed(lines.iter().flat_map(|line| marked(line, true)), most);
    let fresh = || CreateEmbed::new().colour(COLOUR);
    let mut embeds: Vec<(CreateEmbed, usize, usize)> = blocks(&sheet.lines, DESCRIPTION)
        .into_iter()
        .map(|text| (length(&text), text))
        .map(|(used, text)| (fresh().description(text), used, 0))
        .collect();
    for section in &sheet.sections {
        for (n, value) in blocks(&section.lines, FIELD).into_iter().enumerate() {
            let name = escape(&clip(&section.title, 110)) + if n > 0 { " (continued)" } else { "" };
            let size = length(&name) + length(&value);
            let (embed, used, fields) = embeds
                .pop_if(|(_, used, fields)| *used + size <= EMBED_BODY && *fields < FIELDS)
                .unwrap_or_else(|| (fresh(), 0, 0));
            embeds.push((embed.field(name, value, false), used + size, fields + 1));
        }
    }
    let mut embeds = embeds.into_iter().map(|(embed, ..)| embed).pad_using(1, |_| fresh()).collect_vec();
    embeds[0] = embeds[0].clone().title(escape(&clip(&sheet.title, 120)));
    if let Some(last) = embeds.last_mut().filter(|_| !sheet.footer.is_empty()) {
        *last = last.clone().footer(CreateEmbedFooter::new(clip(&sheet.footer, 300)));
    }
    embeds
}

fn row(row: &Row) -> CreateActionRow {
    match row {
        Row::Buttons(buttons) => CreateActionRow::Buttons(
            buttons
                .iter()
                .map(|button| {
                    let made = CreateButton::new(&button.id).label(clip(&button.label, 80));
                    match button.look {
                        Look::Main => made.style(ButtonStyle::Primary),
                        Look::Rolls => made.style(ButtonStyle::Primary).emoji('🎲'),
                        Look::Quiet => made.style(ButtonStyle::Secondary),
                        Look::Danger => made.style(ButtonStyle::Danger),
                    }
                })
                .collect(),
        ),
        Row::List { id, placeholder, options, ticks } => {
            let option = |option: &crate::table::ListOption| {
                let made = CreateSelectMenuOption::new(clip(&option.label, 100), &option.value);
                option.note.iter().fold(made, |made, note| made.description(clip(note, 100)))
            };
            let list = CreateSelectMenu::new(
                id,
                CreateSelectMenuKind::String { options: options.iter().map(option).collect() },
            );
            CreateActionRow::SelectMenu(
                list.placeholder(clip(placeholder, 150)).min_values(ticks.0 as u8).max_values(ticks.1 as u8),
            )
        }
    }
}

/// Draws any pictures, so it belongs off the async threads.
pub(super) fn parts(message: &Message, may_attach: bool) -> Vec<Part> {
    let text = |content: String| Part { content, ..Part::default() };
    let story = message.lines.iter().flat_map(|line| marked(line, false));
    let call = message.call.iter().flat_map(call_lines).collect_vec();
    // A board comes between the story and the question, so that the question stays beside its buttons.
    let (mut parts, late_call) = match &message.sheet {
        Some(_) => (packed(story, CONTENT).into_iter().map(text).collect_vec(), call),
        None => (packed(story.chain(call), CONTENT).into_iter().map(text).collect_vec(), Vec::new()),
    };
    let attach = |part: &mut Part, picture: &Picture| {
        if let Some(png) = may_attach.then(|| raster::png(&picture.svg)).flatten() {
            part.files.push(CreateAttachment::bytes(png, PICTURE).description(&picture.alt));
            part.embed = part.embed.take().map(|embed| embed.attachment(PICTURE));
        }
    };
    // A message takes one file, since serenity numbers uploads only inside its own builders.
    // So of two pictures, the first goes with the story and the second with the sheet.
    let (last_picture, first_picture) =
        message.pictures.split_last().map_or((None, None), |(last, rest)| (Some(last), rest.first()));
    parts.last_mut().zip(first_picture).into_iter().for_each(|(part, picture)| attach(part, picture));
    for embed in message.sheet.iter().flat_map(embeds) {
        let part = parts.pop_if(|part| part.embed.is_none() && first_picture.is_none()).unwrap_or_default();
        parts.push(Part { embed: Some(embed), ..part });
    }
    let mut last = parts.pop().unwrap_or_else(|| text("Done.".to_owned()));
    last_picture.into_iter().for_each(|picture| attach(&mut last, picture));
    last.files.extend(message.file.iter().map(|(name, text)| CreateAttachment::bytes(text.as_bytes(), name)));
    parts.push(last);
    parts.extend(late_call.into_iter().map(text));
    for part in &mut parts {
        let notified = message.call.iter().filter(|call| call.notifies).flat_map(|call| &call.users);
        part.pings = notified.copied().filter(|user| part.content.contains(&format!("<@{user}>"))).collect();
    }
    let mut rows = message.rows.iter().map(row).collect_vec();
    let spare = rows.split_off(rows.len().min(5));
    parts.last_mut().into_iter().for_each(|last| last.rows = rows.clone());
    parts.extend(spare.chunks(5).map(|rows| Part { rows: rows.to_vec(), ..text("More:".to_owned()) }));
    parts
}

/// The story of a pressed message, with a new question in place of the old. None if that does not fit.
pub(super) fn continued(old_content: &str, message: &Message) -> Option<Value> {
    let story = old_content.lines().take_while(|line| !line.starts_with("<@")).map(str::to_owned);
    let content =
        packed(story.chain(message.call.iter().flat_map(call_lines)), CONTENT).into_iter().exactly_one().ok()?;
    (message.rows.len() <= 5).then(|| json!({ "content": content, "components": message.rows.iter().map(row).collect_vec(), "allowed_mentions": { "parse": [] } }))
}

impl Part {
    pub fn has_buttons(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn body(&self) -> Value {
        let attachments = (0..)
            .zip(&self.files)
            .map(|(id, file): (u8, _)| json!({ "id": id, "filename": file.filename, "description": file.description }));
        json!({
            "content": self.content,
            "embeds": self.embed.as_slice(),
            "components": self.rows,
            "attachments": attachments.collect_vec(),
            "allowed_mentions": { "parse": [], "users": self.pings.iter().map(ToString::to_string).collect_vec() },
        })
    }
}

pub(super) fn form(form: &Form) -> Value {
    let input = |(n, field): (usize, &crate::table::Field)| {
        let style = if field.long { InputTextStyle::Paragraph } else { InputTextStyle::Short };
        let input =
            CreateInputText::new(style, field.label, n.to_string()).placeholder(field.hint).required(field.long);
        CreateActionRow::InputText(if field.value.is_empty() { input } else { input.value(&field.value) })
    };
    json!(
        CreateModal::new(&form.id, clip(&form.title, 45))
            .components(form.fields.iter().enumerate().map(input).collect())
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dragon_dice::aid::Scene;
    use crate::dragon_dice::lookup::Entry;

    fn text_of(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().map(text_of).join(""),
            Value::Object(fields) => {
                fields.iter().filter(|(key, _)| *key != "type").map(|(_, value)| text_of(value)).join("")
            }
            _ => String::new(),
        }
    }

    fn assert_within_limits(message: &Message) -> String {
        let bodies = parts(message, false).iter().map(Part::body).collect_vec();
        for body in &bodies {
            let fields = body["embeds"][0]["fields"].as_array().cloned().unwrap_or_default();
            assert!(length(&text_of(&body["content"])) <= 2000 && length(&text_of(&body["embeds"])) <= 6000);
            assert!(length(&text_of(&body["embeds"][0]["description"])) <= 4096);
            assert!(fields.len() <= 25 && fields.iter().all(|field| length(&text_of(&field["value"])) <= 1024));
        }
        bodies.iter().map(text_of).join("")
    }

    #[test]
    fn a_long_message_is_split_and_loses_nothing() {
        for word in ["Thug, ", "*_", "😀", "@"] {
            let line = Line::strong(word.repeat(3000));
            let mut sheet = Sheet { lines: vec![line.clone()], ..Sheet::titled("x") };
            (0..30).for_each(|_| sheet.section("y", [line.clone()]));
            let text = assert_within_limits(&Message { sheet: Some(sheet), ..Message::of([line]) });
            assert_eq!(text.matches(&escape(word.trim())).count(), 32 * 3000, "{word}");
        }
    }

    #[test]
    fn every_catalog_entry_fits_one_message() {
        for entry in Entry::all() {
            let message = Message::showing(entry.page(&Scene::default()).sheet);
            assert_within_limits(&message);
            assert_eq!(parts(&message, false).len(), 1, "{}", entry.name());
        }
    }

    #[test]
    fn a_users_text_stays_text() {
        assert_eq!(
            escape("# **x** <@1> [a](http://b) @everyone"),
            "\\# \\*\\*x\\*\\* \\<@\u{200b}1> \\[a](http\\://b) @\u{200b}everyone"
        );
    }
}
