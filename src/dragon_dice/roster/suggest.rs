//! A good force, from a species or from the dice that a player owns.

use itertools::Itertools;

use super::check::has_room_for;
use super::describe::average_roll;
use super::{Collection, Force, Roster, check, dragons_needed, points, suggest_split};
use crate::dragon_dice::RuleSet;
use crate::dragon_dice::catalog::{
    ByKind, DieId, DragonDieId, EighthFace, Elements, Icon, Kind, Kinds, Species, TerrainDieId,
};
use crate::dragon_dice::names::Thing;
use crate::dragon_dice::odds::statistics;
use crate::dragon_dice::roll::{Purpose, Situation};
use crate::game::{Refusal, Stream, text};

const ATTEMPTS: usize = 30;
/// Each further copy of a die counts for this much less, so that a force is one that a player could own.
const SAMENESS: f64 = 0.93;
/// Below 1, more of what a force already has is worth less than what it lacks.
const RETURNS: f64 = 0.8;
/// For a face with an SAI, for each health of its die.
const AN_SAI: f64 = 0.02;

/// What one result adds to the log-odds of a win, from a regression over 7,200 games between random forces at level
/// `normal`. That found almost nothing for magic, which players use better, so it has a little more here.
fn weight(kind: Kind) -> f64 {
    match kind {
        Kind::Save => 0.18,
        Kind::Missile => 0.12,
        Kind::Melee => 0.10,
        Kind::Maneuver => 0.07,
        Kind::Magic => 0.05,
    }
}

pub struct ForceWanted<'a> {
    pub species: Option<Species>,
    pub collection: Option<&'a Collection>,
    pub size: u16,
    pub rules: RuleSet,
}

fn averages(die: DieId, ground: Elements, rules: RuleSet) -> ByKind<f64> {
    let mut averages = ByKind::default();
    for kind in Kinds::all() {
        let mut situation = Situation::new(rules, Purpose::usual(kind));
        situation.ground = ground;
        averages[kind] = statistics(&situation, die, kind).average;
    }
    averages
}

fn sum(dice: impl Iterator<Item = ByKind<f64>>) -> ByKind<f64> {
    let mut total = ByKind::<f64>::default();
    for (die, kind) in dice.cartesian_product(Kinds::all().iter().collect_vec()) {
        total[kind] += die[kind];
    }
    total
}

fn worth(total: ByKind<f64>) -> f64 {
    Kinds::all().iter().map(|kind| weight(kind) * (1.0 + total[kind]).powf(RETURNS)).sum()
}

fn sai_worth(die: DieId) -> f64 {
    let sais = die.faces.iter().filter(|face| matches!(face.icon, Icon::Sai(_))).count();
    AN_SAI * f64::from(die.health) * sais as f64 / die.faces.len() as f64
}

pub fn require_force_species(species: Species) -> Result<(), Refusal> {
    if matches!(species, Species::Dragonkin | Species::Dracolem) {
        return Err(Refusal::new(format!("{species} cannot make up a force. Pick another species.")));
    }
    Ok(())
}

impl ForceWanted<'_> {
    fn has_another(&self, thing: Thing, taken: usize) -> bool {
        self.collection.and_then(|collection| collection.limit(thing)).is_none_or(|owned| taken < owned)
    }

    fn totals(&self, dice: &[DieId], ground: Elements) -> ByKind<f64> {
        sum(dice.iter().map(|&die| averages(die, ground, self.rules)))
    }

    /// Adds whichever die gives the most for its cost, with a little luck, for as long as one fits.
    fn fill(&self, mut dice: Vec<DieId>, offered: &[(DieId, ByKind<f64>)], luck: &mut Stream) -> (Vec<DieId>, f64) {
        let (mut total, mut score) = (self.totals(&dice, Elements::empty()), 0.0);
        loop {
            let mut best: Option<(f64, f64, DieId, ByKind<f64>)> = None;
            for &(die, averages) in offered {
                let copies = dice.iter().filter(|&&other| other == die).count();
                if has_room_for(die, &dice, self.rules, self.size) && self.has_another(Thing::Die(die), copies) {
                    let with = sum([total, averages].into_iter());
                    let gain = (worth(with) - worth(total) + sai_worth(die)) * SAMENESS.powi(copies as i32);
                    let appeal =
                        gain / f64::from(die.health) * luck.pick(&[0.85, 0.95, 1.0, 1.05, 1.15]).unwrap_or(1.0);
                    best = best.filter(|best| best.0 >= appeal).or(Some((appeal, gain, die, with)));
                }
            }
            let Some((_, gain, die, with)) = best else { return (dice, score) };
            dice.push(die);
            (total, score) = (with, score + gain);
        }
    }

    /// One whose elements wake its abilities and are its magic's.
    fn best_terrain(&self, dice: &[DieId], can_be: impl Fn(TerrainDieId) -> bool) -> Option<TerrainDieId> {
        let grounds = TerrainDieId::all().map(|terrain| terrain.elements).unique();
        let fit = |ground: Elements| {
            let shared: usize = dice.iter().map(|die| (die.elements & ground).len()).sum();
            (ground, worth(self.totals(dice, ground)) + shared as f64 * 1e-3)
        };
        let fits = grounds.map(fit).collect_vec();
        let fit_of =
            |terrain: &TerrainDieId| fits.iter().find(|fit| fit.0 == terrain.elements).map_or(0.0, |fit| fit.1);
        TerrainDieId::all().filter(|&terrain| can_be(terrain)).min_by(|a, b| fit_of(b).total_cmp(&fit_of(a)))
    }

    /// Gives it whatever terrains and dragons it lacks.
    fn equip(&self, force: &mut Force) {
        let dice = force.dice();
        let is_free = |terrain: TerrainDieId, other: Option<TerrainDieId>| {
            self.has_another(Thing::Terrain(terrain), usize::from(other == Some(terrain)))
        };
        let is_basic = |terrain: TerrainDieId| EighthFace::BASIC.contains(&terrain.eighth);
        force.home =
            force.home.or_else(|| self.best_terrain(&dice, |home| is_basic(home) && is_free(home, force.frontier)));
        let other_than_home =
            || self.best_terrain(&dice, |other| Some(other) != force.home && is_free(other, force.home));
        force.frontier =
            force.frontier.or_else(other_than_home).or(force.home.filter(|&home| is_free(home, force.home)));

        let summoners = |dragon: &DragonDieId| {
            let elements = dragon.elements;
            dice.iter().filter(|die| die.is_magic_user() && !die.elements.is_disjoint(elements)).count()
        };
        loop {
            let room = force.dragons_lacking(self.size);
            let copies = |dragon: DragonDieId| force.dragons.iter().filter(|&&other| other == dragon).count();
            let fits = |&dragon: &DragonDieId| {
                dragon.multiplier() <= room && self.has_another(Thing::Dragon(dragon), copies(dragon))
            };
            let rank =
                |dragon: &DragonDieId| (dragon.multiplier(), std::cmp::Reverse(summoners(dragon)), copies(*dragon));
            match DragonDieId::all().filter(fits).min_by_key(rank) {
                Some(dragon) => force.dragons.push(dragon),
                None => return,
            }
        }
    }

    /// Keeps all that `begun` has, and adds the rest. The dice are split afresh.
    pub fn complete(&self, begun: &Force, luck: &mut Stream) -> Result<Force, Refusal> {
        let is_offered = |die: &DieId| {
            let is_unit =
                die.species.is_some_and(|species| ![Species::Dragonkin, Species::Dracolem].contains(&species));
            is_unit && self.species.is_none_or(|species| die.is(species)) && self.has_another(Thing::Die(*die), 0)
        };
        let offered =
            DieId::all().filter(is_offered).map(|die| (die, averages(die, die.elements, self.rules))).collect_vec();
        let mut attempts = (0..ATTEMPTS).map(|_| self.fill(begun.dice(), &offered, luck)).collect_vec();
        attempts.sort_by(|a, b| points(&b.0).cmp(&points(&a.0)).then(b.1.total_cmp(&a.1)));
        let mut first_problem = None;
        for (dice, _) in attempts.into_iter().take(3) {
            let is_as_it_was = begun.loose.is_empty() && dice.len() == begun.dice().len();
            let armies = if is_as_it_was { begun.armies.clone() } else { suggest_split(&dice, self.size) };
            let mut force = Force { armies, loose: Vec::new(), ..begun.clone() };
            self.equip(&mut force);
            if force.dragons_lacking(self.size) > 0 {
                let needed = text::plural(dragons_needed(self.size), "dragon");
                return Err(Refusal::new(format!("A force of {} takes {needed}, and you own too few.", self.size)));
            }
            let roster = Roster::from(force);
            match check(&roster, self.rules, Some(self.size), 2).into_iter().next() {
                None => return Ok(roster.force),
                problem => first_problem = first_problem.or(problem),
            }
        }
        let why = first_problem.map(|problem| problem.text).unwrap_or_default();
        Err(Refusal::new(format!("I found no legal force of {} in those dice. At best: {why}", self.size)))
    }

    pub fn suggest(&self, luck: &mut Stream) -> Result<Force, Refusal> {
        if let Some(species) = self.species {
            require_force_species(species)?;
        }
        let name = self.species.map_or("Suggested force".to_owned(), |species| format!("Suggested {species}"));
        self.complete(&Force { name, ..Force::default() }, luck)
    }
}

/// Two sentences on how to play a force that is split.
pub fn advice(force: &Force, rules: RuleSet) -> String {
    let total = |dice: &[DieId]| {
        let mut total = ByKind::<f64>::default();
        for kind in Kinds::all() {
            total[kind] = average_roll(dice, kind, rules).unwrap_or(0.0);
        }
        total
    };
    let (all, armies) = (total(&force.dice()), force.armies.each_ref().map(|army| total(army)));
    let best = [Kind::Melee, Kind::Missile, Kind::Magic].into_iter().max_by(|a, b| all[*a].total_cmp(&all[*b]));
    let best = best.unwrap_or(Kind::Melee);
    let best_army = |kind: Kind| {
        let at = (0..armies.len()).max_by(|&a, &b| armies[a][kind].total_cmp(&armies[b][kind])).unwrap_or(0);
        (super::Role::ALL[at], armies[at][kind])
    };
    let plan = match best {
        Kind::Missile => "so keep terrains on their missile faces and shoot before the enemy closes",
        Kind::Magic => "so keep terrains low, and weaken the enemy with spells before you close",
        _ => "so turn terrains up to melee, and attack",
    };
    let ((fighter, blow), (runner, pace)) = (best_army(best), best_army(Kind::Maneuver));

    format!(
        "It is best at {best}, with {blow:.1} a roll from the {fighter} army, {plan}. The {runner} army rolls {pace:.1} maneuvers, so take your first capture with that."
    )
}
