//! A rolled face, drawn to be an emoji or a part of a picture.

use super::canvas::Canvas;
use super::drawing::Drawing;
use super::pen::Pen;
use crate::game::face::{FaceIcon, ShownFace};

const SIZE: f32 = 128.0;

/// On a grid of three by three.
fn pips(count: u16) -> &'static [u8] {
    match count {
        1 => &[4],
        2 => &[2, 6],
        3 => &[2, 4, 6],
        4 => &[0, 2, 6, 8],
        5 => &[0, 2, 4, 6, 8],
        _ => &[0, 2, 3, 5, 6, 8],
    }
}

impl ShownFace {
    pub fn drawing(self) -> Drawing {
        let mut canvas = Canvas::default();
        self.draw(&mut canvas, SIZE);
        canvas.square(SIZE)
    }

    /// A face that counts is bright, with dark marks. It has a dark rim for light themes.
    pub fn draw(self, canvas: &mut Canvas, size: f32) {
        let (fill, ink) = match (self.counts, self.icon) {
            (true, FaceIcon::Sai | FaceIcon::Summon) => ("#ffd166", "#14161f"),
            (true, _) => ("#ffffff", "#14161f"),
            (false, _) => ("#3a4056", "#9aa3ba"),
        };
        let unit = size / SIZE;
        let at = |x: f32, y: f32| (x * unit, y * unit);
        canvas.rect(at(2.0, 2.0), at(124.0, 124.0), 22.0 * unit, "#2b2d31", None);
        canvas.rect(at(5.0, 5.0), at(118.0, 118.0), 20.0 * unit, fill, None);
        if self.icon == FaceIcon::Pips {
            for pip in pips(self.count) {
                canvas.disc(at(32.0 * f32::from(1 + pip % 3), 32.0 * f32::from(1 + pip / 3)), 14.0 * unit, ink);
            }
        } else if self.count == 0 {
            canvas.icon(at(20.0, 20.0), 88.0 * unit, ink, &self.icon.to_string());
        } else {
            canvas.icon(at(56.0, 52.0), 66.0 * unit, ink, &self.icon.to_string());
            canvas.text(at(8.0, 76.0), Pen::new(84.0 * unit, ink).bold(), 60.0 * unit, &self.count.to_string());
        }
    }
}
