//! All that the running bot holds.

use std::sync::Arc;

use poise::serenity_prelude::Http;
use tokio::sync::{Notify, RwLock};

use super::guards::Guards;
use super::lanes::Lanes;
use super::metrics::Metrics;
use super::post_office::PostOffice;
use crate::library::Library;
use crate::store::Store;
use crate::table::Tables;
use crate::table::time::Clock;

pub(super) struct Bot {
    pub store: Arc<Store>,
    pub tables: Arc<Tables>,
    pub library: Library,
    pub clock: Clock,
    pub http: Arc<Http>,
    pub guards: Guards,
    pub lanes: Lanes,
    pub post_office: PostOffice,
    pub metrics: Metrics,
    /// Each piece of work holds it for reading, so that shutting down can wait for them all.
    pub at_work: RwLock<()>,
    /// Wakes the scheduler before its next look.
    pub alarm: Notify,
}

impl Bot {
    pub fn new(store: Store, clock: Clock, http: Arc<Http>) -> Result<Self, String> {
        let store = Arc::new(store);
        let tables = Arc::new(Tables::new(store.clone(), clock.clone(), crate::GAMES));
        Ok(Self {
            library: Library::new(store.clone(), tables.clone()),
            store,
            tables,
            clock,
            http,
            guards: Guards::default(),
            lanes: Lanes::new().map_err(|error| format!("cannot start: {error}"))?,
            post_office: PostOffice::default(),
            metrics: Metrics::default(),
            at_work: RwLock::new(()),
            alarm: Notify::new(),
        })
    }

    /// Does quick work off the async threads. A failure is logged, and gives None.
    pub async fn quickly<T: Send + 'static, E: std::fmt::Display + Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T, E> + Send + 'static,
    ) -> Option<T> {
        let bot = self.clone();
        let done = tokio::task::spawn_blocking(move || work(&bot)).await.ok()?;
        done.inspect_err(|fault| tracing::error!(%fault, "work in the background failed")).ok()
    }
}
