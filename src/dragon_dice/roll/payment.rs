//! Whether a roll's magic can pay for a list of spells.
//!
//! Colours and doubling are never chosen by the player: a list is affordable if any choice pays for it.

use std::collections::BTreeSet;

use itertools::Itertools;
use smallvec::SmallVec;

use super::magic::{MagicPoints, Origin, PointGroup, Price};
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Elements, Species};

/// The steps of a budget that it takes to weigh one group of points against one price.
const WEIGHING_COST: usize = 4;
/// The steps that it takes to remember a dead end. This also bounds their memory.
const DEAD_END_COST: usize = 5_000;

impl MagicPoints {
    /// Once the budget has run out, nothing is paid for.
    pub fn pays(&self, prices: &[Price], budget: &Budget) -> bool {
        // Most questions are of one spell that all the dice may pay for, and need no search.
        if let [Price { points, colours, mixed: false, species }] = *prices
            && species.is_none_or(|species| self.groups.iter().all(|group| group.species.contains(species)))
        {
            return budget.spend(WEIGHING_COST * self.groups.len()).is_ok()
                && (colours & self.colours()).iter().any(|colour| self.most(colour) >= points);
        }
        let due: usize = prices.iter().map(|price| usize::from(price.points)).sum();
        if due > self.most_in_all() {
            return false;
        }
        Payment { magic: self, budget, owed: SmallVec::new(), dead_ends: BTreeSet::new() }.pays(prices)
    }

    fn points_where(&self, is_counted: impl Fn(&PointGroup) -> bool) -> u16 {
        self.groups.iter().filter(|group| is_counted(group)).map(|group| group.points).sum()
    }

    /// No list can cost more.
    pub fn most_in_all(&self) -> usize {
        let safe = self.points_where(|group| group.origin == Origin::Safe);
        let plain = self.points_where(|group| group.origin == Origin::Plain).min(self.plain_limit);
        let ids = self.points_where(|group| group.origin == Origin::Id).min(self.id_limit);
        let doubled = self.points_where(|group| !group.doubled.is_empty()).min(self.id_limit);
        [safe, plain, ids, doubled].into_iter().map(usize::from).sum()
    }
}

/// How many prices are still to be given a colour, and what is owed for the others.
type Progress = (usize, Vec<(Elements, Option<Species>, u16)>);

/// The search for a way to pay.
struct Payment<'a> {
    magic: &'a MagicPoints,
    budget: &'a Budget,
    /// The prices whose colour is settled, merged where alike.
    owed: SmallVec<[Price; 8]>,
    /// Many orders of colours come to the same debts, and none is tried twice.
    dead_ends: BTreeSet<Progress>,
}

impl Payment<'_> {
    /// Settles the colour of each price in turn.
    fn pays(&mut self, prices: &[Price]) -> bool {
        let Some((&price, rest)) = prices.split_first() else { return self.is_covered() };
        let usable = price.colours & self.magic.colours();
        if price.mixed || usable.len() == 1 {
            return self.pays_with(Price { colours: usable, ..price }, |payment| payment.pays(rest));
        }
        if !self.dead_ends.is_empty() && self.dead_ends.contains(&self.progress(rest)) {
            return false;
        }
        let pays_the_rest = |payment: &mut Self| (rest.is_empty() || payment.is_covered()) && payment.pays(rest);
        let is_paid =
            usable.iter().any(|colour| self.pays_with(Price { colours: colour.into(), ..price }, pays_the_rest));
        if !is_paid && !rest.is_empty() && self.budget.spend(DEAD_END_COST).is_ok() {
            self.dead_ends.insert(self.progress(rest));
        }
        is_paid
    }

    fn progress(&self, rest: &[Price]) -> Progress {
        (rest.len(), self.owed.iter().map(|price| (price.colours, price.species, price.points)).sorted().collect())
    }

    /// Tries the rest of the search with this price owed too.
    fn pays_with(&mut self, price: Price, rest: impl Fn(&mut Self) -> bool) -> bool {
        let alike = self.owed.iter().position(|other| (other.colours, other.species) == (price.colours, price.species));
        match alike {
            Some(at) => self.owed[at].points += price.points,
            None => self.owed.push(price),
        }
        let is_paid = rest(self);
        match alike {
            Some(at) => self.owed[at].points -= price.points,
            None => _ = self.owed.pop(),
        }
        is_paid
    }

    fn is_covered(&self) -> bool {
        let magic = self.magic;
        let is_hopeless = |price: &Price| price.points > price.colours.iter().map(|colour| magic.most(colour)).sum();
        self.budget.spend(100 + 4 * WEIGHING_COST * magic.groups.len() * self.owed.len()).is_ok()
            && !self.owed.iter().any(is_hopeless)
            && self.doubles_to_cover(&mut SmallVec::from_slice(&magic.groups), magic.id_limit, 0)
    }

    /// The colours in which something is owed that these points may go to.
    fn wanted_from(&self, group: &PointGroup) -> Elements {
        self.owed
            .iter()
            .filter(|price| group.can_pay(**price))
            .fold(Elements::empty(), |all, price| all | price.colours)
    }

    /// Tries each way to commit ID points to a colour that doubles them, from `groups[first]` on.
    fn doubles_to_cover(&self, groups: &mut SmallVec<[PointGroup; 16]>, id_limit: u16, first: usize) -> bool {
        if self.budget.spend(WEIGHING_COST * groups.len() * self.owed.len()).is_err() {
            return false;
        }

        let mut doubled = (first..groups.len()).filter(|&at| !groups[at].doubled.is_empty());
        let next =
            doubled.find_map(|at| Some((at, (groups[at].doubled & self.wanted_from(&groups[at])).iter().next()?)));
        // Most lists that cannot be paid fail here, and not after every way of doubling has been tried.
        if !self.could_be_enough(groups, id_limit, next.is_some()) {
            return false;
        }
        let Some((at, colour)) = next else { return true };
        let before = groups[at];
        let colours = if self.magic.doubles_divide { before.doubled } else { colour.into() };
        let need: u16 =
            self.owed.iter().filter(|price| !price.colours.is_disjoint(colours)).map(|price| price.points).sum();
        let most = before.points.min(id_limit).min(need.div_ceil(2));
        let all_ids_count = id_limit >= self.magic.points_where(|group| group.origin == Origin::Id);
        // With no other use for the points, there is nothing to weigh.
        let least =
            if all_ids_count && colours.is_superset(before.colours & self.wanted_from(&before)) { most } else { 0 };
        (least..=most).rev().any(|committed| {
            groups[at] = PointGroup { points: before.points - committed, doubled: before.doubled - colours, ..before };
            groups.push(PointGroup {
                points: 2 * committed,
                origin: Origin::Safe,
                colours,
                doubled: Elements::empty(),
                ..before
            });
            let is_covered =
                self.doubles_to_cover(groups, if all_ids_count { id_limit } else { id_limit - committed }, at);
            groups.pop();
            groups[at] = before;
            is_covered
        })
    }

    /// Hall's condition: every set of prices can reach at least as many points as it costs.
    ///
    /// While points `may_double`, each counts twice for every set, so only a no is sure.
    fn could_be_enough(&self, groups: &[PointGroup], id_limit: u16, may_double: bool) -> bool {
        let sets = 2_usize.saturating_pow(self.owed.len() as u32);
        if self.budget.spend(sets.saturating_mul(2 * groups.len() + self.owed.len())).is_err() {
            return false;
        }
        let payable = |group: PointGroup| -> usize {
            self.owed.iter().positions(|price| group.can_pay(*price)).map(|at| 1 << at).sum()
        };
        // The prices that each group can pay, and those that it could pay double.
        let reach = |&group: &PointGroup| {
            let doubly = if may_double { payable(PointGroup { colours: group.doubled, ..group }) } else { 0 };
            (payable(group) | doubly, doubly)
        };
        let reaches: SmallVec<[(usize, usize); 16]> = groups.iter().map(reach).collect();
        (1..sets).all(|set| {
            let (mut by_origin, mut doubled) = ([0; 3], 0);
            for (group, (singly, doubly)) in groups.iter().zip(&reaches) {
                if singly & set != 0 {
                    by_origin[group.origin as usize] += group.points;
                }
                if doubly & set != 0 {
                    doubled += group.points;
                }
            }
            let [plain, ids, safe] = by_origin;
            let prices = self.owed.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
            let due: u16 = prices.map(|(_, price)| price.points).sum();
            plain.min(self.magic.plain_limit) + ids.min(id_limit) + doubled.min(id_limit) + safe >= due
        })
    }
}
