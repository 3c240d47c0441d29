//! Items that lose their carrier, or go along with one.

use super::referee::{Flow, Referee};
use super::{About, Army, Board, Choice, PieceId, Pieces, Place};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::Species;
use crate::dragon_dice::roster::can_carry;

impl Board {
    pub fn carries(&self, units: impl IntoIterator<Item = PieceId>, items: impl IntoIterator<Item = PieceId>) -> bool {
        can_carry(units.into_iter().map(|unit| self.die(unit)), items.into_iter().map(|item| self.die(item)))
    }
}

impl Referee<'_> {
    /// Buries what nobody can carry, or else one item of the owner's choice. Settling asks again if need be.
    pub(super) fn shed_items(&mut self, army: Army) -> Flow {
        let (units, items): (Pieces, Pieces) = (self.board.units(army).collect(), self.board.items(army).collect());
        let (units, items) = (units.iter().copied(), items.iter().copied());
        self.budget.spend(200 * items.len() * (items.len() + units.len()))?;
        let mut shed: Pieces = items.clone().filter(|&item| !self.board.carries(units.clone(), [item])).collect();
        if shed.is_empty() && !self.board.carries(units.clone(), items.clone()) {
            let is_enough =
                |&item: &PieceId| self.board.carries(units.clone(), items.clone().filter(|&other| other != item));
            let enough: Pieces = items.clone().filter(is_enough).collect();
            let choices = if enough.is_empty() { items.collect() } else { enough };
            shed.extend(self.ask_piece(army.seat, About::ShedItem, choices)?);
        }
        self.shift(&shed, Place::Buried, Source::NoCarrier);
        Ok(())
    }

    /// The items that go along with units that are leaving their army.
    pub(super) fn ask_items_along(&self, army: Army, movers: &[PieceId], to: Place) -> Flow<Pieces> {
        if self.board.items(army).next().is_none() {
            return Ok(Pieces::new());
        }
        let mut items: Pieces = movers.iter().copied().filter(|&piece| self.board.die(piece).is_item()).collect();
        let units = movers.iter().copied().filter(|&piece| !self.board.die(piece).is_item());
        let stays = |unit: PieceId| !movers.contains(&unit) && !self.board.die(unit).is(Species::Dragonkin);
        if !self.board.units(army).any(stays) && self.board.carries(units.clone(), self.board.items(army)) {
            return Ok(self.board.items(army).collect());
        }
        loop {
            let fits = |item: &PieceId| {
                !items.contains(item) && self.board.carries(units.clone(), items.iter().copied().chain([*item]))
            };
            match self.may_pick(
                army.seat,
                About::ItemsAlong(to),
                self.piece_choices(self.board.items(army).filter(fits)),
            )? {
                Choice::Piece(item) => items.push(item),
                _ => return Ok(items),
            }
        }
    }
}
