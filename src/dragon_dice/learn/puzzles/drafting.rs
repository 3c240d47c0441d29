//! What every sort of puzzle is made with: random armies and terrains, and a short list with one clear best.

use std::ops::RangeInclusive;

use itertools::Itertools;
use strum::IntoEnumIterator;

use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Ability, DieId, EighthFace, Kind, Species, TerrainDieId};
use crate::dragon_dice::learn::Exhibit;
use crate::dragon_dice::roster::{USUAL_SIZE, starter_species};
use crate::dragon_dice::rules::{Army, Board, Piece, PieceId, Place, Roll, Terrain};
use crate::dragon_dice::view::Words;
use crate::dragon_dice::{Edition, Source};
use crate::game::{Line, Prompt, Stream};

pub const HARDEST: u8 = 5;
const MOST_ANSWERS: usize = 4;
/// For all the drafts of one puzzle.
const MOST_STEPS: usize = 200_000_000;
/// No army of a puzzle has more ways to take its damage.
const MOST_WAYS_TO_LOSE: usize = 256;

#[derive(Clone, Debug)]
pub struct Puzzle {
    /// What has happened, and each rule that bears on it.
    pub facts: Vec<Line>,
    pub question: String,
    pub exhibit: Exhibit,
    pub answers: Vec<PuzzleAnswer>,
    pub explanation: Vec<Line>,
    /// It takes the exhibit's place beside the explanation.
    pub solved_exhibit: Option<Exhibit>,
}

#[derive(Clone, Debug)]
pub struct PuzzleAnswer {
    pub label: String,
    /// An average or a chance. The greater is the better.
    pub worth: f64,
}

impl Puzzle {
    /// Its place among the answers.
    pub fn best(&self) -> usize {
        self.answers.iter().position_max_by(|a, b| a.worth.total_cmp(&b.worth)).unwrap_or(0)
    }
}

pub(super) struct Drafter {
    pub level: u8,
    pub luck: Stream,
    pub budget: Budget,
    edition: Edition,
    names: [String; 2],
}

impl Drafter {
    pub fn new(level: u8, edition: Edition, names: [String; 2], luck: Stream) -> Self {
        Self { level: level.clamp(1, HARDEST), luck, budget: Budget::of(MOST_STEPS), edition, names }
    }

    pub fn words<'a>(&'a self, board: &'a Board) -> Words<'a> {
        Words { board, names: &self.names }
    }

    pub fn between(&mut self, range: RangeInclusive<u8>) -> u8 {
        range.start() + self.luck.below(range.len()) as u8
    }

    /// Goes evenly from what suits the first level to what suits the last.
    pub fn by_level(&self, first: f64, last: f64) -> f64 {
        first + (last - first) * f64::from(self.level - 1) / f64::from(HARDEST - 1)
    }

    /// Two different ones. The odds leave out the Treefolk's second roll against a maneuver.
    pub fn rivals(&mut self) -> [Species; 2] {
        let mut all = starter_species().filter(|&species| species != Species::Treefolk).collect_vec();
        self.luck.shuffle(&mut all);
        [all[0], all[1]]
    }

    /// Three terrains on this face, with no armies.
    pub fn board(&mut self, face: u8) -> Board {
        let dice = TerrainDieId::all().filter(|die| EighthFace::BASIC.contains(&die.eighth)).collect_vec();
        let terrain = |_| Terrain { die: dice[self.luck.below(dice.len())], face, holder: None, castle: None };
        Board {
            terrains: (0..3).map(terrain).collect(),
            turn: 5,
            ..Board::empty(self.edition.into(), &[USUAL_SIZE; 2])
        }
    }

    /// Adds so many units of a species that fit. None if it has none.
    pub fn enlist(
        &mut self,
        board: &mut Board,
        army: Army,
        (count, species): (u8, Species),
        fits: impl Fn(DieId) -> bool,
    ) -> Option<()> {
        let dice = DieId::all().filter(|&die| die.is(species) && fits(die)).collect_vec();
        let picked: Vec<DieId> = (0..count).map(|_| self.luck.pick(&dice)).collect::<Option<_>>()?;
        let largest_first = picked.into_iter().sorted_by_key(|&die| (std::cmp::Reverse(die.health), die));
        board.pieces.extend(largest_first.map(|die| Piece { die, owner: army.seat, place: army.place }));
        Some(())
    }

    /// The best, and at least `fewest` others that are `margin` or more behind it, in no order.
    /// From the third level on, those are the nearest that there are.
    pub fn short_list<T>(&mut self, mut all: Vec<(T, f64)>, margin: f64, fewest: usize) -> Option<Vec<(T, f64)>> {
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut all = all.into_iter();
        let best = all.next()?;
        let mut listed = all.filter(|other| best.1 - other.1 >= margin).collect_vec();
        if listed.len() < fewest {
            return None;
        } else if self.level < 3 {
            self.luck.shuffle(&mut listed);
        }
        listed.truncate(MOST_ANSWERS - 1);
        listed.push(best);
        self.luck.shuffle(&mut listed);
        Some(listed)
    }
}

pub(super) fn has_no_sai(die: DieId) -> bool {
    die.sais().next().is_none()
}

/// The species abilities by which other results count as this kind in the roll.
pub(super) fn abilities(board: &Board, roll: &Roll, kind: Kind) -> Vec<Source> {
    let tags = board.situation(roll).tags;
    let bears = |ability: &Ability| {
        let converts = ability.row().counts_as.is_some_and(|counts| counts.to.contains(kind) && counts.fits(tags));
        converts && board.can_use(roll.army, *ability)
    };
    Ability::iter().filter(bears).map(Source::Ability).collect()
}

/// Each rule once, in small print.
pub(super) fn spelled_out(rules: impl IntoIterator<Item = Source>) -> Vec<Line> {
    let line = |rule: Source| {
        let name = match rule {
            Source::Ability(ability) => format!("{rule}, of the {}", ability.row().species),
            Source::Spell(spell) => format!("{rule}, for {} magic", spell.cost),
            _ => rule.to_string(),
        };
        let x = if matches!(rule, Source::Sai(_)) && rule.text()?.contains('X') { " (X is its number)" } else { "" };
        Some(Line::detail(format!("{name}{x}: {}", rule.text()?)))
    };
    rules.into_iter().unique().filter_map(line).collect()
}

/// Each different set of units that the army could lose to this much damage.
pub(super) fn ways_to_lose(board: &Board, army: Army, damage: u16) -> Vec<Vec<PieceId>> {
    let offers = board.units(army).map(|unit| (unit, board.die(unit).health, board[unit].die));
    let prompt = Prompt::up_to(army.seat, (), damage, offers).in_full();
    let units = |picks: Vec<usize>| picks.into_iter().map(|pick| prompt.offers[pick].choice).collect();
    prompt.answers(MOST_WAYS_TO_LOSE).into_iter().map(units).collect()
}

pub(super) fn without(board: &Board, lost: &[PieceId]) -> Board {
    let mut board = board.clone();
    for &unit in lost {
        board[unit].place = Place::Dead;
    }
    board
}

/// A line for each answer with what it comes to, the best first.
pub(super) fn ranking(answers: &[PuzzleAnswer], figure: impl Fn(f64) -> String) -> Vec<Line> {
    let ranked = answers.iter().sorted_by(|a, b| b.worth.total_cmp(&a.worth));
    ranked.map(|answer| Line::plain(format!("{}: {}", answer.label, figure(answer.worth)))).collect()
}
