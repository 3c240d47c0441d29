//! Seeded games between random forces, with the invariants checked after every answer.
//!
//! A quick share runs by default. `GAMES=10000 cargo test --release --test rules random_games` runs them all.

use dragon_dice_bot::dragon_dice::catalog::{DieId, Species};
use dragon_dice_bot::dragon_dice::rules::{Entrant, Place, State, TerrainId};
use dragon_dice_bot::dragon_dice::simulate::{Contest, Results};
use dragon_dice_bot::dragon_dice::{Edition, RuleSet, Source, roster};
use dragon_dice_bot::game::menu::{Draft, Move};
use dragon_dice_bot::game::{Game, Level, Play, Story, Stream};
use itertools::Itertools;
use rayon::prelude::*;

const QUICK_SHARE: u64 = 40;
const FULL_RUN: u64 = 10_000;

/// Whole forces are drawn from a few species at a time, so that each can afford its own spells.
fn contest(seed: u64, whole_catalog: bool) -> Contest {
    let mut luck = Stream::seeded(seed, 99);
    let all = enumset::EnumSet::<Species>::all().iter().take(if whole_catalog { 13 } else { 12 }).collect_vec();
    let players = if whole_catalog { luck.pick(&[2, 2, 2, 3, 4, 5, 6]).unwrap() } else { 2 };
    let size = luck.pick(&[12, 18, 24, 36, 60]).unwrap();
    let forces = std::iter::repeat_with(|| {
        let species = (0..=luck.below(3)).filter_map(|_| luck.pick(&all)).collect_vec();
        let items = DieId::all().filter(|die| whole_catalog && die.is_item()).collect_vec();
        let items = (0..6).filter_map(|_| luck.pick(&items)).collect_vec();
        let dice = DieId::all().filter(|die| species.iter().any(|&species| die.is(species))).chain(items).collect_vec();
        roster::random_force(&dice, size, whole_catalog, &mut luck)
    });
    let level = if seed.is_multiple_of(4) { Level::Easy } else { Level::Random };
    let sides = forces.flatten().take(players).map(|force| (force, level)).collect();
    let edition = if whole_catalog && seed % 2 == 1 { Edition::V4 } else { Edition::Classic };
    let rules = RuleSet {
        royalty: whole_catalog && seed.is_multiple_of(6),
        plain_terrain: whole_catalog && seed.is_multiple_of(7),
        ..edition.into()
    };
    Contest { rules, sides, seed, budget: 0, checked: true }
}

fn game(seed: u64, whole_catalog: bool) -> Results {
    // Random play seldom brings dragons together, so every third game starts with them out.
    let loose_dragons = |state: &mut State| {
        if seed.is_multiple_of(3) {
            for dragon in &mut state.board.dragons {
                dragon.place = Place::At(TerrainId::FRONTIER);
            }
        }
    };
    contest(seed, whole_catalog).play(seed, loose_dragons)
}

fn play(whole_catalog: bool) {
    let games: u64 = std::env::var("GAMES").map_or(QUICK_SHARE, |games| games.parse().unwrap());
    let results =
        (0..games).into_par_iter().map(|seed| game(seed, whole_catalog)).reduce(Results::default, Results::joined);
    println!("{} games, {} unfinished, {} answers", results.games, results.unfinished, results.decisions);
    assert_eq!(results.faults, Vec::<String>::new());
    let on_these_dice = |rule: &Source| match *rule {
        Source::Sai(sai) => whole_catalog || DieId::all().take(240).any(|die| die.sais().any(|own| own == sai)),
        Source::Spell(spell) => {
            whole_catalog
                || !(spell.species == Some(Species::Eldarim)
                    || ["Esfah's Gift", "Summon Dragonkin"].contains(&&*spell.name))
        }
        _ => false,
    };
    let rules = Source::showable().into_iter().filter(on_these_dice).collect_vec();
    let unfired = rules.iter().filter(|rule| !results.fired.contains(rule)).collect_vec();
    println!("{} of {} SAIs and spells never fired", unfired.len(), rules.len());
    // A short run cannot meet every rare face and costly spell, but one that misses a fifth has stopped testing them.
    let may_miss = if games < FULL_RUN { rules.len() / 5 } else { 0 };
    assert!(unfired.len() <= may_miss, "never fired: {unfired:?}");
    // Players who answer at random can wander for 2,000 turns, but seldom do.
    assert!(results.unfinished <= games / 20, "{} of {games} games did not finish", results.unfinished);
}

#[test]
fn the_twelve_species_break_no_invariant() {
    play(false);
}

#[test]
fn the_whole_catalog_breaks_no_invariant_with_two_to_six_players() {
    play(true);
}

#[test]
fn long_lists_of_spells_in_many_colours_are_paid_for_within_the_budget() {
    // Of the full run's six hardest payments, this game's comes soonest.
    assert_eq!(game(1528, true).faults, Vec::<String>::new());
}

#[test]
fn every_menu_leads_to_a_legal_answer_that_can_also_be_typed_and_anyone_may_concede_at_any_time() {
    for seed in 0..16 {
        let (contest, mut luck) = (contest(seed, true), Stream::seeded(seed, 0));
        let seats = contest.sides.iter().map(|(force, _)| (force.points(), Entrant::Force(force))).collect_vec();
        let names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"].map(str::to_owned);
        let mut state = State::new(contest.rules, &seats, &mut luck, None).unwrap();
        for _ in 0..500 {
            let Some(&seat) = state.waiting_for().first() else { break };
            let (question, mut draft) = (state.question(seat, &names).unwrap(), Draft::default());
            let picks = loop {
                let menu = question.menu(&draft);
                assert!(
                    menu.list.len() <= 25
                        && menu.buttons.len() <= 15
                        && menu.entries().map(|entry| &entry.code).all_unique(),
                    "{question:?}"
                );
                let entries = menu.entries().collect_vec();
                let pressed = entries[luck.below(entries.len())].does.clone();
                match if menu.ticks.is_some() { Move::Answer(question.random(&mut luck)) } else { pressed } {
                    Move::Answer(picks) => break picks,
                    Move::Redraft(next) => draft = next,
                }
            };
            let said = question.describe(&picks);
            assert_eq!(question.read(&said).map(|typed| question.describe(&typed)).as_ref(), Ok(&said), "{question:?}");
            let (before, quitter) = (state.board.clone(), state.board.order[luck.below(seats.len())]);
            let concedes = state.has_begun() && state.is_in(quitter) && luck.below(150) == 0;
            let play = &mut Play { dice: &mut luck, names: &names, story: &mut Story::default() };
            if concedes {
                Game::concede(&mut state, quitter, play)
            } else {
                Game::answer(&mut state, seat, &picks, play)
            }
            .unwrap();
            state.check_invariants(&before).unwrap();
        }
    }
}

#[test]
fn fast_play_needs_at_most_eleven_hand_offs_in_ten_turns() {
    for (edition, names) in
        [(Edition::Classic, ["feral-24", "firewalkers-24"]), (Edition::V4, ["treefolk-24", "goblins-24"])]
    {
        let sides = names.map(|name| (roster::starter_named(name, 24).unwrap(), Level::Normal)).into();
        let results = Contest { rules: edition.into(), sides, seed: 1, budget: 0, checked: false }.run(20, || {});
        assert!(10 * results.handoffs[1] <= 11 * results.turns, "{names:?}: {results:?}");
    }
}
