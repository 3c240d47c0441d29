//! What a search may spend. It is counted in answers and in work, and not in time, so that a seed always gives the
//! same game.

use crate::dragon_dice::budget::Budget;

/// The steps that an answer is allowed on average. Only games of many players or many dice need more.
const STEPS_PER_ANSWER: usize = 25_000;
/// A round of playouts that has begun may pass the budget by this many answers. Past them it is dropped.
const OVERRUN: usize = 2_000;

/// What one decision has played out so far.
pub struct Effort {
    pub answers: usize,
    pub steps: Budget,
}

impl Effort {
    pub fn of(budget: usize) -> Self {
        Self { answers: 0, steps: Budget::of((budget + OVERRUN).saturating_mul(STEPS_PER_ANSWER)) }
    }

    /// In answers of the usual cost.
    pub fn spent(&self) -> usize {
        self.answers.max(self.steps.spent() / STEPS_PER_ANSWER)
    }

    pub fn is_overrun(&self) -> bool {
        self.steps.check().is_err()
    }
}
