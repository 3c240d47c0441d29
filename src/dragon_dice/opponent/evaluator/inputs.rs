//! What the network is told: for each player, a row of numbers for each terrain, and one for the rest.
//!
//! Weights are learnt for these very rows, so any change to them calls for training again.

use smallvec::SmallVec;

use super::armies::{Armies, ArmySums};
use super::phase::{Phase, Tempo};
use crate::dragon_dice::catalog::{EighthFace, Kind, Species};
use crate::dragon_dice::opponent::survey::edge;
use crate::dragon_dice::rules::{Army, Board, Place, TerrainId};
use crate::game::Seat;

pub const OF_A_TERRAIN: usize = 64;
pub const OF_A_PLAYER: usize = 40;
const ACTIONS: [Kind; 3] = [Kind::Melee, Kind::Missile, Kind::Magic];
/// About the health that a point of magic buys.
const MAGIC_RATE: f32 = 0.3;

pub struct PlayerInputs {
    pub seat: Seat,
    pub terrains: SmallVec<[[f32; OF_A_TERRAIN]; 3]>,
    pub rest: [f32; OF_A_PLAYER],
}

/// For each player who is still in.
pub struct Inputs(pub SmallVec<[PlayerInputs; 2]>);

/// A root keeps a large force near the range that the network has seen.
fn scaled(amount: f32) -> f32 {
    amount.max(0.0).sqrt() / 3.0
}

fn flag(is_so: bool) -> f32 {
    f32::from(u8::from(is_so))
}

/// The parts side by side. They must fill the row.
fn row<const N: usize>(parts: &[&[f32]]) -> [f32; N] {
    let (mut row, mut filled) = ([0.0; N], 0);
    for part in parts {
        row[filled..filled + part.len()].copy_from_slice(part);
        filled += part.len();
    }
    debug_assert_eq!(filled, N);
    row
}

/// One army's prospects in the coming round.
#[derive(Clone, Copy, Default)]
struct Outlook {
    marching: ArmySums,
    /// The share of its losses that will be buried.
    buried: f32,
    maneuver_chance: f32,
    /// The health that each action would gain it.
    gains: [f32; 3],
    /// What it loses to the worst attack that the faces allow now.
    threat: f32,
}

struct Appraisal<'a> {
    board: &'a Board,
    tempo: &'a Tempo,
    armies: Armies<'a>,
    /// By seat, then terrain.
    outlooks: SmallVec<[Outlook; 6]>,
}

impl Inputs {
    pub fn of(board: &Board, phase: Phase) -> Self {
        let tempo = Tempo::of(board, phase);
        let mut reading =
            Appraisal { board, tempo: &tempo, armies: Armies::of(board, &tempo), outlooks: SmallVec::new() };
        reading.outlooks.resize(board.players.len() * board.terrains.len(), Outlook::default());
        for seat in board.seats() {
            for terrain in board.terrain_ids() {
                reading.look_ahead(seat, terrain);
            }
        }
        let of_player = |seat: Seat| PlayerInputs {
            seat,
            terrains: board.terrain_ids().map(|terrain| reading.terrain_row(seat, terrain)).collect(),
            rest: reading.player_row(seat),
        };
        Self(board.seats().filter(|&seat| !board[seat].out).map(of_player).collect())
    }
}

impl Appraisal<'_> {
    fn at(&self, seat: Seat, terrain: TerrainId) -> usize {
        seat.index() * self.board.terrains.len() + usize::from(terrain.0)
    }

    fn others(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        self.board.seats().filter(move |&other| other != seat)
    }

    /// The other player who has most health at the terrain.
    fn rival(&self, seat: Seat, terrain: TerrainId) -> Seat {
        let health = |&other: &Seat| self.armies.plain(Army::at(other, terrain)).health as u16;
        self.others(seat).max_by_key(health).unwrap_or(seat)
    }

    /// Whether the army could take this action with the terrain on that face.
    fn allows(&self, army: Army, terrain: TerrainId, face: u8, kind: Kind) -> bool {
        match self.board.action_on(terrain, face) {
            Some(action) => action == kind,
            None => kind == Kind::Melee || self.board[terrain].holder.is_none_or(|holder| holder == army.seat),
        }
    }

    fn look_ahead(&mut self, seat: Seat, terrain: TerrainId) {
        let (board, army) = (self.board, Army::at(seat, terrain));
        if !self.armies.plain(army).is_there() {
            return;
        }
        let marching = self.armies.when(army, army);
        let (mut maneuver_chance, mut melee, mut missile) = (1.0, None::<f32>, 0.0_f32);
        let has_tower = board.wields(army, EighthFace::Tower);
        for other in self.others(seat) {
            for there in board.terrain_ids().filter(|&there| has_tower || terrain.reaches(there)) {
                if !self.armies.plain(Army::at(other, there)).is_there() {
                    continue;
                }
                let foe = self.armies.when(Army::at(other, there), army);
                let shot = marching.damage(Kind::Missile, &foe);
                let mut threat =
                    if self.allows(army, terrain, board[terrain].face, Kind::Missile) { shot } else { 0.0 };
                missile = missile.max(shot);
                if there == terrain {
                    let blow = marching.damage(Kind::Melee, &foe);
                    let gain = blow - foe.counter_attack(&marching) * (1.0 - blow / foe.health);
                    melee = Some(melee.map_or(gain, |best| best.max(gain)));
                    maneuver_chance *= edge(marching.means[Kind::Maneuver], foe.means[Kind::Maneuver]);
                    if self.allows(army, terrain, board[terrain].face, Kind::Melee) {
                        threat = threat.max(blow);
                    }
                }
                let at = self.at(other, there);
                self.outlooks[at].threat = self.outlooks[at].threat.max(threat);
            }
        }
        let (at, defending) =
            (self.at(seat, terrain), self.armies.when(army, Army::at(self.rival(seat, terrain), terrain)));
        let gains = [melee.unwrap_or(0.0), missile, MAGIC_RATE * marching.means[Kind::Magic]];
        self.outlooks[at] = Outlook { marching, buried: defending.buried, maneuver_chance, gains, ..self.outlooks[at] };
    }

    fn army_row(&self, seat: Seat, terrain: TerrainId) -> [f32; 21] {
        let (army, outlook) = (Army::at(seat, terrain), &self.outlooks[self.at(seat, terrain)]);
        let (marching, face) = (&outlook.marching, self.board[terrain].face);
        if !marching.is_there() {
            return [0.0; _];
        }
        let gain_on = |face: u8| {
            let allowed =
                ACTIONS.into_iter().zip(outlook.gains).filter(|&(kind, _)| self.allows(army, terrain, face, kind));
            scaled(allowed.map(|(_, gain)| gain).fold(0.0, f32::max))
        };
        // A spell lasts one round, so it bears on the prospects, and not on what the army is.
        let plain = self.armies.plain(army);
        [
            1.0,
            scaled(marching.health),
            marching.health.min(30.0) / 15.0,
            scaled(marching.units),
            scaled(plain.means[Kind::Melee]),
            scaled(plain.means[Kind::Missile]),
            scaled(plain.means[Kind::Magic]),
            scaled(plain.means[Kind::Maneuver]),
            scaled(plain.kills[0] + plain.kills[1]),
            scaled(marching.means[Kind::Maneuver]) - scaled(plain.means[Kind::Maneuver]),
            scaled(plain.means[Kind::Save]),
            outlook.maneuver_chance,
            (outlook.gains[0] / 5.0).clamp(-2.0, 2.0),
            gain_on(face.saturating_sub(1).max(1)),
            gain_on(face),
            gain_on((face + 1).min(8)),
            scaled(outlook.threat),
            outlook.threat / marching.health,
            (marching.thorns / marching.health).min(1.0),
            flag(self.tempo.can_march_now(army)),
            f32::from(self.tempo.wait(army).min(4)) / 2.0,
        ]
    }

    fn terrain_row(&self, seat: Seat, at: TerrainId) -> [f32; OF_A_TERRAIN] {
        let (board, terrain, rival) = (self.board, self.board[at], self.rival(seat, at));
        let mut faces = [0.0; 9];
        faces[if terrain.holder.is_some_and(|holder| holder != seat) { 0 } else { usize::from(terrain.face.min(8)) }] =
            1.0;
        let dragons: u16 = board.dragons_at(Place::At(at)).map(|dragon| board[dragon].die.multiplier()).sum();
        let reserve = |seat: Seat| scaled(self.armies.plain(Army { seat, place: Place::Reserve }).health);
        let rest = [
            f32::from(terrain.face) / 4.0,
            flag(at == TerrainId::FRONTIER),
            f32::from(dragons.min(3)),
            flag(board.minor_with(Army::at(seat, at)).is_some()),
            reserve(seat),
            reserve(rival),
            flag(self.tempo.is_marcher(seat) && self.tempo.phase != Phase::TurnOver),
        ];
        let action = ACTIONS.map(|kind| flag(board.action_on(at, terrain.face) == Some(kind)));
        let eighth =
            [EighthFace::City, EighthFace::Temple, EighthFace::Tower].map(|face| flag(terrain.die.eighth == face));
        row(&[&self.army_row(seat, at), &self.army_row(rival, at), &faces, &action, &eighth, &rest])
    }

    fn player_row(&self, seat: Seat) -> [f32; OF_A_PLAYER] {
        let (board, reserve) = (self.board, Army { seat, place: Place::Reserve });
        let (mut species, mut health, mut dead, mut small_dead, mut pool) = ([0.0; 14], 0.0, 0.0, 0.0, 0.0);
        for piece in board.pieces.iter().filter(|piece| piece.owner == seat) {
            let own = f32::from(piece.die.health);
            match (piece.place, piece.die.species) {
                (Place::Dead, _) => (dead, small_dead) = (dead + own, small_dead + flag(piece.die.health == 1)),
                (Place::Pool, _) => pool += own,
                (place, Some(kin)) if place.in_play() && kin != Species::Dracolem => {
                    species[kin as usize] += own;
                    health += own;
                }
                _ => {}
            }
        }
        // Those about to be buried will not be there to promote to.
        let outlooks = board.terrain_ids().map(|terrain| &self.outlooks[self.at(seat, terrain)]);
        dead -= outlooks.map(|outlook| outlook.buried * outlook.threat).sum::<f32>().min(dead);
        let health_of = |seat: Seat| -> f32 {
            let places = board.terrain_ids().map(Place::At).chain([Place::Reserve]);
            places.map(|place| self.armies.plain(Army { seat, place }).health).sum()
        };
        let strongest = self.others(seat).map(health_of).fold(0.0, f32::max);
        let (mut waiting, phase) = (*self.armies.plain(reserve), self.tempo.phase);
        waiting.means[Kind::Magic] = self.armies.when(reserve, reserve).means[Kind::Magic];
        let phases =
            [phase == Phase::FirstMarch, phase.marches_left() == 1, phase == Phase::Reserves, phase == Phase::TurnOver];
        let rest = [
            scaled(health),
            health / (health + strongest).max(1.0) * 4.0 - 2.0,
            (health / f32::from(board[seat].size.max(1))).min(2.0),
            scaled(strongest),
            scaled(dead),
            scaled(small_dead),
            scaled(pool),
            scaled(waiting.health),
            scaled(board.dragons.iter().filter(|dragon| dragon.place == Place::Pool).count() as f32),
            scaled(board.minors.iter().filter(|minor| minor.owner == seat && minor.place == Place::Pool).count() as f32),
            board.captures(seat) as f32,
            self.others(seat).map(|other| board.captures(other)).max().unwrap_or(0) as f32,
            f32::from(self.tempo.wait(reserve).min(6)) / 2.0,
            flag(self.tempo.can_march_now(reserve)),
            flag(board.rules.switches().holder_doubles_ids),
            flag(board.players.len() > 2),
            flag(self.tempo.is_marcher(seat)),
        ];
        let own_phase = phases.map(|is_now| flag(is_now && self.tempo.is_marcher(seat)));
        row(&[&rest, &waiting.means.0.map(scaled), &own_phase, &species.map(|share| share / health.max(1.0))])
    }
}
