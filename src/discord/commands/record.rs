//! `/record`, and its button.

use poise::serenity_prelude::User;

use super::options::{id_of, person};
use super::serving::{Context, Served, SlashCommand, reply};
use crate::chat::{self, Reply};
use crate::discord::exchange::{Cost, Exchange};
use crate::game::Refusal;
use crate::league::Person;
use crate::library::Result;

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![record()]
}

fn shown(exchange: &Exchange, player: Option<&User>, against: Option<&User>) -> Result<Reply> {
    let actor = &exchange.actor;
    let (user, name) = (player.map_or(actor.user, id_of), player.map_or_else(|| Person::of(actor), person).name);
    if against.map(id_of) == Some(user) {
        return Err(Refusal::new("That is one player twice. Name someone else as against, or leave it out.").into());
    }
    let record = exchange.leagues().record(actor, user, against.map(id_of))?;
    let against = against.map(|other| person(other).name);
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
    reply(context, Cost::Rationed, move |exchange| shown(exchange, player.as_ref(), against.as_ref())).await
}
