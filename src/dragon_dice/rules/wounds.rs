//! Damage that has killed nothing yet. It adds to later damage on the same army or unit, until the action ends.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::referee::Referee;
use super::{Board, Event, PieceId, Subject};
use crate::dragon_dice::budget::Budget;

impl Board {
    pub fn wounds_of(&self, subject: Subject) -> u16 {
        self.wounds.iter().find(|(wounded, _)| *wounded == subject).map_or(0, |(_, damage)| *damage)
    }

    pub(super) fn set_wounds(&mut self, subject: Subject, damage: u16) {
        self.wounds.retain(|(wounded, _)| *wounded != subject);
        if damage > 0 {
            self.wounds.push((subject, damage));
        }
    }
}

impl Referee<'_> {
    /// Adds damage to what a unit has taken, and says whether that kills it.
    pub(super) fn hurt(&mut self, unit: PieceId, damage: u16) -> bool {
        if damage == 0 {
            return false;
        }
        let subject = Subject::Unit(unit);
        let earlier = self.board.wounds_of(subject);
        let total = earlier.saturating_add(damage);
        if earlier > 0 {
            self.tell(|| Event::AddsUp { subject, earlier, total });
        }
        let dies = total >= self.board.die(unit).health;
        self.board.set_wounds(subject, if dies { 0 } else { total });
        dies
    }

    /// Whether amounts that are taken one after another can leave other units standing than their sum can.
    ///
    /// `wounds` is what is left over from earlier, where the amounts are damage and so add up.
    pub(super) fn can_differ_apart(&self, healths: &[u16], amounts: &[u16], wounds: Option<u16>) -> bool {
        can_differ_apart(healths, amounts, wounds, self.budget)
    }
}

/// How many units there are of each health, from 0 to 4.
type Counts = [u16; 5];

fn health(counts: Counts) -> u16 {
    (0..).zip(counts).map(|(each, count)| each * count).sum()
}

/// What can be left of these units, once as much of an amount has been taken as whole units allow.
fn survivors(units: Counts, amount: u16, budget: &Budget) -> Vec<Counts> {
    let of_health = |each: u16| 0..=units[usize::from(each)].min(amount / each);
    if budget.spend(200 + 10 * (1..=4).map(|each| of_health(each).len()).product::<usize>()).is_err() {
        return Vec::new();
    }
    let losses = itertools::iproduct!(of_health(1), of_health(2), of_health(3), of_health(4));
    let within = losses.map(|(a, b, c, d)| [0, a, b, c, d]).filter(|&lost| health(lost) <= amount);
    let most = within.max_set_by_key(|&lost| health(lost));
    most.into_iter().map(|lost| std::array::from_fn(|each| units[each] - lost[each])).collect()
}

fn can_differ_apart(healths: &[u16], amounts: &[u16], wounds: Option<u16>, budget: &Budget) -> bool {
    let units: Counts =
        std::array::from_fn(|each| healths.iter().filter(|&&own| usize::from(own) == each).count() as u16);
    let outcomes = |amounts: &[u16]| {
        let (mut standing, mut dealt) = (BTreeSet::from([units]), wounds.unwrap_or(0));
        for &amount in amounts {
            dealt = dealt.saturating_add(amount);
            let due = |left: Counts| if wounds.is_some() { dealt - (health(units) - health(left)) } else { amount };
            standing = standing.into_iter().flat_map(|left| survivors(left, due(left), budget)).collect();
        }
        standing
    };
    let together = outcomes(&[amounts.iter().sum()]);
    let rising = amounts.iter().copied().sorted().collect_vec();
    outcomes(&rising) != together || outcomes(&rising.into_iter().rev().collect_vec()) != together
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_blows_differ_from_their_sum_only_where_other_units_can_fall() {
        let can_differ_apart = |healths: &[u16], amounts: &[u16], wounds| {
            can_differ_apart(healths, amounts, wounds, &Budget::of(usize::MAX))
        };
        // 6 takes the 4 and the 2, or both 3s. 3 and 3 take only the 3s.
        assert!(can_differ_apart(&[4, 2, 3, 3], &[3, 3], Some(0)));
        assert!(!can_differ_apart(&[1, 1, 1, 1, 1, 1, 1], &[3, 3], Some(0)));
        // The first 3 is kept as damage, and is lost as a pick of targets.
        assert!(!can_differ_apart(&[4, 4], &[3, 3], Some(0)));
        assert!(can_differ_apart(&[4, 4], &[3, 3], None));
    }
}
