//! The review of a game, from its exported log.

use super::{Result, refuse};
use crate::dragon_dice::DragonDice;
use crate::dragon_dice::review::{Logged, Review};
use crate::game::{Rules, Trace};
use crate::table::{Export, LogEntry};

const MOST_TURNS: usize = 500;
const MOST_ANSWERS: usize = 8000;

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
        let count = |has: fn(&Trace) -> bool| log.entries.iter().filter(|entry| has(&entry.trace)).count();
        if count(|trace| trace.game.is_some()) > MOST_TURNS || count(|trace| trace.answer.is_some()) > MOST_ANSWERS {
            return refuse(format!(
                "A review takes at most {MOST_TURNS} turns and {MOST_ANSWERS} answers. /log still has the whole game."
            ));
        }
        let logged = log.entries.iter().map(|LogEntry { number, trace, draws, lines, .. }| Logged {
            number: *number,
            trace,
            draws,
            lines,
        });
        let review = match Review::of(&logged.collect::<Vec<_>>()) {
            Ok(review) => review,
            Err(over) => return refuse(format!("That game cannot be played over: {over}. /log still has all of it.")),
        };
        if review.turns.is_empty() && review.stories.len() < 2 {
            return refuse("That game ended before its first turn, so there is nothing to review.");
        }
        Ok(Self { names: log.players, review })
    }
}
