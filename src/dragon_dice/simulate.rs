//! Many computer games between some forces. Each game has its own dice, so threads change nothing.

use std::collections::HashSet;

use itertools::Itertools;
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::roster::Force;
use super::rules::{Ask, Entrant, Event, State};
use super::{RuleSet, Source, opponent, orders};
use crate::game::{Level, Ordered, Orders, Outcome, Seat, Stream};

/// A game that passes either limit is unfinished.
pub const TURN_LIMIT: u32 = 2000;
const DECISION_LIMIT: u64 = 500_000;

pub struct Contest {
    pub rules: RuleSet,
    pub sides: Vec<(Force, Level)>,
    pub seed: u64,
    /// The steps that `hard` searches for each decision.
    pub budget: u32,
    /// Checks the invariants after every answer, and notes which rules came into play.
    pub checked: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    pub games: u64,
    /// In the order of the sides.
    pub wins: Vec<u64>,
    pub draws: u64,
    pub unfinished: u64,
    pub turns: u64,
    pub decisions: u64,
    /// With every question asked, and with fast play answering those that it can.
    pub handoffs: [u64; 2],
    pub faults: Vec<String>,
    pub fired: HashSet<Source>,
}

impl Results {
    pub fn joined(mut self, other: Self) -> Self {
        self.wins = self
            .wins
            .iter()
            .zip_longest(&other.wins)
            .map(|wins| wins.map_any(|a| *a, |b| *b).reduce(|a, b| a + b))
            .collect();
        self.faults.extend(other.faults);
        self.fired.extend(other.fired);
        Self {
            games: self.games + other.games,
            draws: self.draws + other.draws,
            unfinished: self.unfinished + other.unfinished,
            turns: self.turns + other.turns,
            decisions: self.decisions + other.decisions,
            handoffs: [0, 1].map(|mode| self.handoffs[mode] + other.handoffs[mode]),
            ..self
        }
    }

    /// `last_asked` holds who was last waited for, as `handoffs` holds the counts.
    fn count_handoffs(&mut self, state: &State, ask: &Ask, fast_play: &Orders, last_asked: &mut [Option<Seat>; 2]) {
        for (mode, last) in last_asked.iter_mut().enumerate() {
            if *last == Some(ask.seat)
                || (mode == 1 && matches!(orders::follow(state, ask, fast_play), Ordered::Answer(_)))
            {
                continue;
            }
            self.handoffs[mode] += u64::from(last.replace(ask.seat).is_some());
        }
    }

    /// The 95% Wilson interval for one side's share of all the games.
    pub fn interval(&self, side: usize) -> (f64, f64) {
        const Z: f64 = 1.96;
        let (games, wins) = (self.games as f64, self.wins[side] as f64);
        let half = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
        ((wins + Z * Z / 2.0 - half) / (games + Z * Z), (wins + Z * Z / 2.0 + half) / (games + Z * Z))
    }
}

impl Contest {
    pub fn run(&self, games: u64, on_each: impl Fn() + Sync) -> Results {
        (0..games)
            .into_par_iter()
            .map(|game| self.play(game, |_| {}))
            .inspect(|_| on_each())
            .reduce(Results::default, Results::joined)
    }

    /// On one thread. It plays whole rounds of seats, and begins none after it has made so many decisions.
    pub fn run_within(&self, most_games: u64, most_decisions: u64) -> Results {
        let mut results = Results::default();
        for game in 0..most_games {
            if game % self.sides.len() as u64 == 0 && results.decisions >= most_decisions {
                break;
            }
            results = results.joined(self.play(game, |_| {}));
        }
        results
    }

    /// The sides move one seat along in each game. `tamper` may change the position before the first turn's first answer.
    pub fn play(&self, game: u64, tamper: impl FnOnce(&mut State)) -> Results {
        let count = self.sides.len();
        let side_of = |seat: Seat| (seat.index() + (game % count as u64) as usize) % count;
        let (mut dice, mut luck) = (Stream::seeded(self.seed, 2 * game), Stream::seeded(self.seed, 2 * game + 1));
        let seats = Seat::first(count)
            .map(|seat| &self.sides[side_of(seat)].0)
            .map(|force| (force.points(), Entrant::Ready(force)));
        let mut results = Results { games: 1, wins: vec![0; count], ..Results::default() };
        let mut state = match State::new(self.rules, &seats.collect_vec(), &mut dice, None) {
            Ok(state) => state,
            Err(fault) => return Results { faults: vec![format!("game {game}: {fault}")], ..results },
        };
        let (fast_play, mut last_asked, mut tamper) = (Orders::fast_play(), [None; 2], Some(tamper));
        while state.board.turn < TURN_LIMIT && results.decisions < DECISION_LIMIT && results.faults.is_empty() {
            if let Some(tamper) = tamper.take_if(|_| state.board.turn > 0) {
                tamper(&mut state);
            }
            let Some(ask) = state.prompts().first() else { break };
            let seat = ask.seat;
            results.count_handoffs(&state, ask, &fast_play, &mut last_asked);
            let picks =
                opponent::choose(&state, seat, self.sides[side_of(seat)].1, self.budget, &mut luck).unwrap_or_default();
            results.decisions += u64::from(!ask.only_confirms());
            let answered = if self.checked {
                checked_answer(&mut state, seat, &picks, &mut dice, &mut results)
            } else {
                state.answer(seat, &picks, &mut dice, None).map_err(|refusal| refusal.to_string())
            };
            results
                .faults
                .extend(answered.err().map(|fault| format!("game {game}, turn {}: {fault}", state.board.turn)));
        }
        results.turns = state.board.turn.into();
        match state.board.outcome {
            Some(Outcome::Won(seat)) => results.wins[side_of(seat)] = 1,
            Some(Outcome::Drawn) => results.draws = 1,
            None if state.prompts().is_empty() && results.faults.is_empty() => {
                results.faults.push(format!("game {game}: a dead end"));
            }
            None => results.unfinished = 1,
        }
        results
    }
}

/// Saving and refusing are slow to check, so that is done at one answer in this many.
const THOROUGH_EVERY: u64 = 64;

fn checked_answer(
    state: &mut State,
    seat: Seat,
    picks: &[usize],
    dice: &mut Stream,
    results: &mut Results,
) -> Result<(), String> {
    let before = state.clone();
    if results.decisions.is_multiple_of(THOROUGH_EVERY) {
        let (reloaded, asked_anew) =
            state.save().and_then(|saved| State::load(&saved)).map_err(|fault| fault.to_string())?;
        if state.answer(seat, &[usize::MAX], dice, None).is_ok()
            || *state != before
            || reloaded != before
            || !asked_anew.is_empty()
        {
            return Err("a refusal changed the game, or it did not reload equal".to_owned());
        }
    }
    let mut events = Vec::new();
    state
        .answer(seat, picks, dice, Some(&mut events))
        .map_err(|refusal| format!("{refusal} at {:?}", before.prompt(seat).map(|ask| ask.topic)))?;
    results.fired.extend(events.iter().filter_map(|event| match *event {
        Event::Used(source) | Event::Moved { source, .. } => Some(source),
        _ => None,
    }));
    state.check_invariants(&before.board)
}
