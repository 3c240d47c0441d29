//! The order of a division, and who goes up or down.

use std::cmp::Reverse;

use itertools::Itertools;

use super::season::{Season, Slot, SlotHolder, Verdict, divisions_for};
use crate::store::UserId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placing {
    pub slot: usize,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub points: u32,
    /// The points from games against those who have as many. None if nobody has.
    pub head_to_head: Option<u32>,
    /// A win counts as two, however it came.
    pub terrains: u32,
    pub movement: Movement,
}

/// What a place leads to, if the season ends so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Movement {
    #[default]
    Stays,
    Champion,
    Promoted,
    Relegated,
    Withdrawn,
}

impl Season {
    /// Each of a slot's results: the other slot, its own side, the verdict and what it held.
    fn results_of(&self, slot: usize) -> impl Iterator<Item = (usize, usize, Verdict, u8)> {
        self.fixtures.iter().filter_map(move |fixture| {
            let side = fixture.slots.iter().position(|&other| other == slot)?;
            Some((fixture.slots[1 - side], side, fixture.verdict?, fixture.captures[side]))
        })
    }

    fn totals(&self, slot: usize) -> Placing {
        let mut placing = Placing { slot, ..Placing::default() };
        for (_, side, verdict, captures) in self.results_of(slot) {
            let (count, terrains) = match verdict {
                Verdict::Won(winner) if winner == side => (&mut placing.won, 2),
                Verdict::Won(_) => (&mut placing.lost, captures),
                Verdict::Drawn => (&mut placing.drawn, captures),
                Verdict::Unplayed => continue,
            };
            *count += 1;
            placing.terrains += u32::from(terrains);
            placing.points += u32::from(verdict.points()[side]);
        }
        placing
    }

    /// By points, then head to head, then terrains, then the order at the start. Those who have gone come last.
    pub fn standings(&self, division: usize) -> Vec<Placing> {
        let is_gone = |slot: usize| self.slots[slot].holder != SlotHolder::Person;
        let totals =
            self.slots.iter().positions(|slot| slot.division == division).map(|slot| self.totals(slot)).collect_vec();
        let with_head_to_head = |own: &Placing| {
            let is_level = |other: &&Placing| other.points == own.points && is_gone(other.slot) == is_gone(own.slot);
            let level = totals.iter().filter(is_level).map(|other| other.slot).collect_vec();
            let between = self.results_of(own.slot).filter(|(other, ..)| level.contains(other));
            let points = between.map(|(_, side, verdict, _)| u32::from(verdict.points()[side])).sum();
            Placing { head_to_head: (level.len() > 1).then_some(points), ..*own }
        };
        let rank = |own: &Placing| (is_gone(own.slot), Reverse((own.points, own.head_to_head, own.terrains)), own.slot);
        let mut placings = totals.iter().map(with_head_to_head).sorted_by_key(rank).collect_vec();
        let (last, is_lowest) = (placings.len().saturating_sub(1), division + 1 == self.divisions());
        let has_points = placings.first().is_some_and(|first| first.points > 0);
        for (place, placing) in placings.iter_mut().enumerate() {
            placing.movement = match place {
                _ if is_gone(placing.slot) => Movement::Withdrawn,
                0 if has_points && division == 0 => Movement::Champion,
                0 if has_points => Movement::Promoted,
                _ if place == last && !is_lowest && self.has_a_leader(division + 1) => Movement::Relegated,
                _ => Movement::Stays,
            };
        }
        placings
    }

    /// Nobody goes up without a point, and then nobody comes down.
    fn has_a_leader(&self, division: usize) -> bool {
        let is_in_it = |slot: &Slot| slot.division == division && slot.holder == SlotHolder::Person;
        self.slots.iter().positions(is_in_it).any(|slot| self.totals(slot).points > 0)
    }

    /// None until the season is over, or if nobody who is left in the first division has a point.
    pub fn champion(&self) -> Option<&Slot> {
        let first = *self.standings(0).first().filter(|first| self.is_over && first.movement == Movement::Champion)?;
        Some(&self.slots[first.slot])
    }

    /// Its players from the top down for the next season, each with what was announced for them and the division that means.
    pub(super) fn ladder(&self) -> Vec<Rung> {
        let mut ladder = (0..self.divisions()).flat_map(|division| self.standings(division)).collect_vec();
        for promoted in ladder.iter().positions(|placing| placing.movement == Movement::Promoted).collect_vec() {
            ladder.swap(promoted - 1, promoted);
        }
        let rung = |Placing { slot, movement, .. }: Placing| {
            let (user, from) = (self.slots[slot].player()?, self.slots[slot].division);
            let division = match movement {
                Movement::Promoted => from - 1,
                Movement::Relegated => from + 1,
                _ => from,
            };
            Some(Rung { user, movement, division })
        };
        ladder.into_iter().filter_map(rung).collect()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub user: UserId,
    pub movement: Movement,
    pub division: usize,
}

/// Fills even divisions from the top. Where their sizes have changed, those who were to stay make the room.
pub(super) fn seated(ladder: &[Rung]) -> Vec<(usize, UserId)> {
    let (mut left, mut seated) = ((0..ladder.len()).collect_vec(), Vec::new());
    for (size, division) in divisions_for(ladder.len()).dedup_with_count() {
        left.sort_by_key(|&place| match ladder[place] {
            Rung { movement: Movement::Promoted, division: promised, .. } if promised <= division => (0, place),
            Rung { movement: Movement::Relegated, division: promised, .. } if promised > division => (2, place),
            _ => (1, place),
        });
        seated.extend(left.drain(..size).sorted().map(|place| (division, ladder[place].user)));
    }
    seated
}
