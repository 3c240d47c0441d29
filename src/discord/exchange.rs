//! One interaction, from its arrival to its reply. Every command and component takes this one path.

use std::sync::Arc;
use std::time::{Duration, Instant};

use poise::serenity_prelude::{
    ChannelId, ChannelType, CommandInteraction, ComponentInteraction, GuildId, InteractionId, Member, MessageFlags,
    ModalInteraction, PartialChannel, Permissions, User,
};
use serde_json::{Value, json};

use super::Bot;
use super::delivery::{self, attempt};
use super::render::{self, Part};
use crate::game::text;
use crate::table::{Caller, Error, Handled, Message, Pressed, Reply, Result, TableId, refuse};

/// Discord wants a first response within three seconds.
const DEFER_AFTER: Duration = Duration::from_millis(2000);
const EPHEMERAL: u64 = 1 << 6;
const WENT_WRONG: &str = "Something went wrong on my side, so nothing has changed. The cause is logged for the bot's host. If a table is stuck, try another choice or /undo, or close it with /table action:end.";

/// Discord's numbers for the kinds of first response.
#[derive(Clone, Copy, PartialEq)]
enum Response {
    Message = 4,
    Thinking = 5,
    Wait = 6,
    Update = 7,
    Form = 9,
}

#[derive(Clone)]
pub(super) struct Exchange {
    id: InteractionId,
    token: String,
    pub caller: Caller,
    /// The message that was pressed, and its text.
    source: Option<(i64, String)>,
    permissions: Permissions,
    in_thread: bool,
}

impl Exchange {
    fn new(
        id: InteractionId,
        token: &str,
        (user, member): (&User, Option<&Member>),
        (guild, channel): (Option<GuildId>, ChannelId),
        permissions: Option<Permissions>,
        place: Option<&PartialChannel>,
    ) -> Self {
        let moderates = Permissions::ADMINISTRATOR
            | Permissions::MANAGE_GUILD
            | Permissions::MANAGE_CHANNELS
            | Permissions::MANAGE_MESSAGES;
        let caller = Caller {
            user: user.id.into(),
            name: member.and_then(|member| member.nick.clone()).unwrap_or_else(|| user.display_name().to_owned()),
            guild: guild.map_or(0, Into::into),
            channel: channel.into(),
            is_moderator: member.and_then(|member| member.permissions).is_some_and(|own| own.intersects(moderates)),
            request: id.get(),
            pressed: None,
        };
        let in_thread = place.is_some_and(|place| {
            matches!(place.kind, ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread)
        });
        Self {
            id,
            token: token.to_owned(),
            caller,
            source: None,
            permissions: permissions.unwrap_or(Permissions::all()),
            in_thread,
        }
    }

    fn on(mut self, message: Option<&poise::serenity_prelude::Message>) -> Self {
        let is_private = |flags: MessageFlags| flags.contains(MessageFlags::EPHEMERAL);
        self.caller.pressed = message
            .map(|message| if message.flags.is_some_and(is_private) { Pressed::Private } else { Pressed::Public });
        self.source = message.map(|message| (message.id.into(), message.content.clone()));
        self
    }

    pub fn of_command(it: &CommandInteraction) -> Self {
        Self::new(
            it.id,
            &it.token,
            (&it.user, it.member.as_deref()),
            (it.guild_id, it.channel_id),
            it.app_permissions,
            it.channel.as_ref(),
        )
    }

    pub fn of_press(it: &ComponentInteraction) -> Self {
        Self::new(
            it.id,
            &it.token,
            (&it.user, it.member.as_ref()),
            (it.guild_id, it.channel_id),
            it.app_permissions,
            it.channel.as_ref(),
        )
        .on(Some(&it.message))
    }

    pub fn of_form(it: &ModalInteraction) -> Self {
        Self::new(
            it.id,
            &it.token,
            (&it.user, it.member.as_ref()),
            (it.guild_id, it.channel_id),
            it.app_permissions,
            it.channel.as_ref(),
        )
        .on(it.message.as_deref())
    }

    /// A reply works even where the bot may not post, so a table could stall unseen. This names what is missing.
    pub fn may_post(&self) -> Result<()> {
        let send = if self.in_thread {
            (Permissions::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads")
        } else {
            (Permissions::SEND_MESSAGES, "Send Messages")
        };
        let needed = [(Permissions::VIEW_CHANNEL, "View Channel"), send, (Permissions::EMBED_LINKS, "Embed Links")];
        let missing: Vec<&str> = needed
            .into_iter()
            .filter(|(needed, _)| !self.permissions.contains(*needed))
            .map(|(_, name)| name)
            .collect();
        if missing.is_empty() || self.permissions.administrator() {
            return Ok(());
        }
        refuse(format!(
            "I need the permission {} in this channel. Ask a moderator to grant it, then try again. Nothing is lost.",
            text::listed(missing, "and")
        ))
    }

    async fn first(&self, bot: &Bot, response: Response, data: &Value, part: Option<&Part>) -> bool {
        let body = json!({ "type": response as u8, "data": data });
        for pause in [200, 600, 0] {
            match attempt(bot.http.create_interaction_response(
                self.id,
                &self.token,
                &body,
                part.map(|part| part.files.clone()).unwrap_or_default(),
            ))
            .await
            {
                Ok(()) => return true,
                // An earlier try got through after all.
                Err(failure) if failure.code == 40060 => return true,
                Err(failure) if failure.may_pass() && pause > 0 => {
                    tokio::time::sleep(Duration::from_millis(pause)).await
                }
                Err(failure) => {
                    tracing::warn!(%failure, "a reply was not delivered");
                    break;
                }
            }
        }
        false
    }

    /// Changes the pressed message, or fills in the one that is thinking.
    async fn amend(&self, bot: &Bot, deferred: bool, data: &Value, part: Option<&Part>) -> bool {
        if !deferred {
            return self.first(bot, Response::Update, data, part).await;
        }
        attempt(bot.http.edit_original_interaction_response(
            &self.token,
            data,
            part.map(|part| part.files.clone()).unwrap_or_default(),
        ))
        .await
        .is_ok()
    }

    async fn say(&self, bot: &Bot, deferred: bool, message: Message, response: Response, is_private: bool) {
        let may_attach =
            is_private || self.caller.guild == 0 || self.permissions.attach_files() || !self.permissions.view_channel();
        let parts = if message.pictures.is_empty() {
            render::parts(&message, false)
        } else {
            delivery::drawn(bot, message, may_attach).await
        };
        for (n, part) in parts.iter().enumerate() {
            let mut body = part.body();
            if is_private && !(n == 0 && response == Response::Update) {
                body["flags"] = EPHEMERAL.into();
            }
            match (n, response) {
                (0, Response::Update) => drop(self.amend(bot, deferred, &body, Some(part)).await),
                (0, _) if !deferred => drop(self.first(bot, response, &body, Some(part)).await),
                _ => drop(attempt(bot.http.create_followup_message(&self.token, &body, part.files.clone())).await),
            }
        }
    }

    async fn reply(&self, bot: &Arc<Bot>, deferred: bool, reply: Reply, table: Option<TableId>) {
        let is_private = self.caller.pressed != Some(Pressed::Public);
        match (reply, &self.source) {
            (Reply::Private(message), _) | (Reply::Update(message), None) => {
                self.say(bot, deferred, message, Response::Message, true).await
            }
            (Reply::Public(message), _) => self.say(bot, deferred, message, Response::Message, false).await,
            (Reply::Update(message), Some(_)) => self.say(bot, deferred, message, Response::Update, is_private).await,
            (Reply::Form(form), _) => drop(self.first(bot, Response::Form, &render::form(&form), None).await),
            (Reply::Done(note), None) => {
                self.say(bot, deferred, Message::plain(format!("✓ {note}")), Response::Message, true).await
            }
            (Reply::Done(note), Some(_)) if is_private => {
                self.say(bot, deferred, Message::plain(format!("✓ {note}")), Response::Update, true).await
            }
            (Reply::Done(_), Some((source, _))) => {
                if self.amend(bot, deferred, &json!({ "components": [] }), None).await {
                    bot.post_office.note_retired(*source);
                }
            }
            (Reply::Continue { message, prompt, letters }, source) => {
                let shown = match source
                    .as_ref()
                    .and_then(|(source, content)| Some((*source, render::continued(content, &message)?)))
                {
                    Some((source, body)) => self.amend(bot, deferred, &body, None).await.then_some(source),
                    None => {
                        self.amend(bot, deferred, &json!({ "components": [] }), None).await;
                        None
                    }
                };
                delivery::settle_in_place(bot, table.unwrap_or(0), prompt, letters, shown).await;
            }
        }
    }

    /// Does the work off the async threads, replies, and posts whatever the work left in the outbox.
    pub async fn serve(self, bot: &Arc<Bot>, work: impl FnOnce(&Bot, &Exchange) -> Result<Handled> + Send + 'static) {
        if !bot.guards.is_new(self.id.get()) {
            return;
        }
        let (_at_work, started) = (bot.at_work.read().await, Instant::now());
        let (shared, exchange) = (bot.clone(), self.clone());
        let mut task = tokio::task::spawn_blocking(move || work(&shared, &exchange));
        let (outcome, deferred) = match tokio::time::timeout(DEFER_AFTER, &mut task).await {
            Ok(outcome) => (outcome, false),
            Err(_) => {
                let (response, data) = if self.source.is_some() {
                    (Response::Wait, Value::Null)
                } else {
                    (Response::Thinking, json!({ "flags": EPHEMERAL }))
                };
                self.first(bot, response, &data, None).await;
                (task.await, true)
            }
        };
        let excuse = |text: &str| Handled::from(Reply::Private(Message::plain(text)));
        let is_fault = !matches!(outcome, Ok(Ok(_) | Err(Error::Refused(_))));
        let Handled { reply, table } = match outcome {
            Ok(Ok(handled)) => handled,
            Ok(Err(Error::Refused(refusal))) => excuse(&refusal.to_string()),
            Ok(Err(fault @ Error::Store(_))) => {
                tracing::error!(%fault, channel = self.caller.channel);
                excuse(
                    "I could not save that, so nothing has changed. Try again in a moment. If it goes on, tell the bot's host: the database may be full or locked.",
                )
            }
            Ok(Err(Error::Damaged(damage))) => {
                tracing::error!(%damage, channel = self.caller.channel);
                Reply::Private(super::commands::damaged(&damage)).into()
            }
            Ok(Err(Error::Fault(fault))) => {
                tracing::error!(%fault, channel = self.caller.channel);
                excuse(WENT_WRONG)
            }
            Err(panic) => {
                tracing::error!(%panic, channel = self.caller.channel);
                excuse(WENT_WRONG)
            }
        };
        self.reply(bot, deferred, reply, table).await;
        bot.metrics.count(started.elapsed(), is_fault);
        if let Some(table) = table {
            delivery::deliver(bot, table).await;
            bot.alarm.notify_one();
        }
    }
}
