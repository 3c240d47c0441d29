//! The action and the reserve phase, where one tap can also name the target or move a whole army.

use super::warnings::LOSES_CAPTURE;
use super::{Words, hints};
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::Kind;
use crate::dragon_dice::rules::{About, Army, Ask, Choice, Deed, Place, QuickAnswer, State};
use crate::game::{Consequence, Label, Question, ScreenWords, Shortcut, Shown};

impl Words<'_> {
    /// An attack with a few targets has a button for each.
    pub(super) fn lay_out_action(&self, state: &State, ask: &Ask, budget: &Budget, question: &mut Question) {
        let (About::Action(army), quick) = (ask.topic.about, state.quick_answers(ask)) else { return };
        if quick.is_empty() {
            return;
        }
        for (pick, offer) in ask.offers.iter().enumerate().filter(|(_, offer)| offer.choice != Choice::Pass) {
            let is_aimed = |answer: &QuickAnswer| matches!(*answer, QuickAnswer::Attack { kind, .. } if offer.choice == Choice::Do(army.place, Deed::Act(kind)));
            let shown = if quick.iter().any(is_aimed) { Shown::Nowhere } else { Shown::InRow(0, pick) };
            question.offers[pick].choice.shown = shown;
        }
        for (column, &answer) in quick.iter().enumerate() {
            let QuickAnswer::Attack { kind, foe, .. } = answer else { continue };
            let (verb, row) = if kind == Kind::Melee { ("Attack", 1) } else { ("Shoot", 2) };
            let odds = hints::attack(self.board, army, foe, kind, budget);
            let figure = odds.as_deref().and_then(|odds| odds.split(' ').next()).unwrap_or_default();
            let whom = match (self.board.players.len(), kind) {
                (2, _) => self.spot(foe.place),
                (_, Kind::Melee) => self.short_name(foe.seat),
                _ => format!("{}, {}", self.short_name(foe.seat), self.spot(foe.place)),
            };
            question.push(Label {
                text: format!("{verb} {}", self.army(foe)),
                short: Some(format!("{verb} {whom} {figure}").trim_end().to_owned()),
                key: answer.key(),
                odds,
                consequence: Consequence::Rolls,
                shown: Shown::InRow(row, column),
                shortcut: Some(Shortcut::Several),
                ..Label::default()
            });
        }
        question.topic.layout = Some(ScreenWords { list: "Choose an action", in_full: "All moves" });
    }

    /// A row for each terrain.
    pub(super) fn lay_out_reserves(&self, state: &State, ask: &Ask, question: &mut Question) {
        let can_reinforce = ask.offers.iter().any(|offer| matches!(offer.choice, Choice::Reinforce(_)));
        for (pick, offer) in ask.offers.iter().enumerate() {
            let (place, column, short) = match offer.choice {
                Choice::Reinforce(terrain) => (Place::At(terrain), 0, None),
                Choice::Retreat(terrain) => (Place::At(terrain), 2, can_reinforce.then_some("Retreat")),
                Choice::Fly(terrain) => (Place::At(terrain), 4, Some("Air Flight")),
                Choice::Ride(dragon) => (self.board[dragon].place, 5, None),
                _ => continue,
            };
            let label = &mut question.offers[pick].choice;
            (label.shown, label.short) = (Shown::InRow(self.row_of(place), column), short.map(str::to_owned));
        }
        for answer in state.quick_answers(ask) {
            let QuickAnswer::MoveAll { from, to } = answer else { continue };
            let own = |place: Place| Army { seat: ask.seat, place };
            let (text, short, shown, warning) = if from == Place::Reserve {
                let text = format!("All in to {}", self.spot(to));
                (text, "All in", Shown::InRow(self.row_of(to), 1), self.arriving(own(to)))
            } else {
                let warning = self.board.power_of(own(from)).map(|_| LOSES_CAPTURE.to_owned());
                (format!("All out of {}", self.spot(from)), "Retreat all", Shown::InRow(self.row_of(from), 3), warning)
            };
            let (short, shortcut) = (Some(short.to_owned()), Some(Shortcut::Several));
            question.push(Label { text, key: answer.key(), short, shown, warning, shortcut, ..Label::default() });
        }
        question.topic.layout = Some(ScreenWords { list: "Choose a move", in_full: "All moves" });
    }
}
