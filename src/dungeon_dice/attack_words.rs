//! What an attack would do, in words, and why one would do nothing.

use itertools::Itertools;

use super::ability::Crest;
use super::field::{Square, rival};
use super::piece::{DuelPiece, Reaction};
use super::rules::Duel;
use crate::game::Label;

const MOST_FUTILE_TOLD: usize = 2;

fn why_powerless(attacker: &DuelPiece, target: &DuelPiece) -> String {
    let (own, other) = (attacker.die.kind, target.die.kind);
    if other.beats(own) { format!("{other} beats {own}") } else { "its ATK is 0".to_owned() }
}

impl Duel {
    /// Adds what the attack does if it is not guarded, and warns if a guard would hurt the attacker.
    pub(super) fn attack_label(&self, label: Label, attacker: Square, target: Square, extra: u8) -> Label {
        let (Some(attacker), Some(target)) = (self.piece(attacker), self.piece(target)) else {
            let is_last = self.side(rival(self.active)).life == 1;
            return label.with_facts(&[if is_last { "wins the game" } else { "takes a life point" }.to_owned()]);
        };
        let power = self.power(attacker, target, extra);
        let can_guard = self.reactions(target).contains(&Reaction::Guard);
        let warning = match target.losses(power, Reaction::Guard) {
            (_, recoil @ 1..) if can_guard => Some(format!("if it guards, your monster loses {recoil} HP")),
            _ if power == 0 => Some(format!("it does no harm: {}", why_powerless(attacker, target))),
            _ => None,
        };
        let (odds, rank) =
            if power >= target.hp { ("destroys it".to_owned(), 100) } else { (format!("−{power} HP"), 300) };
        let odds = if can_guard && target.gains_by(power, Reaction::Guard) {
            format!("{odds} unless it guards")
        } else {
            odds
        };
        Label { warning, rank, ..label }.with_facts(&[odds])
    }

    /// Why a monster that stands beside an enemy has no button to attack it.
    pub(super) fn futile_attacks(&self) -> Vec<String> {
        let fresh = self.monsters_of(self.active).filter(|monster| !monster.has_attacked);
        let enemies = self.monsters_of(rival(self.active)).collect_vec();
        let neighbours = fresh.cartesian_product(enemies).filter(|(own, enemy)| own.at.distance(enemy.at) == 1);
        let told = |(own, enemy): (&DuelPiece, &DuelPiece)| {
            Some(format!("No attack by {} can hurt {}: {}.", own.name(), enemy.name(), self.why_harmless(own, enemy)?))
        };
        neighbours.filter_map(told).take(MOST_FUTILE_TOLD).collect()
    }

    fn why_harmless(&self, attacker: &DuelPiece, target: &DuelPiece) -> Option<String> {
        if !self.can_attack(attacker, target) {
            Some("it flies out of reach".to_owned())
        } else if self.crests(attacker.owner, Crest::Attack) == 0 {
            Some("you have no attack crest".to_owned())
        } else if self.power(attacker, target, self.most_extra(attacker)) > 0 {
            None
        } else {
            Some(why_powerless(attacker, target))
        }
    }
}
