//! Choosing spells: whatever does most for each point of magic, until nothing helps.

use super::best;
use super::survey::{Survey, edge, excess};
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Aim, Fate, Kind, Modifier, Species, SpellEffect, SpellId, Test, UnitOutcome};
use crate::dragon_dice::rules::{About, Army, Ask, Board, Choice, Place, SpellList, State};
use crate::game::{Picks, Seat};

const MOST_CASTINGS: usize = 6;

struct Caster<'a> {
    state: &'a State,
    board: &'a Board,
    survey: Survey,
    list: &'a SpellList,
    seat: Seat,
}

pub(super) fn answer(state: &State, ask: &Ask, budget: &Budget) -> Picks {
    let Some(list) = state.spell_list() else { return ask.least() };
    let caster = Caster::of(state, list);
    let chosen_target =
        state.draft(ask.seat).find(|(topic, _)| topic.about == About::SpellTarget).map(|(_, choice)| choice);
    let best_rate = |spell, only| caster.best(spell, only, budget).map_or(f32::MIN, |(rate, ..)| rate);
    best(ask, |choice| match (choice, ask.topic.source, chosen_target) {
        (Choice::Spell(spell), ..) => best_rate(spell, None),
        (Choice::Number(times), Some(Source::Spell(spell)), Some(target)) => caster.rate(spell, target, times),
        (target, Some(Source::Spell(spell)), _) => best_rate(spell, Some(target)),
        _ => 0.0,
    })
}

/// What a casting does for each point that it costs.
pub fn spell_rate(state: &State, list: &SpellList, spell: SpellId, target: Choice, times: u16) -> f32 {
    Caster::of(state, list).rate(spell, target, times)
}

/// The target, unless it is given, and the number of castings that the computer would choose.
pub fn best_casting(
    state: &State,
    list: &SpellList,
    spell: SpellId,
    target: Option<Choice>,
    budget: &Budget,
) -> Option<(Choice, u16)> {
    Caster::of(state, list).best(spell, target, budget).map(|(_, target, times)| (target, times))
}

impl<'a> Caster<'a> {
    fn of(state: &'a State, list: &'a SpellList) -> Self {
        Self { state, board: &state.board, survey: Survey::of(&state.board), list, seat: list.army.seat }
    }

    /// With its rate. Once the budget has run out, nothing seems affordable.
    fn best(&self, spell: SpellId, only: Option<Choice>, budget: &Budget) -> Option<(f32, Choice, u16)> {
        let mut best: Option<(f32, Choice, u16)> = None;
        for aimed in self.board.aims(self.list, spell, budget) {
            if only.is_some_and(|only| only != aimed.target) || self.list.has(spell, aimed.target) {
                continue;
            }
            for times in aimed.times.clone().take(MOST_CASTINGS) {
                budget.record(100 + 2 * self.board.pieces.len());
                let rate = self.rate(spell, aimed.target, times);
                if best.is_none_or(|(best, ..)| rate > best) {
                    if !self.list.affords(aimed.price(spell, times), budget) {
                        break;
                    }
                    best = Some((rate, aimed.target, times));
                }
            }
        }
        best
    }

    /// Value for money, leaning a little to the larger purchase so that less is left unspent.
    fn rate(&self, spell: SpellId, target: Choice, times: u16) -> f32 {
        self.value(spell, target, f32::from(times)) / f32::from(spell.cost * times + 1)
    }

    fn side(&self, seat: Seat) -> f32 {
        if seat == self.seat { 1.0 } else { -1.0 }
    }

    fn armies(&self, target: Choice) -> impl Iterator<Item = Army> + '_ {
        let there =
            target.place().into_iter().flat_map(|place| self.board.seats().map(move |seat| Army { seat, place }));
        there.filter(|&army| self.survey[army].is_there()).chain(target.army())
    }

    fn value(&self, spell: SpellId, target: Choice, times: f32) -> f32 {
        let (board, survey) = (self.board, &self.survey);
        let harm = |damage: u16| -> f32 {
            let dealt =
                |army: Army| excess(times * f32::from(damage), survey.mean(army, Kind::Save)).min(survey[army].health);
            self.armies(target).map(|army| -self.side(army.seat) * 0.7 * dealt(army)).sum()
        };
        let lowering = || {
            let Some(terrain) = target.place().and_then(Place::terrain).filter(|&terrain| board[terrain].face > 1)
            else {
                return 0.0;
            };
            survey.turned(terrain, board[terrain].face - 1, self.seat).value(self.seat) - survey.value(self.seat)
        };
        let holds_out = |needed: u16| -> f32 {
            let fails = |army: Army| edge(times * f32::from(needed) - 1.0, survey.mean(army, Kind::Maneuver));
            self.armies(target).filter(|army| army.seat != self.seat).map(fails).product()
        };
        match (spell.does, target) {
            (Some(SpellEffect::Lasting(modifier)), _) => {
                self.armies(target).map(|army| self.side(army.seat) * self.benefit(modifier, times, army)).sum()
            }
            (Some(SpellEffect::Damage(damage)), _) => harm(damage),
            (Some(SpellEffect::Flood(needed)), _) => lowering() * holds_out(needed),
            (Some(SpellEffect::Tide(needed)), _) => lowering() * holds_out(needed) + harm(needed),
            (Some(SpellEffect::Trial(fate)), _) => self.trial_value(spell, fate, target, times),
            (Some(SpellEffect::Join), _) => 1.1 * times,
            (Some(SpellEffect::Promote), Choice::Piece(unit)) => self.side(board[unit].owner) * times,
            (Some(SpellEffect::Move), _) => {
                let from = target.army().or(target.piece().map(|unit| board.army_of(unit)));
                if from.is_some_and(|from| survey.rivals(from).next().is_none() && survey[from].health > 6.0) {
                    0.9
                } else {
                    -1.0
                }
            }
            (Some(SpellEffect::Summon), Choice::Dragon(dragon)) => {
                let threat = |place: Place| -> f32 {
                    self.armies(Choice::Place(place))
                        .map(|army| -self.side(army.seat) * survey[army].health.min(5.0))
                        .sum()
                };
                let relief = -threat(board[dragon].place) * f32::from(u8::from(board[dragon].place.in_play()));
                (board.terrain_ids().map(Place::At).map(threat).fold(f32::MIN, f32::max) + relief)
                    * 0.7
                    * f32::from(board[dragon].die.multiplier())
            }
            (Some(SpellEffect::RecoverMinor), _) => 0.5,
            _ => 0.0,
        }
    }

    fn trial_value(&self, spell: SpellId, fate: Fate, target: Choice, times: f32) -> f32 {
        let (owner, health) = match (target, spell.target) {
            (Choice::Piece(unit), _) => (self.board[unit].owner, f32::from(self.board.die(unit).health)),
            (
                Choice::Army(army),
                Some(
                    Aim::EnemyHealth(each)
                    | Aim::EnemyHealthAtTerrain(each)
                    | Aim::AnyHealthAtTerrain(each)
                    | Aim::EnemyDead(each),
                ),
            ) => (army.seat, f32::from(self.board.health(self.board.units(army))).min(times * f32::from(each))),
            _ => return 0.0,
        };
        let fails = match fate.test {
            Test::Damage | Test::Unsavable if times < health => 0.0,
            Test::None | Test::Unsavable => 1.0,
            Test::NotId => 0.17,
            _ => 0.65,
        };
        let loss = |outcome: UnitOutcome| match outcome {
            UnitOutcome::Spared => 0.0,
            UnitOutcome::Flees => 0.5,
            UnitOutcome::FleesUnlessSaved => 0.3,
            UnitOutcome::Buried => 0.7,
            _ => 1.0,
        };
        -self.side(owner) * health * (fails * loss(fate.fail) + (1.0 - fails) * loss(fate.pass))
    }

    /// The health that one more result of this kind is worth to an army, over the coming round.
    fn use_of(&self, army: Army, kind: Kind) -> f32 {
        let engaged = self.survey.rivals(army).next().is_some();
        let acts = self.board.actions(army).contains(kind);
        let is_saving = self.state.rolls().last().is_some_and(|roll| roll.army == army && roll.threat > 0);
        match kind {
            Kind::Melee if engaged && acts => 0.4,
            Kind::Missile if acts => 0.3,
            Kind::Magic if acts => 0.15,
            Kind::Maneuver if engaged => {
                army.place.terrain().map_or(0.0, |terrain| 0.08 * f32::from(self.board[terrain].face))
            }
            Kind::Save if is_saving => 0.9,
            Kind::Save if engaged => 0.35,
            Kind::Save => 0.05,
            _ => 0.01,
        }
    }

    fn benefit(&self, modifier: Modifier, times: f32, army: Army) -> f32 {
        let mean = |kind: Kind| self.survey.mean(army, kind);
        let loss = |kind: Kind, amount: u16| (times * f32::from(amount)).min(mean(kind)) * self.use_of(army, kind);
        let danger = self.use_of(army, Kind::Save);
        let best = |values: &mut dyn Iterator<Item = f32>| values.fold(0.0, f32::max);
        match modifier {
            // Past a point, more of a bonus only wins by more.
            Modifier::Add { kinds, amount } => {
                (times * f32::from(amount)).min(6.0) * best(&mut kinds.iter().map(|kind| self.use_of(army, kind)))
            }
            Modifier::Subtract { kinds, amount } | Modifier::SubtractEach { kinds, amount } => {
                -kinds.iter().map(|kind| loss(kind, amount)).sum::<f32>()
            }
            Modifier::Ice(amount) => -loss(Kind::Maneuver, amount),
            Modifier::Mire => -loss(Kind::Maneuver, 3) - loss(Kind::Melee, 3),
            Modifier::Thorns(damage) => {
                -excess(times * f32::from(damage), mean(Kind::Melee))
                    * self.survey.maneuver_chance(army)
                    * f32::from(u8::from(army.seat != self.seat))
            }
            Modifier::CountsAs(conversion) => {
                0.7 * mean(conversion.from) * best(&mut conversion.to.iter().map(|kind| self.use_of(army, kind)))
            }
            Modifier::DoubleBest(_) => times.min(2.0) * 2.0 * (self.use_of(army, Kind::Melee) + danger),
            Modifier::SecondChance => times.min(2.0) * 1.2 * (self.use_of(army, Kind::Melee) + danger),
            Modifier::OpenGrave => 6.0 * danger,
            Modifier::Soiled => -2.0 * danger,
            Modifier::Regrowth => {
                self.board
                    .kindred(army, Species::Treefolk)
                    .filter(|&unit| self.board.die(unit).health == 1)
                    .count()
                    .min(2) as f32
                    * 0.6
            }
            Modifier::Fog(_) => {
                let shooters = self
                    .board
                    .enemy_armies(army.seat)
                    .filter(|&enemy| self.board.actions(enemy).contains(Kind::Missile));
                0.3 * best(&mut shooters.map(|enemy| self.survey.mean(enemy, Kind::Missile).min(6.0)))
            }
            _ => 0.0,
        }
    }
}
