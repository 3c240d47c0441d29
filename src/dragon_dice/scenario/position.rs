//! The lines of a scenario that set up its position.

use itertools::Itertools;

use super::{Entry as Line, Failure, showable_rules};
use crate::dragon_dice::catalog::{Effect, Mastery, MinorFace, Modifier, SpellEffect, TerrainDieId};
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::roster::{self, Force, MAX_DICE, SIZES};
use crate::dragon_dice::rules::*;
use crate::dragon_dice::{Edition, RuleSet, Source};
use crate::game::{Dice, Fault, Refusal, Seat, text};

const MOST_DRAGONS: usize = 30;
const MOST_EFFECTS: usize = 100;

pub(super) fn seat_named(word: &str) -> Option<Seat> {
    match word.to_lowercase().as_bytes() {
        &[letter @ b'a'..=b'f'] => Some(Seat(letter - b'a')),
        _ => None,
    }
}

/// `Smite`, `Air breath`. A name that two rules share takes its sort in front: `SAI Summon Dragon`.
pub fn rule_named(name: &str) -> Result<Source, Refusal> {
    let wanted = text::words(name);
    let is_it = |rule: &Source| {
        let sort = match rule {
            Source::Sai(_) => "sai",
            Source::Spell(_) => "spell",
            Source::MinorFace(_) => "minor",
            _ => "",
        };
        [rule.to_string(), format!("{sort} {rule}")].iter().any(|name| text::words(name) == wanted)
    };
    showable_rules().into_iter().rfind(is_it).ok_or_else(|| Refusal::new(format!("no rule is called “{name}”")))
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

pub fn army_at(board: &Board, written: &str) -> Result<Army, Refusal> {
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
fn place_dice(board: &mut Board, Army { seat: owner, place }: Army, list: &str) -> Result<(), Refusal> {
    for entry in text::split_list(list) {
        let (entry, shown) = entry.split_once(" showing ").unwrap_or((entry, "ID"));
        let holds = [(" tamed", Mastery::Tame), (" controlled", Mastery::Control)];
        let hold = holds.into_iter().find_map(|(word, how)| Some((entry.strip_suffix(word)?, how)));
        for thing in things(hold.map_or(entry, |(name, _)| name))? {
            let held = hold.and_then(|(_, how)| Some((board.units(Army { seat: owner, place }).last()?, how)));
            match thing {
                _ if board
                    .pieces
                    .iter()
                    .filter(|piece| piece.owner == owner)
                    .map(|piece| piece.die.health.max(1))
                    .sum::<u16>()
                    >= 240 =>
                {
                    return Err(Refusal::new("that is more than any force can hold"));
                }
                _ if board.dragons.len().max(board.minors.len()) >= MOST_DRAGONS => {
                    return Err(Refusal::new("that is more dragons or minor terrains than a game can hold"));
                }
                Thing::Die(die) => board.pieces.push(Piece { die, owner, place }),
                Thing::Dragon(die) => board.dragons.push(Dragon { die, owner, place, held }),
                Thing::Minor(die) => {
                    let face: Option<MinorFace> =
                        die.faces.into_iter().find(|face| face.to_string().eq_ignore_ascii_case(shown));
                    board.minors.push(Minor {
                        die,
                        owner,
                        place,
                        face: face.ok_or_else(|| Refusal::new(format!("{die} has no face “{shown}”")))?,
                    });
                }
                Thing::Terrain(die) => {
                    return Err(Refusal::new(format!("{die} goes on a line of its own, such as `frontier: {die} 6`")));
                }
            }
        }
    }
    Ok(())
}

/// `Highland Tower 5`, `5`, or `Highland Tower 8 held by A`.
fn set_terrain(board: &mut Board, terrain: TerrainId, value: &str) -> Result<(), Refusal> {
    let (shown, holder) =
        value.split_once(" held by ").map_or((value, None), |(shown, seat)| (shown, seat_named(seat.trim())));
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
    let (target, by) =
        rest.split_once(" by ").map_or((rest, Some(Seat(1))), |(target, seat)| (target, seat_named(seat.trim())));
    let target = text::words(target);
    let target = target.iter().map(String::as_str).collect_vec();
    let on = army_named(board, &target)
        .map(Subject::Army)
        .or(terrain_named(board, &target).map(Subject::Terrain))
        .ok_or_else(form)?;
    let (times, name) = text::count_and_name(name);
    let source = rule_named(&name)?;
    let modifier =
        lasting_modifier(source).ok_or_else(|| Refusal::new(format!("{source} leaves no lasting effect")))?;
    let by = by.filter(|seat| seat.index() < board.players.len() && times <= 99).ok_or_else(form)?;
    let effect = Lasting { times: times as u16, ..Lasting::new(source, modifier, on, Until::TurnOf(by)) };
    board.effects.extend(Some(effect).filter(|_| board.rules.has(source)));
    Ok(())
}

pub fn lasting_modifier(source: Source) -> Option<Modifier> {
    match source {
        Source::Spell(spell) => spell
            .does
            .and_then(|effect| if let SpellEffect::Lasting(modifier) = effect { Some(modifier) } else { None }),
        Source::Sai(sai) => sai
            .effects()
            .find_map(|effect| if let Effect::Lasting { modifier, .. } = effect { Some(modifier) } else { None }),
        Source::Breath(element) => Modifier::of_breath(element),
        _ => None,
    }
}

pub(super) enum Position {
    Board(Board, Vec<Step>),
    Setup(RuleSet, Vec<(u16, Force)>),
    Saved(Box<State>),
}

impl Position {
    pub fn read(lines: &[&Line], edition: Edition, struck_out: Option<Source>) -> Result<Self, Failure> {
        let line = |key: &str| lines.iter().copied().find(|line| line.key == key);
        let number = |key: &str, range: std::ops::RangeInclusive<u16>, usual: u16| match line(key) {
            Some(line) => line
                .value
                .parse()
                .ok()
                .filter(|value| range.contains(value))
                .ok_or_else(|| line.unreadable(format!("`{key}` is from {} to {}", range.start(), range.end()))),
            None => Ok(usual),
        };
        if let Some(line) = line("state") {
            return State::load(&line.value)
                .map(|(state, _)| Self::Saved(Box::new(state)))
                .map_err(|error| line.unreadable(format!("the saved state cannot be read: {error}")));
        }
        let house = |name: &str| line("rules").is_some_and(|line| line.value.to_lowercase().contains(name));
        let rules = RuleSet {
            edition,
            plain_terrain: house("plain terrain"),
            no_magic_limit: house("no magic limit"),
            royalty: house("royalty"),
            struck_out,
        };
        let forces = lines.iter().filter(|line| line.key.ends_with(" force")).map(|line| {
            let force = roster::starter_named(&line.value, 24)
                .map_or_else(|| roster::read_text(&line.value.replace('/', "\n")).map(|roster| roster.force), Ok);
            let complete = |force: &Force| {
                force.home.is_some() && force.frontier.is_some() && force.armies.iter().all(|army| !army.is_empty())
            };
            let force = force.ok().filter(complete).ok_or_else(|| {
                line.unreadable("a force is a starter's name, or a whole roster with / between its lines")
            })?;
            Ok((force.points(), force))
        });
        let forces: Vec<(u16, Force)> = forces.collect::<Result<_, _>>()?;
        if (2..=6).contains(&forces.len()) {
            return Ok(Self::Setup(rules, forces));
        }
        let mut board = Board::empty(rules, &vec![number("size", SIZES, 24)?; number("players", 2..=6, 2)?.into()]);
        let terrain = |name: &str, face: u8| {
            TerrainDieId::named(name).map(|die| Terrain { die, face, holder: None, castle: None })
        };
        board.terrains = terrain("Coastland Tower", 6)
            .into_iter()
            .chain(board.seats().filter_map(|_| terrain("Wasteland City", 1)))
            .collect();
        for line in lines.iter().filter(|line| !matches!(line.key.as_str(), "rules" | "size" | "players" | "start")) {
            amend(&mut board, &line.key, &line.value).map_err(|why| line.unreadable(why))?;
        }
        let steps = match line("start") {
            None => vec![Step::EndTurn, Step::March(None)],
            Some(line) if line.value.eq_ignore_ascii_case("turn") => vec![Step::BeginTurn],
            Some(line) => {
                return Err(line.unreadable("write `start: turn`, or leave it out to start at A's first march"));
            }
        };
        board.turn = 1;
        Ok(Self::Board(board, steps))
    }

    pub fn start(self, dice: &mut dyn Dice, events: &mut Vec<Event>) -> Result<State, Fault> {
        match self {
            Self::Board(board, steps) => State::from_position(board, steps, dice, Some(events)),
            Self::Setup(rules, forces) => State::new(
                rules,
                &forces.iter().map(|(size, force)| (*size, Entry::Force(force))).collect_vec(),
                dice,
                Some(events),
            ),
            Self::Saved(mut state) => state.resume(dice, Some(events)).map(|()| *state),
        }
    }
}
