//! What monsters and items do on the field: moving, attacking and their abilities.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::field::Square;
use super::rules::{Duel, Event, rival};
use super::set::{Ability, Crest, Die, Type};
use crate::game::Seat;

const TYPE_EDGE: u8 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub owner: Seat,
    pub die: Die,
    pub at: Square,
    pub hp: u8,
    pub extra_atk: u8,
    pub has_attacked: bool,
    pub has_used_ability: bool,
}

impl Piece {
    pub fn new(owner: Seat, die: Die, at: Square) -> Self {
        Self { owner, hp: die.hp, die, at, extra_atk: 0, has_attacked: false, has_used_ability: false }
    }

    pub fn is_monster(&self) -> bool {
        self.die.kind != Type::Item
    }

    pub fn has(&self, ability: Ability) -> bool {
        self.die.ability == Some(ability)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Guard,
    Ward,
    None,
}

impl Duel {
    pub fn piece(&self, at: Square) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.at == at)
    }

    pub(super) fn change(&mut self, at: Square, change: impl FnOnce(&mut Piece)) {
        self.pieces.iter_mut().find(|piece| piece.at == at).map(change);
    }

    pub fn flies(&self, piece: &Piece) -> bool {
        piece.has(Ability::Flies) && !self.pieces.iter().any(|other| other.has(Ability::Grounds))
    }

    pub fn atk(&self, piece: &Piece) -> u8 {
        let rallies = self.pieces.iter().filter(|other| other.has(Ability::Rally(piece.die.kind))).count() as u8;
        piece.die.atk.saturating_add(piece.extra_atk).saturating_add(10 * rallies)
    }

    pub fn power(&self, attacker: &Piece, target: &Piece, extra_crests: u8) -> u8 {
        let atk = self.atk(attacker).saturating_add(10 * extra_crests);
        match (attacker.die.kind, target.die.kind) {
            (own, other) if own.beats(other) => atk.saturating_add(TYPE_EDGE),
            (own, other) if other.beats(own) => atk.saturating_sub(TYPE_EDGE),
            _ => atk,
        }
    }

    pub fn can_attack(&self, attacker: &Piece, target: &Piece) -> bool {
        target.owner != attacker.owner
            && target.is_monster()
            && (!self.flies(target) || self.flies(attacker) || attacker.has(Ability::Archer))
    }

    /// Each square that a monster can pay to reach, with the price of the cheapest way.
    pub fn moves(&self, mover: &Piece) -> Vec<(Square, u8)> {
        let passes = |other: &Piece| {
            other.is_monster() && (mover.has(Ability::Tunnels) || self.flies(mover) != self.flies(other))
        };
        let steps = self.field.steps_from(mover.at, |square| self.piece(square).is_none_or(passes));
        let slowed = self.pieces.iter().any(|piece| piece.has(Ability::Slows));
        let stride = if let Some(Ability::Swift(steps)) = mover.die.ability { u16::from(steps) } else { 1 };
        let priced = |square: Square| {
            let cost =
                (u16::from(steps.get(square)??) << u8::from(self.flies(mover)) << u8::from(slowed)).div_ceil(stride);
            let is_free = self.piece(square).is_none_or(|other| !other.is_monster());
            (is_free && cost <= self.crests(mover.owner, Crest::Movement).into()).then_some((square, cost as u8))
        };
        self.field.squares().filter_map(|(_, square)| priced(square)).collect()
    }

    pub(super) fn move_cost(&self, mover: &Piece, to: Square) -> Option<u8> {
        self.moves(mover).into_iter().find(|&(square, _)| square == to).map(|(_, cost)| cost)
    }

    /// The pieces that a monster can use its ability on now.
    pub fn ability_targets(&self, user: &Piece) -> Vec<Square> {
        let fits = |other: &&Piece| {
            let (is_enemy, distance) = (other.owner != user.owner, other.at.distance(user.at));
            let (cost, fits) = match user.die.ability {
                Some(Ability::Bolt { cost, range, .. }) => (cost, is_enemy && other.is_monster() && distance <= range),
                Some(Ability::Destroy { cost, range }) => (cost, is_enemy && distance <= range),
                Some(Ability::Heal { cost, range, .. }) => {
                    (cost, !is_enemy && other.hp < other.die.hp && distance <= range)
                }
                Some(Ability::Grow { cost, .. }) => (cost, distance == 0),
                _ => (0, false),
            };
            fits && !user.has_used_ability && cost <= self.crests(user.owner, Crest::Magic)
        };
        self.pieces.iter().filter(fits).map(|piece| piece.at).collect()
    }

    pub fn replies(&self, target: &Piece) -> Vec<Reply> {
        let wards = matches!(target.die.ability, Some(Ability::Ward { crest, cost, .. }) if self.crests(target.owner, crest) >= cost);
        [(self.crests(target.owner, Crest::Defence) > 0, Reply::Guard), (wards, Reply::Ward), (true, Reply::None)]
            .into_iter()
            .filter(|reply| reply.0)
            .map(|reply| reply.1)
            .collect()
    }

    /// What the target loses, and what the attacker loses.
    pub fn losses(target: &Piece, power: u8, reply: Reply) -> (u8, u8) {
        match (reply, target.die.ability) {
            (Reply::Guard, _) => (power.saturating_sub(target.die.def), target.die.def.saturating_sub(power)),
            (Reply::Ward, Some(Ability::Ward { amount, .. })) => (power.saturating_sub(amount), 0),
            _ => (power, 0),
        }
    }

    pub(super) fn hurt(&mut self, at: Square, amount: u8, events: &mut Vec<Event>) {
        let Some(piece) = self.piece(at).cloned().filter(|_| amount > 0) else { return };
        self.quiet_turns = 0;
        self.change(at, |piece| piece.hp = piece.hp.saturating_sub(amount));
        self.pieces.retain(|other| other.at != at || other.hp > 0);
        events.push(Event::Hurt { left: piece.hp.saturating_sub(amount), piece, amount });
    }

    fn heal(&mut self, at: Square, amount: u8) {
        self.change(at, |piece| piece.hp = piece.hp.saturating_add(amount).min(piece.die.hp));
    }

    pub(super) fn walk(&mut self, mover: &Piece, to: Square, cost: u8, events: &mut Vec<Event>) {
        self.pay(mover.owner, Crest::Movement, cost);
        let item = self.pieces.extract_if(.., |piece| piece.at == to).next();
        self.change(mover.at, |piece| piece.at = to);
        events.push(Event::Moved { piece: mover.clone(), to, cost });
        let Some(item) = item else { return };
        events.push(Event::Ability { user: item.clone(), on: None });
        match item.die.ability {
            Some(Ability::Restores(amount)) => self.heal(to, amount),
            Some(Ability::Harms(amount)) => self.hurt(to, amount, events),
            Some(Ability::Sharpens(amount)) => {
                self.change(to, |piece| piece.extra_atk = piece.extra_atk.saturating_add(amount))
            }
            Some(Ability::Repels) => self.change(to, |piece| piece.at = mover.at),
            Some(Ability::Drains(crest)) => self.pay(mover.owner, crest, 1),
            Some(Ability::Explodes) => self
                .pieces
                .iter()
                .map(|piece| piece.at)
                .collect_vec()
                .into_iter()
                .for_each(|at| self.hurt(at, u8::MAX, events)),
            _ => {}
        }
    }

    pub(super) fn use_ability(&mut self, user: &Piece, target: Square, events: &mut Vec<Event>) {
        events.push(Event::Ability { user: user.clone(), on: self.piece(target).cloned() });
        self.change(user.at, |piece| piece.has_used_ability = true);
        if let Some(
            Ability::Bolt { cost, .. }
            | Ability::Heal { cost, .. }
            | Ability::Grow { cost, .. }
            | Ability::Destroy { cost, .. },
        ) = user.die.ability
        {
            self.pay(user.owner, Crest::Magic, cost);
        }
        match user.die.ability {
            Some(Ability::Bolt { amount, .. }) => self.hurt(target, amount, events),
            Some(Ability::Heal { amount, .. }) => self.heal(target, amount),
            Some(Ability::Grow { amount, .. }) => {
                self.change(target, |piece| piece.extra_atk = piece.extra_atk.saturating_add(amount))
            }
            _ => self.hurt(target, u8::MAX, events),
        }
    }

    /// What happens as a piece appears. Says whether it completes the five-part set.
    pub(super) fn arrive(&mut self, piece: &Piece, events: &mut Vec<Event>) -> bool {
        let allies = self.pieces.iter().filter(|other| other.owner == piece.owner).cloned().collect_vec();
        match piece.die.ability {
            Some(Ability::Bounty { crest, count }) => self.bank(piece.owner, crest, count),
            Some(Ability::Mend(amount)) => allies.iter().for_each(|ally| self.heal(ally.at, amount)),
            Some(Ability::Head) => {
                return allies.iter().filter(|ally| ally.has(Ability::Limb)).unique_by(|limb| &limb.die.name).count()
                    >= 4;
            }
            _ => return false,
        }
        events.push(Event::Ability { user: piece.clone(), on: None });
        false
    }

    /// Whether some monster could still get at a Die Master or an enemy, crests and crowding aside.
    pub(super) fn has_contact(&self) -> bool {
        self.pieces.iter().filter(|piece| piece.is_monster()).any(|monster| {
            let reach = self.field.steps_from(monster.at, |_| true);
            let targets = self
                .pieces
                .iter()
                .filter(|other| self.can_attack(monster, other))
                .map(|other| other.at)
                .chain([Square::master_of(rival(monster.owner))]);
            targets.flat_map(Square::neighbours).any(|square| reach.get(square).flatten().is_some())
        })
    }
}
