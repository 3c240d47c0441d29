use crate::loopback::{Discord, Posted};

/// The first move is a melee, so that the kill always lands in the middle of one.
fn a_game_with_a_kill_in_a_melee(by: fn(&Discord, u64, &Posted) -> String) {
    let mut discord = Discord::new();
    discord.slash(1, "/setup size:24 pictures:only on request");
    discord.slash(2, "/join");
    for user in [1, 2] {
        discord.slash(user, "/answer choice:Dwarves");
    }
    while !discord.prompt().unwrap().1.text().contains("First march") {
        let (user, prompt) = discord.prompt().unwrap();
        by(&discord, user, &prompt);
    }
    discord.correct("A home: 6; B home: 6; frontier: 6");
    discord.slash(discord.prompt().unwrap().0, "/melee army:my home");
    let mut kills = 0;
    discord.play_out(by, |prompt| {
        let in_melee =
            kills == 0 && (prompt.text().contains("Counter-attack") || prompt.text().contains("health to lose"));
        kills += usize::from(in_melee);
        in_melee
    });
    assert_eq!((kills, discord.count("Game over"), discord.count("wins!")), (1, 1, 1));
    let (ending, game) = (discord.ending(), serde_json::from_str::<serde_json::Value>(&discord.saved_game()).unwrap());
    let is_anyone_out = game["board"]["players"].as_array().unwrap().iter().any(|player| player["out"] == true);
    assert_eq!(ending["cause"]["played"], if is_anyone_out { "elimination" } else { "captures" });
    assert_eq!(discord.count(&format!("player{} wins!", ending["winner"].as_u64().unwrap() + 1)), 1);
    assert!(discord.prompt().is_none(), "spent buttons are left on a message");
    assert!(discord.slash(3, "/setup").contains("Waiting for 1 more"), "a finished game frees its channel");
}

#[test]
fn a_whole_game_by_slash_commands() {
    a_game_with_a_kill_in_a_melee(Discord::move_by_command);
}

#[test]
fn a_whole_game_by_buttons() {
    a_game_with_a_kill_in_a_melee(Discord::move_by_button);
}

#[test]
fn two_newcomers_reach_the_first_march_in_five_taps_each() {
    let discord = Discord::new();
    discord.slash(1, "/setup");
    discord.press(2, "Join");
    while !discord.prompt().unwrap().1.text().contains("First march") {
        let (user, prompt) = discord.prompt().unwrap();
        discord.press_on(user, &prompt, "");
        if prompt.offers("Open in private") {
            for label in ["Dwarves", "Keep these armies"] {
                discord.press(user, label);
            }
        }
    }
    for user in [1, 2] {
        assert!(discord.world().interactions.values().filter(|it| it.user == user && it.source.is_some()).count() <= 5);
    }
    let board = discord.latest(|message| !message.files.is_empty()).unwrap();
    assert!(
        board.files[0].starts_with(b"\x89PNG")
            && board.body["attachments"][0]["description"].as_str().unwrap().contains("Frontier on")
    );
}

#[test]
fn six_players_at_60_health_stay_inside_discords_limits() {
    let mut discord = Discord::new();
    discord.slash(1, "/setup size:60 players:6 rules:v4 computer:normal computers:3 pictures:only on request");
    for user in [2, 3] {
        discord.slash(user, "/join");
    }
    for user in [1, 2, 3] {
        discord.slash(user, "/orders fast_play:true");
    }
    discord.play_out(Discord::move_by_button, |_| false);
    assert!(discord.slash(1, "/board").contains("60 health"));
    assert_eq!(discord.count("Game over"), 1);
}

#[test]
fn someone_alone_plays_the_hard_computer_and_each_phase_is_explained_once() {
    let discord = Discord::new();
    let said = discord.slash(1, "/setup size:12 computer:hard pictures:only on request");
    assert!(said.contains("You win by holding two terrains"), "{said}");
    let mut lessons = 0;
    while !discord.is_over() && discord.count("Turn 4") == 0 {
        let (user, prompt) = discord.prompt().unwrap();
        lessons += usize::from(prompt.text().contains("Then two different armies march"));
        discord.move_by_command(user, &prompt);
    }
    assert!(discord.count("Turn 2") == 1 && discord.count(": Computer") > 0);
    assert_eq!(lessons, 1);
}
