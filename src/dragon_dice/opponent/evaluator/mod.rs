//! Each player's chance to win, as a small network judges it from sums over the armies. It is learnt from self-play.

mod armies;
mod inputs;
mod learning;
mod network;
mod phase;

use std::sync::LazyLock;

use crate::dragon_dice::rules::{Board, MOST_SEATS};
use crate::game::{Outcome, Seat};
pub(super) use inputs::Inputs;
pub(super) use learning::Learner;
pub use network::Network;
pub use phase::Phase;

/// By seat. They add up to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WinChances(pub [f32; MOST_SEATS]);

impl std::ops::Index<Seat> for WinChances {
    type Output = f32;
    fn index(&self, seat: Seat) -> &f32 {
        &self.0[seat.index()]
    }
}

impl WinChances {
    /// None while the game goes on. A draw is shared out evenly.
    fn at_the_end(board: &Board) -> Option<Self> {
        let mut chances = Self::default();
        match board.outcome? {
            Outcome::Won(seat) => chances.0[seat.index()] = 1.0,
            Outcome::Drawn => chances.0[..board.players.len()].fill(1.0 / board.players.len() as f32),
        }
        Some(chances)
    }

    /// `share` of the way from these to the others.
    pub fn toward(self, others: Self, share: f32) -> Self {
        Self(std::array::from_fn(|seat| self.0[seat] + share * (others.0[seat] - self.0[seat])))
    }
}

impl Network {
    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("../../../../data/evaluator.bin"))
                .expect("the built-in weights fit the network")
        });
        &TRAINED
    }

    pub fn judge(&self, board: &Board, phase: Phase) -> WinChances {
        WinChances::at_the_end(board).unwrap_or_else(|| self.chances(&Inputs::of(board, phase)))
    }
}
