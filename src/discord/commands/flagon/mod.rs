//! `/flagon`, and its subcommands for players.

mod master;
mod names;

use poise::ChoiceParameter;

use super::adventure::{self, TABLE};
use super::play::choices;
use super::serving::{Context, Served, SlashCommand, reply, submit};
use crate::chat::{self, Message, Reply};
use crate::discord::exchange::{Cost, Handled};
use crate::flagon_dice::free_roll;
use crate::game::{FreeRoll, GameCommand, PartyCheck, Sort, Verb};
use crate::library::CharacterChanges;
use crate::table::{Request, Spoken};
use master::{enemy, fight, gm, rest, setup};
use names::{abilities, book_names, classes, creatures, skill_names};

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![flagon()]
}

/// Flagon Dice, a light role-playing game
#[poise::command(
    slash_command,
    subcommands(
        "setup",
        "join",
        "character",
        "check",
        "roll",
        "fight",
        "walk",
        "attack",
        "employ",
        "end",
        "rest",
        "gm",
        "book",
        "enemy"
    ),
    subcommand_required
)]
#[expect(clippy::unused_async, reason = "poise awaits it")]
async fn flagon(_: Context<'_>) -> Served {
    Ok(())
}

/// Join the adventure, with your saved character or a ready-made one
#[poise::command(slash_command)]
async fn join(
    context: Context<'_>,
    #[description = "Leave it out for your saved class, or a ready-made one"]
    #[autocomplete = "classes"]
    class: Option<String>,
) -> Served {
    reply(context, Cost::Quick, move |exchange| adventure::join(exchange, class)).await
}

/// See your character, or change it. It is saved for later adventures
#[poise::command(slash_command)]
async fn character(
    context: Context<'_>,
    #[description = "What they are called"] name: Option<String>,
    #[description = "Their class"]
    #[autocomplete = "classes"]
    class: Option<String>,
    #[description = "Three points, such as: 2 Sneak, Notice"] skills: Option<String>,
    #[description = "An attack or ability to rename"] rename: Option<String>,
    #[description = "Its new name"] to: Option<String>,
) -> Served {
    let changes = CharacterChanges { name, class, skills, rename: rename.map(|old| (old, to)) };
    reply(context, Cost::Quick, move |exchange| {
        if changes == CharacterChanges::default() {
            return Ok(Reply::Private(adventure::character(exchange)?).into());
        }
        let (hero, accepted) = exchange.library().change_character(&exchange.actor, &changes)?;
        let screen =
            if accepted.is_some() { adventure::character(exchange)? } else { chat::adventure::saved_character(&hero) };
        Ok(Handled::after(accepted.as_ref(), Reply::Private(screen)))
    })
    .await
}

#[derive(Clone, Copy, ChoiceParameter)]
enum Party {
    #[name = "one must succeed"]
    AnyOne,
    #[name = "each must succeed"]
    Each,
}

/// Roll a skill check, or as game master call for one
#[poise::command(slash_command)]
async fn check(
    context: Context<'_>,
    #[description = "Athletics, Sneak, Notice, Convince or Expertise"]
    #[autocomplete = "skill_names"]
    skill: String,
    #[description = "From 2 to 6. By default 4"]
    #[min = 2]
    #[max = 6]
    difficulty: Option<u8>,
    #[description = "Game master: who rolls. By default your own character, or the party"]
    #[autocomplete = "creatures"]
    who: Option<String>,
    #[description = "Game master: the whole party rolls"] party: Option<Party>,
) -> Served {
    let party = party.map(|party| match party {
        Party::AnyOne => PartyCheck::OneMustSucceed,
        Party::Each => PartyCheck::EachMustSucceed,
    });
    submit(context, TABLE, Request::Act(GameCommand::Check { skill, difficulty, who, party })).await
}

/// Roll some dice and keep the highest
#[poise::command(slash_command)]
async fn roll(
    context: Context<'_>,
    #[description = "Such as 2d6 or 1d3+1. By default 1d6"] dice: Option<String>,
    #[description = "The number to meet"]
    #[min = 2]
    #[max = 6]
    difficulty: Option<u8>,
    #[description = "Roll each 1 again. The new face stands"] reroll_ones: Option<bool>,
) -> Served {
    let asked = FreeRoll { dice, difficulty, rerolls_ones: reroll_ones == Some(true) };
    reply(context, Cost::Quick, move |exchange| {
        if let (_, Some(_seat)) = exchange.library().adventure(&exchange.actor)? {
            return exchange.submit(TABLE, &Request::Act(GameCommand::Roll(asked)));
        }
        let line = free_roll(&exchange.actor.short_name(), &asked, &mut exchange.actor.entropy.dice())?;
        Ok(Reply::Public(Message::of([line])).into())
    })
    .await
}

/// Browse the classes, enemies, items and maps
#[poise::command(slash_command)]
async fn book(
    context: Context<'_>,
    #[description = "Leave it out for lists"]
    #[autocomplete = "book_names"]
    name: Option<String>,
) -> Served {
    reply(context, Cost::Rationed, move |exchange| Ok(Reply::Private(adventure::book(exchange, name.as_deref())?)))
        .await
}

/// Move, in whole or in part
#[poise::command(slash_command, rename = "move")]
async fn walk(
    context: Context<'_>,
    #[description = "A space, such as c4. Leave it out to choose"] to: Option<String>,
) -> Served {
    submit(context, TABLE, Spoken::new(Verb::Move, None).then(Sort::Space, to).into()).await
}

/// Attack, as your Main Action
#[poise::command(slash_command)]
async fn attack(
    context: Context<'_>,
    #[description = "Whom"]
    #[autocomplete = "creatures"]
    target: Option<String>,
    #[description = "Which attack, if you have several"]
    #[autocomplete = "choices"]
    with: Option<String>,
) -> Served {
    submit(context, TABLE, Spoken::new(Verb::Attack, with).then(Sort::Target, target).into()).await
}

/// Use an ability or an item, in your turn or between fights
#[poise::command(slash_command, rename = "use")]
async fn employ(
    context: Context<'_>,
    #[description = "Which"]
    #[autocomplete = "abilities"]
    ability: Option<String>,
    #[description = "On whom"]
    #[autocomplete = "creatures"]
    target: Option<String>,
) -> Served {
    let in_a_fight = Spoken::new(Verb::Use, ability.clone()).then(Sort::Target, target.clone());
    let request = match ability {
        Some(ability) => Request::CommandOrAct(in_a_fight, GameCommand::Use { ability, target }),
        None => in_a_fight.into(),
    };
    reply(context, Cost::Quick, move |exchange| {
        let is_between_fights = exchange.library().adventure(&exchange.actor)?.0.fight.is_none();
        match request {
            Request::Command(_) if is_between_fights => Ok(Reply::Private(adventure::character(exchange)?).into()),
            _ => exchange.submit(TABLE, &request),
        }
    })
    .await
}

/// End your turn
#[poise::command(slash_command)]
async fn end(context: Context<'_>) -> Served {
    submit(context, TABLE, Request::PassTurn).await
}
