//! `/orders`: standing orders, and how and when a player wants to hear from the bot.

use itertools::Itertools;

use super::*;
use crate::dragon_dice::aid::read_army;
use crate::dragon_dice::orders::KINDS;
use crate::game::{Line, Order, OrderChange, OrderKind, Orders, Setting};
use crate::table::{Button, ListOption, Look, Message, Profile, time};

pub(super) fn commands() -> Vec<Command> {
    vec![orders()]
}

type Changes = Vec<OrderChange>;

fn panel(profile: &Profile, here: Option<&Orders>, for_table: bool, now: i64) -> Message {
    let scope = if for_table { "table" } else { "all" };
    let mut lines =
        vec![Line::strong(if for_table { "Your orders for this table" } else { "Your orders for all your games" })];
    let mut options = Vec::new();
    for kind in &KINDS {
        let label = |orders: &Orders| kind.label(*orders.settings.get(&kind.order)?);
        let (usual, local) = (label(&profile.orders).unwrap_or(kind.settings[0].1), here.and_then(label));
        let shown = local.map_or(usual.to_owned(), |local| {
            if for_table { local.to_owned() } else { format!("{usual} (at this table: {local})") }
        });
        lines.push(Line::plain(format!("{}: {shown}", kind.title)));
        options.extend(
            kind.settings.iter().map(|(key, label)| {
                ListOption::new(format!("{}={key}", kind.order), format!("{}: {label}", kind.title))
            }),
        );
    }
    lines.extend(
        here.and_then(|here| here.casualty_order.as_ref())
            .or(profile.orders.casualty_order.as_ref())
            .map(|list| Line::plain(format!("First to die: {list}"))),
    );
    let facts = [
        profile.quiet_hours.map(|(from, until)| {
            format!("quiet from {from}:00 to {until}:00 (UTC{:+})", profile.utc_offset as f32 / 3600.0)
        }),
        (profile.away_until > now).then(|| format!("away for {}", time::span(profile.away_until - now))),
        Some(format!("pinged {}", if profile.direct_messages { "by direct message" } else { "in the channel" })),
        profile.hold_pings.then(|| "pings held for two minutes".to_owned()),
        profile.confirm_taps.then(|| "taps that roll are confirmed".to_owned()),
    ];
    lines.push(Line::detail(format!(
        "You are {}. The options of /orders change this.",
        facts.into_iter().flatten().join(", ")
    )));
    let other = here.map(|_| {
        if for_table {
            Button::new("orders:all:show", "For all my games", Look::Quiet)
        } else {
            Button::new("orders:table:show", "For this table only", Look::Quiet)
        }
    });
    let buttons = [
        Button::new(format!("orders:{scope}:fast"), "Fast play", Look::Main),
        Button::new(format!("orders:{scope}:clear"), "Reset", Look::Quiet),
    ];
    Message::of(lines)
        .with_list(format!("orders:{scope}:set"), "Change an order", options)
        .with_buttons(buttons.into_iter().chain(other))
}

/// Saves the changes, lets them act at the table here, and shows the panel.
fn apply(
    bot: &Bot,
    caller: &Caller,
    for_table: bool,
    changes: Changes,
    edit: impl FnOnce(&mut Profile),
) -> Result<Handled> {
    let profile = bot.tables.store.transact(|tx| -> Result<Profile> {
        let mut profile = Profile::of(tx, caller.user)?;
        edit(&mut profile);
        if !for_table {
            profile.orders.apply(&changes);
        }
        profile.save(tx, caller.user)?;
        // The times of this player's reminders may have moved.
        tx.tables_of(caller.user, true)?.iter().try_for_each(|row| tx.set_due(row.id, 0))?;
        Ok(profile)
    })?;
    let shown = |here: Option<&Orders>| Reply::Update(panel(&profile, here, for_table, bot.tables.clock.now()));
    if !for_table
        && bot.tables.peek(caller.channel, |table| table.orders_here(caller.user).is_some()).ok().flatten()
            != Some(true)
    {
        return Ok(shown(None).into());
    }
    bot.tables.here(caller, |table| {
        table.set_orders(if for_table { &changes } else { &[] })?;
        Ok(shown(table.orders_here(caller.user)))
    })
}

pub(super) fn press(bot: &Bot, caller: &Caller, id: &[&str], values: &[String]) -> Result<Handled> {
    let [scope, action] = id else { return stale() };
    let changes = match *action {
        "fast" => OrderKind::fast_play(&KINDS),
        "clear" => {
            KINDS.iter().map(|kind| OrderChange::Clear(kind.order)).chain([OrderChange::CasualtyOrder(None)]).collect()
        }
        _ => values
            .iter()
            .filter_map(|value| value.split_once('='))
            .filter_map(|(order, setting)| Some(OrderChange::Set(order.parse().ok()?, setting.parse().ok()?)))
            .collect(),
    };
    apply(bot, caller, *scope == "table", changes, |_| {})
}

/// `22-7`, `22:00 to 07:00`, or `off`.
fn read_hours(typed: &str) -> Result<Option<(u8, u8)>> {
    let hours = text::words(&typed.replace(":00", ""))
        .iter()
        .filter(|word| *word != "to")
        .map(|word| word.parse::<u8>().ok().filter(|&hour| hour <= 24))
        .collect_vec();
    match hours[..] {
        [Some(from), Some(until)] => Ok(Some((from % 24, until % 24))),
        _ if ["off", "none", "no"].contains(&typed.trim().to_lowercase().as_str()) => Ok(None),
        _ => refuse("Write quiet hours as two whole hours of the 24-hour clock, such as 22-7, or write off."),
    }
}

/// Your standing orders, quiet hours and pings. Only you see them
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
async fn orders(
    context: Context<'_>,
    #[description = "Let the bot answer the routine questions for you"] fast_play: Option<bool>,
    #[description = "Dice in the order in which they should die, such as: Thug, Pelter, Troll"]
    #[max_length = 1000]
    casualty_order: Option<String>,
    #[description = "Apply these orders to this table only"] this_table: Option<bool>,
    #[description = "No pings between these hours, such as 22-7, or off"] quiet_hours: Option<String>,
    #[description = "Your clock's hours ahead of UTC, such as -5 or 5.5"]
    #[min = -12]
    #[max = 14]
    utc_offset: Option<f64>,
    #[description = "Days for which you are away: no pings, and deadlines wait. 0 is back"]
    #[max = 60]
    away: Option<u8>,
    #[description = "Ping you by direct message, not in the channel"] direct_messages: Option<bool>,
    #[description = "Hold pings for two minutes, and drop them if you act first"] hold_pings: Option<bool>,
    #[description = "Ask before a tap that rolls dice or ends your turn"] confirm: Option<bool>,
) -> Outcome {
    serve(context, move |bot, Exchange { caller, .. }| {
        let mut changes = match fast_play {
            Some(true) => OrderKind::fast_play(&KINDS),
            Some(false) => KINDS.iter().map(|kind| OrderChange::Clear(kind.order)).collect(),
            None => Vec::new(),
        };
        if let Some(list) = casualty_order {
            changes.extend([
                OrderChange::Set(Order::Casualties, Setting::Own),
                OrderChange::CasualtyOrder(Some(read_army(&list)?.iter().unique().join(", "))),
            ]);
        }
        let quiet = quiet_hours.as_deref().map(read_hours).transpose()?;
        apply(bot, caller, this_table == Some(true), changes, |profile| {
            profile.quiet_hours = quiet.unwrap_or(profile.quiet_hours);
            profile.utc_offset =
                utc_offset.map_or(profile.utc_offset, |hours| (hours.clamp(-12.0, 14.0) * 3600.0) as i64);
            profile.away_until =
                away.map_or(profile.away_until, |days| bot.tables.clock.now() + i64::from(days) * time::DAY);
            profile.direct_messages = direct_messages.unwrap_or(profile.direct_messages);
            profile.hold_pings = hold_pings.unwrap_or(profile.hold_pings);
            profile.confirm_taps = confirm.unwrap_or(profile.confirm_taps);
        })
    })
    .await
}
