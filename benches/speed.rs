//! The engine, the odds, autocomplete, pictures and start-up. docs/performance.md holds the figures.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use dragon_dice_bot::discord::raster;
use dragon_dice_bot::dragon_dice::aid::{self, Matchup, Roller, Rolling, Scene};
use dragon_dice_bot::dragon_dice::catalog::{DieId, Kind, Species};
use dragon_dice_bot::dragon_dice::rules::{Entrant, State, Step};
use dragon_dice_bot::dragon_dice::simulate::TURN_LIMIT;
use dragon_dice_bot::dragon_dice::{Edition, RuleSet, lookup, odds, opponent, roster, scenario};
use dragon_dice_bot::game::{Game, Level, Refusal, Seat, Stream};
use itertools::{Itertools, iproduct};

fn new_game(players: usize, size: u16, luck: &mut Stream) -> State {
    let species = roster::starter_species().collect_vec();
    let forces = (0..players).filter_map(|_| roster::starter(luck.pick(&species)?, size)).collect_vec();
    State::new(
        RuleSet::from(Edition::Classic),
        &forces.iter().map(|force| (size, Entrant::Ready(force))).collect_vec(),
        luck,
        None,
    )
    .unwrap()
}

/// Returns how many answers it gave.
fn play_at_random(state: &mut State, until_turn: u32, luck: &mut Stream) -> u32 {
    let mut answers = 0;
    while state.board.turn < until_turn
        && let Some(ask) = state.prompts().first()
    {
        let (seat, picks) = (ask.seat, ask.random(luck));
        state.answer(seat, &picks, luck, None).unwrap();
        answers += 1;
    }
    answers
}

fn engine(criterion: &mut Criterion) {
    let mut luck = Stream::seeded(1, 0);
    let mut games = (0..1000).map(|_| new_game(2, 36, &mut luck)).collect_vec();
    let began = Instant::now();
    let answers: u32 = games.iter_mut().map(|game| play_at_random(game, TURN_LIMIT, &mut luck)).sum();
    let (seconds, turns) = (began.elapsed().as_secs_f64(), games.iter().map(|game| game.board.turn).sum::<u32>());
    println!(
        "a second: {:.0} answers, {:.0} turns, {:.0} games",
        f64::from(answers) / seconds,
        f64::from(turns) / seconds,
        1000.0 / seconds
    );

    let mut game = new_game(2, 36, &mut luck);
    play_at_random(&mut game, 6, &mut luck);
    criterion.bench_function("copy a game", |bench| bench.iter(|| black_box(&game).clone()));

    for (level, (players, size)) in iproduct!([Level::Hard, Level::Expert], [(2, 60), (2, 120), (6, 36), (6, 120)]) {
        let game = new_game(players, size, &mut luck);
        if level == Level::Expert {
            let starter = roster::starter(Species::Firewalkers, size).unwrap();
            let seats = (0..players).map(|_| (size, Entrant::Force(&starter))).collect_vec();
            // It splits its force too, and these have most to weigh in the reserve phase.
            let mustering = State::new(game.board.rules, &seats, &mut luck, None).unwrap();
            println!("  with the split: {:.0?}", slowest_decision(mustering, level, 7, &mut luck));
        }
        let slowest = slowest_decision(game, level, 12, &mut luck);
        println!("{level}'s slowest decision in 12 turns, {players} players at {size} health: {slowest:.0?}");
    }
}

/// With the move that follows it.
fn slowest_decision(mut game: State, level: Level, until_turn: u32, luck: &mut Stream) -> Duration {
    let mut slowest = Duration::ZERO;
    while game.board.turn < until_turn
        && let Some(&seat) = game.waiting_for().first()
    {
        let began = Instant::now();
        let picks = game.advise(seat, level, luck).unwrap();
        game.answer(seat, &picks, luck, None).unwrap();
        slowest = slowest.max(began.elapsed());
    }
    slowest
}

fn army(size: u16) -> Vec<DieId> {
    roster::starter(Species::Goblins, size).unwrap().dice()
}

fn exact_odds(criterion: &mut Criterion) {
    let mut hindered = Scene { captured: true, ..Scene::default() };
    hindered.describe(Some("Swampland"), Some("Palsy x2, Frost Breath"), None).unwrap();
    let horde = army(36).into_iter().cycle().take(200).collect_vec();
    let cases = [
        ("odds, 36 health", Scene::default().situation(Rolling::Melee), army(36), Kind::Melee),
        ("odds, 200 dice", Scene::default().situation(Rolling::Melee), horde, Kind::Melee),
        ("odds, 60 health, penalties and doubling", hindered.situation(Rolling::Magic), army(60), Kind::Magic),
    ];
    for (name, situation, dice, kind) in cases {
        criterion.bench_function(name, |bench| bench.iter(|| odds::distribution(&situation, black_box(&dice), kind)));
    }
    let (dragon, dice) = (hindered.situation(Rolling::Dragon), army(60));
    criterion.bench_function("odds, 60 health against a dragon", |bench| {
        bench.iter(|| odds::slaying_chances(&dragon, &dice, [5, 10, 15]));
    });
}

fn time_once(what: &str, request: impl FnOnce() -> Result<(), Refusal>) {
    let began = Instant::now();
    let outcome = if request().is_ok() { "answered" } else { "refused" };
    println!("{what}: {outcome} in {:.0?}", began.elapsed());
}

/// The costliest requests that the limits allow. Each must be answered or refused within 2 s.
fn worst_cases(_: &mut Criterion) {
    let goblins = "40 Wolf Rider, 40 Pelter, 40 Troll, 40 Leopard Rider, 40 Ambusher";
    let mixed = "50 Fireshadow, 50 Lich, 50 Leopard Rider, 50 Deadeye";
    let cases = [
        (goblins, Edition::Classic, "Palsy x20, Ash Storm x20, Deluge x20, Dancing Lights x20"),
        (mixed, Edition::V4, "Palsy x20, Ash Storm x20, Wither x20, Frost Breath, Necromantic Wave"),
        (mixed, Edition::V4, "Palsy x20, Ash Storm x20, Palsy x19, Ash Storm x17, Deluge x20, Dancing Lights x20"),
        (mixed, Edition::Classic, "Wilding x20, Wilding x20, Wilding x20, Fiery Weapon x20"),
    ];
    for (list, edition, effects) in cases {
        let (army, mut scene) = (aid::read_army(list).unwrap(), Scene { edition, captured: true, ..Scene::default() });
        scene.describe(Some("Wasteland"), Some(effects), None).unwrap();
        let roller = || Roller::typed(army.clone(), scene.clone());
        time_once(&format!("odds, 200 dice against a dragon under {effects}"), || {
            Matchup::alone(roller()?)
                .facing(&aid::read_dragons("5 Fire Drake, 5 Fire Wyrm")?)?
                .chances(Rolling::Dragon)
                .map(drop)
        });
        time_once("odds of their melee against their like", || {
            Matchup::of(roller()?, roller()?, Rolling::Melee).chances(Rolling::Melee).map(drop)
        });
        time_once("a roll of the same", || {
            aid::roll(&scene, Rolling::Dragon, &army, &mut Stream::seeded(0, 0)).accepted().map(drop)
        });
    }
    let sums = ["3 melee"; 400].join(",");
    time_once("a tally of 400 sums", || aid::tally(&Scene::default(), Rolling::Melee, &[], &sums).map(drop));
    let words = "7 mel id troll rend 3 ".repeat(180);
    time_once("a tally with no commas", || aid::tally(&Scene::default(), Rolling::Melee, &[], &words).map(drop));
    let items = "10 Thug, 10 Guard, 10 Footman, 10 Soldier, 11 Gold Medallion, 7 Air Wooden Targe, 7 Death Wooden Targe, 7 Earth Wooden Targe, 7 Fire Wooden Targe, 8 Water Wooden Targe";
    for (what, file) in [
        ("a roster of 20,000 lines", "0 trog thug\n".repeat(20_000)),
        ("a roster that is hard to split", items.to_owned()),
    ] {
        time_once(what, || {
            roster::read_text(&file).map(|roster| drop(roster::describe(&roster, RuleSet::default(), None)))
        });
    }
}

/// Each Wilding is a question, and every unit is weighed for it.
fn dragon_attacks(_: &mut Criterion) {
    for (each, wildings) in [(5, 20), (10, 5), (15, 20)] {
        let mut luck = Stream::seeded(1, 0);
        let mut begun = new_game(2, 36, &mut luck);
        play_at_random(&mut begun, 1, &mut luck);
        let mut board = begun.board;
        let army = format!("{each} Fireshadow, {each} Lich, {each} Leopard Rider, {each} Deadeye");
        scenario::amend(&mut board, "A at frontier", &format!("{army}, 5 Fire Drake, 5 Fire Wyrm")).unwrap();
        scenario::amend(&mut board, "effect", &format!("Wilding x{wildings} on A at frontier")).unwrap();
        board.marcher = Seat(0);
        let steps = vec![Step::BeginTurn];
        let began = Instant::now();
        let game = State::from_position(board, steps, &mut luck, None).unwrap();
        let opening = began.elapsed();
        for level in [Level::Hard, Level::Expert] {
            let slowest = opening.max(slowest_decision(game.clone(), level, 3, &mut luck));
            println!(
                "{level}'s slowest move with {} dice against dragons, Wilding x{wildings}: {slowest:.0?}",
                4 * each
            );
        }
    }
}

fn answering(criterion: &mut Criterion) {
    criterion.bench_function("autocomplete, misspelt", |bench| {
        bench.iter(|| lookup::search(None, black_box("lightnig strik")));
    });
    for (players, size) in [(2, 36), (6, 60)] {
        let (mut luck, names) = (Stream::seeded(1, 0), vec!["Player".to_owned(); players]);
        let mut game = new_game(players, size, &mut luck);
        // Random play would retreat everything, and leave little to draw.
        while game.board.turn < 6
            && let Some(&seat) = game.waiting_for().first()
        {
            let picks = opponent::choose(&game, seat, Level::Easy, 0, &mut luck).unwrap();
            game.answer(seat, &picks, &mut luck, None).unwrap();
        }
        let draw = || raster::png(&game.picture(&names).unwrap().drawing).unwrap();
        let began = Instant::now();
        draw();
        println!("board picture, {players} players at {size}, with no scraps kept: {:.1?}", began.elapsed());
        criterion.bench_function(&format!("board picture, {players} players at {size}"), |bench| bench.iter(draw));
    }
    let run = || {
        assert!(
            Command::new(env!("CARGO_BIN_EXE_dragon-dice-bot"))
                .args(["lookup", "troll"])
                .output()
                .unwrap()
                .status
                .success()
        );
    };
    criterion.bench_function("lookup, start to exit", |bench| bench.iter(run));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = engine, exact_odds, worst_cases, dragon_attacks, answering
}
criterion_main!(benches);
