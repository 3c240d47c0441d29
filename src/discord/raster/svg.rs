//! Reading and drawing SVG.

use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::game::art;

static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    for file in art::font_files() {
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(file)));
    }
    usvg::FontdbResolver::new(|| fonts)
});

pub(super) fn read(document: &str) -> Option<usvg::Tree> {
    let resolvers = usvg::Resolvers { font: &*FONTS, ..Default::default() };
    usvg::Tree::from_str(document, &usvg::Options::default(), &resolvers).ok()
}

pub(super) fn draw(document: &str, percent: u32) -> Option<Pixmap> {
    let (tree, scale) = (read(document)?, percent as f32 / 100.0);
    // Rounding down leaves no pixel at the edge half covered.
    let mut pixels = Pixmap::new((tree.size().width() * scale) as u32, (tree.size().height() * scale) as u32)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Some(pixels)
}
