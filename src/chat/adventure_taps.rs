//! What the buttons of Flagon Dice mean, apart from a question's. Their forms never change.

use std::fmt::{self, Display};

use sha2::{Digest, Sha256};
use strum::{Display, EnumString};

use crate::flagon_dice::book::Skill;
use crate::store::BelongingId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AdventureTap {
    Plain(AdventureTool),
    /// With a name's mark.
    On(String, CreatureTool),
    /// The form for one of a creature's numbers, by its place among them.
    Number(String, usize),
    Check(CheckDraft, CheckTool),
    /// A planned fight, and the page of the bestiary that is showing.
    Plan(BelongingId, usize, PlanTool),
    /// It opens the form for an enemy, with what was typed before. Then it saves it, and goes back to any plan.
    EnemyForm {
        typed: Option<BelongingId>,
        plan: Option<BelongingId>,
    },
    SaveEnemy {
        plan: Option<BelongingId>,
    },
    /// One of the lists of the book.
    Book(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum AdventureTool {
    Panel,
    /// A list of the creatures.
    Creatures,
    Plan,
    Rest,
    Stop,
    BotRuns,
    MasterRuns,
    RollChecks,
    CallOff,
    Classes,
    /// A list of the classes.
    TakeClass,
    Character,
    /// A list of what can be used between fights.
    Abilities,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum CreatureTool {
    /// A list of its numbers.
    Numbers,
    /// A list of items.
    Give,
    AskPlace,
    Place,
    /// The mark is an ability's, and this is the list of its targets.
    UseOn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckDraft {
    /// A name's mark, or one of the two words for the party.
    pub who: String,
    pub skill: Skill,
}

/// In a list, it parts the mark of an ability from that of its target.
pub const ON: char = '>';
pub const ANY_ONE: &str = "any";
pub const EACH: &str = "each";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckTool {
    Show,
    Who,
    Skill,
    Call { difficulty: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum PlanTool {
    Add,
    Remove,
    Map,
    Page,
    First,
    Start,
}

/// A name can be too long for an id, and a creature's place can change.
pub fn mark(name: &str) -> String {
    hex::encode(&Sha256::digest(name)[..4])
}

impl Display for AdventureTap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |id: &Option<BelongingId>| id.map(|id| id.to_string()).unwrap_or_default();
        match self {
            Self::Plain(tool) => write!(out, "{tool}"),
            Self::On(mark, tool) => write!(out, "on:{mark}:{tool}"),
            Self::Number(mark, at) => write!(out, "number:{mark}:{at}"),
            Self::Check(CheckDraft { who, skill }, tool) => {
                write!(out, "check:{who}:{skill}:")?;
                match tool {
                    CheckTool::Show => write!(out, "show"),
                    CheckTool::Who => write!(out, "who"),
                    CheckTool::Skill => write!(out, "skill"),
                    CheckTool::Call { difficulty } => write!(out, "{difficulty}"),
                }
            }
            Self::Plan(plan, page, tool) => write!(out, "plan:{plan}:{page}:{tool}"),
            Self::EnemyForm { typed, plan } => write!(out, "enemy:{}:{}", number(typed), number(plan)),
            Self::SaveEnemy { plan } => write!(out, "save:{}", number(plan)),
            Self::Book(list) => write!(out, "book:{list}"),
        }
    }
}

impl AdventureTap {
    pub(super) fn parse(parts: &[&str]) -> Option<Self> {
        Some(match *parts {
            [tool] => Self::Plain(tool.parse().ok()?),
            ["on", mark, tool] => Self::On(mark.to_owned(), tool.parse().ok()?),
            ["number", mark, at] => Self::Number(mark.to_owned(), at.parse().ok()?),
            ["check", who, skill, tool] => {
                let tool = match tool {
                    "show" => CheckTool::Show,
                    "who" => CheckTool::Who,
                    "skill" => CheckTool::Skill,
                    _ => CheckTool::Call { difficulty: tool.parse().ok()? },
                };
                Self::Check(CheckDraft { who: who.to_owned(), skill: skill.parse().ok()? }, tool)
            }
            ["plan", plan, page, tool] => Self::Plan(plan.parse().ok()?, page.parse().ok()?, tool.parse().ok()?),
            ["enemy", typed, plan] => Self::EnemyForm { typed: typed.parse().ok(), plan: plan.parse().ok() },
            ["save", plan] => Self::SaveEnemy { plan: plan.parse().ok() },
            ["book", list] => Self::Book(list.parse().ok()?),
            _ => return None,
        })
    }
}
