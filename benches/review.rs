//! The review of games at its limits, with every part that a button can ask for. docs/performance.md holds the figures.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use dragon_dice_bot::dragon_dice::rules::{Entrant, State};
use dragon_dice_bot::dragon_dice::{Edition, roster};
use dragon_dice_bot::game::{Game, Level, Play, Recorded, Story, Stream, Trace};
use itertools::{Itertools, iproduct};
use serde_json::json;

const MOST_TURNS: usize = 500;
const MOST_ANSWERS: usize = 8000;
const MOST_BYTES: usize = 10 << 20;
/// The longest of so many games is taken.
const SEEDS: u64 = 12;

struct LongGame {
    turns: usize,
    entries: Vec<String>,
}

/// It is broken off at the first limit that it meets.
fn play(names: &[String], size: u16, level: Level, seed: u64) -> LongGame {
    let (mut luck, species) = (Stream::seeded(seed, 0), roster::starter_species().collect_vec());
    let forces = names.iter().filter_map(|_| roster::starter(luck.pick(&species)?, size)).collect_vec();
    let seats = forces.iter().map(|force| (size, Entrant::Ready(force))).collect_vec();
    let mut state = State::new(Edition::Classic.into(), &seats, &mut luck, None).unwrap();
    let (mut game, mut bytes) = (LongGame { turns: 0, entries: Vec::new() }, 0);
    while let Some(&seat) = state.waiting_for().first()
        && game.turns < MOST_TURNS
        && game.entries.len() < MOST_ANSWERS
        && bytes < MOST_BYTES
    {
        let (turn, number) = (state.board.turn, game.entries.len());
        let picks = state.advise(seat, level, &mut luck).unwrap();
        let (mut dice, mut story) =
            (Recorded { stream: Stream::seeded(seed, 1 + number as u64), draws: Vec::new() }, Story::default());
        Game::answer(&mut state, seat, &picks, &mut Play { dice: &mut dice, names, story: &mut story }).unwrap();
        let saved = (state.board.turn != turn || state.board.outcome.is_some()).then(|| state.save().unwrap());
        game.turns += usize::from(saved.is_some());
        let trace = Trace { answer: Some((seat, picks)), game: saved, undoes: None };
        let entry =
            json!({ "number": number, "at": 0, "deed": "", "lines": story.lines, "draws": dice.draws, "trace": trace });
        game.entries.push(entry.to_string());
        bytes += game.entries[number].len();
    }
    game
}

fn review(names: &[String], game: &LongGame) -> (Duration, String) {
    let folder = tempfile::tempdir().unwrap();
    let heading = r#""format":1,"game":"dragon","seed_hash":"","seed":"","joinings":[],"draws":0,"draws_hash":"""#;
    let log = format!(r#"{{{heading},"players":{},"entries":[{}]}}"#, json!(names), game.entries.join(",\n"));
    std::fs::write(folder.path().join("log.json"), log).unwrap();
    let began = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dragon-dice-bot"));
    command.current_dir(folder.path()).args(["review", "log.json", "--html", "report.html"]).stdout(Stdio::null());
    let (mut child, mut peak) = (command.spawn().unwrap(), "unknown".to_owned());
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        if let Some(so_far) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            so_far.trim().clone_into(&mut peak);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success());
    (began.elapsed(), peak)
}

fn main() {
    for ((players, size), level) in iproduct!([(2, 36), (2, 120), (6, 24), (6, 120)], [Level::Random, Level::Easy]) {
        let names = (1..=players).map(|number| format!("Player {number}")).collect_vec();
        let games = (0..SEEDS).map(|seed| play(&names, size, level, seed));
        let game = games.max_by_key(|game| game.entries.len()).unwrap();
        let (time, peak) = review(&names, &game);
        println!(
            "{players} {level} players at {size}: {} turns, {} answers and {} kB take {time:.1?} and {peak}",
            game.turns,
            game.entries.len(),
            game.entries.iter().map(String::len).sum::<usize>() / 1000
        );
    }
}
