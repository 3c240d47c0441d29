//! Sets of three dice that one tap rolls.

use itertools::Itertools;

use super::ability::Crest;
use super::rules::Duel;
use super::set::{DungeonDie, summon_chance};
use crate::game::{Picks, ReadyAnswer, text};

/// The places of the three best dice among those that are allowed.
fn best_three(pool: &[DungeonDie], allows: impl Fn(&DungeonDie) -> bool, worth: impl Fn(&DungeonDie) -> f64) -> Picks {
    let allowed = (0..pool.len()).filter(|&at| allows(&pool[at]));
    allowed.sorted_by(|&a, &b| worth(&pool[b]).total_cmp(&worth(&pool[a]))).take(3).collect()
}

/// Walking and attacking are what win.
fn usefulness(die: &DungeonDie) -> f64 {
    die.average(Crest::Movement) + 2.0 * die.average(Crest::Attack)
}

impl Duel {
    /// The last roll's dice. One that has been summoned since gives way to the most like it.
    fn same_again(&self) -> (&'static str, Picks) {
        let side = self.side(self.active);
        let (mut picks, mut gone) = (Picks::new(), Vec::new());
        for die in &side.rolled {
            match (0..side.pool.len()).find(|at| side.pool[*at] == *die && !picks.contains(at)) {
                Some(at) => picks.push(at),
                None => gone.push(die),
            }
        }
        for die in &gone {
            let unlikeness =
                |&at: &usize| (side.pool[at].level.abs_diff(die.level), side.pool[at].crests != die.crests);
            picks.extend((0..side.pool.len()).filter(|at| !picks.contains(at)).min_by_key(unlikeness));
        }
        (if gone.is_empty() { "Same again" } else { "Same again, one new" }, picks)
    }

    pub(super) fn ready_trios(&self) -> Vec<ReadyAnswer> {
        let (pool, can_summon) = (&self.side(self.active).pool, self.can_ever_summon(self.active));
        let (again, picks) = self.same_again();
        let mut trios = vec![(again.to_owned(), picks)];
        if can_summon {
            let of_level =
                |level: u8| (format!("Level {level}"), best_three(pool, |die| die.level == level, usefulness));
            trios.extend((1..=4).map(of_level));
        } else {
            let most = |crest: Crest| (format!("Most {crest}"), best_three(pool, |_| true, |die| die.average(crest)));
            trios.extend([Crest::Movement, Crest::Attack].map(most));
        }
        let ready = |(name, picks): (String, Picks)| {
            let chance = summon_chance(&picks.iter().map(|&at| pool[at].level).collect_vec());
            ReadyAnswer { name, odds: can_summon.then(|| text::percent(chance)), picks }
        };
        let whole = trios.into_iter().filter(|(_, picks)| picks.len() == 3);
        whole.unique_by(|(_, picks)| picks.iter().map(|&at| &pool[at].name).sorted().collect_vec()).map(ready).collect()
    }
}
