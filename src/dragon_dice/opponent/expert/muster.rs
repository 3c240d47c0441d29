//! The split into three armies. The other forces are still secret, so each split is tried against the force's own twin.

use itertools::Itertools;

use super::{Expert, pick_of};
use crate::dragon_dice::catalog::{DieId, Elements, Kind};
use crate::dragon_dice::opponent::survey::strength;
use crate::dragon_dice::roster::{Force, Role, army_faults, points, suggest_split};
use crate::dragon_dice::rules::{About, Ask, Board, Choice, Entrant, Place, State};
use crate::game::{Picks, Seat, Stream};

type Split = [Vec<DieId>; 3];

/// A split that a player has made is left alone unless another gains this much.
const WORTH_THE_TROUBLE: f32 = 0.01;
/// Each opening that is played out takes about this much of the budget.
const BUDGET_AN_OPENING: usize = 150;

/// The suggested split, and those that make two armies as large as may be, the first with the best dice of some kind.
pub fn splits(dice: &[DieId], size: u16) -> Vec<Split> {
    let mut splits = vec![suggest_split(dice, size)];
    for (order, kind) in (0..3).permutations(3).cartesian_product([Kind::Maneuver, Kind::Magic]) {
        let talent = |die: &DieId| strength(*die, Elements::empty())[kind] / f32::from(die.half_points());
        let mut dice = dice.iter().copied().sorted().sorted_by(|a, b| talent(b).total_cmp(&talent(a))).collect_vec();
        let mut split = Split::default();
        let smallest = dice
            .iter()
            .rposition(|die| Some(die.health) == dice.iter().map(|die| die.health).filter(|&health| health > 0).min());
        split[order[2]].extend(smallest.map(|at| dice.remove(at)));
        for die in dice {
            let fits = |&&army: &&usize| points(&[&split[army][..], &[die]].concat()) <= size / 2;
            split[*order.iter().find(fits).unwrap_or(&order[2])].push(die);
        }
        for army in &mut split {
            army.sort();
        }
        splits.extend(army_faults(&split, size).is_empty().then_some(split));
    }
    splits.into_iter().unique().collect()
}

/// How many of this die an army has beyond those of another.
fn surplus(die: DieId, army: &[DieId], other: &[DieId]) -> usize {
    let count = |army: &[DieId]| army.iter().filter(|&&own| own == die).count();
    count(army).saturating_sub(count(other))
}

impl Expert<'_> {
    /// The same dice are rolled for every split.
    fn worth_of_split(&mut self, board: &Board, split: &Split, twins: &Split) -> Option<f32> {
        let (player, openings) = (board[self.seat], (self.budget / BUDGET_AN_OPENING).clamp(2, 40));
        let dragons =
            board.dragons.iter().filter(|dragon| dragon.owner == self.seat).map(|dragon| dragon.die).collect_vec();
        let force = |armies: &Split| Force {
            home: player.home,
            frontier: player.proposal,
            dragons: dragons.clone(),
            armies: armies.clone(),
            ..Force::default()
        };
        let (forces, mut sum) = ([force(split), force(twins)], 0.0);
        for opening in 0..openings {
            let mut dice = Stream::seeded(opening as u64, 0);
            let seats = forces.each_ref().map(|force| (player.size, Entrant::Ready(force)));
            sum += self.play_out(State::new(board.rules, &seats, &mut dice, None).ok()?, &mut dice)?.chances[Seat(0)];
        }
        Some(sum / openings as f32)
    }

    pub(super) fn muster(&mut self, board: &Board, ask: &Ask) -> Option<Picks> {
        let now = board.mustered(self.seat);
        let splits = splits(&now.concat(), board[self.seat].size);
        let weighed: Option<Vec<_>> =
            splits.iter().map(|split| Some((self.worth_of_split(board, split, &splits[0])?, split))).collect();
        let (best, wanted) = weighed?.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let About::Transfer(role) = ask.topic.about else {
            if let Some(keep) = pick_of(ask, Choice::Yes)
                && self.worth_of_split(board, &now, &splits[0])? + WORTH_THE_TROUBLE >= best
            {
                return Some(keep);
            }
            let lacks = |&role: &Role| {
                wanted[role as usize].iter().any(|&die| surplus(die, &wanted[role as usize], &now[role as usize]) > 0)
            };
            return pick_of(ask, Choice::Role(Role::ALL.into_iter().find(lacks)?));
        };
        let (mut after, mut picks) = (now, Picks::new());
        for (pick, piece) in
            ask.offers.iter().enumerate().filter_map(|(pick, offer)| Some((pick, board[offer.choice.piece()?])))
        {
            let from = Role::ALL.into_iter().position(|role| piece.place == Place::Mustered(role))?;
            let to = role as usize;
            if surplus(piece.die, &wanted[to], &after[to]) > 0 && surplus(piece.die, &after[from], &wanted[from]) > 0 {
                let at = after[from].iter().position(|&die| die == piece.die)?;
                after[from].remove(at);
                after[to].push(piece.die);
                picks.push(pick);
            }
        }
        Some(picks)
    }
}
