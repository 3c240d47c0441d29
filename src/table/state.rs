//! A table as it stands, for reading.

use std::ops::Range;

use super::charter::{Bank, Charter};
use super::deed::{Ending, LogEntry, TableDeed};
use super::error::{Denial, Result, deny};
use super::record::Record;
use super::settings::{Occupant, Options};
use super::status::{Awaited, Status};
use crate::game::menu::Draft;
use crate::game::{Fault, Game, Orders, Question, Rules, Seat};
use crate::store::{ChannelId, GuildId, PromptId, Store, TableId, TableRow, UserId};

pub struct Table {
    pub(super) row: TableRow,
    pub(super) record: Record,
    pub(super) rules: &'static dyn Rules,
    pub(super) game: Option<Box<dyn Game>>,
    /// The seats whose question turned out, on loading, to be another one.
    pub(super) asked_anew: Vec<Seat>,
}

/// A question that has been put to a person.
pub struct OpenQuestion {
    pub user: UserId,
    pub question: Question,
    pub draft: Draft,
    /// An answer must name this.
    pub prompt: PromptId,
    /// The channel was told under this.
    pub posted_as: PromptId,
}

impl Table {
    pub(super) fn load(games: &[&'static dyn Rules], row: TableRow) -> Result<Self, Fault> {
        let record = Record::read(&row.record)?;
        let Some(&rules) = games.iter().find(|rules| rules.key() == record.game) else {
            return Err(Fault::new(format!("this version has no game called {}", record.game)));
        };
        let (game, asked_anew) = match &row.game {
            Some(saved) => {
                let loaded = rules.load(saved).map_err(|fault| fault.within("the stored game"))?;
                (Some(loaded.game), loaded.asked_anew)
            }
            None => (None, Vec::new()),
        };
        Ok(Self { row, record, rules, game, asked_anew })
    }

    /// An entry that is damaged must not hide the others.
    pub(super) fn log(&self, store: &Store, numbers: Range<u32>) -> Result<Vec<LogEntry>> {
        let read = |(number, body): (u32, String)| {
            serde_json::from_str(&body).unwrap_or_else(|error| {
                tracing::error!(cause = %Fault::from(error), number, "an entry of the log cannot be read");
                let (lines, draws, terms, trace) = Default::default();
                LogEntry { number, at: 0, deed: TableDeed::Unreadable, lines, draws, terms, trace }
            })
        };
        Ok(store.read(|db| db.log(self.row.id, numbers, u32::MAX))?.into_iter().map(read).collect())
    }

    pub fn id(&self) -> TableId {
        self.row.id
    }

    pub fn place(&self) -> (GuildId, ChannelId) {
        (self.row.guild, self.row.channel)
    }

    pub fn is_open(&self) -> bool {
        self.row.is_open
    }

    pub fn is_paused(&self) -> bool {
        self.record.paused
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.record.ending.as_ref()
    }

    pub fn rules(&self) -> &'static dyn Rules {
        self.rules
    }

    pub fn plays(&self, rules: &dyn Rules) -> bool {
        self.rules.key() == rules.key()
    }

    pub fn settings(&self) -> &serde_json::Value {
        &self.record.settings
    }

    pub fn options(&self) -> Options {
        self.record.options
    }

    pub fn charter(&self) -> Option<&Charter> {
        self.record.charter.as_ref()
    }

    pub fn bank(&self, seat: Seat) -> Option<Bank> {
        self.record[seat].bank
    }

    pub fn game(&self) -> Option<&dyn Game> {
        self.game.as_deref()
    }

    /// For whoever knows the game by its own type.
    pub fn saved_game(&self) -> Option<&str> {
        self.row.game.as_deref()
    }

    pub fn has_begun(&self) -> bool {
        self.game().is_some_and(Game::has_begun)
    }

    pub(super) fn is_stuck(&self) -> bool {
        self.game().is_some_and(Game::is_stuck)
    }

    /// How many its log has.
    pub fn entries(&self) -> u32 {
        self.record.entries
    }

    pub fn names(&self) -> Vec<String> {
        self.record.names()
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.record[seat].name
    }

    /// Whether people are playing against each other.
    pub fn has_rivals(&self) -> bool {
        self.has_begun() && !self.rules.has_game_master() && self.record.users().count() > 1
    }

    /// None if they have no seat.
    pub fn hosts_name(&self) -> Option<&str> {
        Some(self.name(self.seat_of(self.record.host)?))
    }

    pub fn occupants(&self) -> impl Iterator<Item = (Occupant, &str)> {
        self.record.chairs.iter().map(|chair| (chair.occupant, chair.name.as_str()))
    }

    pub fn seat_of(&self, user: UserId) -> Option<Seat> {
        self.record.seat_of(user)
    }

    /// What the user brought.
    pub fn kit_of(&self, user: UserId) -> Option<&str> {
        self.record[self.seat_of(user)?].kit.as_deref()
    }

    /// The user's orders for this table alone, if they play at it and it is open.
    pub fn orders_of(&self, user: UserId) -> Option<&Orders> {
        let seat = self.seat_of(user)?;
        self.is_open().then_some(&self.record[seat].orders)
    }

    /// Whether the seat can take back its last answer with nobody's consent.
    pub fn can_undo(&self, seat: Seat) -> bool {
        self.record.marks.last().is_some_and(|mark| mark.free && mark.seat == seat)
    }

    pub fn question(&self, seat: Seat) -> Option<Question> {
        if self.is_open() { self.game()?.question(seat, &self.names()) } else { None }
    }

    pub fn open_question(&self, seat: Seat) -> Option<OpenQuestion> {
        let chair = &self.record[seat];
        let (asked, user) = (chair.asked.as_ref()?, chair.occupant.user()?);
        let question = self.question(seat)?;
        let draft = asked.draft.on(&question);
        Some(OpenQuestion { user, question, draft, prompt: asked.prompt, posted_as: asked.posted_as })
    }

    pub(super) fn waiting_for(&self) -> Vec<Seat> {
        match self.game() {
            Some(game) if self.is_open() && !self.is_paused() => game.waiting_for(),
            _ => Vec::new(),
        }
    }

    /// The seats of the people who have a question to answer.
    pub fn asked(&self) -> Vec<Seat> {
        self.record.seats().filter(|&seat| self.record[seat].asked.is_some()).collect()
    }

    pub fn status(&self) -> Status {
        let awaited = |seat: Seat| {
            let (topic, chair) = (self.question(seat)?.topic, &self.record[seat]);
            let name = if chair.occupant.is_vacant() { None } else { Some(chair.name.clone()) };
            Some(Awaited { name, question: topic.in_public.unwrap_or(topic.text) })
        };
        match self.game() {
            _ if !self.is_open() => Status::Closed,
            _ if self.is_paused() => Status::Paused,
            None => Status::Filling,
            Some(game) if game.is_stuck() => Status::Stuck,
            Some(game) if game.waiting_for().is_empty() => Status::Idle,
            Some(game) => Status::Waiting(game.waiting_for().into_iter().filter_map(awaited).collect()),
        }
    }

    pub(super) fn started(&self) -> Result<&dyn Game> {
        match self.game() {
            Some(game) => Ok(game),
            None => deny(Denial::NotNow(self.status())),
        }
    }

    pub(super) fn require_open(&self) -> Result<()> {
        if self.is_open() { Ok(()) } else { deny(Denial::NotNow(Status::Closed)) }
    }

    pub(super) fn free_seat(&self, user: Option<UserId>) -> Result<Seat> {
        self.require_open()?;
        let find = |wanted: Occupant| self.record.seats().find(|&seat| self.record[seat].occupant == wanted);
        match user.and_then(|user| find(Occupant::KeptFor(user))).or(find(Occupant::Nobody)) {
            Some(seat) => Ok(seat),
            None if self.record.has_free_seat() => deny(Denial::SeatKept),
            None => deny(Denial::Full),
        }
    }

    /// The seat that the user has, or would get by joining.
    pub fn seat_to_be(&self, user: UserId) -> Result<Seat> {
        match self.seat_of(user) {
            Some(seat) if self.is_open() => Ok(seat),
            _ => self.free_seat(Some(user)),
        }
    }
}
