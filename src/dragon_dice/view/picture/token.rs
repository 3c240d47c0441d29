//! One die, or a stack of like ones: its elements as colours, its class as an icon, its health as size and pips.

use std::cmp::Reverse;

use itertools::Itertools;

use super::block::{Block, rows};
use super::paint::{Paint, SHADE, draw_element};
use super::shapes::DieShape;
use crate::dragon_dice::catalog::{
    Breed, DieId, DragonDieId, Element, Elements, Kind, MinorDieId, MinorFace, Size, Species,
};
use crate::dragon_dice::rules::{Army, Board, Place};
use crate::game::art::{Canvas, FAINT, GOLD, GROUND, INK, Pen};
use crate::game::text;

const GAP: f32 = 5.0;
/// Room above a row for the badges that overhang it.
const HEADROOM: f32 = 7.0;

pub(super) struct Token {
    name: &'static str,
    shape: DieShape,
    elements: Elements,
    paint: Paint,
    icon: &'static str,
    pips: u16,
    pub size: f32,
    pub count: usize,
    /// An effect keeps it from rolling.
    is_afflicted: bool,
    /// Its elements are given as icons too.
    is_marked: bool,
    /// It is dead or buried.
    is_dimmed: bool,
}

pub(super) fn icon_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Melee => "melee",
        Kind::Missile => "missile",
        Kind::Magic => "magic",
        Kind::Maneuver => "maneuver",
        Kind::Save => "save",
    }
}

/// Where it can, a class has the icon of the result that it is best at.
fn class_icon(class: &str) -> &'static str {
    match class {
        "heavy melee" => "heavy melee",
        "light melee" | "melee" | "skirmisher" => "melee",
        "cavalry" | "maneuver" => "maneuver",
        "missile" | "heavy missile" | "light missile" => "missile",
        "magic" | "heavy magic" | "light magic" => "magic",
        "shield bearer" | "save" => "save",
        "monster" => "monster",
        _ => "star",
    }
}

impl Token {
    fn new(name: &'static str, shape: DieShape, elements: Elements, icon: &'static str, size: f32) -> Self {
        let paint = Paint::of(elements);
        Self {
            name,
            shape,
            elements,
            paint,
            icon,
            pips: 0,
            size,
            count: 1,
            is_afflicted: false,
            is_marked: false,
            is_dimmed: false,
        }
    }

    pub fn die(die: DieId, count: usize) -> Self {
        let shape = match die.species {
            None => DieShape::Item,
            Some(Species::Dragonkin) => DieShape::Dragonkin,
            Some(_) if die.size == Size::Monster => DieShape::Monster,
            Some(_) => DieShape::Unit,
        };
        let size = match die.size {
            Size::Small => 38.0,
            Size::Medium => 44.0,
            Size::Large => 50.0,
            Size::Champion | Size::Artifact | Size::Medallion | Size::Relic => 53.0,
            Size::Monster => 58.0,
        };
        // A diamond fills less of its square.
        let size = if shape == DieShape::Item { size + 6.0 } else { size };
        let plain = Self::new(&die.row().name, shape, die.elements, class_icon(&die.class), size);
        Self { pips: die.health, count, ..plain }
    }

    pub fn dragon(die: DragonDieId, count: usize) -> Self {
        let mut token = Self { count, ..Self::new(&die.row().name, DieShape::Dragon, die.elements, "dragon", 54.0) };
        match die.breed {
            Breed::White => token.paint.halves = [INK; 2],
            Breed::IvoryHybrid => token.paint.halves[1] = "#b3a888",
            Breed::Elemental | Breed::Hybrid | Breed::Ivory => {}
        }
        token
    }

    /// It shows its face only while it is in play.
    fn minor(die: MinorDieId, face: Option<MinorFace>, count: usize) -> Self {
        let icon = match face {
            None => "flag",
            Some(MinorFace::Id) => "id",
            Some(face) => face.action().or(face.doubles()).map_or("trap", icon_of),
        };
        Self { count, ..Self::new(&die.row().name, DieShape::MinorTerrain, die.elements, icon, 52.0) }
    }

    /// All that a player has in one place, the largest units first. Dragons at a terrain are in no army.
    /// Dice whose elements are not the `usual` ones are marked with their own.
    pub fn all_of(board: &Board, army: Army, usual: Elements) -> Vec<Self> {
        let pieces = board.members(army).sorted_by_key(|&piece| (Reverse(board.die(piece).health), board[piece].die));
        let stacks = text::tallied(pieces.map(|piece| (board[piece].die, board.rolls_with_army(piece))));
        let dice =
            stacks.into_iter().map(|((die, rolls), count)| Self { is_afflicted: !rolls, ..Self::die(die, count) });
        let shown = |face: MinorFace| army.place.in_play().then_some(face);
        let minors = text::tallied(board.minors_of(army).map(|minor| (board[minor].die, shown(board[minor].face))));
        let pooled = board.dragons.iter().filter(|dragon| dragon.owner == army.seat && dragon.place == army.place);
        let dragons =
            text::tallied(pooled.filter(|dragon| !matches!(dragon.place, Place::At(_))).map(|dragon| dragon.die));
        let is_dimmed = matches!(army.place, Place::Dead | Place::Buried);
        dice.chain(minors.into_iter().map(|((die, face), count)| Self::minor(die, face, count)))
            .chain(dragons.into_iter().map(|(die, count)| Self::dragon(die, count)))
            .map(|token| Self { is_marked: token.elements != usual, is_dimmed, ..token })
            .collect()
    }

    pub fn scaled(self, by: f32) -> Self {
        Self { size: (self.size * by).round(), ..self }
    }

    pub fn draw(&self, canvas: &mut Canvas, corner: (f32, f32)) {
        canvas.group(corner, Some(format!("{} × {}", self.count, self.name)), |canvas| {
            self.shape.draw(canvas, self.size, self.paint, (FAINT, 1.5));
            self.draw_print(canvas);
            if self.is_dimmed {
                self.shape.veil(canvas, self.size);
            }
        });
        self.draw_badges(canvas, corner);
    }

    fn draw_print(&self, canvas: &mut Canvas) {
        // As shares of its size: the icon's side, and how far down its middle is.
        let (side, down) = match self.shape {
            DieShape::Unit => (0.58, 0.39),
            DieShape::Monster => (0.5, 0.46),
            DieShape::Dragonkin => (0.52, 0.41),
            DieShape::Item => (0.46, 0.5),
            DieShape::Dragon | DieShape::Terrain => (0.56, 0.5),
            DieShape::MinorTerrain => (0.44, 0.64),
        };
        let (side, middle) = (self.size * side, self.size / 2.0);
        canvas.icon((middle - side / 2.0, self.size * down - side / 2.0), side, self.paint.ink, self.icon);
        let radius = (self.size * 0.075).min(3.6);
        let down = if self.shape == DieShape::Dragonkin { 0.78 } else { 0.83 };
        for pip in 0..self.pips {
            let across = (f32::from(pip) - f32::from(self.pips - 1) / 2.0) * radius * 2.5;
            canvas.disc((middle + across, self.size * down), radius, self.paint.ink);
        }
    }

    fn draw_badges(&self, canvas: &mut Canvas, (x, y): (f32, f32)) {
        let marks = self.elements.iter().filter(|&element| self.is_marked && element != Element::Ivory);
        for (element, across) in marks.zip([5.0, self.size - 5.0]) {
            canvas.group((x + across, y + self.size - 4.0), None, |canvas| {
                canvas.disc((0.0, 0.0), 7.5, SHADE);
                draw_element(canvas, (-5.5, -5.5), 11.0, element);
            });
        }
        let mut badge = |x: f32, colour: &str, text: &str| {
            canvas.group((x, y + 3.0), None, |canvas| {
                canvas.disc((0.0, 0.0), 12.0, SHADE);
                canvas.disc((0.0, 0.0), 10.5, colour);
                canvas.text((0.0, 6.5), Pen::new(18.0, GROUND).bold().centred(), 19.0, text);
            });
        };
        if self.count > 1 {
            badge(x + self.size - 2.0, INK, &self.count.to_string());
        }
        if self.is_afflicted {
            badge(x + 5.0, GOLD, "!");
        }
    }
}

/// Adds rows of tokens at the bottom of a block, `inset` from its edge.
pub(super) fn add_tokens(block: &mut Block, inset: f32, tokens: &[Token]) {
    for row in rows(tokens, block.width - inset, GAP, |token| token.size) {
        let bottom = block.height + HEADROOM + row.iter().map(|token| token.size).fold(0.0, f32::max);
        let mut placed = Vec::new();
        let mut used = inset;
        for token in row {
            placed.push((block.left_of(used, token.size), token));
            used += token.size + GAP;
        }
        // From the right, so that no die covers its neighbour's count.
        for (x, token) in placed.into_iter().sorted_by(|one, other| other.0.total_cmp(&one.0)) {
            token.draw(&mut block.canvas, (x, bottom - token.size));
        }
        block.height = bottom;
    }
}
