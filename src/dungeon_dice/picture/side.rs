//! A player's crests and pieces, listed beside the field.

use enumset::EnumSet;

use super::drawn_name;
use crate::dungeon_dice::ability::Crest;
use crate::dungeon_dice::piece::DuelPiece;
use crate::dungeon_dice::rules::{Duel, MOST_SUMMONS};
use crate::game::art::{Canvas, FAINT, INK, Pen, SEAT_COLOURS};
use crate::game::{Seat, text};

pub(super) const SIDE_WIDTH: f32 = 230.0;
const LINE: f32 = 32.0;
const CRESTS_IN_A_ROW: u8 = 3;
const UNHELD: &str = "#6d758c";

impl Duel {
    /// Gives it on a canvas of its own, and its height.
    pub(super) fn drawn_side(&self, seat: Seat, name: &str) -> (Canvas, f32) {
        let (mut canvas, colour, mut y) = (Canvas::default(), SEAT_COLOURS[seat.index()], LINE - 6.0);
        let summons = text::plural(MOST_SUMMONS.saturating_sub(self.side(seat).summoned.len()) as u64, "summon");
        let pen = Pen::new(30.0, colour).bold();
        canvas.text((0.0, y), pen, SIDE_WIDTH, &pen.clip(name, SIDE_WIDTH));
        y += LINE;
        canvas.text((0.0, y), Pen::new(25.0, FAINT), SIDE_WIDTH, &format!("{summons} left"));
        for (at, crest) in (0_u8..).zip(EnumSet::<Crest>::all()) {
            if at % CRESTS_IN_A_ROW == 0 {
                y += LINE + 6.0;
            }
            let x = f32::from(at % CRESTS_IN_A_ROW) * SIDE_WIDTH / f32::from(CRESTS_IN_A_ROW);
            let count = self.crests(seat, crest);
            let ink = if count > 0 { INK } else { UNHELD };
            canvas.icon((x, y - 27.0), 30.0, ink, &crest.to_string());
            canvas.text((x + 33.0, y), Pen::new(34.0, ink).bold(), 36.0, &count.to_string());
        }
        if self.monsters_of(seat).next().is_some() {
            y += LINE;
            canvas.text((SIDE_WIDTH, y), Pen::new(23.0, FAINT).flush_right(), SIDE_WIDTH, "HP/ATK/DEF");
        }
        for piece in self.pieces_of(seat) {
            y = self.draw_entry(&mut canvas, piece, y);
        }
        (canvas, y + 8.0)
    }

    /// Gives the baseline of its last line.
    fn draw_entry(&self, canvas: &mut Canvas, piece: &DuelPiece, above: f32) -> f32 {
        let colour = SEAT_COLOURS[piece.owner.index()];
        let (first, second) = (above + LINE + 2.0, above + 2.0 * LINE - 2.0);
        canvas.text((0.0, first), Pen::new(27.0, colour), SIDE_WIDTH, &drawn_name(&piece.die));
        canvas.text((0.0, second), Pen::new(25.0, colour), 70.0, &format!("({})", piece.at));
        canvas.icon((73.0, second - 21.0), 25.0, FAINT, &piece.die.kind.to_string());
        if piece.is_monster() {
            let figures = format!("{}/{}/{}", piece.hp, self.atk(piece), piece.die.def);
            canvas.text((SIDE_WIDTH, second), Pen::new(28.0, INK).flush_right(), 128.0, &figures);
        }
        second
    }
}
