//! How even the starters are, and how much better than a random force a suggested one is.

use std::time::{Duration, Instant};

use dragon_dice_bot::dragon_dice::catalog::DieId;
use dragon_dice_bot::dragon_dice::roster::{self, Force, ForceWanted};
use dragon_dice_bot::dragon_dice::simulate::{Contest, Results};
use dragon_dice_bot::dragon_dice::{Edition, RuleSet};
use dragon_dice_bot::game::{Level, Stream};
use itertools::Itertools;

const GAMES_A_PAIR: u64 = 100;
/// The starters were adjusted on smaller seeds.
const FIRST_SEED: u64 = 1000;

fn play(forces: [Force; 2], games: u64, seed: u64) -> Results {
    let sides = forces.map(|force| (force, Level::Normal)).into();
    Contest { rules: Edition::Classic.into(), sides, seed, budget: 0, checked: false }.run(games, || {})
}

fn starters(size: u16) {
    let species = roster::starter_species().collect_vec();
    let mut wins = vec![0; species.len()];
    for (seed, [one, other]) in (FIRST_SEED..).zip((0..species.len()).array_combinations()) {
        let results = play([one, other].map(|at| roster::starter(species[at], size).unwrap()), GAMES_A_PAIR, seed);
        wins[one] += results.wins[0];
        wins[other] += results.wins[1];
    }
    let games = GAMES_A_PAIR * (species.len() as u64 - 1);
    let shares =
        species.iter().zip(wins).map(|(species, wins)| format!("{species} {:.1}%", 100.0 * wins as f64 / games as f64));
    println!("starters of {size}, in {games} games each: {}", shares.format(", "));
}

fn suggestions(size: u16) {
    let (mut luck, mut all) = (Stream::seeded(FIRST_SEED, 0), Results::default());
    let mut shares = Vec::new();
    for species in roster::starter_species() {
        let dice = DieId::all().filter(|die| die.is(species)).collect_vec();
        let wanted = ForceWanted { species: Some(species), collection: None, size, rules: RuleSet::default() };
        let mut pair = |seed| {
            let forces =
                [wanted.suggest(&mut luck).unwrap(), roster::random_force(&dice, size, false, &mut luck).unwrap()];
            play(forces, 4, seed)
        };
        let results = (0..25).map(&mut pair).fold(Results::default(), Results::joined);
        shares.push(format!("{species} {}%", 100 * results.wins[0] / results.games));
        all = all.joined(results);
    }
    let (low, high) = all.interval(0);
    println!(
        "suggested forces of {size} won {} of {} ({low:.3} to {high:.3}): {}",
        all.wins[0],
        all.games,
        shares.join(", ")
    );
}

/// The largest force, from every die there is.
fn slowest_suggestion() -> Duration {
    let (wanted, started) =
        (ForceWanted { species: None, collection: None, size: 120, rules: RuleSet::default() }, Instant::now());
    wanted.suggest(&mut Stream::seeded(FIRST_SEED, 0)).unwrap();
    started.elapsed()
}

fn main() {
    println!("the slowest suggestion took {:.2?}", slowest_suggestion());
    for size in [24, 36] {
        suggestions(size);
        starters(size);
    }
}
