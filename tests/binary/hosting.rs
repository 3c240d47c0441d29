//! Crashes, Discord's faults, our own, races, access and operating.

use std::process::Command;
use std::time::Duration;

use dragon_dice_bot::game::Stream;

use crate::loopback::{Discord, Fault, NONCE_SECONDS, TOKEN};

fn failure(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn over_200_kills_no_answer_is_lost_or_doubled_and_no_roll_changes() {
    let (mut discord, mut luck) = (Discord::new(), Stream::seeded(9, 0));
    let history =
        |discord: &Discord| discord.ask_database::<String>("SELECT group_concat(body, '' ORDER BY rowid) FROM log");
    discord.begin("size:60");
    for _ in 0..210 {
        let (user, prompt) = discord.prompt().expect("the open prompt is posted");
        let mut choices = prompt.choices();
        choices.retain(|choice| {
            !["Hint", "Inspect", "Undo", "Always", "Never", "More", "Start", "Up to 8"]
                .iter()
                .any(|tool| choice.0.starts_with(tool))
        });
        // A capture could end the game.
        choices.retain(|choice| !choice.0.contains('🚩'));
        let list =
            crate::loopback::components(&prompt.body).find(|item| item["min_values"].as_u64() > Some(1)).is_some();
        if list {
            discord.move_by_button(user, &prompt);
            continue;
        }
        let (_, id, value) = &choices[luck.below(choices.len())];
        let prompts = |discord: &Discord| discord.ask_database::<i64>("SELECT record ->> '$.last_prompt' FROM tables");
        let (before, entries, asked) = (history(&discord), discord.log_entries(), prompts(&discord));
        let (sent, _) = discord.send(user, 3, Discord::press_data(id, value.as_slice()), Some(&prompt));
        std::thread::sleep(Duration::from_micros(1 << luck.below(16)));
        discord.kill();
        let acknowledged = discord.world().interactions[&sent].response.is_some();
        let committed = history(&discord);
        discord.start();
        discord.skip(5);
        assert!(committed.starts_with(&before) && history(&discord) == committed, "history changed");
        assert!(!acknowledged || prompts(&discord) > asked, "an acknowledged answer was lost");
        // The player, unsure, presses again.
        discord.press_id(user, &prompt, id, value.as_slice());
        assert!(
            prompts(&discord) == asked + 1 && discord.log_entries() <= entries + 1,
            "an answer was applied twice, or not at all: {id} on {prompt:?}\n{:?}",
            discord.last()
        );
    }
    assert_eq!(discord.duplicates(), 0);
    let turn: i64 = discord.ask_database("SELECT game ->> '$.board.turn' FROM tables");
    assert!(
        (1..=turn).all(|turn| discord.count(&format!("### Turn {turn}:")) == 1),
        "a turn was posted twice, or never"
    );
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_the_work_in_hand() {
    let mut discord = Discord::new();
    let (first, second) = discord.begin("");
    discord.inject("POST channels", Fault::Slow(Duration::from_millis(700)), 1);
    discord.response(discord.send(first, 2, discord.command_data("/pass turn:true"), None).0);
    let mut bot = discord.bot.take().unwrap();
    Command::new("sh").args(["-c", &format!("kill -TERM {}", bot.id())]).status().unwrap();
    assert!(bot.wait().unwrap().success());
    let wal = discord.path("bot.db-wal");
    assert_eq!(std::fs::metadata(wal).map_or(0, |file| file.len()), 0, "the file is whole by itself");
    assert_eq!((discord.prompt().unwrap().0, discord.ask_database::<i64>("SELECT count(*) FROM outbox")), (second, 0));
}

#[test]
fn a_bad_start_gets_one_clear_message() {
    let mut discord = Discord::new();
    assert!(discord.log().contains("oauth2/authorize?client_id=900"));
    assert!(failure(discord.command()).contains("another dragon-dice-bot is using"));
    discord.kill();
    let with = |name: &str, value: &str| {
        let mut command = discord.command();
        command.env(name, value);
        failure(command)
    };
    assert!(with("DISCORD_TOKEN", "").contains("play --computer easy"));
    let refused = with("DISCORD_TOKEN", "wrong.token");
    assert!(refused.contains("refused the token") && refused.lines().count() == 1, "{refused}");
    discord.database().execute_batch("PRAGMA user_version = 99").unwrap();
    assert!(failure(discord.command()).contains("newer version"));
    std::fs::write(discord.path("config.toml"), format!("log = 'info'\ntoken = {TOKEN}")).unwrap();
    let unreadable = failure(discord.command());
    assert!(unreadable.contains("line 2") && !unreadable.contains(TOKEN), "{unreadable}");
}

#[test]
fn discords_passing_faults_lose_nothing_and_post_once() {
    let discord = Discord::new();
    discord.begin("");
    let faults = [Fault::Refuse(429, -1), Fault::Refuse(502, 0), Fault::Lost, Fault::Slow(Duration::from_millis(300))];
    for (turn, fault) in (2..).zip(faults) {
        for route in ["POST channels", "PATCH channels", "POST interactions"] {
            discord.inject(route, fault, 2);
        }
        discord.slash(discord.prompt().unwrap().0, "/pass turn:true");
        assert_eq!(discord.count(&format!("### Turn {turn}:")), 1, "{fault:?}");
    }
    discord.world().faults.clear();
    discord.inject("POST channels", Fault::Slow(Duration::from_secs(11)), 1);
    discord.slash(discord.prompt().unwrap().0, "/pass turn:true");
    assert_eq!(discord.count("### Turn 6:"), 1, "a call that never answers is given up and tried again");

    discord.inject("POST interactions", Fault::Refuse(404, 10062), 1);
    discord.send(discord.prompt().unwrap().0, 2, discord.command_data("/pass turn:true"), None);
    discord.wait("the move whose token expired", |world| {
        world.messages.iter().any(|message| message.text().contains("Turn 7"))
    });
}

#[test]
fn a_post_whose_fate_is_unknown_is_repeated_only_if_discord_has_forgotten_it() {
    for (downtime, copies) in [(NONCE_SECONDS / 2, 1), (2 * NONCE_SECONDS, 2)] {
        let mut discord = Discord::new();
        let (first, _) = discord.begin("");
        discord.inject("POST channels", Fault::Lost, usize::MAX);
        discord.send(first, 2, discord.command_data("/pass turn:true"), None);
        discord.wait("the post", |world| world.messages.iter().any(|message| message.text().contains("Turn 2:")));
        discord.kill();
        discord.world().faults.clear();
        discord.set_clock(downtime);
        discord.start();
        discord.settle();
        assert_eq!((discord.count("Turn 2:"), discord.duplicates()), (copies, copies - 1));
    }
}

#[test]
fn a_late_delivery_shows_what_was_true_then() {
    let discord = Discord::new();
    let (first, second) = discord.begin("");
    discord.inject("POST channels", Fault::Refuse(403, 50013), 2);
    discord.slash(first, "/pass turn:true");
    discord.slash(second, "/pass turn:true");
    discord.slash(5, "/table");
    let posted = |turn: &str| discord.latest(|message| message.text().contains(turn)).unwrap();
    let (earlier, later) = (posted("### Turn 2"), posted("### Turn 3"));
    assert!(earlier.id < later.id);
    assert_eq!((earlier.pings, later.pings), (vec![second], vec![first]));
}

#[test]
fn a_dropped_gateway_and_a_repeated_interaction_change_nothing() {
    let discord = Discord::new();
    let (first, _) = discord.begin("");
    discord.world().gateway = None;
    discord.wait("a new connection", |world| world.gateway.is_some());
    let (id, event) = discord.send(first, 2, discord.command_data("/pass"), None);
    discord.world().gateway.as_ref().unwrap().send(event).unwrap();
    discord.response(id);
    assert!(discord.slash(first, "/answer").contains("Reserve phase"));
}

#[test]
fn a_lasting_refusal_is_not_retried_and_wedges_nothing() {
    let mut discord = Discord::new();
    let (first, second) = discord.begin("");
    let deleted = discord.prompt().unwrap().1.id;
    discord.world().messages[deleted as usize - 1].deleted = true;
    assert!(discord.slash(first, "/board").contains("Frontier"));
    discord.inject("PATCH channels", Fault::Refuse(400, 50083), 1);
    discord.slash(first, "/pass turn:true");

    // Removal from the server, a lost permission and a locked thread look alike.
    for code in [50001, 50013, 160_005] {
        let (user, _) = discord.prompt().unwrap();
        discord.inject("POST channels", Fault::Refuse(403, code), 1);
        discord.slash(user, "/pass turn:true");
        assert!(discord.ask_database::<i64>("SELECT count(*) FROM outbox WHERE failures > 0") > 0);
        assert!(
            discord.slash(user, "/table").contains("First march"),
            "the next use of the table sends what was held up"
        );
    }
    discord.permissions &= !(1 << 11);
    assert!(discord.slash(second, "/pass").contains("permission Send Messages"));
    discord.permissions |= 1 << 11;

    discord.slash(1, "/table pictures:every turn");
    discord.inject("messages with a file", Fault::Refuse(403, 50013), 9);
    assert!(
        discord.slash(discord.prompt().unwrap().0, "/pass turn:true").contains("Frontier: "),
        "the embed goes without its picture"
    );
    discord.inject("POST channels", Fault::Refuse(404, 10003), 9);
    discord.slash(discord.prompt().unwrap().0, "/pass turn:true");
    assert!(discord.slash(1, "/games").contains("There are none"));
}

#[test]
fn a_locked_database_refuses_the_move_and_leaves_the_game() {
    let discord = Discord::new();
    let (first, _) = discord.begin("");
    let (before, locker) = (discord.saved_game(), discord.database());
    locker.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(discord.slash(first, "/pass").contains("nothing has changed"));
    drop(locker);
    assert_eq!(discord.saved_game(), before);
    assert!(discord.slash(first, "/pass").contains("Reserve phase"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_refuses_the_move_and_leaves_the_game() {
    let mut discord = Discord::new();
    let (first, _) = discord.begin("");
    let before = discord.saved_game();
    discord.kill();
    discord.database().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    // No file may pass 32 KiB, which leaves room to start but not for a move.
    let mut cramped = Command::new("sh");
    cramped.args(["-c", "trap '' XFSZ; ulimit -f 64; exec \"$0\"", env!("CARGO_BIN_EXE_dragon-dice-bot")]);
    discord.start_as(discord.prepared(cramped));
    assert!(discord.slash(first, "/pass turn:true").contains("nothing has changed"));
    discord.restart();
    assert_eq!(discord.saved_game(), before);
    assert!(discord.slash(first, "/pass").contains("Reserve phase"));
}

#[test]
fn a_damaged_table_harms_no_other_and_can_be_closed() {
    let mut discord = Discord::new();
    let (healthy, _) = discord.begin("");
    for damage in ["record = 'rubbish'", "game = json_set(game, '$.board.terrains', json('[]'))"] {
        discord.channel += 1;
        let (first, _) = discord.begin("");
        discord
            .database()
            .execute(&format!("UPDATE tables SET {damage} WHERE channel = {}", discord.channel), [])
            .unwrap();
        assert!(discord.slash(first, "/pass").contains("went wrong on my side"));
        assert!(discord.slash(1, "/games").contains("Dragon Dice"));
        if discord.slash(1, "/table action:end").contains("cannot be taken back") {
            discord.press(1, "End it");
        }
        assert!(discord.slash(1, "/setup").contains("Waiting for 1 more"));
    }
    discord.channel = 100;
    assert!(discord.slash(healthy, "/pass").contains("Reserve phase"));
    assert!(discord.log().contains("table{id=2}"));
}

#[test]
fn two_presses_at_once_give_one_result() {
    let discord = Discord::new();
    discord.begin("");
    for turn in 2..12 {
        let ((user, prompt), entries) = (discord.prompt().unwrap(), discord.log_entries());
        let id = prompt.choices().into_iter().find(|choice| choice.0 == "End turn").unwrap().1;
        let sent =
            [user, user, 3 - user].map(|user| discord.send(user, 3, Discord::press_data(&id, &[]), Some(&prompt)).0);
        assert_eq!(sent.iter().filter(|&&id| discord.response(id)["type"] != 4).count(), 1);
        discord.settle();
        assert_eq!((discord.log_entries(), discord.count(&format!("### Turn {turn}:"))), (entries + 1, 1));
    }
}

#[test]
fn nobody_sees_or_presses_what_is_anothers() {
    let mut discord = Discord::new();
    discord.slash(1, "/setup roster:goblins");
    discord.slash(2, "/join roster:dwarves");
    discord.press(1, "Open in private");
    let armies = discord.last();
    assert!(armies.text().contains("Troll") || armies.text().contains("Thug"));
    let seen = [
        discord.slash(2, "/board"),
        discord.slash(2, "/log"),
        discord.slash(2, "/table action:scenario"),
        discord.press_on(2, &armies, "Keep"),
    ]
    .concat();
    assert!(!seen.contains("Thug") && discord.count("Thug") == 0 && seen.contains("meant for someone else"), "{seen}");

    discord.slash(1, "/roster import name:Secret text:2 Troll");
    let card = discord.last();
    assert!(discord.press_on(2, &card, "Show to the channel").contains("someone else's"));
    assert!(
        !discord.slash(2, "/roster show name:Secret").contains("Troll")
            && discord.complete(2, "/roster show name:Secret").is_empty()
    );
    for id in ["t:1:1:zz", "t:99:0:join", "t:x", "roll:1:melee", "army:1:0:damage", "roster:1:edit:x:y:z", "look:x", ""]
    {
        discord.press_id(3, &card, id, &[]);
        assert_eq!(discord.last().only_for, Some(3), "{id}");
    }
    discord.channel = 101;
    assert!(
        discord
            .press_on(1, &crate::loopback::Posted { channel: 101, ..armies }, "Keep")
            .contains("no game in this channel")
    );
    assert!(!discord.log().contains(TOKEN));
}

#[test]
fn computers_left_to_themselves_do_not_play_for_ever() {
    let mut discord = Discord::new();
    discord.begin("size:36");
    let chairs = "'$.chairs[0].occupant', json('{\"computer\":\"random\"}'), '$.chairs[1].occupant', json('{\"computer\":\"random\"}')";
    let sql = format!("UPDATE tables SET due_at = 0, record = json_set(record, '$.unattended', 4999, {chairs})");
    discord.database().execute(&sql, []).unwrap();
    discord.restart();
    discord.settle();
    assert!(
        discord.count("the game has not ended") == 1 && discord.ask_database::<i64>("SELECT is_open FROM tables") == 0
    );
}
