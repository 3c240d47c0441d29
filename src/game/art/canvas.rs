//! Shapes and text, gathered into a picture.

use itertools::Itertools;
use quick_xml::escape::escape;

use super::drawing::{Collage, Drawing, Picture, Scrap, document};
use super::font::{self, Weight};
use super::pen::{Anchor, Pen};
use super::{LONGEST_ALT, WIDTH, icons};
use crate::game::text;

/// The time to draw a picture, and the size of its file, grow with its pixels.
const MOST_PIXELS: f32 = 900_000.0;
/// A byte of SVG at full scale makes nearly a byte of PNG, so this keeps a crowded picture from being drawn twice.
const MOST_DETAIL: f32 = 76_000.0;
/// Pictures of one scale share their scraps, so there are few scales.
const PERCENT_STEP: u32 = 5;

/// Elements of SVG, and where their origin goes.
struct Placed {
    at: (f32, f32),
    svg: String,
    label: Option<String>,
}

#[derive(Default)]
pub struct Canvas(Vec<Placed>);

impl Canvas {
    fn mark(&mut self, at: (f32, f32), svg: String) {
        self.0.push(Placed { at, svg, label: None });
    }

    pub fn rect(
        &mut self,
        corner: (f32, f32),
        (width, height): (f32, f32),
        round: f32,
        fill: &str,
        outline: Option<&str>,
    ) {
        let stroke = outline.map(|colour| format!(r#" stroke="{colour}" stroke-width="3""#)).unwrap_or_default();
        self.mark(corner, format!(r#"<rect width="{width}" height="{height}" rx="{round}" fill="{fill}"{stroke}/>"#));
    }

    /// The spot is on the baseline. Text wider than `room` is drawn smaller.
    pub fn text(&mut self, spot: (f32, f32), pen: Pen<'_>, room: f32, text: &str) {
        let size = pen.size * (room / pen.width(text).max(1.0)).min(1.0);
        let anchor = match pen.anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let weight = match pen.weight {
            Weight::Regular => "",
            Weight::Bold => r#" font-weight="bold""#,
        };
        let (colour, text) = (pen.colour, escape(font::drawable(text)));
        self.mark(spot, format!(r#"<text font-size="{size:.1}" fill="{colour}"{anchor}{weight}>{text}</text>"#));
    }

    /// Says whether there is such an icon.
    pub fn icon(&mut self, corner: (f32, f32), size: f32, colour: &str, name: &str) -> bool {
        let Some(path) = icons::path(name) else { return false };
        self.path(corner, size / icons::BOX, colour, path);
        true
    }

    /// Fills an SVG path, scaled about its origin, which goes to the spot.
    pub fn path(&mut self, spot: (f32, f32), scale: f32, colour: &str, path: &str) {
        self.mark(spot, format!(r#"<path transform="scale({scale:.3})" d="{path}" fill="{colour}"/>"#));
    }

    pub fn disc(&mut self, middle: (f32, f32), radius: f32, colour: &str) {
        self.mark(middle, format!(r#"<circle r="{radius}" fill="{colour}"/>"#));
    }

    /// `dashes` is as SVG writes it.
    pub fn line(&mut self, spots: impl IntoIterator<Item = (f32, f32)>, colour: &str, dashes: &str) {
        let spots = spots.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
        let stroke =
            format!(r#"stroke="{colour}" stroke-width="4" stroke-linejoin="round" stroke-dasharray="{dashes}""#);
        self.mark((0.0, 0.0), format!(r#"<polyline points="{spots}" fill="none" {stroke}/>"#));
    }

    fn elements(&self) -> String {
        let tenths = |along: f32| (10.0 * along).round() / 10.0;
        let placed = |Placed { at: (x, y), svg, .. }: &Placed| {
            format!(r#"<g transform="translate({} {})">{svg}</g>"#, tenths(*x), tenths(*y))
        };
        self.0.iter().map(placed).join("")
    }

    /// Makes one scrap of what `draw` draws about its own origin. Scraps go on whole pixels, but its parts need not.
    pub fn group(&mut self, at: (f32, f32), label: Option<String>, draw: impl FnOnce(&mut Self)) {
        let mut group = Self::default();
        draw(&mut group);
        self.0.push(Placed { at, svg: group.elements(), label });
    }

    /// Draws another canvas over this one, with its origin at `(x, y)`.
    pub fn lay(&mut self, (x, y): (f32, f32), other: Self) {
        self.0.extend(other.0.into_iter().map(|mark| Placed { at: (x + mark.at.0, y + mark.at.1), ..mark }));
    }

    /// A small drawing with no ground of its own.
    pub fn square(&self, side: f32) -> Drawing {
        Drawing::Svg(document(side, &self.elements()))
    }

    pub fn finish(self, height: f32, alt: &str) -> Picture {
        self.pasted((WIDTH, height), 100, alt)
    }

    /// A picture of any width. A very large or crowded one is scaled down.
    pub fn finish_sized(self, (width, height): (f32, f32), alt: &str) -> Picture {
        let detail: usize = self.0.iter().map(|mark| mark.svg.len()).sum();
        // The file shrinks a little faster than the scale does.
        let by_detail = (MOST_DETAIL / detail as f32).powf(0.75);
        let percent = (100.0 * (MOST_PIXELS / (width * height)).sqrt().min(by_detail).min(1.0)) as u32;
        self.pasted((width, height), (percent - percent % PERCENT_STEP).max(PERCENT_STEP), alt)
    }

    fn pasted(self, (width, height): (f32, f32), percent: u32, alt: &str) -> Picture {
        let scrap = |Placed { at: (x, y), svg, label }| Scrap { at: (x.round() as i32, y.round() as i32), svg, label };
        let (size, scraps) = ((width.ceil() as u32, height.ceil() as u32), self.0.into_iter().map(scrap).collect());
        Picture { drawing: Drawing::Collage(Collage { size, percent, scraps }), alt: text::clip(alt, LONGEST_ALT) }
    }
}

#[cfg(test)]
mod tests {
    use resvg::usvg;

    use super::{Canvas, Pen, WIDTH, document};
    use crate::game::art::{INK, font_files};

    /// The width that the renderer gives to the one text on a canvas.
    fn drawn_width(canvas: &Canvas) -> f32 {
        let fonts = usvg::FontdbResolver::new(|| {
            let mut fonts = usvg::fontdb::Database::new();
            for file in font_files() {
                fonts.load_font_data(file.to_vec());
            }
            fonts
        });
        let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
        let svg = document(WIDTH, &canvas.elements());
        let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &resolvers).unwrap();
        tree.root().children().last().unwrap().bounding_box().unwrap().width()
    }

    #[test]
    fn text_is_as_wide_as_it_is_drawn() {
        let pens = [Pen::new(20.0, INK), Pen::new(20.0, INK).bold()];
        for (pen, text) in itertools::iproduct!(pens, ["Health 11/11, Speed 2", "illil", "MMM@@@", "ЩЖШЮ", "竜竜竜"])
        {
            let mut canvas = Canvas::default();
            canvas.text((0.0, 30.0), pen, WIDTH, text);
            let (measured, drawn) = (pen.width(text), drawn_width(&canvas));
            assert!((measured - drawn).abs() < 0.01 * drawn, "{text}: {measured} for {drawn}");
        }
    }
}
