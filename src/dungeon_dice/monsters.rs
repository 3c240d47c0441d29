//! What monsters and items do on the field: moving, attacking and their abilities.

use itertools::Itertools;

use super::ability::{Crest, DungeonAbility};
use super::field::{Square, rival};
use super::piece::{DuelPiece, Reaction};
use super::rules::{Duel, DuelEvent};
use crate::game::Seat;

impl Duel {
    pub fn piece(&self, at: Square) -> Option<&DuelPiece> {
        self.pieces.iter().find(|piece| piece.at == at)
    }

    pub(super) fn pieces_of(&self, seat: Seat) -> impl Iterator<Item = &DuelPiece> {
        self.pieces.iter().filter(move |piece| piece.owner == seat)
    }

    pub(super) fn monsters_of(&self, seat: Seat) -> impl Iterator<Item = &DuelPiece> {
        self.pieces_of(seat).filter(|piece| piece.is_monster())
    }

    pub(super) fn change(&mut self, at: Square, change: impl FnOnce(&mut DuelPiece)) {
        if let Some(piece) = self.pieces.iter_mut().find(|piece| piece.at == at) {
            change(piece);
        }
    }

    pub(super) fn flies(&self, piece: &DuelPiece) -> bool {
        piece.has(DungeonAbility::Flies) && !self.pieces.iter().any(|other| other.has(DungeonAbility::Grounds))
    }

    pub fn atk(&self, piece: &DuelPiece) -> u8 {
        let rallies = self.pieces.iter().filter(|other| other.has(DungeonAbility::Rally(piece.die.kind))).count() as u8;
        piece.die.atk.saturating_add(piece.extra_atk).saturating_add(10 * rallies)
    }

    pub(super) fn power(&self, attacker: &DuelPiece, target: &DuelPiece, extra_crests: u8) -> u8 {
        let atk = self.atk(attacker).saturating_add(10 * extra_crests);
        atk.saturating_add_signed(attacker.die.kind.edge_over(target.die.kind))
    }

    pub(super) fn can_attack(&self, attacker: &DuelPiece, target: &DuelPiece) -> bool {
        target.owner != attacker.owner
            && target.is_monster()
            && (!self.flies(target) || self.flies(attacker) || attacker.has(DungeonAbility::Archer))
    }

    /// In movement crests.
    pub(super) fn price_of_steps(&self, mover: &DuelPiece, steps: u8) -> u16 {
        let is_slowed = self.pieces.iter().any(|piece| piece.has(DungeonAbility::Slows));
        let step_cost: u16 = match (self.flies(mover), is_slowed) {
            (true, true) => 4,
            (true, false) | (false, true) => 2,
            (false, false) => 1,
        };
        let stride = if let Some(DungeonAbility::Swift(steps)) = mover.die.ability { u16::from(steps) } else { 1 };
        (u16::from(steps) * step_cost).div_ceil(stride)
    }

    /// Each square that a monster can pay to reach, with the price of the cheapest way.
    pub fn moves(&self, mover: &DuelPiece) -> Vec<(Square, u8)> {
        let passes = |other: &DuelPiece| {
            other.is_monster() && (mover.has(DungeonAbility::Tunnels) || self.flies(mover) != self.flies(other))
        };
        let steps = self.field.steps_from(mover.at, |square| self.piece(square).is_none_or(passes));
        let priced = |square: Square| {
            let cost = self.price_of_steps(mover, steps.get(square)??);
            let is_free = self.piece(square).is_none_or(|other| !other.is_monster());
            (is_free && cost <= self.crests(mover.owner, Crest::Movement).into()).then_some((square, cost as u8))
        };
        self.field.squares().filter_map(|(_, square)| priced(square)).collect()
    }

    /// The movement that would take a monster beside a square, whatever is in its way. None if no dungeon leads there.
    pub(super) fn price_to_attack(&self, monster: &DuelPiece, target: Square) -> Option<u16> {
        let steps = self.field.steps_from(monster.at, |_| true);
        let fewest = target.neighbours().filter_map(|beside| steps.get(beside).flatten()).min()?;
        Some(self.price_of_steps(monster, fewest))
    }

    /// Whether it is beside the enemy Die Master, or can pay to get there as things stand.
    pub(super) fn threatens(&self, monster: &DuelPiece) -> bool {
        let master = Square::master_of(rival(monster.owner));
        monster.at.distance(master) == 1 || self.moves(monster).iter().any(|(to, _)| to.distance(master) == 1)
    }

    pub(super) fn move_cost(&self, mover: &DuelPiece, to: Square) -> Option<u8> {
        self.moves(mover).into_iter().find(|&(square, _)| square == to).map(|(_, cost)| cost)
    }

    /// The pieces that a monster can use its ability on now.
    pub(super) fn ability_targets(&self, user: &DuelPiece) -> Vec<Square> {
        let cost = user.die.ability.and_then(DungeonAbility::magic_cost);
        if user.has_used_ability || cost.is_none_or(|cost| cost > self.crests(user.owner, Crest::Magic)) {
            return Vec::new();
        }
        let fits = |other: &&DuelPiece| {
            let (is_enemy, distance) = (other.owner != user.owner, other.at.distance(user.at));
            match user.die.ability {
                Some(DungeonAbility::Bolt { range, .. }) => is_enemy && other.is_monster() && distance <= range,
                Some(DungeonAbility::Destroy { range, .. }) => is_enemy && distance <= range,
                Some(DungeonAbility::Heal { range, .. }) => !is_enemy && other.hp < other.die.hp && distance <= range,
                Some(DungeonAbility::Grow { .. }) => distance == 0,
                _ => false,
            }
        };
        self.pieces.iter().filter(fits).map(|piece| piece.at).collect()
    }

    pub(super) fn reactions(&self, target: &DuelPiece) -> Vec<Reaction> {
        let mut reactions = Vec::new();
        if self.crests(target.owner, Crest::Defence) > 0 {
            reactions.push(Reaction::Guard);
        }
        if let Some(DungeonAbility::Ward { crest, cost, .. }) = target.die.ability
            && self.crests(target.owner, crest) >= cost
        {
            reactions.push(Reaction::Ward);
        }
        reactions.push(Reaction::None);
        reactions
    }

    pub(super) fn hurt(&mut self, at: Square, amount: u8, events: &mut Vec<DuelEvent>) {
        if amount == 0 {
            return;
        }
        let Some(piece) = self.piece(at).cloned() else { return };
        let left = piece.hp.saturating_sub(amount);
        self.quiet_turns = 0;
        self.change(at, |piece| piece.hp = left);
        self.pieces.retain(|other| other.at != at || other.hp > 0);
        events.push(DuelEvent::Hurt { piece, amount, left });
    }

    fn sharpen(&mut self, at: Square, amount: u8) {
        self.change(at, |piece| piece.extra_atk = piece.extra_atk.saturating_add(amount));
    }

    fn heal(&mut self, at: Square, amount: u8) {
        self.change(at, |piece| piece.hp = piece.hp.saturating_add(amount).min(piece.die.hp));
    }

    pub(super) fn walk(&mut self, from: Square, to: Square, events: &mut Vec<DuelEvent>) {
        let Some(mover) = self.piece(from).cloned() else { return };
        let Some(cost) = self.move_cost(&mover, to) else { return };
        self.pay(mover.owner, Crest::Movement, cost);
        let item = self.pieces.extract_if(.., |piece| piece.at == to).next();
        self.change(from, |piece| piece.at = to);
        events.push(DuelEvent::Moved { piece: mover.clone(), to, cost });
        if let Some(item) = item {
            self.set_off(&item, &mover, events);
        }
    }

    /// `mover` is as it was before it stepped on the item.
    fn set_off(&mut self, item: &DuelPiece, mover: &DuelPiece, events: &mut Vec<DuelEvent>) {
        events.push(DuelEvent::Ability { user: item.clone(), on: None });
        match item.die.ability {
            Some(DungeonAbility::Restores(amount)) => self.heal(item.at, amount),
            Some(DungeonAbility::Harms(amount)) => self.hurt(item.at, amount, events),
            Some(DungeonAbility::Sharpens(amount)) => self.sharpen(item.at, amount),
            Some(DungeonAbility::Repels) => self.change(item.at, |piece| piece.at = mover.at),
            Some(DungeonAbility::Drains(crest)) => self.pay(mover.owner, crest, 1),
            Some(DungeonAbility::Explodes) => {
                for at in self.pieces.iter().map(|piece| piece.at).collect_vec() {
                    self.hurt(at, u8::MAX, events);
                }
            }
            _ => {}
        }
    }

    pub(super) fn use_ability(&mut self, user: Square, target: Square, events: &mut Vec<DuelEvent>) {
        let Some(user) = self.piece(user).cloned() else { return };
        events.push(DuelEvent::Ability { user: user.clone(), on: self.piece(target).cloned() });
        self.change(user.at, |piece| piece.has_used_ability = true);
        if let Some(cost) = user.die.ability.and_then(DungeonAbility::magic_cost) {
            self.pay(user.owner, Crest::Magic, cost);
        }
        match user.die.ability {
            Some(DungeonAbility::Bolt { amount, .. }) => self.hurt(target, amount, events),
            Some(DungeonAbility::Heal { amount, .. }) => self.heal(target, amount),
            Some(DungeonAbility::Grow { amount, .. }) => self.sharpen(target, amount),
            Some(DungeonAbility::Destroy { .. }) => self.hurt(target, u8::MAX, events),
            _ => {}
        }
    }

    /// What a piece's ability does as it is summoned.
    pub(super) fn arrive(&mut self, piece: &DuelPiece, events: &mut Vec<DuelEvent>) {
        match piece.die.ability {
            Some(DungeonAbility::Bounty { crest, count }) => self.bank(piece.owner, crest, count),
            Some(DungeonAbility::Mend(amount)) => {
                for ally in self.pieces_of(piece.owner).map(|ally| ally.at).collect_vec() {
                    self.heal(ally, amount);
                }
            }
            Some(DungeonAbility::Gate) => {
                self.pieces.retain(|other| other.at != piece.at);
                self.field.gates.push(piece.at);
            }
            _ => return,
        }
        events.push(DuelEvent::Ability { user: piece.clone(), on: None });
    }

    /// Whether it is the head of the five-part set, and four different limbs stand.
    pub(super) fn completes_the_set(&self, piece: &DuelPiece) -> bool {
        piece.has(DungeonAbility::Head) && self.limbs_of(piece.owner).len() >= 4
    }

    /// The names of the different limbs that stand.
    pub(super) fn limbs_of(&self, seat: Seat) -> Vec<&String> {
        let limbs = self.pieces_of(seat).filter(|ally| ally.has(DungeonAbility::Limb));
        limbs.map(|limb| &limb.die.name).unique().collect()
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
