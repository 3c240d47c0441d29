//! An army: its health, its average rolls, its dice and the effects on it.

use itertools::Itertools;

use super::BoardArt;
use super::block::{Block, Edge};
use super::token::{Token, add_tokens, icon_of};
use crate::dragon_dice::catalog::Modifier;
use crate::dragon_dice::rules::{Army, Board, Lasting, Subject};
use crate::game::art::{FAINT, GOLD, INK, Pen, SEAT_COLOURS};

pub(super) const EFFECT_PEN: Pen<'static> = Pen::new(21.0, GOLD);
const AVERAGE_WIDTH: f32 = 66.0;

/// `Palsy −2`, `Sleep: Troll`. Castings of one spell are added up.
pub(super) fn effect_notes(board: &Board, is_on: impl Fn(Subject) -> bool) -> Vec<String> {
    let effects = board.effects.iter().filter(|effect| is_on(effect.on)).collect_vec();
    let note = |effect: &Lasting| {
        let alike = effects.iter().filter(|other| (other.source, other.modifier) == (effect.source, effect.modifier));
        let (source, times) = (effect.source, alike.map(|other| u32::from(other.times)).sum::<u32>());
        match (effect.on, effect.modifier) {
            (Subject::Unit(unit), _) => format!("{source}: {}", board[unit].die),
            (_, Modifier::Add { amount, .. }) => format!("{source} +{}", times * u32::from(amount)),
            (
                _,
                Modifier::Subtract { amount, .. }
                | Modifier::SubtractEach { amount, .. }
                | Modifier::Ice(amount)
                | Modifier::Fog(amount),
            ) => format!("{source} −{}", times * u32::from(amount)),
            _ if times > 1 => format!("{source} ×{times}"),
            _ => source.to_string(),
        }
    };
    effects.iter().copied().map(note).unique().collect()
}

pub(super) fn add_notes(block: &mut Block, notes: &[String]) {
    if !notes.is_empty() {
        block.height += 3.0;
        for line in EFFECT_PEN.wrap(&notes.join(", "), block.width) {
            block.add_line(EFFECT_PEN, line.trim_end());
        }
    }
}

impl BoardArt<'_> {
    pub(super) fn tokens(&self, army: Army) -> Vec<Token> {
        Token::all_of(self.board, army, self.usual_elements(army.seat))
    }

    /// None if the player has nothing there.
    pub(super) fn army(&self, army: Army, caption: Option<&str>, width: f32, edge: Edge) -> Option<Block> {
        let (board, tokens, colour) = (self.board, self.tokens(army), SEAT_COLOURS[army.seat.index()]);
        if tokens.is_empty() {
            return None;
        }
        let mut block = Block::new(width, edge);
        if let Some(caption) = caption {
            let pen = Pen::new(22.0, colour).bold();
            block.add_line(pen, &pen.clip(caption, width));
        }
        block.height += 30.0;
        let health = board.health(board.units(army)).to_string();
        block.write((0.0, block.height - 2.0), Pen::new(34.0, colour).bold(), 48.0, &health);
        self.draw_averages(&mut block, army);
        add_tokens(&mut block, 0.0, &tokens);

        let minor = board.minor_with(army).map(|minor| format!("{}: {}", board[minor].die, board[minor].face));
        let effects = effect_notes(board, |on| match on {
            Subject::Army(other) => other == army,
            Subject::Unit(unit) => board.army_of(unit) == army,
            Subject::Terrain(_) => false,
        });
        add_notes(&mut block, &minor.into_iter().chain(effects).collect_vec());
        Some(block)
    }

    /// Beside the health, in the same order at either edge.
    fn draw_averages(&self, block: &mut Block, army: Army) {
        let averages = self.averages.get(&army).map_or(&[][..], Vec::as_slice);
        let mut x = block.left_of(56.0, AVERAGE_WIDTH * averages.len() as f32 - 6.0);
        for &(kind, average) in averages {
            let figure = if average < 9.95 { format!("{average:.1}") } else { format!("{average:.0}") };
            block.canvas.icon((x, block.height - 24.0), 21.0, FAINT, icon_of(kind));
            block.canvas.text((x + 23.0, block.height - 5.0), Pen::new(23.0, INK), 38.0, &figure);
            x += AVERAGE_WIDTH;
        }
    }
}
