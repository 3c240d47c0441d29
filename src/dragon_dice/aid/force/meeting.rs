//! Two kept forces on one board, so that the rules can set them against each other, and the way back to each.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::kept::{ENEMY, KeptForce, NOWHERE_NAMED, OWN, moved};
use crate::dragon_dice::rules::{
    Army, Board, Dragon, Lasting, MOST_TERRAINS, Minor, Piece, PieceId, Place, Subject, Terrain, TerrainId,
};
use crate::game::{Refusal, Seat};

pub struct Meeting {
    pub board: Board,
    pub(super) seatings: [Seating; 2],
    /// Where the two disagreed about a terrain. The first is followed.
    pub notes: Vec<String>,
    /// They have the three terrains of one game.
    pub is_one_game: bool,
}

/// Where one force's dice are on a shared board. This is a file format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Seating {
    seat: Seat,
    /// Each of its own, and the same one on the shared board.
    terrains: Vec<(TerrainId, TerrainId)>,
    pieces: Range<usize>,
    dragons: Range<usize>,
    minors: Range<usize>,
}

/// My home is my opponent's enemy home.
fn mirrored(terrain: TerrainId) -> TerrainId {
    terrain.owner().map_or(terrain, |seat| TerrainId::home_of(if seat == OWN { ENEMY } else { OWN }))
}

impl KeptForce {
    /// Where an opponent's army at `place` meets this force, if both have the usual terrains.
    pub fn facing(&self, other: &Self, place: Place) -> Option<Place> {
        if !self.has_usual_terrains() || !other.has_usual_terrains() {
            return None;
        }
        place.terrain().map(|terrain| Place::At(mirrored(terrain)))
    }
}

fn can_be_one(own: Terrain, other: Terrain) -> bool {
    (own.die == other.die || !own.die.is_known() || !other.die.is_known()) && own.holder.and(other.holder).is_none()
}

impl Meeting {
    /// A force alone, or with that of its opponent in a game for two.
    pub fn of_rivals(own: &KeptForce, rival: Option<&KeptForce>) -> Self {
        match rival {
            Some(rival) => {
                let shared = rival.board.terrain_ids().map(|terrain| (terrain, Some(mirrored(terrain))));
                Self { is_one_game: true, ..Self::seated(own, rival, shared) }
            }
            None => Self::seated(own, &KeptForce::apart(), []),
        }
    }

    /// Two armies, and the rest of their forces. They share a terrain if they can, unless they are known to be apart.
    pub fn of_armies(
        (own, place): (&KeptForce, Place),
        (other, others): (&KeptForce, Place),
        must_touch: bool,
    ) -> Self {
        let facing = other.facing(own, place);
        if own.has_usual_terrains() && other.has_usual_terrains() && (!must_touch || facing == Some(others)) {
            return Self::of_rivals(own, Some(other));
        }
        let is_full = own.board.terrains.len() == MOST_TERRAINS;
        let met_at = others.terrain().map(|theirs| match place.terrain() {
            Some(ours) if is_full || can_be_one(own.board[ours], other.board[theirs]) => (theirs, Some(ours)),
            _ => (theirs, is_full.then_some(TerrainId::FRONTIER)),
        });
        let elsewhere = other.occupied().into_iter().filter(|&place| place != others).filter_map(Place::terrain);
        Self::seated(own, other, met_at.into_iter().chain(elsewhere.map(|terrain| (terrain, None))))
    }

    /// `shared` has the second force's terrains, each with the first's that it is. Any other is added while there is room.
    fn seated(
        own: &KeptForce,
        other: &KeptForce,
        shared: impl IntoIterator<Item = (TerrainId, Option<TerrainId>)>,
    ) -> Self {
        let (mut board, theirs, mut notes) = (own.board.clone(), &other.board, Vec::new());
        let first = Seating {
            seat: OWN,
            terrains: board.terrain_ids().map(|terrain| (terrain, terrain)).collect(),
            pieces: 0..board.pieces.len(),
            dragons: 0..board.dragons.len(),
            minors: 0..board.minors.len(),
        };
        let after = |used: usize, more: usize| used..used + more;
        let mut second = Seating {
            seat: ENEMY,
            terrains: Vec::new(),
            pieces: after(board.pieces.len(), theirs.pieces.len()),
            dragons: after(board.dragons.len(), theirs.dragons.len()),
            minors: after(board.minors.len(), theirs.minors.len()),
        };
        for (terrain, shared) in shared {
            let name = &theirs.terrain_names[usize::from(terrain.0)];
            let theirs = Terrain { holder: theirs[terrain].holder.map(|_| ENEMY), ..theirs[terrain] };
            let at = match shared {
                Some(at) => at,
                None if board.terrains.len() == MOST_TERRAINS => continue,
                None => {
                    let is_taken = board.terrain_names.contains(name);
                    board.terrain_names.push(if is_taken { format!("{name} (theirs)") } else { name.clone() });
                    board.terrains.push(theirs);
                    TerrainId(board.terrains.len() as u8 - 1)
                }
            };
            let known_as = &mut board.terrain_names[usize::from(at.0)];
            if known_as == NOWHERE_NAMED {
                known_as.clone_from(name);
            }
            notes.extend(agree(&mut board[at], theirs));
            second.terrains.push((terrain, at));
        }
        board[ENEMY].size = theirs[OWN].size;
        second.bring(theirs, &mut board);
        Self { board, seatings: [first, second], notes, is_one_game: false }
    }

    /// The second force's army.
    pub fn others(&self, place: Place) -> Army {
        Army { seat: ENEMY, place: self.seatings[1].shared(place) }
    }

    /// Homes take their players' names, for a message that both read.
    pub(super) fn name_homes(&mut self, names: &[String; 2]) {
        if self.is_one_game {
            for (home, name) in self.board.terrain_names[1..].iter_mut().zip(names) {
                *home = format!("{name}'s home");
            }
        }
    }
}

/// Fills in what the first does not know, and says so if they differ.
fn agree(own: &mut Terrain, other: Terrain) -> Option<String> {
    if !own.die.is_known() {
        own.die = other.die;
    }
    if own.face == 0 || (own.holder.is_none() && other.holder.is_some()) {
        *own = Terrain { die: own.die, ..other };
    }
    let differ = other.die.is_known() && own.die != other.die;
    differ.then(|| format!("One card has {} where the other has {}. I go by {0}.", own.die, other.die))
}

impl Seating {
    /// Each force sits first on its own board, so this maps a seat either way.
    fn side(&self, seat: Seat) -> Seat {
        if seat == self.seat { OWN } else { ENEMY }
    }

    /// Dice at a terrain that is not on the shared board take no part.
    fn shared(&self, place: Place) -> Place {
        let Place::At(terrain) = place else { return place };
        self.terrains.iter().find(|(own, _)| *own == terrain).map_or(Place::Gone, |(_, shared)| Place::At(*shared))
    }

    /// None for a terrain that the force does not have.
    fn own(&self, place: Place) -> Option<Place> {
        let Place::At(terrain) = place else { return Some(place) };
        self.terrains.iter().find(|(_, shared)| *shared == terrain).map(|(own, _)| Place::At(*own))
    }

    fn own_piece(&self, piece: PieceId) -> Option<PieceId> {
        self.pieces.contains(&piece.0.into()).then(|| PieceId(piece.0 - self.pieces.start as u16))
    }

    fn bring(&self, own: &Board, board: &mut Board) {
        let shared_piece = |piece: PieceId| PieceId(piece.0 + self.pieces.start as u16);
        let owner = self.seat;
        board.pieces.extend(own.pieces.iter().map(|&piece| Piece { owner, place: self.shared(piece.place), ..piece }));
        board.minors.extend(own.minors.iter().map(|&minor| Minor { owner, place: self.shared(minor.place), ..minor }));
        let brought = |&dragon: &Dragon| Dragon {
            owner: self.side(dragon.owner),
            place: self.shared(dragon.place),
            held: dragon.held.map(|(unit, how)| (shared_piece(unit), how)),
            ..dragon
        };
        board.dragons.extend(own.dragons.iter().map(brought));
        self.hide_dragons_seen_twice(board);
        for effect in &own.effects {
            let on = match effect.on {
                Subject::Army(army) => Subject::Army(Army { seat: owner, place: self.shared(army.place) }),
                Subject::Terrain(terrain) => match self.shared(Place::At(terrain)) {
                    Place::At(shared) => Subject::Terrain(shared),
                    _ => continue,
                },
                Subject::Unit(unit) => Subject::Unit(shared_piece(unit)),
            };
            let effect = moved(*effect, on, |seat| self.side(seat));
            // What is on a terrain is on both cards.
            let is_twin = |old: &Lasting| (old.source, old.on, old.until) == (effect.source, on, effect.until);
            if !(matches!(on, Subject::Terrain(_)) && board.effects.iter().any(is_twin)) {
                board.effects.push(effect);
            }
        }
    }

    /// A card keeps its player's dragons, and notes where the enemy's are. The owner's card knows best.
    fn hide_dragons_seen_twice(&self, board: &mut Board) {
        let keeper = |at: usize| if self.dragons.contains(&at) { ENEMY } else { OWN };
        let mut matched = Vec::new();
        for noted in 0..board.dragons.len() {
            let Dragon { die, owner, place, .. } = board.dragons[noted];
            let is_same = |&other: &usize| {
                let dragon = board.dragons[other];
                let is_sure =
                    if dragon.owner == keeper(other) { dragon.place.in_play() } else { dragon.place == place };
                keeper(other) != keeper(noted) && dragon.die == die && is_sure && !matched.contains(&other)
            };
            if owner != keeper(noted)
                && place.in_play()
                && let Some(other) = (0..board.dragons.len()).find(is_same)
            {
                matched.push(other);
                board.dragons[noted].place = Place::Gone;
            }
        }
    }

    /// Does to a force what was done on the shared board. What it has done by itself meanwhile stands.
    pub fn follow(&mut self, before: &Board, after: &Board, force: &mut KeptForce) -> Result<(), Refusal> {
        let has_moved = || {
            Refusal::new(
                "Those dice have been moved on a card meanwhile. Undo that there and tap this again, or set the cards right by hand.",
            )
        };
        for (own, shared) in self.pieces.clone().enumerate() {
            let (Some(&was), Some(&now)) = (before.pieces.get(shared), after.pieces.get(shared)) else { continue };
            if was.place != now.place {
                let place = self.make_own(now.place, after, force);
                let is_same = |piece: &&mut Piece| piece.die == was.die && Some(piece.place) == self.own(was.place);
                force.board.pieces.get_mut(own).filter(is_same).ok_or_else(has_moved)?.place = place;
            }
        }
        for (own, shared) in self.minors.clone().enumerate() {
            if let (Some(&now), Some(minor)) = (after.minors.get(shared), force.board.minors.get_mut(own))
                && before.minors.get(shared) != Some(&now)
            {
                (minor.place, minor.face) = (self.own(now.place).unwrap_or(Place::Pool), now.face);
            }
        }
        for &(own, shared) in &self.terrains {
            let (was, now) = (before.terrains.get(usize::from(shared.0)), after.terrains.get(usize::from(shared.0)));
            if was != now
                && let (Some(&now), Some(terrain)) = (now, force.board.terrains.get_mut(usize::from(own.0)))
            {
                // Where the two cards disagree about the die, each keeps its own.
                let is_kept = terrain.die.is_known() && was.is_some_and(|was| was.die == now.die);
                *terrain = Terrain { die: if is_kept { terrain.die } else { now.die }, ..self.own_terrain(now) };
            }
        }
        self.follow_dragons(before, after, force)?;
        let (was, now) = (self.own_effects(before), self.own_effects(after));
        let is_ended = |effect: &Lasting| {
            let is_it = |old: &Lasting| Lasting { times: effect.times, ..*old } == *effect;
            was.iter().any(|old| is_it(old) && !now.contains(old))
        };
        force.board.effects.retain(|effect| !is_ended(effect));
        force.board.effects.extend(now.iter().filter(|effect| !was.contains(effect)));
        force.check_effects()
    }

    fn own_terrain(&self, shared: Terrain) -> Terrain {
        Terrain { holder: shared.holder.filter(|&seat| seat == self.seat).map(|_| OWN), ..shared }
    }

    /// With the dragons and the spells that are at them.
    pub fn learn_terrains(&self, board: &Board, force: &mut KeptForce) -> Result<(), Refusal> {
        for &(own, shared) in &self.terrains {
            let Some(terrain) = force.board.terrains.get_mut(usize::from(own.0)) else { continue };
            agree(terrain, self.own_terrain(board[shared]));
            force.note_dragons(board, Place::At(shared), Place::At(own))?;
        }
        for effect in self.own_effects(board).into_iter().filter(|effect| matches!(effect.on, Subject::Terrain(_))) {
            if force
                .board
                .effects
                .iter()
                .all(|old| (old.source, old.on, old.until) != (effect.source, effect.on, effect.until))
            {
                force.board.effects.push(effect);
            }
        }
        force.check_effects()
    }

    /// A die that goes to a terrain which its force does not have brings that terrain along.
    fn make_own(&mut self, place: Place, shared: &Board, force: &mut KeptForce) -> Place {
        let (None, Place::At(terrain)) = (self.own(place), place) else { return self.own(place).unwrap_or(place) };
        let Ok(own) = force.add_terrain(None) else { return Place::Reserve };
        force.board[own] = Terrain { holder: None, ..shared[terrain] };
        self.terrains.push((own, terrain));
        Place::At(own)
    }

    fn follow_dragons(&mut self, before: &Board, after: &Board, force: &mut KeptForce) -> Result<(), Refusal> {
        for (at, &now) in after.dragons.iter().enumerate().filter(|&(at, now)| before.dragons.get(at) != Some(now)) {
            if self.dragons.contains(&at) && now.owner == self.seat {
                let place = self.make_own(now.place, after, force);
                if let Some(dragon) = force.board.dragons.get_mut(at - self.dragons.start) {
                    let held = now.held.and_then(|(unit, how)| Some((self.own_piece(unit)?, how)));
                    (dragon.place, dragon.held) = (place, held);
                }
                continue;
            }
            let was_at = before.dragons.get(at).and_then(|was| self.own(was.place));
            let is_it =
                |dragon: &&mut Dragon| dragon.owner == ENEMY && dragon.die == now.die && Some(dragon.place) == was_at;
            if let Some(noted) = force.board.dragons.iter_mut().find(is_it) {
                (noted.place, noted.held) = (Place::Gone, None);
            }
            if let Some(place @ Place::At(_)) = self.own(now.place) {
                force.add_dragon(now.die, ENEMY, place)?;
                let held = now.held.and_then(|(unit, how)| Some((self.own_piece(unit)?, how)));
                let is_it = |dragon: &&mut Dragon| (dragon.owner, dragon.die, dragon.place) == (ENEMY, now.die, place);
                force.board.dragons.iter_mut().rfind(is_it).into_iter().for_each(|noted| noted.held = held);
            }
        }
        Ok(())
    }

    fn own_effects(&self, board: &Board) -> Vec<Lasting> {
        let own = |effect: &Lasting| {
            let on = match effect.on {
                Subject::Army(army) if army.seat == self.seat => Subject::Army(KeptForce::army(self.own(army.place)?)),
                Subject::Army(_) => return None,
                Subject::Terrain(terrain) => Subject::Terrain(self.own(Place::At(terrain))?.terrain()?),
                Subject::Unit(unit) => Subject::Unit(self.own_piece(unit)?),
            };
            Some(moved(*effect, on, |seat| self.side(seat)))
        };
        board.effects.iter().filter_map(own).collect_vec()
    }
}
