//! A roll that counts several kinds at once, where the owner shares out whatever could go several ways.
//!
//! The player is never asked where each point goes, only which of the best results to take.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::worth::Stage;
use super::{Counter, Pool, Situation, Throw, chains, unit_doublers};
use crate::dragon_dice::budget::{Budget, OverBudget, keep_within};
use crate::dragon_dice::catalog::{ByKind, Kind, Kinds};

type Totals = ByKind<u16>;

/// The ways of sharing that may be held at once.
const MOST_SPLITS: usize = 100_000;
/// The steps of a budget that it takes to sort one way of sharing among others.
const SORTING_COST: usize = 80;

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
pub fn best_splits(counter: &Counter<'_>, throws: &[Throw], budget: &Budget) -> Result<Vec<Totals>, OverBudget> {
    budget.spend(200 * throws.len())?;
    let rolled_for = counter.situation.purpose.kinds();
    let sorted = sort_results(counter, throws, rolled_for);
    let mut splits = through_step_nine(counter, &sorted, rolled_for, budget)?;
    for &(kinds, favoured, points) in &sorted.sai_shares {
        let mut values = Totals::default();
        for kind in kinds {
            let one = Pool { sais: 1, favoured_sais: favoured.contains(kind).into(), ..Pool::default() };
            values[kind] = counter.modified(one, kind, 0);
        }
        for _ in 0..points {
            splits = placed(&splits, kinds, |kind| values[kind], budget)?;
        }
    }
    for from in !rolled_for {
        let (pool, kinds) = sorted.converted[from];
        let Some(any) = kinds.iter().next() else { continue };
        for _ in 0..counter.modified(pool, from, counter.penalty(from, any)) {
            splits = placed(&splits, kinds, |_| 1, budget)?;
        }
    }
    for (_, kinds, amount) in counter.bonuses().filter(|bonus| !bonus.1.is_disjoint(rolled_for)) {
        splits = placed(&splits, kinds & rolled_for, |_| amount, budget)?;
    }
    let automatic = chains(throws).map(|chain| counter.automatic_saves(chain)).sum();
    placed(&splits, Kind::Save.into(), |_| automatic, budget)
}

/// The same where nobody has said whom Wilding or Elevate helps: it may be the units that are best in any one kind.
pub fn best_splits_for_any_doubling(
    situation: &Situation,
    throws: &[Throw],
    budget: &Budget,
) -> Result<Vec<Totals>, OverBudget> {
    let counter = Counter::new(situation, throws);
    let mut splits = best_splits(&counter, throws, budget)?;
    let doublers = unit_doublers(situation, throws).len();
    if doublers == 0 {
        return Ok(splits);
    }
    for kind in situation.purpose.kinds() {
        let units = chains(throws).filter(|chain| !chain[0].die.is_item());
        let ranked = units.sorted_by_key(|chain| Reverse(counter.chain_worth(chain, kind).pools[kind].rolled()));
        let doubled = ranked.take(doublers).map(|chain| chain[0].piece).collect_vec();
        splits.extend(best_splits(&Counter::doubling_units(situation, throws, &doubled), throws, budget)?);
    }
    unbeaten(splits, budget)
}

fn sort_results(counter: &Counter<'_>, throws: &[Throw], rolled_for: Kinds) -> Sorted {
    let mut sorted = Sorted::default();
    sorted.fixed[Kind::Save].sais = counter.situation.bashed;
    for throw in throws {
        counter.for_each_result(throw, |count, stage, kinds| {
            let direct = kinds & rolled_for;
            let turned =
                kinds.iter().fold(Kinds::empty(), |all, from| all | counter.converts(throw, from)) & rolled_for;
            let favoured: Kinds = rolled_for.iter().filter(|&kind| counter.is_favoured(throw, kind)).collect();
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
                    if let Some(from) =
                        kinds.iter().find(|&from| !counter.converts(throw, from).is_disjoint(rolled_for))
                    {
                        let (pool, to) = &mut sorted.converted[from];
                        (*pool, *to) = (*pool + counter.pool_of(throw, from, stage, count), *to | turned);
                    }
                }
            }
        });
    }
    sorted
}

/// The ways in which the penalties can fall on the kinds that are counted.
fn penalty_placements(counter: &Counter<'_>, rolled_for: Kinds, budget: &Budget) -> Result<Vec<Totals>, OverBudget> {
    let mut placements = vec![Totals::default()];
    for (_, kinds, amount) in counter.penalties().filter(|penalty| !penalty.1.is_disjoint(rolled_for)) {
        budget.spend(SORTING_COST * placements.len() * rolled_for.len())?;
        placements = spread(&placements, kinds & rolled_for, |_| amount).sorted().dedup().collect();
        keep_within(placements.len(), MOST_SPLITS)?;
    }
    Ok(placements)
}

fn through_step_nine(
    counter: &Counter<'_>,
    sorted: &Sorted,
    rolled_for: Kinds,
    budget: &Budget,
) -> Result<Vec<Totals>, OverBudget> {
    let placements = penalty_placements(counter, rolled_for, budget)?;
    let (from, to, turnable) = sorted.turnable.unwrap_or((Kind::Save, Kind::Save, 0));
    let counting_cost = 60 + 15 * counter.situation.adjustments.len();

    let mut results = Vec::new();
    for ids in shared_out(sorted.ids, rolled_for, ByKind([sorted.ids; _])) {
        let turnings = (0..=turnable - sorted.favoured_turnable).cartesian_product(0..=sorted.favoured_turnable);
        let ways = favoured_splits(sorted, ids, rolled_for).cartesian_product(turnings);
        for (favoured, (turned_once, turned_doubled)) in ways {
            let turned = turned_once + turned_doubled;
            let mut pools = sorted.fixed;
            for kind in rolled_for {
                pools[kind].ids += ids[kind];
                pools[kind].favoured += favoured[kind];
            }
            pools[from].plain += turnable - turned;
            pools[from].favoured += sorted.favoured_turnable - turned_doubled;
            let late = counter.modified(Pool { plain: turned, favoured: turned_doubled, ..Pool::default() }, from, 0);
            // A penalty must be taken if it can be, so it cannot hide in a kind that rolled nothing.
            let taken = |placed: &&Totals| -> u16 {
                rolled_for.iter().map(|kind| placed[kind].min(pools[kind].plain + pools[kind].ids)).sum()
            };
            let fullest = placements.iter().max_set_by_key(taken);
            budget.spend(15 * placements.len() + counting_cost * (1 + fullest.len()))?;
            for penalties in fullest {
                let mut totals = Totals::default();
                for kind in rolled_for {
                    totals[kind] = counter.modified(pools[kind], kind, penalties[kind]);
                }
                totals[to] += late;
                results.push(totals);
            }
            if results.len() > 3 * MOST_SPLITS {
                results = unbeaten(results, budget)?;
            }
        }
    }
    unbeaten(results, budget)
}

/// The ways in which the doubled ID points can lie among those that `ids` gives to each kind.
fn favoured_splits(sorted: &Sorted, ids: Totals, rolled_for: Kinds) -> impl Iterator<Item = Totals> {
    let room = ByKind(std::array::from_fn(|kind| ids.0[kind].min(sorted.favoured_ids.0[kind])));
    shared_out(sorted.all_favoured_ids.min(room.0.iter().sum()), rolled_for, room)
}

/// Every way to share out the points among up to three kinds, with no more than its `room` in each.
fn shared_out(points: u16, kinds: Kinds, room: Totals) -> impl Iterator<Item = Totals> {
    let mut rooms = kinds.iter().map(|kind| room[kind]);
    let [first, second, third] = std::array::from_fn(|_| rooms.next().unwrap_or(0));
    let takes = |points: u16, here: u16, later: u16| points.saturating_sub(later)..=points.min(here);
    takes(points, first, second + third).flat_map(move |in_first| {
        takes(points - in_first, second, third).map(move |in_second| {
            let mut split = Totals::default();
            for (kind, share) in kinds.iter().zip([in_first, in_second, points - in_first - in_second]) {
                split[kind] = share;
            }
            split
        })
    })
}

fn spread(splits: &[Totals], kinds: Kinds, value: impl Fn(Kind) -> u16) -> impl Iterator<Item = Totals> {
    splits.iter().cartesian_product(kinds).map(move |(split, kind)| {
        let mut split = *split;
        split[kind] = split[kind].saturating_add(value(kind));
        split
    })
}

fn placed(
    splits: &[Totals],
    kinds: Kinds,
    value: impl Fn(Kind) -> u16,
    budget: &Budget,
) -> Result<Vec<Totals>, OverBudget> {
    unbeaten(spread(splits, kinds, value).collect(), budget)
}

/// Every combination roll counts saves, and at most two kinds more, so this is a front in three dimensions.
fn unbeaten(mut splits: Vec<Totals>, budget: &Budget) -> Result<Vec<Totals>, OverBudget> {
    budget.spend(SORTING_COST * splits.len())?;
    let axes =
        |split: &Totals| (split[Kind::Save], split[Kind::Missile], split[Kind::Melee].max(split[Kind::Maneuver]));
    splits.sort_unstable_by_key(|split| Reverse(axes(split)));
    // Among those kept, which all have at least as many saves: a staircase, falling as missile rises.
    let mut stairs = BTreeMap::<u16, u16>::new();
    splits.retain(|split| {
        let (_, missile, other) = axes(split);
        let beaten = stairs.range(missile..).next().is_some_and(|(_, &best)| best >= other);
        if !beaten {
            while let Some((&step, &best)) = stairs.range(..=missile).next_back()
                && best <= other
            {
                stairs.remove(&step);
            }
            stairs.insert(missile, other);
        }
        !beaten
    });
    keep_within(splits.len(), MOST_SPLITS)?;
    Ok(splits)
}
