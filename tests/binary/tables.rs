//! What a table does around its game: refusals, orders, undo, reminders, controls and fair dice.

use serde_json::json;

use crate::loopback::{Discord, Fault, MODERATOR};
use crate::players::{DAY, HOUR};

#[test]
fn a_wrong_press_changes_nothing_and_says_what_is_awaited() {
    let discord = Discord::new();
    let (first, second) = discord.begin("");
    let prompt = discord.prompt().unwrap().1;

    let refused = |user: u64| {
        let before = discord.saved_game();
        assert!(discord.press_on(user, &prompt, "Reserves").contains(&format!("waiting for player{first}")));
        assert_eq!((discord.last().only_for, discord.saved_game()), (Some(user), before));
    };
    refused(second);
    refused(5);
    assert!(discord.press_on(first, &prompt, "Reserves").contains("Reserve phase"));
    refused(first);
}

#[test]
fn the_lobby_and_the_settings_read_so() {
    let discord = Discord::new();
    let opened = discord.slash(1, "/setup size:18 opponent:2 deadline:48");
    let hash = opened.split("the hash ").nth(1).unwrap().lines().next().unwrap();
    insta::assert_snapshot!(opened.replace(hash, "…"), @"
    ✓ You have a seat
    New to Dragon Dice? I can teach it in ten minutes, and this table will wait.
    ### Dragon Dice
    2 players, 18 health, classic rules.
    -# The dice are sealed. Their seed has the hash …
    player1 takes a seat.
    Seated: player1. Waiting for 1 more player.
    <@2> **A seat is kept for you.**
    ");
    insta::assert_snapshot!(discord.slash(3, "/table"), @"
    **Dragon Dice: 2 players, 18 health, classic rules.**
    The table is waiting for players. Take a seat with /join.
    Reminders: after 24 hours. Deadline: after 2 days. Pictures: each turn. Hints: on. Host: player1.
    -# The options of /table change these, replace a player and correct the position. After 7 days of silence from a player, the others can claim the game or free the seat.
    ");
}

#[test]
fn conceding_asks_first_and_a_table_that_has_not_begun_can_be_left() {
    let discord = Discord::new();
    discord.slash(3, "/setup opponent:4");
    assert_eq!(discord.last().pings, [4]);
    assert!(discord.slash(5, "/join").contains("kept for an invited player"));
    assert!(discord.slash(3, "/concede").contains("The table is closed"));
    discord.begin("");
    assert!(discord.slash(1, "/concede").contains("cannot be taken back") && !discord.is_over());
    assert!(discord.press(1, "Concede").contains("Game over. player2 wins"));
    assert_eq!(discord.ending(), json!({ "winner": 1, "cause": "concession" }));
    assert_eq!(discord.latest(|message| message.text().contains("Game over")).unwrap().pings, [2]);
    discord.press(2, "Rematch");
    assert_eq!(discord.latest(|message| message.offers("Join")).unwrap().pings, [1]);
}

#[test]
fn an_order_answers_unless_that_could_lose_a_terrain() {
    let discord = Discord::new();
    let (first, second) = discord.begin("");
    discord.correct("frontier: 3; A home: 7; B home: 7");
    discord.slash(first, "/maneuver army:frontier");
    assert!(discord.press(second, "Never oppose").contains("Your maneuver succeeds"));
    discord.slash(first, "/answer choice:up");
    discord.slash(first, "/pass");
    assert!(discord.slash(first, "/maneuver army:my home").contains("could capture the terrain"));

    assert!(discord.slash(second, "/orders").contains("at this table: Never"));
    assert!(discord.press(second, "If an order could lose the game: Follow").contains("Your maneuver succeeds"));
    let log = discord.slash(5, "/log");
    assert!(log.contains("by a standing order") && !log.contains("Never"), "{log}");
    assert!(!discord.slash(first, "/orders").contains("Never"));
}

#[test]
fn fast_play_takes_one_tap() {
    let discord = Discord::new();
    let (first, second) = discord.begin("");
    discord.correct("frontier: 6");
    discord.slash(second, "/orders");
    discord.press(second, "Fast play");
    discord.slash(first, "/melee army:frontier");
    while let Some((user, prompt)) = discord.prompt().filter(|(_, prompt)| !prompt.text().contains("First march")) {
        assert_eq!(user, first, "{}", prompt.text());
        discord.press_on(user, &prompt, if prompt.offers("End turn") { "End turn" } else { "" });
    }
    assert!(discord.prompt().unwrap().1.text().starts_with(&format!("<@{second}> **Your turn.**")));
    assert!(
        discord.slash(second, "/games").contains("for you")
            && discord.last().text().contains("https://discord.com/channels/1/100")
    );
}

#[test]
fn undo_is_free_until_a_roll_and_then_needs_consent_and_gives_fresh_dice() {
    let discord = Discord::new();
    let (first, second) = discord.begin("");
    discord.correct("frontier: 6");
    let start = discord.saved_game();
    discord.press(first, "Reserves");
    assert!(discord.press(first, "Undo").contains("First march"));
    assert_eq!(discord.saved_game(), start);

    let position = || discord.ask_database::<i64>("SELECT record ->> '$.seed.position' FROM tables");
    discord.slash(first, "/melee army:frontier");
    let rolled_to = position();
    assert!(discord.slash(first, "/undo").contains("consent"));
    discord.press(first, "Ask everyone");
    assert!(discord.press(second, "Refuse").contains("stays as it is") && discord.saved_game() != start);
    discord.slash(first, "/undo");
    discord.press(first, "Ask everyone");
    discord.press(second, "Agree");
    assert_eq!((discord.saved_game(), position()), (start, rolled_to));
    let log = discord.slash(5, "/log") + &discord.press(5, "Earlier");
    assert!(log.contains("Undone") && log.contains("in melee"), "{log}");
}

#[test]
fn a_tap_that_rolls_says_so_and_can_be_confirmed() {
    let discord = Discord::new();
    let (first, _) = discord.begin("hints:false");
    discord.correct("frontier: 1; A home: 6; B home: 6");
    let prompt = discord.prompt().unwrap().1;
    assert!(!prompt.offers("Hint") && prompt.choices()[0].0.ends_with('%'));
    assert!(
        crate::loopback::components(&prompt.body)
            .any(|button| button["label"].as_str().unwrap().starts_with("Magic") && button["emoji"]["name"] == "🎲")
    );
    discord.slash(first, "/orders confirm:true");
    assert!(discord.press(first, "Magic").contains("Go ahead?"));
    assert!(discord.press(first, "Yes").contains("Magic from the Frontier: "));
}

#[test]
fn reminders_are_bounded_can_be_snoozed_and_do_not_burst_after_downtime() {
    let mut discord = Discord::new();
    let (first, _) = discord.begin("");
    assert_eq!(discord.skip(23 * HOUR), "");
    assert!(discord.skip(2 * HOUR).contains("Reminder") && discord.last().pings == [first]);
    discord.press(first, "Snooze");
    assert_eq!(discord.skip(DAY + HOUR), "");
    discord.restart();
    discord.skip(20 * DAY);
    assert_eq!(discord.count("Reminder"), 2);
    (0..3).for_each(|_| drop(discord.skip(2 * DAY)));
    assert_eq!(discord.count("Reminder"), 3);
}

#[test]
fn a_deadline_warns_waits_for_the_away_and_then_passes_one_turn() {
    let mut discord = Discord::new();
    let (first, second) = discord.begin("deadline:10");
    discord.slash(first, "/orders away:3");
    assert_eq!(discord.skip(3 * DAY - HOUR), "");
    discord.restart();
    assert!(discord.skip(5 * DAY).contains("the bot will answer for you"));
    assert!(discord.skip(HOUR + 60).contains("time is up"));
    assert_eq!((discord.prompt().unwrap().0, discord.count("time is up")), (second, 1));
}

#[test]
fn pings_can_be_held_sent_directly_and_kept_out_of_quiet_hours() {
    let mut discord = Discord::new();
    let (first, second) = discord.begin("");
    let round = |discord: &Discord| [second, first].map(|user| discord.slash(user, "/pass turn:true"));
    discord.slash(second, "/orders hold_pings:true");
    discord.slash(first, "/pass turn:true");
    assert!(discord.last().pings.is_empty());
    round(&discord);
    assert!(discord.skip(130).contains("It is your move"));
    assert_eq!(discord.count("It is your move"), 1, "the ping for a turn already taken is dropped");

    discord.slash(second, "/orders hold_pings:false direct_messages:true");
    round(&discord);
    assert_eq!(discord.world().messages.last().unwrap().channel, 7000 + second);
    discord.inject(&format!("channels/{}", 7000 + second), Fault::Refuse(403, 50007), 9);
    round(&discord);
    assert_eq!((discord.last().pings, discord.last().text().contains("It is your move")), (vec![second], true));

    let hour = discord.ask_database::<i64>("SELECT (unixepoch() + 130) / 3600 % 24");
    discord
        .slash(second, &format!("/orders direct_messages:false quiet_hours:{}-{}", (hour + 23) % 24, (hour + 4) % 24));
    round(&discord);
    assert!(discord.last().pings.is_empty() && discord.skip(HOUR).is_empty());
    assert!(discord.skip(3 * HOUR).contains("It is your move"));
}

#[test]
fn the_host_or_a_moderator_controls_the_table_and_it_is_logged() {
    let discord = Discord::new();
    let (first, _) = discord.begin("");
    assert!(discord.slash(2, "/table action:pause").contains("host or a moderator"));
    discord.slash(MODERATOR, "/table action:pause");
    assert!(discord.slash(first, "/pass").contains("paused") && discord.prompt().is_none());
    discord.slash(1, "/table action:resume");
    assert!(discord.slash(1, "/table correct:A at frontier: 9 Troll").contains("not added"));
    discord.slash(MODERATOR, &format!("/table player:{first} with:5"));
    discord.slash(5, "/join");
    assert_eq!(discord.prompt().unwrap().0, 5);
    assert!(discord.slash(first, "/pass").contains("not playing"));
    assert!(discord.slash(6, "/table action:list").contains("player5"));
    let log = discord.slash(6, "/log");
    assert!(log.contains("pauses") && log.contains("gives the seat"), "{log}");
    discord.slash(MODERATOR, "/table action:end");
    assert!(discord.press(MODERATOR, "End it").contains("Game over"));
    assert_eq!(discord.ending(), json!({ "winner": null, "cause": { "ended_by_moderator": { "name": "player9" } } }));
}

#[test]
fn a_table_can_have_a_thread_its_servers_rules_and_every_roll_drawn() {
    let mut discord = Discord::new();
    assert!(discord.slash(1, "/table server_rules:v4").contains("Only a moderator"));
    discord.slash(MODERATOR, "/table server_rules:v4");
    let opened = discord.slash(
        1,
        "/setup thread:true computer:easy sizes:18, 24 plain_terrain:true pictures:every turn and roll roster:feral",
    );
    assert!(opened.contains("18 v 24 health, v4 rules, plain terrain") && opened.contains("<#5100>"), "{opened}");
    discord.channel = 5100;
    discord.slash(1, "/answer choice:keep");
    assert!(
        discord
            .latest(|message| message.body["attachments"][0]["description"]
                .as_str()
                .is_some_and(|alt| alt.starts_with("Dice:")))
            .is_some()
    );
}

#[test]
fn no_table_stays_dead() {
    let mut discord = Discord::new();
    discord.slash(1, "/setup");
    assert_eq!(discord.skip(13 * DAY), "");
    assert!(discord.skip(DAY + 60).contains("The table is closed"));
    for action in ["free seat", "claim"] {
        discord.channel += 1;
        let (first, second) = discord.begin("");
        assert!(discord.slash(second, &format!("/table action:{action}")).contains("still has 7 days"));
        discord.skip(7 * DAY + 60);
        let said = discord.slash(second, &format!("/table action:{action}"));
        assert!(
            said.contains(&if action == "claim" {
                format!("player{second} wins")
            } else {
                format!("frees the seat of player{first}")
            }),
            "{said}"
        );
        let ending = if action == "claim" { json!({ "winner": second - 1, "cause": "claim" }) } else { json!(null) };
        assert_eq!(discord.ending(), ending);
    }
    assert!(discord.skip(91 * DAY).contains("Nobody has played here"));
    assert_eq!(discord.ask_database::<i64>("SELECT count(*) FROM tables WHERE is_open"), 0);
}

#[test]
fn the_dice_are_sealed_revealed_and_verified() {
    let discord = Discord::new();
    discord.slash(1, "/setup roster:goblins");
    discord.join_and_begin();
    let secret: String = discord.ask_database("SELECT record ->> '$.seed.secret' FROM tables");
    let export = |line: &str| {
        discord.slash(1, line);
        String::from_utf8(discord.last().files[0].clone()).unwrap()
    };
    let verify = |log: &str| {
        std::fs::write(discord.path("log.json"), log).unwrap();
        discord.command().args(["verify", "log.json"]).output().unwrap().status.code().unwrap()
    };
    let (early, position) = (export("/log export:true"), export("/table action:scenario"));
    assert!(
        ![&early, &position, &export("/mydata")].iter().any(|file| file.contains(&secret))
            && discord.count(&secret) == 0
    );
    assert_eq!(verify(&early), 2);
    std::fs::write(discord.path("position.txt"), position).unwrap();
    assert!(discord.command().args(["scenario", "position.txt"]).output().unwrap().status.success());

    discord.slash(1, "/concede");
    let ending = discord.press(1, "Concede");
    assert!(ending.contains(&secret) && ending.contains("were expected"));
    let log: serde_json::Value = serde_json::from_str(&export("/log export:true")).unwrap();
    assert_eq!(
        (
            verify(&log.to_string()),
            discord.count(log["seed_hash"].as_str().unwrap()),
            log["joinings"].as_array().unwrap().len()
        ),
        (0, 1, 2)
    );
    let rolled = log["entries"].as_array().unwrap().iter().rposition(|entry| entry["draws"][0].is_object()).unwrap();
    let tamperings: [fn(&mut serde_json::Value); 3] = [
        |draws| draws[0]["face"] = (draws[0]["face"].as_u64().unwrap() % 6 + 1).into(),
        |draws| drop(draws.as_array_mut().unwrap().pop()),
        |draws| draws[0]["shows"] = "9 Smite".into(),
    ];
    for tamper in tamperings {
        let mut changed = log.clone();
        tamper(&mut changed["entries"][rolled]["draws"]);
        assert_eq!(verify(&changed.to_string()), 1);
    }
}

#[test]
fn a_table_holds_forces_to_its_format_deals_squads_from_its_sealed_dice_and_can_cap_its_turns() {
    let mut discord = Discord::new();
    assert!(discord.slash(1, "/setup format:squad size:24").contains("always 36 health"));
    assert!(discord.slash(1, "/setup format:squad roster:goblins").contains("Leave the roster out"));
    assert!(discord.slash(1, "/setup format:single-species size:61").contains("from 12 to 60"));
    assert!(
        discord.slash(1, "/setup format:no-magic roster:goblins").contains("36 health, classic rules, no magic format")
    );
    discord.slash(2, "/roster suggest species:undead size:36");
    assert!(discord.slash(2, "/join roster:Suggested Undead").contains("allows no magic users"));

    discord.channel += 1;
    discord.slash(1, "/setup format:squad turns:2");
    assert!(discord.slash(2, "/join").contains("player2 has a squad of"));
    let first = discord.deploy();
    let said = [first, 3 - first, first, 3 - first].map(|user| discord.slash(user, "/pass turn:true"));
    assert!(said[1].contains("This is the last round") && !said[2].contains("Game over"), "{said:?}");
    assert!(said[3].contains("has 0 captures, 36 health in play and 0 buried") && said[3].contains("It is a draw"));
    let log = discord.exported_log(1);
    // A species and 24 dice for each.
    assert_eq!(log.matches("the deal").count(), 50);
    std::fs::write(discord.path("log.json"), log).unwrap();
    assert!(discord.command().args(["verify", "log.json"]).output().unwrap().status.success());
}
