//! The points in a turn at which nothing is half done, and who marches when from there.

use crate::dragon_dice::rules::{About, Army, Board, MOST_SEATS, Place, State, Step, Until};
use crate::game::Seat;

/// What the player whose turn it is has still to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    FirstMarch,
    /// The army at this place has marched.
    SecondMarch(Place),
    Reserves,
    TurnOver,
}

impl Phase {
    /// None in the middle of anything.
    pub fn of(state: &State) -> Option<Self> {
        let about = state.prompts().first()?.topic.about;
        matches!(about, About::March { .. } | About::Reserves).then(|| Self::next(state))
    }

    /// The one that comes when all that is under way has ended.
    pub fn next(state: &State) -> Self {
        let ahead = state.steps().iter().rev().find_map(|step| match *step {
            Step::March(None) => Some(Self::FirstMarch),
            Step::March(Some(marched)) => Some(Self::SecondMarch(marched)),
            Step::Reserves { .. } => Some(Self::Reserves),
            _ => None,
        });
        ahead.unwrap_or(Self::TurnOver)
    }

    pub(super) fn marches_left(self) -> u8 {
        match self {
            Self::FirstMarch => 2,
            Self::SecondMarch(_) => 1,
            Self::Reserves | Self::TurnOver => 0,
        }
    }
}

/// The order of what is to come.
pub(super) struct Tempo {
    pub phase: Phase,
    marcher: Seat,
    /// By seat: 1 for the next turn to begin, 2 for the one after, and so on.
    next_turns: [u8; MOST_SEATS],
}

impl Tempo {
    pub fn of(board: &Board, phase: Phase) -> Self {
        let (mut next_turns, mut turn) = ([0; _], 1);
        for seat in board.rivals(board.marcher).chain([board.marcher]) {
            next_turns[seat.index()] = turn;
            turn += u8::from(!board[seat].out);
        }
        Self { phase, marcher: board.marcher, next_turns }
    }

    pub fn is_marcher(&self, seat: Seat) -> bool {
        seat == self.marcher
    }

    /// In how many turns the army can march: 0 if it still can in this one.
    fn turn_of(&self, army: Army) -> u8 {
        let has_marched = self.phase == Phase::SecondMarch(army.place) || self.phase.marches_left() == 0;
        if self.is_marcher(army.seat) && !has_marched { 0 } else { self.next_turns[army.seat.index()] }
    }

    /// The marches that other players make before this army can.
    pub fn wait(&self, army: Army) -> u8 {
        match self.turn_of(army) {
            0 => 0,
            turn if self.is_marcher(army.seat) => 2 * (turn - 1),
            turn => 2 * (turn - 1) + self.phase.marches_left(),
        }
    }

    pub fn can_march_now(&self, army: Army) -> bool {
        self.turn_of(army) == 0
    }

    /// Whether an effect is still in force when this army next marches.
    pub fn lasts(&self, until: Until, marching: Army) -> bool {
        match until {
            Until::TurnOf(seat) => self.turn_of(marching) < self.next_turns[seat.index()],
            Until::EndOfTurn => self.can_march_now(marching),
            Until::EndOfMarch => false,
            Until::TerrainTurns => true,
        }
    }
}
