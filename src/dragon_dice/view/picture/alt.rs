//! The board in as many words as may stand in for its picture.

use itertools::Itertools;

use super::army::effect_notes;
use crate::dragon_dice::rules::{Army, Place, Subject, Terrain, TerrainId};
use crate::dragon_dice::view::Words;
use crate::game::art::LONGEST_ALT;
use crate::game::{Seat, text};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fullness {
    Health,
    Effects,
    Dice,
}

/// The fullest account that fits. The last cuts long names short.
pub(super) fn describe(words: &Words<'_>) -> String {
    let short_names = words.names.iter().map(|name| text::clip(name, 10)).collect_vec();
    [Fullness::Dice, Fullness::Effects, Fullness::Health]
        .into_iter()
        .map(|fullness| account(words, fullness))
        .find(|account| account.chars().count() <= LONGEST_ALT)
        .unwrap_or_else(|| account(&Words { names: &short_names, ..*words }, Fullness::Health))
}

fn account(words: &Words<'_>, fullness: Fullness) -> String {
    let mut parts = vec![words.headline()];
    if words.board.turn > 0 {
        parts.extend(words.terrains().map(|terrain| at_terrain(words, terrain, fullness)));
    }
    parts.extend(words.board.seats().map(|seat| player(words, seat, fullness)));
    parts.join(". ") + "."
}

/// `5 health (2 Thug, Mugger)`. None if it has no units.
fn strength(words: &Words<'_>, army: Army, fullness: Fullness) -> Option<String> {
    let board = words.board;
    let effects = effect_notes(board, |on| on == Subject::Army(army));
    let under = if effects.is_empty() { String::new() } else { format!(" under {}", text::listed(effects, "and")) };
    let health = board.health(board.units(army));
    match fullness {
        _ if health == 0 => None,
        Fullness::Health => Some(health.to_string()),
        Fullness::Effects => Some(format!("{health} health{under}")),
        Fullness::Dice => Some(format!("{health} health ({}){under}", words.pieces(board.members(army)))),
    }
}

fn at_terrain(words: &Words<'_>, terrain: TerrainId, fullness: Fullness) -> String {
    let (board, Terrain { die, face, holder, .. }) = (words.board, words.board[terrain]);
    let army =
        |seat: Seat| Some(format!("{} {}", words.name(seat), strength(words, Army::at(seat, terrain), fullness)?));
    let mut parts = holder.map(|seat| format!("captured by {}", words.name(seat))).into_iter().collect_vec();
    parts.extend(board.seats().filter_map(army));
    parts.extend(board.dragons_at(Place::At(terrain)).map(|dragon| board[dragon].die.to_string()));
    let mut title = format!("{} on {}", words.terrain_title(terrain), words.face(terrain, face));
    if fullness >= Fullness::Effects {
        parts.extend(effect_notes(board, |on| on == Subject::Terrain(terrain)));
        title = format!("{title}, {die}");
    }
    let contents = if parts.is_empty() { "empty".to_owned() } else { parts.join("; ") };
    format!("{title}: {contents}")
}

fn player(words: &Words<'_>, seat: Seat, fullness: Fullness) -> String {
    if words.board[seat].out {
        return format!("{} is out", words.name(seat));
    }
    let species = text::listed(words.board.species_by_health(seat).into_iter().map(|sort| sort.0), "and");
    let mut places = [(Place::Reserve, "reserve"), (Place::Dead, "dead"), (Place::Buried, "buried")]
        .map(|(place, label)| (place, label.to_owned()))
        .to_vec();
    if words.board.turn == 0 {
        places = words.mustering_places().collect();
    }
    let holding = |(place, label)| Some(format!("; {label} {}", strength(words, Army { seat, place }, fullness)?));
    format!("{} plays {species}{}", words.name(seat), places.into_iter().filter_map(holding).join(""))
}
