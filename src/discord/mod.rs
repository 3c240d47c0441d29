//! The bot on Discord: commands and components in, messages out. No rule lives here.

mod bot;
mod calls;
mod commands;
mod courier;
mod delivery;
pub(crate) mod doctor;
mod errands;
mod exchange;
mod gateway;
mod guards;
mod housekeeping;
mod lanes;
mod metrics;
mod post_office;
pub mod raster;
mod registration;
mod render;
mod replies;
mod scheduler;
mod sent;
mod starting;
mod status;
mod symbols;

use std::io::IsTerminal;
use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{BotGateway, Client, ClientBuilder, GatewayIntents, Permissions};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::layer::{Layer, SubscriberExt};
use tracing_subscriber::util::SubscriberInitExt;

use crate::config::Config;
use crate::store::Store;

use bot::Bot;
use calls::{Limiter, PATIENCE, attempt};
use housekeeping::Uptime;
use starting::insist;

const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    .union(Permissions::SEND_MESSAGES_IN_THREADS);
/// For quick work. Each holds some memory of its own, and few are ever busy at once.
const QUICK_THREADS: usize = 16;

const NO_TOKEN: &str = "there is no Discord token yet. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it.
  3. Start again with DISCORD_TOKEN set to it, or put it in config.toml.
The bot then prints the link that invites it to your server.

To play right now, in this terminal:
  dragon-dice-bot play --computer easy     (or: cargo run --release -- play --computer easy)";

pub(crate) fn run(config: &Config) -> Result<(), String> {
    let token = config.token.clone().ok_or(NO_TOKEN)?;
    start_logging(config);
    let store = Store::open(&config.database).map_err(|error| error.to_string())?;
    let runtime = tokio::runtime::Builder::new_multi_thread().max_blocking_threads(QUICK_THREADS).enable_all().build();
    let runtime = runtime.map_err(|error| format!("cannot start: {error}"))?;
    let bot = Bot::new(store, config, &token)?;
    let stopped = runtime.block_on(connect(config, &token, Arc::new(bot)));
    // Work that has outlasted the wait for it has committed nothing, or all.
    runtime.shutdown_background();
    stopped
}

fn start_logging(config: &Config) {
    // The libraries stay at `warn`: below that, they log requests with their tokens.
    let levels = Targets::new()
        .with_target(env!("CARGO_CRATE_NAME"), config.log.parse().unwrap_or(LevelFilter::INFO))
        .with_default(LevelFilter::WARN);
    let output =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_ansi(std::io::stderr().is_terminal());
    tracing_subscriber::registry().with(output.with_filter(levels)).with(gateway::complaints()).init();
}

async fn connect(config: &Config, token: &str, bot: Arc<Bot>) -> Result<(), String> {
    let mut uptime = Uptime::new();
    uptime.look(&bot).await;
    if let Some(address) = config.status_address {
        let listener = tokio::net::TcpListener::bind(address)
            .await
            .map_err(|error| format!("cannot listen on {address}: {error}. Change status_address"))?;
        tokio::spawn(status::serve(bot.clone(), listener));
    }
    let gateway = prepare(&bot).await?;
    let mut client = gateway_client(config, token, &bot, gateway.url).await?;
    let (shards, count) = (client.shard_manager.clone(), gateway.shards.max(1));
    bot.gateway.watch(shards.clone(), count);
    tracing::info!(shards = count, "connecting");

    let scheduler = tokio::spawn(scheduler::run(bot.clone(), uptime));
    let housekeeping = tokio::spawn(housekeeping::run(bot.clone(), config.keep_closed_days));
    let stopped = tokio::select! {
        stopped = client.start_shards(count) => stopped.map_err(|error| format!("the connection to Discord ended: {error}")),
        () = told_to_stop() => Ok(()),
    };
    tracing::info!("finishing the work in hand");
    scheduler.abort();
    housekeeping.abort();
    let _idle = tokio::time::timeout(PATIENCE, bot.at_work.write()).await;
    // So that the file of a bot that has stopped is whole by itself.
    let store = bot.store.clone();
    let emptied = lanes::run_at_once(move || store.empty_wal());
    let _ = tokio::time::timeout(Duration::from_secs(2), async { tokio::join!(emptied, shards.shutdown_all()) }).await;
    stopped
}

/// All that comes before connecting. Gives where to connect.
async fn prepare(bot: &Arc<Bot>) -> Result<BotGateway, String> {
    let application = insist("reach Discord", || attempt(bot.direct.get_current_application_info())).await?;
    bot.http.set_application_id(application.id);
    bot.direct.set_application_id(application.id);
    let gateway = insist("find the gateway", || attempt(bot.direct.get_bot_gateway())).await?;
    registration::register(bot, &application).await?;
    let painter = bot.clone();
    tokio::spawn(async move { painter.symbols.upload_faces(&painter.http, &painter.lanes.long).await });
    println!(
        "Invite the bot with: https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions={}",
        application.id,
        PERMISSIONS.bits()
    );
    let wait = starting::wait_before_connecting(&gateway);
    if !wait.is_zero() {
        let (left, seconds) = (gateway.session_start_limit.remaining, wait.as_secs());
        tracing::warn!(left, seconds, "few of today's connections to Discord are left, so this one waits");
        tokio::time::sleep(wait).await;
    }
    Ok(gateway)
}

async fn gateway_client(config: &Config, token: &str, bot: &Arc<Bot>, url: String) -> Result<Client, String> {
    let options = poise::FrameworkOptions {
        commands: commands::all(true),
        event_handler: |framework, event| Box::pin(commands::on_event(framework.user_data, event)),
        on_error: |error| Box::pin(commands::on_error(error)),
        initialize_owners: false,
        ..Default::default()
    };
    let data = bot.clone();
    let framework = poise::Framework::builder().options(options).setup(|_, _, _| Box::pin(async { Ok(data) })).build();
    // poise answers autocomplete through this one.
    let builder = ClientBuilder::new_with_http(calls::client(config, token, Limiter::Off), GatewayIntents::empty());
    let client = builder.framework(framework).raw_event_handler(gateway::UnreadEvents).await;
    let client = client.map_err(|error| format!("cannot start the client: {error}"))?;
    // If its own call for the gateway failed, serenity has fallen back to Discord's address.
    *client.ws_url.lock().await = url;
    Ok(client)
}

async fn told_to_stop() {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        return tokio::select! {
            _ = terminate.recv() => (),
            _ = tokio::signal::ctrl_c() => (),
        };
    }
    let _ = tokio::signal::ctrl_c().await;
}
