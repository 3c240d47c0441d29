//! A Discord on 127.0.0.1, which runs the real binary and acts as its users.

pub mod limits;
mod server;

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::MutexGuard;
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde_json::{Value, json};

pub use limits::{components, items};
use server::{APP, Interaction, Shared, World, user_json};
pub use server::{Fault, NONCE_SECONDS, Posted, TOKEN};

pub const MODERATOR: u64 = 9;
const PATIENCE: Duration = Duration::from_mins(1);
const EVERY_PERMISSION: u64 = 309_237_697_536;

pub struct Discord {
    shared: Shared,
    pub folder: tempfile::TempDir,
    pub bot: Option<Child>,
    /// Where the users are. Those over 5000 are threads, and those over 7000 direct messages.
    pub channel: u64,
    pub permissions: u64,
    /// Every user has it.
    pub nickname: Option<String>,
    skipped: i64,
    _runtime: tokio::runtime::Runtime,
}

impl Posted {
    /// All that can be read on it, without the escapes.
    pub fn text(&self) -> String {
        let embeds = items(&self.body["embeds"]).iter().flat_map(|embed| {
            let fields = items(&embed["fields"]).iter().flat_map(|field| [&field["name"], &field["value"]]);
            [&embed["title"], &embed["description"]].into_iter().chain(fields).chain([&embed["footer"]["text"]])
        });
        let all = [&self.body["content"]].into_iter().chain(embeds);
        all.filter_map(Value::as_str).join("\n").replace('\\', "")
    }

    /// Each button and list option: its label, its id, and its value if it has one.
    pub fn choices(&self) -> Vec<(String, String, Option<String>)> {
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let of_item = |item: &Value| match items(&item["options"]) {
            [] => vec![(text(&item["label"]).unwrap(), text(&item["custom_id"]).unwrap(), None)],
            options => options
                .iter()
                .map(|option| {
                    (text(&option["label"]).unwrap(), text(&item["custom_id"]).unwrap(), text(&option["value"]))
                })
                .collect(),
        };
        components(&self.body).flat_map(of_item).collect()
    }

    pub fn offers(&self, label: &str) -> bool {
        self.choices().iter().any(|choice| choice.0.starts_with(label))
    }
}

impl Discord {
    pub fn new() -> Self {
        let mut discord = Self::without_bot();
        discord.start();
        discord
    }

    pub fn without_bot() -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let (shared, folder) = (server::start(&runtime), tempfile::tempdir().unwrap());
        Self {
            shared,
            folder,
            bot: None,
            channel: 100,
            permissions: EVERY_PERMISSION,
            nickname: None,
            skipped: 0,
            _runtime: runtime,
        }
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.shared.0.lock().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The binary, pointed at this Discord.
    pub fn command(&self) -> Command {
        self.prepared(Command::new(env!("CARGO_BIN_EXE_dragon-dice-bot")))
    }

    pub fn prepared(&self, mut command: Command) -> Command {
        command.current_dir(self.folder.path()).env("DISCORD_TOKEN", TOKEN).env("DISCORD_API_URL", &self.world().url);
        command
            .env("DRAGON_DICE_DATABASE", "bot.db")
            .env("DRAGON_DICE_CLOCK_FILE", "clock")
            .env("DRAGON_DICE_TEST_SEED", std::env::var("SEED").unwrap_or_default())
            .env("NO_PROXY", "127.0.0.1");
        command
    }

    pub fn start(&mut self) {
        self.start_as(self.command());
    }

    pub fn start_as(&mut self, mut command: Command) {
        self.world().gateway = None;
        let log = std::fs::File::options().create(true).append(true).open(self.path("bot.log")).unwrap();
        self.bot = Some(command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
        self.wait("the bot to connect", |world| world.gateway.is_some());
    }

    pub fn kill(&mut self) {
        if let Some(mut bot) = self.bot.take() {
            let _ = bot.kill();
            bot.wait().unwrap();
        }
    }

    pub fn restart(&mut self) {
        self.kill();
        self.start();
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.path("bot.log")).unwrap_or_default()
    }

    pub fn wait(&self, what: &str, is_done: impl Fn(&World) -> bool) {
        let timed_out =
            self.shared.1.wait_timeout_while(self.world(), PATIENCE, |world| !is_done(world)).unwrap().1.timed_out();
        assert!(!timed_out, "waited in vain for {what}\n{}", self.log());
    }

    /// For what does not show in the world.
    pub fn poll(&self, what: &str, is_done: impl Fn() -> bool) {
        let started = Instant::now();
        while !is_done() {
            assert!(started.elapsed() < PATIENCE, "waited in vain for {what}\n{}", self.log());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn database(&self) -> rusqlite::Connection {
        let database = rusqlite::Connection::open(self.path("bot.db")).unwrap();
        database.execute_batch("PRAGMA secure_delete = ON").unwrap();
        database
    }

    pub fn ask_database<T: rusqlite::types::FromSql>(&self, sql: &str) -> T {
        self.database().query_row(sql, [], |row| row.get(0)).unwrap()
    }

    /// Waits until the bot has seen the time, and has nothing due and nothing to post for the next 20 seconds.
    pub fn settle(&self) {
        let work = format!(
            "WITH clock AS (SELECT unixepoch() + {} AS now)
             SELECT (SELECT count(*) FROM outbox WHERE due_ms < 1000 * (now + 20))
                  + (SELECT count(*) FROM tables WHERE due_at <= now)
                  + (SELECT count(*) FROM leagues WHERE due_at <= now)
                  + (SELECT count(*) FROM errands WHERE due_ms < 1000 * (now + 20))
                  + (SELECT count(*) FROM bot WHERE abs(alive_at - now) > 120) FROM clock",
            self.skipped
        );
        let (started, database) = (Instant::now(), self.database());
        while database.query_row(&work, [], |row| row.get::<_, i64>(0)).unwrap() > 0 {
            assert!(started.elapsed() < 3 * PATIENCE, "the bot never came to rest\n{}", self.log());
            std::thread::sleep(Duration::from_millis(2));
        }
        let violations = self.world().violations.clone();
        assert_eq!(violations, Vec::<String>::new());
    }

    /// Moves the clock on, and gives what the bot then posts.
    pub fn skip(&mut self, seconds: i64) -> String {
        let before = self.world().revision;
        self.set_clock(self.skipped + seconds);
        self.said_since(before)
    }

    /// Puts the bot's clock this many seconds ahead of the real one.
    pub fn set_clock(&mut self, ahead: i64) {
        self.skipped = ahead;
        self.world().clock_ahead = ahead;
        std::fs::write(self.path("clock.new"), ahead.to_string()).unwrap();
        std::fs::rename(self.path("clock.new"), self.path("clock")).unwrap();
    }

    pub fn inject(&self, pattern: &str, fault: Fault, times: usize) {
        self.world().faults.push((pattern.to_owned(), fault, times));
    }

    /// Sends an interaction, and does not wait. Gives the event, whose id is the interaction's.
    pub fn send(&self, user: u64, kind: u8, data: Value, source: Option<&Posted>) -> (u64, Value) {
        let mut world = self.world();
        let (id, channel) = (world.interactions.len() as u64 + 1, source.map_or(self.channel, |source| source.channel));
        let mut event = json!({
            "id": id.to_string(), "application_id": APP.to_string(), "type": kind, "token": id.to_string(), "version": 1,
            "channel_id": channel.to_string(), "locale": "en-US", "entitlements": [], "attachment_size_limit": 10 << 20,
            "app_permissions": self.permissions.to_string(), "message": source.map(Posted::json), "user": user_json(user),
        });
        event["data"] = data;
        if !(7000..8000).contains(&channel) {
            let own = if user == MODERATOR { "8" } else { "0" };
            event["guild_id"] = "1".into();
            event["member"] = json!({ "user": user_json(user), "nick": self.nickname, "roles": [], "deaf": false, "mute": false, "flags": 0, "permissions": own });
        }
        world.interactions.insert(
            id,
            Interaction {
                user,
                channel,
                source: source.map(|source| source.id),
                response: None,
                sent: Instant::now(),
                answered: None,
            },
        );
        let event = json!({ "op": 0, "t": "INTERACTION_CREATE", "d": event });
        let _ = world.gateway.as_ref().unwrap().send(event.clone());
        (id, event)
    }

    pub fn response(&self, id: u64) -> Value {
        self.wait("a response", |world| world.interactions[&id].answered.is_some());
        self.world().interactions[&id].response.clone().unwrap()
    }

    /// The text of the messages that something posts or edits.
    pub fn observe(&self, act: impl FnOnce(&Self)) -> String {
        let before = self.world().revision;
        act(self);
        self.said_since(before)
    }

    fn said_since(&self, before: u64) -> String {
        self.settle();
        self.world().messages.iter().filter(|message| message.revision > before).map(Posted::text).join("\n")
    }

    fn interact(&self, user: u64, kind: u8, data: Value, source: Option<&Posted>) -> String {
        self.observe(|discord| _ = discord.response(discord.send(user, kind, data, source).0))
    }

    /// `/roster import name:Mud file:2 Thug`. An attachment's value is its text.
    pub fn command_data(&self, line: &str) -> Value {
        let mut words = line.trim_start_matches('/').split(' ').peekable();
        let find = |among: &[Value], name: &str| among.iter().find(|item| item["name"] == name).cloned();
        let command =
            find(&self.world().commands, words.next().unwrap()).unwrap_or_else(|| panic!("no command for {line}"));
        let subcommand =
            words.next_if(|word| !word.contains(':')).map(|name| find(items(&command["options"]), name).unwrap());
        let known = items(&subcommand.as_ref().unwrap_or(&command)["options"]);
        let mut given: Vec<(Value, String)> = Vec::new();
        for word in words {
            match word.split_once(':').and_then(|(name, value)| Some((find(known, name)?, value))) {
                Some((option, value)) => given.push((option, value.to_owned())),
                None => given.last_mut().unwrap().1.extend([" ", word]),
            }
        }
        let mut resolved = json!({});
        let options = given.into_iter().map(|(option, text)| {
            let value = match (find(items(&option["choices"]), &text), option["type"].as_u64().unwrap()) {
                (Some(choice), _) => choice["value"].clone(),
                (_, 3) => text.into(),
                (_, 6) => {
                    resolved["users"][&text] = user_json(text.parse().unwrap());
                    text.into()
                }
                (_, 11) => {
                    let mut world = self.world();
                    let url = format!("{}/uploads/{}", world.url, world.uploads.len());
                    resolved["attachments"]["1"] =
                        json!({ "id": "1", "filename": "list.txt", "size": text.len(), "url": url, "proxy_url": url });
                    world.uploads.push(text.into_bytes());
                    "1".into()
                }
                _ => serde_json::from_str(&text).unwrap(),
            };
            json!({ "name": option["name"], "type": option["type"], "value": value })
        });
        let options = options.collect_vec();
        let options = subcommand.as_ref().map_or(
            json!(options),
            |subcommand| json!([{ "name": subcommand["name"], "type": 1, "options": options }]),
        );
        json!({ "id": "1", "name": command["name"], "type": 1, "options": options, "resolved": resolved })
    }

    pub fn slash(&self, user: u64, line: &str) -> String {
        self.interact(user, 2, self.command_data(line), None)
    }

    /// Autocomplete for the last option.
    pub fn complete(&self, user: u64, line: &str) -> Vec<String> {
        let mut data = self.command_data(line);
        let is_nested = data["options"][0]["type"] == 1;
        let options = if is_nested { &mut data["options"][0]["options"] } else { &mut data["options"] };
        options.as_array_mut().unwrap().last_mut().unwrap()["focused"] = true.into();
        items(&self.response(self.send(user, 4, data, None).0)["data"]["choices"])
            .iter()
            .map(|choice| choice["name"].as_str().unwrap().to_owned())
            .collect()
    }

    pub fn message(&self, id: u64) -> Posted {
        self.world().messages[id as usize - 1].clone()
    }

    pub fn latest(&self, is_it: impl Fn(&Posted) -> bool) -> Option<Posted> {
        self.world()
            .messages
            .iter()
            .rfind(|message| message.channel == self.channel && !message.deleted && is_it(message))
            .cloned()
    }

    pub fn last(&self) -> Posted {
        self.latest(|_| true).unwrap()
    }

    pub fn count(&self, text: &str) -> usize {
        self.world()
            .messages
            .iter()
            .filter(|message| message.only_for.is_none() && message.text().contains(text))
            .count()
    }

    /// How many messages are in a channel for the second time.
    pub fn duplicates(&self) -> usize {
        self.world().messages.iter().filter_map(|message| message.body["nonce"].as_str()).duplicates().count()
    }

    /// The newest public prompt, and whom it asks.
    pub fn prompt(&self) -> Option<(u64, Posted)> {
        let asked = |message: &Posted| {
            message.body["content"]
                .as_str()?
                .lines()
                .find_map(|line| line.strip_prefix("<@")?.split_once('>')?.0.parse().ok())
        };
        let message = self.latest(|message| {
            let is_ending = message.text().contains("Game over");
            message.only_for.is_none() && !message.choices().is_empty() && asked(message).is_some() && !is_ending
        })?;
        Some((asked(&message)?, message))
    }

    pub fn press_data(id: &str, values: &[String]) -> Value {
        json!({ "custom_id": id, "component_type": if values.is_empty() { 2 } else { 3 }, "values": values })
    }

    pub fn press_id(&self, user: u64, message: &Posted, id: &str, values: &[String]) -> String {
        self.interact(user, 3, Self::press_data(id, values), Some(message))
    }

    pub fn press_on(&self, user: u64, message: &Posted, label: &str) -> String {
        let choices = message.choices();
        let choice = choices
            .iter()
            .find(|choice| choice.0 == label)
            .or(choices.iter().find(|choice| choice.0.starts_with(label)));
        let (_, id, value) = choice.unwrap_or_else(|| panic!("no “{label}” among {choices:?}"));
        self.press_id(user, message, id, value.as_slice())
    }

    /// Presses the newest button or option with that label, among those that the user can see.
    pub fn press(&self, user: u64, label: &str) -> String {
        let is_for_others =
            |message: &Posted| message.text().contains("<@") && !message.text().contains(&format!("<@{user}>"));
        let message = self.latest(|message| {
            message.only_for.is_none_or(|only| only == user) && message.offers(label) && !is_for_others(message)
        });
        self.press_on(
            user,
            &message.unwrap_or_else(|| panic!("nothing offers “{label}”; the last message is {:?}", self.last())),
            label,
        )
    }

    /// The one that was opened last.
    pub fn form(&self) -> Value {
        self.response(self.last_interaction())["data"].take()
    }

    /// Fills in the form that was opened last.
    pub fn submit(&self, user: u64, values: &[&str]) -> String {
        let form = self.form();
        let inputs = (0..).zip(values).map(|(n, value): (u8, _)| json!({ "type": 1, "components": [{ "type": 4, "custom_id": n.to_string(), "value": value }] }));
        self.interact(user, 5, json!({ "custom_id": form["custom_id"], "components": inputs.collect_vec() }), None)
    }

    fn last_interaction(&self) -> u64 {
        self.world().interactions.len() as u64
    }
}

impl Drop for Discord {
    fn drop(&mut self) {
        self.kill();
    }
}
