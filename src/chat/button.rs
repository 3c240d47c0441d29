//! What every button, list and form means. An id carries all that is needed, so it outlives the process.
//!
//! Ids are on messages already posted, so their forms never change.

use std::fmt::{self, Display};

use strum::{Display, EnumString};

use super::adventure_taps::AdventureTap;
use super::force_taps::{ArmyTap, ForceTool, MeetTap, place_code, place_coded};
use super::learn_taps::LearnTap;
use crate::dragon_dice::Edition;
use crate::dragon_dice::aid::Rolling;
use crate::dragon_dice::catalog::first_name;
use crate::dragon_dice::names;
use crate::dragon_dice::roster::{SIZES, USUAL_SIZE};
use crate::dragon_dice::rules::Role;
use crate::dungeon_dice::set::Type;
use crate::game::{Order, Setting};
use crate::library::{ArmyAt, Challenge, Cursor, Scope};
use crate::store::{BelongingId, LeagueId, PromptId, TableId};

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

#[derive(Clone, Debug, PartialEq)]
pub enum Tap {
    Plain(PlainTap),
    On(PromptId, PromptTap),
    Pick(PromptId, String),
    Confirm(PromptId, String),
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

fn read<T: std::str::FromStr>(part: &str) -> Option<T> {
    part.parse().ok()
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

impl Display for Tap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(tap) => write!(out, "0:{tap}"),
            Self::On(prompt, tap) => write!(out, "{prompt}:{tap}"),
            Self::Pick(prompt, code) => write!(out, "{prompt}:{code}"),
            Self::Confirm(prompt, code) => write!(out, "{prompt}:sure.{code}"),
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
    fn parse(number: u32, code: &str) -> Option<Self> {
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
            (.., ["always", order, setting]) => Self::Always(prompt, read(order)?, read(setting)?),
            _ => Self::Pick(prompt, code.to_owned()),
        })
    }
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
    fn parse(parts: &[&str]) -> Option<Self> {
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
            serde_json::from_str(include_str!("../../tests/stored/format-1/screens.json")).unwrap();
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
