//! What can be known of a table from outside, without reading its game.

use super::charter::{Bank, LastCall};
use super::deed::Ending;
use super::record::{Pace, Record};
use super::settings::Occupant;
use crate::game::Fault;
use crate::store::{TableRow, UserId};

pub struct Outline {
    /// Its rules' key.
    pub game: String,
    pub seats: Vec<SeatOutline>,
    pub ending: Option<Ending>,
    /// It has had no hints, no correction and no change of player.
    pub is_unaided: bool,
    pub last_call: Option<LastCall>,
    /// Those who were replaced in an arranged game after it had begun, with their names.
    pub leavers: Vec<(UserId, String)>,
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
        let record = Record::read(&row.record)?;
        let mut leavers = Vec::new();
        if record.charter.is_some() {
            let named = |&user: &UserId| Some((user, record.names_of(user).last()?.clone()));
            leavers.extend(record.former_players.iter().flatten().filter_map(named));
        }
        let Record { game, chairs, ending, is_unaided, last_call, .. } = record;
        let seats = chairs.into_iter().map(|chair| SeatOutline {
            occupant: chair.occupant,
            name: chair.name,
            kit: chair.kit,
            is_asked: chair.asked.is_some(),
            bank: chair.bank,
            pace: chair.pace,
        });
        Ok(Self { game, seats: seats.collect(), ending, is_unaided, last_call, leavers })
    }
}
