//! An army where it stands, or a player's dead.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::dice;
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Ability, Kind, Kinds};
use crate::dragon_dice::lookup::Entry;
use crate::dragon_dice::names::Thing;
use crate::dragon_dice::prospects::STEPS_IN_A_GAME;
use crate::dragon_dice::rules::{Army, Lasting, Place, Roll, Subject};
use crate::dragon_dice::view::{Words, averages};
use crate::game::{Inspection, Line, Sheet, text};

/// A Tower at a table of six can shoot at dozens of armies.
const MOST_TARGETS: usize = 6;

pub(super) fn title(words: &Words<'_>, army: Army) -> String {
    if army.place == Place::Dead { format!("{}'s dead", words.name(army.seat)) } else { words.army(army) }
}

pub(super) fn note(words: &Words<'_>, army: Army) -> String {
    format!("{} health: {}", words.board.health(words.board.units(army)), words.pieces(words.board.members(army)))
}

pub(super) fn inspect(words: &Words<'_>, army: Army) -> Inspection {
    let (board, budget) = (words.board, Budget::of(STEPS_IN_A_GAME));
    let mut sheet = Sheet { footer: board.rules.to_string(), ..Sheet::titled(title(words, army)) };
    let (health, species) = (board.health(board.units(army)), text::listed(board.species_in(army), "and"));
    sheet.lines.push(Line::strong(format!("{health} health of {species}")));
    if army.place.in_play() {
        let average = |kind| Some(dice::average(kind, &averages::usual_roll(board, army, kind, &budget)?));
        sheet.section("Average rolls", Kinds::all().iter().filter_map(average));
    }
    if matches!(army.place, Place::At(_) | Place::Reserve) {
        sheet.section("Odds", odds(words, army, &budget));
        let abilities = Ability::iter().filter(|&ability| board.can_use(army, ability));
        sheet.section("Abilities that work here", abilities.map(dice::ability));
    }
    let effects = board.effects_on(army).chain(board.units(army).flat_map(|unit| board.conditions(unit))).collect_vec();
    sheet.section("In force", ground(words, army).chain(effects.iter().map(|effect| lasting(words, effect))));
    let causes = effects.iter().filter_map(|effect| match effect.source {
        Source::Spell(spell) => Some(Entry::Spell(spell)),
        Source::Sai(sai) => Some(Entry::Sai(sai)),
        _ => None,
    });
    let mentioned = causes.chain(board.minor_with(army).map(|minor| Entry::Thing(Thing::Minor(board[minor].die))));
    dice::laid_open(sheet, &board.members(army).map(|piece| board[piece].die).collect_vec(), mentioned)
}

/// Against the armies that it faces, and those that it could shoot at now.
fn odds(words: &Words<'_>, army: Army, budget: &Budget) -> Vec<Line> {
    let (board, mut lines) = (words.board, Vec::new());
    if board.facing(army).next().is_some()
        && let Some(chance) = board.maneuver_chance(army, budget)
    {
        lines.push(Line::plain(format!("Maneuver, if opposed: {} to win", text::percent(chance))));
    }
    for kind in Kind::Melee | (board.actions(army) & Kind::Missile) {
        for foe in board.targets(army, kind).into_iter().take(MOST_TARGETS) {
            if let Some(damage) = board.mean_damage(&Roll::attack(board, army, foe, kind), budget) {
                let (action, foe) = (text::capitalized(&kind.to_string()), words.army(foe));
                lines.push(Line::plain(format!("{action} on {foe}: ~{damage:.1} damage")));
            }
        }
    }
    lines
}

/// Its capture and its minor terrain.
fn ground(words: &Words<'_>, army: Army) -> impl Iterator<Item = Line> {
    let board = words.board;
    let capture = board.power_of(army).map(|power| format!("It holds the eighth face: {power}"));
    let minor = board.minor_with(army).map(|minor| format!("{} showing {}", board[minor].die, board[minor].face));
    capture.into_iter().chain(minor).map(Line::plain)
}

fn lasting(words: &Words<'_>, effect: &Lasting) -> Line {
    let whom = match effect.on {
        Subject::Army(_) => String::new(),
        Subject::Terrain(_) => " on the terrain".to_owned(),
        Subject::Unit(unit) => format!(" on {}", words.board[unit].die),
    };
    Line::plain(format!("{}{whom}: {}", effect.source, words.effect(effect)))
}
