//! `/help`, `/games` and `/mydata`.

use super::*;
use crate::game::{Line, Sheet};
use crate::table::{Button, Damage, Look, Message};

pub(super) fn commands() -> Vec<Command> {
    vec![help(), games(), mydata()]
}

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

/// How to start, and what you can do right now
#[poise::command(slash_command)]
async fn help(context: Context<'_>) -> Outcome {
    reply(context, |bot, caller| {
        let mut sheet = Sheet { footer: "An unofficial fan project".to_owned(), ..Sheet::titled("Dragon Dice") };
        let now = bot.tables.peek(caller.channel, |table| {
            let choices = table.suggestions(caller.user, None, "");
            let yours = (!choices.is_empty()).then(|| format!("You can /answer with: {}.", text::some_of(&choices, 8)));
            [table.status()].into_iter().chain(yours).map(Line::plain).collect::<Vec<_>>()
        });
        sheet.section("Right now", now.ok().flatten().unwrap_or_default());
        TOPICS.iter().for_each(|(title, text)| sheet.section(*title, [Line::plain(*text)]));
        Ok(Reply::Private(Message::showing(sheet)))
    })
    .await
}

/// All your tables, those that wait for you first
#[poise::command(slash_command)]
async fn games(context: Context<'_>) -> Outcome {
    reply(context, |bot, caller| bot.tables.games_of(caller.user)).await
}

/// Export or delete what the bot stores about you
#[poise::command(slash_command)]
async fn mydata(context: Context<'_>) -> Outcome {
    reply(context, |bot, caller| {
        costly(bot, caller)?;
        let message = Message::plain("This is what I keep about you. Each table's history is in its /log.")
            .with_file("my-data.json", bot.tables.data_of(caller.user)?);
        Ok(Reply::Private(message.with_buttons([Button::new("data:ask", "Delete it all", Look::Danger)])))
    })
    .await
}

/// Names what cannot be read and why, with the way out.
pub(in crate::discord) fn damaged(damage: &Damage) -> Message {
    let cause = text::clip(&damage.cause.to_string(), 200);
    if damage.shelf == options::SERVER_RULES {
        return Message::plain(format!(
            "I cannot read this server's rule set: {cause}. A moderator can set it again with /table server_rules."
        ));
    }
    let what = match damage.shelf.as_str() {
        "profile" => "orders and ping settings",
        "rules" => "rule set",
        "recent" => "request",
        shelf => shelf,
    };
    Message::plain(format!(
        "I cannot read your saved {what}: {cause}. Nothing has changed. /mydata gives you a copy, and then you can start afresh."
    ))
    .with_buttons([Button::new(format!("data:discard:{}", damage.id), "Discard it and start afresh", Look::Danger)])
}

pub(super) fn press(bot: &Bot, caller: &Caller, id: &[&str]) -> Result<Reply> {
    if let ["discard", kept] = id {
        let kept = kept.parse().or_else(|_| stale())?;
        bot.tables.store.transact(|tx| tx.discard(caller.user, kept))?;
        return Ok(Reply::Update(Message::plain("It is discarded. Use the command again.")));
    }
    if id == ["delete"] {
        return bot.tables.forget(caller.user).map(|()| Reply::Update(Message::plain("It is deleted.")));
    }
    let warning = "This deletes your rosters, armies and settings, and the logs of your finished games, for all their players. It cannot be taken back.";
    Ok(Reply::Private(Message::plain(warning).with_buttons([Button::new(
        "data:delete",
        "Yes, delete it all",
        Look::Danger,
    )])))
}
