//! What can be asked of a table, and what the one who asked gets back.

use std::ops::RangeInclusive;

use super::deed::LogEntry;
use super::entropy::Entropy;
use super::fact::Asking;
use super::settings::{LONGEST_NAME, Newcomer, Occupant, OptionChanges, Options};
use super::state::Table;
use crate::game::{GameCommand, Order, OrderChange, Picks, Refusal, Rules, Seat, Setting, Sort, Verb, text};
use crate::store::{ChannelId, GuildId, LetterId, PromptId, RequestId, TableId, UserId};

/// Who is asking, and from where.
#[derive(Clone, Debug, Default)]
pub struct Actor {
    pub user: UserId,
    pub name: String,
    pub guild: GuildId,
    pub channel: ChannelId,
    pub is_moderator: bool,
    /// They picked from what was put before them, and did not type.
    pub is_tapping: bool,
    /// Nobody at the table chose this number.
    pub request: RequestId,
    pub entropy: Entropy,
}

impl Actor {
    pub fn short_name(&self) -> String {
        text::tidy_name(&self.name, LONGEST_NAME)
    }
}

/// Which table in the actor's channel is meant.
#[derive(Clone, Copy)]
pub enum Address {
    /// The open one, or else the one that closed last.
    Here,
    /// The same, if it holds this game.
    Playing(&'static dyn Rules),
    Table(TableId),
}

/// A new table.
#[derive(Clone)]
pub struct Opening {
    pub rules: &'static dyn Rules,
    pub settings: serde_json::Value,
    pub options: Options,
    /// Every seat. The host takes the first that is `Nobody`'s.
    pub seats: Vec<Occupant>,
    pub kit: Option<String>,
    /// With none, the computer picks its own.
    pub computers_kit: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Request {
    Join {
        kit: Option<String>,
    },
    SeatComputer,
    Leave,
    /// Before the game has begun this just leaves.
    AskToConcede,
    Concede,

    /// Items of a question's menu, by their codes.
    Pick {
        prompt: PromptId,
        codes: Vec<String>,
        is_confirmed: bool,
    },
    /// An item of the actor's own menu, from a message that asks several and so has no one prompt.
    PickShared(String),
    /// An answer in words.
    Say(String),
    Command(Spoken),
    /// Passes until the turn ends, or something must be chosen.
    PassTurn,
    /// Something that a game lets a player do with no question put.
    Act(GameCommand),
    /// The first in the actor's turn, and otherwise the second.
    CommandOrAct(Spoken, GameCommand),

    /// For this table only.
    SetOrders(Vec<OrderChange>),
    FastPlay,
    /// An order that a question offers, and that then answers it.
    Always {
        prompt: PromptId,
        order: Order,
        setting: Setting,
    },
    Hint(PromptId),
    FollowHint(PromptId),
    Snooze(PromptId),

    /// With a prompt, only while that is the actor's.
    Undo(Option<PromptId>),
    /// Asks the others to let the actor undo, if the log still ends at this entry.
    Rewind {
        at_entry: u32,
    },
    Vote {
        prompt: PromptId,
        agrees: bool,
    },
    /// With no change and no control, it shows the settings.
    Manage {
        options: OptionChanges,
        control: Option<Control>,
    },
    AskToEnd,
    End,

    ShowQuestion,
    ShowBoard,
    /// With no page, the last.
    ShowLog(Option<u32>),
    /// The full account of these entries.
    ShowDetails {
        entries: RangeInclusive<u32>,
        with_moves: bool,
    },
}

/// An answer by a verb, such as melee.
#[derive(Clone, Debug)]
pub struct Spoken {
    pub verb: Verb,
    /// Words that narrow the verb's choices.
    pub which: Option<String>,
    pub cues: Vec<Cue>,
}

/// A typed answer to a later question, used only if that sort of question comes.
#[derive(Clone, Debug)]
pub struct Cue {
    pub sort: Sort,
    pub text: String,
}

impl Spoken {
    pub fn new(verb: Verb, which: Option<String>) -> Self {
        Self { verb, which, cues: Vec::new() }
    }

    pub fn then(mut self, sort: Sort, text: Option<String>) -> Self {
        self.cues.extend(text.map(|text| Cue { sort, text }));
        self
    }
}

#[derive(Clone, Debug)]
pub enum Control {
    Pause,
    Resume,
    Replace {
        user: UserId,
        with: Newcomer,
    },
    Correct(String),
    /// The silent player concedes.
    Claim,
    FreeSeat,
    Leave,
    ExportPosition,
}

impl From<Spoken> for Request {
    fn from(spoken: Spoken) -> Self {
        Self::Command(spoken)
    }
}

impl From<Control> for Request {
    fn from(control: Control) -> Self {
        Self::Manage { options: OptionChanges::default(), control: Some(control) }
    }
}

/// A request that has been committed.
pub struct Accepted {
    /// As the request left it.
    pub table: Table,
    pub response: Response,
    /// Where its facts wait in the outbox.
    pub letter: Option<LetterId>,
}

/// For the actor alone.
#[derive(Debug)]
pub enum Response {
    /// The facts tell the rest.
    Done(Done),
    Question(Asking),
    /// It is done, and the actor's next question is for their eyes only.
    NextSecret(Asking),
    /// The words fit all these offers.
    Which {
        seat: Seat,
        offers: Picks,
    },
    /// The actor has asked to confirm a pick that rolls or ends the turn.
    Confirm {
        prompt: PromptId,
        code: String,
        choice: String,
    },
    /// Newer rules have taken the pick away, and the question is asked again.
    ChoicesChanged,
    /// Newer rules ask another question, so the request was not done.
    QuestionChanged,
    /// A command was done as far as this cue.
    CueRefused(Refusal),
    FastPlay,
    Hint {
        prompt: PromptId,
        picks: Picks,
        choice: String,
        reason: String,
        warning: Option<String>,
    },
    Snoozed,
    NeedsConsent {
        at_entry: u32,
    },
    VoteNoted,
    ConfirmConcede,
    ConfirmEnd {
        needs_consent: bool,
    },
    Settings {
        description: String,
    },
    /// With the actor's question, if they have one.
    Board(Option<Asking>),
    Log {
        page: u32,
        pages: u32,
        entries: Vec<LogEntry>,
    },
    Details {
        entries: Vec<LogEntry>,
        /// The actor's, if they wanted their moves and may make one.
        seat: Option<Seat>,
    },
    Position(String),
}

#[derive(Debug)]
pub enum Done {
    Answered(String),
    Drafted,
    Acted(&'static str),
    OrderSet,
    Seated,
    KitChanged,
    ComputerSeated,
    Left,
    Conceded,
    Proposed,
    Objected,
    Closed,
    Other,
}
