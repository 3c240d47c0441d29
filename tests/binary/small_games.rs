//! Dungeon Dice Monsters and Flagon Dice, end to end.

use crate::loopback::Discord;

#[test]
fn dungeon_dice_is_played_to_its_end_across_a_restart() {
    let mut discord = Discord::new();
    assert!(discord.slash(1, "/dungeon pool name:Herd dice:10 mud boar, 4 Pike Sister").contains("14 of 15"));
    assert!(discord.slash(1, "/dungeon setup pool:Herd").contains("exactly 15"));
    assert!(
        discord
            .press_on(1, &discord.latest(|message| message.text().contains("14 of 15")).unwrap(), "Ember Newt")
            .contains("15 of 15")
    );
    discord.restart();
    discord.slash(1, "/dungeon setup pool:Herd");
    discord.slash(2, "/dungeon join");
    assert!(discord.slash(1, "/dungeon roll dice:3 Mud Boar odds:true").contains("74%"));
    discord.slash(1, "/dungeon board");
    let board = discord.latest(|message| message.only_for == Some(1) && message.text().contains("Die Master on g1"));
    assert_eq!(board.unwrap().files.len(), 1);
    discord.slash(1, "/table pictures:only on request");
    let mut prompts = 0;
    let by_hint = |discord: &Discord, user, prompt: &_| {
        discord.slash(user, &format!("/answer choice:{}", discord.advice(user, prompt)))
    };
    discord.play_out(by_hint, |_| {
        prompts += 1;
        prompts == 20
    });
    assert!(
        prompts > 20 && discord.count("summons") > 1 && discord.count(" wins!") + discord.count("It is a draw") == 1
    );
}

#[test]
fn an_adventure_has_a_check_a_fight_and_a_rest_across_a_restart() {
    let mut discord = Discord::new();
    discord.slash(1, "/flagon setup");
    assert!(discord.slash(2, "/flagon join").contains("the Bulwark"));
    assert!(discord.slash(2, "/flagon character name:Brin rename:Maul to:Doorknocker").contains("Doorknocker"));
    discord.slash(3, "/flagon join class:hexer");
    assert!(discord.slash(2, "/flagon check skill:athletics").contains("Brin tries Athletics, with a chance of 88%"));
    assert!(discord.slash(1, "/flagon check skill:notice party:each must succeed").contains("The party"));
    for command in ["fight", "rest", "gm who:Brin number:health value:99"] {
        assert!(discord.slash(2, &format!("/flagon {command}")).contains("Only the game master"));
    }
    assert!(discord.slash(1, "/flagon gm who:Brin number:health value:9").contains("sets the health of Brin to 9"));
    assert!(discord.ask_database::<String>("SELECT body FROM log ORDER BY number DESC").contains("an override"));
    discord.slash(1, "/flagon fight first:party");
    for move_number in 0.. {
        let Some((user, prompt)) = discord.prompt().filter(|_| discord.count("Fight over") == 0) else { break };
        if move_number == 3 {
            discord.restart();
        }
        discord.move_by_button(user, &prompt);
    }
    assert!(discord.count("Fight over") == 1 && discord.slash(1, "/flagon rest").contains("The party rests"));
    assert!(discord.slash(2, "/flagon character").contains("Health 11/11"));
    discord.channel += 1;
    discord.slash(3, "/flagon setup");
    assert!(
        discord.slash(2, "/flagon join").contains("Brin the Bulwark"),
        "a character is kept for the next adventure"
    );
}

#[test]
fn a_healer_with_no_mana_behind_a_downed_friend_is_asked_and_the_fight_can_be_stopped() {
    let discord = Discord::new();
    discord.slash(1, "/flagon setup");
    discord.slash(2, "/flagon join class:Lantern");
    discord.slash(3, "/flagon join class:Bulwark");
    discord.slash(2, "/flagon use ability:Tonic");
    discord.slash(1, "/flagon gm who:player2 number:mana value:0");
    discord.slash(1, "/flagon gm who:player3 number:health value:0");
    discord.slash(1, "/flagon fight enemies:Footpad map:#.#/#.#/#.# first:party");
    let said = discord.slash(2, "/answer choice:Start in this order");
    assert!(said.contains("Round 2: player2") && !said.contains("Round 3"), "{said}");
    assert!(discord.prompt().is_some_and(|(user, prompt)| user == 2 && prompt.offers("End turn")));
    assert!(discord.slash(1, "/flagon gm end_fight:true").contains("Fight over"));
}

#[test]
fn a_file_with_a_long_name_list_or_role_is_refused_and_not_stored() {
    let discord = Discord::new();
    discord.slash(1, "/flagon setup");
    let attach = |file: String| discord.slash(1, &format!("/flagon gm file:{file}"));
    let enemy = "[[enemy]]\nname='X'\nhealth=1\narmor=2\nspeed=1\nattacks=[{name='a',hit=1,damage='1'}]\n";
    let item = format!("[[item]]\nname='{}'\neffects=[{{heal='1'}}]\n", "a-".repeat(30_000));
    let said = attach(format!("{item}{enemy}items=[{}]", "'z',".repeat(3000)));
    assert!(said.contains("1 to 24 characters") && said.contains("at most two items"), "{said}");
    let said = attach(format!("{enemy}role='{}'", "word-".repeat(51_000)));
    assert!(said.contains("a role of at most 200 characters"), "{said}");
    assert!(discord.ask_database::<i64>("SELECT length(game) FROM tables") < 1000);
}

#[test]
fn a_name_that_the_font_lacks_leaves_nothing_in_the_log() {
    let discord = Discord::new();
    discord.slash(1, "/flagon setup");
    discord.slash(2, "/flagon join");
    assert!(discord.slash(2, "/flagon character name:竜太郎🐉").contains("竜太郎"));
    discord.slash(1, "/flagon fight first:party");
    discord.slash(1, "/board");
    let board = discord.latest(|message| !message.files.is_empty()).unwrap();
    assert!(board.body["attachments"][0]["description"].as_str().unwrap().contains("竜太郎"));
    assert!(!discord.log().contains("font"), "{}", discord.log());
}
