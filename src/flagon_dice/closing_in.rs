//! A move and an attack in one tap.

use itertools::Itertools;

use super::ability::{AbilityKind, FlagonAbility};
use super::adventure::Adventure;
use super::event::AdventureEvent;
use super::fight::{Fight, FightStep};
use super::grid::Space;
use crate::game::Dice;

const MOST_OFFERED: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClosingIn {
    pub to: Space,
    /// A place in the creature's moves.
    pub attack: usize,
    pub target: usize,
}

impl Adventure {
    /// For the nearest enemies that an attack cannot reach yet. None stops on a hazard.
    pub(super) fn ways_to_close_in(&self) -> Vec<ClosingIn> {
        let (Some(fight), [FightStep::TakeTurn]) = (&self.fight, &self.steps[..]) else { return Vec::new() };
        let (actor, mut ways) = (fight.actor(), Vec::new());
        let attacks = self.attacks_left(fight);
        let in_reach = attacks.iter().flat_map(|(_, attack)| self.targets(actor, attack)).collect_vec();
        for (to, steps) in self.destinations(fight) {
            if fight.fire_on(to).is_some() {
                continue;
            }
            for (attack, ability) in &attacks {
                let targets =
                    self.targets_from(actor, to, ability).into_iter().filter(|target| !in_reach.contains(target));
                ways.extend(targets.map(|target| (steps, ClosingIn { to, attack: *attack, target })));
            }
        }
        ways.sort_by_key(|&(steps, way)| (steps, self.creatures[way.target].health));
        ways.into_iter().map(|(_, way)| way).unique_by(|way| way.target).take(MOST_OFFERED).collect()
    }

    /// The actor's attacks, by their places in its moves, while it still has its Main Action.
    pub(super) fn attacks_left(&self, fight: &Fight) -> Vec<(usize, FlagonAbility)> {
        let moves = self.creatures[fight.actor()].moves().into_iter().enumerate();
        moves.filter(|(_, ability)| ability.kind == AbilityKind::Attack && self.has_means_for(fight, ability)).collect()
    }

    pub(super) fn close_in(&mut self, way: ClosingIn, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        let Some(actor) = self.actor() else { return };
        let attack = self.creatures[actor].moves().swap_remove(way.attack);
        self.walk(actor, way.to, dice, events);
        self.act(actor, &attack, &[way.target], dice, events);
    }
}
