//! Luck, weighed by what was at stake: what each roll did to the chances, against what it would on average.
//!
//! Both are found by the same playouts, so fair dice come to nothing on average, however wrong the evaluator is.

use super::replay::LoggedAnswer;
use super::{EVALUATORS_ERROR, MOST_EFFORT, ReplayedAnswer, Review, chances_in, mean, onlooker, playouts};
use crate::dragon_dice::opponent::{Expert, Judged, WinChances};
use crate::dragon_dice::rules::{About, Board, State};
use crate::dragon_dice::view::Words;
use crate::game::{Seat, Stream, text};

const MOST_TRIALS: usize = 200;
/// About the answers of one playout.
const A_TRIAL: usize = 8;

/// One player's, as shares of a sure win.
#[derive(Clone, Default)]
pub struct Fortune {
    /// What the dice added to their chance.
    pub luck: f32,
    variance: f32,
    /// None if it is within the evaluator's error.
    pub best: Option<LuckyRoll>,
}

#[derive(Clone)]
pub struct LuckyRoll {
    roll: ReplayedAnswer,
    /// What it added to the player's chance.
    pub gain: f32,
}

impl LuckyRoll {
    pub fn turn(&self) -> u32 {
        self.roll.after.board.turn
    }

    /// What set the dice rolling: `Ann's “Melee at Frontier”`.
    pub fn occasion(&self, names: &[String]) -> String {
        let (before, LoggedAnswer { seat, picks, .. }) = (&self.roll.before, &self.roll.given);
        let ask = before.prompt(*seat);
        let after = &self.roll.after.board;
        match ask.map(|ask| ask.topic.about) {
            _ if after.turn > before.board.turn && meets_a_dragon(&before.board, after.marcher) => {
                return format!("a dragon attacked {}", after.marcher.name(names));
            }
            _ if after.turn > before.board.turn => return format!("{}'s turn began", after.marcher.name(names)),
            Some(About::Target(_, kind)) => return format!("{}'s {kind} attack", seat.name(names)),
            Some(About::Contest(army)) => return format!("{}'s maneuver was opposed", army.seat.name(names)),
            _ => {}
        }
        let question = ask.map(|ask| Words { board: &before.board, names }.question(before, ask));
        let answer = question.map(|question| question.describe(picks)).unwrap_or_default();
        format!("{}'s “{}”", seat.name(names), text::abridge(&answer, 80))
    }
}

fn meets_a_dragon(board: &Board, seat: Seat) -> bool {
    board.armies(seat).any(|army| board.dragons_at(army.place).next().is_some())
}

impl Fortune {
    /// How far `luck` strays from nothing with fair dice, at such stakes.
    pub fn spread(&self) -> f32 {
        self.variance.max(0.0).sqrt()
    }

    /// Luck up to this is not worth remarking on: fair dice give it, or the evaluator could have made it up.
    pub fn common_swing(&self) -> f32 {
        self.spread().max(EVALUATORS_ERROR)
    }

    fn add(&mut self, roll: &ReplayedAnswer, gain: f32, variance: f32) {
        self.luck += gain;
        self.variance += variance;
        if gain > self.best.as_ref().map_or(EVALUATORS_ERROR, |best| best.gain) {
            self.best = Some(LuckyRoll { roll: roll.clone(), gain });
        }
    }
}

/// None if it has then spent more than `most` in all, since the playout may have been cut short.
fn play_out_within(expert: &mut Expert<'_>, state: State, dice: &mut Stream, most: usize) -> Option<Judged> {
    let judged = expert.play_out(state, dice)?;
    (expert.spent() <= most).then_some(judged)
}

impl Review {
    /// Who gained most by all that was not luck, and how much. None if that is little, or cannot be told.
    pub fn beyond_luck(&self, fortunes: &[Fortune]) -> Option<(Seat, f32)> {
        if self.gaps() > 0 {
            return None;
        }
        let (first, last) = (self.turns.first()?, self.last_reached.as_ref()?);
        let end = chances_in(last, MOST_EFFORT / 100);
        let rest = |(seat, fortune): (Seat, &Fortune)| (seat, end[seat] - first.chances[seat] - fortune.luck);
        let greatest = Seat::first(fortunes.len()).zip(fortunes).map(rest).max_by(|a, b| a.1.total_cmp(&b.1));
        greatest.filter(|&(_, gain)| gain > 2.0 * EVALUATORS_ERROR)
    }

    /// By seat. None if there is no such roll, or the budget does not reach to all of them.
    fn fortunes_in(&self, is_wanted: impl Fn(&ReplayedAnswer) -> bool) -> Option<Vec<Fortune>> {
        let rolls = self.stretches.iter().flat_map(|stretch| &stretch.answers).filter(|answer| answer.rolled());
        let each = MOST_EFFORT / rolls.count().max(1);
        let (trials, mut spent, mut fortunes) = ((each / A_TRIAL / 2).clamp(1, MOST_TRIALS), 0, None);
        for roll in self.answers().filter(|answer| answer.given.rolled() && is_wanted(answer)) {
            let mut expert = onlooker(each);
            let before = playouts(trials, |dice| {
                let mut state = roll.before.clone();
                expert.give(&mut state, roll.given.seat, &roll.given.attempt, dice)?;
                play_out_within(&mut expert, state, dice, each / 2)
            });
            let after = playouts(trials, |dice| play_out_within(&mut expert, roll.after.clone(), dice, each));
            spent += expert.spent();
            if spent > 2 * MOST_EFFORT {
                return None;
            }
            let (Some(expected), Some(got)) = (mean(&before), mean(&after)) else { continue };
            let board = &roll.before.board;
            let fortunes = fortunes.get_or_insert_with(|| vec![Fortune::default(); board.players.len()]);
            for (seat, fortune) in board.seats().zip(fortunes) {
                // The rolls that follow are in both, and have their own turn.
                let own_variance = variance(&before, seat, expected[seat]) - variance(&after, seat, got[seat]);
                fortune.add(&roll, got[seat] - expected[seat], own_variance);
            }
        }
        fortunes
    }

    /// By seat. None if the rolls cannot be played over.
    pub fn fortunes(&self) -> Option<Vec<Fortune>> {
        self.fortunes_in(|_| true)
    }

    /// The roll of a turn that did most for a player.
    pub fn luckiest_roll(&self, turn: u32, seat: Seat) -> Option<LuckyRoll> {
        self.fortunes_in(|roll| roll.after.board.turn == turn)?.into_iter().nth(seat.index())?.best
    }
}

fn variance(playouts: &[WinChances], seat: Seat, mean: f32) -> f32 {
    playouts.iter().map(|chances| (chances[seat] - mean).powi(2)).sum::<f32>() / playouts.len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_of_luck_is_no_rarity_however_little_hung_on_the_dice() {
        let common = |spread: f32| Fortune { variance: spread * spread, ..Fortune::default() }.common_swing();
        assert!(common(0.005) > 0.02 && (common(0.1) - 0.1).abs() < 1e-4);
    }
}
