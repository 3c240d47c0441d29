//! Who can carry what.

use smallvec::SmallVec;

use super::referee::{Flow, Referee};
use super::*;
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Die, Elements, FIVE_ELEMENTS, Species};

/// Whether the units can carry all the items at once: two each of their own elements, or one medallion or relic.
pub fn can_carry<'a>(units: impl IntoIterator<Item = &'a Die>, items: impl IntoIterator<Item = &'a Die>) -> bool {
    let (burdens, light): (SmallVec<[&Die; 8]>, SmallVec<[&Die; 8]>) =
        items.into_iter().partition(|item| item.is_burden());
    if burdens.is_empty() && light.is_empty() {
        return true;
    }
    // How many units there are for each set of elements.
    let mut carriers = SmallVec::<[(Elements, usize); 8]>::new();
    for unit in units.into_iter().filter(|unit| !unit.is(Species::Dragonkin) && !unit.is(Species::Dracolem)) {
        let elements = if unit.is(Species::Amazons) { FIVE_ELEMENTS } else { unit.elements };
        match carriers.iter_mut().find(|(known, _)| *known == elements) {
            Some((_, count)) => *count += 1,
            None => carriers.push((elements, 1)),
        }
    }
    shoulder(&mut carriers, 0, burdens.len(), &light)
}

/// Tries each way to give the burdens to carriers from `first` on.
fn shoulder(carriers: &mut [(Elements, usize)], first: usize, burdens: usize, light: &[&Die]) -> bool {
    if carriers[first..].iter().map(|(_, count)| count).sum::<usize>() < burdens || !has_room(carriers, light) {
        return false;
    }
    burdens == 0
        || (first..carriers.len()).any(|at| {
            carriers[at].1 > 0 && {
                carriers[at].1 -= 1;
                let fits = shoulder(carriers, at, burdens - 1, light);
                carriers[at].1 += 1;
                fits
            }
        })
}

/// Hall's condition: the items of every set of elements have enough hands among them.
fn has_room(carriers: &[(Elements, usize)], light: &[&Die]) -> bool {
    let present = light.iter().fold(Elements::empty(), |all, item| all | item.elements);
    let subset = |bits: u32| -> Elements {
        present.iter().enumerate().filter(|(n, _)| bits >> n & 1 == 1).map(|(_, element)| element).collect()
    };
    (1..1 << present.len()).map(subset).all(|elements| {
        let hands: usize =
            carriers.iter().filter(|(own, _)| !own.is_disjoint(elements)).map(|(_, count)| 2 * count).sum();
        light.iter().filter(|item| elements.is_superset(item.elements)).count() <= hands
    })
}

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
    pub(super) fn ask_luggage(&self, army: Army, movers: &[PieceId], to: Place) -> Flow<Pieces> {
        let mut luggage: Pieces = movers.iter().copied().filter(|&piece| self.board.die(piece).is_item()).collect();
        let units = movers.iter().copied().filter(|&piece| !self.board.die(piece).is_item());
        let stays = |unit: PieceId| !movers.contains(&unit) && !self.board.die(unit).is(Species::Dragonkin);
        if !self.board.units(army).any(stays) && self.board.carries(units.clone(), self.board.items(army)) {
            return Ok(self.board.items(army).collect());
        }
        loop {
            let fits = |item: &PieceId| {
                !luggage.contains(item) && self.board.carries(units.clone(), luggage.iter().copied().chain([*item]))
            };
            match self.may_pick(
                army.seat,
                About::Luggage(to),
                self.piece_choices(self.board.items(army).filter(fits)),
            )? {
                Choice::Piece(item) => luggage.push(item),
                _ => return Ok(luggage),
            }
        }
    }
}
