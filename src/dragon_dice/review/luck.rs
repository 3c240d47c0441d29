//! Luck, weighed by what was at stake: what each roll did to the chances, against what it would on average.
//!
//! Both are found by the same playouts, so fair dice come to nothing on average, however wrong the evaluator is.

use super::{EVALUATORS_ERROR, MOST_EFFORT, ReplayedAnswer, Review, chances_in, mean, onlooker, playouts};
use crate::dragon_dice::opponent::{Attempt, WinChances};
use crate::dragon_dice::rules::About;
use crate::dragon_dice::view::Words;
use crate::game::{Seat, text};

const MOST_TRIALS: usize = 200;
/// About the answers of one playout.
const A_TRIAL: usize = 8;

/// One player's, as shares of a sure win.
#[derive(Clone, Copy)]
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
        let ask = before.prompt(*seat);
        if let Some(About::Target(_, kind)) = ask.map(|ask| ask.topic.about) {
            return format!("{}'s {kind} attack", seat.name(names));
        }
        let question = ask.map(|ask| Words { board: &before.board, names }.question(before, ask));
        let answer = question.map(|question| question.describe(picks)).unwrap_or_default();
        format!("{}'s “{}”", seat.name(names), text::abridge(&answer, 80))
    }
}

/// What one roll did for one player, and how much it might have.
struct Swing<'a> {
    roll: LuckyRoll<'a>,
    variance: f32,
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

    /// What each roll that `is_wanted` did for each player. None if the budget does not reach to all of them.
    fn swings(&self, is_wanted: impl Fn(&ReplayedAnswer) -> bool) -> Option<Vec<Vec<Swing<'_>>>> {
        let rolls = self.answers().filter(|answer| answer.rolled);
        let each = MOST_EFFORT / rolls.clone().count().max(1);
        let (trials, mut spent, mut swings) = ((each / A_TRIAL / 2).clamp(1, MOST_TRIALS), 0, Vec::new());
        for roll in rolls.filter(|roll| is_wanted(roll)) {
            let (mut expert, picks) = (onlooker(each), Attempt::of(&roll.before, roll.seat, &roll.picks));
            let before = playouts(trials, |dice| {
                let mut state = roll.before.clone();
                expert.give(&mut state, roll.seat, &picks, dice)?;
                expert.play_out(state, dice).filter(|_| expert.spent() <= each / 2)
            });
            let after =
                playouts(trials, |dice| expert.play_out(roll.after.clone(), dice).filter(|_| expert.spent() <= each));
            spent += expert.spent();
            if spent > 2 * MOST_EFFORT {
                return None;
            }
            let (Some(expected), Some(got)) = (mean(&before), mean(&after)) else { continue };
            let swing = |seat: Seat| Swing {
                roll: LuckyRoll { roll, gain: got[seat] - expected[seat] },
                // The rolls that follow are in both, and have their own turn.
                variance: variance(&before, seat, expected[seat]) - variance(&after, seat, got[seat]),
            };
            swings.push(roll.before.board.seats().map(swing).collect());
        }
        Some(swings)
    }

    /// By seat. None if the rolls cannot be played over.
    pub fn fortunes(&self) -> Option<Vec<Fortune<'_>>> {
        let swings = self.swings(|_| true)?;
        let fortune = |seat: usize| {
            let own = swings.iter().filter_map(|swings| swings.get(seat));
            let rolls = own.clone().map(|swing| swing.roll);
            Fortune {
                luck: rolls.clone().map(|roll| roll.gain).sum(),
                spread: own.map(|swing| swing.variance).sum::<f32>().max(0.0).sqrt(),
                best: luckiest(rolls),
            }
        };
        Some((0..swings.first()?.len()).map(fortune).collect())
    }

    /// The roll of a turn that did most for a player.
    pub fn luckiest_roll(&self, turn: u32, seat: Seat) -> Option<LuckyRoll<'_>> {
        let swings = self.swings(|roll| roll.after.board.turn == turn)?;
        luckiest(swings.iter().filter_map(|swings| Some(swings.get(seat.index())?.roll)))
    }
}

/// None if it is within the evaluator's error.
fn luckiest<'a>(rolls: impl Iterator<Item = LuckyRoll<'a>>) -> Option<LuckyRoll<'a>> {
    rolls.filter(|roll| roll.gain > EVALUATORS_ERROR).max_by(|a, b| a.gain.total_cmp(&b.gain))
}

fn variance(playouts: &[WinChances], seat: Seat, mean: f32) -> f32 {
    playouts.iter().map(|chances| (chances[seat] - mean).powi(2)).sum::<f32>() / playouts.len() as f32
}
