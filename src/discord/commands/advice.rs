//! `/roster collection`, `suggest` and `compare`.

use poise::serenity_prelude::Attachment;

use super::lookup::species_names;
use super::serving::{Context, Served, Suggestions, download, names_on, reply, serve, suggest_among};
use crate::chat::{self, Reply, advice};
use crate::discord::exchange::{Cost, Exchange};
use crate::dragon_dice::roster::starter_species;
use crate::library::Result;
use crate::store::Shelf;

/// Saved rosters, then starters.
pub(super) async fn forces(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| {
        let starters = starter_species().map(|species| format!("{species} starter"));
        Ok(names_on(exchange, Shelf::Roster)?.into_iter().chain(starters).collect())
    })
    .await
}

/// `list` is what the form held. With none, the form opens.
pub(super) async fn press(exchange: &Exchange, list: Option<String>) -> Result<Reply> {
    let cost = if list.is_some() { Cost::Files } else { Cost::Quick };
    let work = move |exchange: &Exchange| {
        let (library, user) = (exchange.library(), exchange.actor.user);
        Ok(match list {
            Some(list) => {
                let (collection, _) = library.keep_collection(user, list.as_bytes(), false)?;
                Reply::in_private(advice::collection(Some(&collection), None), exchange.pressed)
            }
            None => advice::collection_form(library.collection(user)?.as_ref())?,
        })
    };
    exchange.run(cost, work).await
}

/// The dice that you own. The builder and the suggestions keep to them
#[poise::command(slash_command)]
pub(super) async fn collection(
    context: Context<'_>,
    #[description = "Text, CSV, TSV or .o8d, with up to 2,000 dice"] file: Option<Attachment>,
    #[description = "Or the list itself"] text: Option<String>,
    #[description = "Add these to the dice that you have listed"] add: Option<bool>,
) -> Served {
    serve(context, |exchange| async move {
        let list = download(file.as_ref()).await?.or(text.map(String::into_bytes));
        let work = move |exchange: &Exchange| {
            let (library, user) = (exchange.library(), exchange.actor.user);
            let (collection, former) = match list {
                Some(list) => {
                    library.keep_collection(user, &list, add == Some(true)).map(|(new, old)| (Some(new), old))?
                }
                None => (library.collection(user)?, None),
            };
            Ok(Reply::Private(advice::collection(collection.as_ref(), former)).into())
        };
        exchange.run(Cost::Files, work).await
    })
    .await
}

/// Get a good, legal force, from your collection or from a species
#[poise::command(slash_command)]
pub(super) async fn suggest(
    context: Context<'_>,
    #[description = "Only this species"]
    #[autocomplete = "species_names"]
    species: Option<String>,
    #[description = "Its size, if not 24"]
    #[min = 12]
    #[max = 120]
    size: Option<u16>,
    #[description = "Keep to your collection. It does, if you have one"] owned: Option<bool>,
) -> Served {
    reply(context, Cost::Files, move |exchange| {
        let species = species.as_deref().map(chat::lookup::species_called).transpose()?;
        Ok(Reply::Private(advice::suggested(&exchange.library().suggest_roster(
            &exchange.actor,
            species,
            size,
            owned,
        )?)))
    })
    .await
}

/// Let the computer play two forces against each other, and see which wins more
#[poise::command(slash_command)]
pub(super) async fn compare(
    context: Context<'_>,
    #[description = "A roster or a starter"]
    #[autocomplete = "forces"]
    first: String,
    #[description = "The one that it plays against"]
    #[autocomplete = "forces"]
    second: String,
) -> Served {
    reply(context, Cost::Odds, move |exchange| {
        Ok(Reply::Private(advice::comparison(&exchange.library().compare(&exchange.actor, [&first, &second])?)))
    })
    .await
}
