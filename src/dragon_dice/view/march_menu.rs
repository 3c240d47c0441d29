//! The march as a row of short buttons for each army.

use itertools::Itertools;

use super::Words;
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::Kind;
use crate::dragon_dice::rules::{Ask, Choice, Deed, Place, QuickAnswer};
use crate::game::{Label, Question, ScreenWords, Shortcut, Shown, Sort, text};

/// `94%` of `94% to win`.
fn figure(label: &Label) -> Option<&str> {
    label.odds.as_deref()?.split(' ').next()
}

fn short_deed(deed: Deed, label: &Label) -> String {
    let word = match deed {
        Deed::March => return "March in the Mire".to_owned(),
        Deed::Maneuver => "Maneuver".to_owned(),
        Deed::Act(Kind::Melee) => "Melee".to_owned(),
        Deed::Act(Kind::Missile) => "Shoot".to_owned(),
        Deed::Act(_) => "Magic".to_owned(),
        Deed::BringMinor => "Minor".to_owned(),
        Deed::RerollMinor => "Reroll minor".to_owned(),
        Deed::BuryMinor => "Bury minor".to_owned(),
        Deed::Charge(kind) => Source::from(Deed::charge_ability(kind)).to_string(),
    };
    [word.as_str()].into_iter().chain(figure(label)).join(" ")
}

impl Words<'_> {
    /// `question` has the ordinary offers, and gains the maneuvers that carry a direction.
    pub(super) fn lay_out_march(&self, ask: &Ask, quick: &[QuickAnswer], question: &mut Question) {
        let mut moves: Vec<(Place, usize)> = Vec::new();
        for &answer in quick {
            let QuickAnswer::Maneuver { place, face } = answer else { continue };
            let plain = ask.offers.iter().position(|offer| offer.choice == Choice::Do(place, Deed::Maneuver));
            let Some(plain) = plain else { continue };
            let label = self.directed(place, face, plain, &question.offers[plain].choice);
            moves.push((place, question.offers.len()));
            question.push(Label { key: answer.key(), ..label });
        }
        for (pick, offer) in ask.offers.iter().enumerate() {
            let label = &mut question.offers[pick].choice;
            match offer.choice {
                Choice::Do(_, Deed::Maneuver) => label.note = Some("Choose the direction if it succeeds".to_owned()),
                Choice::Do(place, deed) => {
                    label.short = Some(short_deed(deed, label));
                    moves.push((place, pick));
                }
                Choice::Pass => label.short = Some("Reserves".to_owned()),
                _ => {}
            }
        }
        moves.sort_by_key(|&(place, pick)| (self.row_of(place), pick < ask.offers.len(), pick));
        for (row, (place, picks)) in moves.into_iter().chunk_by(|&(place, _)| place).into_iter().enumerate() {
            for (column, (_, pick)) in picks.enumerate() {
                let label = &mut question.offers[pick].choice;
                label.shown = Shown::InRow(row, column);
                if column == 0 {
                    label.short = Some(self.first_in_row(place, label));
                }
            }
        }
        keep_armies_together(question);
        question.topic.layout = Some(ScreenWords { list: "Choose a march", in_full: "All moves" });
    }

    /// It names the army, and has the odds that its two maneuvers share.
    fn first_in_row(&self, place: Place, label: &Label) -> String {
        let (spot, short) = (text::capitalized(&self.spot(place)), label.short.as_deref().unwrap_or_default());
        match (label.shortcut, figure(label)) {
            (Some(_), Some(chance)) => format!("{spot} {short} · {chance}"),
            (Some(_), None) => format!("{spot} {short}"),
            (None, _) => format!("{spot}: {short}"),
        }
    }

    fn directed(&self, place: Place, face: u8, offer: usize, plain: &Label) -> Label {
        let Place::At(terrain) = place else { return Label::default() };
        let (answer, arrow) = if face > self.board[terrain].face { ("up", '▲') } else { ("down", '▼') };
        let (to, flag) = if face == 8 { ("8 (capture)".to_owned(), "🚩") } else { (self.face(terrain, face), "") };
        Label {
            text: format!("{}, {answer} to {to}", plain.text),
            short: Some(format!("{arrow}{face}{flag}")),
            odds: plain.odds.clone(),
            warning: plain.warning.clone(),
            consequence: plain.consequence,
            shortcut: Some(Shortcut::Sealed { offer, sort: Sort::Direction, answer }),
            ..Label::default()
        }
    }
}

/// In a list, each maneuver with a direction comes beside the one without.
fn keep_armies_together(question: &mut Question) {
    for (pick, offer) in question.offers.iter_mut().enumerate() {
        offer.choice.rank = match offer.choice.shortcut {
            Some(Shortcut::Sealed { offer: plain, .. }) => plain,
            _ => pick,
        };
    }
}
