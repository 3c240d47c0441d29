//! Shares a budget out among tactics. All meet the same dice, and those that fall behind drop out.

use itertools::Itertools;

use super::Expert;
use super::tactics::Tactic;
use crate::game::Stream;

const FIRST_TRIALS: usize = 2;
/// With fewer trials, their spread says little.
const TRIALS_TO_TRUST: usize = 8;
/// About the spread of one action's outcomes. It stands in for a trial or two, since rare outcomes come late.
const USUAL_SPREAD: f32 = 0.04;
/// A tactic this many standard errors behind the best is out.
const OUT_AT: f32 = 2.5;

/// A question that seldom decides much gets less of the budget, and the usual answer unless another is clearly better.
#[derive(Clone, Copy)]
pub enum Stakes {
    High,
    Low,
}

pub struct Runner {
    pub tactic: Tactic,
    worths: Vec<f32>,
    /// No dice bear on it.
    is_certain: bool,
    /// What it is given over the others, divided by the root of its trials.
    benefit_of_doubt: f32,
}

impl Runner {
    pub fn new(tactic: Tactic) -> Self {
        Self { tactic, worths: Vec::new(), is_certain: false, benefit_of_doubt: 0.0 }
    }

    pub fn mean(&self) -> f32 {
        self.worths.iter().sum::<f32>() / self.worths.len().max(1) as f32
    }

    fn standing(&self) -> f32 {
        self.mean() + self.benefit_of_doubt / (self.worths.len().max(1) as f32).sqrt()
    }

    /// The standard error of its lead over another, trial for trial.
    pub fn error_against(&self, other: &Self) -> f32 {
        if self.is_certain && other.is_certain {
            return 0.0;
        }
        let (trials, lead) = (self.worths.len().min(other.worths.len()) as f32, self.mean() - other.mean());
        let squares: f32 =
            self.worths.iter().zip(&other.worths).map(|(own, theirs)| (own - theirs - lead).powi(2)).sum();
        (squares + USUAL_SPREAD.powi(2)).sqrt() / trials.max(1.0)
    }
}

impl Expert<'_> {
    /// One more trial for each. False if the budget ran out first, and then none of them counts.
    pub(super) fn lap(&mut self, runners: &mut [Runner], luck: &mut Stream) -> bool {
        let (seed, mut worths) = (luck.next_seed(), Vec::with_capacity(runners.len()));
        for runner in runners.iter_mut() {
            if runner.is_certain {
                worths.push(runner.worths[0]);
                continue;
            }
            let mut dice = Stream::seeded(seed, 0);
            let Some(judged) = self.after(&runner.tactic.before, self.seat, &runner.tactic.last, &mut dice) else {
                return false;
            };
            worths.push(self.worth(judged));
            runner.is_certain = runner.worths.is_empty() && dice.position() == 0;
        }
        runners.iter_mut().zip(worths).for_each(|(runner, worth)| runner.worths.push(worth));
        !runners.iter().all(|runner| runner.is_certain)
    }

    /// The best of them. `is_usual` tells what `normal` would do. None if the budget allows no trial.
    pub(super) fn race(
        &mut self,
        tactics: Vec<Tactic>,
        is_usual: impl Fn(&Tactic) -> bool,
        stakes: Stakes,
        luck: &mut Stream,
    ) -> Option<Tactic> {
        let (budget, benefit_of_doubt) = match stakes {
            Stakes::High => (self.budget, 0.1 * USUAL_SPREAD),
            Stakes::Low => (self.budget / 6, USUAL_SPREAD),
        };
        let mut runners = tactics.into_iter().map(Runner::new).collect_vec();
        for runner in runners.iter_mut().filter(|runner| is_usual(&runner.tactic)) {
            runner.benefit_of_doubt = benefit_of_doubt;
        }
        let (entered, mut trials) = (runners.len() as f32, 0);
        while runners.len() > 1
            && (trials < FIRST_TRIALS || self.effort.spent() < budget)
            && self.lap(&mut runners, luck)
        {
            trials += 1;
            runners.sort_by(|a, b| b.standing().total_cmp(&a.standing()));
            if trials >= FIRST_TRIALS {
                // The field narrows evenly, to two for the last fifth of the budget.
                let left = (1.0 - 1.25 * self.effort.spent() as f32 / budget as f32).max(0.0);
                runners.truncate((2.0 * (entered / 2.0).powf(left)).ceil() as usize);
            }
            if let ([best, others @ ..], TRIALS_TO_TRUST..) = (&runners[..], trials) {
                let is_in = |other: &Runner| best.standing() - other.standing() < OUT_AT * best.error_against(other);
                let mut stays = [true].into_iter().chain(others.iter().map(is_in)).collect_vec().into_iter();
                runners.retain(|_| stays.next() == Some(true));
            }
        }
        if runners.iter().all(|runner| runner.is_certain) {
            for runner in &mut runners {
                runner.benefit_of_doubt = 1e-4;
            }
        }
        let is_alone = runners.len() == 1;
        let tried = runners.into_iter().filter(|runner| is_alone || !runner.worths.is_empty());
        tried.min_by(|a, b| b.standing().total_cmp(&a.standing())).map(|runner| runner.tactic)
    }
}
