//! Empties the outbox, in order for each table, through whatever faults Discord has.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use poise::serenity_prelude::{self as serenity, Builder, EditMessage, Nonce};
use tracing::Instrument;

use super::bot::Bot;
use super::calls::{Failure, INVALID_BODY, MISSING_PERMISSIONS, UNKNOWN_CHANNEL, attempt, snowflake};
use super::render::{self, Part};
use crate::chat::{self, Message, Outgoing};
use crate::game::{Fault, Line};
use crate::store::{self, Letter, MessageId, Posted, PromptId, Receipts, Setback, TableId, UserId};

/// With the waits below, about an hour. After that the letters are parked until someone uses the table.
const MOST_FAILURES: u32 = 64;
/// Taking buttons off is not worth holding up what follows for long.
const MOST_FAILED_EDITS: u32 = 5;
/// Well inside the few minutes for which Discord remembers a nonce.
const LONGEST_WAIT_MS: i64 = 60_000;
const LETTERS_A_ROUND: usize = 8;
/// A letter's `sent` goes up by one for each part of a message, and to the next multiple of this after each message.
pub(super) const SENT_A_MESSAGE: u32 = 1000;

pub(super) async fn deliver(bot: &Arc<Bot>, table: TableId) {
    if !bot.post_office.ask_for_round(table) {
        return;
    }
    while bot.post_office.begin_round(table) {
        if round(bot, table).instrument(tracing::error_span!("table", id = table.0)).await {
            bot.post_office.ask_for_round(table);
        }
    }
}

fn worded(bot: &Bot, letter: &Letter) -> Result<Vec<Outgoing>, Fault> {
    if letter.table.record.is_empty() {
        return Ok(vec![serde_json::from_str(&letter.body)?]);
    }
    let (facts, table) = bot.tables.read_letter(letter)?;
    Ok(chat::table::present(&facts, &table))
}

fn due_letters(bot: &Bot, table: TableId) -> store::Result<Vec<(Letter, Vec<Outgoing>)>> {
    let now_ms = bot.clock.now_ms();
    let is_due = |letter: &Letter| {
        letter.due_ms.is_some_and(|due| due <= now_ms) && !letter.request.is_some_and(|id| bot.post_office.is_held(id))
    };
    let with_words = |letter: Letter| {
        let words = catch_unwind(AssertUnwindSafe(|| worded(bot, &letter)));
        let outgoing = words.unwrap_or_else(|_| Err(Fault::new("wording it panicked"))).unwrap_or_else(|cause| {
            tracing::error!(%table, letter = %letter.id, %cause, "an unreadable letter is dropped");
            Vec::new()
        });
        (letter, outgoing)
    };
    // They are read again once they are known to be free, since a reply may have shown a part of one meanwhile.
    let count = bot.store.letters(table, LETTERS_A_ROUND)?.into_iter().take_while(is_due).count();
    Ok(bot.store.letters(table, count)?.into_iter().map(with_words).collect())
}

/// Says whether there may be more to send.
async fn round(bot: &Arc<Bot>, table: TableId) -> bool {
    let letters = bot.quickly(move |bot| due_letters(bot, table)).await.unwrap_or_default();
    if letters.is_empty() {
        return false;
    }
    let mut receipts = Receipts::default();
    for (letter, outgoing) in letters {
        let mut courier = Courier { bot, letter, receipts: &mut receipts };
        let (outcome, mut letter) = (courier.send_all(outgoing).await, courier.letter);
        if let Err(failure) = outcome {
            tracing::warn!(%failure, failures = letter.failures, "a message was not delivered");
            letter.failures += 1;
            receipts.setback = Some(setback(&failure, letter.failures, bot.clock.now_ms()));
            receipts.unfinished = Some(letter);
            break;
        }
        receipts.delivered.push(letter.id);
    }
    let was_full = receipts.delivered.len() == LETTERS_A_ROUND;
    bot.quickly(move |bot| bot.store.note_delivery(table, &receipts)).await.is_some() && was_full
}

fn setback(failure: &Failure, failures: u32, now_ms: i64) -> Setback {
    if failure.is(UNKNOWN_CHANNEL) {
        Setback::ChannelGone
    } else if failure.may_pass() && failures < MOST_FAILURES {
        Setback::RetryAt(now_ms + (125 << failures.min(16)).min(LONGEST_WAIT_MS))
    } else {
        Setback::Park
    }
}

/// Carries one letter.
struct Courier<'a> {
    bot: &'a Arc<Bot>,
    letter: Letter,
    receipts: &'a mut Receipts,
}

impl Courier<'_> {
    async fn send_all(&mut self, outgoing: Vec<Outgoing>) -> Result<(), Failure> {
        let (channel, done) = (snowflake(self.letter.table.channel.0), self.letter.sent / SENT_A_MESSAGE);
        for (count, item) in (1..).zip(outgoing).skip(done as usize) {
            match item {
                Outgoing::Post { message, prompt } => self.post(channel, message, prompt).await?,
                Outgoing::Direct { user, message, link } => match self.post_directly(user, message.clone(), link).await
                {
                    Err(failure) if !failure.may_pass() => self.post(channel, message, None).await?,
                    sent => sent?,
                },
                Outgoing::Retire(prompt) => self.retire(channel, prompt).await?,
            }
            self.letter.sent = count * SENT_A_MESSAGE;
        }
        Ok(())
    }

    async fn post_directly(&mut self, user: UserId, mut message: Message, link: String) -> Result<(), Failure> {
        let private = attempt(snowflake::<serenity::UserId>(user.0).create_dm_channel(&self.bot.http)).await?;
        message.lines.push(Line::link(link));
        self.post(private.id, message, None).await
    }

    /// Posts the parts that have not gone yet.
    async fn post(
        &mut self,
        channel: serenity::ChannelId,
        message: Message,
        prompt: Option<PromptId>,
    ) -> Result<(), Failure> {
        let parts = render::drawn(&self.bot.lanes.drawing, message).await;
        for part in parts.into_iter().skip((self.letter.sent % SENT_A_MESSAGE) as usize) {
            let sent = match self.post_part(channel, &part).await {
                Err(failure) if failure.is(MISSING_PERMISSIONS) && part.has_files() => {
                    self.post_part(channel, &part.without_pictures()).await
                }
                sent => sent,
            };
            match (sent, prompt) {
                (Ok(message), Some(prompt)) if part.has_buttons() => {
                    self.receipts.posted.push(Posted { message, prompt, story: part.story });
                }
                (Ok(_), _) => {}
                // It will never be taken, and must not hold up what follows. /board still shows the prompt.
                (Err(failure), _) if failure.is(INVALID_BODY) => {
                    tracing::error!(%failure, "Discord refused a message, which is dropped");
                }
                (Err(failure), _) => return Err(failure),
            }
            self.letter.sent += 1;
        }
        Ok(())
    }

    async fn post_part(&self, channel: serenity::ChannelId, part: &Part) -> Result<MessageId, Failure> {
        // Discord gives back the first message for a repeated nonce, so a try that did get through is not posted twice.
        let Letter { made_at, id, sent, .. } = self.letter;
        let message =
            part.message().nonce(Nonce::String(format!("{made_at:x}-{:x}-{sent:x}", id.0))).enforce_nonce(true);
        let posted = attempt(message.execute(&self.bot.http, (channel, None))).await?;
        Ok(MessageId(posted.id.into()))
    }

    async fn retire(&mut self, channel: serenity::ChannelId, prompt: PromptId) -> Result<(), Failure> {
        let table = self.letter.table.id;
        let mut messages = self.bot.quickly(move |bot| bot.store.messages_of(table, prompt)).await.unwrap_or_default();
        messages
            .extend(self.receipts.posted.iter().filter(|posted| posted.prompt == prompt).map(|posted| posted.message));
        for message in messages {
            if !self.bot.post_office.take_bare(message) {
                let id: serenity::MessageId = snowflake(message.0);
                let edit = channel.edit_message(&self.bot.http, id, EditMessage::new().components(Vec::new()));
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
