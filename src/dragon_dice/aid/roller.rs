//! An army that is about to roll: a typed list, or one that is kept, with all that bears on it.

use super::force::{KeptForce, OWN};
use super::rolling::{Counted, roll_in};
use super::tally::tally_in;
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{DieId, Kind};
use crate::dragon_dice::roll::{Adjustment, Purpose, Situation, Throw, chains};
use crate::dragon_dice::rules::{Army, Board, PieceId, Place, Roll, Subject};
use crate::dragon_dice::scene::{Rolling, Scene};
use crate::game::{Dice, Refusal};

pub struct Roller {
    /// With what was stated for this roll laid over it.
    pub force: KeptForce,
    pub place: Place,
    /// What a kept army is called.
    pub name: Option<String>,
    /// With what a kept army remembers.
    pub scene: Scene,
    /// A typed list rolls as it is, even an item with nobody to carry it.
    pub(super) typed: Option<Vec<DieId>>,
}

/// The roll that an army makes for this purpose, with those of its units that may.
pub(super) fn roll_for(board: &Board, army: Army, purpose: Purpose, foe: Option<Army>) -> Roll {
    match (purpose, foe) {
        (Purpose::Magic, _) => Roll::magic(board, army),
        (Purpose::Attack { kind: kind @ Kind::Missile, counter: false, .. }, Some(foe)) => {
            Roll::attack(board, army, foe, kind)
        }
        _ => Roll { foe, ..Roll::new(army, purpose) },
    }
}

impl Roller {
    pub fn typed(dice: Vec<DieId>, scene: Scene) -> Result<Self, Refusal> {
        let (force, place) = KeptForce::in_scene(&dice, &scene)?;
        Ok(Self { force, place, scene, name: None, typed: Some(dice) })
    }

    pub fn kept(mut force: KeptForce, place: Place, stated: &Scene) -> Result<Self, Refusal> {
        let place = force.overlay(place, stated)?;
        let Scene { counter, alone, against, .. } = *stated;
        Ok(Self {
            scene: Scene { counter, alone, against, ..force.scene_at(place) },
            force,
            place,
            name: None,
            typed: None,
        })
    }

    /// Fog that is stated for the army that shoots is fog over its target.
    pub(super) fn shooting(mut self) -> Self {
        let own = Subject::Army(KeptForce::army(self.place));
        for effect in self.force.board.effects.iter_mut().filter(|effect| effect.on == own) {
            effect.modifier = Adjustment::once(effect.source, effect.modifier).on_the_roller().modifier;
        }
        self
    }

    fn roll_of(&self, rolling: Rolling) -> Roll {
        roll_for(&self.force.board, KeptForce::army(self.place), self.scene.purpose(rolling), None)
    }

    /// The dice that take part, and what bears on them.
    pub fn prospect(&self, rolling: Rolling) -> (Situation, Vec<DieId>) {
        match &self.typed {
            Some(dice) => (self.scene.situation(rolling), dice.clone()),
            None => self.force.board.prospect(&self.roll_of(rolling)),
        }
    }

    pub fn roll(&self, rolling: Rolling, dice: &mut dyn Dice) -> Counted {
        let (situation, army) = self.prospect(rolling);
        roll_in(situation, &army, dice)
    }

    pub fn tally(&self, rolling: Rolling, list: &str) -> Result<Counted, Refusal> {
        let (situation, army) = self.prospect(rolling);
        tally_in(situation, &army, list)
    }

    /// A tally may come with no army. Its faces then stand for the dice, and this says so.
    pub fn make_up_dice(&mut self, counted: &Counted) -> Result<bool, Refusal> {
        let is_unseen = self.typed.as_ref().is_some_and(Vec::is_empty);
        if is_unseen {
            let dice: Vec<DieId> = counted.dice().map(|(die, _)| die).take(super::MAX_DICE / 2).collect();
            self.force.add_dice(&dice, self.place)?;
        }
        Ok(is_unseen)
    }

    /// A roll that it has made, for the rules to go on from on a board where it has the first seat.
    pub fn made(&self, counted: &Counted, rolling: Rolling, board: &Board, foe: Option<Army>) -> Roll {
        let army = Army { seat: OWN, place: self.place };
        let mut roll = roll_for(board, army, self.scene.purpose(rolling), foe);
        let all: Vec<PieceId> = board.members(army).collect();
        let mut free = all.clone();
        for chain in chains(&counted.throws) {
            // A sum is no one die, and takes whichever is left.
            let at = free.iter().position(|&piece| board[piece].die == chain[0].die);
            let piece = match at.or(free.len().checked_sub(1)) {
                Some(at) => free.remove(at),
                None => all.get(roll.throws.len() % all.len().max(1)).copied().unwrap_or(PieceId(0)),
            };
            // Whoever tallies makes the rerolls too.
            let is_rerolled = |throw: &Throw| throw.chained || counted.situation().owes_reroll(throw);
            roll.throws.extend(chain.iter().map(|throw| Throw {
                piece: piece.0,
                chained: is_rerolled(throw),
                ..*throw
            }));
        }
        let stated = counted.situation().adjustments.iter().filter(|adjustment| adjustment.source == Source::Stated);
        roll.extra.extend(stated);
        roll
    }
}
