//! What a review makes of games whose luck and choices are known.

use dragon_dice_bot::dragon_dice::review::{Logged, Review};
use dragon_dice_bot::dragon_dice::rules::{Board, Entrant, State, Until};
use dragon_dice_bot::dragon_dice::{Edition, roster};
use dragon_dice_bot::game::{Draw, Game, Level, Outcome, Recorded, Seat, Stream, Trace};
use itertools::Itertools;
use rayon::prelude::*;

use crate::staging::{Staged, staged};

/// A log as a table keeps it.
struct Log(Vec<(Trace, Vec<Draw>)>);

impl Log {
    fn from(state: &State) -> Self {
        Self(vec![(Trace { game: state.save().ok(), ..Trace::default() }, Vec::new())])
    }

    fn answer(&mut self, state: &mut State, picks: Vec<usize>, seed: u64) {
        let (seat, turn) = (state.waiting_for()[0], state.board.turn);
        let mut dice = Recorded { stream: Stream::seeded(seed, self.0.len() as u64), draws: Vec::new() };
        state.answer(seat, &picks, &mut dice, None).unwrap();
        let game = (state.board.turn != turn || state.board.outcome.is_some()).then(|| state.save().unwrap());
        self.0.push((Trace { answer: Some((seat, picks)), game, undoes: None }, dice.draws));
    }

    fn say(&mut self, game: &mut Staged, answers: &str, seed: u64) {
        for typed in answers.split(" > ") {
            let picks = game.read(typed);
            self.answer(&mut game.state, picks, seed);
        }
    }

    fn review(&self) -> Review {
        let logged = (0..).zip(&self.0).map(|(number, (trace, draws))| Logged { number, trace, draws, lines: &[] });
        Review::of(&logged.collect_vec()).unwrap()
    }
}

fn played(seed: u64, turns: u32) -> Log {
    let force = roster::starter_named("goblins-12", 12).unwrap();
    let seats = [(12, Entrant::Ready(&force)), (12, Entrant::Ready(&force))];
    let mut state = State::new(Edition::Classic.into(), &seats, &mut Stream::seeded(seed, 0), None).unwrap();
    let mut log = Log::from(&state);
    while let Some(&seat) = state.waiting_for().first().filter(|_| state.board.turn <= turns) {
        let picks = state.advise(seat, Level::Normal, &mut Stream::seeded(0, 0)).unwrap();
        log.answer(&mut state, picks, seed);
    }
    log
}

/// Ann wins if one Wolf Rider at least ties four.
const LONG_SHOT: &str = "A home: 8 held by A; frontier: 7; A at home: Thug; A at frontier: Wolf Rider; \
                         B at frontier: 4 Wolf Rider; B at A home: 3 Troll; B at home: Troll";

#[test]
fn a_long_shot_that_wins_the_game_is_luck_and_one_that_fails_is_hardly_any() {
    let luck_when = |wins: bool| {
        let tried = (0..400).map(|seed| {
            let mut game = staged(LONG_SHOT);
            let mut log = Log::from(&game.state);
            log.say(&mut game, "Maneuver at Frontier, up > oppose", seed);
            (log, game.state.board.outcome.is_some())
        });
        let review = tried.into_iter().find(|(_, won)| *won == wins).unwrap().0.review();
        review.fortunes().unwrap().iter().map(|fortune| fortune.luck).collect_vec()
    };
    let (won, lost) = (luck_when(true), luck_when(false));
    assert!(won[0] > 0.6 && (won[0] + won[1]).abs() < 1e-3, "{won:?}");
    assert!((-0.3..0.0).contains(&lost[0]), "{lost:?}");
}

#[test]
fn the_roll_that_won_is_named_and_a_game_that_is_played_out_is_not_called_given_up() {
    let won = (0..400).find_map(|seed| {
        let mut game = staged(LONG_SHOT);
        let mut log = Log::from(&game.state);
        log.say(&mut game, "Maneuver at Frontier, up > oppose", seed);
        game.state.board.outcome.map(|_| (log.review(), game.names))
    });
    let (review, names) = won.unwrap();
    assert!(review.luckiest_roll(1, Seat(0)).unwrap().occasion(&names).ends_with("'s maneuver was opposed"));
    let fortune = review.fortunes().unwrap().remove(0);
    assert!(fortune.luck > 2.0 * fortune.spread(), "a long shot is more than ordinary luck");
    assert!(review.luckiest_roll(1, Seat(1)).is_none() && review.chances_when_given_up().is_none());
}

#[test]
fn a_game_that_a_dragon_ends_as_a_turn_begins_has_that_turn_as_its_last() {
    let eaten = (0..50).find_map(|seed| {
        let mut game = staged("A at home: Troll; B at home: Thug, Fire Drake");
        let mut log = Log::from(&game.state);
        log.say(&mut game, "end turn", seed);
        game.state.board.outcome.map(|_| (log.review(), game.names))
    });
    let (review, names) = eaten.unwrap();
    let [_, first, second] = &review.turns[..] else { panic!("it has {} turns", review.turns.len()) };
    assert_eq!((first.number, second.number, second.marcher), (1, 2, Seat(1)));
    assert!(first.chances[Seat(0)] < 1.0 && second.chances[Seat(0)] > 0.999);
    assert!(review.luckiest_roll(2, Seat(0)).is_none_or(|roll| roll.occasion(&names) == "a dragon attacked Bo"));
    assert!(review.has_no_march(1) && !review.has_no_march(2));
}

#[test]
fn fair_dice_come_to_no_luck_on_average() {
    let luck = |seed: u64| played(seed, 2).review().fortunes().map_or(0.0, |fortunes| fortunes[0].luck);
    let all: Vec<f32> = (0..24).into_par_iter().map(luck).collect();
    let spread = all.iter().map(|luck| luck * luck).sum::<f32>().sqrt();
    assert!(spread > 0.1 && all.iter().sum::<f32>().abs() < 3.0 * spread, "{all:?}");
}

#[test]
fn to_pass_up_a_sure_win_is_costly_and_to_take_it_is_not() {
    let costly = |answer: &str| {
        let mut game =
            staged("A home: 8 held by A; frontier: 7; A at home: Thug; A at frontier: Thug; B at A home: 5 Troll");
        let mut log = Log::from(&game.state);
        log.say(&mut game, answer, 0);
        log.review().costly_choices(Seat(0), &game.names).costliest
    };
    let passed = costly("end turn");
    assert_eq!(
        (passed[0].chosen.0.as_str(), passed[0].better.0.as_str()),
        ("End turn", "Maneuver at Frontier, up to 8 (capture)")
    );
    assert!(passed[0].better.1 > 0.999 && passed[0].chosen.1 < 0.9);
    assert!(costly("Maneuver at Frontier, up").is_empty() && costly("maneuver at frontier > 8").is_empty());
}

#[test]
fn a_whole_game_has_a_chance_after_each_turn_and_its_greatest_swings_as_turning_points() {
    let review = played(1, 200).review();
    let last = review.turns.last().unwrap();
    assert!(review.turns.iter().map(|turn| turn.number).eq(0..=last.number) && review.gaps() == 0);
    assert!(last.chances.0.contains(&1.0));
    let swings =
        review.turns.windows(2).map(|pair| ((pair[1].chances.0[0] - pair[0].chances.0[0]).abs(), pair[1].number));
    let greatest = swings.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(3).map(|(_, turn)| turn).sorted().collect_vec();
    assert_eq!(review.turning_points().iter().map(|point| point.turn.number).collect_vec(), greatest);
}

#[test]
fn a_turn_that_does_not_play_over_is_counted_as_left_out_and_the_rest_stand() {
    type Damage = fn(&mut (Trace, Vec<Draw>));
    let damages: [Damage; 3] = [
        |(trace, _)| trace.answer = Some((Seat(9), vec![usize::MAX])),
        |(_, draws)| draws[0].face = 0,
        |(_, draws)| _ = draws.pop(),
    ];
    for damage in damages {
        let mut log = played(1, 4);
        let whole = log.review().turns.len();
        damage(log.0.iter_mut().rfind(|(_, draws)| !draws.is_empty()).unwrap());
        let review = log.review();
        assert_eq!((review.gaps(), review.turns.len()), (1, whole));
    }
}

#[test]
fn a_stored_game_that_names_a_seventh_player_is_counted_as_left_out() {
    let damages: [fn(&mut Board); 2] = [
        |board| board.outcome = Some(Outcome::Won(Seat(6))),
        |board| {
            board.effects = staged("A at home: Thug; B at home: Thug; effect: Palsy on B at home").state.board.effects;
            board.effects[0].until = Until::TurnOf(Seat(6));
        },
    ];
    for (damage, from_the_end) in damages.into_iter().cartesian_product([0, 1]) {
        let mut log = played(1, 4);
        let saved = log.0.iter_mut().rev().filter_map(|(trace, _)| trace.game.as_mut()).nth(from_the_end).unwrap();
        let mut state = State::load(saved).unwrap().0;
        damage(&mut state.board);
        *saved = state.save().unwrap();
        assert_eq!(log.review().gaps(), 1);
    }
}
