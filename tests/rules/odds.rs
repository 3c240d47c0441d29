//! The exact odds and the statistics, against rolls through the game's own pipeline.
//!
//! The tolerance is 5 standard errors, which a right answer misses about once in two million.

use dragon_dice_bot::dragon_dice::aid::{self, Matchup, Roller, Rolling, Scene};
use dragon_dice_bot::dragon_dice::catalog::{DieId, Element, Kind, Species};
use dragon_dice_bot::dragon_dice::odds::{distribution, slaying_chances, statistics};
use dragon_dice_bot::dragon_dice::roll::{Counter, Price, Throw};
use dragon_dice_bot::dragon_dice::{Budget, Edition, roster};
use dragon_dice_bot::game::{Dice, Rollable, Stream};
use itertools::Itertools;
use rayon::prelude::*;

const ROLLS: usize = 400;

pub fn assert_near(samples: &[f64], mean: f64, sd: f64, what: &str) {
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
            let odds = distribution(&situation, &[die], kind).unwrap();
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
        let mut shares = vec![0.0; 100];
        for faces in rollers.iter().map(|_| 0..6).multi_cartesian_product() {
            let throws = (0..)
                .zip(&rollers)
                .zip(faces)
                .map(|((piece, &&die), face)| Throw::showing(piece, die, face))
                .collect_vec();
            let counter = Counter::new(&situation, &throws);
            shares[usize::from(counter.total(&counter.worth(&throws, kind), kind))] +=
                6_f64.powi(-(rollers.len() as i32));
        }
        let odds = distribution(&situation, &army, kind).unwrap();
        assert!(
            (0..100).all(|total| (odds.0.get(total).unwrap_or(&0.0) - shares[total]).abs() < 1e-12),
            "{edition} {effects} {kind}"
        );
    });
}

#[test]
fn the_chance_to_slay_agrees_with_seeded_rolls() {
    let (army, mut luck) =
        (aid::read_army("2 Leopard Rider, 2 Deadeye, Troll, Fireshadow").unwrap(), Stream::seeded(1, 0));
    for scene in [Scene::default(), scene(Edition::V4, "Highland", true, "Air breath")] {
        let [chance] = slaying_chances(&scene.situation(Rolling::Dragon), &army, [10]).unwrap();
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

const HORDE: &str = "40 Wolf Rider, 40 Pelter, 40 Troll, 40 Leopard Rider, 40 Ambusher";

fn odds_sheet(scene: &Scene, rolling: Rolling, army: &[DieId]) -> Result<String, String> {
    match Matchup::alone(Roller::typed(army.to_vec(), scene.clone()).unwrap()).chances(rolling) {
        Ok(chances) => Ok(chances.sheet(String::new(), None).to_string()),
        Err(refusal) => Err(refusal.to_string()),
    }
}

#[test]
fn two_hundred_dice_under_stacked_penalties_get_their_odds_against_a_dragon() {
    let scene = scene(Edition::Classic, "reserve", false, "Palsy x20, Ash Storm x20, Deluge x20, Dancing Lights x20");
    // They average over 300 melee, against a penalty of 160.
    let sheet = odds_sheet(&scene, Rolling::Dragon, &aid::read_army(HORDE).unwrap()).unwrap();
    assert!(sheet.contains("100% to slay a dragon"), "{sheet}");
}

#[test]
fn odds_past_the_budget_are_refused_with_the_limit() {
    let scene =
        scene(Edition::V4, "Wasteland", true, "Palsy x20, Ash Storm x20, Wither x20, Frost Breath, Necromantic Wave");
    let army = aid::read_army("50 Fireshadow, 50 Lich, 50 Leopard Rider, 50 Deadeye").unwrap();
    let refusal = odds_sheet(&scene, Rolling::Dragon, &army).unwrap_err();
    assert!(refusal.contains("more than the limit of"), "{refusal}");
}

#[test]
fn the_largest_starters_get_their_odds_under_the_spells_of_a_real_game() {
    let scene = scene(Edition::V4, "Wasteland", true, "Palsy x3, Ash Storm x2, Frost Breath, Stone Skin x4");
    [Species::Goblins, Species::Firewalkers].into_par_iter().for_each(|species| {
        let army = roster::starter(species, 120).unwrap().dice();
        for rolling in Rolling::ALL {
            assert_eq!(odds_sheet(&scene, rolling, &army).err(), None, "{species} {rolling}");
            aid::roll(&scene, rolling, &army, &mut Stream::seeded(0, 0)).accepted().unwrap();
        }
    });
}

#[test]
fn following_melee_and_missile_together_matches_a_count_of_every_possible_roll() {
    let army = aid::read_army("Knight, Archer, Wizard, Sharpshooter").unwrap();
    for effects in ["Palsy x2", "Frost Breath, Ash Storm", "Necromantic Wave, Deluge"] {
        let situation = scene(Edition::V4, "Swampland", true, effects).situation(Rolling::Dragon);
        let slays = |faces: &Vec<u8>| {
            let throws = (0..)
                .zip(&army)
                .zip(faces)
                .map(|((piece, &die), &face)| Throw::showing(piece, die, face))
                .collect_vec();
            let counter = Counter::new(&situation, &throws);
            [Kind::Melee, Kind::Missile].into_iter().any(|kind| counter.total(&counter.worth(&throws, kind), kind) >= 5)
        };
        let counted = army.iter().map(|_| 0..6).multi_cartesian_product().filter(slays).count() as f64 / 1296.0;
        assert!((slaying_chances(&situation, &army, [5]).unwrap()[0] - counted).abs() < 1e-12, "{effects}");
    }
}

#[test]
fn a_tally_with_too_many_ways_to_share_it_out_is_refused_with_the_limit() {
    let tally = aid::tally(&Scene::default(), Rolling::Dragon, &[], &["200 ID"; 6].join(", "));
    assert!(tally.err().unwrap().to_string().contains("limit of 100000 cases"));
}

#[test]
fn a_die_that_never_stops_rolling_again_is_refused_with_the_limit() {
    struct AlwaysRend;
    impl Dice for AlwaysRend {
        fn roll(&mut self, die: &dyn Rollable) -> u8 {
            (0..die.sides()).find(|&face| die.face_name(face).contains("Rend")).unwrap()
        }
    }
    let (scene, army) = (Scene::default(), aid::read_army("Leopard Rider").unwrap());
    let roll = aid::roll(&scene, Rolling::Melee, &army, &mut AlwaysRend);
    assert!(roll.sheet(&scene, false).to_string().contains("limit of 100 times"));
    assert!(roll.accepted().is_err());
}

#[test]
fn a_long_list_of_spells_with_a_choice_of_colour_is_priced_within_a_small_budget() {
    // Each Death Mage's ID is 3 points of death or earth, so 30 of them pay for 30 spells of 3, and for no fire.
    let army = aid::read_army("30 Death Mage").unwrap();
    let magic =
        aid::from_faces(&Scene::default(), Rolling::Magic, &army, &["id"; 30].join(",")).unwrap().magic().unwrap();
    let either = Price { points: 3, colours: Element::Death | Element::Earth, mixed: false, species: None };
    let fire = Price { colours: Element::Fire.into(), ..either };
    let budget = Budget::of(10_000_000);
    assert!(magic.pays(&[either; 30], &budget) && !magic.pays(&[either; 31], &budget));
    assert!(!magic.pays(&[&[either; 29][..], &[fire]].concat(), &budget));
    assert_eq!(budget.check(), Ok(()));
}

#[test]
fn halved_results_that_count_as_melee_match_a_count_of_every_possible_roll() {
    // Flaming Shields makes saves count as melee, and the holder's IDs are doubled.
    let situation = scene(Edition::V4, "Wasteland", true, "Frost Breath, Palsy").situation(Rolling::Melee);
    let army = aid::read_army("2 Guardian, Watcher, Explorer").unwrap();
    let mut shares = [0.0; 40];
    for faces in army.iter().map(|_| 0..6).multi_cartesian_product() {
        let throws =
            (0..).zip(&army).zip(faces).map(|((piece, &die), face)| Throw::showing(piece, die, face)).collect_vec();
        let counter = Counter::new(&situation, &throws);
        shares[usize::from(counter.total(&counter.worth(&throws, Kind::Melee), Kind::Melee))] += 1.0 / 1296.0;
    }
    let odds = distribution(&situation, &army, Kind::Melee).unwrap();
    assert!((0..40).all(|total| (odds.0.get(total).unwrap_or(&0.0) - shares[total]).abs() < 1e-12));
}
