//! The formats' limits, their starters and deals, and the cap on turns.

use dragon_dice_bot::dragon_dice::roster::{self, Squad};
use dragon_dice_bot::dragon_dice::rules::{Entrant, State};
use dragon_dice_bot::dragon_dice::{Edition, Format, RuleSet};
use dragon_dice_bot::game::{Finish, Game, Level, Outcome, Seat, Stream};
use itertools::{Itertools, iproduct};

use crate::staging::staged;

fn rules(format: Format, edition: Edition) -> RuleSet {
    RuleSet { format: Some(format), ..edition.into() }
}

fn problems(dice: &str, format: Format, edition: Edition) -> String {
    let dragons = if format == Format::Battlefest { 3 } else { 2 };
    let list = format!("Home terrain: Swampland City\nFrontier terrain: Highland Tower\n{dragons} Earth Drake\n{dice}");
    roster::check(&roster::read_text(&list).unwrap(), rules(format, edition), None, 2).iter().join(" ")
}

#[test]
fn each_format_has_its_own_limits_and_no_others() {
    let within_caps = "4 Thug, 3 Cutthroat, 2 Marauder, Troll, 4 Pelter, 3 Slingman, 2 Deadeye";
    let cases = [
        (Format::Standard, "36 Thug", ""),
        (Format::Standard, "24 Thug", "must have exactly 36"),
        (Format::Standard, "17 Thug, 19 Trickster", "at most half the force, 18"),
        (Format::SingleSpecies, within_caps, ""),
        (Format::SingleSpecies, &within_caps.replace("4 Pelter", "3 Pelter, Footman"), "allows one species"),
        (
            Format::SingleSpecies,
            &within_caps.replace("4 Pelter", "3 Pelter, Thug"),
            "5 Thug, and the single species format allows 4",
        ),
        (Format::SingleSpecies, &within_caps.replace("3 Slingman", "2 Slingman, Cutthroat"), "format allows 3"),
        (Format::SingleSpecies, &within_caps.replace("2 Deadeye", "Deadeye, Marauder"), "format allows 2"),
        (Format::SingleSpecies, &within_caps.replace("4 Pelter", "Troll"), "format allows 1"),
        (Format::Battlefest, "60 Trickster", ""),
        (Format::NoMagic, "36 Thug, Earth Dragonfoal", ""),
        (Format::NoMagic, "35 Thug, Trickster", "allows no magic users"),
        (Format::NoPool, "36 Thug", ""),
        (Format::NoPool, "36 Thug, Earth Dragonfoal", "no Dragonkin or minor terrains"),
        (Format::NoPool, "36 Thug, Swampland Village", "no Dragonkin or minor terrains"),
    ];
    for (format, dice, wanted) in cases {
        let found = problems(dice, format, Edition::Classic);
        assert!(found.contains(wanted) && found.is_empty() == wanted.is_empty(), "{format} {dice}: {found}");
    }
    assert_eq!(problems("36 Trickster", Format::Standard, Edition::V4), "");
    assert!(problems("35 Thug, Trickster", Format::NoMagic, Edition::V4).contains("allows no magic users"));
}

#[test]
fn every_starter_is_legal_in_its_format_at_every_size_that_the_format_allows() {
    // The other formats have the usual starters.
    for (format, species) in
        iproduct!([Format::SingleSpecies, Format::NoMagic], roster::starter_species().collect_vec())
    {
        for size in format.row().sizes {
            let force = roster::starter_in(Some(format), species, size).unwrap();
            assert_eq!(
                roster::check(&force.into(), rules(format, Edition::Classic), Some(size), 2),
                [],
                "{format} {species} {size}"
            );
        }
    }
    for (format, species) in
        iproduct!([Format::Standard, Format::Battlefest, Format::NoPool], roster::starter_species().collect_vec())
    {
        let force = roster::starter_in(Some(format), species, format.row().size);
        assert_eq!(force, roster::starter(species, format.row().size));
        assert_eq!(roster::check(&force.unwrap().into(), rules(format, Edition::Classic), None, 2), []);
    }
}

#[test]
fn a_deal_is_45_health_of_one_species_and_any_36_of_it_are_legal() {
    let squads = (0..300).map(|seed| Squad::deal(&mut Stream::seeded(seed, 0))).collect_vec();
    assert_eq!(squads.iter().map(Squad::species).unique().count(), 12);
    for squad in squads {
        assert!(roster::points(squad.dice()) == 45 && squad.dice().iter().map(|die| die.species).all_equal());
        // To bench small dice leaves the most magic users in, or near it.
        for force in [squad.first_pick(), squad.without(&(15..24).collect_vec(), None)] {
            let force = force.unwrap();
            assert_eq!(squad.require_to_hold(&force), Ok(()));
            assert_eq!(roster::check(&force.into(), rules(Format::Squad, Edition::Classic), None, 2), [], "{squad}");
        }
    }
}

#[test]
fn at_the_cap_everyone_who_is_still_in_has_had_equal_turns() {
    let force = roster::starter_named("dwarves", 24).unwrap();
    for (players, quits_in_turn) in iproduct!(2..=4, 0..5) {
        let (mut dice, rules) =
            (Stream::seeded(quits_in_turn.into(), players as u64), RuleSet { turn_cap: Some(3), ..RuleSet::default() });
        let seats = (0..players).map(|_| (24, Entrant::Ready(&force))).collect_vec();
        let (mut state, mut marchers) = (State::new(rules, &seats, &mut dice, None).unwrap(), Vec::new());
        while let Some(&seat) = state.waiting_for().first() {
            if state.board.turn as usize > marchers.len() {
                marchers.push(state.board.marcher);
                if players > 2 && state.board.turn == quits_in_turn {
                    state.concede(state.board.order[quits_in_turn as usize % players], &mut dice, None).unwrap();
                    continue;
                }
            }
            let picks = if state.board.turn == 0 {
                state.advise(seat, Level::Normal, &mut dice)
            } else {
                state.passive_answer(seat)
            };
            state.answer(seat, &picks.unwrap(), &mut dice, None).unwrap();
        }
        let turns = marchers.into_iter().filter(|&seat| state.is_in(seat)).counts();
        assert!(turns.values().all(|&count| count == 3), "{turns:?}");
        // Nobody has lost a die.
        assert_eq!((state.board.outcome, state.how_it_ended()), (Some(Outcome::Drawn), Finish::TurnCap));
    }
}

#[test]
fn a_stopped_game_goes_to_captures_then_health_in_play_then_less_buried() {
    let cases = [
        ("A home: 8 held by A; A at home: Thug; B at home: 5 Troll; A buried: Troll", Outcome::Won(Seat(0))),
        ("A at home: 2 Thug; B at home: Thug; B reserve: Cutthroat; B buried: Troll", Outcome::Won(Seat(1))),
        ("A at home: 2 Thug; B at home: Cutthroat; A buried: Thug; B dead: Troll", Outcome::Won(Seat(1))),
        ("A at home: 2 Thug; B at home: Cutthroat; A dead: Troll", Outcome::Drawn),
    ];
    for (position, outcome) in cases {
        let mut state = staged(position).state;
        state.judge(&mut Stream::seeded(0, 0), None).unwrap();
        assert_eq!((state.board.outcome, state.waiting_for()), (Some(outcome), Vec::new()), "{position}");
    }
}
