//! Looks for letters, tables and leagues whose time has come. There is no task or timer for each game.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::bot::Bot;
use super::delivery::deliver;
use super::errands;
use super::guards::Queue;
use super::housekeeping::Uptime;
use super::lanes::run_at_once;
use super::post_office::locked;
use crate::store::{self, LeagueId, TableId};
use crate::table::{self, time};

/// For each look, so that a backlog comes out as a trickle.
const TABLES_AT_ONCE: usize = 10;
const DELIVERIES_AT_ONCE: usize = 50;
const LOOK_EVERY: Duration = Duration::from_millis(500);
const SHORTEST_REST: Duration = Duration::from_millis(50);

type Attending = Arc<Mutex<HashSet<TableId>>>;

pub(super) async fn run(bot: Arc<Bot>, mut uptime: Uptime) {
    let (attending, leagues) = (Attending::default(), Arc::default());
    loop {
        // Nobody could answer a reminder, or beat a deadline.
        let tables_at_once = if uptime.look(&bot).await { TABLES_AT_ONCE } else { 0 };
        let (delivering, attended) = (bot.post_office.tables_in_hand(), locked(&attending).clone());
        // Those in hand are still due, and however many they are, they must not hide the others.
        let (most_letters, most_tables) = (delivering.len() + DELIVERIES_AT_ONCE, attended.len() + TABLES_AT_ONCE);
        let due = bot.quickly(move |bot| -> store::Result<_> {
            let letters = bot.store.tables_with_letters_due(bot.clock.now_ms(), most_letters)?;
            Ok((letters, bot.store.due_tables(bot.clock.now(), most_tables)?))
        });
        let (letters, tables) = due.await.unwrap_or_default();
        for table in letters.into_iter().filter(|table| !delivering.contains(table)) {
            let bot = bot.clone();
            tokio::spawn(async move {
                let _at_work = bot.at_work.read().await;
                deliver(&bot, table).await;
            });
        }
        for table in tables.into_iter().filter(|table| !attended.contains(table)).take(tables_at_once) {
            locked(&attending).insert(table);
            tokio::spawn(attend(bot.clone(), attending.clone(), table));
        }
        if tables_at_once > 0 {
            attend_leagues(&bot, &leagues).await;
        }
        tokio::time::sleep(SHORTEST_REST).await;
        let _ = tokio::time::timeout(LOOK_EVERY, bot.alarm.notified()).await;
    }
}

async fn attend_leagues(bot: &Arc<Bot>, in_hand: &Arc<Mutex<HashSet<LeagueId>>>) {
    let due = bot.quickly(|bot| bot.store.due_leagues(bot.clock.now_ms())).await.unwrap_or_default();
    for league in due.into_iter().filter(|&league| locked(in_hand).insert(league)) {
        let (bot, in_hand) = (bot.clone(), in_hand.clone());
        tokio::spawn(async move {
            errands::attend(&bot, league).await;
            locked(&in_hand).remove(&league);
        });
    }
}

/// The computer thinks in its own lane, so that no reminder waits for it. Each host gets an equal share of that.
async fn do_what_is_due(bot: &Arc<Bot>, table: TableId) -> table::Result<bool> {
    let host = bot.quickly(move |bot| bot.tables.host_of_thinking_computer(table)).await.flatten();
    let tables = bot.tables.clone();
    let work = move || tables.attend(table);
    if let Some(host) = host {
        let _turn = bot.guards.wait_for_turn(host, Queue::Thinking).await;
        bot.lanes.search.run(work).await?
    } else {
        run_at_once(work).await?
    }
}

async fn attend(bot: Arc<Bot>, attending: Attending, table: TableId) {
    let _at_work = bot.at_work.read().await;
    let is_more_due = match do_what_is_due(&bot, table).await {
        Ok(is_more_due) => is_more_due,
        Err(table::Error::Database(_) | table::Error::Denied(_)) => {
            tokio::time::sleep(LOOK_EVERY * 4).await;
            false
        }
        Err(error) => {
            tracing::error!(%table, %error, "a table cannot be attended to, and is left for a day");
            bot.quickly(move |bot| bot.store.put_off(table, bot.clock.now() + time::DAY)).await;
            false
        }
    };
    locked(&attending).remove(&table);
    if is_more_due {
        bot.alarm.notify_one();
    }
    deliver(&bot, table).await;
}
