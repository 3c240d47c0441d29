//! The slash commands and buttons. Each hands its request down, and its reply back.
//!
//! A command's doc comment is its description.

mod adventure;
mod advice;
mod armies;
mod clashes;
mod dungeon;
mod flagon;
mod help;
mod league;
mod learn;
mod lookup;
mod mends;
mod options;
mod orders;
mod play;
mod record;
mod review;
mod rolls;
mod rosters;
mod serving;
mod setup;
mod table;

use std::convert::Infallible;
use std::sync::Arc;

use poise::FrameworkError;
use poise::serenity_prelude::{
    ActionRowComponent, ComponentInteractionDataKind, FullEvent, InstallationContext as Install, Interaction,
    InteractionContext as Place,
};

use super::bot::Bot;
use super::exchange::{Exchange, Handled};
use super::replies;
use crate::chat::button::{ButtonId, RosterTap, RosterTool};
use crate::chat::force_taps::ForceTool;
use crate::chat::{self, errors};
use crate::library::{ArmyAt, Declined, Result};
use serving::{Served, SlashCommand};

/// Discord refuses the whole list if it names an install that the application has turned off.
pub(super) fn all(has_user_install: bool) -> Vec<SlashCommand> {
    let placed = |families: Vec<Vec<SlashCommand>>, installs: Vec<Install>, places: Vec<Place>| {
        families.into_iter().flatten().map(move |command| SlashCommand {
            install_context: Some(installs.clone()),
            interaction_context: Some(places.clone()),
            ..command
        })
    };
    // The game that follows /learn can be in a direct message.
    let at_tables = vec![play::commands(), table::commands(), review::commands()];
    let in_servers =
        vec![setup::commands(), league::commands(), record::commands(), dungeon::commands(), flagon::commands()];
    let anywhere = vec![
        rolls::commands(),
        armies::commands(),
        lookup::commands(),
        rosters::commands(),
        orders::commands(),
        learn::commands(),
        help::commands(),
    ];
    let (mut installs, mut places) = (vec![Install::Guild], vec![Place::Guild, Place::BotDm]);
    if has_user_install {
        installs.push(Install::User);
        places.push(Place::PrivateChannel);
    }
    placed(in_servers, vec![Install::Guild], vec![Place::Guild])
        .chain(placed(at_tables, vec![Install::Guild], vec![Place::Guild, Place::BotDm]))
        .chain(placed(anywhere, installs, places))
        .collect()
}

pub(super) async fn on_event(bot: &Arc<Bot>, event: &FullEvent) -> Served {
    let (exchange, id, values) = match event {
        FullEvent::InteractionCreate { interaction: Interaction::Component(press) } => {
            let values = match &press.data.kind {
                ComponentInteractionDataKind::StringSelect { values } => values.clone(),
                _ => Vec::new(),
            };
            (Exchange::of_press(bot, press), &press.data.custom_id, values)
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => {
            let typed = |input: &ActionRowComponent| match input {
                ActionRowComponent::InputText(input) => input.value.clone().unwrap_or_default(),
                _ => String::new(),
            };
            let values = form.data.components.iter().flat_map(|row| &row.components).map(typed).collect();
            (Exchange::of_form(bot, form), &form.data.custom_id, values)
        }
        FullEvent::Ready { .. } | FullEvent::Resume { .. } => {
            bot.alarm.notify_one();
            return Ok(());
        }
        _ => return Ok(()),
    };
    replies::serve(exchange, |exchange| press(exchange, ButtonId::parse(id), values)).await;
    Ok(())
}

/// `values` holds what was ticked in a list, or typed in a form.
async fn press(exchange: Exchange, id: Option<ButtonId>, values: Vec<String>) -> Result<Handled> {
    let value = values.first().cloned().unwrap_or_default();
    let reply = match id.ok_or(Declined::Stale)? {
        ButtonId::Table(id, tap) => return table::press(&exchange, id, tap, values).await,
        ButtonId::Orders(scope, tap) => return orders::press(&exchange, scope, tap, &values).await,
        ButtonId::Roll { request, rolling, recount } => rolls::press(&exchange, request, rolling, recount).await,
        ButtonId::Force(at, tool, argument) => {
            armies::press(&exchange, at, chat::force::wish(at, tool, &argument, &values)).await
        }
        ButtonId::Army { army, version, tap } => {
            let at = ArmyAt { force: army, version, place: None };
            armies::press(&exchange, at, chat::force::wish_of_format_1(at, tap, &value)).await
        }
        ButtonId::Armies { .. } => {
            armies::press(
                &exchange,
                ArmyAt::default(),
                chat::force::wish(ArmyAt::default(), ForceTool::Open, "", &values),
            )
            .await
        }
        ButtonId::Clash { clash, step, code } => {
            clashes::answer(&exchange, clash, step, code.map_or(values, |code| vec![code])).await
        }
        ButtonId::Meet(challenge, tap) => clashes::meet(&exchange, challenge, tap, &value).await,
        ButtonId::Mend { offers, number } => mends::press(&exchange, offers, number.or(value.parse().ok())).await,
        ButtonId::Look { key, switch } => lookup::press(&exchange, &key, switch).await,
        ButtonId::Links { .. } => lookup::press(&exchange, &value, None).await,
        ButtonId::Roster(roster, RosterTap::Tool(RosterTool::Play)) => {
            return setup::open_with(&exchange, roster).await;
        }
        ButtonId::Collection { saves } => advice::press(&exchange, saves.then_some(value)).await,
        ButtonId::Roster(roster, tap) => rosters::press(&exchange, roster, tap, values).await,
        ButtonId::Starter(name) => rosters::save_starter(&exchange, name).await,
        ButtonId::NewRoster => rosters::save_form(&exchange, None, values).await,
        ButtonId::Pool { pool, kind, count, tap } => dungeon::press(&exchange, pool, kind, count, tap, value).await,
        ButtonId::Help(topic) => Ok(chat::help::help(topic, None, exchange.actor.user, &exchange.bot.host)),
        ButtonId::Review(table, tap) => review::press(&exchange, table, tap).await,
        ButtonId::Squad(table) => return setup::pick_from_squad(&exchange, table, values).await,
        ButtonId::League(league, tap) => league::press(&exchange, league, tap, value).await,
        ButtonId::Learn(tap) => return learn::press(&exchange, tap, value).await,
        ButtonId::Adventure(tap) => return adventure::press(&exchange, tap, values).await,
        ButtonId::Rating(wants) => record::press(&exchange, wants).await,
        ButtonId::Data(tap) => help::press(&exchange, tap).await,
    };
    reply.map(Handled::from)
}

/// Commands answer for themselves, so this sees only what poise could not hand to one.
pub(super) async fn on_error(error: FrameworkError<'_, Arc<Bot>, Infallible>) {
    let Some(poise::Context::Application(context)) = error.ctx() else {
        return tracing::warn!("an interaction fitted no command");
    };
    tracing::warn!(command = %context.command().name, "a command could not be read");
    let Ok(()) = serving::serve(context, |_| async { Err(errors::unreadable_command().into()) }).await;
}
