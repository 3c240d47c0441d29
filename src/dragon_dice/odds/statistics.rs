//! One die's figures, by the method of the publisher's die statistics.

use itertools::Itertools;
use serde::Serialize;

use crate::dragon_dice::catalog::{DieId, Effect, Fate, Kind, Modifier, Reach, Species, Test};
use crate::dragon_dice::roll::{Counter, Situation, Throw, chains};
use crate::game::{Luck, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Statistics {
    /// The share of faces that give or do anything.
    pub favorable: f64,
    pub average: f64,
    pub sd: f64,
}

impl Counter<'_> {
    /// What a face gives outside the total, such as Smite's damage.
    pub fn side_value(&self, throw: &Throw, kind: Kind) -> u16 {
        let (x, effects) = self.situation.effects(throw);
        let counts = |effect: &Effect| match *effect {
            Effect::Smite(_)
            | Effect::BashUnit
            | Effect::OneDefender(Fate { test: Test::Damage | Test::Coil | Test::Hug, .. }) => true,
            Effect::Ambush => kind == Kind::Missile,
            _ => false,
        };
        if effects.iter().any(counts) { x } else { self.lasting_bonus(throw, kind) }
    }

    /// What a face adds to this very roll by a lasting effect, as Cloak does.
    pub fn lasting_bonus(&self, throw: &Throw, kind: Kind) -> u16 {
        match self.situation.effects(throw) {
            (x, [Effect::Lasting { on: Reach::OwnArmy, modifier: Modifier::Add { kinds, .. } }])
                if kinds.contains(kind) =>
            {
                x
            }
            _ => 0,
        }
    }

    /// Whether a face gives or does anything of use in this roll.
    pub fn is_favorable(&self, throw: &Throw) -> bool {
        let does = |effect: &Effect| !effect.is_only_results() && *effect != Effect::NoAutomaticSaves;
        let gives = self.situation.purpose.kinds().iter().any(|kind| self.face_worth(throw, kind).rolled() > 0);
        gives || self.situation.uses(throw).iter().any(|way| way.effects.iter().any(does))
    }
}

pub fn statistics(situation: &Situation, die: DieId, kind: Kind) -> Statistics {
    if die.is(Species::Dragonkin) && !situation.purpose.admits_dragonkin() {
        return Statistics::default();
    }
    let counter = Counter::for_species(situation, die.species.into_iter().collect());
    let throws: Vec<Throw> = Throw::faces_of(die).collect();
    let value = |throw: &Throw| {
        f64::from(counter.total(&counter.chain_worth(&[*throw], kind), kind) + counter.side_value(throw, kind))
    };
    let endings = throws.iter().filter(|throw| !situation.owes_reroll(throw)).count() as f64;
    let average = throws.iter().map(value).sum::<f64>() / endings;
    let square = |throw: &Throw| (value(throw) - if situation.owes_reroll(throw) { 0.0 } else { average }).powi(2);
    let favorable = throws.iter().filter(|throw| counter.is_favorable(throw)).count() as f64 / throws.len() as f64;
    Statistics { favorable, average, sd: (throws.iter().map(square).sum::<f64>() / endings).sqrt() }
}

/// How the first face of each die compares with its average. A combination roll has no one measure.
pub fn luck_of(seat: Seat, situation: &Situation, throws: &[Throw]) -> Option<Luck> {
    let kind = situation.purpose.kinds().iter().exactly_one().ok()?;
    let counter = Counter::for_species(situation, throws.iter().filter_map(|throw| throw.die.species).collect());
    let value = |throw: Throw| f64::from(counter.face_worth(&throw, kind).rolled() + counter.side_value(&throw, kind));
    let mut luck = Luck { seat, ..Luck::default() };
    for &Throw { die, face, .. } in chains(throws).filter_map(<[Throw]>::first) {
        let values: Vec<f64> = Throw::faces_of(die).map(value).collect();
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        luck.got += value(Throw { face, ..Throw::showing(0, die, 0) });
        luck.expected += mean;
        luck.variance += values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64;
    }
    Some(luck)
}
