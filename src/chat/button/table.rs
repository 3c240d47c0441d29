//! The buttons of a table.

use std::fmt::{self, Display};

use strum::{Display, EnumString};

use super::part::read;
use crate::game::{Order, Setting};
use crate::store::PromptId;

#[derive(Clone, Debug, PartialEq)]
pub enum Tap {
    Plain(PlainTap),
    On(PromptId, PromptTap),
    Pick(PromptId, String),
    Confirm(PromptId, String),
    // A choice that several may have, on the one message that asks them all.
    Shared(String),
    Always(PromptId, Order, Setting),
    Rewind { at_entry: u32 },
    Log { page: u32 },
    // The button is 0, and the lists of subjects count from 1.
    Inspect { list: u32 },
    Details { first: u32, last: u32 },
    // The details, and the moves that the presser's buttons leave out.
    More { first: u32, last: u32 },
}

/// It means the same whenever it is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum PlainTap {
    Join,
    Computer,
    Leave,
    Fast,
    Open,
    Concede,
    Export,
    Scenario,
    Pause,
    Resume,
    AskEnd,
    End,
    Rematch,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum PromptTap {
    List,
    Undo,
    Hint,
    /// What the hint said.
    Follow,
    Snooze,
    Agree,
    Object,
}

impl Display for Tap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(tap) => write!(out, "0:{tap}"),
            Self::On(prompt, tap) => write!(out, "{prompt}:{tap}"),
            Self::Pick(prompt, code) => write!(out, "{prompt}:{code}"),
            Self::Confirm(prompt, code) => write!(out, "{prompt}:sure.{code}"),
            Self::Shared(code) => write!(out, "0:shared.{code}"),
            Self::Always(prompt, order, setting) => write!(out, "{prompt}:always.{order}.{setting}"),
            Self::Rewind { at_entry } => write!(out, "{at_entry}:rewind"),
            Self::Log { page } => write!(out, "{page}:log"),
            Self::Inspect { list } => write!(out, "{list}:inspect"),
            Self::Details { first, last } => write!(out, "{first}:details.{last}"),
            Self::More { first, last } => write!(out, "{first}:more.{last}"),
        }
    }
}

impl Tap {
    pub(super) fn parse(number: u32, code: &str) -> Option<Self> {
        let prompt = PromptId(number);
        Some(match (read(code), read(code), &code.split('.').collect::<Vec<_>>()[..]) {
            (Some(tap), ..) => Self::Plain(tap),
            (_, Some(tap), _) => Self::On(prompt, tap),
            (.., ["rewind"]) => Self::Rewind { at_entry: number },
            (.., ["log"]) => Self::Log { page: number },
            (.., ["inspect"]) => Self::Inspect { list: number },
            (.., ["details", last]) => Self::Details { first: number, last: read(last)? },
            (.., ["more", last]) => Self::More { first: number, last: read(last)? },
            (.., ["sure", code]) => Self::Confirm(prompt, (*code).to_owned()),
            (.., ["shared", code]) => Self::Shared((*code).to_owned()),
            (.., ["always", order, setting]) => Self::Always(prompt, read(order)?, read(setting)?),
            _ => Self::Pick(prompt, code.to_owned()),
        })
    }
}
