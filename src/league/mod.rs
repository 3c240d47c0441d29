//! Play over many tables: leagues with their seasons and standings, and each player's record.
//!
//! A league is one stored value. A change to it is committed with its errands, which say what must be posted or opened.
//! Its tables are brought into line with it afterwards, in steps that can each be done again.

mod data;
mod entering;
mod errands;
mod managing;
mod overview;
mod ratings;
mod receipts;
mod records;
mod season;
mod standings;
mod state;
mod tending;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};

pub use entering::{Entered, LeaguePlan};
pub use errands::{Dispatch, Errand, Leaving, Notice};
pub use managing::{Decree, GameResult};
pub use overview::Overview;
pub use ratings::Rating;
pub use receipts::ErrandDone;
pub use records::{PlayerRecord, WinsAndLosses};
pub use season::{Fixture, Person, Season, Slot, SlotHolder, Verdict};
pub use standings::{Movement, Placing};
pub use state::{DropOuts, FEWEST_PLAYERS, Hindrance, League, LeagueAddress, MOST_PLAYERS, Terms};

use crate::library::Library;
use crate::store::Store;
use crate::table::Tables;

pub struct Leagues {
    store: Arc<Store>,
    tables: Arc<Tables>,
    library: Library,
    /// Held while a league is tended, so that no ruling is made on what another has outdated.
    tending: Mutex<()>,
}

impl Leagues {
    pub fn new(store: Arc<Store>, tables: Arc<Tables>) -> Self {
        Self { library: Library::new(store.clone(), tables.clone()), store, tables, tending: Mutex::default() }
    }
}
