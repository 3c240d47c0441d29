//! SVG to PNG, with the one font that is built in.

use std::sync::{Arc, LazyLock};

use resvg::{tiny_skia, usvg};

static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
    usvg::FontdbResolver::new(|| fonts)
});

pub fn png(svg: &str) -> Option<Vec<u8>> {
    let tree =
        usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers { font: &*FONTS, ..Default::default() })
            .ok()?;
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height())?;
    resvg::render(&tree, tiny_skia::Transform::default(), &mut pixels.as_mut());
    // The picture is opaque, so its bytes need no demultiplying, and the quick compressor does well on flat colour.
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.width(), size.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels.data())).ok()?;
    Some(file)
}
