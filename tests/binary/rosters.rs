use crate::loopback::Discord;

const MUD: &str = "Name: Mud\nHome terrain: Swampland City\nFrontier terrain: Highland Tower\nDragons: Earth Drake\nHome: 2 Ambusher\nCampaign: Troll\nHorde: 2 Wolf Rider";

#[test]
fn a_roster_is_imported_played_exported_and_deleted() {
    let discord = Discord::new();
    assert!(discord.slash(1, &format!("/roster import file:{MUD}")).contains("It is legal"));
    assert!(discord.slash(1, "/roster show name:mud").contains("melee 2.0") && discord.last().only_for == Some(1));
    assert!(discord.slash(1, "/roll kind:melee army:Mud horde").contains("Wolf Rider"));
    assert!(discord.slash(1, "/setup size:24 roster:Mud").contains("must have exactly 24"));
    discord.slash(1, "/setup roster:Mud computer:easy");

    discord.slash(1, "/roster export name:Mud format:o8d");
    let deck = String::from_utf8(discord.last().files[0].clone()).unwrap();
    assert!(discord.slash(1, &format!("/roster import file:{deck}")).contains("Mud 2: 12 points"));
    assert!(discord.slash(1, "/roster delete name:Mud").contains("cannot be taken back"));
    discord.press(1, "Delete");
    assert_eq!(discord.complete(1, "/roster edit name:"), ["Mud 2"]);
    discord.slash(1, "/answer choice:keep");
    assert!(discord.slash(1, "/log page:1").contains("Campaign army: Troll"), "the game has its own copy");
}

#[test]
fn a_force_is_built_with_menus_or_pasted_into_a_form() {
    let discord = Discord::new();
    discord.slash(1, "/roster new name:Trolls");
    let three = discord.tap(1, &["Goblins", "Troll", "+ Troll", "+ Troll"]);
    assert!(
        three.contains("Trolls: 12 points of 24") && three.contains("Add 12 points") && three.contains("4 Regenerate"),
        "{three}"
    );
    assert!(!three.contains("not legal"), "{three}");
    let steps =
        ["Dragons", "Air Drake", "Home terrain", "Coastland City", "Frontier terrain", "Coastland Tower", "Done"];
    assert!(discord.tap(1, &steps).contains("It is legal"));
    discord.slash(1, "/setup roster:Trolls computer:easy");
    assert!(discord.slash(1, "/answer").contains("Horde (4): Troll"), "a force with no armies is split at setup");

    discord.slash(1, "/roster import");
    assert!(
        discord.submit(1, &["=1+1", "2 Thug\n3 Trol"]).contains("Line 2: No die is called “Trol”. Did you mean Troll")
    );
    discord.slash(1, "/roster export name:=1+1");
    assert!(String::from_utf8_lossy(&discord.last().files[0]).contains("3 Trol"), "an unread line is kept");
    assert!(discord.press(1, "3 Troll").contains("=1+1: 14 points"));
    discord.slash(1, "/roster import text:2 Thug, Total: 9");
    assert!(!discord.press(1, "Drop").contains("It says 9"));
    assert!(discord.slash(1, "/roster new species:Undead size:36").contains("36 points\n**It is legal"));
}

#[test]
fn the_limits_on_rosters_are_refused_quickly() {
    let discord = Discord::new();
    assert!(discord.slash(1, &format!("/roster import file:{}", "x".repeat(300_000))).contains("at most 256 KiB"));
    assert!(discord.slash(1, "/roster import text:201 Thug").contains("at most 200 dice"));
    (0..100).for_each(|_| drop(discord.slash(1, "/roster new")));
    assert!(discord.slash(1, "/roster new").contains("which is the limit"));
}

#[test]
fn a_force_of_36_is_built_by_hand_in_12_taps() {
    let discord = Discord::new();
    discord.slash(1, "/roster new name:Mud");
    let tick = |labels: &[&str]| {
        let message = discord.last();
        let picks = message
            .choices()
            .into_iter()
            .filter(|(label, ..)| labels.iter().any(|name| label.split(" · ").next() == Some(name)));
        let (ids, values): (Vec<_>, Vec<_>) = picks.filter_map(|(_, id, value)| Some((id, value?))).unzip();
        discord.press_id(1, &message, &ids[0], &values)
    };
    discord.tap(1, &["Size: 24", "Goblins"]);
    // A Marauder's faces are ID, 2 maneuver, 4 melee, 3 melee, 3 save and 4 Smite.
    assert!(discord.last().body.to_string().contains("3 health: ID, Melee 3 4, Maneuver 2, Save 3, Smite 4"));
    let nine =
        ["Wolf Rider", "Leopard Rider", "Thug", "Cutthroat", "Marauder", "Pelter", "Death Mage", "Deadeye", "Troll"];
    assert!(tick(&nine).contains("22 points of 36"));
    assert!(!discord.last().files.is_empty(), "the force is drawn");
    assert!(tick(&["Wolf Rider", "Leopard Rider", "Marauder", "Hedge Wizard"]).contains("32 points of 36"));
    assert!(
        discord
            .tap(1, &["1 Troll", "+ Troll", "Dragons"])
            .contains("Pick a home terrain, a frontier terrain and 2 dragons")
    );
    tick(&["Earth Drake", "Death Wyrm"]);
    assert!(
        discord
            .tap(1, &["Home terrain", "Swampland City", "Frontier terrain", "Highland Tower"])
            .contains("It is legal")
    );
}

#[test]
fn a_collection_holds_the_suggestion_the_builder_and_the_check_to_what_is_owned() {
    let discord = Discord::new();
    assert!(discord.slash(1, "/roster suggest owned:true").contains("/roster collection first"));
    assert!(discord.slash(1, "/roster collection text:2001 Thug").contains("at most 2000 dice"));
    discord.slash(1, "/roster collection text:2 Troll, 4 Thug, 3 Swampland City");
    assert!(discord.slash(1, "/roster suggest").contains("no legal force of 24"));
    assert!(discord.slash(1, "/roster collection add:true text:4 Marauder").contains("13 in all"));
    let suggested = discord.slash(1, "/roster suggest");
    assert!(suggested.contains("24 points\n**It is legal") && suggested.contains("It is best at melee"), "{suggested}");
    assert!(!suggested.contains("Beyond") && suggested.contains("Frontier terrain: Swampland City"), "{suggested}");
    assert!(
        discord
            .slash(1, &format!("/roster import file:{MUD}"))
            .contains("Beyond the dice that you own, it needs 2 Ambusher, 2 Wolf Rider, Highland Tower.")
    );
    discord.slash(1, "/roster new");
    assert!(!discord.last().offers("Dwarves"));
    discord.tap(1, &["Goblins"]);
    assert!(discord.last().offers("Troll") && !discord.last().offers("Pelter"));
    assert!(discord.tap(1, &["Dice: mine", "Pelter", "Finish it for me"]).contains("It is legal"));
    discord.slash(1, "/roster collection add:true text:9 Troll, Earth Drake");
    assert!(discord.slash(1, "/roster suggest size:36").contains("takes 2 dragons, and you own too few"));
    discord.slash(1, "/roster collection text:1500 Thug");
    assert!(String::from_utf8_lossy(&discord.last().files[0]).contains("4 Marauder"), "the former list is handed back");
}

#[test]
fn a_roster_is_compared_used_tonight_exported_and_played_by_its_buttons() {
    let discord = Discord::new();
    assert!(discord.slash(1, "/roster show name:goblins-24").contains("Race to capture"));
    assert!(discord.press(1, "Save a copy").contains("Goblins starter: 24 points") && discord.last().offers("Edit"));
    discord.slash(1, &format!("/roster import file:{MUD}"));
    let card = discord.last();
    assert!(discord.press_on(1, &card, "Use tonight").contains("Home: 4 health"));
    discord.press_on(1, &card, "Export");
    assert!(String::from_utf8_lossy(&discord.last().files[0]).starts_with("Name: Mud"));
    discord.press_on(1, &card, "Compare");
    assert!(discord.press(1, "Dwarves").contains("95% interval"));
    let uneven = discord.slash(1, "/roster compare first:Mud second:dwarves-36");
    assert!(uneven.contains("Dwarves starter is the stronger") && uneven.contains("12 against 36"), "{uneven}");
    discord.press_on(1, &card, "Play");
    assert!(discord.latest(|message| message.offers("Join")).unwrap().text().contains("12"));
}

#[test]
fn the_builder_goes_on_by_itself_to_the_dragons_and_the_terrains() {
    let discord = Discord::new();
    discord.slash(1, "/roster import text:5 Troll, 1 Marauder");
    discord.tap(1, &["Edit", "Thug"]);
    assert!(discord.tap(1, &["Earth Drake", "Swampland City", "Highland Tower"]).contains("It is legal"));
}
