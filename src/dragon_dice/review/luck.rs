//! Luck, weighed by what was at stake: what each roll did to the chances, against what it would on average.
//!
//! Both are found by the same playouts, so fair dice come to nothing on average, however wrong the evaluator is.

use super::{EVALUATORS_ERROR, MOST_EFFORT, ReplayedAnswer, Review, chances_in, mean, onlooker};
use crate::dragon_dice::opponent::Attempt;
use crate::dragon_dice::view::Words;
use crate::game::{Seat, text};

const MOST_TRIALS: usize = 200;
/// About the answers of one playout.
const A_TRIAL: usize = 8;

/// One player's, as shares of a sure win.
#[derive(Clone, Copy, Default)]
pub struct Fortune<'a> {
    /// What the dice added to their chance.
    pub luck: f32,
    /// How far that strays from nothing with fair dice, at such stakes.
    pub spread: f32,
    pub best: Option<LuckyRoll<'a>>,
}

#[derive(Clone, Copy)]
pub struct LuckyRoll<'a> {
    roll: &'a ReplayedAnswer,
    /// What it added to the player's chance.
    pub gain: f32,
}

impl LuckyRoll<'_> {
    pub fn turn(&self) -> u32 {
        self.roll.after.board.turn
    }

    /// The answer that set the dice rolling: `Ann's “Melee at Frontier”`.
    pub fn occasion(&self, names: &[String]) -> String {
        let ReplayedAnswer { before, seat, picks, .. } = self.roll;
        let question = before.prompt(*seat).map(|ask| Words { board: &before.board, names }.question(before, ask));
        let answer = question.map(|question| question.describe(picks)).unwrap_or_default();
        format!("{}'s “{}”", seat.name(names), text::abridge(&answer, 80))
    }
}

impl Review {
    /// Who gained most by all that was not luck, and how much. None if that is little, or cannot be told.
    pub fn beyond_luck(&self, fortunes: &[Fortune<'_>]) -> Option<(Seat, f32)> {
        let (first, last) = (self.turns.first()?, self.answers().last().filter(|_| self.gaps() == 0)?);
        let end = chances_in(&last.after, MOST_EFFORT / 100);
        let rest = |(seat, fortune): (Seat, &Fortune<'_>)| (seat, end[seat] - first.chances[seat] - fortune.luck);
        let greatest = Seat::first(fortunes.len()).zip(fortunes).map(rest).max_by(|a, b| a.1.total_cmp(&b.1));
        greatest.filter(|&(_, gain)| gain > 2.0 * EVALUATORS_ERROR)
    }

    /// Each roll that `is_wanted`, with what it did to each player's chance.
    fn swings(&self, is_wanted: impl Fn(&ReplayedAnswer) -> bool) -> Vec<(&ReplayedAnswer, Vec<f32>)> {
        let rolls = self.answers().filter(|answer| answer.rolled);
        let each = MOST_EFFORT / rolls.clone().count().max(1);
        let trials = (each / A_TRIAL / 2).clamp(1, MOST_TRIALS);
        let weigh = |roll: &ReplayedAnswer| {
            let (mut expert, picks) = (onlooker(each), Attempt::of(&roll.before, roll.seat, &roll.picks));
            let expected = mean(trials, |dice| {
                let mut state = roll.before.clone();
                expert.give(&mut state, roll.seat, &picks, dice)?;
                expert.play_out(state, dice).filter(|_| expert.spent() <= each / 2)
            })?;
            let got =
                mean(trials, |dice| expert.play_out(roll.after.clone(), dice).filter(|_| expert.spent() <= each))?;
            Some(roll.before.board.seats().map(|seat| got[seat] - expected[seat]).collect())
        };
        rolls.filter(|roll| is_wanted(roll)).filter_map(|roll| Some((roll, weigh(roll)?))).collect()
    }

    /// By seat. None if no roll can be played over.
    pub fn fortunes(&self) -> Option<Vec<Fortune<'_>>> {
        let swings = self.swings(|_| true);
        let mut fortunes = vec![Fortune::default(); swings.first()?.1.len()];
        for (roll, gains) in swings {
            for (fortune, gain) in fortunes.iter_mut().zip(gains) {
                fortune.luck += gain;
                fortune.spread = fortune.spread.hypot(gain);
                if gain > fortune.best.map_or(0.0, |best| best.gain) {
                    fortune.best = Some(LuckyRoll { roll, gain });
                }
            }
        }
        Some(fortunes)
    }

    /// The roll of a turn that did most for a player. None if it is within the evaluator's error.
    pub fn luckiest_roll(&self, turn: u32, seat: Seat) -> Option<LuckyRoll<'_>> {
        let swings = self.swings(|roll| roll.after.board.turn == turn).into_iter();
        let rolls = swings.filter_map(|(roll, gains)| Some(LuckyRoll { roll, gain: *gains.get(seat.index())? }));
        rolls.filter(|roll| roll.gain > EVALUATORS_ERROR).max_by(|a, b| a.gain.total_cmp(&b.gain))
    }
}
