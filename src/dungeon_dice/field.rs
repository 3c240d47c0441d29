//! The squares of the field, and the nets that a die unfolds into.

use std::fmt;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::rules::rival;
use crate::game::Seat;

pub const COLUMNS: i8 = 13;
pub const ROWS: i8 = 19;

/// Column and row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Square(pub i8, pub i8);

impl Square {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS).cartesian_product(0..COLUMNS).map(|(row, column)| Self(column, row))
    }

    pub fn master_of(seat: Seat) -> Self {
        Self(COLUMNS / 2, if seat == Seat(0) { 0 } else { ROWS - 1 })
    }

    /// Its place in a list of all squares, if it is on the field.
    pub fn index(self) -> Option<usize> {
        ((0..COLUMNS).contains(&self.0) && (0..ROWS).contains(&self.1))
            .then(|| self.1 as usize * COLUMNS as usize + self.0 as usize)
    }

    pub fn distance(self, other: Self) -> u8 {
        self.0.abs_diff(other.0) + self.1.abs_diff(other.1)
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        [(0, 1), (0, -1), (1, 0), (-1, 0)]
            .into_iter()
            .map(move |(across, up)| Self(self.0 + across, self.1 + up))
            .filter(|square| square.index().is_some())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", char::from(b'a'.wrapping_add_signed(self.0)), self.1 + 1)
    }
}

/// The six squares of an unfolded die. The piece stands on the first.
pub type Net = [Square; 6];

/// The eleven nets of a cube. The piece stands on an `o`.
const SHAPES: [&str; 11] = [
    "### .o. .#. .#.",
    ".#. #o# .#. .#.",
    "##. .o# .#. .#.",
    "##. .o. .## .#.",
    "##. .o. .## ..#",
    "#.. #o# .#. .#.",
    "#.. #o. .## .#.",
    "##. .o. .o. .##",
    ".#. #o. .o# .#.",
    "#.. #o. .o# ..#",
    "#. #. oo .# .#",
];

/// Every turn and mirror of every shape, from its lowest corner, with how many of its first squares are an `o`.
pub static ORIENTATIONS: LazyLock<Vec<(Net, usize)>> = LazyLock::new(|| {
    let orient = |(shape, turn): (&str, u8)| {
        let marks = (0..)
            .zip(shape.split(' '))
            .flat_map(|(row, line)| (0..).zip(line.chars()).map(move |(column, mark): (i8, char)| (mark, column, row)));
        let squares = marks.filter(|mark| mark.0 != '.').sorted_by_key(|mark| mark.0 != 'o').map(
            |(_, column, row): (char, i8, i8)| {
                let (column, row) = if turn & 4 == 0 { (column, row) } else { (row, column) };
                Square(if turn & 1 == 0 { column } else { -column }, if turn & 2 == 0 { row } else { -row })
            },
        );
        let net: Net = squares.collect_array()?;
        let corner = net.into_iter().min()?;
        Some((net.map(|square| Square(square.0 - corner.0, square.1 - corner.1)), shape.matches('o').count()))
    };
    SHAPES
        .into_iter()
        .cartesian_product(0..8)
        .filter_map(orient)
        .unique_by(|(net, _)| net.iter().copied().sorted().collect_vec())
        .collect()
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// Each net that has been laid, and whose it is.
    pub dungeon: Vec<(Seat, Net)>,
    pub obstacles: Vec<Square>,
}

/// One value for each square.
pub struct Map<T>(Vec<T>);

impl<T: Copy> Map<T> {
    pub fn filled(value: T) -> Self {
        Self(vec![value; COLUMNS as usize * ROWS as usize])
    }

    pub fn get(&self, square: Square) -> Option<T> {
        square.index().map(|at| self.0[at])
    }

    pub fn set(&mut self, square: Square, value: T) {
        square.index().into_iter().for_each(|at| self.0[at] = value);
    }
}

impl Field {
    pub fn new(with_obstacles: bool) -> Self {
        Self {
            dungeon: Vec::new(),
            obstacles: if with_obstacles { vec![Square(3, 9), Square(9, 9)] } else { Vec::new() },
        }
    }

    pub fn squares(&self) -> impl Iterator<Item = (Seat, Square)> + '_ {
        self.dungeon.iter().flat_map(|&(seat, net)| net.map(|square| (seat, square)))
    }

    /// Every legal place for a seat's next net.
    pub fn placements(&self, seat: Seat) -> Vec<Net> {
        let (mut free, mut touches) = (Map::filled(true), Map::filled(false));
        let blocked = self.obstacles.iter().flat_map(|&obstacle| obstacle.neighbours().chain([obstacle]));
        blocked
            .chain(self.squares().map(|(_, square)| square))
            .chain(Seat::first(2).map(Square::master_of))
            .for_each(|square| free.set(square, false));
        let own = self
            .squares()
            .filter(|(owner, _)| *owner == seat)
            .map(|(_, square)| square)
            .pad_using(1, |_| Square::master_of(seat));
        own.flat_map(Square::neighbours).for_each(|square| touches.set(square, true));
        let goal = Square::master_of(rival(seat));
        let laid = |(corner, &(net, stands)): (Square, &(Net, usize))| {
            let mut net = net.map(|square| Square(square.0 + corner.0, square.1 + corner.1));
            let fits = net.iter().all(|&square| free.get(square) == Some(true))
                && net.iter().any(|&square| touches.get(square) == Some(true));
            if stands == 2 && net[1].distance(goal) < net[0].distance(goal) {
                net.swap(0, 1);
            }
            fits.then_some(net)
        };
        Square::all()
            .filter(|&corner| free.get(corner) == Some(true))
            .cartesian_product(ORIENTATIONS.iter())
            .filter_map(laid)
            .collect()
    }

    /// The fewest steps over dungeon from `start` to each square, going on only from those that `passes` allows.
    pub fn steps_from(&self, start: Square, passes: impl Fn(Square) -> bool) -> Map<Option<u8>> {
        let (mut is_dungeon, mut steps) = (Map::filled(false), Map::filled(None));
        self.squares().for_each(|(_, square)| is_dungeon.set(square, true));
        steps.set(start, Some(0));
        let mut queue = std::collections::VecDeque::from([(start, 0)]);
        while let Some((square, taken)) = queue.pop_front() {
            for next in square.neighbours() {
                if is_dungeon.get(next) == Some(true) && steps.get(next) == Some(None) {
                    steps.set(next, Some(taken + 1));
                    queue.extend(passes(next).then_some((next, taken + 1)));
                }
            }
        }
        steps
    }
}
