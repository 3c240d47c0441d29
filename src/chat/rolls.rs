//! The answer to a roll, a tally or a question of odds.

use super::button::ButtonId;
use super::message::{Button, Look, Message};
use crate::dragon_dice::aid::{Chances, Rolling};
use crate::game::{Line, art, text};
use crate::library::{Answered, RollResult, Task};

pub fn odds(chances: &Chances, caption: String, at_least: Option<usize>) -> Message {
    Message { pictures: vec![chances.chart()], ..Message::showing(chances.sheet(caption, at_least)) }
}

pub fn answer(answered: &Answered) -> Message {
    let Answered { request, scene, rolled, .. } = answered;
    let mut message = match (rolled, &request.task) {
        (RollResult::Others(sheet), _) => Message::showing(sheet.clone()),
        (RollResult::Army(counted), _) => {
            let mut message = Message::showing(counted.sheet(scene, request.total_only));
            if request.picture {
                message.pictures.extend(art::rolls(&[counted.art()]));
            }
            message
        }
        (RollResult::Odds(chances), Task::Odds { at_least, .. }) => odds(chances, scene.caption(), *at_least),
        (RollResult::Odds(chances), _) => odds(chances, scene.caption(), None),
    };
    message.lines.extend(request.label.as_deref().map(|label| Line::strong(text::tidy_name(label, 100))));
    message.with_buttons(buttons(answered))
}

fn buttons(&Answered { id, ref request, rolling, seed, ref scene, ref rolled }: &Answered) -> Vec<Button> {
    let can_change_kind = match request.task {
        Task::Roll => !matches!(rolled, RollResult::Others(_)),
        Task::Odds { ref against, .. } => against.is_none(),
        Task::Tally(_) => false,
    };
    let mut buttons = Vec::new();
    for kind in Rolling::ALL {
        let again = ButtonId::Roll { request: id, rolling: kind, recount: None };
        if kind == rolling && matches!(request.task, Task::Roll) {
            buttons.push(Button::new(&again, "Again", Look::Rolls));
        } else if kind != rolling && can_change_kind {
            buttons.push(Button::quiet(&again, text::capitalized(&kind.to_string())));
        }
    }
    let other = scene.edition.other();
    let recount = ButtonId::Roll { request: id, rolling, recount: Some((other, seed)) };
    buttons.push(Button::quiet(&recount, format!("Switch to {other}")));
    buttons
}
