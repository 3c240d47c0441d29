//! Spells that have been announced, and have yet to resolve.

use serde::{Deserialize, Serialize};

use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Element, SpellEffect, SpellId, Test};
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

    /// The damage that the list aims at one unit.
    pub fn damage_to(&self, unit: PieceId) -> u16 {
        let hits =
            self.castings.iter().filter(|casting| casting.target == Choice::Piece(unit) && wounds(casting.spell));
        hits.fold(0, |sum, casting| sum.saturating_add(casting.times))
    }

    pub fn spent(&self) -> usize {
        self.castings.iter().map(|casting| usize::from(casting.price.points)).sum()
    }

    pub fn has(&self, spell: SpellId, target: Choice) -> bool {
        self.castings.iter().any(|casting| casting.spell == spell && casting.target == target)
    }

    /// More of a spell on one target joins what is there.
    pub fn add(&mut self, casting: Casting) {
        match self.castings.iter_mut().find(|old| old.spell == casting.spell && old.target == casting.target) {
            Some(old) => {
                old.times += casting.times;
                old.price.points += casting.price.points;
            }
            None => self.castings.push(casting),
        }
    }

    pub fn without(&self, at: usize) -> Self {
        let mut list = self.clone();
        list.castings.remove(at);
        list
    }

    /// The most that could still go to one colour.
    pub fn left_of(&self, colour: Element, budget: &Budget) -> u16 {
        let price = |points: u16| Price { points, colours: colour.into(), mixed: false, species: None };
        let amounts: Vec<u16> = (1..=self.magic.most(colour)).collect();
        amounts.partition_point(|&points| self.affords(price(points), budget)) as u16
    }

    /// In the spell's own colours, whatever its target.
    pub fn can_pay_for(&self, spell: SpellId, times: u16, budget: &Budget) -> bool {
        self.affords(Price { points: spell.cost * times, ..Price::of(spell) }, budget)
    }

    pub fn affords(&self, price: Price, budget: &Budget) -> bool {
        if self.castings.is_empty() {
            return self.magic.pays(&[price], budget);
        }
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

impl Casting {
    /// A spell, a target and a number say all of it.
    pub fn is_simple(&self) -> bool {
        self.units.is_empty() && self.to.is_none()
    }
}

/// Whether each casting deals 1 damage to a unit.
pub fn wounds(spell: SpellId) -> bool {
    matches!(spell.does, Some(SpellEffect::Trial(fate)) if matches!(fate.test, Test::Damage | Test::Unsavable))
}
