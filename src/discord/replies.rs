//! From an interaction's arrival to its reply. Every command and component takes this one path.

use std::time::{Duration, Instant};

use poise::serenity_prelude::{Builder, CreateInteractionResponse as Response, CreateInteractionResponseMessage};
use serde_json::{Value, json};

use super::bot::Bot;
use super::calls::{ALREADY_ANSWERED, Failure, deed};
use super::courier;
use super::delivery::deliver;
use super::exchange::{Exchange, Handled};
use super::guards::Queue;
use super::render::{self, Part};
use crate::chat::table::Editing;
use crate::chat::{Form, Message, Pressed, Reply, errors};
use crate::library::Result;
use crate::store::{LetterId, TableId};

/// Discord wants a first response within three seconds. The rest is left for the network, and for uploading a picture.
const DEFER_AFTER: Duration = Duration::from_millis(1500);
const PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_millis(600)];
/// Discord's number for a response that changes the pressed message.
const UPDATE: u8 = 7;

/// A reply with nothing left to work out.
enum Ready {
    Say(Saying),
    /// The second follows the first.
    SayBoth(Saying, Saying),
    Spent,
    /// The pressed message is the live one, and the reply can make the edit that this letter asks for.
    Live {
        letter: LetterId,
        edit: LiveEdit,
    },
    Form(Form),
}

struct Saying {
    parts: Vec<Part>,
    /// These have no files, for a server that refuses them.
    spare: Option<Vec<Part>>,
    is_private: bool,
    replaces: bool,
}

enum LiveEdit {
    SamePicture(Value),
    Whole { part: Box<Part>, picture: Option<u64> },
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
    let mut preparing = Box::pin(prepare(&exchange, work(exchange.clone())));
    let (ready, table) = if let Ok(prepared) = tokio::time::timeout(DEFER_AFTER, &mut preparing).await {
        prepared
    } else {
        tokio::join!(replier.defer(), preparing).1
    };
    Box::pin(replier.send(ready)).await;
    drop(hold);
    bot.metrics.count_interaction(began.elapsed());
    if let Some(table) = table {
        bot.alarm.notify_one();
        Box::pin(deliver(&bot, table)).await;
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
        (Reply::UpdateAndPost(update, post), pressed) => {
            let update = saying(exchange, *update, pressed == Pressed::Private, true).await;
            return (Ready::SayBoth(update, saying(exchange, post, false, false).await), table);
        }
        (Reply::Spent, _) => return (live_edit(exchange, table.zip(letter)).await.unwrap_or(Ready::Spent), table),
        (Reply::Form(form), _) => return (Ready::Form(form), table),
    };
    (Ready::Say(saying(exchange, message, is_private, replaces).await), table)
}

async fn saying(exchange: &Exchange, message: Message, is_private: bool, replaces: bool) -> Saying {
    let message = if is_private || exchange.may_attach_in_public() { message } else { render::without_files(&message) };
    let _turn = exchange.bot.guards.wait_for_turn(exchange.actor.user, Queue::Drawing).await;
    let spare = match &message.file {
        Some(_) => Some(Message::plain(errors::file_not_sent().to_string())),
        None => render::has_pictures(&message).then(|| render::without_files(&message)),
    };
    let spare =
        spare.map(|spare| render::parts(&Message { rows: message.rows.clone(), ..spare }, &exchange.bot.symbols.now()));
    Saying { parts: exchange.bot.render(message).await, spare, is_private, replaces }
}

/// None unless the pressed message is the live one, and no earlier letter is still to change it.
async fn live_edit(exchange: &Exchange, letter: Option<(TableId, LetterId)>) -> Option<Ready> {
    let (bot, source, (table, letter)) = (&exchange.bot, exchange.source?, letter?);
    let edit = move |bot: &Bot| -> Result<Option<Message>> {
        match (bot.store.letters(table, 1)?.pop(), bot.store.live_message(table)?) {
            (Some(first), Some(live)) if first.id == letter && live.message == Some(source) => {
                Ok(courier::plan(bot, &first, Some(&live), Editing::Works)?.edit)
            }
            _ => Ok(None),
        }
    };
    let message = bot.quickly(edit).await??;
    let message = if exchange.may_attach_in_public() { message } else { render::without_files(&message) };
    let picture = render::picture_hash(&message);
    let edit = if picture.is_some() && picture == bot.post_office.picture_on(source) {
        LiveEdit::SamePicture(render::keeping_picture(&message, &bot.symbols.now())?)
    } else {
        let message = bot.lightened(message);
        LiveEdit::Whole { picture: render::picture_hash(&message), part: Box::new(bot.render(message).await.pop()?) }
    };
    Some(Ready::Live { letter, edit })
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
            Ready::Say(saying) => self.say_either(saying).await,
            Ready::SayBoth(first, second) => {
                self.say_either(first).await;
                Self { is_deferred: true, ..*self }.say_either(second).await;
            }
            Ready::Form(form) => _ = self.respond(Response::Modal(render::form(&form))).await,
            Ready::Spent => {
                if let (true, Some(source)) = (self.amend(&json!({ "components": [] })).await, source) {
                    bot.post_office.note_bare(*source);
                }
            }
            Ready::Live { letter, edit } => {
                if self.edit_live(edit).await {
                    bot.post_office.note_edited(letter);
                } else {
                    // The letter will try the edit again, and Discord still needs an answer.
                    self.amend(&json!({ "components": [] })).await;
                }
            }
        }
    }

    async fn say_either(&self, Saying { parts, spare, is_private, replaces }: Saying) {
        if let (false, Some(spare)) = (self.say(&parts, is_private, replaces).await, spare) {
            self.say(&spare, is_private, replaces).await;
        }
    }

    async fn edit_live(&self, edit: LiveEdit) -> bool {
        let (part, picture) = match edit {
            LiveEdit::SamePicture(fields) => return self.amend(&fields).await,
            LiveEdit::Whole { part, picture } => (part, picture),
        };
        let is_shown = self.replace(&part).await;
        if let Some(source) = self.exchange.source {
            self.exchange.bot.post_office.note_picture(source, if is_shown { picture } else { None });
        }
        is_shown
    }

    async fn replace(&self, part: &Part) -> bool {
        if self.is_deferred {
            insist(|| part.edit().execute(&self.exchange.bot.direct, &self.exchange.token), Failure::may_pass).await
        } else {
            self.respond(Response::UpdateMessage(part.response())).await
        }
    }

    /// Says whether the first part arrived.
    async fn say(&self, parts: &[Part], is_private: bool, replaces: bool) -> bool {
        let Some((first, rest)) = parts.split_first() else { return true };
        let has_arrived = match (replaces, self.is_deferred) {
            (true, _) => self.replace(first).await,
            (false, false) => self.respond(Response::Message(first.response().ephemeral(is_private))).await,
            (false, true) => {
                // The first follow-up would fill the message that is thinking, which is private.
                if !is_private && self.exchange.source.is_none() {
                    self.amend(&json!({ "content": "✓", "allowed_mentions": { "parse": [] } })).await;
                }
                self.follow_up(first, is_private).await
            }
        };
        if has_arrived {
            for part in rest {
                self.follow_up(part, is_private).await;
            }
        }
        has_arrived
    }

    async fn follow_up(&self, part: &Part, is_private: bool) -> bool {
        let Exchange { bot, token, .. } = self.exchange;
        // It has no nonce, so it is sent again only if it surely did not arrive.
        let is_limited = |failure: &Failure| matches!(failure, Failure::Refused { status: 429, .. });
        insist(|| part.follow_up().ephemeral(is_private).execute(&bot.direct, (None, token)), is_limited).await
    }

    async fn respond(&self, response: Response) -> bool {
        let Exchange { bot, id, token, .. } = self.exchange;
        insist(|| response.clone().execute(&bot.direct, (*id, token)), Failure::may_pass).await
    }

    /// Changes some fields of the pressed message. serenity's builder would take its picture off too.
    async fn amend(&self, fields: &Value) -> bool {
        let Exchange { bot, id, token, .. } = self.exchange;
        if self.is_deferred {
            return insist(
                || bot.direct.edit_original_interaction_response(token, fields, Vec::new()),
                Failure::may_pass,
            )
            .await;
        }
        let response = json!({ "type": UPDATE, "data": fields });
        insist(|| bot.direct.create_interaction_response(*id, token, &response, Vec::new()), Failure::may_pass).await
    }
}

/// Says whether it arrived.
async fn insist<T, Call: Future<Output = poise::serenity_prelude::Result<T>>>(
    call: impl Fn() -> Call,
    is_worth_a_retry: fn(&Failure) -> bool,
) -> bool {
    let mut pauses = PAUSES.into_iter();
    loop {
        match (deed(call()).await.map(drop), pauses.next()) {
            (Ok(()), _) => return true,
            // An earlier try got through after all.
            (Err(failure), _) if failure.is(ALREADY_ANSWERED) => return true,
            (Err(failure), Some(pause)) if is_worth_a_retry(&failure) => tokio::time::sleep(pause).await,
            (Err(failure), _) => {
                tracing::warn!(%failure, "a reply was not delivered");
                return false;
            }
        }
    }
}
