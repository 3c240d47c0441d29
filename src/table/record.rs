//! What is stored about a table, beside its game. This is a file format.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::charter::{Bank, Charter, LastCall};
use super::deed::Ending;
use super::entropy::Entropy;
use super::fairness::Seed;
use super::settings::{Newcomer, Occupant, Options};
use super::wait::Wait;
use crate::game::menu::Draft;
use crate::game::stored::{self, Upgrades};
use crate::game::{Fault, Luck, Orders, Picks, Question, Seat};
use crate::store::{Outages, PromptId, UserId};

const UPGRADES: Upgrades = [from_format_1];
const MOST_NAMES_EACH: usize = 8;

#[expect(clippy::unnecessary_wraps, reason = "an upgrade may fail")]
fn from_format_1(record: &mut Value) -> Result<(), Fault> {
    let mut named = Vec::new();
    for chair in stored::objects_in(record, "chairs") {
        if let Some(Value::Object(draft)) = chair.get_mut("asked").and_then(|asked| asked.get_mut("draft"))
            && let Some(picks) = draft.remove("picks")
        {
            draft.insert("positions".to_owned(), picks);
        }
        if let Some(since) = chair["asked"]["since"].as_i64() {
            // A ping was stored for the end of an absence, however far off. Now the absence is looked at afresh.
            if chair["asked"]["ping_at"].is_number() {
                chair["asked"]["ping_at"] = since.into();
            }
            let asked = &chair["asked"];
            chair["wait"] = json!({
                "counted_at": since,
                "reminders": asked["reminders"],
                "reminded_after": asked["reminded_at"].as_i64().map(|at| at.saturating_sub(since)),
                "next_reminder": asked["snoozed_until"],
            });
            chair["silence"] =
                chair["silent_since"].as_i64().map_or(0, |from| since.saturating_sub(from).max(0)).into();
        }
        if chair["occupant"]["person"].is_number() {
            named.push(json!([chair["occupant"]["person"], chair["name"]]));
        }
    }
    record["named"] = named.into();
    if record["paused"] == true {
        record["paused_at"] = record["active_at"].clone();
    }
    Ok(())
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub game: String,
    pub settings: Value,
    pub options: Options,
    pub host: UserId,
    pub chairs: Vec<Chair>,
    /// Each name that it has logged for each user, so that they can have it taken out again.
    #[serde(default)]
    pub named: Vec<(UserId, String)>,
    /// Those who lost a seat after the game began. None stands for anyone who has since deleted their data.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_players: Vec<Option<UserId>>,
    pub paused: bool,
    /// When it was last paused.
    pub paused_at: Option<i64>,
    /// Those that its players' time has been moved for.
    #[serde(default)]
    pub outages: Outages,
    pub seed: Seed,
    /// The computer's own luck, which tells nothing of the dice.
    pub computer_seed: u64,
    pub last_prompt: PromptId,
    pub entries: u32,
    /// How many entries the log had after the last move.
    #[serde(default)]
    pub last_move: u32,
    /// Answers given since a person last gave one.
    #[serde(default)]
    pub unattended: u32,
    pub opened_at: i64,
    pub active_at: i64,
    /// The prompt under which open seats are advertised.
    pub notice: Option<PromptId>,
    /// The answers that can be gone back to, oldest first.
    pub marks: Vec<Mark>,
    pub proposal: Option<Proposal>,
    /// None while it is open. Format 1 kept none, and neither does a table that is damaged or has lost its channel.
    pub ending: Option<Ending>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub charter: Option<Charter>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_call: Option<LastCall>,
    /// It has had no hints, no correction and no change of player. Of a game of format 1 that is not known.
    #[serde(default)]
    pub is_unaided: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Chair {
    pub occupant: Occupant,
    pub name: String,
    pub kit: Option<String>,
    /// These override the player's own, at this table.
    pub orders: Orders,
    pub asked: Option<Asked>,
    /// What has happened since the player last acted.
    pub missed: Vec<String>,
    /// The position as the player last saw it, in a game that can compare two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen: Option<Value>,
    pub wait: Option<Wait>,
    /// The seconds of the waits since the player last moved the game on, which deadlines ended.
    pub silence: i64,
    /// The seconds since then for which they were waited for, but away or not yet pinged.
    pub absence: i64,
    /// A moderator emptied it with nobody's consent, so none may take it.
    pub is_barred_to_moderators: bool,
    pub luck: Luck,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bank: Option<Bank>,
    pub pace: Pace,
}

/// How often a player has been called to the table, and for how long their time has run in all.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pace {
    pub visits: u32,
    pub seconds: i64,
}

impl Chair {
    pub fn start_time_again(&mut self) {
        (self.wait, self.silence, self.absence) = (None, 0, 0);
    }
}

/// An open question, as the table knows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Asked {
    /// An answer must name it. Any change makes a new one, so the same answer sent twice finds it spent.
    pub prompt: PromptId,
    /// The prompt under which the channel was told. A secret exchange keeps one throughout.
    pub posted_as: PromptId,
    pub fingerprint: String,
    pub secret: bool,
    pub draft: KeptDraft,
    pub since: i64,
    /// How many checks it asks for. One more is worth a ping, and one fewer is not.
    #[serde(default)]
    pub checks: usize,

    /// A ping that is being held back.
    pub ping_at: Option<i64>,
}

/// An answer in the making. It names its choices, so it means the same if the question gains or loses others.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct KeptDraft {
    pub keys: Vec<String>,
    pub group: Option<String>,
    pub page: usize,
    /// Format 1 kept places in the list of choices. They become keys if the list is still the same.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub positions: Picks,
}

impl KeptDraft {
    pub fn of(draft: Draft, question: &Question) -> Self {
        Self { keys: question.keys_of(&draft.picks), group: draft.group, page: draft.page, positions: Picks::new() }
    }

    /// One that can no longer become an answer starts again.
    pub fn on(&self, question: &Question) -> Draft {
        let can_go_on = |picks: &Picks| question.check(picks).is_ok() || !question.additions(picks).is_empty();
        let picks = question.picks_keyed(&self.keys).filter(can_go_on).unwrap_or_default();
        Draft { picks, group: self.group.clone(), page: self.page }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mark {
    pub entry: u32,
    pub seat: Seat,
    /// No roll, reveal or opponent's answer has come since.
    pub free: bool,
}

/// Something that needs every player's consent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proposal {
    pub prompt: PromptId,
    /// Of whoever asked.
    #[serde(default)]
    pub name: String,
    pub motion: Motion,
    /// It lapses if the game moves on.
    pub at_entry: u32,
    pub waiting: Vec<UserId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Undo { entry: u32 },
    Correct(String),
    Pause,
    End,
    Replace { seat: Seat, with: Newcomer },
    ChangeOptions(Options),
}

impl Record {
    pub fn new(
        game: &str,
        settings: Value,
        options: Options,
        host: UserId,
        entropy: Entropy,
        seats: usize,
        now: i64,
    ) -> Self {
        Self {
            game: game.to_owned(),
            settings,
            options,
            host,
            chairs: vec![Chair::default(); seats],
            named: Vec::new(),
            former_players: Vec::new(),
            paused: false,
            paused_at: None,
            outages: Outages::default(),
            seed: Seed::of(entropy.secret(), Vec::new()),
            computer_seed: entropy.number(),
            last_prompt: PromptId(0),
            entries: 0,
            last_move: 0,
            unattended: 0,
            opened_at: now,
            active_at: now,
            notice: None,
            marks: Vec::new(),
            proposal: None,
            ending: None,
            charter: None,
            last_call: None,
            is_unaided: true,
        }
    }

    pub fn read(text: &str) -> Result<Self, Fault> {
        stored::read(text, &UPGRADES).map_err(|fault| fault.within("the table's record"))
    }

    pub fn write(&self) -> Result<String, Fault> {
        stored::write(self)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::first(self.chairs.len())
    }

    pub fn seat_of(&self, user: UserId) -> Option<Seat> {
        self.seats().find(|&seat| self[seat].occupant.user() == Some(user))
    }

    /// The seat that the user has, or that is kept for them.
    pub fn seat_meant_for(&self, user: UserId) -> Option<Seat> {
        self.seats().find(|&seat| self[seat].occupant.invited_or_seated() == Some(user))
    }

    /// No answer so far can be taken back without consent any more.
    pub fn end_free_undos(&mut self) {
        self.marks.iter_mut().for_each(|mark| mark.free = false);
    }

    pub fn names(&self) -> Vec<String> {
        self.chairs.iter().map(|chair| chair.name.clone()).collect()
    }

    pub fn users(&self) -> impl Iterator<Item = UserId> {
        self.chairs.iter().filter_map(|chair| chair.occupant.user())
    }

    /// Everyone whose id it holds.
    pub fn known_users(&self) -> impl Iterator<Item = UserId> {
        let invited = self.chairs.iter().filter_map(|chair| chair.occupant.invited_or_seated());
        invited.chain(self.named.iter().map(|(user, _)| *user)).unique()
    }

    pub fn names_of(&self, user: UserId) -> impl Iterator<Item = &String> + Clone {
        self.named.iter().filter(move |(named, _)| *named == user).map(|(_, name)| name)
    }

    /// Gives the name to log. A user who keeps changing theirs is in the end left with the last that was noted.
    pub fn note_name(&mut self, user: UserId, name: &str) -> String {
        if self.names_of(user).all(|known| known != name) {
            if let Some(last) = self.names_of(user).nth(MOST_NAMES_EACH - 1) {
                return last.clone();
            }
            self.named.push((user, name.to_owned()));
        }
        name.to_owned()
    }

    pub fn has_free_seat(&self) -> bool {
        self.chairs.iter().any(|chair| chair.occupant.is_vacant())
    }

    pub fn next_prompt(&mut self) -> PromptId {
        self.last_prompt.0 += 1;
        self.last_prompt
    }
}

impl std::ops::Index<Seat> for Record {
    type Output = Chair;
    fn index(&self, seat: Seat) -> &Chair {
        &self.chairs[seat.index()]
    }
}

impl std::ops::IndexMut<Seat> for Record {
    fn index_mut(&mut self, seat: Seat) -> &mut Chair {
        &mut self.chairs[seat.index()]
    }
}
