//! `expert` against `hard`, and the evaluator's chances against what came of them. A part's name runs only that part.

use std::time::{Duration, Instant};

use dragon_dice_bot::dragon_dice::opponent::{self, EXPERT_BUDGET, FULL_BUDGET, Network, Phase};
use dragon_dice_bot::dragon_dice::rules::{Entrant, State};
use dragon_dice_bot::dragon_dice::simulate::Results;
use dragon_dice_bot::dragon_dice::{Edition, roster};
use dragon_dice_bot::game::{Level, Outcome, Seat, Stream};
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

/// The training draws its seeds at random from all 2^64, so it has not met these games.
const SEED: u64 = 2027;
const MOST_TURNS: u32 = 300;

struct Played {
    /// Which side won.
    winner: Option<usize>,
    thinking: [Duration; 2],
    /// The first side's chance at the start of each turn.
    chances: Vec<f32>,
    turns: u32,
}

/// Mirror games of every species, rule set and size, each from both seats.
fn mirror_games(sides: [(Level, u32); 2], rounds: usize) -> Vec<Played> {
    let games =
        iproduct!(0..rounds, roster::starter_species().collect_vec(), [Edition::Classic, Edition::V4], [24, 36], 0..2);
    let play = |(number, (_, species, edition, size, swapped)): (usize, (usize, _, Edition, u16, usize))| {
        let [mut dice, mut luck] = [0, 1].map(|lane| Stream::seeded(SEED, 2 * number as u64 + lane));
        let force = roster::starter(species, size).unwrap();
        let seats = [(size, Entrant::Ready(&force)), (size, Entrant::Ready(&force))];
        let mut state = State::new(edition.into(), &seats, &mut dice, None).unwrap();
        let (mut thinking, mut chances) = ([Duration::ZERO; 2], Vec::new());
        while let Some(seat) = state.prompts().first().map(|ask| ask.seat).filter(|_| state.board.turn < MOST_TURNS) {
            if Phase::of(&state) == Some(Phase::FirstMarch) {
                chances.push(Network::trained().judge(&state.board, Phase::FirstMarch)[Seat(swapped as u8)]);
            }
            let (side, began) = (seat.index() ^ swapped, Instant::now());
            let picks = opponent::choose(&state, seat, sides[side].0, sides[side].1, &mut luck).unwrap();
            thinking[side] += began.elapsed();
            state.answer(seat, &picks, &mut dice, None).unwrap();
        }
        let winner =
            if let Some(Outcome::Won(seat)) = state.board.outcome { Some(seat.index() ^ swapped) } else { None };
        Played { winner, thinking, chances, turns: state.board.turn }
    };
    games.enumerate().collect_vec().into_par_iter().with_max_len(1).map(play).collect()
}

fn against_hard(budget: u32, rounds: usize) {
    let games = mirror_games([(Level::Expert, EXPERT_BUDGET), (Level::Hard, budget)], rounds);
    let count = |winner: Option<usize>| games.iter().filter(|game| game.winner == winner).count() as u64;
    let results = Results { games: games.len() as u64, wins: vec![count(Some(0))], ..Results::default() };
    let (low, high) = results.interval(0);
    let thinking =
        [0, 1].map(|side| games.iter().map(|game| game.thinking[side]).sum::<Duration>() / games.len() as u32);
    println!(
        "expert beat hard at {budget} in {} of {} games ({low:.3} to {high:.3}), with {} undecided; they thought for {thinking:.0?} a game",
        results.wins[0],
        results.games,
        count(None)
    );
}

fn calibration(level: Level, budget: u32, rounds: usize) {
    let games = mirror_games([(level, budget); 2], rounds);
    let mut tenths = [(0.0, 0.0, 0.0); 10];
    for game in &games {
        for (&chance, winner) in game.chances.iter().cartesian_product(game.winner) {
            // Each position counts once for each player.
            for (chance, won) in [(chance, winner == 0), (1.0 - chance, winner == 1)] {
                let (count, said, wins) = &mut tenths[((10.0 * chance) as usize).min(9)];
                (*count, *said, *wins) = (*count + 1.0, *said + f64::from(chance), *wins + f64::from(u8::from(won)));
            }
        }
    }
    let (undecided, turns) =
        (games.iter().filter(|game| game.winner.is_none()).count(), games.iter().map(|game| game.turns).sorted());
    let median = turns.collect_vec()[games.len() / 2];
    println!(
        "{} games of {level} against itself, with {undecided} undecided and a median of {median} turns",
        games.len()
    );
    for (count, said, wins) in &tenths[5..] {
        println!("  said {:.1}%, won {:.1}%, in {count} positions", 100.0 * said / count, 100.0 * wins / count);
    }
}

fn main() {
    let parts = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect_vec();
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    if is_wanted("hard") {
        against_hard(1500, 11);
    }
    if is_wanted("calibration") {
        calibration(Level::Normal, 0, 50);
        calibration(Level::Expert, EXPERT_BUDGET / 3, 8);
    }
    if is_wanted("full") {
        against_hard(FULL_BUDGET, 3);
    }
}
