//! The commands of a turn. Each gives the same answers as the buttons do.

use poise::ChoiceParameter;

use super::serving::{Context, Served, SlashCommand, Suggestions, reply, submit, suggest};
use crate::chat;
use crate::discord::exchange::{Cost, Exchange, Handled};
use crate::game::{Sort, Verb, text};
use crate::library::Result;
use crate::table::{Address, Denial, Request, Spoken};

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![maneuver(), melee(), missile(), magic(), reserve(), pass(), answer(), board(), undo(), concede(), log()]
}

/// The choices of the open question that the command being typed can make.
pub(super) async fn choices(context: Context<'_>, typed: &str) -> Suggestions {
    let verb = context.command().name.parse().ok();
    suggest(context, typed, move |exchange, typed| {
        let table = exchange.tables().look(Address::Here, exchange.actor.channel)?.ok_or(Denial::NoTable)?;
        Ok(chat::table::suggestions(&table, exchange.actor.user, verb, typed))
    })
    .await
}

async fn spell_lists(context: Context<'_>, typed: &str) -> Suggestions {
    suggest(context, typed, move |exchange, typed| {
        let table = exchange.tables().look(Address::Here, exchange.actor.channel)?.ok_or(Denial::NoTable)?;
        Ok(chat::table::spell_lists(&table, exchange.actor.user, typed))
    })
    .await
}

#[derive(ChoiceParameter)]
enum Direction {
    #[name = "up"]
    Up,
    #[name = "down"]
    Down,
}

/// Try to turn a terrain, or oppose another player's try
#[poise::command(slash_command)]
async fn maneuver(
    context: Context<'_>,
    #[description = "Where. Leave it out to choose by button"]
    #[autocomplete = "choices"]
    army: Option<String>,
    #[description = "Which way. It stays secret unless the maneuver succeeds"] direction: Option<Direction>,
) -> Served {
    let way = direction.map(|way| way.name().to_owned());
    submit(context, Address::Here, Spoken::new(Verb::Maneuver, army).then(Sort::Direction, way).into()).await
}

/// Attack an army at your terrain, or counter-attack
#[poise::command(slash_command)]
async fn melee(
    context: Context<'_>,
    #[description = "Your army. Leave it out to choose by button"]
    #[autocomplete = "choices"]
    army: Option<String>,
    #[description = "Whose army, if there are several"] target: Option<String>,
) -> Served {
    submit(context, Address::Here, Spoken::new(Verb::Melee, army).then(Sort::Target, target).into()).await
}

/// Shoot at an army in range
#[poise::command(slash_command)]
async fn missile(
    context: Context<'_>,
    #[description = "Your army. Leave it out to choose by button"]
    #[autocomplete = "choices"]
    army: Option<String>,
    #[description = "Which army, such as: frontier"] target: Option<String>,
) -> Served {
    submit(context, Address::Here, Spoken::new(Verb::Missile, army).then(Sort::Target, target).into()).await
}

/// Roll for magic, and cast spells
#[poise::command(slash_command)]
async fn magic(
    context: Context<'_>,
    #[description = "Your army, or once you have rolled, a spell"]
    #[autocomplete = "choices"]
    army: Option<String>,
    #[description = "Such as: Stone Skin x2 on my army at frontier, Palsy. Then /pass casts them"]
    #[autocomplete = "spell_lists"]
    spells: Option<String>,
) -> Served {
    let mut spoken = Spoken::new(Verb::Magic, army);
    for entry in text::split_list(&spells.unwrap_or_default()) {
        spoken = spoken.then(Sort::Spell, Some(entry.to_owned()));
    }
    submit(context, Address::Here, spoken.into()).await
}

/// Go to the reserve phase, to reinforce and retreat
#[poise::command(slash_command)]
async fn reserve(
    context: Context<'_>,
    #[description = "Such as: retreat frontier"]
    #[autocomplete = "choices"]
    #[rename = "move"]
    movement: Option<String>,
    #[description = "Such as: 2 Thug, Mugger. Or: all"] units: Option<String>,
) -> Served {
    let movement = movement.filter(|words| !text::words(words).contains(&"phase".to_owned()));
    let spoken = Spoken::new(Verb::Reserve, None).then(Sort::Reserves, movement).then(Sort::Movers, units);
    submit(context, Address::Here, spoken.into()).await
}

/// Skip the step that you are asked about
#[poise::command(slash_command)]
async fn pass(context: Context<'_>, #[description = "Skip the rest of your turn"] turn: Option<bool>) -> Served {
    let request = if turn == Some(true) { Request::PassTurn } else { Spoken::new(Verb::Pass, None).into() };
    submit(context, Address::Here, request).await
}

/// Answer whatever you are being asked
#[poise::command(slash_command)]
async fn answer(
    context: Context<'_>,
    #[description = "Your choice. Leave it out to see the question"]
    #[autocomplete = "choices"]
    choice: Option<String>,
) -> Served {
    submit(context, Address::Here, choice.map_or(Request::ShowQuestion, Request::Say)).await
}

pub(super) async fn show_board(context: Context<'_>) -> Served {
    reply(context, Cost::Rationed, |exchange| exchange.submit(Address::Here, &Request::ShowBoard)).await
}

/// Show the position, and what the game is waiting for
#[poise::command(slash_command)]
async fn board(context: Context<'_>) -> Served {
    show_board(context).await
}

/// Take back your last answer
#[poise::command(slash_command)]
async fn undo(context: Context<'_>) -> Served {
    submit(context, Address::Here, Request::Undo(None)).await
}

/// Give up the game, or leave a table that has not begun
#[poise::command(slash_command)]
async fn concede(context: Context<'_>) -> Served {
    submit(context, Address::Here, Request::AskToConcede).await
}

pub(super) fn export_log(exchange: &Exchange, address: Address) -> Result<Handled> {
    let (file, is_open) = exchange.tables().export(address, exchange.actor.channel, chat::table::exported_entry)?;
    Ok(chat::table::export(file, is_open).into())
}

/// Page through this table's history, or export it
#[poise::command(slash_command)]
async fn log(
    context: Context<'_>,
    #[description = "By default, the last"] page: Option<u32>,
    #[description = "Send the whole log as a file"] export: Option<bool>,
) -> Served {
    if export == Some(true) {
        reply(context, Cost::Long, |exchange| export_log(exchange, Address::Here)).await
    } else {
        submit(context, Address::Here, Request::ShowLog(page)).await
    }
}
