//! From an interaction's arrival to its reply. Every command and component takes this one path.

use std::pin::pin;
use std::time::{Duration, Instant};

use poise::serenity_prelude::{Builder, CreateInteractionResponse as Response, CreateInteractionResponseMessage};
use serde_json::{Value, json};

use super::calls::{ALREADY_ANSWERED, attempt};
use super::delivery::{SENT_A_MESSAGE, deliver};
use super::exchange::{Exchange, Handled};
use super::guards::Queue;
use super::render::{self, Part};
use crate::chat::{Form, Message, Pressed, Reply, errors};
use crate::library::Result;
use crate::store::{LetterId, Posted, PromptId, TableId};

/// Discord wants a first response within three seconds.
const DEFER_AFTER: Duration = Duration::from_secs(2);
const PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_millis(600)];
/// Discord's number for a response that changes the pressed message.
const UPDATE: u8 = 7;

/// A reply with nothing left to work out.
enum Ready {
    Say { parts: Vec<Part>, is_private: bool, replaces: bool },
    Spent,
    Continue { edit: Value, posted: Posted, table: TableId, letter: LetterId },
    Form(Form),
}

/// Does the work, replies, and posts whatever the work left in the outbox.
pub(super) async fn serve<Work: Future<Output = Result<Handled>>>(
    exchange: Exchange,
    work: impl FnOnce(Exchange) -> Work,
) {
    let bot = exchange.bot.clone();
    if !bot.guards.is_new(exchange.actor.request) {
        return;
    }
    let began = Instant::now();
    let _at_work = bot.at_work.read().await;
    let hold = bot.post_office.hold(exchange.actor.request);
    let mut replier = Replier { exchange: &exchange, is_deferred: false };
    let mut preparing = pin!(prepare(&exchange, work(exchange.clone())));
    let (ready, table) = if let Ok(prepared) = tokio::time::timeout(DEFER_AFTER, &mut preparing).await {
        prepared
    } else {
        tokio::join!(replier.defer(), preparing).1
    };
    replier.send(ready).await;
    drop(hold);
    bot.metrics.count_interaction(began.elapsed());
    if let Some(table) = table {
        bot.alarm.notify_one();
        deliver(&bot, table).await;
    }
}

async fn prepare(exchange: &Exchange, work: impl Future<Output = Result<Handled>>) -> (Ready, Option<TableId>) {
    let Handled { reply, table, letter } = work.await.unwrap_or_else(|error| {
        if error.is_fault() {
            tracing::error!(%error, channel = %exchange.actor.channel);
            exchange.bot.metrics.count_fault();
        }
        Reply::Private(errors::explain(&error)).into()
    });
    let (message, is_private, replaces) = match (reply, exchange.pressed) {
        (Reply::Private(message), _) | (Reply::Update(message), Pressed::Nothing) => (message, true, false),
        (Reply::Public(message), _) => (message, false, false),
        (Reply::Update(message), pressed) => (message, pressed == Pressed::Private, true),
        (Reply::Spent, _) => return (Ready::Spent, table),
        (Reply::Form(form), _) => return (Ready::Form(form), table),
        (Reply::Continue { message, prompt }, _) => {
            return (continuation(exchange, &message, prompt, table.zip(letter)).await.unwrap_or(Ready::Spent), table);
        }
    };
    let parts = if is_private || exchange.may_attach_in_public() {
        let _turn = exchange.bot.guards.wait_for_turn(exchange.actor.user, Queue::Drawing).await;
        render::drawn(&exchange.bot.lanes.drawing, message).await
    } else {
        render::parts(&Message { pictures: Vec::new(), file: None, ..message })
    };
    (Ready::Say { parts, is_private, replaces }, table)
}

/// None if the pressed message's story is not known, or leaves too little room.
async fn continuation(
    exchange: &Exchange,
    question: &Message,
    prompt: PromptId,
    letter: Option<(TableId, LetterId)>,
) -> Option<Ready> {
    let (message, (table, letter)) = (exchange.source?, letter?);
    let story = exchange.bot.quickly(move |bot| bot.store.story_on(message)).await??;
    let edit = render::continued(&story, question)?;
    Some(Ready::Continue { edit, posted: Posted { message, prompt, story: Some(story) }, table, letter })
}

struct Replier<'a> {
    exchange: &'a Exchange,
    is_deferred: bool,
}

impl Replier<'_> {
    async fn defer(&mut self) {
        let thinking = Response::Defer(CreateInteractionResponseMessage::new().ephemeral(true));
        self.respond(if self.exchange.source.is_some() { Response::Acknowledge } else { thinking }).await;
        self.is_deferred = true;
    }

    async fn send(&self, ready: Ready) {
        let Exchange { bot, source, .. } = self.exchange;
        match ready {
            Ready::Say { parts, is_private, replaces } => self.say(&parts, is_private, replaces).await,
            Ready::Form(form) => _ = self.respond(Response::Modal(render::form(&form))).await,
            Ready::Spent => {
                if let (true, Some(source)) = (self.amend(&json!({ "components": [] })).await, source) {
                    bot.post_office.note_bare(*source);
                }
            }
            // If the edit fails, or the bot dies before noting it, the letter posts the question as usual.
            Ready::Continue { edit, posted, table, letter } => {
                if self.amend(&edit).await {
                    bot.quickly(move |bot| bot.store.note_progress(table, letter, SENT_A_MESSAGE, &posted)).await;
                }
            }
        }
    }

    async fn say(&self, parts: &[Part], is_private: bool, replaces: bool) {
        let Exchange { bot, token, .. } = self.exchange;
        let Some((first, rest)) = parts.split_first() else { return };
        let mut follow_ups = rest;
        match (replaces, self.is_deferred) {
            (true, true) => _ = attempt(first.edit().execute(&bot.http, token)).await,
            (true, false) => _ = self.respond(Response::UpdateMessage(first.response())).await,
            (false, true) => {
                // The first follow-up would fill the message that is thinking, which is private.
                if !is_private && self.exchange.source.is_none() {
                    self.amend(&json!({ "content": "✓", "allowed_mentions": { "parse": [] } })).await;
                }
                follow_ups = parts;
            }
            (false, false) => _ = self.respond(Response::Message(first.response().ephemeral(is_private))).await,
        }
        for part in follow_ups {
            if let Err(failure) =
                attempt(part.follow_up().ephemeral(is_private).execute(&bot.http, (None, token))).await
            {
                tracing::warn!(%failure, "a reply was not delivered");
            }
        }
    }

    async fn respond(&self, response: Response) -> bool {
        let Exchange { bot, id, token, .. } = self.exchange;
        insist(|| response.clone().execute(&bot.http, (*id, token))).await
    }

    /// Changes some fields of the pressed message. serenity's builder would take its picture off too.
    async fn amend(&self, fields: &Value) -> bool {
        let Exchange { bot, id, token, .. } = self.exchange;
        if self.is_deferred {
            return attempt(bot.http.edit_original_interaction_response(token, fields, Vec::new())).await.is_ok();
        }
        let response = json!({ "type": UPDATE, "data": fields });
        insist(|| bot.http.create_interaction_response(*id, token, &response, Vec::new())).await
    }
}

/// Gives a first response, and says whether it arrived.
async fn insist<Call: Future<Output = poise::serenity_prelude::Result<()>>>(call: impl Fn() -> Call) -> bool {
    let mut pauses = PAUSES.into_iter();
    loop {
        match (attempt(call()).await, pauses.next()) {
            (Ok(()), _) => return true,
            // An earlier try got through after all.
            (Err(failure), _) if failure.is(ALREADY_ANSWERED) => return true,
            (Err(failure), Some(pause)) if failure.may_pass() => tokio::time::sleep(pause).await,
            (Err(failure), _) => {
                tracing::warn!(%failure, "a reply was not delivered");
                return false;
            }
        }
    }
}
