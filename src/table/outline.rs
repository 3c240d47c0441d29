//! What can be known of a table from outside, without reading its game.

use super::charter::Bank;
use super::deed::Ending;
use super::record::{Pace, Record};
use super::settings::Occupant;
use crate::game::Fault;
use crate::store::TableRow;

pub struct Outline {
    /// Its rules' key.
    pub game: String,
    pub seats: Vec<SeatOutline>,
    pub ending: Option<Ending>,
    /// It has had no hints, no correction and no change of player.
    pub is_unaided: bool,
    /// The time at which its players have been told that it will be judged.
    pub last_call: Option<i64>,
}

pub struct SeatOutline {
    pub occupant: Occupant,
    pub name: String,
    pub kit: Option<String>,
    pub is_asked: bool,
    pub bank: Option<Bank>,
    pub pace: Pace,
}

impl Outline {
    pub fn of(row: &TableRow) -> Result<Self, Fault> {
        let Record { game, chairs, ending, is_unaided, last_call, .. } = Record::read(&row.record)?;
        let seats = chairs.into_iter().map(|chair| SeatOutline {
            occupant: chair.occupant,
            name: chair.name,
            kit: chair.kit,
            is_asked: chair.asked.is_some(),
            bank: chair.bank,
            pace: chair.pace,
        });
        Ok(Self { game, seats: seats.collect(), ending, is_unaided, last_call })
    }
}
