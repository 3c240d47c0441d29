//! A rolled face, drawn to be an emoji.

use super::canvas::Canvas;
use super::drawing::Drawing;
use super::pen::Pen;
use crate::game::face::{FaceIcon, ShownFace};

const SIZE: f32 = 128.0;

impl ShownFace {
    /// A face that counts is bright, with dark marks. It has a dark rim for light themes.
    pub fn drawing(self) -> Drawing {
        let (fill, ink) = match (self.counts, self.icon) {
            (true, FaceIcon::Sai) => ("#ffd166", "#14161f"),
            (true, _) => ("#ffffff", "#14161f"),
            (false, _) => ("#3a4056", "#9aa3ba"),
        };
        let mut canvas = Canvas::default();
        canvas.rect((2.0, 2.0), (SIZE - 4.0, SIZE - 4.0), 22.0, "#2b2d31", None);
        canvas.rect((5.0, 5.0), (SIZE - 10.0, SIZE - 10.0), 20.0, fill, None);
        let (corner, size) = if self.count == 0 { ((20.0, 20.0), 88.0) } else { ((56.0, 52.0), 66.0) };
        canvas.icon(corner, size, ink, &self.icon.to_string());
        if self.count > 0 {
            canvas.text((8.0, 76.0), Pen::new(84.0, ink).bold(), 60.0, &self.count.to_string());
        }
        canvas.square(SIZE)
    }
}
