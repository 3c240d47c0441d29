//! How hard an encounter is for this party, by letting the bot play both sides of it many times.

use strum::Display;

use super::adventure::Adventure;
use super::event::{AdventureEvent, FightEnd};
use super::tactics;
use crate::game::{Encounter, Error, Refusal, Stream};

const FIGHTS: u32 = 100;
/// With fewer than this, the share that was won says too little.
const FEWEST_FIGHTS: u32 = 10;
/// A fight that lasts longer counts as not won.
const MOST_ROUNDS: u32 = 30;
/// For all the fights. An event or a choice costs the map's spaces times the creatures on it.
const MOST_WORK: usize = 30_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
pub enum Danger {
    Easy,
    Fair,
    Hard,
    Deadly,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FightForecast {
    pub fights: u32,
    pub wins: u32,
    /// The next two are sums over the fights.
    pub rounds: u32,
    /// Heroes who were Downed at the end.
    pub downed: u32,
}

impl FightForecast {
    pub fn danger(self) -> Danger {
        match 100 * self.wins / self.fights.max(1) {
            95.. if 4 * self.downed < self.fights => Danger::Easy,
            80.. => Danger::Fair,
            45.. => Danger::Hard,
            _ => Danger::Deadly,
        }
    }
}

impl Adventure {
    /// It rolls dice of its own, which are the same each time, and takes the party as it stands.
    pub fn forecast(&self, encounter: &Encounter) -> Result<FightForecast, Error> {
        let encounter = Encounter { bot_runs_enemies: Some(true), ..encounter.clone() };
        let party = Self { called: Vec::new(), ..self.clone() };
        let (mut forecast, mut work_left) = (FightForecast::default(), MOST_WORK);
        while forecast.fights < FIGHTS {
            let mut dice = Stream::seeded(0, forecast.fights.into());
            let Some((end, rounds, downed)) = party.clone().fight_it_out(&encounter, &mut dice, &mut work_left)? else {
                break;
            };
            forecast.fights += 1;
            forecast.wins += u32::from(end == FightEnd::Won);
            forecast.rounds += rounds;
            forecast.downed += downed;
        }
        if forecast.fights < FEWEST_FIGHTS {
            let why =
                format!("This fight is too long to judge: fewer than {FEWEST_FIGHTS} tries fit the limit on work.");
            return Err(Refusal::new(why).into());
        }
        Ok(forecast)
    }

    /// How it ended, in which round, and with how many heroes Downed. None if the work ran out.
    fn fight_it_out(
        mut self,
        encounter: &Encounter,
        dice: &mut Stream,
        work_left: &mut usize,
    ) -> Result<Option<(FightEnd, u32, u32)>, Error> {
        let mut events = Vec::new();
        self.begin_fight(encounter, dice, &mut events)?;
        let (mut round, mut end) = (0, FightEnd::Stopped);
        let weight = self.fight.as_ref().map_or(0, |fight| fight.grid.floor().len() * self.creatures.len());
        loop {
            if let Some(AdventureEvent::FightOver(summary)) = events.last() {
                (round, end) = (summary.rounds, summary.end);
            }
            let Some(left) = work_left.checked_sub(weight * (1 + events.drain(..).count())) else {
                return Ok(None);
            };
            *work_left = left;
            round = self.fight.as_ref().map_or(round, |fight| fight.round);
            if round > MOST_ROUNDS {
                break;
            }
            let Some(prompt) = self.prompt() else { break };
            self.apply(prompt.offers[tactics::pick(&self, &prompt)].choice, dice, &mut events);
            self.play_on(dice, &mut events)?;
        }
        let downed = self.creatures.iter().filter(|creature| creature.is_hero() && creature.downed).count();
        Ok(Some((end, round.min(MOST_ROUNDS), downed as u32)))
    }
}
