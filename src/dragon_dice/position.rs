//! A position as people write it, in a scenario or in a correction: `A at frontier: 2 Thug`, `frontier: 5`.

use itertools::Itertools;

use super::Source;
use super::catalog::{Mastery, Species};
use super::names::{self, Thing};
use super::roster::MAX_DICE;
use super::rules::{Army, Board, Dragon, Lasting, Minor, Piece, Place, Subject, Terrain, TerrainId, Until};
use crate::game::{Refusal, Seat, text};

/// For one player's dice, where an item counts as 1.
const MOST_HEALTH: u16 = 240;
const MOST_DRAGONS: usize = 30;
const MOST_EFFECTS: usize = 100;
const MOST_TIMES: usize = 99;

pub(super) fn seat_named(word: &str) -> Option<Seat> {
    match word.to_lowercase().as_bytes() {
        &[letter @ b'a'..=b'f'] => Some(Seat(letter - b'a')),
        _ => None,
    }
}

/// `frontier`, or `a home`.
pub(super) fn terrain_named(board: &Board, words: &[&str]) -> Option<TerrainId> {
    let terrain = match words {
        ["frontier"] => TerrainId::FRONTIER,
        [seat, "home"] => TerrainId::home_of(seat_named(seat)?),
        _ => return None,
    };
    board.terrain_ids().find(|&known| known == terrain)
}

/// `a at frontier`, `b at home`, `a at b home`, `a reserve`, `a dead`, `a buried`, `a pool`.
pub(super) fn army_named(board: &Board, words: &[&str]) -> Option<Army> {
    let seat = seat_named(words.first()?).filter(|seat| seat.index() < board.players.len())?;
    let place = match words[1..] {
        ["at", "home"] => Place::At(terrain_named(board, &[words[0], "home"])?),
        ["at", ref terrain @ ..] => Place::At(terrain_named(board, terrain)?),
        ["reserve"] => Place::Reserve,
        ["dead"] => Place::Dead,
        ["buried"] => Place::Buried,
        ["pool"] => Place::Pool,
        _ => return None,
    };
    Some(Army { seat, place })
}

fn army_at(board: &Board, written: &str) -> Result<Army, Refusal> {
    let words = text::words(written);
    army_named(board, &words.iter().map(String::as_str).collect_vec())
        .ok_or_else(|| Refusal::new(format!("“{}” is no place.", written.trim())))
}

pub(super) fn things(list: &str) -> Result<Vec<Thing>, Refusal> {
    let mut things = Vec::new();
    for (count, name) in
        text::split_list(list).into_iter().filter(|entry| !entry.eq_ignore_ascii_case("none")).map(text::count_and_name)
    {
        if count > MAX_DICE - things.len() {
            return Err(Refusal::new(format!("a list may have at most {MAX_DICE} dice")));
        }
        things.extend(std::iter::repeat_n(
            names::find(&name, |_| true).map_err(|miss| Refusal::new(miss.explain(&name)))?,
            count,
        ));
    }
    Ok(things)
}

/// Applies one line of a position to a board.
pub fn amend(board: &mut Board, key: &str, value: &str) -> Result<(), Refusal> {
    let key = text::words(key);
    let key = key.iter().map(String::as_str).collect_vec();
    if let Some(army) = army_named(board, &key) {
        return place_dice(board, army, value);
    }
    if let Some(terrain) = terrain_named(board, &key) {
        return set_terrain(board, terrain, value);
    }
    match key[..] {
        ["effect"] => add_effect(board, value),
        _ => Err(Refusal::new(format!("“{}” is no part of a position", key.join(" ")))),
    }
}

/// A minor terrain may add `showing FACE`, and a dragon `tamed` or `controlled`, by the unit listed before it.
fn place_dice(board: &mut Board, army: Army, list: &str) -> Result<(), Refusal> {
    for entry in text::split_list(list) {
        let (entry, shown) = entry.split_once(" showing ").unwrap_or((entry, "ID"));
        let (name, mastery) = if let Some(name) = entry.strip_suffix(" tamed") {
            (name, Some(Mastery::Tame))
        } else if let Some(name) = entry.strip_suffix(" controlled") {
            (name, Some(Mastery::Control))
        } else {
            (entry, None)
        };
        for thing in things(name)? {
            check_room(board, army.seat)?;
            let Army { seat: owner, place } = army;
            match thing {
                Thing::Die(die) => board.pieces.push(Piece { die, owner, place }),
                Thing::Dragon(die) => {
                    let held = board.units(army).last().zip(mastery);
                    board.dragons.push(Dragon { die, owner, place, held });
                }
                Thing::Minor(die) => {
                    let face = die.faces.into_iter().find(|face| face.to_string().eq_ignore_ascii_case(shown));
                    let face = face.ok_or_else(|| Refusal::new(format!("{die} has no face “{shown}”")))?;
                    board.minors.push(Minor { die, owner, place, face });
                }
                Thing::Terrain(die) => {
                    return Err(Refusal::new(format!("{die} goes on a line of its own, such as `frontier: {die} 6`")));
                }
            }
        }
    }
    Ok(())
}

fn check_room(board: &Board, owner: Seat) -> Result<(), Refusal> {
    let own = board.pieces.iter().filter(|piece| piece.owner == owner);
    if own.map(|piece| piece.die.health.max(1)).sum::<u16>() >= MOST_HEALTH {
        return Err(Refusal::new(format!("that is more than any force can hold, which is {MOST_HEALTH} health")));
    }
    if board.dragons.len().max(board.minors.len()) >= MOST_DRAGONS {
        return Err(Refusal::new(format!(
            "that is more dragons or minor terrains than a game can hold, which is {MOST_DRAGONS}"
        )));
    }
    Ok(())
}

/// `Highland Tower 5`, `5`, or `Highland Tower 8 held by A`.
fn set_terrain(board: &mut Board, terrain: TerrainId, value: &str) -> Result<(), Refusal> {
    let (shown, holder) = match value.split_once(" held by ") {
        Some((shown, seat)) => (shown, seat_named(seat.trim())),
        None => (value, None),
    };
    let name = shown.trim_end_matches(|c: char| c.is_ascii_digit());
    let face = shown[name.len()..].parse().ok().filter(|face| (1..=8).contains(face));
    let holder = holder.filter(|seat| seat.index() < board.players.len());
    let Some(face) = face.filter(|&face| (face == 8) == holder.is_some()) else {
        return Err(Refusal::new("a terrain ends with a face from 1 to 7, or with `8 held by A`"));
    };
    let die = match things(name)?[..] {
        [] => board[terrain].die,
        [Thing::Terrain(die)] => die,
        _ => return Err(Refusal::new(format!("“{name}” is not a major terrain"))),
    };
    board[terrain] = Terrain { die, face, holder, castle: None };
    Ok(())
}

/// `Stone Skin x2 on A at frontier by B`. It lasts until the next turn of B, or else of the player who is not marching.
fn add_effect(board: &mut Board, value: &str) -> Result<(), Refusal> {
    if board.effects.len() >= MOST_EFFECTS {
        return Err(Refusal::new(format!("a position may have at most {MOST_EFFECTS} effects")));
    }
    let form = || Refusal::new("an effect reads `Stone Skin x2 on A at frontier`, and may end `by B`");
    let (name, rest) = value.split_once(" on ").ok_or_else(form)?;
    let (target, by) = match rest.split_once(" by ") {
        Some((target, seat)) => (target, seat_named(seat.trim())),
        None => (rest, Some(Seat(1))),
    };
    let target = text::words(target);
    let target = target.iter().map(String::as_str).collect_vec();
    let on = army_named(board, &target)
        .map(Subject::Army)
        .or(terrain_named(board, &target).map(Subject::Terrain))
        .ok_or_else(form)?;
    let (times, name) = text::count_and_name(name);
    let source = Source::named(&name)?;
    let modifier =
        source.lasting_modifier().ok_or_else(|| Refusal::new(format!("{source} leaves no lasting effect")))?;
    let by = by.filter(|seat| seat.index() < board.players.len()).ok_or_else(form)?;
    if times > MOST_TIMES {
        return Err(Refusal::new(format!("an effect may be in force at most {MOST_TIMES} times over")));
    }
    let effect = Lasting { times: times as u16, ..Lasting::new(source, modifier, on, Until::TurnOf(by)) };
    if board.rules.has(source) {
        board.effects.push(effect);
    }
    Ok(())
}

/// Turns a terrain, adds an effect, or moves dice. It never makes or destroys a die.
pub(super) fn correct(board: &mut Board, line: &str) -> Result<(), Refusal> {
    let (key, value) = line.split_once(':').ok_or_else(|| Refusal::new("a change needs a colon."))?;
    if let Some((from, to)) = key.split_once(" to ") {
        return move_dice(board, army_at(board, from)?, army_at(board, to)?, value);
    }
    let dice = |board: &Board| (board.pieces.len(), board.dragons.len(), board.minors.len());
    let before = dice(board);
    amend(board, key, value.trim())?;
    if dice(board) == before { Ok(()) } else { Err(Refusal::new("dice can be moved, but not added.")) }
}

fn move_dice(board: &mut Board, from: Army, to: Army, list: &str) -> Result<(), Refusal> {
    for (count, name) in text::split_list(list).into_iter().map(text::count_and_name) {
        let die = names::find_die(&name)?;
        let pieces = board.members(from).filter(|&piece| board[piece].die == die).take(count).collect_vec();
        let is_kin = die.is(Species::Dragonkin);
        let belongs = match to.place {
            Place::Pool => is_kin,
            Place::Dead => !is_kin && !die.is_item(),
            Place::Reserve => !is_kin,
            _ => true,
        };
        if pieces.len() < count || from.seat != to.seat || !belongs {
            return Err(Refusal::new(format!("{count} {die} cannot be moved that way.")));
        }
        board.effects.retain(|effect| !matches!(effect.on, Subject::Unit(unit) if pieces.contains(&unit)));
        for dragon in &mut board.dragons {
            dragon.held.take_if(|(holder, _)| pieces.contains(holder));
        }
        for piece in pieces {
            board[piece].place = to.place;
        }
    }
    Ok(())
}
