//! Help, and what the bot keeps about a player.

use super::button::{ButtonId, DataTap};
use super::message::{Button, Look, Message, Reply};
use super::table::{status, suggestions};
use crate::game::{Line, Sheet, text};
use crate::store::UserId;
use crate::table::Table;

const TOPICS: [(&str, &str); 6] = [
    (
        "Play a game",
        "/setup opens a table here, and a friend takes a seat with /join. Alone, use /setup computer:easy. Then just press the buttons: I know the rules, and ping you when it is your move. Capture two terrains to win.",
    ),
    (
        "During a game",
        "/board shows the position and your buttons. /orders answers routine questions for you. /undo, /log, /table and /concede do what they say. /games lists your tables.",
    ),
    (
        "At a real table",
        "/roll rolls a typed army, /tally counts real dice, /odds gives exact chances, and /army keeps track of an army's losses.",
    ),
    ("Look things up", "/spell, /sai, /unit, /terrain, /species and /rule."),
    ("Two smaller games", "/dungeon setup opens Dungeon Dice Monsters, and /flagon setup a Flagon Dice adventure."),
    (
        "Your own force",
        "/roster new builds one, and /roster import reads a list or a file. /mydata exports or deletes all that I keep about you.",
    ),
];

pub fn help(table: Option<&Table>, user: UserId) -> Reply {
    let mut sheet = Sheet { footer: "An unofficial fan project".to_owned(), ..Sheet::titled("Dragon Dice") };
    if let Some(table) = table {
        let mut lines = vec![Line::plain(status(&table.status()))];
        let choices = suggestions(table, user, None, "");
        if !choices.is_empty() {
            lines.push(Line::plain(format!("You can /answer with: {}.", text::some_of(&choices, 8))));
        }
        sheet.section("Right now", lines);
    }
    for (title, text) in TOPICS {
        sheet.section(title, [Line::plain(text)]);
    }
    Reply::Private(Message::showing(sheet))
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
