//! Each level of Dungeon Dice Monsters against the one below it, and what a forecast of Flagon Dice costs.

use std::time::{Duration, Instant};

use dragon_dice_bot::dungeon_dice::field::DuelField;
use dragon_dice_bot::dungeon_dice::rules::Duel;
use dragon_dice_bot::dungeon_dice::set::Set;
use dragon_dice_bot::flagon_dice::adventure::Adventure;
use dragon_dice_bot::flagon_dice::book::Book;
use dragon_dice_bot::flagon_dice::creature::Character;
use dragon_dice_bot::game::{Encounter, Game, Level, Outcome, Seat, Stream};
use itertools::Itertools;
use rayon::prelude::*;

/// The levels were adjusted on seeds below 1,000.
const FIRST_SEED: u64 = 6000;
const GAMES: u64 = 400;
const TARGET: u64 = 65;

/// Whether the first level won, the turns, and the slowest decision. Both have one starter, and swap seats.
fn duel(seed: u64, levels: [Level; 2]) -> (bool, u32, Duration) {
    let (set, mut luck, first) = (Set::standard(), Stream::seeded(seed, 0), Seat(seed as u8 % 2));
    let pool = set.pool(&set.starters[seed as usize / 2 % set.starters.len()].dice).unwrap();
    let field = if seed % 8 < 2 { DuelField::with_obstacles() } else { DuelField::default() };
    let (mut duel, mut slowest) = (Duel::new([pool.clone(), pool], field, &mut luck, &mut Vec::new()), Duration::ZERO);
    while let Some(seat) = duel.asked() {
        let began = Instant::now();
        let picks = duel.advise(seat, levels[usize::from(seat != first)], &mut luck).unwrap();
        slowest = slowest.max(began.elapsed());
        duel.answer(seat, &picks, &mut luck, &mut Vec::new()).unwrap();
    }
    (duel.outcome == Some(Outcome::Won(first)), duel.turn, slowest)
}

fn forecast(what: &str, file: &str, classes: &[&str], enemies: &str, map: &str) {
    let mut adventure = Adventure::new(Some(Book::standard().with(file).unwrap()));
    for (seat, class) in (0..).zip(classes) {
        let character = Character { class: Some((*class).to_owned()), ..Character::default() };
        adventure.admit(Seat(seat), class, &character, &mut Vec::new()).unwrap();
    }
    let encounter = Encounter { enemies: Some(enemies.to_owned()), map: Some(map.to_owned()), ..Encounter::default() };
    let (began, outcome) = (Instant::now(), adventure.forecast(&encounter));
    println!("a forecast of {what} took {:.2?}: {outcome:?}", began.elapsed());
}

fn main() {
    let party = ["Bulwark", "Outrider", "Lantern", "Hexer", "Bulwark", "Outrider"];
    forecast("a usual fight", "", &party[..4], "2 Footpad, 2 Cellar Rat, Poacher", "Ruined Yard");
    for (heroes, boss) in [(2, "Toll Ogre"), (3, "Moss Troll"), (4, "Barrow Queen"), (5, "Ash Wyrm")] {
        forecast(&format!("{heroes} against {boss}"), "", &party[..heroes], boss, "Ruined Yard");
    }
    forecast("six against twelve", "", &party, "6 Hired Blade, 6 Poacher", "Open Moor");
    // Nobody can be reached, so every step searches the whole map with every attack.
    let attacks = (0..3).map(|n| format!("{{ name = 'A{n}', hit = 1, damage = '0', range = 13 }}")).join(",");
    let entry = |sort| {
        format!(
            "[[{sort}]]\nname = 'Stone'\nhealth = 255\narmor = 6\nspeed = 50\nskills = {{ sneak = 2, notice = 1 }}\nattacks = [{attacks}]\n"
        )
    };
    let stones = entry("class") + &entry("enemy");
    let walled = (0..13).map(|row| if row == 6 { "#" } else { "." }.repeat(13)).join("/");
    forecast("the largest stand-off", &stones, &["Stone"; 7], "12 Stone", &walled);
    forecast("the smallest stand-off", &stones, &["Stone"], "Stone", "#.#/#.#/###");

    for (weaker, stronger) in
        [Level::Random, Level::Easy, Level::Normal, Level::Hard, Level::Expert].into_iter().tuple_windows()
    {
        let games: Vec<_> =
            (FIRST_SEED..FIRST_SEED + GAMES).into_par_iter().map(|seed| duel(seed, [stronger, weaker])).collect();
        let wins = games.iter().filter(|game| game.0).count();
        let turns = games.iter().map(|game| game.1).sorted().nth(games.len() / 2).unwrap();
        let slowest = games.iter().map(|game| game.2).max().unwrap();
        println!(
            "{stronger} beat {weaker} in {wins} of {GAMES} games, of a median {turns} turns. Slowest decision: {slowest:.2?}"
        );
        assert!(wins as u64 * 100 >= TARGET * GAMES, "the target is {TARGET}%");
    }
}
