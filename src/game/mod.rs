//! What a game offers a table. Nothing here knows of Discord, SQLite or the time.

pub mod art;
mod beat;
mod command;
mod dice;
mod error;
mod face;
mod inspection;
pub mod keys;
pub mod menu;
mod orders;
mod prompt;
mod question;
mod rule_page;
pub mod stored;
mod story;
pub mod text;
mod trace;
mod view;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

pub use art::Picture;
pub use beat::{Beat, Strand};
pub use command::{Encounter, FreeRoll, GameCommand, Override, PartyCheck, Sort, TypedMove, Verb};
pub use dice::{Dice, Draw, Numbered, Recorded, Rollable, Stream};
pub use error::{Error, Fault, Mend, Refusal};
pub use face::{FaceIcon, ShownFace};
pub use inspection::{Inspectable, Inspection};
pub use orders::{Order, OrderChange, OrderKind, Ordered, Orders, Setting};
pub use prompt::{Picks, Prompt, Sums};
pub use question::{Consequence, Label, Question, ReadyAnswer, ScreenWords, Shortcut, Shown, TypedEntry, Wording};
pub use rule_page::RulePage;
pub use story::Story;
pub use trace::Trace;
pub use view::{DieArt, Line, Luck, RollArt, Section, Sheet, Span, Tone};

/// How much of a player's name a label has room for.
pub const SHORT_NAME: usize = 14;

/// A place at the table, from 0. It is not the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn first(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count as u8).map(Self)
    }

    pub fn name(self, names: &[String]) -> &str {
        names.get(self.index()).map_or("Somebody", String::as_str)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Won(Seat),
    Drawn,
}

/// How a game that was played out came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    Captures,
    Elimination,
    /// The dungeon's five parts stand together.
    CompleteSet,
    /// It was stopped, and judged as it stood.
    TurnCap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Level {
    Random,
    Easy,
    Normal,
    Hard,
    Expert,
}

impl Level {
    /// It takes too long to answer within a player's own request.
    pub fn searches(self) -> bool {
        matches!(self, Self::Hard | Self::Expert)
    }
}

/// What a game is lent while it takes an answer.
pub struct Play<'a> {
    pub dice: &'a mut dyn Dice,
    pub names: &'a [String],
    pub story: &'a mut Story,
}

/// A game in progress. The same state, answer and dice always give the same result.
pub trait Game: Send {
    /// The seats that it waits for.
    fn waiting_for(&self) -> Vec<Seat>;
    fn question(&self, seat: Seat, names: &[String]) -> Option<Question>;
    /// A refusal leaves the game as it was. After a fault it is of no further use.
    fn answer(&mut self, seat: Seat, picks: &[usize], play: &mut Play<'_>) -> Result<(), Error>;
    fn concede(&mut self, seat: Seat, play: &mut Play<'_>) -> Result<(), Error>;
    /// Until it has, a player may leave without losing.
    fn has_begun(&self) -> bool;
    fn outcome(&self) -> Option<Outcome>;
    fn board(&self, names: &[String]) -> Sheet;
    /// The computer's answer. It may use only what `seat` can see, and its own `luck`.
    fn advise(&self, seat: Seat, level: Level, luck: &mut Stream) -> Option<Picks>;
    fn save(&self) -> Result<String, Fault>;

    /// It is not over, and waits for nobody. No move may leave a game so, though loading under newer rules can.
    fn is_stuck(&self) -> bool {
        self.outcome().is_none() && self.waiting_for().is_empty()
    }

    /// Plays a game that is stuck on to its next question.
    fn resume(&mut self, _play: &mut Play<'_>) -> Result<(), Error> {
        Err(Fault::new("its step has no question").into())
    }

    /// It means something only once there is an outcome.
    fn how_it_ended(&self) -> Finish {
        Finish::Elimination
    }

    /// Ends it now, and gives it to whoever stands best.
    fn judge(&mut self, _play: &mut Play<'_>) -> Result<(), Error> {
        Err(Refusal::new("This game cannot be judged before its end.").into())
    }

    /// None in a game that asks each player only in their own turn.
    fn whose_turn(&self) -> Option<Seat> {
        None
    }

    /// Whether the seat is still playing.
    fn is_in(&self, _seat: Seat) -> bool {
        true
    }

    /// What the seat's standing orders say to its question.
    fn by_orders(&self, _seat: Seat, _orders: &Orders) -> Ordered {
        Ordered::Ask
    }

    /// The answer given at a deadline: passing, declining, losing as little as may be.
    fn passive_answer(&self, seat: Seat) -> Option<Picks>;

    /// Why the computer would give this answer, in a sentence.
    fn reason(&self, seat: Seat, picks: &[usize]) -> String;

    /// The offers that a typed move could mean, or why the rules forbid it. None leaves it to the offers' labels.
    fn offers_meant(&self, _seat: Seat, _typed: TypedMove<'_>) -> Result<Option<Picks>, Refusal> {
        Ok(None)
    }

    /// Reads one entry, such as a spell with its target, for the list that is being made.
    fn read_entry(&self, _typed: &str, _names: &[String]) -> Result<TypedEntry, Refusal> {
        Err(Refusal::new("This game has no such list."))
    }

    fn picture(&self, names: &[String]) -> Option<Picture>;

    /// What a player or an onlooker may look at closely, the most useful first. Nothing is another player's secret.
    fn subjects(&self, _viewer: Option<Seat>, _names: &[String]) -> Vec<Inspectable> {
        Vec::new()
    }

    /// None unless the key is that of one of the viewer's subjects.
    fn inspect(&self, _key: &str, _viewer: Option<Seat>, _names: &[String]) -> Option<Inspection> {
        None
    }

    /// As much of the position as a recap needs. It is stored.
    fn glance(&self) -> Option<serde_json::Value> {
        None
    }

    /// What a player has lost and gained since a glance, in sentences that say "you".
    fn recap(&self, _seat: Seat, _since: &serde_json::Value, _names: &[String]) -> Vec<String> {
        Vec::new()
    }

    /// What an answer would do, where words cannot show it.
    fn preview(&self, _picks: &[usize], _names: &[String]) -> Option<Picture> {
        None
    }

    /// Takes another kit for a seat, while that is still possible.
    fn change_kit(&mut self, _seat: Seat, _kit: &str, _play: &mut Play<'_>) -> Result<(), Error> {
        Err(Refusal::new("You are already at this table, and it is too late to change what you brought.").into())
    }

    fn command(&mut self, _seat: Seat, _command: &GameCommand, _play: &mut Play<'_>) -> Result<(), Error> {
        Err(Refusal::new("The game at this table has no such command.").into())
    }

    /// For a game that keeps names of its own for players. Says whether any has changed.
    fn rename_players(&mut self, _rename: &dyn Fn(&str) -> String) -> bool {
        false
    }

    /// Changes the position as the players have agreed.
    fn correct(&mut self, _change: &str, _play: &mut Play<'_>) -> Result<(), Error> {
        Err(Refusal::new("This game's position cannot be corrected. Use /undo, with everyone's consent, to go back.")
            .into())
    }

    /// The position as a file that replays it, with nothing secret in it.
    fn export(&self, _names: &[String]) -> Result<String, Error> {
        Err(Refusal::new("This game has no scenario files.").into())
    }
}

/// A stored game, with its questions worked out by today's rules.
pub struct Loaded {
    pub game: Box<dyn Game>,
    /// The seats whose question is not the one that they had when it was saved.
    pub asked_anew: Vec<Seat>,
}

/// One of the games that a table can hold. Its settings are its own business, kept as JSON.
pub trait Rules: Sync {
    /// Stored with each table.
    fn key(&self) -> &'static str;
    fn title(&self) -> &'static str;
    fn describe(&self, settings: &serde_json::Value) -> Result<String, Fault>;
    /// A kit is what a player brings, as text: a roster, a pool of dice, a character.
    fn check_kit(&self, settings: &serde_json::Value, seat: Seat, kit: &str) -> Result<(), Error>;
    fn start(
        &self,
        settings: &serde_json::Value,
        kits: &[Option<String>],
        play: &mut Play<'_>,
    ) -> Result<Box<dyn Game>, Error>;
    fn load(&self, saved: &str) -> Result<Loaded, Fault>;

    /// The settings that a host's file of dice or classes gives.
    fn settings_from(&self, _file: &str) -> Result<serde_json::Value, Refusal> {
        Err(Refusal::new(format!("{} takes no file of dice or classes.", self.title())))
    }

    /// Its host runs it for the others from the first seat, and has nothing to win.
    fn has_game_master(&self) -> bool {
        false
    }

    /// A table grows to this many seats as players join a game that is under way.
    fn seats_for_latecomers(&self) -> usize {
        0
    }

    /// A few sentences on a sort of question, for a first game.
    fn lesson(&self, _sort: Sort) -> Option<&'static str> {
        None
    }

    /// What a term of a story means, with its name.
    fn explain(&self, term: &str) -> Option<(String, String)> {
        let page = self.pages().iter().find(|page| page.key == term)?;
        Some((page.name.clone(), page.lines.join(" ")))
    }

    /// Its rules, for a game that has no reference of its own.
    fn pages(&self) -> &'static [RulePage] {
        &[]
    }

    /// Whether a finished game can be reviewed, for which its log keeps a `Trace`.
    fn has_review(&self) -> bool {
        false
    }

    /// Whether its picture says all that its board does in words.
    fn draws_whole_board(&self) -> bool {
        false
    }

    fn order_kinds(&self) -> &'static [OrderKind] {
        &[]
    }
}
