//! A force on its board, and the names of its armies.

use serde::{Deserialize, Serialize};

use crate::dragon_dice::RuleSet;
use crate::dragon_dice::catalog::{DieId, DragonDieId, MinorFace, TerrainDieId};
use crate::dragon_dice::roster::{Force, MAX_DICE, Role, USUAL_SIZE};
use crate::dragon_dice::rules::{
    Army, Board, Dragon, Lasting, MOST_TERRAINS, Minor, Piece, PieceId, Place, Subject, Terrain, TerrainId, Until,
};
use crate::game::{Fault, Refusal, Seat, text};

pub const OWN: Seat = Seat(0);
/// It has no units on a kept board, but its dragons and its spells may be there.
pub const ENEMY: Seat = Seat(1);

const USUAL_TERRAINS: [&str; 3] = ["Frontier", "Home", "Enemy home"];
/// Where an army stands that is kept apart.
pub(super) const NOWHERE_NAMED: &str = "the table";

/// The largest army that can be typed, and as many dead.
const MOST_PIECES: usize = 2 * MAX_DICE;
const MOST_DRAGONS: usize = 20;
const MOST_MINORS: usize = 20;

/// This is a file format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptForce {
    pub board: Board,
    /// What the player has called the armies that they typed.
    pub(super) armies: Vec<(String, Place)>,
    /// It came from a roster, so an army that is typed later is likely to be someone else's.
    pub is_whole: bool,
}

pub(super) fn unknown_terrain() -> Terrain {
    Terrain { die: TerrainDieId::unknown(), face: 0, holder: None, castle: None }
}

/// An effect on another board, where `side` gives each seat's new place.
pub(super) fn moved(effect: Lasting, on: Subject, side: impl Fn(Seat) -> Seat) -> Lasting {
    let until = if let Until::TurnOf(seat) = effect.until { Until::TurnOf(side(seat)) } else { effect.until };
    Lasting { on, until, tether: None, ..effect }
}

fn start_of(role: Role) -> Place {
    Place::At(match role {
        Role::Home => TerrainId::home_of(OWN),
        Role::Campaign => TerrainId::FRONTIER,
        Role::Horde => TerrainId::home_of(ENEMY),
    })
}

impl KeptForce {
    fn on(terrains: &[&str]) -> Self {
        let mut board = Board { turn: 1, ..Board::empty(RuleSet::default(), &[USUAL_SIZE; 2]) };
        board.terrain_names = terrains.iter().map(|&name| name.to_owned()).collect();
        board.terrains = vec![unknown_terrain(); terrains.len()];
        Self { board, armies: Vec::new(), is_whole: false }
    }

    /// With the three terrains of a game for two, and no dice.
    pub fn empty() -> Self {
        Self::on(&USUAL_TERRAINS)
    }

    /// For one army that is no part of a force.
    pub fn apart() -> Self {
        Self::on(&[NOWHERE_NAMED])
    }

    /// As it starts a game. Which Frontier is played on is not known until the roll-off.
    pub fn of(force: &Force) -> Result<Self, Refusal> {
        let (mut kept, size) = (Self { is_whole: true, ..Self::empty() }, force.points());
        for (role, dice) in Role::ALL.into_iter().zip(force.split(size)) {
            kept.add_dice(&dice, start_of(role))?;
        }
        if kept.board.pieces.is_empty() {
            return Err(Refusal::new("That force has no dice. Give it some first."));
        }
        kept.add_dice(&force.dragonkin, Place::Pool)?;
        for &die in &force.dragons {
            kept.add_dragon(die, OWN, Place::Pool)?;
        }
        if force.minors.len() > MOST_MINORS {
            return Err(Refusal::new(format!(
                "A card keeps track of at most {MOST_MINORS} minor terrains. Take some out."
            )));
        }
        let pooled = |&die| Minor { die, owner: OWN, place: Place::Pool, face: MinorFace::Id };
        kept.board.minors.extend(force.minors.iter().map(pooled));
        kept.board[TerrainId::home_of(OWN)].die = force.home.unwrap_or_else(TerrainDieId::unknown);
        kept.board[OWN].size = size;
        Ok(kept)
    }

    /// One army of any board, with its terrain and all that is in force on it.
    pub fn cut_from(board: &Board, army: Army) -> Result<Self, Refusal> {
        let mut kept = Self::apart();
        let place = if army.place == Place::Reserve { Place::Reserve } else { Place::At(TerrainId(0)) };
        kept.copy_army(board, army, place)?;
        (kept.board.rules, kept.board[OWN].size) = (board.rules, board[army.seat].size);
        Ok(kept)
    }

    /// Adds an army of another board to its dice at `place`. A terrain that it knows stays as it is.
    pub(super) fn copy_army(&mut self, board: &Board, army: Army, place: Place) -> Result<(), Refusal> {
        let side = |seat: Seat| if seat == army.seat { OWN } else { ENEMY };
        self.add_dice(&board.members(army).map(|piece| board[piece].die).collect::<Vec<_>>(), place)?;
        if let (Place::At(from), Place::At(to)) = (army.place, place)
            && !self.board[to].die.is_known()
        {
            self.board[to] =
                Terrain { holder: board[from].holder.filter(|&seat| seat == army.seat).map(side), ..board[from] };
        }
        self.note_dragons(board, army.place, place)?;
        for effect in board.effects_on(army) {
            let on = match (effect.on, place) {
                (Subject::Terrain(_), Place::At(terrain)) => Subject::Terrain(terrain),
                _ => Subject::Army(Self::army(place)),
            };
            let effect = moved(*effect, on, side);
            if !(matches!(on, Subject::Terrain(_)) && self.board.effects.contains(&effect)) {
                self.board.effects.push(effect);
            }
        }
        Ok(())
    }

    /// Adds the dragons of a place on another board, except those that are known here already.
    pub(super) fn note_dragons(&mut self, board: &Board, from: Place, to: Place) -> Result<(), Refusal> {
        let mut known: Vec<DragonDieId> = self.board.dragons_at(to).map(|dragon| self.board[dragon].die).collect();
        for die in board.dragons_at(from).map(|dragon| board[dragon].die) {
            match known.iter().position(|&other| other == die) {
                Some(at) => _ = known.remove(at),
                None => self.add_dragon(die, ENEMY, to)?,
            }
        }
        Ok(())
    }

    pub fn army(place: Place) -> Army {
        Army { seat: OWN, place }
    }

    pub fn dice_at(&self, place: Place) -> Vec<DieId> {
        self.board.members(Self::army(place)).map(|piece| self.board[piece].die).collect()
    }

    /// Pieces keep their numbers for as long as they are there, so new ones take the numbers of those that have gone.
    pub fn add_dice(&mut self, dice: &[DieId], place: Place) -> Result<(), Refusal> {
        let pieces = &mut self.board.pieces;
        if pieces.iter().filter(|piece| piece.place != Place::Gone).count() + dice.len() > MOST_PIECES {
            return Err(Refusal::new(format!("A card holds at most {MOST_PIECES} dice, with the dead and the pool.")));
        }
        for &die in dice {
            let piece = Piece { die, owner: OWN, place };
            match pieces.iter_mut().find(|old| old.place == Place::Gone) {
                Some(old) => *old = piece,
                None => pieces.push(piece),
            }
        }
        Ok(())
    }

    pub fn add_dragon(&mut self, die: DragonDieId, owner: Seat, place: Place) -> Result<(), Refusal> {
        let (dragons, dragon) = (&mut self.board.dragons, Dragon { die, owner, place, held: None });
        if let Some(old) = dragons.iter_mut().find(|old| old.place == Place::Gone) {
            *old = dragon;
        } else if dragons.len() < MOST_DRAGONS {
            dragons.push(dragon);
        } else {
            return Err(Refusal::new(format!("A card keeps track of at most {MOST_DRAGONS} dragons.")));
        }
        Ok(())
    }

    /// Takes a piece off the board, with all that depends on it.
    pub(super) fn remove(&mut self, piece: PieceId) {
        self.board[piece].place = Place::Gone;
        self.board.effects.retain(|effect| effect.on != Subject::Unit(piece) && effect.tether != Some(piece));
        for dragon in &mut self.board.dragons {
            dragon.held.take_if(|(holder, _)| *holder == piece);
        }
    }

    pub fn add_terrain(&mut self, name: Option<&str>) -> Result<TerrainId, Refusal> {
        let count = self.board.terrains.len();
        if count >= MOST_TERRAINS {
            return Err(Refusal::new(format!("A force has room for {MOST_TERRAINS} terrains, which is the limit.")));
        }
        self.board.terrains.push(unknown_terrain());
        self.board.terrain_names.push(name.map_or_else(|| format!("Terrain {}", count + 1), str::to_owned));
        Ok(TerrainId(count as u8))
    }

    /// Whether its terrains are those of a game for two, so that an opponent's can be matched with them.
    pub fn has_usual_terrains(&self) -> bool {
        self.board.terrain_names == USUAL_TERRAINS
    }

    /// Where its armies can be, as they are listed. Its own home comes first.
    pub fn places(&self) -> Vec<Place> {
        let mut places: Vec<Place> = self.board.terrain_ids().map(Place::At).chain([Place::Reserve]).collect();
        if self.board.terrains.len() >= USUAL_TERRAINS.len() {
            places.swap(0, 1);
        }
        places
    }

    pub fn occupied(&self) -> Vec<Place> {
        self.places().into_iter().filter(|&place| self.board.members(Self::army(place)).next().is_some()).collect()
    }

    pub fn first_place(&self) -> Place {
        self.occupied().first().copied().unwrap_or(self.places()[0])
    }

    pub fn title(&self, place: Place) -> String {
        match (self.armies.iter().find(|(_, named)| *named == place), place) {
            (Some((name, _)), _) => name.clone(),
            (None, Place::At(terrain)) => text::capitalized(&self.board.terrain_names[usize::from(terrain.0)]),
            (None, _) => "Reserve".to_owned(),
        }
    }

    /// The army that the player has given this name.
    pub fn army_called(&self, name: &str) -> Option<Place> {
        let is_it = |(known, _): &&(String, Place)| known.to_lowercase() == name.trim().to_lowercase();
        self.armies.iter().find(is_it).map(|(_, place)| *place)
    }

    /// By the player's name for an army, by its terrain's, or by its role at the start.
    pub fn place_called(&self, name: &str) -> Option<Place> {
        let mut words = text::words(name);
        words.retain(|word| !["my", "the", "army"].contains(&word.as_str()));
        let wanted = match words.join(" ").as_str() {
            "campaign" => "frontier".to_owned(),
            "horde" => "enemy home".to_owned(),
            "reserve" | "reserves" => return self.army_called(name).or(Some(Place::Reserve)),
            other => other.to_owned(),
        };
        let is_it = |terrain: &String| !wanted.is_empty() && text::words(terrain).join(" ") == wanted;
        let terrain = self.board.terrain_names.iter().position(is_it);
        self.army_called(name).or(terrain.map(|terrain| Place::At(TerrainId(terrain as u8))))
    }

    /// Whether it is as a stored force must be, for the rules to be safe with it.
    pub fn check_shape(&self) -> Result<(), Fault> {
        let fits = self.board.is_real_table()
            && self.board.players.len() == 2
            && self.armies.iter().all(|(_, place)| self.places().contains(place));
        if fits { self.board.check_shape() } else { Err(Fault::new("its terrains are not a real table's")) }
    }
}
