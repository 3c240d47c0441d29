//! A board of squares, and the tokens on it.

use strum::Display;

use super::canvas::Canvas;
use super::pen::Pen;
use super::{FAINT, GOLD, GROUND, PANEL, WIDTH};

/// Tells two sides apart without colour.
#[derive(Clone, Copy, Display)]
#[strum(serialize_all = "lowercase")]
pub enum TokenShape {
    Round,
    Square,
}

/// A board of squares, with row 1 at the bottom and its coordinates around it. A spot is a column and a row, from 0.
pub struct GridArt {
    pub columns: i8,
    pub rows: i8,
    pub cell: f32,
    pub top: f32,
}

impl GridArt {
    fn corner(&self, (column, row): (i8, i8)) -> (f32, f32) {
        let left = (WIDTH - self.cell * f32::from(self.columns)) / 2.0;
        (left + self.cell * f32::from(column), self.top + 30.0 + self.cell * f32::from(self.rows - 1 - row))
    }

    pub fn bottom(&self) -> f32 {
        self.corner((0, -1)).1 + 30.0
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let pen = Pen::new(22.0, FAINT).centred();
        for column in 0..self.columns {
            let x = self.corner((column, 0)).0 + self.cell / 2.0;
            let letter = char::from(b'a'.wrapping_add_signed(column)).to_string();
            for y in [self.top + 22.0, self.bottom() - 8.0] {
                canvas.text((x, y), pen, 40.0, &letter);
            }
            for row in 0..self.rows {
                self.fill(canvas, (column, row), PANEL, None);
            }
        }
        for row in 0..self.rows {
            let (left, y) = self.corner((0, row));
            let (right, _) = self.corner((self.columns, row));
            for x in [left - 20.0, right + 20.0] {
                canvas.text((x, y + self.cell / 2.0 + 8.0), pen, 40.0, &(row + 1).to_string());
            }
        }
    }

    pub fn fill(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, outline: Option<&str>) {
        let (x, y) = self.corner(spot);
        canvas.rect((x + 1.0, y + 1.0), (self.cell - 2.0, self.cell - 2.0), 0.0, colour, outline);
    }

    pub fn dot(&self, canvas: &mut Canvas, spot: (i8, i8)) {
        let (x, y) = self.corner(spot);
        canvas.rect((x + self.cell / 2.0 - 6.0, y + self.cell / 2.0 - 6.0), (12.0, 12.0), 6.0, GOLD, None);
    }

    pub fn icon(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, name: &str) {
        let (x, y) = self.corner(spot);
        canvas.icon((x + 3.0, y + 3.0), self.cell - 6.0, colour, name);
    }

    pub fn label(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, text: &str) {
        let (x, y) = self.corner(spot);
        canvas.text(
            (x + self.cell / 2.0, y + self.cell * 0.67),
            Pen::new(self.cell / 2.0, colour).centred(),
            self.cell - 12.0,
            text,
        );
    }

    pub fn token(&self, canvas: &mut Canvas, spot: (i8, i8), colour: &str, shape: TokenShape, text: &str) {
        let ((x, y), size) = (self.corner(spot), self.cell - 8.0);
        let round = match shape {
            TokenShape::Round => size / 2.0,
            TokenShape::Square => 3.0,
        };
        canvas.rect((x + 4.0, y + 4.0), (size, size), round, colour, None);
        self.label(canvas, spot, GROUND, text);
    }
}
