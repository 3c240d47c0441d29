//! What a player can choose at each step.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::ability::{Crest, DungeonAbility};
use super::field::{Net, Square, rival};
use super::nudge::{NetNudge, Placements};
use super::piece::{DuelPiece, Reaction};
use super::placing::ON_THE_SHEET;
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
    // The rest are shortcuts, which only save taps.
    Lay(Net),
    Adjust(Net),
    Nudged(NetNudge, Net),
    Walk { from: Square, to: Square },
    // It moves beside the target, and attacks.
    Charge { from: Square, via: Square, target: Square },
}

impl Duel {
    pub fn prompt(&self) -> Option<Prompt<(), DuelChoice>> {
        let seat = self.asked()?;
        if *self.step() == DuelStep::ChooseDice {
            let dice = self.side(seat).pool.iter().enumerate().map(|(at, die)| (DuelChoice::Die(at), 1, &die.name));
            return Some(Prompt::up_to(seat, (), 3, dice).in_full());
        }
        let is_placing = matches!(self.step(), DuelStep::ChooseSite(_) | DuelStep::PreviewNet(..));
        let nets = if is_placing { self.nets() } else { Vec::new() };
        Some(Prompt::one(seat, (), [self.ordinary_choices(&nets)?, self.shortcuts(&nets)].concat()))
    }

    pub(super) fn prompt_for(&self, seat: Seat) -> Option<Prompt<(), DuelChoice>> {
        self.prompt().filter(|prompt| prompt.seat == seat)
    }

    /// The only choice, if no other would change anything. A roll and a net are always the player's own tap.
    pub(super) fn forced_choice(&self) -> Option<DuelChoice> {
        match *self.step() {
            _ if self.outcome.is_some() => None,
            DuelStep::Command => self.ordinary_choices(&[])?.into_iter().exactly_one().ok(),
            DuelStep::AnswerAttack { target, power, .. } => {
                let target = self.piece(target)?;
                let is_worth_asking =
                    self.reactions(target).into_iter().any(|reaction| target.gains_by(power, reaction));
                (!is_worth_asking).then_some(DuelChoice::React(Reaction::None))
            }
            _ => None,
        }
    }

    fn ordinary_choices(&self, nets: &[Net]) -> Option<Vec<DuelChoice>> {
        let (seat, pool) = (self.active, &self.side(self.active).pool);
        Some(match *self.step() {
            DuelStep::ChooseDice => return None,
            DuelStep::ChooseSummon(ref dice) => {
                let distinct = dice.iter().copied().unique_by(|&at| &pool[at].name);
                distinct.map(DuelChoice::Die).chain([DuelChoice::Back]).collect()
            }
            DuelStep::ChooseSite(_) => nets.iter().map(|net| net[0]).unique().map(DuelChoice::Square).collect(),
            DuelStep::PreviewNet(_, shown) => {
                let others = nets.iter().copied().filter(|net| net[0] == shown[0] && *net != shown);
                [DuelChoice::Confirm]
                    .into_iter()
                    .chain(others.map(DuelChoice::Shape))
                    .chain([DuelChoice::Back])
                    .collect()
            }
            DuelStep::Command => {
                let commands = self.monsters_of(seat).flat_map(|monster| self.commands(monster));
                commands.chain([DuelChoice::EndTurn]).collect()
            }
            DuelStep::ChooseSquare(from) => {
                let squares = self.moves(self.piece(from)?).into_iter().map(|(square, _)| square);
                let furthest_first = squares.sorted_by_key(|square| square.distance(Square::master_of(rival(seat))));
                furthest_first.map(DuelChoice::Square).chain([DuelChoice::Back]).collect()
            }
            DuelStep::AnswerAttack { target, .. } => {
                self.reactions(self.piece(target)?).into_iter().map(DuelChoice::React).collect()
            }
        })
    }

    fn shortcuts(&self, nets: &[Net]) -> Vec<DuelChoice> {
        match *self.step() {
            DuelStep::ChooseSite(_) => {
                let shortlist = self.shortlist(nets).into_iter().map(|(_, net)| net).collect_vec();
                let adjustments = shortlist.iter().copied().take(ON_THE_SHEET).map(DuelChoice::Adjust);
                shortlist.iter().copied().map(DuelChoice::Lay).chain(adjustments).collect()
            }
            DuelStep::PreviewNet(_, shown) => {
                let placements = Placements::of(nets);
                // A slide with nowhere to go keeps its place, so that no arrow moves under a thumb.
                let stays = |nudge: NetNudge| nudge.is_a_slide().then_some(shown);
                let nudged = |nudge: NetNudge| {
                    Some(DuelChoice::Nudged(nudge, placements.nudged(shown, nudge).or(stays(nudge))?))
                };
                NetNudge::iter().filter_map(nudged).collect()
            }
            DuelStep::Command => {
                let of_monster = |monster| self.charges(monster).into_iter().chain(self.advance(monster));
                self.monsters_of(self.active).flat_map(of_monster).collect()
            }
            _ => Vec::new(),
        }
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

    /// What a monster could attack now if it stood beside it. The Die Master is first.
    fn quarries(&self, monster: &DuelPiece) -> Vec<Square> {
        if monster.has_attacked || self.crests(monster.owner, Crest::Attack) == 0 {
            return Vec::new();
        }
        let enemies = self.pieces.iter().filter(|enemy| self.can_attack(monster, enemy)).map(|enemy| enemy.at);
        [Square::master_of(rival(monster.owner))].into_iter().chain(enemies).collect()
    }

    /// Fury can add crests to an attack on a monster, but not to one on the Die Master.
    pub(super) fn attacks(&self, monster: &DuelPiece) -> Vec<DuelChoice> {
        let (attacker, mut attacks) = (monster.at, Vec::new());
        for target in self.quarries(monster).into_iter().filter(|target| target.distance(attacker) == 1) {
            let most_extra = if self.piece(target).is_some() { self.most_extra(monster) } else { 0 };
            attacks.extend((0..=most_extra).map(|extra| DuelChoice::Attack { attacker, target, extra }));
        }
        attacks
    }

    pub(super) fn most_extra(&self, monster: &DuelPiece) -> u8 {
        match monster.die.ability {
            Some(DungeonAbility::Fury(most)) => most.min(self.crests(monster.owner, Crest::Attack).saturating_sub(1)),
            _ => 0,
        }
    }

    /// Where it can go without setting off an item.
    fn plain_moves(&self, monster: &DuelPiece) -> Vec<(Square, u8)> {
        self.moves(monster).into_iter().filter(|&(to, _)| self.piece(to).is_none()).collect()
    }

    /// Each goes by the cheapest way.
    pub(super) fn charges(&self, monster: &DuelPiece) -> Vec<DuelChoice> {
        let (from, moves, goal) = (monster.at, self.plain_moves(monster), Square::master_of(rival(monster.owner)));
        let charge = |target: Square| {
            let beside = moves.iter().filter(|(via, _)| via.distance(target) == 1);
            let &(via, _) = beside.min_by_key(|&&(via, cost)| (cost, via.distance(goal)))?;
            Some(DuelChoice::Charge { from, via, target })
        };
        self.quarries(monster).into_iter().filter(|target| target.distance(from) > 1).filter_map(charge).collect()
    }

    /// As near to the enemy Die Master as it can pay to get: by dungeon, if that leads there.
    fn advance(&self, monster: &DuelPiece) -> Option<DuelChoice> {
        let (from, goal) = (monster.at, Square::master_of(rival(monster.owner)));
        let steps = self.field.steps_from(goal, |_| true);
        let far = |square: Square| steps.get(square).flatten().unwrap_or(u8::MAX / 2 + square.distance(goal));
        let (to, _) = self.plain_moves(monster).into_iter().min_by_key(|&(to, cost)| (far(to), cost))?;
        (far(to) < far(from)).then_some(DuelChoice::Walk { from, to })
    }
}
