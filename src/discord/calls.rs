//! One call to Discord, and how it can fail.

use std::error::Error;
use std::num::NonZeroU64;
use std::time::Duration;

use itertools::Itertools;
use poise::serenity_prelude::{self as serenity, CreateAllowedMentions, Http, HttpBuilder, HttpError};

use crate::config::Config;

pub(super) const PATIENCE: Duration = Duration::from_secs(10);

pub(super) const UNKNOWN_MESSAGE: isize = 10008;
pub(super) const ALREADY_ANSWERED: isize = 40060;
const UNKNOWN_CHANNEL: isize = 10003;
const INVALID_BODY: isize = 50035;
/// A file that is too large or not allowed, automatic moderation, and a blocked link. Some come with status 403.
const OF_THE_MESSAGE: [isize; 6] = [40005, 50045, 200_000, 200_001, 240_000, 400_001];
/// A channel that takes no messages, and an archived or locked thread. They come with status 400.
const OF_THE_CHANNEL: [isize; 3] = [50008, 50083, 160_005];

/// It keeps no address, since some hold a token.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("no answer came")]
    Silence,
    #[error("{what} failed: {why}")]
    Network { what: &'static str, why: String },
    /// Discord has done it.
    #[error("Discord's answer could not be decoded: {0}")]
    Garbled(String),
    #[error("status {status}, code {code}: {why}")]
    Refused { status: u16, code: isize, why: String },
}

/// What stands in the way of a post.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trouble {
    /// The same post will get through later.
    Passing,
    /// Another post could get through now.
    Message,
    /// None can, until a person mends something.
    Channel,
    ChannelGone,
}

impl Failure {
    pub fn trouble(&self) -> Trouble {
        match *self {
            Self::Silence | Self::Network { .. } | Self::Refused { status: 408 | 429 | 500.., .. } => Trouble::Passing,
            Self::Refused { code: UNKNOWN_CHANNEL, .. } => Trouble::ChannelGone,
            Self::Refused { code, .. } if OF_THE_CHANNEL.contains(&code) => Trouble::Channel,
            Self::Refused { code, .. } if OF_THE_MESSAGE.contains(&code) => Trouble::Message,
            Self::Refused { status: 400 | 413, .. } | Self::Garbled(_) => Trouble::Message,
            Self::Refused { .. } => Trouble::Channel,
        }
    }

    pub fn may_pass(&self) -> bool {
        self.trouble() == Trouble::Passing
    }

    pub fn is(&self, wanted: isize) -> bool {
        matches!(self, Self::Refused { code, .. } if *code == wanted)
    }

    /// The libraries name these causes only in their words.
    fn of_network(error: &(dyn Error + 'static)) -> Self {
        // The first has the address in it.
        let why = std::iter::successors(error.source(), |&cause| cause.source()).join(": ");
        let mentions = |words: &[&str]| words.iter().any(|word| why.to_lowercase().contains(word));
        let what = if mentions(&["dns error"]) {
            "the DNS look-up"
        } else if mentions(&[
            "certificate",
            "tls",
            "handshake",
            "corrupt message",
            "fatal alert",
            "peer is incompatible",
        ]) {
            "TLS"
        } else {
            "the connection"
        };
        Self::Network { what, why }
    }
}

impl From<serenity::Error> for Failure {
    fn from(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Http(HttpError::UnsuccessfulRequest(refusal)) => {
                let fields = refusal.error.errors.iter().map(|field| format!("{}: {}", field.path, field.message));
                let why = [refusal.error.message].into_iter().chain(fields).join("; ");
                Self::Refused { status: refusal.status_code.as_u16(), code: refusal.error.code, why }
            }
            // serenity checks some limits itself, and then sends nothing.
            serenity::Error::Model(why) => Self::Refused { status: 400, code: INVALID_BODY, why: why.to_string() },
            // It reads a body only after a status of success.
            serenity::Error::Json(why) => Self::Garbled(why.to_string()),
            serenity::Error::Http(HttpError::Request(why)) if why.is_decode() => {
                Self::Garbled(why.without_url().to_string())
            }
            serenity::Error::Http(HttpError::Request(why)) => Self::of_network(&why),
            other => Self::Network { what: "the call", why: other.to_string() },
        }
    }
}

pub(super) async fn attempt<T>(call: impl Future<Output = serenity::Result<T>>) -> Result<T, Failure> {
    match tokio::time::timeout(PATIENCE, call).await {
        Ok(outcome) => outcome.map_err(Failure::from),
        Err(_) => Err(Failure::Silence),
    }
}

/// For a call that changes something, and so must not be made again once Discord has done it.
/// None if its answer cannot be read.
pub(super) async fn deed<T>(call: impl Future<Output = serenity::Result<T>>) -> Result<Option<T>, Failure> {
    match attempt(call).await {
        Err(failure @ Failure::Garbled(_)) => {
            tracing::warn!(%failure, "it is taken as done");
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Limiter {
    On,
    /// serenity's keeps an entry for each interaction for ever, and their routes are outside the global limit.
    Off,
}

pub(super) fn client(config: &Config, token: &str, limiter: Limiter) -> Http {
    let http = HttpBuilder::new(token).default_allowed_mentions(CreateAllowedMentions::new());
    // serenity ignores its proxy while its rate limiter is on.
    match &config.api_url {
        Some(url) => http.proxy(url).ratelimiter_disabled(true).build(),
        None => http.ratelimiter_disabled(limiter == Limiter::Off).build(),
    }
}

/// A stored number as serenity's id. A damaged one becomes an id that Discord does not know.
pub(super) fn snowflake<Id: From<NonZeroU64>>(number: i64) -> Id {
    NonZeroU64::new(number as u64).unwrap_or(NonZeroU64::MIN).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, thiserror::Error)]
    #[error("error sending request for url (https://example.org/webhooks/1/secret)")]
    struct Sending(#[source] std::io::Error);

    #[test]
    fn a_failed_look_up_is_named_without_the_address() {
        let said = Failure::of_network(&Sending(std::io::Error::other("dns error: no such host"))).to_string();
        assert_eq!(said, "the DNS look-up failed: dns error: no such host");
    }

    #[test]
    fn against_discord_itself_only_interactions_go_without_the_limiter() {
        let has_limiter = |limiter| client(&Config::default(), "token", limiter).ratelimiter.is_some();
        assert_eq!([Limiter::On, Limiter::Off].map(has_limiter), [true, false]);
    }
}
