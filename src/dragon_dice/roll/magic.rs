//! The magic that a roll gave, sorted by how it can be spent.

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

use super::worth::Stage;
use super::{Counter, Pool, Situation, Throw};
use crate::dragon_dice::catalog::{Aim, Element, Elements, FIVE_ELEMENTS, Kind, Species, SpellId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MagicPoints {
    #[serde(rename = "coins")]
    pub(super) groups: Vec<PointGroup>,
    /// How many plain and ID points are left after penalties. The caster loses those that they miss least.
    pub(super) plain_limit: u16,
    pub(super) id_limit: u16,
    /// The two points of a doubled ID may go to different colours, as a `v4` holder's may.
    pub(super) doubles_divide: bool,
}

/// Points that can all be spent in the same ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PointGroup {
    pub points: u16,
    #[serde(rename = "mint")]
    pub origin: Origin,
    pub colours: Elements,
    /// The colours in which each point is worth two.
    pub doubled: Elements,
    pub species: EnumSet<Species>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Origin {
    Plain,
    Id,
    /// Out of reach of penalties.
    Safe,
}

/// The price of one spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Price {
    pub points: u16,
    /// Any one of these pays for all of it.
    pub colours: Elements,
    /// The colours may be mixed.
    pub mixed: bool,
    pub species: Option<Species>,
}

impl Price {
    /// One casting, in the spell's own colours.
    pub fn of(spell: SpellId) -> Self {
        let mixed = spell.target == Some(Aim::WhiteDragon);
        Self { points: spell.cost, colours: spell.elements(), mixed, species: spell.species }
    }
}

impl MagicPoints {
    /// The magic of a magic action. Items can pay for the spells of any species in the `army`.
    pub fn of(counter: &Counter<'_>, throws: &[Throw], army: EnumSet<Species>) -> Self {
        let worth = counter.worth(throws, Kind::Magic);
        let pool = worth.pools[Kind::Magic];
        let survivors = counter.survivors(pool, Kind::Magic, counter.penalty(Kind::Magic, Kind::Magic));
        let id_limit = pool.ids.min(survivors);
        let all_ids_double = counter.doubles(Pool { ids: 1, ..Pool::default() }, Kind::Magic);
        let mut magic =
            Self { groups: Vec::new(), plain_limit: survivors - id_limit, id_limit, doubles_divide: all_ids_double };
        for throw in throws {
            counter.for_each_result(throw, |points, stage, kinds| {
                let mut group = PointGroup::of(counter.situation, army, throw, points);
                match stage {
                    _ if !kinds.contains(Kind::Magic) => return,
                    Stage::Plain => group.origin = Origin::Plain,
                    Stage::Id => {
                        group.origin = Origin::Id;
                        group.doubled = if all_ids_double { group.colours } else { counter.doubled_colours(throw) };
                    }
                    Stage::Sai => {}
                }
                magic.add(group);
            });
        }
        if let Some(undead) = throws.iter().find(|throw| throw.is(Species::Undead)) {
            magic.add(PointGroup::of(
                counter.situation,
                army,
                &Throw { attuned: None, ..*undead },
                counter.bone_magic(&worth),
            ));
        }
        magic
    }

    /// The magic of Cantrip faces, each given with its X.
    pub fn of_cantrips(situation: &Situation, cantrips: &[(Throw, u16)], army: EnumSet<Species>) -> Self {
        let mut magic = Self::default();
        for (throw, points) in cantrips {
            let group = PointGroup::of(situation, army, throw, *points);
            magic.add(if throw.die.takes_whole_carrier() {
                PointGroup { species: EnumSet::all(), ..group }
            } else {
                group
            });
        }
        magic
    }

    fn add(&mut self, group: PointGroup) {
        match self.groups.iter_mut().find(|held| PointGroup { points: group.points, ..**held } == group) {
            _ if group.points == 0 => {}
            Some(held) => held.points += group.points,
            None => self.groups.push(group),
        }
    }

    /// Before penalties and doubling.
    pub fn rolled(&self) -> usize {
        self.groups.iter().map(|group| usize::from(group.points)).sum()
    }

    /// The most that could go to one colour, with nothing left for the others.
    pub fn most(&self, colour: Element) -> u16 {
        let (mut by_origin, mut doubled) = ([0; 3], 0);
        for group in &self.groups {
            if group.colours.contains(colour) {
                by_origin[group.origin as usize] += group.points;
            }
            if group.origin == Origin::Id && group.doubled.contains(colour) {
                doubled += group.points;
            }
        }
        let [plain, ids, safe] = by_origin;
        safe + plain.min(self.plain_limit) + ids.min(self.id_limit) + doubled.min(self.id_limit)
    }

    /// The species whose own spells it could go to.
    pub fn casters(&self) -> EnumSet<Species> {
        self.groups.iter().fold(EnumSet::empty(), |all, group| all | group.species)
    }

    pub fn colours(&self) -> Elements {
        self.groups.iter().fold(Elements::empty(), |all, group| all | group.colours)
    }
}

impl PointGroup {
    fn of(situation: &Situation, army: EnumSet<Species>, throw: &Throw, points: u16) -> Self {
        let colours = match throw.attuned {
            Some(element) => element.into(),
            None if throw.die.takes_whole_carrier() => FIVE_ELEMENTS,
            None if throw.die.is_item() && !throw.nameless => throw.die.elements,
            None => situation.colours_of(throw) | situation.borrowed,
        };
        let species = throw.die.species.map_or(army, EnumSet::only);
        Self { points, origin: Origin::Safe, colours, doubled: Elements::empty(), species }
    }

    pub fn can_pay(&self, price: Price) -> bool {
        !self.colours.is_disjoint(price.colours) && price.species.is_none_or(|species| self.species.contains(species))
    }
}
