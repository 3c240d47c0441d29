//! Why an attack or an ability cannot be used now.

use itertools::Itertools;

use super::ability::{AbilityKind, AbilityTarget, FlagonAbility, Timing};
use super::adventure::Adventure;
use super::fight::{Fight, FightChoice, FightStep};
use super::grid::Space;
use crate::game::{Picks, Refusal, Seat, TypedMove, Verb, text};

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

    /// What else a player may call a creature in a fight: its space, its letters on the map, or "me".
    pub(super) fn other_names(&self, at: usize) -> Vec<String> {
        let creature = &self.creatures[at];
        let me = (self.actor() == Some(at)).then(|| "me".to_owned());
        creature.at.iter().map(Space::to_string).chain([self.letters(creature).to_lowercase()]).chain(me).collect()
    }

    /// By its name, the start of its name, or another name. Those who have left count only if no other fits.
    fn creatures_meant(&self, typed: &str) -> Result<Vec<usize>, Refusal> {
        let is_other_name = |&at: &usize| self.other_names(at).contains(&typed.trim().to_lowercase());
        let mut fitting = (0..self.creatures.len()).filter(is_other_name).collect_vec();
        if fitting.is_empty() {
            fitting.extend(self.creatures.iter().positions(|creature| text::abbreviates(typed, &creature.name)));
        }
        let fitting = fitting.into_iter().min_set_by_key(|&at| self.creatures[at].has_left());
        match self.named(typed) {
            Ok(at) => Ok(vec![at]),
            Err(refusal) if fitting.is_empty() => Err(refusal),
            Err(_) => Ok(fitting),
        }
    }

    /// Gives offers only for an ability that was typed as an attack, or an attack that was typed as an ability.
    pub(super) fn read_move(&self, seat: Seat, typed: TypedMove<'_>) -> Result<Option<Picks>, Refusal> {
        let (Some(fight), Some(prompt), Verb::Attack | Verb::Use) = (&self.fight, self.prompt_for(seat), typed.verb)
        else {
            return Ok(None);
        };
        let moves = self.creatures[fight.actor()].moves();
        let is_named =
            |ability: &FlagonAbility| typed.which.is_none_or(|which| text::abbreviates(which, &ability.name));
        let has_other_verb = |&at: &usize| (moves[at].kind == AbilityKind::Attack) != (typed.verb == Verb::Attack);
        let meant = match self.steps[..] {
            [FightStep::TakeTurn] => moves.iter().positions(is_named).min_set_by_key(has_other_verb),
            [FightStep::ChooseTarget(at)] => vec![at],
            _ => return Ok(None),
        };
        let targets = match typed.target {
            Some(name) => self.creatures_meant(name)?.into_iter().map(Some).collect(),
            None => vec![None],
        };
        let uses = meant.iter().cartesian_product(targets);
        let objections =
            uses.map(|(&at, target)| self.objection(fight, &moves[at], target)).collect::<Option<Vec<_>>>();
        if let Some(objections) = objections.filter(|objections| !objections.is_empty()) {
            return Err(Refusal::new(objections.iter().unique().join(" ")));
        }
        let is_misnamed = |choice| matches!(choice, FightChoice::Use(at) if meant.contains(&at) && has_other_verb(&at));
        let offers = prompt.offers.iter().positions(|offer| is_misnamed(offer.choice)).collect_vec();
        Ok((typed.which.is_some() && !offers.is_empty()).then_some(offers))
    }
}
