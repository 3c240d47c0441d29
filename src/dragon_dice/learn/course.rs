//! The guided battle. Each screen is a pause of a scenario in `data/course.txt`, which is played afresh up to there.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::exhibit::Exhibit;
use super::{LEARNER, choices, names};
use crate::dragon_dice::Edition;
use crate::dragon_dice::names::find_die;
use crate::dragon_dice::rules::Event;
use crate::dragon_dice::scenario::{self, Branch, Midway, Pause, Scenario, Speech};
use crate::dragon_dice::view::Words;
use crate::game::menu::Menu;
use crate::game::{Beat, Fault, Line, Story, text};

/// The picture of the learner's last roll. The story waits for a later screen, since it would tell the total.
const SHOW_ROLL: &str = "roll";

static SCENARIOS: LazyLock<Vec<Scenario>> = LazyLock::new(|| {
    scenario::parse(include_str!("../../../data/course.txt"))
        .unwrap_or_else(|fault| panic!("the built-in course is broken: {fault}"))
});

/// A screen of the course. Both count from 0. It is stored, and buttons carry it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bookmark {
    pub chapter: u8,
    pub screen: u8,
}

/// One screen.
#[derive(Debug)]
pub struct Lesson {
    pub at: Bookmark,
    pub title: &'static str,
    /// What has happened since the screen before, as a game tells it.
    pub story: Vec<Line>,
    pub text: &'static str,
    /// The text for where there is no picture to point at.
    pub in_words: &'static str,
    pub exhibit: Exhibit,
    /// With none, there is only the way on.
    pub choices: Option<Menu>,
}

impl Lesson {
    pub fn place(&self) -> String {
        format!("Chapter {} of {} · The dice are scripted", self.at.chapter + 1, chapters().len())
    }
}

pub enum Chosen {
    Rightly,
    /// What came of it, and why.
    Wrongly(Box<Lesson>),
}

#[derive(Clone, Copy)]
struct CoursePage {
    at: Bookmark,
    title: &'static str,
    scenario: &'static Scenario,
    pause: &'static Pause,
    /// Those of its scenario that come before it.
    earlier: &'static [Pause],
}

fn pages() -> Vec<CoursePage> {
    let mut pages: Vec<CoursePage> = Vec::new();
    for scenario in SCENARIOS.iter() {
        for (number, pause) in scenario.pauses().iter().enumerate() {
            let (at, title) = match (pages.last(), &pause.chapter) {
                (Some(last), Some(title)) => (Bookmark::start_of(last.at.chapter + 1), title.as_str()),
                (Some(last), None) => (Bookmark { screen: last.at.screen + 1, ..last.at }, last.title),
                (None, title) => (Bookmark::default(), title.as_deref().unwrap_or(&scenario.title)),
            };
            pages.push(CoursePage { at, title, scenario, pause, earlier: &scenario.pauses()[..number] });
        }
    }
    pages
}

/// Their titles.
pub fn chapters() -> Vec<&'static str> {
    pages().into_iter().filter(|page| page.at.screen == 0).map(|page| page.title).collect()
}

impl Bookmark {
    pub fn start_of(chapter: u8) -> Self {
        Self { chapter, screen: 0 }
    }

    /// After the last screen comes the start of a chapter that there is not.
    pub fn next(self) -> Self {
        let later = pages().into_iter().map(|page| page.at).find(|&at| at > self);
        later.unwrap_or(Self::start_of(chapters().len() as u8))
    }

    pub fn is_the_end(self) -> bool {
        self.page().is_none()
    }

    /// One from a longer course goes to the next screen that there is.
    fn page(self) -> Option<CoursePage> {
        pages().into_iter().find(|page| page.at >= self)
    }
}

/// None at the end of the course.
pub fn lesson_at(at: Bookmark, edition: Edition, learner: &str) -> Result<Option<Lesson>, Fault> {
    let Some(page) = at.page() else { return Ok(None) };
    let now = page.play(page.pause, None, edition)?;
    let told = match page.earlier.iter().rfind(|pause| !holds_the_story_back(&pause.speech)) {
        Some(pause) => page.play(pause, None, edition)?.events.len(),
        None => 0,
    };
    let choices = choices::menu(&now.state, &page.pause.branches, &names(learner))?;
    Ok(Some(Lesson { choices, ..page.lesson(&page.pause.speech, &now, told, learner)? }))
}

/// `code` is that of one of the lesson's choices. None if it has no such choice.
pub fn choose(at: Bookmark, code: &str, edition: Edition, learner: &str) -> Result<Option<Chosen>, Fault> {
    let Some(page) = at.page().filter(|page| page.at == at) else { return Ok(None) };
    let Some(branch) = choices::coded(&page.pause.branches, code) else { return Ok(None) };
    let Some(why) = &branch.why else { return Ok(Some(Chosen::Rightly)) };
    let told = page.play(page.pause, None, edition)?.events.len();
    let lesson = page.lesson(why, &page.play(page.pause, Some(branch), edition)?, told, learner)?;
    Ok(Some(Chosen::Wrongly(Box::new(lesson))))
}

fn holds_the_story_back(speech: &Speech) -> bool {
    speech.show.as_deref() == Some(SHOW_ROLL)
}

impl CoursePage {
    fn play(&self, pause: &Pause, mistake: Option<&Branch>, edition: Edition) -> Result<Midway, Fault> {
        self.scenario.play_to(pause, mistake, edition).map_err(|why| Fault::new(format!("the course, {why}")))
    }

    /// The first `told` events have been on earlier screens.
    fn lesson(&self, speech: &'static Speech, now: &Midway, told: usize, learner: &str) -> Result<Lesson, Fault> {
        let (names, mut story) = (names(learner), Story::default());
        let words = Words { board: &now.state.board, names: &names };
        if !holds_the_story_back(speech) {
            words.tell(now.events.get(told..).unwrap_or_default(), &mut story);
        }
        let exhibit = match speech.show.as_deref() {
            None => Some(Exhibit::of_board(words)),
            Some(SHOW_ROLL) => last_roll(words, &now.events),
            Some(list) => faces_of(list),
        };
        Ok(Lesson {
            at: self.at,
            title: self.title,
            story: Beat::lines(&story.in_short()),
            text: &speech.text,
            in_words: speech.in_words.as_ref().unwrap_or(&speech.text),
            exhibit: exhibit.ok_or_else(|| Fault::new(format!("the course cannot show {:?}", speech.show)))?,
            choices: None,
        })
    }
}

fn last_roll(words: Words<'_>, events: &[Event]) -> Option<Exhibit> {
    let rolled = events.iter().rfind(|event| matches!(event, Event::Rolled { army, .. } if army.seat == LEARNER))?;
    let mut story = Story::default();
    words.tell(std::slice::from_ref(rolled), &mut story);
    story.rolls.pop().map(Exhibit::of_roll)
}

fn faces_of(list: &str) -> Option<Exhibit> {
    let mut dice = Vec::new();
    for (count, name) in text::split_list(list).into_iter().map(text::count_and_name) {
        dice.extend(vec![find_die(&name).ok()?; count]);
    }
    Some(Exhibit::of_faces(dice))
}
