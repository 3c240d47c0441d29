//! Choosing at a table: typed spells, a maneuver's direction, odds by place, and stored standing orders.

use crate::loopback::Discord;

/// Player 1's Goblins at the frontier have rolled this much magic.
fn with_magic(points: u64) -> Discord {
    let discord = Discord::new();
    discord.begin("");
    let sql = "UPDATE tables SET game = json_set(game, '$.board.marcher', 0, '$.replies', json('[]'),
               '$.steps', json_array('end_turn', json(?)), '$.open', json(?))";
    let magic = serde_json::json!({
        "coins": [{ "points": points, "mint": "safe", "colours": ["death", "earth"], "doubled": [], "species": ["goblins"] }],
        "plain_limit": 0, "id_limit": 0, "doubles_divide": false,
    });
    let army = serde_json::json!({ "seat": 0, "place": { "at": 0 } });
    let step = serde_json::json!({ "announce": { "army": army, "purse": magic, "cantrip": false, "castings": [] } });
    discord.database().execute(sql, [step.to_string(), "[]".to_owned()]).unwrap();
    // The table catches up with its changed game.
    discord.slash(1, "/answer");
    discord
}

#[test]
fn no_typed_spell_is_dropped_in_silence() {
    let discord = with_magic(12);
    let offered = discord.complete(1, "/magic spells:stone skin on my army at frontier, pal x2 on fro");
    assert_eq!(offered, ["stone skin on my army at frontier, Palsy ×2 on player2's army at Frontier"]);
    let refused = discord.slash(1, "/magic spells:transmute rock to mud x3 on frontier");
    assert!(refused.contains("costs 18 earth"), "{refused}");

    let said = discord.slash(1, "/magic spells:summon dragon on earth, palsy x2 on frontier, hailstorm");
    assert!(said.contains("“hailstorm” is not on your list") && said.contains("Where to?"), "{said}");
    discord.slash(1, "/answer choice:home 2");
    let list = discord.slash(1, "/answer");
    assert!(list.contains("Palsy ×2") && list.contains("Summon Dragon"), "{list}");
}

#[test]
fn a_typed_direction_outlasts_the_contest_and_is_not_told_before_it_succeeds() {
    let discord = Discord::new();
    let (first, second) = discord.begin("");
    discord.correct("frontier: 3");
    discord.slash(first, "/maneuver army:frontier direction:down");
    let log = discord.slash(second, "/log");
    assert!(!log.contains("down") && !log.contains('▼'), "{log}");
    discord.press(second, "Allow it");
    assert!(discord.saved_game().contains(r#""face":2"#) && !discord.slash(first, "/answer").contains("which way"));
}

#[test]
fn odds_take_the_places_that_a_maneuver_takes_and_are_private() {
    let discord = Discord::new();
    discord.begin("");
    assert!(
        discord.slash(1, "/odds kind:melee army:frontier against:frontier").contains("player1's army at the Frontier")
    );
    assert!(discord.slash(2, "/odds kind:melee army:my home").contains("player2's army at Home 2"));
    assert!(discord.slash(2, "/odds kind:melee army:horde").contains("player2's army at Home 1"));
    assert_eq!(discord.last().only_for, Some(2));
}

#[test]
fn rolls_and_look_ups_follow_the_table_in_their_channel() {
    let mut discord = Discord::new();
    discord.slash(1, "/setup rules:v4");
    let lines = ["/roll kind:melee army:Troll", "/odds kind:melee army:Troll", "/spell name:Palsy", "/unit name:Troll"];
    for line in lines {
        discord.slash(2, line);
        assert!(discord.last().offers("Switch to classic"), "{line}");
    }
    discord.channel += 1;
    for line in lines {
        discord.slash(2, line);
        assert!(discord.last().offers("Switch to v4"), "{line}");
    }
}

#[test]
fn a_player_whose_stored_fast_play_is_converted_is_told_once() {
    let former = r#"{"contest":"always","counter":"always","casualties":"strongest","usual":"usual","safety":"ask"}"#;
    let discord = Discord::new();
    let (first, second) = discord.begin("");
    let in_profile = "INSERT OR REPLACE INTO belongings (owner, shelf, name, body) VALUES (?, 'profile', '', json_object('orders', json(?)))";
    discord.database().execute(in_profile, rusqlite::params![first as i64, former]).unwrap();
    let at_table = format!("UPDATE tables SET record = json_set(record, '$.chairs[{}].orders', json(?))", second - 1);
    discord.database().execute(&at_table, [former]).unwrap();
    let told =
        [first, second, first, second].map(|user| discord.slash(user, "/pass turn:true").contains("Fast play now"));
    assert_eq!(told, [true, true, false, false]);
    for user in [first, second] {
        assert!(discord.slash(user, "/orders").contains("Choose for me in others' turns"));
    }
}

#[test]
fn a_list_of_orders_that_was_posted_with_one_switch_for_three_sets_them() {
    let discord = Discord::new();
    discord.slash(1, "/orders");
    let said = discord.press_id(1, &discord.last(), "orders:all:set", &["usual=usual".to_owned()]);
    assert!(
        said.contains("recruits: Choose for me in every turn") && said.contains("Cantrips: Choose for me in others'")
    );
}
