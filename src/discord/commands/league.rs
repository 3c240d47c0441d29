//! `/league`, and a league's buttons. What they lead to in the channel goes out as the league's errands.

use poise::serenity_prelude::User;

use super::advice::forces;
use super::options::{Cover, Formats, Rules, Score, hours, id_of, person};
use super::serving::{Context, Served, SlashCommand, reply};
use crate::chat::button::LeagueTap;
use crate::chat::{self, Message, Reply};
use crate::discord::exchange::{Cost, Exchange};
use crate::game::Refusal;
use crate::league::{Decree, LeagueAddress, LeaguePlan};
use crate::library::Result;
use crate::store::LeagueId;

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![league()]
}

fn answered(exchange: &Exchange, message: Message) -> Reply {
    exchange.bot.alarm.notify_one();
    Reply::in_private(message, exchange.pressed)
}

async fn in_private(context: Context<'_>, work: impl FnOnce(&Exchange) -> Result<Message> + Send + 'static) -> Served {
    reply(context, Cost::Rationed, |exchange| Ok(answered(exchange, work(exchange)?))).await
}

fn enter(exchange: &Exchange, address: LeagueAddress, roster: Option<&str>) -> Result<Message> {
    Ok(chat::league::entered(&exchange.leagues().join(&exchange.actor, address, roster)?, exchange.actor.user))
}

fn quit(exchange: &Exchange, address: LeagueAddress, is_sure: bool) -> Result<Message> {
    let (id, league) = exchange.leagues().leave(&exchange.actor, address, is_sure)?;
    Ok(chat::league::left(id, &league, exchange.actor.user))
}

fn decree(exchange: &Exchange, address: LeagueAddress, decree: &Decree) -> Result<Message> {
    let (_, league) = exchange.leagues().manage(&exchange.actor, address, decree)?;
    Ok(chat::league::decreed(&league, decree))
}

/// `picked` is what was picked, if it is a list.
pub(super) async fn press(exchange: &Exchange, league: LeagueId, tap: LeagueTap, picked: String) -> Result<Reply> {
    let work = move |exchange: &Exchange| {
        let address = LeagueAddress::League(league);
        let message = match tap {
            LeagueTap::Join => enter(exchange, address, None)?,
            LeagueTap::Force => enter(exchange, address, Some(&picked))?,
            LeagueTap::Leave | LeagueTap::Quit => quit(exchange, address, tap == LeagueTap::Quit)?,
            LeagueTap::Start => decree(exchange, address, &Decree::Start)?,
            LeagueTap::Close => decree(exchange, address, &Decree::Close)?,
            LeagueTap::Games | LeagueTap::Divisions => {
                let overview = exchange.leagues().overview(&exchange.actor, address)?;
                chat::league::division(&overview, exchange.actor.user, picked.parse().ok())
            }
        };
        Ok(answered(exchange, message))
    };
    exchange.run(Cost::Rationed, work).await
}

/// A round-robin league, with divisions, seasons and standings
#[poise::command(slash_command, subcommands("create", "join", "leave", "start", "standings", "manage"))]
#[expect(clippy::unused_async, reason = "poise awaits it")]
async fn league(_: Context<'_>) -> Served {
    Ok(())
}

/// Open a league in this channel, with you as its organiser
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
async fn create(
    context: Context<'_>,
    #[description = "What it is called"]
    #[max_length = 40]
    name: String,
    #[description = "Limits on the forces. Most formats are 36 health"] format: Option<Formats>,
    #[description = "The rule set, if not this server's usual one"] rules: Option<Rules>,
    #[description = "Health of each force, if not 24 or the format's"]
    #[min = 12]
    #[max = 120]
    size: Option<u16>,
    #[description = "Judge each game after this many turns for each player"]
    #[min = 1]
    #[max = 200]
    turns: Option<u16>,
    #[description = "Hours that each turn adds to a player's bank of time, if not 24"]
    #[min = 1]
    #[max = 168]
    deadline: Option<u16>,
    #[description = "How long a season lasts, if not 56 days"]
    #[min = 7]
    #[max = 365]
    days: Option<u16>,
    #[description = "Who takes a drop-out's place, if not a substitute"] dropouts: Option<Cover>,
) -> Served {
    let (format, edition, drop_outs) = (format.map(Into::into), rules.map(Into::into), dropouts.map(Into::into));
    let plan = LeaguePlan { name, format, edition, size, turns, each_turn: deadline.map(hours), days, drop_outs };
    in_private(context, move |exchange| {
        exchange.may_hold_league()?;
        Ok(chat::league::created(&exchange.leagues().create(&exchange.actor, &plan)?))
    })
    .await
}

/// Join this channel's league, or change your force
#[poise::command(slash_command)]
async fn join(
    context: Context<'_>,
    #[description = "Your saved roster or a starter. Leave it out to be given a starter"]
    #[autocomplete = "forces"]
    roster: Option<String>,
) -> Served {
    in_private(context, move |exchange| enter(exchange, LeagueAddress::Here, roster.as_deref())).await
}

/// Leave this channel's league
#[poise::command(slash_command)]
async fn leave(context: Context<'_>) -> Served {
    in_private(context, |exchange| quit(exchange, LeagueAddress::Here, false)).await
}

/// Organiser: start the next season, and open all its games
#[poise::command(slash_command)]
async fn start(context: Context<'_>) -> Served {
    in_private(context, |exchange| decree(exchange, LeagueAddress::Here, &Decree::Start)).await
}

/// The standings, and who is waited for
#[poise::command(slash_command)]
async fn standings(context: Context<'_>) -> Served {
    in_private(context, |exchange| {
        Ok(chat::league::standings(&exchange.leagues().overview(&exchange.actor, LeagueAddress::Here)?))
    })
    .await
}

#[derive(Clone, Copy, PartialEq, Eq, poise::ChoiceParameter)]
enum Measure {
    #[name = "remove"]
    Remove,
    #[name = "readmit"]
    Readmit,
    #[name = "hand over"]
    HandOver,
    #[name = "close"]
    Close,
}

/// Organiser: correct a result, remove a player, put the last day off, or close the league
#[poise::command(slash_command)]
async fn manage(
    context: Context<'_>,
    #[description = "Leave everything out to see the league's terms"] action: Option<Measure>,
    #[description = "Whom to remove, readmit or hand over to, or whose result to correct"] player: Option<User>,
    #[description = "To correct a result: the other player"] against: Option<User>,
    #[description = "To correct a result: how the first player did"] result: Option<Score>,
    #[description = "Put the season's last day off by so many"]
    #[min = 1]
    #[max = 180]
    days: Option<u16>,
    #[description = "Who takes a drop-out's place from now on"] dropouts: Option<Cover>,
) -> Served {
    let heir = player.as_ref().filter(|user| !user.bot).map(|user| person(context, user));
    in_private(context, move |exchange| {
        let wanted = match (action, &player, &against, result, days, dropouts) {
            (None, Some(player), Some(against), Some(result), None, None) => {
                Decree::Correct { player: id_of(player), against: id_of(against), result: result.into() }
            }
            (Some(Measure::Remove), Some(player), None, None, None, None) => Decree::Remove(id_of(player)),
            (Some(Measure::Readmit), Some(player), None, None, None, None) => Decree::Readmit(id_of(player)),
            (Some(Measure::HandOver), Some(_), None, None, None, None) => {
                Decree::HandOver(heir.ok_or_else(|| Refusal::new("Only a person can organise a league."))?)
            }
            (None, None, None, None, Some(days), None) => Decree::Extend(days),
            (None, None, None, None, None, Some(cover)) => Decree::DropOuts(cover.into()),
            (None | Some(Measure::Close), None, None, None, None, None) => {
                let overview = exchange.leagues().overview(&exchange.actor, LeagueAddress::Here)?;
                if action.is_none() {
                    return Ok(chat::league::panel(&overview.league));
                }
                overview.league.require_manager(&exchange.actor)?;
                return Ok(chat::league::confirm_closing(overview.id(), &overview.league));
            }
            _ => return Err(chat::league::not_one_measure().into()),
        };
        decree(exchange, LeagueAddress::Here, &wanted)
    })
    .await
}
