//! The magic that a roll gave, and whether it can pay for a list of spells.
//!
//! Colours and doubling are never chosen by the player: a list is affordable if any choice pays for it.

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

use super::count::Stage;
use super::{Counter, Pool, Situation, Throw};
use crate::dragon_dice::catalog::{Element, Elements, FIVE_ELEMENTS, Kind, Species};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse {
    coins: Vec<Coins>,
    /// How many plain and ID points are left after penalties. The caster loses those that they miss least.
    plain_limit: u16,
    id_limit: u16,
    /// The two points of a doubled ID may go to different colours, as a `v4` holder's may.
    doubles_divide: bool,
}

/// Points that can all be spent in the same ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Coins {
    points: u16,
    mint: Mint,
    colours: Elements,
    /// The colours in which each point is worth two.
    doubled: Elements,
    species: EnumSet<Species>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mint {
    Plain,
    Id,
    /// Out of reach of penalties.
    Safe,
}

/// The price of one spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bill {
    pub points: u16,
    /// Any one of these pays for all of it.
    pub colours: Elements,
    /// The colours may be mixed.
    pub mixed: bool,
    pub species: Option<Species>,
}

impl Purse {
    /// The magic of a magic action. Items can pay for the spells of any species in the `army`.
    pub fn of(counter: &Counter<'_>, throws: &[Throw], army: EnumSet<Species>) -> Self {
        let worth = counter.worth(throws, Kind::Magic);
        let pool = worth.pools[Kind::Magic];
        let survivors = counter.survivors(pool, Kind::Magic, counter.penalty(Kind::Magic, Kind::Magic));
        let id_limit = pool.ids.min(survivors);
        let all_ids_double = counter.doubles(Pool { ids: 1, ..Pool::default() }, Kind::Magic);
        let mut purse =
            Self { coins: Vec::new(), plain_limit: survivors - id_limit, id_limit, doubles_divide: all_ids_double };
        for throw in throws {
            counter.for_each_result(throw, |points, stage, kinds| {
                let mut coins = Coins::of(counter.situation, army, throw, points);
                match stage {
                    _ if !kinds.contains(Kind::Magic) => return,
                    Stage::Plain => coins.mint = Mint::Plain,
                    Stage::Id => {
                        coins.mint = Mint::Id;
                        coins.doubled = if all_ids_double { coins.colours } else { counter.doubled_colours(throw) };
                    }
                    Stage::Sai => {}
                }
                purse.add(coins);
            });
        }
        if let Some(undead) = throws.iter().find(|throw| throw.is(Species::Undead)) {
            purse.add(Coins::of(
                counter.situation,
                army,
                &Throw { attuned: None, ..*undead },
                counter.bone_magic(&worth),
            ));
        }
        purse
    }

    /// The magic of Cantrip faces, each given with its X.
    pub fn of_cantrips(situation: &Situation, cantrips: &[(Throw, u16)], army: EnumSet<Species>) -> Self {
        let mut purse = Self::default();
        for (throw, points) in cantrips {
            let coins = Coins::of(situation, army, throw, *points);
            purse.add(if throw.die.is_burden() { Coins { species: EnumSet::all(), ..coins } } else { coins });
        }
        purse
    }

    fn add(&mut self, coins: Coins) {
        match self.coins.iter_mut().find(|held| Coins { points: coins.points, ..**held } == coins) {
            _ if coins.points == 0 => {}
            Some(held) => held.points += coins.points,
            None => self.coins.push(coins),
        }
    }

    /// The most that could go to one colour, with nothing left for the others.
    pub fn most(&self, colour: Element) -> u16 {
        let sum = |mint: Mint, of: fn(&Coins) -> Elements| -> u16 {
            self.coins
                .iter()
                .filter(|coins| coins.mint == mint && of(coins).contains(colour))
                .map(|coins| coins.points)
                .sum()
        };
        sum(Mint::Safe, |coins| coins.colours)
            + sum(Mint::Plain, |coins| coins.colours).min(self.plain_limit)
            + sum(Mint::Id, |coins| coins.colours).min(self.id_limit)
            + sum(Mint::Id, |coins| coins.doubled).min(self.id_limit)
    }

    pub fn colours(&self) -> Elements {
        self.coins.iter().fold(Elements::empty(), |all, coins| all | coins.colours)
    }

    pub fn pays(&self, bills: &[Bill]) -> bool {
        self.pays_with(&mut Vec::with_capacity(bills.len()), bills)
    }

    /// Settles the colour of each bill in turn. `owed` holds those already settled, merged where alike.
    fn pays_with(&self, owed: &mut Vec<Bill>, bills: &[Bill]) -> bool {
        let Some((bill, rest)) = bills.split_first() else { return self.covers(owed) };
        let usable = bill.colours & self.colours();
        let mut try_colours = |colours: Elements| {
            let alike = owed.iter().position(|other| (other.colours, other.species) == (colours, bill.species));
            let at = alike.unwrap_or_else(|| {
                owed.push(Bill { points: 0, colours, ..*bill });
                owed.len() - 1
            });
            owed[at].points += bill.points;
            let possible = usable.len() == 1 || rest.is_empty() || self.covers(owed);
            let paid = possible && self.pays_with(owed, rest);
            owed[at].points -= bill.points;
            if alike.is_none() {
                owed.pop();
            }
            paid
        };
        if bill.mixed { try_colours(usable) } else { usable.iter().any(|colour| try_colours(colour.into())) }
    }

    fn covers(&self, owed: &[Bill]) -> bool {
        let hopeless = |bill: &Bill| bill.points > bill.colours.iter().map(|colour| self.most(colour)).sum();
        !owed.iter().any(hopeless) && self.doubles_to_cover(&mut self.coins.clone(), self.id_limit, 0, owed)
    }

    /// Tries each way to commit ID points to a colour that doubles them, from `coins[at]` on.
    fn doubles_to_cover(&self, coins: &mut Vec<Coins>, id_limit: u16, at: usize, owed: &[Bill]) -> bool {
        let wanted = owed.iter().fold(Elements::empty(), |all, bill| all | bill.colours);
        let next = (at..coins.len()).find_map(|at| Some((at, (coins[at].doubled & wanted).iter().next()?)));
        let Some((at, colour)) = next else { return enough(coins, self.plain_limit, id_limit, owed) };
        let before = coins[at];
        let colours = if self.doubles_divide { before.doubled } else { colour.into() };
        let need: u16 = owed.iter().filter(|bill| !bill.colours.is_disjoint(colours)).map(|bill| bill.points).sum();
        let most = before.points.min(id_limit).min(need.div_ceil(2));
        // With no other use for the points, there is nothing to weigh.
        let least = if colours.is_superset(before.colours & wanted) && id_limit >= self.id_points() { most } else { 0 };
        (least..=most).rev().any(|committed| {
            coins[at] = Coins { points: before.points - committed, doubled: before.doubled - colours, ..before };
            coins.push(Coins {
                points: 2 * committed,
                mint: Mint::Safe,
                colours,
                doubled: Elements::empty(),
                ..before
            });
            let limit = if id_limit >= self.id_points() { id_limit } else { id_limit - committed };
            let covered = self.doubles_to_cover(coins, limit, at, owed);
            coins.pop();
            coins[at] = before;
            covered
        })
    }

    fn id_points(&self) -> u16 {
        self.coins.iter().filter(|coins| coins.mint == Mint::Id).map(|coins| coins.points).sum()
    }
}

/// Hall's condition: every set of bills can reach at least as many points as it costs.
fn enough(coins: &[Coins], plain_limit: u16, id_limit: u16, owed: &[Bill]) -> bool {
    (1..1_u32 << owed.len()).all(|set| {
        let bills = || owed.iter().enumerate().filter(move |(n, _)| set >> n & 1 == 1).map(|(_, bill)| bill);
        let mut reach = [0; 3];
        for held in coins.iter().filter(|held| bills().any(|bill| held.can_pay(bill))) {
            reach[held.mint as usize] += held.points;
        }
        let [plain, ids, safe] = reach;
        plain.min(plain_limit) + ids.min(id_limit) + safe >= bills().map(|bill| bill.points).sum()
    })
}

impl Coins {
    fn of(situation: &Situation, army: EnumSet<Species>, throw: &Throw, points: u16) -> Self {
        let colours = match throw.attuned {
            Some(element) => element.into(),
            None if throw.die.is_burden() => FIVE_ELEMENTS,
            None if throw.die.is_item() && !throw.nameless => throw.die.elements,
            None => situation.colours_of(throw) | situation.borrowed,
        };
        let species = throw.die.species.map_or(army, EnumSet::only);
        Self { points, mint: Mint::Safe, colours, doubled: Elements::empty(), species }
    }

    fn can_pay(&self, bill: &Bill) -> bool {
        !self.colours.is_disjoint(bill.colours) && bill.species.is_none_or(|species| self.species.contains(species))
    }
}
