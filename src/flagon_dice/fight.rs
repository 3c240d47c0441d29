//! The turns of a fight, and what can be chosen in one. `Fight` and `Step` are a file format.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::adventure::{Adventure, Event, GAME_MASTER};
use super::book::{Ability, Action, Kind, Stat, Target};
use super::creature::Creature;
use super::grid::{Grid, Space, USUAL_MAP};
use super::rolls::Roll;
use super::tactics;
use crate::game::{Dice, Prompt, Refusal, Seat, text};

const MOST_ENEMIES: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub grid: Grid,
    /// Places in the adventure's creatures: all of one side, then all of the other.
    pub order: Vec<usize>,
    pub now: usize,
    pub round: u32,
    pub turn: Turn,
    pub hazards: Vec<Hazard>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub moved: u8,
    pub dashed: u8,
    pub moves_twice: bool,
    pub main_used: bool,
    pub used: Vec<Kind>,
    /// The game master has handed this turn to the bot.
    pub delegated: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hazard {
    pub at: Space,
    pub damage: Roll,
    pub causer: usize,
    pub rounds: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Step {
    /// This many heroes have their places.
    ChooseOrder(usize),
    TakeTurn,
    ChooseSpace,
    ChooseTarget(usize),
    /// The attack has missed the first of its targets.
    AfterAMiss {
        ability: Ability,
        targets: Vec<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Creature(usize),
    Move,
    MoveAgain,
    Space(Space),
    /// A place in the creature's moves.
    Use(usize),
    Delegate,
    Back,
    EndTurn,
}

/// What the game master asks for. Whatever is left out is ready-made.
#[derive(Clone, Debug, Default)]
pub struct Encounter {
    pub enemies: Option<String>,
    pub map: Option<String>,
    pub heroes_first: Option<bool>,
}

impl Adventure {
    pub fn begin_fight(
        &mut self,
        encounter: &Encounter,
        dice: &mut dyn Dice,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        self.out_of_a_fight("start another fight")?;
        let (heroes, grid) = (self.creatures.len(), Grid::read(encounter.map.as_deref().unwrap_or(USUAL_MAP))?);
        if self.creatures.iter().all(|hero| hero.downed) {
            return Err(Refusal::new(
                "A fight needs a character who is standing. Players take one with /flagon join, and /flagon rest raises the Downed.",
            ));
        }
        let usual = ["Footpad", "2 Cellar Rat", "Poacher"].iter().cycle().take(heroes).join(",");
        let mut classes = Vec::new();
        for (count, name) in
            text::split_list(encounter.enemies.as_deref().unwrap_or(&usual)).into_iter().map(text::count_and_name)
        {
            let class = text::find_named(&self.book().enemies, &name, |enemy| &enemy.name, "enemy")?;
            classes.extend(std::iter::repeat_n(class.clone(), count.min(MOST_ENEMIES + 1)));
        }
        let floor = grid.floor();
        if !(1..=MOST_ENEMIES).contains(&classes.len()) || floor.len() < heroes + classes.len() {
            return Err(Refusal::new(format!(
                "A fight has from 1 to {MOST_ENEMIES} enemies, and its map needs a free space for everyone."
            )));
        }
        for class in &classes {
            self.creatures.push(Creature::new(self.unique_name(&class.name, None), None, class, self.book()));
        }
        let spaces = floor[..heroes].iter().chain(floor.iter().rev());
        self.creatures.iter_mut().zip(spaces).for_each(|(creature, &space)| creature.at = Some(space));
        let mut roll_off = std::iter::repeat_with(|| [(); 2].map(|()| Roll::d6(1).throw(false, dice).result))
            .filter(|[party, enemies]| party != enemies);
        let heroes_first =
            encounter.heroes_first.unwrap_or_else(|| roll_off.next().is_some_and(|[party, enemies]| party > enemies));
        let mut order = (0..self.creatures.len()).collect_vec();
        order.rotate_left(if heroes_first { 0 } else { heroes });
        events.push(Event::FightBegan { heroes_first });
        self.fight =
            Some(Fight { grid, now: order.len() - 1, order, round: 0, turn: Turn::default(), hazards: Vec::new() });
        self.steps = vec![Step::ChooseOrder(0)];
        self.run_on(dice, events);
        Ok(())
    }

    /// Whose turn it is.
    pub fn actor(&self) -> Option<usize> {
        self.fight.as_ref().map(|fight| fight.order[fight.now])
    }

    pub(super) fn turn_mut(&mut self) -> Option<&mut Turn> {
        self.fight.as_mut().map(|fight| &mut fight.turn)
    }

    pub fn steps_left(&self) -> u8 {
        let left = |(fight, actor): (&Fight, usize)| {
            (self.creatures[actor].stat(Stat::Speed) << u8::from(fight.turn.moves_twice))
                .saturating_add(fight.turn.dashed)
                .saturating_sub(fight.turn.moved)
        };
        self.fight.as_ref().zip(self.actor()).map_or(0, left)
    }

    pub fn occupant(&self, space: Space) -> Option<&Creature> {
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

    pub fn targets_from(&self, user: usize, from: Space, ability: &Ability) -> Vec<usize> {
        let fits = |&at: &usize| {
            let (other, is_ally) = (&self.creatures[at], self.creatures[at].is_ally_of(&self.creatures[user]));
            let in_reach = || {
                other
                    .at
                    .zip(self.fight.as_ref())
                    .is_some_and(|(space, fight)| from.range_to(space) <= ability.range && fight.grid.sees(from, space))
            };
            match ability.target {
                Target::Own => at == user,
                Target::Ally => at == user || (is_ally && in_reach()),
                Target::Enemy | Target::Enemies => !is_ally && !other.downed && in_reach(),
            }
        };
        (0..self.creatures.len()).filter(fits).collect()
    }

    pub fn targets(&self, user: usize, ability: &Ability) -> Vec<usize> {
        self.creatures[user].at.map(|from| self.targets_from(user, from, ability)).unwrap_or_default()
    }

    /// A Bonus Action whose once a turn is spent can still be taken as the Main Action.
    pub fn needs_main(&self, ability: &Ability) -> bool {
        let is_spent = matches!(ability.kind, Kind::Training | Kind::Spell | Kind::Item)
            && self.fight.as_ref().is_some_and(|fight| fight.turn.used.contains(&ability.kind));
        ability.action == Action::Main || is_spent
    }

    /// The moves of this sort of action that the actor has the time and the means for.
    pub(super) fn usable(&self, actions: &[Action]) -> Vec<Choice> {
        let (Some(fight), Some(actor)) = (&self.fight, self.actor()) else { return Vec::new() };
        let can_use = |(_, ability): &(usize, Ability)| {
            ability.kind != Kind::Always
                && actions.contains(&ability.action)
                && self.creatures[actor].can_pay(ability)
                && !(self.needs_main(ability) && fight.turn.main_used)
                && !self.targets(actor, ability).is_empty()
        };
        self.creatures[actor]
            .moves()
            .into_iter()
            .enumerate()
            .filter(can_use)
            .unique_by(|(_, ability)| (ability.name.clone(), ability.kind == Kind::Item))
            .map(|(at, _)| Choice::Use(at))
            .collect()
    }

    pub fn prompt(&self) -> Option<Prompt<(), Choice>> {
        let (fight, actor) = (self.fight.as_ref()?, self.actor()?);
        let (mut seat, left) = (self.creatures[actor].seat.unwrap_or(GAME_MASTER), self.steps_left());
        let spaces = || {
            self.walks(actor)
                .into_iter()
                .filter(|&(_, steps)| (1..=left).contains(&steps))
                .map(|(space, _)| Choice::Space(space))
        };
        let choices: Vec<Choice> = match *self.steps.last()? {
            Step::ChooseOrder(placed) => {
                let heroes = fight.order.iter().copied().filter(|&at| self.creatures[at].seat.is_some()).collect_vec();
                seat = self.creatures.iter().find_map(|hero| hero.seat)?;
                [Choice::EndTurn]
                    .into_iter()
                    .chain(
                        heroes[placed..].iter().map(|&at| Choice::Creature(at)).filter(|_| placed + 1 < heroes.len()),
                    )
                    .collect()
            }
            Step::TakeTurn => {
                let moves = [
                    (spaces().next().is_some(), Choice::Move),
                    (!fight.turn.main_used && left == 0, Choice::MoveAgain),
                    (self.creatures[actor].seat.is_none(), Choice::Delegate),
                ];
                self.usable(&[Action::Main, Action::Bonus])
                    .into_iter()
                    .chain(moves.into_iter().filter(|pair| pair.0).map(|pair| pair.1))
                    .chain([Choice::EndTurn])
                    .collect()
            }
            Step::ChooseSpace => spaces().chain([Choice::Back]).collect(),
            Step::ChooseTarget(ability) => self
                .targets(actor, self.creatures[actor].moves().get(ability)?)
                .into_iter()
                .map(Choice::Creature)
                .chain([Choice::Back])
                .collect(),
            Step::AfterAMiss { .. } => self.usable(&[Action::AfterAMiss]).into_iter().chain([Choice::Back]).collect(),
        };
        Some(Prompt::one(seat, (), choices))
    }

    pub(super) fn prompt_for(&self, seat: Seat) -> Option<Prompt<(), Choice>> {
        self.prompt().filter(|prompt| prompt.seat == seat)
    }

    pub fn answer(
        &mut self,
        seat: Seat,
        picks: &[usize],
        dice: &mut dyn Dice,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let prompt = self.prompt_for(seat).ok_or_else(|| Refusal::new("The fight is not waiting for you."))?;
        prompt.check(picks)?;
        self.apply(prompt.offers[picks[0]].choice, dice, events);
        self.run_on(dice, events);
        Ok(())
    }

    /// Takes the turns that are the bot's, and every choice that is no choice.
    pub(super) fn run_on(&mut self, dice: &mut dyn Dice, events: &mut Vec<Event>) {
        while let (Some(prompt), Some(actor), Some(fight)) = (self.prompt(), self.actor(), &self.fight) {
            let in_turn = !matches!(self.steps[..], [Step::ChooseOrder(_)]);
            let choice = match &prompt.offers[..] {
                _ if in_turn && self.creatures[actor].downed => Choice::EndTurn,
                [only] => only.choice,
                _ if in_turn
                    && self.creatures[actor].seat.is_none()
                    && (self.bot_runs_enemies || fight.turn.delegated) =>
                {
                    prompt.offers[tactics::pick(self, &prompt)].choice
                }
                _ => break,
            };
            self.apply(choice, dice, events);
        }
    }

    fn apply(&mut self, choice: Choice, dice: &mut dyn Dice, events: &mut Vec<Event>) {
        let (Some(actor), Some(step)) = (self.actor(), self.steps.pop()) else { return };
        let moves = self.creatures[actor].moves();
        self.steps = vec![Step::TakeTurn];
        match (step, choice) {
            (_, Choice::EndTurn) => self.next_turn(dice, events),
            (Step::ChooseOrder(placed), Choice::Creature(hero)) => {
                if let Some(fight) = &mut self.fight {
                    let first = fight.order.iter().position(|&at| self.creatures[at].seat.is_some()).unwrap_or(0);
                    fight.order.retain(|&at| at != hero);
                    fight.order.insert(first + placed, hero);
                }
                self.steps = vec![Step::ChooseOrder(placed + 1)];
            }
            (_, Choice::Delegate) => self.turn_mut().into_iter().for_each(|turn| turn.delegated = true),
            (_, Choice::Move) => self.steps = vec![Step::ChooseSpace],
            (_, Choice::MoveAgain) => {
                self.turn_mut().into_iter().for_each(|turn| (turn.moves_twice, turn.main_used) = (true, true))
            }
            (_, Choice::Space(to)) => {
                let steps = self.walks(actor).into_iter().find(|&(space, _)| space == to).map_or(0, |(_, steps)| steps);
                self.turn_mut().into_iter().for_each(|turn| turn.moved = turn.moved.saturating_add(steps));
                self.arrive(actor, to, dice, events);
                self.judge(events);
            }
            (Step::AfterAMiss { ability, targets }, Choice::Use(item)) => {
                self.spend(actor, &moves[item], events);
                self.resolve(actor, ability, targets, dice, events);
            }
            (Step::AfterAMiss { ability, targets }, _) => {
                self.resolve(actor, ability, targets[1..].to_vec(), dice, events)
            }
            (_, Choice::Use(at)) => match self.targets(actor, &moves[at]) {
                targets if targets.len() > 1 && moves[at].target != Target::Enemies => {
                    self.steps = vec![Step::ChooseTarget(at)]
                }
                targets => self.act(actor, &moves[at], targets, dice, events),
            },
            (Step::ChooseTarget(at), Choice::Creature(target)) => {
                self.act(actor, &moves[at], vec![target], dice, events)
            }
            _ => {}
        }
    }

    /// Durations count down at their causer's place in the order, even if it is Downed or gone.
    fn next_turn(&mut self, dice: &mut dyn Dice, events: &mut Vec<Event>) {
        let Some(fight) = &mut self.fight else { return };
        fight.now = (fight.now + 1) % fight.order.len();
        (fight.round, fight.turn) = (fight.round + u32::from(fight.now == 0), Turn::default());
        let (actor, round) = (fight.order[fight.now], fight.round);
        let goes_on = |causer: usize, rounds: &mut u8| {
            *rounds -= u8::from(causer == actor);
            *rounds > 0
        };
        fight.hazards.retain_mut(|hazard| goes_on(hazard.causer, &mut hazard.rounds));
        self.creatures.iter_mut().for_each(|creature| {
            creature.conditions.retain_mut(|condition| goes_on(condition.causer, &mut condition.rounds))
        });
        if let Creature { name, seat, downed: false, class, .. } = self.creatures[actor].clone() {
            events.push(Event::TurnBegan { who: name, round, is_hero: seat.is_some() || !self.bot_runs_enemies });
            self.suffer_hazards(actor, dice, events);
            let is_standing = self.creatures[actor].health > 0;
            class
                .abilities
                .iter()
                .filter(|ability| ability.action == Action::Automatic && is_standing)
                .for_each(|ability| self.affect(actor, actor, ability, dice, events));
        }
        self.judge(events);
    }
}
