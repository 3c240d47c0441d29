//! The turn of Dungeon Dice Monsters, and how a game ends. `Duel` and `Step` are a file format.

use std::cmp::Ordering;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::field::{Field, Net, Square};
use super::pieces::{Piece, Reply};
use super::set::{Ability, Crest, Die, Type};
use crate::game::{Dice, Numbered, Outcome, Prompt, Refusal, Seat};

pub const MOST_SUMMONS: usize = 10;
const MOST_CRESTS: u8 = 99;
const MOST_QUIET_TURNS: u32 = 100;

pub fn rival(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub pool: Vec<Die>,
    pub summoned: Vec<Die>,
    pub crests: [u8; 5],
    pub life: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    pub sides: [Side; 2],
    pub field: Field,
    pub pieces: Vec<Piece>,
    pub active: Seat,
    pub turn: u32,
    /// Turns since the last summon or loss of HP or life, this one included.
    pub quiet_turns: u32,
    /// The one step that is waiting.
    pub steps: [Step; 1],
    pub outcome: Option<Outcome>,
}

/// Dice are named by their place in the active pool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Step {
    ChooseDice,
    ChooseSummon(Vec<usize>),
    ChooseSite(usize),
    PreviewNet(usize, Net),
    Command,
    ChooseSquare(Square),
    AnswerAttack { attacker: Square, target: Square, power: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Die(usize),
    Square(Square),
    Shape(Net),
    Confirm,
    Back,
    Move(Square),
    Attack { attacker: Square, target: Square, extra: u8 },
    Use { user: Square, target: Square },
    Reply(Reply),
    EndTurn,
}

#[derive(Clone, Debug)]
pub enum Event {
    TurnBegan(u32, Seat),
    Rolled(Seat, Vec<(Die, u8)>),
    NoRoom,
    Previewed,
    Summoned(Piece),
    Moved { piece: Piece, to: Square, cost: u8 },
    Attacked { attacker: Piece, target: Piece, power: u8 },
    Replied(Reply),
    Hurt { piece: Piece, amount: u8, left: u8 },
    Ability { user: Piece, on: Option<Piece> },
    MasterHit { attacker: Piece, left: u8 },
    SetComplete,
    DeadPosition,
}

impl Duel {
    pub fn new(pools: [Vec<Die>; 2], with_obstacles: bool, dice: &mut dyn Dice, events: &mut Vec<Event>) -> Self {
        let sides = pools.map(|pool| Side { pool, summoned: Vec::new(), crests: [0; 5], life: 3 });
        let active = Seat(dice.roll(&Numbered("Who starts", 2)));
        events.push(Event::TurnBegan(1, active));
        Self {
            sides,
            field: Field::new(with_obstacles),
            pieces: Vec::new(),
            active,
            turn: 1,
            quiet_turns: 1,
            steps: [Step::ChooseDice],
            outcome: None,
        }
    }

    pub fn step(&self) -> &Step {
        &self.steps[0]
    }

    pub fn side(&self, seat: Seat) -> &Side {
        &self.sides[seat.index()]
    }

    pub fn crests(&self, seat: Seat, crest: Crest) -> u8 {
        self.side(seat).crests[crest as usize]
    }

    pub(super) fn bank(&mut self, seat: Seat, crest: Crest, count: u8) {
        self.sides[seat.index()].crests[crest as usize] =
            self.crests(seat, crest).saturating_add(count).min(MOST_CRESTS);
    }

    pub(super) fn pay(&mut self, seat: Seat, crest: Crest, count: u8) {
        self.sides[seat.index()].crests[crest as usize] = self.crests(seat, crest).saturating_sub(count);
    }

    pub fn asked(&self) -> Option<Seat> {
        self.outcome
            .is_none()
            .then(|| if matches!(self.step(), Step::AnswerAttack { .. }) { rival(self.active) } else { self.active })
    }

    /// The nets that could be laid, those that reach furthest toward the enemy first.
    pub fn nets(&self) -> Vec<Net> {
        let goal = Square::master_of(rival(self.active));
        let reach = |net: &Net| (net.iter().map(|square| square.distance(goal)).min(), net[0].distance(goal));
        self.field.placements(self.active).into_iter().sorted_by_cached_key(reach).collect()
    }

    pub fn prompt(&self) -> Option<Prompt<(), Choice>> {
        let (seat, pool) = (self.asked()?, &self.side(self.active).pool);
        let choices: Vec<Choice> = match *self.step() {
            Step::ChooseDice => {
                return Some(
                    Prompt::up_to(
                        seat,
                        (),
                        3,
                        pool.iter().enumerate().map(|(at, die)| (Choice::Die(at), 1, &die.name)),
                    )
                    .in_full(),
                );
            }
            Step::ChooseSummon(ref dice) => {
                dice.iter().unique_by(|&&at| &pool[at].name).map(|&at| Choice::Die(at)).chain([Choice::Back]).collect()
            }
            Step::ChooseSite(_) => self.nets().iter().map(|net| net[0]).unique().map(Choice::Square).collect(),
            Step::PreviewNet(_, shown) => {
                let others =
                    self.nets().into_iter().filter(|net| net[0] == shown[0] && *net != shown).map(Choice::Shape);
                [Choice::Confirm].into_iter().chain(others).chain([Choice::Back]).collect()
            }
            Step::Command => self
                .pieces
                .iter()
                .filter(|piece| piece.owner == seat && piece.is_monster())
                .flat_map(|piece| self.commands(piece))
                .chain([Choice::EndTurn])
                .collect(),
            Step::ChooseSquare(from) => {
                let moves = self.moves(self.piece(from)?).into_iter().map(|(square, _)| square);
                moves
                    .sorted_by_key(|square| square.distance(Square::master_of(rival(seat))))
                    .map(Choice::Square)
                    .chain([Choice::Back])
                    .collect()
            }
            Step::AnswerAttack { target, .. } => {
                self.replies(self.piece(target)?).into_iter().map(Choice::Reply).collect()
            }
        };
        Some(Prompt::one(seat, (), choices))
    }

    fn commands(&self, monster: &Piece) -> Vec<Choice> {
        let (attacker, crests) =
            (monster.at, if monster.has_attacked { 0 } else { self.crests(monster.owner, Crest::Attack) });
        let fury = if let Some(Ability::Fury(most)) = monster.die.ability { most } else { 0 };
        let enemies = self
            .pieces
            .iter()
            .filter(|other| self.can_attack(monster, other))
            .flat_map(|other| (0..=fury).map(|extra| (other.at, extra)));
        let targets = [(Square::master_of(rival(monster.owner)), 0)]
            .into_iter()
            .chain(enemies)
            .filter(|&(target, extra)| target.distance(attacker) == 1 && extra < crests);
        let uses = self.ability_targets(monster).into_iter().map(|target| Choice::Use { user: attacker, target });
        targets
            .map(|(target, extra)| Choice::Attack { attacker, target, extra })
            .chain(uses)
            .chain((!self.moves(monster).is_empty()).then_some(Choice::Move(attacker)))
            .collect()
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
        let prompt = self.prompt_for(seat).ok_or_else(|| Refusal::new("The game is not waiting for you."))?;
        prompt.check(picks)?;
        self.apply(&picks.iter().map(|&pick| prompt.offers[pick].choice).collect_vec(), dice, events);
        // A roll is always the player's own tap, even when the three dice are a foregone choice.
        while let Some(prompt) =
            self.prompt().filter(|prompt| prompt.offers.len() == 1 && *self.step() != Step::ChooseDice)
        {
            self.apply(&[prompt.offers[0].choice], dice, events);
        }
        Ok(())
    }

    fn apply(&mut self, choices: &[Choice], dice: &mut dyn Dice, events: &mut Vec<Event>) {
        let piece = |duel: &Self, at: Square| duel.piece(at).cloned();
        let step = std::mem::replace(&mut self.steps[0], Step::Command);
        let next = match (step, choices[0]) {
            (Step::ChooseDice, _) => self.roll(choices, dice, events),
            (Step::ChooseSummon(_), Choice::Die(die)) | (Step::PreviewNet(die, _), Choice::Back) => {
                Some(Step::ChooseSite(die))
            }
            (Step::ChooseSite(die), Choice::Square(site)) => {
                self.nets().into_iter().find(|net| net[0] == site).map(|net| Step::PreviewNet(die, net))
            }
            (Step::PreviewNet(die, _), Choice::Shape(net)) => Some(Step::PreviewNet(die, net)),
            (Step::PreviewNet(die, net), Choice::Confirm) => self.summon(die, net, events),
            (_, Choice::Move(from)) => Some(Step::ChooseSquare(from)),
            (Step::ChooseSquare(from), Choice::Square(to)) => piece(self, from).and_then(|mover| {
                let cost = self.move_cost(&mover, to)?;
                self.walk(&mover, to, cost, events);
                None
            }),
            (_, Choice::Attack { attacker, target, extra }) => {
                piece(self, attacker).and_then(|attacker| self.attack(attacker, target, extra, events))
            }
            (Step::AnswerAttack { attacker, target, power }, Choice::Reply(reply)) => {
                piece(self, target).and_then(|target| self.strike(attacker, &target, power, reply, events))
            }
            (_, Choice::Use { user, target }) => piece(self, user).and_then(|user| {
                self.use_ability(&user, target, events);
                None
            }),
            (_, Choice::EndTurn) => self.end_turn(events),
            _ => None,
        };
        events.extend(matches!(next, Some(Step::ChooseSite(_) | Step::PreviewNet(..))).then_some(Event::Previewed));
        self.steps = [next.unwrap_or(Step::Command)];
    }

    fn roll(&mut self, choices: &[Choice], dice: &mut dyn Dice, events: &mut Vec<Event>) -> Option<Step> {
        let (seat, pool) = (self.active, self.side(self.active).pool.clone());
        let rolled = choices
            .iter()
            .filter_map(|&choice| if let Choice::Die(at) = choice { Some((at, dice.roll(&pool[at]))) } else { None })
            .collect_vec();
        events.push(Event::Rolled(seat, rolled.iter().map(|&(at, face)| (pool[at].clone(), face)).collect()));
        rolled
            .iter()
            .filter_map(|&(at, face)| pool[at].face(face))
            .for_each(|(count, crest)| self.bank(seat, crest, count));
        let summons =
            rolled.iter().filter(|&&(at, face)| pool[at].face(face).is_none()).map(|&(at, _)| at).collect_vec();
        let matched = summons
            .iter()
            .copied()
            .filter(|&at| summons.iter().any(|&other| other != at && pool[other].level == pool[at].level))
            .collect_vec();
        if matched.is_empty() || self.side(seat).summoned.len() >= MOST_SUMMONS {
            return None;
        }
        let has_room = !self.field.placements(seat).is_empty();
        events.extend((!has_room).then_some(Event::NoRoom));
        has_room.then_some(Step::ChooseSummon(matched))
    }

    fn summon(&mut self, die: usize, net: Net, events: &mut Vec<Event>) -> Option<Step> {
        let side = &mut self.sides[self.active.index()];
        let piece = Piece::new(self.active, side.pool.remove(die), net[0]);
        side.summoned.push(piece.die.clone());
        self.field.dungeon.push((self.active, net));
        self.pieces.push(piece.clone());
        self.quiet_turns = 0;
        events.push(Event::Summoned(piece.clone()));
        if self.arrive(&piece, events) {
            events.push(Event::SetComplete);
            self.outcome = Some(Outcome::Won(self.active));
        }
        None
    }

    fn attack(&mut self, attacker: Piece, at: Square, extra: u8, events: &mut Vec<Event>) -> Option<Step> {
        self.pay(self.active, Crest::Attack, 1 + extra);
        self.change(attacker.at, |piece| piece.has_attacked = true);
        if let Some(target) = self.piece(at).cloned() {
            let (power, from) = (self.power(&attacker, &target, extra), attacker.at);
            events.push(Event::Attacked { attacker, target, power });
            return Some(Step::AnswerAttack { attacker: from, target: at, power });
        }
        let life = &mut self.sides[rival(self.active).index()].life;
        *life -= 1;
        events.push(Event::MasterHit { attacker, left: *life });
        self.outcome = (*life == 0).then_some(Outcome::Won(self.active));
        self.quiet_turns = 0;
        None
    }

    fn strike(
        &mut self,
        attacker: Square,
        target: &Piece,
        power: u8,
        reply: Reply,
        events: &mut Vec<Event>,
    ) -> Option<Step> {
        match (reply, target.die.ability) {
            (Reply::Guard, _) => self.pay(target.owner, Crest::Defence, 1),
            (Reply::Ward, Some(Ability::Ward { crest, cost, .. })) => self.pay(target.owner, crest, cost),
            _ => {}
        }
        events.push(Event::Replied(reply));
        let (dealt, recoil) = Self::losses(target, power, reply);
        self.hurt(target.at, dealt, events);
        self.hurt(attacker, recoil, events);
        None
    }

    pub fn can_ever_summon(&self, seat: Seat) -> bool {
        let side = self.side(seat);
        side.summoned.len() < MOST_SUMMONS
            && !side.pool.iter().map(|die| die.level).all_unique()
            && !self.field.placements(seat).is_empty()
    }

    fn end_turn(&mut self, events: &mut Vec<Event>) -> Option<Step> {
        if self.quiet_turns >= MOST_QUIET_TURNS
            || !(self.has_contact() || Seat::first(2).any(|seat| self.can_ever_summon(seat)))
        {
            let standing = |side: &Side| {
                let monsters = |fits: &dyn Fn(u8) -> bool| {
                    side.summoned.iter().filter(|die| die.kind != Type::Item && fits(die.level)).count()
                };
                (side.life, monsters(&|_| true), [4, 3, 2].map(|wanted| monsters(&|level| level == wanted)))
            };
            events.push(Event::DeadPosition);
            self.outcome = Some(match standing(&self.sides[0]).cmp(&standing(&self.sides[1])) {
                Ordering::Greater => Outcome::Won(Seat(0)),
                Ordering::Less => Outcome::Won(Seat(1)),
                Ordering::Equal => Outcome::Drawn,
            });
            return None;
        }
        self.pieces.iter_mut().for_each(|piece| (piece.has_attacked, piece.has_used_ability) = (false, false));
        (self.active, self.turn, self.quiet_turns) = (rival(self.active), self.turn + 1, self.quiet_turns + 1);
        events.push(Event::TurnBegan(self.turn, self.active));
        Some(Step::ChooseDice)
    }
}
