//! The network. One layer reads every terrain alike, so it serves any number of them. A second reads their sum and
//! their greatest, with the rest, and gives the player a score. The scores' softmax is the chances.

use smallvec::SmallVec;

use super::WinChances;
use super::inputs::{Inputs, OF_A_PLAYER, OF_A_TERRAIN, PlayerInputs};
use crate::game::Stream;

pub(super) const WIDTH: usize = 32;
pub(super) type Row = [f32; WIDTH];

/// Where each part of the weights begins. A row holds what one input adds to each unit of a layer.
pub(super) const TERRAIN_BIAS: usize = OF_A_TERRAIN;
pub(super) const OF_SUMS: usize = TERRAIN_BIAS + 1;
pub(super) const OF_GREATEST: usize = OF_SUMS + WIDTH;
pub(super) const OF_REST: usize = OF_GREATEST + WIDTH;
pub(super) const PLAYER_BIAS: usize = OF_REST + OF_A_PLAYER;
pub(super) const SCORE: usize = PLAYER_BIAS + 1;
pub(super) const ROWS: usize = SCORE + 1;

#[derive(Clone)]
pub struct Network(pub(super) Box<[Row]>);

/// What each layer made of one player.
pub(super) struct Activity {
    pub terrains: SmallVec<[Row; 3]>,
    pub sums: Row,
    pub greatest: Row,
    pub player: Row,
    pub score: f32,
}

fn weighed(mut units: Row, inputs: &[f32], weights: &[Row]) -> Row {
    for (&input, row) in inputs.iter().zip(weights).filter(|(input, _)| **input != 0.0) {
        for (unit, weight) in units.iter_mut().zip(row) {
            *unit += input * weight;
        }
    }
    units
}

fn rectified(units: Row) -> Row {
    units.map(|unit| unit.max(0.0))
}

impl Network {
    pub(super) fn blank() -> Self {
        Self(vec![[0.0; WIDTH]; ROWS].into())
    }

    pub fn untrained(luck: &mut Stream) -> Self {
        let mut network = Self::blank();
        network.0.as_flattened_mut().fill_with(|| (luck.below(2001) as f32 - 1000.0) / 5000.0);
        network
    }

    /// The weights as little-endian floats. None if they are not as many as it has.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut network, (words, rest)) = (Self::blank(), bytes.as_chunks());
        if words.len() != ROWS * WIDTH || !rest.is_empty() {
            return None;
        }
        for (weight, &word) in network.0.as_flattened_mut().iter_mut().zip(words) {
            *weight = f32::from_le_bytes(word);
        }
        Some(network)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    /// The same, with every lead so many times as great.
    pub(in crate::dragon_dice::opponent) fn sharpened(&self, by: f32) -> Self {
        let mut sharpened = self.clone();
        sharpened.0[SCORE] = self.0[SCORE].map(|weight| by * weight);
        sharpened
    }

    pub(super) fn activity(&self, inputs: &PlayerInputs) -> Activity {
        let weights = &self.0[..];
        let of_terrain = |row: &[f32; OF_A_TERRAIN]| rectified(weighed(weights[TERRAIN_BIAS], row, weights));
        let terrains: SmallVec<[Row; 3]> = inputs.terrains.iter().map(of_terrain).collect();
        let (mut sums, mut greatest) = ([0.0; WIDTH], [0.0_f32; WIDTH]);
        for terrain in &terrains {
            for unit in 0..WIDTH {
                sums[unit] += terrain[unit];
                greatest[unit] = greatest[unit].max(terrain[unit]);
            }
        }
        let player = weighed(weights[PLAYER_BIAS], &sums, &weights[OF_SUMS..]);
        let player = weighed(player, &greatest, &weights[OF_GREATEST..]);
        let player = rectified(weighed(player, &inputs.rest, &weights[OF_REST..]));
        let score = player.iter().zip(weights[SCORE]).map(|(unit, weight)| unit * weight).sum();
        Activity { terrains, sums, greatest, player, score }
    }

    pub(in crate::dragon_dice::opponent) fn chances(&self, inputs: &Inputs) -> WinChances {
        softmax(inputs, &inputs.0.iter().map(|player| self.activity(player).score).collect::<SmallVec<[f32; 8]>>())
    }
}

/// `scores` has one for each player of the inputs.
pub(super) fn softmax(inputs: &Inputs, scores: &[f32]) -> WinChances {
    let (mut chances, top) = (WinChances::default(), scores.iter().copied().fold(f32::MIN, f32::max));
    for (player, score) in inputs.0.iter().zip(scores) {
        chances.0[player.seat.index()] = (score - top).exp();
    }
    let all = chances.0.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    WinChances(chances.0.map(|share| share / all))
}
