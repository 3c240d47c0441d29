//! The bot's choice for a player, with the facts behind it.

use itertools::Itertools;

use super::ability::{AbilityTarget, FlagonAbility, Stat};
use super::adventure::Adventure;
use super::fight::{Fight, FightChoice, FightStep, Hazard};
use super::grid::Space;
use super::tactics;
use super::view::{cost, effects, fire_warning};
use crate::game::{Prompt, text};

impl Adventure {
    /// A place among the question's offers, where the ways to close in come after the prompt's.
    pub(super) fn advice(&self, prompt: &Prompt<(), FightChoice>) -> usize {
        let pick = tactics::pick(self, prompt);
        let closes_in = prompt.offers[pick].choice == FightChoice::Move && !self.ways_to_close_in().is_empty();
        if closes_in { prompt.offers.len() } else { self.out_of_the_fire(prompt, pick).unwrap_or(pick) }
    }

    /// One that is in its last round goes out before the actor's next turn.
    pub(super) fn fire_underfoot(&self) -> Option<&Hazard> {
        let fight = self.fight.as_ref()?;
        let here = self.creatures[fight.actor()].at?;
        fight.hazards.iter().find(|hazard| hazard.at == here && hazard.rounds > 1)
    }

    /// The bot's own creatures put up with fire, but a player is not told to end a turn in it.
    fn out_of_the_fire(&self, prompt: &Prompt<(), FightChoice>, pick: usize) -> Option<usize> {
        let (fight, safe) = (self.fight.as_ref()?, self.way_out_of_the_fire()?);
        let must_walk = tactics::nearest_approach(self, fight.actor()).is_some_and(|approach| approach.steps > 0);
        let better = match (self.steps.last()?, prompt.offers[pick].choice) {
            // It goes before any Bonus Action that is left, which might cost Speed.
            (FightStep::TakeTurn, choice) if choice == FightChoice::EndTurn || fight.turn.main_used => {
                FightChoice::Move
            }
            (_, FightChoice::Space(to)) if !must_walk || fight.fire_on(to).is_some() => FightChoice::Space(safe),
            _ => return None,
        };
        prompt.offers.iter().position(|offer| offer.choice == better)
    }

    /// The nearest space that does not burn, and if it can be, one from which an attack reaches.
    fn way_out_of_the_fire(&self) -> Option<Space> {
        let (fight, _) = self.fight.as_ref().zip(self.fire_underfoot())?;
        let attacks = self.creatures[fight.actor()].class.attacks.iter().map(FlagonAbility::from).collect_vec();
        let reaches = |to: Space| attacks.iter().any(|attack| !self.targets_from(fight.actor(), to, attack).is_empty());
        let safe = self.destinations(fight).into_iter().filter(|&(to, _)| fight.fire_on(to).is_none());
        safe.min_by_key(|&(to, steps)| (!reaches(to), steps)).map(|(to, _)| to)
    }

    pub(super) fn reason_for(&self, prompt: &Prompt<(), FightChoice>, pick: usize) -> Option<String> {
        let (fight, step) = (self.fight.as_ref()?, self.steps.last()?);
        let (actor, moves) = (fight.actor(), self.creatures[fight.actor()].moves());
        let Some(offer) = prompt.offers.get(pick) else {
            let way = *self.ways_to_close_in().get(pick - prompt.offers.len())?;
            return Some(format!(
                "{} is the nearest space from which to attack. {}",
                way.to,
                self.prospect(actor, &moves[way.attack], way.target)
            ));
        };
        Some(match (step, offer.choice) {
            (FightStep::ChooseOrder(_), _) => {
                let first = fight.order.iter().map(|&at| &self.creatures[at]).find(|creature| creature.is_hero())?;
                format!("{} then leads the party in every round, and nobody loses a turn by the order.", first.name)
            }
            (_, FightChoice::Next(1..)) => {
                "At full Health any healing would be wasted, so it is better after the fire.".to_owned()
            }
            (FightStep::OrderEffects(groups), FightChoice::Next(at)) => {
                format!("“{}” began first, which is the usual order.", self.due_in_words(groups.last()?.get(at)?))
            }
            (FightStep::AfterAMiss { ability, targets }, _) => {
                format!("It is a fresh roll. {}", self.prospect(actor, ability, *targets.first()?))
            }
            (&FightStep::ChooseTarget(at), FightChoice::Creature(target)) => self.prospect(actor, &moves[at], target),
            (_, FightChoice::Use(at)) => self.reason_to_use(actor, at)?,
            (_, FightChoice::Move | FightChoice::Space(_)) if self.way_out_of_the_fire().is_some() => {
                let warning = fire_warning(&self.creatures[actor].name, self.fire_underfoot()?);
                match offer.choice {
                    FightChoice::Space(to) => format!("{warning} There is none on {to}."),
                    _ => format!("{warning} Step out of it."),
                }
            }
            (_, FightChoice::Move | FightChoice::MoveAgain | FightChoice::Space(_)) => {
                let approach = tactics::nearest_approach(self, actor)?;
                let (name, steps) = (&self.creatures[approach.target].name, text::plural(approach.steps, "step"));
                format!(
                    "No attack reaches from here. {name} can be attacked from {}, which is {steps} away.",
                    approach.space
                )
            }
            _ => self.reason_to_stop(fight),
        })
    }

    /// It tells of the target that the bot would go on to pick.
    fn reason_to_use(&self, actor: usize, at: usize) -> Option<String> {
        let aiming = Self { steps: vec![FightStep::ChooseTarget(at)], ..self.clone() };
        let (ability, targets) = (&self.creatures[actor].moves()[at], aiming.prompt()?);
        let FightChoice::Creature(target) = targets.offers[tactics::pick(&aiming, &targets)].choice else {
            return None;
        };
        let timing = if self.needs_main(ability) { "" } else { "It is a Bonus Action, so you keep your Main Action. " };
        let is_spent = self.fight.as_ref()?.turn.main_used;
        Some(format!("{}{}", if is_spent { "" } else { timing }, self.prospect(actor, ability, target)))
    }

    /// What an ability would do to one creature.
    fn prospect(&self, actor: usize, ability: &FlagonAbility, target: usize) -> String {
        let other = &self.creatures[target];
        let price = cost(ability).map(|cost| format!(", for {cost}")).unwrap_or_default();
        let mut facts = format!("{}{price}: {}.", ability.name, effects(ability));
        if let Some(odds) = self.odds(actor, target, ability) {
            facts = format!("{facts} It hits Armor {} {odds} of the time.", other.stat(Stat::Armor));
        }
        if ability.target == AbilityTarget::Own {
            return facts;
        }
        format!("{facts} {} has {} of {} Health.", other.name, other.health, other.stat(Stat::MaxHealth))
    }

    fn reason_to_stop(&self, fight: &Fight) -> String {
        let actor = &self.creatures[fight.actor()];
        let mut attacks = actor.class.attacks.iter().map(FlagonAbility::from);
        let objection = attacks.find_map(|attack| self.objection(fight, &attack, None)).unwrap_or_default();
        let place = actor.at.map(|space| format!(" on {space}")).unwrap_or_default();
        format!("{objection} {} stays{place}, with {} Health.", actor.name, actor.health).trim_start().to_owned()
    }
}
