//! Words and pictures for a game. No rule lives here.

mod averages;
mod beats;
mod hints;
mod inspect;
mod labels;
mod magic_screen;
mod march_menu;
mod picture;
mod places;
mod position;
mod questions;
pub(super) mod reasons;
mod recap;
pub(super) mod rolls;
mod story;
mod strengths;
mod turn_menus;
mod typed_spells;
mod warnings;

use itertools::Itertools;

pub(super) use picture::faces;
pub use recap::Glance;
pub use strengths::{average_results, of_die, of_promotion};

use super::catalog::{Kinds, Modifier};
use super::rules::{Board, Lasting, PieceId, Subject, TerrainId, Until};
use crate::game::{Seat, text};

/// A board, and what to call its players.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub board: &'a Board,
    pub names: &'a [String],
}

impl Words<'_> {
    pub fn name(&self, seat: Seat) -> &str {
        seat.name(self.names)
    }

    pub fn pieces(&self, pieces: impl IntoIterator<Item = PieceId>) -> String {
        let dice = pieces.into_iter().map(|piece| self.board[piece].die);
        text::counted(dice.sorted_by_key(|die| (std::cmp::Reverse(die.health), *die)))
    }

    /// `5 (melee)`.
    pub fn face(&self, terrain: TerrainId, face: u8) -> String {
        let die = self.board[terrain].die;
        match self.board.action_on(terrain, face) {
            Some(kind) => format!("{face} ({kind})"),
            None if face == 0 => "?".to_owned(),
            None if die.is_known() => format!("{face} ({})", die.eighth),
            None => face.to_string(),
        }
    }

    pub fn subject(&self, subject: Subject) -> String {
        match subject {
            Subject::Army(army) => self.army(army),
            Subject::Terrain(terrain) => self.terrain(terrain),
            Subject::Unit(unit) => format!("{}'s {}", self.name(self.board[unit].owner), self.board[unit].die),
        }
    }

    /// `+2 saves, until Ann's next turn`.
    pub fn effect(&self, effect: &Lasting) -> String {
        let until = match effect.until {
            Until::TurnOf(seat) => format!("until {}'s next turn", self.name(seat)),
            Until::EndOfMarch => "for this march".to_owned(),
            Until::EndOfTurn => "for this turn".to_owned(),
            Until::TerrainTurns => "until a maneuver turns the terrain".to_owned(),
        };
        format!("{}, {until}", modifier(effect.modifier, effect.times))
    }
}

fn modifier(modifier: Modifier, times: u16) -> String {
    let any_of = |kinds: Kinds, last: &str| match kinds.len() {
        5 => "on every roll".to_owned(),
        4 => "on every roll but maneuvers".to_owned(),
        _ => text::listed(kinds, last),
    };
    let many = |amount: u16| amount.saturating_mul(times);
    match modifier {
        Modifier::Add { kinds, amount } => format!("+{} {}", many(amount), any_of(kinds, "or")),
        Modifier::Subtract { kinds, amount } => format!("−{} {}", many(amount), any_of(kinds, "or")),
        Modifier::SubtractEach { kinds, amount } => format!("−{} {}", many(amount), any_of(kinds, "and")),
        Modifier::Halve(kinds) => {
            format!("half results {}{}", if kinds.len() < 4 { "for " } else { "" }, any_of(kinds, "and"))
        }
        Modifier::Double(kinds) => format!("double {}", any_of(kinds, "and")),
        Modifier::DoubleIds(_) | Modifier::DoubleMagic(_) => "IDs are doubled".to_owned(),
        Modifier::DoubleBest(kinds) => format!("double {} for {}", any_of(kinds, "and"), text::plural(times, "unit")),
        Modifier::NoIds => "IDs count for nothing".to_owned(),
        Modifier::CountsAs(conversion) => format!("{} may count as {}", conversion.from, any_of(conversion.to, "or")),
        Modifier::Ice(amount) => format!("−{} maneuver, and ties fail", many(amount)),
        Modifier::Fog(amount) => format!("−{} on missile attacks into it", many(amount)),
        Modifier::Thorns(damage) => format!("{} damage to an army that maneuvers it", many(damage)),
        Modifier::Mire => "a marching army rolls to see how much of it takes part".to_owned(),
        Modifier::Soiled => "the dead must save or be buried".to_owned(),
        Modifier::OpenGrave => "casualties after a save roll go to the reserve".to_owned(),
        Modifier::Regrowth => "dying Treefolk may become small ones".to_owned(),
        Modifier::SecondChance => format!("{} may roll again", text::plural(times, "unit")),
        Modifier::Hidden => "safe from missiles and spells".to_owned(),
        Modifier::Held => "cannot roll or leave".to_owned(),
        Modifier::Stunned | Modifier::Mired => "sits out its army's rolls".to_owned(),
        Modifier::Hypnotized => "cannot roll".to_owned(),
        Modifier::Lowered => "cannot lower it again".to_owned(),
    }
}
