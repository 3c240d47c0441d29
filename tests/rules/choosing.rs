//! What a player is offered: names of places, the march menu, the magic screen, warnings and hints.

use dragon_dice_bot::dragon_dice::aid::{Matchup, Rolling, Scene};
use dragon_dice_bot::dragon_dice::rules::{Army, Entrant, Place, State, Step, TerrainId};
use dragon_dice_bot::dragon_dice::view::Words;
use dragon_dice_bot::dragon_dice::{Edition, roster, scenario};
use dragon_dice_bot::game::menu::{Draft, Move};
use dragon_dice_bot::game::{Beat, Game, Level, Play, Seat, Story, Stream, text};
use itertools::Itertools;

use crate::staging::{Staged, shown, staged, staged_at};

const THREE_FRONTS: &str =
    "A at frontier: Thug; A at home: Thug; A at B home: Thug; B at frontier: Troll; B at home: Troll";
/// Ann has 12 magic, of death or earth.
const MAGES: &str = "A at home: 3 Death Mage; A at frontier: Thug; B at frontier: 2 Oak Lord; B at home: Troll";

fn rows(game: &Staged) -> Vec<Vec<String>> {
    game.menu().rows.iter().map(|row| row.iter().map(|item| shown(item).to_owned()).collect()).collect()
}

fn dead(game: &Staged, seat: u8) -> usize {
    game.state.board.units(Army { seat: Seat(seat), place: Place::Dead }).count()
}

fn with_magic(position: &str) -> Staged {
    let mut game = staged(position);
    game.say("magic from home 1");
    game
}

#[test]
fn a_home_is_taken_by_its_number_and_by_every_word_that_commands_have_taken() {
    let question = staged(THREE_FRONTS).question();
    let meant = |typed: &str| question.describe(&question.read(typed).unwrap());
    for typed in ["maneuver home 1", "maneuver my home", "Maneuver at my home", "maneuver own", "maneuver ann"] {
        assert_eq!(meant(typed), "Maneuver at Home 1", "{typed}");
    }
    for typed in ["maneuver home 2", "maneuver Bo's home", "maneuver bo", "maneuver horde", "maneuver enemy"] {
        assert_eq!(meant(typed), "Maneuver at Home 2", "{typed}");
    }
    assert_eq!(meant("maneuver campaign"), "Maneuver at Frontier");
}

#[test]
fn a_place_alone_is_the_viewers_army_there_and_the_enemys_to_be_against() {
    let game = staged(THREE_FRONTS);
    let words = Words { board: &game.state.board, names: &game.names };
    let at = |seat: u8, terrain: u8| Some(Army::at(Seat(seat), TerrainId(terrain)));
    let for_ann = ["frontier", "campaign", "my home", "home 1", "home 2", "horde", "Bo frontier", "Bo's army at home"];
    let armies = [at(0, 0), at(0, 0), at(0, 1), at(0, 1), at(0, 2), at(0, 2), at(1, 0), at(1, 2)];
    assert_eq!(for_ann.map(|typed| words.army_named(typed, Some(Seat(0)))), armies);
    assert_eq!([Some(Seat(1)), None].map(|viewer| words.army_named("frontier", viewer)), [at(1, 0), None]);
    assert_eq!(words.army_named("3 Thug", Some(Seat(0))), None);
    assert_eq!(words.foe_named("frontier", at(0, 0).unwrap()), at(1, 0));
}

#[test]
fn the_temple_says_that_the_unit_is_buried() {
    let position = "frontier: Coastland Temple 8 held by A; A at frontier: Thug; B at home: Troll; B dead: Thug, Oak";
    let mut game = staged_at(2, position, vec![Step::BeginTurn]);
    game.say("DUA");
    assert!(game.text().contains("Pick one of your dead units to be buried"), "{}", game.text());
}

#[test]
fn each_army_has_a_row_and_five_have_a_list() {
    let game = staged(&format!("{THREE_FRONTS}; A reserve: Death Mage"));
    let starts = [["Home 1 ▲2", "Magic ~"].to_vec(), ["Frontier ▲7 · ", "▼5", "Melee ~"].to_vec()];
    for (row, starts) in rows(&game).iter().zip(starts) {
        assert!(row.iter().zip(starts).all(|(label, start)| label.starts_with(start)), "{row:?}");
    }
    assert!(rows(&game).len() == 4 && rows(&game)[3][0].starts_with("Reserve: Magic ~"));
    assert_eq!(game.menu().buttons.iter().map(shown).collect_vec(), ["Reserves", "End turn"]);

    let position = format!("{THREE_FRONTS}; A reserve: Thug; A at C home: Thug; C at home: Troll");
    let menu = staged_at(3, &position, vec![Step::EndTurn, Step::March(None)]).menu();
    assert!(menu.rows.is_empty() && menu.list.iter().any(|item| item.label.starts_with("Maneuver at Home 3, up to 2")));
}

#[test]
fn a_maneuver_carries_its_direction_in_secret() {
    let asked = |label: &str| {
        let mut game = staged(THREE_FRONTS);
        let question = game.question();
        let menu = game.menu();
        let Move::Answer(picks) = &menu.entries().find(|item| shown(item).starts_with(label)).unwrap().does else {
            panic!()
        };
        assert_eq!(question.describe_in_public(picks).unwrap(), "Maneuver at Frontier");
        game.tap(label);
        game
    };
    let (mut up, mut down) = (asked("Frontier ▲"), asked("▼5"));
    assert_eq!((up.seat(), up.question()), (Seat(1), down.question()));
    assert_eq!(up.state.known_to(Some(Seat(1))), down.state.known_to(Some(Seat(1))));
    assert_eq!(scenario::export(&up.state, &up.names).unwrap(), scenario::export(&down.state, &down.names).unwrap());
    // Neither army rolls a maneuver, and the marcher wins a tie.
    up.say("oppose");
    down.say("allow");
    assert_eq!([&up, &down].map(|game| game.state.board[TerrainId::FRONTIER].face), [7, 5]);
}

#[test]
fn the_direction_can_still_be_chosen_afterwards_and_an_old_one_is_forgotten() {
    let mut game = staged(THREE_FRONTS);
    let in_full = game.menu().entries().find(|item| item.label == "All moves").unwrap().does.clone();
    let Move::Redraft(draft) = in_full else { panic!() };
    assert!(game.question().menu(&draft).list.iter().any(|item| item.label.starts_with("Maneuver at Frontier · ")));
    game.tap("▼5");
    game.say("allow > no action > end turn > end turn > maneuver at frontier > allow");
    assert!(game.text().contains("which way?"), "{}", game.text());
}

#[test]
fn one_tap_shoots_at_a_target_or_moves_a_whole_army() {
    let mut game =
        staged("frontier: 2; A at frontier: 2 Thug; A reserve: Troll, Thug; B at home: Oak; B at A home: Oak");
    game.tap("Frontier ▲3");
    assert!(rows(&game).concat().iter().all(|label| label.starts_with("Shoot Home")), "{:?}", rows(&game));
    game.tap("Shoot Home 2 ~");
    game.tap("Reserves");
    assert_eq!(rows(&game)[1], ["Reinforce Frontier", "All in", "Retreat", "Retreat all"]);
    let units = |game: &Staged, place: Place| game.state.board.units(Army { seat: Seat(0), place }).count();
    game.tap_in_row(1, "All in");
    assert_eq!(units(&game, Place::At(TerrainId::FRONTIER)), 4);
    game.tap("Retreat all");
    assert_eq!(units(&game, Place::Reserve), 4);
}

#[test]
fn five_spells_take_five_picks_and_nothing_is_cast_before_the_tap() {
    let mut game = with_magic(MAGES);
    assert!(
        game.text().contains("left to spend: 12 death or 12 earth") || game.text().contains("12 earth or 12 death")
    );
    for label in ["Palsy on Bo's army at Frontier", "Palsy on Bo's army at Home 2", "Stone Skin on my army at Frontier"]
    {
        game.tap(label);
    }
    game.tap("Stone Skin +1");
    game.tap("Path on");
    game.tap("✕ Path");
    game.tap("Palsy #2 +1");
    game.tap("Palsy +1");
    assert!(game.text().contains("left to spend: none") && game.state.board.effects.is_empty(), "{}", game.text());
    game.tap("Cast these");
    assert_eq!(game.state.board.effects.iter().map(|effect| effect.times).collect_vec(), [2, 2, 2]);

    game.say("end turn > end turn > magic from home 1");
    game.tap("Repeat: Palsy ×2, Palsy ×2, Stone Skin");
    game.tap("Cast these");
    assert_eq!(game.state.board.effects.iter().map(|effect| effect.times).collect_vec(), [2, 2, 2]);
}

#[test]
fn more_damage_on_a_name_goes_to_the_die_that_has_some() {
    let mut game = with_magic(MAGES);
    game.say("Finger of Death > Oak Lord > ×1");
    assert!(game.text().contains("1 damage cannot kill a unit of 3 health"), "{}", game.text());
    game.say("Finger of Death");
    let labels = game.question().offers.into_iter().map(|offer| offer.choice.text).collect_vec();
    assert!(labels.contains(&"Another Oak Lord (Bo, Frontier)".to_owned()), "{labels:?}");
    game.say("Oak Lord > ×2");
    assert!(!game.text().contains('⚠'), "{}", game.text());
    game.say("cast");
    assert_eq!(dead(&game, 1), 1);

    let mut game = with_magic(MAGES);
    game.type_spell("finger of death on oak lord").unwrap();
    game.type_spell("finger of death x2 on oak lord").unwrap();
    game.say("cast");
    assert_eq!(dead(&game, 1), 1);
}

#[test]
fn the_list_of_spells_offers_enough_to_kill_and_nothing_that_helps_the_enemy() {
    let mut game = with_magic(MAGES);
    let labels = game.menu().list.into_iter().map(|item| item.label).collect_vec();
    // Four castings would kill the Troll, and cost 16.
    assert!(!labels.iter().any(|label| label.contains("Troll") || label.starts_with("Stone Skin on Bo")), "{labels:?}");
    game.tap("Finger of Death ×3 on Oak Lord");
    game.tap("Cast these");
    assert_eq!(dead(&game, 1), 1);

    let mut game = with_magic(MAGES);
    game.say("Stone Skin");
    let menu = game.menu();
    assert_eq!(menu.entries().map(|item| item.label.contains('⚠')).collect_vec(), [false, false, true, true]);
}

#[test]
fn a_typed_spell_is_taken_whole_or_refused_with_the_reason() {
    let mut game = with_magic(MAGES);
    let mut refusal = |typed: &str| game.type_spell(typed).unwrap_err();
    assert!(refusal("finger of death x4 on troll").contains("costs 16 death, and you have 12"));
    assert!(refusal("hailstorm").contains("costs 2 air"));
    assert!(refusal("palsy on my army at frontier").contains("not a choice"));
    assert!(refusal("soiled ground x2 on frontier").contains("only ×1"));
    assert!(refusal("plasy").contains("Palsy") && refusal("palsy x0").contains("from 1"));
    game.type_spell("Palsy x2 on Home 2").unwrap();
    game.type_spell("palsy on their home").unwrap();
    assert!(game.text().contains("Palsy ×3 on Bo's army at Home 2 (6)"), "{}", game.text());
}

#[test]
fn summoning_a_dragon_to_ones_own_army_and_leaving_a_capture_are_warned_of() {
    let mut game = with_magic(&format!("{MAGES}; A pool: Death Wyrm"));
    game.say("Summon Dragon");
    assert_eq!(game.menu().entries().map(shown).collect_vec(), ["Home 2", "Frontier ⚠️", "Home 1 ⚠️"]);
    assert!(game.text().contains("attack your own army"));

    let mut game = staged("frontier: 8 held by A; A at frontier: Thug, Troll; B at home: Troll");
    assert!(rows(&game)[0][0] == "Frontier ▼7 ⚠️" && game.text().contains("lose your capture"), "{:?}", rows(&game));
    game.tap("Reserves");
    assert_eq!(game.menu().legend(), ["⚠️ All out of Frontier: You would lose your capture."]);
    game.say("retreat");
    assert!(game.text().contains("you lose your capture of the Frontier"));
}

/// Each question of some games, with its game. Half the answers are random, shortcuts among them.
fn each_question(mut check: impl FnMut(&Staged)) {
    for (seed, pair) in (0..).zip(roster::starter_species().tuples::<(_, _)>()) {
        let forces = [pair.0, pair.1].map(|species| roster::starter(species, 24).unwrap());
        let (mut dice, mut luck) = (Stream::seeded(seed, 0), Stream::seeded(seed, 1));
        let seats = [(24, Entrant::Force(&forces[0])), (24, Entrant::Force(&forces[1]))];
        let edition = if seed % 2 == 0 { Edition::Classic } else { Edition::V4 };
        let state = State::new(edition.into(), &seats, &mut dice, None).unwrap();
        let mut game = Staged { state, names: vec!["Ann".to_owned(), "Bo".to_owned()] };
        for _ in 0..400 {
            let Some(&seat) = game.state.waiting_for().first() else { break };
            check(&game);
            let picks = match luck.below(2) {
                0 => game.question().random(&mut luck),
                _ => game.state.advise(seat, Level::Easy, &mut luck).unwrap(),
            };
            let before = game.state.board.clone();
            game.state.answer(seat, &picks, &mut dice, None).unwrap();
            game.state.check_invariants(&before).unwrap();
        }
    }
}

#[test]
fn no_choice_is_blind_or_shares_a_label_and_each_can_be_typed() {
    each_question(|game| {
        let (question, ask) = (game.question(), game.state.prompt(game.seat()).unwrap());
        let distinct = question.offers.iter().unique_by(|offer| offer.like);
        assert!(distinct.map(|offer| &offer.choice.text).all_unique(), "{question:?}");
        let menu = question.menu(&Draft::default());
        let notes = menu.list.iter().filter_map(|item| item.note.clone()).chain(menu.legend()).join("\n");
        for (offer, label) in ask.offers.iter().zip(question.offers.iter().map(|offer| &offer.choice)) {
            let is_shown = menu.entries().any(|item| item.label.split(", ").any(|part| part == label.text));
            if offer.choice.piece().is_some() && is_shown && label.warning.is_none() {
                assert!(notes.contains(label.note.as_ref().unwrap()), "{}: {notes}", label.text);
            }
        }
        for label in question.offers.iter().map(|offer| &offer.choice.text).filter(|_| question.is_single()) {
            assert_eq!(question.describe(&question.read(label).unwrap()), *label);
        }
    });
}

#[test]
fn a_hints_reason_names_the_dice_the_place_and_the_odds() {
    let game = staged("A at frontier: 2 Troll; B at frontier: Thug");
    let reason = game.state.reason(Seat(0), &game.question().read("maneuver").unwrap());
    assert!(["2 Troll", "the Frontier", "%"].iter().all(|fact| reason.contains(fact)), "{reason}");
    each_question(|game| {
        let picks = game.state.advise(game.seat(), Level::Normal, &mut Stream::seeded(0, 0)).unwrap();
        let reason = game.state.reason(game.seat(), &picks);
        assert!(reason.contains(|letter: char| letter.is_ascii_digit()) && !reason.contains("Somebody"), "{reason}");
    });
}

#[test]
fn a_recap_tells_a_promotion_as_a_gain_and_not_as_a_loss_or_a_move() {
    let before = staged("A at home: Thug; A at frontier: Cutthroat; A dead: Marauder; B at home: Oak");
    // The Cutthroat becomes the Marauder, and then the Thug becomes the Cutthroat.
    let change = "A at frontier to A dead: Cutthroat; A dead to A at frontier: Marauder; A at home to A dead: Thug; A dead to A at home: Cutthroat";
    let (seen, after) = (before.state.glance().unwrap(), crate::pictures::corrected(before.state, change));
    assert_eq!(
        after.recap(Seat(1), &seen, &before.names),
        ["Ann has 1 more health at Home 1 and 1 more health at the Frontier."]
    );
    assert!(after.recap(Seat(0), &seen, &before.names)[0].contains("at Home 1 (Thug out; Cutthroat in)"));
}

#[test]
fn the_damage_on_a_button_counts_smites() {
    // Of a Marauder's six faces, one is a Smite of 4.
    let game = staged("A at frontier: Marauder; B at frontier: 6 Oak Lord");
    let pick = game.question().read("melee").unwrap();
    assert!(game.state.reason(Seat(0), &pick).contains("Smites add about 0.7 more"));
    let damage: f64 = rows(&game)[0].last().unwrap().trim_start_matches("Melee ~").parse().unwrap();
    assert!(damage >= 0.7, "{damage}");
}

#[test]
fn a_target_shows_the_saves_that_it_would_really_roll() {
    let saves = |position: &str| {
        let mut game =
            staged(&format!("A at home: Pelter; A home: 3; B at A home: Oak; B at frontier: Troll; {position}"));
        game.say("missile from home 1");
        let note = game.menu().entries().find(|item| item.label.contains("Frontier")).unwrap().note.clone().unwrap();
        note.split(' ').nth(3).unwrap().parse::<f64>().unwrap()
    };
    // Under v4 a capture doubles IDs, and one of a Troll's ten faces is an ID of 4.
    assert!((saves("frontier: 8 held by B") - saves("frontier: 6") - 0.4).abs() < 0.01);
}

#[test]
fn a_retreat_warns_of_mutate_only_while_it_can_strike() {
    for (dead, warns) in [("B dead: Warmonger", true), ("B dead: Oak", false)] {
        let mut game = staged(&format!("A at frontier: 2 Thug; B at home: Ravager; {dead}"));
        game.tap("Reserves");
        assert_eq!(game.text().contains("Bo's Mutate can kill"), warns, "{}", game.text());
    }
}

#[test]
fn the_odds_on_a_button_are_those_of_the_odds_command() {
    let mut game = staged(
        "frontier: Highland City 8 held by B; A at frontier: 3 Marauder; B at frontier: 3 Warlord; \
         effect: Stone Skin x3 on B at frontier",
    );
    game.state.board.rules = Edition::Classic.into();
    let words = Words { board: &game.state.board, names: &game.names };
    let (own, foe) = (Army::at(Seat(0), TerrainId(0)), Army::at(Seat(1), TerrainId(0)));
    let asked = |rolling| Matchup::in_game(words, own, Some(foe), Scene::default()).exactly(rolling).unwrap();
    let damage = format!("{:.1}", asked(Rolling::Melee).all_damage().unwrap().mean());
    let chance = text::percent(asked(Rolling::Maneuver).success().unwrap());
    let buttons = game.menu().entries().map(shown).join(" | ");
    // 0.8 gets past the saves, and each Marauder's Smite adds 4 on one face in six.
    assert!(damage == "2.8" && buttons.contains(&damage) && buttons.contains(&chance), "{damage}, {chance}: {buttons}");
}

#[test]
fn a_capture_that_is_left_empty_is_told_apart_from_the_exchange_that_emptied_it() {
    let mut game = staged("B home: 8 held by B; A at B home: 6 Marauder; B at home: Thug; B at frontier: Thug");
    let mut story = Story::default();
    while game.state.board[TerrainId::home_of(Seat(1))].holder.is_some() {
        let picks = if story.lines.is_empty() { game.read("Melee") } else { vec![0] };
        let (seat, mut dice) = (game.seat(), Stream::seeded(1, story.lines.len() as u64));
        let play = &mut Play { dice: &mut dice, names: &game.names, story: &mut story };
        Game::answer(&mut game.state, seat, &picks, play).unwrap();
    }
    let told = Beat::lines(&story.in_short()).iter().join("\n");
    assert!(told.contains("Bo loses hold of Home 2, which falls back to 7.") && !told.contains("→ 7 ("), "{told}");
}
