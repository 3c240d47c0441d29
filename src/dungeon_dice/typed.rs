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
        let is_called = |typed: Option<&str>, at: Square, extra: u8| {
            let letters = self.piece(at).map(|piece| self.letters(piece)).unwrap_or_default();
            let fury = if extra > 0 { format!("+{}", 10 * extra) } else { String::new() };
            let names = format!("{} {at} {letters} {fury}", self.name_on(at));
            typed.is_none_or(|typed| text::abbreviates(typed, &names) && !names_another_square(typed, at))
        };
        let is_own = self.monsters_of(seat).any(|own| is_called(monster, own.at, 0));
        let (mut meant, mut possible) = (Picks::new(), Vec::new());
        for (pick, choice) in choices.iter().enumerate() {
            let (attacker, target, extra) = match *choice {
                DuelChoice::Attack { attacker, target, extra } => (attacker, target, extra),
                // Shortcuts come last, so a monster walks only if none that is meant stands beside the named target.
                DuelChoice::Charge { from, target, .. } if quarry.is_some() && !is_beside(choices, &meant) => {
                    (from, target, 0)
                }
                _ => continue,
            };
            possible.push(format!("{} on {}", self.name_on(attacker), self.name_on(target)));
            if is_called(monster, attacker, 0) && is_called(quarry, target, extra) {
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
                "No attack is possible now. It needs an attack crest, and a monster that has not attacked this turn. Name a target, and it walks there if you can pay.",
            ))
        } else {
            let possible = text::some_of(&possible.into_iter().unique().collect_vec(), 6);
            Err(Refusal::new(format!("That attack is not possible now. These are: {possible}.")))
        }
    }
}

/// `g1` is no short form of `g12`.
fn names_another_square(typed: &str, at: Square) -> bool {
    let is_square = |word: &&String| word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric);
    text::words(typed).iter().filter(is_square).any(|word| at.to_string().starts_with(word) && *word != at.to_string())
}

fn is_beside(choices: &[DuelChoice], meant: &[usize]) -> bool {
    meant.first().is_some_and(|&pick| matches!(choices[pick], DuelChoice::Attack { .. }))
}
