//! `/health` and `/metrics`, for a host's monitoring.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::{CONNECTION, CONTENT_TYPE};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tokio::net::TcpListener;

use super::bot::Bot;
use crate::store;

type Unavailable = (StatusCode, &'static str);

pub(super) async fn serve(bot: Arc<Bot>, listener: TcpListener) -> std::io::Result<()> {
    let routes = Router::new()
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .fallback((StatusCode::NOT_FOUND, "try /health or /metrics\n"));
    // A probe may read until the connection ends.
    let close = async |response: Response| ([(CONNECTION, "close")], response);
    axum::serve(listener, routes.layer(map_response(close)).with_state(bot)).await
}

/// Open tables, and letters in the outbox.
async fn counts(bot: &Arc<Bot>) -> Result<(i64, i64), Unavailable> {
    let count = |bot: &Bot| -> store::Result<_> { Ok((bot.store.count_open_tables()?, bot.store.count_letters()?)) };
    bot.quickly(count).await.ok_or((StatusCode::SERVICE_UNAVAILABLE, "the database cannot be read\n"))
}

async fn health(State(bot): State<Arc<Bot>>) -> Result<&'static str, Unavailable> {
    counts(&bot).await?;
    if bot.gateway.is_alive().await {
        Ok("ok\n")
    } else {
        Err((StatusCode::SERVICE_UNAVAILABLE, "the gateway is not connected\n"))
    }
}

async fn metrics(State(bot): State<Arc<Bot>>) -> Result<impl IntoResponse, Unavailable> {
    let (tables, letters) = counts(&bot).await?;
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4")], bot.metrics.report(tables, letters)))
}
