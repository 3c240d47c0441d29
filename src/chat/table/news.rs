//! What one request did, for the channel. One message tells the exchange, and ends with who must do what.

use super::taps::{button, quiet};
use super::{deeds, question, standing};
use crate::chat::button::{PlainTap, PromptTap, Tap};
use crate::chat::message::{Call, Look, Message, Outgoing};
use crate::game::{Line, RollArt, art};
use crate::store::{PromptId, UserId};
use crate::table::{Change, Fact, Pictures, Table, TableDeed};

#[derive(Default)]
struct Telling {
    lines: Vec<Line>,
    rolls: Vec<RollArt>,
    has_result: bool,
    shows_position: bool,
    shows_picture: bool,
}

impl Telling {
    fn message(self, table: &Table) -> Message {
        let mut message = Message::of(self.lines);
        message.pictures.extend(art::rolls(&self.rolls));
        let (Some(game), names) = (table.game(), table.names()) else { return message };
        let mut shows_picture = self.shows_picture;
        if self.shows_position || self.has_result {
            message.sheet = Some(game.board(&names));
            shows_picture = table.options().pictures != Pictures::OnRequest;
        }
        if shows_picture {
            message.pictures.extend(game.picture(&names));
        }
        if self.has_result {
            let (rematch, export) =
                (quiet(table, PlainTap::Rematch, "Rematch"), quiet(table, PlainTap::Export, "Export the log"));
            message = message.with_buttons([rematch, export]);
        }
        message
    }
}

fn vote(table: &Table, prompt: PromptId, name: &str, change: &Change, voters: &[UserId]) -> Outgoing {
    let call = Call { users: voters.to_vec(), notifies: true, text: "Do you agree?".to_owned(), details: Vec::new() };
    let message = Message { call: Some(call), ..Message::plain(deeds::proposal(name, change)) }.with_buttons([
        button(table, Tap::On(prompt, PromptTap::Agree), "Agree", Look::Main),
        button(table, Tap::On(prompt, PromptTap::Object), "Refuse", Look::Quiet),
    ]);
    Outgoing::Post { message, prompt: Some(prompt) }
}

/// `table` is as the facts left it. The same facts always give the same list, so a delivery can go on where it stopped.
pub fn present(facts: &[Fact], table: &Table) -> Vec<Outgoing> {
    let mut report = Telling::default();
    let (mut questions, mut notices, mut spent) = (Vec::new(), Vec::new(), Vec::new());
    for fact in facts {
        match fact {
            Fact::Done { deed, lines, rolls } => {
                report.lines.extend(deeds::told(deed, lines));
                report.rolls.extend_from_slice(rolls);
                report.has_result |= matches!(deed, TableDeed::Closed { ending, .. } if ending.is_result());
            }
            Fact::NewPosition => report.shows_position = true,
            Fact::Preview => report.shows_picture = table.is_waiting_for_a_person(),
            Fact::TimeUp(seat) => {
                report
                    .lines
                    .push(Line::plain(format!("{}'s time is up, so the bot answers for them.", table.name(*seat))));
            }
            Fact::QuestionChanged => {
                report.lines.push(Line::plain("The bot has been updated, and its question has changed."));
            }
            Fact::Asked(asking) => {
                if let Some(open) = table.open_question(asking.seat) {
                    questions.push((question::in_public(table, &open, asking), open.posted_as));
                }
            }
            Fact::Nudged(nudge) => notices.extend(question::nudge(table, nudge)),
            Fact::SeatsFree(prompt) => {
                let mut message = standing::free_seats(table);
                message.lines.splice(..0, report.lines.drain(..));
                notices.push(Outgoing::Post { message, prompt: Some(*prompt) });
            }
            Fact::VoteCalled { prompt, name, change, voters } => {
                notices.push(vote(table, *prompt, name, change, voters));
            }
            Fact::Spent(prompt) => spent.push(Outgoing::Retire(*prompt)),
        }
    }

    let mut story = report.message(table);
    let mut posts = Vec::new();
    for (Message { call, rows, .. }, prompt) in questions {
        let message = Message { call, rows, ..std::mem::take(&mut story) };
        posts.push(Outgoing::Post { message, prompt: Some(prompt) });
    }
    if story.has_story() {
        posts.push(Outgoing::Post { message: story, prompt: None });
    }
    // New messages go first: in an archived thread, only a new message makes an edit possible.
    posts.into_iter().chain(notices).chain(spent).collect()
}
