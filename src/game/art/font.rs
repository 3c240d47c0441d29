//! The font that pictures are set in, and what stands in for text that it cannot draw.

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

#[derive(Clone, Copy)]
pub(super) enum Weight {
    Regular,
    Bold,
}

/// Regular, then bold.
pub fn font_files() -> [&'static [u8]; 2] {
    [dejavu::sans::regular(), dejavu::sans::bold()]
}

struct Font {
    glyphs: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    units_per_em: f32,
}

static FONTS: LazyLock<[Font; 2]> = LazyLock::new(|| {
    font_files().map(|file| {
        let font = FontRef::new(file).expect("the built-in font is a font");
        let (size, location) = (Size::unscaled(), LocationRef::default());
        Font {
            glyphs: font.charmap(),
            metrics: font.glyph_metrics(size, location),
            units_per_em: font.metrics(size, location).units_per_em.into(),
        }
    })
});

pub(super) fn ems(text: &str, weight: Weight) -> f32 {
    let font = &FONTS[weight as usize];
    let advance = |character: char| font.metrics.advance_width(font.glyphs.map(character)?);
    text.chars().filter_map(advance).sum::<f32>() / font.units_per_em
}

fn can_draw(character: char) -> bool {
    !character.is_control() && (character.is_ascii() || FONTS.iter().all(|font| font.glyphs.map(character).is_some()))
}

/// Each run of letters that the font lacks becomes a question mark, and any other sign that it lacks is dropped.
pub(super) fn drawable(text: &str) -> Cow<'_, str> {
    if text.chars().all(can_draw) {
        return text.into();
    }
    let kept = text.chars().filter(|&character| can_draw(character) || character.is_alphanumeric());
    let runs = kept.dedup_by(|&one, &next| !can_draw(one) && !can_draw(next));
    runs.map(|character| if can_draw(character) { character } else { '?' }).collect()
}

/// What the font can draw of a name, or `fallback` if that is less than half of its letters.
pub fn legible(name: &str, fallback: &str) -> String {
    let letters = |text: &str| text.chars().filter(|character| character.is_alphanumeric()).count();
    let kept: String = name.chars().filter(|&character| can_draw(character)).collect();
    let is_enough = kept == name || (letters(&kept) > 0 && 2 * letters(&kept) >= letters(name));
    if is_enough { kept.split_whitespace().join(" ") } else { fallback.to_owned() }
}

/// The players' names, by seat. One that cannot be drawn becomes `Player 2`.
pub fn legible_names(names: &[String]) -> Vec<String> {
    (1..).zip(names).map(|(number, name)| legible(name, &format!("Player {number}"))).collect()
}

#[cfg(test)]
mod tests {
    use super::{drawable, legible_names};

    #[test]
    fn a_name_keeps_what_can_be_drawn_or_gives_way() {
        let names = ["Zoë", "山田太郎", "🐉 Ann 🐉", "🐉🐉", "竜王竜王x", "Щука", ":-)"].map(str::to_owned);
        assert_eq!(legible_names(&names), ["Zoë", "Player 2", "Ann", "Player 4", "Player 5", "Щука", ":-)"]);
    }

    #[test]
    fn no_text_reaches_the_renderer_with_a_character_that_the_font_lacks() {
        assert_eq!(drawable("山田🐉太郎's army\u{1} rolls"), "?'s army rolls");
    }
}
