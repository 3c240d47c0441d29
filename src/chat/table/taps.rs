//! A table's buttons, and what each asks for.

use crate::chat::button::{ButtonId, PlainTap, PromptTap, Tap};
use crate::chat::message::{Button, Look};
use crate::table::{Control, Request, Table};

pub(super) fn button(table: &Table, tap: Tap, label: impl Into<String>, look: Look) -> Button {
    Button::new(&ButtonId::Table(table.id(), tap), label, look)
}

pub(super) fn quiet(table: &Table, tap: PlainTap, label: &str) -> Button {
    button(table, Tap::Plain(tap), label, Look::Quiet)
}

pub enum Wish {
    Request(Request),
    ExportLog,
    /// With the key of the subject that was picked.
    Inspect(Option<String>),
    Rematch,
    Nothing,
}

/// `ticked` holds the values of a list.
pub fn wish(tap: Tap, ticked: Vec<String>) -> Wish {
    Wish::Request(match tap {
        Tap::Plain(PlainTap::Export) => return Wish::ExportLog,
        Tap::Inspect { .. } => return Wish::Inspect(ticked.into_iter().next()),
        Tap::Plain(PlainTap::Rematch) => return Wish::Rematch,
        Tap::Plain(PlainTap::Cancel) => return Wish::Nothing,
        Tap::Plain(PlainTap::Join) => Request::Join { kit: None },
        Tap::Plain(PlainTap::Computer) => Request::SeatComputer,
        Tap::Plain(PlainTap::Leave) => Request::Leave,
        Tap::Plain(PlainTap::Fast) => Request::FastPlay,
        Tap::Plain(PlainTap::Open) => Request::ShowQuestion,
        Tap::Plain(PlainTap::Concede) => Request::Concede,
        Tap::Plain(PlainTap::Scenario) => Control::ExportPosition.into(),
        Tap::Plain(PlainTap::Pause) => Control::Pause.into(),
        Tap::Plain(PlainTap::Resume) => Control::Resume.into(),
        Tap::Plain(PlainTap::AskEnd) => Request::AskToEnd,
        Tap::Plain(PlainTap::End) => Request::End,
        Tap::On(prompt, PromptTap::List) => Request::Pick { prompt, codes: ticked, is_confirmed: false },
        Tap::On(prompt, PromptTap::Undo) => Request::Undo(Some(prompt)),
        Tap::On(prompt, PromptTap::Hint) => Request::Hint(prompt),
        Tap::On(prompt, PromptTap::Follow) => Request::FollowHint(prompt),
        Tap::Details { first, last } => Request::ShowDetails { entries: first..=last, with_moves: false },
        Tap::More { first, last } => Request::ShowDetails { entries: first..=last, with_moves: true },
        Tap::On(prompt, PromptTap::Snooze) => Request::Snooze(prompt),
        Tap::On(prompt, PromptTap::Agree) => Request::Vote { prompt, agrees: true },
        Tap::On(prompt, PromptTap::Object) => Request::Vote { prompt, agrees: false },
        Tap::Pick(prompt, code) => Request::Pick { prompt, codes: vec![code], is_confirmed: false },
        Tap::Confirm(prompt, code) => Request::Pick { prompt, codes: vec![code], is_confirmed: true },
        Tap::Shared(code) => Request::PickShared(code),
        Tap::Always(prompt, order, setting) => Request::Always { prompt, order, setting },
        Tap::Rewind { at_entry } => Request::Rewind { at_entry },
        Tap::Log { page } => Request::ShowLog(Some(page)),
    })
}
