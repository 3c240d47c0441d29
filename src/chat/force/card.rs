//! The card: the whole force drawn, and one army of it in hand.

use itertools::Itertools;

use super::wishes::{id, list_id, tool};
use crate::chat::button::ButtonId;
use crate::chat::force_taps::{ForceTool, place_code};
use crate::chat::message::{Button, Card, ListOption, Look, Message, TEXT_ROOM, weight_of_line};
use crate::dragon_dice::aid::{KeptForce, OWN, Rolling};
use crate::dragon_dice::rules::{Lasting, Place, Subject, Terrain};
use crate::dragon_dice::view::Words;
use crate::game::menu::BUTTONS_A_ROW;
use crate::game::{Beat, Line, Sheet, text};
use crate::library::{ArmyAt, ForceCard};
use crate::store::BelongingId;

const LONGEST_LIST: usize = 700;
const LONGEST_SPARE_LIST: usize = 150;

pub(super) fn words(card: &ForceCard) -> Words<'_> {
    Words { board: &card.board, names: &card.names }
}

pub(super) fn health(card: &ForceCard, place: Place) -> u16 {
    card.board.health(card.board.units(KeptForce::army(place)))
}

pub(super) fn title(card: &ForceCard, place: Place) -> String {
    if place == card.place { card.title.clone() } else { card.force.title(place) }
}

/// Where there is too much to tell, the dice go first, and then the start of the story.
pub(super) fn fitted(story: &[Beat], rest: Vec<Line>) -> Vec<Line> {
    let mut lines = Beat::lines(story);
    let room = TEXT_ROOM.saturating_sub(rest.iter().map(weight_of_line).sum());
    while lines.iter().map(weight_of_line).sum::<usize>() > room {
        lines.remove(lines.iter().position(|line| !line.spans.is_empty()).unwrap_or(0));
    }
    lines.into_iter().chain(rest).collect()
}

pub(super) fn heading(card: &ForceCard) -> Line {
    Line::heading(format!("{}: {} health", card.title, health(card, card.place)))
}

pub(super) fn terrain_line(card: &ForceCard) -> Option<Line> {
    let terrain = card.place.terrain()?;
    let Terrain { die, face, holder, .. } = card.board[terrain];
    let shown = match (face, holder) {
        (_, Some(OWN)) => ", and you hold it".to_owned(),
        (8, _) => ", and the enemy holds it".to_owned(),
        (0, _) => String::new(),
        _ => format!(", on {}", words(card).face(terrain, face)),
    };
    Some(Line::detail(if die.is_known() {
        format!("{die} ({}){shown}.", text::listed(die.elements, "and"))
    } else {
        format!("Its terrain is not named{shown}. Name it under Terrain, so that abilities and colours count.")
    }))
}

/// `Stone Skin ×2`.
pub(super) fn effect_name(effect: &Lasting) -> String {
    if effect.times > 1 { format!("{} ×{}", effect.source, effect.times) } else { effect.source.to_string() }
}

pub(super) fn effect_lines(card: &ForceCard) -> Vec<Line> {
    const MOST_SHOWN: usize = 12;
    let line = |effect: &Lasting| {
        let on = match effect.on {
            Subject::Unit(unit) => format!(" on {}", card.board[unit].die),
            Subject::Terrain(_) => " on the terrain".to_owned(),
            Subject::Army(_) => String::new(),
        };
        Line::plain(format!("✨ {}{on}: {}", effect_name(effect), words(card).effect(effect)))
    };
    let mut effects = card.board.effects_around(KeptForce::army(card.place));
    let mut lines = effects.by_ref().take(MOST_SHOWN).map(line).collect_vec();
    let rest = effects.map(effect_name).join(", ");
    lines.extend((!rest.is_empty()).then(|| Line::plain(text::clip(&format!("✨ {rest}"), LONGEST_LIST))));
    lines
}

fn dice_at(card: &ForceCard, place: Place, most: usize) -> String {
    text::clip(&words(card).pieces(card.board.members(KeptForce::army(place))), most)
}

fn in_hand(card: &ForceCard) -> Vec<Line> {
    let (board, dice) = (&card.board, dice_at(card, card.place, LONGEST_LIST));
    let mut lines =
        vec![heading(card), Line::plain(if dice.is_empty() { "No dice are here.".to_owned() } else { dice })];
    lines.extend(terrain_line(card));
    lines.extend(effect_lines(card));
    for place in card.force.occupied() {
        let dragons = text::counted(board.dragons_at(place).map(|dragon| board[dragon].die));
        if !dragons.is_empty() {
            let dragons = text::clip(&dragons, LONGEST_SPARE_LIST / 2);
            lines.push(Line::plain(format!(
                "🐉 {dragons} at {}. Pick that army, and tap Dragon for the attack.",
                title(card, place)
            )));
        }
    }
    let dead = dice_at(card, Place::Dead, LONGEST_LIST / 2);
    lines.extend((!dead.is_empty()).then(|| Line::detail(format!("Dead: {dead}"))));
    lines
}

/// What the picture shows, for where it cannot be sent.
fn the_rest(card: &ForceCard) -> Sheet {
    let armies = card.force.occupied().into_iter().filter(|&place| place != card.place);
    let armies = armies.map(|place| (format!("{} ({})", title(card, place), health(card, place)), place));
    let elsewhere = [("Buried".to_owned(), Place::Buried), ("Pool".to_owned(), Place::Pool)];
    let line = |(name, place): (String, Place)| {
        let dice = dice_at(card, place, LONGEST_SPARE_LIST);
        (!dice.is_empty()).then(|| Line::plain(format!("{name}: {dice}")))
    };
    Sheet {
        lines: armies.chain(elsewhere).filter_map(line).collect(),
        footer: card.board.rules.to_string(),
        ..Sheet::titled("The rest")
    }
}

fn with_armies(message: Message, card: &ForceCard) -> Message {
    let places = if card.is_apart { card.force.occupied() } else { card.force.places() };
    let label = |place: Place| format!("{} {}", text::clip(&title(card, place), 16), health(card, place));
    let tab = |&place: &Place| {
        let look = if place == card.place { Look::Main } else { Look::Quiet };
        Button::new(&id(card, ForceTool::Show, place_code(Some(place))), label(place), look)
    };
    match places.len() {
        0 | 1 => message,
        2..=BUTTONS_A_ROW => message.with_buttons(places.iter().map(tab)),
        _ => {
            let options = places.iter().map(|&place| ListOption::new(place_code(Some(place)), label(place)));
            message.with_list(&list_id(card.at(card.place), ForceTool::Show, "", 0), "Another army", options)
        }
    }
}

pub(super) fn undo(at: ArmyAt, entry: Option<BelongingId>) -> Option<Button> {
    entry.map(|entry| Button::quiet(&ButtonId::Force(at, ForceTool::Undo, entry.to_string()), "Undo"))
}

pub fn card(card: &ForceCard) -> Message {
    let lines = fitted(&card.news, in_hand(card));
    let shown = Card {
        seat: Some(OWN),
        lines,
        picture: Some(words(card).picture()),
        sheet: Some(the_rest(card)),
        is_sheet_spare: true,
    };
    let roll = |rolling: Rolling| {
        Button::new(&id(card, ForceTool::Roll, rolling), text::capitalized(&rolling.to_string()), Look::Rolls)
    };
    let tools =
        |tools: &[(ForceTool, &str)]| tools.iter().map(|&(which, label)| tool(card, which, label)).collect_vec();
    let mut often = vec![roll(Rolling::Dragon)];
    often.extend(tools(&[
        (ForceTool::Pad, "Tally"),
        (ForceTool::Damage, "Take damage"),
        (ForceTool::Turn, "Start my turn"),
    ]));
    often.extend(undo(card.at(card.place), card.undo));
    let mut last = tools(&[
        (ForceTool::Terrain, "Terrain"),
        (ForceTool::Spells, "Spells"),
        (ForceTool::Summon, "Summon"),
        (ForceTool::More, "More"),
    ]);
    last.extend(card.is_apart.then(|| tool(card, ForceTool::Join, "Add to my force")));
    with_armies(Message::on_card(shown), card)
        .with_buttons(Rolling::ALL.into_iter().filter(|&rolling| rolling != Rolling::Dragon).map(roll))
        .with_buttons(often)
        .with_buttons(tools(&[
            (ForceTool::Promote, "Promote"),
            (ForceTool::Recruit, "Recruit"),
            (ForceTool::Bury, "Bury"),
            (ForceTool::Move, "Move dice"),
        ]))
        .with_buttons(last)
}

/// The start of a screen that asks something about the army in hand.
pub(super) fn asking(card: &ForceCard, facts: Vec<Line>, question: &str) -> Message {
    let rest = [heading(card)].into_iter().chain(facts).chain([Line::strong(question)]).collect();
    Message::on_card(Card { seat: Some(OWN), lines: fitted(&card.news, rest), ..Card::default() })
}

pub(super) fn back(card: &ForceCard) -> Button {
    tool(card, ForceTool::Show, "Back")
}

/// It opens the card of whoever taps it, at this army if that is theirs.
pub fn my_force(at: ArmyAt) -> Button {
    Button::quiet(&ButtonId::Force(at, ForceTool::Mine, String::new()), "My force")
}
