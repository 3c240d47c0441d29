//! The turns of a fight: taking an answer, and playing on until somebody must be asked.

use super::ability::AbilityTarget;
use super::adventure::{Adventure, NOT_WAITING};
use super::coinciding::strikes;
use super::event::AdventureEvent;
use super::fight::{Fight, FightChoice, FightStep, Turn};
use super::grid::Space;
use super::tactics;
use crate::game::{Dice, Error, Fault, Prompt, Refusal, Seat};

/// Once a request has told this many, the bot hands its enemy to the game master.
pub(super) const MOST_EVENTS: usize = 300;
/// No sound fight comes near it: a request lasts two rounds at most, and the bot tells an event every few steps.
const MOST_STEPS: usize = 1500;

/// Who settles a prompt.
enum Decider {
    /// There is nothing to choose.
    Nobody(FightChoice),
    /// A hero begins a turn, and can only end it.
    IdleHero(usize),
    Bot,
    Person,
}

impl Adventure {
    pub fn answer(
        &mut self,
        seat: Seat,
        picks: &[usize],
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) -> Result<(), Error> {
        let prompt = self.prompt_for(seat).ok_or_else(|| Refusal::new(NOT_WAITING))?;
        prompt.check(picks)?;
        self.apply(prompt.offers[picks[0]].choice, dice, events);
        Ok(self.play_on(dice, events)?)
    }

    /// Goes on after a change that no prompt asked for. A half-made choice is made again.
    pub(super) fn carry_on(&mut self, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) -> Result<(), Fault> {
        if let [step @ (FightStep::ChooseSpace | FightStep::ChooseTarget(_))] = &mut self.steps[..] {
            *step = FightStep::TakeTurn;
        }
        self.judge(events);
        self.settle_checks(events);
        self.play_on(dice, events)
    }

    /// Takes the turns that are the bot's, and every choice that is no choice.
    /// A hero who can do nothing is passed over only once, since it may be that no enemy can reach them either.
    pub(super) fn play_on(&mut self, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) -> Result<(), Fault> {
        let mut passed_over = Vec::new();
        for _ in 0..MOST_STEPS {
            if !self.called.is_empty() {
                return Ok(());
            }
            let Some(prompt) = self.prompt() else { return Ok(()) };
            let choice = match self.decider(&prompt) {
                Decider::Person => return Ok(()),
                Decider::Nobody(choice) => choice,
                Decider::IdleHero(hero) if passed_over.contains(&hero) => {
                    events.push(AdventureEvent::StandOff(self.creatures[hero].name.clone()));
                    return Ok(());
                }
                Decider::IdleHero(hero) => {
                    passed_over.push(hero);
                    FightChoice::EndTurn
                }
                Decider::Bot if events.len() >= MOST_EVENTS && self.steps == [FightStep::TakeTurn] => {
                    events.push(AdventureEvent::BotPaused);
                    return Ok(());
                }
                Decider::Bot => prompt.offers[tactics::pick(self, &prompt)].choice,
            };
            self.apply(choice, dice, events);
        }
        Err(Fault::asks_nobody(MOST_STEPS))
    }

    fn decider(&self, prompt: &Prompt<(), FightChoice>) -> Decider {
        let Some(fight) = &self.fight else { return Decider::Person };
        let actor = &self.creatures[fight.actor()];
        match (&self.steps[..], &prompt.offers[..]) {
            ([FightStep::ChooseOrder(_)], [only]) => Decider::Nobody(only.choice),
            ([FightStep::ChooseOrder(_)], _) => Decider::Person,
            _ if actor.downed => Decider::Nobody(FightChoice::EndTurn),
            ([FightStep::TakeTurn], [_]) if fight.turn.is_unused() => Decider::IdleHero(fight.actor()),
            (_, [only]) => Decider::Nobody(only.choice),
            _ if !self.is_run_by_a_person(fight.actor()) => Decider::Bot,
            _ => Decider::Person,
        }
    }

    pub(super) fn apply(&mut self, choice: FightChoice, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        let (Some(fight), Some(step)) = (&mut self.fight, self.steps.pop()) else { return };
        let actor = fight.actor();
        let moves = self.creatures[actor].moves();
        self.steps = vec![FightStep::TakeTurn];
        match (step, choice) {
            (_, FightChoice::EndTurn) => self.next_turn(dice, events),
            (FightStep::ChooseOrder(placed), FightChoice::Creature(hero)) => self.put_in_order(hero, placed),
            (_, FightChoice::Delegate) => fight.turn.delegated = true,
            (_, FightChoice::Move) => self.steps = vec![FightStep::ChooseSpace],
            (_, FightChoice::MoveAgain) => (fight.turn.moves_twice, fight.turn.main_used) = (true, true),
            (_, FightChoice::Space(to)) => self.walk(actor, to, dice, events),
            (FightStep::AfterAMiss { ability, targets }, FightChoice::Use(item)) => {
                self.spend(actor, &moves[item], events);
                self.work_through(actor, vec![strikes(&ability, &targets)], Some(0), dice, events);
            }
            (FightStep::AfterAMiss { ability, targets }, _) => {
                self.work_through(actor, vec![strikes(&ability, &targets[1..])], None, dice, events);
            }
            (FightStep::OrderEffects(groups), FightChoice::Next(due)) => {
                self.work_through(actor, groups, Some(due), dice, events);
            }
            (_, FightChoice::Use(at)) => {
                let targets = self.targets(actor, &moves[at]);
                if targets.len() > 1 && moves[at].target != AbilityTarget::Enemies {
                    self.steps = vec![FightStep::ChooseTarget(at)];
                } else {
                    self.act(actor, &moves[at], &targets, dice, events);
                }
            }
            (FightStep::ChooseTarget(at), FightChoice::Creature(target)) => {
                self.act(actor, &moves[at], &[target], dice, events);
            }
            _ => {}
        }
    }

    /// Puts a hero after the `placed` heroes who have their places.
    fn put_in_order(&mut self, hero: usize, placed: usize) {
        let Some(fight) = &mut self.fight else { return };
        let first = fight.order.iter().position(|&at| self.creatures[at].is_hero()).unwrap_or(0);
        fight.order.retain(|&at| at != hero);
        fight.order.insert(first + placed, hero);
        self.steps = vec![FightStep::ChooseOrder(placed + 1)];
    }

    pub(super) fn walk(&mut self, actor: usize, to: Space, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        let walk = self.walks(actor).into_iter().find(|&(space, _)| space == to);
        if let (Some(fight), Some((_, steps))) = (&mut self.fight, walk) {
            fight.turn.moved = fight.turn.moved.saturating_add(steps);
        }
        events.push(AdventureEvent::Moved { who: self.creatures[actor].name.clone(), to });
        self.arrive(actor, to, dice, events);
        self.judge(events);
    }

    fn next_turn(&mut self, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        let Some(fight) = &mut self.fight else { return };
        fight.now = (fight.now + 1) % fight.order.len();
        if fight.now == 0 {
            fight.round += 1;
        }
        fight.turn = Turn::default();
        let (actor, round) = (fight.actor(), fight.round);
        // What was used before the fight counts as used in its user's first turn.
        if round > 1 {
            self.count_down(actor);
        }
        if self.creatures[actor].downed {
            return self.judge(events);
        }
        let (who, is_a_persons) = (self.creatures[actor].name.clone(), self.is_run_by_a_person(actor));
        let opens_side = self.fight.as_ref().is_some_and(|fight| self.opens_side(fight));
        events.push(AdventureEvent::TurnBegan { who, round, is_a_persons, opens_side });
        self.work_through(actor, vec![self.due_at_start_of_turn(actor)], None, dice, events);
    }

    /// Durations count down at their causer's place in the order, even if it is Downed or gone.
    fn count_down(&mut self, actor: usize) {
        let lasts = |causer: usize, rounds: &mut u8| {
            if causer == actor {
                *rounds = rounds.saturating_sub(1);
            }
            *rounds > 0
        };
        if let Some(fight) = &mut self.fight {
            fight.hazards.retain_mut(|hazard| lasts(hazard.causer, &mut hazard.rounds));
        }
        for creature in &mut self.creatures {
            creature.conditions.retain_mut(|condition| lasts(condition.causer, &mut condition.rounds));
        }
    }

    /// Between fights nobody has a turn.
    pub(super) fn is_run_by_a_person(&self, who: usize) -> bool {
        let Some(fight) = &self.fight else { return false };
        self.creatures[who].is_hero() || !(self.bot_runs_enemies || fight.turn.delegated)
    }

    fn opens_side(&self, fight: &Fight) -> bool {
        let earlier = fight.order[..fight.now].iter().map(|&at| &self.creatures[at]);
        !earlier.filter(|other| !other.downed).any(|other| other.is_ally_of(&self.creatures[fight.actor()]))
    }
}
