//! Dying and burial, with everything that can avert them.

use super::referee::{Flow, Referee};
use super::step::{Death, Growth, Trial};
use super::{About, Army, Choice, Event, PieceId, Pieces, Place, Step, Subject};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{
    Ability, Burial, Fate, Icon, Modifier, SaiId, Sequel, Species, Tag, Test, UnitOutcome,
};
use crate::dragon_dice::roll::Throw;

impl Referee<'_> {
    pub(super) fn kill(&mut self, units: &[PieceId], death: Death) -> Flow {
        let mut dying: Pieces = units.iter().copied().filter(|&unit| self.board[unit].place.in_play()).collect();
        let Some(army) = dying.first().map(|&unit| self.board.army_of(unit)) else { return Ok(()) };
        let is_kin = |referee: &Self, unit: PieceId| referee.board.die(unit).is(Species::Dragonkin);

        let grave = if death.after_saves { self.board.under(army, Modifier::OpenGrave) } else { None };
        let sheltered: Pieces =
            dying.iter().copied().filter(|&unit| grave.is_some() && self.board.can_leave(unit)).collect();
        dying.retain(|unit| !sheltered.contains(unit));
        let swaps = self.ask_stand_ins(&dying, army)?;
        self.shift(&sheltered, Place::Reserve, grave.unwrap_or(death.source));
        for &(unit, stand_in, source) in &swaps {
            self.swap(unit, stand_in, source);
        }
        let replants = self.board.can_use(army, Ability::Replanting);
        dying.retain(|&mut unit| {
            swaps.iter().all(|swap| swap.0 != unit) && !(replants && self.replants(unit)) && !self.rises(unit)
        });

        let (kin, dead): (Pieces, Pieces) = dying.iter().copied().partition(|&unit| is_kin(self, unit));
        self.shift(&dead, Place::Dead, death.source);
        self.shift(&kin, Place::Pool, death.source);
        let test = |test: Test, units: &Pieces, source: Source| {
            Trial::new(units.clone(), Fate::new(test, UnitOutcome::Buried), Death::by(source), army)
        };
        match death.burial {
            Burial::Never => {}
            Burial::Always => self.then(Step::Bury { units: dying.clone(), death: Death::by(death.source) }),
            Burial::OnlyDragonkin => self.then(Step::Bury { units: kin, death: Death::by(death.source) }),
            Burial::UnlessSaved => self.then(Step::Trial(Box::new(test(Test::Save, &dying, death.source)))),
            Burial::OnId => self.then(Step::Trial(Box::new(test(Test::NotId, &dying, death.source)))),
        }
        if let Some(soil) = self.board.under(army, Modifier::Soiled) {
            self.then(Step::Trial(Box::new(test(Test::Save, &dead, soil))));
        }
        self.follow(death, army, &dying);
        Ok(())
    }

    /// Stepped Damage and Accelerated Growth. The swaps are simultaneous, so none of the dying can stand in.
    fn ask_stand_ins(&self, dying: &[PieceId], army: Army) -> Flow<Vec<(PieceId, PieceId, Source)>> {
        let dead = army.beside(Place::Dead);
        let mut swaps: Vec<(PieceId, PieceId, Source)> = Vec::new();
        for &unit in dying {
            let die = self.board.die(unit);
            let (species, source, below) = match (die.species, self.board.under(dead, Modifier::Regrowth)) {
                (Some(Species::Undead), _) if self.board.rules.has(Ability::SteppedDamage) => {
                    (Species::Undead, Ability::SteppedDamage.into(), die.health)
                }
                (Some(Species::Treefolk), Some(spell)) => (Species::Treefolk, spell, die.health.min(2)),
                _ => continue,
            };
            let free =
                |&other: &PieceId| self.board.die(other).health < below && swaps.iter().all(|swap| swap.1 != other);
            let choices = self.piece_choices(self.board.kindred(dead, species).filter(free));
            if let Choice::Piece(stand_in) = self.may_pick(army.seat, About::StandIn(unit).by(source), choices)? {
                swaps.push((unit, stand_in, source));
            }
        }
        Ok(swaps)
    }

    /// A roll in which only the face matters. Says whether it shows one that is wanted.
    pub(super) fn rolls_face(&mut self, unit: PieceId, source: Source, is_wanted: impl Fn(&Throw) -> bool) -> bool {
        self.expire(|effect| effect.tether == Some(unit));
        let throw = Throw::rolled(unit.0, self.board[unit].die, &mut *self.dice);
        let is_shown = is_wanted(&throw);
        self.tell(|| Event::RolledForFace { source, throw, is_shown });
        is_shown
    }

    pub(super) fn rolls_sai(&mut self, unit: PieceId, sai: SaiId) -> bool {
        self.rolls_face(unit, sai.into(), |throw| throw.shown().sai() == Some(sai))
    }

    /// The SAI on this unit that a special roll looks for.
    pub(super) fn special_face(&self, unit: PieceId, occasion: Tag) -> Option<SaiId> {
        let succeeds = |sai: &SaiId| sai.clause(occasion.into()).is_some_and(|clause| clause.on.contains(occasion));
        self.board.die(unit).sais().find(succeeds).filter(|&sai| self.board.rules.has(sai))
    }

    fn replants(&mut self, unit: PieceId) -> bool {
        let source = Ability::Replanting.into();
        let rolls = self.board.die(unit).is(Species::Treefolk) && self.board.rolls_alone(unit);
        let lives = rolls && self.rolls_face(unit, source, |throw| throw.shown().icon == Icon::Id);
        if lives {
            self.shift(&[unit], Place::Reserve, source);
        }
        lives
    }

    fn rises(&mut self, unit: PieceId) -> bool {
        let Some(sai) = self.special_face(unit, Tag::Dying) else { return false };
        // It has been killed, which ends whatever kept it from rolling.
        self.board.effects.retain(|effect| effect.on != Subject::Unit(unit));
        let lives = self.rolls_sai(unit, sai);
        if lives {
            self.shift(&[unit], Place::Reserve, sai.into());
        }
        lives
    }

    pub(super) fn bury(&mut self, units: &[PieceId], death: Death) {
        let mut buried: Pieces = units
            .iter()
            .copied()
            .filter(|&unit| !matches!(self.board[unit].place, Place::Buried | Place::Gone | Place::Reserve))
            .collect();
        buried.retain(|&mut unit| !self.rises(unit));
        if let Some(army) = buried.first().map(|&unit| self.board.army_of(unit)) {
            self.shift(&buried, Place::Buried, death.source);
            self.follow(death, army, &buried);
        }
    }

    fn follow(&mut self, death: Death, army: Army, lost: &[PieceId]) {
        if death.sequel.is_some() && !lost.is_empty() {
            self.then(Step::Sequel { death, army, health: self.board.health(lost.iter().copied()) });
        }
    }

    /// `victims` has just lost `health`.
    pub(super) fn sequel(&mut self, death: Death, victims: Army, health: u16) -> Flow {
        let Some((sequel, army)) = death.sequel else { return Ok(()) };
        let source = death.source;
        match sequel {
            Sequel::Raise => self.then(Step::Raise { army, health, source }),
            Sequel::Mutate => {
                let armies = self
                    .board
                    .armies_at_terrains(army.seat)
                    .filter(|&army| self.board.has(army, Species::SwampStalkers))
                    .collect();
                self.then(Step::Grow {
                    armies,
                    growth: Growth { species: Some(Species::SwampStalkers), ..Growth::of(health, source) },
                });
            }
            Sequel::Spread => {
                let next =
                    self.ask_piece(victims.seat, About::Victims { own: true }.by(source), self.board.units(victims))?;
                let fate = Fate { then: Some(sequel), ..Fate::new(Test::Save, UnitOutcome::Dies) };
                self.put_on_trial(Trial::new(next.into_iter().collect(), fate, Death::by(source), army));
            }
        }
        Ok(())
    }
}
