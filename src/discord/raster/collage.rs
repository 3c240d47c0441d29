//! Pastes a collage together. Drawing its scraps is most of the work, so they are kept for the next picture.

use std::sync::{Arc, LazyLock};

use quick_cache::sync::Cache;
use quick_cache::{Equivalent, Weighter};
use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use resvg::usvg;

use super::svg;
use crate::game::art::{self, Collage};

const MOST_BYTES_KEPT: u64 = 4 << 20;
const SCRAPS_EXPECTED: usize = 1500;
/// A larger scrap is a panel or a long line, which is seldom the same twice.
const MOST_PIXELS_KEPT: u32 = 12_000;

/// By their SVG and their scale.
static KEPT: LazyLock<Cache<(String, u32), Arc<Sprite>, Bytes>> =
    LazyLock::new(|| Cache::with_weighter(SCRAPS_EXPECTED, MOST_BYTES_KEPT, Bytes));

#[derive(Clone)]
struct Bytes;

impl Weighter<(String, u32), Arc<Sprite>> for Bytes {
    fn weight(&self, (svg, _): &(String, u32), sprite: &Arc<Sprite>) -> u64 {
        (svg.len() + sprite.pixels.data().len()) as u64
    }
}

#[derive(Hash)]
struct Key<'a>(&'a str, u32);

impl Equivalent<(String, u32)> for Key<'_> {
    fn equivalent(&self, (svg, percent): &(String, u32)) -> bool {
        self.0 == svg && self.1 == *percent
    }
}

/// A scrap that has been drawn.
struct Sprite {
    /// From the scrap's origin.
    corner: (i32, i32),
    pixels: Pixmap,
}

impl Sprite {
    /// None if it is too large to keep, or empty.
    fn of(tree: &usvg::Tree, scale: f32) -> Option<Self> {
        let bounds = tree.root().abs_stroke_bounding_box()?.transform(Transform::from_scale(scale, scale))?;
        let bounds = bounds.round_out()?.make_outset(1, 1)?;
        if bounds.width().saturating_mul(bounds.height()) > MOST_PIXELS_KEPT {
            return None;
        }
        let mut pixels = Pixmap::new(bounds.width(), bounds.height())?;
        render(tree, scale, (-bounds.left(), -bounds.top()), &mut pixels);
        Some(Self { corner: (bounds.left(), bounds.top()), pixels })
    }

    /// tiny-skia's own way to do this allows for any transform, and takes several times as long.
    fn paste(&self, (x, y): (i32, i32), page: &mut Pixmap) {
        let (left, top) = (x + self.corner.0, y + self.corner.1);
        let (page_width, width) = (page.width() as usize, self.pixels.width() as usize);
        let rows = self.pixels.data().as_chunks::<4>().0.chunks(width).skip((-top).max(0) as usize);
        let page_rows = page.data_mut().as_chunks_mut::<4>().0.chunks_mut(page_width).skip(top.max(0) as usize);
        for (row, page_row) in rows.zip(page_rows) {
            let pixels = row.iter().skip((-left).max(0) as usize);
            for (&pixel, under) in pixels.zip(page_row.iter_mut().skip(left.max(0) as usize)) {
                match pixel[3] {
                    0 => {}
                    u8::MAX => *under = pixel,
                    alpha => *under = blended(pixel, *under, alpha),
                }
            }
        }
    }
}

/// The colours have been multiplied by their alpha already.
fn blended(over: [u8; 4], under: [u8; 4], alpha: u8) -> [u8; 4] {
    let showing = |channel: u8| ((u16::from(channel) * u16::from(u8::MAX - alpha) + 127) / 255) as u8;
    std::array::from_fn(|channel| over[channel].saturating_add(showing(under[channel])))
}

fn render(tree: &usvg::Tree, scale: f32, (x, y): (i32, i32), pixels: &mut Pixmap) {
    resvg::render(tree, Transform::from_row(scale, 0.0, 0.0, scale, x as f32, y as f32), &mut pixels.as_mut());
}

/// It is drawn in `memory`, whatever that holds.
pub(super) fn draw(collage: &Collage, percent: u32, mut memory: Vec<u8>) -> Option<Pixmap> {
    let ((width, height), scale) = (collage.size, percent as f32 / 100.0);
    let size = IntSize::from_wh(width * percent / 100, height * percent / 100)?;
    let [_, red, green, blue] = u32::from_str_radix(art::GROUND.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    memory.resize(4 * size.width() as usize * size.height() as usize, 0);
    memory.as_chunks_mut().0.fill([red, green, blue, u8::MAX]);
    let mut page = Pixmap::from_vec(memory, size)?;
    for scrap in &collage.scraps {
        let scaled = |along: i32| (along as f32 * scale).round() as i32;
        let at = (scaled(scrap.at.0), scaled(scrap.at.1));
        if let Some(sprite) = KEPT.get(&Key(&scrap.svg, percent)) {
            sprite.paste(at, &mut page);
            continue;
        }
        let tree = svg::read(&art::document(art::WIDTH, &scrap.svg))?;
        if let Some(sprite) = Sprite::of(&tree, scale) {
            sprite.paste(at, &mut page);
            KEPT.insert((scrap.svg.clone(), percent), Arc::new(sprite));
        } else {
            render(&tree, scale, at, &mut page);
        }
    }
    Some(page)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::{draw, svg};
    use crate::game::art::{self, Canvas, Drawing, GOLD, GROUND, INK, PANEL, Pen};

    #[test]
    fn a_collage_looks_as_its_scraps_would_in_one_document() {
        let mut canvas = Canvas::default();
        canvas.rect((8.0, 8.0), (180.0, 180.0), 14.0, PANEL, Some(GOLD));
        canvas.text((20.0, 60.0), Pen::new(30.0, INK).bold(), 180.0, "Ǻjÿ fƒ");
        canvas.path((30.0, 20.0), 1.0, "#ff000060", "M0 0H80V60Z");
        for corner in [(-10.0, -10.0), (185.0, 100.0), (100.0, 185.0), (-100.0, 50.0), (50.0, 300.0)] {
            canvas.icon(corner, 30.0, GOLD, "dragon");
        }
        let Drawing::Collage(collage) = canvas.finish_sized((200.0, 200.0), "").drawing else { panic!() };
        let placed = collage
            .scraps
            .iter()
            .map(|scrap| format!(r#"<g transform="translate({} {})">{}</g>"#, scrap.at.0, scrap.at.1, scrap.svg));
        let elements = format!(r#"<rect width="200" height="200" fill="{GROUND}"/>{}"#, placed.format(""));
        let whole = svg::draw(&art::document(200.0, &elements), 100).unwrap();
        // The second time, the scraps are those that were kept.
        for _ in 0..2 {
            let pasted = draw(&collage, 100, vec![7; 100]).unwrap();
            let gaps = pasted.data().iter().zip_eq(whole.data()).map(|(one, other)| one.abs_diff(*other));
            // Edges are sampled in four rows a pixel, and clipping a shape can move one of them.
            assert!(gaps.max().unwrap() <= 64);
        }
    }
}
