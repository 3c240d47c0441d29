//! Magic as one screen: what is left to spend, the list so far, and the ways to change it.

use itertools::Itertools;

use super::Words;
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Element, SpellId};
use crate::dragon_dice::opponent::spell_rate;
use crate::dragon_dice::prospects::STEPS_IN_A_GAME;
use crate::dragon_dice::rules::{About, Ask, Casting, Choice, QuickAnswer, SpellList, State};
use crate::game::menu::{BUTTONS_A_ROW, PAGE};
use crate::game::{Consequence, Label, Prompt, Question, ScreenWords, Shortcut, Shown, text};

/// An entry for the list of spells to add.
struct Suggestion {
    pick: usize,
    spell: SpellId,
    rate: f32,
}

fn times_sign(times: u16) -> String {
    if times > 1 { format!(" ×{times}") } else { String::new() }
}

/// `5 earth or 2 fire`. None if nothing is left.
pub(super) fn left_to_spend(list: &SpellList) -> Option<String> {
    let budget = Budget::of(STEPS_IN_A_GAME);
    let left = |colour: Element| (list.left_of(colour, &budget), colour);
    let colours = list.magic.colours().iter().map(left).filter(|(left, _)| *left > 0).collect_vec();
    (!colours.is_empty()).then(|| text::listed(colours.iter().map(|(left, colour)| format!("{left} {colour}")), "or"))
}

/// `2 death`, `7 any`.
pub(super) fn cost(spell: SpellId, times: u16) -> String {
    format!("{} {}", spell.cost * times, spell.element.map_or("any".to_owned(), |element| element.to_string()))
}

/// The question of which of these targets a spell is for.
pub(super) fn among_targets(list: &SpellList, spell: SpellId, targets: impl IntoIterator<Item = Choice>) -> Ask {
    Prompt::one(list.army.seat, About::SpellTarget.by(spell), targets)
}

impl Words<'_> {
    pub(super) fn list_so_far(&self, list: &SpellList) -> Vec<String> {
        let sort = if list.cantrip { "Cantrip magic" } else { "Magic" };
        let mut lines = vec![format!("{sort} left to spend: {}.", left_to_spend(list).as_deref().unwrap_or("none"))];
        for (at, casting) in list.castings.iter().enumerate() {
            let warning = self.listed_warning(list, at).map(|why| format!(" ⚠️ {why}")).unwrap_or_default();
            lines.push(format!("✓ {} ({}){warning}", self.casting(casting), casting.price.points));
        }
        lines
    }

    /// `question` has the ordinary offers, and gains a label for each quick answer.
    pub(super) fn lay_out_magic(&self, state: &State, ask: &Ask, quick: &[QuickAnswer], question: &mut Question) {
        let Some(list) = state.spell_list() else { return };
        let mut suggestions = Vec::new();
        for &answer in quick {
            let label = match answer {
                QuickAnswer::Add { spell, target, times } => {
                    let label = self.addition(state, list, quick, (spell, target, times));
                    if label.warning.is_none() {
                        let rate = spell_rate(state, list, spell, target, times);
                        suggestions.push(Suggestion { pick: question.offers.len(), spell, rate });
                    }
                    label
                }
                QuickAnswer::Again(at) => Label {
                    text: format!("One more: {}", self.casting(&list.castings[at])),
                    short: Some(format!("{} +1", listed_name(list, at))),
                    shown: place_of_change(list, at, 0),
                    ..Label::default()
                },
                QuickAnswer::Remove(at) => Label {
                    text: format!("Remove: {}", self.casting(&list.castings[at])),
                    short: Some(format!("✕ {}", listed_name(list, at))),
                    shown: place_of_change(list, at, 1),
                    consequence: Consequence::Declines,
                    ..Label::default()
                },
                QuickAnswer::Repeat => self.repeat(&state.repeated(list)),
                _ => Label::default(),
            };
            let shortcut = if matches!(answer, QuickAnswer::Add { .. }) { Shortcut::Several } else { Shortcut::Edit };
            question.push(Label { key: answer.key(), shortcut: Some(shortcut), ..label });
        }
        // A spell with no sensible target is still on the list, by its name alone.
        for (pick, offer) in ask.offers.iter().enumerate() {
            if let Choice::Spell(spell) = offer.choice
                && suggestions.iter().all(|suggestion| suggestion.spell != spell)
            {
                suggestions.push(Suggestion { pick, spell, rate: f32::MIN });
            }
        }
        for (rank, pick) in one_page_of(suggestions).into_iter().enumerate() {
            question.offers[pick].choice.shown = Shown::InList(rank);
        }
        if ask.only_confirms() {
            question.offers[0].choice.shown = Shown::InRow(0, 0);
        }
        question.topic.layout = Some(ScreenWords { list: "Add a spell", in_full: "Other target" });
    }

    fn addition(
        &self,
        state: &State,
        list: &SpellList,
        quick: &[QuickAnswer],
        (spell, target, times): (SpellId, Choice, u16),
    ) -> Label {
        let targets = quick.iter().filter_map(|answer| match *answer {
            QuickAnswer::Add { spell: other, target, .. } if other == spell => Some(target),
            _ => None,
        });
        let aimed = self.label(state, &among_targets(list, spell, targets), target);
        let on = if let Some(rest) = aimed.text.strip_prefix("My ") { format!("my {rest}") } else { aimed.text };
        let about = match target.piece() {
            Some(unit) => format!("{} health · {}", self.board.die(unit).health, spell.text),
            None => spell.text.clone(),
        };
        Label {
            text: format!("{spell}{} on {on}", times_sign(times)),
            note: Some(format!("Costs {} · {about}", cost(spell, times))),
            warning: self.casting_warning(list, spell, target, times),
            ..Label::default()
        }
    }

    fn repeat(&self, castings: &[Casting]) -> Label {
        let spells =
            castings.iter().map(|casting| format!("{}{}", casting.spell, times_sign(casting.times))).join(", ");
        Label {
            text: "Repeat the last list".to_owned(),
            short: Some(text::clip(&format!("Repeat: {spells}"), 40)),
            note: Some(castings.iter().map(|casting| self.casting(casting)).join("; ")),
            shown: Shown::InRow(0, 0),
            ..Label::default()
        }
    }
}

/// A short list has both sorts of change in one row. A long one has a row of each, for its last few castings.
fn place_of_change(list: &SpellList, at: usize, sort: usize) -> Shown {
    match list.castings.len() {
        count if 2 * count <= BUTTONS_A_ROW => Shown::InRow(1, 2 * at + sort),
        count if at + BUTTONS_A_ROW >= count => Shown::InRow(1 + sort, at),
        _ => Shown::Nowhere,
    }
}

/// `Palsy`, or `Palsy #2` for the second on the list.
fn listed_name(list: &SpellList, at: usize) -> String {
    let spell = list.castings[at].spell;
    match list.castings[..at].iter().filter(|earlier| earlier.spell == spell).count() {
        0 => spell.to_string(),
        earlier => format!("{spell} #{}", earlier + 1),
    }
}

/// Each spell's best targets, as many as fit. The best spell comes first, with its best few targets together.
fn one_page_of(mut suggestions: Vec<Suggestion>) -> Vec<usize> {
    const TARGETS_UP_FRONT: usize = 4;
    suggestions.sort_by(|a, b| b.rate.total_cmp(&a.rate));
    let spells = suggestions.iter().map(|suggestion| suggestion.spell).unique().collect_vec();
    let mut placed = Vec::new();
    for (by_spell, spell) in spells.into_iter().enumerate() {
        let own = suggestions.iter().filter(|suggestion| suggestion.spell == spell);
        placed.extend(own.enumerate().map(|(by_target, suggestion)| (by_target, by_spell, suggestion.pick)));
    }
    let page = placed.into_iter().sorted().take(PAGE);
    page.sorted_by_key(|&(by_target, by_spell, _)| (by_target >= TARGETS_UP_FRONT, by_spell, by_target))
        .map(|(.., pick)| pick)
        .collect()
}

/// Ranks the targets of a spell by what it would do there.
pub(super) fn rank_targets(state: &State, ask: &Ask, question: &mut Question) {
    let (Some(Source::Spell(spell)), Some(list)) = (ask.topic.source, state.spell_list()) else { return };
    let rate = |pick: usize| {
        let target = ask.offers[pick].choice;
        spell_rate(state, list, spell, target, state.board.castings_to_kill(list, spell, target).unwrap_or(1))
    };
    let rated = (0..ask.offers.len()).map(|pick| (pick, rate(pick))).sorted_by(|a, b| b.1.total_cmp(&a.1));
    for (rank, (pick, _)) in rated.enumerate() {
        question.offers[pick].choice.rank = rank;
    }
}
