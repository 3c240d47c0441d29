//! Drawings to PNG, with the one font that is built in.

mod collage;
mod palette;
mod svg;

use std::cell::Cell;

use resvg::tiny_skia::Pixmap;

use crate::game::art::Drawing;

const MOST_BYTES: usize = 80_000;
const MOST_REDRAWS: usize = 2;

thread_local! {
    /// The last picture's memory. Asking the system for it afresh takes a fifth of the time.
    static MEMORY: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// A picture that comes out too heavy is drawn again, smaller.
pub fn png(drawing: &Drawing) -> Option<Vec<u8>> {
    let draw = |percent: u32| match drawing {
        Drawing::Svg(document) => encode(svg::draw(document, percent)?),
        Drawing::Collage(collage) => encode(collage::draw(collage, collage.percent * percent / 100, MEMORY.take())?),
    };
    let (mut file, mut percent) = (draw(100)?, 100);
    for _ in 0..MOST_REDRAWS {
        if file.len() < MOST_BYTES {
            break;
        }
        // The bytes go on edges, whose length grows with the scale and not with its square.
        percent = (0.95 * percent as f32 * MOST_BYTES as f32 / file.len() as f32) as u32;
        file = draw(percent)?;
    }
    Some(file)
}

/// An opaque picture gets a palette, which makes its file a fraction of the size.
fn encode(pixels: Pixmap) -> Option<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.width(), pixels.height());
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::NoFilter);
    let data = if let Some(indexed) = palette::index(pixels.data()) {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(indexed.colours.concat());
        MEMORY.set(pixels.take());
        indexed.pixels
    } else {
        encoder.set_color(png::ColorType::Rgba);
        pixels.take_demultiplied()
    };
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&data)).ok()?;
    Some(file)
}
