//! Games of format 1 meet changes that a later version might make, and faults.

use serde_json::json;

use crate::loopback::{Discord, Posted};
use crate::upgrades::{restored, stored};

/// The recorded game that shows this, with the user who is asked and their message. The bot is not started.
fn paused(shows: &str) -> (Discord, u64, Posted) {
    let (mut discord, screens) = restored(&stored("format-1"));
    let question = screens.questions.iter().find(|question| question.shows.iter().any(|shown| shown == shows)).unwrap();
    let message = discord.message(question.message);
    discord.channel = message.channel;
    discord.turn_back_the_clock();
    (discord, question.user, message)
}

impl Discord {
    /// Changes the stored game in this channel, as `json_set` does.
    fn edit_game(&self, path: &str, value: &serde_json::Value) {
        let sql = "UPDATE tables SET game = json_set(game, ?, json(?)) WHERE channel = ?";
        self.database().execute(sql, rusqlite::params![path, value.to_string(), self.channel as i64]).unwrap();
    }

    fn game_here(&self) -> serde_json::Value {
        let sql = format!("SELECT game FROM tables WHERE channel = {}", self.channel);
        serde_json::from_str(&self.ask_database::<String>(&sql)).unwrap()
    }

    fn plays_on(&self) {
        for _ in 0..10 {
            let Some((user, prompt)) = self.prompt() else { return assert!(self.is_over()) };
            let said = self.move_by_button(user, &prompt);
            assert!(!said.contains("went wrong") && !said.contains("out of date"), "{said}");
        }
    }
}

/// The catalog is built into the binary, so a copy with other bytes there is a version with another spelling.
#[cfg(target_os = "linux")]
#[test]
fn a_renamed_die_leaves_games_rosters_armies_and_buttons_working() {
    let (mut discord, user, message) = paused("mire: question rollers in mired");
    let script = r#"s/name = "Thug"/name = "Thag"/; s/name = "Troll"/name = "Trull"/"#;
    let copy =
        format!("LC_ALL=C sed '{script}' {} > renamed && chmod +x renamed", env!("CARGO_BIN_EXE_dragon-dice-bot"));
    assert!(
        std::process::Command::new("sh").args(["-c", &copy]).current_dir(discord.path("")).status().unwrap().success()
    );
    let (_, screens) = restored(&stored("format-1"));
    let look_up = discord.message(screens.named["look-up list"]);
    discord.start_as(discord.prepared(std::process::Command::new(discord.path("renamed"))));

    let board = discord.slash(user, "/board");
    assert!(board.contains("Trull") && board.contains("Thag") && !board.contains("Thug"), "{board}");
    assert!(!discord.press_on(user, &message, "").contains("out of date"));
    discord.plays_on();
    let roster = discord.slash(4, "/roster show name:Mud");
    assert!(roster.contains("Trull") && roster.contains("It is legal"), "{roster}");
    assert!(discord.slash(4, "/army name:Horde").contains("Thag"));
    assert!(discord.press_on(4, &look_up, "Troll").contains("Trull"));
}

#[test]
fn a_stored_answer_that_is_no_longer_on_offer_is_asked_again() {
    let (mut discord, user, message) = paused("capture: question spell_target in announce");
    // Dwarves have no air, so these are as a spell that newer rules deny them.
    discord.edit_game("$.replies[0].picked[0].spell", &json!("hailstorm"));
    discord.edit_game("$.open[0].topic.source.spell", &json!("hailstorm"));
    discord.start();
    let said = discord.press_on(user, &message, "");
    assert!(said.contains("I have not done that") && said.contains("Pick a spell"), "{said}");
    assert_eq!(discord.game_here()["replies"], json!([]));
    assert!(discord.press_on(user, &message, "").contains("out of date"));
    discord.plays_on();
}

/// The first march, where the army at the frontier has become one that cannot attack.
fn with_an_offer_removed() -> (Discord, u64, Posted) {
    let (mut discord, screens) = restored(&stored("format-1"));
    let message = discord.message(screens.named["march"]);
    discord.channel = message.channel;
    let pieces = discord.game_here()["board"]["pieces"].as_array().unwrap().clone();
    for (at, piece) in pieces.iter().enumerate() {
        if piece["owner"] == 0 && piece["place"] == json!({ "at": 0 }) {
            discord.edit_game(&format!("$.board.pieces[{at}].place"), &json!("dead"));
        }
    }
    discord.turn_back_the_clock();
    discord.start();
    (discord, 1, message)
}

#[test]
fn a_removed_offer_is_refused_with_the_question_asked_again_and_the_others_still_work() {
    let (discord, user, message) = with_an_offer_removed();
    assert!(discord.press_on(user, &message, "Maneuver at Frontier").contains("no longer a choice"));
    let asked = discord.prompt().unwrap().1;
    assert!(asked.id != message.id && asked.offers("End turn") && !asked.offers("Frontier"));
    discord.plays_on();

    let (discord, user, message) = with_an_offer_removed();
    assert!(discord.press_on(user, &message, "End turn").contains("Turn "));
}

#[test]
fn a_question_that_is_left_with_one_answer_is_answered_and_the_game_goes_on() {
    let (mut discord, user, message) = paused("question direction");
    for terrain in 0..3 {
        discord.edit_game(&format!("$.board.terrains[{terrain}].face"), &json!(1));
    }
    discord.start();
    let said = discord.press_on(user, &message, "Down");
    assert!(said.contains("I have not done that") && said.contains("turns to 2"), "{said}");
    discord.plays_on();
}

#[test]
fn a_paused_game_does_not_go_on_under_newer_rules_until_it_is_resumed() {
    let (mut discord, user, _) = paused("question direction");
    for terrain in 0..3 {
        discord.edit_game(&format!("$.board.terrains[{terrain}].face"), &json!(1));
    }
    let pause = "UPDATE tables SET record = json_set(record, '$.paused', json('true')) WHERE channel = ?";
    discord.database().execute(pause, [discord.channel as i64]).unwrap();
    discord.start();
    let before = discord.game_here();
    assert!(discord.slash(user, "/pass").contains("is paused") && discord.game_here() == before);
    assert!(discord.slash(crate::loopback::MODERATOR, "/table action:resume").contains("turns to 2"));
    discord.plays_on();
}

#[test]
fn a_reshaped_step_still_asks_its_question() {
    let (mut discord, user, message) = paused("victims after next_sai");
    assert_eq!(discord.game_here()["steps"].as_array().unwrap().last(), Some(&json!("next_sai")));
    discord.start();
    let question = message.text().lines().find(|line| line.starts_with("<@")).unwrap().to_owned();
    assert!(discord.slash(user, "/answer").contains(&question), "{question}");
    assert!(!discord.move_by_button(user, &discord.last()).contains("updated"));
    discord.plays_on();
}

#[test]
fn a_draft_names_its_dice_and_so_outlives_a_change_to_the_list() {
    let (mut discord, user, _) = paused("half-made movers");
    discord.start();
    let so_far = |said: String| said.lines().find_map(|line| Some(line.split_once("So far: ")?.1.to_owned())).unwrap();
    let dice = |said: String| so_far(said).split(" (").next().unwrap().to_owned();
    discord.slash(user, "/answer");
    let last = discord.last().choices().into_iter().rfind(|choice| choice.2.is_some()).unwrap().0;
    let first = discord.last().choices()[0].0.clone();
    discord.press(user, &last);
    let drafted = dice(discord.slash(user, "/answer"));
    assert!(drafted.contains(&last) && !drafted.contains(&first), "{drafted}");
    let game = discord.game_here();
    let piece = &game["board"]["pieces"].as_array().unwrap();
    let key = dragon_dice_bot::dragon_dice::catalog::DieId::named(&first).unwrap().key();
    for at in (0..piece.len()).filter(|&at| piece[at]["die"] == key) {
        discord.edit_game(&format!("$.board.pieces[{at}].place"), &json!("dead"));
    }
    assert_eq!(dice(discord.slash(user, "/answer")), drafted);
}

#[test]
fn a_fault_in_a_move_is_rolled_back_logged_and_told() {
    let discord = Discord::new();
    let (first, _) = discord.begin("");
    // No attack is in progress, so the step after the march cannot be run.
    discord.edit_game("$.steps[0]", &json!("exchange"));
    let (game, entries) = (discord.saved_game(), discord.log_entries());
    assert!(discord.press(first, "End turn").contains("went wrong on my side, so nothing has changed"));
    assert_eq!((discord.saved_game(), discord.log_entries()), (game, entries));
    assert!(discord.log().contains("step exchange: no roll is in progress"), "{}", discord.log());
    assert!(discord.press(first, "Reserves").contains("Reserve phase"), "the old buttons still work");
}

#[test]
fn a_game_that_format_1_saved_with_no_prompt_can_be_undone() {
    let (mut discord, screens) = restored(&stored("format-1"));
    discord.channel = discord.message(screens.named["undo"]).channel;
    discord.edit_game("$.steps", &json!(["end_turn", "exchange"]));
    discord.edit_game("$.open", &json!([]));
    discord.turn_back_the_clock();
    discord.start();
    assert!(discord.slash(1, "/pass").contains("has met a fault of mine"));
    assert!(discord.log().contains("step exchange: no roll is in progress"));
    assert!(discord.slash(1, "/undo").contains("First march"));
    discord.plays_on();
}

#[test]
fn what_cannot_be_read_is_an_error_with_its_cause_and_is_not_overwritten() {
    let mut discord = Discord::new();
    let (first, second) = discord.begin("");
    let damage = |discord: &Discord, owner: u64, shelf: &str, body: &str| {
        let sql = "INSERT OR REPLACE INTO belongings (owner, shelf, name, body) VALUES (?, ?, '', ?)";
        discord.database().execute(sql, rusqlite::params![owner as i64, shelf, body]).unwrap();
    };
    damage(&discord, second, "profile", r#"{"quiet_hours":[22]}"#);
    let said = discord.slash(second, "/orders fast_play:true");
    assert!(said.contains("cannot read your saved orders") && said.contains("invalid length 1"), "{said}");
    let body: String = discord.ask_database("SELECT body FROM belongings WHERE shelf = 'profile'");
    assert_eq!(body, r#"{"quiet_hours":[22]}"#);
    assert!(discord.slash(first, "/pass turn:true").contains("quiet hours cannot be read"), "the game goes on");
    discord.press(second, "Discard it");
    assert!(discord.slash(second, "/orders").contains("Ask me"));

    // In the table's channel, its own rule set would be used.
    discord.channel += 1;
    damage(&discord, first, "rules", "\"v9\"");
    assert!(discord.slash(first, "/rule").contains("unknown variant `v9`"));
    damage(&discord, first, "character", "[1]");
    assert!(discord.slash(first, "/flagon character").contains("cannot read your saved character"));
    damage(&discord, 1, "server rules", "");
    assert!(discord.slash(5, "/roll kind:melee army:Thug").contains("/table server_rules"));
    discord.channel -= 1;

    discord.edit_game("$.board.pieces[0].die", &json!("goblins/nobody"));
    assert!(discord.slash(second, "/board").contains("went wrong on my side"));
    assert!(discord.log().contains("the stored game: `goblins/nobody` is not in the catalog"), "{}", discord.log());
    discord.edit_game("$.format", &json!(99));
    discord.slash(second, "/board");
    assert!(discord.log().contains("it is in format 99"));
}

#[test]
fn a_small_games_unreadable_settings_do_not_become_the_standard_ones() {
    let discord = Discord::new();
    discord.slash(1, "/dungeon setup obstacles:true");
    discord.database().execute("UPDATE tables SET record = json_set(record, '$.settings.obstacles', 3)", []).unwrap();
    assert!(discord.slash(2, "/dungeon join").contains("went wrong on my side"));
    assert!(discord.log().contains("the table's settings: invalid type: integer `3`"), "{}", discord.log());
}
