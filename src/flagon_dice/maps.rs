//! The ready-made maps.

use super::grid::Grid;
use crate::game::{Refusal, text};

pub struct Map {
    pub name: &'static str,
    pub about: &'static str,
    rows: &'static str,
}

/// The first is the usual one. The party starts at the bottom.
pub const MAPS: [Map; 7] = [
    Map {
        name: "Ruined Yard",
        about: "Open ground, with a few broken walls.",
        rows: "......../......../..#...../..#..##./......../.##..#../......../........",
    },
    Map {
        name: "Taproom",
        about: "Small and crowded, so blows fall at once.",
        rows: "......./.###.../......./.#...#./......./.......",
    },
    Map {
        name: "Toll Bridge",
        about: "One narrow crossing, which a stout fighter can hold.",
        rows: "......../......../###..###/###..###/###..###/......../........",
    },
    Map {
        name: "Pillared Crypt",
        about: "Pillars break every long line of sight.",
        rows: "........./.#.#.#.#./........./.#.#.#.#./........./.#.#.#.#./.........",
    },
    Map {
        name: "Open Moor",
        about: "A long way to walk with no cover, which suits bows.",
        rows: "........./........./........./........./......#../..#....../........./........./........./.........",
    },
    Map {
        name: "Winding Cave",
        about: "Two crooked passages, for a flank attack.",
        rows: "##......#/#.......#/#..###..#/..####.##/..###...#/#..##..##/#.......#/##.....##",
    },
    Map {
        name: "Gatehouse",
        about: "A wall with a wide gate and a postern.",
        rows: "........./..#...#../........./.##...###/........./........./.........",
    },
];

impl Map {
    pub fn called(name: &str) -> Option<&'static Self> {
        MAPS.iter().find(|map| text::words(map.name) == text::words(name))
    }
}

/// A map's name, or its rows. With neither, the usual one.
pub(super) fn grid_of(map: Option<&str>) -> Result<Grid, Refusal> {
    let typed = map.unwrap_or(MAPS[0].name);
    match Map::called(typed) {
        Some(map) => Grid::read(map.rows),
        None if typed.contains(char::is_alphabetic) && !typed.contains(['.', '#']) => {
            let (typed, names) = (text::clip(typed, 30), text::listed(MAPS.iter().map(|map| map.name), "and"));
            Err(Refusal::new(format!(
                "There is no map called “{typed}”. There are {names}, or write rows such as ..../.#../...."
            )))
        }
        None => Grid::read(typed),
    }
}
