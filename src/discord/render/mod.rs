//! One of the bot's messages as one or more of Discord's, each within Discord's limits.

mod components;
mod embeds;
mod markup;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use itertools::Itertools;
use poise::serenity_prelude::{
    self as serenity, CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateEmbed,
    CreateInteractionResponseFollowup, CreateInteractionResponseMessage, CreateMessage, EditAttachments,
    EditInteractionResponse, EditMessage, MessageFlags,
};
use serde_json::{Value, json};

pub(super) use components::form;

use super::calls::snowflake;
use super::lanes::Lane;
use super::raster;
use super::symbols::Symbols;
use crate::chat::{Card, Message, ROWS};
use crate::game::Picture;
use crate::store::UserId;
use components::row;
use markup::{CONTENT, Within, call_lines, marked, packed};

const PICTURE: &str = "picture.png";

/// One Discord message.
#[derive(Clone, Default)]
pub(super) struct Part {
    content: String,
    /// A picture goes in the first.
    embeds: Vec<CreateEmbed>,
    rows: Vec<CreateActionRow>,
    pings: Vec<UserId>,
    picture: Option<CreateAttachment>,
    file: Option<CreateAttachment>,
}

/// The builders have these methods, and no trait in common.
macro_rules! filled {
    ($builder:ty, $part:expr) => {
        <$builder>::new()
            .content(&$part.content)
            .embeds($part.embeds())
            .components($part.rows.clone())
            .allowed_mentions(CreateAllowedMentions::new().users($part.pinged()))
    };
}

impl Part {
    fn text(content: String) -> Self {
        Self { content, ..Self::default() }
    }

    pub fn has_buttons(&self) -> bool {
        !self.rows.is_empty()
    }

    fn files(&self) -> impl Iterator<Item = CreateAttachment> {
        self.picture.iter().chain(&self.file).cloned()
    }

    fn embeds(&self) -> Vec<CreateEmbed> {
        let mut embeds = self.embeds.clone();
        if let (Some(first), true) = (embeds.first_mut(), self.picture.is_some()) {
            *first = first.clone().attachment(PICTURE);
        }
        embeds
    }

    fn pinged(&self) -> impl Iterator<Item = serenity::UserId> {
        self.pings.iter().map(|user| snowflake(user.0))
    }

    pub fn message(&self) -> CreateMessage {
        let message = filled!(CreateMessage, self).files(self.files());
        // Some servers notify of every message, mention or not.
        if self.pings.is_empty() { message.flags(MessageFlags::SUPPRESS_NOTIFICATIONS) } else { message }
    }

    pub fn channel_edit(&self) -> EditMessage {
        filled!(EditMessage, self).attachments(self.attachments())
    }

    fn attachments(&self) -> EditAttachments {
        self.files().fold(EditAttachments::new(), EditAttachments::add)
    }

    pub fn response(&self) -> CreateInteractionResponseMessage {
        filled!(CreateInteractionResponseMessage, self).files(self.files())
    }

    pub fn follow_up(&self) -> CreateInteractionResponseFollowup {
        filled!(CreateInteractionResponseFollowup, self).files(self.files())
    }

    pub fn edit(&self) -> EditInteractionResponse {
        filled!(EditInteractionResponse, self).attachments(self.attachments())
    }

    fn draw(&mut self, picture: &Picture) {
        self.picture =
            raster::png(&picture.drawing).map(|png| CreateAttachment::bytes(png, PICTURE).description(&picture.alt));
    }
}

/// The same message for where files cannot be sent.
pub(super) fn without_files(message: &Message) -> Message {
    let card = message.card.clone().map(|card| Card { picture: None, is_sheet_spare: false, ..card });
    let sheet = message.spare_sheet.clone().or_else(|| message.sheet.clone());
    Message { card, sheet, pictures: Vec::new(), file: None, ..message.clone() }
}

pub(super) fn has_pictures(message: &Message) -> bool {
    !message.pictures.is_empty() || picture_hash(message).is_some()
}

/// Of a card's picture. It tells whether an edit needs a new one.
pub(super) fn picture_hash(message: &Message) -> Option<u64> {
    Some(BuildHasherDefault::<DefaultHasher>::default().hash_one(&message.card.as_ref()?.picture.as_ref()?.drawing))
}

/// Any pictures are drawn in the lane.
pub(super) async fn drawn(lane: &Lane, message: Message, symbols: Arc<Symbols>) -> Vec<Part> {
    if !has_pictures(&message) {
        return parts(&message, &symbols);
    }
    let plain = parts(&without_files(&message), &symbols);
    lane.run(move || parts(&message, &symbols)).await.unwrap_or(plain)
}

/// A card is always one message.
fn card_part(message: &Message, card: &Card, symbols: &Symbols) -> Part {
    let mut embeds = vec![embeds::card(card, symbols)];
    if !card.is_sheet_spare
        && let Some(sheet) = &card.sheet
    {
        embeds.extend(embeds::embeds(sheet, symbols));
    }
    if card.lines.is_empty() && card.picture.is_none() && embeds.len() > 1 {
        _ = embeds.remove(0);
    }
    Part {
        content: message.call.as_ref().map(markup::greeting).unwrap_or_default(),
        embeds,
        rows: message.rows.iter().take(ROWS).map(row).collect(),
        pings: message.call.iter().filter(|call| call.notifies).flat_map(|call| call.users.clone()).collect(),
        ..Part::default()
    }
}

/// The fields of an edit that leaves a card's picture as it is. serenity's builders would take it off.
pub(super) fn keeping_picture(message: &Message, symbols: &Symbols) -> Option<Value> {
    let Part { content, mut embeds, rows, .. } = card_part(message, message.card.as_ref()?, symbols);
    embeds[0] = embeds[0].clone().attachment(PICTURE);
    Some(
        json!({ "content": content, "embeds": embeds, "components": rows, "allowed_mentions": CreateAllowedMentions::new() }),
    )
}

/// It draws any pictures, which takes too long for the async threads.
pub(super) fn parts(message: &Message, symbols: &Symbols) -> Vec<Part> {
    if let Some(card) = &message.card {
        let mut part = card_part(message, card, symbols);
        card.picture.iter().for_each(|picture| part.draw(picture));
        return vec![part];
    }
    let story = message.lines.iter().flat_map(|line| marked(line, Within::Content, symbols));
    let call = message.call.iter().flat_map(call_lines).collect_vec();
    // A board comes between the story and the question, so that the question stays beside its buttons.
    let (early_call, late_call) = if message.sheet.is_some() { (&[][..], &call[..]) } else { (&call[..], &[][..]) };
    let mut parts = packed(story.chain(early_call.iter().cloned()), CONTENT).into_iter().map(Part::text).collect_vec();
    add_sheet_and_files(&mut parts, message, symbols);
    parts.extend(late_call.iter().cloned().map(Part::text));

    if let Some(call) = message.call.as_ref().filter(|call| call.notifies) {
        for part in &mut parts {
            part.pings =
                call.users.iter().copied().filter(|user| part.content.contains(&format!("<@{user}>"))).collect();
        }
    }
    let rows = message.rows.iter().map(row).collect_vec();
    let mut rows = rows.chunks(ROWS).map(<[_]>::to_vec);
    if let Some(last) = parts.last_mut() {
        last.rows = rows.next().unwrap_or_default();
    }
    parts.extend(rows.map(|rows| Part { rows, ..Part::text("More:".to_owned()) }));
    parts
}

/// Of two pictures, the first goes with the story and the second with the sheet.
fn add_sheet_and_files(parts: &mut Vec<Part>, message: &Message, symbols: &Symbols) {
    if let ([first, _, ..], Some(story)) = (&message.pictures[..], parts.last_mut()) {
        story.draw(first);
    }
    for embed in message.sheet.iter().flat_map(|sheet| embeds::embeds(sheet, symbols)) {
        let part = parts.pop_if(|part| part.embeds.is_empty() && message.pictures.len() < 2).unwrap_or_default();
        parts.push(Part { embeds: vec![embed], ..part });
    }
    let mut last = parts.pop().unwrap_or_else(|| Part::text("🎲".to_owned()));
    if let Some(picture) = message.pictures.last() {
        last.draw(picture);
    }
    last.file = message.file.as_ref().map(|(name, text)| CreateAttachment::bytes(text.as_bytes(), name));
    parts.push(last);
}

#[cfg(test)]
mod tests {
    use super::markup::{escape, length};
    use super::*;
    use crate::dragon_dice::aid::Scene;
    use crate::dragon_dice::lookup::Entry;
    use crate::game::{Line, Sheet};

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
        let bodies = parts(message, &Symbols::default()).iter().map(|part| json!(part.message())).collect_vec();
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
            assert_eq!(parts(&message, &Symbols::default()).len(), 1, "{}", entry.name());
        }
    }
}
