//! A board of squares, or some of its rows.

use std::ops::Range;

use super::canvas::Canvas;
use super::pen::Pen;
use super::token::GridToken;
use super::{FAINT, GOLD, PANEL};
use crate::game::text;

/// For the coordinates, at the left and at the bottom.
const MARGIN: f32 = 32.0;

/// Row 1 is at the bottom. A spot is a column and a row, from 0, and one outside `rows` is not drawn.
pub struct GridArt {
    pub columns: i8,
    pub rows: Range<i8>,
    pub cell: f32,
    /// The middle of its top edge.
    pub top: (f32, f32),
}

impl GridArt {
    fn corner(&self, (column, row): (i8, i8)) -> Option<(f32, f32)> {
        let left = self.top.0 - (self.cell * f32::from(self.columns) - MARGIN) / 2.0;
        let corner =
            (left + self.cell * f32::from(column), self.top.1 + self.cell * f32::from(self.rows.end - 1 - row));
        self.rows.contains(&row).then_some(corner)
    }

    pub fn bottom(&self) -> f32 {
        self.top.1 + self.cell * self.rows.len() as f32 + MARGIN
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let pen = Pen::new(self.cell.clamp(36.0, 48.0) / 2.0, FAINT);
        for row in self.rows.clone() {
            let Some((left, top)) = self.corner((0, row)) else { continue };
            let baseline = top + self.cell / 2.0 + pen.size * 0.36;
            canvas.text((left - 4.0, baseline), pen.flush_right(), MARGIN, &(row + 1).to_string());
            for column in 0..self.columns {
                self.fill(canvas, (column, row), PANEL, None);
                if row == self.rows.start {
                    let middle = left + self.cell * (f32::from(column) + 0.5);
                    let letter = text::column_letter(column).to_string();
                    canvas.text((middle, top + self.cell + pen.size), pen.centred(), MARGIN, &letter);
                }
            }
        }
    }

    pub fn fill(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, outline: Option<&str>) {
        let Some((x, y)) = self.corner(spot) else { return };
        canvas.rect((x + 1.0, y + 1.0), (self.cell - 2.0, self.cell - 2.0), 0.0, colour, outline);
    }

    pub fn dot(&self, canvas: &mut Canvas, spot: (i8, i8)) {
        let Some((x, y)) = self.corner(spot) else { return };
        canvas.disc((x + self.cell / 2.0, y + self.cell / 2.0), 7.0, GOLD);
    }

    pub fn icon(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, name: &str) {
        let Some((x, y)) = self.corner(spot) else { return };
        canvas.icon((x + 2.0, y + 2.0), self.cell - 4.0, colour, name);
    }

    /// A small icon on its corner, which a token does not hide.
    pub fn badge(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, name: &str) {
        let Some((x, y)) = self.corner(spot) else { return };
        canvas.icon((x + 0.72 * self.cell, y - 0.12 * self.cell), 0.42 * self.cell, colour, name);
    }

    pub fn label(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, text: &str) {
        let Some((x, y)) = self.corner(spot) else { return };
        let pen = Pen::new(self.cell * 0.46, colour).centred().bold();
        canvas.text((x + self.cell / 2.0, y + self.cell * 0.65), pen, self.cell - 5.0, text);
    }

    pub fn token(&self, canvas: &mut Canvas, spot: (i8, i8), token: &GridToken<'_>) {
        let Some(corner) = self.corner(spot) else { return };
        token.draw(canvas, corner, self.cell);
    }
}
