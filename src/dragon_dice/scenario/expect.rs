//! The `expect` lines of a scenario.

use std::fmt::Write;

use itertools::Itertools;

use super::file::{ScenarioFailure, Statement};
use super::run::Run;
use crate::dragon_dice::catalog::{ByKind, Kind};
use crate::dragon_dice::names::Thing;
use crate::dragon_dice::position::{army_named, seat_named, terrain_named, things};
use crate::dragon_dice::rules::{Army, Board, Event, Place, State, Terrain, TerrainId};
use crate::dragon_dice::view::Words;
use crate::game::{Outcome, Seat, text};

/// A player's dice in one place, their dragons and minor terrains included.
fn holding(board: &Board, army: Army) -> Vec<Thing> {
    let dragons = board.dragons_at(army.place).map(|dragon| board[dragon]).filter(|dragon| dragon.owner == army.seat);
    let dice = board
        .members(army)
        .map(|piece| Thing::Die(board[piece].die))
        .chain(dragons.map(|dragon| Thing::Dragon(dragon.die)));
    dice.chain(board.minors_of(army).map(|minor| Thing::Minor(board[minor].die))).collect()
}

fn shown(things: Vec<Thing>) -> String {
    if things.is_empty() {
        "none".to_owned()
    } else {
        text::counted(things.into_iter().sorted_by_key(|thing| thing.name()))
    }
}

fn face(words: Words<'_>, terrain: TerrainId) -> String {
    let Terrain { face, holder, .. } = words.board[terrain];
    match holder {
        Some(seat) => format!("8 held by {}", words.name(seat)),
        None => face.to_string(),
    }
}

/// The player's latest total of this kind.
fn total(events: &[Event], seat: Seat, wanted: Kind) -> Option<u16> {
    events.iter().rev().find_map(|event| match *event {
        Event::Total { army, kind, ref sum, .. } if army.seat == seat && kind == wanted => Some(sum.total),
        Event::Totals { army, purpose, totals: ByKind(totals) }
            if army.seat == seat && purpose.kinds().contains(wanted) =>
        {
            Some(totals[wanted as usize])
        }
        _ => None,
    })
}

pub(super) fn is_about_a_question(entry: &Statement) -> bool {
    matches!(entry.key.rsplit(' ').next(), Some("asked" | "can" | "cannot"))
}

pub(super) fn check(run: &Run, entry: &Statement) -> Result<(), ScenarioFailure> {
    let (board, words, wanted) = (&run.state.board, run.words(), entry.value.as_str());
    let key = entry.key.split(' ').skip(1).collect_vec();
    let equal = |actual: String, wanted: &str| {
        if actual.eq_ignore_ascii_case(wanted) {
            Ok(())
        } else {
            Err(entry.failed(format!("expected “{wanted}”, but it is “{actual}”")))
        }
    };
    let holds = |holds: bool, otherwise: String| if holds { Ok(()) } else { Err(entry.failed(otherwise)) };
    if let Some(army) = army_named(board, &key) {
        return equal(shown(holding(board, army)), &shown(things(wanted).map_err(|why| entry.unreadable(why))?));
    }
    if let Some(terrain) = terrain_named(board, &key) {
        return equal(face(words, terrain), wanted);
    }
    let seat = key.first().and_then(|word| seat_named(word));
    let question = |seat: Seat| run.question(seat).map_err(|why| entry.failed(why));
    let says = |sentence: &str| sentence.contains(wanted) || words.sentence_by_owner(sentence).contains(wanted);
    let told = || run.story.lines.iter().any(|line| says(&line.text));
    match (seat, &key[..]) {
        (Some(seat), [_, "asked"]) => {
            question(seat).and_then(|question| holds(says(&question.topic.text), run.waiting()))
        }
        (Some(seat), [_, "can"]) => question(seat)?.read(wanted).map(drop).map_err(|why| entry.failed(why)),
        (Some(seat), [_, "cannot"]) => {
            let question = question(seat)?;
            let possible = if question.is_single() {
                !question.matching(&(0..question.offers.len()).collect_vec(), wanted).is_empty()
            } else {
                question.read(wanted).is_ok()
            };
            holds(!possible, format!("“{wanted}” is allowed"))
        }
        (Some(seat), [_, kind]) => {
            let kind = kind
                .trim_end_matches('s')
                .parse()
                .map_err(|_| entry.unreadable(format!("“{kind}” is not a kind of result")))?;
            equal(total(&run.events, seat, kind).map_or("none".to_owned(), |total| total.to_string()), wanted)
        }
        (_, ["effects"]) => {
            let sources = board.effects.iter().map(|effect| effect.source.to_string()).sorted().join(", ");
            equal(if sources.is_empty() { "none".to_owned() } else { sources }, wanted)
        }
        (_, ["winner"]) => equal(
            match board.outcome {
                Some(Outcome::Won(seat)) => words.name(seat).to_owned(),
                Some(Outcome::Drawn) => "draw".to_owned(),
                None => "none".to_owned(),
            },
            wanted,
        ),
        (_, ["told"]) => holds(told(), format!("nothing said “{wanted}”")),
        (_, ["not", "told"]) => holds(!told(), format!("something said “{wanted}”")),
        _ => Err(entry.unreadable(format!("“{}” is not something that can be expected", key.join(" ")))),
    }
}

/// Lines that expect the position as it stands.
pub(super) fn describe(words: Words<'_>, state: &State) -> String {
    let board = words.board;
    let terrain_key =
        |terrain: TerrainId| terrain.owner().map_or("frontier".to_owned(), |seat| format!("{} home", words.name(seat)));
    let mut out = String::new();
    for terrain in board.terrain_ids() {
        let _ = writeln!(out, "# {}\nexpect {}: {}", board[terrain].die, terrain_key(terrain), face(words, terrain));
    }
    let at_terrains = board.terrain_ids().map(|terrain| (Place::At(terrain), format!("at {}", terrain_key(terrain))));
    let elsewhere =
        [(Place::Reserve, "reserve"), (Place::Dead, "dead"), (Place::Buried, "buried"), (Place::Pool, "pool")];
    let places = at_terrains.chain(elsewhere.map(|(place, key)| (place, key.to_owned()))).collect_vec();
    for (seat, (place, key)) in board.seats().cartesian_product(&places) {
        let things = holding(board, Army { seat, place: *place });
        if !things.is_empty() {
            let _ = writeln!(out, "expect {} {key}: {}", words.name(seat), shown(things));
        }
    }
    for effect in &board.effects {
        let _ = writeln!(out, "# {} on {}: {}", effect.source, words.subject(effect.on), words.effect(effect));
    }
    for ask in state.prompts() {
        let _ = writeln!(out, "expect {} asked: {}", words.name(ask.seat), words.question(state, ask).topic.text);
    }
    out
}
