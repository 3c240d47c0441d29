//! The panel of a player's standing orders and pings.

use itertools::Itertools;

use super::button::{ButtonId, OrdersTap};
use super::message::{Button, ListOption, Look, Message, Reply};
use super::words::span;
use crate::dragon_dice::aid::read_army;
use crate::dragon_dice::orders::KINDS;
use crate::game::{Line, Order, OrderChange, Orders, Refusal, Setting, text};
use crate::library::{OrdersShown, Scope};
use crate::table::Profile;
use crate::table::time::LONGEST_ABSENCE;

/// Said once to a player whose stored orders were converted.
pub const FAST_PLAY_HAS_CHANGED: &str =
    "Fast play now answers for you only in other players' turns. To have it choose in yours too, use /orders.";

pub fn panel(OrdersShown { profile, here, scope, now }: &OrdersShown) -> Reply {
    let (title, other_scope, other_label) = match scope {
        Scope::Table => ("Your orders for this table", Scope::All, "For all my games"),
        Scope::All => ("Your orders for all your games", Scope::Table, "For this table only"),
    };
    let (mut lines, mut options) = (vec![Line::strong(title)], Vec::new());
    for kind in &KINDS {
        let label = |orders: &Orders| kind.label(*orders.settings.get(&kind.order)?);
        let usual = label(&profile.orders).unwrap_or(kind.settings[0].1);
        lines.push(Line::plain(match (here.as_ref().and_then(label), scope) {
            (Some(local), Scope::Table) => format!("{}: {local}", kind.title),
            (Some(local), Scope::All) => format!("{}: {usual} (at this table: {local})", kind.title),
            (None, _) => format!("{}: {usual}", kind.title),
        }));
        for (setting, label) in kind.settings {
            options.push(ListOption::new(format!("{}={setting}", kind.order), format!("{}: {label}", kind.title)));
        }
    }
    if let Some(list) = here.iter().chain([&profile.orders]).find_map(|orders| orders.casualty_order.as_ref()) {
        lines.push(Line::plain(format!("First to die: {list}")));
    }
    lines.push(Line::detail(format!("You are {}. The options of /orders change this.", pings(profile, *now))));

    if profile.away_until - now > LONGEST_ABSENCE {
        lines.push(Line::strong(format!(
            "⚠️ A game waits at most {} for someone who is away. For longer, ask its host to pause it too.",
            span(LONGEST_ABSENCE)
        )));
    }

    let mut buttons = vec![
        Button::new(&ButtonId::Orders(*scope, OrdersTap::Fast), "Fast play", Look::Main),
        Button::quiet(&ButtonId::Orders(*scope, OrdersTap::Clear), "Reset"),
    ];
    if here.is_some() {
        buttons.push(Button::quiet(&ButtonId::Orders(other_scope, OrdersTap::Show), other_label));
    }
    let list = ButtonId::Orders(*scope, OrdersTap::Set);
    Reply::Update(Message::of(lines).with_list(&list, "Change an order", options).with_buttons(buttons))
}

fn pings(profile: &Profile, now: i64) -> String {
    let mut facts = Vec::new();
    if let Some((from, until)) = profile.quiet_hours {
        let offset = format!("UTC{:+}", profile.utc_offset as f32 / 3600.0);
        facts.push(format!("quiet from {from}:00 to {until}:00 ({})", profile.time_zone.as_ref().unwrap_or(&offset)));
    } else {
        facts.extend(profile.time_zone.iter().map(|zone| format!("on {zone} time")));
    }
    if profile.away_until > now {
        facts.push(format!("away for {}", span(profile.away_until - now)));
    }
    facts.push(format!("pinged {}", if profile.direct_messages { "by direct message" } else { "in the channel" }));
    if profile.hold_pings {
        facts.push("pings held for two minutes".to_owned());
    }
    if profile.confirm_taps {
        facts.push("taps that roll are confirmed".to_owned());
    }
    facts.join(", ")
}

fn cleared() -> Vec<OrderChange> {
    KINDS.iter().map(|kind| OrderChange::Clear(kind.order)).collect()
}

pub fn tapped(tap: OrdersTap, values: &[String]) -> Vec<OrderChange> {
    let change = |value: &String| {
        let (order, setting) = value.split_once('=')?;
        Some(OrderChange::Set(order.parse().ok()?, setting.parse().ok()?))
    };
    match tap {
        OrdersTap::Show => Vec::new(),
        OrdersTap::Fast => OrderChange::fast_play(),
        OrdersTap::Clear => [cleared(), vec![OrderChange::CasualtyOrder(None)]].concat(),
        OrdersTap::Set => values.iter().filter_map(change).collect(),
    }
}

pub fn typed(fast_play: Option<bool>, casualty_order: Option<&str>) -> Result<Vec<OrderChange>, Refusal> {
    let mut changes = match fast_play {
        Some(true) => OrderChange::fast_play(),
        Some(false) => cleared(),
        None => Vec::new(),
    };
    if let Some(list) = casualty_order {
        changes.push(OrderChange::Set(Order::Casualties, Setting::Own));
        changes.push(OrderChange::CasualtyOrder(Some(read_army(list)?.iter().unique().join(", "))));
    }
    Ok(changes)
}

/// `22-7` or `22:00 to 07:00`. `off` gives two equal hours.
pub fn read_hours(typed: &str) -> Result<(u8, u8), Refusal> {
    let words = text::words(&typed.replace(":00", ""));
    let hours = words.iter().filter(|word| *word != "to").map(|word| word.parse::<u8>().ok()).collect_vec();
    match hours[..] {
        [Some(from @ ..=24), Some(until @ ..=24)] => Ok((from % 24, until % 24)),
        _ if ["off", "none", "no"].contains(&words.concat().as_str()) => Ok((0, 0)),
        _ => {
            Err(Refusal::new("Write quiet hours as two whole hours of the 24-hour clock, such as 22-7, or write off."))
        }
    }
}
