//! `/health` and `/metrics`, on loopback, for a host's monitoring.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use super::{Bot, PATIENCE};

#[derive(Default)]
pub(super) struct Metrics {
    interactions: AtomicU64,
    faults: AtomicU64,
    microseconds: AtomicU64,
}

impl Metrics {
    pub fn count(&self, took: Duration, is_fault: bool) {
        self.interactions.fetch_add(1, Relaxed);
        self.faults.fetch_add(is_fault.into(), Relaxed);
        self.microseconds.fetch_add(took.as_micros() as u64, Relaxed);
    }
}

pub(super) async fn serve(bot: Arc<Bot>, listener: TcpListener) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(tokio::spawn(tokio::time::timeout(PATIENCE, answer(bot.clone(), stream)))),
            Err(_) => tokio::time::sleep(Duration::from_secs(1)).await,
        }
    }
}

async fn answer(bot: Arc<Bot>, mut stream: TcpStream) -> std::io::Result<()> {
    let mut request = [0; 2048];
    let read = stream.read(&mut request).await?;
    let path = String::from_utf8_lossy(&request[..read]).split(' ').nth(1).unwrap_or_default().to_owned();
    let shared = bot.clone();
    let counts = tokio::task::spawn_blocking(move || {
        shared.tables.store.transact(|tx| Ok::<_, rusqlite::Error>((tx.count_open_tables()?, tx.count_letters()?)))
    })
    .await?;
    let (status, body) = match (path.as_str(), counts) {
        (_, Err(_)) => ("503 Service Unavailable", "the database cannot be read\n".to_owned()),
        ("/health", _) => ("200 OK", "ok\n".to_owned()),
        ("/metrics", Ok((tables, letters))) => {
            let Metrics { interactions, faults, microseconds } = &bot.metrics;
            let series = [
                ("interactions_total", "counter", interactions.load(Relaxed) as f64),
                ("faults_total", "counter", faults.load(Relaxed) as f64),
                ("reply_seconds_total", "counter", microseconds.load(Relaxed) as f64 / 1e6),
                ("open_tables", "gauge", tables as f64),
                ("unposted_messages", "gauge", letters as f64),
            ];
            (
                "200 OK",
                series
                    .map(|(name, kind, value)| {
                        format!("# TYPE dragon_dice_{name} {kind}\ndragon_dice_{name} {value}\n")
                    })
                    .concat(),
            )
        }
        _ => ("404 Not Found", "try /health or /metrics\n".to_owned()),
    };
    stream.write_all(format!("HTTP/1.1 {status}\r\ncontent-type: text/plain; version=0.0.4\r\ncontent-length: {}\r\nconnection: close\r\n\r\n{body}", body.len()).as_bytes()).await
}
