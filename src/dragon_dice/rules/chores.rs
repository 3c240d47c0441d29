//! One part of a turn, done by itself for players at a real table. They keep the order of play, and the rules do the rest.

use super::referee::Referee;
use super::step::Death;
use super::{
    Army, Board, Choice, DragonId, Lasting, PieceId, Pieces, Place, Roll, Sink, State, Step, TerrainId, Until,
};
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::Burial;
use crate::game::{Dice, Fault, Seat};

/// A roll in one is thrown, unless it has its faces already.
#[derive(Clone, Debug)]
pub enum Chore {
    Attack(Roll),
    Maneuver {
        roll: Roll,
        rival: Army,
    },
    Magic(Roll),
    DragonAttack(Army),
    /// What got past the saves.
    Damage(Army, u16),
    Kill(Pieces),
    Bury(Pieces),
    KillAndBury(Pieces),
    Promote {
        unit: PieceId,
        spare: PieceId,
    },
    /// Out of the DUA or the pool.
    Recruit(PieceId, Place),
    Unbury(PieceId, Army),
    Move(Pieces, Place),
    Turn {
        terrain: TerrainId,
        face: u8,
        captor: Option<Seat>,
    },
    MoveDragon(DragonId, Place),
    Begin(Lasting),
    End(Lasting),
    /// All that comes before the marcher's first march, but for the dragons.
    BeginTurn,
    EndSpellsOf(Seat),
}

impl State {
    /// Does the chores on a board of a real table, as far as the first question.
    pub fn at_chores(
        board: Board,
        chores: Vec<Chore>,
        dice: &mut dyn Dice,
        events: Sink<'_>,
        budget: &Budget,
    ) -> Result<Self, Fault> {
        let mut state = Self::unstarted(board, Vec::new());
        state.referee(dice, events, budget, |referee| {
            referee.in_order(|referee| {
                for chore in chores {
                    referee.take_up(chore);
                }
                referee.then(Step::Tidy);
            });
        })?;
        Ok(state)
    }
}

impl Referee<'_> {
    fn take_up(&mut self, chore: Chore) {
        let (source, death) = (Source::Stated, Death::by(Source::Stated));
        match chore {
            Chore::Attack(roll) => self.attack(roll),
            Chore::Maneuver { roll, rival } => self.contest(roll, &[rival]),
            Chore::Magic(roll) => self.magic_action(roll),
            Chore::DragonAttack(army) => self.dragons_attack(army),
            Chore::Damage(army, damage) => self.harm_after_saves(army, damage, source),
            Chore::Kill(units) => self.then(Step::Kill { units, death }),
            Chore::Bury(units) => self.then(Step::Bury { units, death }),
            Chore::KillAndBury(pieces) => {
                let (items, units) = pieces.into_iter().partition(|&piece| self.board.die(piece).is_item());
                self.then(Step::Bury { units: items, death });
                self.then(Step::Kill { units, death: Death { burial: Burial::Always, ..death } });
            }
            Chore::Promote { unit, spare } => self.swap(unit, spare, source),
            Chore::Recruit(unit, to) => self.shift(&[unit], to, source),
            Chore::Unbury(piece, army) => self.restore(Choice::Piece(piece), army, source),
            Chore::Move(units, to) => self.then(Step::Move { units, to, source }),
            Chore::Turn { terrain, face, captor } => self.turn(terrain, face, captor),
            Chore::MoveDragon(dragon, to) => self.move_dragon(dragon, to, source),
            Chore::Begin(effect) => self.begin(effect),
            Chore::End(ended) => self.expire(|effect| *effect == ended),
            Chore::BeginTurn => {
                self.expire(|effect| effect.until == Until::EndOfTurn);
                self.before_marches();
            }
            Chore::EndSpellsOf(seat) => self.expire(|effect| effect.until == Until::TurnOf(seat)),
        }
    }
}
