//! Shapes and text, gathered into SVG.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::font::{self, Weight};
use super::pen::{Anchor, Pen};
use super::{GROUND, LONGEST_ALT, WIDTH, icons};
use crate::game::{Picture, text};

/// The time to draw a picture, and the size of its file, grow with its pixels.
const MOST_PIXELS: f32 = 900_000.0;
/// A byte of SVG at full scale makes nearly a byte of PNG, so this keeps a crowded picture from being drawn twice.
const MOST_DETAIL: f32 = 76_000.0;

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
        let anchor = match pen.anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let weight = match pen.weight {
            Weight::Regular => "",
            Weight::Bold => r#" font-weight="bold""#,
        };
        let _ = write!(
            self.0,
            r#"<text x="{x}" y="{y}" font-size="{size:.1}" fill="{}"{anchor}{weight}>{}</text>"#,
            pen.colour,
            escape(font::drawable(text))
        );
    }

    /// Says whether there is such an icon.
    pub fn icon(&mut self, corner: (f32, f32), size: f32, colour: &str, name: &str) -> bool {
        let Some(path) = icons::path(name) else { return false };
        self.path(corner, size / icons::BOX, colour, path);
        true
    }

    /// Fills an SVG path, scaled about its origin, which goes to `(x, y)`.
    pub fn path(&mut self, (x, y): (f32, f32), scale: f32, colour: &str, path: &str) {
        let _ =
            write!(self.0, r#"<path transform="translate({x} {y}) scale({scale:.3})" d="{path}" fill="{colour}"/>"#);
    }

    pub fn disc(&mut self, (x, y): (f32, f32), radius: f32, colour: &str) {
        let _ = write!(self.0, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#);
    }

    /// Says in the SVG what the shapes that `draw` makes stand for.
    pub fn labelled(&mut self, label: &str, draw: impl FnOnce(&mut Self)) {
        let _ = write!(self.0, r#"<g aria-label="{}">"#, escape(label));
        draw(self);
        self.0 += "</g>";
    }

    /// Draws another canvas over this one, with its origin at `(x, y)`.
    pub fn lay(&mut self, (x, y): (f32, f32), other: &Self) {
        let _ = write!(self.0, r#"<g transform="translate({x} {y})">{}</g>"#, other.0);
    }

    /// A small drawing with no ground of its own, as SVG.
    pub fn square(self, side: f32) -> String {
        let size = format!(r#"width="{side}" height="{side}""#);
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="DejaVu Sans">{}</svg>"#, self.0)
    }

    pub fn finish(self, height: f32, alt: &str) -> Picture {
        let size = format!(r#"width="{WIDTH}" height="{}""#, height.ceil());
        Self::framed(&size, &self.0, alt)
    }

    /// A picture of any width. A very large or crowded one is scaled down.
    pub fn finish_sized(self, (width, height): (f32, f32), alt: &str) -> Picture {
        // The file shrinks a little faster than the scale does.
        let by_detail = (MOST_DETAIL / self.0.len() as f32).powf(0.75);
        let scale = (MOST_PIXELS / (width * height)).sqrt().min(by_detail).min(1.0);
        let size = format!(r#"width="{}" height="{}""#, (width * scale).ceil(), (height * scale).ceil());
        Self::framed(&size, &format!(r#"<g transform="scale({scale})">{}</g>"#, self.0), alt)
    }

    fn framed(size: &str, shapes: &str, alt: &str) -> Picture {
        let open = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="DejaVu Sans">"#);
        Picture {
            svg: format!(r#"{open}<rect width="100%" height="100%" fill="{GROUND}"/>{shapes}</svg>"#),
            alt: text::clip(alt, LONGEST_ALT),
        }
    }
}

#[cfg(test)]
mod tests {
    use resvg::usvg;

    use super::{Canvas, Pen, WIDTH};
    use crate::game::art::{INK, font_files};

    /// The width that the renderer gives to the one text on a canvas.
    fn drawn_width(canvas: Canvas) -> f32 {
        let fonts = usvg::FontdbResolver::new(|| {
            let mut fonts = usvg::fontdb::Database::new();
            for file in font_files() {
                fonts.load_font_data(file.to_vec());
            }
            fonts
        });
        let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
        let tree = usvg::Tree::from_str(&canvas.finish(50.0, "").svg, &usvg::Options::default(), &resolvers).unwrap();
        tree.root().children().last().unwrap().bounding_box().unwrap().width()
    }

    #[test]
    fn text_is_as_wide_as_it_is_drawn() {
        let pens = [Pen::new(20.0, INK), Pen::new(20.0, INK).bold()];
        for (pen, text) in itertools::iproduct!(pens, ["Health 11/11, Speed 2", "illil", "MMM@@@", "ЩЖШЮ", "竜竜竜"])
        {
            let mut canvas = Canvas::default();
            canvas.text((0.0, 30.0), pen, WIDTH, text);
            let (measured, drawn) = (pen.width(text), drawn_width(canvas));
            assert!((measured - drawn).abs() < 0.01 * drawn, "{text}: {measured} for {drawn}");
        }
    }
}
