//! Why something was not done, with the way out.

use std::time::Duration;

use super::button::{ButtonId, DataTap};
use super::mends::with_mends;
use super::message::{Button, Look, Message};
use super::table::status;
use super::words::span;
use crate::game::{Refusal, Verb, text};
use crate::library::{Declined, Error};
use crate::store::{self, Shelf, Unreadable};
use crate::table::{self, Denial};

const WENT_WRONG: &str = "Something went wrong on my side, so nothing has changed. The cause is logged for the bot's host. If a table is stuck, try another choice or /undo, or close it with /table action:end.";
const NOT_SAVED: &str = "I could not save that, so nothing has changed. Try again in a moment. If it goes on, tell the bot's host: the database may be full or locked.";

pub fn explain(error: &Error) -> Message {
    Message::plain(match error {
        Error::Declined(Declined::Unclear { why, mends }) => return with_mends(Message::plain(why), mends),
        Error::Declined(why) => declined(why),
        Error::Table(table::Error::Denied(why)) => denied(why),
        Error::Table(table::Error::Refused(refusal)) => refusal.to_string(),
        Error::Table(table::Error::Database(store::Error::Unreadable(what))) => return unreadable(what),
        Error::Table(table::Error::Database(store::Error::Failed(_))) => NOT_SAVED.to_owned(),
        Error::Table(table::Error::Fault(fault)) => match fault.limit() {
            Some(limit) => format!(
                "That is too much for me to work out: {limit}. Nothing has changed. Try another choice, or /undo."
            ),
            None => WENT_WRONG.to_owned(),
        },
    })
}

fn denied(denial: &Denial) -> String {
    let plain = match denial {
        Denial::OtherGame { wanted, status: now } => {
            return format!("The table here is not playing {wanted}. {}", status(now));
        }
        Denial::NotNow(now) => return status(now),
        Denial::NotPlaying(now) => return format!("You are not playing at this table. {}", status(now)),
        Denial::NotYourMove(now) => return format!("It is not your move. {}", status(now)),
        Denial::NotYourRoll(now) => {
            return format!("That check is not waiting for you. {}", status(now));
        }
        Denial::OutOfDate(now) => {
            let now = status(now);
            return format!(
                "That message is out of date, or was meant for someone else. {now} Use /board to see your buttons."
            );
        }
        Denial::NoSuchChoice(now) => {
            return format!("That is no longer one of the choices. {} Use /board to see your buttons.", status(now));
        }
        Denial::NoSuchVerb { verb, typed, question, choices } => {
            let tried = typed.as_ref().map(|typed| format!(" with “{}”", text::clip(typed, 60))).unwrap_or_default();
            let choices = choices.join("; ");
            // The others are subcommands of a smaller game.
            let is_a_command =
                matches!(verb, Verb::Maneuver | Verb::Melee | Verb::Missile | Verb::Magic | Verb::Reserve | Verb::Pass);
            let slash = if is_a_command { "/" } else { "" };
            return format!(
                "You cannot {slash}{verb}{tried} now. You are asked: “{question}” Your choices include: {choices}."
            );
        }
        Denial::TooManyTables { most } => {
            return format!(
                "You are at {most} open tables, which is the limit. Finish or leave one first; /games lists them."
            );
        }
        Denial::AlreadySeated(now) => return format!("You already have a seat here. {}", status(now)),
        Denial::Lapsed(now) => return format!("That request has lapsed. {}", status(now)),
        Denial::NotSilentYet { name, wait, is_away } => {
            return format!(
                "{name} {}still has {} to answer.",
                if *is_away { "is away, and " } else { "" },
                span(*wait)
            );
        }
        Denial::NobodyIsSilent(now) => return format!("The table is not waiting for another player. {}", status(now)),
        Denial::LogTooLarge { most_bytes } => {
            return format!(
                "The log is over the limit of {} MiB for a file or a review. Page through it with /log.",
                most_bytes >> 20
            );
        }
        Denial::ExportTooSlow { seconds } => {
            return format!("Writing the log passed the limit of {seconds} seconds. Try again later.");
        }
        Denial::NoTable => "There is no game in this channel. Start one with /setup, /dungeon setup or /flagon setup.",
        Denial::Busy => "The table kept changing while I worked on that, so I have not done it. Try again.",
        Denial::NotHost => {
            "Only the table's host or a moderator can do that, so ask one of them. For time off, use /orders away."
        }
        Denial::Arranged => {
            "This is a league game, so its seats, clock and hints are the league's, and only a rival can agree to an undo or a correction. You can /concede, take time off with /orders away, or ask its organiser."
        }
        Denial::OrderDoesNotFit => "That order does not fit this question.",
        Denial::NoHints => "This table plays without hints.",
        Denial::ChannelTaken => {
            "This channel already has a table. See it with /board, end it with /table, or open yours in a thread with /setup thread:True."
        }
        Denial::SeatKept => "The free seat is kept for an invited player. Open your own table with /setup thread:True.",
        Denial::Full => "This table is full. Open your own in another channel, or with /setup thread:True.",
        Denial::HasBegun => "The game has begun. Use /concede to give it up.",
        Denial::AlreadyOut => "You are already out of this game.",
        Denial::NothingToUndo => "You have no recent answer to take back.",
        Denial::TooFarBack => "That is too far back to return to.",
        Denial::MovedOn => "The game has moved on. Use /undo again.",
        Denial::AlreadyAgreed => "You have agreed already, or are not asked. It is waiting for the others.",
        Denial::OneThingAtATime => "That change of settings needs everyone's consent, so ask for it by itself.",
        Denial::SeatIsFree => {
            "A seat is free, so nobody can agree for it. Wait until it is taken, or claim the game after seven days of waiting for it."
        }
        Denial::NotForModerators => "A moderator cannot take a seat that a moderator has emptied in mid-game.",
        Denial::MasterIsAPerson => "That is the game master's seat, which only a person can take.",
        Denial::AlreadyPaused => "The table is paused already.",
        Denial::NotPaused => "The table is not paused.",
        Denial::NoSuchPlayer => "That player has no seat at this table.",
        Denial::NewcomerIsSeated => "The newcomer has a seat here already.",
        Denial::NobodyWouldBeLeft => "That would leave nobody at the table. End it instead.",
        Denial::NotYoursToClose => "Only a player of this table or a moderator can close it.",
        Denial::NotYoursToRematch => "Only a player of the last game here can ask for a rematch.",
    };
    plain.to_owned()
}

fn declined(why: &Declined) -> String {
    match why {
        Declined::Stale => "That button is out of date, or is someone else's. Use the command again.".to_owned(),
        Declined::NotKept { shelf, name } => format!("You keep no {shelf} called “{name}”."),
        Declined::NoRoster { name, others } => {
            let advice = if others.is_empty() {
                "Make one with /roster new or /roster import.".to_owned()
            } else {
                format!("You have: {}.", text::some_of(others, 10))
            };
            format!(
                "You have no roster called “{name}”. {advice} A starter is named like goblins-24, and /roster show can save you a copy of it."
            )
        }
        Declined::Unclear { why, .. } => why.clone(),
        Declined::NoArmy(name) => format!("You keep no army called “{name}”. Give its dice too, to make it."),
        Declined::EmptyArmy(name) => format!("{name} has no dice left."),
        Declined::EmptyRole(name) => format!("That army of {name} is empty."),
        Declined::Nameless => "Give it a name that can be read.".to_owned(),
        Declined::ShelfFull { most } => {
            format!("You have {most} of these saved, which is the limit. Delete one first.")
        }
        Declined::TooLarge { most_bytes } => {
            format!("I can keep at most {} KiB of that. Take out what is not dice, and try again.", most_bytes >> 10)
        }
        Declined::NotModerator => "Only a moderator can set the server's rule set.".to_owned(),
    }
}

fn unreadable(Unreadable { id, shelf, cause }: &Unreadable) -> Message {
    let cause = text::clip(&cause.to_string(), 200);
    let what = match shelf {
        Shelf::ServerRules => {
            return Message::plain(format!(
                "I cannot read this server's rule set: {cause}. A moderator can set it again with /table server_rules."
            ));
        }
        Shelf::Profile => "orders and ping settings",
        Shelf::Rules => "rule set",
        Shelf::Rating => "choice of a rating",
        Shelf::Learning => "place in /learn",
        Shelf::Recent => "request",
        Shelf::Undo => "list of changes to undo",
        Shelf::Clash => "exchange",
        Shelf::Roster
        | Shelf::Collection
        | Shelf::Army
        | Shelf::Force
        | Shelf::Pad
        | Shelf::Pool
        | Shelf::Enemy
        | Shelf::Character => shelf.into(),
    };
    let discard = Button::new(&ButtonId::Data(DataTap::Discard(*id)), "Discard it and start afresh", Look::Danger);
    Message::plain(format!(
        "I cannot read your saved {what}: {cause}. Nothing has changed. /mydata gives you a copy, and then you can start afresh."
    ))
    .with_buttons([discard])
}

pub fn missing_permissions(names: &[&str]) -> Refusal {
    let names = text::listed(names, "and");
    Refusal::new(format!(
        "I need the permission {names} in this channel. Ask a moderator to grant it, then try again. Nothing is lost."
    ))
}

pub fn no_table_here() -> Refusal {
    Refusal::new(
        "I cannot keep a game here. Use /learn in a direct message with me, or in a server that I have joined, and your place is kept.",
    )
}

pub fn no_thread() -> Refusal {
    Refusal::new(
        "I could not open a thread. I need the permission Create Public Threads, and this must not be a thread itself.",
    )
}

pub fn league_in_thread() -> Refusal {
    Refusal::new("A league opens a thread for each game, so it needs a channel of its own, and this is a thread.")
}

pub fn rationed(wait: Duration) -> Refusal {
    Refusal::new(format!(
        "That is a lot of requests at once. Try again in {}.",
        text::plural(wait.as_secs() + 1, "second")
    ))
}

pub fn too_many_at_once(most: usize) -> Refusal {
    Refusal::new(format!("You have {most} requests waiting, which is the limit. Try again when they are answered."))
}

pub fn busy() -> Refusal {
    Refusal::new("Too many requests of that sort are waiting. Try again in a few seconds.")
}

pub fn file_not_sent() -> Refusal {
    Refusal::new(
        "Discord would not take the file: it is too large for this server, or uploads are limited here. Try again later or in another channel. A game's history can also be read with /log.",
    )
}

pub fn file_not_fetched() -> Refusal {
    Refusal::new("I could not fetch that file from Discord. Try again.")
}

pub fn unreadable_command() -> Refusal {
    Refusal::new("That command could not be read. Check its options, and try again.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Fault;

    #[test]
    fn a_player_is_told_of_a_limit_and_of_no_other_cause() {
        let said = |fault: Fault| explain(&Error::Table(fault.within("step tidy").into())).lines[0].to_string();
        let refusal = said(Fault::past_limit("it takes more than the limit of 10 steps"));
        assert!(
            refusal.contains("the limit of 10 steps. Nothing has changed.") && !refusal.contains("tidy"),
            "{refusal}"
        );
        assert_eq!(said(Fault::new("a secret army")), WENT_WRONG);
    }
}
