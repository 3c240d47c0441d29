use std::path::Path;

use dragon_dice_bot::dragon_dice::rules::{Entrant, State};
use dragon_dice_bot::dragon_dice::scenario::{self, Scenario};
use dragon_dice_bot::dragon_dice::{RuleSet, Source, roster};
use dragon_dice_bot::game::{Game, Play, Story, Stream};
use serde_json::json;

fn scenarios() -> Vec<(String, Scenario)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios");
    let mut all = Vec::new();
    for file in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        let parsed = scenario::parse(&std::fs::read_to_string(file.path()).unwrap()).unwrap();
        all.extend(parsed.into_iter().map(|scenario| (name.clone(), scenario)));
    }
    all
}

#[test]
fn every_scenario_passes_and_fails_without_the_rules_that_it_shows() {
    let run = |(file, scenario): (String, Scenario)| {
        Some(format!("{file}: {}: {}", scenario.title, scenario.run(&mut Vec::new()).err()?))
    };
    let failures: Vec<String> = scenarios().into_iter().filter_map(run).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_rule_of_the_catalog_has_a_scenario() {
    let shown: Vec<_> = scenarios().iter().flat_map(|(_, scenario)| scenario.shows().unwrap()).collect();
    let missing: Vec<_> = Source::showable().into_iter().filter(|rule| !shown.contains(rule)).collect();
    assert_eq!(missing, []);
}

#[test]
fn all_44_worked_cases_are_there() {
    let titles: Vec<String> = scenarios().into_iter().map(|(_, scenario)| scenario.title).collect();
    for case in 1..=44 {
        assert!(titles.iter().any(|title| title.starts_with(&format!("Case {case}."))), "case {case}");
    }
}

#[test]
fn a_scenario_fails_on_a_wrong_claim() {
    let start = "scenario: x\nA at frontier: Thug\nB at frontier: Troll\nA: melee\n";
    let claims = [
        ("roll: Thug id, Troll save\nexpect A melee: 2", "expected “2”, but it is “1”"),
        ("roll: Thug id", "Troll is rolled"),
        ("roll: Thug save, Troll save", "never rolled"),
        ("roll: Thug save\nshows: Smite", "passes without Smite"),
    ];
    for (claim, reason) in claims {
        let failure = scenario::parse(&format!("{start}{claim}")).unwrap()[0].run(&mut Vec::new()).unwrap_err();
        assert!(failure.why.contains(reason), "{failure}");
    }
}

fn failure(file: &str) -> String {
    scenario::parse(file).and_then(|scenarios| scenarios[0].run(&mut Vec::new())).unwrap_err().why
}

#[test]
fn each_limit_on_a_scenario_is_named() {
    let start = "scenario: x\nA at frontier: Leopard Rider\nB at frontier: Troll\n";
    let cases = [
        ("expect winner: none\n".repeat(500), "at most 500 lines"),
        (format!("A: {}", "x".repeat(8000)), "at most 8000 bytes"),
        (format!("roll: {}\n", ["Thug id"; 501].join(",")).repeat(2), "at most 1000 faces"),
        (format!("shows: {}", ["Smite"; 21].join(",")), "at most 20 rules"),
        ("A: go to reserve > end turn\nB: go to reserve > end turn\n".repeat(126), "at most 500 answers"),
        ("effect: Palsy on B at frontier\n".repeat(101), "at most 100 effects"),
        (format!("A: melee\nroll: Leopard Rider {}", ["rend"; 102].join(">")), "limit of 100 times"),
    ];
    for (lines, limit) in cases {
        let why = failure(&format!("{start}{lines}"));
        assert!(why.contains(limit), "{limit}: {why}");
    }
}

/// A game at its first march, with no question open.
fn saved_game() -> serde_json::Value {
    let forces = ["goblins", "dwarves"].map(|name| roster::starter_named(name, 12).unwrap());
    let (seats, mut luck) = (forces.each_ref().map(|force| (12, Entrant::Ready(force))), Stream::seeded(0, 0));
    let mut state = State::new(RuleSet::default(), &seats, &mut luck, None).unwrap();
    while state.board.turn == 0 {
        state.answer(state.prompts()[0].seat, &[0], &mut luck, None).unwrap();
    }
    serde_json::from_str(&state.save().unwrap()).unwrap()
}

#[test]
fn a_saved_state_that_names_what_is_not_there_is_unreadable() {
    let steps =
        [json!({ "champion": 999 }), json!({ "breathe": 9 }), json!({ "eighth_face": 9 }), json!({ "deploy": 9 })];
    for step in steps {
        let mut game = saved_game();
        game["steps"] = json!([step]);
        let why = failure(&format!("scenario: x\nstate: {game}"));
        assert!(why.contains("a step names what the game does not have"), "{why}");
    }
}

#[test]
fn a_correction_has_a_limit() {
    let (mut state, _) = State::load(&saved_game().to_string()).unwrap();
    let play = &mut Play { dice: &mut Stream::seeded(0, 0), names: &[], story: &mut Story::default() };
    let refusal = Game::correct(&mut state, &"frontier: 5;".repeat(100), play).unwrap_err().to_string();
    assert!(refusal.contains("at most 1000 characters"), "{refusal}");
}
