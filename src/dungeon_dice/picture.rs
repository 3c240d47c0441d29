//! The field as a picture. One player's pieces are round and the other's square, so colour is never needed.

use itertools::Itertools;

use super::field::{COLUMNS, ROWS, Square};
use super::rules::{Duel, Step};
use crate::game::art::{Canvas, FAINT, GOLD, GROUND, Grid, INK, PANEL, Pen, SEAT_COLOURS, WIDTH};
use crate::game::{Picture, Seat};

const DUNGEON: [&str; 2] = ["#3d6a94", "#6b4630"];

impl Duel {
    pub(super) fn drawn(&self, names: &[String]) -> Picture {
        let (mut canvas, grid) = (Canvas::default(), Grid { columns: COLUMNS, rows: ROWS, cell: 48.0, top: 56.0 });
        let title = format!("Turn {}: {}", self.turn, self.active.name(names));
        canvas.text((24.0, 40.0), Pen::new(30.0, INK), WIDTH - 48.0, &title);
        grid.draw(&mut canvas);
        let spot = |square: Square| (square.0, square.1);
        self.field
            .squares()
            .for_each(|(seat, square)| grid.fill(&mut canvas, spot(square), DUNGEON[seat.index()], None));
        self.field.obstacles.iter().for_each(|&square| grid.icon(&mut canvas, spot(square), FAINT, "earth"));
        match *self.step() {
            Step::ChooseSite(_) => {
                self.nets().iter().map(|net| net[0]).unique().for_each(|site| grid.dot(&mut canvas, spot(site)))
            }
            Step::PreviewNet(_, net) => {
                net.iter().for_each(|&square| grid.fill(&mut canvas, spot(square), PANEL, Some(GOLD)));
                grid.icon(&mut canvas, spot(net[0]), GOLD, "id");
            }
            _ => {}
        }
        let mut y = grid.bottom();
        for seat in Seat::first(2) {
            let (colour, is_round) = (SEAT_COLOURS[seat.index()], seat == Seat(0));
            grid.icon(&mut canvas, spot(Square::master_of(seat)), colour, "heart");
            grid.label(&mut canvas, spot(Square::master_of(seat)), GROUND, &self.side(seat).life.to_string());
            y += 36.0;
            canvas.text(
                (24.0, y),
                Pen::new(25.0, colour),
                WIDTH - 48.0,
                &format!("{} ({} pieces)", seat.name(names), if is_round { "round" } else { "square" }),
            );
            y += 28.0;
            canvas.text((24.0, y), Pen::new(21.0, FAINT), WIDTH - 48.0, &self.crest_list(seat));
            for (number, piece) in (1..).zip(self.pieces.iter().filter(|piece| piece.owner == seat)) {
                let mark = if piece.is_monster() { format!("{number}") } else { format!("i{number}") };
                grid.token(&mut canvas, spot(piece.at), colour, is_round, &mark);
                y += 28.0;
                canvas.text(
                    (24.0, y),
                    Pen::new(22.0, INK),
                    WIDTH - 48.0,
                    &format!("{mark}. {} on {}: {}", piece.die.name, piece.at, self.stats(piece)),
                );
            }
        }
        canvas.finish(
            y + 20.0,
            &format!(
                "The field. {title}. {}",
                self.pieces.iter().map(|piece| format!("{} on {}", piece.die.name, piece.at)).join(", ")
            ),
        )
    }
}
