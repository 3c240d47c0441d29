//! Carries a league's errands to Discord, slowly enough for its rate limits.

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{self as serenity, AutoArchiveDuration, Builder, CreateThread, Nonce};
use tokio::sync::Semaphore;

use super::bot::Bot;
use super::calls::{Failure, Trouble, UNKNOWN_MESSAGE, attempt, deed, snowflake};
use super::delivery::wait_before_retry;
use super::render;
use crate::chat::{self, Message};
use crate::league::{Dispatch, Errand, ErrandDone, Hindrance};
use crate::store::{ChannelId, LeagueId, MessageId, RequestId};
use crate::table::Entropy;

/// Discord takes five messages in five seconds in one channel.
const BETWEEN_POSTS: Duration = Duration::from_millis(1100);
/// Opening a game takes up to five calls. So all leagues together use at most 20 of Discord's 50 a second.
static LEAGUES_AT_ONCE: Semaphore = Semaphore::const_new(4);
/// A season's days are passing meanwhile.
const LONGEST_WAIT_MS: i64 = 600_000;
const HAS_A_THREAD: isize = 160_004;
const TOO_MANY_THREADS: [isize; 2] = [160_006, 160_007];

/// Does all that is due, until nothing is.
pub(super) async fn attend(bot: &Arc<Bot>, league: LeagueId) {
    loop {
        let (_turn, at_work) = (LEAGUES_AT_ONCE.acquire().await, bot.at_work.read().await);
        let next = bot.quickly(move |bot| {
            bot.leagues.attend(league)?;
            bot.leagues.next_errand(league, bot.clock.now_ms())
        });
        let dispatch = match next.await {
            Some(Some(dispatch)) => Arc::new(dispatch),
            Some(None) => return,
            None => return put_off(bot, league).await,
        };
        let mut carrier = Carrier { bot, dispatch: &dispatch, has_posted: false };
        let done = carrier.carry().await.unwrap_or_else(|failure| carrier.setback(&failure));
        let has_posted = carrier.has_posted;
        if bot.quickly(move |bot| bot.leagues.note_errand(&dispatch, done)).await.is_none() {
            return put_off(bot, league).await;
        }
        bot.alarm.notify_one();
        drop(at_work);
        if has_posted {
            tokio::time::sleep(BETWEEN_POSTS).await;
        }
    }
}

/// The cause has been logged. If the disk is full even this fails, and the league must not be tried again at once.
async fn put_off(bot: &Arc<Bot>, league: LeagueId) {
    if bot.quickly(move |bot| bot.leagues.put_off(league)).await.is_none() {
        tokio::time::sleep(Duration::from_secs(30)).await;
    }
}

struct Carrier<'a> {
    bot: &'a Bot,
    dispatch: &'a Dispatch,
    has_posted: bool,
}

impl Carrier<'_> {
    fn channel(&self) -> serenity::ChannelId {
        snowflake(self.dispatch.channel().0)
    }

    async fn carry(&mut self) -> Result<ErrandDone, Failure> {
        let overview = &self.dispatch.overview;
        match (self.dispatch.errand, self.dispatch.game()) {
            (Some(Errand::Tell { notice, .. }), _) => {
                let Some(message) = chat::league::notice(&overview.league, notice) else {
                    return Ok(ErrandDone::Wholly);
                };
                match self.post(message).await {
                    // The standings still show it.
                    Err(failure) if failure.trouble() == Trouble::Message => {
                        tracing::error!(%failure, "Discord refused a league's notice");
                    }
                    posted => _ = posted?,
                }
                Ok(ErrandDone::Wholly)
            }
            (Some(Errand::OpenGame { anchor: None, .. }), Some((season, fixture))) => {
                Ok(ErrandDone::Anchored(match self.post(chat::league::anchor(season, fixture)).await {
                    Err(failure) if failure.trouble() == Trouble::Message => {
                        self.post(Message::plain(chat::league::NAMELESS_GAME)).await?
                    }
                    posted => posted?,
                }))
            }
            (Some(Errand::OpenGame { anchor: Some(anchor), .. }), Some((season, fixture))) => {
                match self.open_thread(anchor, &chat::league::thread_name(season, fixture)).await {
                    Err(failure) if failure.trouble() == Trouble::Message && !is_at_thread_limit(&failure) => {
                        self.open_thread(anchor, chat::league::NAMELESS_GAME).await
                    }
                    opened => opened,
                }
            }
            (Some(Errand::ShowStandings { afresh }), _) => {
                let message = chat::league::standings(overview);
                if let (false, Some(shown)) = (afresh, self.dispatch.standings()) {
                    match self.send(message.clone(), Some(shown)).await {
                        Err(failure) if failure.is(UNKNOWN_MESSAGE) => {}
                        edited => return edited.map(ErrandDone::Shown),
                    }
                }
                self.post(message).await.map(ErrandDone::Shown)
            }
            (Some(Errand::TakeDown { message }), _) => {
                match attempt(
                    self.channel().delete_message(&self.bot.http, snowflake::<serenity::MessageId>(message.0)),
                )
                .await
                {
                    Err(failure) if failure.may_pass() => Err(failure),
                    // Its buttons do no harm if it stays.
                    Ok(()) | Err(_) => Ok(ErrandDone::Wholly),
                }
            }
            (Some(Errand::OpenGame { .. }) | None, _) => Ok(ErrandDone::Wholly),
        }
    }

    /// A thread has the id of the message that it starts from, so one that was made by an earlier try is known too.
    async fn open_thread(&self, anchor: MessageId, name: &str) -> Result<ErrandDone, Failure> {
        let thread = CreateThread::new(name).auto_archive_duration(AutoArchiveDuration::OneWeek);
        let from: serenity::MessageId = snowflake(anchor.0);
        match deed(self.channel().create_thread_from_message(&self.bot.http, from, thread)).await {
            Err(failure) if failure.is(UNKNOWN_MESSAGE) => Ok(ErrandDone::AnchorGone),
            Err(failure) if !failure.is(HAS_A_THREAD) => Err(failure),
            Ok(_) | Err(_) => {
                let entropy = Entropy::of(RequestId(-self.dispatch.row.id.0), self.bot.test_seed.as_deref());
                Ok(ErrandDone::ThreadOpened(ChannelId(anchor.0), entropy))
            }
        }
    }

    async fn post(&mut self, message: Message) -> Result<MessageId, Failure> {
        self.has_posted = true;
        self.send(message, None).await
    }

    /// In the place of another, if one is given. It goes without its picture or file if that is refused.
    async fn send(&self, message: Message, in_place_of: Option<MessageId>) -> Result<MessageId, Failure> {
        let plain = (render::has_pictures(&message) || message.file.is_some()).then(|| render::without_files(&message));
        match (self.send_as_it_is(message, in_place_of).await, plain) {
            (Err(failure), Some(plain)) if !failure.may_pass() && !failure.is(UNKNOWN_MESSAGE) => {
                self.send_as_it_is(plain, in_place_of).await
            }
            (sent, _) => sent,
        }
    }

    async fn send_as_it_is(&self, message: Message, in_place_of: Option<MessageId>) -> Result<MessageId, Failure> {
        let (part, http) = (self.bot.render(message).await.pop().unwrap_or_default(), &self.bot.http);
        if let Some(former) = in_place_of {
            let target: serenity::MessageId = snowflake(former.0);
            return deed(self.channel().edit_message(http, target, part.channel_edit())).await.map(|_| former);
        }
        let lost = if let Some(Errand::OpenGame { lost, .. }) = self.dispatch.errand { lost } else { 0 };
        let nonce = Nonce::String(format!("{:x}-l{:x}-{lost:x}", self.dispatch.row.made_at, self.dispatch.row.id.0));
        let posted =
            deed(part.message().nonce(nonce).enforce_nonce(true).execute(http, (self.channel(), None))).await?;
        // Its id is needed, and the same nonce brings it again.
        posted.map(|posted| MessageId(posted.id.into())).ok_or(Failure::Silence)
    }

    fn setback(&self, failure: &Failure) -> ErrandDone {
        let (trouble, failures) = (failure.trouble(), self.dispatch.row.failures);
        tracing::warn!(league = self.dispatch.overview.id().0, %failure, failures, "a league's errand was not done");
        let Some(wait) = wait_before_retry(trouble, failures) else { return ErrandDone::ChannelGone };
        let hindrance = match (self.dispatch.game(), trouble) {
            (Some(_), _) if is_at_thread_limit(failure) => Some(Hindrance::ThreadLimit),
            (Some(_), Trouble::Channel) => Some(Hindrance::Permission),
            _ => None,
        };
        ErrandDone::Failed { retry_ms: self.bot.clock.now_ms() + wait.min(LONGEST_WAIT_MS), hindrance }
    }
}

fn is_at_thread_limit(failure: &Failure) -> bool {
    TOO_MANY_THREADS.iter().any(|&code| failure.is(code))
}
