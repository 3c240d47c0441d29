//! Discord's REST routes and gateway, as far as the bot uses them.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant, UNIX_EPOCH};

use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{Message as Frame, WebSocket, WebSocketUpgrade};
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Json, Response};
use axum::routing::get;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::limits;

pub const TOKEN: &str = "loopback.secret.token";
pub const APP: u64 = 900;
/// Discord says "a few minutes".
pub const NONCE_SECONDS: i64 = 120;

#[derive(Clone, Debug, Default)]
pub struct Posted {
    pub id: u64,
    pub channel: u64,
    pub only_for: Option<u64>,
    pub body: Value,
    pub files: Vec<Vec<u8>>,
    pub pings: Vec<u64>,
    pub deleted: bool,
    /// The world's revision when its text last changed.
    pub revision: u64,
    #[allow(dead_code, reason = "the load benchmark reads it")]
    pub at: Option<Instant>,
}

pub struct Interaction {
    pub user: u64,
    pub channel: u64,
    pub source: Option<u64>,
    pub response: Option<Value>,
    #[allow(dead_code, reason = "the load benchmark reads it")]
    pub sent: Instant,
    /// When something other than "wait" came.
    pub answered: Option<Instant>,
}

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Refuse(u16, i64),
    /// It is done, but the answer says that it failed.
    Lost,
    /// It is done, but the answer makes no sense.
    Garbled,
    Slow(Duration),
}

#[derive(Default)]
pub struct World {
    pub url: String,
    pub commands: Vec<Value>,
    pub commands_version: u64,
    pub is_user_install_off: bool,
    pub identifies_used: u64,
    /// It takes no new connection.
    pub is_gateway_down: bool,
    pub messages: Vec<Posted>,
    pub interactions: HashMap<u64, Interaction>,
    pub gateway: Option<mpsc::UnboundedSender<Value>>,
    /// What a request must contain, what befalls it, and how many more times.
    pub faults: Vec<(String, Fault, usize)>,
    pub requests: Vec<String>,
    pub violations: Vec<String>,
    pub uploads: Vec<Vec<u8>>,
    pub revision: u64,
    /// Their names. With None, the bot may have none.
    pub emojis: Option<Vec<String>>,
    /// A benchmark has no use for pictures once they have arrived.
    pub drops_files: bool,
    /// How far the tests have moved the clock, in seconds.
    pub clock_ahead: i64,
    /// The names of those that were started from a message, by its id.
    pub threads: BTreeMap<u64, String>,
    /// Each with its message, and the second in which that was posted.
    nonces: HashMap<String, (usize, i64)>,
}

pub type Shared = Arc<(Mutex<World>, Condvar)>;
type Answer = Result<Value, (u16, i64)>;

pub fn user_json(id: u64) -> Value {
    json!({ "id": id.to_string(), "username": format!("player{id}"), "discriminator": "0", "bot": id == APP })
}

impl Posted {
    pub fn json(&self) -> Value {
        json!({
            "id": self.id.to_string(), "channel_id": self.channel.to_string(), "author": user_json(APP), "type": 0,
            "content": self.body["content"].as_str().unwrap_or(""), "embeds": [], "components": [], "attachments": [],
            "flags": if self.only_for.is_some() { 64 } else { 0 }, "timestamp": "2020-01-01T00:00:00Z", "mentions": [],
            "mention_roles": [], "mention_everyone": false, "tts": false, "pinned": false,
        })
    }
}

impl World {
    fn post(&mut self, channel: u64, only_for: Option<u64>, body: Value, files: Vec<Vec<u8>>) -> Value {
        let now = UNIX_EPOCH.elapsed().unwrap().as_secs() as i64 + self.clock_ahead;
        if let Some(nonce) = body["nonce"].as_str() {
            match self.nonces.get(nonce) {
                Some(&(earlier, at)) if body["enforce_nonce"] == true && now - at < NONCE_SECONDS => {
                    return self.messages[earlier].json();
                }
                _ => _ = self.nonces.insert(nonce.to_owned(), (self.messages.len(), now)),
            }
        }
        let allowed = body["allowed_mentions"]["users"].as_array().cloned().unwrap_or_default();
        let pings = allowed.iter().map(|user| user.as_str().unwrap().parse().unwrap()).collect();
        let (id, files) =
            (self.messages.len() as u64 + 1, if self.drops_files { vec![Vec::new(); files.len()] } else { files });
        self.revision += 1;
        self.messages.push(Posted {
            revision: self.revision,
            id,
            channel,
            only_for,
            body,
            files,
            pings,
            deleted: false,
            at: Some(Instant::now()),
        });
        self.messages.last().unwrap().json()
    }

    fn edit(&mut self, id: u64, changes: &Value, files: Vec<Vec<u8>>) -> Answer {
        let message = self.messages.get_mut(id as usize - 1).filter(|message| !message.deleted).ok_or((404, 10008))?;
        changes.as_object().unwrap().iter().for_each(|(key, value)| message.body[key] = value.clone());
        if changes["attachments"].is_array() {
            message.files = if self.drops_files { vec![Vec::new(); files.len()] } else { files };
        }
        if changes["content"].is_string() {
            self.revision += 1;
            message.revision = self.revision;
        }
        Ok(message.json())
    }

    fn reply(&mut self, id: u64, data: Value, files: Vec<Vec<u8>>) -> Value {
        let Interaction { user, channel, .. } = self.interactions[&id];
        self.post(channel, (data["flags"].as_u64() == Some(64)).then_some(user), data, files)
    }

    fn application(&self) -> Value {
        let installs = if self.is_user_install_off { json!({ "0": {} }) } else { json!({ "0": {}, "1": {} }) };
        json!({
            "id": APP.to_string(), "name": "bot", "description": "", "bot_public": true, "bot_require_code_grant": false,
            "verify_key": "0", "integration_types_config": installs,
        })
    }

    fn registered(&self) -> Value {
        let version = (self.commands_version + 1).to_string();
        let registered = |(id, command): (u64, &Value)| json!({ "id": id.to_string(), "type": 1, "application_id": APP.to_string(), "name": command["name"], "description": "", "version": version });
        (1..).zip(&self.commands).map(registered).collect()
    }

    fn route(&mut self, method: &str, path: &[&str], body: Value, files: Vec<Vec<u8>>) -> Answer {
        let number = |text: &str| text.parse::<u64>().unwrap();
        let broken = limits::broken(if path[0] == "interactions" { &body["data"] } else { &body });
        if !broken.is_empty() {
            self.violations.push(format!("{method} {path:?}: {broken:?} in {body}"));
            return Err((400, 50035));
        }
        if let ["webhooks", _, token, ..] = path {
            let interaction = self.interactions.get_mut(&number(token)).unwrap();
            // Filling in the message that is thinking comes before the answer itself.
            if method == "POST" || interaction.source.is_some() {
                interaction.answered.get_or_insert_with(Instant::now);
            }
        }
        match (method, path) {
            ("GET", ["gateway", ..]) => {
                let remaining = 1000 - self.identifies_used;
                let starts =
                    json!({ "total": 1000, "remaining": remaining, "reset_after": 3_600_000, "max_concurrency": 1 });
                Ok(json!({ "url": self.url.replace("http", "ws") + "/ws", "shards": 1, "session_start_limit": starts }))
            }
            ("GET", ["oauth2", ..]) => Ok(self.application()),
            ("GET", ["applications", _, "commands"]) => Ok(self.registered()),
            ("PUT", ["applications", ..]) => {
                let names_user_install =
                    |command: &Value| limits::items(&command["integration_types"]).contains(&json!(1));
                if self.is_user_install_off && limits::items(&body).iter().any(names_user_install) {
                    return Err((400, 50035));
                }
                self.commands.clone_from(body.as_array().unwrap());
                self.commands_version += 1;
                self.violations.extend(self.commands.iter().flat_map(limits::broken_command));
                Ok(self.registered())
            }
            (_, ["applications", _, "emojis"]) => {
                let names = self.emojis.as_mut().ok_or((403, 50001))?;
                names.extend(body["name"].as_str().map(str::to_owned));
                let emoji = |(id, name): (u64, &String)| json!({ "id": (id + (1 << 60)).to_string(), "name": name });
                let all: Vec<Value> = (0..).zip(&*names).map(emoji).collect();
                Ok(if method == "GET" { json!({ "items": all }) } else { all[all.len() - 1].clone() })
            }
            ("POST", ["interactions", id, ..]) => {
                let interaction = self.interactions.get_mut(&number(id)).unwrap();
                if interaction.response.is_some() {
                    return Err((400, 40060));
                }
                interaction.response = Some(body.clone());
                if !matches!(body["type"].as_u64(), Some(5 | 6)) {
                    interaction.answered = Some(Instant::now());
                }
                match (body["type"].as_u64(), interaction.source) {
                    (Some(4), _) => Ok(self.reply(number(id), body["data"].clone(), files)),
                    (Some(7), Some(source)) => self.edit(source, &body["data"], files),
                    _ => Ok(Value::Null),
                }
                .map(|_| Value::Null)
            }
            ("POST", ["webhooks", _, token]) => Ok(self.reply(number(token), body, files)),
            ("PATCH", ["webhooks", _, token, ..]) => match self.interactions[&number(token)].source {
                Some(source) => self.edit(source, &body, files),
                None => Ok(self.reply(number(token), json!({ "content": body["content"], "flags": 64 }), files)),
            },
            ("POST", ["channels", channel, "messages"]) => Ok(self.post(number(channel), None, body, files)),
            ("PATCH", ["channels", _, "messages", id]) => self.edit(number(id), &body, files),
            ("POST", ["channels", parent, "threads"]) => Ok(
                json!({ "id": (number(parent) + 5000).to_string(), "type": 11, "guild_id": "1", "name": body["name"] }),
            ),
            ("POST", ["channels", _, "messages", id, "threads"]) => match self.threads.entry(number(id)) {
                _ if self.messages[number(id) as usize - 1].deleted => Err((404, 10008)),
                Entry::Occupied(_) => Err((400, 160_004)),
                Entry::Vacant(thread) => {
                    thread.insert(body["name"].as_str().unwrap().to_owned());
                    Ok(json!({ "id": id, "type": 11, "guild_id": "1", "name": body["name"] }))
                }
            },
            ("DELETE", ["channels", _, "messages", id]) => {
                self.messages[number(id) as usize - 1].deleted = true;
                Ok(Value::Null)
            }
            ("POST", ["users", "@me", "channels"]) => {
                let user = number(body["recipient_id"].as_str().unwrap());
                Ok(json!({ "id": (7000 + user).to_string(), "type": 1, "recipients": [user_json(user)] }))
            }
            _ => {
                self.violations.push(format!("unknown route {method} {path:?}"));
                Err((404, 0))
            }
        }
    }
}

async fn read_body(request: Request) -> Option<(Value, Vec<Vec<u8>>)> {
    let is_form = request.headers().get("content-type").is_some_and(|kind| kind.as_bytes().starts_with(b"multipart"));
    if !is_form {
        return Some((
            serde_json::from_slice(&Bytes::from_request(request, &()).await.ok()?).unwrap_or_default(),
            Vec::new(),
        ));
    }
    let (mut form, mut body, mut files) = (Multipart::from_request(request, &()).await.ok()?, Value::Null, Vec::new());
    while let Some(field) = form.next_field().await.ok()? {
        match field.name() {
            Some("payload_json") => body = serde_json::from_slice(&field.bytes().await.ok()?).ok()?,
            _ => files.push(field.bytes().await.ok()?.to_vec()),
        }
    }
    Some((body, files))
}

async fn rest(State(shared): State<Shared>, request: Request) -> Response {
    let (method, path) =
        (request.method().to_string(), request.uri().path().trim_start_matches("/api/v10/").to_owned());
    if let Some(upload) = path.strip_prefix("/uploads/") {
        return shared.0.lock().unwrap().uploads[upload.parse::<usize>().unwrap()].clone().into_response();
    }
    let is_ours =
        request.headers().get("authorization").is_some_and(|token| token.as_bytes().ends_with(TOKEN.as_bytes()));
    // A bot that is killed leaves its request unfinished.
    let Some((body, files)) = read_body(request).await else { return StatusCode::BAD_REQUEST.into_response() };
    let line = format!("{method} {path}{}", if files.is_empty() { "" } else { " with a file" });
    let fault = {
        let mut world = shared.0.lock().unwrap();
        world.requests.push(line.clone());
        world.faults.iter_mut().find(|(pattern, _, times)| *times > 0 && line.contains(pattern.as_str())).map(
            |(_, fault, times)| {
                *times -= 1;
                *fault
            },
        )
    };
    if let Some(Fault::Slow(delay)) = fault {
        tokio::time::sleep(delay).await;
    }
    let route = || shared.0.lock().unwrap().route(&method, &path.split('/').collect::<Vec<_>>(), body, files);
    let answer = match fault {
        _ if !is_ours => Err((401, 0)),
        Some(Fault::Refuse(status, code)) => Err((status, code)),
        Some(Fault::Lost) => route().and(Err((500, 0))),
        Some(Fault::Garbled) => route().and(Ok(json!({ "id": [] }))),
        _ => route(),
    };
    shared.1.notify_all();
    match answer {
        Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
        Ok(value) => Json(value).into_response(),
        Err((status, code)) => {
            let mut refusal = json!({ "code": code, "message": "refused" });
            if code == 50035 {
                refusal["errors"] =
                    json!({ "embeds": { "0": { "title": { "_errors": [{ "code": "X", "message": "too long" }] } } } });
            }
            (StatusCode::from_u16(status).unwrap(), Json(refusal)).into_response()
        }
    }
}

async fn gateway(shared: Shared, mut socket: WebSocket) {
    if shared.0.lock().unwrap().is_gateway_down {
        return;
    }
    let (events, mut queue) = mpsc::unbounded_channel();
    let (mut sequence, mut events) = (0, Some(events));
    let mut outgoing = json!({ "op": 10, "d": { "heartbeat_interval": 41250 } });
    loop {
        if outgoing["op"] == 0 {
            sequence += 1;
            outgoing["s"] = sequence.into();
        }
        if socket.send(Frame::text(outgoing.to_string())).await.is_err() {
            return;
        }
        outgoing = tokio::select! {
            // The world has dropped its end, to cut the connection.
            event = queue.recv() => match event { Some(event) => event, None => return },
            frame = socket.recv() => {
                let Some(Ok(Frame::Text(text))) = frame else { return };
                let op = serde_json::from_str::<Value>(&text).unwrap()["op"].as_u64();
                if matches!(op, Some(2 | 6)) {
                    shared.0.lock().unwrap().gateway = events.take();
                    shared.1.notify_all();
                }
                let ready = json!({ "v": 10, "user": user_json(APP), "session_id": "s", "resume_gateway_url": "ws://127.0.0.1:1", "guilds": [], "shard": [0, 1], "application": { "id": APP.to_string(), "flags": 0 } });
                match op {
                    Some(2) => json!({ "op": 0, "t": "READY", "d": ready }),
                    Some(6) => json!({ "op": 0, "t": "RESUMED", "d": {} }),
                    _ => json!({ "op": 11 }),
                }
            }
        };
    }
}

pub fn start(runtime: &tokio::runtime::Runtime) -> Shared {
    use axum::serve::ListenerExt;
    let shared = Shared::default();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    shared.0.lock().unwrap().url = format!("http://{}", listener.local_addr().unwrap());
    let socket = |State(shared): State<Shared>, upgrade: WebSocketUpgrade| async {
        upgrade.on_upgrade(|socket| gateway(shared, socket))
    };
    let app = Router::new()
        .route("/ws", get(socket))
        .fallback(rest)
        .layer(DefaultBodyLimit::max(10 << 20))
        .with_state(shared.clone());
    runtime.spawn(async { axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), app).await });
    shared
}
