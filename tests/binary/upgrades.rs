//! `tests/stored/` holds a database for each format that was released. Every later version must play them all out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use dragon_dice_bot::dragon_dice::catalog::{DieId, Species};
use dragon_dice_bot::dragon_dice::rules::{Entry, State, Step};
use dragon_dice_bot::dragon_dice::{Edition, RuleSet, roster};
use dragon_dice_bot::dungeon_dice::rules::{self as dungeon, Duel};
use dragon_dice_bot::dungeon_dice::set::Set;
use dragon_dice_bot::flagon_dice::adventure::Adventure;
use dragon_dice_bot::flagon_dice::creature::Character;
use dragon_dice_bot::flagon_dice::fight::{self as flagon, Encounter};
use dragon_dice_bot::game::{Game, Level, Seat, Stream};
use serde_json::{Value, json};
use strum::VariantNames;

use crate::loopback::{Discord, Posted};

/// These run as soon as they are made, with no question before or within them, so no stored game holds one.
const NEVER_STORED: [&str; 3] = ["begin_turn", "negated", "charmed"];

fn stored() -> Vec<PathBuf> {
    std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored"))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect()
}

fn opened(file: &Path) -> Discord {
    let discord = Discord::without_bot();
    std::fs::copy(file, discord.path("bot.db")).unwrap();
    discord
}

#[test]
fn every_kind_of_stored_step_has_a_paused_game() {
    let mut held = BTreeSet::new();
    for file in stored() {
        let database = opened(&file);
        let games: String =
            database.ask_database("SELECT json_group_array(json(game)) FROM tables WHERE game IS NOT NULL");
        for game in serde_json::from_str::<Vec<Value>>(&games).unwrap() {
            let name = |step: &Value| {
                step.as_str().map_or_else(|| step.as_object().unwrap().keys().next().unwrap().clone(), str::to_owned)
            };
            held.extend(game["steps"].as_array().unwrap().iter().map(name));
        }
    }
    let kinds = [Step::VARIANTS, dungeon::Step::VARIANTS, flagon::Step::VARIANTS].concat();
    let missing: Vec<_> = kinds.iter().filter(|kind| !held.contains(**kind) && !NEVER_STORED.contains(kind)).collect();
    assert!(missing.is_empty(), "no stored game is paused on {missing:?}; docs/architecture.md says how to add one");
}

#[test]
fn every_stored_game_opens_and_plays_to_its_end() {
    for file in stored() {
        let mut discord = opened(&file);
        // The clock is set back to when the file was written, or its tables would close as abandoned.
        let age: i64 = discord.ask_database("SELECT unixepoch() - max(record ->> '$.active_at') FROM tables");
        std::fs::write(discord.path("clock"), (-age).to_string()).unwrap();
        discord.start();
        discord.skip(-age);
        assert!(
            discord.slash(1, "/roster show name:Mud").contains("2 Troll")
                && discord.slash(1, "/army name:Horde").contains("3 Thug")
        );
        let button: (u64, String) =
            serde_json::from_str(&discord.ask_database::<String>("SELECT body FROM belongings WHERE shelf = 'test'"))
                .unwrap();
        let posted = Posted { id: discord.last().id, channel: 100, ..Posted::default() };
        assert!(
            discord.press_id(button.0, &posted, &button.1, &[]).contains("Turn 2"),
            "a button that was posted then still works"
        );
        discord.play_out(Discord::move_by_button, |_| false);
        let tables =
            |which: &str| discord.ask_database::<i64>(&format!("SELECT count(*) FROM tables WHERE {which}")) as usize;
        // An adventure stays open when its fight is over.
        let adventures = tables("record ->> 'game' = 'flagon'");
        assert_eq!([tables("is_open"), discord.count("Fight over")], [adventures; 2], "{}", discord.log());
        assert_eq!(discord.count(" wins!") + discord.count("It is a draw"), tables("NOT is_open"));
    }
}

/// The first position found, in seeded random games, that holds each kind of step.
fn paused_games() -> Vec<State> {
    let (mut seen, mut games) = (BTreeSet::new(), Vec::new());
    let dice: Vec<DieId> = DieId::all()
        .filter(|die| !die.is(Species::Dracolem) && !die.is(Species::Dragonkin) && die.health != 1)
        .collect();
    let champion = DieId::named("Fire Dragonmaster").unwrap();
    for seed in 0..3000 {
        if seen.len() + NEVER_STORED.len() == Step::VARIANTS.len() {
            break;
        }
        let mut luck = Stream::seeded(seed, 0);
        let mut forces: Vec<_> =
            (0..2 + seed % 8 / 7).filter_map(|_| roster::random_force(&dice, 36, true, &mut luck)).collect();
        // Chance seldom brings champions and several dragons together, so some games begin that way.
        let is_staged = seed % 10 == 0;
        for force in forces.iter_mut().filter(|_| is_staged) {
            force.armies.iter_mut().filter(|_| seed % 20 == 0).for_each(|army| *army = vec![champion; 3]);
            force.dragons = roster::read_text("2 Fire Drake").unwrap().force.dragons;
        }
        let seats: Vec<_> = forces.iter().map(|force| (36, Entry::Force(force))).collect();
        let rules =
            RuleSet { royalty: seed % 2 == 0, ..if seed % 2 == 0 { Edition::Classic } else { Edition::V4 }.into() };
        let mut state = State::new(rules, &seats, &mut luck, None);
        while let Some(ask) = state.prompts().first().filter(|_| state.board.turn < 100 && seats.len() > 1) {
            let (seat, picks) = (ask.seat, ask.random(&mut luck));
            let was_setup = state.board.turn == 0;
            if state.steps().iter().filter(|&step| seen.insert(<&str>::from(step))).count() > 0 {
                games.push(state.clone());
            }
            state.answer(seat, &picks, &mut luck, None).unwrap();
            if is_staged && was_setup && state.board.turn == 1 {
                let place = state.board.pieces[0].place;
                state.board.dragons.iter_mut().for_each(|dragon| dragon.place = place);
            }
        }
    }
    assert!(NEVER_STORED.iter().all(|kind| !seen.contains(kind)), "{seen:?}");
    games
}

fn paused_small_games() -> Vec<(&'static str, usize, Value)> {
    let (mut seen, mut games, set) = (BTreeSet::<&str>::new(), Vec::new(), Set::standard());
    for seed in 0..5 {
        let (luck, events) = (&mut Stream::seeded(seed, 0), &mut Vec::new());
        let mut duel = Duel::new([0, 1].map(|at| set.pool(&set.starters[at].dice).unwrap()), true, luck, events);
        while let Some(seat) = duel.asked() {
            games.extend(seen.insert(duel.step().into()).then(|| ("dungeon", 2, json!(duel))));
            duel.answer(seat, &duel.advise(seat, Level::Normal, luck).unwrap(), luck, events).unwrap();
        }
        let (mut adventure, events) = (Adventure::new(None), &mut Vec::new());
        (1..=3).for_each(|seat| adventure.admit(Seat(seat), "Hero", &Character::default(), events).unwrap());
        adventure.begin_fight(&Encounter::default(), luck, events).unwrap();
        while let Some(prompt) = adventure.prompt() {
            games.extend(seen.insert((&adventure.steps[0]).into()).then(|| ("flagon", 4, json!(adventure))));
            adventure
                .answer(prompt.seat, &adventure.advise(prompt.seat, Level::Normal, luck).unwrap(), luck, events)
                .unwrap();
        }
    }
    games
}

#[test]
#[ignore = "writes tests/stored/new.db, to be renamed for its format and kept for good"]
fn write_a_database_in_the_current_format() {
    let mut discord = Discord::new();
    discord.slash(1, "/roster import name:Mud text:2 Troll");
    discord.slash(1, "/army name:Horde dice:3 Thug");
    let (first, _) = discord.begin("size:12");
    let button = discord.prompt().unwrap().1.choices().into_iter().find(|choice| choice.0 == "End turn").unwrap().1;
    discord.kill();
    let database = discord.database();
    database
        .execute(
            "INSERT INTO belongings (owner, shelf, name, body) VALUES (0, 'test', '', ?)",
            [json!([first, button]).to_string()],
        )
        .unwrap();
    let model: Value = serde_json::from_str(&discord.ask_database::<String>("SELECT record FROM tables")).unwrap();
    let games = paused_games().into_iter().map(|state| ("dragon", state.board.players.len(), json!(state)));
    for (channel, (key, seats, game)) in (200..).zip(games.chain(paused_small_games())) {
        let mut record = model.clone();
        let chair = json!({ "occupant": { "computer": "easy" }, "name": "Computer" });
        (record["game"], record["chairs"], record["marks"]) = (key.into(), json!(vec![chair; seats]), json!([]));
        if key != "dragon" {
            record["settings"] = json!({});
        }
        let sql = "INSERT INTO tables (guild, channel, is_open, due_at, record, game) VALUES (1, ?, 1, 0, ?, ?)";
        database.execute(sql, rusqlite::params![channel, record.to_string(), game.to_string()]).unwrap();
    }
    database.execute("VACUUM INTO ?", [concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/new.db")]).unwrap();
}
