//! Plays real games by their buttons, and fills a database with copies of every position that they passed through.

use dragon_dice_bot::game::{ShownFace, Stream};
use itertools::Itertools;
use rusqlite::params;

use crate::loopback::{Discord, Posted, components, items};

/// All with the default settings, so each turn has a picture. A second force is a second person.
pub const SETUPS: [(&str, Option<&str>); 16] = [
    ("size:24 roster:goblins", Some("dwarves")),
    ("size:24 roster:amazons rules:v4", Some("frostwings")),
    ("size:36 roster:undead", Some("coral elves")),
    ("size:36 roster:feral rules:v4", Some("swamp stalkers")),
    ("size:36 roster:lava elves", Some("treefolk")),
    ("size:36 roster:firewalkers rules:v4", Some("scalders")),
    ("size:60 roster:dwarves", Some("undead")),
    ("size:60 roster:treefolk rules:v4", Some("goblins")),
    ("size:18 roster:scalders", Some("feral")),
    ("size:24 roster:coral elves rules:v4", Some("lava elves")),
    ("size:36 roster:swamp stalkers", Some("amazons")),
    ("size:24 roster:frostwings computer:easy", None),
    ("size:24 roster:goblins computer:normal", None),
    ("size:36 roster:dwarves rules:v4 computer:normal", None),
    ("size:36 roster:undead players:3 computer:easy", Some("feral")),
    ("size:24 roster:amazons computer:hard", None),
];
const TAPS_A_GAME: usize = 80;
const FIRST_TABLE: u64 = 1_000_000;
/// They make no move, or they need a log that a copy lacks.
const NOT_MOVES: [&str; 7] = ["Hint", "Undo", "Fast play", "Always", "Never", "Inspect", "More"];

pub struct Position {
    record: String,
    game: String,
    live: String,
    table: i64,
    user: u64,
    prompt: Posted,
    against_hard: bool,
}

/// A table that waits for this user to press something on this message.
pub struct Stocked {
    pub user: u64,
    pub prompt: Posted,
    pub against_hard: bool,
}

/// Any button, or as few of a list as may be ticked.
pub fn any_answer(prompt: &Posted, luck: &mut Stream) -> (String, Vec<String>) {
    let is_move = |label: &str| !NOT_MOVES.iter().any(|tool| label.starts_with(tool));
    let moves = components(&prompt.body).filter(|item| is_move(item["label"].as_str().unwrap_or_default()));
    let item = luck.pick(&moves.collect_vec()).unwrap();
    let mut values =
        items(&item["options"]).iter().map(|option| option["value"].as_str().unwrap().to_owned()).collect_vec();
    luck.shuffle(&mut values);
    values.truncate(item["min_values"].as_u64().unwrap_or(0) as usize);
    (item["custom_id"].as_str().unwrap().to_owned(), values)
}

/// The players play as `normal` would, so the positions are those of sensible games.
pub fn positions() -> Vec<Position> {
    let (mut discord, mut positions) = (Discord::new(), Vec::new());
    let database = discord.database();
    for (setup, second) in SETUPS {
        discord.channel += 1;
        discord.slash(1, &format!("/setup {setup}"));
        if let Some(force) = second {
            discord.slash(2, &format!("/join roster:{force}"));
        }
        for _ in 0..TAPS_A_GAME {
            let Some((user, prompt)) = discord.prompt() else { break };
            if prompt.offers("Hint") {
                let sql =
                    "SELECT record, game, body, id FROM tables JOIN live_messages ON table_id = id WHERE message = ?";
                // Where two people are asked at once, neither has the live message.
                if let Ok((record, game, live, table)) =
                    database.query_row(sql, [prompt.id as i64], |row| row.try_into())
                {
                    let against_hard = setup.contains("hard");
                    positions.push(Position { record, game, live, table, user, prompt: prompt.clone(), against_hard });
                }
            }
            discord.move_by_button(user, &prompt);
        }
    }
    positions
}

/// Each copy has a channel and users of its own. The bot is not started.
pub fn stocked(positions: &[Position], games: u64) -> (Discord, Vec<Stocked>) {
    let mut discord = Discord::new();
    discord.kill();
    discord.world().emojis = Some(ShownFace::all().map(ShownFace::name).collect());
    let (mut database, mut tables) = (discord.database(), Vec::new());
    let tx = database.transaction().unwrap();
    for (id, position) in (FIRST_TABLE..FIRST_TABLE + games).zip(positions.iter().cycle()) {
        let user = |seat: u64| 10 * id + seat;
        let name = |seat: u64| format!("\"player{}\"", user(seat));
        let person = |user: u64| format!("{{\"person\":{user}}}");
        let record = position.record.replace(&person(1), &person(user(1))).replace(&person(2), &person(user(2)));
        // No two tables have the same names, which a picture could share.
        let record = record.replace("\"player1\"", &name(1)).replace("\"player2\"", &name(2));
        let sql = "INSERT INTO tables (id, guild, channel, is_open, due_at, record, game) VALUES (?1, 1, ?1, 1, unixepoch() + 86400, ?2, ?3)";
        tx.execute(sql, params![id as i64, record, position.game]).unwrap();

        let body = position.prompt.body.to_string().replace(&format!("t:{}:", position.table), &format!("t:{id}:"));
        let mut world = discord.world();
        let (message, body) = (world.messages.len() as u64 + 1, serde_json::from_str(&body).unwrap());
        let prompt = Posted { id: message, channel: id, body, ..Posted::default() };
        tx.execute("INSERT INTO live_messages VALUES (?, ?, ?)", params![id as i64, message as i64, position.live])
            .unwrap();
        world.messages.push(prompt.clone());
        tables.push(Stocked { user: user(position.user), prompt, against_hard: position.against_hard });
    }
    tx.commit().unwrap();
    (discord, tables)
}
