use std::path::Path;

use dragon_dice_bot::dragon_dice::scenario::{self, Scenario};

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
    let missing: Vec<_> = scenario::showable_rules().into_iter().filter(|rule| !shown.contains(rule)).collect();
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
