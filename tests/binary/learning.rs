//! `/learn`: the course, the small game that follows it, and the puzzles.

use std::io::Write;
use std::process::{Command, Stdio};

use itertools::Itertools;

use crate::loopback::{Discord, Posted};

const DIRECT: u64 = 7001;

fn choices(screen: &Posted) -> Vec<String> {
    screen.choices().into_iter().map(|choice| choice.0).filter(|label| label != "Chapters").collect()
}

impl Discord {
    /// Tries every choice of the screen, and ends with the right one.
    fn try_each_choice(&self, user: u64) -> usize {
        let (screen, mut right) = (self.last(), None);
        for label in choices(&screen) {
            if self.press_on(user, &screen, &label).contains('❌') {
                self.press(user, "Try again");
                assert_eq!(self.last().text(), screen.text());
            } else {
                assert_eq!(right.replace(label), None);
            }
        }
        self.press_on(user, &screen, &right.unwrap());
        choices(&screen).len()
    }

    /// Answers the puzzle on the screen. It finds the right answer by way of another user, whose answers do not count.
    fn answer_puzzle(&self, user: u64, rightly: bool) -> String {
        let puzzle = self.last();
        let labels = choices(&puzzle).into_iter().filter(|label| label != "Other puzzles");
        let (right, wrong): (Vec<_>, Vec<_>) =
            labels.partition(|label| self.press_on(8, &puzzle, label).contains('✅'));
        assert_eq!(right.len(), 1);
        self.press_on(user, &puzzle, if rightly { &right[0] } else { &wrong[0] })
    }
}

#[test]
fn the_course_is_one_private_message_that_ends_in_a_game_even_in_a_direct_message() {
    let mut discord = Discord::new();
    // All that Discord lists for a direct message: embeds, files and mentions.
    (discord.channel, discord.permissions) = (DIRECT, 1 << 14 | 1 << 15 | 1 << 17);
    assert!(discord.slash(1, "/learn").contains("The dice are scripted"));
    let mut tried = 0;
    while !discord.last().offers("Play a small game") {
        assert_eq!((discord.last().id, discord.last().only_for, discord.last().files.len()), (1, Some(1), 1));
        tried += discord.try_each_choice(1);
    }
    let course = include_str!("../../data/course.txt");
    assert_eq!(tried, course.matches("\nsay:").count() + course.matches("\nwrong:").count());
    assert_eq!(discord.ask_database::<i64>("SELECT count(*) FROM tables"), 0);

    discord.press(1, "Play a small game");
    discord.slash(1, "/table pictures:only on request");
    assert!(discord.slash(1, "/games").contains("channels/@me/7001"));
    discord.play_out(Discord::move_by_button, |_| false);
    discord.press(1, "Rematch");
    let game = discord.saved_game();
    assert!(game.contains("dwarves/warlord") && game.contains("amazons/war-chief"), "{game}");

    discord.channel = DIRECT + 1;
    assert!(!discord.slash(2, "/table action:list").contains("7001"));
}

#[test]
fn a_place_in_the_course_outlives_a_restart_and_goes_with_its_players_data() {
    let mut discord = Discord::new();
    discord.slash(1, "/learn");
    discord.press(1, "Chapters");
    discord.press(1, "6. Magic");
    let left_at = discord.press(1, "");
    discord.restart();
    discord.channel = DIRECT;
    assert_eq!(discord.slash(1, "/learn"), left_at);
    assert!(discord.slash(2, "/learn").contains("Chapter 1 of 9"));

    discord.slash(1, "/mydata");
    assert!(String::from_utf8_lossy(&discord.last().files[0]).contains("bookmark"));
    discord.press(1, "Delete it all");
    discord.press(1, "Yes, delete it all");
    assert!(discord.slash(1, "/learn").contains("Chapter 1 of 9"));
}

#[test]
fn help_and_only_the_first_setup_offer_the_course() {
    let mut discord = Discord::new();
    discord.slash(2, "/help");
    assert!(discord.press(2, "Learn to play").contains("Chapter 1 of 9"));
    for (user, is_offered) in [(1, true), (1, false), (2, false)] {
        discord.channel += 1;
        assert_eq!(discord.slash(user, "/setup").contains("New to Dragon Dice?"), is_offered);
        assert_eq!(discord.latest(|message| message.offers("Learn to play")).is_some(), is_offered);
    }
    // The channel's own table stays as it is.
    discord.slash(3, "/learn");
    discord.press(3, "Chapters");
    assert!(discord.press(3, "Play a small game").contains("in its own thread"));
}

#[test]
fn puzzles_get_harder_with_right_answers_and_each_counts_once() {
    let discord = Discord::new();
    discord.slash(1, "/learn");
    discord.press(1, "Chapters");
    for kind in ["Pick the casualties", "Buy the best spells", "Find the best march"] {
        discord.press(1, if discord.last().offers("Puzzles") { "Puzzles" } else { "Other puzzles" });
        assert!(discord.press(1, kind).contains("Level 1 of 5"));
    }
    discord.press(1, "Other puzzles");
    discord.press(1, "Count this roll");
    let mut levels = Vec::new();
    for rightly in [true, true, true, true, false] {
        let puzzle = discord.last();
        assert!(discord.answer_puzzle(1, rightly).contains("Icons and IDs"));
        assert!(discord.press_on(1, &puzzle, "").contains("Only the first answer"));
        let next = discord.press(1, "Next puzzle");
        levels.extend((1..=5).filter(|level| next.contains(&format!("Level {level} of 5"))));
    }
    assert_eq!(levels, [1, 2, 2, 3, 2]);
    assert!(discord.press(1, "Other puzzles").contains("Count this roll: level 2, 4 right of 5"));
}

#[test]
fn the_terminal_has_the_chapters_and_the_small_game() {
    let typed = [
        "",
        "",
        "roll",
        "8",
        "",
        "5",
        "",
        "",
        "sideways",
        "up",
        "chapter 9",
        "1",
        "home 2",
        "",
        "slays 1 10",
        "1",
        "",
        "",
        "",
        "1",
        "quit",
    ];
    let mut command = Command::new(env!("CARGO_BIN_EXE_dragon-dice-bot"));
    let command = command.args(["play", "--learn", "--rules", "v4"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    writeln!(child.stdin.take().unwrap(), "{}", typed.iter().join("\n")).unwrap();
    let output = child.wait_with_output().unwrap();
    let mut said = std::str::from_utf8(&output.stdout).unwrap();
    for words in [
        "The dice are scripted",
        "Sergeant: 2 ID",
        "the two Footmen missed",
        "That is not one choice",
        "Frontier: Coastland Tower, face 7",
        "The Ivory Drake is slain",
        "2 players, 15 health, v4",
    ] {
        said = said.split_once(words).unwrap_or_else(|| panic!("no “{words}” in {said}")).1;
    }
    assert!(output.status.success());
}
