//! A roll that counts several kinds at once, where the owner shares out whatever could go several ways.
//!
//! The player is never asked where each point goes, only which of the best results to take.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::count::Stage;
use super::{Counter, Pool, Situation, Throw, chains, unit_doublers};
use crate::dragon_dice::catalog::{ByKind, Kind, Kinds};

type Totals = ByKind<u16>;

/// The results on the dice, sorted by how freely they can be placed.
#[derive(Default)]
struct Sorted {
    fixed: ByKind<Pool>,
    ids: u16,
    /// The ID points that a doubler of certain dice covers, in each kind.
    favoured_ids: Totals,
    /// Those that it covers in any kind. Each is doubled in one kind at most.
    all_favoured_ids: u16,
    /// Plain results of a kind that is counted, which may count as another: from, to, how many.
    turnable: Option<(Kind, Kind, u16)>,
    /// Those of them that a doubler of certain dice covers.
    favoured_turnable: u16,
    /// SAI results: the kinds among which each is free, those in which a doubler covers it, and how many.
    sai_shares: Vec<(Kinds, Kinds, u16)>,
    /// Results of kinds that are not counted, under their old kind, with what they may become.
    converted: ByKind<(Pool, Kinds)>,
}

/// Every set of totals that no other beats in all kinds.
pub fn best_splits(counter: &Counter<'_>, throws: &[Throw]) -> Vec<Totals> {
    let counted = counter.situation.purpose.kinds();
    let sorted = sort_results(counter, throws, counted);
    let mut splits = unbeaten(through_step_nine(counter, &sorted, counted));
    for &(kinds, favoured, points) in &sorted.sai_shares {
        let one = |kind: Kind| Pool { sais: 1, favoured_sais: favoured.contains(kind).into(), ..Pool::default() };
        let value = |kind: Kind| counter.modified(one(kind), kind, 0);
        splits = (0..points).fold(splits, |splits, _| placed(splits, kinds, value));
    }
    for from in !counted {
        let (pool, kinds) = sorted.converted[from];
        let Some(any) = kinds.iter().next() else { continue };
        let points = counter.modified(pool, from, counter.penalty(from, any));
        splits = (0..points).fold(splits, |splits, _| placed(splits, kinds, |_| 1));
    }
    for (_, kinds, amount) in counter.bonuses().filter(|bonus| !bonus.1.is_disjoint(counted)) {
        splits = placed(splits, kinds & counted, |_| amount);
    }
    let automatic = chains(throws).map(|chain| counter.automatic_saves(chain)).sum();
    placed(splits, Kind::Save.into(), |_| automatic)
}

/// The same where nobody has said whom Wilding or Elevate helps: it may be the units that are best in any one kind.
pub fn best_splits_for_any_doubling(situation: &Situation, throws: &[Throw]) -> Vec<Totals> {
    let counter = Counter::new(situation, throws);
    let mut splits = best_splits(&counter, throws);
    let doublers = unit_doublers(situation, throws).into_iter().count();
    if doublers == 0 {
        return splits;
    }
    for kind in situation.purpose.kinds() {
        let units = chains(throws).filter(|chain| !chain[0].die.is_item());
        let ranked = units.sorted_by_key(|chain| Reverse(counter.chain_worth(chain, kind).pools[kind].rolled()));
        let doubled = ranked.take(doublers).map(|chain| chain[0].piece).collect_vec();
        splits.extend(best_splits(&Counter::doubling_units(situation, throws, &doubled), throws));
    }
    unbeaten(splits)
}

fn sort_results(counter: &Counter<'_>, throws: &[Throw], counted: Kinds) -> Sorted {
    let mut sorted = Sorted::default();
    sorted.fixed[Kind::Save].sais = counter.situation.bashed;
    for throw in throws {
        counter.for_each_result(throw, |count, stage, kinds| {
            let direct = kinds & counted;
            let turned = kinds.iter().fold(Kinds::empty(), |all, from| all | counter.converts(throw, from)) & counted;
            let favoured: Kinds = counted.iter().filter(|&kind| counter.is_favoured(throw, kind)).collect();
            let first = |kinds: Kinds| kinds.iter().next();
            match (stage, first(direct), first(turned - direct)) {
                (Stage::Id, ..) => {
                    sorted.ids += count;

                    for kind in favoured {
                        sorted.favoured_ids[kind] += count;
                    }
                    if !favoured.is_empty() {
                        sorted.all_favoured_ids += count;
                    }
                }
                (_, Some(kind), None) if direct.len() == 1 => {
                    sorted.fixed[kind] = sorted.fixed[kind] + counter.pool_of(throw, kind, stage, count);
                }
                (Stage::Plain, Some(from), Some(to)) => {
                    sorted.turnable.get_or_insert((from, to, 0)).2 += count;
                    if favoured.contains(from) {
                        sorted.favoured_turnable += count;
                    }
                }
                (_, Some(_), _) => sorted.sai_shares.push((direct | turned, favoured, count)),
                (_, None, _) => {
                    if let Some(from) = kinds.iter().find(|&from| !counter.converts(throw, from).is_disjoint(counted)) {
                        let (pool, to) = &mut sorted.converted[from];
                        (*pool, *to) = (*pool + counter.pool_of(throw, from, stage, count), *to | turned);
                    }
                }
            }
        });
    }
    sorted
}

fn through_step_nine(counter: &Counter<'_>, sorted: &Sorted, counted: Kinds) -> Vec<Totals> {
    let placements = counter
        .penalties()
        .filter(|penalty| !penalty.1.is_disjoint(counted))
        .fold(vec![Totals::default()], |placements, (_, kinds, amount)| {
            spread(&placements, kinds & counted, |_| amount).sorted().dedup().collect()
        });
    let (from, to, turnable) = sorted.turnable.unwrap_or((Kind::Save, Kind::Save, 0));
    let mut results = Vec::new();
    let with_favoured =
        |ids: Totals| favoured_splits(sorted, ids, counted).into_iter().map(move |favoured| (ids, favoured));
    let turnings = (0..=turnable - sorted.favoured_turnable).cartesian_product(0..=sorted.favoured_turnable);
    for ((ids, favoured), (turned_once, turned_doubled)) in
        id_splits(sorted.ids, counted).into_iter().flat_map(with_favoured).cartesian_product(turnings)
    {
        let turned = turned_once + turned_doubled;
        let mut pools = sorted.fixed;
        for kind in counted {
            pools[kind].ids += ids[kind];
            pools[kind].favoured += favoured[kind];
        }
        pools[from].plain += turnable - turned;
        pools[from].favoured += sorted.favoured_turnable - turned_doubled;
        let late = counter.modified(Pool { plain: turned, favoured: turned_doubled, ..Pool::default() }, from, 0);
        // A penalty must be taken if it can be, so it cannot hide in a kind that rolled nothing.
        let taken = |placed: &&Totals| -> u16 {
            counted.iter().map(|kind| placed[kind].min(pools[kind].plain + pools[kind].ids)).sum()
        };
        for penalties in placements.iter().max_set_by_key(taken) {
            let mut totals = Totals::default();
            for kind in counted {
                totals[kind] = counter.modified(pools[kind], kind, penalties[kind]);
            }
            totals[to] += late;
            results.push(totals);
        }
    }
    results
}

/// The ways in which the doubled ID points can lie among those that `ids` gives to each kind.
fn favoured_splits(sorted: &Sorted, ids: Totals, counted: Kinds) -> SmallVec<[Totals; 1]> {
    let room = ByKind(std::array::from_fn(|kind| ids.0[kind].min(sorted.favoured_ids.0[kind])));
    if room.0.iter().sum::<u16>() <= sorted.all_favoured_ids {
        return smallvec![room];
    }
    let fits = |split: &Totals| counted.iter().all(|kind| split[kind] <= room[kind]);
    id_splits(sorted.all_favoured_ids, counted).into_iter().filter(fits).collect()
}

fn id_splits(points: u16, kinds: Kinds) -> Vec<Totals> {
    let Some(kind) = kinds.iter().next() else { return vec![Totals::default()] };
    let rest = kinds - kind;
    let least = if rest.is_empty() { points } else { 0 };
    let with = |here: u16| {
        id_splits(points - here, rest).into_iter().map(move |mut split| {
            split[kind] = here;
            split
        })
    };
    (least..=points).flat_map(with).collect()
}

fn spread(splits: &[Totals], kinds: Kinds, value: impl Fn(Kind) -> u16) -> impl Iterator<Item = Totals> {
    splits.iter().cartesian_product(kinds).map(move |(split, kind)| {
        let mut split = *split;
        split[kind] = split[kind].saturating_add(value(kind));
        split
    })
}

fn placed(splits: Vec<Totals>, kinds: Kinds, value: impl Fn(Kind) -> u16) -> Vec<Totals> {
    unbeaten(spread(&splits, kinds, value).collect())
}

/// Every combination roll counts saves, and at most two kinds more, so this is a front in three dimensions.
fn unbeaten(mut splits: Vec<Totals>) -> Vec<Totals> {
    let axes = |split: &Totals| (split[Kind::Save], split[Kind::Missile], split[Kind::Melee] + split[Kind::Maneuver]);
    splits.sort_unstable_by_key(|split| Reverse(axes(split)));
    // Among those kept, which all have at least as many saves: a staircase, falling as missile rises.
    let mut stairs = BTreeMap::<u16, u16>::new();
    splits.retain(|split| {
        let (_, missile, other) = axes(split);
        let beaten = stairs.range(missile..).next().is_some_and(|(_, &best)| best >= other);
        if !beaten {
            stairs.retain(|&step, &mut best| step > missile || best > other);
            stairs.insert(missile, other);
        }
        !beaten
    });
    splits
}
