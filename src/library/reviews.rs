//! The review of a game, from its exported log.

use super::{Result, refuse};
use crate::dragon_dice::DragonDice;
use crate::dragon_dice::review::{Logged, Review};
use crate::game::Rules;
use crate::table::{Export, LogEntry};

pub struct Reviewed {
    pub names: Vec<String>,
    pub review: Review,
}

impl Reviewed {
    pub fn of(log: Export) -> Result<Self> {
        if log.game != DragonDice.key() {
            return refuse("Only a game of Dragon Dice can be reviewed.");
        } else if log.seed.is_none() {
            return refuse("That game is still going on. It can be reviewed once it has ended.");
        }
        let logged = log.entries.iter().map(|LogEntry { number, trace, draws, lines, .. }| Logged {
            number: *number,
            trace,
            draws,
            lines,
        });
        let review = Review::of(&logged.collect::<Vec<_>>());
        if review.turns.is_empty() && review.stories.len() < 2 {
            return refuse("That game ended before its first turn, so there is nothing to review.");
        }
        Ok(Self { names: log.players, review })
    }
}
