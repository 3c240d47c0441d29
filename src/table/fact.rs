//! What the channel must hear of. Facts wait in the outbox, so this is a file format.

use serde::{Deserialize, Serialize};

use super::deed::{Change, TableDeed};
use crate::game::stored::{self, Upgrades};
use crate::game::{Beat, Fault, RollArt, Seat, Sort};
use crate::store::{PromptId, UserId};

const UPGRADES: Upgrades = [stored::UNCHANGED];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// With the short story of it, and its rolls if the table has them drawn.
    Done {
        entry: u32,
        deed: TableDeed,
        beats: Vec<Beat>,
        rolls: Vec<RollArt>,
    },
    /// The seat's player did all this by a tap, and so is looking at their question.
    ByTap(Seat),
    /// The computer is still to answer, and will make a request of its own.
    MoreToCome,
    /// A turn has begun, or the position was corrected.
    NewPosition,
    /// A question needs the picture beside it.
    Preview,
    /// These players were not there when the game ended, and may be pinged now.
    EndedWithout(Vec<UserId>),
    TimeUp(Seat),
    /// The game will be judged at this time, unless it ends first.
    LastCall(i64),
    /// Newer rules ask something else than was asked before.
    QuestionChanged,
    Asked(Asking),
    Nudged(Nudge),
    SeatsFree(PromptId),
    VoteCalled {
        prompt: PromptId,
        name: String,
        change: Change,
        voters: Vec<UserId>,
    },
    /// Nothing more can be done with it.
    Spent(PromptId),
}

/// A seat's open question, with what its player's profile adds to it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Asking {
    pub seat: Seat,
    pub notifies: bool,
    /// The player is the one who has just acted.
    pub is_present: bool,
    /// Why the player's standing order was not followed.
    pub withheld: Option<String>,
    /// The player has not met this sort of question before.
    pub lesson: Option<Sort>,
    /// What has happened since the player last acted.
    pub missed: Vec<String>,
    pub is_profile_unreadable: bool,
    /// The player has yet to hear that their stored fast play was converted.
    #[serde(default)]
    pub has_fast_play_changed: bool,
}

/// A ping that was held back, or a reminder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Nudge {
    pub seat: Seat,
    pub reminder: Option<Reminder>,
    pub missed: Vec<String>,
    /// The player wants it in private.
    pub is_direct: bool,
    /// The channel may have been idle since the question, long enough to be put away.
    pub is_late: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Reminder {
    pub waited: i64,
    pub until_deadline: Option<i64>,
    /// None if there is nobody to claim.
    pub until_claim: Option<i64>,
    pub is_of_new_deadline: bool,
}

#[derive(Serialize, Deserialize)]
struct Told<Facts> {
    facts: Facts,
}

impl Fact {
    pub(super) fn write_all(facts: &[Self]) -> Result<String, Fault> {
        stored::write(&Told { facts })
    }

    pub(super) fn read_all(text: &str) -> Result<Vec<Self>, Fault> {
        stored::read(text, &UPGRADES).map(|body: Told<Vec<Self>>| body.facts)
    }
}
