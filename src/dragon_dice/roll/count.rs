//! Steps 5 to 10 of a roll.

use std::ops::{Add, AddAssign};

use enumset::EnumSet;
use smallvec::SmallVec;
use strum::IntoEnumIterator;

use super::{Purpose, Situation, Throw, chains};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Ability, ByKind, Conversion, Effect, Icon, Kind, Kinds, Modifier, SaiId, Species};

const MOST_DOUBLERS: usize = 800;

/// Results of one kind, sorted by the steps that can reach them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pool {
    pub plain: u16,
    pub ids: u16,
    pub sais: u16,
    /// The part of `plain` and `ids` that a doubler of certain dice covers.
    pub favoured: u16,
    pub favoured_sais: u16,
}

impl Pool {
    pub fn rolled(self) -> u16 {
        self.plain + self.ids + self.sais
    }
}

impl Add for Pool {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            plain: self.plain + other.plain,
            ids: self.ids + other.ids,
            sais: self.sais + other.sais,
            favoured: self.favoured + other.favoured,
            favoured_sais: self.favoured_sais + other.favoured_sais,
        }
    }
}

/// What faces give toward one kind of result. The worth of a roll is the sum of its faces' worths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Worth {
    /// Under the kind counted, its own results. Under another, those that will count as it.
    pub pools: ByKind<Pool>,
    pub automatic_saves: u16,
    /// Undead that qualify for Bone Magic.
    pub bones: u16,
}

impl Worth {
    pub fn rolled(&self) -> u16 {
        self.pools.0.iter().map(|pool| pool.rolled()).sum()
    }
}

impl AddAssign for Worth {
    fn add_assign(&mut self, other: Self) {
        for (pool, more) in self.pools.0.iter_mut().zip(other.pools.0) {
            *pool = *pool + more;
        }
        self.automatic_saves += other.automatic_saves;
        self.bones += other.bones;
    }
}

/// A total, and how it came about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    /// Step 5.
    pub icons: u16,
    pub steps: Vec<Op>,
    pub total: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Minus(u16, Source),
    Halved(Source),
    Sais(u16),
    /// How much the doubling added.
    Doubled(u16, Source),
    Plus(u16, Source),
    CountsAs(u16, Kind, Source),
}

/// A situation made ready for counting.
pub struct Counter<'a> {
    pub situation: &'a Situation,
    pub(super) conversions: SmallVec<[(Source, Conversion); 4]>,
    /// Doublers of certain dice: all Feral, or one piece.
    favours: SmallVec<[(Source, Kinds, Option<u16>); 2]>,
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
        let abilities = Ability::iter().filter_map(|ability| {
            let row = ability.row();
            let conversion = Conversion { species: Some(row.species), ..row.counts_as? };
            (present.contains(row.species) && situation.allows(ability)).then_some((ability.into(), conversion))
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
        let covers = |piece: Option<u16>| piece.map_or(throw.is(Species::Feral), |piece| piece == throw.piece);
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
    pub(super) fn doubled_colours(&self, throw: &Throw) -> crate::dragon_dice::catalog::Elements {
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

    /// Each penalty: its source, the kinds of which it must fall on one, and its amount.
    pub(super) fn penalties(&self) -> impl Iterator<Item = (Source, Kinds, u16)> + '_ {
        self.situation.adjustments.iter().flat_map(|adjustment| {
            let (once, each, amount) = match adjustment.modifier {
                // A penalty that spares maneuvers spares a combination roll that counts them.
                Modifier::Subtract { kinds, .. }
                    if kinds == !Kind::Maneuver && self.situation.purpose == Purpose::AnswerTide =>
                {
                    (None, Kinds::empty(), 0)
                }
                Modifier::Subtract { kinds, amount } => (Some(kinds), Kinds::empty(), amount),
                Modifier::SubtractEach { kinds, amount } => (None, kinds, amount),
                Modifier::Ice(amount) => (None, Kind::Maneuver.into(), amount),
                _ => (None, Kinds::empty(), 0),
            };
            let amount = amount.saturating_mul(adjustment.times);
            once.into_iter().chain(each.iter().map(Kinds::only)).map(move |kinds| (adjustment.source, kinds, amount))
        })
    }

    /// The penalties on `from` in a roll for `kind` alone. One that fits `kind` is used there, and only there.
    pub fn penalties_on(&self, from: Kind, kind: Kind) -> impl Iterator<Item = (Source, u16)> + '_ {
        let falls_here = move |kinds: Kinds| kinds.contains(from) && (from == kind || kinds.len() == 1);
        self.penalties().filter(move |&(_, kinds, _)| falls_here(kinds)).map(|(source, _, amount)| (source, amount))
    }

    pub(super) fn bonuses(&self) -> impl Iterator<Item = (Source, Kinds, u16)> + '_ {
        self.situation.adjustments.iter().filter_map(|adjustment| match adjustment.modifier {
            Modifier::Add { kinds, amount } => {
                Some((adjustment.source, kinds, amount.saturating_mul(adjustment.times)))
            }
            _ => None,
        })
    }

    /// The saves that spells give, which are all that stops some damage.
    pub fn spell_saves(&self) -> u16 {
        let from_spells = self
            .bonuses()
            .filter(|(source, kinds, _)| matches!(source, Source::Spell(_)) && kinds.contains(Kind::Save));
        from_spells.map(|(_, _, amount)| amount).fold(0, u16::saturating_add)
    }

    pub fn halver(&self, kind: Kind) -> Option<Source> {
        let halves = |modifier: Modifier| matches!(modifier, Modifier::Halve(kinds) if kinds.contains(kind));
        self.situation
            .adjustments
            .iter()
            .find(|adjustment| halves(adjustment.modifier))
            .map(|adjustment| adjustment.source)
    }

    /// Steps 6 and 7: the normal results that are left.
    pub(super) fn survivors(&self, pool: Pool, kind: Kind, penalty: u16) -> u16 {
        let left = (pool.plain + pool.ids).saturating_sub(penalty);
        if self.halver(kind).is_some() { left / 2 } else { left }
    }

    /// Step 9: the one multiplier that adds most. IDs are the last to be removed, so they survive first.
    pub(super) fn doubling(&self, pool: Pool, kind: Kind, survivors: u16) -> Option<(u16, Source)> {
        let favoured = pool.favoured.min(survivors) + pool.favoured_sais;
        let by_army = self.situation.adjustments.iter().filter_map(|adjustment| match adjustment.modifier {
            Modifier::Double(kinds) if kinds.contains(kind) => Some((survivors + pool.sais, adjustment.source)),
            Modifier::DoubleIds(kinds) if kinds.contains(kind) => Some((pool.ids.min(survivors), adjustment.source)),
            Modifier::DoubleMagic(_) if kind == Kind::Magic => Some((favoured, adjustment.source)),
            _ => None,
        });
        let by_dice = self.favours.iter().find(|favour| favour.1.contains(kind)).map(|favour| (favoured, favour.0));
        by_army.chain(by_dice).filter(|&(gain, _)| gain > 0).max_by_key(|&(gain, _)| gain)
    }

    pub fn doubles(&self, pool: Pool, kind: Kind) -> bool {
        self.doubling(pool, kind, pool.plain + pool.ids).is_some()
    }

    /// Steps 6 to 9.
    pub fn modified(&self, pool: Pool, kind: Kind, penalty: u16) -> u16 {
        let survivors = self.survivors(pool, kind, penalty);
        survivors + pool.sais + self.doubling(pool, kind, survivors).map_or(0, |(gain, _)| gain)
    }

    pub fn penalty(&self, from: Kind, kind: Kind) -> u16 {
        self.penalties_on(from, kind).fold(0, |sum, (_, amount)| sum.saturating_add(amount))
    }

    pub(super) fn bone_magic(&self, worth: &Worth) -> u16 {
        if worth.bones > 0 && self.situation.allows(Ability::BoneMagic) {
            worth.bones.min(self.situation.undead_count)
        } else {
            0
        }
    }

    /// Step 10, each addition in turn.
    fn additions(&self, worth: &Worth, kind: Kind, mut add: impl FnMut(u16, Op)) {
        for (source, _, amount) in self.bonuses().filter(|bonus| bonus.1.contains(kind)) {
            add(amount, Op::Plus(amount, source));
        }
        for (amount, ability) in
            [(worth.automatic_saves, Ability::AutomaticSaves), (self.bone_magic(worth), Ability::BoneMagic)]
        {
            add(amount, Op::Plus(amount, ability.into()));
        }
        for from in (!Kinds::only(kind)).iter().filter(|&from| worth.pools[from].rolled() > 0) {
            let amount = self.modified(worth.pools[from], from, self.penalty(from, kind));
            if let Some((source, _)) = self.conversions.iter().find(|(_, conversion)| conversion.from == from) {
                add(amount, Op::CountsAs(amount, from, *source));
            }
        }
    }

    pub fn total(&self, worth: &Worth, kind: Kind) -> u16 {
        let mut total = self.modified(worth.pools[kind], kind, self.penalty(kind, kind));
        self.additions(worth, kind, |amount, _| total = total.saturating_add(amount));
        total
    }

    pub fn sum(&self, worth: &Worth, kind: Kind) -> Sum {
        let pool = worth.pools[kind];
        let mut steps: Vec<Op> =
            self.penalties_on(kind, kind).map(|(source, amount)| Op::Minus(amount, source)).collect();
        steps.extend(self.halver(kind).map(Op::Halved));
        steps.extend((pool.sais > 0).then_some(Op::Sais(pool.sais)));
        let survivors = self.survivors(pool, kind, self.penalty(kind, kind));
        steps.extend(self.doubling(pool, kind, survivors).map(|(gain, source)| Op::Doubled(gain, source)));
        self.additions(worth, kind, |amount, op| steps.extend((amount > 0).then_some(op)));
        Sum { icons: pool.plain + pool.ids, steps, total: self.total(worth, kind) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Plain,
    Id,
    Sai,
}
