//! What a player can choose at each step.

use itertools::Itertools;

use super::ability::{Crest, DungeonAbility};
use super::field::{Net, Square, rival};
use super::piece::{DuelPiece, Reaction};
use super::rules::{Duel, DuelStep};
use crate::game::{Prompt, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DuelChoice {
    Die(usize),
    Square(Square),
    Shape(Net),
    Confirm,
    Back,
    Move(Square),
    Attack { attacker: Square, target: Square, extra: u8 },
    Use { user: Square, target: Square },
    React(Reaction),
    EndTurn,
}

impl Duel {
    /// The nets that could be laid, those that reach furthest toward the enemy first.
    pub(super) fn nets(&self) -> Vec<Net> {
        let goal = Square::master_of(rival(self.active));
        let reach = |net: &Net| (net.iter().map(|square| square.distance(goal)).min(), net[0].distance(goal));
        self.field.placements(self.active).into_iter().sorted_by_cached_key(reach).collect()
    }

    /// Where a summoned piece could stand.
    pub(super) fn sites(&self) -> impl Iterator<Item = Square> {
        self.nets().into_iter().map(|net| net[0]).unique()
    }

    pub fn prompt(&self) -> Option<Prompt<(), DuelChoice>> {
        let (seat, pool) = (self.asked()?, &self.side(self.active).pool);
        let choices: Vec<DuelChoice> = match *self.step() {
            DuelStep::ChooseDice => {
                let dice = pool.iter().enumerate().map(|(at, die)| (DuelChoice::Die(at), 1, &die.name));
                return Some(Prompt::up_to(seat, (), 3, dice).in_full());
            }
            DuelStep::ChooseSummon(ref dice) => {
                let distinct = dice.iter().copied().unique_by(|&at| &pool[at].name);
                distinct.map(DuelChoice::Die).chain([DuelChoice::Back]).collect()
            }
            DuelStep::ChooseSite(_) => self.sites().map(DuelChoice::Square).collect(),
            DuelStep::PreviewNet(_, shown) => {
                let others = self.nets().into_iter().filter(|net| net[0] == shown[0] && *net != shown);
                [DuelChoice::Confirm]
                    .into_iter()
                    .chain(others.map(DuelChoice::Shape))
                    .chain([DuelChoice::Back])
                    .collect()
            }
            DuelStep::Command => {
                let monsters = self.pieces_of(seat).filter(|piece| piece.is_monster());
                monsters.flat_map(|monster| self.commands(monster)).chain([DuelChoice::EndTurn]).collect()
            }
            DuelStep::ChooseSquare(from) => {
                let squares = self.moves(self.piece(from)?).into_iter().map(|(square, _)| square);
                let furthest_first = squares.sorted_by_key(|square| square.distance(Square::master_of(rival(seat))));
                furthest_first.map(DuelChoice::Square).chain([DuelChoice::Back]).collect()
            }
            DuelStep::AnswerAttack { target, .. } => {
                self.reactions(self.piece(target)?).into_iter().map(DuelChoice::React).collect()
            }
        };
        Some(Prompt::one(seat, (), choices))
    }

    pub(super) fn prompt_for(&self, seat: Seat) -> Option<Prompt<(), DuelChoice>> {
        self.prompt().filter(|prompt| prompt.seat == seat)
    }

    fn commands(&self, monster: &DuelPiece) -> Vec<DuelChoice> {
        let mut commands = self.attacks(monster);
        for target in self.ability_targets(monster) {
            commands.push(DuelChoice::Use { user: monster.at, target });
        }
        if !self.moves(monster).is_empty() {
            commands.push(DuelChoice::Move(monster.at));
        }
        commands
    }

    /// Fury can add crests to an attack on a monster, but not to one on the Die Master.
    fn attacks(&self, monster: &DuelPiece) -> Vec<DuelChoice> {
        let (attacker, crests) = (monster.at, self.crests(monster.owner, Crest::Attack));
        let mut attacks = Vec::new();
        if monster.has_attacked || crests == 0 {
            return attacks;
        }
        let master = Square::master_of(rival(monster.owner));
        if master.distance(attacker) == 1 {
            attacks.push(DuelChoice::Attack { attacker, target: master, extra: 0 });
        }
        let most_extra = match monster.die.ability {
            Some(DungeonAbility::Fury(most)) => most.min(crests - 1),
            _ => 0,
        };
        for enemy in &self.pieces {
            if enemy.at.distance(attacker) == 1 && self.can_attack(monster, enemy) {
                attacks.extend((0..=most_extra).map(|extra| DuelChoice::Attack { attacker, target: enemy.at, extra }));
            }
        }
        attacks
    }
}
