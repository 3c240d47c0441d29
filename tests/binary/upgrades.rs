//! `tests/stored/` holds what each released format stored and posted. Every later version must take it all up.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use dragon_dice_bot::GAMES;
use dragon_dice_bot::dragon_dice::rules::{About, Step};
use dragon_dice_bot::dungeon_dice::rules as dungeon;
use dragon_dice_bot::flagon_dice::fight as flagon;
use dragon_dice_bot::game::{Level, Play, Story, Stream};
use itertools::Itertools;
use serde_json::{Value, json};
use strum::VariantNames;

use crate::command_line::run;
use crate::loopback::{Discord, Posted, components};
use crate::recording::{Screens, offered, pauses};

/// These run as soon as they are made, with no question before or within them, so no stored game holds one.
const NEVER_STORED: [&str; 3] = ["begin_turn", "negated", "charmed"];
/// The first database that was kept. Its games are the computer's, and it has no screens.
const COMPUTER_GAMES: &str = "format-1.db";

pub fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

fn recordings() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(stored("")).unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|path| path.is_dir()).sorted().collect()
}

fn read(file: PathBuf) -> String {
    std::fs::read_to_string(file).unwrap()
}

/// A Discord with this database and no bot yet.
fn with_database(file: &Path) -> Discord {
    let discord = Discord::without_bot();
    std::fs::copy(file, discord.path("bot.db")).unwrap();
    discord
}

/// A recording as its players left it, with no bot yet.
pub fn restored(recording: &Path) -> (Discord, Screens) {
    let discord = with_database(&recording.join("bot.db"));
    let screens: Screens = serde_json::from_str(&read(recording.join("screens.json"))).unwrap();
    let mut messages = (1..=screens.last_id).map(|id| Posted { id, deleted: true, ..Posted::default() }).collect_vec();
    for screen in &screens.messages {
        let body = json!({ "content": screen.content, "components": screen.components });
        let (id, channel, only_for) = (screen.id, screen.channel, screen.only_for);
        messages[id as usize - 1] = Posted { id, channel, only_for, body, ..Posted::default() };
    }
    discord.world().messages = messages;
    (discord, screens)
}

impl Discord {
    /// Sets the clock back to when the database was written, or its tables would close as abandoned.
    pub fn turn_back_the_clock(&mut self) {
        let age: i64 = self.ask_database("SELECT unixepoch() - max(record ->> '$.active_at') FROM tables");
        self.set_clock(-age);
    }

    fn games(&self) -> Vec<(String, String)> {
        let database = self.database();
        let mut rows = database.prepare("SELECT record ->> 'game', game FROM tables WHERE game NOTNULL").unwrap();
        rows.query_map([], |row| Ok((row.get(0)?, row.get(1)?))).unwrap().map(Result::unwrap).collect()
    }

    /// Does something to the table in this channel, and then puts the table back as it was.
    fn trying<T>(&self, attempt: impl FnOnce() -> T) -> T {
        let (database, channel) = (self.database(), self.channel);
        let sql = format!(
            "CREATE TEMP TABLE t AS SELECT * FROM tables WHERE channel = {channel};
             CREATE TEMP TABLE s AS SELECT * FROM snapshots WHERE table_id IN (SELECT id FROM t);"
        );
        database.execute_batch(&sql).unwrap();
        let outcome = attempt();
        let sql = "BEGIN IMMEDIATE;
                   DELETE FROM log WHERE table_id IN (SELECT id FROM t) AND number >= (SELECT record ->> 'entries' FROM t);
                   UPDATE tables SET (is_open, due_at, record, game) = (t.is_open, t.due_at, t.record, t.game) FROM t WHERE tables.id = t.id;
                   INSERT OR REPLACE INTO snapshots SELECT * FROM s;
                   COMMIT";
        database.execute_batch(sql).unwrap();
        outcome
    }

    fn record_here(&self) -> Value {
        let sql = format!("SELECT record FROM tables WHERE channel = {} ORDER BY id DESC", self.channel);
        serde_json::from_str(&self.ask_database::<String>(&sql)).unwrap()
    }
}

#[test]
fn every_kind_of_step_and_question_has_a_paused_game() {
    let files = recordings().into_iter().map(|recording| recording.join("bot.db")).chain([stored(COMPUTER_GAMES)]);
    let games = files.flat_map(|file| with_database(&file).games());
    let held: BTreeSet<String> =
        games.flat_map(|(_, game)| pauses::kinds_in(&serde_json::from_str(&game).unwrap())).collect();
    let steps = [Step::VARIANTS, dungeon::DuelStep::VARIANTS, flagon::FightStep::VARIANTS].concat();
    let steps = steps.into_iter().filter(|step| !NEVER_STORED.contains(step)).map(|step| format!("step {step}"));
    let questions = About::VARIANTS.iter().map(|about| format!("question {about}"));
    let missing = steps.chain(questions).filter(|kind| !held.contains(kind)).collect_vec();
    assert!(missing.is_empty(), "no stored game is paused on {missing:?}; docs/architecture.md says how to add one");
}

/// Each button, and some entries of each list, as an id and values.
fn answers_on(message: &Posted) -> Vec<(String, Vec<String>)> {
    const OF_A_LIST: usize = 4;
    let mut answers = Vec::new();
    for item in components(&message.body) {
        let id = item["custom_id"].as_str().unwrap().to_owned();
        let code = id.rsplit(':').next().unwrap();
        let options = item["options"].as_array().into_iter().flatten();
        let values = options.map(|option| option["value"].as_str().unwrap().to_owned()).collect_vec();
        if code == "list" {
            let ticks = values.chunks_exact(item["min_values"].as_u64().unwrap() as usize);
            answers.extend(ticks.step_by(values.len().div_ceil(OF_A_LIST)).map(|ticks| (id.clone(), ticks.to_vec())));
        } else if code.len() == 10 && code.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            answers.push((id, Vec::new()));
        }
    }
    answers
}

#[test]
fn every_recorded_question_takes_its_old_buttons_and_can_be_undone() {
    for recording in recordings() {
        let (mut discord, screens) = restored(&recording);
        discord.turn_back_the_clock();
        let asked =
            screens.questions.iter().map(|question| (question, discord.message(question.message))).collect_vec();
        discord.start();
        let mut failures = Vec::new();
        for (question, message) in asked {
            discord.channel = message.channel;
            let (before, answers) = (discord.record_here(), answers_on(&message));
            assert!(!answers.is_empty(), "{:?}", question.shows);
            for (id, values) in answers {
                let (said, after) =
                    discord.trying(|| (discord.press_id(question.user, &message, &id, &values), discord.record_here()));
                // An answer leaves a mark to undo to, and a part of one leaves a new draft.
                let draft = |record: &Value| record["chairs"][question.user as usize - 11]["asked"]["draft"].clone();
                let is_drafting = after["entries"] == before["entries"] && draft(&after) != draft(&before);
                let is_taken = after["marks"] != before["marks"] || is_drafting;
                if !is_taken || said.contains("out of date") || said.contains("no longer") {
                    failures.push(format!("{:?}, {id} {values:?}: {said}", question.shows));
                }
            }
            let last_to_answer = 11 + before["marks"][0]["seat"].as_u64().unwrap();
            let sql = "UPDATE tables SET record = json_set(record, '$.marks[0].free', json('true')) WHERE channel = ?";
            discord.database().execute(sql, [message.channel as i64]).unwrap();
            let said = discord.slash(last_to_answer, "/undo") + &discord.slash(last_to_answer, "/answer");
            if discord.record_here()["marks"] != json!([]) || discord.last().choices().is_empty() {
                failures.push(format!("{:?}, undone: {said}", question.shows));
            }
        }
        assert!(failures.is_empty(), "{}\n{}", failures.join("\n"), discord.log());
    }
}

#[test]
fn every_recorded_game_plays_to_an_end() {
    const MOST_ANSWERS: usize = 50_000;
    let names = ["Ann", "Bo", "Cy", "Di"].map(str::to_owned);
    let games = recordings().into_iter().flat_map(|recording| with_database(&recording.join("bot.db")).games());
    for (seed, (key, saved)) in (0..).zip(games) {
        let mut game = GAMES.iter().find(|rules| rules.key() == key).unwrap().load(&saved).unwrap().game;
        let (mut dice, mut luck) = (Stream::seeded(seed, 0), Stream::seeded(seed, 1));
        for _ in 0..MOST_ANSWERS {
            let Some(&seat) = game.waiting_for().first() else { break };
            // A little chance breaks the stand-offs that two equal computers can reach.
            let level = if key == "dragon" && luck.below(10) == 0 { Level::Random } else { Level::Easy };
            let picks = game.advise(seat, level, &mut luck).unwrap();
            game.answer(seat, &picks, &mut Play { dice: &mut dice, names: &names, story: &mut Story::default() })
                .unwrap();
        }
        // An adventure has no winner, and goes on when its fight is over.
        let fight_is_over = key == "flagon" && game.save().unwrap().contains("\"fight\":null");
        assert!(game.outcome().is_some() || fight_is_over, "game {seed} did not end");
    }
}

#[test]
fn the_computers_stored_games_are_played_out_by_the_bot() {
    let mut discord = with_database(&stored(COMPUTER_GAMES));
    discord.turn_back_the_clock();
    discord.start();
    discord.settle();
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

/// A recorded message, who presses what on it, and words of the reply.
const OLD_BUTTONS: [(&str, u64, &str, &str); 44] = [
    ("reminder", 1, "Snooze", "put off by a day"),
    ("reminder", 1, "Show my buttons", "First march"),
    ("march", 1, "Hint", "I would pick"),
    ("panel", 1, "Export the position", "as a scenario"),
    ("panel", 1, "End the game", "End this game for everyone?"),
    ("log", 1, "Export", "The whole log"),
    ("march", 1, "End turn", "player2"),
    ("panel", 1, "Pause", "pauses the table"),
    ("concede", 1, "Keep playing", "Nothing has changed"),
    ("paused", 1, "Resume", "resumes the table"),
    ("undo", 1, "Undo", "First march"),
    ("end", 1, "End it", "asks to end the game"),
    ("contest", 2, "Always oppose", "<@1>"),
    ("rewind", 1, "Ask everyone", "Do you agree?"),
    ("proposed undo", 2, "Agree", "Undone"),
    ("proposed correction", 2, "Agree", "We correct the position"),
    ("unwanted correction", 2, "Refuse", "stays as it is"),
    ("confirm", 1, "Yes: End turn", "First march"),
    ("game over", 1, "Export the log", "Check its dice"),
    ("game over", 1, "Rematch", "A new table is open"),
    ("lobby", 1, "Fast play", "Fast play is on"),
    ("lobby", 2, "Join", "Choose your force"),
    ("lobby for the computer", 1, "Seat the computer", "The computer takes a seat"),
    ("lobby to leave", 1, "Leave", "leaves the table"),
    ("secret armies", 1, "Open in private", "These are your armies"),
    ("fight", 3, "Hint", "I would pick"),
    ("fight", 3, "End turn", "Footpad"),
    ("orders", 4, "Oppose maneuvers: Never", "First to die: Thug, Troll"),
    ("orders", 4, "Reset", "quiet from 22:00 to 7:00"),
    ("roster to delete", 4, "Delete", "Spare is deleted"),
    ("roster", 4, "Show to the channel", "2 Ambusher"),
    ("army", 4, "Melee", "Pelter"),
    ("army taking damage", 4, "Cutthroat", "Horde: 6 health"),
    ("armies", 4, "Horde", "Stone Skin"),
    ("roll", 4, "Again", "Troll"),
    ("odds", 4, "Save", "on average"),
    // The Troll's ID is 4, the capture doubles it, and two Stone Skins add 2.
    ("tally", 4, "Switch to v4", "10 saves"),
    ("look-up", 4, "Leopard Rider", "Melee: 66.7%"),
    ("die at a terrain", 4, "Switch to v4", "Save: 66.7% · 1.50"),
    ("look-up list", 4, "Troll", "Regenerate"),
    ("pool", 4, "Ember Newt", "15 of 15"),
    ("data", 5, "Delete it all", "cannot be taken back"),
    ("data to delete", 5, "Yes, delete it all", "It is deleted"),
    ("concede", 1, "Concede", "player2 wins!"),
];

/// Format 1 had none of these.
const NEWER_BUTTONS: [(&str, u64, &str, &str); 6] = [
    ("lesson", 4, "Next", "six faces"),
    ("puzzle", 4, "Other puzzles", "level 1"),
    ("check", 2, "Roll Notice", "at Notice"),
    ("party check", 2, "Roll", "at Notice"),
    ("game master", 1, "Rest", "The party rests"),
    ("plan", 1, "Start the fight", "against Cave Bear"),
];

#[test]
fn an_old_button_of_each_family_still_works() {
    for recording in recordings() {
        let (mut discord, screens) = restored(&recording);
        let old = |name: &str| discord.message(screens.named[name]);
        let (editor, army) = (old("roster editor"), old("army"));
        // Format 1 had none.
        let exchange = screens.named.contains_key("exchange").then(|| old("exchange"));
        let newer = NEWER_BUTTONS.into_iter().filter(|press| screens.named.contains_key(press.0));
        let newer = newer.map(|press| (old(press.0), press)).collect_vec();
        let (presses, roster) = (OLD_BUTTONS.map(|press| (old(press.0), press)), old("roster"));
        discord.turn_back_the_clock();
        discord.start();
        for (message, (name, user, label, reply)) in presses.into_iter().chain(newer) {
            let said = discord.press_on(user, &message, label);
            assert!(said.contains(reply), "{name}, {label}: {said}");
        }
        // Only format 1 had it on the card itself.
        if army.offers("Capture") {
            assert!(discord.press_on(4, &army, "Capture").contains("you hold it"));
        }
        // Format 1 asked for a count.
        let third = if editor.offers("+ Troll") { "+ Troll" } else { "3" };
        assert!(discord.press_on(4, &editor, third).contains("Trolls: 12 points"));
        if let Some(exchange) = exchange {
            assert!(discord.press_on(8, &exchange, "Troll").contains("loses Troll"));
        }
        discord.press_on(4, &roster, "Edit as text");
        assert!(discord.submit(4, &["Mud", "5 Troll"]).contains("Mud: 20 points"));
    }
}

#[test]
fn a_recorded_league_plays_on_to_its_champion() {
    let mut leagues = 0;
    for (mut discord, screens) in recordings().iter().map(|recording| restored(recording)) {
        let Some(&standings) = screens.named.get("league") else { continue };
        discord.turn_back_the_clock();
        discord.start();
        assert!(discord.press_on(22, &discord.message(standings), "My games").contains("player22 beat player24"));
        discord.skip(600);
        assert_eq!(discord.games_of_season(1).len(), 3, "the other league's threads are opened");
        let threads =
            "SELECT group_concat(channel) FROM tables JOIN league_tables ON table_id = id WHERE league_id = 1";
        for thread in discord.ask_database::<String>(threads).split(',') {
            discord.channel = thread.parse().unwrap();
            discord.give_up(21);
        }
        assert_eq!(discord.count("player22 is the champion of Cup"), 1);
        leagues += 1;
    }
    assert!(leagues > 0);
}

#[test]
fn a_game_that_the_first_release_finished_counts_in_the_record_and_is_not_rated() {
    let (mut discord, _) = restored(&stored("format-1"));
    // It has one, which its first seat won.
    let winner: i64 =
        discord.ask_database("SELECT record ->> '$.chairs[0].occupant.person' FROM tables WHERE NOT is_open");
    discord.start();
    assert!(discord.slash(winner as u64, "/record").contains("Against people: 1 won, 0 lost"));
    assert!(discord.press(winner as u64, "Give me a rating").contains("Rating: none"));
}

#[test]
fn unposted_messages_go_out_and_settings_are_kept() {
    for recording in recordings() {
        let (mut discord, _) = restored(&recording);
        discord.turn_back_the_clock();
        discord.start();
        discord.skip(120);
        let is_asked = |discord: &Discord| discord.prompt().is_some_and(|(user, _)| user == 2);
        discord.channel = 201;
        assert!(is_asked(&discord) && discord.latest(|message| !message.files.is_empty()).is_some());
        discord.channel = 7002;
        assert!(discord.last().text().contains("It is your move"));
        discord.channel = 200;
        assert!(is_asked(&discord), "letters that the channel refused go out by themselves");

        discord.channel = 98;
        assert!(discord.slash(3, "/flagon character").contains("Brin"));
        assert!(discord.slash(4, "/rule name:capture").contains("classic rules"), "a player's own rule set");
        assert!(discord.slash(6, "/setup").contains("v4 rules"), "the server's rule set");
    }
}

#[test]
fn exported_files_still_open() {
    for recording in recordings() {
        let path = |name: &str| recording.join(name).to_str().unwrap().to_owned();
        let checks: [&[&str]; 4] = [
            &["scenario", &path("position.txt")],
            &["verify", &path("log.json")],
            &["roster", "check", &path("roster.txt")],
            &["roster", "check", &path("roster.o8d")],
        ];
        for arguments in checks {
            let (status, said) = run(arguments, "");
            assert_eq!(status, 0, "{arguments:?}: {said}");
        }
    }
}

#[test]
fn each_row_is_still_found_by_its_released_name_and_has_its_faces_in_their_places() {
    use dragon_dice_bot::dragon_dice::names::{Thing, exactly};
    for row in recordings()
        .into_iter()
        .flat_map(|recording| read(recording.join("catalog.txt")).lines().map(str::to_owned).collect_vec())
    {
        let columns = row.split('\t').collect_vec();
        if let ["die" | "terrain" | "minor" | "dragon", key, name, ..] = columns[..] {
            assert_eq!(exactly(name).map(Thing::key), Some(key));
        }
        // Format 1 stored a roll as a place among these. To correct a face, list its die as an exception here.
        if let (["die", _, name, faces], Some(Thing::Die(die))) = (&columns[..], exactly(columns[2])) {
            assert_eq!(die.faces.iter().join(", "), *faces, "{name}");
        }
    }
}

#[test]
fn no_command_option_flag_field_or_key_has_gone() {
    let (interface, catalog) = (offered::interface(&Discord::new()), offered::catalog());
    let key = |row: &str| row.split('\t').take(2).join(" ");
    let keys: BTreeSet<String> = catalog.iter().map(|row| key(row)).collect();
    for recording in recordings() {
        let (facts, rows) = (read(recording.join("interface.txt")), read(recording.join("catalog.txt")));
        assert_eq!(facts.lines().filter(|fact| !interface.contains(*fact)).collect_vec(), [""; 0]);
        assert_eq!(rows.lines().filter(|row| !keys.contains(&key(row))).collect_vec(), [""; 0]);
    }
}
