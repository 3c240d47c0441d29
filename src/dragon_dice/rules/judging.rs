//! The cap on turns, and who has won a game that is stopped.

use std::cmp::Reverse;

use itertools::Itertools;

use super::referee::Referee;
use super::{Board, Event, Footing, Place};
use crate::game::{Outcome, Seat};

impl Board {
    fn footing(&self, seat: Seat) -> Footing {
        let health_where = |is_there: fn(Place) -> bool| -> u16 {
            let own = self.pieces.iter().filter(|piece| piece.owner == seat && is_there(piece.place));
            own.map(|piece| piece.die.health).sum()
        };
        Footing {
            captures: self.captures(seat),
            health: health_where(Place::in_play),
            buried: Reverse(health_where(|place| place == Place::Buried)),
        }
    }
}

impl Referee<'_> {
    /// Counts the round, if the turn has passed from `former` into the next.
    pub(super) fn is_capped_after(&mut self, former: Seat) -> bool {
        let place = |seat: Seat| self.board.order.iter().position(|&other| other == seat);
        let Some(cap) = self.board.rules.turn_cap else { return false };
        if self.board.outcome.is_some() || place(self.board.marcher) > place(former) {
            return false;
        }
        let rounds = self.board.rounds.unwrap_or(0).saturating_add(1);
        self.board.rounds = Some(rounds);
        rounds >= cap
    }

    pub(super) fn judge(&mut self) {
        let still_in = self.board.seats().filter(|&seat| !self.board[seat].out);
        let footings = still_in.map(|seat| (seat, self.board.footing(seat))).collect_vec();
        let outcome = match footings.iter().max_set_by_key(|(_, footing)| footing)[..] {
            [(seat, _)] => Outcome::Won(*seat),
            _ => Outcome::Drawn,
        };
        self.tell(|| Event::Judged(footings));
        self.finish(outcome);
    }
}
