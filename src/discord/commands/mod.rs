//! The slash commands, and the buttons that belong to no table. A command's doc comment is its description.

mod armies;
mod dungeon;
mod flagon;
mod help;
mod lookup;
mod options;
mod orders;
mod play;
mod rolls;
mod roster_editor;
mod rosters;
mod setup;
mod table;

use std::sync::Arc;

use poise::serenity_prelude::{Attachment, AutocompleteChoice, CreateAutocompleteResponse};

use super::exchange::Exchange;
use super::{Bot, Context, Outcome, delivery};
use crate::game::{Refusal, text};
use crate::store::{Belonging, Tx};
use crate::table::{Caller, Handled, Reply, Result, Session, Tap, refuse};

pub(super) use help::damaged;

pub(super) type Command = poise::Command<Arc<Bot>, std::convert::Infallible>;

pub(super) fn all() -> Vec<Command> {
    use poise::serenity_prelude::{InstallationContext as Install, InteractionContext as Place};
    let at_tables = [setup::commands(), play::commands(), table::commands(), dungeon::commands(), flagon::commands()]
        .into_iter()
        .flatten();
    let anywhere = [
        rolls::commands(),
        armies::commands(),
        lookup::commands(),
        rosters::commands(),
        orders::commands(),
        help::commands(),
    ]
    .into_iter()
    .flatten();
    let placed = |installs: Vec<Install>, places: Vec<Place>| {
        move |command: Command| Command {
            install_context: Some(installs.clone()),
            interaction_context: Some(places.clone()),
            ..command
        }
    };
    let at_tables = at_tables.map(placed(vec![Install::Guild], vec![Place::Guild]));
    at_tables
        .chain(
            anywhere.map(placed(
                vec![Install::Guild, Install::User],
                vec![Place::Guild, Place::BotDm, Place::PrivateChannel],
            )),
        )
        .collect()
}

/// Sends a press or a form to whatever made its id. Ids are on posted messages, so their forms never change.
pub(super) async fn route(bot: &Arc<Bot>, exchange: Exchange, id: String, values: Vec<String>) {
    let work = move |bot: &Bot, exchange: &Exchange| {
        let (caller, parts) = (&exchange.caller, id.split(':').collect::<Vec<_>>());
        match (Tap::parse(&id), &parts[..]) {
            (Some(tap), _) if tap.is_costly() => {
                costly(bot, caller).and_then(|()| bot.tables.tap(caller, &tap, &values))
            }
            (Some(tap), _) => exchange.may_post().and_then(|()| bot.tables.tap(caller, &tap, &values)),
            (_, ["roll", rest @ ..]) => rolls::press(bot, caller, rest).map(Into::into),
            (_, ["army", rest @ ..]) => armies::press(bot, caller, rest, &values).map(Into::into),
            (_, ["look", rest @ ..]) => lookup::press(bot, caller, rest, &values).map(Into::into),
            (_, ["roster", rest @ ..]) => rosters::press(bot, caller, rest, &values).map(Into::into),
            (_, ["pool", rest @ ..]) => dungeon::press(bot, caller, rest, &values).map(Into::into),
            (_, ["orders", rest @ ..]) => orders::press(bot, caller, rest, &values),
            (_, ["data", rest @ ..]) => help::press(bot, caller, rest).map(Into::into),
            _ => stale(),
        }
    };
    exchange.serve(bot, work).await;
}

fn stale<T>() -> Result<T> {
    refuse("That button is out of date, or is someone else's. Use the command again.")
}

pub(super) async fn serve(
    context: Context<'_>,
    work: impl FnOnce(&Bot, &Exchange) -> Result<Handled> + Send + 'static,
) -> Outcome {
    Exchange::of_command(context.interaction).serve(context.data(), work).await;
    Ok(())
}

/// A command that needs no table.
async fn reply(context: Context<'_>, work: impl FnOnce(&Bot, &Caller) -> Result<Reply> + Send + 'static) -> Outcome {
    serve(context, |bot, exchange| work(bot, &exchange.caller).map(Into::into)).await
}

/// A command on the table in this channel.
async fn at_table(
    context: Context<'_>,
    work: impl FnOnce(&mut Session<'_>) -> Result<Reply> + Send + 'static,
) -> Outcome {
    serve(context, |bot, exchange| exchange.may_post().and_then(|()| bot.tables.here(&exchange.caller, work))).await
}

/// The same, for a command that belongs to one game.
async fn at_table_of(
    rules: &'static dyn crate::game::Rules,
    context: Context<'_>,
    work: impl FnOnce(&mut Session<'_>) -> Result<Reply> + Send + 'static,
) -> Outcome {
    let checked = move |table: &mut Session<'_>| {
        if table.game_key() == rules.key() {
            work(table)
        } else {
            refuse(format!("The table here is not playing {}. {}", rules.title(), table.status()))
        }
    };
    at_table(context, checked).await
}

fn costly(bot: &Bot, caller: &Caller) -> Result<()> {
    let wait = bot.guards.spend(caller.user, bot.tables.clock.now_ms());
    wait.or_else(|seconds| {
        refuse(format!("That is a lot of requests at once. Try again in {}.", text::plural(seconds as u64, "second")))
    })
}

/// Autocomplete. It cannot be deferred, so a failure is just an empty list.
async fn suggest(
    context: Context<'_>,
    work: impl FnOnce(&Bot, &Caller) -> Result<Vec<String>> + Send + 'static,
) -> CreateAutocompleteResponse {
    let (bot, caller) = (context.data().clone(), Exchange::of_command(context.interaction).caller);
    let names =
        tokio::task::spawn_blocking(move || work(&bot, &caller)).await.ok().and_then(Result::ok).unwrap_or_default();
    let fitting = names.into_iter().filter(|name| (1..=100).contains(&name.encode_utf16().count())).take(25);
    CreateAutocompleteResponse::new()
        .set_choices(fitting.map(|name| AutocompleteChoice::new(name.clone(), name)).collect())
}

fn fits(name: &str, typed: &str) -> bool {
    let own = text::words(name);
    text::words(typed).iter().all(|word| own.iter().any(|other| other.starts_with(word)))
}

/// The names on one of the caller's shelves that fit what is typed.
fn names_on(bot: &Bot, caller: &Caller, shelf: &str, typed: &str) -> Result<Vec<String>> {
    let kept = bot.tables.store.transact(|tx| tx.shelf(caller.user, shelf))?;
    Ok(kept.into_iter().map(|kept| kept.name).filter(|name| fits(name, typed)).collect())
}

const MOST_KEPT: usize = 100;

/// Keeps something under a name, within the limit for a shelf.
fn keep(tx: &Tx<'_>, caller: &Caller, shelf: &str, name: &str, body: &str) -> Result<i64> {
    if name.is_empty() {
        return refuse("Give it a name that can be read.");
    }
    if tx.kept(caller.user, shelf, name)?.is_none() && tx.shelf(caller.user, shelf)?.len() >= MOST_KEPT {
        return refuse(format!("You have {MOST_KEPT} of these saved, which is the limit. Delete one first."));
    }
    Ok(tx.keep(caller.user, shelf, name, body)?)
}

fn forget(tx: &Tx<'_>, caller: &Caller, shelf: &str, name: &str) -> Result<Reply> {
    let Some(kept) = tx.kept(caller.user, shelf, name)? else {
        return refuse(format!("You keep no {shelf} called “{name}”."));
    };
    tx.discard(caller.user, kept.id)?;
    Ok(Reply::Private(crate::table::Message::plain(format!("{} is forgotten.", kept.name))))
}

/// One of the caller's own things, by the number in a button's id.
fn own(tx: &Tx<'_>, caller: &Caller, shelf: &str, id: &str) -> Result<Belonging> {
    tx.kept_as(caller.user, shelf, id.parse().unwrap_or(0))?.map_or_else(stale, Ok)
}

async fn download(file: Option<Attachment>) -> Option<Result<Vec<u8>, Refusal>> {
    use crate::dragon_dice::roster::MAX_FILE_BYTES;
    let file = file?;
    if file.size as usize > MAX_FILE_BYTES {
        return Some(Err(Refusal::new(format!(
            "A file may be at most {} KiB, and that one is {} KiB.",
            MAX_FILE_BYTES / 1024,
            file.size.div_ceil(1024)
        ))));
    }
    // The reply must still be in time. `download` does not look at the status, so an error page shows in the size.
    let fetched =
        tokio::time::timeout(std::time::Duration::from_millis(2000), delivery::attempt(file.download())).await;
    Some(
        fetched
            .ok()
            .and_then(Result::ok)
            .filter(|bytes| bytes.len() == file.size as usize)
            .ok_or_else(|| Refusal::new("I could not fetch that file from Discord. Try again.")),
    )
}
