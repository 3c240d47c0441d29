//! A position boiled down to a few numbers, and what it is worth. Values are in health.

use std::sync::{LazyLock, OnceLock};

use crate::dragon_dice::RuleSet;
use crate::dragon_dice::catalog::{ByKind, DieId, Element, Elements, Kind, Kinds};
use crate::dragon_dice::odds::statistics;
use crate::dragon_dice::roll::{Purpose, Situation};
use crate::dragon_dice::rules::{Army, Board, MOST_SEATS, MOST_TERRAINS, Place, TerrainId};
use crate::game::Seat;

pub const VICTORY: f32 = 200.0;
/// What a firm grip on each face is worth, on the way to a capture.
const PROGRESS: [f32; 9] = [0.0, 2.0, 2.7, 3.6, 4.8, 6.3, 8.2, 10.5, 14.0];
/// A variance per point of mean that is about right for every die, which spares tracking it.
const SPREAD: f32 = 1.4;

/// The average results of one die, with the abilities that this ground allows.
pub fn strength(die: DieId, ground: Elements) -> ByKind<f32> {
    type ByGround = [OnceLock<ByKind<f32>>; 16];
    static KNOWN: LazyLock<Vec<ByGround>> = LazyLock::new(|| DieId::all().map(|_| ByGround::default()).collect());
    let elements = [Element::Air, Element::Earth, Element::Fire, Element::Water];
    let slot = elements.iter().fold(0, |slot, &element| 2 * slot + usize::from(ground.contains(element)));
    *KNOWN[die.position()][slot].get_or_init(|| {
        let average = |kind: Kind| {
            statistics(&Situation { ground, ..Situation::new(RuleSet::default(), Purpose::usual(kind)) }, die, kind)
                .average as f32
        };
        ByKind([Kind::Melee, Kind::Missile, Kind::Magic, Kind::Maneuver, Kind::Save].map(average))
    })
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Strength {
    pub health: f32,
    pub means: ByKind<f32>,
}

impl Strength {
    pub fn add(&mut self, die: DieId, ground: Elements) {
        self.join(Self { health: die.health.into(), means: strength(die, ground) }, 1.0);
    }

    pub fn join(&mut self, other: Self, share: f32) {
        self.health += other.health * share;
        Kinds::all().iter().for_each(|kind| self.means[kind] += other.means[kind] * share);
    }

    pub fn is_there(self) -> bool {
        self.health > 0.4
    }
}

/// The chance that a roll with one mean at least matches a roll with another.
pub fn edge(own: f32, other: f32) -> f32 {
    let lead = (own - other + 0.5) / (SPREAD * (own + other) + 0.5).sqrt();
    1.0 / (1.0 + (-1.7 * lead).exp())
}

/// About how much of one roll is left when another is taken from it.
pub fn excess(attack: f32, saves: f32) -> f32 {
    let lead = attack - saves;
    (0.5 * (lead + (lead * lead + 0.64 * SPREAD * (attack + saves)).sqrt())).min(attack)
}

#[derive(Clone, Copy)]
pub struct Survey {
    players: usize,
    /// By seat, then terrain. The last is the reserve.
    armies: [[Strength; MOST_TERRAINS + 1]; MOST_SEATS],
    pub faces: [u8; MOST_TERRAINS],
    pub holders: [Option<Seat>; MOST_TERRAINS],
    dragons: [u8; MOST_TERRAINS],
}

pub(super) fn slot(place: Place) -> usize {
    place.terrain().map_or(MOST_TERRAINS, |terrain| terrain.0.into())
}

impl std::ops::Index<Army> for Survey {
    type Output = Strength;
    fn index(&self, army: Army) -> &Strength {
        &self.armies[army.seat.index()][slot(army.place)]
    }
}

impl std::ops::IndexMut<Army> for Survey {
    fn index_mut(&mut self, army: Army) -> &mut Strength {
        &mut self.armies[army.seat.index()][slot(army.place)]
    }
}

impl Survey {
    pub fn of(board: &Board) -> Self {
        let mut survey = Self {
            players: board.players.len(),
            armies: Default::default(),
            faces: [1; MOST_TERRAINS],
            holders: [None; MOST_TERRAINS],
            dragons: [0; MOST_TERRAINS],
        };
        for piece in board.pieces.iter().filter(|piece| piece.place.in_play()) {
            let ground = piece.place.terrain().map(|terrain| board[terrain].die.elements).unwrap_or_default();
            survey[Army { seat: piece.owner, place: piece.place }].add(piece.die, ground);
        }
        for (at, terrain) in board.terrains.iter().enumerate() {
            (survey.faces[at], survey.holders[at]) = (terrain.face, terrain.holder);
        }
        for terrain in board.dragons.iter().filter_map(|dragon| dragon.place.terrain()) {
            survey.dragons[usize::from(terrain.0)] += 1;
        }
        survey
    }

    /// An army's average roll, with the doubling of an eighth face.
    pub fn mean(&self, army: Army, kind: Kind) -> f32 {
        let holds = army.place.terrain().is_some_and(|terrain| self.holders[usize::from(terrain.0)] == Some(army.seat));
        self[army].means[kind] * if holds && matches!(kind, Kind::Maneuver | Kind::Save) { 1.8 } else { 1.0 }
    }

    pub fn rivals(&self, army: Army) -> impl Iterator<Item = Army> + '_ {
        Seat::first(self.players)
            .map(move |seat| Army { seat, ..army })
            .filter(move |&other| other != army && army.place != Place::Reserve && self[other].is_there())
    }

    pub fn maneuver_chance(&self, army: Army) -> f32 {
        self.rivals(army).map(|rival| edge(self.mean(army, Kind::Maneuver), self.mean(rival, Kind::Maneuver))).product()
    }

    pub fn turned(&self, terrain: TerrainId, face: u8, by: Seat) -> Self {
        let (mut after, at) = (*self, usize::from(terrain.0));
        (after.faces[at], after.holders[at]) = (face, (face == 8).then_some(by));
        after
    }

    pub fn wounded(&self, army: Army, damage: f32) -> Self {
        let mut after = *self;
        after[army].join(self[army], -(damage / self[army].health.max(1.0)).min(1.0));
        after
    }

    pub fn moved(&self, from: Army, to: Place, dice: Strength) -> Self {
        let mut after = *self;
        after[from].join(dice, -1.0);
        after[from.beside(to)].join(dice, 1.0);
        after
    }

    /// How firmly an army commands its terrain, from 0 to 1: by its maneuvers now, and by its numbers in time.
    fn grip(&self, army: Army) -> f32 {
        let own = self[army].health;
        if !self[army].is_there() {
            return 0.0;
        }
        let others: f32 = self.rivals(army).map(|rival| self[rival].health).sum();
        // Even an army alone is only as safe as it is large, since others can come.
        let safety = own / (own + 1.5);
        safety * (0.55 * self.maneuver_chance(army) + 0.45 * own * own / (own * own + others * others))
    }

    fn standing(&self, seat: Seat) -> f32 {
        let mut claims = [0.0_f32; MOST_TERRAINS];
        let mut health = 0.9 * self.armies[seat.index()][slot(Place::Reserve)].health;
        let mut captures = 0;
        for (at, claim) in claims.iter_mut().enumerate().take(self.players + 1) {
            let army = Army::at(seat, TerrainId(at as u8));
            let holds = self.holders[at] == Some(seat) && self[army].is_there();
            let grip = if holds { 0.3 + 0.7 * self.grip(army) } else { self.grip(army) };
            let face = if self.faces[at] == 8 && !holds { 6 } else { self.faces[at] };
            *claim = grip * PROGRESS[usize::from(face)];
            captures += u8::from(holds);
            health += self[army].health - self[army].health.min(2.5 * f32::from(self.dragons[at]));
        }
        claims.sort_unstable_by(|a, b| b.total_cmp(a));
        // It takes two terrains to win, so the second best counts as much as the best, and the two together more.
        let race = claims[0] + claims[1] + 0.3 * claims[2] + 0.16 * claims[0] * claims[1];
        if captures >= 2 { VICTORY } else { health + race }
    }

    pub fn value(&self, seat: Seat) -> f32 {
        self.standing(seat)
            - Seat::first(self.players)
                .filter(|&other| other != seat)
                .map(|other| self.standing(other))
                .fold(0.0, f32::max)
    }
}
