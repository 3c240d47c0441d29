//! No player gains by a control, and a player's time runs only while they can answer.

use serde_json::json;

use crate::loopback::{Discord, MODERATOR};
use crate::players::{DAY, HOUR};

#[test]
fn the_host_cannot_replace_end_or_correct_alone() {
    let discord = Discord::new();
    discord.begin_with_move_of(1, "");
    let before = discord.saved_game();
    for line in ["/table action:replace player:2", "/table player:2 computer:easy", "/table player:1 computer:hard"] {
        assert!(discord.slash(1, line).contains("Do you agree?"), "{line}");
    }
    discord.slash(1, "/table correct:frontier: 8 held by A; A home: 8 held by A");
    assert!(discord.slash(1, "/table action:end").contains("only if every player agrees"));
    assert!(discord.press(1, "End it").contains("asks to end the game"));
    assert!(!discord.is_over() && discord.saved_game() == before);
    assert!(discord.press(2, "Agree").contains("Game over. The players agreed"));
    assert_eq!(discord.ending(), json!({ "winner": null, "cause": "agreed" }));
}

#[test]
fn a_moderator_who_plays_is_no_referee_and_a_free_seat_is_not_corrected() {
    let mut discord = Discord::new();
    discord.begin("");
    discord.slash(1, &format!("/table player:2 with:{MODERATOR}"));
    discord.press(2, "Agree");
    for line in ["correct:frontier: 7", &format!("player:{MODERATOR} computer:easy"), "action:end", "deadline:1"] {
        assert!(discord.slash(1, &format!("/table {line}")).contains("A seat is free"), "{line}");
    }
    discord.slash(MODERATOR, "/join");
    assert!(discord.slash(MODERATOR, "/table player:1 computer:easy").contains("Do you agree?"));

    discord.channel += 1;
    discord.begin_with_move_of(2, "");
    assert!(discord.slash(MODERATOR, &format!("/table player:2 with:{MODERATOR}")).contains("cannot take a seat"));
    discord.slash(MODERATOR, "/table player:2");
    assert!(discord.slash(MODERATOR, "/join").contains("cannot take a seat"));
    discord.skip(7 * DAY + 60);
    assert!(discord.slash(1, "/table action:claim").contains("player1 wins"), "a seat that nobody takes is silent");
}

#[test]
fn a_moderator_who_has_lost_a_seat_is_still_no_referee() {
    let mut discord = Discord::new();
    let begin = |discord: &mut Discord| {
        discord.channel += 1;
        discord.slash(1, "/setup players:3 roster:goblins");
        discord.slash(2, "/join roster:dwarves");
        discord.slash(MODERATOR, "/join roster:undead");
        while discord.turn() == 0 {
            let (user, prompt) = discord.prompt().unwrap();
            discord.move_by_command(user, &prompt);
        }
    };
    begin(&mut discord);
    discord.slash(MODERATOR, &format!("/table player:{MODERATOR}"));
    discord.press(1, "Agree");
    discord.press(2, "Agree");
    assert!(discord.slash(MODERATOR, "/table action:end").contains("only if every player agrees"));

    begin(&mut discord);
    discord.slash(MODERATOR, "/mydata");
    discord.press(MODERATOR, "Delete");
    discord.press(MODERATOR, "Yes");
    assert!(discord.slash(MODERATOR, "/table action:end").contains("only if every player agrees"));
    assert!(discord.slash(MODERATOR, "/table player:1 computer:easy").contains("Do you agree?"));
}

#[test]
fn a_pause_can_be_lifted_by_anyone_ends_by_itself_and_resets_no_clock() {
    let mut discord = Discord::new();
    discord.begin_with_move_of(1, "");
    discord.skip(4 * DAY);
    discord.slash(1, "/table action:pause");
    discord.skip(29 * DAY);
    assert!(discord.slash(2, "/table action:claim").contains("Any player can resume"));
    assert!(discord.skip(DAY + 60).contains("so the game goes on"));
    assert!(discord.slash(2, "/table action:claim").contains("still has 3 days"));

    assert!(discord.slash(1, "/table action:pause").contains("Do you agree?"));
    discord.press(2, "Agree");
    assert!(discord.slash(3, "/table action:resume").contains("not playing"));
    discord.slash(2, "/table action:resume");
    discord.skip(3 * DAY + 60);
    assert!(discord.slash(2, "/table action:claim").contains("player2 wins"));
}

#[test]
fn an_answer_that_is_taken_back_restarts_no_clock() {
    for answer in ["/pass", "/pass turn:true"] {
        let mut discord = Discord::new();
        discord.begin_with_move_of(1, "deadline:48");
        let turn = discord.turn();
        discord.skip(46 * HOUR);
        discord.slash(1, answer);
        discord.slash(1, "/undo");
        discord.slash(1, "/orders away:0");
        discord.slash(1, "/pass");
        assert!(discord.skip(3 * HOUR).contains("time is up"), "{answer}");
        assert!(discord.slash(1, "/undo").contains("consent"), "nor can the deadline's answer be taken back");
        assert_eq!(discord.turn(), turn + 1);
    }
}

#[test]
fn a_real_move_restarts_the_clock_and_an_opponents_turn_is_not_silence() {
    let mut discord = Discord::new();
    discord.begin_with_move_of(1, "deadline:144");
    discord.skip(5 * DAY);
    discord.skip(DAY + 60);
    discord.skip(5 * DAY);
    discord.slash(2, "/pass turn:true");
    // Player 1 let six days pass, and was not waited for in the next five.
    assert!(discord.slash(2, "/table action:claim").contains("still has 24 hours"));
    discord.slash(1, "/pass turn:true");
    assert!(discord.slash(1, "/table action:claim").contains("still has 7 days"));
    discord.slash(2, "/pass turn:true");
    assert!(discord.slash(2, "/table action:claim").contains("still has 7 days"));
}

#[test]
fn a_new_deadline_counts_from_its_warning_and_a_sharper_one_needs_consent() {
    let mut discord = Discord::new();
    discord.begin_with_move_of(2, "");
    let turn = discord.turn();
    discord.skip(26 * HOUR);
    assert!(discord.slash(1, "/table deadline:1").contains("Do you agree?"));
    assert!(discord.slash(1, "/table deadline:24").contains("In 24 hours the bot will answer for you"));
    assert_eq!(discord.last().pings, [2]);
    discord.skip(23 * HOUR);
    assert_eq!(discord.turn(), turn);
    assert!(discord.skip(HOUR + 60).contains("time is up"));
    assert!(discord.slash(1, "/table deadline:0").contains("Do you agree?"), "it is now the host's own time");
}

#[test]
fn the_bots_downtime_is_nobodys_silence() {
    let mut discord = Discord::new();
    discord.begin_with_move_of(1, "");
    discord.skip(2 * DAY);
    discord.kill();
    discord.set_clock(102 * DAY);
    discord.start();
    assert!(discord.slash(2, "/table action:claim").contains("still has 5 days"));
    discord.skip(5 * DAY + 120);
    assert!(discord.slash(2, "/table action:claim").contains("player2 wins"));
}

#[test]
fn a_player_who_is_away_is_pinged_before_their_time_runs_and_not_waited_for_without_end() {
    let mut discord = Discord::new();
    discord.begin_with_move_of(1, "");
    discord.slash(2, "/orders away:60");
    discord.slash(1, "/pass turn:true");
    assert_eq!(discord.skip(20 * DAY), "");
    assert!(discord.slash(1, "/table action:claim").contains("still has 8 days"));
    assert!(discord.skip(DAY + 60).contains("It is your move"));
    discord.slash(2, "/orders away:60");
    discord.skip(7 * DAY + 60);
    assert!(discord.slash(1, "/table action:claim").contains("player1 wins"));
}

#[test]
fn a_freed_seat_passes_on_no_secret_army() {
    let mut discord = Discord::new();
    discord.slash(1, "/setup roster:goblins");
    assert!(discord.slash(2, "/join roster:undead").contains("These are your armies"));
    discord.slash(1, "/answer choice:keep");
    discord.skip(8 * DAY);
    discord.slash(1, "/table action:free seat");
    let shown = discord.slash(3, "/join");
    assert!(
        shown.contains("Pick a starter") && shown.contains("/join roster") && !shown.contains("These are your armies"),
        "{shown}"
    );
}

#[test]
fn the_limit_on_tables_holds_for_joining_and_leaves_no_thread() {
    let mut discord = Discord::new();
    discord.slash(2, "/setup");
    discord.slash(1, "/join");
    discord.slash(1, "/table action:leave");
    for channel in 101..=150 {
        discord.channel = channel;
        assert!(discord.slash(1, "/setup").contains("Waiting for 1 more"), "a table that was left does not count");
    }
    discord.channel = 100;
    assert!(discord.slash(1, "/join").contains("50 open tables"));
    assert!(discord.slash(1, "/setup thread:true").contains("50 open tables"));
    discord.permissions &= !(1 << 38);
    assert!(discord.slash(3, "/setup thread:true").contains("Send Messages in Threads"));
    assert!(discord.world().requests.iter().all(|request| !request.contains("threads")));
}

#[test]
fn being_away_stops_time_but_gives_none_back_and_deadlines_do_not_renew_it() {
    let mut discord = Discord::new();
    discord.begin_with_move_of(1, "");
    discord.skip(4 * DAY);
    discord.slash(1, "/orders away:20");
    discord.skip(19 * DAY);
    discord.slash(1, "/orders away:0");
    assert!(discord.slash(2, "/table action:claim").contains("still has 3 days"));
    discord.slash(1, "/table deadline:24");
    assert!(discord.skip(DAY + 60).contains("time is up"));
    discord.slash(1, "/orders away:60");
    discord.slash(2, "/pass turn:true");
    // Two of the 21 days are left, and two of the seven.
    assert!(discord.slash(2, "/table action:claim").contains("still has 4 days"));
}

#[test]
fn after_a_pause_time_waits_for_the_ping() {
    let mut discord = Discord::new();
    discord.begin_with_move_of(2, "deadline:48");
    discord.skip(47 * HOUR);
    discord.slash(1, "/table action:pause");
    let hour = discord.ask_database::<i64>("SELECT (unixepoch() / 3600 + 47) % 24");
    discord.slash(2, &format!("/orders quiet_hours:{}-{}", (hour + 23) % 24, (hour + 5) % 24));
    discord.slash(1, "/table action:resume");
    let said = discord.skip(6 * HOUR);
    assert!(said.contains("It is your move") && !said.contains("time is up"), "{said}");
    assert!(discord.skip(HOUR + 60).contains("time is up"));
}

#[test]
fn time_stops_for_a_player_whose_move_a_missing_permission_refuses() {
    let mut discord = Discord::new();
    discord.begin_with_move_of(2, "");
    discord.slash(1, "/table remind:0");
    discord.permissions &= !(1 << 14);
    assert!(discord.slash(2, "/pass").contains("Embed Links"));
    discord.skip(8 * DAY);
    assert!(discord.slash(1, "/table action:claim").contains("Embed Links"));
    discord.permissions |= 1 << 14;
    assert!(discord.slash(1, "/table action:claim").contains("still has 7 days"));
    discord.skip(7 * DAY + 60);
    assert!(discord.slash(1, "/table action:claim").contains("player1 wins"));
}

#[test]
fn a_player_who_is_out_has_no_veto() {
    let discord = Discord::new();
    discord.slash(1, "/setup players:3 roster:goblins");
    for user in [2, 3] {
        discord.slash(user, "/join roster:dwarves");
    }
    for user in [1, 2, 3] {
        discord.slash(user, "/answer choice:keep");
    }
    discord.slash(3, "/concede");
    discord.press(3, "Concede");
    discord.slash(1, "/table action:end");
    discord.press(1, "End it");
    let vote = discord.latest(|message| message.offers("Refuse")).unwrap();
    assert!(discord.press_on(3, &vote, "Refuse").contains("are not asked"));
    assert!(discord.press_on(2, &vote, "Agree").contains("Game over"));
}

#[test]
fn a_player_hears_of_a_claim_before_it_can_be_made_and_cannot_then_put_it_off() {
    let mut discord = Discord::new();
    discord.begin_with_move_of(2, "");
    assert!(discord.skip(DAY + 60).contains("In 6 days the others can claim the game"));
    discord.slash(2, "/pass turn:true");
    discord.slash(1, "/table remind:0");
    assert!(discord.slash(1, "/pass turn:true").contains("No reminder will come"));
    discord.skip(8 * DAY);
    assert!(discord.slash(2, "/orders away:30").contains("waits at most 21 days"));
    assert!(discord.slash(1, "/table action:claim").contains("player1 wins"));
}

#[test]
fn the_computer_is_never_a_game_master() {
    let discord = Discord::new();
    discord.slash(1, "/flagon setup");
    discord.slash(2, "/flagon join");
    assert!(discord.slash(1, "/table player:1 computer:easy").contains("only a person"));
    assert!(discord.slash(1, "/table action:replace player:1").contains("the game master's"));
    assert!(discord.press(2, "Seat the computer").contains("only a person"));
}
