//! Each level against the one below it, in mirror games, and the rules that each level leaves unused.

use dragon_dice_bot::dragon_dice::simulate::{Contest, Results};
use dragon_dice_bot::dragon_dice::{Edition, roster};
use dragon_dice_bot::game::Level;
use itertools::Itertools;

const BUDGET: u32 = 1500;

fn mirror_games(levels: [Level; 2], games_each: u64, checked: bool) -> Results {
    let of_species = |(seed, species)| {
        let sides = levels.map(|level| (roster::starter(species, 24).unwrap(), level)).into();
        Contest { rules: Edition::Classic.into(), sides, seed, budget: BUDGET, checked }.run(games_each, || {})
    };
    (0..).zip(roster::starter_species()).map(of_species).fold(Results::default(), Results::joined)
}

fn main() {
    let levels = [Level::Random, Level::Easy, Level::Normal, Level::Hard];
    for (weaker, stronger) in levels.into_iter().tuple_windows() {
        let results = mirror_games([stronger, weaker], 34, false);
        let (low, high) = results.interval(0);
        println!("{stronger} beat {weaker} in {} of {} games ({low:.3} to {high:.3})", results.wins[0], results.games);
    }
    let reachable = mirror_games([Level::Random; 2], 20, true).fired;
    for (level, games_each) in [(Level::Easy, 20), (Level::Normal, 20), (Level::Hard, 4)] {
        let results = mirror_games([level; 2], games_each, true);
        let unused = reachable.difference(&results.fired).map(ToString::to_string).sorted().join(", ");
        println!("in {} games, {level} never used: {unused}", results.games);
    }
}
