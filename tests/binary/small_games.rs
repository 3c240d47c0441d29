//! Dungeon Dice Monsters and Flagon Dice, end to end.

use dragon_dice_bot::game::ShownFace;

use crate::loopback::Discord;
use crate::loopback::limits::components;

/// User 1 is the game master, and the others join in order.
fn adventure(classes: &[&str]) -> Discord {
    let discord = Discord::new();
    discord.slash(1, "/flagon setup");
    for (user, class) in (2..).zip(classes) {
        discord.slash(user, &format!("/flagon join class:{class}"));
    }
    discord
}

/// For a Bulwark. An Imp's twenty dice all but never miss, from anywhere.
fn adventure_with_imps() -> Discord {
    let discord = adventure(&["Bulwark"]);
    let imp = "[[enemy]]\nname='Imp'\nhealth=9\narmor=2\nspeed=1\nattacks=[{name='Jab',hit=20,damage='1',range=9}]\n";
    discord.slash(1, &format!("/flagon gm file:{imp}"));
    discord
}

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
    assert!(discord.slash(1, "/dungeon roll odds:true").contains("Name exactly three dice"));
    assert!(!discord.slash(1, "/dungeon board").contains("Die Master on g1"), "the position is shown once");
    assert_eq!(discord.last().files.len(), 1);
    discord.slash(1, "/table pictures:only on request");
    assert!(discord.slash(1, "/dungeon board").contains("Die Master on g1"));
    let mut prompts = 0;
    let by_hint = |discord: &Discord, user, prompt: &_| {
        discord.slash(user, &format!("/answer choice:{}", discord.advice(user, prompt)))
    };
    discord.play_out(by_hint, |_| {
        prompts += 1;
        prompts == 20
    });
    assert!(
        prompts > 20
            && discord.count("is summoned") > 1
            && discord.count(" wins!") + discord.count("It is a draw") == 1
    );
}

#[test]
fn an_adventure_has_a_check_a_fight_and_a_rest_across_a_restart() {
    let mut discord = Discord::new();
    discord.slash(1, "/flagon setup");
    assert!(discord.slash(2, "/flagon join").contains("the Bulwark"));
    assert!(discord.slash(2, "/flagon character name:Brin rename:Maul to:Doorknocker").contains("Doorknocker"));
    discord.slash(3, "/flagon join class:hexer");
    assert!(discord.slash(2, "/flagon check skill:athletics").contains("difficulty 4, a chance of 88%"));
    discord.slash(1, "/flagon check skill:notice party:each must succeed");
    discord.restart();
    let called = discord.latest(|message| message.offers("Roll")).unwrap();
    assert!(called.text().contains("Notice at difficulty 4") && called.pings == [2, 3]);
    assert!(discord.press_on(1, &called, "Roll").contains("not waiting for you"));
    let has_verdict = |text: &str| text.contains("The party succeeds") || text.contains("The party fails");
    assert!(!has_verdict(&discord.press_on(3, &called, "Roll")));
    let waiting = discord.message(called.id).text();
    assert!(waiting.contains("⏳ player2: Roll Notice 4+ · 1d6 · 50%") && !waiting.contains("⏳ player3"), "{waiting}");
    assert!(discord.press_on(3, &called, "Roll").contains("not waiting for you"));
    discord.press_on(2, &called, "Roll");
    let ended = discord.latest(|message| message.only_for.is_none()).unwrap();
    assert!(ended.id == called.id && !ended.offers("Roll"), "the whole check is one message");
    assert!(ended.text().matches(" at Notice").count() == 3 && has_verdict(&ended.text()), "two rolls, and that");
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
    let ending = discord.latest(|message| message.text().contains("Fight over")).unwrap();
    assert!(discord.count("Fight over") == 1 && ending.text().contains("Brin dealt"));
    assert!(discord.press_on(2, &ending, "Rest").contains("Only the game master"));
    assert!(discord.press_on(1, &ending, "Rest").contains("The party rests"));
    assert!(discord.press_on(1, &ending, "Rest").contains("rested already") && discord.count("The party rests") == 1);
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
    let discord = adventure(&["Lantern", "Bulwark"]);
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

#[test]
fn a_turn_of_dungeon_dice_is_one_message_with_emojis_and_a_picture() {
    let mut discord = Discord::without_bot();
    discord.world().emojis = Some(ShownFace::all().map(ShownFace::name).collect());
    discord.start();
    discord.slash(1, "/dungeon setup");
    discord.slash(2, "/dungeon join");
    let (user, live) = (0..40)
        .find_map(|_| {
            let (user, prompt) = discord.prompt().unwrap();
            discord.press_on(user, &prompt, if prompt.offers("End turn") { "End turn" } else { "Level 1" });
            discord.message(prompt.id).offers("Summon nothing").then_some((user, prompt.id))
        })
        .unwrap();
    discord.press_on(user, &discord.message(live), "");
    for label in ["↻ 2", "↻ Turn", "⇄ Flip", "Back to the sheet"] {
        discord.press_on(user, &discord.message(live), label);
        let shown = discord.last();
        assert!(
            shown.id == live && shown.files.len() == 1 && shown.text().contains("<:summon1:"),
            "{label}: {shown:?}"
        );
    }
    discord.press_on(user, &discord.message(live), "↻ 1");
    let far_square = if user == 1 { "g18" } else { "g2" };
    let before = discord.saved_game();
    assert!(!discord.slash(user, &format!("/dungeon summon at:{far_square}")).contains("is summoned"));
    assert_eq!(discord.saved_game(), before);
    discord.press_on(user, &discord.message(live), "Back to the sheet");
    assert!(discord.press_on(user, &discord.message(live), "Inspect").contains("Your pool"));
    assert!(discord.press(user, "Crests").contains("up to 99 of each"));
    assert!(discord.press_on(user, &discord.message(live), "Hint").contains("from the enemy Die Master"));
    assert_eq!(discord.last().files.len(), 1, "the placement may not be on the sheet");
    assert!(discord.press(user, "Do it").contains("is summoned"));
    discord.slash(user, "/dungeon end");
    let recap = discord.prompt().unwrap().1.text();
    assert!(recap.contains(&format!("player{user} summon")), "{recap}");
}

#[test]
fn a_new_pool_starts_from_a_starter() {
    let discord = Discord::new();
    let said = discord.slash(1, "/dungeon pool");
    assert!(said.contains("My pool: 15 of 15") && said.contains("Level 1: 6 dice, matching 74%"), "{said}");
    assert!(discord.press(1, "Undercroft").contains("2 Gate Squire"), "what it replaced can be typed back");
    assert!(discord.press(1, "Mud Boar").contains("14 of 15"));
    discord.press(1, "Item");
    assert!(discord.press(1, "Mist Gate").contains("15 of 15"));
    discord.slash(1, "/dungeon setup pool:My pool computer:easy");
    assert!(discord.saved_game().contains("Mist Gate"));
    assert!(discord.slash(1, "/dungeon pool dice:boar").contains("Mist Gate"), "a typed list loses nothing either");
}

#[test]
fn rule_answers_for_the_game_that_is_named_or_played_here() {
    let discord = Discord::new();
    assert!(discord.slash(1, "/rule name:how do gates work").contains("one step from every other"));
    assert!(!discord.slash(1, "/rule name:how does Net work").contains("Dungeon"), "it is an SAI");
    assert!(discord.slash(1, "/rule name:flagon moving").contains("up to your Speed"));
    assert!(discord.press(1, "Checks").contains("each point in the skill"));
    assert!(!discord.slash(1, "/rule name:can a flyer be attacked").contains("archers"));
    discord.slash(1, "/dungeon setup");
    assert!(discord.slash(1, "/rule name:can a flyer be attacked").contains("Only flyers and archers"));
    assert!(discord.slash(1, "/rule name:guard").contains("DEF"), "not the die of the Coral Elves");
    assert!(discord.slash(1, "/rule name:mud boar").contains("Faces:"));
    assert!(discord.slash(1, "/help").contains("that game's rules"));
    assert!(discord.slash(1, "/rule name:Capture").contains("classic rules"));
    let offered = discord.complete(1, "/rule name:");
    assert_eq!(offered[0], "Dungeon Dice Monsters: A turn");
    for name in offered.iter().filter(|name| name.starts_with("Dungeon")) {
        let said = discord.slash(1, &format!("/rule name:{name}"));
        let page = discord.last();
        assert!(
            page.only_for.is_none() && name.ends_with(page.body["embeds"][0]["title"].as_str().unwrap()),
            "{name}: {said}"
        );
    }
}

#[test]
fn a_game_master_runs_an_adventure_from_the_panel_alone() {
    let mut discord = Discord::new();
    discord.slash(1, "/flagon setup");
    let opening = discord.last();
    assert!(discord.press_on(2, &opening, "Game master").contains("Only the game master"));
    assert!(discord.press_on(2, &opening, "Join").contains("Keeps the party on its feet"), "the classes are described");
    assert!(discord.press(2, "Lantern").contains("player2 the Lantern"));
    assert!(discord.press(2, "Halo").contains("+1 Armor"));
    let said = discord.slash(1, "/flagon character");
    assert!(
        said.contains("have no character") && said.contains("player2, Lantern") && !said.contains("Bulwark"),
        "{said}"
    );
    assert!(discord.slash(3, "/flagon character").contains("no character yet"));

    discord.press_on(1, &opening, "Game master");
    let panel = discord.last().id;
    assert_eq!(discord.message(panel).only_for, Some(1));
    let press = |discord: &Discord, label: &str| discord.press_on(1, &discord.message(panel), label);
    assert!(press(&discord, "player2").contains("**Kindle**"), "the game master sees the sheets");
    press(&discord, "Health");
    assert!(discord.submit(1, &["lots"]).contains("a whole number"));
    press(&discord, "Health");
    assert!(discord.submit(1, &["7"]).contains("sets the health of player2 to 7"));
    assert!(press(&discord, "Owl Feather").contains("gives player2 Owl Feather"));
    for label in ["Back", "Call a check", "player2", "Convince"] {
        press(&discord, label);
    }
    assert!(press(&discord, "5, hard · 56%").contains("Roll Convince at difficulty 5"));
    assert!(press(&discord, "Roll for them").contains("at Convince"));
    assert!(press(&discord, "Rest").contains("The party rests"));

    assert!(press(&discord, "Plan a fight").contains("trial fights"));
    press(&discord, "Taproom");
    press(&discord, "Make an enemy");
    assert!(
        discord.submit(1, &["Cave Bear", "99", "6", "3", "Claws 3d6"]).contains("both the dice to hit and the damage")
    );
    discord.restart();
    discord.press(1, "Put it right");
    let said = discord.submit(1, &["Cave Bear", "99", "6", "3", "Claws 3d6 3d6+9"]);
    assert!(said.contains("Footpad, Cave Bear") && said.contains("Deadly: this party won 0 of 100"), "{said}");
    discord.press(1, "First: by a roll");
    assert!(discord.press(1, "Start the fight").contains("against Footpad, Cave Bear. The party goes first"));
    assert!(discord.press(1, "Stop the fight").contains("Fight over"));

    discord.channel += 1;
    discord.slash(1, "/flagon setup");
    discord.slash(2, "/flagon join");
    assert!(
        discord.slash(1, "/flagon book name:cave bear").contains("3d6+9 damage"),
        "it is kept for later adventures"
    );
    assert!(discord.press(1, "Toll Bridge").contains("narrow crossing") && discord.last().files.len() == 1);
    assert!(discord.slash(1, "/flagon fight enemies:2 cave bears first:party").contains("against 2 Cave Bear"));
    assert!(discord.slash(1, "/flagon enemy name:Cave Bear delete:true").contains("forgotten"));
    assert!(discord.complete(1, "/flagon fight enemies:cave").is_empty());
}

#[test]
fn an_attack_on_someone_out_of_reach_is_refused_and_hits_nobody_else() {
    let discord = adventure(&["Bulwark"]);
    discord.slash(1, "/flagon fight enemies:Footpad, Poacher first:party");
    discord.slash(1, "/flagon gm who:Footpad place:e2");
    let before = discord.saved_game();
    assert!(
        discord.slash(2, "/flagon attack target:Poacher").contains("Maul has Range 1, and Poacher is 7 spaces away")
    );
    assert_eq!(discord.saved_game(), before);
    discord.slash(2, "/flagon move");
    assert!(discord.slash(2, "/flagon attack target:Footpad").contains("uses Maul"), "it closes the list of spaces");
    for command in ["/rule", "/flagon book"] {
        assert!(discord.slash(2, &format!("{command} name:halo")).contains("Keeps the party on its feet"));
    }
}

#[test]
fn the_last_of_the_party_to_act_hears_of_what_the_enemies_then_did() {
    let discord = adventure_with_imps();
    discord.slash(1, "/flagon fight enemies:Imp map:.../.../... first:party");
    discord.slash(2, "/flagon end");
    assert_eq!(discord.count("Your Health went from 11 to 10"), 1, "{}", discord.last().text());
}

#[test]
fn each_further_check_pings_its_player_and_has_a_button() {
    let discord = adventure(&["Bulwark", "Hexer"]);
    let called = |check: &str| {
        discord.slash(1, &format!("/flagon check {check}"));
        discord.latest(|message| message.offers("Roll")).unwrap()
    };
    let first = called("skill:sneak difficulty:3 who:player3");
    let second = called("skill:athletics difficulty:5 who:player3");
    assert!(second.id != first.id && first.pings == [3] && second.pings == [3]);
    assert!(second.offers("Roll Sneak 3+") && second.offers("Roll Athletics 5+"));
    assert!(!discord.message(first.id).offers("Roll"));

    let of_all = called("skill:notice party:each must succeed");
    assert_eq!(of_all.pings, [2, 3]);
    let text = of_all.text();
    assert!(
        text.contains("player2: Roll Notice 4+ (each) · 1d6 · 50%") && text.contains("each must succeed"),
        "{text}"
    );
    assert!(
        text.contains("player3: Roll Sneak 3+")
            && text.contains("; Roll Athletics 5+")
            && of_all.offers("Roll Sneak 3+ · player3"),
        "{text}"
    );
    assert!(discord.press_on(2, &of_all, "Roll Sneak").contains("not waiting for you"));
    assert!(discord.press_on(3, &of_all, "Roll Notice").contains("at Notice"), "the newest may go first");
    let before = discord.saved_game();
    assert!(discord.press_on(3, &of_all, "Roll Notice").contains("not waiting for you"));
    assert_eq!(discord.saved_game(), before);
    discord.press_on(2, &of_all, "Roll Notice");
    assert_eq!(discord.count("The party succeeds") + discord.count("The party fails"), 1);
    assert!(discord.slash(3, "/flagon check skill:athletics").contains("against difficulty 5"));
    assert!(discord.press(3, "Roll Sneak").contains("at Sneak") && discord.prompt().is_none());
}

#[test]
fn the_same_check_called_twice_pings_twice_and_a_double_tap_rolls_one() {
    let discord = adventure(&["Bulwark", "Hexer"]);
    for _ in 0..2 {
        discord.slash(1, "/flagon check skill:notice party:each must succeed");
    }
    assert_eq!(discord.world().messages.iter().filter(|message| message.pings == [2, 3]).count(), 2);
    let called = discord.latest(|message| message.offers("Roll")).unwrap();
    let ids = components(&called.body).filter_map(|button| button["custom_id"].as_str());
    let [first, second] = ids.filter(|id| id.contains("shared")).collect::<Vec<_>>()[..] else { panic!("two buttons") };
    assert!(discord.press_id(3, &called, first, &[]).contains("at Notice"));
    assert!(discord.press_id(3, &called, first, &[]).contains("not waiting for you"));
    for (user, check) in [(3, second), (2, second), (2, first)] {
        assert!(discord.press_id(user, &called, check, &[]).contains("at Notice"));
    }
    assert_eq!(discord.message(called.id).text().matches("The party ").count(), 2, "it stays one message");
}

#[test]
fn nobody_is_pinged_for_a_check_that_they_need_no_longer_roll() {
    let discord = adventure(&["Bulwark", "Hexer"]);
    discord.slash(1, "/flagon check skill:sneak who:player3");
    let pings = || discord.world().messages.iter().filter(|message| message.pings.contains(&3)).count();
    // Three dice all but never fail at difficulty 2, and if they do the check is called again.
    let is_passed = |_| {
        discord.slash(1, "/flagon check skill:athletics difficulty:2");
        let before = pings();
        let said = discord.press(2, "Roll Athletics");
        assert_eq!(pings(), before);
        said.contains("The party succeeds at Athletics")
    };
    assert!((0..5).any(is_passed));
    assert!(discord.press(3, "Roll Sneak").contains("at Sneak"));
}

#[test]
fn healing_between_fights_asks_whom_only_if_several_are_hurt() {
    let discord = adventure(&["Lantern", "Bulwark"]);
    discord.slash(1, "/flagon gm who:player3 number:health value:1");
    discord.slash(2, "/flagon character");
    let sheet = discord.last();
    discord.slash(1, "/flagon rest");
    discord.slash(1, "/flagon gm who:player2 number:health value:1");
    assert!(discord.press_on(2, &sheet, "Kindle on player3").contains("no longer help"), "it heals nobody else");
    discord.slash(1, "/flagon gm who:player3 number:health value:1");
    let said = discord.press_on(2, &sheet, "Kindle on player3");
    assert!(said.contains("uses Kindle") && said.contains("player3"), "{said}");
    discord.slash(1, "/flagon gm who:player2 number:health value:1");
    discord.slash(2, "/flagon character");
    assert!(discord.press(2, "Kindle").contains("On whom?"));
    assert!(discord.press(2, "player2").contains("uses Kindle"));
}

#[test]
fn a_form_cannot_be_sent_without_the_boxes_that_it_needs() {
    let discord = adventure(&["Bulwark"]);
    let required = |command: &str| {
        discord.slash(1, command);
        let form = discord.form();
        components(&form).map(|input| input["required"] == true).collect::<Vec<_>>()
    };
    assert_eq!(required("/flagon enemy"), [true; 5]);
    assert_eq!(required("/roster import"), [false, true], "a roster may name itself");
}

#[test]
fn a_first_ping_tells_what_came_of_the_fight_so_far_and_lists_no_bare_actions() {
    let discord = adventure_with_imps();
    discord.slash(1, "/flagon fight enemies:2 Imp map:.../.../... first:enemies");
    let ping = discord.latest(|message| message.pings == [2]).unwrap();
    let call = ping.body["content"].as_str().unwrap();
    assert!(call.contains("A fight begins") && !call.contains("uses Jab"), "{call}");
    assert_eq!(discord.count("uses Jab"), 1, "the story has them");
}

#[test]
fn ten_checks_for_six_players_fit_one_message_with_a_button_for_each() {
    let discord = adventure(&["Bulwark"; 6]);
    for _ in 0..10 {
        discord.slash(1, "/flagon check skill:athletics party:each must succeed");
    }
    let called = discord.latest(|message| message.offers("Roll")).unwrap();
    assert_eq!(called.pings, [2, 3, 4, 5, 6, 7]);
    assert!(called.text().contains("⏳ player7") && called.text().contains("The best die must"), "nothing is cut");
    assert_eq!(called.choices().iter().filter(|(label, ..)| label.starts_with("Roll Athletics")).count(), 10);
    assert!(discord.press_on(7, &called, "Roll").contains("at Athletics"));
}
