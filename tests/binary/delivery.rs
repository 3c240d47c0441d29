//! A passing fault, a refused message and a closed channel each mend by themselves, and cost no player time.

use std::time::Duration;

use crate::loopback::{Discord, Fault, MODERATOR, NONCE_SECONDS};
use crate::players::{DAY, HOUR};

impl Discord {
    fn wait_for_failures(&self, count: i64) {
        let failures = || self.ask_database::<i64>("SELECT coalesce(max(failures), 0) FROM outbox");
        self.poll("a failed post", || failures() >= count);
    }
}

#[test]
fn after_any_outage_a_table_posts_again_and_no_deadline_has_passed_unseen() {
    for fault in [Fault::Refuse(500, 0), Fault::Refuse(403, 50001), Fault::Refuse(400, 50083)] {
        let mut discord = Discord::new();
        discord.begin_with_move_of(1, "deadline:48");
        let turn = discord.turn() + 1;
        discord.inject(" channels", fault, usize::MAX);
        discord.send(1, 2, discord.command_data("/pass turn:true"), None);
        discord.wait_for_failures(1);
        // The first release gave up at the 64th.
        discord.database().execute("UPDATE outbox SET failures = 100", []).unwrap();
        discord.skip(10 * DAY);
        assert!(discord.slash(1, "/table action:claim").contains("still has 7 days"), "{fault:?}");

        discord.world().faults.clear();
        discord.skip(HOUR + 60);
        assert_eq!((discord.turn(), discord.prompt().unwrap().1.pings), (turn, vec![2]), "{fault:?}");
        assert!(!discord.skip(47 * HOUR).contains("time is up"));
        assert!(discord.skip(HOUR + 60).contains("time is up"));
    }
}

#[test]
fn sixty_closed_channels_do_not_hold_up_a_retry_elsewhere() {
    let mut discord = Discord::new();
    for channel in 200..260 {
        discord.channel = channel;
        discord.slash(3 + channel % 2, "/setup");
    }
    discord.inject("POST channels/2", Fault::Refuse(403, 50001), usize::MAX);
    // Closing each table puts a letter in its outbox, and these queue behind it.
    discord.skip(15 * DAY);
    let sql = "INSERT INTO outbox (table_id, channel, made_at, due_ms, body) SELECT table_id, channel, made_at, due_ms, body FROM outbox";
    assert_eq!(discord.database().execute(sql, []).unwrap(), 60);
    discord.channel = 100;
    discord.inject("POST channels/100", Fault::Refuse(500, 0), 1);
    assert!(discord.slash(1, "/setup").contains("Waiting for 1 more"));

    discord.skip(31 * DAY);
    let held = || discord.ask_database::<i64>("SELECT count(*) FROM outbox WHERE channel >= 200");
    discord.poll("the letters of closed tables to be given up", || held() == 0);
}

#[test]
fn a_letter_behind_one_that_is_held_up_is_not_due_before_it() {
    let discord = Discord::new();
    discord.begin_with_move_of(1, "");
    discord.inject("POST channels", Fault::Refuse(403, 50001), usize::MAX);
    discord.slash(1, "/pass turn:true");
    // It closes as abandoned, with nobody using it.
    discord
        .database()
        .execute("UPDATE tables SET due_at = 0, record = json_set(record, '$.active_at', 0)", [])
        .unwrap();
    discord.settle();
    assert_eq!(discord.ask_database::<String>("SELECT count(*) || ' ' || count(DISTINCT due_ms) FROM outbox"), "2 1");
}

#[test]
fn a_refused_message_gives_way_to_a_note_with_the_ping_and_the_cause_is_logged() {
    for (status, code) in [(400, 50035), (400, 200_000), (403, 200_000)] {
        let discord = Discord::new();
        discord.begin_with_move_of(1, "");
        discord.inject("POST channels", Fault::Refuse(status, code), 1);
        assert!(discord.slash(1, "/pass turn:true").contains("could not post"));
        assert_eq!(discord.last().pings, [2]);
        discord.press(2, "Show my buttons");
        assert!(discord.press(2, "End turn").contains("Your turn"));
        assert_eq!(discord.log().contains("embeds.0.title: too long"), code == 50035, "{}", discord.log());
    }
}

#[test]
fn a_post_that_succeeded_is_never_sent_again_though_its_answer_makes_no_sense() {
    let discord = Discord::new();
    discord.begin_with_move_of(1, "");
    let posts = || discord.world().requests.iter().filter(|request| request.starts_with("POST channels")).count();
    let before = posts();
    discord.inject("POST channels", Fault::Garbled, 1);
    discord.slash(1, "/pass turn:true");
    assert!(posts() == before + 1 && discord.log().contains("could not be decoded"), "{}", discord.log());
    assert!(discord.press(2, "Reserves").contains("Reserve phase"), "the game goes on in a fresh message");
}

#[test]
fn a_kill_and_a_long_outage_repeat_no_post_that_was_confirmed() {
    let mut discord = Discord::new();
    discord.begin_with_move_of(1, "");
    discord.inject("POST channels", Fault::Refuse(403, 50001), usize::MAX);
    for user in [1, 2, 1] {
        discord.slash(user, "/pass turn:true");
    }
    let last = format!("Turn {}:", discord.turn());
    discord.world().faults.clear();
    // Two of the three letters get through, and the bot dies while the last hangs.
    discord.inject("POST channels", Fault::Slow(Duration::ZERO), 2);
    discord.inject("POST channels", Fault::Slow(Duration::from_hours(1)), 1);
    discord.send(3, 2, discord.command_data("/table"), None);
    discord.poll("the last post", || discord.world().faults.iter().all(|fault| fault.2 == 0));
    discord.kill();
    discord.set_clock(2 * NONCE_SECONDS);
    discord.start();
    discord.settle();
    assert_eq!((discord.duplicates(), discord.count(&last)), (0, 1));
}

#[test]
fn a_late_ping_by_direct_message_opens_the_thread_again() {
    let mut discord = Discord::new();
    discord.begin_with_move_of(1, "");
    discord.slash(2, "/orders direct_messages:true");
    assert_eq!(discord.slash(1, "/pass turn:true").matches("It is your move").count(), 1);
    discord.skip(DAY + 60);
    let (here, direct) = (discord.last(), discord.world().messages.last().cloned().unwrap());
    assert!(here.text().contains("Reminder") && here.pings.is_empty() && here.offers("Show my buttons"));
    assert!(direct.text().contains("Reminder") && direct.channel == 7002);
}

#[test]
fn a_log_that_cannot_be_sent_gets_a_reply_and_damage_spoils_only_its_own_row() {
    let discord = Discord::new();
    discord.begin("");
    discord.inject("with a file", Fault::Refuse(413, 40005), 1);
    assert!(discord.slash(1, "/log export:true").contains("would not take the file"));

    let damage = "UPDATE log SET body = CAST(x'7bff' AS TEXT) WHERE number = 2; UPDATE tables SET game = 'rubbish'";
    discord.database().execute_batch(damage).unwrap();
    discord.slash(1, "/log export:true");
    let log: serde_json::Value = serde_json::from_slice(&discord.last().files[0]).unwrap();
    assert_eq!(log["entries"].as_array().unwrap().len() as i64, discord.log_entries());
    assert!(log["entries"][2]["deed"].as_str().unwrap().contains("damaged"));

    let padding = "UPDATE log SET body = json_set(body, '$.deed', hex(zeroblob(3000000))) WHERE number < 2";
    discord.database().execute(padding, []).unwrap();
    assert!(discord.slash(1, "/log export:true").contains("over the limit of 10 MiB"));
}

#[test]
fn a_table_whose_record_is_behind_its_log_can_be_closed_but_not_by_a_passer_by() {
    let discord = Discord::new();
    discord.slash(1, "/setup roster:goblins");
    discord.slash(3, "/join");
    discord.slash(3, "/table action:leave");
    discord.join_and_begin();
    discord.database().execute("UPDATE tables SET record = json_set(record, '$.entries', 2)", []).unwrap();
    discord.slash(MODERATOR, "/table action:end");
    let (confirming, game) = (discord.last(), discord.saved_game());
    discord.database().execute("UPDATE tables SET game = 'rubbish'", []).unwrap();
    assert!(discord.press_on(3, &confirming, "End it").contains("Only a player of this table"));
    discord.database().execute("UPDATE tables SET game = ?", [game]).unwrap();
    assert!(discord.press_on(MODERATOR, &confirming, "End it").contains("is now closed"));
    assert_eq!(discord.ask_database::<i64>("SELECT is_open FROM tables"), 0);
}

#[test]
fn a_clock_that_goes_back_locks_nobody_out() {
    let mut discord = Discord::new();
    discord.slash(1, "/setup");
    discord.slash(1, "/log export:true");
    discord.skip(-HOUR);
    assert!(discord.slash(1, "/log export:true").contains("The whole log"));
}

#[test]
fn a_post_that_cannot_be_written_down_is_not_carried_again() {
    let discord = Discord::new();
    discord.begin_with_move_of(1, "");
    let posts = || discord.world().requests.iter().filter(|request| request.starts_with("POST channels")).count();
    let before = posts();
    let trigger = "CREATE TRIGGER full BEFORE DELETE ON outbox BEGIN SELECT raise(FAIL, 'the disk is full'); END";
    discord.database().execute_batch(trigger).unwrap();
    discord.send(1, 2, discord.command_data("/pass turn:true"), None);
    discord.poll("three tries to write", || discord.log().matches("the disk is full").count() >= 3);
    discord.database().execute_batch("DROP TRIGGER full").unwrap();
    discord.settle();
    assert_eq!(posts(), before + 1);
}
