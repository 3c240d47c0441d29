//! The buttons of a "did you mean".

use super::button::ButtonId;
use super::message::{Button, ListOption, Look, Message, OPTIONS_A_LIST};
use crate::library::Mends;

const MOST_BUTTONS: usize = 5;

pub(super) fn with_mends(message: Message, Mends { id, labels }: &Mends) -> Message {
    let numbered = labels.iter().enumerate();
    if labels.len() <= MOST_BUTTONS {
        let button =
            |(number, label)| Button::new(&ButtonId::Mend { offers: *id, number: Some(number) }, label, Look::Main);
        return message.with_buttons(numbered.map(button));
    }
    let options = numbered.take(OPTIONS_A_LIST).map(|(number, label)| ListOption::new(number, label));
    message.with_list(&ButtonId::Mend { offers: *id, number: None }, "Pick one", options)
}
