//! Which choices a typed move means, where their labels alone would mislead.

use itertools::Itertools;

use super::field::Square;
use super::offers::DuelChoice;
use super::rules::{Duel, DuelStep};
use crate::game::{Picks, Refusal, Seat, TypedMove, Verb, text};

impl Duel {
    pub(super) fn read_move(&self, seat: Seat, typed: TypedMove<'_>) -> Result<Option<Picks>, Refusal> {
        let Some(prompt) = self.prompt_for(seat) else { return Ok(None) };
        let choices = prompt.offers.iter().map(|offer| offer.choice).collect_vec();
        match (self.step(), typed.verb, typed.which, typed.target) {
            // Another square than the one that is shown goes back to the choice of squares.
            (DuelStep::PreviewNet(_, net), Verb::Summon, None, Some(at)) if text::words(at) != [net[0].to_string()] => {
                Ok(Some(choices.iter().positions(|choice| *choice == DuelChoice::Back).collect()))
            }
            // Autocomplete puts a whole label in the monster's place.
            (DuelStep::Command, Verb::Attack, Some(label), None) if label.contains(" attacks ") => Ok(None),
            (DuelStep::Command, Verb::Attack, monster, target) => self.attacks_meant(seat, &choices, monster, target),
            _ => Ok(None),
        }
    }

    /// Both sides may have a monster of one name, so each option is held against its own end of the attack.
    fn attacks_meant(
        &self,
        seat: Seat,
        choices: &[DuelChoice],
        monster: Option<&str>,
        quarry: Option<&str>,
    ) -> Result<Option<Picks>, Refusal> {
        let monster = monster.and_then(|typed| typed.split(" attacks ").next());
        let is_called = |typed: Option<&str>, at: Square, more: String| {
            typed.is_none_or(|typed| {
                text::abbreviates(typed, &format!("{} {more}", self.name_on(at))) && !names_another_square(typed, at)
            })
        };
        let is_own = self.monsters_of(seat).any(|own| is_called(monster, own.at, String::new()));
        let (mut meant, mut possible) = (Picks::new(), Vec::new());
        for (pick, choice) in choices.iter().enumerate() {
            let DuelChoice::Attack { attacker, target, extra } = *choice else { continue };
            possible.push(format!("{} on {}", self.name_on(attacker), self.name_on(target)));
            let fury = if extra > 0 { format!("+{}", 10 * extra) } else { String::new() };
            if is_called(monster, attacker, String::new()) && is_called(quarry, target, format!("{target} {fury}")) {
                meant.push(pick);
            }
        }
        if !meant.is_empty() {
            Ok(Some(meant))
        } else if !is_own && quarry.is_none() {
            // The one option may hold both names.
            Ok(None)
        } else if possible.is_empty() {
            Err(Refusal::new(
                "No attack is possible now. It needs an attack crest, and a monster that stands beside its target and has not attacked this turn.",
            ))
        } else {
            let possible = text::listed(possible.iter().unique(), "or");
            Err(Refusal::new(format!("That attack is not possible now. You can make one by {possible}.")))
        }
    }
}

/// `g1` is no short form of `g12`.
fn names_another_square(typed: &str, at: Square) -> bool {
    let is_square = |word: &&String| word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric);
    text::words(typed).iter().filter(is_square).any(|word| at.to_string().starts_with(word) && *word != at.to_string())
}
