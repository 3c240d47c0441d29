//! One live message for each visit, whatever befalls it.

use std::time::Duration;

use dragon_dice_bot::game::{ShownFace, Stream};
use itertools::Itertools;

use crate::loopback::{Discord, Fault, Posted};
use crate::players::DAY;

impl Discord {
    fn public(&self) -> Vec<Posted> {
        let world = self.world();
        world.messages.iter().filter(|message| message.only_for.is_none() && !message.deleted).cloned().collect()
    }

    /// Fails unless there is exactly one.
    fn live(&self) -> Posted {
        let live = self.public().into_iter().filter(|message| message.offers("Hint"));
        live.exactly_one().unwrap_or_else(|all| panic!("{:?}", all.map(|message| message.text()).collect_vec()))
    }

    /// Hint, and then Do it.
    fn follow_hint(&self) -> String {
        let (user, prompt) = self.prompt().unwrap();
        self.press_on(user, &prompt, "Hint");
        self.press(user, "Do it")
    }

    /// Both players have fast play, and the first can attack at the Frontier.
    fn begin_a_melee(&self) -> (u64, u64) {
        let players = self.begin("");
        self.correct("frontier: 6; A home: 1; B home: 1");
        for user in [1, 2] {
            self.slash(user, "/orders fast_play:true");
        }
        players
    }
}

#[test]
fn taps_edit_one_message_and_a_hand_off_leaves_its_story_and_pings_only_the_other_player() {
    let discord = Discord::new();
    let (first, second) = discord.begin_a_melee();
    discord.slash(1, "/table pictures:every turn");
    let (before, posts) = (discord.live(), discord.public().len());
    discord.press(first, "Melee");
    let live = discord.live();
    assert!(live.id == before.id && live.text().contains("**Melee at the Frontier: "), "{}", live.text());
    assert!(live.files.len() == 1 && !live.text().contains("Highland City"), "the position is shown once");
    assert_eq!(discord.public().len(), posts);

    while discord.prompt().unwrap().0 == first {
        let live = discord.live();
        discord.press_on(first, &live, if live.offers("End turn") { "End turn" } else { "" });
    }
    let (left, next) = (discord.message(before.id), discord.live());
    assert_eq!(left.choices().into_iter().map(|choice| choice.0).collect_vec(), ["Details"]);
    assert!(left.files.is_empty() && left.text().contains("Melee at the Frontier") && !left.text().contains("<@"));
    assert!(next.text().contains("### Turn 2") && next.pings == [second] && next.body["flags"].is_null());
    assert!(discord.public()[posts..].iter().all(|message| !message.pings.contains(&first)));

    let details = discord.press_on(5, &left, "Details");
    assert!(details.contains("rolls for melee") && discord.last().only_for == Some(5), "{details}");
}

#[test]
fn more_has_the_moves_that_the_rows_leave_out_for_the_marcher_alone() {
    let discord = Discord::new();
    let (first, second) = discord.begin("");
    let live = discord.live();
    let labels = live.choices().into_iter().map(|choice| choice.0).collect_vec();
    assert_eq!(labels[labels.len() - 5..], ["Reserves", "End turn", "Inspect", "Hint", "More"]);
    assert!(!live.offers("All moves"));
    discord.press_on(second, &live, "More");
    assert!(discord.last().only_for == Some(second) && discord.last().choices().is_empty());
    discord.press_on(first, &live, "More");
    discord.press(first, "Maneuver at Frontier · ");
    assert_eq!(discord.prompt().unwrap().0, second);
    discord.press(second, "Allow");
    assert!(discord.live().text().contains("which way?"), "{}", discord.live().text());
}

#[test]
fn a_command_gives_a_fresh_and_silent_live_message_but_do_it_edits() {
    let discord = Discord::new();
    let (first, _) = discord.begin("");
    let before = discord.live();
    discord.slash(first, "/pass");
    let fresh = discord.live();
    assert!(fresh.id > before.id && fresh.pings.is_empty() && fresh.body["flags"] == 4096);
    discord.press(first, "Undo");
    discord.correct("frontier: 3; A home: 3; B home: 3");
    let (before, game) = (discord.live(), discord.saved_game());
    discord.follow_hint();
    assert!(discord.saved_game() != game && discord.message(before.id).revision > before.revision);
    discord.live();
}

#[test]
fn a_refused_edit_or_a_deleted_message_loses_no_story() {
    for is_deleted in [false, true] {
        let discord = Discord::new();
        let (first, _) = discord.begin_a_melee();
        discord.press(first, "Melee");
        let old = discord.live();
        discord.press_on(first, &old, "Hint");
        if is_deleted {
            discord.world().messages[old.id as usize - 1].deleted = true;
        } else {
            discord.inject("PATCH channels", Fault::Refuse(429, 30046), 1);
        }
        discord.press(first, "Do it");
        assert!(discord.live().id > old.id);
        let titles = discord
            .public()
            .iter()
            .map(|message| message.text().matches("**Melee at the Frontier").count())
            .sum::<usize>();
        assert_eq!(titles, 1, "deleted: {is_deleted}");
    }
}

#[test]
fn a_week_old_message_takes_a_tap() {
    let mut discord = Discord::new();
    let (first, _) = discord.begin("");
    let old = discord.live();
    discord.skip(7 * DAY);
    discord.restart();
    discord.press_on(first, &old, "Reserves");
    assert!(discord.live().id == old.id && discord.live().text().contains("Reserve phase"));
    assert!(discord.public().iter().all(|message| !message.offers("Snooze")));
}

#[test]
fn kills_between_edits_leave_one_live_message_and_each_exchange_told_once() {
    let (mut discord, mut luck) = (Discord::new(), Stream::seeded(3, 0));
    discord.begin_a_melee();
    for _ in 0..40 {
        let Some((user, prompt)) = discord.prompt() else { break };
        discord.press_on(user, &prompt, "Hint");
        let (hint, requests) = (discord.last(), discord.world().requests.len());
        discord.send(user, 3, Discord::press_data(&hint.choices()[0].1, &[]), Some(&hint));
        // The reply is the first call, the edit the second, and any new message the third.
        let calls = 1 + luck.below(2);
        discord.wait("the calls", |world| world.requests.len() >= requests + calls);
        discord.restart();
        discord.settle();
        assert!(discord.is_over() || discord.live().offers("Hint"));
    }
    let logged = "SELECT count(*) FROM log, json_each(body, '$.lines') WHERE value ->> 'text' LIKE '% maneuvers at %'";
    let told = discord.public().iter().map(|message| message.text().matches("**Maneuver at ").count()).sum::<usize>();
    assert_eq!((told as i64, discord.duplicates()), (discord.ask_database(logged), 0));
}

#[test]
fn words_stand_in_until_the_emojis_are_uploaded_through_faults() {
    let mut discord = Discord::without_bot();
    discord.world().emojis = Some(Vec::new());
    discord.inject("POST applications", Fault::Slow(Duration::from_secs(9)), usize::MAX);
    discord.start();
    let (first, _) = discord.begin_a_melee();
    discord.kill();
    discord.world().emojis = None;
    discord.start();
    let said = discord.press(first, "Melee");
    assert!(said.contains("Melee at the Frontier") && !said.contains("<:"), "{said}");

    discord.world().faults.clear();
    discord.world().emojis = Some(Vec::new());
    discord.inject("POST applications", Fault::Lost, 1);
    discord.restart();
    let all = ShownFace::all().count();
    discord.wait("the emojis", |world| world.emojis.as_ref().unwrap().iter().unique().count() == all);
    discord.channel += 1;
    let (first, _) = discord.begin_a_melee();
    assert!(all <= 150 && discord.press(first, "Melee").contains("<:"));
}

#[test]
fn a_six_player_turn_that_outgrows_a_message_is_told_whole() {
    let mut discord = Discord::without_bot();
    discord.world().emojis = Some(ShownFace::all().map(ShownFace::name).collect());
    discord.start();
    discord.slash(
        1,
        "/setup size:60 players:6 rules:v4 computer:easy computers:5 roster:goblins pictures:only on request",
    );
    while discord.count("Turn 13") == 0 && !discord.is_over() {
        let (user, prompt) = discord.prompt().unwrap();
        discord.move_by_button(user, &prompt);
        assert!(discord.is_over() || discord.live().offers("Hint"));
    }
    let texts = discord.public().iter().map(Posted::text).collect_vec();
    let logged = "SELECT count(*) FROM log, json_each(body, '$.lines') WHERE value ->> 'text' LIKE '% loses %'";
    assert_eq!(
        texts.iter().map(|text| text.matches(" loses ").count() as i64).sum::<i64>(),
        discord.ask_database::<i64>(logged)
    );
    assert!((1..=12).all(|turn| discord.count(&format!("### Turn {turn}:")) == 1));
    assert!(texts.iter().any(|text| text.contains("<:") && !text.contains("### Turn")), "no story ran over");
}

#[test]
fn a_recap_compares_positions_and_so_forgets_what_was_undone() {
    let discord = Discord::new();
    let (first, second) = discord.begin("");
    discord.slash(first, "/reserve move:retreat frontier units:all");
    discord.slash(first, "/undo");
    discord.slash(first, "/undo");
    discord.slash(first, "/pass turn:true");
    assert_eq!(discord.live().body["content"], format!("<@{second}> **Your turn.**"));
    discord.slash(second, "/reserve move:retreat frontier units:all");
    discord.slash(second, "/pass turn:true");
    // Each starter has 9 of its 24 health in its Campaign army.
    assert!(
        discord.live().text().contains(&format!("player{second} moved 9 health to the reserve.")),
        "{}",
        discord.live().text()
    );
}

#[test]
fn refused_uploads_give_the_board_in_words() {
    let discord = Discord::new();
    let (first, _) = discord.begin("");
    discord.slash(1, "/table pictures:every turn");
    discord.inject("with a file", Fault::Refuse(400, 400_001), usize::MAX);
    assert!(discord.press(first, "End turn").contains("Highland City"));
    assert!(discord.press(3 - first, "Reserves").contains("Highland City") && discord.live().files.is_empty());
    assert!(discord.slash(first, "/board").contains("Highland City"));
}

#[test]
fn one_message_shows_who_is_ready_and_a_new_nickname_is_taken_up() {
    let discord = Discord::new();
    discord.slash(1, "/setup");
    discord.press(2, "Join");
    let posts = discord.public().len();
    discord.database().execute("UPDATE tables SET record = json_set(record, '$.chairs[0].name', 'Old')", []).unwrap();
    discord.press(1, "Open in private");
    discord.press(1, "Goblins");
    discord.press(1, "Keep these armies");
    let shown = discord.public().pop().unwrap().text();
    assert!(shown.contains("player1 is ready") && shown.contains("player2 is choosing"), "{shown}");
    assert_eq!(discord.public().len(), posts);
}

#[test]
fn help_is_a_few_buttons_with_commands_that_can_be_tapped() {
    let discord = Discord::new();
    assert!(discord.slash(1, "/help").contains("</setup:") && discord.last().choices().len() == 5);
    assert!(discord.press(1, "At a real table").contains("</roll:"));
    assert!(discord.press(1, "Play a game").contains("</roster new:"));
}
