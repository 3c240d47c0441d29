//! The few shapes that a command can have.

use std::convert::Infallible;
use std::sync::Arc;

use poise::serenity_prelude::{Attachment, AutocompleteChoice, CreateAutocompleteResponse};

use crate::chat::errors;
use crate::chat::table::{LONGEST_SUGGESTION, MOST_SUGGESTIONS, can_be_suggested};
use crate::discord::bot::Bot;
use crate::discord::calls::attempt;
use crate::discord::exchange::{Cost, Exchange, Handled};
use crate::discord::guards::Queue;
use crate::discord::lanes::run_at_once;
use crate::discord::replies;
use crate::dragon_dice::roster::MAX_FILE_BYTES;
use crate::game::text;
use crate::library::Result;
use crate::store::Shelf;
use crate::table::{Address, Request};

pub(super) type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, Infallible>;
pub(super) type Suggestions = CreateAutocompleteResponse;
pub(in crate::discord) type SlashCommand = poise::Command<Arc<Bot>, Infallible>;
pub(in crate::discord) type Served = Result<(), Infallible>;

/// A command of several steps.
pub(super) async fn serve<Work: Future<Output = Result<Handled>>>(
    context: Context<'_>,
    work: impl FnOnce(Exchange) -> Work,
) -> Served {
    replies::serve(Exchange::of_command(context.data(), context.interaction), work).await;
    Ok(())
}

/// A command of one step.
pub(super) async fn reply<T: Into<Handled>>(
    context: Context<'_>,
    cost: Cost,
    work: impl FnOnce(&Exchange) -> Result<T> + Send + 'static,
) -> Served {
    serve(context, |exchange| async move { exchange.run(cost, |exchange| work(exchange).map(Into::into)).await }).await
}

/// A request to the table in this channel.
pub(super) async fn submit(context: Context<'_>, address: Address, request: Request) -> Served {
    reply(context, Cost::Quick, move |exchange| exchange.submit(address, &request)).await
}

/// Autocomplete. It cannot be deferred, so a failure is just an empty list.
pub(super) async fn suggest(
    context: Context<'_>,
    typed: &str,
    work: impl FnOnce(&Exchange, &str) -> Result<Vec<String>> + Send + 'static,
) -> Suggestions {
    let (exchange, typed) = (Exchange::of_command(context.data(), context.interaction), typed.to_owned());
    let mut names = Vec::new();
    if typed.chars().count() <= LONGEST_SUGGESTION
        && let Some(_turn) = context.data().guards.turn(exchange.actor.user, Queue::Typing).await
        && let Ok(Ok(found)) = run_at_once(move || work(&exchange, &typed)).await
    {
        names = found;
    }
    names.retain(|name| can_be_suggested(name));
    let choices = names.into_iter().take(MOST_SUGGESTIONS).map(|name| AutocompleteChoice::new(name.clone(), name));
    Suggestions::new().set_choices(choices.collect())
}

/// Autocomplete from a list, by the starts of its words.
pub(super) async fn suggest_among(
    context: Context<'_>,
    typed: &str,
    names: impl FnOnce(&Exchange) -> Result<Vec<String>> + Send + 'static,
) -> Suggestions {
    suggest(context, typed, |exchange, typed| {
        Ok(names(exchange)?.into_iter().filter(|name| text::abbreviates(typed, name)).collect())
    })
    .await
}

pub(super) fn names_on(exchange: &Exchange, shelf: Shelf) -> Result<Vec<String>> {
    Ok(exchange.library().names_on(exchange.actor.user, shelf)?.into_iter().map(|(_, name)| name).collect())
}

pub(super) async fn download(file: Option<&Attachment>) -> Result<Option<Vec<u8>>> {
    let Some(file) = file else { return Ok(None) };
    let size = file.size as usize;
    text::require_small_file(size, MAX_FILE_BYTES)?;
    // `download` does not look at the status, so an error page shows only in the size.
    match attempt(file.download()).await {
        Ok(bytes) if bytes.len() == size => Ok(Some(bytes)),
        _ => Err(errors::file_not_fetched().into()),
    }
}

pub(super) fn cost_of(file: Option<&Attachment>) -> Cost {
    if file.is_some() { Cost::Files } else { Cost::Quick }
}
