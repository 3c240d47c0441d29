//! The spaces of a fight: walls, range, sight and steps.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::game::{Refusal, text};

const LONGEST_SIDE: usize = 13;
const SIDES: std::ops::RangeInclusive<usize> = 3..=LONGEST_SIDE;
const LONGEST_MAP: usize = 300;

/// Column and row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Space(pub i8, pub i8);

impl Space {
    pub(super) fn spot(self) -> (i8, i8) {
        (self.0, self.1)
    }

    pub(super) fn range_to(self, other: Self) -> u8 {
        self.0.abs_diff(other.0).max(self.1.abs_diff(other.1))
    }
}

impl fmt::Display for Space {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&text::square_name(self.spot()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub(super) columns: i8,
    pub(super) rows: i8,
    /// In order of row, and then of column.
    pub(super) walls: Vec<Space>,
}

impl Grid {
    /// Rows of `.` and `#`, the top one first, with `/` or spaces between.
    pub fn read(map: &str) -> Result<Self, Refusal> {
        text::require_short("A map", map, LONGEST_MAP)?;
        let map = map.replace('…', "...");
        let rows = map.split(|c: char| c == '/' || c.is_whitespace()).filter(|row| !row.is_empty()).rev().collect_vec();
        let columns = rows.iter().map(|row| row.len()).all_equal_value().unwrap_or(0);
        if !SIDES.contains(&rows.len()) || !SIDES.contains(&columns) || rows.concat().contains(|c| c != '.' && c != '#')
        {
            return Err(Refusal::new(
                "A map is 3 to 13 equal rows of 3 to 13 spaces, with / between. Write . for floor and # for a wall, as in ..../.#../....",
            ));
        }
        let walls = (0..).zip(&rows).flat_map(|(row, line)| {
            (0..).zip(line.chars()).filter(|(_, mark)| *mark == '#').map(move |(column, _)| Space(column, row))
        });
        Ok(Self { columns: columns as i8, rows: rows.len() as i8, walls: walls.collect() })
    }

    fn is_wall(&self, space: Space) -> bool {
        self.walls.binary_search_by_key(&(space.1, space.0), |wall| (wall.1, wall.0)).is_ok()
    }

    pub fn is_floor(&self, space: Space) -> bool {
        (0..self.columns).contains(&space.0) && (0..self.rows).contains(&space.1) && !self.is_wall(space)
    }

    /// From the bottom row up, each from its middle outward.
    pub fn floor(&self) -> Vec<Space> {
        let all = (0..self.rows).cartesian_product(0..self.columns).map(|(row, column)| Space(column, row));
        all.filter(|&space| self.is_floor(space))
            .sorted_by_key(|space| (space.1, (2 * space.0 - self.columns).abs()))
            .collect()
    }

    /// A diagonal step may not cut past a wall.
    pub fn step(&self, from: Space, (across, up): (i8, i8)) -> Option<Space> {
        let to = Space(from.0 + across, from.1 + up);
        [to, Space(to.0, from.1), Space(from.0, to.1)].into_iter().all(|space| self.is_floor(space)).then_some(to)
    }

    /// Each space that can be walked to through those that `passes` allows, nearest first, with its steps.
    pub(super) fn walks(&self, start: Space, passes: impl Fn(Space) -> bool) -> Vec<(Space, u8)> {
        let mut is_seen = [[false; LONGEST_SIDE]; LONGEST_SIDE];
        let mut is_new = |space: Space| !std::mem::replace(&mut is_seen[space.0 as usize][space.1 as usize], true);
        is_new(start);
        let (mut reached, mut explored) = (vec![(start, 0)], 0);
        while let Some(&(space, steps)) = reached.get(explored) {
            explored += 1;
            for next in (-1..=1).cartesian_product(-1..=1).filter_map(|way| self.step(space, way)) {
                if is_new(next) && passes(next) {
                    reached.push((next, steps + 1));
                }
            }
        }
        reached
    }

    /// Follows the line between the two centres. One wall's corner is only grazed; two that meet there block it.
    pub fn sees(&self, from: Space, to: Space) -> bool {
        let (wide, high) = (i16::from(from.0.abs_diff(to.0)), i16::from(from.1.abs_diff(to.1)));
        let (across, up, mut at) = ((to.0 - from.0).signum(), (to.1 - from.1).signum(), from);
        while at != to {
            let lean =
                (1 + 2 * i16::from(at.0.abs_diff(from.0))) * high - (1 + 2 * i16::from(at.1.abs_diff(from.1))) * wide;
            let next = Space(at.0 + across * i8::from(lean <= 0), at.1 + up * i8::from(lean >= 0));
            let is_pinched = lean == 0 && self.is_wall(Space(next.0, at.1)) && self.is_wall(Space(at.0, next.1));
            if is_pinched || self.is_wall(next) {
                return false;
            }
            at = next;
        }
        true
    }
}
