//! The board as a picture. It is laid out at the least width that keeps it from being too tall.

mod alt;
mod army;
mod block;
mod faces;
mod page;
mod paint;
mod player;
mod shapes;
mod terrain;
mod token;

use std::collections::HashMap;

use itertools::Itertools;

pub use faces::faces;

use super::{Words, averages};
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Elements, Kind, Species};
use crate::dragon_dice::rules::{Army, Board, Place, Role};
use crate::game::Picture;
use crate::game::art::{WIDTH, legible_names};

/// What the averages of one picture may take. An army goes without those that it does not cover.
const MOST_STEPS: usize = 15_000_000;
const WIDENING: f32 = 130.0;
const MOST_WIDENINGS: u8 = 16;

/// A board to draw, with the work that does not depend on its layout done once.
struct BoardArt<'a> {
    board: &'a Board,
    /// With names that the font can draw.
    words: Words<'a>,
    averages: HashMap<Army, Vec<(Kind, f64)>>,
    /// For each seat, the one with most health first.
    species: Vec<Vec<(Species, Elements)>>,
}

impl Words<'_> {
    pub fn picture(&self) -> Picture {
        let (board, names, budget) = (self.board, legible_names(self.names), Budget::of(MOST_STEPS));
        let mut armies = board.seats().flat_map(|seat| board.armies(seat)).collect_vec();
        if board.turn == 0 {
            let mustered = |(seat, role)| Army { seat, place: Place::Mustered(role) };
            armies.extend(board.seats().cartesian_product(Role::ALL).map(mustered));
        }
        let averages = armies.into_iter().map(|army| (army, averages::at_a_glance(board, army, &budget))).collect();
        let species = board.seats().map(|seat| board.species_by_health(seat)).collect();
        let art = BoardArt { board, words: Words { board, names: &names }, averages, species };
        let tallest = if board.players.len() == 2 { 1.3 } else { 1.95 };
        let mut page = art.page(WIDTH);
        for widenings in 1..=MOST_WIDENINGS {
            if page.height <= tallest * page.width {
                break;
            }
            page = art.page(WIDTH + WIDENING * f32::from(widenings));
        }
        page.canvas.finish_sized((page.width, page.height), &alt::describe(self))
    }
}
