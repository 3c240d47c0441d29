//! One interaction: who made it and where, and the ways to do its work.

use std::sync::Arc;

use poise::serenity_prelude::{
    self as serenity, AuthorizingIntegrationOwner, AuthorizingIntegrationOwners, ChannelType, CommandInteraction,
    ComponentInteraction, InteractionContext, InteractionId, Member, MessageFlags, ModalInteraction, PartialChannel,
    Permissions,
};

use super::bot::Bot;
use super::guards::{MOST_QUEUED, Queue};
use super::lanes::run_at_once;
use crate::chat::{self, Pressed, Reply, errors};
use crate::dragon_dice::aid::Rolling;
use crate::league::Leagues;
use crate::library::{Library, Result};
use crate::store::{ChannelId, GuildId, LetterId, MessageId, RequestId, TableId, UserId};
use crate::table::{Accepted, Actor, Address, Control, Entropy, Request, Tables};

const MODERATING: Permissions = Permissions::ADMINISTRATOR
    .union(Permissions::MANAGE_GUILD)
    .union(Permissions::MANAGE_CHANNELS)
    .union(Permissions::MANAGE_MESSAGES);

#[derive(Clone)]
pub(super) struct Exchange {
    pub bot: Arc<Bot>,
    pub id: InteractionId,
    pub token: String,
    pub actor: Actor,
    pub pressed: Pressed,
    /// The message that was pressed.
    pub source: Option<MessageId>,
    /// The bot's own, in this channel.
    permissions: Permissions,
    pub venue: Venue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Venue {
    Channel,
    Thread,
    /// A direct message with the bot.
    Direct,
    /// Only the user has installed the app, and it can do no more than reply.
    Elsewhere,
}

/// A reply, and the table whose letters should now go out.
pub(super) struct Handled {
    pub reply: Reply,
    pub table: Option<TableId>,
    /// The one that this request made.
    pub letter: Option<LetterId>,
}

impl From<Reply> for Handled {
    fn from(reply: Reply) -> Self {
        Self { reply, table: None, letter: None }
    }
}

impl Handled {
    pub fn after(accepted: Option<&Accepted>, reply: Reply) -> Self {
        let (table, letter) = (accepted.map(|done| done.table.id()), accepted.and_then(|done| done.letter));
        Self { reply, table, letter }
    }
}

/// All but the first are rationed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    Quick,
    /// It is quick, but it writes much, or its reply is a picture or a file.
    Rationed,
    Odds,
    Files,
    Long,
}

impl Cost {
    /// Sharing out a roll against a dragon is a search, and so is finding what magic can buy.
    pub fn of_roll(rolling: Rolling) -> Self {
        if matches!(rolling, Rolling::Dragon | Rolling::Magic) { Self::Odds } else { Self::Quick }
    }
}

/// serenity's three kinds of interaction have these fields, and no type in common.
macro_rules! exchange {
    ($bot:expr, $it:expr, $member:expr) => {{
        let member: Option<&Member> = $member;
        let actor = Actor {
            user: UserId($it.user.id.into()),
            name: member.and_then(|member| member.nick.as_deref()).unwrap_or($it.user.display_name()).to_owned(),
            guild: GuildId($it.guild_id.map_or(0, Into::into)),
            channel: ChannelId($it.channel_id.into()),
            is_moderator: member.and_then(|member| member.permissions).is_some_and(|own| own.intersects(MODERATING)),
            is_tapping: false,
            request: RequestId($it.id.into()),
            entropy: Entropy::of(RequestId($it.id.into()), $bot.test_seed.as_deref()),
        };
        Exchange {
            venue: Venue::of(actor.guild, $it.channel.as_ref()),
            bot: $bot.clone(),
            id: $it.id,
            token: $it.token.clone(),
            actor,
            pressed: Pressed::Nothing,
            source: None,
            permissions: $it.app_permissions.unwrap_or(Permissions::all()),
        }
    }};
}

impl Venue {
    fn of(guild: GuildId, channel: Option<&PartialChannel>) -> Self {
        if guild == GuildId::NONE {
            Self::Direct
        } else if channel.is_some_and(is_thread) {
            Self::Thread
        } else {
            Self::Channel
        }
    }
}

fn is_thread(channel: &PartialChannel) -> bool {
    matches!(channel.kind, ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread)
}

impl Exchange {
    pub fn of_command(bot: &Arc<Bot>, command: &CommandInteraction) -> Self {
        exchange!(bot, command, command.member.as_deref())
            .installed(command.context, &command.authorizing_integration_owners)
    }

    pub fn of_press(bot: &Arc<Bot>, press: &ComponentInteraction) -> Self {
        exchange!(bot, press, press.member.as_ref())
            .on(Some(&press.message))
            .installed(press.context, &press.authorizing_integration_owners)
    }

    pub fn of_form(bot: &Arc<Bot>, form: &ModalInteraction) -> Self {
        exchange!(bot, form, form.member.as_ref()).on(form.message.as_deref())
    }

    /// serenity does not give these for a form.
    fn installed(self, context: Option<InteractionContext>, installs: &AuthorizingIntegrationOwners) -> Self {
        let is_users_only = matches!(installs.0[..], [AuthorizingIntegrationOwner::UserInstall(_)]);
        if is_users_only && context != Some(InteractionContext::BotDm) {
            Self { venue: Venue::Elsewhere, ..self }
        } else {
            self
        }
    }

    fn on(self, message: Option<&serenity::Message>) -> Self {
        let Some(message) = message else { return self };
        let is_private = message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
        let pressed = if is_private { Pressed::Private } else { Pressed::Public };
        let actor = Actor { is_tapping: true, ..self.actor };
        Self { actor, pressed, source: Some(MessageId(message.id.into())), ..self }
    }

    pub fn library(&self) -> &Library {
        &self.bot.library
    }

    pub fn leagues(&self) -> &Leagues {
        &self.bot.leagues
    }

    pub fn tables(&self) -> &Tables {
        &self.bot.tables
    }

    /// Where the bot is not in the server or cannot see the channel, its permissions there do not count.
    pub fn may_attach_in_public(&self) -> bool {
        self.actor.guild == GuildId::NONE || self.permissions.attach_files() || !self.permissions.view_channel()
    }

    /// A reply works even where the bot may not post, so a table could stall unseen. This names what is missing.
    pub fn may_post(&self) -> Result<()> {
        match self.venue {
            // Discord lists no leave to send there, though none is needed.
            Venue::Direct => Ok(()),
            Venue::Thread => self.require(Permissions::SEND_MESSAGES_IN_THREADS),
            Venue::Channel | Venue::Elsewhere => self.require(Permissions::SEND_MESSAGES),
        }
    }

    /// A thread has its channel's permissions, and the bot could not delete one that it had made in vain.
    pub fn may_open_thread(&self) -> Result<()> {
        if self.venue == Venue::Thread {
            return Err(errors::no_thread().into());
        }
        self.require(Permissions::CREATE_PUBLIC_THREADS | Permissions::SEND_MESSAGES_IN_THREADS)
    }

    /// A league posts in its channel, and opens threads there.
    pub fn may_hold_league(&self) -> Result<()> {
        if self.venue == Venue::Thread {
            return Err(errors::league_in_thread().into());
        }
        self.may_post()?;
        self.may_open_thread()
    }

    fn require(&self, needed: Permissions) -> Result<()> {
        let missing = (Permissions::VIEW_CHANNEL | needed | Permissions::EMBED_LINKS) - self.permissions;
        if missing.is_empty() || self.permissions.administrator() {
            return Ok(());
        }
        Err(errors::missing_permissions(&missing.get_permission_names()).into())
    }

    pub fn present(&self, accepted: &Accepted) -> Handled {
        Handled::after(Some(accepted), chat::table::reply(accepted, self.pressed))
    }

    pub fn submit(&self, address: Address, request: &Request) -> Result<Handled> {
        let may_post = self.may_post();
        // Whatever makes this fail is met, and told, by the request itself.
        let _ = self.tables().note_channel(&self.actor, may_post.is_ok());
        match request {
            Request::Manage { control: Some(Control::Claim | Control::FreeSeat), .. } => may_post?,
            // These work where the bot may not post, which is how a player finds out what is wrong.
            Request::ShowBoard
            | Request::ShowLog(_)
            | Request::ShowDetails { .. }
            | Request::Manage { .. }
            | Request::AskToEnd => {}
            _ => may_post?,
        }
        if !matches!(request, Request::AskToEnd | Request::End) {
            return Ok(self.present(&self.tables().submit(address, &self.actor, request)?));
        }
        Ok(match self.tables().submit_or_close(address, &self.actor, request)? {
            Some(accepted) => self.present(&accepted),
            None => chat::table::closed_as_damaged().into(),
        })
    }

    /// Does work off the async threads, when the user's earlier work is done.
    pub async fn run<T: Send + 'static>(
        &self,
        cost: Cost,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Bot { guards, lanes, .. } = &*self.bot;
        let (queue, lane) = match cost {
            Cost::Quick | Cost::Rationed => (Queue::Quick, None),
            Cost::Odds => (Queue::Costly, Some(&lanes.odds)),
            Cost::Files => (Queue::Costly, Some(&lanes.files)),
            Cost::Long => (Queue::Costly, Some(&lanes.long)),
        };
        if cost != Cost::Quick {
            guards.spend(self.actor.user).map_err(errors::rationed)?;
        }
        let _turn = guards.turn(self.actor.user, queue).await.ok_or_else(|| errors::too_many_at_once(MOST_QUEUED))?;
        let exchange = self.clone();
        let job = move || work(&exchange);
        match lane {
            Some(lane) => {
                let _place = lane.place_in_line().ok_or_else(errors::busy)?;
                lane.run(job).await?
            }
            None => run_at_once(job).await?,
        }
    }
}
