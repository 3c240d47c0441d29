//! One of the bot's messages as one or more of Discord's, each within Discord's limits.

mod components;
mod embeds;
mod markup;

use itertools::Itertools;
use poise::serenity_prelude::{
    self as serenity, CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateEmbed,
    CreateInteractionResponseFollowup, CreateInteractionResponseMessage, CreateMessage, EditAttachments,
    EditInteractionResponse,
};
use serde_json::{Value, json};

pub(super) use components::form;

use super::calls::snowflake;
use super::lanes::Lane;
use super::raster;
use crate::chat::Message;
use crate::game::Picture;
use crate::store::UserId;
use components::row;
use markup::{CONTENT, Within, call_lines, marked, packed};

const ROWS: usize = 5;

/// One Discord message.
#[derive(Clone, Default)]
pub(super) struct Part {
    content: String,
    /// What it tells above its question, if it has the whole of one.
    pub story: Option<String>,
    embed: Option<CreateEmbed>,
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

    pub fn has_files(&self) -> bool {
        self.files().next().is_some()
    }

    pub fn without_pictures(&self) -> Self {
        Self { picture: None, ..self.clone() }
    }

    fn files(&self) -> impl Iterator<Item = CreateAttachment> {
        self.picture.iter().chain(&self.file).cloned()
    }

    fn embeds(&self) -> Vec<CreateEmbed> {
        match (self.embed.clone(), &self.picture) {
            (Some(embed), Some(picture)) => vec![embed.attachment(&picture.filename)],
            (embed, _) => embed.into_iter().collect(),
        }
    }

    fn pinged(&self) -> impl Iterator<Item = serenity::UserId> {
        self.pings.iter().map(|user| snowflake(user.0))
    }

    pub fn message(&self) -> CreateMessage {
        filled!(CreateMessage, self).files(self.files())
    }

    pub fn response(&self) -> CreateInteractionResponseMessage {
        filled!(CreateInteractionResponseMessage, self).files(self.files())
    }

    pub fn follow_up(&self) -> CreateInteractionResponseFollowup {
        filled!(CreateInteractionResponseFollowup, self).files(self.files())
    }

    pub fn edit(&self) -> EditInteractionResponse {
        filled!(EditInteractionResponse, self)
            .attachments(self.files().fold(EditAttachments::new(), EditAttachments::add))
    }

    fn draw(&mut self, picture: &Picture) {
        self.picture =
            raster::png(&picture.svg).map(|png| CreateAttachment::bytes(png, "picture.png").description(&picture.alt));
    }
}

/// Any pictures are drawn in the lane.
pub(super) async fn drawn(lane: &Lane, message: Message) -> Vec<Part> {
    if message.pictures.is_empty() {
        return parts(&message);
    }
    let plain = Message { pictures: Vec::new(), ..message.clone() };
    lane.run(move || parts(&message)).await.unwrap_or_else(|_| parts(&plain))
}

/// It draws any pictures, which takes too long for the async threads.
pub(super) fn parts(message: &Message) -> Vec<Part> {
    let story = message.lines.iter().flat_map(|line| marked(line, Within::Content));
    let call = message.call.iter().flat_map(call_lines).collect_vec();
    // A board comes between the story and the question, so that the question stays beside its buttons.
    let (early_call, late_call) = if message.sheet.is_some() { (&[][..], &call[..]) } else { (&call[..], &[][..]) };
    let mut parts = packed(story.chain(early_call.iter().cloned()), CONTENT).into_iter().map(Part::text).collect_vec();
    add_sheet_and_files(&mut parts, message);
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
        if let [question] = &call[..] {
            last.story = last.content.strip_suffix(question).map(str::to_owned);
        }
    }
    parts.extend(rows.map(|rows| Part { rows, ..Part::text("More:".to_owned()) }));
    parts
}

/// Of two pictures, the first goes with the story and the second with the sheet.
fn add_sheet_and_files(parts: &mut Vec<Part>, message: &Message) {
    if let ([first, _, ..], Some(story)) = (&message.pictures[..], parts.last_mut()) {
        story.draw(first);
    }
    for embed in message.sheet.iter().flat_map(embeds::embeds) {
        let part = parts.pop_if(|part| part.embed.is_none() && message.pictures.len() < 2).unwrap_or_default();
        parts.push(Part { embed: Some(embed), ..part });
    }
    let mut last = parts.pop().unwrap_or_else(|| Part::text("Done.".to_owned()));
    if let Some(picture) = message.pictures.last() {
        last.draw(picture);
    }
    last.file = message.file.as_ref().map(|(name, text)| CreateAttachment::bytes(text.as_bytes(), name));
    parts.push(last);
}

/// The fields that put a new question under a message's story. None if that does not fit.
pub(super) fn continued(story: &str, question: &Message) -> Option<Value> {
    let content = story.to_owned() + &call_lines(question.call.as_ref()?).into_iter().exactly_one().ok()?;
    if markup::length(&content) > CONTENT || question.rows.len() > ROWS {
        return None;
    }
    let rows = question.rows.iter().map(row).collect_vec();
    Some(json!({ "content": content, "components": rows, "allowed_mentions": CreateAllowedMentions::new() }))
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
        let bodies = parts(message).iter().map(|part| json!(part.message())).collect_vec();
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
            assert_eq!(parts(&message).len(), 1, "{}", entry.name());
        }
    }
}
