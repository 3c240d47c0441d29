//! What players do with no question put, and who may do it.

use strum::IntoEnumIterator;

use super::adventure::{Adventure, CalledCheck, GAME_MASTER, ONLY_THE_GAME_MASTER};
use super::book::Skill;
use super::checks::Checkers;
use super::creature::LONGEST_OPTION;
use super::rolls::{DiceRoll, Ones};
use crate::game::{Dice, Error, FreeRoll, Game, GameCommand, Line, PartyCheck, Play, Refusal, Seat, Span, text};

const USUAL_DIFFICULTY: u8 = 4;
const MOST_OVERRIDES: usize = 8;

pub(super) fn require_game_master(seat: Seat) -> Result<(), Refusal> {
    if seat == GAME_MASTER { Ok(()) } else { Err(Refusal::new(ONLY_THE_GAME_MASTER)) }
}

pub fn skill_called(name: &str) -> Result<Skill, Refusal> {
    text::require_short("A name", name, LONGEST_OPTION)?;
    name.trim().parse().map_err(|_| Refusal::new(format!("The skills are {}.", text::listed(Skill::iter(), "and"))))
}

/// Anyone may make one, at a table or away from it.
pub fn free_roll(who: &str, asked: &FreeRoll, dice: &mut dyn Dice) -> Result<Line, Refusal> {
    let written = asked.dice.as_deref().unwrap_or("1d6");
    text::require_short("A roll", written, LONGEST_OPTION)?;
    let roll = DiceRoll::try_from(written.to_owned()).map_err(|why| Refusal::new(why + "."))?;
    let ones = if asked.rerolls_ones { Ones::Rerolled } else { Ones::Kept };
    let rolled = roll.throw(ones, dice);
    let verdict = match asked.difficulty {
        Some(needed) => {
            let (chance, verdict) =
                (roll.chance(needed, ones), if rolled.result >= needed { "success!" } else { "failure." });
            format!(" For {needed} or more, a chance of {}: {verdict}", text::percent(chance))
        }
        None => String::new(),
    };
    let mut spans = vec![Span::Text(format!("{who} rolls {roll}: "))];
    spans.extend(rolled.shown().map(Span::Face));
    spans.push(Span::Text(format!(" {}.{verdict}", rolled.result)));
    Ok(Line { spans, ..Line::plain(format!("{who} rolls {rolled}.{verdict}")) })
}

impl Adventure {
    pub(super) fn obey(&mut self, seat: Seat, command: &GameCommand, play: &mut Play<'_>) -> Result<(), Error> {
        match command {
            GameCommand::Check { skill, difficulty, who, party } => {
                let checkers = self.checkers(seat, who.as_deref(), *party)?;
                let skill = skill_called(skill)?;
                let is_own = self.hero_of(seat).is_ok_and(|hero| checkers == Checkers::Character(hero));
                let is_same = |called: &CalledCheck| {
                    called.skill == skill && difficulty.is_none_or(|own| own == called.difficulty)
                };
                if is_own && let Some(pick) = self.checks_for(seat).iter().position(|&at| is_same(&self.called[at])) {
                    return Game::answer(self, seat, &[pick], play);
                }
                let difficulty = difficulty.unwrap_or(USUAL_DIFFICULTY);
                self.told(play, |adventure, dice, events| {
                    adventure.check(seat, checkers, (skill, difficulty), dice, events)
                })
            }
            GameCommand::Roll(asked) => {
                play.story.say(free_roll(seat.name(play.names), asked, play.dice)?);
                Ok(())
            }
            GameCommand::Fight(encounter) => {
                require_game_master(seat)?;
                self.told(play, |adventure, dice, events| adventure.begin_fight(encounter, dice, events))
            }
            GameCommand::Use { ability, target } => self.told(play, |adventure, dice, events| {
                adventure.use_between_fights(seat, ability, target.as_deref(), dice, events)
            }),
            GameCommand::Rest => {
                require_game_master(seat)?;
                self.told(play, Self::rest)
            }
            GameCommand::Overrule(changes) => {
                if changes.len() > MOST_OVERRIDES {
                    return Err(Refusal::new(format!("Make at most {MOST_OVERRIDES} changes at once.")).into());
                }
                self.told(play, |adventure, dice, events| {
                    changes.iter().try_for_each(|change| adventure.overrule(seat, change, dice, events))
                })
            }
        }
    }

    /// A player may call a check for their own character, and the game master for anyone.
    fn checkers(&self, seat: Seat, who: Option<&str>, party: Option<PartyCheck>) -> Result<Checkers, Refusal> {
        let own = self.hero_of(seat).ok();
        let named = who.map(|name| self.named(name)).transpose()?;
        let checkers = match (party, named.or(own)) {
            (Some(party), _) => Checkers::Party(party),
            (None, Some(character)) => Checkers::Character(character),
            (None, None) => Checkers::Party(PartyCheck::OneMustSucceed),
        };
        let is_own = own.is_some_and(|hero| checkers == Checkers::Character(hero));
        if !is_own {
            require_game_master(seat)?;
        }
        Ok(checkers)
    }
}
