//! The powers that a holder uses at the start of their turn.

use itertools::Itertools;

use super::referee::{Flow, Referee};
use super::step::{Death, Growth};
use super::{About, Army, Choice, Dragon, Place, Step, TerrainId};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Breed, EighthFace, Species};
use crate::game::Seat;

impl Referee<'_> {
    pub(super) fn eighth_face(&mut self, terrain: TerrainId) -> Flow {
        let army = Army::at(self.board.marcher, terrain);
        let Some(face) = self.board.power_of(army).filter(|&face| self.board.rules.has(face)) else { return Ok(()) };
        match face {
            EighthFace::City => self.then(Step::Grow { armies: vec![army], growth: Growth::one(face.into()) }),
            EighthFace::Temple => self.temple(army.seat)?,
            EighthFace::Grove => self.grove(army)?,
            EighthFace::DragonsLair => {
                let colours = self.board[terrain].die.elements;
                let answers =
                    |dragon: &Dragon| dragon.die.breed != Breed::White && !dragon.answers_to().is_disjoint(colours);
                let choices = self.board.summonable(answers).map(Choice::Dragon).chain([Choice::Pass]).collect();
                self.summon(army.seat, face.into(), choices)?;
            }
            EighthFace::StandingStones | EighthFace::Tower | EighthFace::Castle | EighthFace::Vortex => {}
        }
        Ok(())
    }

    fn temple(&mut self, seat: Seat) -> Flow {
        let graves = self
            .board
            .rivals(seat)
            .map(|seat| Army { seat, place: Place::Dead })
            .filter(|&dead| self.board.exists(dead));
        let Some(dead) = self.may_pick(seat, About::EnemyArmy.by(EighthFace::Temple), graves.map(Choice::Army))?.army()
        else {
            return Ok(());
        };
        let unit =
            self.ask_piece(dead.seat, About::Victims { own: true }.by(EighthFace::Temple), self.board.units(dead))?;
        self.then(Step::Bury { units: unit.into_iter().collect(), death: Death::by(EighthFace::Temple) });
        Ok(())
    }

    fn grove(&mut self, army: Army) -> Flow {
        let buried = self.board.seats().flat_map(|seat| self.board.units(Army { seat, place: Place::Buried }));
        let mut choices =
            self.piece_choices(buried.filter(|&unit| !self.board.die(unit).is(Species::Dragonkin))).collect_vec();
        if self.board.rules.switches().grove_returns_more_than_units {
            choices.extend(self.salvageable(army));
        }
        let choice = self.ask_one(army.seat, About::Restore.by(EighthFace::Grove), choices)?;
        self.restore(choice, army, EighthFace::Grove.into());
        Ok(())
    }

    /// A player's buried items, Dragonkin and minor terrains.
    pub(super) fn salvageable(&self, army: Army) -> Vec<Choice> {
        let buried = army.beside(Place::Buried);
        let pieces = self.board.items(buried).chain(self.board.kindred(buried, Species::Dragonkin));
        self.piece_choices(pieces).chain(self.minor_choices(buried, |_| true)).collect()
    }

    /// Takes something out of the BUA, to where its sort goes.
    pub(super) fn restore(&mut self, choice: Choice, army: Army, source: Source) {
        match choice {
            Choice::Minor(minor) => self.move_minor(minor, Place::Pool),
            Choice::Piece(piece) => {
                let to = match self.board.die(piece).species {
                    None => army.place,
                    Some(Species::Dragonkin) => Place::Pool,
                    Some(_) => Place::Dead,
                };
                self.shift(&[piece], to, source);
            }
            _ => {}
        }
    }
}
