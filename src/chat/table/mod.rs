//! A table in words and buttons.

mod cards;
mod deeds;
mod inspect;
mod listing;
mod live;
mod log;
mod menu;
mod news;
mod question;
mod refused;
mod replies;
mod squad;
mod standing;
mod suggestions;
mod taps;

pub use inspect::inspect;
pub use listing::{games_here, games_of_player};
pub use live::{Editing, Live, Plan, plan};
pub use log::{export, exported_entry, retold};
pub use news::News;
pub use refused::in_place_of;
pub use replies::{closed_as_damaged, opened_in_thread, reply, thread_name};
pub use squad::bench;
pub use standing::{bank_rule, status};
pub use suggestions::{LONGEST_SUGGESTION, MOST_SUGGESTIONS, can_be_suggested, spell_lists, suggestions};
pub use taps::{Wish, wish};
