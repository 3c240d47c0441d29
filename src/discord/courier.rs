//! Carries one letter to Discord: the edit of the live message, then its posts, then the tidying up.
//!
//! Until a letter is wholly delivered, the stored live message is as it was before. So after a kill the same plan is
//! made again, its edit changes nothing, and its posts have the same nonces.

use std::sync::Arc;

use itertools::Itertools;
use poise::serenity_prelude::{self as serenity, Builder, EditMessage, Nonce};

use super::bot::Bot;
use super::calls::{Failure, Trouble, UNKNOWN_MESSAGE, attempt, deed, snowflake};
use super::render::{self, Part};
use super::sent::Sent;
use crate::chat::table::{Editing, Live, News, Plan};
use crate::chat::{self, Message, Outgoing};
use crate::game::{Fault, Line};
use crate::store::{Letter, LiveRow, MessageId, Posted, Progress, PromptId, Receipts, UserId};

/// Tidying an old message is not worth holding up what follows for long.
const MOST_FAILED_EDITS: u32 = 5;
/// No table has this prompt. A fresh live message is noted under it until the rest of its letter has gone.
const FRESH: PromptId = PromptId(0);

/// What a letter asks for, given the live message.
pub(super) fn plan(bot: &Bot, letter: &Letter, live: Option<&LiveRow>, editing: Editing) -> Result<Plan, Fault> {
    let live: Live = match live.map(|row| serde_json::from_str(&row.body)) {
        Some(Ok(live)) => live,
        // Its story is in the log, and a fresh message will take its place.
        Some(Err(error)) => {
            tracing::error!(cause = %Fault::from(error), "a live message cannot be read");
            Live::default()
        }
        None => Live::default(),
    };
    if !letter.has_facts {
        return Ok(Plan::of_worded(serde_json::from_str(&letter.body)?, live));
    }
    let (facts, table) = bot.tables.read_letter(letter)?;
    Ok(chat::table::plan(&News::of(facts, table), &live, editing))
}

pub(super) struct Courier<'a> {
    bot: &'a Arc<Bot>,
    pub letter: Letter,
    pub sent: Sent,
    receipts: Receipts,
    has_unwritten_post: bool,
}

impl<'a> Courier<'a> {
    pub fn new(bot: &'a Arc<Bot>, letter: Letter, receipts: Receipts) -> Self {
        Self { bot, sent: letter.sent.into(), letter, receipts, has_unwritten_post: false }
    }

    /// Says whether it could.
    pub async fn write_down(&self, progress: Progress) -> bool {
        let (ids, receipts) = ((self.letter.table.id, self.letter.id), self.receipts.clone());
        self.bot.quickly(move |bot| bot.store.note_delivery(ids, &receipts, progress, bot.clock.now())).await.is_some()
    }

    /// Comes before each call, so that a kill leaves at most one post unwritten. The last goes with the letter's end.
    async fn write_down_last_post(&mut self) {
        if std::mem::take(&mut self.has_unwritten_post) {
            self.write_down(Progress::Begun { sent: self.sent.into() }).await;
        }
    }

    fn channel(&self) -> serenity::ChannelId {
        snowflake(self.letter.table.channel.0)
    }

    /// None if the letter cannot be read, which is logged.
    async fn plan(&self, editing: Editing) -> Option<Plan> {
        let (letter, live) = (self.letter.clone(), self.receipts.live.clone());
        let dropped = move |fault: Fault| fault.within("an unreadable letter is dropped");
        self.bot.quickly(move |bot| plan(bot, &letter, live.as_ref(), editing).map_err(dropped)).await
    }

    pub async fn carry(&mut self) -> Result<(), Failure> {
        let former = self.receipts.live.as_ref().and_then(|live| live.message);

        // A live message whose id never came back cannot be edited.
        let untried = if former.is_some() { Editing::Works } else { Editing::Refused };
        let Some(mut plan) = self.plan(self.sent.editing.unwrap_or(untried)).await else {
            let message = chat::table::in_place_of(&Message::default(), self.letter.table.id);
            return self.send_once(&mut 0, Outgoing::Post { message, prompt: None }).await;
        };
        if let (None, Some(edit), Some(message)) = (self.sent.editing, plan.edit.take(), former) {
            let editing = self.edit_live(message, edit).await;
            self.sent.editing = Some(editing);
            if editing != Editing::Works {
                plan = self.plan(editing).await.unwrap_or(plan);
            }
        }

        let mut count = 0;
        for item in plan.before {
            self.send_once(&mut count, item).await?;
        }
        let mut message = if plan.keeps_message { former } else { None };
        if let Some(fresh) = plan.fresh {
            message = self.post_live(&mut count, fresh).await?;
        }
        for item in plan.after {
            self.send_once(&mut count, item).await?;
        }
        if let (Some(tidy), Some(former)) = (plan.tidy, former) {
            // If this fails too, the old buttons only say that they are out of date.
            self.write_down_last_post().await;
            let _ = self.edit(former, tidy).await;
        }
        if !plan.keeps_message {
            self.receipts.retired.extend(message);
        }
        self.receipts.live = plan.live.write().map(|body| LiveRow { message, body });
        Ok(())
    }

    /// A fresh message costs less than a wait, so an edit that fails is not tried again.
    async fn edit_live(&self, id: MessageId, message: Message) -> Editing {
        if self.bot.post_office.take_edited(self.letter.id) {
            return Editing::Works;
        }
        match self.edit(id, message).await {
            Ok(()) => Editing::Works,
            Err(failure) if failure.is(UNKNOWN_MESSAGE) => Editing::Deleted,
            Err(failure) => {
                tracing::warn!(%failure, "the live message could not be edited");
                Editing::Refused
            }
        }
    }

    async fn edit(&self, id: MessageId, message: Message) -> Result<(), Failure> {
        let (Bot { http, post_office, symbols, .. }, channel) = (&**self.bot, self.channel());
        let (target, picture): (serenity::MessageId, _) = (snowflake(id.0), render::picture_hash(&message));
        if picture.is_some()
            && picture == post_office.picture_on(id)
            && let Some(fields) = render::keeping_picture(&message, &symbols.now())
        {
            return deed(http.edit_message(channel, target, &fields, Vec::new())).await.map(drop);
        }
        let edit = async |parts: Vec<Part>| match parts.first() {
            Some(part) => deed(channel.edit_message(http, target, part.channel_edit())).await.map(drop),
            None => Ok(()),
        };
        post_office.note_picture(id, None);
        let message = self.bot.lightened(message);
        let picture = render::picture_hash(&message);
        match edit(self.bot.render(message.clone()).await).await {
            Ok(()) => post_office.note_picture(id, picture),
            Err(failure) if picture.is_some() && !failure.may_pass() && !failure.is(UNKNOWN_MESSAGE) => {
                edit(self.bot.render(render::without_files(&message)).await).await?;
            }
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    /// Counts one more message of the letter, and says whether it has still to be sent.
    fn is_next(&self, count: &mut u32) -> bool {
        *count += 1;
        self.sent.messages < *count
    }

    fn note_sent(&mut self, count: u32) {
        (self.sent.messages, self.sent.parts) = (count, 0);
    }

    async fn send_once(&mut self, count: &mut u32, item: Outgoing) -> Result<(), Failure> {
        if !self.is_next(count) {
            return Ok(());
        }
        match item {
            Outgoing::Post { message, prompt } => _ = self.post(self.channel(), message, prompt).await?,
            Outgoing::Direct { user, message, link } => match self.post_directly(user, message.clone(), link).await {
                Err(failure) if !failure.may_pass() => _ = self.post(self.channel(), message, None).await?,
                sent => sent?,
            },
            Outgoing::Retire(prompt) => self.retire(prompt).await?,
        }
        self.note_sent(*count);
        Ok(())
    }

    async fn post_live(&mut self, count: &mut u32, message: Message) -> Result<Option<MessageId>, Failure> {
        let id = if self.is_next(count) {
            let id = self.post(self.channel(), message, Some(FRESH)).await?;
            self.note_sent(*count);
            id
        } else {
            let table = self.letter.table.id;
            self.bot.quickly(move |bot| bot.store.messages_of(table, FRESH)).await.and_then(|ids| ids.into_iter().max())
        };
        Ok(id)
    }

    async fn post_directly(&mut self, user: UserId, mut message: Message, link: String) -> Result<(), Failure> {
        self.write_down_last_post().await;
        let private = attempt(snowflake::<serenity::UserId>(user.0).create_dm_channel(&self.bot.http)).await?;
        message.lines.push(Line::link(link));
        self.post(private.id, message, None).await.map(drop)
    }

    /// Posts the parts that have not gone yet, and gives the last.
    async fn post(
        &mut self,
        channel: serenity::ChannelId,
        message: Message,
        prompt: Option<PromptId>,
    ) -> Result<Option<MessageId>, Failure> {
        self.write_down_last_post().await;
        let message = self.bot.lightened(message);
        let (parts, mut last) = (self.bot.render(message.clone()).await, None);
        for (n, part) in parts.iter().enumerate().skip(self.sent.parts as usize) {
            self.write_down_last_post().await;
            last = match self.post_part(channel, part).await {
                Ok(id) => id.inspect(|&id| self.bot.post_office.note_picture(id, render::picture_hash(&message))),
                Err(failure) => self.post_instead(channel, &message, (n, parts.len()), failure).await?,
            };
            if let (Some(message), Some(prompt), true) = (last, prompt, part.has_buttons()) {
                self.receipts.posted.push(Posted { message, prompt });
            }
            self.sent.parts += 1;
            self.has_unwritten_post = true;
        }
        Ok(last)
    }

    /// A part that is refused goes without its picture, or else gives way to a note that any server would take.
    async fn post_instead(
        &self,
        channel: serenity::ChannelId,
        message: &Message,
        (n, count): (usize, usize),
        mut failure: Failure,
    ) -> Result<Option<MessageId>, Failure> {
        // A missing permission for files looks like one for posting.
        if matches!(failure.trouble(), Trouble::Message | Trouble::Channel) && render::has_pictures(message) {
            let plain = self.bot.render(render::without_files(message)).await;
            let Some(plain) = plain.get(n).or(plain.last()) else { return Ok(None) };
            match self.post_part(channel, plain).await {
                Ok(id) => return Ok(id),
                Err(again) => failure = again,
            }
        }
        if failure.trouble() != Trouble::Message {
            return Err(failure);
        }
        tracing::error!(%failure, "Discord refused a message, so a note takes its place");
        let refused = if n + 1 == count { message } else { &Message::default() };
        let note = self.bot.render(chat::table::in_place_of(refused, self.letter.table.id)).await;
        let Some(note) = note.first() else { return Ok(None) };
        match self.post_part(channel, note).await {
            // Only a message that calls someone is worth holding up the table for.
            Err(failure) if failure.trouble() == Trouble::Message && refused.call.is_none() => Ok(None),
            sent => sent,
        }
    }

    /// None if it is posted, but its id could not be read.
    async fn post_part(&self, channel: serenity::ChannelId, part: &Part) -> Result<Option<MessageId>, Failure> {
        // Discord gives back the first message for a repeated nonce, so a try that did get through is not posted twice.
        let Letter { made_at, id, .. } = self.letter;
        let nonce = Nonce::String(format!("{made_at:x}-{:x}-{:x}", id.0, self.sent.place()));
        let posted =
            deed(part.message().nonce(nonce).enforce_nonce(true).execute(&self.bot.http, (channel, None))).await?;
        Ok(posted.map(|posted| MessageId(posted.id.into())))
    }

    async fn retire(&mut self, prompt: PromptId) -> Result<(), Failure> {
        let table = self.letter.table.id;
        let mut messages = self.bot.quickly(move |bot| bot.store.messages_of(table, prompt)).await.unwrap_or_default();
        messages
            .extend(self.receipts.posted.iter().filter(|posted| posted.prompt == prompt).map(|posted| posted.message));
        for message in messages.into_iter().unique() {
            if !self.bot.post_office.take_bare(message) {
                self.write_down_last_post().await;
                let id: serenity::MessageId = snowflake(message.0);
                let edit = self.channel().edit_message(&self.bot.http, id, EditMessage::new().components(Vec::new()));
                match attempt(edit).await {
                    Err(failure) if failure.may_pass() && self.letter.failures < MOST_FAILED_EDITS => {
                        return Err(failure);
                    }
                    // A message that is gone or cannot be edited keeps nothing that works.
                    Ok(_) | Err(_) => {}
                }
            }
            self.receipts.retired.push(message);
        }
        Ok(())
    }
}
