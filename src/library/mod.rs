//! What players keep between games, and what they bring from it to a table.

mod adventures;
mod advice;
mod characters;
mod data;
mod editor;
mod forces;
mod learning;
mod mends;
mod openings;
mod pools;
mod profiles;
mod reference;
mod requests;
mod reviews;
mod rolls;
mod rosters;
mod saved_force;
mod shelves;
mod small_rules;
mod squads;

use std::sync::Arc;

pub use adventures::PlannedFight;
pub use advice::Comparison;
pub use characters::{CharacterChanges, CharacterShown};
pub use editor::{Cursor, MOST_COPIES, OTHER_BOXES};
pub use forces::{
    ArmyAt, ArmyKept, Arrangement, ClashShown, ForceCard, Goes, Met, PadShown, PadTap, Partner, Starts, Tended,
    TheirPart,
};
pub use learning::{Score, Solved, Studied, Studies};
pub use mends::{Mends, Redo};
pub use openings::{DragonSetup, Guests};
pub use pools::{PoolChange, SavedPool};
pub use profiles::{OrdersShown, ProfileChanges, Scope};
pub use reference::answers_to;
pub use requests::{ArmyRequest, RollRequest, Task, TypedScene};
pub use reviews::Reviewed;
pub use rolls::{Answered, Challenge, RollResult};
pub use rosters::{RosterStanding, SavedRoster};
pub use small_rules::SmallRule;

use crate::game::{Fault, Refusal};
use crate::store::{self, Shelf, Store};
use crate::table::{self, Tables};

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub struct Library {
    store: Arc<Store>,
    tables: Arc<Tables>,
}

impl Library {
    pub fn new(store: Arc<Store>, tables: Arc<Tables>) -> Self {
        Self { store, tables }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the library cannot do it: {0:?}")]
    Declined(Declined),
    #[error(transparent)]
    Table(table::Error),
}

/// Why the library did not do something. Nothing has changed.
#[derive(Debug)]
pub enum Declined {
    /// A number that was handed out names nothing of the actor's now.
    Stale,
    NotKept {
        shelf: Shelf,
        name: String,
    },
    NoRoster {
        name: String,
        others: Vec<String>,
    },
    /// What was typed could not be read, but may have meant one of these.
    Unclear {
        why: String,
        mends: Mends,
    },
    NoArmy(String),
    EmptyArmy(String),
    EmptyRole(String),
    Nameless,
    ShelfFull {
        most: usize,
    },
    TooLarge {
        most_bytes: usize,
    },
    NotModerator,
}

impl Error {
    pub fn is_fault(&self) -> bool {
        matches!(self, Self::Table(error) if error.is_fault())
    }
}

impl From<Declined> for Error {
    fn from(declined: Declined) -> Self {
        Self::Declined(declined)
    }
}

macro_rules! by_way_of_table {
    ($($source:ty),*) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Self {
                Self::Table(error.into())
            }
        }
    )*};
}

by_way_of_table!(table::Error, table::Denial, store::Error, serde_json::Error, crate::game::Error, Refusal, Fault);

fn refuse<T>(reason: impl Into<String>) -> Result<T> {
    Err(Refusal::new(reason).into())
}
