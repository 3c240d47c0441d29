//! Steps 6 to 10 of a roll: from what the faces give to a total.

use super::count::Counter;
use super::{Pool, Purpose, Worth};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Ability, Kind, Kinds, Modifier};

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

impl Counter<'_> {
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
    fn penalties_on(&self, from: Kind, kind: Kind) -> impl Iterator<Item = (Source, u16)> + '_ {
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
