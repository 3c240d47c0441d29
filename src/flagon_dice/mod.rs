//! Flagon Dice, and how a table sees it. The first seat is the game master's.

mod actions;
pub mod adventure;
pub mod book;
mod commands;
pub mod creature;
pub mod fight;
pub mod grid;
mod keys;
pub mod overrides;
pub mod rolls;
mod tactics;
mod view;

use serde::{Deserialize, Serialize};

use crate::game::*;
use adventure::{Adventure, Event, GAME_MASTER};
use book::Book;
pub use commands::{free_roll, skill_called};
use creature::{Character, Creature};
use fight::{Choice, Encounter};
pub use view::character_sheet;

const UPGRADES: stored::Upgrades = [stored::UNCHANGED];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Without one, every seat gets a character, and a single fight starts at once.
    pub has_game_master: bool,
    pub book: Option<Book>,
}

pub struct FlagonDice;

fn character(kit: &str) -> Result<Character, Refusal> {
    text::from_toml(kit).map_err(|why| Refusal::new(format!("That character cannot be read: {why}.")))
}

impl Rules for FlagonDice {
    fn key(&self) -> &'static str {
        "flagon"
    }

    fn title(&self) -> &'static str {
        "Flagon Dice"
    }

    fn describe(&self, settings: &serde_json::Value) -> Result<String, Fault> {
        let description = if stored::settings::<Settings>(settings)?.has_game_master {
            "An adventure. Up to six players take a character with /flagon join. The game master calls for /flagon check, /flagon fight and /flagon rest."
        } else {
            "One fight, against enemies that the bot runs."
        };
        Ok(description.to_owned())
    }

    fn settings_from(&self, file: &str) -> Result<serde_json::Value, Refusal> {
        Ok(serde_json::json!(Settings { book: Some(Book::standard().with(file)?), has_game_master: false }))
    }

    fn seats_for_latecomers(&self) -> usize {
        7
    }

    fn check_kit(&self, _: &serde_json::Value, _: Seat, kit: &str) -> Result<(), Error> {
        character(kit)?;
        Ok(())
    }

    fn start(
        &self,
        settings: &serde_json::Value,
        kits: &[Option<String>],
        play: &mut Play<'_>,
    ) -> Result<Box<dyn Game>, Error> {
        let settings: Settings = stored::settings(settings)?;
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

    fn told(
        &mut self,
        play: &mut Play<'_>,
        work: impl FnOnce(&mut Self, &mut dyn Dice, &mut Vec<Event>) -> Result<(), Refusal>,
    ) -> Result<(), Error> {
        let mut events = Vec::new();
        work(self, play.dice, &mut events)?;
        view::tell(&events, play.story);
        Ok(())
    }
}

impl Game for Adventure {
    fn waiting_for(&self) -> Vec<Seat> {
        self.prompt().map(|prompt| prompt.seat).into_iter().collect()
    }

    fn question(&self, seat: Seat, _: &[String]) -> Option<Question> {
        self.worded(seat)
    }

    fn answer(&mut self, seat: Seat, picks: &[usize], play: &mut Play<'_>) -> Result<(), Error> {
        self.told(play, |adventure, dice, events| Adventure::answer(adventure, seat, picks, dice, events))
    }

    /// The character leaves the party. In a fight it is Downed, since the order of turns must keep its place.
    fn concede(&mut self, seat: Seat, play: &mut Play<'_>) -> Result<(), Error> {
        let hero = self.hero_of(seat).map_err(|_| {
            Refusal::new("You have no character to withdraw. The game master closes the adventure with /table.")
        })?;
        play.story.lines.push(Line::plain(format!("{} gives up.", self.creatures[hero].name)));
        match &self.fight {
            Some(_) => self.creatures[hero] = Creature { health: 0, ..self.creatures[hero].clone() },
            None => drop(self.creatures.remove(hero)),
        }
        self.told(play, |adventure, dice, events| {
            adventure.resume(dice, events);
            Ok(())
        })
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

    fn advise(&self, seat: Seat, level: Level, luck: &mut Stream) -> Option<Picks> {
        let prompt = self.prompt_for(seat)?;
        Some(if level == Level::Random { prompt.random(luck) } else { vec![tactics::pick(self, &prompt)] })
    }

    fn passive_answer(&self, seat: Seat) -> Option<Picks> {
        let prompt = self.prompt_for(seat)?;
        prompt
            .offers
            .iter()
            .position(|offer| matches!(offer.choice, Choice::Delegate | Choice::Back | Choice::EndTurn))
            .map(|pick| vec![pick])
    }

    fn reason(&self, _: Seat, _: &[usize]) -> String {
        "Take your Bonus Actions, heal whoever is badly hurt, and otherwise go for the nearest enemy.".to_owned()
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

    fn change_kit(&mut self, seat: Seat, kit: &str, play: &mut Play<'_>) -> Result<(), Error> {
        let player = seat.name(play.names).to_owned();
        self.told(play, |adventure, _, events| adventure.admit(seat, &player, &character(kit)?, events))
    }
}
