//! The bot on Discord: commands and components in, messages out. No rule lives here.

mod bot;
mod calls;
mod commands;
mod courier;
mod delivery;
mod exchange;
mod guards;
mod lanes;
mod metrics;
mod post_office;
pub mod raster;
mod render;
mod replies;
mod scheduler;
mod status;
mod symbols;

use std::io::IsTerminal;
use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{
    self as serenity, ClientBuilder, CreateAllowedMentions, GatewayIntents, Http, HttpBuilder, Permissions,
};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::config::Config;
use crate::store::Store;
use crate::table::time::Clock;
use bot::Bot;
use calls::{Failure, PATIENCE, attempt};

const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    .union(Permissions::SEND_MESSAGES_IN_THREADS);
/// For quick work. Each holds some memory of its own, and few are ever busy at once.
const QUICK_THREADS: usize = 16;
const TRIES_AT_START: u32 = 4;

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
    // Only a stand-in may move the clock.
    let offset_file = config.api_url.as_ref().and(std::env::var_os("DRAGON_DICE_CLOCK_FILE")).map(Into::into);
    let runtime = tokio::runtime::Builder::new_multi_thread().max_blocking_threads(QUICK_THREADS).enable_all().build();
    let runtime = runtime.map_err(|error| format!("cannot start: {error}"))?;
    let bot = Bot::new(store, Clock { offset_file }, Arc::new(http(config, &token)))?;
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
    tracing_subscriber::registry().with(output).with(levels).init();
}

fn http(config: &Config, token: &str) -> Http {
    let http = HttpBuilder::new(token).default_allowed_mentions(CreateAllowedMentions::new());
    // serenity ignores its proxy while its rate limiter is on.
    match &config.api_url {
        Some(url) => http.proxy(url).ratelimiter_disabled(true).build(),
        None => http.build(),
    }
}

/// A call that start-up cannot do without. A passing fault is tried again a few times.
async fn insist<T, F: Future<Output = serenity::Result<T>>>(what: &str, call: impl Fn() -> F) -> Result<T, String> {
    let mut tries = 0;
    loop {
        tries += 1;
        match attempt(call()).await {
            Ok(done) => return Ok(done),
            Err(Failure::Refused { status: 401, .. }) => return Err(
                "Discord refused the token. Under Bot in the developer portal, choose Reset Token, and use the new one"
                    .to_owned(),
            ),
            Err(failure) if tries == TRIES_AT_START || !failure.may_pass() => {
                return Err(format!(
                    "cannot {what}: {failure}. Check the network and DISCORD_API_URL, and start again"
                ));
            }
            Err(_) => tokio::time::sleep(Duration::from_millis(250 << tries)).await,
        }
    }
}

async fn connect(config: &Config, token: &str, bot: Arc<Bot>) -> Result<(), String> {
    let rest = &bot.http;
    let application = insist("reach Discord", || rest.get_current_application_info()).await?.id;
    rest.set_application_id(application);
    let gateway = insist("find the gateway", || rest.get_bot_gateway()).await?;
    let commands = commands::all();
    let definitions = poise::builtins::create_application_commands(&commands);
    bot.symbols.learn_commands(insist("register the commands", || rest.create_global_commands(&definitions)).await?);
    let painter = bot.clone();
    tokio::spawn(async move { painter.symbols.upload_faces(&painter.http, &painter.lanes.long).await });

    if let Some(address) = config.status_address {
        let listener = tokio::net::TcpListener::bind(address)
            .await
            .map_err(|error| format!("cannot listen on {address}: {error}. Change status_address"))?;
        tokio::spawn(status::serve(bot.clone(), listener));
    }
    let options = poise::FrameworkOptions {
        commands,
        event_handler: |framework, event| Box::pin(commands::on_event(framework.user_data, event)),
        on_error: |error| Box::pin(commands::on_error(error)),
        initialize_owners: false,
        ..Default::default()
    };
    let data = bot.clone();
    let framework = poise::Framework::builder().options(options).setup(|_, _, _| Box::pin(async { Ok(data) })).build();
    let builder = ClientBuilder::new_with_http(http(config, token), GatewayIntents::empty()).framework(framework);
    let mut client = builder.await.map_err(|error| format!("cannot start the client: {error}"))?;
    // If its own call for the gateway failed, serenity has fallen back to Discord's address.
    *client.ws_url.lock().await = gateway.url;
    println!(
        "Invite the bot with: https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={}",
        PERMISSIONS.bits()
    );
    tracing::info!(shards = gateway.shards, "connecting");

    let scheduler = tokio::spawn(scheduler::run(bot.clone()));
    let shards = client.shard_manager.clone();
    let stopped = tokio::select! {
        stopped = client.start_shards(gateway.shards.max(1)) => stopped.map_err(|error| format!("the connection to Discord ended: {error}")),
        () = told_to_stop() => Ok(()),
    };
    tracing::info!("finishing the work in hand");
    scheduler.abort();
    let _idle = tokio::time::timeout(PATIENCE, bot.at_work.write()).await;
    let _ = tokio::time::timeout(Duration::from_secs(2), shards.shutdown_all()).await;
    stopped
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
