//! The exact odds and the statistics, against rolls through the game's own pipeline.
//!
//! The tolerance is 5 standard errors, which a right answer misses about once in two million.

use dragon_dice_bot::dragon_dice::Edition;
use dragon_dice_bot::dragon_dice::aid::{self, Rolling, Scene};
use dragon_dice_bot::dragon_dice::catalog::{DieId, Kind, Species};
use dragon_dice_bot::dragon_dice::odds::{distribution, slaying_chance, statistics};
use dragon_dice_bot::dragon_dice::roll::{Counter, Throw};
use dragon_dice_bot::game::Stream;
use itertools::Itertools;
use rayon::prelude::*;

const ROLLS: usize = 400;

fn assert_near(samples: &[f64], mean: f64, sd: f64, what: &str) {
    let found = samples.iter().sum::<f64>() / samples.len() as f64;
    assert!(
        (found - mean).abs() <= 5.0 * sd / (samples.len() as f64).sqrt() + 1e-9,
        "{what}: rolled {found}, expected {mean}"
    );
}

fn scene(edition: Edition, place: &str, captured: bool, effects: &str) -> Scene {
    let mut scene = Scene { edition, captured, ..Scene::default() };
    scene.describe(Some(place), Some(effects), Some("2 Zombie")).unwrap();
    scene
}

#[test]
fn every_die_and_kind_agrees_with_seeded_rolls() {
    let dice = DieId::all().filter(|die| !die.is(Species::Dracolem)).collect_vec();
    dice.into_par_iter().enumerate().for_each(|(seed, die)| {
        let scene = [
            Scene::default(),
            scene(Edition::Classic, "Swampland", true, ""),
            scene(Edition::V4, "Wasteland", true, ""),
        ][seed % 3]
            .clone();
        for (rolling, kind) in Rolling::ALL.into_iter().filter_map(|rolling| Some((rolling, rolling.kind()?))) {
            let (situation, mut luck, what) =
                (scene.situation(rolling), Stream::seeded(seed as u64, 0), format!("{die} {kind}"));
            let rolls = (0..ROLLS).map(|_| aid::roll(&scene, rolling, &[die], &mut luck)).collect_vec();
            let odds = distribution(&situation, &[die], kind);
            assert!(
                (odds.at_least(0) - 1.0).abs() < 1e-11
                    && rolls.iter().all(|roll| odds.0[usize::from(roll.total)] > 0.0),
                "{what}"
            );
            assert_near(&rolls.iter().map(|roll| f64::from(roll.total)).collect_vec(), odds.mean(), odds.sd(), &what);

            let (counter, figures) = (Counter::new(&situation, &[]), statistics(&situation, die, kind));
            let outside = |throw: &Throw| counter.side_value(throw, kind) - counter.lasting_bonus(throw, kind);
            let with_damage =
                rolls.iter().map(|roll| f64::from(roll.total + roll.throws.iter().map(outside).sum::<u16>()));
            assert_near(&with_damage.collect_vec(), figures.average, figures.sd, &what);
        }
    });
}

#[test]
fn penalties_and_doubling_match_a_count_of_every_possible_roll() {
    let army = aid::read_army("Knight, Wizard, Lich, Air Dragonhero, Lizard Rider").unwrap();
    let effects = ["Palsy x2", "Frost Breath", "Ash Storm, Frost Breath, Deluge", "Death breath, Stone Skin, Wither"];
    let cases = [Edition::Classic, Edition::V4].into_iter().cartesian_product(effects).cartesian_product([
        Rolling::Magic,
        Rolling::Save,
        Rolling::Maneuver,
    ]);
    cases.collect_vec().into_par_iter().for_each(|((edition, effects), rolling)| {
        let (situation, kind) =
            (scene(edition, "Swampland", true, effects).situation(rolling), rolling.kind().unwrap());
        let rollers = army.iter().filter(|die| kind != Kind::Magic || !die.is(Species::Dragonkin)).collect_vec();
        let mut counted = vec![0.0; 100];
        for faces in rollers.iter().map(|_| 0..6).multi_cartesian_product() {
            let throws = (0..)
                .zip(&rollers)
                .zip(faces)
                .map(|((piece, &&die), face)| Throw::showing(piece, die, face))
                .collect_vec();
            let counter = Counter::new(&situation, &throws);
            counted[usize::from(counter.total(&counter.worth(&throws, kind), kind))] +=
                6_f64.powi(-(rollers.len() as i32));
        }
        let odds = distribution(&situation, &army, kind);
        assert!(
            (0..100).all(|total| (odds.0.get(total).unwrap_or(&0.0) - counted[total]).abs() < 1e-12),
            "{edition} {effects} {kind}"
        );
    });
}

#[test]
fn the_chance_to_slay_agrees_with_seeded_rolls() {
    let (army, mut luck) =
        (aid::read_army("2 Leopard Rider, 2 Deadeye, Troll, Fireshadow").unwrap(), Stream::seeded(1, 0));
    for scene in [Scene::default(), scene(Edition::V4, "Highland", true, "Air breath")] {
        let chance = slaying_chance(&scene.situation(Rolling::Dragon), &army, 10);
        let slays = |_| {
            f64::from(
                aid::roll(&scene, Rolling::Dragon, &army, &mut luck).totals.0[..2].iter().any(|&total| total >= 10),
            )
        };
        assert_near(&(0..4000).map(slays).collect_vec(), chance, (chance * (1.0 - chance)).sqrt(), "slaying");
    }
}

#[test]
fn statistics_follow_the_published_method() {
    let of = |name: &str, rolling: Rolling| {
        let figures =
            statistics(&Scene::default().situation(rolling), DieId::named(name).unwrap(), rolling.kind().unwrap());
        format!("{:.3} {:.2} {:.2}", figures.favorable, figures.average, figures.sd)
    };
    assert_eq!(of("Wolf Rider", Rolling::Melee), "0.500 1.00 1.00");
    assert_eq!(of("Leopard Rider", Rolling::Melee), "0.667 3.25 3.15");
    // Smite counts: 3, 3, 3, 3 and 4 over six faces. Trumpet is favorable, but worth nothing.
    assert_eq!(of("Warlord", Rolling::Melee), "0.833 2.67 1.25");
    assert_eq!(of("Elephant-folk", Rolling::Melee), "0.700 2.00 2.00");
}
