//! Answers that save a player taps: several ordinary answers at once, or a change to a list of spells.
//!
//! They allow nothing that the ordinary offers do not. A pick past a prompt's offers means one of them.

use super::referee::{ChosenFace, GivenAnswer};
use super::{About, Army, Ask, Casting, Choice, Deed, Place, SpellList, State, Step, Topic};
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Kind, SpellId};
use crate::game::Seat;
use crate::game::menu::BUTTONS_A_ROW;

/// What listing them may take. Past it, fewer are offered.
const MOST_STEPS: usize = 30_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuickAnswer {
    /// A maneuver, with the face that it turns to if it succeeds.
    Maneuver {
        place: Place,
        face: u8,
    },
    Add {
        spell: SpellId,
        target: Choice,
        times: u16,
    },
    /// An attack of the army at `place`, with its target.
    Attack {
        place: Place,
        kind: Kind,
        foe: Army,
    },
    /// Every unit that can, into or out of the reserve.
    MoveAll {
        from: Place,
        to: Place,
    },
    /// One more of the casting at this place in the list.
    Again(usize),
    Remove(usize),
    /// As much of the player's last list as can be cast.
    Repeat,
}

impl State {
    /// The list of spells that is being made.
    pub fn spell_list(&self) -> Option<&SpellList> {
        match self.steps.last() {
            Some(Step::Announce(list)) => Some(list),
            _ => None,
        }
    }

    pub fn quick_answers(&self, ask: &Ask) -> Vec<QuickAnswer> {
        self.quick_answers_charged(ask, &Budget::of(usize::MAX))
    }

    /// The work is counted against `account`, which does not cut the list short.
    pub(in crate::dragon_dice) fn quick_answers_charged(&self, ask: &Ask, account: &Budget) -> Vec<QuickAnswer> {
        match (ask.topic.about, self.spell_list()) {
            (About::March { .. }, _) => self.directed_maneuvers(ask),
            (About::Action(army), _) => self.aimed_attacks(ask, army),
            (About::Reserves, _) => self.whole_moves(ask),
            (About::Spell, Some(list)) => self.list_changes(ask, list, account),
            _ => Vec::new(),
        }
    }

    /// None for an ordinary answer.
    pub fn quick_answer(&self, ask: &Ask, picks: &[usize]) -> Option<QuickAnswer> {
        let &[pick] = picks else { return None };
        let beyond = pick.checked_sub(ask.offers.len())?;
        self.quick_answers(ask).get(beyond).copied()
    }

    fn directed_maneuvers(&self, ask: &Ask) -> Vec<QuickAnswer> {
        let mut answers = Vec::new();
        for offer in &ask.offers {
            if let Choice::Do(place @ Place::At(terrain), Deed::Maneuver) = offer.choice {
                answers.extend(self.board.next_faces(terrain).map(|face| QuickAnswer::Maneuver { place, face }));
            }
        }
        answers
    }

    fn aimed_attacks(&self, ask: &Ask, army: Army) -> Vec<QuickAnswer> {
        let mut answers = Vec::new();
        for offer in &ask.offers {
            let Choice::Do(place, Deed::Act(kind @ (Kind::Melee | Kind::Missile))) = offer.choice else { continue };
            let foes = self.board.targets(army, kind);
            if (2..=BUTTONS_A_ROW).contains(&foes.len()) {
                answers.extend(foes.into_iter().map(|foe| QuickAnswer::Attack { place, kind, foe }));
            }
        }
        answers
    }

    fn whole_moves(&self, ask: &Ask) -> Vec<QuickAnswer> {
        let whole = |choice: Choice| {
            let (from, to) = match choice {
                Choice::Reinforce(terrain) => (Place::Reserve, Place::At(terrain)),
                Choice::Retreat(terrain) => (Place::At(terrain), Place::Reserve),
                _ => return None,
            };
            let movers = self.board.movable(Army { seat: ask.seat, place: from }).count();
            (movers > 1).then_some(QuickAnswer::MoveAll { from, to })
        };
        ask.offers.iter().filter_map(|offer| whole(offer.choice)).collect()
    }

    fn list_changes(&self, ask: &Ask, list: &SpellList, account: &Budget) -> Vec<QuickAnswer> {
        let (board, budget) = (&self.board, Budget::of(MOST_STEPS));
        let mut answers = Vec::new();
        for at in 0..list.castings.len() {
            if board.increased(list, at, 1, &budget).is_some() {
                answers.push(QuickAnswer::Again(at));
            }
            answers.push(QuickAnswer::Remove(at));
        }
        if list.castings.is_empty() && !self.repeated(list).is_empty() {
            answers.push(QuickAnswer::Repeat);
        }
        for offer in &ask.offers {
            let Choice::Spell(spell) = offer.choice else { continue };
            for aimed in board.aims(list, spell, &budget) {
                let lethal = board.castings_to_kill(list, spell, aimed.target);
                let affordable = lethal.filter(|&times| list.affords(aimed.price(spell, times), &budget));
                let times = affordable.unwrap_or(*aimed.times.start());
                answers.push(QuickAnswer::Add { spell, target: aimed.target, times });
            }
        }
        // Repeating the last list takes as much again at most.
        account.record(2 * budget.spent());
        answers
    }

    /// What this army cast last, or else what any of its player's did.
    fn last_list(&self, army: Army) -> &[Casting] {
        let own = self.last_spells.iter().filter(|(caster, _)| caster.seat == army.seat);
        match own.max_by_key(|(caster, _)| *caster == army) {
            Some((_, castings)) => castings,
            None => &[],
        }
    }

    /// The last list, without what is no longer legal, cannot be paid for, or needs more answers.
    pub fn repeated(&self, empty: &SpellList) -> Vec<Casting> {
        let (mut list, budget) = (empty.clone(), Budget::of(MOST_STEPS));
        for old in self.last_list(list.army).iter().filter(|old| old.is_simple()) {
            if !self.board.castable(&list, &budget).contains(&old.spell) {
                continue;
            }
            let Some(aimed) = self.board.aim_like(&list, old, &budget) else { continue };
            let mut counts = (*aimed.times.start()..=old.times.min(*aimed.times.end())).rev();
            if let Some(times) = counts.find(|&times| list.affords(aimed.price(old.spell, times), &budget)) {
                list.add(Casting { times, target: aimed.target, price: aimed.price(old.spell, times), ..old.clone() });
            }
        }
        list.castings
    }

    /// Notes what an ordinary answer means for later quick ones.
    pub(super) fn remember(&mut self, topic: Topic, picked: &[Choice]) {
        match (topic.about, self.steps.last()) {
            (About::March { .. } | About::Action(_), _) => self.chosen_face = None,
            (About::Spell, Some(Step::Announce(list)))
                if picked == [Choice::Pass] && !list.cantrip && !list.castings.is_empty() =>
            {
                self.last_spells.retain(|(caster, _)| *caster != list.army);
                self.last_spells.push((list.army, list.castings.clone()));
            }
            _ => {}
        }
    }

    /// The referee must run next.
    pub(super) fn give_quickly(&mut self, seat: Seat, topic: Topic, answer: QuickAnswer) {
        let reply = |topic: Topic, choice: Choice| GivenAnswer {
            seat,
            topic,
            picked: [choice].into_iter().collect(),
            read: false,
            checked: false,
        };
        match answer {
            QuickAnswer::Maneuver { place, face } => {
                self.chosen_face = Some(ChosenFace { army: Army { seat, place }, face });
                self.replies.push(reply(topic, Choice::Do(place, Deed::Maneuver)));
            }
            QuickAnswer::Attack { place, kind, foe } => self.replies.extend([
                reply(topic, Choice::Do(place, Deed::Act(kind))),
                reply(About::Target(Army { seat, place }, kind).into(), Choice::Army(foe)),
            ]),
            QuickAnswer::MoveAll { from, to } => {
                let (choice, source) = match (from, to) {
                    (Place::At(terrain), _) => (Choice::Retreat(terrain), Source::Retreat),
                    (_, Place::At(terrain)) => (Choice::Reinforce(terrain), Source::Reinforce),
                    _ => return,
                };
                let picked = self.board.movable(Army { seat, place: from }).map(Choice::Piece).collect();
                let movers = GivenAnswer { picked, ..reply(About::Movers { from, to }.by(source), Choice::Pass) };
                self.replies.extend([reply(topic, choice), movers]);
            }
            QuickAnswer::Add { spell, target, times } => self.replies.extend([
                reply(topic, Choice::Spell(spell)),
                reply(About::SpellTarget.by(spell), target),
                reply(About::Times(spell).by(spell), Choice::Number(times)),
            ]),
            QuickAnswer::Again(_) | QuickAnswer::Remove(_) | QuickAnswer::Repeat => self.change_list(answer),
        }
    }

    fn change_list(&mut self, change: QuickAnswer) {
        let Some(mut list) = self.spell_list().cloned() else { return };
        match change {
            QuickAnswer::Again(at) => {
                if let Some(casting) = self.board.increased(&list, at, 1, &Budget::of(MOST_STEPS)) {
                    list.castings[at] = casting;
                }
            }
            QuickAnswer::Remove(at) => list = list.without(at),
            _ => list.castings = self.repeated(&list),
        }
        self.steps.pop();
        self.steps.push(Step::Announce(Box::new(list)));
    }
}
