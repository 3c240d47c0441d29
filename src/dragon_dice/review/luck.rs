//! Luck, weighed by what was at stake: what each roll did to the chances, against what it would on average.
//!
//! Both are found by the same playouts, so fair dice come to nothing on average, however wrong the evaluator is.

use super::{EVALUATORS_ERROR, MOST_EFFORT, Review, chances_in, mean, onlooker};
use crate::dragon_dice::opponent::Attempt;
use crate::game::Seat;

const MOST_TRIALS: usize = 200;
/// About the answers of one playout.
const A_TRIAL: usize = 8;

/// One player's, as shares of a sure win.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fortune {
    /// What the dice added to their chance.
    pub luck: f32,
    /// How far that strays from nothing with fair dice, at such stakes.
    pub spread: f32,
    /// Their luckiest roll: its turn, and what it added.
    pub best: Option<(u32, f32)>,
}

impl Review {
    /// Who gained most by all that was not luck, and how much. None if that is little, or cannot be told.
    pub fn beyond_luck(&self, fortunes: &[Fortune]) -> Option<(Seat, f32)> {
        let (first, last) = (self.turns.first()?, self.answers().last().filter(|_| self.gaps() == 0)?);
        let end = chances_in(&last.after, MOST_EFFORT / 100);
        let rest = |(seat, fortune): (Seat, &Fortune)| (seat, end[seat] - first.chances[seat] - fortune.luck);
        let greatest = Seat::first(fortunes.len()).zip(fortunes).map(rest).max_by(|a, b| a.1.total_cmp(&b.1));
        greatest.filter(|&(_, gain)| gain > 2.0 * EVALUATORS_ERROR)
    }
    /// By seat. None if no roll can be played over.
    pub fn fortunes(&self) -> Option<Vec<Fortune>> {
        let rolls = self.answers().filter(|answer| answer.rolled);
        let each = MOST_EFFORT.checked_div(rolls.clone().count())?;
        let (mut fortunes, trials) = (
            vec![Fortune::default(); self.turns.first()?.board.players.len()],
            (each / A_TRIAL / 2).clamp(1, MOST_TRIALS),
        );
        for roll in rolls {
            let (mut expert, picks) = (onlooker(each), Attempt::of(&roll.before, roll.seat, &roll.picks));
            let expected = mean(trials, |dice| {
                let mut state = roll.before.clone();
                expert.give(&mut state, roll.seat, &picks, dice)?;
                expert.play_out(state, dice).filter(|_| expert.spent() <= each / 2)
            });
            let got = mean(trials, |dice| expert.play_out(roll.after.clone(), dice).filter(|_| expert.spent() <= each));
            let (Some(expected), Some(got)) = (expected, got) else { continue };
            for (seat, fortune) in Seat::first(fortunes.len()).zip(&mut fortunes) {
                let swing = got[seat] - expected[seat];
                fortune.luck += swing;
                fortune.spread = fortune.spread.hypot(swing);
                if swing > fortune.best.map_or(0.0, |(_, best)| best) {
                    fortune.best = Some((roll.after.board.turn, swing));
                }
            }
        }
        Some(fortunes)
    }
}
