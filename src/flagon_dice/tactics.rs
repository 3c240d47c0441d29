//! How the bot fights: for the nearest enemy that it can reach, and on a tie the one with least Health.

use super::adventure::Adventure;
use super::book::{Ability, Effect, Kind, Stat, Target};
use super::fight::{Choice, Step};
use super::grid::Space;
use crate::game::Prompt;

/// The nearest space from which the actor can attack, how far it is, and whom it would attack.
fn quarry(adventure: &Adventure, actor: usize) -> Option<(Space, u8, usize)> {
    let attacks: Vec<Ability> = adventure.creatures[actor].class.attacks.iter().map(Ability::from).collect();
    let from = |(space, steps): (Space, u8)| {
        attacks
            .iter()
            .flat_map(move |attack| adventure.targets_from(actor, space, attack))
            .map(move |target| (space, steps, target))
    };
    let rank = |&(space, steps, target): &(Space, u8, usize)| {
        (steps, adventure.creatures[target].at.map(|at| at.range_to(space)), adventure.creatures[target].health)
    };
    adventure.walks(actor).into_iter().flat_map(from).min_by_key(rank)
}

fn worth(adventure: &Adventure, actor: usize, ability: &Ability, target: usize) -> f64 {
    let other = &adventure.creatures[target];
    let hits = adventure.to_hit(actor, target, ability).map_or(1.0, |(roll, armor)| roll.chance(armor, false));
    let of_effect = |effect: &Effect| match *effect {
        Effect::Damage(roll) | Effect::Hazard(roll) => f64::from(roll.sides) / 2.0 + f64::from(roll.dice + roll.bonus),
        Effect::Heal(_) if 2 * u16::from(other.health) <= other.stat(Stat::MaxHealth).into() => 8.0,
        Effect::Change { .. } if other.conditions.iter().all(|condition| condition.name != ability.name) => 0.5,
        _ => 0.0,
    };
    hits * ability.effects.iter().map(of_effect).sum::<f64>()
}

pub(super) fn pick(adventure: &Adventure, prompt: &Prompt<(), Choice>) -> usize {
    let (Some(actor), Some(step), Some(fight)) = (adventure.actor(), adventure.steps.last(), &adventure.fight) else {
        return 0;
    };
    let (moves, goal) = (adventure.creatures[actor].moves(), quarry(adventure, actor));
    let must_walk = goal.is_some_and(|(_, steps, _)| steps > 0);
    let to_goal =
        goal.map(|(space, ..)| fight.grid.walks(space, |space| adventure.can_pass(actor, space))).unwrap_or_default();
    let score = |choice: Choice| match (step, choice) {
        (Step::AfterAMiss { .. }, Choice::Use(_)) => 1.0,
        (_, Choice::Use(at)) => {
            let (ability, worths) = (
                &moves[at],
                adventure
                    .targets(actor, &moves[at])
                    .into_iter()
                    .map(|target| worth(adventure, actor, &moves[at], target)),
            );
            let worth = if ability.target == Target::Enemies { worths.sum() } else { worths.fold(0.0, f64::max) };
            // Bonus Actions go first, each sort once, which also keeps a free one from being used for ever.
            let is_free = !adventure.needs_main(ability);
            let is_wasteful = worth == 0.0
                || ability.health >= adventure.creatures[actor].health
                || (is_free && fight.turn.used.contains(&ability.kind))
                || (must_walk && !is_free && worth < 2.0);
            if is_wasteful { -1.0 } else { worth + if is_free && ability.kind != Kind::Attack { 20.0 } else { 0.0 } }
        }
        (&Step::ChooseTarget(at), Choice::Creature(target)) => {
            0.01 + worth(adventure, actor, &moves[at], target).min(8.0)
                + if goal.is_some_and(|goal| goal.2 == target) { 5.0 } else { 0.0 }
        }
        (_, Choice::Move) if must_walk && (!fight.turn.main_used || fight.turn.moves_twice) => 15.0,
        (_, Choice::MoveAgain) if must_walk => 0.1,
        (_, Choice::Space(space)) => {
            200.0 - to_goal.iter().find(|walk| walk.0 == space).map_or(199.0, |walk| f64::from(walk.1))
        }
        (_, Choice::EndTurn | Choice::Back) => 0.0,
        _ => -1.0,
    };
    let scored = prompt.offers.iter().map(|offer| score(offer.choice)).enumerate();
    scored.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(pick, _)| pick)
}
