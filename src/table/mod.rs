//! One game in one channel: its seats, prompts, undo, consent, time and seed.
//!
//! A table takes requests and gives facts. It knows no game's rules, and words nothing.

mod answering;
mod asking;
mod catch_up;
mod commit;
mod controls;
mod deed;
mod dispatch;
mod error;
mod export;
mod fact;
mod fairness;
mod hints;
mod listing;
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
pub mod time;
mod undo;

pub use deed::{By, Cause, Change, Ending, LogEntry, Reckoning, Successor, TableDeed};
pub use error::{Denial, Error, Result};
pub use export::Export;
pub use fact::{Asking, Fact, Nudge};
pub use listing::{Listed, Summary, TableStage};
pub use profile::Profile;
pub use request::{Accepted, Actor, Address, Control, Done, Newcomer, Opening, Request, Response, Spoken};
pub use settings::{Occupant, OptionChanges, Options, Pictures};
pub use state::{OpenQuestion, Table};
pub use status::Status;
pub use tables::Tables;
