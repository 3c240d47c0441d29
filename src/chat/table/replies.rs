//! What the one who made a request sees of it.

use super::taps::{button, quiet};
use super::{inspect, log, menu, question, standing};
use crate::chat::button::{PlainTap, PromptTap, Tap};
use crate::chat::message::{Look, Message, Pressed, Reply};
use crate::game::menu::Draft;
use crate::game::{Line, OrderKind, Rules, Seat};
use crate::store::ChannelId;
use crate::table::{Accepted, Actor, Asking, Done, Pictures, Response, Table};

pub fn reply(accepted: &Accepted, pressed: Pressed) -> Reply {
    let table = &accepted.table;
    Reply::Private(match &accepted.response {
        Response::Done(_) if pressed == Pressed::Public => return Reply::Spent,
        Response::Done(done) => return Reply::in_private(Message::plain(format!("✓ {}", note(done))), pressed),
        Response::NextSecret(asking) => return Reply::in_private(asked(table, asking), pressed),
        Response::Log { page, pages, entries } if pressed != Pressed::Nothing => {
            return Reply::Update(log::page(table, *page, *pages, entries));
        }
        Response::Log { page, pages, entries } => log::page(table, *page, *pages, entries),
        Response::Question(asking) => asked(table, asking),
        Response::Which { seat, offers } => which(table, *seat, offers),
        Response::Confirm { prompt, code, choice } => Message::plain("That rolls dice or ends your turn. Go ahead?")
            .with_buttons([button(table, Tap::Confirm(*prompt, code.clone()), format!("Yes: {choice}"), Look::Main)]),
        Response::ChoicesChanged => {
            Message::plain("The bot has been updated, and that is no longer a choice. The question is asked again below.")
        }
        Response::QuestionChanged => Message::plain(
            "The bot has been updated, and the question at this table has changed, so I have not done that. The new question is below.",
        ),
        Response::CueRefused(refusal) => {
            Message::of([Line::plain(refusal.to_string()), Line::plain("Go on with the buttons.")])
        }
        Response::FastPlay => fast_play(table.rules().order_kinds()),
        Response::Hint { prompt, picks, choice, reason, warning } => {
            let mut lines = vec![Line::strong(format!("I would pick: {choice}")), Line::plain(reason)];
            lines.extend(warning.iter().map(|warning| Line::plain(format!("⚠️ {warning}."))));
            let pictures = table.game().and_then(|game| game.preview(picks, &table.names())).into_iter().collect();
            Message { pictures, ..Message::of(lines) }
                .with_buttons([button(table, Tap::On(*prompt, PromptTap::Follow), "Do it", Look::Main)])
        }
        Response::Details { entries, seat } => match seat.and_then(|seat| table.open_question(seat)) {
            Some(open) => menu::with_full_list(log::details(table, entries), table, &open),
            None => log::details(table, entries),
        },
        Response::Snoozed => {
            Message::plain("Your next reminder is put off by a day. A deadline, if the table has one, still stands.")
        }
        Response::NeedsConsent { at_entry } => Message::plain(
            "Dice have been rolled, a secret is out, or an opponent has answered since your last answer. Going back needs every player's consent, and the dice will then be fresh.",
        )
        .with_buttons([button(table, Tap::Rewind { at_entry: *at_entry }, "Ask everyone to undo it", Look::Main)]),
        Response::VoteNoted => Message::plain("Noted. It is waiting for the others."),
        Response::ConfirmConcede => are_you_sure(table, "Concede this game?", PlainTap::Concede, "Concede"),
        Response::ConfirmEnd { needs_consent: true } => {
            Message::plain("End this game for everyone? It ends, with no winner, only if every player agrees. That cannot be taken back. To give it up, use /concede.")
                .with_buttons([
                    button(table, Tap::Plain(PlainTap::End), "End it, if all agree", Look::Main),
                    quiet(table, PlainTap::Cancel, "Keep playing"),
                ])
        }
        Response::ConfirmEnd { needs_consent: false } => are_you_sure(table, "End this game for everyone?", PlainTap::End, "End it, with no winner"),
        Response::Settings { description } => standing::settings(table, description),
        Response::Board(asking) => board(table, asking.as_ref()),
        Response::Position(file) => {
            Message::plain("This is the position as a scenario. Replay it with: dragon-dice-bot scenario position.txt")
                .with_file("position.txt", file)
        }
    })
}

fn note(done: &Done) -> String {
    let plain = match done {
        Done::Answered(choice) => choice,
        Done::Acted(command) => return format!("Done: {command}"),
        Done::Drafted => "Noted",
        Done::OrderSet => "That is now your standing order at this table. Change it with /orders",
        Done::Seated => "You have a seat",
        Done::KitChanged => "You will play with that",
        Done::ComputerSeated => "The computer has a seat",
        Done::Left => "You have left the table",
        Done::Conceded => "Conceded",
        Done::Proposed => "The others have been asked",
        Done::Objected => "Refused",
        Done::Closed => "The table is closed",
        Done::Other => "Done",
    };
    plain.to_owned()
}

fn how_it_stands(table: &Table) -> Message {
    Message::plain(standing::status(&table.status()))
}

fn asked(table: &Table, asking: &Asking) -> Message {
    match table.open_question(asking.seat) {
        Some(open) => question::in_full(table, &open, asking),
        None => how_it_stands(table),
    }
}

fn which(table: &Table, seat: Seat, offers: &[usize]) -> Message {
    let Some(open) = table.open_question(seat) else { return how_it_stands(table) };
    let menu = open.question.menu_of(offers, &Draft::default());
    menu::with_menu(Message::plain("Which one?"), table, open.prompt, &menu, Vec::new())
}

fn fast_play(kinds: &[OrderKind]) -> Message {
    let intro = Line::strong("Fast play is on for you at this table. Change it with /orders.");
    let chosen = |kind: &OrderKind| Some(Line::plain(format!("{}: {}", kind.title, kind.in_fast_play()?)));
    Message::of([intro].into_iter().chain(kinds.iter().filter_map(chosen)))
}

fn are_you_sure(table: &Table, question: &str, tap: PlainTap, label: &str) -> Message {
    Message::plain(format!("{question} That cannot be taken back.")).with_buttons([
        button(table, Tap::Plain(tap), label, Look::Danger),
        quiet(table, PlainTap::Cancel, "Keep playing"),
    ])
}

fn board(table: &Table, asking: Option<&Asking>) -> Message {
    let Some(game) = table.game() else {
        return if table.is_open() { standing::free_seats(table) } else { how_it_stands(table) };
    };
    let message = match asking {
        Some(asking) => asked(table, asking),
        None => how_it_stands(table).with_buttons(inspect::offer(table, None)),
    };
    let names = table.names();
    let pictures: Vec<_> = game.picture(&names).into_iter().collect();
    // A table that has turned pictures off may have a reason to want the words.
    let wants_words = table.options().pictures == Pictures::OnRequest || !table.rules().draws_whole_board();
    if wants_words || pictures.is_empty() {
        Message { sheet: Some(game.board(&names)), pictures, ..message }
    } else {
        Message { spare_sheet: Some(game.board(&names)), pictures, ..message }
    }
}

pub fn closed_as_damaged() -> Reply {
    Reply::Public(Message::plain(
        "Game over. The table was damaged, and is now closed. The channel is free for /setup.",
    ))
}

pub fn thread_name(rules: &dyn Rules, host: &Actor) -> String {
    format!("{} with {}", rules.title(), host.short_name())
}

pub fn opened_in_thread(thread: ChannelId) -> Reply {
    Reply::Public(Message::of([Line::plain("A table is open in its own thread:"), Line::link(format!("<#{thread}>"))]))
}
