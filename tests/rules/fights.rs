//! The odds of one army against another, beside the same fights played through the engine.

use dragon_dice_bot::dragon_dice::aid::{
    self, Chances, ENEMY, KeptForce, Matchup, Meeting, OWN, Roller, Rolling, Scene,
};
use dragon_dice_bot::dragon_dice::catalog::{DieId, Kind, Modifier, SaiId, Species};
use dragon_dice_bot::dragon_dice::rules::{
    About, Army, Board, Choice, Chore, Event, Lasting, Place, Roll, State, Subject, TerrainId, Until,
};
use dragon_dice_bot::dragon_dice::{Budget, Source};
use dragon_dice_bot::game::{Seat, Stream};
use itertools::Itertools;
use rayon::prelude::*;

use crate::odds::assert_near;
use crate::staging::staged;

fn typed(army: &str, at: Option<&str>, effects: &str, captured: bool) -> Roller {
    let mut scene = Scene { captured, ..Scene::default() };
    scene.describe(at, Some(effects), None).unwrap();
    Roller::typed(aid::read_army(army).unwrap(), scene).unwrap()
}

fn plain(army: &str) -> Roller {
    typed(army, None, "", false)
}

fn chances(own: Roller, foe: Roller, rolling: Rolling) -> Chances {
    Matchup::of(own, foe, rolling).chances(rolling).unwrap()
}

#[test]
fn both_sides_have_a_state_and_smite_is_in_the_headline() {
    let warlords = || typed("3 Warlord", Some("Highland City"), "Stone Skin x3", true);
    let (attack, saves) = (
        chances(plain("3 Marauder"), warlords(), Rolling::Melee),
        chances(warlords(), plain("3 Marauder"), Rolling::Save),
    );
    assert_eq!((&attack.distribution, attack.all_damage()), (&saves.distribution, saves.all_damage()));
    assert_eq!(format!("{:.1}", attack.distribution.mean()), "0.8");
    // Each Marauder shows Smite 4 on one face in six.
    assert!((attack.all_damage().unwrap().mean() - attack.distribution.mean() - 2.0).abs() < 1e-9);
    assert!(attack.sheet(String::new(), None).title.contains("2.8 on average"));
}

#[test]
fn one_face_is_not_counted_both_as_melee_and_as_smite() {
    // The Troll's ten faces give at most 4 of either. Taken as independent, the two would reach 8.
    let chances = chances(plain("Troll"), typed("Thug", None, "Evil Eye x9", false), Rolling::Melee);
    assert_eq!(chances.all_damage().unwrap().possible().map(|(damage, _)| damage).collect_vec(), [0, 4]);
}

#[test]
fn an_estimate_holds_what_can_be_worked_out_by_hand() {
    // A Thug that cannot save dies to four of a Thug's six faces, and otherwise hits back as well against 2 saving faces.
    let estimate = chances(plain("Thug"), typed("Thug", None, "Evil Eye x9", false), Rolling::Melee).estimate.unwrap();
    let (hits, hits_back) = (4.0 / 6.0, (3.0 / 6.0) * (4.0 / 6.0) + 1.0 / 6.0);
    for (figure, exact) in [(estimate.enemy_losses, hits), (estimate.own_losses, (1.0 - hits) * hits_back)] {
        assert!(figure.margin < 0.03 && (figure.mean - exact).abs() < 2.0 * figure.margin, "{figure:?} for {exact}");
    }
}

#[test]
fn fog_counts_once_against_a_shot_whichever_army_it_is_stated_for() {
    let mean = |own: &str, other: &str| {
        chances(typed("6 Deadeye", None, own, false), typed("Thug", None, other, false), Rolling::Missile)
            .distribution
            .mean()
    };
    assert!(
        (mean("Wall of Fog", "") - mean("", "Wall of Fog")).abs() < 1e-9
            && mean("", "Wall of Fog") < mean("", "") - 3.0
    );
}

/// The defenders come with sleeping units, which take the targeted kills and so leave the saves as they are.
fn with_fodder(army: &[DieId]) -> Board {
    let here = Place::At(TerrainId(0));
    let (attackers, _) = KeptForce::in_scene(army, &Scene::default()).unwrap();
    let (defenders, _) =
        KeptForce::in_scene(&aid::read_army("Sergeant, 40 Pelter").unwrap(), &Scene::default()).unwrap();
    let mut board = Meeting::of_armies((&attackers, here), (&defenders, here), true).board;
    let sleep =
        |unit| Lasting::new(SaiId::named("Sleep").unwrap(), Modifier::Held, Subject::Unit(unit), Until::TurnOf(OWN));
    let fodder = board.units(army_of(ENEMY)).skip(1).map(sleep).collect_vec();
    board.effects.extend(fodder);
    board
}

fn army_of(seat: Seat) -> Army {
    Army::at(seat, TerrainId(0))
}

/// Plays a chore, declining whatever can be declined, and picking the last units where some must be picked.
fn events_of(board: &Board, chore: Chore, luck: &mut Stream) -> Vec<Event> {
    let mut events = Vec::new();
    let mut state =
        State::at_chores(board.clone(), vec![chore], luck, Some(&mut events), &Budget::of(usize::MAX)).unwrap();
    while let Some(ask) = state.prompts().first().filter(|ask| !matches!(ask.topic.about, About::CounterAttack { .. }))
    {
        let passes = ask.offers.iter().position(|offer| offer.choice == Choice::Pass);
        let picks = match (passes, ask.topic.about) {
            (Some(pass), _) => vec![pass],
            (None, About::Use(_)) => vec![0],
            (None, _) => ask.preferring(&(0..ask.offers.len()).rev().collect_vec(), ask.min),
        };
        state.answer(ask.seat, &picks, luck, Some(&mut events)).unwrap();
    }
    events
}

#[test]
fn all_damage_agrees_with_the_engine_for_every_die() {
    const FIGHTS: usize = 150;
    let dice = DieId::all().filter(|die| !die.is(Species::Dracolem)).collect_vec();
    dice.par_iter().enumerate().for_each(|(seed, &die)| {
        // An item needs a carrier, and Dragonkin need company.
        let company =
            aid::read_army("Soldier").unwrap().into_iter().filter(|_| die.is_item() || die.is(Species::Dragonkin));
        let carrier = DieId::all().find(|unit| {
            die.is_item() && !unit.is_item() && unit.is(Species::Eldarim) && unit.elements.is_superset(die.elements)
        });
        let army = [die].into_iter().chain(company).chain(carrier).collect_vec();
        let (board, mut luck) = (with_fodder(&army), Stream::seeded(seed as u64, 0));
        for (rolling, kind) in [(Rolling::Melee, Kind::Melee), (Rolling::Missile, Kind::Missile)] {
            let attack = Roll::attack(&board, army_of(OWN), army_of(ENEMY), kind);
            let exact = Matchup::of(
                Roller::typed(board.prospect(&attack).1, Scene::default()).unwrap(),
                plain("Sergeant"),
                rolling,
            );
            let exact = exact.exactly(rolling).unwrap();
            let damage = |_| {
                let events = events_of(&board, Chore::Attack(attack.clone()), &mut luck);
                let dealt = |event: &Event| match *event {
                    Event::Damage { army, damage, source: Source::Melee | Source::Missile | Source::Sai(_) }
                        if army.seat == ENEMY =>
                    {
                        damage
                    }
                    _ => 0,
                };
                f64::from(events.iter().map(dealt).sum::<u16>())
            };
            let (rolled, all) = ((0..FIGHTS).map(damage).collect_vec(), exact.all_damage().unwrap());
            assert_near(&rolled, all.mean(), all.sd(), &format!("{die}, {kind}"));
        }
    });
}

#[test]
fn weighing_whom_to_double_is_paid_for_though_it_ends_in_a_question() {
    let attack = |effect: &str, seed: u64| {
        let army = "3 Thug, 3 Mugger, 3 Pelter, 3 Slingman, 3 Wardog Rider, 3 Wolf Rider, Conqueror";
        let board = staged(&format!("A at frontier: {army}, 3 Fire Drake; B at home: Thug{effect}")).state.board;
        let (chores, budget) = (vec![Chore::DragonAttack(army_of(OWN))], Budget::of(usize::MAX));
        let state = State::at_chores(board, chores, &mut Stream::seeded(seed, 0), None, &budget).ok()?;
        Some((state.prompts()[0].topic.about, budget.spent()))
    };
    let asks_whom = |seed| match (attack("", seed)?, attack("; effect: Wilding on A at frontier", seed)?) {
        ((_, plain), (About::Doubled, weighed)) => Some((plain, weighed)),
        _ => None,
    };
    let (plain, weighed) = (0..100).find_map(asks_whom).unwrap();
    // The results are shared out once for each unit that shows something different.
    assert!(weighed > 4 * plain, "{weighed} steps against {plain}");
}

#[test]
fn a_spell_that_is_stated_for_a_kept_defender_adds_to_the_same_spell_on_it() {
    let mean = |kept: &str, stated: &str| {
        let (Roller { force, place, .. }, mut scene) = (typed("Thug", None, kept, false), Scene::default());
        scene.describe(None, Some(stated), None).unwrap();
        chances(plain("6 Cutthroat"), Roller::kept(force, place, &scene).unwrap(), Rolling::Melee).distribution.mean()
    };
    assert!((mean("Stone Skin", "Stone Skin x3") - mean("Stone Skin x4", "")).abs() < 1e-9);
}

#[test]
fn wilding_is_estimated_for_a_roll_alone() {
    // One Cutthroat averages 1.5 melee, and Wilding doubles all that it rolls.
    let alone = Matchup::alone(typed("Cutthroat", None, "Wilding", false)).chances(Rolling::Melee).unwrap();
    let (_, average) = alone.doubled.unwrap();
    assert!((average.mean - 3.0).abs() < 2.0 * average.margin && average.margin < 0.15, "{average:?}");
    assert!(alone.sheet(String::new(), None).to_string().contains("leave out Wilding, and so average 1.5"));
}

#[test]
fn a_card_refuses_more_minor_terrains_than_it_keeps() {
    let card = |count: usize| {
        let list = format!("Troll\nMinor terrains:\n{count} Swampland Bridge");
        KeptForce::of(&dragon_dice_bot::dragon_dice::roster::read_text(&list).unwrap().force)
    };
    assert_eq!(card(20).unwrap().board.minors.len(), 20);
    assert!(card(21).unwrap_err().to_string().contains("at most 20 minor terrains"));
}
