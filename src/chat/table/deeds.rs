//! What was done at a table, in words: a sentence for its log, and lines for its channel.

use crate::chat::words::span;
use crate::game::{Finish, Line, Luck, text};
use crate::table::time::{LONGEST_PAUSE, SILENCE};
use crate::table::{By, Cause, Change, Ending, MOST_LAPSES, Options, Pictures, Reckoning, Successor, TableDeed};

pub(super) fn sentence(deed: &TableDeed) -> String {
    match deed {
        TableDeed::Opened { name, .. } => format!("{name} opens the table."),
        TableDeed::Seated { name } => format!("{name} takes a seat."),
        TableDeed::ComputerSeated => "The computer takes a seat.".to_owned(),
        TableDeed::BroughtKit { name } => format!("{name} brings their own."),
        TableDeed::Left { name } => format!("{name} leaves the table."),
        TableDeed::Filled => "The table is full.".to_owned(),
        TableDeed::Answered { name, by, choice } => {
            let how = match by {
                By::Player | By::Computer => "",
                By::Order => ", by a standing order",
                By::Deadline => ", at the deadline",
            };
            format!("{name}{how}: {}", choice.as_deref().unwrap_or("(secret)"))
        }
        TableDeed::Acted { name, command } => format!("{name}: {command}"),
        TableDeed::Conceded { name } => format!("{name} concedes."),
        TableDeed::Forfeited { name, is_on_time: true } => {
            format!("{name} has run out of time {MOST_LAPSES} times in a row, and forfeits.")
        }
        TableDeed::Forfeited { name, is_on_time: false } => format!("{name} has dropped out, and forfeits."),
        TableDeed::TimeCalled => "The season's last day has come.".to_owned(),
        TableDeed::Paused { name } => format!(
            "{name} pauses the table, for at most {}. Any player can resume it with /table.",
            span(LONGEST_PAUSE)
        ),
        TableDeed::PauseRanOut => format!("The pause has lasted {}, so the game goes on.", span(LONGEST_PAUSE)),
        TableDeed::Unreadable => "This entry is damaged, and cannot be read.".to_owned(),
        TableDeed::Resumed { name } => format!("{name} resumes the table."),
        TableDeed::ChangedOptions { name, before, options } => {
            format!("{name} changes the table's settings. {}", changed_options(*before, *options))
        }
        TableDeed::Claimed { name, silent } => {
            format!("{name} claims the game from {silent}, who has been silent for {}.", span(SILENCE))
        }
        TableDeed::FreedSeat { name, silent } => {
            format!("{name} frees the seat of {silent}, who has been silent for {}.", span(SILENCE))
        }
        TableDeed::Replaced { name, former, successor } => format!("{name} gives {}.", seat_to(former, successor)),
        TableDeed::Proposed { name, change } => proposal(name, change),
        TableDeed::Voted { name, agrees: true } => format!("{name} agrees."),
        TableDeed::Voted { name, agrees: false } => format!("{name} refuses, so the game stays as it is."),
        TableDeed::Undone { first, last, before, .. } => {
            format!("Undone: entries {first} to {last}. We {}.", go_back(before))
        }
        TableDeed::Corrected { change } => format!("We correct the position: {change}."),
        TableDeed::CaughtUp => "The game goes on under the updated rules.".to_owned(),
        TableDeed::Closed { ending, winner, reckoning: None } => {
            format!("The table is closed. {}", verdict(ending, winner.as_deref()))
        }
        TableDeed::Closed { .. } => "The table closes.".to_owned(),
        TableDeed::Worded(text) => text.clone(),
    }
}

pub(super) fn each_option(options: Options) -> [String; 4] {
    let when = |seconds: i64| if seconds == 0 { "never".to_owned() } else { format!("after {}", span(seconds)) };
    let pictures = match options.pictures {
        Pictures::Always => "each turn and each roll",
        Pictures::EachTurn => "each turn",
        Pictures::OnRequest => "only with /board",
    };
    [
        format!("Reminders: {}.", when(options.remind_after)),
        format!("Deadline: {}.", when(options.deadline)),
        format!("Pictures: {pictures}."),
        format!("Hints: {}.", if options.hints { "on" } else { "off" }),
    ]
}

fn changed_options(before: Options, after: Options) -> String {
    let before = each_option(before);
    itertools::join(each_option(after).into_iter().filter(|option| !before.contains(option)), " ")
}

fn seat_to(former: &str, successor: &Successor) -> String {
    let successor = match successor {
        Successor::Named(name) => name,
        Successor::Computer => "the computer",
        Successor::Anyone => "whoever joins",
    };
    format!("the seat of {former} to {successor}")
}

fn go_back(before: &TableDeed) -> String {
    format!("go back to before “{}”", sentence(before))
}

pub(super) fn proposal(name: &str, change: &Change) -> String {
    match change {
        Change::Undo(before) => format!("{name} asks to {}.", go_back(before)),
        Change::Correct(change) => format!("{name} asks to correct the position: {change}."),
        Change::Pause => format!("{name} asks to pause the table."),
        Change::End => format!("{name} asks to end the game, with no winner."),
        Change::Replace { former, successor } => format!("{name} asks to give {}.", seat_to(former, successor)),
        Change::Options { before, options } => {
            format!("{name} asks to change the table's settings. {}", changed_options(*before, *options))
        }
    }
}

/// What the channel is told of a deed, before what the game told of it.
pub(super) fn told(deed: &TableDeed) -> Vec<Line> {
    match deed {
        TableDeed::Opened { .. } | TableDeed::Closed { reckoning: Some(_), .. } => particulars(deed),
        TableDeed::Answered { by: By::Deadline, choice: Some(_), .. } => vec![Line::detail(sentence(deed))],
        TableDeed::Undone { before, was_known: true, .. } => {
            vec![Line::strong(format!("Undone. We {}.", go_back(before)))]
        }
        TableDeed::Corrected { .. } => vec![Line::strong(sentence(deed))],
        TableDeed::Seated { .. }
        | TableDeed::ComputerSeated
        | TableDeed::Left { .. }
        | TableDeed::Forfeited { .. }
        | TableDeed::TimeCalled
        | TableDeed::Paused { .. }
        | TableDeed::Resumed { .. }
        | TableDeed::PauseRanOut
        | TableDeed::Unreadable
        | TableDeed::ChangedOptions { .. }
        | TableDeed::Claimed { .. }
        | TableDeed::FreedSeat { .. }
        | TableDeed::Replaced { .. }
        | TableDeed::Voted { .. }
        | TableDeed::Closed { .. } => vec![Line::plain(sentence(deed))],
        TableDeed::BroughtKit { .. }
        | TableDeed::Filled
        | TableDeed::Answered { .. }
        | TableDeed::Acted { .. }
        | TableDeed::Conceded { .. }
        | TableDeed::Proposed { .. }
        | TableDeed::Undone { .. }
        | TableDeed::CaughtUp
        | TableDeed::Worded(_) => Vec::new(),
    }
}

/// What a deed holds beyond its sentence.
pub(super) fn particulars(deed: &TableDeed) -> Vec<Line> {
    match deed {
        TableDeed::Opened { title, description, seed_hash, .. } => vec![
            Line::heading(title),
            Line::plain(description),
            Line::detail(format!("The dice are sealed. Their seed has the hash {seed_hash}")),
        ],
        TableDeed::Closed { ending, winner, reckoning: Some(reckoning) } => {
            game_over(&verdict(ending, winner.as_deref()), reckoning)
        }
        _ => Vec::new(),
    }
}

fn verdict(ending: &Ending, winner: Option<&str>) -> String {
    match (&ending.cause, winner) {
        (Cause::Awarded, Some(winner)) => format!("The league has given it to {winner}."),
        (Cause::Awarded, None) => "The league has ruled it a draw.".to_owned(),
        (Cause::Played(Finish::TurnCap), Some(winner)) => format!("{winner} wins! It was judged as it stood."),
        (Cause::Played(Finish::TurnCap), None) => "It is a draw. It was judged as it stood.".to_owned(),
        (_, Some(winner)) => format!("{winner} wins!"),
        (Cause::Played(_) | Cause::Concession | Cause::Claim | Cause::Forfeit, None) => "It is a draw.".to_owned(),
        (Cause::EndedByHost { name } | Cause::EndedByModerator { name }, None) => {
            format!("{name} ended it, with no winner.")
        }
        (Cause::Agreed, None) => "The players agreed to end it, with no winner.".to_owned(),
        (Cause::CalledOff, None) => "The league has called it off, with no result.".to_owned(),
        (Cause::NeverBegan, None) => "It never began.".to_owned(),
        (Cause::EveryoneLeft, None) => "Everyone has left.".to_owned(),
        (Cause::OnlyComputersLeft, None) => "No person is left in the game.".to_owned(),
        (Cause::Abandoned { idle }, None) => format!("Nobody has played here for {}.", span(*idle)),
        (Cause::StandOff { answers }, None) => {
            format!("No person has given any of the last {answers} answers, and the game has not ended.")
        }
    }
}

/// By how many standard deviations it was above the average.
fn fortune_in_words(deviations: f64) -> &'static str {
    match deviations {
        2.0.. => "very lucky",
        1.0.. => "lucky",
        -1.0.. => "ordinary luck",
        -2.0.. => "unlucky",
        _ => "very unlucky",
    }
}

fn game_over(verdict: &str, Reckoning { luck, seed, draws, draws_hash }: &Reckoning) -> Vec<Line> {
    let mut lines = vec![Line::heading(format!("Game over. {verdict}"))];
    for (name, Luck { got, expected, variance, .. }) in luck.iter().filter(|(_, luck)| luck.variance > 0.0) {
        let fortune = fortune_in_words((got - expected) / variance.sqrt());
        let got = text::plural(got.round() as u64, "result");
        lines.push(Line::plain(format!("{name} rolled {got} where {expected:.0} were expected: {fortune}.")));
    }
    lines.push(Line::detail(format!("Dice seed: {seed}")));
    if *draws > 0 {
        let check = format!("{draws} dice were rolled, with the hash {draws_hash}. Export the log to verify them.");
        lines.push(Line::detail(check));
    }
    lines
}
