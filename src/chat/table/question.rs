//! A player's question, with everything that can be pressed.

use super::menu::with_menu;
use super::taps::{button, quiet};
use super::{inspect, squad};
use crate::chat::button::{PlainTap, PromptTap, Tap};
use crate::chat::message::{Button, Call, Look, Message, Outgoing};
use crate::chat::words::{address, span};
use crate::game::menu::Menu;
use crate::table::time::SILENCE;
use crate::table::{Asking, Bank, Nudge, OpenQuestion, Table};

pub(super) fn fast_play(table: &Table) -> Option<Button> {
    let is_offered = !table.has_begun() && !table.rules().order_kinds().is_empty();
    is_offered.then(|| quiet(table, PlainTap::Fast, "Fast play"))
}

fn since_last_acted(missed: &[String]) -> Option<String> {
    (!missed.is_empty()).then(|| format!("Since you last acted: {}", missed.join(" ")))
}

fn last_chance(bank: Bank) -> Option<String> {
    let warning =
        "If your time runs out again you forfeit, and if you have played no league game meanwhile you drop out.";
    bank.is_last_chance().then(|| warning.to_owned())
}

fn call(table: &Table, open: &OpenQuestion, asking: &Asking, text: &str, mut details: Vec<String>) -> Message {
    if asking.is_profile_unreadable {
        details.push("Your saved orders and quiet hours cannot be read, so none is followed. See /orders.".to_owned());
    }
    if asking.has_fast_play_changed {
        details.push(crate::chat::orders::FAST_PLAY_HAS_CHANGED.to_owned());
    }
    if let Some(lesson) = asking.lesson.and_then(|sort| table.rules().lesson(sort)) {
        details.push(format!("💡 {lesson}"));
    }
    let remind_after = table.options().remind_after;
    if table.has_rivals() && !asking.is_present && !(1..SILENCE).contains(&remind_after) {
        details.push(format!("No reminder will come. After {} the others can claim the game.", span(SILENCE)));
    }
    if !asking.is_present
        && let Some(bank) = table.bank(asking.seat)
    {
        details.push(format!("You have {} in your bank of time.", span(bank.seconds)));
        details.extend(last_chance(bank));
    }
    details.extend(since_last_acted(&asking.missed));
    Message::calling(Call { users: vec![open.user], notifies: asking.notifies, text: text.to_owned(), details })
}

/// In public, a secret question is only a way in.
pub(super) fn in_public(table: &Table, open: &OpenQuestion, asking: &Asking) -> Message {
    let Some(text) = &open.question.topic.in_public else { return in_full(table, open, asking) };
    let way_in = button(table, Tap::Plain(PlainTap::Open), "Open in private", Look::Main);
    call(table, open, asking, text, Vec::new()).with_buttons([way_in].into_iter().chain(fast_play(table)))
}

pub(super) fn in_full(table: &Table, open: &OpenQuestion, asking: &Asking) -> Message {
    asked_with(&open.question.menu(&open.draft), table, open, asking)
}

/// The live message keeps its list of every move behind More.
pub(super) fn live(table: &Table, open: &OpenQuestion, asking: &Asking) -> Message {
    asked_with(&Menu { to_full_list: None, ..open.question.menu(&open.draft) }, table, open, asking)
}

fn asked_with(menu: &Menu, table: &Table, open: &OpenQuestion, asking: &Asking) -> Message {
    let OpenQuestion { question, draft, prompt, .. } = open;
    let mut details = question.topic.details.clone();
    if let Some(why) = &asking.withheld {
        details.push(format!("This is too important to leave to a standing order: {why}"));
    }
    if !draft.picks.is_empty() {
        let (picked, weight) = (question.describe(&draft.picks), question.weight_of(&draft.picks));
        details.push(format!("So far: {picked} ({weight} of {})", question.max));
    }
    details.extend(squad::other_forces(table, question.topic.sort).map(str::to_owned));
    let mut tools = Vec::from_iter(squad::offer(table));
    if table.can_undo(asking.seat) {
        tools.push(button(table, Tap::On(*prompt, PromptTap::Undo), "Undo", Look::Quiet));
    }
    tools.extend(inspect::offer(table, Some(asking.seat)));
    if table.options().hints && table.has_begun() {
        tools.push(button(table, Tap::On(*prompt, PromptTap::Hint), "Hint", Look::Quiet));
    }
    for &(label, order, setting) in question.topic.orders {
        tools.push(button(table, Tap::Always(*prompt, order, setting), label, Look::Quiet));
    }

    tools.extend(fast_play(table));
    let message = call(table, open, asking, &question.topic.text, details);
    with_menu(message, table, *prompt, menu, tools)
}

pub(super) fn nudge(table: &Table, nudge: &Nudge) -> Vec<Outgoing> {
    let Some(OpenQuestion { user, question, prompt, posted_as, .. }) = table.open_question(nudge.seat) else {
        return Vec::new();
    };
    let mut text = "It is your move.".to_owned();
    let mut details = vec![question.topic.in_public.unwrap_or(question.topic.text)];
    let mut buttons = vec![button(table, Tap::Plain(PlainTap::Open), "Show my buttons", Look::Main)];
    if let Some(reminder) = nudge.reminder {
        text = if reminder.is_of_new_deadline {
            "It is your move, and the table has a new deadline.".to_owned()
        } else {
            format!("Reminder: the game has waited {} for you.", span(reminder.waited))
        };
        details.extend(reminder.until_claim.map(|left| match left {
            0 => "The others can now claim the game.".to_owned(),
            _ => format!("In {} the others can claim the game.", span(left)),
        }));
        details.extend(reminder.until_deadline.map(|left| format!("In {} the bot will answer for you.", span(left))));
        details.extend(table.bank(nudge.seat).and_then(last_chance));
        buttons.push(button(table, Tap::On(prompt, PromptTap::Snooze), "Snooze for a day", Look::Quiet));
    }
    details.extend(since_last_acted(&nudge.missed));
    let call = Call { users: vec![user], notifies: true, text, details };
    let in_channel = |notifies: bool| Outgoing::Post {
        message: Message::calling(Call { notifies, ..call.clone() }).with_buttons(buttons.clone()),
        prompt: Some(posted_as),
    };
    if !nudge.is_direct {
        return vec![in_channel(true)];
    }
    // No button works in an archived thread, until a new message opens it again.
    let reopening = nudge.is_late.then(|| in_channel(false));
    let direct = Outgoing::Direct { user, message: Message::calling(call), link: address(table.place()) };
    reopening.into_iter().chain([direct]).collect()
}
