//! The turn of Dungeon Dice Monsters, and how a game ends. Each step ends by setting the next, or leaves `Command`.

use std::cmp::Ordering;

use itertools::Itertools;

use super::ability::{Crest, DungeonAbility};
use super::field::{Net, Square, rival};
use super::offers::DuelChoice;
use super::piece::{DuelPiece, Reaction};
use super::rules::{Duel, DuelEvent, DuelStep, Duelist, MOST_SUMMONS};
use super::set::matched;
use crate::game::{Dice, Error, Fault, Outcome, Refusal, Seat};

const MOST_QUIET_TURNS: u32 = 100;
/// A sound game takes only a few, since every turn begins with a roll that its player must ask for.
const MOST_FORCED_STEPS: usize = 20;

impl Duel {
    pub fn answer(
        &mut self,
        seat: Seat,
        picks: &[usize],
        dice: &mut dyn Dice,
        events: &mut Vec<DuelEvent>,
    ) -> Result<(), Error> {
        let prompt = self.prompt_for(seat).ok_or_else(|| Refusal::new("The game is not waiting for you."))?;
        prompt.check(picks)?;
        let choices = picks.iter().map(|&pick| prompt.offers[pick].choice).collect_vec();
        match choices[..] {
            [choice] => self.apply(choice, events),
            _ => self.roll(&choices, dice, events),
        }
        for _ in 0..MOST_FORCED_STEPS {
            let Some(only) = self.forced_choice() else { return Ok(()) };
            self.apply(only, events);
        }
        Err(Fault::asks_nobody(MOST_FORCED_STEPS).into())
    }

    /// Any choice but that of the dice to roll.
    pub(super) fn apply(&mut self, choice: DuelChoice, events: &mut Vec<DuelEvent>) {
        let step = std::mem::replace(&mut self.steps[0], DuelStep::Command);
        match (step, choice) {
            (DuelStep::ChooseSummon(_), DuelChoice::Die(at)) | (DuelStep::PreviewNet(at, _), DuelChoice::Back) => {
                self.steps = [DuelStep::ChooseSite(at)];
            }
            (DuelStep::ChooseSite(at), DuelChoice::Square(site)) => {
                if let Some(net) = self.nets().into_iter().find(|net| net[0] == site) {
                    self.steps = [DuelStep::PreviewNet(at, net)];
                }
            }
            (DuelStep::ChooseSite(at), DuelChoice::Adjust(net))
            | (DuelStep::PreviewNet(at, _), DuelChoice::Shape(net) | DuelChoice::Nudged(_, net)) => {
                self.steps = [DuelStep::PreviewNet(at, net)];
            }
            (DuelStep::ChooseSite(at), DuelChoice::Lay(net)) | (DuelStep::PreviewNet(at, net), DuelChoice::Confirm) => {
                self.summon(at, net, events);
            }
            (_, DuelChoice::Move(from)) => self.steps = [DuelStep::ChooseSquare(from)],
            (DuelStep::ChooseSquare(from), DuelChoice::Square(to)) | (_, DuelChoice::Walk { from, to }) => {
                self.walk(from, to, events);
            }
            (_, DuelChoice::Attack { attacker, target, extra }) => self.attack(attacker, target, extra, events),
            (_, DuelChoice::Charge { from, via, target }) => {
                self.walk(from, via, events);
                self.attack(via, target, 0, events);
            }
            (DuelStep::AnswerAttack { attacker, target, power }, DuelChoice::React(reaction)) => {
                self.strike(attacker, target, power, reaction, events);
            }
            (_, DuelChoice::Use { user, target }) => self.use_ability(user, target, events),
            (_, DuelChoice::EndTurn) => self.end_turn(events),
            _ => {}
        }
        if matches!(self.step(), DuelStep::ChooseSite(_) | DuelStep::PreviewNet(..)) {
            events.push(DuelEvent::Previewed);
        }
    }

    fn roll(&mut self, choices: &[DuelChoice], dice: &mut dyn Dice, events: &mut Vec<DuelEvent>) {
        let (mut rolled, mut summons) = (Vec::new(), Vec::new());
        for &choice in choices {
            let DuelChoice::Die(at) = choice else { continue };
            let chosen = self.side(self.active).pool[at].clone();
            let face = dice.roll(&chosen);
            match chosen.face(face) {
                Some((count, crest)) => self.bank(self.active, crest, count),
                None => summons.push(at),
            }
            rolled.push((chosen, face));
        }
        self.sides[self.active.index()].rolled = rolled.iter().map(|(die, _)| die.clone()).collect();
        self.steps = [DuelStep::Command];
        events.push(DuelEvent::Rolled(self.active, rolled));
        self.offer_summon(&summons, events);
    }

    fn offer_summon(&mut self, summons: &[usize], events: &mut Vec<DuelEvent>) {
        let Duelist { pool, summoned, .. } = self.side(self.active);
        let matched = matched(pool, summons).collect_vec();
        if matched.is_empty() || summoned.len() >= MOST_SUMMONS {
            return;
        }
        if self.field.placements(self.active).next().is_none() {
            events.push(DuelEvent::NoRoom);
        } else {
            self.steps = [DuelStep::ChooseSummon(matched)];
        }
    }

    fn summon(&mut self, die: usize, net: Net, events: &mut Vec<DuelEvent>) {
        let side = &mut self.sides[self.active.index()];
        let piece = DuelPiece::new(self.active, side.pool.remove(die), net[0]);
        side.summoned.push(piece.die.clone());
        self.field.dungeon.push((self.active, net));
        self.pieces.push(piece.clone());
        self.quiet_turns = 0;
        events.push(DuelEvent::Summoned(piece.clone()));
        self.arrive(&piece, events);
        if self.completes_the_set(&piece) {
            events.push(DuelEvent::SetComplete);
            self.outcome = Some(Outcome::Won(self.active));
        }
    }

    fn attack(&mut self, from: Square, at: Square, extra: u8, events: &mut Vec<DuelEvent>) {
        let Some(attacker) = self.piece(from).cloned() else { return };
        self.pay(self.active, Crest::Attack, 1 + extra);
        self.change(from, |piece| piece.has_attacked = true);
        let Some(target) = self.piece(at).cloned() else { return self.hit_master(attacker, events) };
        let power = self.power(&attacker, &target, extra);
        events.push(DuelEvent::Attacked { attacker, target, power });
        self.steps = [DuelStep::AnswerAttack { attacker: from, target: at, power }];
    }

    fn hit_master(&mut self, attacker: DuelPiece, events: &mut Vec<DuelEvent>) {
        let life = &mut self.sides[rival(self.active).index()].life;
        *life -= 1;
        events.push(DuelEvent::MasterHit { attacker, left: *life });
        if *life == 0 {
            self.outcome = Some(Outcome::Won(self.active));
        }
        self.quiet_turns = 0;
    }

    fn strike(&mut self, attacker: Square, at: Square, power: u8, reaction: Reaction, events: &mut Vec<DuelEvent>) {
        let Some(target) = self.piece(at).cloned() else { return };
        match (reaction, target.die.ability) {
            (Reaction::Guard, _) => self.pay(target.owner, Crest::Defence, 1),
            (Reaction::Ward, Some(DungeonAbility::Ward { crest, cost, .. })) => self.pay(target.owner, crest, cost),
            _ => {}
        }
        events.push(DuelEvent::Reacted(target.clone(), reaction));
        let (dealt, recoil) = target.losses(power, reaction);
        self.hurt(at, dealt, events);
        self.hurt(attacker, recoil, events);
    }

    pub(super) fn can_ever_summon(&self, seat: Seat) -> bool {
        let side = self.side(seat);
        side.summoned.len() < MOST_SUMMONS
            && !side.pool.iter().map(|die| die.level).all_unique()
            && self.field.placements(seat).next().is_some()
    }

    fn is_dead(&self) -> bool {
        self.quiet_turns >= MOST_QUIET_TURNS
            || !(self.has_contact() || Seat::first(2).any(|seat| self.can_ever_summon(seat)))
    }

    fn end_turn(&mut self, events: &mut Vec<DuelEvent>) {
        if self.is_dead() {
            events.push(DuelEvent::DeadPosition);
            self.outcome = Some(match standing(&self.sides[0]).cmp(&standing(&self.sides[1])) {
                Ordering::Greater => Outcome::Won(Seat(0)),
                Ordering::Less => Outcome::Won(Seat(1)),
                Ordering::Equal => Outcome::Drawn,
            });
            return;
        }
        for piece in &mut self.pieces {
            (piece.has_attacked, piece.has_used_ability) = (false, false);
        }
        self.active = rival(self.active);
        self.turn += 1;
        self.quiet_turns += 1;
        self.steps = [DuelStep::ChooseDice];
        events.push(DuelEvent::TurnBegan(self.turn, self.active));
    }
}

/// What decides a dead position: life points, then monsters summoned, then their numbers at level 4, 3 and 2.
fn standing(side: &Duelist) -> (u8, usize, [usize; 3]) {
    let of_level = |level: u8| side.monsters_summoned().filter(|die| die.level == level).count();
    (side.life, side.monsters_summoned().count(), [4, 3, 2].map(of_level))
}
