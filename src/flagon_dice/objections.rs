//! Why an attack or an ability cannot be used now.

use itertools::Itertools;

use super::ability::{AbilityKind, AbilityTarget, FlagonAbility, Timing};
use super::adventure::Adventure;
use super::creature::Creature;
use super::fight::{Fight, FightStep};
use crate::game::{Refusal, Seat, TypedMove, Verb, text};

impl Adventure {
    /// None if the actor can use it: on this target, or on some target if none is named.
    pub(super) fn objection(&self, fight: &Fight, ability: &FlagonAbility, target: Option<usize>) -> Option<String> {
        let (user, name) = (&self.creatures[fight.actor()], &ability.name);
        if ability.kind == AbilityKind::Always || !matches!(ability.action, Timing::Main | Timing::Bonus) {
            return Some(format!("{name} {}.", ability.needs_a_fight()?));
        } else if let Some(lack) = user.lacks_for(ability) {
            return Some(format!("{name} {lack}."));
        } else if !self.has_means_for(fight, ability) {
            return Some(format!("{name} needs the Main Action, which {} has used.", user.name));
        }
        let (targets, from) = (self.targets(fight.actor(), ability), user.at?);
        if target.map_or(!targets.is_empty(), |target| targets.contains(&target)) {
            return None;
        }
        let enemies = self.present().filter(|other| !other.is_ally_of(user) && !other.downed);
        let nearest = enemies.min_by_key(|other| other.at.map_or(u8::MAX, |at| from.range_to(at)));
        let other = target.map(|target| &self.creatures[target]).or(nearest)?;
        let is_hostile = matches!(ability.target, AbilityTarget::Enemy | AbilityTarget::Enemies);
        Some(match other.at {
            _ if ability.target == AbilityTarget::Own => format!("{name} works only on {}.", user.name),
            _ if is_hostile && other.is_ally_of(user) => {
                format!("{name} is for enemies, and {} is not one.", other.name)
            }
            _ if !is_hostile && !other.is_ally_of(user) => {
                format!("{name} is for allies, and {} is not one.", other.name)
            }
            _ if is_hostile && other.downed => format!("{} is Downed already.", other.name),
            None => format!("{} is not on the map.", other.name),
            Some(at) if from.range_to(at) > ability.range => {
                format!("{name} has Range {}, and {} is {} spaces away.", ability.range, other.name, from.range_to(at))
            }
            Some(_) => format!("A wall hides {} from {}, so {name} cannot reach.", other.name, user.name),
        })
    }

    /// By its name, the start of its name, or its space. Those who have left count only if no other fits.
    fn creatures_meant(&self, typed: &str) -> Result<Vec<usize>, Refusal> {
        let fits = |creature: &Creature| {
            text::abbreviates(typed, &creature.name)
                || creature.at.is_some_and(|at| text::words(typed) == [at.to_string()])
        };
        let fitting = self.creatures.iter().positions(fits).min_set_by_key(|&at| self.creatures[at].has_left());
        match self.named(typed) {
            Ok(at) => Ok(vec![at]),
            Err(refusal) if fitting.is_empty() => Err(refusal),
            Err(_) => Ok(fitting),
        }
    }

    pub(super) fn check_typed(&self, seat: Seat, typed: TypedMove<'_>) -> Result<(), Refusal> {
        let Some(fight) = self.fight.as_ref().filter(|_| self.prompt_for(seat).is_some()) else { return Ok(()) };
        let moves = self.creatures[fight.actor()].moves();
        let is_meant = |ability: &&FlagonAbility| {
            let is_named = |which: &str| text::abbreviates(which, &ability.name);
            (ability.kind == AbilityKind::Attack) == (typed.verb == Verb::Attack) && typed.which.is_none_or(is_named)
        };
        let meant = match (&self.steps[..], typed.verb) {
            ([FightStep::TakeTurn], Verb::Attack | Verb::Use) => moves.iter().filter(is_meant).collect_vec(),
            (&[FightStep::ChooseTarget(at)], Verb::Attack | Verb::Use) => vec![&moves[at]],
            _ => return Ok(()),
        };
        let targets = match typed.target {
            Some(name) => self.creatures_meant(name)?.into_iter().map(Some).collect(),
            None => vec![None],
        };
        let uses = meant.into_iter().cartesian_product(targets);
        match uses.map(|(ability, target)| self.objection(fight, ability, target)).collect::<Option<Vec<_>>>() {
            Some(objections) if !objections.is_empty() => Err(Refusal::new(objections.iter().unique().join(" "))),
            _ => Ok(()),
        }
    }
}
