//! The one account of what a roll is worth. Games, `/roll`, tallies and odds all count here.

mod combination;
mod count;
mod drawn;
mod magic;
mod modifiers;
mod payment;
mod situation;
mod uses;
mod worth;

use serde::{Deserialize, Serialize};

pub(super) use combination::{best_splits, best_splits_for_any_doubling};
pub use count::Counter;
pub(super) use count::unit_doublers;
pub use magic::{MagicPoints, Price};
pub use modifiers::{Op, Sum};
pub use situation::{Adjustment, Against, Purpose, Situation};
pub use uses::{Use, Way};
pub use worth::{Pool, Worth};

use super::budget::{LONGEST_CHAIN, OverBudget};
use super::catalog::{DieId, Element, Face, Species};
use crate::game::Dice;

/// One face that a die showed. A die that rolls again has several, side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throw {
    /// Tells apart dice of one name.
    pub piece: u16,
    pub die: DieId,
    pub face: Face,
    /// Which use the roller chose, for an SAI that has several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub used_as: Option<Use>,
    /// Points of its SAI that went to something other than results.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: u16,
    /// The die left before its icons were counted, or they were made void.
    #[serde(default, skip_serializing_if = "is_default")]
    pub void: bool,
    /// Its reroll has been made.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chained: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attuned: Option<Element>,
    /// A sum counted at a real table, which stands in for the count on the face.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sum: Option<u16>,
    /// Nobody said which die it was, so `die` lends only its icon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nameless: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Throw {
    /// Each way that a die can land, as no piece in particular.
    pub fn faces_of(die: DieId) -> impl Iterator<Item = Self> + Clone {
        (0..die.faces.len() as u8).map(move |face| Self::showing(0, die, face))
    }

    pub fn showing(piece: u16, die: DieId, face: u8) -> Self {
        Self {
            piece,
            die,
            face: die.faces[usize::from(face)],
            used_as: None,
            spent: 0,
            void: false,
            chained: false,
            attuned: None,
            sum: None,
            nameless: false,
        }
    }

    pub fn rolled(piece: u16, die: DieId, luck: &mut dyn Dice) -> Self {
        Self::showing(piece, die, luck.roll(die.row()))
    }

    pub fn shown(&self) -> Face {
        Face { count: self.sum.unwrap_or(self.face.count), ..self.face }
    }

    pub fn is(&self, species: Species) -> bool {
        self.die.is(species) && !self.nameless
    }
}

/// The throws of each die.
pub(super) fn chains(throws: &[Throw]) -> impl Iterator<Item = &[Throw]> {
    throws.chunk_by(|one, next| one.piece == next.piece)
}

/// Step 3: makes every reroll that is still owed. Gives the pieces that rolled.
pub(super) fn make_rerolls(
    throws: &mut Vec<Throw>,
    situation: &Situation,
    dice: &mut dyn Dice,
) -> Result<Vec<u16>, OverBudget> {
    let mut rolled = Vec::new();
    let mut at = 0;
    while let Some(throw) = throws.get_mut(at) {
        at += 1;
        if situation.owes_reroll(throw) {
            throw.chained = true;
            let next = Throw::rolled(throw.piece, throw.die, dice);
            if at > LONGEST_CHAIN && throws[at - 1 - LONGEST_CHAIN].piece == next.piece {
                return Err(OverBudget::Chain);
            }
            rolled.push(next.piece);
            throws.insert(at, next);
        }
    }
    Ok(rolled)
}
