//! Dice that a player keeps track of through an evening at a real table.
//!
//! They stand on a board of the game's own, in the first seat, so that its rules can move them.

mod changes;
mod clash;
mod kept;
mod meeting;
mod stating;

pub use changes::{ForceChange, castable_by_hand};
pub use clash::Clash;
pub use kept::{ENEMY, KeptForce, OWN};
pub use meeting::Meeting;
