//! Who can carry what. A unit takes two items of its own elements, or one medallion or relic of any.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::dragon_dice::catalog::{Die, Elements, FIVE_ELEMENTS, Species};

/// How many there are for each set of elements.
type ItemCounts = SmallVec<[(Elements, usize); 8]>;

fn count_one(counts: &mut ItemCounts, elements: Elements) {
    match counts.iter_mut().find(|(known, _)| *known == elements) {
        Some((_, count)) => *count += 1,
        None => counts.push((elements, 1)),
    }
}

fn total(counts: &ItemCounts) -> usize {
    counts.iter().map(|(_, count)| count).sum()
}

/// Whether the units can carry all the items at once.
pub fn can_carry<'a>(units: impl IntoIterator<Item = &'a Die>, items: impl IntoIterator<Item = &'a Die>) -> bool {
    let (mut whole_loads, mut light) = (0, ItemCounts::new());
    for item in items {
        if item.takes_whole_carrier() {
            whole_loads += 1;
        } else {
            count_one(&mut light, item.elements);
        }
    }
    if whole_loads == 0 && light.is_empty() {
        return true;
    }
    let mut carriers = ItemCounts::new();
    for unit in units.into_iter().filter(|unit| !unit.is(Species::Dragonkin) && !unit.is(Species::Dracolem)) {
        count_one(&mut carriers, if unit.is(Species::Amazons) { FIVE_ELEMENTS } else { unit.elements });
    }
    let Some(free) = total(&carriers).checked_sub(whole_loads) else { return false };
    if 2 * free < total(&light) || !has_room(&carriers, &light, 2) {
        return false;
    }
    if whole_loads == 0 || free >= total(&light) {
        return true;
    }
    let mixes = (0..light.len()).array_combinations().collect_vec();
    // Carriers whose mixed loads form a ring could trade them for unmixed ones, so this many mixed loads will do.
    (0..light.len()).any(|count| {
        mixes
            .iter()
            .combinations(count)
            .any(|mixed| fits_with_mixed_loads(carriers.clone(), light.clone(), &mixed, free))
    })
}

/// Whether `free` carriers are enough, if one takes each of these pairs and every other keeps to one element.
fn fits_with_mixed_loads(mut carriers: ItemCounts, mut items: ItemCounts, mixed: &[&[usize; 2]], free: usize) -> bool {
    for &&[one, other] in mixed {
        let both = items[one].0 | items[other].0;
        // One of just those two elements goes first, since one of all five could stand in for it anywhere.
        let able = carriers.iter_mut().filter(|(own, count)| *count > 0 && own.is_superset(both));
        match able.min_by_key(|(own, _)| own.len()) {
            Some((_, count)) if items[one].1 > 0 && items[other].1 > 0 => *count -= 1,
            _ => return false,
        }
        items[one].1 -= 1;
        items[other].1 -= 1;
    }
    let loads: ItemCounts = items.into_iter().map(|(element, count)| (element, count.div_ceil(2))).collect();
    mixed.len() + total(&loads) <= free && has_room(&carriers, &loads, 1)
}

/// Hall's condition: the loads of every set of elements have room enough among the carriers.
fn has_room(carriers: &ItemCounts, loads: &ItemCounts, each: usize) -> bool {
    (1..1_u32 << loads.len()).all(|set| {
        let chosen = loads.iter().enumerate().filter(|(n, _)| set >> n & 1 == 1);
        let (elements, needed) =
            chosen.fold((Elements::empty(), 0), |(all, sum), (_, load)| (all | load.0, sum + load.1));
        needed <= carriers.iter().filter(|(own, _)| !own.is_disjoint(elements)).map(|(_, count)| each * count).sum()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dragon_dice::catalog::DieId;
    use crate::game::Stream;

    /// Hands each item to each unit that may take it.
    fn by_trying_every_way(hands: &mut [(Elements, u8)], items: &[DieId]) -> bool {
        let Some((item, rest)) = items.split_first() else { return true };
        let needed = if item.takes_whole_carrier() { 2 } else { 1 };
        (0..hands.len()).any(|at| {
            if hands[at].1 < needed || (needed == 1 && hands[at].0.is_disjoint(item.elements)) {
                return false;
            }
            hands[at].1 -= needed;
            let fits = by_trying_every_way(hands, rest);
            hands[at].1 += needed;
            fits
        })
    }

    #[test]
    fn it_agrees_with_trying_every_way() {
        let units =
            DieId::all().filter(|die| !die.is_item() && !die.is(Species::Dragonkin) && !die.is(Species::Dracolem));
        let units = units.unique_by(|die| die.elements).collect_vec();
        let (heavy, light): (Vec<DieId>, Vec<DieId>) =
            DieId::all().filter(|die| die.is_item()).partition(|die| die.takes_whole_carrier());
        assert!(light.iter().all(|item| item.elements.len() == 1));
        let mut luck = Stream::seeded(0, 0);
        for _ in 0..3000 {
            let army = (0..=luck.below(5)).filter_map(|_| luck.pick(&units)).collect_vec();
            let mut items = vec![heavy[0]; luck.below(3)];
            items.extend((0..luck.below(8)).filter_map(|_| luck.pick(&light)));
            let hands_of = |unit: &DieId| (if unit.is(Species::Amazons) { FIVE_ELEMENTS } else { unit.elements }, 2);
            assert_eq!(
                can_carry(army.iter().map(|die| die.row()), items.iter().map(|die| die.row())),
                by_trying_every_way(&mut army.iter().map(hands_of).collect_vec(), &items),
                "{army:?} with {items:?}"
            );
        }
    }
}
