//! What the buttons of `/learn` mean. Their forms never change.

use std::fmt::{self, Display};

use crate::dragon_dice::learn::{Bookmark, PuzzleId, PuzzleKind};

const LIST: &str = "list";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LearnTap {
    /// Where the player stopped.
    Resume,
    Show(Bookmark),
    ReadOn(Bookmark),
    /// A list has no code.
    Choose(Bookmark, Option<String>),
    Contents,
    /// The list of chapters.
    Chapter,
    Practice,
    Puzzles,
    Puzzle(PuzzleKind),
    Solve(PuzzleId, usize),
}

impl Display for LearnTap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Resume => write!(out, "resume"),
            Self::Show(at) => write!(out, "{}:{}:show", at.chapter, at.screen),
            Self::ReadOn(at) => write!(out, "{}:{}:on", at.chapter, at.screen),
            Self::Choose(at, code) => write!(out, "{}:{}:{}", at.chapter, at.screen, code.as_deref().unwrap_or(LIST)),
            Self::Contents => write!(out, "contents"),
            Self::Chapter => write!(out, "chapter"),
            Self::Practice => write!(out, "practice"),
            Self::Puzzles => write!(out, "puzzles"),
            Self::Puzzle(kind) => write!(out, "puzzle:{kind}"),
            Self::Solve(PuzzleId { kind, level, edition, seed }, given) => {
                write!(out, "puzzle:{kind}:{level}:{edition}:{seed:x}:{given}")
            }
        }
    }
}

impl LearnTap {
    pub(super) fn parse(parts: &[&str]) -> Option<Self> {
        Some(match *parts {
            ["resume"] => Self::Resume,
            ["contents"] => Self::Contents,
            ["chapter"] => Self::Chapter,
            ["practice"] => Self::Practice,
            ["puzzles"] => Self::Puzzles,
            ["puzzle", kind] => Self::Puzzle(kind.parse().ok()?),
            ["puzzle", kind, level, edition, seed, given] => {
                let (kind, level, edition) = (kind.parse().ok()?, level.parse().ok()?, edition.parse().ok()?);
                let seed = u64::from_str_radix(seed, 16).ok()?;
                Self::Solve(PuzzleId { kind, level, edition, seed }, given.parse().ok()?)
            }
            [chapter, screen, code] => {
                let at = Bookmark { chapter: chapter.parse().ok()?, screen: screen.parse().ok()? };
                match code {
                    "show" => Self::Show(at),
                    "on" => Self::ReadOn(at),
                    LIST => Self::Choose(at, None),
                    _ => Self::Choose(at, Some(code.to_owned())),
                }
            }
            _ => return None,
        })
    }
}
