//! The chapters, and the ways in and out of them.

use super::{button, card};
use crate::chat::button::ButtonId;
use crate::chat::learn_taps::LearnTap;
use crate::chat::menu::with_choices;
use crate::chat::message::{Button, ListOption, Look, Message, Reply};
use crate::dragon_dice::learn::{Lesson, chapters};
use crate::game::{Line, Sheet};
use crate::library::{Studied, Studies};

pub fn offer() -> Button {
    button(LearnTap::Resume, "Learn to play", Look::Main)
}

/// For the reply to a player's first `/setup`.
pub fn with_offer(reply: Reply) -> Reply {
    let offering = |mut message: Message| {
        message.lines.push(Line::plain("New to Dragon Dice? I can teach it in ten minutes, and this table will wait."));
        message.with_buttons([offer()])
    };
    match reply {
        Reply::Private(message) => Reply::Private(offering(message)),
        Reply::Public(message) => Reply::Public(offering(message)),
        other => other,
    }
}

pub fn studied(studied: Studied) -> Message {
    let to_contents = button(LearnTap::Contents, "Chapters", Look::Quiet);
    match studied {
        Studied::TheEnd(studies) => contents(&studies),
        Studied::Mistake(lesson) => screen(&lesson, "❌")
            .with_buttons([button(LearnTap::Show(lesson.at), "Try again", Look::Main), to_contents]),
        Studied::Lesson(lesson) => {
            let (message, at) = (screen(&lesson, "💡"), lesson.at);
            let id = |code: Option<&str>| ButtonId::Learn(LearnTap::Choose(at, code.map(str::to_owned)));
            match &lesson.choices {
                Some(menu) => with_choices(message, menu, id, Vec::new()).with_buttons([to_contents]),
                None => message.with_buttons([button(LearnTap::ReadOn(at), "Next", Look::Main), to_contents]),
            }
        }
    }
}

fn screen(lesson: &Lesson, mark: &str) -> Message {
    let mut lines = Vec::from_iter((lesson.at.screen == 0).then(|| Line::heading(lesson.title)));
    lines.push(Line::detail(lesson.place()));
    lines.extend(lesson.story.iter().cloned());
    lines.push(Line::plain(format!("{mark} {}", lesson.text)));
    card(lines, lesson.exhibit.clone())
}

pub fn contents(studies: &Studies) -> Message {
    let is_over = studies.bookmark.is_the_end();
    let mut sheet = Sheet::titled("Learn Dragon Dice");
    let mut buttons = Vec::new();
    if is_over {
        sheet
            .lines
            .push(Line::plain("You know enough to play. Try a small game against the computer, with fair dice."));
    } else {
        let mark = |chapter: u8| match chapter {
            _ if chapter == studies.bookmark.chapter => "▶️",
            _ if studies.finished.contains(&chapter) => "✅",
            _ => "▫️",
        };
        sheet
            .lines
            .extend((0..).zip(chapters()).map(|(chapter, title)| Line::plain(format!("{} {title}", mark(chapter)))));
        buttons.push(button(LearnTap::Resume, "Go on", Look::Main));
    }
    buttons.push(button(LearnTap::Practice, "Play a small game", if is_over { Look::Main } else { Look::Quiet }));
    buttons.push(button(LearnTap::Puzzles, "Puzzles", Look::Quiet));
    let option = |(chapter, title): (u8, &str)| ListOption::new(chapter, format!("{}. {title}", chapter + 1));
    let options = (0..).zip(chapters()).map(option);
    Message::showing(sheet).with_buttons(buttons).with_list(
        &ButtonId::Learn(LearnTap::Chapter),
        "Go to a chapter",
        options,
    )
}
