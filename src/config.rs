//! The host's settings: `config.toml`, which the environment overrides.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::game::text;

const USUAL_FILE: &str = "config.toml";

/// It has no `Debug`, so that the token cannot reach a log by accident.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub token: Option<String>,
    pub database: PathBuf,
    pub api_url: Option<String>,
    pub status_address: Option<SocketAddr>,
    pub log: String,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            token: None,
            database: "dragon-dice.db".into(),
            api_url: None,
            status_address: None,
            log: "info".to_owned(),
        }
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

impl Config {
    /// With no `file`, `config.toml` is read if there is one.
    pub fn load(file: Option<&Path>) -> Result<Self, String> {
        let path = file.unwrap_or(Path::new(USUAL_FILE));
        let mut config = match std::fs::read(path) {
            Ok(bytes) => text::from_toml::<Self>(&text::decode(&bytes))
                .map_err(|why| format!("{}, {why}. config.example.toml explains each key", path.display()))?,
            Err(error) if file.is_none() && error.kind() == std::io::ErrorKind::NotFound => Self::default(),
            Err(error) => return Err(format!("cannot read {}: {error}", path.display())),
        };
        config.database = variable("DRAGON_DICE_DATABASE").map_or(config.database, PathBuf::from);
        config.api_url =
            variable("DISCORD_API_URL").or(config.api_url).map(|url| url.trim().trim_end_matches('/').to_owned());
        let tidy = |token: String| token.trim().trim_matches(['"', '\'']).trim_start_matches("Bot ").to_owned();
        config.token = variable("DISCORD_TOKEN").or(config.token).map(tidy).filter(|token| !token.is_empty());
        match &config {
            Self { token: Some(token), .. } if !token.bytes().all(|byte| byte.is_ascii_graphic()) => {
                Err("the token has a space or an odd character in it. Copy it again from the developer portal"
                    .to_owned())
            }
            Self { api_url: Some(url), .. } if !url.starts_with("http://") && !url.starts_with("https://") => {
                Err(format!("the API URL must start with http:// or https://, and is {url}"))
            }
            Self { status_address: Some(address), .. } if !address.ip().is_loopback() => {
                Err(format!("status_address must be on loopback, such as 127.0.0.1:9100, and is {address}"))
            }
            Self { log, .. } if log.parse::<tracing::Level>().is_err() => {
                Err(format!("log must be error, warn, info or debug, and is “{log}”"))
            }
            _ => Ok(config),
        }
    }
}
