//! `/table`, and a table's buttons.

use poise::serenity_prelude::User;

use super::options::{Often, Rules, Strength, hours};
use super::play::export_log;
use super::serving::{Context, Served, SlashCommand, reply, submit};
use crate::chat::button::Tap;
use crate::chat::table::Wish;
use crate::chat::{self, Reply};
use crate::discord::exchange::{Cost, Exchange, Handled};
use crate::dragon_dice::Edition;
use crate::library::Result;
use crate::store::{TableId, UserId};
use crate::table::{Accepted, Address, Control, Denial, Newcomer, OptionChanges, Request};

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![table()]
}

pub(super) async fn press(exchange: &Exchange, table: TableId, tap: Tap, ticked: Vec<String>) -> Result<Handled> {
    let address = Address::Table(table);
    match chat::table::wish(tap, ticked) {
        Wish::Request(request) => {
            let cost = match request {
                Request::Manage { control: Some(Control::ExportPosition), .. } => Cost::Rationed,
                Request::Hint(_) | Request::FollowHint(_) => Cost::Odds,
                _ => Cost::Quick,
            };
            exchange.run(cost, move |exchange| exchange.submit(address, &request)).await
        }
        Wish::ExportLog => exchange.run(Cost::Long, move |exchange| export_log(exchange, address)).await,
        Wish::Inspect(picked) => {
            exchange.run(Cost::Rationed, move |exchange| inspect(exchange, address, picked.as_deref())).await
        }
        // The message that ended the last game keeps its buttons.
        Wish::Rematch => {
            let accepted = exchange.run(Cost::Quick, rematch).await?;
            Ok(Handled::after(Some(&accepted), Reply::private("A new table is open.")))
        }
        Wish::Nothing => Ok(Reply::update("Nothing has changed.").into()),
    }
}

fn inspect(exchange: &Exchange, address: Address, picked: Option<&str>) -> Result<Handled> {
    let table = exchange.tables().look(address, exchange.actor.channel)?.ok_or(Denial::NoTable)?;
    Ok(chat::table::inspect(&table, exchange.actor.user, picked).into())
}

fn rematch(exchange: &Exchange) -> Result<Accepted> {
    exchange.may_post()?;
    Ok(exchange.tables().rematch(&exchange.actor)?)
}

fn list(exchange: &Exchange) -> Result<Reply> {
    Ok(chat::table::games_here(&exchange.tables().list_in(exchange.actor.guild, exchange.actor.user)?))
}

fn newcomer(with: Option<User>, computer: Option<Strength>) -> Newcomer {
    match (with, computer) {
        (Some(user), _) => Newcomer::person(UserId(user.id.into()), user.display_name()),
        (None, Some(level)) => Newcomer::Computer(level.into()),
        (None, None) => Newcomer::Anyone,
    }
}

#[derive(Clone, Copy, poise::ChoiceParameter)]
enum Action {
    #[name = "pause"]
    Pause,
    #[name = "resume"]
    Resume,
    #[name = "end"]
    End,
    #[name = "rematch"]
    Rematch,
    #[name = "replace"]
    Replace,
    #[name = "claim"]
    Claim,
    #[name = "free seat"]
    FreeSeat,
    #[name = "leave"]
    Leave,
    #[name = "list"]
    List,
    #[name = "scenario"]
    Scenario,
}

/// Pause, end, replace a player, change settings, or claim a game from a silent player
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
async fn table(
    context: Context<'_>,
    #[description = "Leave it out to see the table's settings"] action: Option<Action>,
    #[description = "To replace: who leaves"] player: Option<User>,
    #[description = "To replace: who the seat is kept for"] with: Option<User>,
    #[description = "To replace: the computer takes the seat, at this level"] computer: Option<Strength>,
    #[description = "With everyone's consent. Such as: frontier: 5; A dead to A at frontier: 2 Thug"]
    #[max_length = 300]
    correct: Option<String>,
    #[description = "Hours until a player is reminded. 0 is never"]
    #[max = 720]
    remind: Option<u16>,
    #[description = "Hours until the bot answers for a player. 0 is never"]
    #[max = 720]
    deadline: Option<u16>,
    #[description = "How often pictures are posted"] pictures: Option<Often>,
    #[description = "Allow the Hint button"] hints: Option<bool>,
    #[description = "Moderators: the rule set that /setup uses on this server"] server_rules: Option<Rules>,
) -> Served {
    if let Some(edition) = server_rules.map(Edition::from) {
        return reply(context, Cost::Quick, move |exchange| {
            exchange.library().set_server_edition(&exchange.actor, edition)?;
            Ok(Reply::private(format!("New tables on this server now use the {edition} rules.")))
        })
        .await;
    }
    let control = match (action, player) {
        (Some(Action::List), _) => return reply(context, Cost::Quick, list).await,
        (Some(Action::Rematch), _) => {
            return reply(context, Cost::Quick, |exchange| Ok(exchange.present(&rematch(exchange)?))).await;
        }
        (Some(Action::End), _) => return submit(context, Address::Here, Request::AskToEnd).await,
        (Some(Action::Replace) | None, Some(player)) => {
            Some(Control::Replace { user: UserId(player.id.into()), with: newcomer(with, computer) })
        }
        (Some(Action::Replace), None) => {
            return reply(context, Cost::Quick, |_| {
                Ok(Reply::private(
                    "Say who leaves, with the player option. For a seat that is free already, tap Seat the computer.",
                ))
            })
            .await;
        }
        (Some(Action::Pause), _) => Some(Control::Pause),
        (Some(Action::Resume), _) => Some(Control::Resume),
        (Some(Action::Claim), _) => Some(Control::Claim),
        (Some(Action::FreeSeat), _) => Some(Control::FreeSeat),
        (Some(Action::Leave), _) => Some(Control::Leave),
        (Some(Action::Scenario), _) => Some(Control::ExportPosition),
        (None, None) => correct.map(Control::Correct),
    };
    let options = OptionChanges {
        remind_after: remind.map(hours),
        deadline: deadline.map(hours),
        pictures: pictures.map(Into::into),
        hints,
    };
    submit(context, Address::Here, Request::Manage { options, control }).await
}
