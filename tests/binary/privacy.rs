//! What is kept about a player, who can read it, and how it goes.

use crate::loopback::{Discord, Fault};
use crate::players::DAY;

/// As long as a real id, so that it is found nowhere by chance.
pub const LEAVER: u64 = 812_345_678_901_234_567;

impl Discord {
    pub fn delete_data(&self, user: u64) -> String {
        self.slash(user, "/mydata");
        self.press(user, "Delete it all");
        self.press(user, "Yes, delete")
    }

    /// Whether the database or its WAL holds the user's id, as digits or as a number, or any name that has it.
    pub fn has_trace_of(&self, user: u64) -> bool {
        let files = ["bot.db", "bot.db-wal"].map(|name| std::fs::read(self.path(name)).unwrap()).concat();
        let traces = [&user.to_string().into_bytes()[..7], &user.to_be_bytes()];
        traces.iter().any(|trace| files.windows(trace.len()).any(|bytes| bytes == *trace))
    }

    pub fn exported_log(&self, user: u64) -> String {
        self.slash(user, "/log export:true");
        String::from_utf8(self.last().files[0].clone()).unwrap()
    }

    /// A game of the leaver's with these others, after some moves.
    fn play_with_leaver(&self, others: &[u64], moves: usize) {
        self.slash(LEAVER, &format!("/setup roster:goblins size:18 players:{}", others.len() + 1));
        for &user in others {
            self.slash(user, "/join roster:dwarves");
        }
        others.iter().chain(&[LEAVER]).for_each(|&user| drop(self.slash(user, "/answer choice:keep")));
        for _ in 0..moves {
            let Some((user, prompt)) = self.prompt() else { break };
            self.move_by_button(user, &prompt);
        }
    }
}

#[test]
fn deleting_gives_up_every_seat_leaves_the_others_their_games_and_leaves_no_trace() {
    let mut discord = Discord::new();
    discord.slash(LEAVER, "/roster import name:Mud text:2 Troll");
    discord.slash(LEAVER, "/mydata");
    assert!(String::from_utf8_lossy(&discord.last().files[0]).contains("2 Troll"));
    discord.play_with_leaver(&[2], 25);
    discord.slash(2, "/concede");
    discord.press(2, "Concede");
    discord.channel = 101;
    discord.play_with_leaver(&[2], 15);
    discord.channel = 102;
    discord.play_with_leaver(&[2, 3], 20);
    discord.channel = 103;
    discord.slash(2, &format!("/setup opponent:{LEAVER}"));
    discord.channel = 104;
    discord.slash(2, "/flagon setup");
    discord.slash(LEAVER, "/flagon join");
    discord.channel = 105;
    discord.slash(LEAVER, "/setup computer:easy");
    assert!(discord.has_trace_of(LEAVER));

    assert!(discord.delete_data(LEAVER).contains("It is deleted."));
    assert!(!discord.has_trace_of(LEAVER));
    discord.channel = 100;
    let log = discord.exported_log(2);
    assert!(log.contains("Former player 1 wins!") && log.contains("player2 concedes"), "{log}");
    std::fs::write(discord.path("log.json"), log).unwrap();
    assert!(discord.command().args(["verify", "log.json"]).output().unwrap().status.success());
    discord.channel = 101;
    assert_eq!(discord.count("Game over. player2 wins!"), 1);
    discord.channel = 102;
    for _ in 0..10 {
        let (user, prompt) = discord.prompt().unwrap();
        discord.move_by_button(user, &prompt);
    }
    assert!(discord.slash(2, "/table action:pause").contains("pauses"), "another player is now the host");
    discord.channel = 103;
    assert!(discord.slash(4, "/join").contains("takes a seat"));
    discord.channel = 104;
    assert!(discord.slash(2, "/board").contains("Former player"));
    assert!(!discord.has_trace_of(LEAVER));
}

#[test]
fn a_deletion_leaves_no_old_question_with_buttons() {
    let discord = Discord::new();
    discord.play_with_leaver(&[2, 3], 12);
    while discord.prompt().unwrap().0 == LEAVER {
        discord.move_by_button(LEAVER, &discord.prompt().unwrap().1);
    }
    discord.delete_data(LEAVER);
    discord.slash(2, "/concede");
    discord.press(2, "Concede");
    assert!(discord.is_over());
    assert!(discord.latest(|message| message.offers("Hint")).is_none(), "{:?}", discord.prompt());
}

#[test]
fn a_passer_by_takes_only_their_own_name_from_a_finished_game() {
    let discord = Discord::new();
    discord.slash(1, "/setup roster:goblins");
    discord.slash(LEAVER, "/join");
    discord.slash(LEAVER, "/table action:leave");
    discord.join_and_begin();
    discord.slash(2, "/concede");
    discord.press(2, "Concede");
    discord.delete_data(LEAVER);
    let log = discord.exported_log(1);
    assert!(log.contains("player1 wins!") && log.contains("Former player leaves") && !discord.has_trace_of(LEAVER));
    for user in [1, 2] {
        discord.delete_data(user);
    }
    assert_eq!(discord.log_entries(), 0, "a game goes with its last player");
}

#[test]
fn deleting_works_at_a_damaged_table_and_in_a_closed_channel() {
    for damage in ["record = 'x' || record", "game = 'rubbish'", "due_at = due_at"] {
        let mut discord = Discord::new();
        discord.play_with_leaver(&[2], 3);
        discord.inject("channels/100", Fault::Refuse(403, 50001), usize::MAX);
        discord.slash(discord.prompt().unwrap().0, "/pass turn:true");
        discord.database().execute(&format!("UPDATE tables SET {damage}"), []).unwrap();
        discord.channel = 7001;
        assert!(discord.delete_data(LEAVER).contains("It is deleted."), "{damage}");
        assert!(!discord.has_trace_of(LEAVER) && discord.log_entries() > 5, "{damage}");
    }
}

#[test]
fn closed_tables_are_kept_unless_the_host_sets_a_term() {
    let mut discord = Discord::new();
    let end_a_game = |discord: &mut Discord| {
        discord.channel += 1;
        discord.slash(1, "/setup");
        discord.slash(1, "/concede");
    };
    let tables = |discord: &Discord| discord.ask_database::<String>("SELECT group_concat(id) FROM tables");
    end_a_game(&mut discord);
    discord.skip(3000 * DAY);
    discord.restart();
    end_a_game(&mut discord);
    discord.skip(29 * DAY);
    discord.slash(1, "/setup");
    assert_eq!(tables(&discord), "1,2,3");
    std::fs::write(discord.path("config.toml"), "keep_closed_days = 30").unwrap();
    discord.restart();
    discord.poll("the old table to go", || tables(&discord) == "2,3");
    discord.skip(2 * DAY);
    discord.poll("the next to go", || tables(&discord) == "3");
}

#[test]
fn help_and_mydata_show_the_policy_and_the_contact() {
    let mut discord = Discord::without_bot();
    let config = "privacy_url = 'https://example.org/our_policy'\ncontact = 'Write to @everyone'";
    std::fs::write(discord.path("config.toml"), config).unwrap();
    discord.start();
    for line in ["/help", "/mydata"] {
        let said = discord.slash(1, line);
        assert!(said.contains("https://example.org/our_policy") && said.contains("Write to"), "{said}");
    }
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_database_or_a_copy() {
    use std::os::unix::fs::PermissionsExt;
    let (mut discord, _) = crate::upgrades::restored(&crate::upgrades::stored("format-1"));
    std::fs::set_permissions(discord.path("bot.db"), PermissionsExt::from_mode(0o644)).unwrap();
    discord.turn_back_the_clock();
    discord.start();
    discord.command().args(["backup", "copy.db"]).output().unwrap();
    for name in ["bot.db", "bot.db-wal", "bot.db-shm", "bot.db.before-upgrade-1", "copy.db"] {
        assert_eq!(discord.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o600, "{name}");
    }
}

#[test]
fn an_invitation_that_the_first_release_stored_is_found() {
    let (mut discord, _) = crate::upgrades::restored(&crate::upgrades::stored("format-1"));
    let sql = "UPDATE tables SET record = json_set(record, '$.chairs[1].occupant', json_object('kept_for', ?)) WHERE game ISNULL";
    assert!(discord.database().execute(sql, [LEAVER as i64]).unwrap() > 0);
    discord.turn_back_the_clock();
    discord.start();
    discord.delete_data(LEAVER);
    assert!(!discord.has_trace_of(LEAVER));
}

#[test]
fn a_post_on_its_way_does_not_bring_a_deleted_name_back() {
    let discord = Discord::new();
    discord.play_with_leaver(&[2, 3], 12);
    discord.slash(LEAVER, "/mydata");
    discord.press(LEAVER, "Delete it all");
    let confirming = discord.last();
    discord.slash(LEAVER, "/concede");
    let concede = discord.last();
    discord.inject(" channels", Fault::Slow(std::time::Duration::from_secs(2)), 1);
    discord.response(discord.send(LEAVER, 3, Discord::press_data(&concede.choices()[0].1, &[]), Some(&concede)).0);
    discord.press_on(LEAVER, &confirming, "Yes, delete");
    assert!(!discord.has_trace_of(LEAVER));
}

#[test]
fn deleting_takes_a_name_out_of_a_friends_exchanges_and_leaves_them_their_force() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Frontier dice:3 Marauder");
    discord.slash(LEAVER, "/army name:Frontier dice:Warlord, Sergeant, Footman");
    for (attacker, defender) in [(1, LEAVER), (LEAVER, 1)] {
        discord.posted_after(|| discord.tap(attacker, &["Tally", "Melee", "3 ID", "Post the total"]));
        discord.press(defender, "Defend");
    }
    assert!(discord.has_trace_of(LEAVER));
    discord.delete_data(LEAVER);
    assert!(!discord.has_trace_of(LEAVER));
    assert!(discord.slash(1, "/army name:Frontier").contains("Marauder"));
}
