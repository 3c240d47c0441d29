//! `/army`: armies kept through an evening at a real table.

use super::options::terrains;
use super::serving::{Context, Served, SlashCommand, Suggestions, names_on, reply, suggest, suggest_among};
use crate::chat::button::ArmyTap;
use crate::chat::{self, Message, Reply};
use crate::discord::exchange::{Cost, Exchange};
use crate::game::text;
use crate::library::{Declined, Result, RollRequest};
use crate::store::{BelongingId, Shelf};

const LONGEST_NAME: usize = 40;

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![army()]
}

pub(super) async fn armies(context: Context<'_>, typed: &str) -> Suggestions {
    let is_for_odds = context.command().name == "odds";
    suggest(context, typed, move |exchange, typed| {
        let mut named =
            if is_for_odds { exchange.library().armies_in_game(exchange.actor.channel)? } else { Vec::new() };
        named.extend(names_on(exchange, Shelf::Army)?);
        Ok(chat::armies::suggestions(named, &names_on(exchange, Shelf::Roster)?, typed))
    })
    .await
}

async fn kept_armies(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| names_on(exchange, Shelf::Army)).await
}

pub(super) async fn open(exchange: &Exchange, id: &str) -> Result<Reply> {
    let id = id.parse().map_err(|_| Declined::Stale)?;
    let army = exchange.run(Cost::Quick, move |exchange| exchange.library().army(&exchange.actor, id)).await?;
    Ok(Reply::Update(chat::armies::card(&army)))
}

pub(super) async fn press(
    exchange: &Exchange,
    id: BelongingId,
    version: u32,
    tap: ArmyTap,
    value: String,
) -> Result<Reply> {
    let work = move |exchange: &Exchange| {
        let ArmyTap::Roll(rolling) = tap else { return tend(exchange, id, version, tap, &value).map(Reply::Update) };
        let army = exchange.library().army(&exchange.actor, id)?.name;
        let request = RollRequest { label: Some(army.clone()), army, ..RollRequest::default() };
        let answered = exchange.library().roll(&exchange.actor, request, rolling, None, rand::random())?;
        Ok(Reply::Public(chat::rolls::answer(&answered)))
    };
    let cost = if let ArmyTap::Roll(rolling) = tap { Cost::of_roll(rolling) } else { Cost::Quick };
    exchange.run(cost, work).await
}

fn tend(exchange: &Exchange, id: BelongingId, version: u32, tap: ArmyTap, value: &str) -> Result<Message> {
    let (library, actor) = (exchange.library(), &exchange.actor);
    if let Some(change) = chat::armies::change(tap, value) {
        let (army, step) = library.change_army(actor, id, version, change)?;
        return Ok(chat::armies::after_change(&army, &step));
    }
    let army = library.army(actor, id)?;
    if army.kept.version != version {
        return Ok(chat::armies::card(&army));
    }
    let mut others = library.names_on(actor.user, Shelf::Army)?;
    others.retain(|(other, _)| *other != id);
    Ok(chat::armies::question(&army, tap, value, &others)?)
}

/// Keep an army for tonight's game, with buttons to roll it and track its losses
#[poise::command(slash_command)]
async fn army(
    context: Context<'_>,
    #[description = "Its name. Leave it out to list your armies"]
    #[autocomplete = "kept_armies"]
    name: Option<String>,
    #[description = "Its dice, such as: 3 Wolf Rider, Troll. Or a roster's army"]
    #[autocomplete = "armies"]
    dice: Option<String>,
    #[description = "Where it stands"]
    #[autocomplete = "terrains"]
    terrain: Option<String>,
    #[description = "Spells and effects on it, or: none"] effects: Option<String>,
    #[description = "Forget this army"] delete: Option<bool>,
) -> Served {
    let name = text::tidy_name(name.as_deref().unwrap_or(if dice.is_some() { "Army" } else { "" }), LONGEST_NAME);
    reply(context, Cost::Quick, move |exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        if name.is_empty() {
            Ok(chat::armies::list(&library.names_on(actor.user, Shelf::Army)?))
        } else if delete == Some(true) {
            Ok(chat::help::forgotten(&library.forget(actor.user, Shelf::Army, &name)?))
        } else {
            let army = library.keep_army(actor, name, dice.as_deref(), terrain.as_deref(), effects.as_deref())?;
            Ok(Reply::Private(chat::armies::card(&army)))
        }
    })
    .await
}
