//! Dungeon Dice Monsters as a player meets it: the buttons, the story, the hints and the computer.

use std::collections::BTreeSet;

use dragon_dice_bot::dungeon_dice::field::{DuelField, Net, Square};
use dragon_dice_bot::dungeon_dice::nudge::{NetNudge, Placements};
use dragon_dice_bot::dungeon_dice::offers::DuelChoice;
use dragon_dice_bot::dungeon_dice::rules::{Duel, DuelStep};
use dragon_dice_bot::dungeon_dice::set::{Crest, Set};
use dragon_dice_bot::game::menu::{Draft, Menu, Move};
use dragon_dice_bot::game::{Beat, Game, Level, Play, Refusal, Seat, Span, Story, Stream, TypedMove, Verb};
use itertools::Itertools;
use strum::IntoEnumIterator;

use crate::Loaded;
use crate::dungeon_dice::{A, B, SUMMON, attack, choose, corridor, g, hp, opening, place_of, roll};
use crate::pictures::rasterised;

pub fn names() -> [String; 2] {
    ["Ann", "Bo"].map(str::to_owned)
}

pub fn menu(duel: &Duel) -> Menu {
    duel.question(duel.asked().unwrap(), &names()).unwrap().menu(&Draft::default())
}

/// Presses the entry of the first screen that begins with these words.
fn tap(duel: &mut Duel, label: &str, faces: &[u8]) -> Story {
    let (menu, mut story) = (menu(duel), Story::default());
    let entry = menu.entries().find(|entry| entry.label.starts_with(label));
    let Some(Move::Answer(picks)) = entry.map(|entry| &entry.does) else {
        panic!("no “{label}” in {:?}", menu.entries().map(|entry| &entry.label).collect_vec())
    };
    let play = &mut Play { dice: &mut Loaded(faces), names: &names(), story: &mut story };
    Game::answer(duel, duel.asked().unwrap(), picks, play).unwrap();
    story
}

/// Every position of a seeded game.
pub fn positions(seed: u64, level: Level) -> Vec<Duel> {
    let (set, mut luck) = (Set::standard(), Stream::seeded(seed, 0));
    let pools = [0, 1].map(|seat| set.pool(&set.starters[(seed as usize + seat) % 3].dice).unwrap());
    let field = if seed.is_multiple_of(2) { DuelField::with_obstacles() } else { DuelField::default() };
    let (mut duel, mut seen) = (Duel::new(pools, field, &mut luck, &mut Vec::new()), Vec::new());
    while let Some(seat) = duel.asked() {
        seen.push(duel.clone());
        let picks = duel.advise(seat, level, &mut luck).unwrap();
        duel.answer(seat, &picks, &mut luck, &mut Vec::new()).unwrap();
    }
    seen
}

#[test]
fn a_turn_that_summons_moves_and_attacks_takes_five_taps() {
    let mut duel = corridor(&[(A, "Pike Sister", 10), (B, "Mud Boar", 14)]);
    (duel.steps, duel.sides[1].crests) = ([DuelStep::ChooseDice], [0; 5]);
    duel.sides[0].pool = Set::standard().pool(&Set::standard().starters[0].dice).unwrap();
    tap(&mut duel, "Level 2", &[SUMMON; 3]);
    tap(&mut duel, "Ridge Wolf", &[]);
    tap(&mut duel, "Lay 4", &[]);
    let story = tap(&mut duel, "Pike Sister (g10) moves to g13 and attacks Mud Boar (g14)", &[]);
    // Three steps and one attack, in which a Warrior has 10 less against a Beast.
    assert_eq!((duel.crests(A, Crest::Movement), duel.crests(A, Crest::Attack), hp(&duel, 14)), (6, 8, Some(10)));
    let told = Beat::lines(&story.in_short()).into_iter().map(|line| line.text).collect_vec();
    let attack = "Pike Sister (g13) attacks Mud Boar (g14), −10 by type: −10 HP, 10 left";
    assert_eq!(told, ["Pike Sister (g10) moves to g13", attack]);
    tap(&mut duel, "End turn", &[]);
    assert_eq!((duel.active, duel.side(A).summoned.len()), (B, 1));
}

#[test]
fn dice_show_their_crests_and_abilities_and_can_be_rolled_again_in_one_tap() {
    let mut duel = opening(&Set::standard().starters[0].dice);
    let owl = menu(&duel).list.into_iter().find(|entry| entry.label == "Thunder Owl · L3 Beast 20/20/10").unwrap();
    assert_eq!(owl.note.unwrap(), "1 movement, 2 movement, 2 attack, 2 trap · flies");
    assert!(menu(&duel).entries().all(|entry| !entry.label.starts_with("Same again")));

    roll(&mut duel, [0, 2, 13], [1, SUMMON, SUMMON]);
    let rolled = |duel: &Duel| duel.side(A).rolled.iter().map(|die| die.name.clone()).sorted().join(", ");
    (duel.active, duel.steps) = (A, [DuelStep::ChooseDice]);
    let story = tap(&mut duel, "Same again · 44%", &[SUMMON, SUMMON, 1]);
    assert_eq!(rolled(&duel), "Gate Squire, Sling Scout, Thunder Owl");
    let faces = Beat::lines(&story.in_short()).remove(0).spans.into_iter();
    let faces = faces.filter_map(|span| if let Span::Face(face) = span { Some(face.name()) } else { None });
    assert_eq!(faces.collect_vec(), ["summon1", "summon1", "maneuver1"]);

    tap(&mut duel, "Sling Scout", &[]);
    tap(&mut duel, "Lay 1", &[]);
    (duel.active, duel.steps) = (A, [DuelStep::ChooseDice]);
    tap(&mut duel, "Same again · 44%", &[1; 3]);
    assert_eq!(rolled(&duel), "Gate Squire, Sling Scout, Thunder Owl", "its twin takes the summoned die's place");
}

#[test]
fn the_sheet_has_four_legal_nets_and_the_buttons_reach_every_other() {
    let placing = (0..3).flat_map(|seed| positions(seed, Level::Easy));
    let placing = placing.filter(|duel| matches!(duel.step(), DuelStep::ChooseSite(_))).collect_vec();
    assert!(placing.len() > 20);
    for duel in placing.iter().step_by(2) {
        let legal: Vec<Net> = duel.field.placements(duel.active).collect();
        let offers = duel.prompt().unwrap().offers;
        let sheet =
            offers.iter().filter_map(|offer| if let DuelChoice::Adjust(net) = offer.choice { Some(net) } else { None });
        let sheet = sheet.collect_vec();
        assert!(
            sheet.len() == legal.len().min(4)
                && sheet.iter().all_unique()
                && sheet.iter().all(|net| legal.contains(net))
        );
        let placements = Placements::of(&legal);
        let (mut reached, mut to_try) = (BTreeSet::from([sheet[0]]), vec![sheet[0]]);
        while let Some(net) = to_try.pop() {
            let next = NetNudge::iter().filter_map(|nudge| placements.nudged(net, nudge));
            to_try.extend(next.filter(|&next| reached.insert(next)));
        }
        assert_eq!(reached, legal.into_iter().collect());
    }
}

#[test]
fn a_net_is_slid_turned_and_flipped_as_the_buttons_say() {
    let mut duel = corridor(&[]);
    roll(&mut duel, [0, 1, 2], [SUMMON; 3]);
    tap(&mut duel, "Mud Boar", &[]);
    rasterised(&duel.picture(&names()).unwrap(), "sheet-of-nets");
    tap(&mut duel, "Adjust 1", &[]);
    let mut squares_after = |label: &str| {
        tap(&mut duel, label, &[]);
        let DuelStep::PreviewNet(_, net) = *duel.step() else { panic!("no net is shown") };
        net.map(|square| (square.0, square.1)).into_iter().sorted().collect_vec()
    };
    let outline = |squares: Vec<(i8, i8)>| {
        let corner = *squares.iter().min().unwrap();
        squares.into_iter().map(|(column, row)| (column - corner.0, row - corner.1)).sorted().collect_vec()
    };
    // The sheet's nets are at the corridor's end, where they cannot slide freely.
    (0..4).for_each(|_| _ = squares_after("Slide down"));
    let (low, high) = (squares_after("Slide down"), squares_after("Slide up"));
    assert_eq!(high, low.iter().map(|&(column, row)| (column, row + 1)).collect_vec(), "it slides along the corridor");
    let turned = squares_after("Turn");
    assert_eq!(outline(turned.clone()), outline(high.iter().map(|&(column, row)| (row, -column)).collect()));
    let flipped = squares_after("Flip");
    assert_eq!(outline(flipped.clone()), outline(turned.iter().map(|&(column, row)| (-column, row)).collect()));
    tap(&mut duel, "Lay it here", &[]);
    assert_eq!(duel.field.dungeon[3].1.map(|square| (square.0, square.1)).into_iter().sorted().collect_vec(), flipped);
}

#[test]
fn no_entry_of_a_list_repeats_its_label_in_its_note() {
    let entries = positions(1, Level::Normal).iter().flat_map(|duel| menu(duel).list).collect_vec();
    let attacks = entries.iter().filter(|entry| entry.label.contains(" attacks ") && entry.label.contains(" · "));
    assert!(attacks.count() > 0);
    for entry in entries {
        assert!(entry.note.is_none_or(|note| !entry.label.ends_with(&note)), "{}", entry.label);
    }
}

#[test]
fn a_recap_tells_of_losses_summons_and_danger() {
    let mut duel =
        corridor(&[(A, "Pike Sister", 3), (A, "Pike Sister", 5), (B, "Mud Boar", 16), (B, "Walking Hill", 7)]);
    let then = duel.glance().unwrap();
    assert!(duel.recap(B, &then, &names()).is_empty());
    duel.pieces.remove(2);
    (duel.pieces[2].hp, duel.sides[1].life, duel.active, duel.pieces[1].at) = (40, 2, B, g(12));
    duel.sides[0].summoned.push(Set::standard().die("Ember Newt").unwrap().clone());
    let told = [
        "Your Die Master was hit, and has 2 life points.",
        "Your Walking Hill lost 20 HP.",
        "You lost Mud Boar.",
        "Ann summoned Ember Newt.",
        "⚠️ Your Die Master is within reach of Pike Sister (g12).",
    ];
    assert_eq!(duel.recap(B, &then, &names()), told);
}

#[test]
fn anyone_inspects_a_piece_and_only_its_owner_a_pool() {
    let duel = corridor(&[(A, "Pike Sister", 9), (B, "Old Furnace", 12), (B, "Cinder Moth", 14)]);
    let keys = |viewer| duel.subjects(viewer, &names()).into_iter().map(|subject| subject.key).collect_vec();
    assert_eq!((keys(Some(A)).len(), keys(None).len(), duel.inspect("pool", None, &names()).is_none()), (4, 3, true));
    rasterised(&duel.inspect("pool", Some(A), &names()).unwrap().picture.unwrap(), "pool");
    let sheet = duel.inspect("Pike Sister (g9)", Some(B), &names()).unwrap().sheet.to_string();
    for words in ["needs 9 movement", "Old Furnace (g12): 30 of its 40 HP", "Cinder Moth (g14): it flies out of reach"]
    {
        assert!(sheet.contains(words), "{sheet}");
    }
}

#[test]
fn every_screen_fits_a_message_and_every_hint_names_what_it_is_about() {
    for duel in positions(1, Level::Normal).into_iter().chain(positions(2, Level::Easy).into_iter().step_by(3)) {
        let (seat, menu) = (duel.asked().unwrap(), menu(&duel));
        assert!(menu.entries().map(|entry| &entry.code).all_unique() && menu.list.len() <= 25);
        assert!(menu.list.iter().all(|entry| entry.note.as_ref().is_none_or(|note| !entry.label.ends_with(note))));
        let (question, picks) = (
            duel.question(seat, &names()).unwrap(),
            duel.advise(seat, Level::Expert, &mut Stream::seeded(0, 0)).unwrap(),
        );
        assert_eq!(question.describe(&question.read(&question.describe(&picks)).unwrap()), question.describe(&picks));
        let reason = duel.reason(seat, &picks);
        assert!(
            reason.contains(|c: char| c.is_ascii_digit()) || reason.ends_with("and wins."),
            "{:?}: “{reason}”",
            duel.step()
        );
    }
}

#[test]
fn a_hint_promises_an_attack_only_where_a_crest_pays_for_it() {
    let is_placing = |duel: &Duel| matches!(duel.step(), DuelStep::ChooseSite(_));
    let mut promised = [0; 2];
    for mut duel in (1..=4).flat_map(|seed| positions(seed, Level::Normal)).filter(is_placing) {
        let seat = duel.asked().unwrap();
        let picks = duel.advise(seat, Level::Normal, &mut Stream::seeded(0, 0)).unwrap();
        for attack_crests in [0, 1] {
            duel.sides[seat.index()].crests = [9, attack_crests, 0, 0, 0];
            promised[usize::from(attack_crests)] += usize::from(duel.reason(seat, &picks).contains("It can attack"));
        }
    }
    assert!(promised[0] == 0 && promised[1] > 0, "{promised:?}");
}

#[test]
fn a_hint_says_what_a_walk_gains_and_that_a_monster_may_block_the_way() {
    let reason = |pieces: &[(Seat, &str, i8)], movement: u8, from: i8, to: i8| {
        let mut duel = corridor(pieces);
        duel.sides[0].crests = [movement, 0, 0, 0, 0];
        choose(&mut duel, &[DuelChoice::Move(g(from))]);
        duel.reason(A, &[place_of(&duel, DuelChoice::Square(g(to))).unwrap()])
    };
    // The enemy Die Master is on g19 and their own on g1, so the squares beside them are g18 and g2.
    let onward = reason(&[(A, "Pike Sister", 10)], 3, 10, 13);
    assert!(onward.ends_with("needs 5 more to get beside the enemy Die Master, if no monster blocks it."), "{onward}");
    assert!(reason(&[(A, "Pike Sister", 16)], 3, 16, 18).ends_with("That is beside the enemy Die Master."));
    let back = reason(&[(A, "Pike Sister", 6), (B, "Mud Boar", 9)], 3, 6, 3);
    assert!(back.ends_with("It stands between Mud Boar (g9) and your Die Master."), "{back}");
    let after = reason(&[(A, "Pike Sister", 9), (B, "Mud Boar", 5)], 3, 9, 6);
    assert!(after.ends_with("It closes on Mud Boar (g5), which is 3 movement from your Die Master."), "{after}");
    let away = reason(&[(A, "Pike Sister", 9), (B, "Mud Boar", 8)], 3, 9, 12);
    assert!(away.ends_with("That takes it away from Mud Boar (g8)."), "{away}");
}

#[test]
fn a_hint_on_an_adjusted_net_goes_back_only_for_a_better_one() {
    let mut duel = opening("15 Mud Boar");
    roll(&mut duel, [0, 1, 2], [SUMMON; 3]);
    tap(&mut duel, "Mud Boar", &[]);
    let DuelChoice::Lay(best) = choice_of(&duel, Level::Expert) else { panic!("it lays nothing") };
    let furthest = |net: &Net| net.iter().map(|square| square.1).max();
    let flattest = duel.field.placements(A).min_by_key(furthest).unwrap();
    duel.steps = [DuelStep::PreviewNet(0, best)];
    assert_eq!(choice_of(&duel, Level::Expert), DuelChoice::Confirm);
    duel.steps = [DuelStep::PreviewNet(0, flattest)];
    assert_eq!(choice_of(&duel, Level::Expert), DuelChoice::Back);
    let reason = duel.reason(A, &[place_of(&duel, DuelChoice::Back).unwrap()]);
    assert!(reason.starts_with(&format!("Another placement is better. Mud Boar stands on {}", best[0])), "{reason}");
}

#[test]
fn a_game_ends_with_how_each_side_stands() {
    let mut duel = corridor(&[(A, "Pike Sister", 18), (A, "Thorn Pit", 4), (B, "Mud Boar", 12)]);
    duel.sides[0].summoned = Set::standard().list("Pike Sister, 2 Mud Boar, Thorn Pit").unwrap();
    (duel.sides[1].summoned, duel.sides[1].life) = (Set::standard().list("Mud Boar").unwrap(), 2);
    let hit = |duel: &mut Duel| {
        (duel.active, duel.steps, duel.pieces[0].has_attacked) = (A, [DuelStep::Command], false);
        let story = tap(duel, "Pike Sister (g18) attacks the Die Master", &[]);
        Beat::lines(&story.in_short()).into_iter().skip(1).map(|line| line.text).collect_vec()
    };
    assert!(hit(&mut duel).is_empty());
    let summary = [
        "Ann summoned 3 monsters and lost 2, and ends with 3 life points.",
        "Bo summoned 1 monster and lost none, and ends with 0 life points.",
    ];
    let (mut conceded, mut story) = (duel.clone(), Story::default());
    assert_eq!(hit(&mut duel), summary);
    conceded.concede(B, &mut Play { dice: &mut Loaded(&[]), names: &names(), story: &mut story }).unwrap();
    assert_eq!(story.lines.last().unwrap().text, "Bo summoned 1 monster and lost none, and ends with 1 life point.");
}

fn choice_of(duel: &Duel, level: Level) -> DuelChoice {
    let picks = duel.advise(duel.asked().unwrap(), level, &mut Stream::seeded(0, 0)).unwrap();
    duel.prompt().unwrap().offers[picks[0]].choice
}

#[test]
fn from_normal_up_the_computer_turns_back_to_defend_and_uses_its_abilities() {
    for level in [Level::Normal, Level::Hard, Level::Expert] {
        let mut besieged = corridor(&[(A, "Pike Sister", 6), (B, "Sling Scout", 2)]);
        (besieged.sides[0].life, besieged.sides[0].crests, besieged.sides[1].crests) =
            (2, [4, 1, 0, 0, 0], [0, 2, 0, 0, 0]);
        assert_eq!(choice_of(&besieged, level), DuelChoice::Charge { from: g(6), via: g(3), target: g(2) }, "{level}");

        let mut armed = corridor(&[(A, "Spark Witch", 6), (B, "Sling Scout", 4)]);
        armed.sides[0].crests = [0, 0, 0, 2, 0];
        assert_eq!(choice_of(&armed, level), DuelChoice::Use { user: g(6), target: g(4) }, "{level}");

        let mut attacked = corridor(&[(A, "Pike Sister", 6), (B, "Pike Sister", 7)]);
        choose(&mut attacked, &[attack(6, 7)]);
        assert_eq!(
            choice_of(&attacked, level),
            DuelChoice::React(dragon_dice_bot::dungeon_dice::piece::Reaction::Guard)
        );
    }
}

#[test]
fn normal_rolls_and_summons_its_higher_dice() {
    let ends = (0..6).map(|seed| positions(3 * seed, Level::Normal).pop().unwrap());
    let levels = ends.flat_map(|duel| duel.sides).flat_map(|side| side.summoned).counts_by(|die| die.level);
    let all: usize = levels.values().sum();
    assert!(3 * (all - levels[&1]) > all && levels.contains_key(&3), "{levels:?}");
}

#[test]
fn a_typed_attack_keeps_its_monster_and_its_target_apart() {
    let duel = corridor(&[(A, "Mud Boar", 9), (B, "Ember Newt", 10), (A, "Pike Sister", 11), (B, "Mud Boar", 12)]);
    let meant = |which, target| {
        let picks = duel.offers_meant(A, TypedMove { verb: Verb::Attack, which, target })?.unwrap();
        Ok::<_, Refusal>(picks.into_iter().map(|pick| duel.prompt().unwrap().offers[pick].choice).collect_vec())
    };
    assert_eq!(meant(None, Some("Mud Boar")).unwrap(), [attack(11, 12)]);
    assert_eq!(meant(Some("boar"), None).unwrap(), [attack(9, 10)]);
    assert_eq!(meant(Some("g11"), Some("newt")).unwrap(), [attack(11, 10)]);
    let apart = corridor(&[(A, "Mud Boar", 9), (B, "Ember Newt", 12)]);
    let picks = apart.offers_meant(A, TypedMove { verb: Verb::Attack, which: Some("MB"), target: Some("g12") });
    let charge = DuelChoice::Charge { from: g(9), via: g(11), target: g(12) };
    assert_eq!(apart.prompt().unwrap().offers[picks.unwrap().unwrap()[0]].choice, charge);
    for (monster, target) in [(Some("boar"), "boar"), (Some("pike"), "g1"), (Some("pike"), "die master")] {
        assert!(meant(monster, Some(target)).unwrap_err().to_string().contains("not possible now"), "{target}");
    }
}

#[test]
fn the_cheapest_of_like_attacks_has_the_first_button() {
    let mut duel = corridor(&[(A, "Mud Boar", 11), (A, "Thunder Owl", 14), (A, "Pike Sister", 16)]);
    duel.sides[0].crests = [20; 5];
    assert!(menu(&duel).rows[0][0].label.starts_with("Pike Sister (g16) moves to g18"));
}

#[test]
fn nobody_is_asked_to_guard_in_vain() {
    let mut duel = corridor(&[(A, "Pike Sister", 2), (B, "Gate Squire", 3)]);
    choose(&mut duel, &[attack(2, 3)]);
    // 20 less a DEF of 10 is still all of its 10 HP.
    assert_eq!((hp(&duel, 3), duel.crests(B, Crest::Defence), duel.asked()), (None, 9, Some(A)));
}

#[test]
fn the_last_few_dice_still_show_their_crests_and_take_the_buttons_of_format_1() {
    let mut duel = opening("14 Mud Boar, Ember Newt");
    assert!(menu(&duel).list.iter().filter(|entry| entry.note.is_some()).count() == 15);
    let question = duel.question(A, &names()).unwrap();
    let mut as_released = question.clone();
    as_released.topic.ready_answers.clear();
    let buttons = as_released.menu(&Draft::default()).buttons;
    assert_eq!(buttons.len(), 2);
    for button in buttons {
        assert_eq!(question.read_codes(&[button.code], &Draft::default()), Some(button.does));
    }
    tap(&mut duel, "Level 1", &[1; 3]);
}

#[test]
fn a_monster_beside_an_enemy_that_it_cannot_hurt_is_told_why() {
    let told = |own: &str, enemy: &str, attack_crests: u8| {
        let mut duel = corridor(&[(A, own, 9), (B, enemy, 10), (B, "Cinder Moth", 15)]);
        duel.sides[0].crests[1] = attack_crests;
        duel.question(A, &names())
            .unwrap()
            .topic
            .details
            .into_iter()
            .filter(|line| line.starts_with("No attack"))
            .join(" ")
    };
    assert_eq!(
        told("Ridge Wolf", "Grave Rat", 1),
        "No attack by Ridge Wolf (g9) can hurt Grave Rat (g10): Zombie beats Beast."
    );
    assert!(told("Pike Sister", "Thunder Owl", 1).ends_with("Thunder Owl (g10): it flies out of reach."));
    assert!(told("Pike Sister", "Grave Rat", 0).ends_with("you have no attack crest."));
    assert_eq!([told("Pike Sister", "Grave Rat", 1), told("Longbow Warden", "Thunder Owl", 1)], ["", ""]);
}

#[test]
fn the_foremost_monster_has_the_first_button_to_move() {
    let mut duel = corridor(&[(A, "Pike Sister", 3), (A, "Mud Boar", 9)]);
    duel.sides[0].crests = [1, 0, 0, 0, 0];
    let menu = menu(&duel);
    let on_buttons = menu.rows.iter().flatten().map(|entry| &entry.label);
    assert_eq!(on_buttons.filter(|label| label.starts_with("Move ")).collect_vec(), ["Move Mud Boar (g9)"]);
}

#[test]
fn the_hint_for_a_net_at_home_tells_what_it_defends() {
    let square = |name: &str| Square(name.as_bytes()[0] as i8 - 97, name[1..].parse::<i8>().unwrap() - 1);
    let net = |names: &str| -> Net { names.split(' ').map(square).collect_array().unwrap() };
    let mut duel = corridor(&[(B, "Grave Rat", 9)]);
    // From f5 the enemy could build down the column of f.
    duel.field.dungeon.push((B, net("f5 f6 f7 f8 f9 f10")));
    let mut reason_for = |squares: &str| {
        duel.steps = [DuelStep::PreviewNet(0, net(squares))];
        duel.reason(A, &[0])
    };
    let (in_the_way, aside) = (reason_for("f3 f4 f2 f1 e3 e2"), reason_for("h3 h4 h2 h1 i3 i2"));
    let guard = "Mud Boar stands guard on f3, 3 squares from your Die Master. Grave Rat (g9) is 7 movement";
    assert!(in_the_way.starts_with(guard) && in_the_way.ends_with("building as far as f1."), "{in_the_way}");
    assert!(aside.starts_with("Mud Boar stands guard on h3") && !aside.contains("building"), "{aside}");
}

#[test]
fn a_recap_warns_of_a_monster_that_is_one_roll_short_of_the_die_master() {
    let told = |row: i8| {
        let mut duel = corridor(&[(B, "Mud Boar", row)]);
        duel.sides[1].crests = [1, 0, 0, 0, 0];
        duel.recap(A, &duel.glance().unwrap(), &names()).join(" ")
    };
    // It would attack from g2.
    assert_eq!(told(3), "⚠️ Your Die Master is within reach of Mud Boar (g3).");
    assert_eq!(told(5), "⚠️ A roll of 2 movement puts your Die Master within reach of Mud Boar (g5).");
    assert_eq!(told(6), "");
}

#[test]
fn the_hit_that_takes_the_last_life_point_says_that_it_wins() {
    let told = [2, 1].map(|life| {
        let mut duel = corridor(&[(A, "Mud Boar", 18)]);
        duel.sides[1].life = life;
        duel.question(A, &names()).unwrap().topic.details.join(" ")
    });
    assert!(told[0].contains("takes a life point") && told[1].contains("wins the game"), "{told:?}");
}
