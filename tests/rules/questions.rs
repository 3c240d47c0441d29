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

/// The finer points, each with some words of its answer. They are model-written.
const FINE_POINTS: [(&str, &str); 55] = [
    ("does cannot beat can", "the second wins"),
    ("who resolves first when things happen at the same time", "the marcher goes first"),
    ("do SAIs work in the horde roll-off", "only their maneuvers"),
    ("what happens to the frontier that is not picked", "leaves the game"),
    ("what face does a terrain start on", "a 7 becomes 6"),
    ("how big can one army be at setup", "at most half the points"),
    ("does the reserve get a maneuver", "The reserve has no maneuver"),
    ("can I counter-attack if the attack rolled nothing", "even if you rolled nothing"),
    ("is there a counter-attack after missile", "no counter-attack"),
    ("which action can I take at a terrain that the enemy captured", "melee only"),
    ("what if the target of my spell is already dead", "is lost"),
    ("can items pay for species spells", "help from the items"),
    ("does a terrain spell hit my own army", "the caster's too"),
    ("does a spell on an army cover units that join", "covers units that join"),
    ("can I spread castings over several targets", "spread over several targets"),
    ("what can ivory magic buy", "buys nothing else"),
    ("when do delayed SAIs act", "waits until those dice have landed"),
    ("what does X mean on an SAI", "X is the count"),
    ("can I combine two copies of an SAI", "together or apart"),
    ("do SAIs work for a unit rolling in the DUA", "only SAIs that give saves"),
    ("does a reroll keep the first result", "keeps both faces"),
    ("can a sleeping unit be killed", "can still be killed"),
    ("how long does an SAI effect last", "whoever rolled the SAI"),
    ("does Stone Skin stop unsavable damage", "spells do not help"),
    ("do passengers of a ferry count in the roll", "lost to that roll"),
    ("does an ID pass an individual save", "an ID passes"),
    ("can I split IDs in a combination roll", "shares out the IDs"),
    ("can a spell bonus count as another kind", "A spell's bonus never does"),
    ("is counts as optional", "That is optional"),
    ("can I promote my last unit", "never empties the army"),
    ("can an eldarim promotion change element", "can change element"),
    ("does 2 damage kill a large unit", "kills no large unit"),
    ("do I reinforce before I retreat", "first move any reserve units"),
    ("does the dead count mean units or health", "number of a species' units"),
    ("what does at water mean for an ability", "has that element"),
    ("who picks which dragon a dragon attacks", "picks in secret"),
    ("does a dying dragon still deal damage", "dying dragon's damage"),
    ("can one roll slay two dragons", "can slay several"),
    ("do I get promotions for slaying a dragon", "may promote each"),
    ("what does belly do on a dragon", "drops its 5 automatic saves"),
    ("how do I summon an ivory dragon", "only from a pool"),
    ("how much do medium items cost", "3 a pair"),
    ("can dragonkin carry items", "Dragonkin carry nothing"),
    ("what if nobody can carry an item", "buries those that cannot be carried"),
    ("can dragonkin retreat to the reserve", "never leave the terrain"),
    ("do dragonkin roll against a dragon", "They can still take its damage"),
    ("do dragonkin get automatic saves", "adds its health in automatic saves"),
    ("does a minor terrain count towards winning", "it wins nothing"),
    ("what does flanked do", "halve missile, saves"),
    ("how many dragons can a champion hold", "holds one dragon"),
    ("can I ride a tamed dragon", "ridden to any terrain"),
    ("who controls the dragons of a player who is out", "The bot makes any choice"),
    ("what does favorable mean", "a face that helps"),
    ("can amazons shoot from the reserve", "Amazons"),
    ("what does the royalty die do", "recruit or promote one unit"),
];

#[test]
fn a_fine_point_is_settled_by_one_of_the_first_three() {
    let is_settled = |&(question, answer): &(&str, &str)| {
        answers_to(question).unwrap().into_iter().take(3).any(|entry| entry.gist(&Scene::default()).contains(answer))
    };
    let open = FINE_POINTS.into_iter().filter(|point| !is_settled(point)).collect_vec();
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
