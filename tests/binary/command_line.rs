use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// The exit status, and all that was printed.
pub fn run(arguments: &[&str], input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dragon-dice-bot"));
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&run(&[arguments, &["--json"]].concat(), "").1).unwrap()
}

#[test]
fn roll_counts_given_faces_and_refuses_wrong_ones() {
    let army = "3 Wolf Rider, Leopard Rider";
    let rolled = json(&["roll", "melee", army, "--faces", "id, 2 melee, 2 melee, rend, 4 melee"]);
    assert_eq!(
        (&rolled["total"], &rolled["dice"][3]),
        (&json!(13), &json!({ "name": "Leopard Rider", "faces": ["3 Rend", "4 Melee"] }))
    );
    for faces in ["id, id, id", "id, id, id, rend", "id, id, id, smite", "id, id, id, id, id"] {
        assert_eq!(run(&["roll", "melee", army, "--faces", faces], "").0, 2, "{faces}");
    }
    let smitten = json(&["roll", "melee", "Warlord, Sergeant", "--faces", "smite, 3 melee"]);
    assert_eq!((&smitten["total"], &smitten["effects"][0]["x"]), (&json!(3), &json!(4)));
    assert_eq!(
        json(&["roll", "magic", "Wizard, Theurgist, Thaumaturgist", "--faces", "id, id, 3 magic", "--at", "Swampland"])
            ["total"],
        11
    );
    assert_eq!(json(&["roll", "save", army, "--seed", "4"]), json(&["roll", "save", army, "--seed", "4"]));
}

#[test]
fn odds_stats_and_lookup_have_their_fields() {
    let odds = json(&["odds", "melee", "Wolf Rider"]);
    assert_eq!(
        (&odds["distribution"], &odds["mean"], &odds["sd"]),
        (&json!([0.5, 0.0, 0.5]), &json!(1.0), &json!(1.0))
    );
    // A Thug rolls 1 maneuver on two faces of six, and loses only 0 against 1.
    assert!(
        (json(&["odds", "maneuver", "Thug", "--against", "Thug"])["success"].as_f64().unwrap() - 7.0 / 9.0).abs()
            < 1e-12
    );
    assert_eq!(json(&["stats", "wolf rider"])["melee"], json!({ "favorable": 0.5, "average": 1.0, "sd": 1.0 }));
    assert_eq!(json(&["lookup", "path"])["kind"], "spell");
    assert_eq!(json(&["lookup", "red dragon"])["name"], "Fire Drake");
    assert_eq!(run(&["lookup", "zzzz"], "").0, 2);
}

#[test]
fn simulate_gives_one_result_on_any_number_of_threads() {
    let on = |threads: &str| {
        let mut results = json(&[
            "simulate",
            "goblins-12",
            "feral-12",
            "--games",
            "6",
            "--levels",
            "easy,hard",
            "--budget",
            "100",
            "--threads",
            threads,
        ]);
        results["seconds"].take();
        results
    };
    assert_eq!(on("1"), on("3"));
    assert_eq!(on("2")["games"], 6);
}

#[test]
fn a_game_is_played_in_the_terminal() {
    let (status, said) = run(
        &["play", "--roster", "goblins-12", "--computer", "normal", "--seed", "1"],
        &("nonsense\nhint\nboard\n".to_owned() + &"1\n".repeat(3000)),
    );
    assert!(
        status == 0
            && said.contains("not a choice here")
            && said.contains("I would pick")
            && said.contains("Game over"),
        "{said}"
    );
    let said = run(&["play"], "1\n1\n").1;
    assert!(said.contains("Player 2: Pick a starter") && !said.contains("/join"), "{said}");
}

#[test]
fn play_refuses_an_option_that_its_game_would_ignore() {
    let three_rosters = ["--game", "dungeon", "--roster", "a", "--roster", "b", "--roster", "c"];
    let refusals: [(&[&str], &str); 4] = [
        (&["--set", "box.toml"], "Dragon Dice takes no --set"),
        (&["--game", "dungeon", "--size", "24"], "are for Dragon Dice"),
        (&["--game", "flagon", "--rules", "v4"], "are for Dragon Dice"),
        (&three_rosters, "at most 2 seats"),
    ];
    for (options, reason) in refusals {
        let (status, said) = run(&[&["play"], options].concat(), "");
        assert!(status == 2 && said.contains(reason), "{options:?}: {said}");
    }
}

#[test]
fn checks_exit_with_0_1_or_2() {
    let folder = tempfile::tempdir().unwrap();
    let status = |command: &[&str], text: &str| {
        let file = folder.path().join("file");
        std::fs::write(&file, text).unwrap();
        run(&[command, &[file.to_str().unwrap()]].concat(), "").0
    };
    assert_eq!(
        [
            run(&["roster", "check", "undead-36"], "").0,
            status(&["roster", "check"], "2 Thug"),
            status(&["roster", "check"], "")
        ],
        [0, 1, 2]
    );
    let position = "scenario: x\nA at frontier: Thug\nB at frontier: Troll\n";
    assert_eq!(
        ["expect frontier: 6", "expect frontier: 5", "rubbish"]
            .map(|line| status(&["scenario"], &format!("{position}{line}"))),
        [0, 1, 2]
    );
}

#[test]
fn the_terminal_takes_a_players_words_and_gives_all_the_damage() {
    assert_eq!(json(&["roll", "saves", "3 Marauder", "--tally", "2 ids 3 saves", "--at", "swamp"])["total"], 9);
    assert_eq!(json(&["roll", "missile", "--tally", "6 missile, -1 missile"])["total"], 5);
    let odds = json(&["odds", "melee", "Marauder", "--against", "Thug", "--against-effects", "Stone Skin x9"]);
    // Nothing gets past nine saves, but one face in six smites for 4.
    assert_eq!(odds["mean"], 0.0);
    assert!((odds["all_damage"]["mean"].as_f64().unwrap() - 4.0 / 6.0).abs() < 1e-9);
}

#[test]
fn search_dice_and_suggest_print_their_fields() {
    assert_eq!(json(&["search", "8th", "face"])["results"][0]["name"], "Capture");
    let best =
        &json(&["dice", "--species", "goblins", "--with", "rend", "--health", "3", "--best", "melee"])["dice"][0];
    assert_eq!(best["average"], json(&["stats", "Leopard Rider"])["melee"]["average"]);
    let suggest = || json(&["roster", "suggest", "--species", "undead", "--size", "36", "--seed", "3"]);
    assert_eq!(suggest(), suggest());
    assert!(suggest()["text"].as_str().unwrap().starts_with("Name: Suggested Undead"));
}

#[test]
fn roster_check_holds_a_force_to_a_format() {
    let check = |roster: &str, more: &[&str]| run(&[&["roster", "check", roster, "--format"], more].concat(), "");
    let mud = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/mud-and-wolves.txt");
    assert!(check(mud, &["standard"]).1.contains("must have exactly 36"));
    assert_eq!(check(mud, &["no-pool", "--size", "24"]).0, 0);
    let (status, said) = check(mud, &["No magic", "--size", "24"]);
    assert!(status == 1 && said.contains("allows no magic users"), "{said}");
    for format in ["standard", "single-species", "single species", "battlefest", "no-magic", "no-pool"] {
        assert_eq!(check("undead", &[format]).0, 0, "{format}");
    }
    assert_eq!([check("undead", &["squad"]).0, check("undead", &["swiss"]).0], [2, 2]);
}
