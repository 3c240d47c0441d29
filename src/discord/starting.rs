//! The calls that the bot cannot start without, and how soon it may connect.

use std::time::Duration;

use poise::serenity_prelude::{BotGateway, SessionStartLimit};

use super::calls::Failure;

const TRIES: u32 = 4;
/// Of the day's identifies, these are never used by starting.
const SPARE_IDENTIFIES: u64 = 20;

/// A passing fault is tried again a few times. An error says how to mend it.
pub(super) async fn insist<T, F: Future<Output = Result<T, Failure>>>(
    what: &str,
    call: impl Fn() -> F,
) -> Result<T, String> {
    let mut tries = 0;
    loop {
        tries += 1;
        match call().await {
            Ok(done) => return Ok(done),
            Err(Failure::Refused { status: 401, .. }) => return Err(
                "Discord refused the token. Under Bot in the developer portal, choose Reset Token, and use the new one"
                    .to_owned(),
            ),
            Err(failure) if tries == TRIES || !failure.may_pass() => {
                return Err(format!("cannot {what}: {failure}. {}", way_out(&failure)));
            }
            Err(_) => tokio::time::sleep(Duration::from_millis(250 << tries)).await,
        }
    }
}

fn way_out(failure: &Failure) -> &'static str {
    match failure {
        Failure::Network { what: "TLS", .. } => "Check the machine's clock, and any proxy that inspects HTTPS",
        Failure::Silence | Failure::Network { .. } => "Check the network and DISCORD_API_URL, and start again",
        Failure::Garbled(_) => "Check DISCORD_API_URL, and whether there is a newer version of the bot",
        Failure::Refused { .. } if failure.may_pass() => "Discord is busy or failing. Start again in some minutes",
        Failure::Refused { .. } => "Check the application in the developer portal, and DISCORD_API_URL",
    }
}

/// Discord resets the token of a bot that uses up its identifies, as one in a crash loop would.
///
/// So once half are gone, the rest are spread over the time until they are renewed.
pub(super) fn wait_before_connecting(gateway: &BotGateway) -> Duration {
    let SessionStartLimit { remaining, reset_after, total, .. } = gateway.session_start_limit;
    if remaining >= total / 2 {
        return Duration::ZERO;
    }
    let starts_left = remaining.saturating_sub(SPARE_IDENTIFIES) / u64::from(gateway.shards.max(1));
    Duration::from_millis(reset_after / starts_left.max(1))
}
