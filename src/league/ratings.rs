//! Ratings, worked out afresh from the stored results by Weng and Lin's method, which takes any number of players.

use std::collections::HashMap;

use itertools::Itertools;
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::store::{TableId, UserId};

/// The method starts at 25 ± 8⅓. Players know 1500 ± 500 from chess.
const SCALE: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub doubt: f64,
    pub games: usize,
}

/// `seats` has each seat's table, user and score, the oldest game first.
pub(super) fn rating_of(wanted: UserId, seats: &[(TableId, Option<UserId>, u8)]) -> Rating {
    let (mut ratings, config) = (HashMap::<UserId, WengLinRating>::new(), WengLinConfig::new());
    for game in seats.chunk_by(|a, b| a.0 == b.0) {
        // Someone who has deleted their data counts as a newcomer.
        let before = game
            .iter()
            .map(|(_, user, _)| [user.and_then(|user| ratings.get(&user).copied()).unwrap_or_default()])
            .collect_vec();
        let rank = |score: u8| MultiTeamOutcome::new(if score > 0 { 1 } else { 2 });
        let teams = before.iter().zip(game).map(|(team, &(.., score))| (&team[..], rank(score))).collect_vec();
        let after = weng_lin_multi_team(&teams, &config).into_iter().flatten();
        ratings.extend(game.iter().zip(after).filter_map(|(&(_, user, _), rating)| Some((user?, rating))));
    }
    let WengLinRating { rating, uncertainty } = ratings.get(&wanted).copied().unwrap_or_default();
    let games = seats.iter().filter(|(_, user, _)| *user == Some(wanted)).count();
    Rating { value: SCALE * rating, doubt: SCALE * uncertainty, games }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_win_moves_both_ratings_as_the_paper_has_it() {
        let (ann, bo) = (UserId(1), UserId(2));
        let won = [(TableId(1), Some(ann), 2), (TableId(1), Some(bo), 0)];
        // With σ = 25/3 and β = 25/6, c = √(2σ² + 2β²), and the winner of an even game gains σ²/c × ½.
        let (sigma, beta) = (25.0_f64 / 3.0, 25.0_f64 / 6.0);
        let gain = SCALE * sigma.powi(2) / (2.0 * sigma.powi(2) + 2.0 * beta.powi(2)).sqrt() / 2.0;
        assert!((rating_of(ann, &won).value - (1500.0 + gain)).abs() < 0.1);
        assert!((rating_of(bo, &won).value - (1500.0 - gain)).abs() < 0.1);
        let drawn = rating_of(ann, &[(TableId(1), Some(ann), 1), (TableId(1), None, 1)]);
        assert!((drawn.value - 1500.0).abs() < 1e-9 && drawn.doubt < 500.0);
        assert_eq!((drawn.games, rating_of(UserId(3), &won).games), (1, 0));
    }
}
