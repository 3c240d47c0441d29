//! Spells that have been announced, and have yet to resolve.

use serde::{Deserialize, Serialize};

use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::SpellId;
use crate::dragon_dice::roll::{MagicPoints, Price};
use crate::dragon_dice::rules::{Army, Choice, PieceId, Pieces, Place};

/// A list of spells in the making.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpellList {
    pub army: Army,
    #[serde(rename = "purse")]
    pub magic: MagicPoints,
    pub cantrip: bool,
    pub castings: Vec<Casting>,
}

impl SpellList {
    /// Whether a spell that is already announced is aimed at this piece.
    pub fn names(&self, piece: PieceId) -> bool {
        self.castings.iter().any(|casting| casting.target == Choice::Piece(piece) || casting.units.contains(&piece))
    }

    pub fn affords(&self, price: Price, budget: &Budget) -> bool {
        let prices: smallvec::SmallVec<[Price; 8]> =
            self.castings.iter().map(|casting| casting.price).chain([price]).collect();
        self.magic.pays(&prices, budget)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Casting {
    pub spell: SpellId,
    pub times: u16,
    pub target: Choice,
    /// The units picked within the target.
    pub units: Pieces,
    pub to: Option<Place>,
    #[serde(rename = "bill")]
    pub price: Price,
}
