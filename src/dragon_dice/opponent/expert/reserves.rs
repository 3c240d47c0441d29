//! The reserve phase. Dice are moved on a copy of the board for as long as that helps.
//!
//! No luck is used, so each question of one move comes to the same plan.

use itertools::Itertools;

use super::{Expert, pick_of};
use crate::dragon_dice::catalog::Species;
use crate::dragon_dice::opponent::evaluator::Phase;
use crate::dragon_dice::rules::{About, Army, Ask, Board, Choice, PieceId, Pieces, Place, State, Step};
use crate::game::Picks;

/// What taking dice out of an army must gain. Less is within the evaluator's error, and would be undone next turn.
const WORTH_THE_TROUBLE: f32 = 0.01;
/// What it will bear for the turn that its dice spend on the way.
const RISK_IN_HASTE: f32 = 0.04;
const MOST_PASSES: usize = 2;

/// Where each of some units goes.
type Postings = Vec<(PieceId, Place)>;

/// What leaves one army for one place, with the offer that begins it.
struct Departure {
    offer: Choice,
    units: Pieces,
    to: Place,
    worth: f32,
}

pub fn is_redeploying(state: &State) -> bool {
    matches!(state.steps().last(), Some(Step::Reserves { .. }))
}

/// With each of the units in its place. Items stay with most of their army.
fn moved(board: &Board, from: Army, places: &[(PieceId, Place)]) -> Board {
    let mut after = board.clone();
    for &(unit, place) in places {
        after[unit].place = place;
        for dragon in after.dragons.iter_mut().filter(|dragon| dragon.held.is_some_and(|(rider, _)| rider == unit)) {
            dragon.place = if place.terrain().is_some() { place } else { dragon.place };
        }
    }
    let health_at = |&place: &Place| board.health(board.units(from).filter(|&unit| after[unit].place == place));
    let most = places.iter().map(|&(_, place)| place).dedup().chain([from.place]).max_by_key(health_at);
    for item in board.items(from) {
        after[item].place = most.unwrap_or(from.place);
    }
    if after.movable(from).next().is_none() {
        board.kindred(from, Species::Dragonkin).for_each(|kin| after[kin].place = Place::Pool);
    }
    if let Some(terrain) = from.place.terrain()
        && !after.exists(from)
        && board.power_of(from).is_some()
    {
        (after[terrain].face, after[terrain].holder) = (7, None);
    }
    after
}

impl Expert<'_> {
    fn worth_with(&mut self, board: &Board, from: Army, places: &[(PieceId, Place)]) -> f32 {
        self.worth_of(&moved(board, from, places), Phase::TurnOver)
    }

    /// The best place for each unit, of `places`, and what the board is then worth. All start together, and then
    /// change places one at a time.
    fn spread(&mut self, board: &Board, from: Army, units: &[PieceId], places: &[Place]) -> (Postings, f32) {
        let mut best = (Vec::new(), f32::MIN);
        for &place in places {
            let together = units.iter().map(|&unit| (unit, place)).collect_vec();
            let worth = self.worth_with(board, from, &together);
            if worth > best.1 {
                best = (together, worth);
            }
        }
        let (mut postings, mut best) = best;
        for _ in 0..MOST_PASSES {
            let before = best;
            for (at, &place) in (0..postings.len()).cartesian_product(places) {
                let was = postings[at].1;
                if was == place || self.effort.is_overrun() {
                    continue;
                }
                postings[at].1 = place;
                match self.worth_with(board, from, &postings) {
                    worth if worth > best => best = worth,
                    _ => postings[at].1 = was,
                }
            }
            if best <= before {
                break;
            }
        }
        (postings, best)
    }

    /// None may stay behind. Whoever commits last has the edge, so two such players would wait for each other for ever.
    fn reinforcements(&mut self, board: &Board) -> Postings {
        let reserve = Army { seat: self.seat, place: Place::Reserve };
        let terrains = board.terrain_ids().map(Place::At).collect_vec();
        self.spread(board, reserve, &board.movable(reserve).collect_vec(), &terrains).0
    }

    /// The best that an offer to retreat, fly or ride can do. Dice retreat only if they are better off both on the way
    /// and at another terrain, so they are not pulled out just to be put back.
    fn departure(&mut self, state: &State, offer: Choice) -> Option<Departure> {
        let (board, Some(Step::Reserves { flown, arrived, .. })) = (&state.board, state.steps().last()) else {
            return None;
        };
        let (from, units, places): (_, Pieces, _) = match offer {
            Choice::Retreat(terrain) => {
                let from = Army::at(self.seat, terrain);
                (
                    from,
                    board.movable(from).filter(|unit| !arrived.contains(unit)).collect(),
                    board.other_terrains(from.place),
                )
            }
            Choice::Fly(terrain) => {
                let from = Army::at(self.seat, terrain);
                (from, board.fliers(from, flown).collect(), board.flight_destinations(from))
            }
            Choice::Ride(dragon) => {
                let rider = board[dragon].held?.0;
                (board.army_of(rider), [rider].into_iter().collect(), board.other_terrains(board[rider].place))
            }
            _ => return None,
        };
        let to_place = |to: Place| {
            let (places, mut worth) = self.spread(board, from, &units, &[from.place, to]);
            let units: Pieces = places.into_iter().filter(|&(_, place)| place == to).map(|(unit, _)| unit).collect();
            if units.is_empty() {
                return None;
            } else if matches!(offer, Choice::Retreat(_)) {
                let waiting = units.iter().map(|&unit| (unit, Place::Reserve)).collect_vec();
                worth = worth.min(self.worth_with(board, from, &waiting) + self.haste * RISK_IN_HASTE);
            }
            Some(Departure { offer, units, to, worth })
        };
        places.into_iter().filter_map(to_place).max_by(|a, b| a.worth.total_cmp(&b.worth))
    }

    fn next_move(&mut self, state: &State, ask: &Ask) -> Choice {
        if ask.offers.iter().any(|offer| matches!(offer.choice, Choice::Reinforce(_)))
            && let Some(terrain) = self.reinforcements(&state.board).iter().find_map(|(_, place)| place.terrain())
        {
            return Choice::Reinforce(terrain);
        }
        let least = self.worth_of(&state.board, Phase::TurnOver) + WORTH_THE_TROUBLE;
        let departures = ask.offers.iter().filter_map(|offer| self.departure(state, offer.choice));
        let best = departures.filter(|departure| departure.worth > least).max_by(|a, b| a.worth.total_cmp(&b.worth));
        best.map_or(Choice::EndTurn, |departure| departure.offer)
    }

    pub(super) fn redeploy(&mut self, state: &State, ask: &Ask) -> Option<Picks> {
        let Some((_, offer)) = state.draft(self.seat).next() else {
            return pick_of(ask, self.next_move(state, ask));
        };
        let units: Pieces = match (ask.topic.about, offer) {
            (About::Movers { to, .. }, Choice::Reinforce(_)) => self
                .reinforcements(&state.board)
                .into_iter()
                .filter(|&(_, place)| place == to)
                .map(|(unit, _)| unit)
                .collect(),
            (About::Movers { .. }, _) => self.departure(state, offer)?.units,
            _ => return pick_of(ask, Choice::Place(self.departure(state, offer)?.to)),
        };
        let picks = ask
            .offers
            .iter()
            .positions(|offer| offer.choice.piece().is_some_and(|unit| units.contains(&unit)))
            .collect_vec();
        ask.check(&picks).is_ok().then_some(picks)
    }
}
