//! `/setup` and `/join`.

use itertools::Itertools;
use poise::serenity_prelude::{
    self as serenity, AutoArchiveDuration, AutocompleteChoice, ChannelType, CreateThread, User,
};

use super::advice::forces;
use super::options::{Formats, Often, Rules, Strength, guests, hours};
use super::serving::{Context, Served, SlashCommand, Suggestions, reply, serve};
use crate::chat::{self, Reply, errors};
use crate::discord::calls::{attempt, snowflake};
use crate::discord::exchange::{Cost, Exchange, Handled};
use crate::discord::guards::Queue;
use crate::dragon_dice::roster::SIZES;
use crate::game::Refusal;
use crate::library::{DragonSetup, Result};
use crate::store::{BelongingId, ChannelId, GuildId, TableId};
use crate::table::{Actor, Opening, OptionChanges, Options};

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![setup(), join()]
}

#[expect(clippy::unused_async, reason = "poise awaits it")]
async fn usual_sizes(_: Context<'_>, typed: &str) -> Suggestions {
    let typed = typed.trim().parse().ok().filter(|size| SIZES.contains(size));
    let sizes = typed.into_iter().chain([18, 24, 36, 60]).unique();
    Suggestions::new()
        .set_choices(sizes.map(|size: u16| AutocompleteChoice::new(format!("{size} health"), size)).collect())
}

/// Opens a table for one of the player's rosters, under the rule set that its card shows.
pub(super) async fn open_with(exchange: &Exchange, roster: BelongingId) -> Result<Handled> {
    if exchange.actor.guild == GuildId::NONE {
        return Err(Refusal::new("Games are played in a server. Use /setup there, with this roster.").into());
    }
    let plan = move |exchange: &Exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        let saved = library.roster(actor, roster)?;
        library.plan_dragon_dice(
            actor,
            &DragonSetup { roster: Some(saved.name), edition: Some(saved.edition), ..DragonSetup::default() },
        )
    };
    open(exchange, Cost::Quick, None, plan).await
}

/// With nothing ticked, it shows the list.
pub(super) async fn pick_from_squad(exchange: &Exchange, table: TableId, ticked: Vec<String>) -> Result<Handled> {
    let work = move |exchange: &Exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        let benched = ticked.iter().filter_map(|at| at.parse().ok()).collect_vec();
        Ok(if benched.is_empty() {
            Reply::Private(chat::table::bench(table, &library.squad(actor, table)?)).into()
        } else {
            exchange.present(&library.pick_from_squad(actor, table, &benched)?)
        })
    };
    exchange.run(Cost::Quick, work).await
}

/// Opens a table, in a new thread if one is asked for.
pub(super) async fn open(
    exchange: &Exchange,
    cost: Cost,
    thread: Option<bool>,
    plan: impl FnOnce(&Exchange) -> Result<Opening> + Send + 'static,
) -> Result<Handled> {
    if thread == Some(true) {
        exchange.may_open_thread()?;
    } else {
        exchange.may_post()?;
    }
    let opening = exchange.run(cost, plan).await?;
    if thread != Some(true) {
        return exchange
            .run(Cost::Quick, |exchange| Ok(exchange.present(&exchange.tables().open(&exchange.actor, opening)?)))
            .await;
    }
    let _turn = exchange.bot.guards.wait_for_turn(exchange.actor.user, Queue::Opening).await;
    let trial = opening.clone();
    exchange.run(Cost::Rationed, |exchange| Ok(exchange.tables().check_opening(&exchange.actor, trial)?)).await?;
    let thread = CreateThread::new(chat::table::thread_name(opening.rules, &exchange.actor))
        .kind(ChannelType::PublicThread)
        .auto_archive_duration(AutoArchiveDuration::OneWeek);
    let parent: serenity::ChannelId = snowflake(exchange.actor.channel.0);
    let thread = attempt(parent.create_thread(&exchange.bot.http, thread)).await;
    let thread = thread
        .inspect_err(|failure| tracing::warn!(%failure, "no thread was made"))
        .map_err(|_| errors::no_thread())?;
    let host = Actor { channel: ChannelId(thread.id.into()), ..exchange.actor.clone() };
    let open_there = move |exchange: &Exchange| {
        let accepted = exchange.tables().open(&host, opening)?;
        Ok(Handled::after(Some(&accepted), chat::table::opened_in_thread(host.channel)))
    };
    exchange.run(Cost::Quick, open_there).await
}

/// Open a Dragon Dice table in this channel
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
async fn setup(
    context: Context<'_>,
    #[description = "Health of each force: 18, 24, 36, 60, or any from 12 to 120"]
    #[autocomplete = "usual_sizes"]
    size: Option<i32>,
    #[description = "The rule set, if not this server's usual one"] rules: Option<Rules>,
    #[description = "From 2 to 6"]
    #[min = 2]
    #[max = 6]
    players: Option<u8>,
    #[description = "Keep a seat for this person"] opponent: Option<User>,
    #[description = "Seat the computer, at this level"] computer: Option<Strength>,
    #[description = "Your saved roster or a starter. Leave it out to pick by button"]
    #[autocomplete = "forces"]
    roster: Option<String>,
    #[description = "How many seats the computer takes, if more than one"]
    #[min = 1]
    #[max = 5]
    computers: Option<u8>,
    #[description = "Open the table in a thread of its own"] thread: Option<bool>,
    #[description = "Hours after which the bot answers for a silent player"]
    #[min = 1]
    #[max = 720]
    deadline: Option<u16>,
    #[description = "How often pictures are posted"] pictures: Option<Often>,
    #[description = "Allow the Hint button"] hints: Option<bool>,
    #[description = "House rule: a size for each seat, yours first, such as 24, 36"] sizes: Option<String>,
    #[description = "House rule: all terrains show missile on 1-2, magic on 3-4, melee on 5-7"] plain_terrain: Option<
        bool,
    >,
    #[description = "House rule for classic: any number of magic users"] no_magic_limit: Option<bool>,
    #[description = "House rule for classic: roll a Royalty die each turn"] royalty: Option<bool>,
    #[description = "Limits on the forces. Most formats are 36 health"] format: Option<Formats>,
    #[description = "Judge the game after this many turns for each player"]
    #[min = 1]
    #[max = 200]
    turns: Option<u16>,
) -> Served {
    let changes =
        OptionChanges { remind_after: None, deadline: deadline.map(hours), pictures: pictures.map(Into::into), hints };
    let setup = DragonSetup {
        size,
        sizes,
        players: players.map(Into::into),
        guests: guests(opponent.as_ref(), computer, computers.unwrap_or(1)),
        roster,
        edition: rules.map(Into::into),
        format: format.map(Into::into),
        turns,
        plain_terrain: plain_terrain == Some(true),
        no_magic_limit: no_magic_limit == Some(true),
        royalty: royalty == Some(true),
        options: Options::default().with(changes),
    };
    let plan = move |exchange: &Exchange| exchange.library().plan_dragon_dice(&exchange.actor, &setup);
    serve(context, |exchange| async move {
        Ok(offer_to_learn(&exchange, open(&exchange, Cost::Quick, thread, plan).await?).await)
    })
    .await
}

async fn offer_to_learn(exchange: &Exchange, opened: Handled) -> Handled {
    let offer = |exchange: &Exchange| exchange.library().take_offer_to_learn(exchange.actor.user);
    // The table is open, and its reply must go out whatever becomes of this.
    match exchange.run(Cost::Quick, offer).await {
        Ok(true) => Handled { reply: chat::learn::with_offer(opened.reply), ..opened },
        Ok(false) | Err(_) => opened,
    }
}

/// Take a seat at the table in this channel
#[poise::command(slash_command)]
async fn join(
    context: Context<'_>,
    #[description = "Your saved roster or a starter. Leave it out to pick by button"]
    #[autocomplete = "forces"]
    roster: Option<String>,
) -> Served {
    reply(context, Cost::Quick, move |exchange| {
        exchange.may_post()?;
        Ok(exchange.present(&exchange.library().join_with_roster(&exchange.actor, roster.as_deref())?))
    })
    .await
}
