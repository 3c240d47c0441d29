//! Tonight's force, and armies that are kept apart from it, through an evening at a real table.

mod card;
mod clashes;
mod journal;
mod meeting;
mod pad;
mod starting;
mod tending;

pub use card::{ArmyAt, ForceCard};
pub use clashes::{ClashShown, Goes, Tended};
pub use journal::{Partner, TheirPart};
pub use meeting::Met;
pub use pad::{PadShown, PadTap};
pub use starting::{ArmyKept, Starts};
pub use tending::Arrangement;
