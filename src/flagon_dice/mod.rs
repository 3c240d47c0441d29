//! Flagon Dice, and how a table sees it. The first seat is the game master's.

pub mod ability;
mod actions;
pub mod adventure;
pub mod book;
pub mod checks;
mod closing_in;
mod coinciding;
mod commands;
pub mod creature;
pub mod encounter;
pub mod event;
pub mod fight;
pub mod forecast;
pub mod grid;
mod hints;
pub mod homebrew;
mod inspect;
mod keys;
pub mod maps;
mod objections;
mod offers;
pub mod overrides;
mod picture;
mod question;
mod recap;
pub mod rolls;
mod story;
mod tactics;
mod turns;
mod view;

use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::game::{
    Dice, Encounter, Error, Fault, Game, GameCommand, Inspectable, Inspection, Level, Line, Loaded, Outcome, Picks,
    Picture, Play, Question, Refusal, RulePage, Rules, Seat, Sheet, Stream, TypedMove, stored, text,
};
use adventure::{Adventure, GAME_MASTER, MOST_SEATS, NOT_WAITING};
use book::Book;
pub use commands::{free_roll, skill_called};
use creature::Character;
use event::AdventureEvent;
use fight::FightChoice;
pub use picture::drawn_map;
use recap::AdventureGlance;
pub use view::{character_sheet, cost, describe, effects, skills_of, vitals};

const UPGRADES: stored::Upgrades = [stored::UNCHANGED];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct AdventureSettings {
    /// Without one, every seat gets a character, and a single fight starts at once.
    pub has_game_master: bool,
    pub book: Option<Book>,
}

pub struct FlagonDice;

impl Rules for FlagonDice {
    fn key(&self) -> &'static str {
        "flagon"
    }

    fn title(&self) -> &'static str {
        "Flagon Dice"
    }

    fn describe(&self, settings: &serde_json::Value) -> Result<String, Fault> {
        let description = if stored::settings::<AdventureSettings>(settings)?.has_game_master {
            "An adventure for up to six players. The game master tells the story, and I keep the sheets, roll the dice and referee the fights."
        } else {
            "One fight, against enemies that the bot runs."
        };
        Ok(description.to_owned())
    }

    fn settings_from(&self, file: &str) -> Result<serde_json::Value, Refusal> {
        Ok(serde_json::json!(AdventureSettings { book: Some(Book::standard().with(file)?), has_game_master: false }))
    }

    fn draws_whole_board(&self) -> bool {
        true
    }

    fn pages(&self) -> &'static [RulePage] {
        static PAGES: LazyLock<Vec<RulePage>> =
            LazyLock::new(|| RulePage::read_all(include_str!("../../data/flagon-rules.toml")));
        &PAGES
    }

    fn has_game_master(&self) -> bool {
        true
    }

    fn seats_for_latecomers(&self) -> usize {
        MOST_SEATS
    }

    fn check_kit(&self, _: &serde_json::Value, _: Seat, kit: &str) -> Result<(), Error> {
        Character::read(kit)?;
        Ok(())
    }

    fn start(
        &self,
        settings: &serde_json::Value,
        kits: &[Option<String>],
        play: &mut Play<'_>,
    ) -> Result<Box<dyn Game>, Error> {
        let settings: AdventureSettings = stored::settings(settings)?;
        let mut adventure = Adventure::new(settings.book);
        for (seat, kit) in Seat::first(kits.len()).zip(kits).skip(settings.has_game_master.into()) {
            adventure.change_kit(seat, kit.as_deref().unwrap_or_default(), play)?;
        }
        if !settings.has_game_master {
            adventure
                .told(play, |adventure, dice, events| adventure.begin_fight(&Encounter::default(), dice, events))?;
        }
        Ok(Box::new(adventure))
    }

    fn load(&self, saved: &str) -> Result<Loaded, Fault> {
        Ok(Loaded { game: Box::new(Adventure::load(saved)?), asked_anew: Vec::new() })
    }
}

impl Adventure {
    pub fn load(saved: &str) -> Result<Self, Fault> {
        stored::read(saved, &UPGRADES)
    }

    /// Does the work, and adds what happened to the story.
    fn told<E: Into<Error>>(
        &mut self,
        play: &mut Play<'_>,
        work: impl FnOnce(&mut Self, &mut dyn Dice, &mut Vec<AdventureEvent>) -> Result<(), E>,
    ) -> Result<(), Error> {
        let mut events = Vec::new();
        work(self, play.dice, &mut events).map_err(Into::into)?;
        self.settle_checks(&mut events);
        story::tell(&events, play.story);
        Ok(())
    }
}

impl Game for Adventure {
    fn waiting_for(&self) -> Vec<Seat> {
        if self.called.is_empty() {
            self.prompt().map(|prompt| prompt.seat).into_iter().collect()
        } else {
            self.called.iter().flat_map(|check| check.to_roll.clone()).unique().collect()
        }
    }

    fn question(&self, seat: Seat, _: &[String]) -> Option<Question> {
        self.check_question(seat).or_else(|| self.worded(seat))
    }

    fn answer(&mut self, seat: Seat, picks: &[usize], play: &mut Play<'_>) -> Result<(), Error> {
        let question = self.question(seat, play.names).ok_or_else(|| Refusal::new(NOT_WAITING))?;
        question.check(picks)?;
        let ways = self.ways_to_close_in();
        let first_way = question.offers.len().saturating_sub(ways.len());
        self.told(play, |adventure, dice, events| {
            if let Some(&check) = adventure.checks_for(seat).get(picks[0]) {
                adventure.roll_called_check(seat, check, dice, events);
                Ok(adventure.play_on(dice, events)?)
            } else if let Some(way) = picks[0].checked_sub(first_way) {
                adventure.close_in(ways[way], dice, events);
                Ok(adventure.play_on(dice, events)?)
            } else {
                Adventure::answer(adventure, seat, picks, dice, events)
            }
        })
    }

    fn offers_meant(&self, seat: Seat, typed: TypedMove<'_>) -> Result<Option<Picks>, Refusal> {
        self.read_move(seat, typed)
    }

    /// The character leaves the party. In a fight it is Downed, since the order of turns must keep its place.
    fn concede(&mut self, seat: Seat, play: &mut Play<'_>) -> Result<(), Error> {
        let hero = self.hero_of(seat).map_err(|_| {
            Refusal::new("You have no character to withdraw. The game master closes the adventure with /table.")
        })?;
        play.story.say(Line::plain(format!("{} gives up.", self.creatures[hero].name)));
        if self.fight.is_some() {
            self.creatures[hero].health = 0;
        } else {
            self.dismiss(hero);
        }
        self.told(play, Self::carry_on)
    }

    fn has_begun(&self) -> bool {
        true
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn is_in(&self, seat: Seat) -> bool {
        seat == GAME_MASTER || self.hero_of(seat).is_ok()
    }

    fn board(&self, _: &[String]) -> Sheet {
        self.sheet()
    }

    fn picture(&self, _: &[String]) -> Option<Picture> {
        self.drawn()
    }

    fn subjects(&self, viewer: Option<Seat>, _: &[String]) -> Vec<Inspectable> {
        self.inspectables(viewer)
    }

    fn inspect(&self, key: &str, _: Option<Seat>, _: &[String]) -> Option<Inspection> {
        self.inspection(key)
    }

    fn glance(&self) -> Option<serde_json::Value> {
        serde_json::to_value(self.glanced()).ok()
    }

    fn recap(&self, seat: Seat, since: &serde_json::Value, _: &[String]) -> Vec<String> {
        AdventureGlance::deserialize(since).map(|then| self.changes_since(seat, &then)).unwrap_or_default()
    }

    fn advise(&self, seat: Seat, level: Level, luck: &mut Stream) -> Option<Picks> {
        if !self.checks_for(seat).is_empty() {
            return Some(vec![0]);
        }
        let prompt = self.prompt_for(seat)?;
        Some(if level == Level::Random { prompt.random(luck) } else { vec![self.advice(&prompt)] })
    }

    fn passive_answer(&self, seat: Seat) -> Option<Picks> {
        if !self.checks_for(seat).is_empty() {
            return Some(vec![0]);
        }
        let prompt = self.prompt_for(seat)?;
        let is_passive = |choice| {
            matches!(choice, FightChoice::Delegate | FightChoice::Next(_) | FightChoice::Back | FightChoice::EndTurn)
        };
        let pick = prompt.offers.iter().position(|offer| is_passive(offer.choice))?;
        Some(vec![pick])
    }

    fn reason(&self, seat: Seat, picks: &[usize]) -> String {
        let check = picks.first().and_then(|&pick| Some(&self.called[*self.checks_for(seat).get(pick)?]));
        if let (Some(check), Ok(hero)) = (check, self.hero_of(seat)) {
            let chance = text::percent(self.creatures[hero].check_chance(check.skill, check.difficulty));
            let (name, skill, difficulty) = (&self.creatures[hero].name, check.skill, check.difficulty);
            return format!("{name} passes {skill} at difficulty {difficulty} {chance} of the time.");
        }
        let reason =
            self.prompt_for(seat).zip(picks.first()).and_then(|(prompt, &pick)| self.reason_for(&prompt, pick));
        reason.unwrap_or_default()
    }

    fn save(&self) -> Result<String, Fault> {
        stored::write(self)
    }

    /// Between fights an adventure rightly waits for nobody.
    fn is_stuck(&self) -> bool {
        self.fight.is_some() && self.prompt().is_none()
    }

    fn command(&mut self, seat: Seat, command: &GameCommand, play: &mut Play<'_>) -> Result<(), Error> {
        self.obey(seat, command, play)
    }

    fn rename_players(&mut self, rename: &dyn Fn(&str) -> String) -> bool {
        let mut has_changed = false;
        for at in 0..self.creatures.len() {
            let name = rename(&self.creatures[at].name);
            if self.creatures[at].is_hero() && name != self.creatures[at].name {
                self.creatures[at].name = self.unique_name(&name, Some(at));
                has_changed = true;
            }
        }
        has_changed
    }

    fn change_kit(&mut self, seat: Seat, kit: &str, play: &mut Play<'_>) -> Result<(), Error> {
        let (player, character) = (seat.name(play.names), Character::read(kit)?);
        self.told(play, |adventure, _, events| adventure.admit(seat, player, &character, events))
    }
}
