//! The buttons of a roster and its builder.

use std::fmt::{self, Display};

use strum::{Display, EnumString};

use super::part::read;
use crate::dragon_dice::catalog::first_name;
use crate::dragon_dice::names;
use crate::dragon_dice::roster::{SIZES, USUAL_SIZE};
use crate::dragon_dice::rules::Role;
use crate::library::Cursor;

#[derive(Clone, Debug, PartialEq)]
pub enum RosterTap {
    Tool(RosterTool),
    Editor(Cursor, EditorTap),
    /// A line that could not be read, by its mark, and which offer to take for it. With none, it is dropped.
    Mend {
        mark: u32,
        offer: Option<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum RosterTool {
    Show,
    Edit,
    Text,
    Save,
    Share,
    Switch,
    Delete,
    Keep,
    Play,
    Tonight,
    Export,
    Compare,
    /// A list of the player's other rosters.
    Against,
    AgainstStarter,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EditorTap {
    Box,
    Page,
    Army,
    Pick,
    /// Of the thing with this name.
    Count(String),
    Back,
    /// A list of what the force has.
    Hold,
    /// Of the thing in hand.
    Copies(usize),
    NextArmy,
    NextSize,
    Owned,
    Finish,
}

impl Display for RosterTap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Cursor { open_box, page, army, size, only_owned, in_hand }, tap) = match self {
            Self::Tool(tool) => return write!(out, "{tool}"),
            Self::Mend { mark, offer: Some(offer) } => return write!(out, "mend:{mark}:{offer}"),
            Self::Mend { mark, offer: None } => return write!(out, "drop:{mark}"),
            Self::Editor(cursor, tap) => (cursor, tap),
        };
        let (army, in_hand) =
            (army.map_or(Role::ALL.len(), |role| role as usize), in_hand.map_or("", |thing| first_name(thing.key())));
        write!(out, "build:{size}:{}:{in_hand}:{open_box}:{page}:{army}:", u8::from(*only_owned))?;
        match tap {
            EditorTap::Box => write!(out, "shelf"),
            EditorTap::Page => write!(out, "page"),
            EditorTap::Army => write!(out, "army"),
            EditorTap::Pick => write!(out, "pick"),
            EditorTap::Count(name) => write!(out, "count:{name}"),
            EditorTap::Back => write!(out, "back"),
            EditorTap::Hold => write!(out, "hold"),
            EditorTap::Copies(count) => write!(out, "to:{count}"),
            EditorTap::NextArmy => write!(out, "next"),
            EditorTap::NextSize => write!(out, "size"),
            EditorTap::Owned => write!(out, "owned"),
            EditorTap::Finish => write!(out, "finish"),
        }
    }
}

impl RosterTap {
    pub(super) fn parse(parts: &[&str]) -> Option<Self> {
        let (size, only_owned, in_hand, rest) = match *parts {
            [tool] => return read(tool).map(Self::Tool),
            ["mend", mark, offer] => return Some(Self::Mend { mark: read(mark)?, offer: Some(read(offer)?) }),
            ["drop", mark] => return Some(Self::Mend { mark: read(mark)?, offer: None }),
            // As format 1 wrote it.
            ["edit", ref rest @ ..] => (USUAL_SIZE, false, None, rest),
            ["build", size, owned, in_hand, ref rest @ ..] => {
                (read(size).filter(|size| SIZES.contains(size))?, owned == "1", names::exactly(in_hand), rest)
            }
            _ => return None,
        };
        let [open_box, page, army, ref tap @ ..] = *rest else { return None };
        let tap = match *tap {
            ["shelf"] => EditorTap::Box,
            ["page"] => EditorTap::Page,
            ["army"] => EditorTap::Army,
            ["pick"] => EditorTap::Pick,
            ["count", name] => EditorTap::Count(name.to_owned()),
            ["back"] => EditorTap::Back,
            ["hold"] => EditorTap::Hold,
            ["to", count] => EditorTap::Copies(read(count)?),
            ["next"] => EditorTap::NextArmy,
            ["size"] => EditorTap::NextSize,
            ["owned"] => EditorTap::Owned,
            ["finish"] => EditorTap::Finish,
            _ => return None,
        };
        let army = Role::ALL.get(read::<usize>(army)?).copied();
        Some(Self::Editor(
            Cursor { open_box: open_box.to_owned(), page: read(page)?, army, size, only_owned, in_hand },
            tap,
        ))
    }
}
