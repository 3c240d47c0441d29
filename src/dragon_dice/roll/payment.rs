//! Whether a roll's magic can pay for a list of spells.
//!
//! Colours and doubling are never chosen by the player: a list is affordable if any choice pays for it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::purse::{Bill, Coins, Mint, Purse};
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Elements, Species};

/// The steps of a budget that it takes to weigh one group of points against one price.
const WEIGHING_COST: usize = 4;
/// The steps that it takes to remember a dead end. This also bounds their memory.
const DEAD_END_COST: usize = 5_000;

impl Purse {
    /// Once the budget has run out, nothing is paid for.
    pub fn pays(&self, bills: &[Bill], budget: &Budget) -> bool {
        let due: usize = bills.iter().map(|bill| usize::from(bill.points)).sum();
        if due > self.most_in_all() {
            return false;
        }
        Payment { purse: self, budget, owed: Vec::with_capacity(bills.len()), dead_ends: BTreeSet::new() }.pays(bills)
    }

    fn points_where(&self, is_counted: impl Fn(&Coins) -> bool) -> u16 {
        self.coins.iter().filter(|coins| is_counted(coins)).map(|coins| coins.points).sum()
    }

    /// No list can cost more.
    fn most_in_all(&self) -> usize {
        let safe = self.points_where(|coins| coins.mint == Mint::Safe);
        let plain = self.points_where(|coins| coins.mint == Mint::Plain).min(self.plain_limit);
        let ids = self.points_where(|coins| coins.mint == Mint::Id).min(self.id_limit);
        let doubled = self.points_where(|coins| !coins.doubled.is_empty()).min(self.id_limit);
        [safe, plain, ids, doubled].into_iter().map(usize::from).sum()
    }
}

/// How many prices are still to be given a colour, and what is owed for the others.
type Progress = (usize, Vec<(Elements, Option<Species>, u16)>);

/// The search for a way to pay.
struct Payment<'a> {
    purse: &'a Purse,
    budget: &'a Budget,
    /// The prices whose colour is settled, merged where alike.
    owed: Vec<Bill>,
    /// Many orders of colours come to the same debts, and none is tried twice.
    dead_ends: BTreeSet<Progress>,
}

impl Payment<'_> {
    /// Settles the colour of each price in turn.
    fn pays(&mut self, bills: &[Bill]) -> bool {
        let Some((&bill, rest)) = bills.split_first() else { return self.is_covered() };
        let usable = bill.colours & self.purse.colours();
        if bill.mixed || usable.len() == 1 {
            return self.pays_with(Bill { colours: usable, ..bill }, |payment| payment.pays(rest));
        }
        if !self.dead_ends.is_empty() && self.dead_ends.contains(&self.progress(rest)) {
            return false;
        }
        let pays_the_rest = |payment: &mut Self| (rest.is_empty() || payment.is_covered()) && payment.pays(rest);
        let is_paid =
            usable.iter().any(|colour| self.pays_with(Bill { colours: colour.into(), ..bill }, pays_the_rest));
        if !is_paid && !rest.is_empty() && self.budget.spend(DEAD_END_COST).is_ok() {
            self.dead_ends.insert(self.progress(rest));
        }
        is_paid
    }

    fn progress(&self, rest: &[Bill]) -> Progress {
        (rest.len(), self.owed.iter().map(|bill| (bill.colours, bill.species, bill.points)).sorted().collect())
    }

    /// Tries the rest of the search with this price owed too.
    fn pays_with(&mut self, bill: Bill, rest: impl Fn(&mut Self) -> bool) -> bool {
        let alike = self.owed.iter().position(|other| (other.colours, other.species) == (bill.colours, bill.species));
        match alike {
            Some(at) => self.owed[at].points += bill.points,
            None => self.owed.push(bill),
        }
        let is_paid = rest(self);
        match alike {
            Some(at) => self.owed[at].points -= bill.points,
            None => _ = self.owed.pop(),
        }
        is_paid
    }

    fn is_covered(&self) -> bool {
        let purse = self.purse;
        let is_hopeless = |bill: &Bill| bill.points > bill.colours.iter().map(|colour| purse.most(colour)).sum();
        self.budget.spend(100 + 4 * WEIGHING_COST * purse.coins.len() * self.owed.len()).is_ok()
            && !self.owed.iter().any(is_hopeless)
            && self.doubles_to_cover(&mut purse.coins.clone(), purse.id_limit, 0)
    }

    /// The colours in which something is owed that these points may go to.
    fn wanted_from(&self, coins: &Coins) -> Elements {
        self.owed.iter().filter(|bill| coins.can_pay(bill)).fold(Elements::empty(), |all, bill| all | bill.colours)
    }

    /// Tries each way to commit ID points to a colour that doubles them, from `coins[first]` on.
    fn doubles_to_cover(&self, coins: &mut Vec<Coins>, id_limit: u16, first: usize) -> bool {
        if self.budget.spend(WEIGHING_COST * coins.len() * self.owed.len()).is_err() {
            return false;
        }
        let mut doubled = (first..coins.len()).filter(|&at| !coins[at].doubled.is_empty());
        let next = doubled.find_map(|at| Some((at, (coins[at].doubled & self.wanted_from(&coins[at])).iter().next()?)));
        let Some((at, colour)) = next else { return self.is_enough(coins, id_limit) };
        let before = coins[at];
        let colours = if self.purse.doubles_divide { before.doubled } else { colour.into() };
        let need: u16 =
            self.owed.iter().filter(|bill| !bill.colours.is_disjoint(colours)).map(|bill| bill.points).sum();
        let most = before.points.min(id_limit).min(need.div_ceil(2));
        let all_ids_count = id_limit >= self.purse.points_where(|coins| coins.mint == Mint::Id);
        // With no other use for the points, there is nothing to weigh.
        let least =
            if all_ids_count && colours.is_superset(before.colours & self.wanted_from(&before)) { most } else { 0 };
        (least..=most).rev().any(|committed| {
            coins[at] = Coins { points: before.points - committed, doubled: before.doubled - colours, ..before };
            coins.push(Coins {
                points: 2 * committed,
                mint: Mint::Safe,
                colours,
                doubled: Elements::empty(),
                ..before
            });
            let is_covered =
                self.doubles_to_cover(coins, if all_ids_count { id_limit } else { id_limit - committed }, at);
            coins.pop();
            coins[at] = before;
            is_covered
        })
    }

    /// Hall's condition: every set of prices can reach at least as many points as it costs.
    fn is_enough(&self, coins: &[Coins], id_limit: u16) -> bool {
        let sets = 2_usize.saturating_pow(self.owed.len() as u32);
        if self.budget.spend(sets.saturating_mul(WEIGHING_COST * (1 + coins.len()) * self.owed.len())).is_err() {
            return false;
        }
        (1..sets).all(|set| {
            let bills = || self.owed.iter().enumerate().filter(move |(n, _)| set >> n & 1 == 1).map(|(_, bill)| bill);
            let mut reach = [0; 3];
            for held in coins.iter().filter(|held| bills().any(|bill| held.can_pay(bill))) {
                reach[held.mint as usize] += held.points;
            }
            let [plain, ids, safe] = reach;
            plain.min(self.purse.plain_limit) + ids.min(id_limit) + safe >= bills().map(|bill| bill.points).sum()
        })
    }
}
