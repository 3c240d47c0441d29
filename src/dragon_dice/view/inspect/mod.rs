//! A closer look at an army, the dead or a starter.

mod army;
mod dice;
mod starter;

use std::cmp::Reverse;

use itertools::Itertools;

use super::Words;
use crate::dragon_dice::catalog::Species;
use crate::dragon_dice::roster;
use crate::dragon_dice::rules::{About, Army, Board, Place, Role, State};
use crate::game::{Inspectable, Inspection, Seat};

#[derive(Clone, Copy, PartialEq)]
enum InspectedPart {
    Army(Army),
    /// With the size of the viewer's force.
    Starter(Species, u16),
}

impl InspectedPart {
    fn key(self) -> String {
        match self {
            Self::Starter(species, _) => format!("starter/{}", species.key()),
            Self::Army(Army { seat, place }) => match place {
                Place::At(terrain) => format!("{}/at/{}", seat.0, terrain.0),
                Place::Mustered(role) => format!("{}/mustered/{}", seat.0, role as u8),
                Place::Reserve => format!("{}/reserve", seat.0),
                Place::Dead | Place::Buried | Place::Pool | Place::Gone => format!("{}/dead", seat.0),
            },
        }
    }
}

impl Words<'_> {
    /// What the viewer may inspect, the most useful first.
    pub fn subjects(&self, state: &State, viewer: Option<Seat>) -> Vec<Inspectable> {
        let subject = |exhibit: InspectedPart| {
            let (label, note) = match exhibit {
                InspectedPart::Army(army) => (army::title(self, army), army::note(self, army)),
                InspectedPart::Starter(species, _) => (format!("{species} starter"), starter::note(species)),
            };
            Inspectable { key: exhibit.key(), label, note }
        };
        exhibits(state, viewer).into_iter().map(subject).collect()
    }

    /// None unless the key is that of one of the viewer's subjects.
    pub fn inspect(&self, state: &State, key: &str, viewer: Option<Seat>) -> Option<Inspection> {
        match exhibits(state, viewer).into_iter().find(|exhibit| exhibit.key() == key)? {
            InspectedPart::Army(army) => Some(army::inspect(self, army)),
            InspectedPart::Starter(species, size) => starter::inspect(species, size, self.board.rules),
        }
    }
}

fn exhibits(state: &State, viewer: Option<Seat>) -> Vec<InspectedPart> {
    let board = &state.board;
    let about = viewer.and_then(|seat| state.prompt(seat)).map(|ask| ask.topic.about);
    if let (Some(seat), Some(About::Force)) = (viewer, about) {
        return roster::starter_species().map(|species| InspectedPart::Starter(species, board[seat].size)).collect();
    }
    // Until the forces are revealed, a player sees only their own.
    let seats = board.seats().filter(|&seat| !state.is_mustering() || Some(seat) == viewer);
    let places = Role::ALL.map(Place::Mustered).into_iter().chain(board.terrain_ids().map(Place::At));
    let armies = seats
        .cartesian_product(places.chain([Place::Reserve, Place::Dead]))
        .map(|(seat, place)| Army { seat, place })
        .filter(|&army| board.members(army).next().is_some());
    let first = viewer.and_then(|seat| match about.and_then(|about| at_stake(seat, about)) {
        Some(army) => Some(army),
        None => chief_enemy(board, seat),
    });
    armies.sorted_by_key(|&army| Some(army) != first).map(InspectedPart::Army).collect()
}

/// The army that a question is best answered with in view.
fn at_stake(seat: Seat, about: About) -> Option<Army> {
    match about {
        About::Casualties { army, .. }
        | About::CounterAttack { army, .. }
        | About::Action(army)
        | About::Contest(army)
        | About::Growth(army) => Some(army),
        About::Raise(army) => Some(army.beside(Place::Dead)),
        About::Movers { from, .. } => Some(Army { seat, place: from }),
        About::Placement(role) | About::Transfer(role) => Some(Army { seat, place: Place::Mustered(role) }),
        _ => None,
    }
}

/// The largest army that faces one of the player's.
fn chief_enemy(board: &Board, seat: Seat) -> Option<Army> {
    board.armies(seat).flat_map(|army| board.facing(army)).min_by_key(|&foe| Reverse(board.health(board.units(foe))))
}
