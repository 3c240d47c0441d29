//! SVG to PNG, with the one font that is built in.

mod palette;

use std::sync::{Arc, LazyLock};

use resvg::{tiny_skia, usvg};

use crate::game::art;

const MOST_BYTES: usize = 80_000;
const MOST_REDRAWS: usize = 2;

static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    for file in art::font_files() {
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(file)));
    }
    usvg::FontdbResolver::new(|| fonts)
});

/// A picture that comes out too heavy is drawn again, smaller.
pub fn png(svg: &str) -> Option<Vec<u8>> {
    let tree =
        usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers { font: &*FONTS, ..Default::default() })
            .ok()?;
    let (mut file, mut scale) = (draw(&tree, 1.0)?, 1.0);
    for _ in 0..MOST_REDRAWS {
        if file.len() < MOST_BYTES {
            break;
        }
        // The bytes go on edges, whose length grows with the scale and not with its square.
        scale *= 0.95 * MOST_BYTES as f32 / file.len() as f32;
        file = draw(&tree, scale)?;
    }
    Some(file)
}

/// An opaque picture gets a palette, which makes its file a fraction of the size.
fn draw(tree: &usvg::Tree, scale: f32) -> Option<Vec<u8>> {
    let size = tree.size();
    // Rounding down leaves no pixel at the edge half covered.
    let size = tiny_skia::IntSize::from_wh((size.width() * scale) as u32, (size.height() * scale) as u32)?;
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height())?;
    resvg::render(tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.width(), size.height());
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    encoder.set_filter(png::Filter::NoFilter);
    let data = if let Some(indexed) = palette::index(pixels.data()) {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(indexed.colours.concat());
        indexed.pixels
    } else {
        encoder.set_color(png::ColorType::Rgba);
        pixels.take_demultiplied()
    };
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&data)).ok()?;
    Some(file)
}
