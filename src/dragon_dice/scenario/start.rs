//! The lines of a scenario that say where it starts.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::file::{ScenarioFailure, Statement};
use crate::dragon_dice::catalog::TerrainDieId;
use crate::dragon_dice::position::amend;
use crate::dragon_dice::roster::{self, Force, SIZES};
use crate::dragon_dice::rules::{Board, Entrant, Event, MOST_SEATS, State, Step, Terrain};
use crate::dragon_dice::{Edition, RuleSet, Source};
use crate::game::{Dice, Fault};

pub(super) enum Start {
    Position(Box<Board>, Vec<Step>),
    Setup(RuleSet, Vec<Force>),
    Saved(Box<State>),
}

impl Start {
    pub fn read(lines: &[&Statement], edition: Edition, struck_out: Option<Source>) -> Result<Self, ScenarioFailure> {
        if let Some(line) = find(lines, "state") {
            return match State::load(&line.value) {
                Ok((state, _)) => Ok(Self::Saved(Box::new(state))),
                Err(error) => Err(line.unreadable(format!("the saved state cannot be read: {error}"))),
            };
        }
        let has = |name: &str| find(lines, "rules").is_some_and(|line| line.value.to_lowercase().contains(name));
        let rules = RuleSet {
            edition,
            plain_terrain: has("plain terrain"),
            no_magic_limit: has("no magic limit"),
            royalty: has("royalty"),
            struck_out,
            ..RuleSet::default()
        };
        let forces = lines.iter().filter(|line| line.key.ends_with(" force")).take(MOST_SEATS + 1);
        let forces: Vec<Force> = forces.map(|line| read_force(line)).try_collect()?;
        if (2..=MOST_SEATS).contains(&forces.len()) {
            return Ok(Self::Setup(rules, forces));
        }
        let board = Box::new(read_board(lines, rules)?);
        match find(lines, "start") {
            None => Ok(Self::Position(board, vec![Step::EndTurn, Step::March(None)])),
            Some(line) if line.value.eq_ignore_ascii_case("turn") => Ok(Self::Position(board, vec![Step::BeginTurn])),
            Some(line) => Err(line.unreadable("write `start: turn`, or leave it out to start at A's first march")),
        }
    }

    pub fn begin(self, dice: &mut dyn Dice, events: &mut Vec<Event>) -> Result<State, Fault> {
        match self {
            Self::Position(board, steps) => State::from_position(*board, steps, dice, Some(events)),
            Self::Setup(rules, forces) => {
                let seats = forces.iter().map(|force| (force.points(), Entrant::Force(force))).collect_vec();
                State::new(rules, &seats, dice, Some(events))
            }
            Self::Saved(mut state) => state.resume(dice, Some(events)).map(|()| *state),
        }
    }
}

fn find<'a>(lines: &[&'a Statement], key: &str) -> Option<&'a Statement> {
    lines.iter().copied().find(|line| line.key == key)
}

fn number(lines: &[&Statement], key: &str, range: RangeInclusive<u16>) -> Result<Option<u16>, ScenarioFailure> {
    let Some(line) = find(lines, key) else { return Ok(None) };
    match line.value.parse() {
        Ok(value) if range.contains(&value) => Ok(Some(value)),
        _ => Err(line.unreadable(format!("`{key}` is from {} to {}", range.start(), range.end()))),
    }
}

fn read_force(line: &Statement) -> Result<Force, ScenarioFailure> {
    let written = || roster::read_text(&line.value.replace('/', "\n")).ok().map(|roster| roster.force);
    let is_whole = |force: &Force| {
        force.home.is_some() && force.frontier.is_some() && force.armies.iter().all(|army| !army.is_empty())
    };
    match roster::starter_named(&line.value, 24).or_else(written) {
        Some(force) if is_whole(&force) => Ok(force),
        _ => Err(line.unreadable("a force is a starter's name, or a whole roster with / between its lines")),
    }
}

fn read_board(lines: &[&Statement], rules: RuleSet) -> Result<Board, ScenarioFailure> {
    let size = number(lines, "size", SIZES)?.unwrap_or(24);
    let players = number(lines, "players", 2..=MOST_SEATS as u16)?.unwrap_or(2);
    let mut board = Board::empty(rules, &vec![size; players.into()]);
    let terrain =
        |name: &str, face: u8| TerrainDieId::named(name).map(|die| Terrain { die, face, holder: None, castle: None });
    let homes = board.seats().filter_map(|_| terrain("Wasteland City", 1));
    board.terrains = terrain("Coastland Tower", 6).into_iter().chain(homes).collect();
    for line in lines.iter().filter(|line| !matches!(line.key.as_str(), "rules" | "size" | "players" | "start")) {
        amend(&mut board, &line.key, &line.value).map_err(|why| line.unreadable(why))?;
    }
    board.turn = 1;
    Ok(board)
}
