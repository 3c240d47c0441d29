//! The magic that a roll gave, sorted by how it can be spent.

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

use super::count::Stage;
use super::{Counter, Pool, Situation, Throw};
use crate::dragon_dice::catalog::{Aim, Element, Elements, FIVE_ELEMENTS, Kind, Species, SpellId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse {
    pub(super) coins: Vec<Coins>,
    /// How many plain and ID points are left after penalties. The caster loses those that they miss least.
    pub(super) plain_limit: u16,
    pub(super) id_limit: u16,
    /// The two points of a doubled ID may go to different colours, as a `v4` holder's may.
    pub(super) doubles_divide: bool,
}

/// Points that can all be spent in the same ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Coins {
    pub points: u16,
    pub mint: Mint,
    pub colours: Elements,
    /// The colours in which each point is worth two.
    pub doubled: Elements,
    pub species: EnumSet<Species>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mint {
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

impl Bill {
    /// One casting, in the spell's own colours.
    pub fn of(spell: SpellId) -> Self {
        let mixed = spell.target == Some(Aim::WhiteDragon);
        Self { points: spell.cost, colours: spell.elements(), mixed, species: spell.species }
    }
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

    /// Before penalties and doubling.
    pub fn rolled(&self) -> usize {
        self.coins.iter().map(|coins| usize::from(coins.points)).sum()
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

    pub fn can_pay(&self, bill: &Bill) -> bool {
        !self.colours.is_disjoint(bill.colours) && bill.species.is_none_or(|species| self.species.contains(species))
    }
}
