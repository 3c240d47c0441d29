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
    assert_eq!(discord.complete(1, "/roster show name:"), ["Mud 2"]);
    discord.slash(1, "/answer choice:keep");
    assert!(discord.slash(1, "/log page:1").contains("Campaign army: Troll"), "the game has its own copy");
}

#[test]
fn a_force_is_built_with_menus_or_pasted_into_a_form() {
    let discord = Discord::new();
    discord.slash(1, "/roster new name:Trolls");
    let steps = [
        "Goblins",
        "Troll",
        "3",
        "Dragons",
        "Air Drake",
        "1",
        "Home terrain",
        "Coastland City",
        "Frontier terrain",
        "Coastland Grove",
    ];
    let shown = steps.map(|label| discord.press(1, label));
    assert!(
        shown[2].contains("Trolls: 12 points")
            && shown[2].contains("not legal yet")
            && shown[9].contains("It is legal"),
        "{shown:?}"
    );
    discord.slash(1, "/setup roster:Trolls computer:easy");
    assert!(discord.slash(1, "/answer").contains("Horde (4): Troll"), "a force with no armies is split at setup");

    discord.slash(1, "/roster import");
    assert!(
        discord.submit(1, &["=1+1", "2 Thug\n3 Trol"]).contains("Line 2: No die is called “Trol”. Did you mean Troll")
    );
    discord.slash(1, "/roster export name:=1+1");
    assert!(String::from_utf8_lossy(&discord.last().files[0]).contains("3 Trol"), "an unread line is kept");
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
