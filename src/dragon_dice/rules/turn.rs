//! The phases of a turn.

use super::referee::Referee;
use super::{Dragon, Event, Step, Until};
use crate::dragon_dice::catalog::{Ability, Breed};
use crate::game::Seat;

const TURN_ABILITIES: [Ability; 4] =
    [Ability::Feralization, Ability::WintersFortitude, Ability::Mutate, Ability::DragonkinHandlers];

impl Referee<'_> {
    pub(super) fn begin_turn(&mut self) {
        self.board.turn += 1;
        let (seat, turn) = (self.board.marcher, self.board.turn);
        self.tell(|| Event::TurnBegan { seat, turn });
        if let Some(of) = self.board.rules.turn_cap {
            let round = self.board.rounds.unwrap_or(0).saturating_add(1);
            self.tell(|| Event::InRound { round, of });
        }
        self.before_marches();
        self.then(Step::March(None));
        self.then(Step::EndTurn);
    }

    pub(super) fn before_marches(&mut self) {
        let (seat, rules) = (self.board.marcher, self.board.rules);
        self.expire(|effect| effect.until == Until::TurnOf(seat));
        for dragon in self.board.dragon_ids() {
            let Dragon { die, held, .. } = self.board[dragon];
            if die.breed == Breed::White && held.is_some_and(|(holder, _)| self.board[holder].owner == seat) {
                self.hold(dragon, None);
            }
        }
        if rules.switches().abilities_open_the_turn {
            self.queue_abilities();
        }
        for terrain in self.board.terrain_ids() {
            if self.board[terrain].holder == Some(seat) {
                self.then(Step::EighthFace(terrain));
            }
        }
        if rules.royalty {
            self.then(Step::Royalty);
        }
        // At a real table, the players may want to roll the dragons themselves.
        if !self.board.is_real_table() {
            self.then(Step::Dragons(Vec::new()));
        }
        if !rules.switches().abilities_open_the_turn {
            self.queue_abilities();
        }
    }

    fn queue_abilities(&mut self) {
        let seat = self.board.marcher;
        let own = self.board.pieces.iter().filter(|piece| piece.owner == seat);
        let species: enumset::EnumSet<_> = own.filter_map(|piece| piece.die.species).collect();
        for ability in TURN_ABILITIES.into_iter().filter(|ability| species.contains(ability.row().species)) {
            self.then(Step::Ability(ability));
            self.then(Step::Tidy);
        }
    }

    pub(super) fn end_turn(&mut self) {
        self.expire(|effect| effect.until == Until::EndOfTurn);
        self.tidy();
        let former = self.board.marcher;
        let following: smallvec::SmallVec<[Seat; 8]> = self.board.rivals(self.board.marcher).collect();
        for seat in following {
            if !self.board[seat].out {
                self.board.marcher = seat;
                break;
            }
            self.expire(|effect| effect.until == Until::TurnOf(seat));
        }
        if self.is_capped_after(former) { self.judge() } else { self.then(Step::BeginTurn) }
    }
}
