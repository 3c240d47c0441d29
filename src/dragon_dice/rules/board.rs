//! Where every die is, and what is in force.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::dragon_dice::catalog::{
    Ability, Breed, Die, DieId, DragonDieId, EighthFace, Elements, FIVE_ELEMENTS, Kind, Mastery, MinorDieId, MinorFace,
    Modifier, Species, TerrainDieId,
};

use crate::dragon_dice::roster::Role;
use crate::dragon_dice::{RuleSet, Source};
use crate::game::{Outcome, Seat};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub rules: RuleSet,
    pub players: Vec<Player>,
    /// The frontier, then each seat's home. Empty until the frontier is chosen.
    pub terrains: Vec<Terrain>,
    pub pieces: Vec<Piece>,
    pub dragons: Vec<Dragon>,
    pub minors: Vec<Minor>,
    pub effects: Vec<Lasting>,
    /// Damage in this action that has killed nothing yet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wounds: Vec<(Subject, u16)>,
    pub order: SmallVec<[Seat; 8]>,
    pub marcher: Seat,
    /// Zero during setup.
    pub turn: u32,
    /// How many turns everyone has had. It is counted only under a cap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u16>,
    pub outcome: Option<Outcome>,
    /// Only for dice on a real table, of which the board may hold just a part. It then has a name for each terrain,
    /// nobody is put out, and play stops when the steps run out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terrain_names: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub size: u16,
    pub home: Option<TerrainDieId>,
    pub proposal: Option<TerrainDieId>,
    pub out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terrain {
    pub die: TerrainDieId,
    /// On a real table it may be 0, for a face that nobody has said, or 8 with a holder who is not on the board.
    pub face: u8,
    pub holder: Option<Seat>,
    /// What a captured Castle has become.
    pub castle: Option<EighthFace>,
}

impl Terrain {
    /// It ends any capture.
    pub(super) fn show(&mut self, face: u8) {
        *self = Self { face, holder: None, castle: None, ..*self };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TerrainId(pub u8);

impl TerrainId {
    pub const FRONTIER: Self = Self(0);

    pub fn home_of(seat: Seat) -> Self {
        Self(seat.0 + 1)
    }

    pub fn owner(self) -> Option<Seat> {
        self.0.checked_sub(1).map(Seat)
    }

    /// Each home is adjacent to the frontier only.
    pub fn reaches(self, other: Self) -> bool {
        self == other || self == Self::FRONTIER || other == Self::FRONTIER
    }
}

/// A unit or an item.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub die: DieId,
    pub owner: Seat,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PieceId(pub u16);

pub type Pieces = SmallVec<[PieceId; 12]>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dragon {
    pub die: DragonDieId,
    pub owner: Seat,
    pub place: Place,
    pub held: Option<(PieceId, Mastery)>,
}

impl Dragon {
    /// The elements that can summon it from where it is.
    pub fn answers_to(&self) -> Elements {
        match self.die.breed {
            Breed::Ivory | Breed::IvoryHybrid if self.place == Place::Pool => FIVE_ELEMENTS,
            _ => self.die.elements,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DragonId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Minor {
    pub die: MinorDieId,
    pub owner: Seat,
    pub place: Place,
    pub face: MinorFace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MinorId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    At(TerrainId),
    Reserve,
    Dead,
    Buried,
    Pool,
    /// In one of the three armies of setup.
    Mustered(Role),
    Gone,
}

impl Place {
    pub fn terrain(self) -> Option<TerrainId> {
        match self {
            Self::At(terrain) => Some(terrain),
            _ => None,
        }
    }

    pub fn in_play(self) -> bool {
        matches!(self, Self::At(_) | Self::Reserve | Self::Mustered(_))
    }
}

/// All of a player's dice in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Army {
    pub seat: Seat,
    pub place: Place,
}

impl Army {
    pub fn at(seat: Seat, terrain: TerrainId) -> Self {
        Self { seat, place: Place::At(terrain) }
    }

    /// The same player's dice in another place.
    pub fn beside(self, place: Place) -> Self {
        Self { place, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lasting {
    pub source: Source,
    pub modifier: Modifier,
    pub times: u16,
    pub on: Subject,
    pub until: Until,
    /// A glaring unit. The effect ends if it rolls or leaves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tether: Option<PieceId>,
}

impl Lasting {
    pub fn new(source: impl Into<Source>, modifier: Modifier, on: Subject, until: Until) -> Self {
        Self { source: source.into(), modifier, times: 1, on, until, tether: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Army(Army),
    Terrain(TerrainId),
    Unit(PieceId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    TurnOf(Seat),
    EndOfMarch,
    EndOfTurn,
    TerrainTurns,
}

macro_rules! indexed {
    ($($id:ty => $row:ty, $list:ident;)*) => {$(
        impl std::ops::Index<$id> for Board {
            type Output = $row;
            fn index(&self, id: $id) -> &$row {
                &self.$list[usize::from(id.0)]
            }
        }
        impl std::ops::IndexMut<$id> for Board {
            fn index_mut(&mut self, id: $id) -> &mut $row {
                &mut self.$list[usize::from(id.0)]
            }
        }
    )*};
}

indexed! {
    Seat => Player, players;
    TerrainId => Terrain, terrains;
    PieceId => Piece, pieces;
    DragonId => Dragon, dragons;
    MinorId => Minor, minors;
}

impl Board {
    pub fn empty(rules: RuleSet, sizes: &[u16]) -> Self {
        Self {
            rules,
            players: sizes.iter().map(|&size| Player { size, home: None, proposal: None, out: false }).collect(),
            terrains: Vec::new(),
            pieces: Vec::new(),
            dragons: Vec::new(),
            minors: Vec::new(),
            effects: Vec::new(),
            wounds: Vec::new(),
            order: Seat::first(sizes.len()).collect(),
            marcher: Seat(0),
            turn: 0,
            rounds: None,
            outcome: None,
            terrain_names: Vec::new(),
        }
    }

    pub fn is_real_table(&self) -> bool {
        !self.terrain_names.is_empty()
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::first(self.players.len())
    }

    /// The other players, in turn order from this one.
    pub fn rivals(&self, seat: Seat) -> impl Iterator<Item = Seat> + '_ {
        let at = self.order.iter().position(|&other| other == seat).unwrap_or(0);
        self.order[at + 1..].iter().chain(&self.order[..at]).copied()
    }

    pub fn terrain_ids(&self) -> impl Iterator<Item = TerrainId> + Clone + use<> {
        (0..self.terrains.len() as u8).map(TerrainId)
    }

    pub fn dragon_ids(&self) -> impl Iterator<Item = DragonId> + Clone + use<> {
        (0..self.dragons.len() as u8).map(DragonId)
    }

    pub fn dragons_at(&self, place: Place) -> impl Iterator<Item = DragonId> + Clone + '_ {
        self.dragon_ids().filter(move |&dragon| self[dragon].place == place)
    }

    pub fn die(&self, piece: PieceId) -> &'static Die {
        self[piece].die.row()
    }

    pub fn army_of(&self, piece: PieceId) -> Army {
        Army { seat: self[piece].owner, place: self[piece].place }
    }

    pub fn members(&self, army: Army) -> impl Iterator<Item = PieceId> + Clone + '_ {
        let belongs = move |piece: &Piece| piece.owner == army.seat && piece.place == army.place;
        self.pieces.iter().enumerate().filter(move |(_, piece)| belongs(piece)).map(|(id, _)| PieceId(id as u16))
    }

    pub fn units(&self, army: Army) -> impl Iterator<Item = PieceId> + Clone + '_ {
        self.members(army).filter(|&piece| !self.die(piece).is_item())
    }

    pub fn items(&self, army: Army) -> impl Iterator<Item = PieceId> + Clone + '_ {
        self.members(army).filter(|&piece| self.die(piece).is_item())
    }

    pub fn kindred(&self, army: Army, species: Species) -> impl Iterator<Item = PieceId> + Clone + '_ {
        self.members(army).filter(move |&piece| self.die(piece).is(species))
    }

    pub fn has(&self, army: Army, species: Species) -> bool {
        self.kindred(army, species).next().is_some()
    }

    pub fn species_in(&self, army: Army) -> enumset::EnumSet<Species> {
        self.members(army).filter_map(|piece| self.die(piece).species).collect()
    }

    pub fn exists(&self, army: Army) -> bool {
        self.units(army).next().is_some()
    }

    pub fn health(&self, pieces: impl IntoIterator<Item = PieceId>) -> u16 {
        pieces.into_iter().map(|piece| self.die(piece).health).sum()
    }

    /// A player's armies, the reserve last.
    pub fn armies(&self, seat: Seat) -> impl Iterator<Item = Army> + Clone + use<> {
        const RESERVE: u8 = 15;
        let mut present = 0_u16;
        for piece in self.pieces.iter().filter(|piece| piece.owner == seat) {
            let bit = match piece.place {
                Place::At(terrain) => 1 << terrain.0,
                Place::Reserve => 1 << RESERVE,
                _ => continue,
            };
            if present & bit == 0 && !piece.die.is_item() {
                present |= bit;
            }
        }
        let at_terrains = self.terrain_ids().filter(move |terrain| present >> terrain.0 & 1 == 1).map(Place::At);
        at_terrains.chain((present >> RESERVE == 1).then_some(Place::Reserve)).map(move |place| Army { seat, place })
    }

    pub fn armies_at_terrains(&self, seat: Seat) -> impl Iterator<Item = Army> + Clone + use<> {
        self.armies(seat).filter(|army| army.place != Place::Reserve)
    }

    pub fn enemy_armies(&self, seat: Seat) -> impl Iterator<Item = Army> + '_ {
        self.rivals(seat).flat_map(|rival| self.armies(rival))
    }

    /// The other players' armies at this army's terrain.
    pub fn facing(&self, army: Army) -> impl Iterator<Item = Army> + '_ {
        let there = self.rivals(army.seat).map(move |seat| Army { seat, ..army });
        there.filter(|&other| other.place.terrain().is_some() && self.exists(other))
    }

    /// The eighth face whose powers this army has.
    pub fn power_of(&self, army: Army) -> Option<EighthFace> {
        let terrain = self[army.place.terrain()?];
        (terrain.holder == Some(army.seat)).then(|| terrain.castle.unwrap_or(terrain.die.eighth))
    }

    pub fn wields(&self, army: Army, face: EighthFace) -> bool {
        self.power_of(army) == Some(face) && self.rules.has(face)
    }

    pub fn captures(&self, seat: Seat) -> usize {
        self.terrains.iter().filter(|terrain| terrain.holder == Some(seat)).count()
    }

    /// The actions on faces 1 to 7.
    pub fn track(&self, die: TerrainDieId) -> [Kind; 7] {
        use Kind::{Magic, Melee, Missile};
        if self.rules.plain_terrain { [Missile, Missile, Magic, Magic, Melee, Melee, Melee] } else { die.row().actions }
    }

    pub fn action_on(&self, terrain: TerrainId, face: u8) -> Option<Kind> {
        let die = self[terrain].die;
        if die.is_known() { self.track(die).get(usize::from(face).checked_sub(1)?).copied() } else { None }
    }

    pub fn minors_of(&self, army: Army) -> impl Iterator<Item = MinorId> + '_ {
        let ids = (0..self.minors.len() as u8).map(MinorId);
        ids.filter(move |&minor| self[minor].owner == army.seat && self[minor].place == army.place)
    }

    pub fn minor_with(&self, army: Army) -> Option<MinorId> {
        army.place.terrain().and_then(|_| self.minors_of(army).next())
    }

    /// The elements that this army's species abilities see.
    pub fn ground(&self, army: Army) -> Elements {
        let lent = self.minor_with(army).map(|minor| self[minor].die.elements).unwrap_or_default();
        army.place.terrain().map(|terrain| self[terrain].die.elements | lent).unwrap_or_default()
    }

    /// Whether the army has a unit with this ability, on ground where it works.
    pub fn can_use(&self, army: Army, ability: Ability) -> bool {
        self.works_for(army, ability) && self.has(army, ability.row().species)
    }

    /// Whether the ability works on this army's ground. The unit that rolled with it may have left.
    pub fn works_for(&self, army: Army, ability: Ability) -> bool {
        self.ground(army).is_superset(ability.row().at) && self.rules.has(ability)
    }

    pub fn dead_count(&self, seat: Seat, species: Species, cap: u16) -> u16 {
        let shares = self[seat].size.div_ceil(24);
        let in_play = |minor: &&Minor| minor.owner == seat && minor.place.in_play() && minor.die.is_deadland();
        let deadlands = self.minors.iter().filter(in_play).count() as u16;
        let dead = self.kindred(Army { seat, place: Place::Dead }, species).count() as u16;
        (dead + deadlands * shares).min(cap * shares)
    }

    /// One that is in force already is only counted more times.
    pub fn add_effect(&mut self, effect: Lasting) {
        match self.effects.iter_mut().find(|old| Lasting { times: effect.times, ..**old } == effect) {
            Some(old) => old.times = old.times.saturating_add(effect.times),
            None => self.effects.push(effect),
        }
    }

    /// A player's species other than Dragonkin, the one with most health first, each with the elements that most of it has.
    pub fn species_by_health(&self, seat: Seat) -> Vec<(Species, Elements)> {
        let dice = self.pieces.iter().filter(|piece| piece.owner == seat && !piece.die.is(Species::Dragonkin));
        let sorts = dice.filter_map(|piece| Some(((piece.die.species?, piece.die.elements), piece.die.health)));
        let health = sorts.into_grouping_map().sum();
        let of_species = health.iter().map(|(&(species, _), &health)| (species, health)).into_grouping_map().sum();
        let rank = |&((species, elements), health): &((Species, Elements), u16)| {
            (Reverse(of_species[&species]), species, Reverse(health), elements)
        };
        health.into_iter().sorted_by_key(rank).map(|(sort, _)| sort).unique_by(|sort| sort.0).collect()
    }

    /// Equal for pieces that a player has no reason to tell apart.
    pub fn likeness(&self, piece: PieceId) -> (DieId, Army, Option<PieceId>) {
        let marked =
            self.effects.iter().any(|effect| effect.on == Subject::Unit(piece) || effect.tether == Some(piece))
                || self.dragons.iter().any(|dragon| dragon.held.is_some_and(|(holder, _)| holder == piece))
                || self.wounds_of(Subject::Unit(piece)) > 0;
        (self[piece].die, self.army_of(piece), marked.then_some(piece))
    }

    /// One piece of each likeness.
    pub fn distinct(&self, pieces: impl IntoIterator<Item = PieceId>) -> Pieces {
        self.distinct_by(pieces, |piece| self.likeness(piece))
    }

    pub(super) fn distinct_by<T: PartialEq>(
        &self,
        pieces: impl IntoIterator<Item = PieceId>,
        likeness: impl Fn(PieceId) -> T,
    ) -> Pieces {
        let mut kept = Pieces::new();
        for piece in pieces {
            let twin = |&other: &PieceId| self[other] == self[piece] && likeness(other) == likeness(piece);
            if !kept.iter().any(twin) {
                kept.push(piece);
            }
        }
        kept
    }
}
