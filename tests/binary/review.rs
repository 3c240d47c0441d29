//! `/review`, `review` in the terminal, and the battle report.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::loopback::Discord;

/// It is markup in HTML, and the mark at which the page's body goes.
const AWKWARD_NAME: &str = "<!--body--><img src=x>&amp;";

/// Three turns with an undo and a correction, and then the first player captures twice. Gives that player.
fn short_game(discord: &Discord) -> u64 {
    let (first, second) = discord.begin("");
    discord.slash(first, "/reserve");
    discord.slash(first, "/undo");
    discord.slash(first, "/pass turn:true");
    discord.slash(second, "/pass turn:true");
    discord.correct("A home: 7; B home: 7; frontier: 7");
    while !discord.is_over() {
        let (user, prompt) = discord.prompt().unwrap();
        if user == second && prompt.text().contains("First march") {
            discord.slash(user, "/pass turn:true");
        } else {
            discord.move_by_command(user, &prompt);
        }
    }
    first
}

fn exported(discord: &Discord) -> String {
    discord.slash(1, "/log export:true");
    String::from_utf8(discord.last().files[0].clone()).unwrap()
}

fn reviewed(discord: &Discord, log: &Path, more: &[&str]) -> (bool, String) {
    let output = discord.command().current_dir(discord.path("")).arg("review").arg(log).args(more).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_game_is_reviewed_from_its_last_message_and_each_player_sees_only_their_own_choices() {
    let discord = Discord::new();
    let loser = 3 - short_game(&discord);
    let said = discord.press_on(3, &discord.last(), "Review");
    let review = discord.last();
    assert!(said.contains("Turning points") && said.contains("The dice") && !said.contains("left out"), "{said}");
    assert!(review.only_for.is_none() && review.files[0].starts_with(b"\x89PNG") && discord.count("Game over") == 1);
    assert!(discord.press_on(3, &review, "Turn").contains("goes from") && discord.last().files.len() == 1);
    assert!(discord.press_on(3, &review, "My choices").contains("Only those who played"));
    let choices = discord.press_on(loser, &review, "My choices");
    assert!(choices.contains("to win: End turn") && choices.contains("Better, for"), "{choices}");
    assert_eq!(discord.last().only_for, Some(loser));
    discord.press_on(3, &review, "Battle report");
    assert!(discord.last().files[0].starts_with(b"<!doctype html>"));
    assert!(discord.slash(1, "/review").ends_with(&said));

    let log = discord.path("log.json");
    std::fs::write(&log, exported(&discord)).unwrap();
    let json: Value = serde_json::from_str(&reviewed(&discord, &log, &["--json"]).1).unwrap();
    assert_eq!(json["turns"].as_array().unwrap().len() as i64, discord.turn() + 1);
    assert_eq!(json["turns"].as_array().unwrap().last().unwrap()["chances"][loser as usize - 1], 0.0);
    assert!(discord.command().arg("verify").arg(&log).status().unwrap().success());
}

#[test]
fn a_concession_is_told_with_the_chances_as_they_stood() {
    let discord = Discord::new();
    let (first, second) = discord.begin("");
    discord.slash(first, "/pass turn:true");
    discord.slash(second, "/concede");
    discord.press(second, "Concede");
    let said = discord.slash(first, "/review");
    assert!(said.contains("It was given up") && !said.contains("100%"), "{said}");
}

#[test]
fn nothing_of_it_is_shown_for_a_game_in_progress() {
    let discord = Discord::new();
    let (first, _) = discord.begin("");
    discord.slash(first, "/maneuver army:frontier direction:up");
    assert!(discord.slash(3, "/review").contains("still going on"));
    let (file, log) = (exported(&discord), discord.path("log.json"));
    assert!(
        !file.contains("trace")
            && discord.ask_database::<i64>("SELECT count(*) FROM log WHERE body LIKE '%trace%'") > 0
    );
    std::fs::write(&log, file).unwrap();
    let (passed, said) = reviewed(&discord, &log, &[]);
    assert!(!passed && said.contains("still going on"), "{said}");
}

#[test]
fn a_game_from_before_positions_were_kept_gets_what_its_log_allows() {
    let discord = Discord::new();
    let old = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1/log.json");
    let (passed, said) = reviewed(&discord, &old, &["--html", "old.html"]);
    assert!(passed && said.contains("before the bot kept positions") && said.contains("rolled 7 results"), "{said}");
    assert!(std::fs::read_to_string(discord.path("old.html")).unwrap().contains("<h2>Turn 2: player1</h2>"));
    assert!(reviewed(&discord, &old, &["--html", "old.html"]).1.contains("Name a new file"));

    short_game(&discord);
    let strip = "UPDATE log SET body = json_remove(body, '$.trace')
                 WHERE number < (SELECT min(number) FROM log WHERE body LIKE '%Turn 3:%')";
    discord.database().execute(strip, []).unwrap();
    assert!(discord.slash(1, "/review").contains("starts with turn 3"));
}

#[test]
fn someone_alone_plays_the_expert() {
    let discord = Discord::new();
    discord.slash(1, "/setup size:12 computer:expert pictures:only on request");
    while !discord.is_over() && discord.count("Turn 4") == 0 {
        let (user, prompt) = discord.prompt().unwrap();
        discord.move_by_command(user, &prompt);
    }
    assert!(discord.count(": Computer") > 0);
}

/// It is run in the page, and writes what it finds into the title.
const READER: &str = r#"<script>addEventListener("load", () => {
    const shown = () => [...document.querySelectorAll("section")].filter(step => step.offsetHeight).map(step => step.id).join();
    const seen = [shown()];
    for (const id of ["next", "next", "back"]) { document.getElementById(id).click(); seen.push(shown()); }
    const link = document.querySelector("a");
    link.click();
    document.title = JSON.stringify({
        seen, linked: link.hash === '#' + shown(), heading: document.querySelector("h1").textContent.length,
        broken: [...document.images].filter(image => !image.naturalWidth).length, images: document.images.length,
        fits: document.documentElement.scrollWidth <= innerWidth, fetched: performance.getEntriesByType("resource").length,
    });
})</script>"#;

#[test]
#[ignore = "it needs Chromium, and .ci/run runs it"]
fn the_battle_report_steps_through_its_turns_in_a_browser_and_names_stay_text() {
    let discord = Discord::new();
    short_game(&discord);
    let (log, page) = (discord.path("log.json"), discord.path("report.html"));
    std::fs::write(&log, exported(&discord).replace("player1", AWKWARD_NAME)).unwrap();
    assert!(reviewed(&discord, &log, &["--html", "report.html"]).0);
    std::fs::write(&page, std::fs::read_to_string(&page).unwrap() + READER).unwrap();

    let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync --window-size=390,800 --dump-dom";
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let output = Command::new("chromium")
        .args(quiet.split_whitespace().chain(is_root.then_some("--no-sandbox")))
        .arg(format!("--user-data-dir={}", discord.path("chromium").display()))
        .arg(format!("file://{}", page.display()))
        .output()
        .expect("chromium is on the PATH");
    let dom = String::from_utf8(output.stdout).unwrap();
    let found: Value =
        serde_json::from_str(dom.split_once("<title>").unwrap().1.split_once("</title>").unwrap().0).unwrap();
    let expected = serde_json::json!({
        "seen": ["turn-0", "turn-1", "turn-2", "turn-1"], "linked": true,
        "heading": format!("Review: {AWKWARD_NAME} against player2").len(),
        // The chart, the board after the setup, and one for each turn.
        "broken": 0, "images": discord.turn() + 2, "fits": true, "fetched": 0,
    });
    assert_eq!(found, expected);
}
