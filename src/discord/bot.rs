//! All that the running bot holds.

use std::sync::Arc;

use poise::serenity_prelude::Http;
use tokio::sync::{Notify, RwLock};

use super::calls::{Limiter, client};
use super::gateway::Gateway;
use super::guards::Guards;
use super::lanes::{Lanes, run_at_once};
use super::metrics::Metrics;
use super::post_office::PostOffice;
use super::render::{self, Part};
use super::symbols::KnownSymbols;
use crate::chat::Message;
use crate::config::{Config, HostDetails};
use crate::league::Leagues;
use crate::library::Library;
use crate::store::Store;
use crate::table::Tables;
use crate::table::time::Clock;

pub(super) struct Bot {
    pub store: Arc<Store>,
    pub tables: Arc<Tables>,
    pub library: Library,
    pub leagues: Leagues,
    pub clock: Clock,
    /// It makes all dice foreseeable.
    pub test_seed: Option<String>,
    pub host: HostDetails,
    /// For channels.
    pub http: Arc<Http>,
    /// For interactions and starting up, which must not wait in the rate limiter.
    pub direct: Http,
    pub gateway: Gateway,
    pub guards: Guards,
    pub lanes: Lanes,
    pub post_office: PostOffice,
    pub metrics: Metrics,
    pub symbols: KnownSymbols,
    /// Each piece of work holds it for reading, so that shutting down can wait for them all.
    pub at_work: RwLock<()>,
    /// Wakes the scheduler before its next look.
    pub alarm: Notify,
}

impl Bot {
    pub fn new(store: Store, config: &Config, token: &str) -> Result<Self, String> {
        // Only a stand-in may move the clock or fix the dice.
        let for_tests = |name: &str| config.api_url.as_ref().and(std::env::var(name).ok());
        let clock = Clock { offset_file: for_tests("DRAGON_DICE_CLOCK_FILE").map(Into::into) };
        let store = Arc::new(store);
        let tables = Arc::new(Tables::new(store.clone(), clock.clone(), crate::GAMES));
        Ok(Self {
            library: Library::new(store.clone(), tables.clone()),
            leagues: Leagues::new(store.clone(), tables.clone()),
            store,
            tables,
            clock,
            test_seed: for_tests("DRAGON_DICE_TEST_SEED"),
            host: config.host_details(),
            http: Arc::new(client(config, token, Limiter::On)),
            direct: client(config, token, Limiter::Off),
            gateway: Gateway::default(),
            guards: Guards::default(),
            lanes: Lanes::new().map_err(|error| format!("cannot start: {error}"))?,
            post_office: PostOffice::default(),
            metrics: Metrics::default(),
            symbols: KnownSymbols::default(),
            at_work: RwLock::new(()),
            alarm: Notify::new(),
        })
    }

    /// When more boards are wanted than can be drawn, one that has words to stand in does not wait.
    pub fn lightened(&self, message: Message) -> Message {
        let has_words = message.card.as_ref().is_some_and(|card| card.sheet.is_some());
        if has_words && self.lanes.drawing.is_backed_up() { render::without_files(&message) } else { message }
    }

    /// A message in Discord's terms, with any pictures drawn in their lane.
    pub async fn render(&self, message: Message) -> Vec<Part> {
        render::drawn(&self.lanes.drawing, message, self.symbols.now()).await
    }

    /// Does quick work off the async threads. A failure is logged, and gives None.
    pub async fn quickly<T: Send + 'static, E: std::fmt::Display + Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T, E> + Send + 'static,
    ) -> Option<T> {
        let bot = self.clone();
        let done = run_at_once(move || work(&bot)).await.ok()?;
        done.inspect_err(|fault| tracing::error!(%fault, "work in the background failed")).ok()
    }
}
