//! Drawing, as SVG. A picture has its own dark ground, so it reads alike in light and dark themes,
//! and it never says anything by colour alone.

use std::fmt::Write;
use std::sync::LazyLock;

use itertools::Itertools;
use quick_xml::escape::escape;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use strum::Display;

use super::{DieArt, Picture, RollArt, text};

/// A phone shows a picture about 350 points wide, which makes the smallest text here about 10 points.
pub const WIDTH: f32 = 720.0;
pub const GROUND: &str = "#1f2330";
pub const PANEL: &str = "#2e3446";
pub const INK: &str = "#f4f5f8";
pub const FAINT: &str = "#aeb6c8";
pub const GOLD: &str = "#ffd166";
pub const SEAT_COLOURS: [&str; 6] = ["#7cc4ff", "#ffab70", "#9be29b", "#f7a8d8", "#e6e07a", "#c3b1ff"];

/// The font that pictures are drawn in.
struct Font {
    glyphs: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    units_per_em: f32,
}

static FONT: LazyLock<Font> = LazyLock::new(|| {
    let font = FontRef::new(dejavu::sans::regular()).expect("the built-in font is a font");
    let (size, location) = (Size::unscaled(), LocationRef::default());
    Font {
        glyphs: font.charmap(),
        metrics: font.glyph_metrics(size, location),
        units_per_em: font.metrics(size, location).units_per_em.into(),
    }
});

impl Font {
    /// A character that the font lacks is drawn as its empty box.
    fn ems(&self, character: char) -> f32 {
        let glyph = self.glyphs.map(character).unwrap_or(GlyphId::NOTDEF);
        self.metrics.advance_width(glyph).unwrap_or_default() / self.units_per_em
    }
}

/// Our own icons, each a path in a box of 24 by 24.
fn icon_path(name: &str) -> Option<&'static str> {
    Some(match name.to_lowercase().as_str() {
        "melee" | "attack" => "M22 2 21 7 11 17 13 19 11 21 8 18 4 22 2 20 6 16 3 13 5 11 7 13 17 3Z",
        "missile" => "M22 2 20 12 17 9 8 18 8 22 5 19 2 16 6 16 15 7 12 4Z",
        "magic" => "M12 1 14.5 9.5 23 12 14.5 14.5 12 23 9.5 14.5 1 12 9.5 9.5Z",
        "maneuver" | "movement" => "M2 4H7L14 12 7 20H2L9 12ZM11 4H16L23 12 16 20H11L18 12Z",
        "save" | "defence" => "M12 1 21 4V12Q21 19 12 23 3 19 3 12V4Z",
        "id" => "M12 2A5 5 0 1 0 12 12 5 5 0 1 0 12 2ZM3 22Q3 13 12 13 21 13 21 22Z",
        "air" => "M2 5H18V8H2ZM6 11H23V14H6ZM2 17H15V20H2Z",
        "earth" => "M1 21 9 5 13 13 16 9 23 21Z",
        "fire" => "M12 1Q22 10 20 16 18 23 12 23 5 23 4 16 4 12 8 8 8 13 11 12 13 8 12 1Z",
        "water" => "M12 1Q20 12 20 15A8 8 0 0 1 4 15Q4 12 12 1Z",
        "death" | "trap" => "M5 2 12 9 19 2 22 5 15 12 22 19 19 22 12 15 5 22 2 19 9 12 2 5Z",
        "dragon" => "M1 20Q3 6 13 2 11 8 15 10L19 6 23 11 18 13Q17 21 9 21 11 17 9 15 5 16 1 20Z",
        "flag" => "M4 1H7V3H22L18 8 22 13H7V23H4Z",
        "heart" => "M12 22Q1 13 1 8A5.5 5.5 0 0 1 12 6 5.5 5.5 0 0 1 23 8Q23 13 12 22Z",
        _ => return None,
    })
}

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub size: f32,
    pub colour: &'a str,
    pub centred: bool,
}

impl<'a> Pen<'a> {
    pub const fn new(size: f32, colour: &'a str) -> Self {
        Self { size, colour, centred: false }
    }

    pub const fn centred(self) -> Self {
        Self { centred: true, ..self }
    }

    /// Kerning is left out. It moves a line by a few points, which the margins hold.
    pub fn width(self, text: &str) -> f32 {
        self.size * text.chars().map(|character| FONT.ems(character)).sum::<f32>()
    }

    /// Breaks after commas where it can, and else between words.
    pub fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines = vec![String::new()];
        for phrase in text.split_inclusive(", ") {
            let pieces: Vec<&str> =
                if self.width(phrase) > width { phrase.split_inclusive(' ').collect() } else { vec![phrase] };
            for piece in pieces {
                match lines.last_mut() {
                    Some(line) if line.is_empty() || self.width(line) + self.width(piece.trim_end()) <= width => {
                        line.push_str(piece);
                    }
                    _ => lines.push(piece.to_owned()),
                }
            }
        }
        lines
    }
}

#[derive(Default)]
pub struct Canvas(String);

impl Canvas {
    pub fn rect(
        &mut self,
        (x, y): (f32, f32),
        (width, height): (f32, f32),
        round: f32,
        fill: &str,
        outline: Option<&str>,
    ) {
        let stroke = outline.map(|colour| format!(r#" stroke="{colour}" stroke-width="3""#)).unwrap_or_default();
        let _ = write!(
            self.0,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{round}" fill="{fill}"{stroke}/>"#
        );
    }

    /// `y` is the baseline. Text wider than `room` is drawn smaller.
    pub fn text(&mut self, (x, y): (f32, f32), pen: Pen<'_>, room: f32, text: &str) {
        let size = pen.size * (room / pen.width(text).max(1.0)).min(1.0);
        let anchor = if pen.centred { r#" text-anchor="middle""# } else { "" };
        let _ = write!(
            self.0,
            r#"<text x="{x}" y="{y}" font-size="{size:.1}" fill="{}"{anchor}>{}</text>"#,
            pen.colour,
            escape(text)
        );
    }

    /// Says whether there is such an icon.
    pub fn icon(&mut self, (x, y): (f32, f32), size: f32, colour: &str, name: &str) -> bool {
        let Some(path) = icon_path(name) else { return false };
        let scale = size / 24.0;
        let _ =
            write!(self.0, r#"<path transform="translate({x} {y}) scale({scale:.3})" d="{path}" fill="{colour}"/>"#);
        true
    }

    /// Draws another canvas over this one.
    pub fn lay(&mut self, other: &Self) {
        self.0 += &other.0;
    }

    pub fn finish(self, height: f32, alt: &str) -> Picture {
        let open = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{}" font-family="DejaVu Sans">"#,
            height.ceil()
        );
        Picture {
            svg: format!(r#"{open}<rect width="100%" height="100%" fill="{GROUND}"/>{}</svg>"#, self.0),
            alt: text::clip(alt, 1000),
        }
    }
}

const DIE_CELL: f32 = 116.0;

/// The last few rolls, as dice. Those that count are bright, and the others hollow.
pub fn rolls(rolls: &[RollArt]) -> Option<Picture> {
    const MOST_ROLLS: usize = 4;
    const MOST_DICE: usize = 60;
    const ACROSS: usize = 6;
    if rolls.is_empty() {
        return None;
    }
    let rolls = &rolls[rolls.len().saturating_sub(MOST_ROLLS)..];
    let (mut canvas, mut y) = (Canvas::default(), 0.0);
    for roll in rolls {
        let caption = match roll.dice.len().saturating_sub(MOST_DICE) {
            0 => roll.caption.clone(),
            more => format!("{} ({more} more dice are in the text)", roll.caption),
        };
        canvas.text((16.0, y + 36.0), Pen::new(26.0, INK), WIDTH - 32.0, &caption);
        y += 52.0;
        let dice = roll.dice.iter().sorted_by_key(|die| !die.counts).take(MOST_DICE).collect_vec();
        for row in dice.chunks(ACROSS) {
            for (column, die) in row.iter().enumerate() {
                draw_die(&mut canvas, (12.0 + DIE_CELL * (column as f32 + 0.5), y), die);
            }
            y += 128.0;
        }
    }
    let captions = rolls.iter().map(|roll| &roll.caption).join("; ");
    Some(canvas.finish(y + 4.0, &format!("Dice: {captions}. The faces are in the text.")))
}

/// `x` is its middle, and `y` its top.
fn draw_die(canvas: &mut Canvas, (x, y): (f32, f32), die: &DieArt) {
    let (fill, ink) = if die.counts { (INK, GROUND) } else { (GROUND, FAINT) };
    canvas.rect((x - 48.0, y), (96.0, 76.0), 12.0, fill, Some(FAINT));
    let count = die.count.map(|count| count.to_string()).unwrap_or_default();
    if canvas.icon((x - 4.0, y + 17.0), 42.0, ink, &die.icon) {
        canvas.text((x - 24.0, y + 52.0), Pen::new(38.0, ink).centred(), 40.0, &count);
    } else {
        canvas.text((x, y + 34.0), Pen::new(30.0, ink).centred(), 88.0, &count);
        canvas.text((x, y + 62.0), Pen::new(22.0, ink).centred(), 90.0, &die.icon);
    }
    let (pen, room) = (Pen::new(18.0, FAINT).centred(), DIE_CELL - 8.0);
    if let [first, rest @ ..] = &pen.wrap(&die.name, room)[..] {
        canvas.text((x, y + 98.0), pen, room, first.trim());
        if !rest.is_empty() {
            canvas.text((x, y + 117.0), pen, room, rest.concat().trim());
        }
    }
}

/// A bar for each total, from the first that is at all likely to the last.
pub fn chart(title: &str, chances: &[f64]) -> Picture {
    const HEIGHT: f32 = 220.0;
    let peak = chances.iter().copied().fold(0.0, f64::max);
    let shown = |chance: &f64| *chance > peak / 200.0;
    let (first, last) = (chances.iter().position(shown).unwrap_or(0), chances.iter().rposition(shown).unwrap_or(0));
    let step = (WIDTH - 32.0) / (last + 1 - first).max(8) as f32;
    let label_every = (44.0 / step).ceil() as usize;
    let mut canvas = Canvas::default();
    canvas.text((16.0, 36.0), Pen::new(26.0, INK), WIDTH - 32.0, title);
    for (total, &chance) in chances.iter().enumerate().take(last + 1).skip(first) {
        let (x, height) = (16.0 + step * (total - first) as f32, HEIGHT * (chance / peak) as f32);
        canvas.rect((x + step * 0.08, 80.0 + HEIGHT - height), (step * 0.84, height), 0.0, SEAT_COLOURS[0], None);
        if total % label_every == 0 {
            canvas.text((x + step / 2.0, HEIGHT + 108.0), Pen::new(22.0, INK).centred(), 44.0, &total.to_string());
        }
        if label_every == 1 || chance >= peak {
            canvas.text(
                (x + step / 2.0, 72.0 + HEIGHT - height),
                Pen::new(19.0, FAINT).centred(),
                step.max(44.0),
                &text::percent(chance),
            );
        }
    }
    canvas.finish(
        HEIGHT + 124.0,
        &format!("{title}: a bar chart of the totals from {first} to {last}. The figures are in the text."),
    )
}

/// Tells two sides apart without colour.
#[derive(Clone, Copy, Display)]
#[strum(serialize_all = "lowercase")]
pub enum TokenShape {
    Round,
    Square,
}

/// A board of squares, with row 1 at the bottom and its coordinates around it. A spot is a column and a row, from 0.
pub struct GridArt {
    pub columns: i8,
    pub rows: i8,
    pub cell: f32,
    pub top: f32,
}

impl GridArt {
    fn corner(&self, (column, row): (i8, i8)) -> (f32, f32) {
        let left = (WIDTH - self.cell * f32::from(self.columns)) / 2.0;
        (left + self.cell * f32::from(column), self.top + 30.0 + self.cell * f32::from(self.rows - 1 - row))
    }

    pub fn bottom(&self) -> f32 {
        self.corner((0, -1)).1 + 30.0
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let pen = Pen::new(22.0, FAINT).centred();
        for column in 0..self.columns {
            let x = self.corner((column, 0)).0 + self.cell / 2.0;
            let letter = char::from(b'a'.wrapping_add_signed(column)).to_string();
            for y in [self.top + 22.0, self.bottom() - 8.0] {
                canvas.text((x, y), pen, 40.0, &letter);
            }
            for row in 0..self.rows {
                self.fill(canvas, (column, row), PANEL, None);
            }
        }
        for row in 0..self.rows {
            let (left, y) = self.corner((0, row));
            let (right, _) = self.corner((self.columns, row));
            for x in [left - 20.0, right + 20.0] {
                canvas.text((x, y + self.cell / 2.0 + 8.0), pen, 40.0, &(row + 1).to_string());
            }
        }
    }

    pub fn fill(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, outline: Option<&str>) {
        let (x, y) = self.corner(spot);
        canvas.rect((x + 1.0, y + 1.0), (self.cell - 2.0, self.cell - 2.0), 0.0, colour, outline);
    }

    pub fn dot(&self, canvas: &mut Canvas, spot: (i8, i8)) {
        let (x, y) = self.corner(spot);
        canvas.rect((x + self.cell / 2.0 - 6.0, y + self.cell / 2.0 - 6.0), (12.0, 12.0), 6.0, GOLD, None);
    }

    pub fn icon(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, name: &str) {
        let (x, y) = self.corner(spot);
        canvas.icon((x + 3.0, y + 3.0), self.cell - 6.0, colour, name);
    }

    pub fn label(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, text: &str) {
        let (x, y) = self.corner(spot);
        canvas.text(
            (x + self.cell / 2.0, y + self.cell * 0.67),
            Pen::new(self.cell / 2.0, colour).centred(),
            self.cell - 12.0,
            text,
        );
    }

    pub fn token(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, shape: TokenShape, text: &str) {
        let ((x, y), size) = (self.corner(spot), self.cell - 8.0);
        let round = match shape {
            TokenShape::Round => size / 2.0,
            TokenShape::Square => 3.0,
        };
        canvas.rect((x + 4.0, y + 4.0), (size, size), round, colour, None);
        self.label(canvas, spot, GROUND, text);
    }
}

#[cfg(test)]
mod tests {
    use resvg::usvg;

    use super::{Canvas, INK, Pen, WIDTH};

    /// The width that the renderer gives to the one text on a canvas.
    fn drawn_width(canvas: Canvas) -> f32 {
        let fonts = usvg::FontdbResolver::new(|| {
            let mut fonts = usvg::fontdb::Database::new();
            fonts.load_font_data(dejavu::sans::regular().to_vec());
            fonts
        });
        let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
        let tree = usvg::Tree::from_str(&canvas.finish(50.0, "").svg, &usvg::Options::default(), &resolvers).unwrap();
        tree.root().children().last().unwrap().bounding_box().unwrap().width()
    }

    #[test]
    fn text_is_as_wide_as_it_is_drawn() {
        let pen = Pen::new(20.0, INK);
        for text in ["Health 11/11, Speed 2", "illil", "MMM@@@", "ЩЖШЮ", "竜竜竜"] {
            let mut canvas = Canvas::default();
            canvas.text((0.0, 30.0), pen, WIDTH, text);
            let (measured, drawn) = (pen.width(text), drawn_width(canvas));
            assert!((measured - drawn).abs() < 0.01 * drawn, "{text}: {measured} for {drawn}");
        }
    }
}
