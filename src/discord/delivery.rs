//! Empties the outbox, in order for each table, through whatever faults Discord has.

use std::sync::Arc;

use tracing::Instrument;

use super::bot::Bot;
use super::calls::{Failure, UNKNOWN_CHANNEL};
use super::courier::Courier;
use crate::store::{self, Letter, Receipts, Setback, TableId};

/// With the waits below, about an hour. After that the letters are parked until someone uses the table.
const MOST_FAILURES: u32 = 64;
/// Well inside the few minutes for which Discord remembers a nonce.
const LONGEST_WAIT_MS: i64 = 60_000;
const LETTERS_A_ROUND: usize = 8;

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

fn due_letters(bot: &Bot, table: TableId) -> store::Result<(Vec<Letter>, Receipts)> {
    let now_ms = bot.clock.now_ms();
    let is_due = |letter: &Letter| {
        letter.due_ms.is_some_and(|due| due <= now_ms) && !letter.request.is_some_and(|id| bot.post_office.is_held(id))
    };
    let letters = bot.store.letters(table, LETTERS_A_ROUND)?.into_iter().take_while(is_due).collect();
    Ok((letters, Receipts { live: bot.store.live_message(table)?, ..Receipts::default() }))
}

/// Says whether there may be more to send.
async fn round(bot: &Arc<Bot>, table: TableId) -> bool {
    let (letters, mut receipts) = bot.quickly(move |bot| due_letters(bot, table)).await.unwrap_or_default();
    if letters.is_empty() {
        return false;
    }
    for letter in letters {
        let mut courier = Courier { bot, letter, receipts: &mut receipts };
        let (outcome, mut letter) = (courier.carry().await, courier.letter);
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
