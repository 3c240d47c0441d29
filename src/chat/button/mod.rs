//! What every button, list and form means. An id carries all that is needed, so it outlives the process.
//!
//! Ids are on messages already posted, so their forms never change.

mod part;
mod roster;
mod table;

use std::fmt::{self, Display};

use strum::{Display, EnumString};

use super::adventure_taps::AdventureTap;
use super::force_taps::{ArmyTap, ForceTool, MeetTap, place_code, place_coded};
use super::learn_taps::LearnTap;
use crate::dragon_dice::Edition;
use crate::dragon_dice::aid::Rolling;
use crate::dungeon_dice::set::Type;
use crate::library::{ArmyAt, Challenge, Scope};
use crate::store::{BelongingId, LeagueId, TableId};
use part::read;
pub use roster::{EditorTap, RosterTap, RosterTool};
pub use table::{PlainTap, PromptTap, Tap};

const LIST: &str = "list";

#[derive(Clone, Debug, PartialEq)]
pub enum ButtonId {
    Table(TableId, Tap),
    /// A kept request again, for this sort of roll. With a rule set and a seed, it counts the same faces again.
    Roll {
        request: BelongingId,
        rolling: Rolling,
        recount: Option<(Edition, u64)>,
    },
    /// The argument is the tool's own business.
    Force(ArmyAt, ForceTool, String),
    /// A list has no code.
    Clash {
        clash: BelongingId,
        step: u32,
        code: Option<String>,
    },
    Meet(Challenge, MeetTap),
    /// One of some kept requests. A list has no number.
    Mend {
        offers: BelongingId,
        number: Option<usize>,
    },
    /// An army's card of format 1. The version is the army's when the button was made.
    Army {
        army: BelongingId,
        version: u32,
        tap: ArmyTap,
    },
    Armies {
        list: usize,
    },
    /// With a switch, the same page in that rule set, and in the scene that is kept under that number.
    Look {
        key: String,
        switch: Option<(Edition, BelongingId)>,
    },
    Links {
        list: usize,
    },
    Roster(BelongingId, RosterTap),
    NewRoster,
    /// Saves a copy of the starter with this name.
    Starter(String),
    /// It opens the form, or saves it.
    Collection {
        saves: bool,
    },
    /// The count is the pool's when the list was made.
    Pool {
        pool: BelongingId,
        kind: Type,
        count: usize,
        tap: PoolTap,
    },
    Orders(Scope, OrdersTap),
    Data(DataTap),
    Help(HelpTopic),
    Review(TableId, ReviewTap),
    /// A button that opens the list, and the list.
    Squad(TableId),
    League(LeagueId, LeagueTap),
    /// Whether the presser wants one.
    Rating(bool),
    Learn(LearnTap),
    /// For the adventure in the channel where it is pressed.
    Adventure(AdventureTap),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum LeagueTap {
    Join,
    /// A list of forces to join with.
    Force,
    Leave,
    /// Leaves in the middle of a season.
    Quit,
    Start,
    /// The presser's own division, or the one that is picked from a list.
    Games,
    Divisions,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewTap {
    Open,
    /// The turning point in this turn.
    Turn(u32),
    /// The presser's own, by rank.
    Choices(usize),
    Report,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PoolTap {
    Type,
    Add { list: usize },
    Remove,
    Starter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum OrdersTap {
    Show,
    Fast,
    Clear,
    Set,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum HelpTopic {
    Start,
    Play,
    Table,
    Rules,
    More,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataTap {
    AskToDelete,
    Delete,
    Discard(BelongingId),
}

impl Display for ButtonId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(table, tap) => write!(out, "t:{table}:{tap}"),
            Self::Roll { request, rolling, recount: None } => write!(out, "roll:{request}:{rolling}"),
            Self::Roll { request, rolling, recount: Some((edition, seed)) } => {
                write!(out, "roll:{request}:{rolling}:{edition}:{seed:x}")
            }
            Self::Army { army, version, tap } => write!(out, "army:{army}:{version}:{tap}"),
            Self::Force(at, tool, argument) => {
                write!(out, "force:{}:{}:{}:{tool}:{argument}", at.force, at.version, place_code(at.place))
            }
            Self::Clash { clash, step, code } => {
                write!(out, "clash:{clash}:{step}:{}", code.as_deref().unwrap_or(LIST))
            }
            Self::Meet(Challenge { owner, request, rolling, edition, seed, army }, tap) => {
                write!(out, "meet:{owner}:{request}:{rolling}:{edition}:{seed:x}:{army}:{tap}")
            }
            Self::Mend { offers, number: Some(number) } => write!(out, "mend:{offers}:{number}"),
            Self::Mend { offers, number: None } => write!(out, "mend:{offers}:{LIST}"),
            Self::Armies { list } => write!(out, "army:any:{list}:show"),
            Self::Look { key, switch: None } => write!(out, "look:{key}"),
            Self::Look { key, switch: Some((edition, scene)) } => write!(out, "look:{key}:{edition}:{scene}"),
            Self::Links { list } => write!(out, "look:list{list}"),
            Self::Roster(roster, tap) => write!(out, "roster:{roster}:{tap}"),
            Self::NewRoster => write!(out, "roster:new:save"),
            Self::Starter(name) => write!(out, "starter:{name}"),
            Self::Collection { saves } => write!(out, "collection:{saves}"),
            Self::Pool { pool, kind, count, tap } => write!(out, "pool:{pool}:{kind}:{count}:{tap}"),
            Self::Orders(scope, tap) => write!(out, "orders:{scope}:{tap}"),
            Self::Review(table, ReviewTap::Open) => write!(out, "review:{table}:open"),
            Self::Review(table, ReviewTap::Turn(turn)) => write!(out, "review:{table}:turn:{turn}"),
            Self::Review(table, ReviewTap::Choices(rank)) => write!(out, "review:{table}:choices:{rank}"),
            Self::Review(table, ReviewTap::Report) => write!(out, "review:{table}:report"),
            Self::Squad(table) => write!(out, "squad:{table}"),
            Self::League(league, tap) => write!(out, "league:{league}:{tap}"),
            Self::Rating(wants) => write!(out, "rating:{wants}"),
            Self::Learn(tap) => write!(out, "learn:{tap}"),
            Self::Adventure(tap) => write!(out, "flagon:{tap}"),
            Self::Help(topic) => write!(out, "help:{topic}"),
            Self::Data(DataTap::AskToDelete) => write!(out, "data:ask"),
            Self::Data(DataTap::Delete) => write!(out, "data:delete"),
            Self::Data(DataTap::Discard(kept)) => write!(out, "data:discard:{kept}"),
        }
    }
}

impl ButtonId {
    pub fn parse(id: &str) -> Option<Self> {
        Some(match id.split(':').collect::<Vec<_>>()[..] {
            ["t", table, number, code] => Self::Table(read(table)?, Tap::parse(read(number)?, code)?),
            ["roll", request, rolling] => {
                Self::Roll { request: read(request)?, rolling: read(rolling)?, recount: None }
            }
            ["roll", request, rolling, edition, seed] => {
                let recount = Some((read(edition)?, u64::from_str_radix(seed, 16).ok()?));
                Self::Roll { request: read(request)?, rolling: read(rolling)?, recount }
            }
            ["force", force, version, place, tool, argument] => {
                let at = ArmyAt { force: read(force)?, version: read(version)?, place: place_coded(place) };
                Self::Force(at, read(tool)?, argument.to_owned())
            }
            ["clash", clash, step, code] => {
                Self::Clash { clash: read(clash)?, step: read(step)?, code: (code != LIST).then(|| code.to_owned()) }
            }
            ["meet", owner, request, rolling, edition, seed, army, tap] => {
                let (owner, request, seed) = (read(owner)?, read(request)?, u64::from_str_radix(seed, 16).ok()?);
                Self::Meet(
                    Challenge {
                        owner,
                        request,
                        rolling: read(rolling)?,
                        edition: read(edition)?,
                        seed,
                        army: read(army)?,
                    },
                    read(tap)?,
                )
            }
            ["mend", offers, number] => Self::Mend { offers: read(offers)?, number: read(number) },
            ["army", "any", list, "show"] => Self::Armies { list: read(list)? },
            ["army", army, version, ref tap @ ..] => {
                Self::Army { army: read(army)?, version: read(version)?, tap: ArmyTap::parse(tap)? }
            }
            ["look", key] => match key.strip_prefix("list") {
                Some(list) => Self::Links { list: read(list)? },
                None => Self::Look { key: key.to_owned(), switch: None },
            },
            ["look", key, edition, scene] => {
                Self::Look { key: key.to_owned(), switch: Some((read(edition)?, read(scene)?)) }
            }
            ["roster", "new", "save"] => Self::NewRoster,
            ["review", table, "open"] => Self::Review(TableId(read(table)?), ReviewTap::Open),
            ["review", table, "turn", turn] => Self::Review(TableId(read(table)?), ReviewTap::Turn(read(turn)?)),
            ["review", table, "choices", rank] => Self::Review(TableId(read(table)?), ReviewTap::Choices(read(rank)?)),
            ["review", table, "report"] => Self::Review(TableId(read(table)?), ReviewTap::Report),
            ["squad", table] => Self::Squad(read(table)?),
            ["league", league, tap] => Self::League(read(league)?, read(tap)?),
            ["rating", wants] => Self::Rating(read(wants)?),
            ["learn", ref tap @ ..] => Self::Learn(LearnTap::parse(tap)?),
            ["flagon", ref tap @ ..] => Self::Adventure(AdventureTap::parse(tap)?),
            ["starter", name] => Self::Starter(name.to_owned()),
            ["collection", saves] => Self::Collection { saves: read(saves)? },
            ["roster", roster, ref tap @ ..] => Self::Roster(read(roster)?, RosterTap::parse(tap)?),
            ["pool", pool, kind, count, ref tap @ ..] => {
                Self::Pool { pool: read(pool)?, kind: read(kind)?, count: read(count)?, tap: PoolTap::parse(tap)? }
            }
            ["orders", scope, tap] => Self::Orders(read(scope)?, read(tap)?),
            ["help", topic] => Self::Help(read(topic)?),
            ["data", "ask"] => Self::Data(DataTap::AskToDelete),
            ["data", "delete"] => Self::Data(DataTap::Delete),
            ["data", "discard", kept] => Self::Data(DataTap::Discard(read(kept)?)),
            _ => return None,
        })
    }
}

impl Display for PoolTap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type => write!(out, "type"),
            Self::Add { list } => write!(out, "add:{list}"),
            Self::Remove => write!(out, "remove"),
            Self::Starter => write!(out, "starter"),
        }
    }
}

impl PoolTap {
    fn parse(parts: &[&str]) -> Option<Self> {
        match *parts {
            ["type"] => Some(Self::Type),
            ["add", list] => Some(Self::Add { list: read(list)? }),
            ["remove"] => Some(Self::Remove),
            ["starter"] => Some(Self::Starter),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_id_that_format_1_posted_is_read_and_written_as_it_was() {
        let screens: serde_json::Value =
            serde_json::from_str(include_str!("../../../tests/stored/format-1/screens.json")).unwrap();
        let items = |value: &serde_json::Value| value.as_array().cloned().unwrap_or_default();
        let rows = items(&screens["messages"]).into_iter().flat_map(|message| items(&message["components"]));
        let ids: Vec<_> =
            rows.flat_map(|row| items(&row["components"])).map(|item| item["custom_id"].clone()).collect();
        assert!(ids.len() > 100);
        let unrecorded = ["army:3:4:send:7:0", "army:3:4:swap:1", "roster:new:save", "roster:2:edit::0:3:shelf"];
        for id in ids.iter().map(|id| id.as_str().unwrap()).chain(unrecorded) {
            // The builder's ids have gained a size, whose dice it offers, and the die in hand.
            let today = id.replace(":edit:", ":build:24:0::");
            let is_builders = id.starts_with("roster:");
            assert_eq!(
                ButtonId::parse(id).map(|parsed| parsed.to_string()).as_deref(),
                Some(if is_builders { &today } else { id })
            );
        }
    }
}
