//! How the bot fights: for the nearest enemy that it can reach, and on a tie the one with least Health.

use super::ability::{AbilityEffect, AbilityKind, AbilityTarget, FlagonAbility, Stat};
use super::adventure::Adventure;
use super::fight::{Due, Fight, FightChoice, FightStep};
use super::grid::Space;
use super::rolls::Ones;
use crate::game::Prompt;

/// The score of a choice that is worse than ending the turn.
const WASTEFUL: f64 = -1.0;

/// Where to attack from, how many steps away that is, and whom to attack.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub space: Space,
    pub steps: u8,
    pub target: usize,
}

struct Tactician<'a> {
    adventure: &'a Adventure,
    fight: &'a Fight,
    actor: usize,
    moves: Vec<FlagonAbility>,
    approach: Option<Approach>,
    /// The steps from each space to that of the approach.
    distances: Vec<(Space, u8)>,
}

/// The first of the best offers.
pub(super) fn pick(adventure: &Adventure, prompt: &Prompt<(), FightChoice>) -> usize {
    let (Some(fight), Some(step)) = (&adventure.fight, adventure.steps.last()) else { return 0 };
    let actor = fight.actor();
    let approach = nearest_approach(adventure, actor);
    let distances = match (step, approach) {
        (FightStep::ChooseSpace, Some(approach)) => {
            fight.grid.walks(approach.space, |space| adventure.can_pass(actor, space))
        }
        _ => Vec::new(),
    };
    let moves = adventure.creatures[actor].moves();
    let tactician = Tactician { adventure, fight, actor, moves, approach, distances };
    let scored = prompt.offers.iter().map(|offer| tactician.score(step, offer.choice)).enumerate();
    let (best, _) = scored.rev().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    best
}

pub(super) fn nearest_approach(adventure: &Adventure, actor: usize) -> Option<Approach> {
    let attacks: Vec<FlagonAbility> =
        adventure.creatures[actor].class.attacks.iter().map(FlagonAbility::from).collect();
    let approaches_from = |&(space, steps): &(Space, u8)| {
        let targets = attacks.iter().flat_map(move |attack| adventure.targets_from(actor, space, attack));
        targets.map(move |target| Approach { space, steps, target })
    };
    let rank = |approach: &Approach| {
        let target = &adventure.creatures[approach.target];
        (target.at.map(|at| at.range_to(approach.space)), target.health)
    };
    let walks = adventure.walks(actor);
    let mut by_distance = walks.chunk_by(|(_, steps), (_, next)| steps == next);
    by_distance.find_map(|equally_far| equally_far.iter().flat_map(approaches_from).min_by_key(rank))
}

impl Tactician<'_> {
    fn must_walk(&self) -> bool {
        self.approach.is_some_and(|approach| approach.steps > 0)
    }

    fn score(&self, step: &FightStep, choice: FightChoice) -> f64 {
        let turn = &self.fight.turn;
        match (step, choice) {
            (FightStep::AfterAMiss { .. }, FightChoice::Use(_)) => 1.0,
            (_, FightChoice::Use(at)) => self.score_use(&self.moves[at]),
            (&FightStep::ChooseTarget(at), FightChoice::Creature(target)) => {
                let is_approached = self.approach.is_some_and(|approach| approach.target == target);
                let worth = self.worth(&self.moves[at], target).min(8.0);
                0.01 + worth + if is_approached && worth > 0.0 { 5.0 } else { 0.0 }
            }
            (FightStep::OrderEffects(groups), FightChoice::Next(at)) => {
                let is_fire = matches!(groups.last().and_then(|group| group.get(at)), Some(Due::Burn(_)));
                let actor = &self.adventure.creatures[self.actor];
                // Healing is wasted on the unhurt.
                if is_fire && actor.health == actor.stat(Stat::MaxHealth) { 2.0 } else { 1.0 }
            }
            (_, FightChoice::Move) if self.must_walk() && (!turn.main_used || turn.moves_twice) => 15.0,
            (_, FightChoice::MoveAgain) if self.must_walk() => 0.1,
            (_, FightChoice::Space(to)) => match self.distances.iter().find(|&&(space, _)| space == to) {
                Some(&(_, steps)) => 200.0 - f64::from(steps),
                None => 1.0,
            },
            (_, FightChoice::EndTurn | FightChoice::Back) => 0.0,
            _ => WASTEFUL,
        }
    }

    /// Bonus Actions go first, each kind once, which also keeps a free one from being used for ever.
    fn score_use(&self, ability: &FlagonAbility) -> f64 {
        let worths = self.adventure.targets(self.actor, ability).into_iter().map(|target| self.worth(ability, target));
        let worth = if ability.target == AbilityTarget::Enemies { worths.sum() } else { worths.fold(0.0, f64::max) };
        let is_bonus = !self.adventure.needs_main(ability);
        let actor = &self.adventure.creatures[self.actor];
        let slows = |effect: &AbilityEffect| matches!(effect, AbilityEffect::Change { stat: Stat::Speed, by: ..0 });
        let is_wasteful = worth <= 0.0
            || (self.must_walk() && ability.target == AbilityTarget::Own && ability.effects.iter().any(slows))
            || (ability.health > 0 && actor.health.saturating_sub(ability.health) <= actor.stat(Stat::MaxHealth) / 3)
            || (is_bonus && self.fight.turn.used.contains(&ability.kind))
            || (self.must_walk() && (!is_bonus || ability.mana > 0) && worth < 2.0);
        if is_wasteful {
            WASTEFUL
        } else if is_bonus && ability.kind != AbilityKind::Attack {
            worth + 20.0
        } else {
            worth
        }
    }

    fn worth(&self, ability: &FlagonAbility, target: usize) -> f64 {
        let other = &self.adventure.creatures[target];
        let hits = match self.adventure.to_hit(self.actor, target, ability) {
            Some((roll, armor)) => roll.chance(armor, Ones::Kept),
            None => 1.0,
        };
        let is_badly_hurt = 2 * u16::from(other.health) <= other.stat(Stat::MaxHealth).into();
        let is_new = other.conditions.iter().all(|condition| condition.name != ability.name);
        let is_ally = other.is_ally_of(&self.adventure.creatures[self.actor]);
        let is_alight = other.at.is_some_and(|at| self.fight.fire_on(at).is_some());
        let of_effect = |effect: &AbilityEffect| match *effect {
            AbilityEffect::Hazard(_) if is_alight && !ability.stacks => 0.0,
            AbilityEffect::Damage(roll) | AbilityEffect::Hazard(roll) => {
                f64::from(roll.sides) / 2.0 + f64::from(roll.dice + roll.bonus)
            }
            AbilityEffect::Heal(_) if is_badly_hurt => 8.0,
            // A loss for its own side is the price of the rest, and no reason to use it.
            AbilityEffect::Change { by, .. } if (by > 0) != is_ally => 0.0,
            AbilityEffect::Change { stat, by }
                if is_new && stat != Stat::CheckDice && !other.is_unmoved_by(stat, by) =>
            {
                0.5
            }
            _ => 0.0,
        };
        hits * ability.effects.iter().map(of_effect).sum::<f64>()
    }
}
