//! Flagon Dice as its players and its game master meet it.

use dragon_dice_bot::flagon_dice::ability::Stat;
use dragon_dice_bot::flagon_dice::adventure::{Adventure, GAME_MASTER};
use dragon_dice_bot::flagon_dice::book::Book;
use dragon_dice_bot::flagon_dice::creature::Character;
use dragon_dice_bot::flagon_dice::fight::{FightChoice, Hazard};
use dragon_dice_bot::flagon_dice::forecast::Danger;
use dragon_dice_bot::flagon_dice::grid::Space;
use dragon_dice_bot::flagon_dice::homebrew::EnemyForm;
use dragon_dice_bot::flagon_dice::maps::MAPS;
use dragon_dice_bot::flagon_dice::rolls::DiceRoll;
use dragon_dice_bot::flagon_dice::{cost, drawn_map, effects};
use dragon_dice_bot::game::menu::{Draft, Move};
use dragon_dice_bot::game::{
    Beat, Encounter, Game, GameCommand, Level, Override, PartyCheck, Play, Seat, Story, Stream, TypedMove, Verb,
};
use itertools::Itertools;

use crate::Loaded;
use crate::flagon_dice::{choose, command, employ, end_turns, entry, fight, fight_on, party, party_with};
use crate::pictures::rasterised;

const FIRST: Seat = Seat(1);
const SECOND: Seat = Seat(2);

fn labels(adventure: &Adventure, seat: Seat) -> Vec<String> {
    adventure.question(seat, &[]).unwrap().menu(&Draft::default()).entries().map(|entry| entry.label.clone()).collect()
}

/// Presses the entry that begins with these words, and gives the short story.
fn tap(adventure: &mut Adventure, seat: Seat, label: &str, faces: &[u8]) -> Vec<String> {
    let (menu, mut story) = (adventure.question(seat, &[]).unwrap().menu(&Draft::default()), Story::default());
    let Some(Move::Answer(picks)) =
        menu.entries().find(|entry| entry.label.starts_with(label)).map(|entry| &entry.does)
    else {
        panic!("no “{label}” in {:?}", labels(adventure, seat))
    };
    Game::answer(adventure, seat, picks, &mut Play { dice: &mut Loaded(faces), names: &[], story: &mut story })
        .unwrap();
    Beat::lines(&story.in_short()).into_iter().map(|line| line.text).collect()
}

fn athletics(who: Option<&str>, party: Option<PartyCheck>) -> GameCommand {
    GameCommand::Check { skill: "athletics".into(), difficulty: Some(4), who: who.map(str::to_owned), party }
}

fn using(ability: &str, target: Option<&str>) -> GameCommand {
    GameCommand::Use { ability: ability.into(), target: target.map(str::to_owned) }
}

#[test]
fn a_called_check_waits_for_its_player_and_states_its_difficulty() {
    let mut adventure = party(&["Bulwark", "Lantern"]);
    assert!(
        command(&mut adventure, FIRST, &athletics(None, None)).unwrap().contains("at difficulty 4"),
        "one's own is rolled at once"
    );
    assert!(adventure.waiting_for().is_empty());
    command(&mut adventure, GAME_MASTER, &athletics(Some("Bulwark"), None)).unwrap();
    assert_eq!(adventure.waiting_for(), [FIRST]);
    assert_eq!(adventure.question(FIRST, &[]).unwrap().topic.text, "Roll Athletics at difficulty 4.");
    // One die, and one for each of two points.
    assert_eq!(labels(&adventure, FIRST), ["Roll Athletics 4+ · 3d6 · 88%"]);
    assert_eq!(tap(&mut adventure, FIRST, "Roll", &[1, 4, 1])[0], "Bulwark succeeds at Athletics");
    assert!(adventure.waiting_for().is_empty());
}

#[test]
fn a_party_needs_one_success_or_all() {
    let verdict = |needed, bulwark: &[u8], lantern: &[u8]| {
        let mut adventure = party(&["Bulwark", "Lantern"]);
        command(&mut adventure, GAME_MASTER, &athletics(None, Some(needed))).unwrap();
        assert_eq!(adventure.waiting_for(), [FIRST, SECOND]);
        let mut told = tap(&mut adventure, SECOND, "Roll", lantern);
        if !bulwark.is_empty() {
            told = tap(&mut adventure, FIRST, "Roll", bulwark);
        }
        assert!(adventure.waiting_for().is_empty());
        told.pop().unwrap()
    };
    let (any, each) = (PartyCheck::OneMustSucceed, PartyCheck::EachMustSucceed);
    assert_eq!(
        [verdict(any, &[], &[4]), verdict(any, &[1, 1, 4], &[3]), verdict(each, &[4, 1, 1], &[4])],
        ["The party succeeds at Athletics."; 3]
    );
    assert_eq!([verdict(any, &[3, 3, 3], &[3]), verdict(each, &[1, 1, 4], &[3])], ["The party fails at Athletics."; 2]);
}

#[test]
fn a_check_holds_up_a_fight_and_never_outlasts_its_player_or_the_game_masters_patience() {
    let mut adventure = fight(&["Bulwark", "Lantern"], "Footpad", &[0, 1, 9]);
    let call = |adventure: &mut Adventure| command(adventure, GAME_MASTER, &athletics(Some("Lantern"), None));
    let overrule = |adventure: &mut Adventure, change| {
        command(adventure, GAME_MASTER, &GameCommand::Overrule(vec![change])).unwrap()
    };
    call(&mut adventure).unwrap();
    assert!(adventure.waiting_for() == [SECOND] && adventure.question(FIRST, &[]).is_none());
    assert!(overrule(&mut adventure, Override::RollChecks).contains("Lantern tries Athletics"));
    assert_eq!((0..11).filter(|_| call(&mut adventure).is_ok()).count(), 10);
    assert_eq!(overrule(&mut adventure, Override::CallOffChecks), "The game master calls off 10 checks.");
    call(&mut adventure).unwrap();
    let said = overrule(&mut adventure, Override::Number { who: "Lantern".into(), number: "health".into(), value: 0 });
    assert!(said.contains("Lantern can no longer roll Athletics"), "{said}");
    assert_eq!(adventure.waiting_for(), [FIRST]);

    for going_on in [GameCommand::Rest, fight_on(".../.../...", "Footpad")] {
        let mut adventure = party(&["Lantern"]);
        call(&mut adventure).unwrap();
        assert!(command(&mut adventure, GAME_MASTER, &going_on).unwrap().starts_with("Lantern tries Athletics"));
    }
}

#[test]
fn whatever_fits_can_be_used_between_fights_and_lasts_into_the_next() {
    let mut adventure = party(&["Bulwark", "Lantern", "Outrider"]);
    command(&mut adventure, SECOND, &using("Halo", Some("Bulwark"))).unwrap();
    assert_eq!((adventure.creatures[0].stat(Stat::Armor), adventure.creatures[1].mana), (6, 6));
    for (seat, ability, target, why) in [
        (FIRST, "Maul", None, "needs an enemy"),
        (FIRST, "Dig In", Some("Lantern"), "only on yourself"),
        (FIRST, "Lucky Penny", None, "needs a missed attack"),
        (SECOND, "Ember Heart", None, "works by itself"),
        (Seat(3), "Sprint", None, "the spaces of a fight"),
    ] {
        assert!(
            command(&mut adventure, seat, &using(ability, target)).unwrap_err().to_string().contains(why),
            "{ability}"
        );
    }
    let feather = Override::Give { who: "Lantern".into(), item: "Owl Feather".into() };
    command(&mut adventure, GAME_MASTER, &GameCommand::Overrule(vec![feather])).unwrap();
    command(&mut adventure, SECOND, &using("Owl Feather", None)).unwrap();
    let mut dice_in_a_check = || command(&mut adventure, SECOND, &athletics(None, None)).unwrap().contains("(2d6");
    assert_eq!([dice_in_a_check(), dice_in_a_check(), dice_in_a_check()], [true, true, false], "it lasts two rounds");

    // The one who caused it moves up in the party, and still counts it down.
    command(&mut adventure, SECOND, &using("Halo", Some("Outrider"))).unwrap();
    adventure.concede(FIRST, &mut Play { dice: &mut Loaded(&[]), names: &[], story: &mut Story::default() }).unwrap();
    adventure.bot_runs_enemies = false;
    command(&mut adventure, GAME_MASTER, &fight_on(".../.../...", "Footpad")).unwrap();
    // The party's order, and then two rounds of three turns.
    end_turns(&mut adventure, 6);
    assert_eq!(adventure.creatures[1].stat(Stat::Armor), 5);
    end_turns(&mut adventure, 1);
    assert_eq!(adventure.creatures[1].stat(Stat::Armor), 4);
}

#[test]
fn a_player_orders_the_fire_and_the_healing_that_begin_their_turn() {
    let health_after = |first: &str| {
        let mut adventure = fight(&["Lantern"], "Footpad", &[0, 9]);
        let damage = DiceRoll::try_from("1".to_owned()).unwrap();
        adventure.fight.as_mut().unwrap().hazards.push(Hazard { at: Space(0, 1), damage, causer: 1, rounds: 9 });
        adventure.creatures[0].health = 1;
        end_turns(&mut adventure, 2);
        assert_eq!(labels(&adventure, FIRST), ["Ember Heart: heals 1", "The fire: 1 damage"]);
        let mut unhurt = adventure.clone();
        unhurt.creatures[0].health = 10;
        let hints = [&adventure, &unhurt].map(|game| game.advise(FIRST, Level::Expert, &mut Stream::seeded(0, 0)));
        assert_eq!(hints, [Some(vec![0]), Some(vec![1])]);
        adventure = Adventure::load(&adventure.save().unwrap()).unwrap();
        tap(&mut adventure, FIRST, first, &[]);
        adventure.creatures[0].health
    };
    assert_eq!([health_after("The fire"), health_after("Ember Heart")], [0, 1]);
}

#[test]
fn a_player_orders_the_effects_of_a_hit_and_its_targets_only_where_that_matters() {
    let abilities = "abilities = [
        { name = 'Blast', target = 'enemy', hit = '1d6', effects = [{ push = 2 }, { hazard = '3' }, { damage = '1' }] },
        { name = 'Gust', target = 'enemies', range = 2, effects = [{ push = 1 }] },
        { name = 'Jeer', target = 'enemies', range = 2, effects = [{ damage = '1' }, { change = { stat = 'armor', by = -1 } }, { change = { stat = 'speed', by = -1 } }] },
    ]";
    let staged = || {
        let mut adventure =
            Adventure { bot_runs_enemies: false, ..party_with(&entry("class", "Gale", abilities), &["Gale"]) };
        command(&mut adventure, GAME_MASTER, &fight_on("......./......./.......", "2 Footpad")).unwrap();
        adventure.creatures.iter_mut().zip(0..).for_each(|(creature, column)| creature.at = Some(Space(column, 1)));
        adventure
    };
    let fire_after = |first: &str| {
        let mut adventure = staged();
        adventure.creatures[2].at = Some(Space(6, 1));
        employ(&mut adventure, "Blast", &[6]);
        assert_eq!(adventure.creatures[1].health, 4, "damage comes before the other effects");
        tap(&mut adventure, FIRST, first, &[]);
        adventure.fight.unwrap().hazards[0].at.0
    };
    assert_eq!([fire_after("Pushes"), fire_after("3 fire")], [3, 1]);

    let columns_after = |first: usize| {
        let mut adventure = staged();
        employ(&mut adventure, "Gust", &[]);
        choose(&mut adventure, FightChoice::Next(first), &[]);
        [1, 2].map(|enemy| adventure.creatures[enemy].at.unwrap().0)
    };
    assert_eq!([columns_after(0), columns_after(1)], [[1, 3], [2, 3]]);

    let mut adventure = staged();
    employ(&mut adventure, "Jeer", &[]);
    assert_eq!([1, 2].map(|enemy| adventure.creatures[enemy].conditions.len()), [2, 2], "nothing is asked");
}

#[test]
fn buttons_give_cost_and_effect_and_one_tap_moves_and_attacks() {
    let mut adventure = fight(&["Hexer"], "Footpad", &[0, 5]);
    assert!(adventure.question(FIRST, &[]).unwrap().topic.details[1].contains("Range 3, and Footpad is 5 spaces away"));
    let told = tap(&mut adventure, FIRST, "To c2, then Splinter on Footpad · 67%", &[3, 1, 2]);
    assert_eq!(told[..2], ["Hexer goes to c2.", "Hexer uses Splinter → hits Footpad for 2, leaving 3"]);
    assert_eq!(adventure.steps_left(), 1);
    let question = adventure.question(FIRST, &[]).unwrap();
    let wilt = question.menu(&Draft::default()).rows[0][0].short.clone();
    assert_eq!(wilt.as_deref(), Some("Wilt · 2 Mana · -2 Max HP · -1 hit"));
    assert!(question.topic.details.last().unwrap().ends_with("can reach only Footpad."));
    let rest = "Wilt: 2 Mana, -2 Max Health, -1 die to hit for 3 rounds.";
    assert!(question.topic.details.iter().any(|detail| detail == rest), "what a phone's button has no room for");
}

#[test]
fn every_ability_of_the_book_shows_its_cost_and_effect_on_a_phone() {
    for class in &Book::standard().classes {
        let adventure = fight(&[&class.name], "Rattling Bones", &[0, 1]);
        let (question, hero) = (adventure.question(FIRST, &[]).unwrap(), &adventure.creatures[0]);
        let menu = question.menu(&Draft::default());
        let buttons = menu.entries().map(|entry| entry.short.as_ref().unwrap_or(&entry.label)).collect_vec();
        assert!(buttons.iter().all(|button| button.chars().count() <= 38), "{buttons:?}");
        for ability in hero.moves().iter().filter(|it| buttons.iter().any(|button| button.starts_with(&it.name))) {
            let about = buttons.iter().copied().chain(&question.topic.details);
            let about = about.filter(|text| text.starts_with(&ability.name)).join(" ");
            assert!(about.contains(&effects(ability)) && about.contains(&cost(ability).unwrap_or_default()), "{about}");
            let button = buttons.iter().find(|button| button.starts_with(&ability.name)).unwrap();
            let parts = button.split([',', '·']).count() - 1;
            assert!(parts >= cost(ability).iter().count() + ability.effects.len(), "{button}");
        }
    }
}

#[test]
fn an_effect_that_would_only_be_renewed_is_warned_of() {
    let warnings = |adventure: &Adventure| adventure.question(FIRST, &[]).unwrap().menu(&Draft::default()).legend();
    let mut adventure = fight(&["Lantern", "Bulwark"], "Footpad", &[0, 1, 9]);
    tap(&mut adventure, FIRST, "Halo", &[]);
    assert!(warnings(&adventure).is_empty());
    tap(&mut adventure, FIRST, "Bulwark", &[]);
    tap(&mut adventure, FIRST, "Halo", &[]);
    assert_eq!(warnings(&adventure), ["⚠️ Bulwark: Bulwark has it already, and it does not stack."]);
    assert_eq!(adventure.question(FIRST, &[]).unwrap().topic.details[1], "This one takes your Main Action.");
}

#[test]
fn armor_past_its_limit_is_warned_of_and_never_advised() {
    let mut adventure = fight(&["Lantern", "Bulwark"], "Footpad", &[0, 1, 2]);
    tap(&mut adventure, FIRST, "Halo", &[]);
    tap(&mut adventure, FIRST, "Bulwark", &[]);
    tap(&mut adventure, FIRST, "End turn", &[]);
    // 5 and the Halo's 1.
    assert_eq!(adventure.creatures[1].stat(Stat::Armor), 6);
    let question = adventure.question(SECOND, &[]).unwrap();
    assert!(question.menu(&Draft::default()).legend().join(" ").contains("Dig In: Bulwark has Armor 6"));
    let picks = adventure.advise(SECOND, Level::Expert, &mut Stream::seeded(0, 0)).unwrap();
    assert!(!question.describe(&picks).starts_with("Dig In"));
}

#[test]
fn a_hint_does_not_slow_one_who_must_walk() {
    let hint = |enemy_at: i8| {
        let adventure = fight(&["Bulwark"], "Footpad", &[0, enemy_at]);
        let picks = adventure.advise(FIRST, Level::Expert, &mut Stream::seeded(0, 0)).unwrap();
        adventure.question(FIRST, &[]).unwrap().describe(&picks)
    };
    assert_eq!([hint(1), hint(4)], ["Dig In", "Move"]);
}

#[test]
fn between_fights_only_what_can_be_paid_for_and_would_help_is_offered() {
    let offered =
        |adventure: &Adventure| adventure.useful_between_fights(0).into_iter().map(|it| it.name).collect_vec();
    let mut adventure = party(&["Lantern", "Bulwark"]);
    assert_eq!(offered(&adventure), ["Halo"], "nobody is hurt");
    (adventure.creatures[0].mana, adventure.creatures[1].health) = (1, 3);
    assert_eq!(offered(&adventure), ["Kindle", "Tonic"]);
    adventure.creatures[0].downed = true;
    assert!(offered(&adventure).is_empty());
}

#[test]
fn a_summary_credits_the_health_that_was_given_back() {
    let mut adventure = fight(&["Lantern"], "Footpad", &[0, 9]);
    adventure.creatures[0].health -= 2;
    employ(&mut adventure, "Tonic", &[6]);
    let told = command(&mut adventure, GAME_MASTER, &GameCommand::Overrule(vec![Override::EndFight])).unwrap();
    assert!(told.contains("Lantern dealt 0 damage, healed 2, has 10 of 10 Health"), "{told}");
}

#[test]
fn the_picture_names_the_spaces_that_a_move_can_reach() {
    let mut adventure = fight(&["Outrider", "Bulwark"], "Footpad", &[0, 1, 4]);
    choose(&mut adventure, FightChoice::Move, &[]);
    let picture = adventure.picture(&[]).unwrap();
    rasterised(&picture, "fight");
    let drawn = format!("{:?}", picture.drawing);
    assert_eq!(('a'..='m').filter(|column| drawn.contains(&format!(">{column}2<"))).collect::<String>(), "cd");
    assert_eq!(labels(&adventure, FIRST), ["d2 · reaches Footpad", "c2 · reaches Footpad", "Back"]);
}

#[test]
fn a_refused_attack_says_why() {
    let mut adventure = fight(&["Hexer", "Bulwark"], "Footpad, Poacher, Toll Ogre", &[1, 0, 2, 9, 3]);
    let why = |adventure: &Adventure, verb, which, target| {
        adventure
            .offers_meant(FIRST, TypedMove { verb, which, target })
            .err()
            .map(|why| why.to_string())
            .unwrap_or_default()
    };
    assert_eq!(why(&adventure, Verb::Attack, None, Some("ogre")), "");
    assert_eq!(why(&adventure, Verb::Attack, None, Some("j2")), "Splinter has Range 3, and Poacher is 8 spaces away.");
    assert_eq!(
        why(&adventure, Verb::Attack, None, Some("bulwark")),
        "Splinter is for enemies, and Bulwark is not one."
    );
    assert!(why(&adventure, Verb::Attack, None, Some("dragon")).contains("no character or enemy called"));
    adventure.creatures[4].at = Some(Space(3, 2));
    assert!(why(&adventure, Verb::Attack, None, Some("ogre")).starts_with("A wall hides Toll Ogre"));
    adventure.creatures[0].mana = 1;
    assert_eq!(why(&adventure, Verb::Use, Some("wilt"), None), "Wilt costs 2 Mana, and Hexer has 1.");
    employ(&mut adventure, "Splinter", &[1]);
    assert_eq!(why(&adventure, Verb::Attack, None, None), "Splinter needs the Main Action, which Hexer has used.");
}

#[test]
fn a_fight_ends_with_a_summary_and_a_recap_tells_each_player_what_they_missed() {
    let mut adventure = fight(&["Hexer", "Bulwark"], "Footpad, Cellar Rat", &[1, 0, 2, 9]);
    let then = adventure.glance().unwrap();
    tap(&mut adventure, FIRST, "Red Price", &[6, 6, 6, 6, 6]);
    assert_eq!(
        adventure.recap(SECOND, &serde_json::json!({ "round": 0, "health": then["health"] }), &[]),
        ["Footpad is Downed."]
    );
    end_turns(&mut adventure, 3);
    assert_eq!(adventure.recap(FIRST, &then, &[]), ["Your Health went from 8 to 6.", "Footpad is Downed."]);
    adventure.creatures[3].at = Some(Space(3, 1));
    let told = tap(&mut adventure, FIRST, "Splinter", &[2, 4, 1]);
    let summary = [
        "Fight over. The party wins.",
        "In 2 rounds, the party Downed Footpad, Cellar Rat.",
        // Red Price rolled 6 + 1, and Splinter 4.
        "Hexer dealt 11 damage, has 6 of 8 Health and has 6 Mana left.",
        "Bulwark dealt 0 damage and has 11 of 11 Health.",
    ];
    assert_eq!(told[told.len() - 4..], summary);
    assert!(adventure.needs_rest());
}

#[test]
fn every_enemy_and_map_plays_to_an_end_with_a_reason_for_each_hint() {
    let enemies = &Book::standard().enemies;
    assert!(enemies.len() >= 15 && MAPS.len() >= 5);
    for ((seed, enemy), map) in (0..).zip(enemies).zip(MAPS.iter().cycle()) {
        let (mut adventure, mut luck) = (party(&["Bulwark", "Outrider", "Lantern", "Hexer"]), Stream::seeded(seed, 0));
        drawn_map(map.name).unwrap();
        command(&mut adventure, GAME_MASTER, &fight_on(map.name, &format!("2 {}", enemy.name))).unwrap();
        while let Some(&seat) = adventure.waiting_for().first() {
            assert!(adventure.fight.as_ref().unwrap().round < 60, "{} on {}", enemy.name, map.name);
            let (picks, subject) = (
                adventure.advise(seat, Level::Expert, &mut luck).unwrap(),
                adventure.subjects(Some(seat), &[]).remove(0),
            );
            assert!(
                adventure.reason(seat, &picks).len() > 20 && labels(&adventure, seat).iter().all_unique(),
                "{:?}",
                adventure.steps
            );
            assert_eq!(subject.label, adventure.creatures[seat.index() - 1].name);
            Game::answer(
                &mut adventure,
                seat,
                &picks,
                &mut Play { dice: &mut luck, names: &[], story: &mut Story::default() },
            )
            .unwrap();
        }
    }
}

#[test]
fn a_forecast_agrees_with_the_arithmetic_and_changes_nothing() {
    // Each side hits Armor 4 half the time, and one hit ends it. So whoever goes first wins two fights in three.
    let duellist = |sort| {
        entry(sort, "Fencer", "")
            .replace("255", "1")
            .replace("armor = 2", "armor = 4")
            .replace("hit = 20, damage = '0'", "hit = 1, damage = '1', range = 9")
    };
    let adventure = party_with(&(duellist("class") + &duellist("enemy")), &["Fencer"]);
    let against = |enemies: &str, first| Encounter {
        enemies: Some(enemies.into()),
        map: Some(".../.../...".into()),
        heroes_first: Some(first),
        ..Encounter::default()
    };
    let wins = [true, false].map(|first| adventure.forecast(&against("Fencer", first)).unwrap().wins);
    // Three standard errors of 100 fights are 14.
    assert!(wins[0].abs_diff(67) <= 14 && wins[1].abs_diff(33) <= 14, "{wins:?}");

    let heroes = party(&["Bulwark", "Outrider"]);
    let danger = |enemies| heroes.forecast(&against(enemies, true)).unwrap().danger();
    assert_eq!([danger("Cellar Rat"), danger("2 Ash Wyrm")], [Danger::Easy, Danger::Deadly]);
    assert_eq!(heroes, party(&["Bulwark", "Outrider"]));
}

fn bear(attacks: &str) -> EnemyForm {
    EnemyForm {
        name: " Cave  Bear ".into(),
        health: "9".into(),
        armor: "３".into(),
        speed: " three".into(),
        attacks: attacks.into(),
    }
}

#[test]
fn an_enemy_is_read_however_its_attack_is_written() {
    let clean = bear("Big Claws, 2d6 to hit, 1d6+1 damage, range 2").read().unwrap();
    let attack = &clean.attacks[0];
    assert_eq!((&clean.name[..], clean.health, clean.armor, clean.speed), ("Cave Bear", 9, 3, 3));
    assert_eq!(
        (&attack.name[..], attack.hit, attack.damage.to_string(), attack.range),
        ("Big Claws", 2, "1d6+1".into(), 2)
    );
    assert_eq!(EnemyForm::of(&clean).read().unwrap(), clean);
    for written in [
        "Big Claws 2d6 1d6+1 2",
        "- Big Claws: 2D6 / d6 + 1 / 2\r\n\r\n",
        "Big Claws (Range 2): 1d6+1 damage, 2d6 to hit.",
        "Big Claws to hit: 2d6 damage: 1d6+1 range: 2",
        "Big Claws hit 2 dmg 1d6+1 reach 2",
        "Big Claws 2d6 to hit 1d6+1 damage range 2",
        "Big Claws 1d6+1 damage 2d6 to hit 2 range",
        "Big Claws 2d6 to hit 1d6+1 range 2",
        "Big Claws 1d6+1 to hit: 2d6 range 2",
        "Big Claws, 2d6 to hit, 1d6+1 slashing damage, melee, reach 2",
        "Big Claws 2d6 damage 1d6+1 range 2",
        "Big\u{a0}Claws；２ｄ６；１ｄ６＋１；２",
    ] {
        assert_eq!(bear(written).read().as_ref(), Ok(&clean), "{written}");
    }
}

#[test]
fn an_enemy_that_is_unclear_is_refused_with_the_cause() {
    for (form, why) in [
        (bear("Claws 1d6"), "both the dice to hit and the damage"),
        (bear("Claws 2d6+1 1d6"), "no bonus"),
        (bear("Claws 2d6 1d8"), "“1d8” is not a roll"),
        (bear("Claws 2d6 1d6-1"), "is not a roll"),
        (bear("Claws 2d6 1d6 - 1"), "is not a roll"),
        (bear("Claws, 2d6 to hit, 2 d6 damage"), "Write 2d6"),
        (bear("Claws, 2d6 to hit, 1d6 damage, +1"), "no dice before it"),
        (EnemyForm { name: "Rat [big".into(), ..bear("Claws 1 1") }, "no commas or brackets"),
        (EnemyForm { name: "Rat、Big".into(), ..bear("Claws 1 1") }, "no commas or brackets"),
        (EnemyForm { name: "Rat (big)".into(), ..bear("Claws 1 1") }, "no commas or brackets"),
        (EnemyForm { name: "Rat, Big".into(), ..bear("Claws 1 1") }, "no commas or brackets"),
        (bear("Tusk, hits on 4, 1d6 damage"), "not a number to meet"),
        (bear("Tusk, 4+ to hit, 1d6 damage"), "not a number to meet"),
        (bear("Claws 2d6 1d6 poison"), "cannot place “poison”"),
        (bear("Claws 2d6 1d6, Bite 1d6 1d3"), "cannot place “Bite”"),
        (bear("Claws 2d6 1d6 range 0"), "Range is a number from 1 to 13"),
        (bear("Claws damage 1d6 damage 1d3 hit 1"), "given twice"),
        (bear("A 1 1\nB 1 1\nC 1 1\nD 1 1"), "one to three attacks"),
        (bear(&"x".repeat(401)), "at most 400"),
        (EnemyForm { armor: "7".into(), ..bear("Claws 1 1") }, "Armor is a number from 2 to 6"),
        (EnemyForm { name: "Guard 2".into(), ..bear("Claws 1 1") }, "a count"),
        (EnemyForm { name: String::new(), ..bear("Claws 1 1") }, "needs a name"),
    ] {
        let refusal = form.read().err().map(|refusal| refusal.to_string()).unwrap_or_default();
        assert!(refusal.contains(why), "{form:?}: {refusal}");
    }
}

#[test]
fn a_form_is_told_all_its_faults_at_once() {
    let attacks = "Claws 1d6\nBite 2d6 1d6\nTail 2d6 1d8";
    let form = EnemyForm { name: "Rat, Big".into(), health: "lots".into(), armor: "7".into(), ..bear(attacks) };
    let refusal = form.read().unwrap_err().to_string();
    let starts = ["Health is", "Armor is", "“Rat, Big” needs", "In “Claws 1d6”", "In “Tail 2d6 1d8”", "Write each"];
    assert!(refusal.lines().zip_eq(starts).all(|(line, start)| line.starts_with(start)), "{refusal}");
    let form = EnemyForm { speed: "0".into(), ..bear("Bite 1 1\nBite 2 1\nSpit 1 1 range 20") };
    let refusal = form.read().unwrap_err().to_string();
    for fault in ["Speed is", "two attacks or abilities of one name", "In “Spit 1 1 range 20”, Range is"] {
        assert!(refusal.contains(fault), "{refusal}");
    }
}

#[test]
fn a_book_that_was_stored_before_an_enemy_was_added_can_still_fight_it() {
    let mut book = Book::standard().clone();
    book.enemies.truncate(5);
    let mut adventure = Adventure { book: Some(book), ..party(&["Bulwark"]) };
    assert!(
        command(&mut adventure, GAME_MASTER, &fight_on("taproom", "Moss Troll"))
            .unwrap()
            .contains("against Moss Troll")
    );
}

#[test]
fn a_name_that_fits_only_enemies_out_of_reach_hits_nobody_else() {
    let adventure = fight(&["Bulwark"], "Footpad, 2 Cellar Rat", &[0, 1, 5, 6]);
    let typed = TypedMove { verb: Verb::Attack, which: None, target: Some("rat") };
    assert!(adventure.offers_meant(FIRST, typed).unwrap_err().to_string().contains("Cellar Rat 2 is 6 spaces away"));
}

#[test]
fn a_change_of_class_is_no_rest_and_brings_back_no_item() {
    let mut adventure = party(&["Bulwark"]);
    let change = |adventure: &mut Adventure, class: &str| {
        let character = Character { class: Some(class.into()), ..Character::default() };
        adventure.admit(FIRST, "Ann", &character, &mut Vec::new())
    };
    adventure.creatures[0].health = 10;
    assert!(change(&mut adventure, "Hexer").unwrap_err().to_string().contains("until the party rests"));
    command(&mut adventure, GAME_MASTER, &GameCommand::Rest).unwrap();
    adventure.creatures[0].items.clear();
    change(&mut adventure, "Hexer").unwrap();
    assert_eq!((adventure.creatures[0].health, adventure.creatures[0].items.len()), (8, 0));
}

#[test]
fn an_effect_of_one_round_that_is_used_before_a_fight_is_there_in_its_users_first_turn() {
    let mut adventure = Adventure { bot_runs_enemies: false, ..party(&["Outrider"]) };
    command(&mut adventure, FIRST, &using("Take Aim", None)).unwrap();
    command(&mut adventure, GAME_MASTER, &fight_on(".../.../...", "Footpad")).unwrap();
    assert!(adventure.actor() == Some(0) && adventure.creatures[0].conditions.len() == 1);
    end_turns(&mut adventure, 2);
    assert!(adventure.creatures[0].conditions.is_empty());
}

#[test]
fn the_bot_waits_for_a_called_check_which_its_player_may_type() {
    let mut adventure = fight(&["Bulwark"], "Footpad", &[0, 9]);
    end_turns(&mut adventure, 1);
    let check = |difficulty, who| GameCommand::Check { skill: "sneak".into(), difficulty, who, party: None };
    command(&mut adventure, GAME_MASTER, &check(Some(5), Some("Bulwark".into()))).unwrap();
    command(&mut adventure, GAME_MASTER, &GameCommand::Overrule(vec![Override::BotRunsEnemies(true)])).unwrap();
    assert_eq!(adventure.actor(), Some(1));
    assert!(command(&mut adventure, FIRST, &check(None, None)).unwrap().contains("at difficulty 5"));
    assert!(adventure.called.is_empty() && adventure.actor() == Some(0));
}

#[test]
fn names_that_are_alike_are_told_apart_and_twins_in_a_file_are_refused() {
    let mut adventure = party(&["Bulwark", "Hexer"]);
    (adventure.creatures[0].name, adventure.creatures[1].name) = ("Jo Ann".into(), "JoAnn".into());
    let wound = Override::Number { who: "JoAnn".into(), number: "health".into(), value: 1 };
    command(&mut adventure, GAME_MASTER, &GameCommand::Overrule(vec![wound])).unwrap();
    assert_eq!([0, 1].map(|at| adventure.creatures[at].health), [11, 1]);
    let twins = entry("class", "Knight", "") + &entry("class", "knight", "");
    assert!(Book::standard().with(&twins).unwrap_err().to_string().contains("in the file twice"));
}

#[test]
fn a_spell_as_the_main_action_leaves_the_bonus_spell() {
    let mut adventure = fight(&["Hexer"], "Toll Ogre", &[0, 2]);
    employ(&mut adventure, "Red Price", &[1, 1, 1]);
    employ(&mut adventure, "Wilt", &[]);
    assert_eq!((adventure.creatures[0].mana, adventure.creatures[1].stat(Stat::MaxHealth)), (4, 14));
}

#[test]
fn enemies_and_targets_are_found_as_people_name_them() {
    let adventure = fight(&["Hexer"], "2 sprites and an ogre", &[0, 2, 3, 9]);
    let names = adventure.creatures[1..].iter().map(|enemy| &enemy.name).join(", ");
    assert_eq!(names, "Cinder Sprite, Cinder Sprite 2, Toll Ogre");
    let meant = |which, target| adventure.offers_meant(FIRST, TypedMove { verb: Verb::Attack, which, target });
    assert!(meant(None, Some("CS2")).is_ok() && meant(None, Some("TO")).unwrap_err().to_string().contains("9 spaces"));
    let picks = meant(Some("red price"), None).unwrap().unwrap();
    assert_eq!(adventure.question(FIRST, &[]).unwrap().describe(&picks), "Red Price (Main)");
}

#[test]
fn a_sprite_does_not_light_a_space_that_burns() {
    let mut adventure = fight(&["Bulwark"], "Cinder Sprite", &[0, 2]);
    adventure.bot_runs_enemies = true;
    let told = tap(&mut adventure, FIRST, "End turn", &[1, 1]).join("\n");
    assert!(told.matches("uses Scorch").count() == 1 && told.contains("uses Spark"), "{told}");
}

#[test]
fn a_sprite_lights_the_space_of_one_who_does_not_stand_in_fire() {
    let mut adventure = fight(&["Bulwark", "Outrider"], "Cinder Sprite", &[1, 0, 3]);
    adventure.bot_runs_enemies = true;
    tap(&mut adventure, FIRST, "End turn", &[]);
    tap(&mut adventure, SECOND, "End turn", &[1]);
    let burning = adventure.fight.unwrap().hazards.into_iter().map(|hazard| hazard.at.0).sorted().collect_vec();
    assert_eq!((burning, adventure.creatures[2].mana + 2), (vec![0, 1], adventure.creatures[2].class.mana));
}

#[test]
fn healing_with_no_target_goes_to_whoever_is_hurt() {
    let mut adventure = party(&["Lantern", "Bulwark", "Outrider"]);
    let kindle = |adventure: &mut Adventure| command(adventure, FIRST, &using("Kindle", None));
    (adventure.creatures[1].health, adventure.creatures[2].health) = (1, 1);
    let before = adventure.clone();
    assert!(kindle(&mut adventure).unwrap_err().to_string().ends_with("Bulwark or Outrider.") && adventure == before);
    adventure.creatures[2].health = adventure.creatures[2].stat(Stat::MaxHealth);
    assert!(kindle(&mut adventure).unwrap().contains("Bulwark heals"));
    adventure.creatures[0].health = 1;
    assert!(kindle(&mut adventure).unwrap().contains("Lantern heals"), "its user comes first");
}

#[test]
fn healing_the_unhurt_is_warned_of_and_told_as_it_is() {
    let mut adventure = fight(&["Lantern"], "Footpad", &[0, 9]);
    let warnings = adventure.question(FIRST, &[]).unwrap().menu(&Draft::default()).legend().join(" ");
    assert!(warnings.contains("Lantern is not hurt"), "{warnings}");
    assert_eq!(tap(&mut adventure, FIRST, "Tonic", &[3])[0], "Lantern uses Tonic → Lantern was not hurt");
    let in_full = command(&mut party(&["Lantern"]), FIRST, &using("Tonic", None)).unwrap();
    assert!(in_full.contains("but was not hurt"), "{in_full}");
}

#[test]
fn the_list_of_every_move_gives_an_abilitys_cost_and_effect_once() {
    let adventure = fight(&["Hexer"], "Footpad", &[0, 1]);
    let question = adventure.question(FIRST, &[]).unwrap();
    let cut_short = question.offers.iter().find(|offer| offer.choice.small_print.is_some()).unwrap();
    let (list, label) = (question.menu(&Draft::in_full()).list, &cut_short.choice);
    let entry = list.iter().find(|entry| entry.label.starts_with(&label.text)).unwrap();
    assert!(entry.label.contains(label.odds.as_ref().unwrap()) && entry.note == label.warning, "{entry:?}");
}

#[test]
fn a_check_says_why_its_chance_is_better_than_its_dice() {
    let mut adventure = party(&["Outrider"]);
    command(&mut adventure, GAME_MASTER, &athletics(Some("Outrider"), None)).unwrap();
    // A half, and half of the sixth that is rolled again.
    assert_eq!(labels(&adventure, FIRST), ["Roll Athletics 4+ · 1d6 · 58%"]);
    assert!(adventure.question(FIRST, &[]).unwrap().topic.details.contains(&"Outrider rolls a 1 again.".to_owned()));
}

#[test]
fn an_enemy_whose_name_ends_in_a_number_is_one_enemy() {
    let file = "[[enemy]]\nname='Footpad 2'\nhealth=9\narmor=2\nspeed=1\nattacks=[{name='a',hit=1,damage='1',range=1}]";
    let adventure = Adventure::new(Some(Book::standard().with(file).unwrap()));
    let listed = |list: &str| {
        let enemies = adventure.enemies_of(&Encounter { enemies: Some(list.to_owned()), ..Encounter::default() });
        enemies.unwrap().into_iter().map(|enemy| enemy.name).join(", ")
    };
    assert_eq!([listed("footpad 2"), listed("Footpad x2")], ["Footpad 2", "Footpad, Footpad"]);
}

#[test]
fn a_label_that_a_list_would_cut_has_its_facts_in_its_note() {
    let changes = ["armor", "speed", "hit_dice", "damage_dice", "check_dice", "max_health"];
    let effects = changes.map(|stat| format!("{{ change = {{ stat = '{stat}', by = 1 }} }}")).join(", ");
    let abilities = format!("abilities = [{{ name = 'The Blessing of the Many', rounds = 3, effects = [{effects}] }}]");
    let mut adventure = party_with(&entry("class", "Saint", &abilities), &["Saint"]);
    command(&mut adventure, GAME_MASTER, &fight_on("......./......./.......", "Footpad")).unwrap();
    let list = adventure.question(FIRST, &[]).unwrap().menu(&Draft::in_full()).list;
    let blessing = list.iter().find(|entry| entry.label.starts_with("The Blessing")).unwrap();
    assert!(blessing.label.chars().count() > 100, "{blessing:?}");
    assert!(blessing.note.as_ref().is_some_and(|note| note.contains("Armor")), "{blessing:?}");
}

#[test]
fn a_long_name_with_a_bracket_is_refused_once() {
    let form = EnemyForm { name: "Rat [big and very very long name".into(), ..bear("Claws 1 1") };
    assert_eq!(form.read().unwrap_err().to_string().matches("no commas or brackets").count(), 1);
}

#[test]
fn an_enemy_whose_name_would_break_a_list_is_one_enemy() {
    for name in ["Yak、Big", "Yak [big"] {
        let adventure = party_with(&entry("enemy", name, ""), &[]);
        let list = format!("{}, Footpad", name.to_lowercase());
        let enemies = adventure.enemies_of(&Encounter { enemies: Some(list), ..Encounter::default() }).unwrap();
        assert_eq!(enemies.iter().map(|enemy| &enemy.name).collect_vec(), [name, "Footpad"]);
    }
}

#[test]
fn a_player_in_fire_is_warned_and_the_hint_steps_out_of_it_to_where_an_attack_still_reaches() {
    let mut adventure = party(&["Bulwark"]);
    let (enemies, map) = (Some("Footpad".to_owned()), Some("...../...../...../...../.....".to_owned()));
    let encounter = Encounter { enemies, map, heroes_first: Some(true), ..Encounter::default() };
    command(&mut adventure, GAME_MASTER, &GameCommand::Fight(encounter)).unwrap();
    (adventure.creatures[0].at, adventure.creatures[1].at) = (Some(Space(2, 2)), Some(Space(3, 3)));
    let (start, damage) = (Space(2, 2), DiceRoll::try_from("1d3".to_owned()).unwrap());
    let fight = adventure.fight.as_mut().unwrap();
    fight.hazards.push(Hazard { at: start, damage, causer: 1, rounds: 3 });
    // Dig In would cost it the one step that it has left.
    (fight.turn.main_used, fight.turn.moved) = (true, 1);
    let warning = "Bulwark stands in fire, which burns for 1d3 as a turn begins there.";
    assert!(adventure.question(FIRST, &[]).unwrap().topic.details.contains(&warning.to_owned()));
    assert!(format!("{:?}", adventure.picture(&[]).unwrap().drawing).contains(">in 1d3 fire (3)<"));

    let mut dying_down = adventure.clone();
    dying_down.fight.as_mut().unwrap().hazards[0].rounds = 1;
    assert!(!dying_down.question(FIRST, &[]).unwrap().topic.details.contains(&warning.to_owned()));

    let mut reasons = Vec::new();
    while adventure.creatures[0].at == Some(start) {
        let picks = adventure.advise(FIRST, Level::Expert, &mut Stream::seeded(0, 0)).unwrap();
        assert_ne!(adventure.question(FIRST, &[]).unwrap().describe(&picks), "End turn", "after {reasons:?}");
        assert!(reasons.len() < 2, "Move and a space are enough: {reasons:?}");
        reasons.push(adventure.reason(FIRST, &picks));
        let play = &mut Play { dice: &mut Stream::seeded(0, 0), names: &[], story: &mut Story::default() };
        Game::answer(&mut adventure, FIRST, &picks, play).unwrap();
    }
    assert!(reasons.last().unwrap().starts_with(warning), "{reasons:?}");
    let [Space(column, row), Space(enemy_column, enemy_row)] = [0, 1].map(|at| adventure.creatures[at].at.unwrap());
    assert_eq!(column.abs_diff(enemy_column).max(row.abs_diff(enemy_row)), 1);
}

#[test]
fn a_chance_in_small_print_says_that_it_is_to_hit() {
    let details = fight(&["Bulwark"], "Cinder Sprite", &[0, 3]).question(FIRST, &[]).unwrap().topic.details;
    assert!(details.iter().any(|line| line.ends_with("% to hit.")), "{details:?}");
}

#[test]
fn where_nobody_is_hurt_the_warning_on_healing_names_its_user() {
    let mut adventure = fight(&["Hexer", "Bulwark"], "Footpad", &[0, 1, 9]);
    end_turns(&mut adventure, 1);
    let warnings = adventure.question(Seat(2), &[]).unwrap().menu(&Draft::default()).legend().join(" ");
    assert!(warnings.contains("Bulwark is not hurt"), "{warnings}");
}
