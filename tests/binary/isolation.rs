//! No table waits for another, and no user can take the whole bot.

use std::time::Duration;

use itertools::Itertools;

use crate::loopback::{Discord, Fault};
use crate::players::{DAY, HOUR};

const HUGE_ODDS: &str = "/odds kind:dragon army:40 Wolf Rider, 40 Pelter, 40 Troll, 40 Leopard Rider, 40 Ambusher effects:Palsy x20, Ash Storm x20, Deluge x20, Dancing Lights x20";

#[test]
fn slow_channels_hold_up_no_other_tables_reminder() {
    let mut discord = Discord::new();
    for channel in 1000..1040 {
        discord.channel = channel;
        discord.slash(3, "/setup");
        discord.slash(4, "/join");
    }
    discord.skip(HOUR);
    discord.channel = 200;
    discord.slash(1, "/setup");
    discord.slash(2, "/join");
    discord.inject("POST channels/10", Fault::Slow(Duration::from_mins(1)), usize::MAX);
    // The slow tables' reminders are the older, so they go first.
    discord.set_clock(DAY + 2 * HOUR);
    discord.wait("the reminder", |world| world.messages.iter().any(|message| message.text().contains("Reminder")));
    assert_eq!(discord.world().messages.last().unwrap().channel, 200);
    assert!(!discord.log().contains("was not delivered"), "it waited until a slow post was given up");
}

#[test]
fn a_flood_of_costly_requests_is_refused_by_name_while_tables_play() {
    let discord = Discord::new();
    let (first, _) = discord.begin("");
    for user in [first; 30].into_iter().chain(20..50) {
        discord.send(user, 2, discord.command_data(HUGE_ODDS), None);
    }
    for refusal in ["4 requests waiting, which is the limit", "Too many requests of that sort"] {
        discord.wait(refusal, |world| world.messages.iter().any(|message| message.text().contains(refusal)));
    }
    assert!(discord.slash(first, "/pass").contains("Reserve phase"));
    assert!(discord.world().interactions.values().any(|sent| sent.answered.is_none()), "the move waited for the odds");
}

#[test]
fn costly_commands_are_rationed_for_each_user() {
    let discord = Discord::new();
    let is_refused = |user: u64| discord.slash(user, "/roster list").contains("Try again in");
    assert!((0..200).position(|_| is_refused(1)) >= Some(30));
    assert!(!is_refused(2));
    // One more is allowed every two seconds.
    std::thread::sleep(Duration::from_secs(2));
    assert!(!is_refused(1));
}

#[cfg(unix)]
#[test]
fn sigterm_ends_the_process_under_a_flood() {
    let mut discord = Discord::new();
    let sent = (1..30).map(|user| discord.send(user, 2, discord.command_data(HUGE_ODDS), None).0).collect_vec();
    discord.wait("the work to begin", |world| sent.iter().any(|id| world.interactions[id].response.is_some()));
    let mut bot = discord.bot.take().unwrap();
    std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", bot.id())]).status().unwrap();
    let ended = std::thread::spawn(move || bot.wait().unwrap());
    // A bot that hangs would keep its lock, and then no other could start.
    let lock = std::fs::File::open(discord.path("bot.db.lock")).unwrap();
    assert!((0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        lock.try_lock().is_ok()
    }));
    assert!(ended.join().unwrap().success());
}

#[test]
fn reading_does_not_wait_for_a_writer() {
    let discord = Discord::new();
    let (first, _) = discord.begin("");
    let writer = discord.database();
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(discord.complete(first, "/answer choice:end").contains(&"End turn".to_owned()));
    for (command, words) in
        [("/board", "Frontier"), ("/log", "Log, page"), ("/games", "for you"), ("/sai name:Rend", "Rend")]
    {
        assert!(discord.slash(first, command).contains(words), "{command}");
    }
}

#[test]
fn two_players_who_answer_at_once_are_both_heard() {
    let mut discord = Discord::new();
    for channel in 100..110 {
        discord.channel = channel;
        discord.slash(1, "/setup roster:goblins pictures:only on request");
        discord.slash(2, "/join roster:dwarves");
        for id in [1, 2].map(|user| discord.send(user, 2, discord.command_data("/answer choice:keep"), None).0) {
            discord.response(id);
        }
        discord.settle();
    }
    assert_eq!(discord.count("The forces are revealed"), 10);
}

#[test]
fn what_is_too_large_to_keep_is_refused_with_the_limit() {
    let discord = Discord::new();
    discord.slash(1, "/roster import text:2 Thug");
    let said = discord.slash(1, &format!("/roll kind:melee army:My force{}", " ".repeat(33 << 10)));
    assert!(said.contains("at most 32 KiB"), "{said}");
    assert_eq!(discord.ask_database::<i64>("SELECT count(*) FROM belongings"), 1);
}
