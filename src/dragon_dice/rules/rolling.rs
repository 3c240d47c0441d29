//! A roll in a game: who rolls, and the rerolls. What its SAIs do is in `sais`, and its count in `totals`.

use itertools::Itertools;
use smallvec::SmallVec;

use super::referee::{Flow, Halt, Referee, UpTo};
use super::sais::working_relics;
use super::{About, Army, Ask, Board, Choice, Event, Lasting, PieceId, Place, Roll, Step, Topic};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Ability, Effect, EighthFace, Kind, Modifier, Species, Tag};
use crate::dragon_dice::roll::{Adjustment, Against, Counter, Purpose, Situation, Throw, Use, make_rerolls};
use crate::game::{Prompt, Seat};

impl Board {
    pub fn situation(&self, roll: &Roll) -> Situation {
        let army = roll.army;
        let mut situation = Situation::new(self.rules, roll.purpose);
        (situation.asks_roller, situation.bashed) = (true, roll.bashed);
        match army.place {
            Place::At(terrain) => {
                situation.ground = self.ground(army);
                situation.at(self[terrain].die, self.power_of(army));
            }
            Place::Reserve => situation.in_reserve(),
            _ => situation.results_only = true,
        }
        if matches!(roll.purpose, Purpose::Apart(_)) {
            situation.results_only = true;
        }
        if roll.purpose == Purpose::Magic && self.has(army, Species::Undead) {
            situation.undead_count = self.dead_count(army.seat, Species::Undead, 4);
        }
        if roll.purpose.is_army_roll() {
            self.add_modifiers(&mut situation, roll);
        }
        situation.adjustments.extend_from_slice(&roll.extra);
        situation
    }

    fn add_modifiers(&self, situation: &mut Situation, roll: &Roll) {
        let adjustment =
            |effect: &Lasting, modifier: Modifier| Adjustment { source: effect.source, modifier, times: effect.times };
        situation.adjustments.extend(self.effects_on(roll.army).map(|effect| adjustment(effect, effect.modifier)));
        if situation.tags.contains(Tag::MissileAttack)
            && let Some(foe) = roll.foe
        {
            situation.adjustments.extend(self.effects_on(foe).filter_map(|effect| match effect.modifier {
                Modifier::Fog(amount) => {
                    Some(adjustment(effect, Modifier::Subtract { kinds: Kind::Missile.into(), amount }))
                }
                _ => None,
            }));
        }
        if let Some(face) =
            self.minor_with(roll.army).map(|minor| self[minor].face).filter(|&face| self.rules.has(face))
        {
            situation.adjustments.extend(Modifier::of_minor(face).map(|modifier| Adjustment::once(face, modifier)));
        }
    }

    /// The dice that would take part: units, then the items that one of them could carry.
    pub fn rollers(&self, roll: &Roll) -> SmallVec<[PieceId; 16]> {
        let takes_part = |&unit: &PieceId| {
            let is_charmed = matches!((roll.purpose, roll.source), (Purpose::Apart(_), Some(Source::Sai(_))));
            let able = if is_charmed || matches!(roll.purpose, Purpose::Alone(_) | Purpose::AnswerCoil) {
                self.rolls_alone(unit)
            } else {
                self.rolls_with_army(unit)
            };
            let admitted = roll.purpose.admits_dragonkin() || !self.die(unit).is(Species::Dragonkin);
            able && admitted && roll.only.as_ref().is_none_or(|only| only.contains(&unit))
        };
        self.with_items(roll, self.units(roll.army).filter(takes_part).collect())
    }

    fn with_items(&self, roll: &Roll, mut pieces: SmallVec<[PieceId; 16]>) -> SmallVec<[PieceId; 16]> {
        if !roll.purpose.is_army_roll() {
            return pieces;
        }
        let units = pieces.len();
        for item in self.items(roll.army) {
            if pieces[..units].iter().any(|&unit| self.carries([unit], [item])) {
                pieces.push(item);
            }
        }
        pieces
    }

    pub fn spell_saves(&self, army: Army) -> u16 {
        let situation = self.situation(&Roll::new(army, Purpose::Save(Against::Spell)));
        Counter::new(&situation, &[]).spell_saves()
    }
}

impl Referee<'_> {
    pub(super) fn roll(&mut self, roll: Roll) {
        self.then(Step::Throw(Box::new(roll)));
    }

    pub(super) fn top_roll(&self) -> Flow<&Roll> {
        self.rolls.last().ok_or(Halt::Broken("no roll is in progress"))
    }

    pub(super) fn top_roll_mut(&mut self) -> Flow<&mut Roll> {
        self.rolls.last_mut().ok_or(Halt::Broken("no roll is in progress"))
    }

    pub(super) fn take_roll(&mut self) -> Flow<Roll> {
        self.rolls.pop().ok_or(Halt::Broken("no roll is in progress"))
    }

    /// Step 1. A roll that was made at a real table comes with its faces.
    pub(super) fn throw(&mut self, order: &Roll) -> Flow {
        let mut pieces = self.board.rollers(order);
        let glaring = |&unit: &PieceId| {
            self.board.effects.iter().find(|effect| effect.tether == Some(unit)).map(|effect| effect.source)
        };
        if order.purpose.is_army_roll()
            && order.throws.is_empty()
            && let Some(source) = pieces.iter().find_map(glaring)
        {
            let glarers = pieces.iter().copied().filter(|unit| glaring(unit).is_some());
            let benched =
                self.ask_pieces(self.by_count(order.army.seat, About::Benched.by(source), u16::MAX, glarers))?;
            pieces.retain(|piece| !benched.contains(piece) && !self.board.die(*piece).is_item());
            pieces = self.board.with_items(order, pieces);
        }
        self.expire(|effect| effect.tether.is_some_and(|unit| pieces.contains(&unit)));

        // Each die is thrown now, and looked at by the steps that follow.
        self.budget.spend(300 * pieces.len())?;
        let mut roll = order.clone();
        if roll.purpose == Purpose::CounterManeuver {
            let marchers = self.rolls.iter().rfind(|earlier| earlier.purpose == Purpose::Maneuver);
            roll.extra.extend(marchers.iter().flat_map(|marchers| &marchers.hindrances));
        }
        if roll.throws.is_empty() {
            roll.throws =
                pieces.iter().map(|&piece| Throw::rolled(piece.0, self.board[piece].die, &mut *self.dice)).collect();
        }
        let situation = self.board.situation(&roll);
        if roll.delayed.is_empty() {
            make_rerolls(&mut roll.throws, &situation, &mut *self.dice)?;
        } else {
            self.then(Step::Delayed);
        }
        self.tell(|| Event::Rolled {
            army: roll.army,
            source: roll.source,
            throws: roll.throws.clone(),
            situation: Box::new(situation.clone()),
        });
        self.then(Step::Rerolls);
        // A sum is no die, and cannot be thrown again.
        if roll.throws.iter().all(|throw| throw.sum.is_none()) {
            self.queue_second_chances(&roll, &situation);
        }
        self.then(Step::GatherSais);
        if roll.purpose == Purpose::Magic {
            for frostwings in self.board.facing(roll.army).collect_vec() {
                self.then(Step::Negate(frostwings));
            }
        }
        self.then(Step::Total);
        self.rolls.push(roll);
        Ok(())
    }

    fn queue_second_chances(&mut self, roll: &Roll, situation: &Situation) {
        let army = roll.army;
        if roll.purpose == Purpose::CounterManeuver && self.board.can_use(army, Ability::RapidGrowth) {
            self.then(Step::SecondChance { source: Ability::RapidGrowth.into(), points: u16::MAX });
        }
        if !roll.purpose.is_army_roll() || !situation.tags.contains(Tag::NonManeuver) {
            return;
        }
        if self.board.wields(army, EighthFace::Vortex) {
            self.then(Step::SecondChance { source: EighthFace::Vortex.into(), points: 1 });
        }
        for granted in situation.adjustments.iter().filter(|adjustment| adjustment.modifier == Modifier::SecondChance) {
            self.then(Step::SecondChance { source: granted.source, points: granted.times });
        }
        for (throw, points, _) in working_relics(situation, &roll.throws) {
            if let Some(sai) = throw.shown().sai() {
                self.then(Step::SecondChance { source: sai.into(), points });
            }
        }
    }

    /// Step 3: settles each face that has several uses, and makes the rerolls that are owed.
    pub(super) fn rerolls(&mut self) -> Flow {
        let roll = self.top_roll()?;
        if roll.throws.iter().all(|throw| throw.shown().sai().is_none()) {
            return Ok(());
        }
        let situation = self.board.situation(roll);
        if let Some(at) = roll.throws.iter().position(|throw| situation.awaits_choice(throw)) {
            let chosen = self.ask_use(roll, &situation, &roll.throws[at])?;
            self.top_roll_mut()?.throws[at].used_as = Some(chosen);
            self.then(Step::Rerolls);
            return Ok(());
        }
        let roll = self.rolls.last_mut().ok_or(Halt::Broken("no roll is in progress"))?;
        let rolled = make_rerolls(&mut roll.throws, &situation, &mut *self.dice)?;
        if !rolled.is_empty() {
            let throws = roll.throws.iter().filter(|throw| rolled.contains(&throw.piece)).copied().collect();
            self.tell(|| Event::Rerolled { source: None, throws, situation: Box::new(situation.clone()) });
            self.then(Step::Rerolls);
        }
        Ok(())
    }

    fn ask_use(&self, roll: &Roll, situation: &Situation, throw: &Throw) -> Flow<Use> {
        let helps = |x: u16, effect: &Effect| match *effect {
            Effect::Results(kinds) => !kinds.is_disjoint(roll.purpose.kinds()),
            _ if situation.results_only => false,
            Effect::Raise => {
                self.board.units(roll.army.beside(Place::Dead)).any(|unit| self.board.die(unit).health <= x)
            }
            _ => true,
        };
        let uses = situation.uses(throw);
        let helpful = uses.iter().filter(|way| way.effects.iter().any(|effect| helps(way.x, effect)));
        let topic = Topic { about: About::Use(PieceId(throw.piece)), source: throw.shown().sai().map(Source::Sai) };
        if let Choice::Use(chosen) = self.ask_one(roll.army.seat, topic, helpful.map(|way| Choice::Use(way.name)))? {
            return Ok(chosen);
        }
        // Nothing helps yet, but a unit may still die before Regenerate acts.
        let raising = uses.iter().find(|way| way.effects.contains(&Effect::Raise));
        Ok(raising.or(uses.first()).map_or(Use::Other, |way| way.name))
    }

    /// A prompt over dice that have landed, where two of one name differ if their faces do.
    pub(super) fn by_face<'t>(
        &self,
        seat: Seat,
        topic: Topic,
        most: UpTo,
        throws: impl Iterator<Item = &'t Throw>,
    ) -> Ask {
        let offer = |throw: &Throw| {
            let unit = PieceId(throw.piece);
            let weight = match most {
                UpTo::Health(_) => throw.die.health,
                UpTo::Units(_) => 1,
            };
            (Choice::Piece(unit), weight, (self.board.likeness(unit), throw.shown()))
        };
        let (UpTo::Health(total) | UpTo::Units(total)) = most;
        Prompt::up_to(seat, topic, total, throws.map(offer))
    }

    /// Lets the roller throw some units again, losing their last faces. A relic's points are health.
    pub(super) fn second_chance(&mut self, source: Source, points: u16) -> Flow {
        let roll = self.top_roll()?;
        let situation = self.board.situation(roll);
        let relic = working_relics(&situation, &roll.throws)
            .into_iter()
            .find(|(throw, ..)| throw.shown().sai().map(Source::Sai) == Some(source));
        let has_rolled_again =
            |throw: &Throw| roll.throws.iter().any(|other| other.piece == throw.piece && other.chained);
        let eligible = |throw: &&Throw| match (source, relic) {
            (Source::Ability(_), _) => throw.die.is(Species::Treefolk) && throw.shown().sai().is_none(),
            (Source::EighthFace(_), _) => {
                !(self.board.rules.switches().vortex_spares_resolved_sais && has_rolled_again(throw))
            }
            (_, Some((_, _, elements))) => !throw.die.elements.is_disjoint(elements),
            _ => true,
        };
        let topic = About::Reroll.by(source);
        let most = if relic.is_some() { UpTo::Health(points) } else { UpTo::Units(points) };
        let prompt = self.by_face(roll.army.seat, topic, most, roll.standing().filter(eligible));
        let units = self.ask_pieces(prompt)?;
        if let Some((relic, ..)) = relic {
            let health = self.board.health(units.iter().copied());
            self.top_roll_mut()?
                .throws
                .iter_mut()
                .filter(|throw| throw.piece == relic.piece)
                .for_each(|throw| throw.spent += health);
        }
        self.replace_faces(&units, source)?;
        self.then(Step::Rerolls);
        Ok(())
    }

    pub(super) fn replace_faces(&mut self, units: &[PieceId], source: Source) -> Flow {
        let mut throws = Vec::new();
        for throw in &mut self.rolls.last_mut().ok_or(Halt::Broken("no roll is in progress"))?.throws {
            // A face that has been rolled on from is used, and stands.
            if units.contains(&PieceId(throw.piece)) && !throw.chained {
                *throw = Throw::rolled(throw.piece, throw.die, &mut *self.dice);
                throws.push(*throw);
            }
        }
        if !throws.is_empty()
            && let Some(roll) = self.rolls.last()
        {
            let situation = Box::new(self.board.situation(roll));
            self.tell(|| Event::Rerolled { source: Some(source), throws, situation });
        }
        Ok(())
    }
}
