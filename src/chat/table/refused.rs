//! What is posted in the place of a message that cannot be. It holds no player's words, since those may be the cause.

use crate::chat::button::{ButtonId, PlainTap, Tap};
use crate::chat::message::{Button, Call, Look, Message};
use crate::store::TableId;

pub fn in_place_of(refused: &Message, table: TableId) -> Message {
    let note = Message::plain("I could not post a message here. /log has what happened, and /board the position.");
    let Some(call) = &refused.call else { return note };
    let call = Call { text: "This table has news for you.".to_owned(), details: Vec::new(), ..call.clone() };
    let way_in = Button::new(&ButtonId::Table(table, Tap::Plain(PlainTap::Open)), "Show my buttons", Look::Main);
    Message { call: Some(call), ..note }.with_buttons([way_in])
}
