//! One call to Discord, and how it can fail.

use std::num::NonZeroU64;
use std::time::Duration;

use poise::serenity_prelude::{self as serenity, HttpError};

pub(super) const PATIENCE: Duration = Duration::from_secs(10);

pub(super) const UNKNOWN_CHANNEL: isize = 10003;
pub(super) const UNKNOWN_MESSAGE: isize = 10008;
pub(super) const ALREADY_ANSWERED: isize = 40060;
pub(super) const INVALID_BODY: isize = 50035;

/// It keeps no address, since some hold a token.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("no answer came")]
    Silence,
    #[error("status {status}, code {code}: {why}")]
    Refused { status: u16, code: isize, why: String },
}

impl Failure {
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::Silence | Self::Refused { status: 429 | 500.., .. })
    }

    pub fn is(&self, wanted: isize) -> bool {
        matches!(self, Self::Refused { code, .. } if *code == wanted)
    }
}

pub(super) async fn attempt<T>(call: impl Future<Output = serenity::Result<T>>) -> Result<T, Failure> {
    match tokio::time::timeout(PATIENCE, call).await {
        Ok(Ok(done)) => Ok(done),
        Ok(Err(serenity::Error::Http(HttpError::UnsuccessfulRequest(refusal)))) => Err(Failure::Refused {
            status: refusal.status_code.as_u16(),
            code: refusal.error.code,
            why: refusal.error.message,
        }),
        // serenity checks some limits itself, and then sends nothing.
        Ok(Err(serenity::Error::Model(why))) => {
            Err(Failure::Refused { status: 400, code: INVALID_BODY, why: why.to_string() })
        }
        Ok(Err(_)) | Err(_) => Err(Failure::Silence),
    }
}

/// A stored number as serenity's id. A damaged one becomes an id that Discord does not know.
pub(super) fn snowflake<Id: From<NonZeroU64>>(number: i64) -> Id {
    NonZeroU64::new(number as u64).unwrap_or(NonZeroU64::MIN).into()
}
