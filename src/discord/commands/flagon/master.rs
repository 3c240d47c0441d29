//! The subcommands of `/flagon` for a game master.

use poise::ChoiceParameter;
use poise::serenity_prelude::Attachment;

use super::names::{bestiary, creatures, items, maps, numbers, own_enemies};
use crate::chat::{self, Reply};
use crate::discord::commands::adventure::{self, TABLE};
use crate::discord::commands::serving::{Context, Served, cost_of, download, reply, serve, submit};
use crate::discord::commands::setup::open;
use crate::discord::exchange::{Cost, Exchange};
use crate::flagon_dice::homebrew::EnemyForm;
use crate::game::{Encounter, GameCommand, Override, Refusal, text};
use crate::library::Library;
use crate::store::Shelf;
use crate::table::Request;

/// Open an adventure in this channel, with you as its game master
#[poise::command(slash_command)]
pub(super) async fn setup(
    context: Context<'_>,
    #[description = "More classes, items and enemies, as a TOML file"] file: Option<Attachment>,
    #[description = "Open the table in a thread of its own"] thread: Option<bool>,
) -> Served {
    serve(context, |exchange| async move {
        let bytes = download(file.as_ref()).await?;
        open(&exchange, cost_of(file.as_ref()), thread, move |_| Library::plan_flagon_dice(bytes.as_deref())).await
    })
    .await
}

#[derive(Clone, Copy, PartialEq, ChoiceParameter)]
enum Side {
    #[name = "party"]
    Party,
    #[name = "enemies"]
    Enemies,
}

/// Game master: start a fight. With no options it is a ready-made one
#[poise::command(slash_command)]
pub(super) async fn fight(
    context: Context<'_>,
    #[description = "In their order, such as: 2 Footpad, Toll Ogre"]
    #[autocomplete = "bestiary"]
    enemies: Option<String>,
    #[description = "A map's name, or rows of . and # with / between"]
    #[autocomplete = "maps"]
    #[max_length = 300]
    map: Option<String>,
    #[description = "Who goes first. Leave it out to roll"] first: Option<Side>,
    #[description = "Whether the bot runs the enemies, or you do"] bot: Option<bool>,
    #[description = "First tell me in private how hard it is, and let me change it"] plan: Option<bool>,
) -> Served {
    let heroes_first = first.map(|side| side == Side::Party);
    let encounter = Encounter { enemies, map, heroes_first, bot_runs_enemies: bot, own_enemies: Vec::new() };
    if plan == Some(true) {
        return reply(context, Cost::Odds, move |exchange| {
            Ok(Reply::Private(adventure::plan(exchange, encounter, 0)?))
        })
        .await;
    }
    reply(context, Cost::Quick, move |exchange| {
        let encounter = exchange.library().with_own_enemies(exchange.actor.user, encounter)?;
        exchange.submit(TABLE, &Request::Act(GameCommand::Fight(encounter)))
    })
    .await
}

/// Make or change an enemy in a form. It is kept for all your adventures
#[poise::command(slash_command)]
pub(super) async fn enemy(
    context: Context<'_>,
    #[description = "One of yours to change, or a new name"]
    #[autocomplete = "own_enemies"]
    #[max_length = 100]
    name: Option<String>,
    #[description = "Forget this enemy"] delete: Option<bool>,
) -> Served {
    reply(context, Cost::Quick, move |exchange| {
        let (library, user, name) = (exchange.library(), exchange.actor.user, name.unwrap_or_default());
        if delete == Some(true) {
            return Ok(chat::help::forgotten(&library.forget(user, Shelf::Enemy, name.trim())?));
        }
        let kept = library.own_enemies(user)?.into_iter().find(|enemy| text::words(&enemy.name) == text::words(&name));
        let typed = kept.as_ref().map_or(EnemyForm { name, ..EnemyForm::default() }, EnemyForm::of);
        Ok(Reply::Form(chat::adventure::enemy_form(typed, None)))
    })
    .await
}

/// Game master: the party rests, and all Health and Mana come back
#[poise::command(slash_command)]
pub(super) async fn rest(context: Context<'_>) -> Served {
    submit(context, TABLE, Request::Act(GameCommand::Rest)).await
}

fn usage() -> Refusal {
    Refusal::new(
        "Say what to change: who with a number and its value, with a place or with an item to give; or bot, end_fight or file.",
    )
}

/// Game master: your private panel. Its options override a number, place a creature and more
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
pub(super) async fn gm(
    context: Context<'_>,
    #[description = "A character or an enemy"]
    #[autocomplete = "creatures"]
    who: Option<String>,
    #[description = "Which of its numbers to set"]
    #[autocomplete = "numbers"]
    number: Option<String>,
    #[description = "The new value"] value: Option<u8>,
    #[description = "A space to put it on"] place: Option<String>,
    #[description = "An item to give it"]
    #[autocomplete = "items"]
    give: Option<String>,
    #[description = "Whether the bot runs the enemies, or you do"] bot: Option<bool>,
    #[description = "Stop the fight"] end_fight: Option<bool>,
    #[description = "More classes, items and enemies, as a TOML file"] file: Option<Attachment>,
) -> Served {
    serve(context, |exchange| async move {
        let whom = || who.clone().ok_or_else(usage);
        let mut changes = Vec::new();
        if let Some(bytes) = download(file.as_ref()).await? {
            changes.push(Override::Book(text::decode(&bytes)));
        }
        if let Some(number) = number {
            changes.push(Override::Number { who: whom()?, number, value: value.ok_or_else(usage)? });
        }
        if let Some(space) = place {
            changes.push(Override::Place { who: whom()?, space });
        }
        if let Some(item) = give {
            changes.push(Override::Give { who: whom()?, item });
        }
        changes.extend(bot.map(Override::BotRunsEnemies));
        if end_fight == Some(true) {
            changes.push(Override::EndFight);
        }
        if changes.is_empty() && (who.is_some() || value.is_some()) {
            return Err(usage().into());
        } else if changes.is_empty() {
            return exchange
                .run(Cost::Quick, |exchange| Ok(Reply::Private(adventure::panel(exchange, None)?).into()))
                .await;
        }
        let request = Request::Act(GameCommand::Overrule(changes));
        exchange.run(cost_of(file.as_ref()), move |exchange: &Exchange| exchange.submit(TABLE, &request)).await
    })
    .await
}
