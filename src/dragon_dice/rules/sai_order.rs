//! Which of a roll's SAIs acts next, and whether its copies act as one.
//!
//! The rules leave both to the player who rolled. The bot decides only where the outcome cannot differ,
//! or where one order can do all that any other can.

use itertools::Itertools;

use super::referee::{Flow, Halt, Referee};
use super::sais::{wild_growth, working_relics};
use super::step::Pending;
use super::{About, Army, Choice, Event, PieceId, Place, Roll, Step, Subject};
use crate::dragon_dice::catalog::{
    Delayed, DragonFace, Effect, Fate, Kind, Modifier, Reach, Sequel, SpellEffect, SpellId, Test,
};
use crate::dragon_dice::roll::{Adjustment, Price};
use crate::game::Seat;

/// When an effect acts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    /// The count of the roll, or a roll of its own, takes care of it.
    Never,
    /// The exchange looks for it.
    InTheExchange,
    InTheOpposingRoll(Kind),
    StepTwoOfTheSaves(Rank),
    StepFour(Rank),
}

/// The order in which effects act when nobody is asked. It loses the roller nothing: a die acts before it is
/// promoted or carried off, and a target is picked with the most known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Confuse,
    KillIds,
    Glare,
    BashDragon,
    SlayJaws,
    Master,
    Hostile,
    Aside,
    Cantrip,
    Growth,
    Departure,
}

fn moment(effect: Effect) -> Moment {
    match effect {
        Effect::Results(_)
        | Effect::AnyOf(_)
        | Effect::Id
        | Effect::Reroll
        | Effect::NoAutomaticSaves
        | Effect::DoubleUnit(_)
        | Effect::DoubleFeral
        | Effect::Succeeds => Moment::Never,
        Effect::Charge | Effect::Surprise => Moment::InTheExchange,
        Effect::Hinder(kind) => Moment::InTheOpposingRoll(kind),
        Effect::Delayed(Delayed::Confuse) => Moment::StepTwoOfTheSaves(Rank::Confuse),
        Effect::Delayed(Delayed::KillIds | Delayed::KillOneId) => Moment::StepTwoOfTheSaves(Rank::KillIds),
        Effect::Delayed(Delayed::Hypnotize) => Moment::StepTwoOfTheSaves(Rank::Glare),
        Effect::BashDragon => Moment::StepFour(Rank::BashDragon),
        Effect::SlayJaws(_) => Moment::StepFour(Rank::SlayJaws),
        Effect::Master(_) => Moment::StepFour(Rank::Master),
        Effect::Smite(_)
        | Effect::Ambush
        | Effect::StrikeBack
        | Effect::BashUnit
        | Effect::Defenders(_)
        | Effect::OneDefender(_)
        | Effect::OneEnemyHere(_) => Moment::StepFour(Rank::Hostile),
        Effect::Lasting { .. } | Effect::Attune | Effect::SummonDragon | Effect::ShiftDragon => {
            Moment::StepFour(Rank::Aside)
        }
        Effect::Cantrip => Moment::StepFour(Rank::Cantrip),
        Effect::Raise | Effect::Grow | Effect::Relic(_) | Effect::Salvage => Moment::StepFour(Rank::Growth),
        Effect::Carry | Effect::Vanish | Effect::Wayfare => Moment::StepFour(Rank::Departure),
    }
}

fn rank(pending: &Pending) -> Option<Rank> {
    match moment(pending.effect) {
        Moment::StepTwoOfTheSaves(rank) | Moment::StepFour(rank) => Some(rank),
        Moment::Never | Moment::InTheExchange | Moment::InTheOpposingRoll(_) => None,
    }
}

/// Coil and Hug let their target strike back.
fn draws_a_blow(pending: &Pending) -> bool {
    matches!(pending.effect, Effect::OneDefender(Fate { test: Test::Coil | Test::Hug, .. }))
}

/// How the copies of an SAI in one roll may act.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Copies {
    Singly,
    Together,
    AsTheRollerLikes,
}

impl Referee<'_> {
    pub(super) fn gather_sais(&mut self) -> Flow {
        if self.top_roll()?.throws.iter().all(|throw| throw.shown().sai().is_none()) {
            return Ok(());
        }
        let mut roll = self.take_roll()?;
        let situation = self.board.situation(&roll);
        let relics = working_relics(&situation, &roll.throws);
        for throw in roll.throws.iter().filter(|throw| !throw.void) {
            let (Some(sai), (x, effects @ [_, ..])) = (throw.shown().sai(), situation.effects(throw)) else { continue };
            self.tell(|| Event::Used(sai.into()));
            if situation.results_only {
                continue;
            }
            for &effect in effects {
                let pending = Pending { sai, effect, x, piece: PieceId(throw.piece) };
                match moment(effect) {
                    Moment::Never => {}
                    Moment::InTheExchange => self.tell(|| Event::Invoked(sai.into())),
                    Moment::InTheOpposingRoll(kind) => {
                        let loss = Modifier::Subtract { kinds: kind.into(), amount: x };
                        roll.hindrances.push(Adjustment::once(sai, loss));
                    }
                    Moment::StepTwoOfTheSaves(_) => roll.delayed.push(pending),
                    Moment::StepFour(_)
                        if matches!(effect, Effect::Relic(_)) && relics.iter().all(|relic| relic.0 != *throw) => {}
                    Moment::StepFour(_) => roll.pending.push(pending),
                }
            }
        }
        if !roll.pending.is_empty() {
            self.then(Step::NextSai);
        }
        self.rolls.push(roll);
        Ok(())
    }

    /// Step 4: one of the roller's SAIs acts.
    pub(super) fn next_sai(&mut self) -> Flow {
        let roll = self.top_roll()?;
        if roll.pending.is_empty() {
            return Ok(());
        }
        let (next, rest) = self.ask_next(roll.army.seat, roll, &roll.pending)?;
        self.top_roll_mut()?.pending = rest;
        self.then(Step::Resolve(next));
        self.then(Step::NextSai);
        Ok(())
    }

    /// Step 2: one of the attacker's delayed SAIs acts on the save roll.
    pub(super) fn next_delayed_sai(&mut self) -> Flow {
        let roll = self.top_roll()?;
        if roll.delayed.is_empty() {
            return Ok(());
        }
        let attackers = roll.foe.ok_or(Halt::Broken("a delayed SAI has no attacker"))?;
        let (next, rest) = self.ask_next(attackers.seat, roll, &roll.delayed)?;
        self.top_roll_mut()?.delayed = rest;
        self.then(Step::Resolve(next));
        self.then(Step::Delayed);
        Ok(())
    }

    /// Gives those that act now, as one, and those that go on waiting.
    fn ask_next(&self, seat: Seat, roll: &Roll, waiting: &[Pending]) -> Flow<(Vec<Pending>, Vec<Pending>)> {
        if waiting.len() == 1 {
            return Ok((waiting.to_vec(), Vec::new()));
        }
        let mut rest = waiting.to_vec();
        rest.sort_by_key(rank);
        let choices = || self.contenders(roll, &rest).into_iter().flat_map(|first| self.offers(roll, first, &rest));
        let chosen = self.ask_among(seat, About::NextSai, choices)?;
        let is_chosen = |pending: &Pending| match chosen {
            Choice::Sai { sai, .. } => pending.sai == sai,
            Choice::OneSai { sai, x } => pending.sai == sai && pending.x == x,
            _ => false,
        };
        let at = rest.iter().position(is_chosen).ok_or(Halt::Broken("the chosen SAI is not waiting"))?;
        let first = rest[at];
        if matches!(chosen, Choice::Sai { together: true, .. }) {
            return Ok(rest.into_iter().partition(|pending| pending.is_copy_of(first)));
        }
        rest.remove(at);
        Ok((vec![first], rest))
    }

    /// The SAI of the lowest rank, and each whose place before or after it can matter, directly or through another.
    fn contenders(&self, roll: &Roll, ranked: &[Pending]) -> Vec<Pending> {
        let mut sorts: Vec<Pending> = Vec::new();
        for &pending in ranked {
            if !sorts.iter().any(|sort| sort.sai == pending.sai || sort.is_copy_of(pending)) {
                sorts.push(pending);
            }
        }
        let mut linked = sorts[..1].to_vec();
        while let Some(&more) = sorts
            .iter()
            .find(|&sort| !linked.contains(sort) && linked.iter().any(|other| self.order_matters(roll, sort, other)))
        {
            linked.push(more);
        }
        sorts.retain(|sort| linked.contains(sort));
        sorts
    }

    fn order_matters(&self, roll: &Roll, one: &Pending, other: &Pending) -> bool {
        let (early, late) = if rank(one) <= rank(other) { (one, other) } else { (other, one) };
        let (Some(early_rank), Some(late_rank)) = (rank(early), rank(late)) else { return false };
        let (board, army) = (&*self.board, roll.army);
        match (early_rank, late_rank) {
            (Rank::Confuse, Rank::KillIds | Rank::Glare) => !self.ids_showing(roll).is_empty(),
            (Rank::KillIds, Rank::KillIds) => self.ids_showing(roll).len() > 1,
            (Rank::SlayJaws, Rank::Master) => self.dragon_attack.iter().any(|dragon_attack| {
                dragon_attack.attackers().any(|attacker| attacker.faces.contains(&DragonFace::Jaws))
            }),
            (Rank::Hostile, Rank::Hostile) => roll.foe.is_none_or(|foe| self.blows_interact(roll, foe, early, late)),
            (Rank::Hostile, Rank::Departure) => draws_a_blow(early),
            (Rank::Hostile, Rank::Cantrip) => {
                // Accelerated Growth would have to come before the blow that Coil and Hug draw.
                draws_a_blow(early) || self.cantrips_can_deal_damage(roll)
            }
            (Rank::Hostile, Rank::Growth) => {
                let raises = matches!(early.effect, Effect::Defenders(Fate { then: Some(Sequel::Raise), .. }));
                raises && late.effect != Effect::Raise && board.exists(army.beside(Place::Dead))
            }
            (Rank::Aside, Rank::Cantrip) => {
                let hampers = |on: Reach| !matches!(on, Reach::OwnArmy | Reach::AnyOwnArmy);
                matches!(early.effect, Effect::Lasting { on, .. } if hampers(on)) && self.cantrips_can_deal_damage(roll)
            }
            // A move can found an army, for a spell or an Illusion to be put on.
            (Rank::Aside | Rank::Cantrip, Rank::Departure) => {
                matches!(early.effect, Effect::Cantrip | Effect::Lasting { on: Reach::AnyOwnArmy, .. })
                    && board.armies_at_terrains(army.seat).count() < board.terrains.len()
            }
            (Rank::Growth, Rank::Growth) => match (early.effect, late.effect) {
                (Effect::Raise, Effect::Raise) => false,
                (Effect::Raise, Effect::Grow) | (Effect::Grow, Effect::Raise) => self.could_promote(army),
                _ => board.exists(army.beside(Place::Dead)) || board.exists(army.beside(Place::Pool)),
            },
            _ => false,
        }
    }

    /// Whether it can matter which of two hostile SAIs strikes the defenders first.
    fn blows_interact(&self, roll: &Roll, foe: Army, one: &Pending, other: &Pending) -> bool {
        let healths = self.healths(foe);
        let xs_of = |effect: Effect| roll.pending.iter().filter(move |part| part.effect == effect).map(|part| part.x);
        let finds_a_target = |pending: &Pending| match pending.effect {
            Effect::Defenders(_) => healths.iter().any(|&health| health <= xs_of(pending.effect).sum()),
            _ => !healths.is_empty(),
        };
        match one.effect {
            Effect::Smite(_) if one.effect == other.effect => {
                let wounds = self.board.wounds_of(Subject::Army(foe));
                self.can_differ_apart(&healths, &xs_of(one.effect).collect_vec(), Some(wounds))
            }
            _ => finds_a_target(one) && finds_a_target(other),
        }
    }

    /// Whether a unit of this army's, or one that may rejoin it, has a larger one to turn into.
    fn could_promote(&self, army: Army) -> bool {
        let (board, dead) = (&*self.board, army.beside(Place::Dead));
        let units = board.units(army).chain(board.units(dead)).map(|unit| board.die(unit));
        let spares = board.units(dead).chain(board.units(army.beside(Place::Pool))).map(|unit| board.die(unit));
        units.cartesian_product(spares).any(|(unit, spare)| unit.species == spare.species && unit.health < spare.health)
    }

    pub(super) fn healths(&self, army: Army) -> Vec<u16> {
        self.board.units(army).map(|unit| self.board.die(unit).health).collect()
    }

    fn cantrips_can_deal_damage(&self, roll: &Roll) -> bool {
        let cantrips = roll.pending.iter().filter(|pending| pending.effect == Effect::Cantrip).copied().collect_vec();
        let magic = self.cantrip_magic(roll, &cantrips);
        let harmful =
            SpellId::all().filter(|spell| spell.cantrip && matches!(spell.does, Some(SpellEffect::Damage(_))));
        harmful.into_iter().any(|spell| magic.pays(&[Price::of(spell)], self.budget))
    }

    fn offers(&self, roll: &Roll, first: Pending, waiting: &[Pending]) -> Vec<Choice> {
        let sai = first.sai;
        let xs = waiting.iter().filter(|pending| pending.is_copy_of(first)).map(|pending| pending.x).collect_vec();
        let (together, one) = (Choice::Sai { sai, together: true }, Choice::Sai { sai, together: false });
        if xs.len() == 1 {
            return vec![one];
        }
        let mut offers = match self.copies(roll, first, &xs) {
            Copies::Together => return vec![together],
            Copies::Singly => vec![one],
            Copies::AsTheRollerLikes => vec![together, one],
        };
        if rank(&first) == Some(Rank::Hostile) {
            offers.extend(xs.iter().unique().skip(1).map(|&x| Choice::OneSai { sai, x }));
        }
        offers
    }

    fn copies(&self, roll: &Roll, first: Pending, xs: &[u16]) -> Copies {
        let board = &*self.board;

        let as_damage =
            |army: Army| self.can_differ_apart(&self.healths(army), xs, Some(board.wounds_of(Subject::Army(army))));
        let can_differ = match first.effect {
            Effect::Smite(_) => roll.foe.is_some_and(as_damage),
            // Apart, each would lose the saves of the attackers' spells.
            Effect::StrikeBack => roll.foe.is_some_and(|foe| board.spell_saves(foe) == 0 && as_damage(foe)),
            Effect::Ambush => board.facing(roll.army).count() > 1 || board.facing(roll.army).any(as_damage),
            Effect::Defenders(Fate { test: Test::None, .. }) => {
                roll.foe.is_some_and(|foe| self.can_differ_apart(&self.healths(foe), xs, None))
            }
            // Apart, a unit that passes can be picked again.
            Effect::Defenders(_) => roll.foe.is_some_and(|foe| board.exists(foe)),
            Effect::Delayed(Delayed::Confuse) => roll.standing().next().is_some(),
            Effect::Delayed(Delayed::KillIds) => self.can_differ_apart(
                &self.ids_showing(roll).iter().map(|throw| throw.die.health).collect_vec(),
                xs,
                None,
            ),
            Effect::Grow => self.one_promotion_allows_another(roll.army, roll.army, wild_growth(first)),
            // One sum of magic, or of health, buys all that several can.
            Effect::Cantrip | Effect::Raise => false,
            _ => return Copies::Singly,
        };
        if can_differ { Copies::AsTheRollerLikes } else { Copies::Together }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Board, Piece, State, Terrain, TerrainId};
    use super::*;
    use crate::dragon_dice::RuleSet;
    use crate::dragon_dice::catalog::{Burial, DieId, SaiId, TerrainDieId, UnitOutcome};
    use crate::dragon_dice::roll::Purpose;
    use crate::game::Stream;

    #[test]
    fn a_row_with_two_effects_does_both_each_with_its_own_x() {
        let mut board = Board::empty(RuleSet::default(), &[24, 24]);
        let die = TerrainDieId::named("Highland Tower").unwrap();
        board.terrains = vec![Terrain { die, face: 6, holder: None, castle: None }; 3];
        let (attackers, defenders) = (Army::at(Seat(0), TerrainId::FRONTIER), Army::at(Seat(1), TerrainId::FRONTIER));
        let thug = |army: Army| Piece { die: DieId::named("Thug").unwrap(), owner: army.seat, place: army.place };
        board.pieces = [vec![thug(attackers)], vec![thug(defenders); 9]].concat();
        let pending = |effect, x| Pending { sai: SaiId::named("Smite").unwrap(), effect, x, piece: PieceId(0) };
        let rout = Effect::Defenders(Fate::new(Test::None, UnitOutcome::Flees));
        let mut roll = Roll::new(attackers, Purpose::usual(Kind::Melee)).against(defenders);
        roll.pending = vec![pending(Effect::Smite(Burial::Never), 2), pending(rout, 3)];
        let mut state = State::unstarted(board, vec![Step::March(None), Step::NextSai]);
        state.rolls.push(roll);
        state.resume(&mut Stream::seeded(0, 0), None).unwrap();
        let count = |place| state.board.units(defenders.beside(place)).count();
        assert_eq!([Place::Dead, Place::Reserve, defenders.place].map(count), [2, 3, 4]);
    }
}
