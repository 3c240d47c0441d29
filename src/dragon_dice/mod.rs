//! Dragon Dice.

pub mod aid;
mod budget;
pub mod catalog;
mod format;
pub mod learn;
pub mod lookup;
pub mod names;
pub mod odds;
pub mod opponent;
pub mod orders;
mod position;
mod prospects;
pub mod review;
pub mod roll;
pub mod roster;
mod rule_set;
pub mod rules;
pub mod scenario;
mod scene;
pub mod simulate;
mod source;
mod tabletop;
pub mod view;

pub use budget::{Budget, OverBudget};
pub use format::Format;
pub use rule_set::{Edition, RuleSet, Switches};
pub use source::Source;
pub use tabletop::{DragonDice, Settings};
