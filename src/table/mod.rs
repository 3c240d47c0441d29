//! One game in one channel: its seats, prompts, undo, consent, time and seed.
//!
//! A table takes requests and gives facts. It knows no game's rules, and words nothing.

mod alias;
mod answering;
mod arranging;
mod asking;
mod authority;
mod catch_up;
mod charter;
mod commit;
mod consent;
mod controls;
mod deed;
mod dispatch;
mod entropy;
mod erasure;
mod error;
mod export;
mod fact;
mod fairness;
mod hints;
mod listing;
mod outline;
mod patience;
mod profile;
mod record;
mod reminders;
mod request;
mod seating;
mod session;
mod settings;
mod state;
mod status;
mod tables;
#[cfg(test)]
mod tests;
pub mod time;
mod undo;
mod wait;

pub use arranging::{ArrangedGame, ArrangedTable, Placement, Ruling};
pub use charter::{Bank, Charter, MOST_LAPSES, TURNS_IN_A_BANK};
pub use deed::{By, Cause, Change, Ending, LogEntry, Reckoning, Successor, TableDeed};
pub use entropy::Entropy;
pub use error::{Denial, Error, Result};
pub use export::Export;
pub use fact::{Asking, Fact, Nudge};
pub use fairness::Seed;
pub use listing::{Listed, Summary, TableStage};
pub use outline::{Outline, SeatOutline};
pub use profile::Profile;
pub use record::KeptDraft;
pub use request::{Accepted, Actor, Address, Control, Done, Opening, Request, Response, Spoken};
pub use settings::{LONGEST_NAME, Newcomer, Occupant, OptionChanges, Options, Pictures};
pub use state::{OpenQuestion, Table};
pub use status::Status;
pub use tables::Tables;
