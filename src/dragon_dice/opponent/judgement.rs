//! `normal`: weighs each choice by its odds, and by the worth of the position that it would leave.

use super::instinct::{self, losing_first, unit_worth};
use super::survey::{Strength, Survey, excess};
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Effect, Kind, SaiId, Size};
use crate::dragon_dice::roll::{Purpose, Situation};
use crate::dragon_dice::rules::{About, Army, Ask, Board, Choice, Deed, Pieces, Place, Roll, State, TerrainId};
use crate::game::{Picks, Seat, Sums};

/// The health that a point of magic buys, once the points too few to spend are lost.
const MAGIC_RATE: f32 = 0.3;
/// What it costs to have dice out of play for a turn on their way to another terrain.
const MARCHING_COST: f32 = 1.5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Odds {
    /// As far as the budget goes.
    Exact,
    /// A normal curve stands in for them.
    Rough,
}

pub(super) struct Judge<'a> {
    state: &'a State,
    board: &'a Board,
    seat: Seat,
    survey: Survey,
    odds: Odds,
    budget: &'a Budget,
}

impl<'a> Judge<'a> {
    pub fn exact(state: &'a State, seat: Seat, budget: &'a Budget) -> Self {
        Self { odds: Odds::Exact, ..Self::quick(state, seat, budget) }
    }

    pub fn quick(state: &'a State, seat: Seat, budget: &'a Budget) -> Self {
        budget.record(300 + 20 * state.board.pieces.len());
        Self { state, board: &state.board, seat, survey: Survey::of(&state.board), odds: Odds::Rough, budget }
    }

    /// What a position is worth to this seat. It weighs each player at each terrain.
    fn value(&self, survey: &Survey) -> f32 {
        self.budget.record(100 + 30 * self.board.players.len() * self.board.terrains.len());
        survey.value(self.seat)
    }

    pub fn answer(&self, ask: &Ask) -> Picks {
        match ask.topic.about {
            About::Casualties { .. } => {
                losing_first(ask, |unit| unit_worth(self.board, unit) / f32::from(self.board.die(unit).health))
            }
            About::Movers { from, to } if matches!(ask.topic.source, Some(Source::Retreat | Source::Reinforce)) => {
                self.movers(ask, self.own(from), to)
            }
            _ if Self::weighs(ask) => {
                let now = self.value(&self.survey);
                super::best(ask, |choice| self.gain(ask, choice, now))
            }
            _ => instinct::answer(self.state, ask, self.budget),
        }
    }

    pub fn weighs(ask: &Ask) -> bool {
        matches!(
            ask.topic.about,
            About::March { .. }
                | About::Action(_)
                | About::Target(..)
                | About::Direction(_)
                | About::CounterAttack { .. }
                | About::Reserves
        )
    }

    fn own(&self, place: Place) -> Army {
        Army { seat: self.seat, place }
    }

    /// What a choice adds to the position, which is worth `now`.
    pub fn gain(&self, ask: &Ask, choice: Choice, now: f32) -> f32 {
        let survey = &self.survey;
        match (ask.topic.about, choice) {
            (About::March { .. }, Choice::Pass) => 0.01,
            (_, Choice::Do(place, deed)) => self.deed(self.own(place), deed, now),
            (About::Target(army, kind), Choice::Army(foe)) => self.attack(survey, army, foe, kind, self.odds) - now,
            (About::Direction(terrain), Choice::Face(face)) => {
                self.on_face(Army::at(self.seat, terrain), terrain, face) - now
            }
            (About::CounterAttack { army, foe }, Choice::Yes) => {
                self.damage(survey, army, foe, Kind::Melee, self.odds) + 0.01 - self.backlash(foe)
            }
            (_, Choice::Reinforce(terrain)) => {
                let reserve = self.own(Place::Reserve);
                // Dice do nothing in reserve, so some terrain is always better.
                50.0 + self.value(&survey.moved(reserve, Place::At(terrain), survey[reserve])) - now
            }
            (_, Choice::Retreat(terrain) | Choice::Fly(terrain))
                if !self.survey[self.own(Place::Reserve)].is_there() =>
            {
                let army = Army::at(self.seat, terrain);
                self.redeployment(army).0 - now - MARCHING_COST - f32::from(u8::from(matches!(choice, Choice::Fly(_))))
            }
            (_, Choice::Pass | Choice::EndTurn) => 0.0,
            _ => -1.0,
        }
    }

    fn deed(&self, army: Army, deed: Deed, now: f32) -> f32 {
        let survey = &self.survey;
        match (deed, army.place.terrain()) {
            (Deed::Act(kind), _) => self.action(survey, army, kind, self.odds) - now,
            (Deed::March | Deed::Maneuver | Deed::RerollMinor, Some(terrain)) => {
                let face = self.board[terrain].face;
                let turned = [face + 1, face - 1]
                    .into_iter()
                    .filter(|face| (1..=8).contains(face))
                    .map(|face| self.on_face(army, terrain, face));
                let chance = self.maneuver_chance(army);
                let unturned = self
                    .board
                    .actions(army)
                    .iter()
                    .map(|kind| self.action(survey, army, kind, Odds::Rough))
                    .fold(now, f32::max);
                chance * turned.fold(f32::MIN, f32::max) + (1.0 - chance) * unturned - now
            }
            (Deed::BringMinor, _) if survey.maneuver_chance(army) < 0.15 => 0.2,
            _ => -0.1,
        }
    }

    fn maneuver_chance(&self, army: Army) -> f32 {
        if self.odds == Odds::Exact
            && let Some(chance) = self.board.maneuver_chance(army, self.budget)
        {
            return chance as f32;
        }
        self.survey.maneuver_chance(army)
    }

    /// The worth of the position with the terrain on this face, and the best action there taken.
    fn on_face(&self, army: Army, terrain: TerrainId, face: u8) -> f32 {
        let survey = self.survey.turned(terrain, face, self.seat);
        let actions = self.board.action_on(terrain, face).map_or(Kind::Melee | Kind::Missile | Kind::Magic, Into::into);
        let best = actions
            .iter()
            .map(|kind| self.action(&survey, army, kind, Odds::Rough))
            .fold(self.value(&survey), f32::max);
        // The armies across the terrain get the same action next.
        let reply = |foe: Army| match self.board.action_on(terrain, face).unwrap_or(Kind::Melee) {
            Kind::Magic => MAGIC_RATE * survey.mean(foe, Kind::Magic),
            kind => self.damage(&survey, foe, army, kind, Odds::Rough),
        };
        best - 0.6 * survey.rivals(army).map(reply).sum::<f32>()
    }

    fn action(&self, survey: &Survey, army: Army, kind: Kind, odds: Odds) -> f32 {
        if kind == Kind::Magic {
            return self.value(survey) + MAGIC_RATE * (survey.mean(army, kind) - 1.0).max(0.1);
        }
        self.budget.record(2 * self.board.pieces.len() * self.board.players.len());
        self.board
            .targets(army, kind)
            .iter()
            .map(|&foe| self.attack(survey, army, foe, kind, odds))
            .fold(f32::MIN, f32::max)
    }

    fn attack(&self, survey: &Survey, army: Army, foe: Army, kind: Kind, odds: Odds) -> f32 {
        let after = survey.wounded(foe, self.damage(survey, army, foe, kind, odds));
        let counter_attack = if kind == Kind::Melee { self.damage(&after, foe, army, kind, Odds::Rough) } else { 0.0 };
        self.value(&after.wounded(army, counter_attack))
    }

    /// The health that an attack should kill. Damage that fits no unit is lost, and Smite's counts in full.
    fn damage(&self, survey: &Survey, army: Army, foe: Army, kind: Kind, odds: Odds) -> f32 {
        let chances = match odds {
            Odds::Exact => self.board.damage_chances(&Roll::attack(self.board, army, foe, kind), self.budget),
            Odds::Rough => None,
        };
        let Some(chances) = chances else {
            return (0.85 * excess(survey.mean(army, kind), survey.mean(foe, Kind::Save))).min(survey[foe].health);
        };
        let covers = Sums::of(self.board.units(foe).map(|unit| self.board.die(unit).health));
        let by_total: f64 =
            (0..).zip(&chances.0).map(|(damage, chance)| chance * f64::from(covers.largest_within(damage))).sum();
        let slays = |effect: Effect| matches!(effect, Effect::Smite(_) | Effect::Defenders(_) | Effect::OneDefender(_));
        let attack_tags = Situation::new(self.board.rules, Purpose::usual(kind)).tags;
        let by_sais = self.share_of_faces(army, |sai| {
            sai.clause(attack_tags).is_some_and(|clause| clause.does.iter().copied().any(slays))
        });
        (by_total as f32 + 2.7 * by_sais).min(survey[foe].health)
    }

    /// What the foe's saves are likely to strike back with.
    fn backlash(&self, foe: Army) -> f32 {
        3.0 * self.share_of_faces(foe, |sai| {
            sai.effects().any(|effect| matches!(effect, Effect::StrikeBack | Effect::BashUnit))
        })
    }

    /// How many such SAIs an army shows in an average roll.
    fn share_of_faces(&self, army: Army, is_it: impl Fn(SaiId) -> bool) -> f32 {
        let dice = self.board.members(army).map(|piece| self.board.die(piece)).filter(|die| die.size != Size::Small);
        dice.map(|die| die.sais().filter(|&sai| is_it(sai)).count() as f32 / die.faces.len() as f32).sum()
    }

    /// The best that comes of moving the first so many of an army's units to another terrain.
    fn redeployment(&self, army: Army) -> (f32, Pieces) {
        let mut units: Pieces = self.board.movable(army).collect();
        units.sort_by_key(|&unit| std::cmp::Reverse(self.board.die(unit).health));
        let (mut movers, mut best) = (Strength::default(), (f32::MIN, 0));
        for (count, &unit) in (1..).zip(&units) {
            movers.add(self.board[unit].die, self.board.ground(army));
            if self.odds == Odds::Exact || count + 1 >= units.len() || count == units.len() / 2 {
                let in_transit = self.value(&self.survey.moved(army, Place::Reserve, movers));
                let elsewhere = self.board.terrain_ids().map(Place::At).filter(|&place| place != army.place);
                let arrived =
                    elsewhere.map(|to| self.value(&self.survey.moved(army, to, movers))).fold(f32::MIN, f32::max);
                let value = 0.7 * arrived + 0.3 * in_transit;
                best = if value > best.0 { (value, count) } else { best };
            }
        }
        units.truncate(best.1);
        (best.0, units)
    }

    fn movers(&self, ask: &Ask, from: Army, to: Place) -> Picks {
        let chosen = if to == Place::Reserve { self.redeployment(from).1 } else { self.board.movable(from).collect() };
        (0..ask.offers.len())
            .filter(|&pick| ask.offers[pick].choice.piece().is_some_and(|unit| chosen.contains(&unit)))
            .collect()
    }
}
