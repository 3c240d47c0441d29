//! A league's clocks: the bank of time, days away and the last day. None decides a game without a warning.

use crate::leagues::HALL;
use crate::loopback::{Discord, Fault};
use crate::players::{DAY, HOUR};

/// Players 2 and 3 are at their first march, and no other game is open. Gives who is to move, then the other.
fn one_open_game(options: &str) -> (Discord, u64, u64) {
    let mut discord = Discord::with_league(&format!("size:12 {options}"), &[2, 3, 4]);
    discord.slash(1, "/league start");
    for player in [2, 3] {
        discord.slash(1, &format!("/league manage player:{player} against:4 result:won"));
    }
    discord.go_to_game([2, 3]);
    let mover = discord.deploy();
    (discord, mover, 5 - mover)
}

#[test]
fn a_bank_is_spent_by_waiting_refilled_by_each_turn_and_spared_by_days_away() {
    let (mut discord, first, second) = one_open_game("deadline:10");
    discord.skip(25 * HOUR);
    discord.slash(first, "/pass turn:true");
    assert!(discord.slash(second, "/pass turn:true").contains("You have 15 hours in your bank"));
    discord.slash(first, "/orders away:5");
    assert!(!discord.skip(5 * DAY).contains("time is up"));
    assert!(discord.skip(13 * HOUR).contains("the bot will answer for you"));
    assert!(discord.skip(3 * HOUR).contains("time is up"));
    assert_eq!(discord.turn(), 4);

    // Nine of the game's 14 days away are left, and the bank has ten hours.
    discord.slash(first, "/orders away:21");
    discord.slash(second, "/pass turn:true");
    assert!(!discord.skip(9 * DAY - HOUR).contains("Your move"));
    discord.skip(2 * HOUR);
    assert!(discord.skip(8 * HOUR).contains("the bot will answer for you"));
}

#[test]
fn a_player_who_stays_silent_is_warned_each_time_and_then_replaced() {
    let (mut discord, silent, other) = one_open_game("deadline:4 dropouts:computer");
    for (lapse, hours) in [12, 4, 4].into_iter().enumerate() {
        let warning = discord.skip((hours - 1) * HOUR + 60);
        assert!(warning.contains("the bot will answer for you") && !warning.contains("time is up"), "{warning}");
        assert_eq!(warning.contains("you forfeit"), lapse == 2);
        let said = discord.skip(HOUR + 60);
        if lapse < 2 {
            assert!(said.contains("time is up"));
            discord.slash(other, "/pass turn:true");
        }
    }
    discord.skip(2);
    discord.poll("the drop-out", || discord.count(&format!("player{silent} has stopped answering")) == 1);
    discord.settle();
    assert!(discord.world().messages.iter().any(|message| message.channel == HALL && message.pings == [silent]));
    assert_eq!(discord.count(&format!("Cup gives the seat of player{silent} to the computer")), 1);
    assert!(discord.prompt().unwrap().0 == other && !discord.is_over());
}

#[test]
fn a_player_who_neglects_one_game_and_plays_another_loses_only_that_one() {
    let mut discord = Discord::with_league("size:12 deadline:4", &[2, 3, 4]);
    discord.slash(1, "/league start");
    discord.slash(1, "/league manage player:3 against:4 result:drawn");
    for rival in [3, 4] {
        discord.go_to_game([2, rival]);
        discord.deploy();
    }
    for _ in 0..17 {
        for (rival, active) in [(3, &[3][..]), (4, &[2, 4])] {
            discord.go_to_game([2, rival]);
            for &user in active {
                discord.slash(user, "/pass turn:true");
            }
        }
        discord.skip(2 * HOUR + 60);
    }
    discord.skip(2 * HOUR);
    assert_eq!(
        (discord.count("player2 has run out of time 3 times in a row"), discord.count("out of the league")),
        (1, 0)
    );
    assert!(!discord.is_over());
}

#[test]
fn a_thread_that_takes_no_posts_is_reported_and_its_game_gets_its_two_days_afterwards() {
    let (mut discord, ..) = one_open_game("days:7 deadline:168");
    discord.inject(&format!("channels/{}/", discord.channel), Fault::Refuse(403, 50013), usize::MAX);
    discord.skip(4 * DAY + HOUR);
    discord.skip(4 * DAY);
    assert!(discord.standings().text().contains("is held up"));
    discord.world().faults.clear();
    assert!(discord.slash(2, "/league standings").contains("Finish this game, or it is judged"));
    assert!(!discord.skip(2 * DAY - HOUR).contains("Game over"));
    assert!(discord.skip(2 * HOUR).contains("Game over"));
}

#[test]
fn the_last_day_is_announced_however_late_the_bot_is_and_then_judges_what_is_open() {
    let (mut discord, ..) = one_open_game("days:7 deadline:168");
    let thread = discord.channel;
    discord.slash(2, "/table correct:frontier: 8 held by A");
    discord.press(3, "Agree");
    let first_seat: i64 = discord
        .ask_database(&format!("SELECT record ->> '$.chairs[0].occupant.person' FROM tables WHERE channel = {thread}"));
    assert!(discord.skip(4 * DAY + HOUR).contains("Finish this game, or it is judged"));
    discord.channel = HALL;
    discord.slash(1, "/league manage days:7");
    discord.channel = thread;
    discord.skip(4 * DAY);
    assert!(!discord.is_over());

    discord.kill();
    discord.set_clock(30 * DAY);
    discord.start();
    discord.settle();
    assert!(discord.count("Finish this game, or it is judged") == 2 && !discord.is_over());
    assert!(!discord.skip(2 * DAY - HOUR).contains("Game over"));
    let said = discord.skip(2 * HOUR);
    assert!(said.contains(&format!("player{first_seat} has 1 capture,")), "{said}");
    assert!(said.contains(&format!("player{first_seat} is the champion of Cup")), "{said}");
}
