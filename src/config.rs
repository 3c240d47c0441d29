//! The host's settings: `config.toml`, which the environment overrides.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::game::text;

const USUAL_FILE: &str = "config.toml";
const LONGEST_DETAIL: usize = 300;

/// It has no `Debug`, so that the token cannot reach a log by accident.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub token: Option<String>,
    pub database: PathBuf,
    pub api_url: Option<String>,
    pub status_address: Option<SocketAddr>,
    pub log: String,
    pub privacy_url: Option<String>,
    pub contact: Option<String>,
    /// With none, closed tables are kept for ever.
    pub keep_closed_days: Option<u16>,
}

/// What players are told about whoever runs the bot.
#[derive(Clone)]
pub struct HostDetails {
    pub privacy_url: Option<String>,
    pub contact: Option<String>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            token: None,
            database: "dragon-dice.db".into(),
            api_url: None,
            status_address: None,
            log: "info".to_owned(),
            privacy_url: None,
            contact: None,
            keep_closed_days: None,
        }
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

fn is_address(text: &str) -> bool {
    (text.starts_with("https://") || text.starts_with("http://")) && !text.contains(char::is_whitespace)
}

impl Config {
    pub fn host_details(&self) -> HostDetails {
        HostDetails { privacy_url: self.privacy_url.clone(), contact: self.contact.clone() }
    }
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
        if let Some(address) = variable("DRAGON_DICE_STATUS_ADDRESS") {
            let unreadable = |_| format!("DRAGON_DICE_STATUS_ADDRESS must be like 127.0.0.1:9100, and is “{address}”");
            config.status_address = Some(address.trim().parse().map_err(unreadable)?);
        }
        for detail in [&mut config.privacy_url, &mut config.contact] {
            *detail = detail.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
            if detail.as_ref().is_some_and(|text| text.chars().count() > LONGEST_DETAIL || text.contains('\n')) {
                return Err(format!("privacy_url and contact may each have one line of {LONGEST_DETAIL} characters"));
            }
        }
        match &config {
            Self { token: Some(token), .. } if !token.bytes().all(|byte| byte.is_ascii_graphic()) => {
                Err("the token has a space or an odd character in it. Copy it again from the developer portal"
                    .to_owned())
            }
            Self { api_url: Some(url), .. } if !url.starts_with("http://") && !url.starts_with("https://") => {
                Err(format!("the API URL must start with http:// or https://, and is {url}"))
            }
            Self { privacy_url: Some(url), .. } if !is_address(url) => {
                Err(format!("privacy_url must be one address that starts with https://, and is “{url}”"))
            }
            Self { database, .. } if database.starts_with("~") => Err(format!(
                "only a shell knows what ~ means in {}. Give the database's whole path",
                database.display()
            )),
            Self { keep_closed_days: Some(0), .. } => {
                Err("keep_closed_days must be at least 1. Leave it out to keep closed tables for ever".to_owned())
            }
            Self { log, .. } if log.parse::<tracing::Level>().is_err() => {
                Err(format!("log must be error, warn, info or debug, and is “{log}”"))
            }
            _ => Ok(config),
        }
    }
}
