//! Step 5 of a roll: what each face gives, and what it may count as.

use std::sync::LazyLock;

use enumset::EnumSet;
use smallvec::SmallVec;
use strum::IntoEnumIterator;

use super::worth::{Pool, Stage, Worth};
use super::{Purpose, Situation, Throw, chains};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{
    Ability, ByKind, Conversion, Effect, Elements, Icon, Kind, Kinds, Modifier, SaiId, Species,
};

const MOST_DOUBLERS: usize = 800;

/// The abilities that count one kind as another. Every roll looks through them.
static CONVERTING: LazyLock<Vec<(Ability, Conversion)>> = LazyLock::new(|| {
    let converting = |ability: Ability| {
        Some((ability, Conversion { species: Some(ability.row().species), ..ability.row().counts_as? }))
    };
    Ability::iter().filter_map(converting).collect()
});

/// A situation made ready for counting.
pub struct Counter<'a> {
    pub situation: &'a Situation,
    pub(super) conversions: SmallVec<[(Source, Conversion); 4]>,
    /// Doublers of certain dice: all Feral, or one piece.
    pub(super) favours: SmallVec<[(Source, Kinds, Option<u16>); 2]>,
    no_ids: bool,
}

/// Each Elevate and each casting of Wilding, with the kinds that it doubles for one unit.
pub fn unit_doublers(situation: &Situation, throws: &[Throw]) -> SmallVec<[(Source, Kinds); 2]> {
    let mut doublers = SmallVec::new();
    for (sai, effect) in sai_effects(situation, throws) {
        if let Effect::DoubleUnit(kind) = effect {
            doublers.push((sai.into(), kind.into()));
        }
    }
    for adjustment in &situation.adjustments {
        if let Modifier::DoubleBest(kinds) = adjustment.modifier {
            // No army has more units to double.
            let times = usize::from(adjustment.times).min(MOST_DOUBLERS.saturating_sub(doublers.len()));
            doublers.extend(std::iter::repeat_n((adjustment.source, kinds), times));
        }
    }
    doublers
}

fn sai_effects<'t>(situation: &'t Situation, throws: &'t [Throw]) -> impl Iterator<Item = (SaiId, Effect)> + 't {
    let acting = if situation.results_only { &[] } else { throws };
    let faces = acting.iter().filter_map(|throw| Some((throw.shown().sai()?, situation.effects(throw).1)));
    faces.flat_map(|(sai, effects)| effects.iter().map(move |&effect| (sai, effect)))
}

impl<'a> Counter<'a> {
    /// For these throws, whose SAIs may change how the others count.
    pub fn new(situation: &'a Situation, throws: &[Throw]) -> Self {
        Self::doubling_units(situation, throws, &[])
    }

    /// `chosen` has a piece for each of the first `unit_doublers`. The rest go to the unit that gains most.
    pub fn doubling_units(situation: &'a Situation, throws: &[Throw], chosen: &[u16]) -> Self {
        let mut counter = Self::for_species(situation, throws.iter().filter_map(|throw| throw.die.species).collect());
        let mut doubles_units =
            situation.adjustments.iter().any(|adjustment| matches!(adjustment.modifier, Modifier::DoubleBest(_)));
        for (sai, effect) in sai_effects(situation, throws) {
            if effect == Effect::DoubleFeral {
                counter.favours.push((sai.into(), Kind::Melee | Kind::Save, None));
            } else if effect == Effect::Charge {
                let conversion =
                    Conversion { from: Kind::Maneuver, to: Kind::Melee.into(), species: None, on: None, unless: None };
                counter.conversions.push((sai.into(), conversion));
            }
            doubles_units |= matches!(effect, Effect::DoubleUnit(_));
        }
        if doubles_units {
            counter.double_units(throws, chosen);
        }
        counter
    }

    fn double_units(&mut self, throws: &[Throw], chosen: &[u16]) {
        // Once a doubler changes nothing, the same one again will not either.
        let mut idle = None;
        for (n, (source, kinds)) in unit_doublers(self.situation, throws).into_iter().enumerate() {
            let unit = match chosen.get(n) {
                Some(&unit) => Some(unit),
                None if idle == Some(kinds) => continue,
                None => self.gains_most(kinds, throws),
            };
            if unit.is_some() && !self.favours.contains(&(source, kinds, unit)) {
                self.favours.push((source, kinds, unit));
                idle = None;
            } else if n >= chosen.len() {
                idle = Some(kinds);
            }
        }
    }

    /// Leaves out whatever one die's face does to another's.
    pub fn for_species(situation: &'a Situation, present: EnumSet<Species>) -> Self {
        let counted = situation.purpose.kinds();
        let abilities = CONVERTING.iter().filter_map(|&(ability, conversion)| {
            (present.contains(conversion.species?) && situation.allows(ability)).then_some((ability.into(), conversion))
        });
        let granted = situation.adjustments.iter().filter_map(|adjustment| match adjustment.modifier {
            Modifier::CountsAs(conversion) if !situation.plain_icons_only() => Some((adjustment.source, conversion)),
            _ => None,
        });
        let useful = |(_, conversion): &(Source, Conversion)| {
            conversion.fits(situation.tags) && !conversion.to.is_disjoint(counted)
        };
        Self {
            situation,
            conversions: abilities.chain(granted).filter(useful).collect(),
            favours: SmallVec::new(),
            no_ids: situation.adjustments.iter().any(|adjustment| adjustment.modifier == Modifier::NoIds),
        }
    }

    /// Penalties can leave too few of a unit's icons to double, and never touch its SAIs.
    fn gains_most(&self, kinds: Kinds, throws: &[Throw]) -> Option<u16> {
        let kinds = kinds & self.situation.purpose.kinds();
        let mut undoubled = ByKind::<u16>::default();
        for kind in kinds {
            let all = self.worth(throws, kind).pools[kind];
            undoubled[kind] = self.survivors(all, kind, self.penalty(kind, kind)).saturating_sub(all.favoured);
        }
        let gain = |chain: &[Throw], kind: Kind| {
            let own = self.chain_worth(chain, kind).pools[kind];
            (own.plain + own.ids - own.favoured).min(undoubled[kind]) + own.sais - own.favoured_sais
        };
        let units = chains(throws).filter(|chain| !chain[0].die.is_item());
        units.max_by_key(|chain| kinds.iter().map(|kind| gain(chain, kind)).sum::<u16>()).map(|chain| chain[0].piece)
    }

    pub(super) fn is_favoured(&self, throw: &Throw, kind: Kind) -> bool {
        let covers = |piece: Option<u16>| match piece {
            Some(piece) => piece == throw.piece,
            None => throw.is(Species::Feral),
        };
        self.favours.iter().any(|&(_, kinds, piece)| kinds.contains(kind) && covers(piece))
    }

    /// The kinds that this die's results of kind `from` may count as.
    pub(super) fn converts(&self, throw: &Throw, from: Kind) -> Kinds {
        let covers = |(source, conversion): &&(Source, Conversion)| {
            // Only Charge, which is an SAI, reaches items.
            let rolled_by = (throw.die.species.is_some() && !throw.nameless) || matches!(source, Source::Sai(_));
            conversion.from == from && rolled_by && conversion.species.is_none_or(|species| throw.is(species))
        };
        self.conversions.iter().filter(covers).fold(Kinds::empty(), |kinds, (_, conversion)| kinds | conversion.to)
    }

    /// The results on a face: how many, at which step, and the kinds of which they may be any one.
    pub(super) fn for_each_result(&self, throw: &Throw, mut take: impl FnMut(u16, Stage, Kinds)) {
        let face = throw.shown();
        let ids_count = !throw.void && !self.no_ids;
        match face.icon {
            Icon::Id if ids_count => take(face.count, Stage::Id, self.situation.purpose.kinds()),
            Icon::Result(kind) if !throw.void => take(face.count, Stage::Plain, kind.into()),
            Icon::Id | Icon::Result(_) => {}
            Icon::Sai(_) => {
                let (x, effects) = self.situation.effects(throw);
                let x = x.saturating_sub(throw.spent);
                for effect in effects {
                    match *effect {
                        Effect::Results(kinds) => kinds.iter().for_each(|kind| take(x, Stage::Sai, kind.into())),
                        Effect::AnyOf(kinds) => take(x, Stage::Sai, kinds),
                        Effect::SlayJaws(kind) => take(x, Stage::Sai, kind.into()),
                        Effect::Id if ids_count => take(x, Stage::Id, self.situation.purpose.kinds()),
                        _ => {}
                    }
                }
            }
        }
    }

    pub(super) fn pool_of(&self, throw: &Throw, kind: Kind, stage: Stage, count: u16) -> Pool {
        let favoured = if self.is_favoured(throw, kind) { count } else { 0 };
        match stage {
            Stage::Plain => Pool { plain: count, favoured, ..Pool::default() },
            Stage::Id if kind == Kind::Magic && !self.doubled_colours(throw).is_empty() => {
                Pool { ids: count, favoured: count, ..Pool::default() }
            }
            Stage::Id => Pool { ids: count, favoured, ..Pool::default() },
            Stage::Sai => Pool { sais: count, favoured_sais: favoured, ..Pool::default() },
        }
    }

    /// The colours in which this unit's ID points are worth two.
    pub(super) fn doubled_colours(&self, throw: &Throw) -> Elements {
        let doubled = self.situation.adjustments.iter().find_map(|adjustment| match adjustment.modifier {
            Modifier::DoubleMagic(colours) if !throw.die.is_item() => Some(colours),
            _ => None,
        });
        doubled.unwrap_or_default() & self.situation.colours_of(throw)
    }

    /// One face, with everything that can count as `kind` doing so.
    pub fn face_worth(&self, throw: &Throw, kind: Kind) -> Worth {
        let mut worth = Worth::default();
        self.for_each_result(throw, |count, stage, kinds| {
            let converted = || kinds.iter().find(|&from| self.converts(throw, from).contains(kind));
            if let Some(from) = if kinds.contains(kind) { Some(kind) } else { converted() } {
                worth.pools[from] = worth.pools[from] + self.pool_of(throw, from, stage, count);
            }
        });
        let bony = self.situation.purpose == Purpose::Magic && throw.is(Species::Undead);
        worth.bones = u16::from(bony && worth.pools[kind].plain + worth.pools[kind].sais > 0);
        worth
    }

    pub fn automatic_saves(&self, chain: &[Throw]) -> u16 {
        let bare = |throw: &Throw| throw.void || self.situation.does(throw, Effect::NoAutomaticSaves);
        let armoured = chain[0].is(Species::Dragonkin) && self.situation.allows(Ability::AutomaticSaves);
        if armoured && !chain.iter().any(bare) { chain[0].die.health } else { 0 }
    }

    pub fn chain_worth(&self, chain: &[Throw], kind: Kind) -> Worth {
        let automatic_saves = if kind == Kind::Save { self.automatic_saves(chain) } else { 0 };
        let mut worth = Worth { automatic_saves, ..Worth::default() };
        for throw in chain {
            worth += self.face_worth(throw, kind);
        }
        worth
    }

    pub fn worth(&self, throws: &[Throw], kind: Kind) -> Worth {
        let mut worth = Worth::default();
        if kind == Kind::Save {
            worth.pools[kind].sais = self.situation.bashed;
        }
        for chain in chains(throws) {
            worth += self.chain_worth(chain, kind);
        }
        worth
    }
}
