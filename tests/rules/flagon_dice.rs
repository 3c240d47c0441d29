use dragon_dice_bot::flagon_dice::FlagonDice;
use dragon_dice_bot::flagon_dice::ability::Stat;
use dragon_dice_bot::flagon_dice::adventure::{Adventure, GAME_MASTER};
use dragon_dice_bot::flagon_dice::book::Book;
use dragon_dice_bot::flagon_dice::creature::Character;
use dragon_dice_bot::flagon_dice::event::AdventureEvent;
use dragon_dice_bot::flagon_dice::fight::FightChoice;
use dragon_dice_bot::flagon_dice::grid::{Grid, Space};
use dragon_dice_bot::flagon_dice::rolls::{DiceRoll, Ones};
use dragon_dice_bot::game::{
    Encounter, Error, FreeRoll, Game, GameCommand, Level, Override, Play, Rules, Seat, Story, Stream,
};
use itertools::Itertools;

use crate::Loaded;

pub fn party(classes: &[&str]) -> Adventure {
    party_with("", classes)
}

pub fn party_with(file: &str, classes: &[&str]) -> Adventure {
    let mut adventure = Adventure::new(Some(Book::standard().with(file).unwrap()));
    for (seat, class) in (1..).zip(classes) {
        let character = Character { class: Some(class.to_string()), ..Character::default() };
        adventure.admit(Seat(seat), class, &character, &mut Vec::new()).unwrap();
    }
    adventure
}

/// The party goes first and the game master runs the enemies. All stand in a corridor, in these columns.
pub fn fight(classes: &[&str], enemies: &str, columns: &[i8]) -> Adventure {
    let mut adventure = Adventure { bot_runs_enemies: false, ..party(classes) };
    let map = "#############/............./#############";
    let encounter = Encounter {
        enemies: Some(enemies.into()),
        map: Some(map.into()),
        heroes_first: Some(true),
        ..Encounter::default()
    };
    adventure.begin_fight(&encounter, &mut Loaded(&[]), &mut Vec::new()).unwrap();
    adventure.creatures.iter_mut().zip_eq(columns).for_each(|(creature, &column)| creature.at = Some(Space(column, 1)));
    if classes.len() > 1 {
        choose(&mut adventure, FightChoice::EndTurn, &[]);
    }
    adventure
}

fn offers(adventure: &Adventure, choice: FightChoice) -> bool {
    adventure.prompt().unwrap().offers.iter().any(|offer| offer.choice == choice)
}

pub fn choose(adventure: &mut Adventure, choice: FightChoice, faces: &[u8]) {
    let prompt = adventure.prompt().unwrap();
    let pick = prompt.offers.iter().position(|offer| offer.choice == choice).unwrap_or_else(|| panic!("no {choice:?}"));
    adventure.answer(prompt.seat, &[pick], &mut Loaded(faces), &mut Vec::new()).unwrap();
}

fn the_move(adventure: &Adventure, name: &str) -> FightChoice {
    FightChoice::Use(
        adventure.creatures[adventure.actor().unwrap()].moves().iter().position(|it| it.name == name).unwrap(),
    )
}

pub fn employ(adventure: &mut Adventure, name: &str, faces: &[u8]) {
    choose(adventure, the_move(adventure, name), faces);
}

fn can_use(adventure: &Adventure, name: &str) -> bool {
    offers(adventure, the_move(adventure, name))
}

fn walk(adventure: &mut Adventure, column: i8) {
    choose(adventure, FightChoice::Move, &[]);
    choose(adventure, FightChoice::Space(Space(column, 1)), &[]);
}

pub fn end_turns(adventure: &mut Adventure, count: usize) {
    (0..count).for_each(|_| choose(adventure, FightChoice::EndTurn, &[]));
}

#[test]
fn a_roll_keeps_its_highest_die() {
    let rolled = |roll: &str, ones, faces: &[u8]| {
        DiceRoll::try_from(roll.to_owned()).unwrap().throw(ones, &mut Loaded(faces)).result
    };
    assert_eq!([rolled("2d6", Ones::Kept, &[3, 5]), rolled("2d6+1", Ones::Kept, &[6, 5])], [5, 7]);
    assert_eq!([1, 2, 3, 4, 5, 6].map(|face| rolled("1d3", Ones::Kept, &[face])), [1, 1, 2, 2, 3, 3]);
    assert_eq!(
        [rolled("1d6", Ones::Rerolled, &[1, 4]), rolled("1d6", Ones::Rerolled, &[1, 1])],
        [4, 1],
        "a reroll stands"
    );
    assert_eq!(DiceRoll::d6(2).with_extra(-5), DiceRoll::d6(1));
    let chances =
        |dice| (2..=6).map(|needed| format!("{:.1}", 100.0 * DiceRoll::d6(dice).chance(needed, Ones::Kept))).join(" ");
    assert_eq!([chances(1), chances(3)], ["83.3 66.7 50.0 33.3 16.7", "99.5 96.3 87.5 70.4 42.1"]);
    assert!((DiceRoll::d6(1).chance(4, Ones::Rerolled) - 7.0 / 12.0).abs() < 1e-12);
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
    choose(&mut adventure, FightChoice::Creature(2), &[]);
    choose(&mut adventure, FightChoice::Creature(1), &[]);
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
    assert!(!offers(&adventure, FightChoice::Move) && !offers(&adventure, FightChoice::MoveAgain));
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
    choose(&mut adventure, FightChoice::MoveAgain, &[]);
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
    choose(&mut adventure, FightChoice::EndTurn, &[6]);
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
    assert!(
        adventure.creatures[0].downed
            && adventure.actor() == Some(1)
            && adventure.rest(&mut Loaded(&[]), &mut Vec::new()).is_err()
    );
    employ(&mut adventure, "Kindle", &[]);
    choose(&mut adventure, FightChoice::Creature(0), &[2, 1]);
    assert!(!adventure.creatures[0].downed && adventure.creatures[0].health == 2);
    for who in ["Hexer", "Lantern"] {
        let change = Override::Number { who: who.into(), number: "health".into(), value: 0 };
        assert!(adventure.overrule(Seat(1), &change, &mut Loaded(&[]), &mut Vec::new()).is_err());
        adventure.overrule(GAME_MASTER, &change, &mut Loaded(&[]), &mut Vec::new()).unwrap();
    }
    assert!(adventure.fight.is_none());
    adventure.rest(&mut Loaded(&[]), &mut Vec::new()).unwrap();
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
        let mut events = Vec::new();
        let enemies = (seed % 5 == 0).then(|| "Toll Ogre, Marsh Light".to_owned());
        adventure.begin_fight(&Encounter { enemies, ..Encounter::default() }, &mut luck, &mut events).unwrap();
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
            let is_stand_off = matches!(events.last(), Some(AdventureEvent::StandOff(_)));
            assert!(prompt.offers.len() > 1 || is_stand_off, "seed {seed}");
            let level = if seed % 2 == 0 { Level::Random } else { Level::Normal };
            let picks = adventure.advise(prompt.seat, level, &mut luck).unwrap();
            // A way to close in is no offer of the prompt, so it is walked in the long way.
            let by_moving = prompt.offers.iter().position(|offer| offer.choice == FightChoice::Move);
            let pick = if picks[0] < prompt.offers.len() { picks[0] } else { by_moving.unwrap() };
            adventure.answer(prompt.seat, &[pick], &mut luck, &mut events).unwrap();
        }
        assert!(adventure.fight.is_none() && adventure.creatures.iter().all(|hero| hero.downed == (hero.health == 0)));
        assert_eq!(serde_json::from_str::<Adventure>(&adventure.save().unwrap()).unwrap(), adventure);
    }
}

/// A class, or an enemy, that has these further keys and does no damage.
pub fn entry(sort: &str, name: &str, more: &str) -> String {
    format!(
        "[[{sort}]]\nname = '{name}'\nhealth = 255\narmor = 2\nspeed = 1\nskills = {{ sneak = 2, notice = 1 }}\n\
         attacks = [{{ name = 'Tap', hit = 20, damage = '0' }}]\n{more}\n"
    )
}

/// What the command led to, a line for each event.
pub fn command(adventure: &mut Adventure, seat: Seat, command: &GameCommand) -> Result<String, Error> {
    let mut story = Story::default();
    adventure.command(seat, command, &mut Play { dice: &mut Stream::seeded(0, 0), names: &[], story: &mut story })?;
    Ok(story.lines.iter().map(|line| &line.text).join("\n"))
}

pub fn fight_on(map: &str, enemies: &str) -> GameCommand {
    let (enemies, map) = (Some(enemies.to_owned()), Some(map.to_owned()));
    GameCommand::Fight(Encounter { enemies, map, heroes_first: Some(true), ..Encounter::default() })
}

fn round(adventure: &Adventure) -> u32 {
    adventure.fight.as_ref().unwrap().round
}

#[test]
fn a_hero_who_is_walled_in_is_passed_over_once_and_then_asked() {
    let restless = "abilities = [{ name = 'Fidget', action = 'automatic', effects = [{ dash = 1 }] }]";
    for more in ["", restless] {
        let mut adventure = party_with(&entry("class", "Hermit", more), &["Hermit"]);
        let told = command(&mut adventure, GAME_MASTER, &fight_on("#.#/###/#.#", "Footpad")).unwrap();
        assert!(told.contains("can only end the turn"), "{told}");
        assert_eq!((round(&adventure), adventure.waiting_for()), (2, vec![Seat(1)]));
        end_turns(&mut adventure, 1);
        assert_eq!((round(&adventure), adventure.waiting_for()), (4, vec![Seat(1)]));
    }
}

#[test]
fn a_damaged_fight_that_asks_nobody_is_a_fault() {
    let mut adventure = fight(&["Bulwark"], "2 Footpad", &[0, 8, 9]);
    // The order of turns has lost everyone but a Downed enemy.
    adventure.creatures[1].health = 0;
    let fight = adventure.fight.as_mut().unwrap();
    (fight.order, fight.now) = (vec![1], 0);
    let outcome = command(&mut adventure, GAME_MASTER, &GameCommand::Overrule(vec![Override::BotRunsEnemies(true)]));
    assert!(matches!(outcome, Err(Error::Fault(_))), "{outcome:?}");
}

#[test]
fn after_300_events_the_bot_hands_its_enemy_to_the_game_master() {
    // Each enemy's turn is a heading and 24 rolls to heal, so twelve of them come to 300 events.
    let hum =
        |n| format!("{{ name = 'Hum{n}', action = 'automatic', effects = [{}] }}", ["{ heal = '1d3' }"; 6].join(","));
    let file = entry("enemy", "Choir", &format!("abilities = [{}]", (0..4).map(hum).join(",")));
    let mut adventure = party_with(&file, &["Bulwark"]);
    command(&mut adventure, GAME_MASTER, &fight_on("............./#############/.............", "12 Choir")).unwrap();
    let (mut story, end_turn) = (Story::default(), adventure.passive_answer(Seat(1)).unwrap());
    let play = &mut Play { dice: &mut Stream::seeded(0, 0), names: &[], story: &mut story };
    Game::answer(&mut adventure, Seat(1), &end_turn, play).unwrap();
    assert!(story.lines.len() == 301 && story.lines[300].text.contains("after 300 events"));
    assert_eq!((adventure.actor(), adventure.waiting_for()), (Some(12), vec![GAME_MASTER]));
    choose(&mut adventure, FightChoice::Delegate, &[]);
    assert_eq!((round(&adventure), adventure.waiting_for()), (2, vec![Seat(1)]));
}

#[test]
fn a_free_ability_cannot_pile_up_without_end() {
    let abilities = "abilities = [
        { name = 'Heap', action = 'bonus', stacks = true, effects = [{ change = { stat = 'speed', by = 1 } }, { hazard = '0' }] },
        { name = 'Brace', action = 'bonus', rounds = 3, effects = [{ change = { stat = 'armor', by = 1 } }] },
    ]";
    let mut adventure = party_with(&entry("class", "Hoarder", abilities), &["Hoarder"]);
    command(&mut adventure, GAME_MASTER, &fight_on("#.#/###/#.#", "Footpad")).unwrap();
    employ(&mut adventure, "Brace", &[]);
    for _ in 0..50 {
        employ(&mut adventure, "Heap", &[]);
    }
    let (saved, fight) = (adventure.save().unwrap(), adventure.fight.as_ref().unwrap());
    assert_eq!((adventure.creatures[0].conditions.len(), fight.hazards.len()), (20, 40));
    employ(&mut adventure, "Heap", &[]);
    assert_eq!(adventure.save().unwrap(), saved);
    adventure.creatures[0].conditions[0].rounds = 1;
    employ(&mut adventure, "Brace", &[]);
    let brace = adventure.creatures[0].conditions.iter().find(|condition| condition.name == "Brace");
    assert_eq!(brace.unwrap().rounds, 3, "an effect is renewed even at the limit");
}

/// What is asked for is done at the limit, and one past it is refused in few words.
fn at_and_past<E: ToString>(most: usize, said: &str, ask: impl Fn(usize) -> Result<(), E>) {
    assert_eq!(ask(most).map_err(|error| error.to_string()), Ok(()), "{said}");
    let refusal = ask(most + 1).map_err(|error| error.to_string()).unwrap_err();
    assert!(refusal.contains(said) && refusal.len() < 300, "{refusal}");
}

#[test]
fn a_file_is_read_at_each_limit_and_refused_past_it() {
    let read = |file: String| Book::standard().with(&file).map(drop);
    let wasp = |more: String| read(entry("enemy", "Wasp", &more));
    at_and_past(256 << 10, "at most 256 KiB", |size| read(" ".repeat(size)));
    at_and_past(10_000, "at most 10000 opening", |dots| read(format!("#{}", ".".repeat(dots))));
    // The standard book has 25 entries.
    at_and_past(95, "at most 120", |count| read((0..count).map(|n| entry("enemy", &format!("E{n}"), "")).join("")));
    at_and_past(24, "1 to 24 characters", |length| read(entry("enemy", &"é".repeat(length), "")));
    at_and_past(200, "at most 200 characters", |length| wasp(format!("role = '{}'", "é".repeat(length))));
    at_and_past(60, "at most 60 characters", |length| wasp(format!("items = ['{:length$}']", "Tonic")));
    at_and_past(2, "at most two items", |count| wasp(format!("items = [{}]", "'Tonic',".repeat(count))));
    let item = |effects| format!("[[item]]\nname = 'Salve'\neffects = [{}]", "{ heal = '1' },".repeat(effects));
    at_and_past(6, "one to six effects", |effects| read(item(effects)));
}

#[test]
fn a_files_sizes_are_checked_before_any_name_is_looked_up() {
    let item = format!("[[item]]\nname = '{}'\neffects = [{{ heal = '1' }}]\n", "a ".repeat(30_000));
    let file = item
        + &entry("enemy", "X", &format!("items = [{}]", "'z',".repeat(3000)))
        + &entry("enemy", "Y", "items = ['z']");
    let refusal = Book::standard().with(&file).unwrap_err().to_string();
    assert!(refusal.contains("1 to 24 characters") && refusal.contains("at most two items"), "{refusal}");
    assert!(!refusal.contains("no item called"), "{refusal}");
}

#[test]
fn each_option_of_a_command_has_a_limit() {
    let ask = |asked: GameCommand| command(&mut party(&["Bulwark"]), GAME_MASTER, &asked).map(drop);
    let padded = |text: &str, length: usize| format!("{text:length$}");
    let overrule = |change| ask(GameCommand::Overrule(vec![change]));
    let said = "at most 100 characters";
    at_and_past(300, "at most 300 characters", |length| ask(fight_on(&padded(".../.../...", length), "Footpad")));
    at_and_past(500, "at most 500 characters", |length| ask(fight_on(".../.../...", &padded("Footpad", length))));
    at_and_past(12, "1 to 12 enemies", |count| ask(fight_on("..../..../..../....", &"Footpad,".repeat(count))));
    at_and_past(8, "at most 8", |count| ask(GameCommand::Overrule(vec![Override::BotRunsEnemies(true); count])));
    at_and_past(100, said, |length| {
        overrule(Override::Number { who: padded("Bulwark", length), number: "mana".into(), value: 1 })
    });
    at_and_past(100, said, |length| {
        overrule(Override::Number { who: "Bulwark".into(), number: padded("mana", length), value: 1 })
    });
    at_and_past(100, said, |length| {
        ask(GameCommand::Check { skill: padded("sneak", length), difficulty: None, who: None, party: None })
    });
    at_and_past(100, said, |length| {
        ask(GameCommand::Roll(FreeRoll { dice: Some(padded("2d6", length)), difficulty: None, rerolls_ones: false }))
    });
    let heal = |length| GameCommand::Use { ability: padded("Tonic", length), target: None };
    at_and_past(100, said, |length| command(&mut party(&["Bulwark"]), Seat(1), &heal(length)).map(drop));
    for change in [
        Override::Give { who: "Bulwark".into(), item: padded("Tonic", 101) },
        Override::Place { who: "Bulwark".into(), space: padded("a1", 101) },
    ] {
        assert!(overrule(change).unwrap_err().to_string().contains(said));
    }
}

#[test]
fn healing_by_command_waits_for_the_end_of_a_fight() {
    let heal = GameCommand::Use { ability: "Tonic".into(), target: None };
    let refusal = command(&mut fight(&["Bulwark"], "Footpad", &[0, 9]), Seat(1), &heal).unwrap_err();
    assert!(refusal.to_string().contains("during a fight"));
}

#[test]
fn a_character_and_a_party_have_limits() {
    let check = |kit: String| FlagonDice.check_kit(&serde_json::json!({}), Seat(1), &kit);
    at_and_past(256 << 10, "at most 256 KiB", |size| check(" ".repeat(size)));
    for key in ["name", "class", "renamed.Maul"] {
        at_and_past(100, "at most 100 characters", |length| check(format!("{key} = '{}'", "a".repeat(length))));
    }
    at_and_past(100, "at most 100 renamed", |count| {
        let mut character = Character::default();
        (0..count).try_for_each(|n| character.rename(&format!("Move{n}"), "Mine"))?;
        character.rename("Move0", "Another")?;
        character.rename("Move1", "Move1")?;
        character.rename("Maul", "Mine")
    });
    at_and_past(7, "at most 7 characters", |count| {
        let mut adventure = Adventure::new(None);
        Seat::first(count).try_for_each(|seat| adventure.admit(seat, "Ann", &Character::default(), &mut Vec::new()))
    });
}

#[test]
fn a_stored_book_that_is_past_the_limits_is_still_played_and_added_to() {
    let mut book = Book::standard().clone();
    book.classes[0].role = "word ".repeat(1000);
    let mut adventure = Adventure::load(&Adventure::new(Some(book)).save().unwrap()).unwrap();
    adventure.admit(Seat(1), "Ann", &Character::default(), &mut Vec::new()).unwrap();
    let file = Override::Book(entry("enemy", "Wasp", ""));
    command(&mut adventure, GAME_MASTER, &GameCommand::Overrule(vec![file])).unwrap();
    command(&mut adventure, GAME_MASTER, &fight_on(".../.../...", "Wasp")).unwrap();
    assert_eq!((adventure.creatures[0].class.role.len(), adventure.waiting_for()), (5000, vec![Seat(1)]));
}
