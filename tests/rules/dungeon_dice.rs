use dragon_dice_bot::dungeon_dice::DungeonDice;
use dragon_dice_bot::dungeon_dice::field::{DuelField, ORIENTATIONS, Square};
use dragon_dice_bot::dungeon_dice::offers::DuelChoice;
use dragon_dice_bot::dungeon_dice::piece::{DuelPiece, Reaction};
use dragon_dice_bot::dungeon_dice::rules::{Duel, DuelStep};
use dragon_dice_bot::dungeon_dice::set::{Crest, Set, Type, summon_chance};
use dragon_dice_bot::game::{Game, Level, Outcome, Play, Rules, Seat, Story, Stream, text};
use itertools::Itertools;
use rayon::prelude::*;

use crate::Loaded;

pub const A: Seat = Seat(0);
pub const B: Seat = Seat(1);
pub const SUMMON: u8 = 6;

pub fn g(row: i8) -> Square {
    Square(6, row - 1)
}

pub fn opening(pool: &str) -> Duel {
    Duel::new(
        [(); 2].map(|()| Set::standard().pool(pool).unwrap()),
        DuelField::default(),
        &mut Loaded(&[1]),
        &mut Vec::new(),
    )
}

/// A's turn, on a corridor from g2 to g18, with nine of every crest.
pub fn corridor(pieces: &[(Seat, &str, i8)]) -> Duel {
    let mut duel = opening("15 Mud Boar");
    duel.field.dungeon =
        vec![(A, [2, 3, 4, 5, 6, 7].map(g)), (A, [8, 9, 10, 11, 12, 13].map(g)), (B, [14, 15, 16, 17, 18, 18].map(g))];
    duel.pieces = pieces
        .iter()
        .map(|&(seat, name, row)| DuelPiece::new(seat, Set::standard().die(name).unwrap().clone(), g(row)))
        .collect();
    duel.sides.iter_mut().for_each(|side| side.crests = [9; 5]);
    duel.steps = [DuelStep::Command];
    duel
}

pub fn place_of(duel: &Duel, choice: DuelChoice) -> Option<usize> {
    duel.prompt()?.offers.iter().position(|offer| offer.choice == choice)
}

pub fn choose(duel: &mut Duel, choices: &[DuelChoice]) {
    for &choice in choices {
        let pick = place_of(duel, choice).unwrap_or_else(|| panic!("{choice:?} is not offered at {:?}", duel.step()));
        duel.answer(duel.asked().unwrap(), &[pick], &mut Loaded(&[]), &mut Vec::new()).unwrap();
    }
}

pub fn roll(duel: &mut Duel, dice: [usize; 3], faces: [u8; 3]) {
    duel.steps = [DuelStep::ChooseDice];
    duel.answer(A, &dice, &mut Loaded(&faces), &mut Vec::new()).unwrap();
}

pub fn summon_first(duel: &mut Duel) {
    while *duel.step() != DuelStep::Command {
        duel.answer(A, &[0], &mut Loaded(&[]), &mut Vec::new()).unwrap();
    }
}

pub fn attack(from: i8, to: i8) -> DuelChoice {
    DuelChoice::Attack { attacker: g(from), target: g(to), extra: 0 }
}

pub fn hp(duel: &Duel, row: i8) -> Option<u8> {
    duel.piece(g(row)).map(|piece| piece.hp)
}

#[test]
fn the_box_and_its_pools() {
    let set = Set::standard();
    assert!(set.dice.len() >= 40);
    assert_eq!(set.dice.iter().map(|die| (die.kind as u8, die.level)).unique().count(), 6 * 4);
    assert!(
        set.dice
            .iter()
            .all(|die| (0..6).filter(|&face| die.face(face).is_none()).count() == usize::from(5 - die.level))
    );
    assert_eq!([14, 15, 16].map(|count| set.pool(&format!("{count} mud boars")).is_ok()), [false, true, false]);
    let broken = include_str!("../../data/dungeon-dice.toml").replacen("level = 1", "level = 7", 1);
    assert!(Set::read(&broken).unwrap_err().to_string().contains("“Ember Newt” needs a level from 1 to 4"));
}

/// A set of dice called `Die0`, `Die1` and so on, with starters of this name and list.
fn set_file(dice: usize, starters: usize, name: &str, list: &str) -> String {
    let row = |n| format!("{{ name = 'Die{n}', type = 'beast', level = 1, hp = 1, crests = 'attack, trap' }}");
    let starter = format!("{{ name = '{name}', dice = '{list}' }}");
    format!("dice = [{}]\nstarters = [{}]", (0..dice).map(row).join(","), vec![starter; starters].join(","))
}

#[test]
fn a_set_is_read_at_each_limit_and_refused_past_it() {
    let plain = set_file(1, 1, "S", "15 Die0");
    let at_and_past = |file: &dyn Fn(usize) -> String, most: usize, said: &str| {
        assert_eq!(Set::read(&file(most)).err(), None, "{said}");
        let refusal = Set::read(&file(most + 1)).unwrap_err().to_string();
        assert!(refusal.contains(said) && refusal.len() < 300, "{refusal}");
    };
    at_and_past(&|size| plain.clone() + &" ".repeat(size - plain.len()), 256 << 10, "at most 256 KiB");
    at_and_past(&|dice| set_file(dice, 1, "S", "15 Die0"), 300, "at most 300 dice");
    at_and_past(&|starters| set_file(1, starters, "S", "15 Die0"), 25, "at most 25 starter");
    at_and_past(&|length| set_file(1, 1, &"é".repeat(length), "15 Die0"), 100, "at most 100 characters");
    at_and_past(&|length| set_file(1, 1, "S", &format!("{:length$}", "15 Die0")), 2000, "at most 2000 characters");
    at_and_past(&|length| plain.replace("Die0", &"é".repeat(length)), 24, "1 to 24 characters");
    at_and_past(&|length| plain.replace("attack, trap", &format!("{:length$}", "attack, trap")), 200, "at most 200");
}

#[test]
fn a_name_is_kept_whole_only_where_it_is_the_whole_of_an_entry() {
    let read = |names: &[&str], list: &str| {
        let renamed = |file: String, (at, name): (usize, &&str)| file.replace(&format!("Die{}", at + 1), name);
        let file = names.iter().enumerate().fold(set_file(names.len() + 1, 1, "S", "15 Die0"), renamed);
        text::counted(Set::read(&file).unwrap().list(list).unwrap().into_iter().map(|die| die.name))
    };
    assert_eq!(read(&["Imp [Mk", "Imp [Mk] 2"], "Imp [Mk] 2, 13 Die0"), "Imp [Mk] 2, 13 Die0");
    assert_eq!(read(&["Imp、", "Orc"], "5 Imp、10 Orc"), "5 Imp、, 10 Orc");
    assert_eq!(read(&["Imp、Orc", "Big Imp", "Orc Chief"], "Big Imp、Orc Chief"), "Big Imp, Orc Chief");
    assert_eq!(read(&["Як、Большой"], "як、большой、Die0"), "Як、Большой, Die0");
    assert_eq!(read(&["Yak、Big"], "• yak、big x2\n- 3 Yak、Bigs"), "5 Yak、Big");
    assert_eq!(read(&["-5 Ghost"], "-5 Ghost; 2 -5 Ghost,, - Die0"), "3 -5 Ghost, Die0");
    assert_eq!(read(&["Rat", "Imp", "Rat Imp"], "Rat\nImp"), "Rat, Imp");
    assert_eq!(read(&["Yak、Big"], "3 YAK、BIGS, Yak、 Big."), "4 Yak、Big");
    // As the first release read them.
    assert_eq!(read(&["Rat", "3 Rat"], "3 Rats"), "3 Rat");
    assert_eq!(read(&["Imp", "Orc", "Imp、Orc"], "Imp、Orc"), "Imp, Orc");
}

#[test]
fn a_list_of_any_names_is_read_to_its_end_with_no_more_entries_than_it_has_places_for() {
    const PARTS: [&str; 14] = ["", " ", ",", "、", "，", "\n", "[", "(", "-", "2", "x", "İ", "Imp", "s"];
    let mut luck = Stream::seeded(1, 0);
    let mut written = |most: usize| {
        let mut parts = PARTS.repeat(2);
        luck.shuffle(&mut parts);
        parts[..most].concat()
    };
    for length in (0..2000).map(|round| round % 20) {
        let (names, list) = ([0, 1, 2, 3].map(&mut written), written(length));
        let places = list.split([',', '、', '，', '\n']).filter(|place| !place.is_empty()).count();
        assert!(text::read_counted(&list, &names).len() <= places + list.matches(['、', '，']).count(), "{list:?}");
    }
    let nameless = set_file(3, 1, "S", "10 Die0, 5 Die2").replace("Die1", "");
    assert!(Set::read(&nameless).unwrap_err().to_string().contains("needs a name"));
}

#[test]
fn a_pool_is_read_back_as_it_was_saved_whatever_its_dice_are_called() {
    let with_name = |name: &str| Set::read(&set_file(2, 1, "S", "15 Die0").replace("Die1", name));
    for name in ["Imp, Old", "Imp (old)"] {
        assert!(with_name(name).unwrap_err().to_string().contains("no commas or brackets"), "{name}");
    }
    // The first release took each of these.
    for name in ["Imp [old", "Imp、Old", "Mark 2", "Two Heads", "A Thing", "Pair of Boots", "X Wing", "Imp*Old", "X"] {
        for pool in [&[name, "Die0"][..], &[name, name, "Die0"]] {
            let read = with_name(name).unwrap().list(&text::counted(pool)).unwrap();
            assert_eq!(read.iter().map(|die| &die.name).collect::<Vec<_>>(), pool);
        }
    }
}

#[test]
fn a_stored_set_that_is_past_the_limits_still_starts() {
    let mut set = Set::standard().clone();
    set.starters[0].dice += &" ".repeat(2000);
    set.starters = vec![set.starters[0].clone(); 26];
    let kits = [Some(set.starters[0].dice.clone()), None];
    let play = &mut Play { dice: &mut Loaded(&[1]), names: &[], story: &mut Story::default() };
    let game = DungeonDice.start(&serde_json::json!({ "set": set }), &kits, play).unwrap();
    assert_eq!(game.waiting_for(), [A]);
}

#[test]
fn chances_to_summon() {
    let cases = [
        ([1, 1, 1], 20. / 27.),
        ([2, 2, 2], 0.5),
        ([3, 3, 3], 7. / 27.),
        ([4, 4, 4], 2. / 27.),
        ([1, 1, 2], 4. / 9.),
        ([1, 2, 3], 0.),
    ];
    assert!(cases.iter().all(|(levels, chance)| (summon_chance(levels) - chance).abs() < 1e-12));
}

#[test]
fn two_summon_crests_of_one_level_summon_once_and_other_crests_are_kept() {
    let mut duel = opening("2 Mud Boar, 13 Pike Sister");
    assert!(duel.answer(A, &[0, 1], &mut Loaded(&[]), &mut Vec::new()).is_err(), "a roll is three dice");
    roll(&mut duel, [0, 2, 3], [SUMMON, SUMMON, 1]);
    assert!(duel.pieces.is_empty() && duel.prompt().is_some_and(|prompt| prompt.seat == B), "the levels differ");
    duel.active = A;
    roll(&mut duel, [2, 3, 4], [SUMMON, SUMMON, 1]);
    summon_first(&mut duel);
    assert_eq!((duel.pieces.len(), duel.side(A).pool.len(), duel.crests(A, Crest::Movement)), (1, 14, 4));
    duel.sides[0].summoned = vec![duel.pieces[0].die.clone(); 10];
    roll(&mut duel, [2, 3, 4], [SUMMON; 3]);
    assert_eq!(*duel.step(), DuelStep::Command, "there is no eleventh summon");
}

#[test]
fn nets_touch_their_own_and_keep_clear() {
    assert_eq!((ORIENTATIONS.len(), DuelField::default().placements(A).count()), (64, 252));
    let mut field = corridor(&[]).field;
    field.obstacles = DuelField::with_obstacles().obstacles;
    for seat in [A, B] {
        let own = field.squares().filter(|square| square.0 == seat).map(|square| square.1).collect_vec();
        let is_clear = |square: &Square| {
            square.index().is_some()
                && square.0 != 6
                && field.obstacles.iter().all(|obstacle| obstacle.distance(*square) > 1)
        };
        let is_legal = |net: &[Square; 6]| {
            net.iter().all(is_clear) && net.iter().cartesian_product(&own).any(|(a, b)| a.distance(*b) == 1)
        };
        assert!(field.placements(seat).count() > 0 && field.placements(seat).all(|net| is_legal(&net)));
    }
}

#[test]
fn movement_is_paid_for_and_blocked_by_monsters() {
    let reach = |pieces: &[(Seat, &str, i8)]| {
        let duel = corridor(pieces);
        duel.moves(&duel.pieces[0]).into_iter().max().map(|(square, cost)| (square.1 + 1, cost))
    };
    let wall = (B, "Mud Boar", 5);
    assert_eq!(reach(&[(A, "Mud Boar", 2)]), Some((11, 9)));
    assert_eq!(reach(&[(A, "Mud Boar", 2), wall]), Some((4, 2)));
    assert_eq!(reach(&[(A, "Grave Rat", 2), wall]), Some((11, 9)));
    assert_eq!(reach(&[(A, "Cinder Moth", 2), wall]), Some((6, 8)));
    assert_eq!(reach(&[(A, "Cinder Moth", 2), (B, "Storm Binder", 5)]), Some((4, 2)));
    assert_eq!(reach(&[(A, "Thicket Hare", 2)]), Some((18, 8)));
    assert_eq!(reach(&[(A, "Mud Boar", 2), (B, "Tar Barrel", 17)]), Some((6, 8)));
}

#[test]
fn an_attack_costs_a_crest_once_a_turn_and_may_be_guarded() {
    let fight = |attacker, target, reaction| {
        let mut duel = corridor(&[(A, attacker, 2), (B, target, 3)]);
        choose(&mut duel, &[attack(2, 3), DuelChoice::React(reaction)]);
        assert!(place_of(&duel, attack(2, 3)).is_none() && duel.crests(A, Crest::Attack) == 8);
        (hp(&duel, 2), hp(&duel, 3), duel.crests(B, Crest::Defence))
    };
    assert_eq!(fight("Pike Sister", "Pike Sister", Reaction::None), (Some(20), None, 9));
    assert_eq!(fight("Pike Sister", "Pike Sister", Reaction::Guard), (Some(20), Some(10), 8));
    assert_eq!(
        fight("Sling Scout", "Iron Marshal", Reaction::Guard),
        (None, Some(40), 8),
        "a DEF over the ATK strikes back"
    );
    assert_eq!(fight("Iron Marshal", "Tower Sentry", Reaction::Ward), (Some(40), Some(20), 7));
    assert_eq!(
        fight("Pike Sister", "Old Furnace", Reaction::None).1,
        Some(10),
        "a warrior has 10 more against a dragon"
    );
    assert_eq!(fight("Pike Sister", "Walking Hill", Reaction::None).1, Some(50), "and 10 less against a beast");
    assert_eq!(fight("Banner Captain", "Iron Marshal", Reaction::None).1, Some(10));
    let can_hit_a_flyer = |name| place_of(&corridor(&[(A, name, 2), (B, "Cinder Moth", 3)]), attack(2, 3)).is_some();
    assert_eq!(["Mud Boar", "Sling Scout", "Thunder Owl"].map(can_hit_a_flyer), [false, true, true]);
}

#[test]
fn abilities_are_paid_in_crests() {
    let used = |name, on| {
        let (mut duel, choice) = (
            corridor(&[(A, name, 2), (A, "Mud Boar", 3), (B, "Walking Hill", 4)]),
            DuelChoice::Use { user: g(2), target: g(on) },
        );
        duel.pieces[1].hp = 5;
        choose(&mut duel, &[choice]);
        assert!(place_of(&duel, choice).is_none());
        (duel.crests(A, Crest::Magic), duel.atk(&duel.pieces[0]), hp(&duel, 3), hp(&duel, 4))
    };
    assert_eq!(used("Spark Witch", 4), (7, 10, Some(5), Some(50)));
    assert_eq!(used("The Unmaker", 4), (4, 30, Some(5), None));
    assert_eq!(used("Hedge Healer", 3), (8, 10, Some(15), Some(60)));
    assert_eq!(used("Cave Glutton", 2), (7, 20, Some(5), Some(60)));
    let mut duel = corridor(&[(A, "Iron Marshal", 2), (B, "Iron Marshal", 3)]);
    choose(
        &mut duel,
        &[DuelChoice::Attack { attacker: g(2), target: g(3), extra: 1 }, DuelChoice::React(Reaction::None)],
    );
    assert_eq!((hp(&duel, 3), duel.crests(A, Crest::Attack)), (None, 7));
}

#[test]
fn an_item_acts_once_on_whoever_steps_on_it() {
    let stepped = |item| {
        let mut duel = corridor(&[(A, "Walking Hill", 2), (B, item, 4)]);
        duel.pieces[0].hp = 50;
        choose(&mut duel, &[DuelChoice::Move(g(2)), DuelChoice::Square(g(4))]);
        assert!(duel.pieces.iter().all(|piece| piece.die.kind != Type::Item) && duel.crests(A, Crest::Movement) == 7);
        duel.pieces.first().map(|piece| (piece.at.1 + 1, piece.hp, duel.atk(piece), duel.crests(A, Crest::Magic)))
    };
    assert_eq!(
        ["Spring Flask", "Thorn Pit", "Whetstone", "Echo Bell", "Leech Jar", "Doom Keg"].map(stepped),
        [
            Some((4, 60, 20, 9)),
            Some((4, 30, 20, 9)),
            Some((4, 50, 40, 9)),
            Some((2, 50, 20, 9)),
            Some((4, 50, 20, 8)),
            None
        ]
    );
}

#[test]
fn a_gate_opens_where_it_is_summoned_and_is_one_step_from_any_other_for_both_sides() {
    let mut duel = corridor(&[(A, "Mud Boar", 2), (B, "Mud Boar", 17)]);
    duel.sides[0].pool = Set::standard().pool("15 Mist Gate").unwrap();
    roll(&mut duel, [0, 1, 2], [SUMMON; 3]);
    summon_first(&mut duel);
    let gate = duel.field.dungeon[3].1[0];
    assert_eq!((&duel.field.gates[..], duel.pieces.len()), (&[gate][..], 2), "the item is gone, and its gate stays");

    let cost = |duel: &Duel, mover: usize, row| {
        duel.moves(&duel.pieces[mover]).into_iter().find(|&(to, _)| to == g(row)).map(|(_, cost)| cost)
    };
    duel.field.gates = vec![g(3)];
    assert_eq!(cost(&duel, 0, 16), None, "one gate leads nowhere");
    duel.field.gates.push(g(15));
    assert_eq!([cost(&duel, 0, 15), cost(&duel, 0, 16), cost(&duel, 1, 4)], [Some(2), Some(3), Some(4)]);
    duel.pieces[1].at = g(15);
    assert_eq!(cost(&duel, 0, 16), None, "a monster on a gate is in the way");
    duel.pieces[0].at = g(3);
    assert!(place_of(&duel, attack(3, 15)).is_none());
}

#[test]
fn a_position_is_not_dead_while_gates_join_a_monster_to_the_die_master() {
    let outcome = |gates: &[i8]| {
        let mut duel = corridor(&[(A, "Mud Boar", 2)]);
        duel.field.dungeon.remove(1);
        duel.field.gates = gates.iter().copied().map(g).collect();
        duel.sides.iter_mut().for_each(|side| side.summoned = Set::standard().list("10 Mud Boar").unwrap());
        choose(&mut duel, &[DuelChoice::EndTurn]);
        duel.outcome
    };
    assert_eq!([outcome(&[5]), outcome(&[5, 15])], [Some(Outcome::Drawn), None]);
}

#[test]
fn three_hits_or_the_five_part_set_win() {
    let mut duel = corridor(&[(A, "Old Furnace", 18)]);
    for life in [2, 1, 0] {
        (duel.active, duel.steps, duel.pieces[0].has_attacked) = (A, [DuelStep::Command], false);
        choose(&mut duel, &[attack(18, 19)]);
        assert_eq!((duel.side(B).life, duel.outcome), (life, (life == 0).then_some(Outcome::Won(A))));
    }
    for (fourth, outcome) in [("Colossus Right Leg", Some(Outcome::Won(A))), ("Colossus Left Leg", None)] {
        let mut duel = corridor(&[
            (A, "Colossus Left Arm", 2),
            (A, "Colossus Right Arm", 3),
            (A, "Colossus Left Leg", 4),
            (A, fourth, 5),
        ]);
        duel.sides[0].pool = Set::standard().pool("15 Colossus Head").unwrap();
        roll(&mut duel, [0, 1, 2], [SUMMON; 3]);
        summon_first(&mut duel);
        assert_eq!(duel.outcome, outcome);
    }
}

#[test]
fn a_dead_position_goes_by_life_then_summons_then_levels() {
    let settled = |life, summoned: &str| {
        let mut duel = corridor(&[]);
        duel.sides[0].summoned = Set::standard().list("9 Mud Boar, Thorn Pit").unwrap();
        (duel.sides[1].life, duel.sides[1].summoned) = (life, Set::standard().list(summoned).unwrap());
        choose(&mut duel, &[DuelChoice::EndTurn]);
        duel.outcome
    };
    assert_eq!(settled(3, "9 Mud Boar"), None, "one player can still summon");
    assert_eq!(settled(2, "10 Mud Boar"), Some(Outcome::Won(A)));
    assert_eq!(settled(3, "10 Mud Boar"), Some(Outcome::Won(B)));
    assert_eq!(settled(3, "8 Mud Boar, Pike Sister, Thorn Pit"), Some(Outcome::Won(B)));
    assert_eq!(settled(3, "9 Mud Boar, Whetstone"), Some(Outcome::Drawn));
}

/// Says whether the first level won. It changes seats from one seed to the next.
fn wins_checked_game(seed: u64, levels: [Level; 2]) -> bool {
    let (set, mut luck, first) = (Set::standard(), Stream::seeded(seed, 0), Seat(seed as u8 % 2));
    let starter = set.pool(&set.starters[seed as usize % 3].dice).unwrap();
    let mixed = (0..15).map(|_| set.dice[luck.below(set.dice.len())].clone()).collect_vec();
    let pool = if seed.is_multiple_of(5) { mixed } else { starter };
    let field = if seed % 4 < 2 { DuelField::with_obstacles() } else { DuelField::default() };
    let mut duel = Duel::new([pool.clone(), pool], field, &mut luck, &mut Vec::new());
    while let Some(seat) = duel.asked() {
        let picks = duel.advise(seat, levels[usize::from(seat != first)], &mut luck).unwrap();
        duel.answer(seat, &picks, &mut luck, &mut Vec::new()).unwrap();
        assert!(duel.sides.iter().all(|side| side.pool.len() + side.summoned.len() == 15 && side.summoned.len() <= 10));
        assert!(duel.pieces.iter().map(|piece| piece.at).all_unique() && duel.turn < 5000, "seed {seed}");
        assert!(duel.pieces.iter().all(|piece| piece.hp <= piece.die.hp && (piece.hp > 0) == piece.is_monster()));
    }
    let squares = duel.field.squares().map(|(_, square)| square).collect_vec();
    assert!(squares.iter().all_unique() && duel.pieces.iter().all(|piece| squares.contains(&piece.at)));
    assert_eq!(serde_json::from_str::<Duel>(&duel.save().unwrap()).unwrap(), duel);
    duel.outcome == Some(Outcome::Won(first))
}

#[test]
fn seeded_games_end_and_the_computer_beats_random_play() {
    let games: u64 = std::env::var("GAMES").as_deref().unwrap_or("20").parse().unwrap();
    let wins = |levels| (0..games).into_par_iter().filter(|&seed| wins_checked_game(seed, levels)).count() as u64;
    let (by_chance, by_skill) = (wins([Level::Random; 2]), wins([Level::Normal, Level::Random]));
    println!("of {games} games against random play, random won {by_chance} and the computer {by_skill}");
    assert!(by_skill * 10 >= games * 9);
}
