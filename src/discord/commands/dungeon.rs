//! `/dungeon`.

use poise::serenity_prelude::{Attachment, User};

use super::options::{Strength, guests};
use super::play::{choices, show_board};
use super::serving::{
    Context, Served, SlashCommand, Suggestions, cost_of, download, names_on, reply, serve, submit, suggest_among,
};
use super::setup::open;
use crate::chat::button::PoolTap;
use crate::chat::{self, Message, Reply};
use crate::discord::exchange::{Cost, Exchange};
use crate::dungeon_dice::set::Type;
use crate::dungeon_dice::{DuelSettings, DungeonDice, die_sheet};
use crate::game::{Sort, Verb, text};
use crate::library::{Declined, PoolChange, Result};
use crate::store::{BelongingId, Shelf};
use crate::table::{Address, Request, Spoken};

const TABLE: Address = Address::Playing(&DungeonDice);
const LONGEST_NAME: usize = 40;

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![dungeon()]
}

fn settings(exchange: &Exchange) -> Result<DuelSettings> {
    exchange.library().dungeon_settings(exchange.actor.channel)
}

async fn pools(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| {
        let mut names = names_on(exchange, Shelf::Pool)?;
        names.extend(settings(exchange)?.set().starters.iter().map(|starter| starter.name.clone()));
        Ok(names)
    })
    .await
}

async fn dice_names(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| {
        Ok(settings(exchange)?.set().dice.iter().map(|die| die.name.clone()).collect())
    })
    .await
}

pub(super) async fn press(
    exchange: &Exchange,
    pool: BelongingId,
    kind: Type,
    count: usize,
    tap: PoolTap,
    value: String,
) -> Result<Reply> {
    let work = move |exchange: &Exchange| {
        let (change, kind) = match tap {
            PoolTap::Add { .. } => (PoolChange::Add(&value), kind),
            PoolTap::Remove => (PoolChange::Remove(&value), kind),
            PoolTap::Starter => (PoolChange::StartFrom(value.parse().ok()), kind),
            PoolTap::Type => (PoolChange::Nothing, value.parse().map_err(|_| Declined::Stale)?),
        };
        let pool = exchange.library().change_pool(&exchange.actor, pool, count, &change)?;
        Ok(Reply::Update(chat::pools::builder(&pool, kind)))
    };
    exchange.run(Cost::Rationed, work).await
}

/// Dungeon Dice Monsters
#[poise::command(
    slash_command,
    subcommands("setup", "join", "pool", "roll", "summon", "walk", "attack", "end", "board", "die"),
    subcommand_required
)]
#[expect(clippy::unused_async, reason = "poise awaits it")]
async fn dungeon(_: Context<'_>) -> Served {
    Ok(())
}

/// Open a table of Dungeon Dice Monsters in this channel
#[poise::command(slash_command)]
async fn setup(
    context: Context<'_>,
    #[description = "Your saved pool. Leave it out for a starter"]
    #[autocomplete = "pools"]
    pool: Option<String>,
    #[description = "Keep the seat for this person"] opponent: Option<User>,
    #[description = "Play the computer, at this level"] computer: Option<Strength>,
    #[description = "Put two obstacles in the middle"] obstacles: Option<bool>,
    #[description = "Another box of dice, as a TOML file"] set: Option<Attachment>,
    #[description = "Open the table in a thread of its own"] thread: Option<bool>,
) -> Served {
    let (guests, obstacles) = (guests(opponent.as_ref(), computer, 1), obstacles == Some(true));
    serve(context, |exchange| async move {
        let file = download(set.as_ref()).await?;
        let plan = move |exchange: &Exchange| {
            exchange.library().plan_dungeon_dice(&exchange.actor, guests, obstacles, file.as_deref(), pool.as_deref())
        };
        open(&exchange, cost_of(set.as_ref()), thread, plan).await
    })
    .await
}

/// Take the free seat
#[poise::command(slash_command)]
async fn join(
    context: Context<'_>,
    #[description = "Your saved pool. Leave it out for a starter"]
    #[autocomplete = "pools"]
    pool: Option<String>,
) -> Served {
    reply(context, Cost::Quick, move |exchange| {
        exchange.may_post()?;
        Ok(exchange.present(&exchange.library().join_with_pool(&exchange.actor, pool.as_deref())?))
    })
    .await
}

/// Build and save a pool of 15 dice, starting from a starter
#[poise::command(slash_command)]
async fn pool(
    context: Context<'_>,
    #[description = "A pool to open or make. A starter's name copies it"]
    #[autocomplete = "pools"]
    name: Option<String>,
    #[description = "Its dice, such as: 5 Ember Newt, 10 Mud Boar"] dice: Option<String>,
    #[description = "Forget this pool"] delete: Option<bool>,
) -> Served {
    let name = text::tidy_name(name.as_deref().unwrap_or("My pool"), LONGEST_NAME);
    reply(context, Cost::Rationed, move |exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        if delete == Some(true) {
            return Ok(chat::help::forgotten(&library.forget(actor.user, Shelf::Pool, &name)?));
        }
        Ok(Reply::Private(chat::pools::builder(&library.keep_pool(actor, name, dice)?, Type::Dragon)))
    })
    .await
}

/// Roll three dice from your pool
#[poise::command(slash_command)]
async fn roll(
    context: Context<'_>,
    #[description = "Three dice, with commas between. Leave it out for buttons"]
    #[autocomplete = "choices"]
    dice: Option<String>,
    #[description = "Only tell me the chance that they summon"] odds: Option<bool>,
) -> Served {
    match (dice, odds) {
        (list, Some(true)) => {
            reply(context, Cost::Quick, move |exchange| {
                Ok(chat::pools::chance_to_summon(settings(exchange)?.set(), &list.unwrap_or_default())?)
            })
            .await
        }
        (dice, _) => submit(context, TABLE, Spoken::new(Verb::Roll, dice).into()).await,
    }
}

/// Summon one of the dice that matched, or lay the net that is shown
#[poise::command(slash_command)]
async fn summon(
    context: Context<'_>,
    #[description = "Which die"]
    #[autocomplete = "choices"]
    die: Option<String>,
    #[description = "The square for it to stand on, such as g3"] at: Option<String>,
) -> Served {
    submit(context, TABLE, Spoken::new(Verb::Summon, die).then(Sort::Site, at).into()).await
}

/// Move one of your monsters
#[poise::command(slash_command, rename = "move")]
async fn walk(
    context: Context<'_>,
    #[description = "Its name or its square"]
    #[autocomplete = "choices"]
    monster: Option<String>,
    #[description = "The square to reach, such as g7"] to: Option<String>,
) -> Served {
    submit(context, TABLE, Spoken::new(Verb::Move, monster).then(Sort::Square, to).into()).await
}

/// Attack a neighbouring monster or the Die Master
#[poise::command(slash_command)]
async fn attack(
    context: Context<'_>,
    #[description = "Your monster's name or square"]
    #[autocomplete = "choices"]
    monster: Option<String>,
    #[description = "The target's name or square, or: die master"] target: Option<String>,
) -> Served {
    submit(context, TABLE, Spoken::new(Verb::Attack, monster).then(Sort::Target, target).into()).await
}

/// End your turn
#[poise::command(slash_command)]
async fn end(context: Context<'_>) -> Served {
    submit(context, TABLE, Request::PassTurn).await
}

/// Show the field
#[poise::command(slash_command)]
async fn board(context: Context<'_>) -> Served {
    show_board(context).await
}

/// Look up a die of the box
#[poise::command(slash_command)]
async fn die(
    context: Context<'_>,
    #[description = "Its name"]
    #[autocomplete = "dice_names"]
    name: String,
) -> Served {
    reply(context, Cost::Quick, move |exchange| {
        Ok(Reply::Public(Message::showing(die_sheet(settings(exchange)?.set().die(&name)?))))
    })
    .await
}
