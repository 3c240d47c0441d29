//! The field as a picture. One player's pieces are light and round and the other's dark and square, so colour is
//! never needed.

mod key;
mod pool;
mod side;

use std::ops::Range;

use itertools::Itertools;

use super::ability::DungeonAbility;
use super::field::{COLUMNS, Net, ROWS, Square, rival};
use super::piece::DuelPiece;
use super::rules::{Duel, DuelStep};
use super::set::DungeonDie;
use crate::game::art::{
    Canvas, FAINT, GOLD, GROUND, GridArt, GridToken, INK, Pen, SEAT_COLOURS, TokenShape, WIDTH, initials, legible,
    legible_names,
};
use crate::game::{Picture, Seat, text};
use key::{draw_crest_key, draw_type_key};
pub use pool::drawn_dice;
use side::SIDE_WIDTH;

const DUNGEON: [&str; 2] = ["#3d6a94", "#7a4f33"];
const NEW_NET: &str = "#8a7430";
const SHAPES: [TokenShape; 2] = [TokenShape::Round, TokenShape::Square];
const CELL: f32 = 51.0;
const EDGE: f32 = 12.0;
/// With fewer, the picture would be no larger on a phone, where its height sets its scale.
const FEWEST_COLUMNS: i8 = 9;
/// How many columns and rows each placement of the sheet shows.
const AROUND_A_NET: (i8, i8) = (9, 11);

/// The rows or columns to show, of `all`: every one that is `used`, at least the `fewest`, and as near to `middle` as
/// that allows.
fn window(used: impl IntoIterator<Item = i8>, middle: i8, fewest: i8, all: i8) -> Range<i8> {
    let on_the_field = used.into_iter().map(|line| line.clamp(0, all - 1));
    let (first, last) = on_the_field.minmax().into_option().unwrap_or((middle, middle));
    let count = fewest.max(last + 1 - first);
    let start = (middle - count / 2).clamp(last + 1 - count, first).clamp(0, all - count);
    start..start + count
}

fn drawn_name(die: &DungeonDie) -> String {
    legible(&die.name, &die.kind.to_string())
}

impl Duel {
    /// They stay the same all game, since every die that could be summoned is counted.
    pub(super) fn letters(&self, piece: &DuelPiece) -> String {
        let dice = self.sides.iter().flat_map(|side| side.pool.iter().chain(&side.summoned));
        initials(&drawn_name(&piece.die), dice.map(drawn_name))
    }

    fn token(&self, piece: &DuelPiece) -> GridToken<'static> {
        GridToken {
            shape: SHAPES[piece.owner.index()],
            colour: SEAT_COLOURS[piece.owner.index()],
            name: drawn_name(&piece.die),
            letters: self.letters(piece),
            icon: Some(piece.die.kind.to_string()),
            health: piece.is_monster().then_some(piece.hp),
            flies: self.flies(piece),
        }
    }

    pub(super) fn drawn(&self, names: &[String]) -> Picture {
        match *self.step() {
            DuelStep::ChooseSite(die) if self.outcome.is_none() => self.drawn_sheet(die),
            DuelStep::PreviewNet(die, net) if self.outcome.is_none() => self.drawn_placement(names, die, net),
            DuelStep::ChooseSquare(from) => self.drawn_field(names, self.piece(from)),
            _ => self.drawn_field(names, None),
        }
    }

    /// With a `mover`, each square that it can reach has its name on it. Columns that hold nothing are left out,
    /// which makes room beside the field, so that a new piece does not shrink it.
    pub(super) fn drawn_field(&self, names: &[String], mover: Option<&DuelPiece>) -> Picture {
        let dungeon = self.field.squares().map(|(_, square)| square);
        let used = dungeon.chain(self.field.obstacles.iter().copied()).chain(Seat::first(2).map(Square::master_of));
        let columns = window(used.map(|square| square.0), COLUMNS / 2, FEWEST_COLUMNS, COLUMNS);
        let (mut canvas, grid) =
            (Canvas::default(), GridArt { columns, rows: 0..ROWS, cell: CELL, corner: (4.0, EDGE) });
        self.draw_dungeon(&mut canvas, &grid);
        for (square, _) in mover.map(|mover| self.moves(mover)).unwrap_or_default() {
            grid.fill(&mut canvas, square.spot(), NEW_NET, Some(GOLD));
            grid.label(&mut canvas, square.spot(), INK, &square.to_string());
            if self.field.gates.contains(&square) {
                grid.badge(&mut canvas, square.spot(), INK, "gate");
            }
        }
        self.draw_pieces(&mut canvas, &grid);

        // Each player's list is at their own end.
        let (drawable, left) = (legible_names(names), grid.right() + EDGE);
        let [(near, near_height), (far, far_height)] =
            [Seat(0), Seat(1)].map(|seat| self.drawn_side(seat, seat.name(&drawable)));
        let bottom = grid.bottom().max(3.0 * EDGE + far_height + near_height);
        canvas.lay((left, EDGE), far);
        canvas.lay((left, bottom - near_height), near);
        draw_crest_key(&mut canvas, bottom + 26.0);
        draw_type_key(&mut canvas, bottom + 56.0);
        canvas.finish_sized((left + SIDE_WIDTH + 6.0, bottom + 66.0), &self.field_in_words(names))
    }

    fn field_in_words(&self, names: &[String]) -> String {
        let of_side = |seat: Seat| {
            let life = text::plural(self.side(seat).life, "life point");
            let pieces = self.pieces_of(seat).map(|piece| format!(", {}", piece.name())).join("");
            format!("{}: {life}{pieces}.", seat.name(names))
        };
        format!("The field. {}", Seat::first(2).map(of_side).join(" "))
    }

    /// Every column is shown, so that the field stays still while the net is slid over it.
    fn drawn_placement(&self, names: &[String], die: usize, net: Net) -> Picture {
        let grid = GridArt { columns: 0..COLUMNS, rows: 0..ROWS, cell: CELL, corner: (EDGE, EDGE) };
        let mut canvas = Canvas::default();
        self.draw_placement(&mut canvas, &grid, die, net);
        canvas.finish(grid.bottom(), &format!("The net on {}. {}", net.iter().join(" "), self.field_in_words(names)))
    }

    /// The best few placements, each in the part of the field around it.
    fn drawn_sheet(&self, die: usize) -> Picture {
        let (mut canvas, mut height, mut alt) = (Canvas::default(), 0.0, "Placements.".to_owned());
        for (at, (aim, net)) in (0_u8..).zip(self.sheet_of_nets()) {
            let (left, top) = (f32::from(at % 2) * WIDTH / 2.0, f32::from(at / 2) * 484.0);
            let columns = window(net.map(|square| square.0), COLUMNS / 2, AROUND_A_NET.0, COLUMNS);
            // What lies toward the enemy matters more than what lies behind.
            let ahead = net[0].1 + (Square::master_of(rival(self.active)).1 - net[0].1).signum();
            let rows = window(net.map(|square| square.1), ahead, AROUND_A_NET.1, ROWS);
            let grid = GridArt { columns, rows, cell: 35.0, corner: (left + 2.0, top + 62.0) };
            canvas.disc((left + 52.0, top + 33.0), 23.0, GOLD);
            canvas.text(
                (left + 52.0, top + 46.0),
                Pen::new(36.0, GROUND).centred().bold(),
                40.0,
                &(at + 1).to_string(),
            );
            canvas.text((left + 84.0, top + 43.0), Pen::new(27.0, INK), 266.0, &self.aim_in_words(aim, net));
            self.draw_placement(&mut canvas, &grid, die, net);
            height = grid.bottom();
            alt = format!("{alt} {}: {}.", at + 1, net.iter().join(" "));
        }
        canvas.finish(height, &alt)
    }

    fn draw_dungeon(&self, canvas: &mut Canvas, grid: &GridArt) {
        grid.draw(canvas);
        for (seat, square) in self.field.squares() {
            grid.fill(canvas, square.spot(), DUNGEON[seat.index()], None);
        }
        for obstacle in &self.field.obstacles {
            grid.icon(canvas, obstacle.spot(), FAINT, "earth");
        }
        for gate in &self.field.gates {
            grid.icon(canvas, gate.spot(), INK, "gate");
        }
    }

    fn draw_placement(&self, canvas: &mut Canvas, grid: &GridArt, die: usize, net: Net) {
        self.draw_dungeon(canvas, grid);
        for square in net {
            grid.fill(canvas, square.spot(), NEW_NET, Some(GOLD));
        }
        let piece = DuelPiece::new(self.active, self.side(self.active).pool[die].clone(), net[0]);
        grid.token(canvas, net[0].spot(), &GridToken { colour: GOLD, ..self.token(&piece) });
        self.draw_pieces(canvas, grid);
    }

    fn draw_pieces(&self, canvas: &mut Canvas, grid: &GridArt) {
        for seat in Seat::first(2) {
            let master = Square::master_of(seat).spot();
            grid.icon(canvas, master, SEAT_COLOURS[seat.index()], "heart");
            grid.label(canvas, master, GROUND, &self.side(seat).life.to_string());
        }
        // Wings spread over the squares beside them, but must hide no piece.
        for piece in self.pieces.iter().sorted_by_key(|piece| !piece.has(DungeonAbility::Flies)) {
            grid.token(canvas, piece.at.spot(), &self.token(piece));
        }
    }
}
