//! The field as a picture. One player's pieces are round and the other's square, so colour is never needed.

use itertools::Itertools;

use super::field::{COLUMNS, ROWS, Square};
use super::rules::{Duel, DuelStep};
use crate::game::art::{
    Canvas, FAINT, GOLD, GROUND, GridArt, INK, PANEL, Pen, SEAT_COLOURS, TokenShape, WIDTH, legible, legible_names,
};
use crate::game::{Picture, Seat};

const DUNGEON: [&str; 2] = ["#3d6a94", "#6b4630"];
const SHAPES: [TokenShape; 2] = [TokenShape::Round, TokenShape::Square];
const GRID: GridArt = GridArt { columns: COLUMNS, rows: ROWS, cell: 48.0, top: 56.0 };

fn spot(square: Square) -> (i8, i8) {
    (square.0, square.1)
}

fn write_line(canvas: &mut Canvas, y: f32, pen: Pen<'_>, text: &str) {
    canvas.text((24.0, y), pen, WIDTH - 48.0, text);
}

impl Duel {
    pub(super) fn drawn(&self, names: &[String]) -> Picture {
        let (mut canvas, title, names) = (Canvas::default(), self.headline(names), &legible_names(names));
        write_line(&mut canvas, 40.0, Pen::new(30.0, INK), &self.headline(names));
        self.draw_field(&mut canvas);
        self.draw_summoning(&mut canvas);
        let mut y = GRID.bottom();
        for seat in Seat::first(2) {
            y = self.draw_side(&mut canvas, seat, seat.name(names), y);
        }
        let places = self.pieces.iter().map(|piece| format!("{} on {}", piece.die.name, piece.at)).join(", ");
        canvas.finish(y + 20.0, &format!("The field. {title}. {places}"))
    }

    fn draw_field(&self, canvas: &mut Canvas) {
        GRID.draw(canvas);
        for (seat, square) in self.field.squares() {
            GRID.fill(canvas, spot(square), DUNGEON[seat.index()], None);
        }
        for &obstacle in &self.field.obstacles {
            GRID.icon(canvas, spot(obstacle), FAINT, "earth");
        }
    }

    /// The legal sites, or the net that is on show.
    fn draw_summoning(&self, canvas: &mut Canvas) {
        match *self.step() {
            DuelStep::ChooseSite(_) => {
                for site in self.sites() {
                    GRID.dot(canvas, spot(site));
                }
            }
            DuelStep::PreviewNet(_, net) => {
                for square in net {
                    GRID.fill(canvas, spot(square), PANEL, Some(GOLD));
                }
                GRID.icon(canvas, spot(net[0]), GOLD, "id");
            }
            _ => {}
        }
    }

    /// A player's Die Master and pieces, and their legend below `y`. Gives the baseline of its last line.
    fn draw_side(&self, canvas: &mut Canvas, seat: Seat, name: &str, mut y: f32) -> f32 {
        let (colour, shape, master) = (SEAT_COLOURS[seat.index()], SHAPES[seat.index()], Square::master_of(seat));
        GRID.icon(canvas, spot(master), colour, "heart");
        GRID.label(canvas, spot(master), GROUND, &self.side(seat).life.to_string());
        y += 36.0;
        write_line(canvas, y, Pen::new(25.0, colour), &format!("{name} ({shape} pieces)"));
        y += 28.0;
        write_line(canvas, y, Pen::new(21.0, FAINT), &self.crest_list(seat));
        for (number, piece) in (1..).zip(self.pieces_of(seat)) {
            let mark = if piece.is_monster() { format!("{number}") } else { format!("i{number}") };
            GRID.token(canvas, spot(piece.at), colour, shape, &mark);
            y += 28.0;
            let name = legible(&piece.die.name, if piece.is_monster() { "Monster" } else { "Item" });
            let legend = format!("{mark}. {name} on {}: {}", piece.at, self.stats(piece));
            write_line(canvas, y, Pen::new(22.0, INK), &legend);
        }
        y
    }
}
