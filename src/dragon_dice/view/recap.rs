//! What a player has lost and gained since they last acted.
//!
//! It is worked out from two positions, so it cannot tell of a move that was undone, or leave out how one came about.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Words;
use crate::dragon_dice::Source;
use crate::dragon_dice::rules::{Army, Board, PieceId, Place, Role, Subject, TerrainId, Until};
use crate::game::{Seat, text};

/// This is a file format. Each list is in the order of the board's own.
#[derive(Serialize, Deserialize)]
pub struct Glance {
    /// A letter for each, since a table stores a glance for every player.
    pieces: String,
    dragons: String,
    holders: Vec<Option<Seat>>,
    effects: Vec<(Source, Subject)>,
}

fn letter(place: Place) -> char {
    match place {
        Place::At(terrain) => char::from(b'0' + terrain.0),
        Place::Reserve => 'r',
        Place::Mustered(_) => 'm',
        Place::Dead | Place::Buried | Place::Pool | Place::Gone => '-',
    }
}

impl Glance {
    pub fn of(board: &Board) -> Self {
        let lasting =
            board.effects.iter().filter(|effect| matches!(effect.until, Until::TurnOf(_) | Until::TerrainTurns));
        Self {
            pieces: board.pieces.iter().map(|piece| letter(piece.place)).collect(),
            dragons: board.dragons.iter().map(|dragon| letter(dragon.place)).collect(),
            holders: board.terrains.iter().map(|terrain| terrain.holder).collect(),
            effects: lasting.map(|effect| (effect.source, effect.on)).collect(),
        }
    }
}

impl Words<'_> {
    pub fn recap(&self, reader: Seat, then: &Glance) -> Vec<String> {
        let board = self.board;
        let mut news = Vec::new();
        // A glance from before the armies were placed is no position to compare with.
        if !then.pieces.contains(letter(Place::Mustered(Role::Home))) && board.turn > 0 {
            for seat in [reader].into_iter().chain(board.rivals(reader)) {
                news.extend(self.dice_news(seat, reader, then));
            }
            news.extend(self.capture_news(reader, then));
            news.extend(self.dragon_news(then));
            news.extend(self.effect_news(reader, then));
        }
        for seat in [reader].into_iter().chain(board.rivals(reader)).filter(|&seat| board.captures(seat) == 1) {
            news.push(if seat == reader {
                "🚩 You are one capture from winning.".to_owned()
            } else {
                format!("⚠️ {} is one capture from winning.", self.name(seat))
            });
        }
        news
    }

    fn who(&self, seat: Seat, reader: Seat) -> &str {
        if seat == reader { "You" } else { self.name(seat) }
    }

    fn dice_news(&self, seat: Seat, reader: Seat, then: &Glance) -> Option<String> {
        let board = self.board;
        let moves = (0..).map(PieceId).zip(then.pieces.chars().zip(&board.pieces));
        let moves = moves
            .filter(|(_, (_, piece))| piece.owner == seat)
            .map(|(id, (was, piece))| (id, was, letter(piece.place)));
        let moves = moves.filter(|(_, was, is)| was != is).collect_vec();
        let such = |fits: &dyn Fn(char, char) -> bool| {
            moves.iter().filter(|&&(_, was, is)| fits(was, is)).map(|&(id, ..)| id).collect_vec()
        };
        // A promotion sends one die to the dead and brings back another, so it could pass for a loss or a move.
        if !such(&|was, _| was == '-').is_empty() {
            let change = |place: Place| {
                let (gone, come) = (such(&|was, _| was == letter(place)), such(&|_, is| is == letter(place)));
                self.change_at(place, &gone, &come, seat == reader)
            };
            let changes = self.terrains().map(Place::At).chain([Place::Reserve]).filter_map(change).collect_vec();
            let verb = if seat == reader { "have" } else { "has" };
            return (!changes.is_empty())
                .then(|| format!("{} {verb} {}.", self.who(seat, reader), text::listed(changes, "and")));
        }
        // A reader's own dice are named. Another's are only weighed, unless they are items, which have no health.
        let amount =
            |pieces: Vec<PieceId>| match board.health(pieces.iter().copied().filter(|&id| !board.die(id).is_item())) {
                0 => self.pieces(pieces),
                health if seat == reader => format!("{health} health ({})", self.pieces(pieces)),
                health => format!("{health} health"),
            };
        let mut deeds = Vec::new();
        let mut tell = |verb: &str, pieces: Vec<PieceId>, whither: String| {
            if !pieces.is_empty() {
                deeds.push(format!("{verb} {}{whither}", amount(pieces)));
            }
        };
        tell("lost", such(&|_, is| is == '-'), String::new());

        for place in self.terrains().map(Place::At).chain([Place::Reserve]) {
            let verb = if seat == reader { "had" } else { "moved" };
            let whither = format!("{} to {}", if seat == reader { " moved" } else { "" }, self.place(place));
            tell(verb, such(&|_, is| is == letter(place)), whither);
        }
        (!deeds.is_empty()).then(|| format!("{} {}.", self.who(seat, reader), text::listed(deeds, "and")))
    }

    /// `1 less health at Home 1 (Vampire out; Wight in)`.
    fn change_at(&self, place: Place, gone: &[PieceId], come: &[PieceId], names_dice: bool) -> Option<String> {
        let health = |pieces: &[PieceId]| {
            self.board.health(pieces.iter().copied().filter(|&piece| !self.board.die(piece).is_item()))
        };
        let amount = match (health(gone), health(come)) {
            (less, more) if less < more => format!("{} more health", more - less),
            (less, more) if less > more => format!("{} less health", less - more),
            _ if names_dice && !come.is_empty() => "as much health".to_owned(),
            _ => return None,
        };
        let there = format!("{amount} {} {}", if place == Place::Reserve { "in" } else { "at" }, self.place(place));
        let sides = [(gone, "out"), (come, "in")].into_iter().filter(|side| !side.0.is_empty());
        let dice = sides.map(|(pieces, way)| format!("{} {way}", self.pieces(pieces.iter().copied()))).join("; ");
        Some(if names_dice { format!("{there} ({dice})") } else { there })
    }

    fn capture_news(&self, reader: Seat, then: &Glance) -> Vec<String> {
        let mut news = Vec::new();
        for (terrain, &was) in (0..).map(TerrainId).zip(&then.holders).take(self.board.terrains.len()) {
            let (is, name) = (self.board[terrain].holder, self.terrain(terrain));
            if was != is {
                news.extend(was.map(|seat| format!("{} lost the capture of {name}.", self.who(seat, reader))));
                news.extend(is.map(|seat| format!("{} captured {name}.", self.who(seat, reader))));
            }
        }
        news
    }

    fn dragon_news(&self, then: &Glance) -> Vec<String> {
        let moved = then.dragons.chars().zip(&self.board.dragons).filter(|(was, dragon)| *was != letter(dragon.place));
        moved
            .map(|(_, dragon)| match dragon.place {
                Place::At(terrain) => format!("🐉 The {} is now at {}.", dragon.die, self.terrain(terrain)),
                _ => format!("The {} has gone.", dragon.die),
            })
            .collect()
    }

    /// Only those that touch the reader: on their dice, or on a terrain where they stand.
    fn effect_news(&self, reader: Seat, then: &Glance) -> Vec<String> {
        let board = self.board;
        let whereon = |on: Subject| match on {
            Subject::Army(army) if army.seat == reader => Some(format!("your army at {}", self.place(army.place))),
            Subject::Unit(unit) if board[unit].owner == reader => Some(format!("your {}", board[unit].die)),
            Subject::Terrain(terrain) if board.exists(Army::at(reader, terrain)) => Some(self.terrain(terrain)),
            _ => None,
        };
        let new = Glance::of(board).effects.into_iter().filter(|effect| !then.effects.contains(effect));
        new.filter_map(|(source, on)| Some(format!("{source} is on {}.", whereon(on)?))).unique().collect()
    }
}
