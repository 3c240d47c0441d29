//! Working through what happens at one moment. The player whose turn it is picks the order, where that could matter.

use itertools::Itertools;

use super::ability::{AbilityEffect, FlagonAbility, Stat, Timing};
use super::adventure::Adventure;
use super::event::AdventureEvent;
use super::fight::{Due, FightStep};
use crate::game::Dice;

/// Whether the first can change what the second comes to.
fn bears_on(first: AbilityEffect, second: AbilityEffect) -> bool {
    use AbilityEffect::{Change, Damage, Hazard, Heal, Push};
    matches!(
        (first, second),
        (Push(_), Hazard(_))
            | (Damage(_) | Push(_) | Change { stat: Stat::MaxHealth, .. }, Heal(_))
            | (Change { stat: Stat::RerollOnes, .. }, Damage(_) | Heal(_))
            | (Change { stat: Stat::DamageDice, .. }, Damage(_))
    )
}

impl Due {
    fn effects(&self) -> Vec<AbilityEffect> {
        match self {
            Self::Burn(hazard) => vec![AbilityEffect::Damage(hazard.damage)],
            Self::Automatic(ability) | Self::Strike(ability, _) => ability.effects.clone(),
            Self::Effect(_, _, effect) => vec![*effect],
        }
    }

    fn bears_on(&self, other: &Self) -> bool {
        match (self, other) {
            // One that has been pushed may be in the way of the next.
            (Self::Strike(ability, _), Self::Strike(..)) => {
                ability.effects.iter().any(|effect| matches!(effect, AbilityEffect::Push(_)))
            }
            _ => self.effects().into_iter().cartesian_product(other.effects()).any(|(own, other)| bears_on(own, other)),
        }
    }
}

fn does_order_matter(group: &[Due]) -> bool {
    group.iter().array_combinations().any(|[one, other]| one != other && (one.bears_on(other) || other.bears_on(one)))
}

pub(super) fn strikes(ability: &FlagonAbility, targets: &[usize]) -> Vec<Due> {
    targets.iter().map(|&target| Due::Strike(ability.clone(), target)).collect()
}

impl Adventure {
    /// In the order in which they began: the actor's abilities that work by themselves, and then its hazards.
    pub(super) fn due_at_start_of_turn(&self, actor: usize) -> Vec<Due> {
        let (creature, hazards) = (&self.creatures[actor], self.fight.iter().flat_map(|fight| &fight.hazards));
        let burns = hazards.filter(|hazard| Some(hazard.at) == creature.at).cloned().map(Due::Burn);
        let automatic = creature.class.abilities.iter().filter(|ability| ability.action == Timing::Automatic);
        automatic.cloned().map(Due::Automatic).chain(burns).collect()
    }

    /// Takes the groups from the last to the first, and stops for a question. `chosen` is of the last, and goes first.
    pub(super) fn work_through(
        &mut self,
        actor: usize,
        mut groups: Vec<Vec<Due>>,
        mut chosen: Option<usize>,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) {
        // Each thing that happens adds only smaller things, so this ends.
        while let Some(mut group) = groups.pop() {
            if group.is_empty() {
                continue;
            }
            if chosen.is_none() && self.is_run_by_a_person(actor) && does_order_matter(&group) {
                groups.push(group);
                self.steps = vec![FightStep::OrderEffects(groups)];
                return;
            }
            match group.remove(chosen.take().unwrap_or(0)) {
                Due::Strike(ability, target) if !self.hits(actor, target, &ability, dice, events) => {
                    let others = group
                        .iter()
                        .filter_map(|due| if let Due::Strike(_, other) = due { Some(*other) } else { None });
                    self.steps =
                        vec![FightStep::AfterAMiss { ability, targets: [target].into_iter().chain(others).collect() }];
                    return;
                }
                due => {
                    groups.push(group);
                    groups.push(self.happen(actor, due, dice, events));
                }
            }
        }
        self.judge(events);
    }

    /// Gives what comes of it: an ability's damage is dealt at once, and its other effects after that.
    fn happen(&mut self, actor: usize, due: Due, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) -> Vec<Due> {
        let (ability, target) = match due {
            Due::Strike(ability, target) => (ability, target),
            Due::Automatic(ability) if self.creatures[actor].health > 0 => (ability, actor),
            Due::Automatic(_) => return Vec::new(),
            Due::Burn(hazard) => {
                self.burn(actor, &hazard, dice, events);
                return Vec::new();
            }
            Due::Effect(ability, target, effect) => {
                self.affect(actor, target, &ability, effect, dice, events);
                return Vec::new();
            }
        };
        let (damage, others): (Vec<AbilityEffect>, Vec<AbilityEffect>) =
            ability.effects.iter().partition(|effect| matches!(effect, AbilityEffect::Damage(_)));
        for effect in damage {
            self.affect(actor, target, &ability, effect, dice, events);
        }
        others.into_iter().map(|effect| Due::Effect(ability.clone(), target, effect)).collect()
    }
}
