//! The course of `/learn`: every chapter by every choice, in both rule sets.

use dragon_dice_bot::dragon_dice::learn::{self, Bookmark, Chosen, Lesson, PRACTICE_SIZE};
use dragon_dice_bot::dragon_dice::{Edition, roster, scenario};
use dragon_dice_bot::game::menu::Menu;
use dragon_dice_bot::game::text;
use itertools::Itertools;

const COURSE: &str = include_str!("../../data/course.txt");
const EDITIONS: [Edition; 2] = [Edition::Classic, Edition::V4];

/// Each screen of the main line, with those that its wrong choices lead to.
fn screens(edition: Edition) -> Vec<(Lesson, Vec<Lesson>)> {
    let (mut screens, mut at) = (Vec::new(), Bookmark::default());
    while let Some(lesson) = learn::lesson_at(at, edition, "Ann").unwrap() {
        let codes = lesson.choices.iter().flat_map(Menu::entries).map(|item| &item.code).collect_vec();
        let mistake = |code: &&String| match learn::choose(at, code, edition, "Ann").unwrap().unwrap() {
            Chosen::Rightly => None,
            Chosen::Wrongly(mistake) => Some(*mistake),
        };
        let mistakes = codes.iter().filter_map(mistake).collect_vec();
        assert_eq!(codes.len(), mistakes.len() + usize::from(lesson.choices.is_some()), "one is right at {at:?}");
        screens.push((lesson, mistakes));
        at = at.next();
    }
    screens
}

fn run(course: &str) -> Result<(), String> {
    let scenarios = scenario::parse(course).map_err(|failure| failure.to_string())?;
    scenarios.iter().try_for_each(|scenario| scenario.run(&mut Vec::new())).map_err(|failure| failure.to_string())
}

#[test]
fn all_that_the_course_expects_holds_on_every_branch() {
    assert_eq!(run(COURSE), Ok(()));
    // What only a wrong choice leads to is checked too.
    let mistaken = COURSE.replacen("A: Down\nexpect frontier: 5", "A: Down\nexpect frontier: 4", 1);
    assert!(run(&mistaken).unwrap_err().contains("expected “4”, but it is “5”"));
}

#[test]
fn every_choice_is_offered_and_played_out_in_two_sentences() {
    let sentences = |text: &str| text.split_inclusive(['.', '?', '!']).count();
    for edition in EDITIONS {
        let screens = screens(edition);
        assert_eq!(screens.len(), COURSE.matches("\nsay:").count());
        assert_eq!(screens.iter().flat_map(|screen| &screen.1).count(), COURSE.matches("\nwrong:").count());
        for (lesson, mistakes) in &screens {
            for screen in mistakes.iter().chain([lesson]) {
                assert!(sentences(screen.text) <= 2 && sentences(screen.in_words) <= 2, "{}", screen.text);
                assert!(screen.at == lesson.at && screen.exhibit.picture.is_some());
            }
        }
        let chapters = screens.chunk_by(|a, b| a.0.at.chapter == b.0.at.chapter).collect_vec();
        assert_eq!(chapters.len(), 9);
        assert!(chapters.iter().all(|chapter| chapter.iter().any(|screen| !screen.1.is_empty())));
    }
}

#[test]
fn the_first_five_chapters_end_in_a_win_within_thirty_taps() {
    for edition in EDITIONS {
        let battle = screens(edition).into_iter().take_while(|screen| screen.0.at.chapter < 5).collect_vec();
        assert!(battle.len() <= 30, "{}", battle.len());
        assert!(battle.last().unwrap().0.story.iter().any(|line| line.text == "Ann holds two terrains."));
    }
}

#[test]
fn no_word_of_the_game_comes_before_the_screen_that_explains_it() {
    let explained = [
        ("unit", "called a unit"),
        ("army", "are an army"),
        ("id", "is a unit's ID"),
        ("terrain", "the terrain, by one face"),
        ("melee", "a sword is melee"),
        ("missile", "a bow is missiles"),
        ("capture", "face 8 captures it"),
        ("saves", "the shields"),
        ("casualties", "my casualties"),
        ("march", "That was one march"),
        ("holder", "gives its holder"),
        ("tower", "this one is a Tower"),
        ("spell", "spend it on spells"),
        ("dua", "dead unit area"),
        ("promote", "swap it for a dead one"),
        ("reserve", "by way of your reserve"),
        ("retreat", "To retreat is"),
        ("recruit", "it can recruit"),
        ("bua", "buried unit area"),
        ("sai", "special action icons"),
        ("smite", "Smite deals"),
        ("cantrip", "Cantrip, an SAI that"),
        ("charge", "If Charge comes up"),
        ("dragon", "you have a dragon"),
        ("pool", "off the board in your pool"),
    ];
    for edition in EDITIONS {
        let screens = screens(edition);
        let in_order = screens.iter().flat_map(|(lesson, mistakes)| [lesson].into_iter().chain(mistakes)).collect_vec();
        for (word, explanation) in explained {
            let uses = |lesson: &Lesson| {
                let labels = lesson.choices.iter().flat_map(Menu::entries).map(|item| &item.label);
                // A line of dice is shown as pictures.
                let told = lesson.story.iter().filter(|line| line.spans.is_empty());
                let said = told.map(|line| &line.text).chain(labels).join(" ") + " " + lesson.text;
                text::words(&said).iter().any(|used| used == word || used.strip_suffix('s') == Some(word))
            };
            let first = in_order.iter().find(|lesson| uses(lesson)).unwrap();
            assert!(first.text.contains(explanation), "“{word}” first comes with: {}", first.text);
        }
    }
}

#[test]
fn a_lesson_that_is_out_of_order_is_refused_with_its_line() {
    for (lines, failure) in [
        ("right: 5", "line 2: a question is `say:`"),
        ("say: So?\nwrong: 3\nright: 5", "line 4: a question is `say:`"),
        ("say: So?\nwrong: 3\nwhy: No.", "line 4: a `wrong:` line needs"),
        ("say: So?\nwrong: 3\nwhy: No.\nA: Melee", "line 5: a question is `say:`"),
        (&format!("say: So?\n{}", "wrong: 3\nwhy: No.\n".repeat(21)), "line 43: a scenario may have at most 20"),
    ] {
        let refusal = run(&format!("scenario: x\n{lines}")).unwrap_err();
        assert!(refusal.starts_with(failure), "{lines}: {refusal}");
    }
}

#[test]
fn the_small_games_forces_are_legal_and_have_one_sai_each() {
    for (list, edition) in learn::practice_forces().into_iter().cartesian_product(EDITIONS) {
        let roster = roster::read_text(list).unwrap();
        assert_eq!(roster::check(&roster, edition.into(), Some(PRACTICE_SIZE), 2), []);
        assert_eq!(roster.force.dice().iter().flat_map(|die| die.row().sais()).count(), 1);
    }
}

#[test]
fn a_share_of_results_says_how_many_dragons_it_slays() {
    let labels = screens(Edition::V4).into_iter().filter_map(|screen| screen.0.choices).flat_map(|menu| menu.buttons);
    let slaying = labels.filter_map(|item| Some(item.label.split_once("slays ")?.1.to_owned())).collect_vec();
    // There is one dragon, which takes 10 melee.
    assert_eq!(slaying, ["1", "none"]);
}

#[test]
fn the_damage_that_a_charge_brings_on_its_own_army_says_whose_it_is() {
    let mistakes = screens(Edition::Classic).into_iter().flat_map(|screen| screen.1);
    let told = mistakes.flat_map(|mistake| mistake.story).map(|line| line.text).collect_vec();
    assert!(told.iter().any(|line| line == "Charge: Ann's army at Home 2 takes 5 damage."), "{told:#?}");
}
