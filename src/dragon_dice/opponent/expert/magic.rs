//! Which spell to add to the list: each is weighed by itself, and the best basket that the magic buys is begun.

use itertools::Itertools;

use super::playout::Attempt;
use super::race::Runner;
use super::tactics::Tactic;
use super::{Expert, pick_of};
use crate::dragon_dice::catalog::{Kind, Modifier, SpellEffect, SpellId};
use crate::dragon_dice::opponent::spellcraft::spell_rate;
use crate::dragon_dice::opponent::survey::{Survey, excess};
use crate::dragon_dice::rules::{About, Army, Ask, Board, Choice, QuickAnswer, SpellList, State};
use crate::game::{Picks, Seat, Stream};

/// A gain below this is no reason to cast.
const LEAST_GAIN: f32 = 1e-4;
/// What `normal` thinks of a spell settles what is too small for the evaluator to see.
const WEIGHT_OF_A_GLANCE: f32 = 0.004;
const GAIN_A_HEALTH_BURIED: f32 = 0.002;
const MOST_CASTINGS: usize = 8;
/// Each target of a spell takes about this much of the budget.
const BUDGET_A_TARGET: usize = 300;

/// Some castings of one spell on one target.
struct Purchase {
    /// Its place among the quick answers. One of each goes in a basket.
    sort: usize,
    cost: usize,
    gain: f32,
    /// Stands in for what the trials show.
    later: Option<f32>,
    runner: usize,
}

/// One casting of these seldom gets past the roll against it, so many are weighed too.
fn needs_numbers(spell: SpellId) -> bool {
    matches!(
        spell.does,
        Some(SpellEffect::Damage(_) | SpellEffect::Flood(_) | SpellEffect::Tide(_) | SpellEffect::Lasting(_))
    )
}

/// Two spells only change what can be brought back some day, which the evaluator does not tell from noise. So they are
/// weighed by hand.
fn later_gain(board: &Board, seat: Seat, addition: QuickAnswer) -> Option<f32> {
    let QuickAnswer::Add { spell, target, .. } = addition else { return None };
    match spell.does? {
        SpellEffect::RecoverMinor => Some(2.0 * GAIN_A_HEALTH_BURIED),
        SpellEffect::Lasting(Modifier::Soiled) => {
            let (survey, own) = (Survey::of(board), Army { seat, place: target.place()? });
            let losses = |army: Army, foe: Army| {
                excess(survey.mean(foe, Kind::Melee), survey.mean(army, Kind::Save)).min(survey[army].health)
            };
            let balance: f32 = survey.rivals(own).map(|rival| losses(rival, own) - losses(own, rival)).sum();
            Some(if board.actions(own).contains(Kind::Melee) { balance * GAIN_A_HEALTH_BURIED } else { 0.0 })
        }
        _ => None,
    }
}

/// The purchase that gains most, of the basket that gains most for these points.
fn best_purchase(purchases: &[Purchase], points: usize) -> Option<&Purchase> {
    let mut baskets: Vec<(f32, Option<&Purchase>)> = vec![(0.0, None); points + 1];
    for sort in purchases.chunk_by(|a, b| a.sort == b.sort) {
        for points in (0..=points).rev() {
            for purchase in sort.iter().filter(|purchase| (1..=points).contains(&purchase.cost)) {
                let (gain, chief) = baskets[points - purchase.cost];
                if gain + purchase.gain > baskets[points].0 {
                    baskets[points] =
                        (gain + purchase.gain, chief.filter(|chief| chief.gain > purchase.gain).or(Some(purchase)));
                }
            }
        }
    }
    baskets[points].1
}

impl Expert<'_> {
    /// Each casting once more, and each spell on those of its targets that look best at a glance, with its rate.
    fn additions(&self, state: &State, ask: &Ask, list: &SpellList) -> Vec<(QuickAnswer, f32)> {
        let (mut additions, mut fresh) = (Vec::new(), Vec::new());
        for quick in state.quick_answers(ask) {
            match quick {
                QuickAnswer::Again(_) => additions.push((quick, 0.0)),
                QuickAnswer::Add { spell, target, times } if !list.has(spell, target) => {
                    self.effort.steps.record(300 + 20 * state.board.pieces.len());
                    let rate = spell_rate(state, list, spell, target, times);
                    // By some quirk the evaluator can like a bonus for the enemy, or a penalty for its own army.
                    let is_for_wrong_side =
                        rate < 0.0 && target.army().is_some() && matches!(spell.does, Some(SpellEffect::Lasting(_)));
                    if !is_for_wrong_side {
                        fresh.push((spell, rate, quick));
                    }
                }
                _ => {}
            }
        }
        for aims in fresh.chunk_by(|a, b| a.0 == b.0) {
            let ranked = aims.iter().sorted_by(|a, b| b.1.total_cmp(&a.1));
            additions.extend(ranked.take((self.budget / BUDGET_A_TARGET).clamp(1, 8)).map(|aim| (aim.2, aim.1)));
        }
        additions
    }

    /// The tactic that adds this and then casts the list, and the same with more castings.
    fn ways_to_add(&mut self, state: &State, addition: QuickAnswer, luck: &mut Stream) -> Vec<Tactic> {
        let (first, mut begun, mut ways) = (Attempt::Quick(addition), Vec::new(), Vec::new());
        self.follow(Tactic { last: first.clone(), first: first.clone(), before: state.clone() }, 1, &mut begun, luck);
        for Tactic { before: mut listed, last, .. } in begun {
            let mut next = last;
            for castings in 1..=MOST_CASTINGS {
                let Some((done, again)) =
                    self.give(&mut listed, self.seat, &next, luck).and_then(|()| self.ways_on(&listed, addition))
                else {
                    break;
                };
                if castings.is_power_of_two() || again.is_none() {
                    ways.push(Tactic { first: first.clone(), before: listed.clone(), last: Attempt::Picked(done) });
                }
                let Some(again) = again else { break };
                next = Attempt::Quick(again);
            }
        }
        ways
    }

    /// The answer that casts the list, and the one that adds another of what was just added, if that is worth a look.
    fn ways_on(&self, state: &State, added: QuickAnswer) -> Option<(Picks, Option<QuickAnswer>)> {
        let (ask, list) = (state.prompt(self.seat).filter(|ask| ask.topic.about == About::Spell)?, state.spell_list()?);
        let at = if let QuickAnswer::Again(at) = added { at } else { list.castings.len().checked_sub(1)? };
        let can_add = needs_numbers(list.castings.get(at)?.spell)
            && state.board.increased(list, at, 1, &self.effort.steps).is_some();
        Some((pick_of(ask, Choice::Pass)?, can_add.then_some(QuickAnswer::Again(at))))
    }

    pub(super) fn cast(&mut self, state: &State, ask: &Ask, luck: &mut Stream) -> Option<Picks> {
        let (list, done) = (state.spell_list()?, pick_of(ask, Choice::Pass)?);
        let as_it_is = Attempt::Picked(done.clone());
        let mut runners = vec![Runner::new(Tactic { first: as_it_is.clone(), before: state.clone(), last: as_it_is })];
        let mut purchases = Vec::new();
        for (sort, (addition, at_a_glance)) in self.additions(state, ask, list).into_iter().enumerate() {
            for tactic in self.ways_to_add(state, addition, luck) {
                let cost = tactic.before.spell_list().map_or(0, SpellList::spent).saturating_sub(list.spent());
                let (gain, later) = (at_a_glance * WEIGHT_OF_A_GLANCE, later_gain(&state.board, self.seat, addition));
                purchases.push(Purchase { sort, cost, gain, later, runner: runners.len() });
                runners.push(Runner::new(tactic));
            }
        }
        // A list takes several decisions, which share the budget.
        let (mut trials, budget) = (0, self.budget / if list.cantrip { 8 } else { 3 });
        while (trials < 2 || self.effort.spent() < budget) && self.lap(&mut runners, luck) {
            trials += 1;
        }
        if self.effort.is_overrun() {
            return None;
        }
        for purchase in &mut purchases {
            let runner = &runners[purchase.runner];
            // Of many that rest on dice, the one that looks best has mostly been lucky.
            let (lead, error) = (runner.mean() - runners[0].mean(), runner.error_against(&runners[0]));
            purchase.gain += purchase.later.unwrap_or(lead - 0.5 * error.min(lead.abs()));
        }
        purchases.retain(|purchase| purchase.gain > LEAST_GAIN);
        let left = list
            .magic
            .colours()
            .iter()
            .map(|colour| usize::from(list.magic.most(colour)))
            .fold(list.magic.rolled(), usize::max);
        let dearest = purchases.iter().map(|purchase| purchase.cost).max().unwrap_or(0);
        match best_purchase(&purchases, left.saturating_sub(list.spent()).max(dearest)) {
            Some(purchase) => runners.swap_remove(purchase.runner).tactic.picks(state, ask),
            None => Some(done),
        }
    }
}
