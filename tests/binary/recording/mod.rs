//! Writes down all that this version stores, posts and offers, for later versions to be tested against.

mod by_hand;
pub mod offered;
pub mod pauses;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::loopback::{Discord, Posted};
use pauses::Pause;

/// The users of the paused games are this one and those after it, by seat.
const FIRST_USER: u64 = 11;
const FIRST_CHANNEL: u64 = 1000;

/// What was on the players' screens when the database was copied.
#[derive(Default, Serialize, Deserialize)]
pub struct Screens {
    /// The id of the newest message, with buttons or not.
    pub last_id: u64,
    pub messages: Vec<Screen>,
    /// The messages that tests know by name.
    pub named: BTreeMap<String, u64>,
    pub questions: Vec<OpenQuestion>,
}

#[derive(Serialize, Deserialize)]
pub struct Screen {
    pub id: u64,
    pub channel: u64,
    pub only_for: Option<u64>,
    pub content: String,
    pub components: Value,
}

#[derive(Serialize, Deserialize)]
pub struct OpenQuestion {
    /// What this game was the first to hold.
    pub shows: Vec<String>,
    pub user: u64,
    pub message: u64,
}

impl Screen {
    fn of(message: &Posted) -> Self {
        Self {
            id: message.id,
            channel: message.channel,
            only_for: message.only_for,
            content: message.body["content"].as_str().unwrap_or("").to_owned(),
            components: message.body["components"].clone(),
        }
    }
}

/// Sets a game down one answer before its pause. The bot itself then takes that answer, and stores the result.
fn set_down(discord: &Discord, channel: u64, pause: &Pause, model: &Value) {
    let users = (FIRST_USER..).take(pause.seats);
    let chair = |user: u64| json!({ "occupant": { "person": user }, "name": format!("player{user}") });
    let mut record = model.clone();
    record["game"] = pause.game.into();
    record["settings"] = pause.settings.clone();
    record["host"] = FIRST_USER.into();
    record["chairs"] = users.clone().map(chair).collect();
    record["notice"] = Value::Null;
    record["entries"] = 0.into();
    record["seed"] =
        json!({ "secret": pause.secret, "joinings": [], "position": pause.position, "digest": "", "draws": 0 });
    let database = discord.database();
    let sql = "INSERT INTO tables (guild, channel, is_open, due_at, record, game) VALUES (1, ?, 1, NULL, ?, ?)";
    database.execute(sql, rusqlite::params![channel as i64, record.to_string(), pause.before]).unwrap();
    let table = database.last_insert_rowid();
    for user in users {
        database.execute("INSERT INTO players (user, table_id) VALUES (?, ?)", [user as i64, table]).unwrap();
    }
}

fn pause_games(discord: &mut Discord, screens: &mut Screens) {
    discord.channel = FIRST_CHANNEL;
    discord.slash(FIRST_USER, "/setup pictures:only on request");
    let model: Value =
        serde_json::from_str(&discord.ask_database::<String>("SELECT record FROM tables ORDER BY id DESC")).unwrap();
    for (channel, pause) in (FIRST_CHANNEL + 1..).zip(pauses::all()) {
        discord.channel = channel;
        set_down(discord, channel, &pause, &model);
        discord.slash(FIRST_USER + u64::from(pause.seat.0), &format!("/answer choice:{}", pause.typed));
        let (user, mut message) = discord.prompt().unwrap_or_else(|| panic!("{:?} asks nothing", pause.shows));
        if message.offers("Open in private") {
            discord.press_on(user, &message, "Open in private");
            message = discord.last();
        }
        if let Some(label) = &pause.draft {
            let is_private = message.only_for.is_some();
            discord.press_on(user, &message, label);
            message = if is_private { discord.message(message.id) } else { discord.prompt().unwrap().1 };
        }
        screens.questions.push(OpenQuestion { shows: pause.shows, user, message: message.id });
    }
}

#[test]
#[ignore = "writes tests/stored/new, to be renamed for its format and kept for good"]
fn record_the_current_format() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/new");
    std::fs::create_dir(&folder).unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).unwrap();
    let (mut discord, mut screens) = (Discord::new(), Screens::default());
    write("interface.txt", &offered::interface(&discord).into_iter().collect::<Vec<_>>().join("\n"));
    write("catalog.txt", &offered::catalog().join("\n"));
    by_hand::play(&mut discord, &mut screens.named, &write);
    pause_games(&mut discord, &mut screens);
    by_hand::leave_messages_unposted(&mut discord);

    let world = discord.world();
    screens.last_id = world.messages.len() as u64;
    screens.messages = world.messages.iter().filter(|message| !message.choices().is_empty()).map(Screen::of).collect();
    write("screens.json", &serde_json::to_string(&screens).unwrap().replace("{\"id\"", "\n{\"id\""));
    discord.database().execute("VACUUM INTO ?", [folder.join("bot.db").to_str().unwrap()]).unwrap();
}
