//! The squares of the field, and the nets that a die unfolds into.

use std::collections::VecDeque;
use std::fmt;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::game::{Seat, text};

pub(super) const COLUMNS: i8 = 13;
pub(super) const ROWS: i8 = 19;

pub(super) fn rival(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

/// Column and row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Square(pub i8, pub i8);

impl Square {
    fn all() -> impl Iterator<Item = Self> {
        (0..ROWS).cartesian_product(0..COLUMNS).map(|(row, column)| Self(column, row))
    }

    pub(super) fn master_of(seat: Seat) -> Self {
        Self(COLUMNS / 2, if seat == Seat(0) { 0 } else { ROWS - 1 })
    }

    /// Its place in a list of all squares, if it is on the field.
    pub fn index(self) -> Option<usize> {
        ((0..COLUMNS).contains(&self.0) && (0..ROWS).contains(&self.1))
            .then(|| self.1 as usize * COLUMNS as usize + self.0 as usize)
    }

    pub(super) fn spot(self) -> (i8, i8) {
        (self.0, self.1)
    }

    pub fn distance(self, other: Self) -> u8 {
        self.0.abs_diff(other.0) + self.1.abs_diff(other.1)
    }

    pub(super) fn neighbours(self) -> impl Iterator<Item = Self> {
        [(0, 1), (0, -1), (1, 0), (-1, 0)]
            .into_iter()
            .map(move |(across, up)| Self(self.0 + across, self.1 + up))
            .filter(|square| square.index().is_some())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&text::square_name(self.spot()))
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

/// A shape, turned or mirrored, with its lowest corner on a1.
pub struct Orientation {
    net: Net,
    /// How many of its first squares are an `o`.
    stands: usize,
}

pub static ORIENTATIONS: LazyLock<Vec<Orientation>> = LazyLock::new(|| {
    let all = SHAPES.into_iter().cartesian_product(0..8).filter_map(|(shape, turn)| Orientation::of(shape, turn));
    all.unique_by(|orientation| orientation.net.into_iter().sorted().collect_vec()).collect()
});

impl Orientation {
    /// The three bits of `turn` mirror the columns, mirror the rows, and swap the two.
    fn of(shape: &str, turn: u8) -> Option<Self> {
        let marked = |wanted: char| {
            (0..).zip(shape.split(' ')).flat_map(move |(row, line)| {
                line.match_indices(wanted).map(move |(column, _)| Square(column as i8, row))
            })
        };
        let turned = |Square(column, row)| {
            let (column, row) = if turn & 4 == 0 { (column, row) } else { (row, column) };
            Square(if turn & 1 == 0 { column } else { -column }, if turn & 2 == 0 { row } else { -row })
        };
        let net: Net = marked('o').chain(marked('#')).map(turned).collect_array()?;
        let corner = net.into_iter().min()?;
        let net = net.map(|square| Square(square.0 - corner.0, square.1 - corner.1));
        Some(Self { net, stands: marked('o').count() })
    }

    /// Where the piece could stand on either of two squares, it takes the nearer to `goal`.
    fn laid_at(&self, corner: Square, goal: Square) -> Net {
        let mut net = self.net.map(|square| Square(square.0 + corner.0, square.1 + corner.1));
        if self.stands == 2 && net[1].distance(goal) < net[0].distance(goal) {
            net.swap(0, 1);
        }
        net
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DuelField {
    /// Each net that has been laid, and whose it is.
    pub dungeon: Vec<(Seat, Net)>,
    pub obstacles: Vec<Square>,
    /// Squares of dungeon that are each one step from all the others.
    #[serde(default)]
    pub gates: Vec<Square>,
}

/// One value for each square.
pub(super) struct BySquare<T>([T; COLUMNS as usize * ROWS as usize]);

impl BySquare<bool> {
    fn marking(squares: impl IntoIterator<Item = Square>) -> Self {
        let mut marked = Self::filled(false);
        for square in squares {
            marked.set(square, true);
        }
        marked
    }
}

impl<T: Copy> BySquare<T> {
    pub(super) fn filled(value: T) -> Self {
        Self([value; COLUMNS as usize * ROWS as usize])
    }

    pub(super) fn get(&self, square: Square) -> Option<T> {
        square.index().map(|at| self.0[at])
    }

    pub(super) fn set(&mut self, square: Square, value: T) {
        if let Some(at) = square.index() {
            self.0[at] = value;
        }
    }
}

impl DuelField {
    pub fn with_obstacles() -> Self {
        Self { obstacles: vec![Square(3, 9), Square(9, 9)], ..Self::default() }
    }

    pub fn squares(&self) -> impl Iterator<Item = (Seat, Square)> + '_ {
        self.dungeon.iter().flat_map(|&(seat, net)| net.map(|square| (seat, square)))
    }

    pub(super) fn squares_of(&self, seat: Seat) -> impl Iterator<Item = Square> + '_ {
        self.dungeon.iter().filter(move |(owner, _)| *owner == seat).flat_map(|&(_, net)| net)
    }

    pub(super) fn is_dungeon(&self) -> BySquare<bool> {
        BySquare::marking(self.squares().map(|(_, square)| square))
    }

    /// Where no net may lie.
    pub(super) fn is_taken(&self) -> BySquare<bool> {
        let near_obstacles = self.obstacles.iter().flat_map(|&obstacle| obstacle.neighbours().chain([obstacle]));
        let dungeon = self.squares().map(|(_, square)| square);
        BySquare::marking(near_obstacles.chain(dungeon).chain(Seat::first(2).map(Square::master_of)))
    }

    /// A seat's first net touches its Die Master, and later ones its dungeon.
    pub(super) fn touches(&self, seat: Seat) -> BySquare<bool> {
        let master = self.squares_of(seat).next().is_none().then_some(Square::master_of(seat));
        BySquare::marking(self.squares_of(seat).chain(master).flat_map(Square::neighbours))
    }

    /// Every legal place for a seat's next net.
    pub fn placements(&self, seat: Seat) -> impl Iterator<Item = Net> + use<> {
        let (taken, touching, goal) = (self.is_taken(), self.touches(seat), Square::master_of(rival(seat)));
        // No square of a net is more than five steps from another.
        let frontier =
            Square::all().filter(|&square| touching.get(square) == Some(true) && taken.get(square) == Some(false));
        let frontier = frontier.collect_vec();
        let is_near =
            |corner: Square| frontier.iter().any(|square| square.0 >= corner.0 && square.distance(corner) <= 5);
        let corners = Square::all().filter(|&corner| taken.get(corner) == Some(false) && is_near(corner)).collect_vec();
        corners
            .into_iter()
            .flat_map(move |corner| ORIENTATIONS.iter().map(move |orientation| orientation.laid_at(corner, goal)))
            .filter(move |net| {
                net.iter().any(|&square| touching.get(square) == Some(true))
                    && net.iter().all(|&square| taken.get(square) == Some(false))
            })
    }

    /// The squares that are one step away, whether or not they are dungeon.
    pub(super) fn steps_out_of(&self, square: Square) -> impl Iterator<Item = Square> {
        let gates = if self.gates.contains(&square) { &self.gates[..] } else { &[] };
        square.neighbours().chain(gates.iter().copied())
    }

    /// The fewest steps over dungeon from `start` to each square, going on only from those that `passes` allows.
    pub(super) fn steps_from(&self, start: Square, passes: impl Fn(Square) -> bool) -> BySquare<Option<u8>> {
        let is_dungeon = self.is_dungeon();
        let mut steps = BySquare::filled(None);
        steps.set(start, Some(0));
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((square, taken)) = queue.pop_front() {
            for next in self.steps_out_of(square) {
                if is_dungeon.get(next) == Some(true) && steps.get(next) == Some(None) {
                    steps.set(next, Some(taken + 1));
                    if passes(next) {
                        queue.push_back((next, taken + 1));
                    }
                }
            }
        }
        steps
    }
}
