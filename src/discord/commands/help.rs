//! `/help`, `/games` and `/mydata`.

use super::serving::{Context, Served, SlashCommand, reply};
use crate::chat::button::{DataTap, HelpTopic};
use crate::chat::{self, Reply};
use crate::discord::exchange::{Cost, Exchange};
use crate::dragon_dice::DragonDice;
use crate::library::Result;
use crate::table::Address;

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![help(), games(), mydata()]
}

pub(super) async fn press(exchange: &Exchange, tap: DataTap) -> Result<Reply> {
    let user = exchange.actor.user;
    match tap {
        DataTap::AskToDelete => Ok(chat::help::confirm_deletion()),
        DataTap::Delete => exchange
            .run(Cost::Long, |exchange| exchange.leagues().delete_data_of(&exchange.actor))
            .await
            .map(chat::help::deleted),
        DataTap::Discard(kept) => {
            exchange.run(Cost::Quick, move |exchange| exchange.library().discard(user, kept)).await?;
            Ok(Reply::update("It is discarded. Use the command again."))
        }
    }
}

/// How to start, and what you can do right now
#[poise::command(slash_command)]
async fn help(context: Context<'_>) -> Served {
    reply(context, Cost::Quick, |exchange| {
        // Help is still given beside a damaged table.
        let table = exchange.tables().look(Address::Here, exchange.actor.channel).ok().flatten();
        let is_a_smaller_game = table.as_ref().is_some_and(|table| table.is_open() && !table.plays(&DragonDice));
        let topic = if is_a_smaller_game { HelpTopic::More } else { HelpTopic::Start };
        Ok(chat::help::help(topic, table.as_ref(), exchange.actor.user, &exchange.bot.host))
    })
    .await
}

/// All your tables, those that wait for you first
#[poise::command(slash_command)]
async fn games(context: Context<'_>) -> Served {
    reply(context, Cost::Quick, |exchange| {
        Ok(chat::table::games_of_player(&exchange.tables().list_of(exchange.actor.user)?))
    })
    .await
}

/// Export or delete what the bot stores about you
#[poise::command(slash_command)]
async fn mydata(context: Context<'_>) -> Served {
    reply(context, Cost::Long, |exchange| {
        Ok(chat::help::data(exchange.leagues().data_of(exchange.actor.user, chat::words::address)?, &exchange.bot.host))
    })
    .await
}
