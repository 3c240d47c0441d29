//! What players read and press. Every function here is pure: facts and views in, messages out.

pub mod adventure;
pub mod adventure_taps;
pub mod advice;
pub mod button;
pub mod editor;
pub mod errors;
pub mod force;
pub mod force_taps;
pub mod help;
pub mod league;
pub mod learn;
pub mod learn_taps;
pub mod lookup;
mod mends;
mod menu;
mod message;
pub mod orders;
pub mod pools;
pub mod record;
pub mod review;
pub mod rolls;
pub mod rosters;
pub mod table;
pub mod words;
pub mod zones;

pub use message::{Button, Call, Card, Field, Form, ListOption, Look, Message, Outgoing, Pressed, ROWS, Reply, Row};
