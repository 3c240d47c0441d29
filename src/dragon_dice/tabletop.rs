//! Dragon Dice as a table sees it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::roster::{self, Force, Squad};
use super::rules::{About, Entrant, Event, State, passive_answer};
use super::view::{Glance, Words, reasons};
use super::{RuleSet, Source, learn, opponent, orders, position, scenario};
use crate::game::{
    Dice, Error, Fault, Finish, Game, Inspectable, Inspection, Level, Line, Loaded, OrderKind, Ordered, Orders,
    Outcome, Picks, Picture, Play, Question, Refusal, Rules, Seat, Sheet, Sort, Stream, TypedEntry, stored, text,
};

const MAX_CORRECTION_CHARS: usize = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub rules: RuleSet,
    /// One for each seat.
    pub sizes: Vec<u16>,
    /// By seat, where they were dealt before the table opened.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub squads: Vec<Squad>,
}

impl Settings {
    pub fn of(stored: &serde_json::Value) -> Result<Self, Fault> {
        stored::settings(stored)
    }

    pub fn size(&self, seat: Seat) -> u16 {
        self.sizes.get(seat.index()).copied().unwrap_or(0)
    }

    /// Each seat's squad, if the format has them.
    fn deal(&self, play: &mut Play<'_>) -> Vec<Squad> {
        if !self.rules.format_row().is_dealt {
            return Vec::new();
        }
        let deal = |seat: Seat| {
            let squad = self.squads.get(seat.index()).cloned().unwrap_or_else(|| Squad::deal(play.dice));
            let (name, species) = (seat.name(play.names), squad.species().iter().join(""));
            play.story.lines.push(Line::plain(format!("{name} has a squad of {species}: {squad}.")));
            squad
        };
        Seat::first(self.sizes.len()).map(deal).collect()
    }

    fn force(&self, seat: Seat, kit: &str) -> Result<Force, Refusal> {
        let roster = roster::read_text(kit)?;
        match roster::verdict(&roster, self.rules, Some(self.size(seat)), self.sizes.len()) {
            (problems, _) if problems.is_empty() => Ok(roster.force),
            (problems, elsewhere) => {
                let problems = problems.into_iter().chain(elsewhere).join("\n");
                Err(Refusal::new(format!(
                    "That force cannot play here ({} health, {}):\n{problems}",
                    self.size(seat),
                    self.rules
                )))
            }
        }
    }
}

pub struct DragonDice;

impl Rules for DragonDice {
    fn key(&self) -> &'static str {
        "dragon"
    }

    fn title(&self) -> &'static str {
        "Dragon Dice"
    }

    fn describe(&self, settings: &serde_json::Value) -> Result<String, Fault> {
        let Settings { rules, sizes, .. } = Settings::of(settings)?;
        let shown = if sizes.iter().all_equal() { sizes.iter().take(1).join("") } else { sizes.iter().join(" v ") };
        let gist = rules.format.map(|format| format!(" {}", format.row().gist)).unwrap_or_default();
        Ok(format!("{} players, {shown} health, {rules}.{gist}", sizes.len()))
    }

    fn check_kit(&self, settings: &serde_json::Value, seat: Seat, kit: &str) -> Result<(), Error> {
        Settings::of(settings)?.force(seat, kit)?;
        Ok(())
    }

    fn start(
        &self,
        settings: &serde_json::Value,
        kits: &[Option<String>],
        play: &mut Play<'_>,
    ) -> Result<Box<dyn Game>, Error> {
        let settings = Settings::of(settings)?;
        let force =
            |(seat, kit): (Seat, &Option<String>)| kit.as_ref().map(|kit| settings.force(seat, kit)).transpose();
        let mut forces: Vec<Option<Force>> = Seat::first(kits.len()).zip(kits).map(force).collect::<Result<_, _>>()?;
        let squads = settings.deal(play);
        for (squad, force) in squads.iter().zip(&mut forces) {
            // A rematch brings the pick of an earlier deal.
            if force.as_ref().is_none_or(|force| squad.require_to_hold(force).is_err()) {
                *force = Some(squad.first_pick()?);
            }
        }
        let seats = settings
            .sizes
            .iter()
            .zip(&forces)
            .map(|(&size, force)| (size, force.as_ref().map_or(Entrant::Nothing, Entrant::Force)));
        let mut state = State::new(settings.rules, &seats.collect_vec(), play.dice, None)?;
        state.squads = squads;
        Ok(Box::new(state))
    }

    fn load(&self, saved: &str) -> Result<Loaded, Fault> {
        let (state, asked_anew) = State::load(saved)?;
        Ok(Loaded { game: Box::new(state), asked_anew })
    }

    fn lesson(&self, sort: Sort) -> Option<&'static str> {
        learn::lesson(sort)
    }

    fn explain(&self, term: &str) -> Option<(String, String)> {
        let source: Source = serde_json::from_str(term).ok()?;
        Some((source.to_string(), source.text()?.to_owned()))
    }

    fn has_review(&self) -> bool {
        true
    }

    fn draws_whole_board(&self) -> bool {
        true
    }

    fn order_kinds(&self) -> &'static [OrderKind] {
        &orders::KINDS
    }
}

impl State {
    fn told(
        &mut self,
        play: &mut Play<'_>,
        work: impl FnOnce(&mut Self, &mut dyn Dice, &mut Vec<Event>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut events = Vec::new();
        work(self, play.dice, &mut events)?;
        Words { board: &self.board, names: play.names }.tell(&events, play.story);
        Ok(())
    }
}

impl Game for State {
    fn waiting_for(&self) -> Vec<Seat> {
        self.prompts().iter().map(|ask| ask.seat).collect()
    }

    fn question(&self, seat: Seat, names: &[String]) -> Option<Question> {
        Some(Words { board: &self.board, names }.question(self, self.prompt(seat)?))
    }

    fn answer(&mut self, seat: Seat, picks: &[usize], play: &mut Play<'_>) -> Result<(), Error> {
        self.told(play, |state, dice, events| State::answer(state, seat, picks, dice, Some(events)))
    }

    fn concede(&mut self, seat: Seat, play: &mut Play<'_>) -> Result<(), Error> {
        self.told(play, |state, dice, events| State::concede(state, seat, dice, Some(events)))
    }

    fn has_begun(&self) -> bool {
        !self.is_mustering()
    }

    fn whose_turn(&self) -> Option<Seat> {
        Some(self.board.marcher)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.board.outcome
    }

    fn how_it_ended(&self) -> Finish {
        let survivors = self.board.seats().filter(|&seat| !self.board[seat].out).count();
        if survivors <= 1 {
            Finish::Elimination
        } else if self.board.seats().any(|seat| self.board.captures(seat) >= 2) {
            Finish::Captures
        } else {
            Finish::TurnCap
        }
    }

    fn judge(&mut self, play: &mut Play<'_>) -> Result<(), Error> {
        self.told(play, |state, dice, events| Ok(State::judge(state, dice, Some(events))?))
    }

    fn board(&self, names: &[String]) -> Sheet {
        let words = Words { board: &self.board, names };
        if self.is_mustering() { words.secret_position() } else { words.position() }
    }

    fn picture(&self, names: &[String]) -> Option<Picture> {
        self.has_begun().then(|| Words { board: &self.board, names }.picture())
    }

    fn subjects(&self, viewer: Option<Seat>, names: &[String]) -> Vec<Inspectable> {
        Words { board: &self.board, names }.subjects(self, viewer)
    }

    fn inspect(&self, key: &str, viewer: Option<Seat>, names: &[String]) -> Option<Inspection> {
        Words { board: &self.board, names }.inspect(self, key, viewer)
    }

    fn advise(&self, seat: Seat, level: Level, luck: &mut Stream) -> Option<Picks> {
        // Shuffling its armies about at random would only keep the others waiting.
        let (level, budget) = match level {
            Level::Random if self.prompt(seat)?.topic.about == About::Armies => (Level::Easy, 0),
            Level::Expert => (level, opponent::EXPERT_BUDGET),
            _ => (level, opponent::FULL_BUDGET),
        };
        opponent::choose(self, seat, level, budget, luck)
    }

    fn reason(&self, seat: Seat, picks: &[usize]) -> String {
        self.prompt(seat).map(|ask| reasons::reason(self, ask, picks)).unwrap_or_default()
    }

    fn read_entry(&self, typed: &str, names: &[String]) -> Result<TypedEntry, Refusal> {
        Words { board: &self.board, names }.read_casting(self, typed)
    }

    fn save(&self) -> Result<String, Fault> {
        State::save(self)
    }

    fn resume(&mut self, play: &mut Play<'_>) -> Result<(), Error> {
        self.told(play, |state, dice, events| Ok(State::resume(state, dice, Some(events))?))
    }

    fn is_in(&self, seat: Seat) -> bool {
        !self.board[seat].out
    }

    fn by_orders(&self, seat: Seat, orders: &Orders) -> Ordered {
        match self.prompt(seat) {
            Some(ask) => orders::follow(self, ask, orders),
            None => Ordered::Ask,
        }
    }

    fn passive_answer(&self, seat: Seat) -> Option<Picks> {
        let ask = self.prompt(seat)?;
        Some(if matches!(ask.topic.about, About::Casualties { .. }) {
            orders::smallest_first(&self.board, ask)
        } else {
            passive_answer(ask)
        })
    }

    fn glance(&self) -> Option<serde_json::Value> {
        serde_json::to_value(Glance::of(&self.board)).ok()
    }

    fn recap(&self, seat: Seat, since: &serde_json::Value, names: &[String]) -> Vec<String> {
        // A recap is a courtesy, and must not hold up a game.
        let Ok(then) = Glance::deserialize(since) else { return Vec::new() };
        Words { board: &self.board, names }.recap(seat, &then)
    }

    fn change_kit(&mut self, seat: Seat, kit: &str, play: &mut Play<'_>) -> Result<(), Error> {
        self.change_force(seat, &roster::read_text(kit)?.force, play.dice)
    }

    fn correct(&mut self, change: &str, play: &mut Play<'_>) -> Result<(), Error> {
        if change.chars().nth(MAX_CORRECTION_CHARS).is_some() {
            return Err(
                Refusal::new(format!("A correction may have at most {MAX_CORRECTION_CHARS} characters.")).into()
            );
        }
        let mut board = self.board.clone();
        for line in change.split(';').filter(|line| !line.trim().is_empty()) {
            position::correct(&mut board, line).map_err(|why| {
                let letters = ('A'..).zip(play.names).map(|(letter, name)| format!("{letter} is {name}")).join(", ");
                Refusal::new(format!(
                    "{}. Write changes such as “frontier: 5” or “A dead to A at frontier: 2 Thug”, where {letters}.",
                    text::capitalized(why.to_string().trim_end_matches('.'))
                ))
            })?;
        }
        self.told(play, |state, dice, events| State::correct(state, board, dice, Some(events)))
    }

    fn export(&self, names: &[String]) -> Result<String, Error> {
        scenario::export(self, names)
    }
}
