//! A board of squares, or a part of it.

use std::ops::Range;

use super::canvas::Canvas;
use super::pen::Pen;
use super::token::GridToken;
use super::{FAINT, GOLD, PANEL, WIDTH};
use crate::game::text;

/// For the coordinates, at the left and at the bottom.
const MARGIN: f32 = 32.0;

/// Row 1 is at the bottom. A spot is a column and a row, from 0, and one outside this part is not drawn.
pub struct GridArt {
    pub columns: Range<i8>,
    pub rows: Range<i8>,
    pub cell: f32,
    /// The top left one, with the numbers of the rows inside it.
    pub corner: (f32, f32),
}

impl GridArt {
    /// All of a board, in the middle of a picture of the usual width.
    pub fn centred(columns: i8, rows: i8, cell: f32) -> Self {
        let left = (WIDTH - MARGIN - cell * f32::from(columns)) / 2.0;
        Self { columns: 0..columns, rows: 0..rows, cell, corner: (left, 12.0) }
    }

    fn corner_of(&self, (column, row): (i8, i8)) -> Option<(f32, f32)> {
        let x = self.corner.0 + MARGIN + self.cell * f32::from(column - self.columns.start);
        let y = self.corner.1 + self.cell * f32::from(self.rows.end - 1 - row);
        (self.columns.contains(&column) && self.rows.contains(&row)).then_some((x, y))
    }

    pub fn right(&self) -> f32 {
        self.corner.0 + MARGIN + self.cell * self.columns.len() as f32
    }

    pub fn bottom(&self) -> f32 {
        self.corner.1 + self.cell * self.rows.len() as f32 + MARGIN
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let pen = Pen::new(self.cell.clamp(44.0, 48.0) / 2.0, FAINT);
        for row in self.rows.clone() {
            let Some((left, top)) = self.corner_of((self.columns.start, row)) else { continue };
            let baseline = top + self.cell / 2.0 + pen.size * 0.36;
            canvas.text((left - 4.0, baseline), pen.flush_right(), MARGIN, &(row + 1).to_string());
            for column in self.columns.clone() {
                self.fill(canvas, (column, row), PANEL, None);
                if row == self.rows.start {
                    let middle = left + self.cell * (f32::from(column - self.columns.start) + 0.5);
                    let letter = text::column_letter(column).to_string();
                    canvas.text((middle, top + self.cell + pen.size), pen.centred(), MARGIN, &letter);
                }
            }
        }
    }

    pub fn fill(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, outline: Option<&str>) {
        let Some((x, y)) = self.corner_of(spot) else { return };
        canvas.rect((x + 1.0, y + 1.0), (self.cell - 2.0, self.cell - 2.0), 0.0, colour, outline);
    }

    pub fn dot(&self, canvas: &mut Canvas, spot: (i8, i8)) {
        let Some((x, y)) = self.corner_of(spot) else { return };
        canvas.disc((x + self.cell / 2.0, y + self.cell / 2.0), 7.0, GOLD);
    }

    pub fn icon(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, name: &str) {
        let Some((x, y)) = self.corner_of(spot) else { return };
        canvas.icon((x + 2.0, y + 2.0), self.cell - 4.0, colour, name);
    }

    /// A small icon on its corner, which a token does not hide.
    pub fn badge(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, name: &str) {
        let Some((x, y)) = self.corner_of(spot) else { return };
        canvas.icon((x + 0.72 * self.cell, y - 0.12 * self.cell), 0.42 * self.cell, colour, name);
    }

    pub fn label(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, text: &str) {
        let Some((x, y)) = self.corner_of(spot) else { return };
        let pen = Pen::new(self.cell * 0.46, colour).centred().bold();
        canvas.text((x + self.cell / 2.0, y + self.cell * 0.65), pen, self.cell - 5.0, text);
    }

    pub fn token(&self, canvas: &mut Canvas, spot: (i8, i8), token: &GridToken<'_>) {
        let Some(corner) = self.corner_of(spot) else { return };
        token.draw(canvas, corner, self.cell);
    }
}
