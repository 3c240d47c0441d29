//! Dungeon Dice Monsters, and how a table sees it.

mod ability;
mod attack_words;
pub mod field;
mod inspect;
mod keys;
mod monsters;
pub mod nudge;
pub mod offers;
mod opponent;
mod picture;
pub mod piece;
mod placing;
mod question;
mod recap;
pub mod rules;
pub mod set;
mod story;
mod trios;
mod turn;
mod typed;
mod view;

use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::game::{
    Error, Fault, Finish, Game, Inspectable, Inspection, Level, Line, Loaded, Outcome, Picks, Picture, Play, Question,
    Refusal, RulePage, Rules, Seat, Sheet, Sort, Stream, TypedMove, stored,
};
use field::{DuelField, rival};
pub use inspect::ability_lines;
use offers::DuelChoice;
pub use picture::drawn_dice;
use piece::Reaction;
use recap::DuelGlance;
use rules::{Duel, DuelStep};
use set::Set;
pub use view::die_sheet;

const UPGRADES: stored::Upgrades = [stored::UNCHANGED];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DuelSettings {
    pub obstacles: bool,
    /// A box of the host's own.
    pub set: Option<Set>,
}

impl DuelSettings {
    pub fn of(stored: &serde_json::Value) -> Result<Self, Fault> {
        stored::settings(stored)
    }

    pub fn set(&self) -> &Set {
        self.set.as_ref().unwrap_or(Set::standard())
    }
}

pub struct DungeonDice;

impl Rules for DungeonDice {
    fn key(&self) -> &'static str {
        "dungeon"
    }

    fn title(&self) -> &'static str {
        "Dungeon Dice Monsters"
    }

    fn describe(&self, settings: &serde_json::Value) -> Result<String, Fault> {
        let settings = DuelSettings::of(settings)?;
        let set = if settings.set.is_some() { "the host's own" } else { "the standard" };
        let field = if settings.obstacles { "with obstacles" } else { "open" };
        Ok(format!(
            "Two players, {set} box of dice, and the field {field}. Hit the enemy Die Master three times to win."
        ))
    }

    fn settings_from(&self, file: &str) -> Result<serde_json::Value, Refusal> {
        Ok(serde_json::json!(DuelSettings { set: Some(Set::read(file)?), ..DuelSettings::default() }))
    }

    fn check_kit(&self, settings: &serde_json::Value, _: Seat, kit: &str) -> Result<(), Error> {
        DuelSettings::of(settings)?.set().pool(kit)?;
        Ok(())
    }

    fn start(
        &self,
        settings: &serde_json::Value,
        kits: &[Option<String>],
        play: &mut Play<'_>,
    ) -> Result<Box<dyn Game>, Error> {
        let settings = DuelSettings::of(settings)?;
        let set = settings.set();
        let pool = |seat: usize| match kits.get(seat) {
            Some(Some(kit)) => set.stored_pool(kit),
            _ => set.stored_pool(&set.starters[seat % set.starters.len()].dice),
        };
        let field = if settings.obstacles { DuelField::with_obstacles() } else { DuelField::default() };
        let mut events = Vec::new();
        let duel = Duel::new([pool(0)?, pool(1)?], field, play.dice, &mut events);
        story::tell(&events, play.names, play.story);
        Ok(Box::new(duel))
    }

    fn load(&self, saved: &str) -> Result<Loaded, Fault> {
        Ok(Loaded { game: Box::new(stored::read::<Duel>(saved, &UPGRADES)?), asked_anew: Vec::new() })
    }

    fn draws_whole_board(&self) -> bool {
        true
    }

    fn pages(&self) -> &'static [RulePage] {
        static PAGES: LazyLock<Vec<RulePage>> =
            LazyLock::new(|| RulePage::read_all(include_str!("../../data/dungeon-rules.toml")));
        &PAGES
    }

    fn lesson(&self, sort: Sort) -> Option<&'static str> {
        Some(match sort {
            Sort::Dice => {
                "Two summon crests of one level let you summon. Other crests are saved, to pay for moving, attacking and guarding."
            }
            Sort::Site => {
                "A summoned die unfolds into six squares of dungeon. Monsters walk only on dungeon, so build toward the enemy."
            }
            Sort::Command => "A step costs one movement crest, and an attack on a neighbour one attack crest.",
            Sort::Reply => "Guarding costs one defence crest, and takes your DEF off the attack.",
            _ => return None,
        })
    }
}

impl Game for Duel {
    fn waiting_for(&self) -> Vec<Seat> {
        self.asked().into_iter().collect()
    }

    fn question(&self, seat: Seat, _: &[String]) -> Option<Question> {
        self.worded(seat)
    }

    fn answer(&mut self, seat: Seat, picks: &[usize], play: &mut Play<'_>) -> Result<(), Error> {
        let mut events = Vec::new();
        Duel::answer(self, seat, picks, play.dice, &mut events)?;
        story::tell(&events, play.names, play.story);
        if self.outcome.is_some() {
            story::sum_up(self, play.names, play.story);
        }
        Ok(())
    }

    fn offers_meant(&self, seat: Seat, typed: TypedMove<'_>) -> Result<Option<Picks>, Refusal> {
        self.read_move(seat, typed)
    }

    fn concede(&mut self, seat: Seat, play: &mut Play<'_>) -> Result<(), Error> {
        self.outcome.get_or_insert(Outcome::Won(rival(seat)));
        play.story.say(Line::plain(format!("{} concedes.", seat.name(play.names))));
        story::sum_up(self, play.names, play.story);
        Ok(())
    }

    fn has_begun(&self) -> bool {
        true
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn how_it_ended(&self) -> Finish {
        if self.sides.iter().any(|side| side.life == 0) {
            Finish::Elimination
        } else if self.pieces.last().is_some_and(|newest| self.completes_the_set(newest)) {
            Finish::CompleteSet
        } else {
            Finish::TurnCap
        }
    }

    fn board(&self, names: &[String]) -> Sheet {
        self.sheet(names)
    }

    fn picture(&self, names: &[String]) -> Option<Picture> {
        Some(self.drawn(names))
    }

    fn subjects(&self, viewer: Option<Seat>, names: &[String]) -> Vec<Inspectable> {
        self.inspectables(viewer, names)
    }

    fn inspect(&self, key: &str, viewer: Option<Seat>, names: &[String]) -> Option<Inspection> {
        self.inspection(key, viewer, names)
    }

    fn glance(&self) -> Option<serde_json::Value> {
        serde_json::to_value(self.glanced()).ok()
    }

    fn recap(&self, seat: Seat, since: &serde_json::Value, names: &[String]) -> Vec<String> {
        DuelGlance::deserialize(since).map(|then| self.changes_since(seat, &then, names)).unwrap_or_default()
    }

    fn whose_turn(&self) -> Option<Seat> {
        Some(self.active)
    }

    fn advise(&self, seat: Seat, level: Level, luck: &mut Stream) -> Option<Picks> {
        opponent::answer(self, &self.prompt_for(seat)?, level, luck)
    }

    fn passive_answer(&self, seat: Seat) -> Option<Picks> {
        let prompt = self.prompt_for(seat)?;
        let declines = |choice: DuelChoice| match choice {
            DuelChoice::Back => !matches!(self.step(), DuelStep::PreviewNet(..)),
            _ => matches!(choice, DuelChoice::EndTurn | DuelChoice::React(Reaction::None)),
        };
        Some(match prompt.offers.iter().position(|offer| declines(offer.choice)) {
            Some(pick) => vec![pick],
            None => prompt.least(),
        })
    }

    fn reason(&self, seat: Seat, picks: &[usize]) -> String {
        let offers = self.prompt_for(seat).map(|prompt| prompt.offers).unwrap_or_default();
        let choices = picks.iter().filter_map(|&pick| offers.get(pick)).map(|offer| offer.choice).collect_vec();
        opponent::reason(self, seat, &choices).unwrap_or_default().trim_end().to_owned()
    }

    fn preview(&self, picks: &[usize], names: &[String]) -> Option<Picture> {
        let choice = self.prompt()?.offers.get(*picks.first()?)?.choice;
        let (&DuelStep::ChooseSite(die), DuelChoice::Lay(net)) = (self.step(), choice) else { return None };
        Some(Self { steps: [DuelStep::PreviewNet(die, net)], ..self.clone() }.drawn(names))
    }

    fn save(&self) -> Result<String, Fault> {
        stored::write(self)
    }

    fn is_stuck(&self) -> bool {
        self.outcome.is_none() && self.prompt().is_none_or(|prompt| prompt.offers.is_empty())
    }
}
