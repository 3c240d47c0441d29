//! `/table`.

use poise::serenity_prelude::User;

use super::options::{Often, Rules, Strength};
use super::*;
use crate::dragon_dice::Edition;
use crate::table::{Control, Message, Options, save_setting, time};

pub(super) fn commands() -> Vec<Command> {
    vec![table()]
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
) -> Outcome {
    serve(context, move |bot, exchange| {
        let (tables, caller) = (&bot.tables, &exchange.caller);
        if let Some(edition) = server_rules.map(Edition::from) {
            if !caller.is_moderator {
                return refuse("Only a moderator can set the server's rule set.");
            }
            tables.store.transact(|tx| save_setting(tx, caller.guild, options::SERVER_RULES, &edition))?;
            return Ok(Reply::Private(Message::plain(format!(
                "New tables on this server now use the {edition} rules."
            )))
            .into());
        }
        let control = match (action, correct, player) {
            (Some(Action::List), ..) => return tables.games_in(caller).map(Into::into),
            (Some(Action::Rematch), ..) => return exchange.may_post().and_then(|()| tables.rematch(caller)),
            (Some(Action::End), ..) => return tables.ask_to_end(caller),
            (Some(Action::Replace) | None, _, Some(player)) => {
                let with = with.map(|user| (user.id.into(), user.display_name().to_owned()));
                Some(Control::Replace { user: player.id.into(), with, computer: computer.map(Into::into) })
            }
            (Some(Action::Replace), ..) => return refuse("Say who leaves, with the player option."),
            (Some(Action::Pause), ..) => Some(Control::Pause),
            (Some(Action::Resume), ..) => Some(Control::Resume),
            (Some(Action::Claim), ..) => Some(Control::Claim),
            (Some(Action::FreeSeat), ..) => Some(Control::FreeSeat),
            (Some(Action::Leave), ..) => Some(Control::Leave),
            (Some(Action::Scenario), ..) => Some(Control::Scenario),
            (None, change, None) => change.map(Control::Correct),
        };
        tables.here(caller, |table| {
            let (old, hours) = (table.options(), |hours: u16| i64::from(hours) * time::HOUR);
            let options = Options {
                remind_after: remind.map_or(old.remind_after, hours),
                deadline: deadline.map_or(old.deadline, hours),
                pictures: pictures.map_or(old.pictures, Into::into),
                hints: hints.unwrap_or(old.hints),
            };
            let changed = (options != old).then(|| table.control(Control::Options(options))).transpose()?;
            control.map_or(Ok(changed), |control| table.control(control).map(Some))?.map_or_else(|| table.panel(), Ok)
        })
    })
    .await
}
