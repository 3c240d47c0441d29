//! A player: their name, species and captures, and their dice that are at no terrain.

use itertools::Itertools;

use super::BoardArt;
use super::army::{add_notes, effect_notes};
use super::block::{Block, Edge};
use super::paint::{DIM, draw_element};
use super::token::add_tokens;
use crate::dragon_dice::catalog::Elements;
use crate::dragon_dice::rules::{Army, Place, Subject};
use crate::game::Seat;
use crate::game::art::{FAINT, Pen, SEAT_COLOURS};

const CAPTURES_TO_WIN: usize = 2;
const FLAG: f32 = 26.0;

impl BoardArt<'_> {
    pub(super) fn usual_elements(&self, seat: Seat) -> Elements {
        self.species[seat.index()].first().map(|&(_, elements)| elements).unwrap_or_default()
    }

    pub(super) fn banner(&self, seat: Seat, width: f32, edge: Edge) -> Block {
        let (mut block, colour) = (Block::new(width, edge), SEAT_COLOURS[seat.index()]);
        let (pen, room) = (Pen::new(28.0, colour).bold(), width - FLAG * CAPTURES_TO_WIN as f32 - 10.0);
        let name = pen.clip(self.words.name(seat), 1.25 * room);
        block.write((0.0, 25.0), pen, room, &name);
        for flag in 0..CAPTURES_TO_WIN {
            let x = block.left_of(pen.width(&name).min(room) + 10.0 + FLAG * flag as f32, FLAG);
            let (colour, icon) = if flag < self.board.captures(seat) { (colour, "flag") } else { (DIM, "hollow flag") };
            block.canvas.icon((x, 2.0), FLAG, colour, icon);
        }

        let (species, mut inset) = (&self.species[seat.index()], 0.0);
        for element in self.usual_elements(seat) {
            let x = block.left_of(inset, 20.0);
            draw_element(&mut block.canvas, (x, 34.0), 20.0, element);
            inset += 24.0;
        }
        let (pen, room) = (Pen::new(22.0, FAINT), width - inset);
        let all = species.iter().map(|sort| sort.0).join(", ");
        let caption = match &species[..] {
            _ if self.board[seat].out => "Out of the game".to_owned(),
            [(first, _), rest @ ..] if pen.width(&all) > 1.2 * room => format!("{first} +{}", rest.len()),
            _ => all,
        };
        block.write((inset + 2.0, 52.0), pen, room, &caption);
        Block { height: 58.0, ..block }
    }

    /// The reserve, the dead, the buried and the pool, where there are any.
    pub(super) fn elsewhere(&self, seat: Seat, width: f32, edge: Edge) -> Block {
        const LABEL: f32 = 76.0;
        let mut block = Block::new(width, edge);
        if let Some(reserve) = self.army(Army { seat, place: Place::Reserve }, Some("Reserve"), width, edge) {
            block.add(reserve);
            block.height += 4.0;
        }
        for (label, place) in [("Dead", Place::Dead), ("Buried", Place::Buried), ("Pool", Place::Pool)] {
            let tokens = self.tokens(Army { seat, place }).into_iter().map(|token| token.scaled(0.85)).collect_vec();
            if !tokens.is_empty() {
                block.write(
                    (0.0, block.height + 15.0 + tokens[0].size / 2.0),
                    Pen::new(21.0, FAINT),
                    LABEL - 10.0,
                    label,
                );
                add_tokens(&mut block, LABEL, &tokens);
            }
            add_notes(&mut block, &effect_notes(self.board, |on| on == Subject::Army(Army { seat, place })));
        }
        block
    }
}
