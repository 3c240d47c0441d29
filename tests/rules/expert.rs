//! `expert`: blunders that it must not make, and secrets that it must not see.

use dragon_dice_bot::dragon_dice::catalog::{DieId, Species};
use dragon_dice_bot::dragon_dice::opponent::{self, Network, Phase};
use dragon_dice_bot::dragon_dice::rules::{About, Army, Board, Entrant, Pieces, Place, State, Step, TerrainId};
use dragon_dice_bot::dragon_dice::simulate::Contest;
use dragon_dice_bot::dragon_dice::{Edition, roster};
use dragon_dice_bot::game::{Game, Level, Seat, Stream};
use itertools::Itertools;

use crate::staging::{staged, staged_at};

const ANN: Seat = Seat(0);

fn advice(state: &State, seat: Seat) -> Vec<usize> {
    state.advise(seat, Level::Expert, &mut Stream::seeded(0, 0)).unwrap()
}

/// The board as Ann's reserve phase leaves it.
fn after_reserves(position: &str) -> Board {
    after_reserves_in(1, position)
}

fn after_reserves_in(turn: u32, position: &str) -> Board {
    let phase = Step::Reserves { retreating: false, flown: Pieces::new(), arrived: Pieces::new() };
    let mut state = staged_at(2, position, vec![Step::EndTurn, phase]).state;
    state.board.turn = turn;
    while state.board.turn == turn {
        state.answer(ANN, &advice(&state, ANN), &mut Stream::seeded(0, 1), None).unwrap();
    }
    state.board
}

fn health(board: &Board, place: Place) -> u16 {
    board.health(board.units(Army { seat: ANN, place }))
}

const FRONTIER: Place = Place::At(TerrainId::FRONTIER);

#[test]
fn it_does_not_thin_out_an_army_that_holds_a_capture_against_a_stronger_one() {
    let board = after_reserves(
        "frontier: 8 held by A; A at frontier: Troll, Marauder, Wolf Rider, Cutthroat, Thug; \
         B at frontier: Behemoth, Warlord, Sergeant, Lizard Rider, Footman, Pony Rider; \
         A home: 4; A at home: Death Mage, Deadeye; B at A home: Mammoth Rider, Marksman; B at home: Wizard",
    );
    assert_eq!(health(&board, FRONTIER), 12);
}

#[test]
fn it_does_not_leave_the_frontier_to_an_enemy_who_needs_only_that() {
    let board = after_reserves(
        "frontier: 6; B home: 8 held by B; A at frontier: Troll, 2 Wolf Rider; B at frontier: 2 Warlord, 2 Lizard Rider; \
         A home: 5; A at home: Death Mage, Marauder, Deadeye; B at home: Behemoth, Wizard",
    );
    assert!(health(&board, FRONTIER) > 0);
}

#[test]
fn in_a_stand_off_the_leader_goes_after_a_second_capture() {
    let all = "Behemoth, Warlord, Mammoth Rider, Crack Shot, Sergeant, Lizard Rider, Marksman, Thaumaturgist, Footman";
    let position = format!("A home: 8 held by A; B home: 2; frontier: 4; A at home: {all}; B at home: {all}");
    assert_eq!(health(&after_reserves_in(5, &position), Place::Reserve), 0, "it costs a little, so not at first");
    let board = after_reserves_in(70, &position);
    let home = Place::At(TerrainId::home_of(ANN));
    assert!(health(&board, Place::Reserve) > 0 && health(&board, home) > 0, "{board:?}");
}

#[test]
fn dice_that_it_pulls_out_go_elsewhere_and_none_go_in_and_straight_out() {
    let mut moves = 0;
    for (seed, species) in (0..).zip(roster::starter_species().step_by(2)) {
        let (force, mut dice) = (roster::starter(species, 24).unwrap(), Stream::seeded(seed, 0));
        let mut state = State::new(
            Edition::Classic.into(),
            &[(24, Entrant::Ready(&force)), (24, Entrant::Ready(&force))],
            &mut dice,
            None,
        )
        .unwrap();
        while let Some(ask) = state.prompts().first().filter(|_| state.board.turn < 14) {
            if ask.topic.about == About::Reserves
                && matches!(state.steps().last(), Some(Step::Reserves { retreating: false, .. }))
            {
                moves += check_reserve_phase(&state, ask.seat);
            }
            let picks = opponent::choose(&state, ask.seat, Level::Normal, 0, &mut dice).unwrap();
            state.answer(ask.seat, &picks, &mut dice, None).unwrap();
        }
    }
    assert!(moves > 10, "only {moves} retreats were looked at");
}

/// Plays the phase, and then once more as if the enemy had passed. Gives the number of retreats.
fn check_reserve_phase(state: &State, seat: Seat) -> usize {
    let (before, reserve) = (&state.board, Army { seat, place: Place::Reserve });
    let play = |board: &Board| {
        let steps =
            vec![Step::EndTurn, Step::Reserves { retreating: false, flown: Pieces::new(), arrived: Pieces::new() }];
        let mut state = State::from_position(board.clone(), steps, &mut Stream::seeded(0, 0), None).unwrap();
        let (mut last, mut sent) = (board.clone(), Vec::new());
        while state.board.turn == board.turn {
            last = state.board.clone();
            sent.extend(board.units(reserve).filter(|&unit| last[unit].place != Place::Reserve));
            state.answer(seat, &advice(&state, seat), &mut Stream::seeded(0, 0), None).unwrap();
        }
        assert!(sent.iter().all(|&unit| last[unit].place != Place::Reserve), "in and out: {board:?}");
        last
    };
    let after = play(before);
    let pulled_out = after.units(reserve).filter(|&unit| before[unit].place != Place::Reserve).collect_vec();
    let later = play(&after);
    assert!(
        pulled_out.is_empty() || pulled_out.iter().any(|&unit| later[unit].place != before[unit].place),
        "put back: {before:?}"
    );
    usize::from(!pulled_out.is_empty())
}

#[test]
fn it_does_not_turn_a_low_terrain_down_to_the_same_action() {
    let own = "A at home: Behemoth, Warlord, Mammoth Rider, Lizard Rider, Sergeant, Thaumaturgist";
    for (face, foes) in [2, 3].into_iter().cartesian_product(["4 Warlord", "7 Warlord", "4 Wizard, 3 Behemoth"]) {
        let game = staged(&format!("A home: Highland City, {face}; B home: 8 held by B; {own}; B at home: {foes}"));
        let advised = game.question().describe(&advice(&game.state, ANN));
        assert!(!advised.contains("down"), "{advised} against {foes}");
    }
}

#[test]
fn it_takes_a_win_that_is_there() {
    let game = staged("A home: 8 held by A; frontier: 7; A at home: Thug; A at frontier: Thug; B at home: 6 Troll");
    let picks = advice(&game.state, ANN);
    assert_eq!(game.question().describe(&picks), "Maneuver at Frontier, up to 8 (capture)");
    assert!(game.state.reason(ANN, &picks).ends_with("on face 8, which wins the game."));
}

#[test]
fn its_answer_does_not_depend_on_a_direction_that_is_still_secret() {
    let asked = |direction: &str| {
        let mut game = staged("frontier: 4; A at frontier: 2 Wolf Rider; B at frontier: 2 Oak; B at home: Oak");
        game.say(&format!("Maneuver at Frontier, {direction}"));
        let (mut luck, ask) = (Stream::seeded(0, 0), game.state.prompt(Seat(1)).unwrap());
        let mut expert = opponent::Expert::new(Network::trained(), Seat(1), 3000);
        // The work that it does shows any difference in what it foresees.
        (expert.answer(&game.state, ask, &mut luck), expert.spent(), luck.position())
    };
    assert_eq!(asked("up"), asked("down"));
}

#[test]
fn it_splits_its_force_legally_in_a_few_answers_whatever_the_other_has_brought() {
    let split = |other: Species| {
        let forces = [Species::Goblins, other].map(|species| roster::starter(species, 24).unwrap());
        let seats = [(24, Entrant::Force(&forces[0])), (24, Entrant::Force(&forces[1]))];
        let mut state = State::new(Edition::Classic.into(), &seats, &mut Stream::seeded(0, 0), None).unwrap();
        for _ in 0..7 {
            if let Some(ask) = state.prompt(ANN) {
                let picks =
                    opponent::Expert::new(Network::trained(), ANN, 600).answer(&state, ask, &mut Stream::seeded(0, 0));
                state.answer(ANN, &picks, &mut Stream::seeded(0, 0), None).unwrap();
            }
        }
        assert!(state.prompt(ANN).is_none(), "it is not ready");
        state.board.mustered(ANN)
    };
    assert_eq!(split(Species::Undead), split(Species::Treefolk));
}

#[test]
fn it_plays_legally_with_items_dragonkin_and_three_players() {
    for seed in 0..3 {
        let mut luck = Stream::seeded(seed, 9);
        let dice = DieId::all().filter(|die| !die.is(Species::Dracolem) && !die.is(Species::Dragonkin)).collect_vec();
        let levels = [Level::Expert, Level::Easy, Level::Easy];
        let sides = levels.map(|level| (roster::random_force(&dice, 18, true, &mut luck).unwrap(), level)).into();
        let results = Contest { rules: Edition::V4.into(), sides, seed, budget: 60, checked: true }.run(1, || {});
        assert_eq!((results.faults, results.unfinished), (Vec::<String>::new(), 0));
    }
}

#[test]
fn the_chances_add_up_and_follow_what_plainly_matters() {
    let chance = |players: usize, more: &str| {
        let game = staged_at(
            players,
            &format!(
                "frontier: 4; A at frontier: 2 Troll; B at frontier: 2 Troll; A at home: 2 Marauder; B at home: 2 Marauder; {more}"
            ),
            vec![Step::EndTurn, Step::March(None)],
        );
        let chances = Network::trained().judge(&game.state.board, Phase::FirstMarch);
        assert!((chances.0.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        chances[ANN]
    };
    let even = chance(2, "");
    assert!((0.4..0.7).contains(&even), "{even}");
    assert!(chance(2, "A home: 8 held by A") > even + 0.1 && chance(2, "B at frontier: 2 Troll") < even - 0.1);
    assert!(chance(3, "C at home: 2 Troll, 2 Marauder") < even);
}
