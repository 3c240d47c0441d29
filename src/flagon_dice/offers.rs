//! What a creature can do now: where it can walk, whom it can reach, and the prompt that offers it.

use itertools::Itertools;

use super::ability::{AbilityKind, AbilityTarget, FlagonAbility, Stat, Timing};
use super::adventure::{Adventure, GAME_MASTER};
use super::creature::Creature;
use super::fight::{Fight, FightChoice, FightStep};
use super::grid::Space;
use crate::game::{Prompt, Seat};

impl Adventure {
    /// Whose turn it is.
    pub fn actor(&self) -> Option<usize> {
        self.fight.as_ref().map(Fight::actor)
    }

    pub fn steps_left(&self) -> u8 {
        let Some(fight) = &self.fight else { return 0 };
        let speed = self.creatures[fight.actor()].stat(Stat::Speed);
        let allowed = if fight.turn.moves_twice { 2 * speed } else { speed };
        allowed.saturating_add(fight.turn.dashed).saturating_sub(fight.turn.moved)
    }

    pub(super) fn occupant(&self, space: Space) -> Option<&Creature> {
        self.creatures.iter().find(|creature| creature.at == Some(space))
    }

    pub(super) fn can_pass(&self, who: usize, space: Space) -> bool {
        self.occupant(space).is_none_or(|other| other.is_ally_of(&self.creatures[who]))
    }

    /// Where a creature could stop, however far: through allies but not enemies, and on an empty space or its own.
    pub fn walks(&self, who: usize) -> Vec<(Space, u8)> {
        let (Some(fight), Some(start)) = (&self.fight, self.creatures[who].at) else {
            return Vec::new();
        };
        let mut walks = fight.grid.walks(start, |space| self.can_pass(who, space));
        walks.retain(|&(space, steps)| steps == 0 || self.occupant(space).is_none());
        walks
    }

    fn is_in_reach(&self, from: Space, other: &Creature, range: u8) -> bool {
        let (Some(fight), Some(space)) = (&self.fight, other.at) else { return false };
        from.range_to(space) <= range && fight.grid.sees(from, space)
    }

    pub(super) fn targets_from(&self, user: usize, from: Space, ability: &FlagonAbility) -> Vec<usize> {
        let fits = |other: &Creature, at: usize| {
            let is_ally = other.is_ally_of(&self.creatures[user]);
            match ability.target {
                AbilityTarget::Own => at == user,
                AbilityTarget::Ally => at == user || (is_ally && self.is_in_reach(from, other, ability.range)),
                AbilityTarget::Enemy | AbilityTarget::Enemies => {
                    !is_ally && !other.downed && self.is_in_reach(from, other, ability.range)
                }
            }
        };
        (0..self.creatures.len()).filter(|&at| fits(&self.creatures[at], at)).collect()
    }

    pub(super) fn targets(&self, user: usize, ability: &FlagonAbility) -> Vec<usize> {
        match self.creatures[user].at {
            Some(from) => self.targets_from(user, from, ability),
            None => Vec::new(),
        }
    }

    /// A Bonus Action whose once a turn is spent can still be taken as the Main Action.
    pub(super) fn needs_main(&self, ability: &FlagonAbility) -> bool {
        let is_spent = matches!(ability.kind, AbilityKind::Training | AbilityKind::Spell | AbilityKind::Item)
            && self.fight.as_ref().is_some_and(|fight| fight.turn.used.contains(&ability.kind));
        ability.action == Timing::Main || is_spent
    }

    pub(super) fn has_means_for(&self, fight: &Fight, ability: &FlagonAbility) -> bool {
        ability.kind != AbilityKind::Always
            && self.creatures[fight.actor()].lacks_for(ability).is_none()
            && !(self.needs_main(ability) && fight.turn.main_used)
    }

    /// The moves with one of these timings that the actor has the time and the means for.
    fn usable(&self, fight: &Fight, timings: &[Timing]) -> Vec<FightChoice> {
        let actor = fight.actor();
        let can_use = |(_, ability): &(usize, FlagonAbility)| {
            timings.contains(&ability.action)
                && self.has_means_for(fight, ability)
                && !self.targets(actor, ability).is_empty()
        };
        let usable = self.creatures[actor].moves().into_iter().enumerate().filter(can_use);
        let distinct = usable.unique_by(|(_, ability)| (ability.name.clone(), ability.kind == AbilityKind::Item));
        distinct.map(|(at, _)| FightChoice::Use(at)).collect()
    }

    /// Where the actor can go with what is left of its Move, nearest first.
    pub(super) fn destinations(&self, fight: &Fight) -> Vec<(Space, u8)> {
        match self.steps_left() {
            0 => Vec::new(),
            left => self.walks(fight.actor()).into_iter().filter(|(_, steps)| (1..=left).contains(steps)).collect(),
        }
    }

    /// Ending the turn starts the fight in the order so far. The last hero's place is no choice.
    fn order_choices(&self, fight: &Fight, placed: usize) -> Vec<FightChoice> {
        let heroes = fight.order.iter().filter(|&&at| self.creatures[at].is_hero());
        let unplaced = heroes.skip(placed).map(|&at| FightChoice::Creature(at)).collect_vec();
        let mut choices = vec![FightChoice::EndTurn];
        if unplaced.len() > 1 {
            choices.extend(unplaced);
        }
        choices
    }

    fn turn_choices(&self, fight: &Fight) -> Vec<FightChoice> {
        let mut choices = self.usable(fight, &[Timing::Main, Timing::Bonus]);
        if !self.destinations(fight).is_empty() {
            choices.push(FightChoice::Move);
        }
        if !fight.turn.main_used && self.steps_left() == 0 {
            choices.push(FightChoice::MoveAgain);
        }
        if !self.creatures[fight.actor()].is_hero() {
            choices.push(FightChoice::Delegate);
        }
        choices.push(FightChoice::EndTurn);
        choices
    }

    pub fn prompt(&self) -> Option<Prompt<(), FightChoice>> {
        let (fight, step) = (self.fight.as_ref()?, self.steps.last()?);
        let actor = &self.creatures[fight.actor()];
        let or_back = |mut choices: Vec<FightChoice>| {
            choices.push(FightChoice::Back);
            choices
        };
        let choices = match *step {
            FightStep::ChooseOrder(placed) => self.order_choices(fight, placed),
            FightStep::TakeTurn => self.turn_choices(fight),
            FightStep::ChooseSpace => {
                or_back(self.destinations(fight).into_iter().map(|(to, _)| FightChoice::Space(to)).collect())
            }
            FightStep::ChooseTarget(ability) => {
                let targets = self.targets(fight.actor(), actor.moves().get(ability)?);
                or_back(targets.into_iter().map(FightChoice::Creature).collect())
            }
            FightStep::AfterAMiss { .. } => or_back(self.usable(fight, &[Timing::AfterAMiss])),
            FightStep::OrderEffects(ref groups) => {
                let group = groups.last()?;
                (0..group.len()).filter(|&at| !group[..at].contains(&group[at])).map(FightChoice::Next).collect()
            }
        };
        let seat = match step {
            FightStep::ChooseOrder(_) => self.creatures.iter().find_map(|hero| hero.seat)?,
            _ => actor.seat.unwrap_or(GAME_MASTER),
        };
        Some(Prompt::one(seat, (), choices))
    }

    /// A fight waits while a check is to be rolled.
    pub(super) fn prompt_for(&self, seat: Seat) -> Option<Prompt<(), FightChoice>> {
        self.prompt().filter(|prompt| prompt.seat == seat && self.called.is_empty())
    }
}
