//! Rolls, tallies, odds and look-up, in a direct message.

use crate::loopback::Discord;

fn in_private() -> Discord {
    let mut discord = Discord::new();
    discord.channel = 7001;
    discord
}

#[test]
fn a_tally_counts_sums_or_faces_and_the_rule_set_is_one_tap_and_remembered() {
    let mut discord = in_private();
    let sums = discord.slash(1, "/tally kind:melee faces:7 melee, ID Troll, Rend 3");
    assert!(sums.contains("14 melee") && sums.contains("Roll again") && sums.contains("classic rules"), "{sums}");
    assert!(
        discord
            .slash(1, "/tally kind:melee faces:id, 5 melee army:2 Thug")
            .contains("Its faces are: 1 ID, 1 Save, 1 Melee, 1 Maneuver, 2 Melee")
    );
    assert!(
        discord.slash(1, "/tally kind:save faces:2 save, 5 maneuver coral elves terrain:Coastland").contains("7 saves")
    );
    let case_5 = "/tally kind:save faces:id, save, counter, 1 melee army:Marauder, Cutthroat, Filcher, Thug captured:true save_against:missile effects:Stone Skin x2";
    assert!(discord.slash(1, case_5).contains("20 saves"));
    assert!(discord.press(1, "Switch to v4").contains("14 saves"));
    discord.restart();
    assert!(discord.slash(1, "/rule name:capture").contains("v4 rules"));
    assert!(discord.slash(2, "/rule name:capture").contains("classic rules"));
}

#[test]
fn a_roll_can_be_labelled_private_bare_and_repeated() {
    let discord = in_private();
    let bare =
        discord.slash(1, "/roll kind:melee army:3x wolf rider label:@everyone **x** private:true total_only:true");
    assert!(!bare.contains("Wolf Rider") && discord.last().only_for == Some(1));
    assert_eq!(discord.last().body["content"], "**@\u{200b}everyone \\*\\*x\\*\\***");
    assert!(discord.press(1, "Save").contains("save"));
    assert!(discord.slash(1, "/roll kind:dragon army:Gold Wyrm").contains("Earth Wyrm: "));
    assert!(discord.slash(1, "/roll kind:melee army:Wolf Ridr").contains("Did you mean Wolf Rider"));
    assert!(discord.slash(1, "/roll kind:melee army:201 Thug").contains("at most 200"));
    assert!(discord.slash(1, &format!("/roll kind:melee army:{}", "Thug,".repeat(801))).contains("at most 4000"));
    assert_eq!(discord.complete(1, "/roll kind:melee army:2 Thug, 3 leopard r"), ["2 Thug, 3 Leopard Rider"]);
}

#[test]
fn two_hundred_different_dice_break_no_limit() {
    use dragon_dice_bot::dragon_dice::catalog::DieId;
    let discord = in_private();
    let army = itertools::Itertools::join(&mut DieId::all().skip(15).take(200), ",");
    for kind in ["melee", "missile", "magic", "maneuver", "save", "dragon"] {
        assert!(discord.slash(1, &format!("/roll kind:{kind} army:{army} terrain:Highland")).contains("Hits"));
        assert!(discord.slash(1, &format!("/odds kind:{kind} army:{army}")).contains("on average"));
    }
}

#[test]
fn odds_know_the_armies_of_the_game_here() {
    let discord = Discord::new();
    let (first, _) = discord.begin("");
    assert!(
        discord
            .complete(3, "/odds kind:melee army:player1 front")
            .contains(&"player1's army at the Frontier".to_owned())
    );
    assert!(
        discord
            .slash(3, "/odds kind:maneuver army:player1 frontier against:player2 frontier")
            .contains("to win the maneuver")
    );
    assert!(
        discord.last().files[0].starts_with(b"\x89PNG") && discord.last().text().contains("against player2's army")
    );
    discord.slash(first, "/reserve move:retreat frontier units:all");
    assert!(discord.slash(first, "/odds kind:melee army:frontier against:frontier").contains("Both of those"));
    // Two faces in ten smite for 4.
    let troll = discord.slash(3, "/odds kind:melee army:Troll");
    assert!(troll.contains("Smite adds 0.8") && troll.contains("results and rerolls: Regenerate."), "{troll}");
}

#[test]
fn look_up_forgives_typos_knows_older_names_and_links_onward() {
    let discord = in_private();
    for (line, first) in [
        ("/spell name:stone skn", "Stone Skin"),
        ("/unit name:gold drake", "Earth Drake"),
        ("/species name:selumari", "Coral Elves"),
        ("/unit name:rare goblin cavalry", "Leopard Rider"),
        ("/terrain name:highland tow", "Highland Tower"),
    ] {
        assert_eq!(discord.complete(1, line)[0], first);
    }
    assert!(discord.slash(1, "/sai name:rend").contains("Leopard Rider"));
    assert!(discord.press(1, "Leopard Rider").contains("Melee: 66.7% · 3.25 ± 3.15"));
    let list = discord.slash(1, "/spell colour:gold species:Goblins cost:5");
    assert!(list.contains("Scent of Fear") && !list.contains("Higher Ground") && !list.contains("Transmute"), "{list}");
    // At water the Knight's 3 and 2 maneuvers join its ID and 2 saves: 9 over 6 faces.
    assert!(discord.slash(1, "/unit name:Knight terrain:Coastland").contains("Save: 66.7% · 1.50"));
    let anywhere = |name: &str| {
        discord
            .world()
            .commands
            .iter()
            .any(|command| command["name"] == name && command["integration_types"] == serde_json::json!([0, 1]))
    };
    assert!(["roll", "tally", "odds", "army", "spell", "roster"].into_iter().all(anywhere) && !anywhere("setup"));
}

#[test]
fn a_tally_against_a_dragon_lets_wilding_help_whichever_unit_is_best() {
    // Two IDs of 2 and 2 saves, and one of those dice counted twice.
    let faces = "Wolf Rider id, Wolf Rider id, Wolf Rider 2 save, Troll 4 melee";
    let tally = in_private().slash(1, &format!("/tally kind:dragon faces:{faces} effects:Wilding"));
    assert!(tally.contains("Up to 12 melee, 4 missile or 8 saves"), "{tally}");
}

#[test]
fn a_question_gets_answers_and_dice_are_ranked_and_compared() {
    let discord = in_private();
    assert!(
        discord
            .slash(1, "/rule name:Does Smite work on a counter-attack?")
            .contains("an SAI such as Smite works in it")
    );
    assert_eq!(discord.complete(1, "/rule name:who wins a tie")[0], "Ties");
    assert!(discord.slash(1, "/rule name:8th face").contains("Turning a terrain to 8"));
    assert!(discord.slash(1, "/dice species:Goblins health:3 best:melee").contains("3.25 · Leopard Rider"));
    assert!(discord.slash(1, "/dice compare:Thug against:Marauder").contains("for Marauder"));
    let spells = discord.slash(1, "/spell reserve:true cantrip:true");
    assert!(spells.contains("An army gains 1 save") && !spells.contains("Summon Dragon"), "{spells}");
    assert!(discord.slash(1, "/spell").contains("Summon White Dragon"), "every spell fits");
    assert!(discord.slash(1, "/roll kind:melee army:Yeti (4), 2 x Magi (6)").contains("brackets as health"));
    let odds = discord.slash(1, "/odds kind:melee army:３ Ｔｈｕｇ against:Yeti (4), Magi (2)");
    assert!(odds.contains("The other army: I took the numbers in brackets as counts"), "{odds}");
}

#[test]
fn losses_to_a_dragon_are_estimated_or_said_not_to_be() {
    let (discord, asked) = (in_private(), "/odds kind:dragon army:Troll, Thug against:Fire Drake");
    assert!(discord.slash(1, asked).contains("The army loses"));
    assert!(discord.slash(1, &format!("{asked} effects:Wilding x2")).contains("The army loses"));
    let horde = "/odds kind:dragon army:20 Troll, 20 Lich, 20 Deadeye against:Fire Drake effects:Wilding x20";
    assert!(discord.slash(1, horde).contains("not estimated for so large a fight"));
}
