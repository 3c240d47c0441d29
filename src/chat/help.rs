//! Help, and what the bot keeps about a player.

use super::button::{ButtonId, DataTap, HelpTopic};
use super::message::{Button, Look, Message, Reply};
use super::table::{status, suggestions};
use crate::game::{Line, Sheet, Span, text};
use crate::store::UserId;
use crate::table::Table;

/// A command in braces can be tapped.
fn line(text: &str) -> Line {
    let span = |(n, piece): (usize, &str)| {
        if n % 2 == 1 { Span::Command(piece.to_owned()) } else { Span::Text(piece.to_owned()) }
    };
    Line {
        spans: text.split(['{', '}']).enumerate().map(span).collect(),
        ..Line::plain(text.replace('{', "/").replace('}', ""))
    }
}

fn page(topic: HelpTopic) -> (&'static str, &'static [&'static str]) {
    match topic {
        HelpTopic::Start => (
            "Dragon Dice",
            &[
                "Armies of dice fight over terrains. Capture two to win. I know the rules, and roll for you.",
                "To start, tap {setup}. With its option computer:easy you can play at once.",
            ],
        ),
        HelpTopic::Play => (
            "Play a game",
            &[
                "{setup} opens a table here, and a friend taps Join. Alone, add computer:easy.",
                "From then on just press the buttons. I ping you when it is your move, and Hint says what I would do.",
                "{orders} answers routine questions for you, so that a turn takes one visit.",
                "{board} brings your buttons back, {undo} takes a move back, and {games} lists your tables.",
                "{roster new} builds a force of your own, and {roster import} reads a list.",
            ],
        ),
        HelpTopic::Table => (
            "At a real table",
            &[
                "{roll} rolls an army that you type, such as: 3 Wolf Rider, Troll.",
                "{tally} counts the faces of real dice.",
                "{odds} gives the exact chances, alone or against another army.",
                "{army} keeps an army through the evening, with its losses.",
            ],
        ),
        HelpTopic::Rules => (
            "Look things up",
            &[
                "{unit} shows a die's faces and averages, and {species} a species' abilities.",
                "{spell} and {sai} say what a spell or a special action icon does.",
                "{terrain} shows a terrain's faces, and {rule} explains a rule.",
            ],
        ),
        HelpTopic::More => (
            "More",
            &[
                "{dungeon setup} opens Dungeon Dice Monsters, and {flagon setup} a Flagon Dice adventure.",
                "{table} pauses, corrects or ends a game, and {log} has its history.",
                "{mydata} exports or deletes all that I keep about you.",
            ],
        ),
    }
}

pub fn help(topic: HelpTopic, table: Option<&Table>, user: UserId) -> Reply {
    let (title, lines) = page(topic);
    let mut sheet = Sheet { footer: "An unofficial fan project".to_owned(), ..Sheet::titled(title) };
    sheet.lines.extend(lines.iter().copied().map(line));
    if let Some(table) = table {
        let mut lines = vec![Line::plain(status(&table.status()))];
        let choices = suggestions(table, user, None, "");
        if !choices.is_empty() {
            lines.push(Line::plain(format!("You can /answer with: {}.", text::some_of(&choices, 8))));
        }
        sheet.section("Right now", lines);
    }
    let others = [HelpTopic::Play, HelpTopic::Table, HelpTopic::Rules, HelpTopic::More].map(|other| {
        Button::new(&ButtonId::Help(other), page(other).0, if other == topic { Look::Main } else { Look::Quiet })
    });
    Reply::Update(Message::showing(sheet).with_buttons(others))
}

pub fn data(file: String) -> Reply {
    let message = Message::plain("This is what I keep about you. Each table's history is in its /log.");
    let delete = Button::new(&ButtonId::Data(DataTap::AskToDelete), "Delete it all", Look::Danger);
    Reply::Private(message.with_file("my-data.json", file).with_buttons([delete]))
}

pub fn confirm_deletion() -> Reply {
    let warning = "This deletes your rosters, armies and settings, and the logs of your finished games, for all their players. It cannot be taken back.";
    let delete = Button::new(&ButtonId::Data(DataTap::Delete), "Yes, delete it all", Look::Danger);
    Reply::Private(Message::plain(warning).with_buttons([delete]))
}

pub fn forgotten(name: &str) -> Reply {
    Reply::private(format!("{name} is forgotten."))
}
