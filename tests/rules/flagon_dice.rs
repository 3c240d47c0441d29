use dragon_dice_bot::flagon_dice::adventure::{Adventure, Checkers, Event, GAME_MASTER};
use dragon_dice_bot::flagon_dice::book::{Book, Skill, Stat};
use dragon_dice_bot::flagon_dice::creature::Character;
use dragon_dice_bot::flagon_dice::fight::{Choice, Encounter};
use dragon_dice_bot::flagon_dice::grid::{Grid, Space};
use dragon_dice_bot::flagon_dice::rolls::Roll;
use dragon_dice_bot::game::Override;
use dragon_dice_bot::game::{Game, Level, Seat, Stream};
use itertools::Itertools;

use crate::Loaded;

fn party(classes: &[&str]) -> Adventure {
    let mut adventure = Adventure::new(None);
    for (seat, class) in (1..).zip(classes) {
        let character = Character { class: Some(class.to_string()), ..Character::default() };
        adventure.admit(Seat(seat), class, &character, &mut Vec::new()).unwrap();
    }
    adventure
}

/// The party goes first and the game master runs the enemies. All stand in a corridor, in these columns.
fn fight(classes: &[&str], enemies: &str, columns: &[i8]) -> Adventure {
    let mut adventure = Adventure { bot_runs_enemies: false, ..party(classes) };
    let map = "#############/............./#############";
    let encounter = Encounter { enemies: Some(enemies.into()), map: Some(map.into()), heroes_first: Some(true) };
    adventure.begin_fight(&encounter, &mut Loaded(&[]), &mut Vec::new()).unwrap();
    adventure.creatures.iter_mut().zip_eq(columns).for_each(|(creature, &column)| creature.at = Some(Space(column, 1)));
    if classes.len() > 1 {
        choose(&mut adventure, Choice::EndTurn, &[]);
    }
    adventure
}

fn offers(adventure: &Adventure, choice: Choice) -> bool {
    adventure.prompt().unwrap().offers.iter().any(|offer| offer.choice == choice)
}

fn choose(adventure: &mut Adventure, choice: Choice, faces: &[u8]) {
    let prompt = adventure.prompt().unwrap();
    let pick = prompt.offers.iter().position(|offer| offer.choice == choice).unwrap_or_else(|| panic!("no {choice:?}"));
    adventure.answer(prompt.seat, &[pick], &mut Loaded(faces), &mut Vec::new()).unwrap();
}

fn the_move(adventure: &Adventure, name: &str) -> Choice {
    Choice::Use(adventure.creatures[adventure.actor().unwrap()].moves().iter().position(|it| it.name == name).unwrap())
}

fn employ(adventure: &mut Adventure, name: &str, faces: &[u8]) {
    choose(adventure, the_move(adventure, name), faces);
}

fn can_use(adventure: &Adventure, name: &str) -> bool {
    offers(adventure, the_move(adventure, name))
}

fn walk(adventure: &mut Adventure, column: i8) {
    choose(adventure, Choice::Move, &[]);
    choose(adventure, Choice::Space(Space(column, 1)), &[]);
}

fn end_turns(adventure: &mut Adventure, count: usize) {
    (0..count).for_each(|_| choose(adventure, Choice::EndTurn, &[]));
}

#[test]
fn a_roll_keeps_its_highest_die() {
    let rolled = |roll: &str, rerolls, faces: &[u8]| {
        Roll::try_from(roll.to_owned()).unwrap().throw(rerolls, &mut Loaded(faces)).result
    };
    assert_eq!([rolled("2d6", false, &[3, 5]), rolled("2d6+1", false, &[6, 5])], [5, 7]);
    assert_eq!([1, 2, 3, 4, 5, 6].map(|face| rolled("1d3", false, &[face])), [1, 1, 2, 2, 3, 3]);
    assert_eq!([rolled("1d6", true, &[1, 4]), rolled("1d6", true, &[1, 1])], [4, 1], "a reroll stands");
    assert_eq!(Roll::d6(2).with_extra(-5), Roll::d6(1));
    let chances = |dice| (2..=6).map(|needed| format!("{:.1}", 100.0 * Roll::d6(dice).chance(needed, false))).join(" ");
    assert_eq!([chances(1), chances(3)], ["83.3 66.7 50.0 33.3 16.7", "99.5 96.3 87.5 70.4 42.1"]);
    assert!((Roll::d6(1).chance(4, true) - 7.0 / 12.0).abs() < 1e-12);
}

#[test]
fn a_check_adds_a_die_for_each_point_and_a_party_needs_one_or_all() {
    let passes = |checkers, faces: &[u8]| {
        let mut events = Vec::new();
        party(&["Bulwark", "Lantern"]).check(checkers, Skill::Athletics, 4, &mut Loaded(faces), &mut events).unwrap();
        matches!(events.last(), Some(Event::PartyChecked(true) | Event::Checked { passed: true, .. }))
    };
    assert!(passes(Checkers::Character(0), &[1, 4, 1]) && !passes(Checkers::Character(1), &[3]));
    assert!(passes(Checkers::AnyOne, &[1, 1, 1, 4]) && !passes(Checkers::AnyOne, &[3, 3, 3, 3]));
    assert!(passes(Checkers::Each, &[4, 1, 1, 4]) && !passes(Checkers::Each, &[1, 1, 1, 4]));
}

#[test]
fn walls_block_sight_and_corners() {
    let (one, two) = (Grid::read(".../.../.#.").unwrap(), Grid::read(".../#../.#.").unwrap());
    assert_eq!(
        [one.sees(Space(0, 0), Space(2, 0)), one.sees(Space(0, 0), Space(2, 2)), two.sees(Space(0, 0), Space(2, 2))],
        [false, true, false]
    );
    assert_eq!([one.step(Space(0, 0), (1, 1)), one.step(Space(0, 1), (1, 1))], [None, Some(Space(1, 2))]);
    let usual = Grid::read("...../.#.../...#./..#../.....").unwrap();
    assert!(usual.floor().into_iter().array_combinations().all(|[a, b]| usual.sees(a, b) == usual.sees(b, a)));
}

#[test]
fn sides_roll_for_first_and_players_choose_their_order() {
    let mut adventure = party(&["Bulwark", "Outrider", "Hexer"]);
    adventure.begin_fight(&Encounter::default(), &mut Loaded(&[3, 3, 5, 2]), &mut Vec::new()).unwrap();
    choose(&mut adventure, Choice::Creature(2), &[]);
    choose(&mut adventure, Choice::Creature(1), &[]);
    assert_eq!(adventure.fight.as_ref().unwrap().order, [2, 1, 0, 3, 4, 5, 6]);
    assert!(adventure.answer(Seat(1), &[0], &mut Loaded(&[]), &mut Vec::new()).is_err());
}

#[test]
fn a_move_is_split_and_passes_allies_but_not_enemies() {
    let mut adventure = fight(&["Outrider", "Bulwark"], "Toll Ogre", &[0, 1, 3]);
    assert_eq!(adventure.walks(0), [(Space(0, 1), 0), (Space(2, 1), 2)]);
    assert!(can_use(&adventure, "Sling") && !can_use(&adventure, "Knife"));
    walk(&mut adventure, 2);
    employ(&mut adventure, "Knife", &[2, 4, 6]);
    assert_eq!((adventure.creatures[2].health, adventure.steps_left()), (12, 2), "a 4 meets Armor 4, for a d3 and 1");
    assert!(!can_use(&adventure, "Sling"));
    walk(&mut adventure, 0);
    assert!(!offers(&adventure, Choice::Move) && !offers(&adventure, Choice::MoveAgain));
}

#[test]
fn the_main_action_lifts_a_once_a_turn_limit() {
    let mut adventure = fight(&["Outrider"], "Footpad", &[0, 4]);
    employ(&mut adventure, "Take Aim", &[]);
    assert!(can_use(&adventure, "Sling"));
    employ(&mut adventure, "Sprint", &[]);
    assert!(adventure.steps_left() == 6 && !can_use(&adventure, "Sling") && !can_use(&adventure, "Sprint"));

    let mut adventure = fight(&["Outrider"], "Footpad", &[0, 12]);
    walk(&mut adventure, 4);
    choose(&mut adventure, Choice::MoveAgain, &[]);
    assert!(adventure.steps_left() == 4 && adventure.fight.unwrap().turn.main_used);
}

#[test]
fn one_item_a_turn_may_come_in_the_middle_of_an_attack() {
    let mut adventure = fight(&["Bulwark"], "Toll Ogre", &[0, 1]);
    employ(&mut adventure, "Maul", &[3, 3]);
    employ(&mut adventure, "Lucky Penny", &[1, 6, 5]);
    assert!(
        adventure.creatures[1].health == 11 && adventure.creatures[0].items.len() == 1 && !can_use(&adventure, "Tonic")
    );
    employ(&mut adventure, "Shoulder Barge", &[]);
    assert_eq!(adventure.creatures[1].at, Some(Space(2, 1)));
}

#[test]
fn costs_lowered_maximums_and_durations() {
    let mut adventure = fight(&["Hexer"], "Toll Ogre", &[0, 2]);
    employ(&mut adventure, "Wilt", &[]);
    employ(&mut adventure, "Red Price", &[1, 1, 1]);
    assert_eq!((adventure.creatures[0].mana, adventure.creatures[0].health, adventure.creatures[1].health), (4, 6, 14));
    end_turns(&mut adventure, 5);
    assert_eq!(adventure.creatures[1].stat(Stat::MaxHealth), 14);
    (adventure.creatures[0].mana, adventure.creatures[0].health) = (1, 1);
    end_turns(&mut adventure, 1);
    assert_eq!(
        (adventure.creatures[1].stat(Stat::MaxHealth), adventure.creatures[1].health),
        (16, 14),
        "it ends on the causer's turn, and heals nothing"
    );
    assert!(!can_use(&adventure, "Wilt") && !can_use(&adventure, "Red Price"));
    employ(&mut adventure, "Fire Flask", &[]);
    choose(&mut adventure, Choice::EndTurn, &[6]);
    assert_eq!(adventure.creatures[1].health, 11);
}

#[test]
fn armor_and_speed_are_held_to_their_bounds() {
    let mut adventure = fight(&["Bulwark"], "Footpad", &[0, 9]);
    (adventure.creatures[0].class.armor, adventure.creatures[0].class.speed) = (6, 1);
    employ(&mut adventure, "Dig In", &[]);
    assert_eq!([Stat::Armor, Stat::Speed].map(|stat| adventure.creatures[0].stat(stat)), [6, 1]);
}

#[test]
fn the_downed_lose_turns_until_healed_and_a_rest_mends_a_lost_fight() {
    let mut adventure = fight(&["Hexer", "Lantern"], "Toll Ogre", &[1, 0, 2]);
    adventure.creatures[0].health = 3;
    end_turns(&mut adventure, 2);
    employ(&mut adventure, "Gatepost", &[3, 1, 6, 6]);
    end_turns(&mut adventure, 1);
    assert!(adventure.creatures[0].downed && adventure.actor() == Some(1) && adventure.rest(&mut Vec::new()).is_err());
    employ(&mut adventure, "Kindle", &[]);
    choose(&mut adventure, Choice::Creature(0), &[2, 1]);
    assert!(!adventure.creatures[0].downed && adventure.creatures[0].health == 2);
    for who in ["Hexer", "Lantern"] {
        let change = Override::Number { who: who.into(), number: "health".into(), value: 0 };
        assert!(adventure.overrule(Seat(1), &change, &mut Loaded(&[]), &mut Vec::new()).is_err());
        adventure.overrule(GAME_MASTER, &change, &mut Loaded(&[]), &mut Vec::new()).unwrap();
    }
    assert!(adventure.fight.is_none());
    adventure.rest(&mut Vec::new()).unwrap();
    assert_eq!(
        adventure.creatures.iter().map(|hero| (hero.health, hero.mana, hero.downed)).collect_vec(),
        [(8, 6, false), (10, 8, false)]
    );
}

#[test]
fn a_game_masters_file_adds_to_the_book_or_says_what_is_wrong() {
    let file = "[[enemy]]\nname = \"Wasp\"\nrole = \"A minion.\"\nhealth = 1\narmor = 3\nspeed = 5\nattacks = [{ name = \"Sting\", hit = 1, damage = \"1d3\" }]";
    assert!(Book::standard().with(file).unwrap().enemies.iter().any(|enemy| enemy.name == "Wasp"));
    assert!(
        Book::standard().with(&format!("```toml\n{}\n```", file.replace('"', "”"))).is_ok(),
        "as copied from chat on a phone"
    );
    for (from, to, said) in
        [("armor = 3", "armor = 9", "Wasp"), ("1d3", "1d20", "is not a roll"), ("speed", "sped", "sped")]
    {
        assert!(Book::standard().with(&file.replace(from, to)).unwrap_err().to_string().contains(said), "{to}");
    }
}

#[test]
fn seeded_fights_end_with_their_invariants_held() {
    for seed in 0..200 {
        let mut luck = Stream::seeded(seed, 0);
        let classes =
            (0..=seed % 4).map(|_| luck.pick(&["Bulwark", "Outrider", "Lantern", "Hexer"]).unwrap()).collect_vec();
        let mut adventure = Adventure { bot_runs_enemies: seed % 3 > 0, ..party(&classes) };
        let enemies = (seed % 5 == 0).then(|| "Toll Ogre, Marsh Light".to_owned());
        adventure.begin_fight(&Encounter { enemies, ..Encounter::default() }, &mut luck, &mut Vec::new()).unwrap();
        while let Some(prompt) = adventure.prompt() {
            let (fight, standing) =
                (adventure.fight.as_ref().unwrap(), || adventure.creatures.iter().filter_map(|creature| creature.at));
            assert!(
                fight.round < 500 && standing().all_unique() && standing().all(|space| fight.grid.is_floor(space)),
                "seed {seed}"
            );
            assert!(
                adventure
                    .creatures
                    .iter()
                    .all(|it| it.health <= it.stat(Stat::MaxHealth) && it.mana <= it.stat(Stat::MaxMana))
            );
            assert!(prompt.offers.len() > 1);
            let level = if seed % 2 == 0 { Level::Random } else { Level::Normal };
            let picks = adventure.advise(prompt.seat, level, &mut luck).unwrap();
            adventure.answer(prompt.seat, &picks, &mut luck, &mut Vec::new()).unwrap();
        }
        assert!(adventure.fight.is_none() && adventure.creatures.iter().all(|hero| hero.downed == (hero.health == 0)));
        assert_eq!(serde_json::from_str::<Adventure>(&adventure.save().unwrap()).unwrap(), adventure);
    }
}
