//! Gradient descent on the cross-entropy of the chances, by Adam.

use itertools::izip;
use rayon::iter::ParallelIterator;
use rayon::slice::ParallelSlice;
use smallvec::SmallVec;

use super::WinChances;
use super::inputs::{Inputs, PlayerInputs};
use super::network::{
    Activity, Network, OF_GREATEST, OF_REST, OF_SUMS, PLAYER_BIAS, Row, SCORE, TERRAIN_BIAS, WIDTH, softmax,
};

/// A batch is cut into parts of this size whatever the threads, so that its sum is always the same.
const PART: usize = 64;
const DECAY: f32 = 0.02;

fn add(sum: &mut Row, row: &Row, times: f32) {
    for (sum, part) in sum.iter_mut().zip(row) {
        *sum += times * part;
    }
}

fn add_for_each(sums: &mut [Row], inputs: &[f32], blame: &Row) {
    for (sum, &input) in sums.iter_mut().zip(inputs).filter(|(_, input)| **input != 0.0) {
        add(sum, blame, input);
    }
}

fn dot(one: &Row, other: &Row) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

impl Network {
    /// Adds the slope of the loss for one player, whose chance was too high by `error`.
    fn blame(&self, slope: &mut Self, inputs: &PlayerInputs, activity: &Activity, error: f32) {
        let (weights, slope) = (&self.0, &mut slope.0);
        add(&mut slope[SCORE], &activity.player, error);
        let of_player: Row =
            std::array::from_fn(|unit| if activity.player[unit] > 0.0 { error * weights[SCORE][unit] } else { 0.0 });
        add(&mut slope[PLAYER_BIAS], &of_player, 1.0);
        add_for_each(&mut slope[OF_SUMS..], &activity.sums, &of_player);
        add_for_each(&mut slope[OF_GREATEST..], &activity.greatest, &of_player);
        add_for_each(&mut slope[OF_REST..], &inputs.rest, &of_player);

        let [of_sums, of_greatest]: [Row; 2] =
            [OF_SUMS, OF_GREATEST].map(|first| std::array::from_fn(|unit| dot(&weights[first + unit], &of_player)));
        for (row, units) in inputs.terrains.iter().zip(&activity.terrains) {
            let mut of_terrain = [0.0; WIDTH];
            for unit in (0..WIDTH).filter(|&unit| units[unit] > 0.0) {
                of_terrain[unit] =
                    of_sums[unit] + if units[unit] >= activity.greatest[unit] { of_greatest[unit] } else { 0.0 };
            }
            add(&mut slope[TERRAIN_BIAS], &of_terrain, 1.0);
            add_for_each(&mut slope[..], row, &of_terrain);
        }
    }

    fn slope(&self, examples: &[&(Inputs, WinChances)]) -> Self {
        let mut slope = Self::blank();
        for (inputs, target) in examples {
            let activities: SmallVec<[Activity; 2]> = inputs.0.iter().map(|player| self.activity(player)).collect();
            let scores: SmallVec<[f32; 8]> = activities.iter().map(|activity| activity.score).collect();
            let chances = softmax(inputs, &scores);
            for (player, activity) in inputs.0.iter().zip(&activities) {
                self.blame(&mut slope, player, activity, chances[player.seat] - target[player.seat]);
            }
        }
        slope
    }
}

pub struct Learner {
    pub network: Network,
    /// The running means of each weight's slope, and of its square.
    slopes: Network,
    squares: Network,
    steps: i32,
}

impl Learner {
    pub fn new(network: Network) -> Self {
        Self { network, slopes: Network::blank(), squares: Network::blank(), steps: 0 }
    }

    pub fn learn(&mut self, batch: &[&(Inputs, WinChances)], rate: f32) {
        let parts: Vec<Network> = batch.par_chunks(PART).map(|part| self.network.slope(part)).collect();
        let mut slope = Network::blank();
        for part in &parts {
            slope.0.iter_mut().zip(part.0.iter()).for_each(|(sum, row)| add(sum, row, 1.0 / batch.len() as f32));
        }
        self.steps += 1;
        let (young, young_squares) = (1.0 - 0.9_f32.powi(self.steps), 1.0 - 0.999_f32.powi(self.steps));
        let [weights, means, squares, slope] =
            [&mut self.network, &mut self.slopes, &mut self.squares, &mut slope].map(|all| all.0.as_flattened_mut());
        for (weight, mean, square, slope) in izip!(weights, means, squares, slope) {
            // Numbers that are nearly nothing are very slow to multiply.
            let slope = *slope + 1e-12;
            *mean = 0.9 * *mean + 0.1 * slope;
            *square = 0.999 * *square + 0.001 * slope * slope;
            *weight -= rate * (*mean / young / ((*square / young_squares).sqrt() + 1e-7) + DECAY * *weight);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Seat, Stream};

    #[test]
    fn the_slope_is_what_a_small_change_of_each_weight_does_to_the_loss() {
        let mut luck = Stream::seeded(1, 0);
        let network = Network::untrained(&mut luck);
        let mut number = || luck.below(100) as f32 / 100.0;
        let mut player = |seat| PlayerInputs {
            seat: Seat(seat),
            terrains: (0..3).map(|_| std::array::from_fn(|_| number())).collect(),
            rest: std::array::from_fn(|_| number()),
        };
        let example = (Inputs([player(0), player(1)].into()), WinChances([1.0, 0.0, 0.0, 0.0, 0.0, 0.0]));
        let slope = network.slope(&[&example]);
        let loss_with = |at: usize, change: f32| {
            let mut changed = network.clone();
            changed.0.as_flattened_mut()[at] += change;
            -changed.chances(&example.0)[Seat(0)].ln()
        };
        let slopes = slope.0.as_flattened().iter().enumerate().step_by(11);
        for (at, slope) in slopes.clone() {
            let measured = (loss_with(at, 1e-3) - loss_with(at, -1e-3)) / 2e-3;
            assert!((measured - slope).abs() < 2e-3, "weight {at}: {measured} against {slope}");
        }
        assert!(slopes.filter(|(_, slope)| slope.abs() > 0.01).count() > 20);
    }
}
