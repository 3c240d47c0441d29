//! `/record`: what counts, and what is rated.

use crate::loopback::{Discord, MODERATOR};
use crate::players::HOUR;

#[test]
fn a_record_has_results_by_species_roster_and_rival_and_the_usual_time_to_move() {
    let mut discord = Discord::new();
    assert!(discord.slash(1, "/record").contains("no finished game"));
    for loser in [2, 2, 1] {
        discord.begin("");
        discord.give_up(loser);
    }
    discord.slash(1, "/setup computer:easy roster:undead");
    discord.deploy();
    discord.give_up(1);
    // Neither of these has a result.
    discord.slash(1, "/setup");
    discord.slash(1, "/concede");
    discord.begin("");
    discord.slash(MODERATOR, "/table action:end");
    discord.press(MODERATOR, "End it");

    let said = discord.slash(3, "/record player:1");
    for line in [
        "Against people: 2 won, 1 lost",
        "Against the computer: 0 won, 1 lost",
        "Goblins: 2 won, 1 lost\nUndead: 0 won, 1 lost",
        "Goblins starter: 2 won, 1 lost",
        "player2: 2 won, 1 lost",
    ] {
        assert!(said.contains(line), "{line} in {said}");
    }
    assert!(!said.contains("Rating") && discord.last().choices().is_empty());
    assert!(discord.slash(2, "/record against:1").contains("player2 against player1\n**1 won, 2 lost"));

    discord.slash(4, "/setup roster:goblins opponent:5");
    discord.slash(5, "/join roster:goblins");
    discord.skip(40 * HOUR);
    discord.deploy();
    discord.give_up(5);
    let visits: i64 = discord.ask_database("SELECT record ->> '$.chairs[0].pace.visits' FROM tables ORDER BY id DESC");
    assert!(discord.slash(4, "/record").contains(&format!("Usual time to move: {} hours", (40 + visits / 2) / visits)));
}

#[test]
fn only_games_between_people_with_no_hint_correction_or_change_of_player_are_rated() {
    let discord = Discord::new();
    let aids: [fn(&Discord); 4] = [
        |discord| _ = discord.begin(""),
        |discord| {
            discord.begin("");
            discord.slash(1, "/table hints:false");
        },
        |discord| {
            discord.begin("hints:false");
            discord.correct("frontier: 5");
        },
        |discord| {
            discord.begin("hints:false");
            discord.slash(MODERATOR, "/table player:2 with:3");
            discord.slash(3, "/join");
        },
    ];
    for aid in aids {
        aid(&discord);
        discord.give_up(1);
    }
    discord.slash(1, "/setup computer:easy hints:false roster:goblins");
    discord.deploy();
    discord.give_up(1);
    assert!(!discord.slash(1, "/record").contains("Rating"));
    assert!(discord.press(1, "Give me a rating").contains("Rating: none"));

    discord.begin("hints:false");
    discord.give_up(2);
    // σ²/c × ½ for two newcomers, on a scale of 60.
    assert!(discord.slash(2, "/record player:1").contains("Rating: 1658, give or take"));
    assert!(!discord.slash(1, "/record player:2").contains("Rating"));
    discord.slash(1, "/record");
    assert!(!discord.press(1, "Hide my rating").contains("Rating"));
}
