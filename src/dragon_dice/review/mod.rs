//! What the evaluator makes of a finished game: the chances turn by turn, the luck, and the choices that cost most.

mod choices;
mod luck;
mod replay;

use itertools::Itertools;

use super::budget::OverBudget;
use super::opponent::{Expert, Judged, Network, Phase, WinChances};
use super::rules::{About, Board, Choice, State};
use crate::game::{Line, Seat, Stream};
pub use choices::{CostlyChoice, WeighedChoices};
pub use luck::{Fortune, LuckyRoll};
pub use replay::Logged;
use replay::{ReplayedAnswer, Stretch};

/// The answers that one part of a review may play out in all. It comes to some seconds.
const MOST_EFFORT: usize = 700_000;
/// The evaluator's chances can be out by about this much, so a smaller loss is never held against anyone.
const EVALUATORS_ERROR: f32 = 0.05;
const TURNING_POINTS: usize = 3;
/// A position in the middle of an action is judged by this many playouts.
const TRIALS: usize = 32;

pub struct ReviewedTurn {
    /// The first that a review has stands for all that came before its second.
    pub number: u32,
    pub marcher: Seat,
    /// As the turn left them.
    pub board: Board,
    pub chances: WinChances,
}

pub struct TurningPoint<'a> {
    pub turn: &'a ReviewedTurn,
    /// Who gained most by it, and their chance before.
    pub gainer: Seat,
    pub before: f32,
}

pub struct Review {
    /// None for a log that kept no positions.
    pub turns: Vec<ReviewedTurn>,
    /// The log's own words, by turn.
    pub stories: Vec<(u32, Vec<Line>)>,
    stretches: Vec<Stretch>,
    without_a_march: Vec<u32>,
    /// The game as the last answer left it, if that could be played over.
    last_reached: Option<State>,
}

/// As many as the budget allows, or one if no dice bear on it.
fn playouts(most: usize, mut play: impl FnMut(&mut Stream) -> Option<Judged>) -> Vec<WinChances> {
    let mut all = Vec::new();
    for trial in 0..most {
        let mut dice = Stream::seeded(trial as u64, 7);
        let Some(judged) = play(&mut dice) else { break };
        all.push(judged.chances);
        if dice.position() == 0 {
            break;
        }
    }
    all
}

fn mean(playouts: &[WinChances]) -> Option<WinChances> {
    let (&first, rest) = playouts.split_first()?;
    Some(rest.iter().zip(2_u16..).fold(first, |mean, (&chances, count)| mean.toward(chances, 1.0 / f32::from(count))))
}

fn onlooker(budget: usize) -> Expert<'static> {
    Expert::new(Network::trained(), Seat(0), budget as u32)
}

fn chances_in(state: &State, budget: usize) -> WinChances {
    let mut expert = onlooker(budget);
    mean(&playouts(TRIALS, |dice| if expert.spent() < budget { expert.play_out(state.clone(), dice) } else { None }))
        .unwrap_or_else(|| Network::trained().judge(&state.board, Phase::next(state)))
}

impl ReplayedAnswer {
    fn ends_the_turn(&self) -> bool {
        self.before.prompt(self.given.seat).is_some_and(|ask| ask.is_answered_by(&self.given.picks, Choice::EndTurn))
    }

    fn declines_to_march(&self) -> bool {
        self.before.prompt(self.given.seat).is_some_and(|ask| {
            ask.topic.about == About::March { second: false }
                && [Choice::Pass, Choice::EndTurn].into_iter().any(|pass| ask.is_answered_by(&self.given.picks, pass))
        })
    }
}

impl Review {
    pub fn of(entries: &[Logged<'_>]) -> Result<Self, OverBudget> {
        let entries = replay::standing(entries);
        let stretches = replay::stretches(&entries)?;
        let (mut turns, each) = (Vec::<ReviewedTurn>::new(), MOST_EFFORT / 10 / stretches.len().max(1));
        if let Some(Stretch { from, .. }) = stretches.first() {
            let (board, chances) = (from.board.clone(), chances_in(from, each));
            turns.push(ReviewedTurn { number: board.turn - 1, marcher: board.marcher, board, chances });
        }
        let (mut last_reached, mut without_a_march) = (None, Vec::new());
        for stretch @ Stretch { from, to, is_replayed, .. } in &stretches {
            let mut last = None;
            for answer in stretch.replayed() {
                if answer.declines_to_march() {
                    without_a_march.push(from.board.turn);
                }
                last = Some(answer);
            }
            let mut add = |number: u32, marcher: Seat, board: &Board, chances: WinChances| {
                turns.pop_if(|earlier| earlier.number >= number);
                turns.push(ReviewedTurn {
                    number,
                    marcher,
                    board: Board { turn: number, marcher, ..board.clone() },
                    chances,
                });
            };
            // What is stored has the next turn's first rolls in it already, and they may have ended the game.
            let ending = last.as_ref().filter(|last| last.ends_the_turn() && last.after.board.turn == to.board.turn);
            // It spans more than one turn where a stored game could not be read.
            let (number, marcher) = (from.board.turn.max(to.board.turn - 1), from.board.marcher);
            if let Some(ReplayedAnswer { before, .. }) = ending {
                add(number, marcher, &before.board, Network::trained().judge(&before.board, Phase::TurnOver));
            }
            if to.board.outcome.is_some() {
                add(to.board.turn, to.board.marcher, &to.board, chances_in(to, each));
            } else if ending.is_none() {
                add(number, marcher, &to.board, chances_in(to, each));
            }
            last_reached = is_replayed.then(|| last.map_or_else(|| from.clone(), |last| last.after));
        }
        Ok(Self { turns, stories: replay::stories(&entries), stretches, without_a_march, last_reached })
    }

    /// The game as it stood, if a concession or a claim ended it.
    fn when_given_up(&self) -> Option<&State> {
        self.stretches.last()?.to.board.outcome?;
        self.last_reached.as_ref().filter(|end| end.board.outcome.is_none())
    }

    pub fn chances_when_given_up(&self) -> Option<WinChances> {
        Some(chances_in(self.when_given_up()?, MOST_EFFORT / 100))
    }

    /// The turns, without one that a concession or a claim ended.
    pub fn played(&self) -> &[ReviewedTurn] {
        &self.turns[..self.turns.len().saturating_sub(self.when_given_up().is_some().into())]
    }

    /// The turns that moved the chances most, in the order of play.
    pub fn turning_points(&self) -> Vec<TurningPoint<'_>> {
        let swings =
            self.played().iter().tuple_windows().filter_map(|(before, turn): (&ReviewedTurn, &ReviewedTurn)| {
                let gains = turn.board.seats().map(|seat| (turn.chances[seat] - before.chances[seat], seat));
                let (gain, gainer) = gains.max_by(|a, b| a.0.total_cmp(&b.0))?;
                Some((gain, TurningPoint { turn, gainer, before: before.chances[gainer] }))
            });
        let greatest = swings.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(TURNING_POINTS);
        greatest.map(|(_, point)| point).sorted_by_key(|point| point.turn.number).collect()
    }

    /// The turns whose answers cannot be played over, since the rules have been corrected or the log is damaged.
    pub fn gaps(&self) -> usize {
        self.stretches
            .iter()
            .filter(|stretch| !stretch.is_replayed)
            .map(|stretch| stretch.from.board.turn)
            .dedup()
            .count()
    }

    /// Whether its player was asked for a first march, and made none.
    pub fn has_no_march(&self, turn: u32) -> bool {
        self.without_a_march.contains(&turn)
    }

    pub fn story_of(&self, turn: u32) -> &[Line] {
        self.stories.iter().rfind(|(number, _)| *number == turn).map_or(&[], |(_, lines)| lines)
    }

    fn answers(&self) -> impl Iterator<Item = ReplayedAnswer> {
        self.stretches.iter().flat_map(Stretch::replayed)
    }
}
