//! Minor terrains, which an army brings in, keeps, rerolls or buries in place of its maneuver.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::referee::{Flow, Referee};
use super::{About, Army, Choice, Deed, Event, Lasting, MinorId, Place, Step, Subject, TerrainId, Until};
use crate::dragon_dice::catalog::{Conversion, Kind, MinorDie, MinorFace, Modifier, Species, Tag};

impl Referee<'_> {
    /// What an army may do ahead of its action.
    pub(super) fn opening_deeds(&self, army: Army) -> SmallVec<[Deed; 4]> {
        let Some(terrain) = army.place.terrain() else { return SmallVec::new() };
        if self.board.minor_with(army).is_some_and(|minor| self.board[minor].face.halves().is_none()) {
            let charges = [Kind::Missile, Kind::Melee]
                .into_iter()
                .filter(|&kind| self.board.can_use(army, Deed::charge_ability(kind)));
            return [Deed::RerollMinor, Deed::BuryMinor].into_iter().chain(charges.map(Deed::Charge)).collect();
        }
        let may_bring = self.board[terrain].holder != Some(army.seat) && !self.fitting_minors(army, terrain).is_empty();
        if may_bring { smallvec![Deed::Maneuver, Deed::BringMinor] } else { smallvec![Deed::Maneuver] }
    }

    fn fitting_minors(&self, army: Army, terrain: TerrainId) -> Vec<Choice> {
        let fits = |die: &MinorDie| die.is_deadland() || !die.elements.is_disjoint(self.board[terrain].die.elements);
        self.minor_choices(army.beside(Place::Pool), fits)
    }

    pub(super) fn minor_choices(&self, among: Army, fits: impl Fn(&MinorDie) -> bool) -> Vec<Choice> {
        let fitting = self.board.minors_of(among).filter(|&minor| fits(&self.board[minor].die));
        fitting
            .sorted_by_key(|&minor| self.board[minor].die)
            .dedup_by(|&a, &b| self.board[a].die == self.board[b].die)
            .map(Choice::Minor)
            .collect()
    }

    pub(super) fn move_minor(&mut self, minor: MinorId, to: Place) {
        self.board[minor].place = to;
        self.tell(|| Event::MinorMoved { minor, to });
    }

    /// A disaster is buried when its army next marches.
    pub(super) fn clear_disaster(&mut self, army: Army) {
        if let Some(minor) = self.board.minor_with(army).filter(|&minor| self.board[minor].face.halves().is_some()) {
            self.move_minor(minor, Place::Buried);
        }
    }

    pub(super) fn minor_deed(&mut self, army: Army, deed: Deed) -> Flow {
        let minor = match army.place.terrain() {
            Some(terrain) if deed == Deed::BringMinor => {
                self.ask_one(army.seat, About::Minor, self.fitting_minors(army, terrain))?.minor()
            }
            _ => self.board.minor_with(army),
        };
        let Some(minor) = minor else { return Ok(()) };
        self.tell(|| Event::Marched { army, deed, target: None });
        if matches!(deed, Deed::BringMinor | Deed::RerollMinor) {
            let die = self.board[minor].die.row();
            let face = die.faces[usize::from(self.dice.roll(die))];
            (self.board[minor].place, self.board[minor].face) = (army.place, face);
            self.tell(|| Event::MinorRolled { minor, face });
            if face == MinorFace::Id && self.board.rules.has(face) {
                self.then(Step::FaceMinor(army));
            }
        } else {
            self.move_minor(minor, Place::Buried);
        }
        if let Deed::Charge(kind) = deed {
            let on = Some(if kind == Kind::Melee { Tag::MeleeAttack } else { Tag::MissileAttack });
            let conversion =
                Conversion { from: Kind::Maneuver, to: kind.into(), species: Some(Species::Amazons), on, unless: None };
            self.begin(Lasting::new(
                Deed::charge_ability(kind),
                Modifier::CountsAs(conversion),
                Subject::Army(army),
                Until::EndOfTurn,
            ));
        }
        self.then(Step::Action { army, may_maneuver: deed == Deed::RerollMinor });
        Ok(())
    }

    pub(super) fn face_minor(&mut self, army: Army) -> Flow {
        let Some(minor) = self.board.minor_with(army) else { return Ok(()) };
        let face = match self.ask_one(
            army.seat,
            About::MinorAction,
            [Kind::Melee, Kind::Missile, Kind::Magic].map(Choice::Kind),
        )? {
            Choice::Kind(Kind::Melee) => MinorFace::Melee,
            Choice::Kind(Kind::Missile) => MinorFace::Missile,
            _ => MinorFace::Magic,
        };
        self.board[minor].face = face;
        self.tell(|| Event::MinorRolled { minor, face });
        Ok(())
    }
}
