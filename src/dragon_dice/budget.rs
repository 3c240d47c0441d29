//! A limit on work. It counts steps, and not time, so that a request has the same outcome on any machine.
//!
//! A step is about one multiplication. Each loop says what a pass of it costs.

use std::cell::Cell;

/// How often one die may roll in a row. Fair dice never come near it.
pub const LONGEST_CHAIN: usize = 100;

pub struct Budget {
    limit: usize,
    spent: Cell<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OverBudget {
    #[error("it takes more than the limit of {0} steps")]
    Steps(usize),
    #[error("it has more than the limit of {0} cases to keep track of")]
    Cases(usize),
    #[error("a die rolls again more than the limit of {LONGEST_CHAIN} times")]
    Chain,
}

impl Budget {
    pub fn of(limit: usize) -> Self {
        Self { limit, spent: Cell::new(0) }
    }

    /// Called before the work is done. Once it has failed, it always will.
    pub fn spend(&self, steps: usize) -> Result<(), OverBudget> {
        self.record(steps);
        self.check()
    }

    /// Counts work that is too small to stop for.
    pub fn record(&self, steps: usize) {
        self.spent.set(self.spent.get().saturating_add(steps));
    }

    pub fn check(&self) -> Result<(), OverBudget> {
        if self.spent.get() > self.limit { Err(OverBudget::Steps(self.limit)) } else { Ok(()) }
    }

    pub fn spent(&self) -> usize {
        self.spent.get()
    }
}

/// Bounds memory, as a budget bounds time.
pub fn keep_within(cases: usize, limit: usize) -> Result<(), OverBudget> {
    if cases > limit { Err(OverBudget::Cases(limit)) } else { Ok(()) }
}
