//! Dragon Dice as a table sees it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::roster::{self, Force};
use super::rules::{About, Board, Entry, Event, Place, State, passive_answer};
use super::view::Words;
use super::{RuleSet, lessons, opponent, orders, scenario};
use crate::game::*;

const MAX_CORRECTION_CHARS: usize = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub rules: RuleSet,
    /// One for each seat.
    pub sizes: Vec<u16>,
}

impl Settings {
    pub fn of(stored: &serde_json::Value) -> Result<Self, Fault> {
        stored::settings(stored)
    }

    pub fn size(&self, seat: Seat) -> u16 {
        self.sizes.get(seat.index()).copied().unwrap_or(0)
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
        let Settings { rules, sizes } = Settings::of(settings)?;
        let shown = if sizes.iter().all_equal() { sizes.iter().take(1).join("") } else { sizes.iter().join(" v ") };
        Ok(format!("{} players, {shown} health, {rules}.", sizes.len()))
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
        let forces: Vec<Option<Force>> = Seat::first(kits.len()).zip(kits).map(force).collect::<Result<_, _>>()?;
        let seats = settings
            .sizes
            .iter()
            .zip(&forces)
            .map(|(&size, force)| (size, force.as_ref().map_or(Entry::Nothing, Entry::Force)));
        Ok(Box::new(State::new(settings.rules, &seats.collect_vec(), play.dice, None)?))
    }

    fn load(&self, saved: &str) -> Result<Loaded, Fault> {
        let (state, asked_anew) = State::load(saved)?;
        Ok(Loaded { game: Box::new(state), asked_anew })
    }

    fn lesson(&self, sort: Sort) -> Option<&'static str> {
        lessons::lesson(sort)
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

    fn outcome(&self) -> Option<Outcome> {
        self.board.outcome
    }

    fn board(&self, names: &[String]) -> Sheet {
        Words { board: &self.board, names }.position(self.is_mustering())
    }

    fn picture(&self, names: &[String]) -> Option<Picture> {
        (self.board.turn > 0).then(|| Words { board: &self.board, names }.picture())
    }

    fn advise(&self, seat: Seat, level: Level, luck: &mut Stream) -> Option<Picks> {
        // Shuffling its armies about at random would only keep the others waiting.
        let is_splitting = matches!(self.prompt(seat)?.topic.about, About::Armies);
        opponent::choose(self, seat, if is_splitting { Level::Easy } else { level }, opponent::FULL_BUDGET, luck)
    }

    fn reason(&self, seat: Seat, picks: &[usize]) -> String {
        self.prompt(seat).map(|ask| opponent::reason(self, ask, picks)).unwrap_or_default()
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
        self.prompt(seat).map_or(Ordered::Ask, |ask| orders::follow(self, ask, orders))
    }

    fn passive_answer(&self, seat: Seat) -> Option<Picks> {
        let ask = self.prompt(seat)?;
        Some(if matches!(ask.topic.about, About::Casualties { .. }) {
            orders::smallest_first(&self.board, ask)
        } else {
            passive_answer(ask)
        })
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
            correct(&mut board, line).map_err(|why| {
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

/// Turns a terrain, adds an effect, or moves dice. It never makes or destroys a die.
fn correct(board: &mut Board, line: &str) -> Result<(), Refusal> {
    let (key, value) = line.split_once(':').ok_or_else(|| Refusal::new("a change needs a colon."))?;
    let Some((from, to)) = key.split_once(" to ") else {
        let dice = |board: &Board| (board.pieces.len(), board.dragons.len(), board.minors.len());
        let before = dice(board);
        scenario::amend(board, key, value.trim())?;
        return if dice(board) == before { Ok(()) } else { Err(Refusal::new("dice can be moved, but not added.")) };
    };
    let (from, to) = (scenario::army_at(board, from)?, scenario::army_at(board, to)?);
    for (count, name) in text::split_list(value).into_iter().map(text::count_and_name) {
        let die = super::names::find_die(&name)?;
        let pieces = board.members(from).filter(|&piece| board[piece].die == die).take(count).collect_vec();
        let is_kin = die.is(super::catalog::Species::Dragonkin);
        let belongs = match to.place {
            Place::Pool => is_kin,
            Place::Dead => !is_kin && !die.is_item(),
            Place::Reserve => !is_kin,
            _ => true,
        };
        if pieces.len() < count || from.seat != to.seat || !belongs {
            return Err(Refusal::new(format!("{count} {die} cannot be moved that way.")));
        }
        board
            .effects
            .retain(|effect| !matches!(effect.on, super::rules::Subject::Unit(unit) if pieces.contains(&unit)));
        board
            .dragons
            .iter_mut()
            .for_each(|dragon| dragon.held = dragon.held.filter(|(holder, _)| !pieces.contains(holder)));
        pieces.into_iter().for_each(|piece| board[piece].place = to.place);
    }
    Ok(())
}
