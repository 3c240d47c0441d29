//! Help, and what the bot keeps about a player.

use super::button::{ButtonId, DataTap, HelpTopic};
use super::learn;
use super::message::{Button, Look, Message, Reply};
use super::table::{status, suggestions};
use crate::config::HostDetails;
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
                "New to it? {learn} teaches it in ten minutes, and has puzzles.",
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
                "{review} tells how a finished game was won: its turning points, its luck, and your choices.",
                "{league create} runs a league in this channel, and {record} has anyone's results.",
                "{roster new} builds a force of your own, {roster import} reads a list, and {roster suggest} makes one for you.",
            ],
        ),
        HelpTopic::Table => (
            "At a real table",
            &[
                "{roll} rolls an army that you type, such as: 3 Wolf Rider, Troll.",
                "{tally} counts the faces of real dice.",
                "{odds} gives the exact chances, alone or against another army.",
                "{army} keeps your force through the evening. Roll or tally by taps, and a friend defends with theirs.",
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
                "At either table, {rule} gives that game's rules. {flagon gm} is the game master's panel.",
                "{table} pauses, corrects or ends a game, and {log} has its history.",
                "{mydata} exports or deletes all that I keep about you.",
            ],
        ),
    }
}

fn about(host: &HostDetails) -> Vec<Line> {
    let mut lines = Vec::new();
    if let Some(url) = &host.privacy_url {
        lines.extend([Line::plain("The privacy policy:"), Line::link(url.clone())]);
    }
    match &host.contact {
        Some(url) if url.starts_with("https://") && !url.contains(' ') => {
            lines.extend([Line::plain("To report a problem:"), Line::link(url.clone())]);
        }
        Some(contact) => lines.push(Line::plain(format!("To report a problem: {contact}"))),
        None => {}
    }
    lines
}

pub fn help(topic: HelpTopic, table: Option<&Table>, user: UserId, host: &HostDetails) -> Reply {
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
    if matches!(topic, HelpTopic::Start | HelpTopic::More) {
        sheet.section("Privacy and problems", about(host));
    }
    let others = [HelpTopic::Play, HelpTopic::Table, HelpTopic::Rules, HelpTopic::More].map(|other| {
        Button::new(&ButtonId::Help(other), page(other).0, if other == topic { Look::Main } else { Look::Quiet })
    });
    Reply::Update(Message::showing(sheet).with_buttons(others.into_iter().chain([learn::offer()])))
}

pub fn data(file: String, host: &HostDetails) -> Reply {
    let mut message = Message::plain("This is what I keep about you. Each table's history is in its /log.");
    message.lines.extend(about(host));
    let delete = Button::new(&ButtonId::Data(DataTap::AskToDelete), "Delete it all", Look::Danger);
    Reply::Private(message.with_file("my-data.json", file).with_buttons([delete]))
}

pub fn confirm_deletion() -> Reply {
    let warning = "This deletes your rosters, armies and other saved things, your settings, lessons and record, takes you out of your leagues, and gives up every other seat that you have: you concede the games that have begun. Their other players keep each game, without your name. Messages already posted stay as they are. It cannot be taken back.";
    let delete = Button::new(&ButtonId::Data(DataTap::Delete), "Yes, delete it all", Look::Danger);
    Reply::Private(Message::plain(warning).with_buttons([delete]))
}

pub fn deleted(is_off_the_disk: bool) -> Reply {
    Reply::update(if is_off_the_disk {
        "It is deleted."
    } else {
        "It is deleted. Its last traces leave the disk within an hour."
    })
}

pub fn forgotten(name: &str) -> Reply {
    Reply::private(format!("{name} is forgotten."))
}
