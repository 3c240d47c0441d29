//! Moving dice, and the consequences that follow by themselves.

use itertools::Itertools;

use super::referee::Referee;
use super::{Army, Event, Lasting, Minor, MinorId, Piece, PieceId, Pieces, Place, Step, Subject, TerrainId, Until};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Modifier, Species};
use crate::game::{Outcome, Seat};

impl Referee<'_> {
    /// Puts a piece elsewhere, and ends whatever depended on where it was.
    fn relocate(&mut self, piece: PieceId, to: Place) {
        self.board[piece].place = to;
        self.unsettled = true;
        for roll in self.rolls.iter_mut().filter(|roll| !roll.counted) {
            roll.pending.retain(|pending| pending.piece != piece);
            if roll.purpose.is_army_roll() {
                roll.void(&[piece]);
            }
        }
        if !to.in_play() {
            self.board.set_wounds(Subject::Unit(piece), 0);
        }
        let follows = |effect: &Lasting| to.in_play() && effect.modifier != Modifier::Stunned;
        self.board.effects.retain(|effect| effect.on != Subject::Unit(piece) || follows(effect));
        self.expire(|effect| effect.tether == Some(piece));
        for dragon in self.board.dragon_ids() {
            if self.board[dragon].held.is_some_and(|(holder, _)| holder == piece) && self.board[dragon].place != to {
                self.hold(dragon, None);
            }
        }
    }

    /// Moves pieces that are all in one place.
    pub(super) fn shift(&mut self, pieces: &[PieceId], to: Place, source: Source) {
        let Some(&first) = pieces.first() else { return };
        let from = self.board[first].place;
        self.tell(|| Event::Moved { pieces: pieces.into(), from, to, source });
        for &piece in pieces {
            self.relocate(piece, to);
        }
    }

    pub(super) fn swap(&mut self, leaving: PieceId, joining: PieceId, source: Source) {
        let (here, there) = (self.board[leaving].place, self.board[joining].place);
        self.tell(|| Event::Swapped { leaving, joining, source });
        self.relocate(leaving, there);
        self.relocate(joining, here);
    }

    pub(super) fn begin(&mut self, effect: Lasting) {
        self.tell(|| Event::EffectBegan(effect));
        self.board.add_effect(effect);
    }

    pub(super) fn expire(&mut self, is_over: impl Fn(&Lasting) -> bool) {
        while let Some(at) = self.board.effects.iter().position(&is_over) {
            let effect = self.board.effects.remove(at);
            self.tell(|| Event::EffectEnded(effect));
        }
    }

    pub(super) fn set_face(&mut self, terrain: TerrainId, face: u8, source: Option<Source>) {
        let holder = self.board[terrain].holder;
        self.board[terrain].show(face);
        if let Some(holder) = holder {
            self.tell(|| Event::CaptureLost(Army::at(holder, terrain)));
        }
        self.tell(|| Event::Turned { terrain, face, source });
    }

    /// What happens at once when an army loses dice.
    pub(super) fn settle(&mut self) {
        let dependent = |piece: &&Piece| {
            piece.place.in_play() && piece.die.species.is_none_or(|species| species == Species::Dragonkin)
        };
        let mut armies = smallvec::SmallVec::<[Army; 8]>::new();
        for piece in self.board.pieces.iter().filter(dependent) {
            let army = Army { seat: piece.owner, place: piece.place };
            if !armies.contains(&army) {
                armies.push(army);
            }
        }
        for army in armies {
            if self.board.units(army).all(|unit| self.board.die(unit).is(Species::Dragonkin)) {
                self.shift(&self.board.units(army).collect::<Pieces>(), Place::Pool, Source::LeftAlone);
            }
            if !self.board.carries(self.board.units(army), self.board.items(army)) {
                self.then(Step::ShedItems(army));
            }
        }
        for terrain in self.board.terrain_ids() {
            let holder = self.board[terrain].holder.map(|seat| Army::at(seat, terrain));
            if let Some(army) = holder.filter(|&army| !self.board.exists(army)) {
                self.board[terrain].show(7);
                self.tell(|| Event::Deserted(army));
            }
        }
        for minor in (0..self.board.minors.len() as u8).map(MinorId) {
            let Minor { owner, place, .. } = self.board[minor];
            if place.in_play() && !self.board.exists(Army { seat: owner, place }) {
                self.move_minor(minor, Place::Buried);
            }
        }
        self.unsettled = false;
    }

    /// At the end of an action or a step, an empty army loses its effects.
    pub(super) fn end_effects_on_empty_armies(&mut self) {
        let deserted = |effect: &&Lasting| matches!(effect.on, Subject::Army(army) if army.place.in_play() && !self.board.exists(army));
        let deserted = self.board.effects.iter().filter(deserted).map(|effect| effect.on).collect_vec();
        self.expire(|effect| deserted.contains(&effect.on));
    }

    pub(super) fn tidy(&mut self) {
        self.board.wounds.clear();
        self.expire(|effect| effect.until == Until::EndOfMarch);
        self.end_effects_on_empty_armies();
        if self.board.is_real_table() {
            return;
        }
        for seat in self.board.seats() {
            let in_play = |piece: &Piece| piece.owner == seat && piece.place.in_play() && !piece.die.is_item();
            if !self.board[seat].out && !self.board.pieces.iter().any(in_play) {
                self.board[seat].out = true;
                self.tell(|| Event::Out(seat));
            }
        }
        self.judge_survivors();
    }

    fn judge_survivors(&mut self) {
        match self.board.seats().filter(|&seat| !self.board[seat].out).at_most_one().ok() {
            Some(last) => self.finish(last.map_or(Outcome::Drawn, Outcome::Won)),
            None => {
                if let Some(seat) = self.board.seats().find(|&seat| self.board.captures(seat) >= 2) {
                    self.finish(Outcome::Won(seat));
                }
            }
        }
    }

    pub(super) fn finish(&mut self, outcome: Outcome) {
        self.board.outcome = Some(outcome);
        self.tell(|| Event::Over(outcome));
    }

    pub(super) fn concede(&mut self, seat: Seat) {
        self.board[seat].out = true;
        self.tell(|| Event::Conceded(seat));
        self.judge_survivors();
        if self.board.outcome.is_none() {
            for piece in (0..self.board.pieces.len() as u16).map(PieceId) {
                if self.board[piece].owner == seat {
                    self.relocate(piece, Place::Gone);
                }
            }
        }
    }
}
