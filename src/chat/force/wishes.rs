//! What a tap on a card asks for.

use crate::chat::button::ButtonId;
use crate::chat::force_taps::{ArmyList, ArmyTap, ArmyTool, ForceTool, place_code, place_coded};
use crate::chat::message::{Button, Look};
use crate::dragon_dice::Source;
use crate::dragon_dice::aid::{ForceChange, Rolling};
use crate::dragon_dice::rules::{PieceId, Place};
use crate::library::{ArmyAt, Arrangement, ForceCard, PadTap};
use crate::store::BelongingId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForceScreen {
    Card,
    Damage,
    Tally,
    Promote,
    Recruit,
    Bury,
    Move,
    MoveTo(Place),
    SendTo(BelongingId),
    Terrain,
    Spells,
    Summon,
    More,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ForceWish {
    Show(ArmyAt, ForceScreen),
    Tonights,
    Roll(Rolling),
    Pad(Rolling, PadTap),
    PostPad(Rolling),
    /// With the screen to go on to.
    Change(ForceChange, ForceScreen),
    Arrange(Arrangement),
    Undo(BelongingId),
    /// With starters of this size.
    ChooseStart(u16),
    Start(String),
    OpenForm,
    StartTyped(Vec<String>),
}

pub(super) fn id(card: &ForceCard, tool: ForceTool, argument: impl std::fmt::Display) -> ButtonId {
    ButtonId::Force(card.at(card.place), tool, argument.to_string())
}

/// The lists of one message differ in their numbers. What is ticked in one is the rest of its argument.
pub(super) fn list_id(at: ArmyAt, tool: ForceTool, argument: &str, number: usize) -> ButtonId {
    ButtonId::Force(at, tool, format!("{argument}~{number}"))
}

pub(super) fn tool(card: &ForceCard, tool: ForceTool, label: &str) -> Button {
    Button::new(&id(card, tool, ""), label, Look::Quiet)
}

pub(super) fn army_value(at: ArmyAt) -> String {
    format!("{} {}", at.force, place_code(at.place))
}

pub fn army_picked(value: &str) -> Option<ArmyAt> {
    let (force, place) = value.split_once(' ')?;
    Some(ArmyAt { force: force.parse().ok()?, version: 0, place: place_coded(place) })
}

/// A row of the catalog.
fn keyed<T: serde::de::DeserializeOwned>(key: &str) -> Option<T> {
    serde_json::from_value(key.into()).ok()
}

fn promotion(value: &str) -> Option<ForceChange> {
    let (from, to) = value.split_once(' ')?;
    Some(ForceChange::Promote { from: keyed(from)?, to: keyed(to)? })
}

fn of_spells(value: &str) -> Option<ForceChange> {
    let (verb, source) = value.split_once(' ')?;
    let source: Source = serde_json::from_str(source).ok()?;
    match verb {
        "cast" => Some(ForceChange::Cast(source)),
        "end" => Some(ForceChange::End(source)),
        "swap" => Some(ForceChange::SwapCaster(source)),
        _ => None,
    }
}

fn of_dragons(value: &str) -> Option<ForceChange> {
    match value.split(' ').collect::<Vec<_>>()[..] {
        ["enemy", die] => Some(ForceChange::SummonEnemys(keyed(die)?)),
        ["away", die] => Some(ForceChange::Dismiss(keyed(die)?)),
        [from, die] => Some(ForceChange::Summon(keyed(die)?, place_coded(from)?)),
        _ => None,
    }
}

fn of_pad(argument: &str, ticked: Option<&String>) -> Option<ForceWish> {
    let (rolling, key) = argument.split_once(' ').unwrap_or((argument, ticked.map_or("", String::as_str)));
    let rolling = rolling.parse().ok()?;
    Some(match key {
        "" => ForceWish::Pad(rolling, PadTap::Open),
        "back" => ForceWish::Pad(rolling, PadTap::TakeBack),
        "post" => ForceWish::PostPad(rolling),
        code => ForceWish::Pad(rolling, PadTap::Key(code.to_owned())),
    })
}

/// `values` holds what was ticked in a list, or typed in a form. None if it makes no sense.
pub fn wish(at: ArmyAt, tool: ForceTool, argument: &str, values: &[String]) -> Option<ForceWish> {
    let argument = argument.split('~').next()?;
    let value = values.first().map_or(argument, String::as_str);
    let pieces =
        || values.iter().map(|value| value.split(' ').next()?.parse().ok().map(PieceId)).collect::<Option<Vec<_>>>();
    let (show, change) = (|screen| ForceWish::Show(at, screen), |change| ForceWish::Change(change, ForceScreen::Card));
    Some(match (tool, value) {
        (ForceTool::Show, "") => show(ForceScreen::Card),
        (ForceTool::Show, place) => ForceWish::Show(ArmyAt { place: place_coded(place), ..at }, ForceScreen::Card),
        (ForceTool::Mine, _) => ForceWish::Tonights,
        (ForceTool::Open, id) => {
            ForceWish::Show(ArmyAt { force: id.parse().ok()?, ..ArmyAt::default() }, ForceScreen::Card)
        }
        (ForceTool::Roll, rolling) => ForceWish::Roll(rolling.parse().ok()?),
        (ForceTool::Pad, "") => show(ForceScreen::Tally),
        (ForceTool::Pad, _) => of_pad(argument, values.first())?,
        (ForceTool::Damage, "") => show(ForceScreen::Damage),
        (ForceTool::Damage, damage) => change(ForceChange::Damage(damage.parse().ok()?)),
        (ForceTool::Promote, "") => show(ForceScreen::Promote),
        (ForceTool::Promote, pair) => change(promotion(pair)?),
        (ForceTool::Recruit, "") => show(ForceScreen::Recruit),
        (ForceTool::Recruit, _) => change(ForceChange::Recruit(pieces()?)),
        (ForceTool::Bury, "") => show(ForceScreen::Bury),
        (ForceTool::Bury, _) => change(ForceChange::Bury(pieces()?)),
        (ForceTool::Move, "") => show(ForceScreen::Move),
        (ForceTool::Move, to) if values.is_empty() => show(ForceScreen::MoveTo(place_coded(to)?)),
        (ForceTool::Move, _) => change(ForceChange::Move(pieces()?, place_coded(argument)?)),
        (ForceTool::Send, to) if argument.is_empty() => show(ForceScreen::SendTo(to.parse().ok()?)),
        (ForceTool::Send, _) => {
            let dice = values.iter().map(|value| keyed(value.split_once(' ')?.1)).collect::<Option<_>>()?;
            ForceWish::Arrange(Arrangement::Send(dice, argument.parse().ok()?))
        }
        (ForceTool::Terrain, "") => show(ForceScreen::Terrain),
        (ForceTool::Terrain, die) => ForceWish::Change(ForceChange::NameTerrain(keyed(die)?), ForceScreen::Terrain),
        (ForceTool::Face, face) => change(ForceChange::Turn(face.parse().ok()?)),
        (ForceTool::Capture, "") => change(ForceChange::Capture),
        (ForceTool::Capture, _) => change(ForceChange::Turn(7)),
        (ForceTool::Spells, "") => show(ForceScreen::Spells),
        (ForceTool::Spells, spell) => ForceWish::Change(of_spells(spell)?, ForceScreen::Spells),
        (ForceTool::Summon, "") => show(ForceScreen::Summon),
        (ForceTool::Summon, dragon) => change(of_dragons(dragon)?),
        (ForceTool::Turn, _) => change(ForceChange::BeginTurn),
        (ForceTool::EnemysTurn, _) => change(ForceChange::BeginEnemysTurn),
        (ForceTool::Undo, entry) => ForceWish::Undo(entry.parse().ok()?),
        (ForceTool::More, _) => show(ForceScreen::More),
        (ForceTool::Start, size) if values.is_empty() => ForceWish::ChooseStart(size.parse().ok()?),
        (ForceTool::Start, name) => ForceWish::Start(name.to_owned()),
        (ForceTool::Type, _) if argument.is_empty() => ForceWish::OpenForm,
        (ForceTool::Type, _) => ForceWish::StartTyped(values.to_vec()),
        (ForceTool::Join, _) => ForceWish::Arrange(Arrangement::JoinForce),
        (ForceTool::Apart, _) => ForceWish::Arrange(Arrangement::SetApart),
        (ForceTool::AddTerrain, _) => ForceWish::Arrange(Arrangement::AddTerrain),
        (ForceTool::LeaveRival, _) => ForceWish::Arrange(Arrangement::LeaveRival),
    })
}

pub fn wish_of_format_1(at: ArmyAt, tap: ArmyTap, value: &str) -> Option<ForceWish> {
    let (show, change) = (|screen| ForceWish::Show(at, screen), |change| ForceWish::Change(change, ForceScreen::Card));
    Some(match tap {
        ArmyTap::Roll(rolling) => ForceWish::Roll(rolling),
        ArmyTap::Tool(ArmyTool::Show) => show(ForceScreen::Card),
        ArmyTap::Tool(ArmyTool::Damage) => show(ForceScreen::Damage),
        ArmyTap::Tool(ArmyTool::Restore) => show(ForceScreen::Recruit),
        ArmyTap::Tool(ArmyTool::Promote) => show(ForceScreen::Promote),
        ArmyTap::Tool(ArmyTool::Move) => show(ForceScreen::Move),
        ArmyTap::Tool(ArmyTool::Capture) => change(ForceChange::ToggleCapture),
        ArmyTap::List(ArmyList::Wound, _) => change(ForceChange::Damage(value.parse().ok()?)),
        ArmyTap::List(ArmyList::Kill { health }, _) => {
            change(ForceChange::Lose { die: keyed(value)?, of_health: health })
        }
        ArmyTap::List(ArmyList::Revive, _) => change(ForceChange::Revive(keyed(value)?)),
        ArmyTap::List(ArmyList::Swap, _) => change(promotion(value)?),
        ArmyTap::List(ArmyList::To, _) => show(ForceScreen::SendTo(value.parse().ok()?)),
        ArmyTap::List(ArmyList::Send { to }, _) => ForceWish::Arrange(Arrangement::Send(vec![keyed(value)?], to)),
    })
}
