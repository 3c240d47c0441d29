//! Rules questions in a player's words, and the finding of dice.

use dragon_dice_bot::answers_to;
use dragon_dice_bot::dragon_dice::aid::Scene;
use dragon_dice_bot::dragon_dice::catalog::{DieId, Kind, Species};
use dragon_dice_bot::dragon_dice::lookup::{self, DiceWanted, Entry};
use dragon_dice_bot::dragon_dice::roster;
use itertools::Itertools;

/// Each with the entry that answers it. They are model-written.
const QUESTIONS: [(&str, &str); 54] = [
    ("Does Smite work on a counter-attack?", "Melee"),
    ("tie", "Ties"),
    ("stacking", "Stacking"),
    ("8th face", "Capture"),
    ("hybrid", "Kinds of dragon"),
    ("who wins a tied maneuver", "Ties"),
    ("how do I win the game", "Capture"),
    ("who goes first", "Setup"),
    ("how many dragons do I need", "Forces"),
    ("can I mix species in one force", "Forces"),
    ("what is an ID worth", "IDs"),
    ("can I shoot at the reserves", "Tower"),
    ("how far can archers shoot", "Missile"),
    ("can the same army march twice", "Turn"),
    ("do I have to turn the terrain if I win the maneuver", "Maneuver"),
    ("does leftover damage carry over", "Damage"),
    ("who chooses which units die", "Damage"),
    ("can buried units come back", "Damage"),
    ("how does promotion work", "Promotion"),
    ("when can I move units to another terrain", "Reserves"),
    ("can I cast the same spell twice", "Stacking"),
    ("how long do spells last", "Stacking"),
    ("do spells have a range", "Spell targets"),
    ("can I keep unspent magic", "Magic"),
    ("can I mix colours to pay for a spell", "Paying for spells"),
    ("when are magic IDs doubled", "Magic"),
    ("will my own dragon attack me", "Dragons"),
    ("how do I kill a dragon", "Dragons"),
    ("can melee and missile be added against a dragon", "Dragons"),
    ("what does fire breath do", "Dragon breath"),
    ("do dragons fight each other", "Dragon against dragon"),
    ("difference between a drake and a wyrm", "Kinds of dragon"),
    ("are SAIs optional", "SAIs"),
    ("does halving affect SAI results", "Rolls"),
    ("is there a limit on rerolls", "Rerolls"),
    ("do I round up or down when halving", "Rolls"),
    ("what order are modifiers applied in", "Rolls"),
    ("does Stone Skin help an individual save", "Rolling alone"),
    ("can I target less than the full health", "Choosing targets"),
    ("how many items can a unit carry", "Items"),
    ("do items take damage", "Items"),
    ("how do I bring in a minor terrain", "Minor terrains"),
    ("what happens when dragonkin die", "Dragonkin in play"),
    ("do racial abilities work in a mixed army", "Species abilities"),
    ("am I safe from death magic at a temple", "Temple"),
    ("what does holding a city give me", "City"),
    ("when do I lose a captured terrain", "Capture"),
    ("can a castle be my home terrain", "Castle"),
    ("how do I tame a dragon", "Champions"),
    ("what is different in v4", "Rule sets"),
    ("is there a limit on magic users", "Forces"),
    ("what if a player concedes in a multiplayer game", "Three to six players"),
    ("which spell brings back dead units", "Promotion"),
    ("what does cantrip do in a save roll", "Cantrip"),
];

#[test]
fn a_plain_question_finds_its_entry_among_the_first_three() {
    let first_three = |question: &str| answers_to(question).unwrap().into_iter().take(3).map(Entry::name).collect_vec();
    let missed = QUESTIONS.into_iter().map(|(question, entry)| (question, entry, first_three(question)));
    let missed = missed.filter(|(_, entry, found)| !found.iter().any(|name| name == entry)).collect_vec();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_fine_point_is_settled_by_one_of_the_first_three() {
    let is_settled = |&(question, answer): &(&str, &str)| {
        answers_to(question).unwrap().into_iter().take(3).any(|entry| entry.gist(&Scene::default()).contains(answer))
    };
    let points = include_str!("fine-points.txt").lines().skip(1).map(|line| line.split_once(" | ").unwrap());
    let open = points.filter(|point| !is_settled(point)).collect_vec();
    assert!(open.is_empty(), "{open:#?}");
}

#[test]
fn the_search_engines_own_syntax_is_only_text() {
    for typed in ["\"", "name:* OR (", "NEAR(a b", "NOT AND", "", "'; DROP TABLE entries; --"] {
        assert!(answers_to(typed).is_ok(), "{typed}");
    }
    assert_eq!(answers_to("xyzzy").unwrap(), []);
}

#[test]
fn dice_are_filtered_and_ranked() {
    let found = |wanted: DiceWanted| wanted.find(&Scene::default()).unwrap();
    let goblins = || DiceWanted { species: Some(Species::Goblins), ..DiceWanted::default() };
    let smiters = found(DiceWanted { sai: lookup::sai_called("smite").ok(), health: Some(3), ..goblins() });
    assert_eq!(smiters.iter().map(|(die, _)| die.to_string()).collect_vec(), ["Marauder"]);
    assert_eq!(found(DiceWanted { class: Some("Melee".to_owned()), ..goblins() }).len(), 6);
    let (best, average) = found(DiceWanted { best: Some(Kind::Melee), health: Some(3), ..goblins() })[0];
    assert_eq!((best.to_string().as_str(), format!("{:.2}", average.unwrap()).as_str()), ("Leopard Rider", "3.25"));
    assert!(DiceWanted { class: Some("tank".to_owned()), ..goblins() }.find(&Scene::default()).is_err());
}

#[test]
fn a_species_page_gives_each_of_its_dice_its_whole_name() {
    for species in roster::starter_species() {
        let page = Entry::Species(species).page(&Scene::default()).sheet.to_string();
        assert!(DieId::all().filter(|die| die.is(species)).all(|die| page.contains(&die.name)), "{page}");
    }
}
