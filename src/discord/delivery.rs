//! Empties the outbox, in order for each table, through whatever faults Discord has.

use std::sync::Arc;
use std::time::Duration;

use tracing::Instrument;

use super::bot::Bot;
use super::calls::Trouble;
use super::courier::Courier;
use crate::store::{self, Letter, Progress, Receipts, Setback, TableId};

/// The first wait and the longest, in milliseconds. That is well inside the minutes for which Discord remembers a nonce.
const AFTER_A_PASSING_FAULT: (i64, i64) = (250, 60_000);
/// Discord blocks an address that it refuses too often. Anyone who uses the table cuts the wait short.
const AFTER_A_REFUSAL: (i64, i64) = (30_000, 3_600_000);

pub(super) async fn deliver(bot: &Arc<Bot>, table: TableId) {
    if !bot.post_office.ask_for_round(table) {
        return;
    }
    while bot.post_office.begin_round(table) {
        while deliver_one(bot, table).instrument(tracing::error_span!("table", id = table.0)).await {}
    }
}

/// The first letter if it is due, and whether others wait behind it.
fn next_letter(bot: &Bot, table: TableId) -> store::Result<Option<(Letter, Receipts, bool)>> {
    let mut letters = bot.store.letters(table, 2)?.into_iter();
    let is_due = |letter: &Letter| {
        letter.due_ms <= bot.clock.now_ms() && !letter.request.is_some_and(|id| bot.post_office.is_held(id))
    };
    let Some(letter) = letters.next().filter(is_due) else { return Ok(None) };
    let receipts = Receipts { live: bot.store.live_message(table)?, ..Receipts::default() };
    Ok(Some((letter, receipts, letters.next().is_some())))
}

/// Says whether there is more to send.
async fn deliver_one(bot: &Arc<Bot>, table: TableId) -> bool {
    let Some(Some((letter, receipts, has_more))) = bot.quickly(move |bot| next_letter(bot, table)).await else {
        return false;
    };
    let mut courier = Courier::new(bot, letter, receipts);
    let outcome = courier.carry().await;
    let (failures, rewrites, sent) = (courier.letter.failures, courier.letter.rewrites, courier.sent.into());
    let progress = match &outcome {
        Ok(()) => Progress::Delivered { rewrites },
        Err(failure) => {
            tracing::warn!(%failure, trouble = ?failure.trouble(), failures, "a message was not delivered");
            let setback = match wait_before_retry(failure.trouble(), failures) {
                Some(wait) => Setback::RetryAt(bot.clock.now_ms() + wait),
                None => Setback::ChannelGone,
            };
            Progress::Failed { sent, setback }
        }
    };
    // While the disk is full, letting go of the letter would only have it carried again.
    let mut wait = Duration::from_millis(250);
    while !courier.write_down(progress).await {
        tokio::time::sleep(wait).await;
        wait = Duration::from_mins(1).min(wait * 2);
    }
    outcome.is_ok() && has_more
}

/// In milliseconds. None if no later try could work.
pub(super) fn wait_before_retry(trouble: Trouble, earlier_failures: u32) -> Option<i64> {
    let (first, longest) = match trouble {
        Trouble::ChannelGone => return None,
        Trouble::Passing => AFTER_A_PASSING_FAULT,
        // The plainest message that there is has been tried already.
        Trouble::Channel | Trouble::Message => AFTER_A_REFUSAL,
    };
    Some(longest.min(first << earlier_failures.min(16)))
}
