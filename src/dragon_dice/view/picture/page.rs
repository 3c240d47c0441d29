//! Where everything goes. Two players face each other across the terrains, and more share columns beside them.

use super::BoardArt;
use super::block::{Block, Edge};
use super::terrain::TERRAIN_WIDTH;
use crate::dragon_dice::rules::{Army, TerrainId};
use crate::game::art::{FAINT, INK, PANEL, Pen, SEAT_COLOURS};
use crate::game::{Outcome, Seat};

/// Around a panel, and between two.
const MARGIN: f32 = 8.0;
/// From the picture's edge to what is in a panel.
const INSET: f32 = 20.0;
/// The least that a column takes, with the gap after it.
const ARMY_COLUMN: f32 = 260.0;
const PLAYER_COLUMN: f32 = 310.0;
const DUELLISTS: [(Seat, Edge); 2] = [(Seat(0), Edge::Left), (Seat(1), Edge::Right)];

/// As many columns as fit between two points: where each starts, and how wide they are.
fn columns(left: f32, right: f32, least: f32) -> (Vec<f32>, f32) {
    let count = ((right - left) / least).floor();
    let step = ((right - left) / count).floor();
    ((0..count as u8).map(|column| left + step * f32::from(column)).collect(), step)
}

impl BoardArt<'_> {
    pub(super) fn page(&self, width: f32) -> Block {
        let mut page = match self.board.players.len() {
            _ if self.board.turn == 0 => self.muster(width),
            _ if self.board.is_real_table() && self.board.pieces.iter().all(|piece| piece.owner == Seat(0)) => {
                self.alone(width)
            }
            2 => self.duel(width),
            _ => self.crowd(width),
        };
        page.height += MARGIN + 4.0;
        page
    }

    /// The forces, before the terrains are rolled.
    fn muster(&self, width: f32) -> Block {
        let mut page = Block::new(width, Edge::Left);
        let (lefts, step) = columns(INSET, width, PLAYER_COLUMN);
        let force = |seat: Seat| {
            let mut card = self.banner(seat, step - INSET, Edge::Left);
            for (place, title) in self.words.mustering_places() {
                if let Some(army) = self.army(Army { seat, place }, Some(&title), step - INSET, Edge::Left) {
                    card.height += MARGIN;
                    card.add(army);
                }
            }
            card.height += MARGIN;
            card.add(self.elsewhere(seat, step - INSET, Edge::Left));
            card
        };
        page.put_in_columns(&lefts, 10.0, 24.0, self.board.seats().map(force));
        page
    }

    fn duel(&self, width: f32) -> Block {
        let mut page = Block::new(width, Edge::Left);
        let face_to_face = |row: &mut Block, top: f32, side: f32, draw: &dyn Fn(Seat, f32, Edge) -> Option<Block>| {
            for ((seat, edge), left) in DUELLISTS.into_iter().zip([INSET, width - INSET - side]) {
                if let Some(block) = draw(seat, side, edge) {
                    row.put((left, top), block);
                }
            }
        };
        face_to_face(&mut page, 10.0, width / 2.0 - 100.0, &|seat, side, edge| Some(self.banner(seat, side, edge)));
        if !self.board.is_real_table() {
            self.draw_turn_between(&mut page);
        }
        for terrain in self.words.terrains() {
            let mut armies = Block::new(width, Edge::Left);
            let side = (width - TERRAIN_WIDTH) / 2.0 - INSET - 6.0;
            face_to_face(&mut armies, 2.0, side, &|seat, side, edge| {
                self.army(Army::at(seat, terrain), None, side, edge)
            });
            self.add_terrain(&mut page, terrain, armies, (width - TERRAIN_WIDTH) / 2.0);
        }
        let (top, side) = (page.height + 2.0, width / 2.0 - INSET - 12.0);
        face_to_face(&mut page, top, side, &|seat, side, edge| Some(self.elsewhere(seat, side, edge)));
        page
    }

    /// One force on a real table.
    fn alone(&self, width: f32) -> Block {
        let (mut page, seat) = (Block::new(width, Edge::Left), Seat(0));
        page.put((INSET, 10.0), self.banner(seat, width - 2.0 * INSET, Edge::Left));
        let left = TERRAIN_WIDTH + 4.0 * MARGIN;
        for terrain in self.words.terrains() {
            let mut armies = Block::new(width, Edge::Left);
            if let Some(army) = self.army(Army::at(seat, terrain), None, width - left - INSET, Edge::Left) {
                armies.put((left, 2.0), army);
            }
            self.add_terrain(&mut page, terrain, armies, MARGIN + 6.0);
        }
        page.put((INSET, page.height + 2.0), self.elsewhere(seat, width - 2.0 * INSET, Edge::Left));
        page
    }

    /// The turn, with an arrow to whoever marches or has won.
    fn draw_turn_between(&self, page: &mut Block) {
        let (middle, pen) = (page.width / 2.0, Pen::new(24.0, INK).centred());
        let (title, seat) = match self.board.outcome {
            None => (format!("Turn {}", self.board.turn), Some(self.board.marcher)),
            Some(Outcome::Won(seat)) => ("Winner".to_owned(), Some(seat)),
            Some(Outcome::Drawn) => ("Drawn".to_owned(), None),
        };
        page.canvas.text((middle, 35.0), pen, 100.0, &title);
        page.canvas.text((middle, 61.0), Pen::new(18.0, FAINT).centred(), 140.0, &self.board.rules.edition.to_string());
        if let Some(seat) = seat {
            let (x, arrow) = if seat == Seat(0) { (middle - 76.0, "left") } else { (middle + 52.0, "right") };
            page.canvas.icon((x, 14.0), 24.0, SEAT_COLOURS[seat.index()], arrow);
        }
    }

    fn crowd(&self, width: f32) -> Block {
        let board = self.board;
        let mut page = Block { height: 46.0, ..Block::new(width, Edge::Left) };
        let (title, colour) = match board.outcome {
            None => (self.words.headline(), SEAT_COLOURS[board.marcher.index()]),
            Some(Outcome::Won(seat)) => (format!("Winner: {}", self.words.name(seat)), SEAT_COLOURS[seat.index()]),
            Some(Outcome::Drawn) => ("Drawn".to_owned(), INK),
        };
        page.canvas.text((INSET, 36.0), Pen::new(30.0, colour).bold(), width - 140.0, &title);
        let edition = board.rules.edition.to_string();
        page.canvas.text((width - INSET, 36.0), Pen::new(20.0, FAINT).flush_right(), 90.0, &edition);

        let (lefts, step) = columns(TERRAIN_WIDTH + 3.0 * MARGIN, width - MARGIN, ARMY_COLUMN);
        for terrain in self.words.terrains() {
            let army = |seat| self.army(Army::at(seat, terrain), Some(self.words.name(seat)), step - 10.0, Edge::Left);
            let mut armies = Block::new(width, Edge::Left);
            armies.put_in_columns(&lefts, 0.0, 10.0, board.seats().filter_map(army));
            self.add_terrain(&mut page, terrain, armies, MARGIN + 6.0);
        }

        let (lefts, step) = columns(INSET, width, PLAYER_COLUMN);
        let player = |&seat: &Seat| {
            let mut card = self.banner(seat, step - INSET, Edge::Left);
            card.add_line(Pen::new(20.0, FAINT), &self.words.terrain_title(TerrainId::home_of(seat)));
            card.add(self.elsewhere(seat, step - INSET, Edge::Left));
            card
        };
        page.put_in_columns(&lefts, page.height + 8.0, 18.0, board.order.iter().map(player));
        page
    }

    /// Adds a panel that holds the armies at a terrain, and the terrain itself at `left`.
    fn add_terrain(&self, page: &mut Block, terrain: TerrainId, mut contents: Block, left: f32) {
        const PADDING: f32 = 8.0;
        if contents.height > 0.0 {
            contents.height += 2.0;
            contents.put((left, 0.0), self.terrain(terrain));
        } else {
            contents.add(self.empty_terrain(terrain, page.width));
        }
        contents.add(self.hazards(terrain, page.width));
        let (top, height) = (page.height + MARGIN / 2.0, contents.height + 2.0 * PADDING);
        let outline = self.board[terrain].holder.map(|seat| SEAT_COLOURS[seat.index()]);
        page.canvas.rect((MARGIN, top), (page.width - 2.0 * MARGIN, height), 14.0, PANEL, outline);
        page.put((0.0, top + PADDING), contents);
        page.height = top + height + MARGIN / 2.0;
    }
}
