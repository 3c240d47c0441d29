//! The field as a picture. One player's pieces are round and the other's square, so colour is never needed.

use enumset::EnumSet;
use itertools::Itertools;

use super::ability::{Crest, DungeonAbility, Type};
use super::field::{COLUMNS, Net, ROWS, Square};
use super::piece::DuelPiece;
use super::rules::{Duel, DuelStep, MOST_SUMMONS};
use super::set::DungeonDie;
use crate::game::art::{
    Canvas, FAINT, GOLD, GROUND, GridArt, GridToken, INK, Pen, SEAT_COLOURS, TokenShape, WIDTH, initials, legible,
    legible_names,
};
use crate::game::{Picture, Seat, text};

const DUNGEON: [&str; 2] = ["#3d6a94", "#7a4f33"];
const NEW_NET: &str = "#8a7430";
const SHAPES: [TokenShape; 2] = [TokenShape::Round, TokenShape::Square];
const FIELD: GridArt = GridArt { columns: COLUMNS, rows: 0..ROWS, cell: 51.0, top: (WIDTH / 2.0, 12.0) };
/// How much of the field each placement of the sheet shows.
const ROWS_AROUND_A_NET: i8 = 13;
const LINE: f32 = 32.0;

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
            DuelStep::ChooseSquare(from) => self.drawn_field(names, self.piece(from)),
            _ => self.drawn_field(names, None),
        }
    }

    /// With a `mover`, each square that it can reach has its name on it.
    pub(super) fn drawn_field(&self, names: &[String], mover: Option<&DuelPiece>) -> Picture {
        let mut canvas = Canvas::default();
        self.draw_dungeon(&mut canvas, &FIELD);
        for (square, _) in mover.map(|mover| self.moves(mover)).unwrap_or_default() {
            FIELD.fill(&mut canvas, square.spot(), NEW_NET, Some(GOLD));
            FIELD.label(&mut canvas, square.spot(), INK, &square.to_string());
            if self.field.gates.contains(&square) {
                FIELD.badge(&mut canvas, square.spot(), INK, "gate");
            }
        }
        if let DuelStep::PreviewNet(die, net) = *self.step() {
            self.draw_net(&mut canvas, &FIELD, die, net);
        }
        self.draw_pieces(&mut canvas, &FIELD);
        let drawable = legible_names(names);
        let bottoms = Seat::first(2).map(|seat| self.draw_side(&mut canvas, seat, seat.name(&drawable)));
        let key_line = bottoms.fold(0.0, f32::max) + LINE + 4.0;
        draw_crest_key(&mut canvas, key_line);
        let of_side = |seat: Seat| {
            let life = text::plural(self.side(seat).life, "life point");
            let pieces = self.pieces_of(seat).map(|piece| format!(", {}", piece.name())).join("");
            format!("{}: {life}{pieces}.", seat.name(names))
        };
        canvas.finish(key_line + 14.0, &format!("The field. {}", Seat::first(2).map(of_side).join(" ")))
    }

    /// The best few placements, each in the rows around it.
    fn drawn_sheet(&self, die: usize) -> Picture {
        let (mut canvas, mut height, mut alt) = (Canvas::default(), 0.0, "Placements.".to_owned());
        for (at, (aim, net)) in (0_u8..).zip(self.sheet_of_nets()) {
            let (left, top) = (f32::from(at % 2) * WIDTH / 2.0, f32::from(at / 2) * 420.0);
            let first = (net[0].1 - ROWS_AROUND_A_NET / 2).clamp(0, ROWS - ROWS_AROUND_A_NET);
            let rows = first..first + ROWS_AROUND_A_NET;
            let grid = GridArt { columns: COLUMNS, rows, cell: 24.0, top: (left + WIDTH / 4.0 - 4.0, top + 62.0) };
            canvas.disc((left + 52.0, top + 33.0), 23.0, GOLD);
            canvas.text(
                (left + 52.0, top + 46.0),
                Pen::new(36.0, GROUND).centred().bold(),
                40.0,
                &(at + 1).to_string(),
            );
            canvas.text((left + 84.0, top + 43.0), Pen::new(27.0, INK), 266.0, &self.aim_in_words(aim));
            self.draw_dungeon(&mut canvas, &grid);
            self.draw_net(&mut canvas, &grid, die, net);
            self.draw_pieces(&mut canvas, &grid);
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

    fn draw_net(&self, canvas: &mut Canvas, grid: &GridArt, die: usize, net: Net) {
        for square in net {
            grid.fill(canvas, square.spot(), NEW_NET, Some(GOLD));
        }
        let piece = DuelPiece::new(self.active, self.side(self.active).pool[die].clone(), net[0]);
        grid.token(canvas, net[0].spot(), &GridToken { colour: GOLD, ..self.token(&piece) });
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

    /// A player's crests and pieces, in their half below the field. Gives the baseline of the last line.
    fn draw_side(&self, canvas: &mut Canvas, seat: Seat, name: &str) -> f32 {
        let (left, room) = (14.0 + f32::from(seat.0) * WIDTH / 2.0, WIDTH / 2.0 - 28.0);
        let (colour, mut y) = (SEAT_COLOURS[seat.index()], FIELD.bottom() + 24.0);
        let summons = format!("{} to summon", MOST_SUMMONS.saturating_sub(self.side(seat).summoned.len()));
        canvas.text((left, y), Pen::new(26.0, colour).bold(), room - 150.0, name);
        canvas.text((left + room, y), Pen::new(21.0, FAINT).flush_right(), 142.0, &summons);
        y += LINE + 4.0;
        for (at, crest) in (0_u8..).zip(EnumSet::<Crest>::all()) {
            let (x, count) = (left + f32::from(at) * room / 5.0, self.crests(seat, crest));
            let ink = if count > 0 { INK } else { "#6d758c" };
            canvas.icon((x, y - 23.0), 26.0, ink, &crest.to_string());
            canvas.text((x + 29.0, y), Pen::new(28.0, ink).bold(), 34.0, &count.to_string());
        }
        for piece in self.pieces_of(seat) {
            y += LINE;
            canvas.icon((left, y - 20.0), 22.0, colour, &piece.die.kind.to_string());
            let name = format!("{} ({})", drawn_name(&piece.die), piece.at);
            canvas.text((left + 27.0, y), Pen::new(22.0, INK), room - 130.0, &name);
            if piece.is_monster() {
                for (x, crest, number) in
                    [(100.0, Crest::Attack, self.atk(piece)), (48.0, Crest::Defence, piece.die.def)]
                {
                    canvas.icon((left + room - x, y - 17.0), 18.0, FAINT, &crest.to_string());
                    canvas.text((left + room - x + 20.0, y), Pen::new(22.0, INK), 29.0, &number.to_string());
                }
            }
        }
        y
    }
}

fn draw_crest_key(canvas: &mut Canvas, baseline: f32) {
    let mut x = 28.0;
    for crest in EnumSet::<Crest>::all() {
        let name = crest.to_string();
        x += draw_key(canvas, (x, baseline), &name, &name) + 24.0;
    }
}

/// Gives its width.
fn draw_key(canvas: &mut Canvas, (x, baseline): (f32, f32), icon: &str, meaning: &str) -> f32 {
    let pen = Pen::new(24.0, FAINT);
    canvas.icon((x, baseline - 20.0), 24.0, FAINT, icon);
    canvas.text((x + 28.0, baseline), pen, WIDTH, meaning);
    28.0 + pen.width(meaning)
}

/// Each die with its six faces.
pub fn drawn_dice(dice: &[DungeonDie]) -> Picture {
    const FACE: f32 = 54.0;
    let (mut canvas, mut y) = (Canvas::default(), 12.0);
    let tally = text::tallied(dice);
    for (die, copies) in tally.iter().sorted_by_key(|(die, _)| die.level) {
        let name = if *copies > 1 { format!("{copies} {}", drawn_name(die)) } else { drawn_name(die) };
        canvas.icon((14.0, y + 9.0), 38.0, if die.kind == Type::Item { FAINT } else { GOLD }, &die.kind.to_string());
        canvas.text((62.0, y + 24.0), Pen::new(26.0, INK).bold(), 300.0, &name);
        canvas.text((62.0, y + 52.0), Pen::new(23.0, FAINT), 300.0, &die.in_short());
        for face in 0..6 {
            let corner = (WIDTH - 12.0 - (FACE + 2.0) * f32::from(6 - face), y);
            canvas.group(corner, None, |canvas| die.shown_face(face).draw(canvas, FACE));
        }
        y += FACE + 12.0;
    }
    let alt = tally.iter().map(|(die, _)| format!("{}: {}", die.name, die.note())).join("; ");
    draw_crest_key(&mut canvas, y + 22.0);
    draw_key(&mut canvas, (28.0, y + 22.0 + LINE), "summon", "summon, at that level. The figures are HP/ATK/DEF");
    canvas.finish(y + 36.0 + LINE, &alt)
}
