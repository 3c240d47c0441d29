//! A magic action, from the roll to the announcement. Every spell is announced before any resolves.

use itertools::Itertools;

use super::referee::{Flow, Halt, Referee};
use super::step::Pending;
use super::{About, Army, Casting, Choice, Event, PieceId, Roll, SpellList, Step};
use crate::dragon_dice::catalog::{Ability, Kind, Modifier, Species, Tag};
use crate::dragon_dice::roll::{Adjustment, Counter, MagicPoints, Purpose};
use crate::game::Seat;

impl Referee<'_> {
    pub(super) fn magic_action(&mut self, roll: Roll) {
        self.roll(roll);
        self.then(Step::CountMagic);
    }

    pub(super) fn negate(&mut self, army: Army) -> Flow {
        let able = self.board.can_use(army, Ability::MagicNegation)
            && self.board.dead_count(army.seat, Species::Frostwings, 5) > 0;
        if able && self.agrees(army.seat, About::Negate.by(Ability::MagicNegation))? {
            let frostwings = self.board.kindred(army, Species::Frostwings);
            self.roll(Roll::new(army, Purpose::Apart(Kind::Magic)).by(Ability::MagicNegation).of(frostwings));
            self.then(Step::Negated(army));
        }
        Ok(())
    }

    pub(super) fn negated(&mut self, army: Army) -> Flow {
        let amount =
            self.take_roll()?.totals[Kind::Magic].min(self.board.dead_count(army.seat, Species::Frostwings, 5));
        let loss = Modifier::Subtract { kinds: Kind::Magic.into(), amount };
        self.top_roll_mut()?.extra.push(Adjustment::once(Ability::MagicNegation, loss));
        Ok(())
    }

    pub(super) fn count_magic(&mut self) -> Flow {
        let roll = self.take_roll()?;
        let situation = self.board.situation(&roll);
        let magic =
            MagicPoints::of(&Counter::new(&situation, &roll.throws), &roll.throws, self.board.species_in(roll.army));
        self.start_announcing(SpellList { army: roll.army, magic, cantrip: false, castings: Vec::new() });
        Ok(())
    }

    pub(super) fn cantrip_magic(&self, roll: &Roll, parts: &[Pending]) -> MagicPoints {
        let face = |part: &Pending| Some((*roll.throws.iter().find(|throw| throw.piece == part.piece.0)?, part.x));
        let faces = parts.iter().filter_map(face).collect_vec();
        MagicPoints::of_cantrips(&self.board.situation(roll), &faces, self.board.species_in(roll.army))
    }

    pub(super) fn cantrip(&mut self, parts: &[Pending]) -> Flow {
        let roll = self.top_roll()?;
        let magic = self.cantrip_magic(roll, parts);
        self.start_announcing(SpellList { army: roll.army, magic, cantrip: true, castings: Vec::new() });
        Ok(())
    }

    fn start_announcing(&mut self, list: SpellList) {
        self.tell(|| Event::Magic(list.magic.clone()));
        self.then(Step::Announce(Box::new(list)));
    }

    /// Adds one spell to the list, or closes it.
    pub(super) fn announce(&mut self, list: &SpellList) -> Flow {
        let (army, seat) = (list.army, list.army.seat);
        let spells = || self.board.castable(list, self.budget).into_iter().map(Choice::Spell).chain([Choice::Pass]);
        let choice = if list.castings.is_empty() {
            self.ask_among(seat, About::Spell, spells)?
        } else {
            self.ask_to_confirm(seat, About::Spell.into(), spells)?
        };
        if let Choice::Spell(spell) = choice {
            let casting = self.ask_casting(list, spell)?;
            let mut list = list.clone();
            list.add(casting);
            self.then(Step::Announce(Box::new(list)));
            return Ok(());
        }
        let castings = list.castings.clone();
        self.tell(|| Event::Announced { seat, castings: castings.clone() });
        if !castings.is_empty() {
            self.then(Step::Dispel { army, castings });
        }
        Ok(())
    }

    /// Whether a spell is aimed at this unit, its army or its terrain.
    fn touches(&self, casting: &Casting, unit: PieceId) -> bool {
        let army = self.board.army_of(unit);
        let aimed = match casting.target {
            Choice::Piece(target) => target == unit,
            Choice::Army(target) => target == army && casting.units.is_empty(),
            Choice::Place(place) => place == army.place,
            Choice::Dragon(_) => casting.to == Some(army.place),
            _ => false,
        };
        aimed || casting.units.contains(&unit)
    }

    pub(super) fn dispel(&mut self, army: Army, castings: &[Casting]) -> Flow {
        let wards = |seat: Seat| {
            let units = self.board.armies(seat).flat_map(|army| self.board.units(army));
            units.filter(|&unit| {
                castings.iter().any(|casting| self.touches(casting, unit))
                    && self.special_face(unit, Tag::Dispelling).is_some()
                    && self.board.rolls_with_army(unit)
            })
        };
        let answers = self.ask_each(
            self.board.rivals(army.seat).map(|seat| self.by_count(seat, About::Dispel, u16::MAX, wards(seat))),
        )?;
        let mut castings = castings.to_vec();
        for unit in answers.iter().flatten().filter_map(|choice| choice.piece()) {
            let sai = self
                .special_face(unit, Tag::Dispelling)
                .ok_or(Halt::Broken("a unit with no Dispel Magic rolls for it"))?;
            if castings.iter().any(|casting| self.touches(casting, unit)) && self.rolls_sai(unit, sai) {
                self.tell(|| Event::Used(sai.into()));
                for cancelled in castings.extract_if(.., |casting| self.touches(casting, unit)).collect_vec() {
                    self.tell(|| Event::Dispelled(cancelled.spell.into()));
                }
            }
        }
        for casting in castings {
            self.then(Step::Cast { army, casting: Box::new(casting) });
        }
        Ok(())
    }
}
