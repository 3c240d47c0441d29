//! What players read and press. Every function here is pure: facts and views in, messages out.

pub mod armies;
pub mod button;
pub mod editor;
pub mod errors;
pub mod help;
pub mod lookup;
mod message;
pub mod orders;
pub mod pools;
pub mod rolls;
pub mod rosters;
pub mod table;
pub mod words;
pub mod zones;

pub use message::{Button, Call, Card, Field, Form, ListOption, Look, Message, Outgoing, Pressed, ROWS, Reply, Row};
