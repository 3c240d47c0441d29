//! `/record`, and its button.

use poise::serenity_prelude::User;

use super::options::person;
use super::serving::{Context, Served, SlashCommand, reply};
use crate::chat::{self, Reply};
use crate::discord::exchange::{Cost, Exchange};
use crate::game::Refusal;
use crate::league::Person;
use crate::library::Result;

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![record()]
}

fn shown(exchange: &Exchange, player: Option<Person>, against: Option<Person>) -> Result<Reply> {
    let actor = &exchange.actor;
    let Person { user, name } = player.unwrap_or_else(|| Person::of(actor));
    let (user, rival) = (user.unwrap_or(actor.user), against.as_ref().and_then(|other| other.user));
    if rival == Some(user) {
        return Err(Refusal::new("That is one player twice. Name someone else as against, or leave it out.").into());
    }
    let (record, against) = (exchange.leagues().record(actor, user, rival)?, against.map(|other| other.name));
    Ok(Reply::in_private(
        chat::record::record(&record, &name, against.as_deref(), user == actor.user),
        exchange.pressed,
    ))
}

pub(super) async fn press(exchange: &Exchange, wants: bool) -> Result<Reply> {
    let work = move |exchange: &Exchange| {
        exchange.leagues().want_rating(exchange.actor.user, wants)?;
        shown(exchange, None, None)
    };
    exchange.run(Cost::Rationed, work).await
}

/// A player's results here: by species and roster, head to head, and any rating
#[poise::command(slash_command)]
async fn record(
    context: Context<'_>,
    #[description = "Leave it out for your own"] player: Option<User>,
    #[description = "Only the games against this player"] against: Option<User>,
) -> Served {
    let [player, against] = [player, against].map(|user| Some(person(context, &user?)));
    reply(context, Cost::Rationed, move |exchange| shown(exchange, player, against)).await
}
