//! The bot on Discord: commands and components in, messages out. No rule lives here.

mod commands;
mod delivery;
mod exchange;
mod guards;
pub mod raster;
mod render;
mod status;

use std::sync::Arc;
use std::time::Duration;

use poise::{FrameworkError, serenity_prelude as serenity};
use serenity::{ClientBuilder, CreateAllowedMentions, FullEvent, GatewayIntents, Http, HttpBuilder, Interaction};
use tokio::sync::{Notify, RwLock};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::config::Config;
use crate::store::Store;
use crate::table::Tables;
use crate::table::time::Clock;
use exchange::Exchange;

/// View Channel, Send Messages, Embed Links, Attach Files, Create Public Threads, Send Messages in Threads.
const PERMISSIONS: u64 = 309_237_697_536;
const PATIENCE: Duration = Duration::from_secs(10);

const NO_TOKEN: &str = "there is no Discord token yet. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it.
  3. Start again with DISCORD_TOKEN set to it, or put it in config.toml.
The bot then prints the link that invites it to your server.

To play right now, in this terminal:
  dragon-dice-bot play --computer easy     (or: cargo run --release -- play --computer easy)";

struct Bot {
    tables: Tables,
    http: Arc<Http>,
    guards: guards::Guards,
    post_office: delivery::PostOffice,
    metrics: status::Metrics,
    /// Each piece of work holds it for reading, so that shutting down can wait for them all.
    at_work: RwLock<()>,
    /// Wakes the scheduler before its next look.
    alarm: Notify,
}

type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, std::convert::Infallible>;
type Outcome = Result<(), std::convert::Infallible>;

pub(crate) fn run(config: Config) -> Result<(), String> {
    let token = config.token.clone().ok_or(NO_TOKEN)?;
    // The libraries stay at `warn`: below that, they log requests with their tokens.
    let levels = Targets::new()
        .with_target(env!("CARGO_CRATE_NAME"), config.log.parse().unwrap_or(LevelFilter::INFO))
        .with_default(LevelFilter::WARN);
    let is_terminal = std::io::IsTerminal::is_terminal(&std::io::stderr());
    tracing_subscriber::registry()
        .with(tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_ansi(is_terminal))
        .with(levels)
        .init();
    let store = Store::open(&config.database).map_err(|error| error.to_string())?;
    // Only a stand-in may move the clock.
    let clock = Clock {
        offset_file: std::env::var_os("DRAGON_DICE_CLOCK_FILE").filter(|_| config.api_url.is_some()).map(Into::into),
    };
    let runtime = tokio::runtime::Builder::new_multi_thread().max_blocking_threads(32).enable_all().build();
    runtime.map_err(|error| format!("cannot start: {error}"))?.block_on(connect(
        &config,
        &token,
        Tables { store, clock, games: crate::GAMES },
    ))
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
        match delivery::attempt(call()).await {
            Ok(done) => return Ok(done),
            Err(failure) if failure.status == 401 => return Err(
                "Discord refused the token. Under Bot in the developer portal, choose Reset Token, and use the new one"
                    .to_owned(),
            ),
            Err(failure) if tries == 4 || !failure.may_pass() => {
                return Err(format!(
                    "cannot {what}: {failure}. Check the network and DISCORD_API_URL, and start again"
                ));
            }
            Err(_) => tokio::time::sleep(Duration::from_millis(250 << tries)).await,
        }
    }
}

async fn connect(config: &Config, token: &str, tables: Tables) -> Result<(), String> {
    let rest = Arc::new(http(config, token));
    let application = insist("reach Discord", || rest.get_current_application_info()).await?.id;
    rest.set_application_id(application);
    let gateway = insist("find the gateway", || rest.get_bot_gateway()).await?;
    let commands = commands::all();
    let definitions = poise::builtins::create_application_commands(&commands);
    insist("register the commands", || rest.create_global_commands(&definitions)).await?;

    let bot = Arc::new(Bot {
        tables,
        http: rest,
        guards: Default::default(),
        post_office: Default::default(),
        metrics: Default::default(),
        at_work: RwLock::new(()),
        alarm: Notify::new(),
    });
    if let Some(address) = config.status_address {
        let listener = tokio::net::TcpListener::bind(address)
            .await
            .map_err(|error| format!("cannot listen on {address}: {error}. Change status_address"))?;
        tokio::spawn(status::serve(bot.clone(), listener));
    }
    let options = poise::FrameworkOptions {
        commands,
        event_handler: |framework, event| Box::pin(on_event(framework.user_data, event)),
        on_error: |error| Box::pin(on_error(error)),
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
        "Invite the bot with: https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={PERMISSIONS}"
    );
    tracing::info!(shards = gateway.shards, "connecting");

    let scheduler = tokio::spawn(delivery::schedule(bot.clone()));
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

async fn on_event(bot: &Arc<Bot>, event: &FullEvent) -> Outcome {
    match event {
        FullEvent::InteractionCreate { interaction: Interaction::Component(press) } => {
            let values = match &press.data.kind {
                serenity::ComponentInteractionDataKind::StringSelect { values } => values.clone(),
                _ => Vec::new(),
            };
            commands::route(bot, Exchange::of_press(press), press.data.custom_id.clone(), values).await;
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => {
            let inputs = form.data.components.iter().flat_map(|row| &row.components);
            let typed = |input: &serenity::ActionRowComponent| {
                if let serenity::ActionRowComponent::InputText(input) = input { input.value.clone() } else { None }
            };
            commands::route(
                bot,
                Exchange::of_form(form),
                form.data.custom_id.clone(),
                inputs.map(|input| typed(input).unwrap_or_default()).collect(),
            )
            .await;
        }
        _ => {}
    }
    Ok(())
}

/// Commands answer for themselves, so this sees only what poise could not hand to one.
async fn on_error(error: FrameworkError<'_, Arc<Bot>, std::convert::Infallible>) {
    match error.ctx() {
        Some(poise::Context::Application(context)) => {
            tracing::warn!(command = %context.command().name, "a command could not be read");
            let _ = commands::serve(context, |_, _| {
                crate::table::refuse("That command could not be read. Check its options, and try again.")
            })
            .await;
        }
        _ => tracing::warn!("an interaction fitted no command"),
    }
}
