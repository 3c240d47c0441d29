//! Empties the outbox, in order for each table, through whatever faults Discord has.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use poise::serenity_prelude::{self as serenity, ChannelId, MessageId};
use serde_json::json;
use tokio::sync::Semaphore;
use tracing::Instrument;

use super::render::{self, Part};
use super::{Bot, PATIENCE};
use crate::game::{Fault, Line};
use crate::store::{Letter, Tx};
use crate::table::{Message, Outgoing, Result, TableId, time};

/// With the waits below, about an hour. After that the letters are parked until someone uses the table.
const MOST_FAILURES: u32 = 64;
/// Well inside the few minutes for which Discord remembers a nonce.
const LONGEST_WAIT_MS: i64 = 60_000;
/// For each look of the scheduler, so that a backlog comes out as a trickle.
const TABLES_AT_ONCE: u32 = 10;
const LOOK_EVERY: Duration = Duration::from_millis(500);

const UNKNOWN_CHANNEL: isize = 10003;
const MISSING_PERMISSIONS: isize = 50013;
const INVALID_BODY: isize = 50035;

pub(super) struct PostOffice {
    /// The tables whose letters are going out, and whether more have come meanwhile.
    busy: Mutex<HashMap<TableId, bool>>,
    attending: Mutex<HashSet<TableId>>,
    /// Messages whose buttons a reply has already taken off.
    retired: Mutex<HashSet<i64>>,
    /// Drawing and searching take a core each, and a good deal of memory.
    easels: Semaphore,
    thinkers: Semaphore,
}

impl Default for PostOffice {
    fn default() -> Self {
        Self {
            busy: Mutex::default(),
            attending: Mutex::default(),
            retired: Mutex::default(),
            easels: Semaphore::new(2),
            thinkers: Semaphore::new(8),
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl PostOffice {
    pub fn note_retired(&self, message: i64) {
        let mut retired = locked(&self.retired);
        // This only saves an edit, so forgetting is harmless.
        if retired.len() > 1024 {
            retired.clear();
        }
        retired.insert(message);
    }
}

/// A call that failed. It keeps no address, since some hold a token.
#[derive(Debug, thiserror::Error)]
#[error("{}", if *.status == 0 { "no answer came".to_owned() } else { format!("status {}, code {}: {}", .status, .code, .why) })]
pub(super) struct Failure {
    pub status: u16,
    pub code: isize,
    why: String,
}

impl Failure {
    pub fn may_pass(&self) -> bool {
        matches!(self.status, 0 | 429 | 500..)
    }
}

pub(super) async fn attempt<T>(call: impl Future<Output = serenity::Result<T>>) -> Result<T, Failure> {
    match tokio::time::timeout(PATIENCE, call).await {
        Ok(Ok(done)) => Ok(done),
        Ok(Err(serenity::Error::Http(serenity::HttpError::UnsuccessfulRequest(refusal)))) => {
            Err(Failure { status: refusal.status_code.as_u16(), code: refusal.error.code, why: refusal.error.message })
        }
        _ => Err(Failure { status: 0, code: 0, why: String::new() }),
    }
}

pub(super) async fn drawn(bot: &Bot, message: Message, may_attach: bool) -> Vec<Part> {
    let _easel = bot.post_office.easels.acquire().await;
    let plain = render::parts(&message, false);
    tokio::task::spawn_blocking(move || render::parts(&message, may_attach)).await.unwrap_or(plain)
}

async fn stored<T: Send + 'static>(
    bot: &Arc<Bot>,
    work: impl FnOnce(&Tx<'_>) -> rusqlite::Result<T> + Send + 'static,
) -> Option<T> {
    let bot = bot.clone();
    let done = tokio::task::spawn_blocking(move || bot.tables.store.transact(work)).await.ok()?;
    done.inspect_err(|fault| tracing::error!(%fault, "the outbox cannot be reached")).ok()
}

/// If the pressed message now shows the prompt, its letters are not needed. If not, they go at once.
pub(super) async fn settle_in_place(
    bot: &Arc<Bot>,
    table: TableId,
    prompt: u32,
    letters: Vec<i64>,
    shown_on: Option<i64>,
) {
    stored(bot, move |tx| {
        if let Some(message) = shown_on {
            tx.remember_message(table, prompt, message)?;
            // The last letter retires the old prompt, which a reminder may also be showing.
            letters.iter().rev().skip(1).try_for_each(|&letter| tx.delete_letter(letter))?;
        }
        tx.reschedule_letters(table, Some(0))
    })
    .await;
}

pub(super) async fn deliver(bot: &Arc<Bot>, table: TableId) {
    let is_taken = locked(&bot.post_office.busy).insert(table, true).is_some();
    if is_taken {
        return;
    }
    loop {
        {
            let mut busy = locked(&bot.post_office.busy);
            if busy.insert(table, false) == Some(false) {
                busy.remove(&table);
                return;
            }
        }
        while send_some(bot, table).instrument(tracing::error_span!("table", id = table)).await == Some(true) {}
    }
}

/// What has been done, to be written down in one commit.
#[derive(Default)]
struct Receipts {
    done: Vec<i64>,
    posted: Vec<(u32, i64)>,
    retired: Vec<i64>,
}

/// Says whether there may be more to send.
async fn send_some(bot: &Arc<Bot>, table: TableId) -> Option<bool> {
    let now_ms = bot.tables.clock.now_ms();
    let letters = stored(bot, move |tx| tx.letters(table)).await?;
    let is_full = letters.len() > 8;
    let (mut receipts, mut failed) = (Receipts::default(), None);
    for mut letter in letters.into_iter().take(8).take_while(|letter| letter.due_ms.is_some_and(|due| due <= now_ms)) {
        match send(bot, table, &mut letter, &mut receipts).await {
            Ok(()) => receipts.done.push(letter.id),
            Err(failure) => {
                tracing::warn!(%failure, failures = letter.failures, "a message was not delivered");
                letter.failures += 1;
                failed = Some((letter, failure));
                break;
            }
        }
    }
    let (goes_on, now_ms) = (is_full && failed.is_none() && !receipts.done.is_empty(), bot.tables.clock.now_ms());
    if receipts.done.is_empty() && failed.is_none() {
        return Some(false);
    }
    stored(bot, move |tx| {
        receipts.posted.iter().try_for_each(|&(prompt, message)| tx.remember_message(table, prompt, message))?;
        receipts.retired.iter().try_for_each(|&message| tx.forget_message(message))?;
        receipts.done.iter().try_for_each(|&letter| tx.delete_letter(letter))?;
        let Some((letter, failure)) = failed else { return Ok(()) };
        tx.record_attempt(&letter)?;
        match failure.code {
            UNKNOWN_CHANNEL => tx.close_table(table).and_then(|()| tx.drop_letters(table)),
            _ if failure.may_pass() && letter.failures < MOST_FAILURES => {
                tx.reschedule_letters(table, Some(now_ms + (125 << letter.failures.min(16)).min(LONGEST_WAIT_MS)))
            }
            _ => tx.reschedule_letters(table, None),
        }
    })
    .await?;
    Some(goes_on)
}

async fn send(bot: &Arc<Bot>, table: TableId, letter: &mut Letter, receipts: &mut Receipts) -> Result<(), Failure> {
    let channel = ChannelId::new(letter.channel.max(1) as u64);
    match serde_json::from_str(&letter.body) {
        Ok(Outgoing::Post { message, prompt }) => {
            let posted = post(bot, channel, letter, message).await?;
            receipts.posted.extend(prompt.zip(posted));
        }
        Ok(Outgoing::Direct { user, message, link }) => {
            let mut direct = message.clone();
            direct.lines.push(Line::link(link));
            let sent =
                match attempt(bot.http.create_private_channel(&json!({ "recipient_id": user.to_string() }))).await {
                    Ok(private) => post(bot, private.id, letter, direct).await,
                    Err(failure) => Err(failure),
                };
            match sent {
                Err(failure) if !failure.may_pass() => drop(post(bot, channel, letter, message).await?),
                sent => drop(sent?),
            }
        }
        Ok(Outgoing::Retire(prompt)) => {
            let known = stored(bot, move |tx| tx.messages_of(table, prompt)).await.unwrap_or_default();
            let just_posted = receipts.posted.iter().filter(|posted| posted.0 == prompt).map(|posted| posted.1);
            for message in known.into_iter().chain(just_posted).collect::<Vec<_>>() {
                let is_bare = locked(&bot.post_office.retired).remove(&message);
                let edit = async {
                    bot.http
                        .edit_message(
                            channel,
                            MessageId::new(message.max(1) as u64),
                            &json!({ "components": [] }),
                            Vec::new(),
                        )
                        .await
                };
                match if is_bare { Ok(()) } else { attempt(edit).await.map(drop) } {
                    Err(failure) if failure.may_pass() && letter.failures < 5 => return Err(failure),
                    // A message that is gone or cannot be edited keeps nothing that works.
                    _ => receipts.retired.push(message),
                }
            }
        }
        Err(error) => {
            tracing::error!(letter = letter.id, cause = %Fault::from(error), "an unreadable letter is dropped")
        }
    }
    Ok(())
}

/// Posts the parts that have not gone yet, and gives the message that has the buttons.
async fn post(bot: &Bot, channel: ChannelId, letter: &mut Letter, message: Message) -> Result<Option<i64>, Failure> {
    let plain = render::parts(&message, false);
    let drawn = if message.pictures.is_empty() { Vec::new() } else { drawn(bot, message, true).await };
    let mut with_buttons = None;
    for (n, plain) in plain.iter().enumerate().skip(letter.sent as usize) {
        let send = async |part: &Part| {
            let mut body = part.body();
            // Discord gives back the first message for a repeated nonce, so a try that did get through is not posted twice.
            (body["nonce"], body["enforce_nonce"]) =
                (format!("{:x}-{:x}-{n:x}", letter.made_at, letter.id).into(), true.into());
            attempt(bot.http.send_message(channel, part.files.clone(), &body)).await
        };
        let sent = match send(drawn.get(n).unwrap_or(plain)).await {
            Err(failure)
                if failure.code == MISSING_PERMISSIONS && drawn.get(n).is_some_and(|part| !part.files.is_empty()) =>
            {
                send(plain).await
            }
            sent => sent,
        };
        match sent {
            Ok(posted) if plain.has_buttons() => with_buttons = with_buttons.or(Some(posted.id.into())),
            // It will never be taken, and must not hold up what follows. /board still shows the prompt.
            Err(failure) if failure.code == INVALID_BODY => {
                tracing::error!(%failure, "Discord refused a message, which is dropped")
            }
            sent => drop(sent?),
        }
        letter.sent += 1;
    }
    Ok(with_buttons)
}

/// Looks for letters and tables whose time has come. There is no task or timer for each game.
pub(super) async fn schedule(bot: Arc<Bot>) {
    loop {
        let now_ms = bot.tables.clock.now_ms();
        let due = stored(&bot, move |tx| {
            Ok((tx.tables_with_letters_due(now_ms)?, tx.due_tables(now_ms / 1000, 3 * TABLES_AT_ONCE)?))
        })
        .await;
        let (letters, tables) = due.unwrap_or_default();
        for table in letters.into_iter().filter(|table| !locked(&bot.post_office.busy).contains_key(table)) {
            let bot = bot.clone();
            tokio::spawn(async move {
                let _at_work = bot.at_work.read().await;
                deliver(&bot, table).await;
            });
        }
        let fresh = tables.into_iter().filter(|&table| locked(&bot.post_office.attending).insert(table));
        fresh.take(TABLES_AT_ONCE as usize).for_each(|table| drop(tokio::spawn(attend(bot.clone(), table))));
        tokio::time::sleep(LOOK_EVERY / 10).await;
        let _ = tokio::time::timeout(LOOK_EVERY, bot.alarm.notified()).await;
    }
}

async fn attend(bot: Arc<Bot>, table: TableId) {
    let (_at_work, _thinker) = (bot.at_work.read().await, bot.post_office.thinkers.acquire().await);
    let shared = bot.clone();
    match tokio::task::spawn_blocking(move || shared.tables.attend(table)).await {
        Ok(Ok(is_busy)) => {
            deliver(&bot, table).await;
            if is_busy {
                bot.alarm.notify_one();
            }
        }
        Ok(Err(crate::table::Error::Store(_))) => tokio::time::sleep(LOOK_EVERY * 4).await,
        _ => {
            tracing::error!(table, "a table cannot be attended to, and is left for a day");
            let later = bot.tables.clock.now() + time::DAY;
            stored(&bot, move |tx| tx.set_due(table, later)).await;
        }
    }
    locked(&bot.post_office.attending).remove(&table);
}
