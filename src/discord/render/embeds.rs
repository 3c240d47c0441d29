//! Sheets and cards as embeds.

use poise::serenity_prelude::{CreateEmbed, CreateEmbedFooter};

use super::markup::{FIELD, Within, escape, length, marked, packed};
use crate::chat::Card;
use crate::discord::symbols::Symbols;
use crate::game::art::SEAT_COLOURS;
use crate::game::text::clip;
use crate::game::{Line, Sheet};

const DESCRIPTION: usize = 4096;
const FIELDS: usize = 25;
/// Of the 6,000 characters that an embed may hold, this much is left beside its title and footer.
const BODY: usize = 5400;
const COLOUR: u32 = 0x00c9_8a2b;

#[derive(Default)]
struct Body {
    description: Option<String>,
    fields: Vec<(String, String, bool)>,
    length: usize,
}

fn blocks(lines: &[Line], most: usize, symbols: &Symbols) -> Vec<String> {
    packed(lines.iter().flat_map(|line| marked(line, Within::Sheet, symbols)), most)
}

fn pages(sheet: &Sheet, symbols: &Symbols) -> Vec<Body> {
    let opening = |text: String| Body { length: length(&text), description: Some(text), fields: Vec::new() };
    let mut pages: Vec<Body> = blocks(&sheet.lines, DESCRIPTION, symbols).into_iter().map(opening).collect();
    for section in &sheet.sections {
        for (n, value) in blocks(&section.lines, FIELD, symbols).into_iter().enumerate() {
            let name = escape(&clip(&section.title, 110)) + if n > 0 { " (continued)" } else { "" };
            let size = length(&name) + length(&value);
            let has_room = |page: &mut Body| page.length + size <= BODY && page.fields.len() < FIELDS;
            let mut page = pages.pop_if(has_room).unwrap_or_default();
            page.fields.push((name, value, false));
            page.length += size;
            pages.push(page);
        }
    }
    if pages.is_empty() {
        pages.push(Body::default());
    }
    pages
}

pub(super) fn embeds(sheet: &Sheet, symbols: &Symbols) -> Vec<CreateEmbed> {
    let pages = pages(sheet, symbols);
    let last = pages.len() - 1;
    let embed = |(n, page): (usize, Body)| {
        let mut embed = CreateEmbed::new().colour(COLOUR).fields(page.fields);
        if let Some(description) = page.description {
            embed = embed.description(description);
        }
        if n == 0 {
            embed = embed.title(escape(&clip(&sheet.title, 120)));
        }
        if n == last && !sheet.footer.is_empty() {
            embed = embed.footer(CreateEmbedFooter::new(clip(&sheet.footer, 300)));
        }
        embed
    };
    pages.into_iter().enumerate().map(embed).collect()
}

pub(super) fn card(card: &Card, symbols: &Symbols) -> CreateEmbed {
    let own = card
        .seat
        .and_then(|seat| u32::from_str_radix(SEAT_COLOURS.get(seat.index())?.trim_start_matches('#'), 16).ok());
    let embed = CreateEmbed::new().colour(own.unwrap_or(COLOUR));
    let lines = card.lines.iter().flat_map(|line| marked(line, Within::Card, symbols));
    match packed(lines, DESCRIPTION).into_iter().next() {
        Some(text) => embed.description(text),
        None => embed,
    }
}
