//! Finds, in seeded random games, a pause on every kind of question and step.

use std::collections::BTreeSet;

use dragon_dice_bot::dragon_dice::catalog::{DieId, Species, TerrainDieId};
use dragon_dice_bot::dragon_dice::rules::{Board, Entrant, Place, State, Step, Terrain, TerrainId};
use dragon_dice_bot::dragon_dice::{Edition, RuleSet, Settings, roster, scenario};
use dragon_dice_bot::dungeon_dice::DungeonDice;
use dragon_dice_bot::flagon_dice::FlagonDice;
use dragon_dice_bot::game::menu::{Draft, Menu, Move};
use dragon_dice_bot::game::{Encounter, Game, GameCommand, Level, Play, Rules, Seat, Story, Stream};
use itertools::Itertools;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const DRAGON_GAMES: u64 = 240;
const SMALL_GAMES: u64 = 5;
const MOST_ANSWERS: usize = 300;
const TRIES_AT_A_POSITION: u64 = 150;

/// What chance seldom brings about, as the lines of a scenario. A marches.
const POSITIONS: [(&str, &str); 14] = [
    ("breaths", "A at frontier: 3 Troll, Oak, Thug, 3 Fire Drake, 3 Ivory Drake; B at home: Thug"),
    (
        "wilding",
        "A at frontier: Troll, Conqueror, Oak, Fire Drake; B at home: Thug; effect: Wilding on A at frontier by B",
    ),
    ("feral", "A at frontier: Horse-folk; A at home: Lynx-folk; A dead: Leopard-folk; B at home: Thug"),
    ("champions", "A at frontier: Dragonlord, Dragonslayer, Fire Dragonzealot, Oak, 2 Fire Drake; B at home: Thug"),
    (
        "dragons",
        "A at frontier: Troll, Oak Lord, Oak, Thug, Mugger, Ambusher, Wolf Rider, 2 Fire Wyrm; B at home: Thug",
    ),
    ("castle", "frontier: Highland Castle 7; A at frontier: Troll; B at home: Thug"),
    (
        "burial",
        "A at frontier: 3 Leviathan, 2 Cannibal; B at frontier: Troll, Thug, Pelter, Earth Dawn Blade, Earth Eyebiter, Gold Medallion",
    ),
    (
        "mire",
        "A at frontier: Troll, Thug, Mugger, Pelter, Wolf Rider; B at frontier: Oak, Willow; effect: Mire on frontier",
    ),
    ("fear", "A at frontier: Fire Morehl Warder, Fire Dragonfoal, Fire Dragontroop, Fire Drake; B at home: Thug"),
    (
        "flood",
        "A reserve: Thug; A at home: 4 Inferno; B at home: 2 Eldar Dryad, Oak; B at frontier: 2 Eldar Dryad, Oak",
    ),
    ("plague", "A at frontier: 3 Minor Death, Dracolich; B at frontier: 2 Troll, Eldar Dryad, Thug; B dead: Pelter"),
    (
        "bullets",
        "frontier: 3; A at frontier: 2 Assassin; A dead: 3 Bladesman; B at frontier: Pine Prince, Oak Lord, Eldar Dryad",
    ),
    ("stench", "A at frontier: 2 Marauder; A dead: Thug; B at frontier: 2 Eldar Dryad, Oak, Oakling"),
    (
        "delays",
        "A at frontier: 2 Strangle Vine, 2 Satyr, 2 Leviathan, Oak Lord; B at frontier: Oak, Troll, Thug, Mugger, Pelter",
    ),
];

/// The steps whose questions hang most on the position.
const NOTABLE_STEPS: [&str; 7] = ["next_sai", "resolve", "delayed", "riposte", "total", "mired", "master"];

/// A game one answer before a pause, with the dice that lead there.
pub struct Pause {
    pub game: &'static str,
    pub settings: Value,
    pub seats: usize,
    pub before: String,
    pub secret: String,
    pub position: u64,
    pub seat: Seat,
    pub typed: String,
    /// What to press next, to leave an answer half made.
    pub draft: Option<String>,
    pub shows: Vec<String>,
}

fn variant(value: &Value) -> &str {
    match value {
        Value::Object(fields) => fields.keys().next().unwrap(),
        _ => value.as_str().unwrap_or("none"),
    }
}

/// The kinds of step, question and stored answer in a saved game.
pub fn kinds_in(game: &Value) -> Vec<String> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let steps = list(&game["steps"]);
    let mut kinds = steps.iter().map(|step| format!("step {}", variant(step))).collect_vec();
    let Some(top) = steps.last() else { return kinds };
    for ask in list(&game["open"]) {
        let about = variant(&ask["topic"]["about"]);
        kinds.push(format!("question {about}"));
        kinds.push(format!("question {about} in {}", variant(top)));
        let answers = list(&game["replies"]);
        kinds.extend(answers.last().map(|answer| format!("{about} after {}", variant(&answer["topic"]["about"]))));
    }
    for roll in list(&game["rolls"]) {
        let throws = list(&roll["throws"]);
        let marks = ["used_as", "spent", "void", "chained", "attuned"];
        let marks = marks.into_iter().filter(|mark| throws.iter().any(|throw| !throw[mark].is_null()));
        kinds.extend(marks.map(|mark| format!("throw {mark}")));
    }
    let effects = list(&game["board"]["effects"]);
    kinds.extend(list(&game["board"]["wounds"]).iter().map(|wound| format!("wounds of {}", variant(&wound[0]))));
    kinds.extend(effects.iter().map(|effect| format!("effect on {}", variant(&effect["on"]))));
    kinds
}

#[derive(Default)]
struct Search {
    seen: BTreeSet<String>,
    pauses: Vec<Pause>,
    /// At a staged position, the notable questions are new again.
    position: Option<&'static str>,
}

impl Search {
    /// Plays some answers, and keeps each pause that holds something new.
    fn walk(&mut self, key: &'static str, settings: &Value, seats: usize, game: &mut dyn Game, seed: u64, most: usize) {
        let names = (super::FIRST_USER..).take(seats).map(|user| format!("player{user}")).collect_vec();
        let secret = format!("{key}-{seed}-{most}");
        let mut dice = Stream::at(Sha256::digest(format!("{secret} ")).into(), 0);
        let mut luck = Stream::seeded(seed, 1);
        for _ in 0..most {
            let Some(&seat) = game.waiting_for().first() else { return };
            let question = game.question(seat, &names).unwrap();
            let picks = match key {
                "dragon" => question.random(&mut luck),
                // Only `easy` looks at a net before it lays it.
                _ => game
                    .advise(seat, if seed.is_multiple_of(2) { Level::Normal } else { Level::Easy }, &mut luck)
                    .unwrap(),
            };
            let (before, position, typed) = (game.save().unwrap(), dice.position(), question.describe(&picks));
            let play = &mut Play { dice: &mut dice, names: &names, story: &mut Story::default() };
            game.answer(seat, &question.read(&typed).unwrap(), play).unwrap();

            let Some(next) = game.waiting_for().last().and_then(|&seat| game.question(seat, &names)) else { return };
            let mut shows = kinds_in(&serde_json::from_str(&game.save().unwrap()).unwrap());
            if let Some(position) = self.position {
                let is_notable =
                    |kind: &&String| NOTABLE_STEPS.iter().any(|step| kind.ends_with(&format!(" in {step}")));
                let asked = shows.iter().filter(is_notable);
                shows.extend(asked.map(|kind| format!("{position}: {kind}")).collect_vec());
            }
            let mut draft = None;
            // The live message has no button for the list of every move.
            for entry in (Menu { to_full_list: None, ..next.menu(&Draft::default()) }).entries() {
                let Move::Redraft(made) = &entry.does else { continue };
                let part = match (&made.picks[..], &made.group) {
                    ([_, ..], _) => next.topic.sort.to_string(),
                    (_, Some(_)) => "group".to_owned(),
                    _ => "page".to_owned(),
                };
                if self.seen.insert(format!("{key} draft of {part}")) {
                    (shows, draft) = (vec![format!("half-made {part}")], Some(entry.label.clone()));
                    break;
                }
            }
            shows.retain(|kind| self.seen.insert(format!("{key} {kind}")));
            if !shows.is_empty() {
                let (settings, secret) = (settings.clone(), secret.clone());
                self.pauses.push(Pause {
                    game: key,
                    settings,
                    seats,
                    before,
                    secret,
                    position,
                    seat,
                    typed,
                    draft,
                    shows,
                });
            }
        }
    }

    fn dragon_dice(&mut self, seed: u64) {
        let mut luck = Stream::seeded(seed, 0);
        let all = enumset::EnumSet::<Species>::all().iter().take(13).collect_vec();
        let size = if seed % 40 == 39 { 60 } else { 24 };
        let forces = std::iter::repeat_with(|| {
            let species = [luck.pick(&all).unwrap(), luck.pick(&all).unwrap()];
            let items = DieId::all().filter(|die| die.is_item()).collect_vec();
            let items = (0..10).filter_map(|_| luck.pick(&items)).collect_vec();
            let units = DieId::all().filter(|die| species.iter().any(|&species| die.is(species)));
            roster::random_force(&units.chain(items).collect_vec(), size, true, &mut luck)
        });
        let forces = forces.flatten().take(if seed % 8 == 7 { 3 } else { 2 }).collect_vec();
        let edition = if seed.is_multiple_of(2) { Edition::Classic } else { Edition::V4 };
        let rules = RuleSet { royalty: seed.is_multiple_of(6), ..edition.into() };
        let settings = json!(Settings { rules, sizes: vec![size; forces.len()], squads: Vec::new() });
        let entry = |force| if seed == 1 { Entrant::Nothing } else { Entrant::Force(force) };
        let seats = forces.iter().map(|force| (size, entry(force))).collect_vec();
        let mut state = State::new(rules, &seats, &mut luck, None).unwrap();
        self.walk("dragon", &settings, seats.len(), &mut state, seed, 40);
        if seed % 5 < 2 && state.board.turn > 0 {
            for dragon in &mut state.board.dragons {
                dragon.place = Place::At(TerrainId(luck.below(2) as u8));
            }
        }
        self.walk("dragon", &settings, seats.len(), &mut state, seed, MOST_ANSWERS);
    }

    fn staged(&mut self, name: &'static str, lines: &str, seed: u64) {
        let rules = if seed % 4 == 3 { Edition::Classic } else { Edition::V4 }.into();
        let mut board = Board::empty(rules, &[24, 24]);
        let terrain =
            |name, face| Terrain { die: TerrainDieId::named(name).unwrap(), face, holder: None, castle: None };
        board.terrains =
            vec![terrain("Coastland Tower", 6), terrain("Wasteland City", 1), terrain("Wasteland City", 1)];
        for (key, value) in lines.split("; ").filter_map(|line| line.split_once(": ")) {
            scenario::amend(&mut board, key, value).unwrap();
        }
        // B ends a turn first, so that A's begins with an answer.
        (board.turn, board.marcher) = (1, Seat(1));
        let steps = vec![
            Step::EndTurn,
            Step::Reserves { retreating: true, flown: smallvec::SmallVec::new(), arrived: smallvec::SmallVec::new() },
        ];
        let mut state = State::from_position(board, steps, &mut Stream::seeded(seed, 0), None).unwrap();
        self.position = Some(name);
        self.walk(
            "dragon",
            &json!(Settings { rules, sizes: vec![24, 24], squads: Vec::new() }),
            2,
            &mut state,
            seed,
            10,
        );
        self.position = None;
    }

    /// A Lantern, who heals by itself, begins a turn in a fire.
    fn coinciding_effects(&mut self) {
        let (settings, names) = (json!({ "has_game_master": true }), vec!["Hero".to_owned(); 2]);
        let play = &mut Play { dice: &mut Stream::seeded(0, 0), names: &names, story: &mut Story::default() };
        let mut game = FlagonDice.start(&settings, &[None, Some("class = 'Lantern'".to_owned())], play).unwrap();
        let (enemies, map) = (Some("Cinder Sprite".to_owned()), Some(".../.../...".to_owned()));
        let encounter = Encounter { enemies, map, heroes_first: Some(true), ..Encounter::default() };
        game.command(Seat(0), &GameCommand::Fight(encounter), play).unwrap();
        self.pauses.push(Pause {
            game: "flagon",
            settings,
            seats: 2,
            before: game.save().unwrap(),
            secret: String::new(),
            position: 0,
            seat: Seat(1),
            typed: "End turn".to_owned(),
            draft: None,
            shows: vec!["step order_effects".to_owned()],
        });
    }

    fn small_game(&mut self, rules: &dyn Rules, seats: usize, seed: u64) {
        let (settings, names) = (json!({}), vec!["Hero".to_owned(); seats]);
        let play = &mut Play { dice: &mut Stream::seeded(seed, 0), names: &names, story: &mut Story::default() };
        let mut game = rules.start(&settings, &vec![None; seats], play).unwrap();
        if let Some(question) = game.question(Seat(0), &names).filter(|_| rules.key() == "flagon" && seed == 0) {
            // Left to itself the computer never sets the order of the party, which only the first answer can do.
            let (before, typed) = (game.save().unwrap(), question.describe(&[2]));
            let (settings, secret, shows) = (settings.clone(), String::new(), vec!["step choose_order".to_owned()]);
            let (game, seat) = (rules.key(), Seat(0));
            self.pauses.push(Pause {
                game,
                settings,
                seats,
                before,
                secret,
                position: 0,
                seat,
                typed,
                draft: None,
                shows,
            });
        }
        self.walk(rules.key(), &settings, seats, &mut *game, seed, 10 * MOST_ANSWERS);
    }
}

pub fn all() -> Vec<Pause> {
    let mut search = Search::default();
    (0..DRAGON_GAMES).for_each(|seed| search.dragon_dice(seed));
    for ((name, lines), seed) in POSITIONS.into_iter().cartesian_product(0..TRIES_AT_A_POSITION) {
        search.staged(name, lines, seed);
    }
    for seed in 0..SMALL_GAMES {
        search.small_game(&DungeonDice, 2, seed);
        search.small_game(&FlagonDice, 4, seed);
    }
    search.coinciding_effects();
    search.pauses
}
