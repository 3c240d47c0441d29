//! Reading one typed casting, such as `Palsy x2 on frontier`. It is taken whole, or refused with the reason.

use itertools::Itertools;

use super::Words;
use super::magic_screen::{among_targets, cost, left_to_spend};
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{SpellEffect, SpellId};
use crate::dragon_dice::prospects::STEPS_IN_A_GAME;
use crate::dragon_dice::rules::{About, Ask, Choice, Place, QuickAnswer, SpellList, State};
use crate::game::{Prompt, Question, Refusal, TypedEntry, Wording, text};

/// The text before and after a word, in any case.
fn split_at_word<'a>(typed: &'a str, word: &str) -> (&'a str, Option<&'a str>) {
    match typed.to_ascii_lowercase().find(&format!(" {word} ")) {
        Some(at) => (&typed[..at], Some(&typed[at + word.len() + 2..])),
        None => (typed, None),
    }
}

fn too_dear(list: &SpellList, spell: SpellId, times: u16) -> Refusal {
    let what = if times > 1 { format!("{spell} ×{times}") } else { spell.to_string() };
    let price = match spell.element {
        Some(_) => cost(spell, times),
        None => (spell.cost * times).to_string(),
    };
    let from = spell.species.map(|species| format!(" from {species}")).unwrap_or_default();
    let left = left_to_spend(list).unwrap_or_else(|| "no magic".to_owned());
    Refusal::new(format!("{what} costs {price}{from}, and you have {left} left."))
}

impl Words<'_> {
    /// With no target typed, the answers may stop at the spell.
    pub fn read_casting(&self, state: &State, typed: &str) -> Result<TypedEntry, Refusal> {
        let list = state.spell_list().ok_or_else(|| Refusal::new("No spells are being chosen."))?;
        let budget = Budget::of(STEPS_IN_A_GAME);
        let (head, target) = split_at_word(typed, "on");
        // The "to" of Transmute Rock to Mud leads nowhere.
        let is_in_a_name = |before: &str| {
            let start = format!("{} to ", text::count_and_name(before).1.to_lowercase());
            SpellId::all().any(|spell| spell.name.to_lowercase().contains(&start))
        };
        let (head, destination) = match split_at_word(head, "to") {
            (before, Some(place)) if !is_in_a_name(before) => (before, Some(place)),
            _ => (head, None),
        };
        let (count, name) = text::count_and_name(head);
        let Ok(times @ 1..100) = u16::try_from(count) else {
            return Err(Refusal::new("A spell is cast from 1 to 99 times."));
        };
        let castable = self.board.castable(list, &budget);
        let spell = self.spell_named(state, list, &castable, &name)?;
        let (target, destination) = match (target, spell.does) {
            (Some(target), Some(SpellEffect::Summon | SpellEffect::Move)) => {
                let (target, to) = split_at_word(target, "to");
                (Some(target), to)
            }
            _ => (target, destination),
        };

        let aims = if castable.contains(&spell) { self.board.aims(list, spell, &budget) } else { Vec::new() };
        let listed = list.castings.iter().filter(|casting| casting.spell == spell).map(|casting| casting.target);
        let mut targets = aims.iter().map(|aimed| aimed.target).collect_vec();
        if target.is_some() || targets.is_empty() {
            targets.extend(listed.filter(|old| aims.iter().all(|aimed| aimed.target != *old)));
        }
        let target = match (target, &targets[..]) {
            (_, []) => return Err(self.why_not(list, spell, times, &budget)),
            (Some(typed), _) => self.choice_named(state, &among_targets(list, spell, targets.clone()), typed)?,
            (None, &[only]) => only,
            (None, _) => return Ok(TypedEntry { keys: vec![Choice::Spell(spell).key()], needs_more: true }),
        };
        let Some(aimed) = aims.iter().find(|aimed| aimed.target == target) else {
            return self.again(list, spell, target, times, &budget);
        };
        // Some targets take more than one casting, as a large unit does to be raised.
        let (least, most) = (*aimed.times.start(), *aimed.times.end());
        let times = if times == 1 { least } else { times };
        if !aimed.times.contains(&times) {
            let range = if least == most { format!("×{least}") } else { format!("from ×{least} to ×{most}") };
            return Err(Refusal::new(format!("{spell} can be cast there only {range}.")));
        }
        if !list.affords(aimed.price(spell, times), &budget) {
            return Err(too_dear(list, spell, times));
        }
        let mut choices = vec![Choice::Spell(spell), target, Choice::Number(times)];
        let places = self.board.spell_destinations(spell, target);
        match destination {
            Some(_) if places.is_empty() => {
                return Err(Refusal::new(format!("{spell} moves nothing. Name its target with “on”.")));
            }
            Some(typed) => {
                let ask = Prompt::one(
                    list.army.seat,
                    About::Destination.by(spell),
                    places.iter().copied().map(Choice::Place),
                );
                choices.push(self.choice_named(state, &ask, typed)?);
            }
            None => {}
        }
        let picks_units =
            target.army().is_some() && matches!(spell.does, Some(SpellEffect::Trial(_) | SpellEffect::Move));
        let needs_more = picks_units || (destination.is_none() && places.len() > 1);
        Ok(TypedEntry { keys: choices.into_iter().map(Choice::key).collect(), needs_more })
    }

    fn worded(&self, state: &State, ask: &Ask) -> Question {
        ask.map(Wording::default(), |&choice| self.label(state, ask, choice))
    }

    fn choice_named(&self, state: &State, ask: &Ask, typed: &str) -> Result<Choice, Refusal> {
        Ok(ask.offers[self.worded(state, ask).read(typed)?[0]].choice)
    }

    /// A whole name is that spell. A part of one is first looked for among those that can be cast.
    fn spell_named(
        &self,
        state: &State,
        list: &SpellList,
        castable: &[SpellId],
        typed: &str,
    ) -> Result<SpellId, Refusal> {
        let known = SpellId::all().filter(|spell| spell.does.is_some()).collect_vec();
        if let Some(&spell) = known.iter().find(|spell| text::words(&spell.name) == text::words(typed)) {
            return Ok(spell);
        }
        for spells in [castable, &known] {
            let ask = Prompt::one(list.army.seat, About::Spell.into(), spells.iter().copied().map(Choice::Spell));
            let question = self.worded(state, &ask);
            if !question.matching(&(0..spells.len()).collect_vec(), typed).is_empty() {
                return Ok(spells[question.read(typed)?[0]]);
            }
        }
        text::find_named(&known, typed, |spell| &spell.row().name, "spell").copied()
    }

    fn again(
        &self,
        list: &SpellList,
        spell: SpellId,
        target: Choice,
        times: u16,
        budget: &Budget,
    ) -> Result<TypedEntry, Refusal> {
        let at = list.castings.iter().position(|casting| casting.spell == spell && casting.target == target);
        match at {
            Some(at) if self.board.increased(list, at, times, budget).is_some() => {
                Ok(TypedEntry { keys: vec![QuickAnswer::Again(at).key(); times.into()], needs_more: false })
            }
            _ if spell.stacks && !list.can_pay_for(spell, times, budget) => Err(too_dear(list, spell, times)),
            _ => Err(Refusal::new(format!("{spell} is on your list for that target, and cannot be added to."))),
        }
    }

    fn why_not(&self, list: &SpellList, spell: SpellId, times: u16, budget: &Budget) -> Refusal {
        if list.cantrip && !spell.cantrip {
            Refusal::new(format!("{spell} cannot be cast with a Cantrip."))
        } else if list.army.place == Place::Reserve && !spell.reserve {
            Refusal::new(format!("{spell} cannot be cast from the reserve."))
        } else if !list.can_pay_for(spell, times, budget) {
            too_dear(list, spell, times)
        } else {
            let left = left_to_spend(list).unwrap_or_else(|| "no magic".to_owned());
            let (caster, cost) = (self.army(list.army), spell.cost);
            Refusal::new(format!("{caster} has no target for {spell} that {left} can pay for, at {cost} a casting."))
        }
    }
}
