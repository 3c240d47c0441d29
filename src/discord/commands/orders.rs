//! `/orders`: standing orders, and how and when a player wants to hear from the bot.

use super::serving::{Context, Served, SlashCommand, Suggestions, reply, suggest};
use crate::chat;
use crate::chat::button::OrdersTap;
use crate::discord::exchange::{Cost, Exchange, Handled};
use crate::library::{ProfileChanges, Result, Scope};

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![orders()]
}

fn change(exchange: &Exchange, scope: Scope, changes: &ProfileChanges) -> Result<Handled> {
    let (shown, accepted) = exchange.library().change_profile(&exchange.actor, scope, changes)?;
    Ok(Handled::after(accepted.as_ref(), chat::orders::panel(&shown)))
}

pub(super) async fn press(exchange: &Exchange, scope: Scope, tap: OrdersTap, values: &[String]) -> Result<Handled> {
    let changes = ProfileChanges { orders: chat::orders::tapped(tap, values), ..ProfileChanges::default() };
    exchange.run(Cost::Quick, move |exchange| change(exchange, scope, &changes)).await
}

async fn zones(context: Context<'_>, typed: &str) -> Suggestions {
    suggest(context, typed, |_, typed| Ok(chat::zones::matching(typed))).await
}

/// Your standing orders, quiet hours and pings. Only you see them
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
async fn orders(
    context: Context<'_>,
    #[description = "Let the bot answer for you in other players' turns"] fast_play: Option<bool>,
    #[description = "Dice in the order in which they should die, such as: Thug, Pelter, Troll"]
    #[max_length = 1000]
    casualty_order: Option<String>,
    #[description = "Apply these orders to this table only"] this_table: Option<bool>,
    #[description = "No pings between these hours, such as 22-7, or off"] quiet_hours: Option<String>,
    #[description = "For quiet hours: a city in your time zone. It follows summer time"]
    #[autocomplete = "zones"]
    #[max_length = 100]
    time_zone: Option<String>,
    #[description = "In place of a time zone: your clock's hours ahead of UTC, such as -5 or 5.5"]
    #[min = -12]
    #[max = 14]
    utc_offset: Option<f64>,
    #[description = "Days for which you are away: no pings, and each game waits up to 21 days. 0 is back"]
    #[max = 60]
    away: Option<u8>,
    #[description = "Ping you by direct message, not in the channel"] direct_messages: Option<bool>,
    #[description = "Hold pings for two minutes, and drop them if you act first"] hold_pings: Option<bool>,
    #[description = "Ask before a tap that rolls dice or ends your turn"] confirm: Option<bool>,
) -> Served {
    reply(context, Cost::Quick, move |exchange| {
        let changes = ProfileChanges {
            orders: chat::orders::typed(fast_play, casualty_order.as_deref())?,
            quiet_hours: quiet_hours.as_deref().map(chat::orders::read_hours).transpose()?,
            utc_offset_hours: utc_offset,
            time_zone: time_zone.as_deref().map(chat::zones::read).transpose()?,
            away_days: away,
            direct_messages,
            hold_pings,
            confirm_taps: confirm,
        };
        change(exchange, if this_table == Some(true) { Scope::Table } else { Scope::All }, &changes)
    })
    .await
}
