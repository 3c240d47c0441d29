//! What cannot be worked out exactly is played out many times, by the game's own rules.

use serde::Serialize;

use super::rolling::roll_in;
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::opponent;
use crate::dragon_dice::roll::Situation;
use crate::dragon_dice::rules::{Army, Board, Chore, Event, State};
use crate::game::{Level, Seat, Stream};

const MOST_TRIALS: usize = 2000;
/// With fewer, a margin means little.
const FEWEST_TRIALS: usize = 30;
const MOST_STEPS: usize = 300_000_000;
/// What weighing one die for one answer costs.
const WEIGHING_COST: usize = 400;
const MOST_ANSWERS: usize = 500;

/// An average, and how far off it may be at 95% confidence.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figure {
    pub mean: f64,
    pub margin: f64,
}

impl Figure {
    fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let count = values.clone().count() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let variance = values.map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self { mean, margin: 1.96 * (variance / count).sqrt() }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub trials: usize,
    /// The health that the army loses, less any that it gains.
    pub own_losses: Figure,
    pub enemy_losses: Figure,
    /// The share of trials in which the army wins the maneuver, or slays a dragon.
    pub success: Figure,
}

struct Playout {
    own_losses: f64,
    enemy_losses: f64,
    is_success: bool,
}

fn health_in_play(board: &Board, is_counted: impl Fn(Seat) -> bool) -> f64 {
    let pieces = board.pieces.iter().filter(|piece| is_counted(piece.owner) && piece.place.in_play());
    pieces.map(|piece| f64::from(piece.die.health)).sum()
}

/// None if it runs past the budget. Every choice is the easy computer's, which loses its smallest units and hits back.
fn play_out(board: &Board, chore: &Chore, own: Seat, luck: &mut Stream, budget: &Budget) -> Option<Playout> {
    let mut events = Vec::new();
    let mut state = State::at_chores(board.clone(), vec![chore.clone()], luck, Some(&mut events), budget).ok()?;
    for _ in 0..MOST_ANSWERS {
        let Some(seat) = state.prompts().first().map(|ask| ask.seat) else {
            let lost = |is_counted: &dyn Fn(Seat) -> bool| {
                health_in_play(board, is_counted) - health_in_play(&state.board, is_counted)
            };
            let is_success = match chore {
                Chore::DragonAttack(_) => events.iter().any(|event| {
                    matches!(event, Event::DragonMoved { source: Source::SlainDragon | Source::Sai(_), .. })
                }),
                Chore::Maneuver { roll, .. } => {
                    events.iter().any(|event| matches!(event, Event::ManeuverFailed(_))) != (roll.army.seat == own)
                }
                _ => false,
            };
            return Some(Playout {
                own_losses: lost(&|seat| seat == own),
                enemy_losses: lost(&|seat| seat != own),
                is_success,
            });
        };
        budget.spend(WEIGHING_COST * board.pieces.len()).ok()?;
        let picks = opponent::choose(&state, seat, Level::Easy, 0, luck)?;
        state.answer_within(seat, &picks, luck, Some(&mut events), budget).ok()?;
    }
    None
}

/// As many trials as the budget allows. They are seeded, so a question always has the same answer.
pub(super) fn estimate(board: &Board, chore: &Chore, army: Army) -> Option<Estimate> {
    let (mut luck, budget) = (Stream::seeded(0, 0), Budget::of(MOST_STEPS));
    let trials: Vec<Playout> =
        (0..MOST_TRIALS).map_while(|_| play_out(board, chore, army.seat, &mut luck, &budget)).collect();
    (trials.len() >= FEWEST_TRIALS).then(|| Estimate {
        trials: trials.len(),
        own_losses: Figure::of(trials.iter().map(|trial| trial.own_losses)),
        enemy_losses: Figure::of(trials.iter().map(|trial| trial.enemy_losses)),
        success: Figure::of(trials.iter().map(|trial| f64::from(u8::from(trial.is_success)))),
    })
}

/// The average total of one army's roll, with what doubles its best unit. None if the army is too large.
pub(super) fn average_total(situation: &Situation, dice: &[DieId]) -> Option<Figure> {
    let doublers: usize = situation.adjustments.iter().map(|adjustment| usize::from(adjustment.times)).sum();
    let trials = (MOST_STEPS / (WEIGHING_COST * (1 + dice.len()) * (4 + doublers))).min(MOST_TRIALS);
    let mut luck = Stream::seeded(0, 0);
    let totals: Vec<f64> = (0..trials).map(|_| roll_in(situation.clone(), dice, &mut luck).total.into()).collect();
    (trials >= FEWEST_TRIALS).then(|| Figure::of(totals.iter().copied()))
}
