//! Dragon Dice.

pub mod aid;
mod budget;
pub mod catalog;
mod lessons;
pub mod lookup;
pub mod names;
pub mod odds;
pub mod opponent;
pub mod orders;
pub mod roll;
pub mod roster;
mod rule_set;
pub mod rules;
pub mod scenario;
pub mod simulate;
mod tabletop;
pub mod view;

pub use budget::{Budget, OverBudget};
pub use rule_set::{Edition, RuleSet, Source};
pub use tabletop::{DragonDice, Settings};
