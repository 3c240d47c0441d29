//! The answer to a roll, a tally or a question of odds.

use super::button::ButtonId;
use super::force::my_force;
use super::force_taps::MeetTap;
use super::mends::with_mends;
use super::message::{Button, ListOption, Look, Message, OPTIONS_A_LIST, Reply};
use crate::dragon_dice::aid::{self, Counted, Rolling};
use crate::dragon_dice::catalog::SpellId;
use crate::dragon_dice::lookup::Entry;
use crate::game::{Line, art, text};
use crate::library::{Answered, ArmyAt, Challenge, RollResult, Task};

/// A game's odds would show the plan to the opponent.
pub fn reply(answered: &Answered) -> Reply {
    let is_secret = answered.request.private || matches!(answered.rolled, RollResult::Odds { is_of_a_game: true, .. });
    if is_secret { Reply::Private(answer(answered)) } else { Reply::Public(answer(answered)) }
}

pub fn answer(answered: &Answered) -> Message {
    let Answered { request, scene, rolled, .. } = answered;
    let mut message = match rolled {
        RollResult::Others(sheet) => Message::showing(sheet.clone()),
        RollResult::Army { counted, challenge, mends } => {
            let mut message = with_mends(Message::showing(counted.sheet(scene, request.total_only)), mends);
            if request.picture {
                message.pictures.extend(art::rolls(&[counted.art()]));
            }
            with_spells(message.with_buttons(ways_on(answered, *challenge)), counted)
        }
        RollResult::Odds { chances, caption, .. } => {
            let wanted = if let Task::Odds { at_least, .. } = request.task { at_least } else { None };
            let spare_sheet = Some(chances.sheet_with_figures(caption.clone(), wanted));
            Message {
                pictures: vec![chances.chart()],
                spare_sheet,
                ..Message::showing(chances.sheet(caption.clone(), wanted))
            }
        }
    };
    message.lines.extend(request.label.as_deref().map(|label| Line::strong(text::tidy_name(label, 100))));
    let against = if let Task::Odds { against, .. } = &request.task { against.as_deref() } else { None };
    message.lines.extend(aid::readings(&request.army, against));
    message.with_buttons(repeats(answered))
}

/// What a friend, or the roller, can do about a total.
fn ways_on(Answered { request, .. }: &Answered, challenge: Option<Challenge>) -> Vec<Button> {
    let mut buttons = Vec::new();
    if let Some(challenge) = challenge {
        let meet = |tap: MeetTap, label: &str, look: Look| Button::new(&ButtonId::Meet(challenge, tap), label, look);
        buttons.extend((challenge.rolling == Rolling::Magic).then(|| meet(MeetTap::Cast, "Cast spells", Look::Main)));
        buttons.extend((!request.private).then(|| match challenge.rolling {
            Rolling::Magic => meet(MeetTap::Answer, "Be the target", Look::Quiet),
            Rolling::Maneuver => meet(MeetTap::Answer, "Oppose it", Look::Rolls),
            _ => meet(MeetTap::Answer, "Defend", Look::Rolls),
        }));
    }
    if let Some((force, place)) = request.kept {
        let rolled = ArmyAt { force, version: 0, place: Some(place) };
        buttons.push(my_force(rolled));
    }
    buttons
}

fn with_spells(message: Message, counted: &Counted) -> Message {
    let option = |&spell: &SpellId| ListOption {
        note: Some(spell.text.clone()),
        ..ListOption::new(Entry::Spell(spell).key(), format!("{spell} ({})", spell.cost))
    };
    let mut spells = counted.spells().unwrap_or_default();
    spells.sort_by_key(|spell| std::cmp::Reverse(spell.cost));
    message.with_list(
        &ButtonId::Links { list: 0 },
        "Read a spell that it can buy",
        spells.iter().take(OPTIONS_A_LIST).map(option),
    )
}

fn repeats(&Answered { id, ref request, rolling, seed, ref scene, ref rolled }: &Answered) -> Vec<Button> {
    let can_change_kind = match (&request.task, rolled) {
        (_, RollResult::Odds { is_of_a_game: true, .. }) => return Vec::new(),
        (Task::Odds { against, .. }, _) => against.is_none(),
        // A card has the other rolls already.
        (Task::Roll, RollResult::Army { .. }) => request.kept.is_none(),
        _ => false,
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
