//! Skill checks. A player rolls their own at once, and is asked to roll one that the game master calls for.

use itertools::Itertools;

use super::ability::Stat;
use super::adventure::{Adventure, CalledCheck};
use super::book::Skill;
use super::creature::Creature;
use super::event::AdventureEvent;
use crate::game::keys::word;
use crate::game::{Consequence, Dice, Label, PartyCheck, Prompt, Question, Refusal, Seat, Sort, Verb, Wording, text};

const MOST_CALLED: usize = 10;

/// Who must pass a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checkers {
    Character(usize),
    Party(PartyCheck),
}

impl CalledCheck {
    /// A party that needs one success stops rolling when it has it.
    fn is_settled(&self) -> bool {
        self.to_roll.is_empty() || (self.party == Some(PartyCheck::OneMustSucceed) && self.results.contains(&true))
    }

    pub fn in_words(&self) -> String {
        let needed = match self.party {
            None => "",
            Some(PartyCheck::OneMustSucceed) => ", and one success is enough",
            Some(PartyCheck::EachMustSucceed) => ", and each must succeed",
        };
        format!("{} at difficulty {}{needed}", self.skill, self.difficulty)
    }
}

impl Adventure {
    /// The `caller`'s own character rolls at once, and so does an enemy.
    pub fn check(
        &mut self,
        caller: Seat,
        checkers: Checkers,
        (skill, difficulty): (Skill, u8),
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) -> Result<(), Refusal> {
        let (mut standing, party) = match checkers {
            Checkers::Character(only) => (vec![only], None),
            Checkers::Party(party) => (self.creatures.iter().positions(Creature::is_hero).collect(), Some(party)),
        };
        standing.retain(|&at| self.creatures.get(at).is_some_and(|creature| !creature.downed));
        if standing.is_empty() || !(2..=6).contains(&difficulty) {
            return Err(Refusal::new("A check needs a character who is not Downed, and a difficulty from 2 to 6."));
        }
        let who = &self.creatures[standing[0]];
        if party.is_none() && who.seat.is_none_or(|seat| seat == caller) {
            self.roll_check(standing[0], skill, difficulty, dice, events);
            return Ok(());
        }
        if self.called.len() >= MOST_CALLED {
            return Err(Refusal::new(format!(
                "At most {MOST_CALLED} checks may wait at once. Roll them or call them off, with /flagon gm."
            )));
        }
        let who = match party {
            None => who.name.clone(),
            Some(PartyCheck::OneMustSucceed) => "anyone in the party".to_owned(),
            Some(PartyCheck::EachMustSucceed) => "each of the party".to_owned(),
        };
        let to_roll = standing.iter().filter_map(|&at| self.creatures[at].seat).collect_vec();
        let is_queued = to_roll.iter().any(|&seat| self.called_on(seat).is_some());
        events.push(AdventureEvent::CheckCalled { who, skill, difficulty, is_queued });
        self.called.push(CalledCheck { skill, difficulty, party, to_roll, results: Vec::new() });
        Ok(())
    }

    /// Between fights there are no rounds, so a check counts as one for each effect that bears on it.
    fn roll_check(
        &mut self,
        who: usize,
        skill: Skill,
        difficulty: u8,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) -> bool {
        let creature = &mut self.creatures[who];
        let rolled = creature.check_roll(skill).throw(creature.ones(), dice);
        let (chance, passed) = (creature.check_chance(skill, difficulty), rolled.result >= difficulty);
        events.push(AdventureEvent::Checked { who: creature.name.clone(), skill, difficulty, rolled, chance, passed });
        if self.fight.is_none() {
            creature.conditions.retain_mut(|condition| {
                let is_used = matches!(condition.stat, Stat::CheckDice | Stat::RerollOnes);
                condition.rounds = condition.rounds.saturating_sub(is_used.into());
                condition.rounds > 0
            });
        }
        passed
    }

    pub(super) fn called_on(&self, seat: Seat) -> Option<&CalledCheck> {
        self.called.iter().find(|check| check.to_roll.contains(&seat))
    }

    pub(super) fn roll_called_check(&mut self, seat: Seat, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        let Some(at) = self.called.iter().position(|check| check.to_roll.contains(&seat)) else { return };
        self.called[at].to_roll.retain(|&other| other != seat);
        if let Ok(hero) = self.hero_of(seat) {
            let passed = self.roll_check(hero, self.called[at].skill, self.called[at].difficulty, dice, events);
            self.called[at].results.push(passed);
        }
        self.settle_checks(events);
    }

    pub(super) fn roll_called_checks(&mut self, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        while let Some(&seat) = self.called.iter().find_map(|check| check.to_roll.first()) {
            self.roll_called_check(seat, dice, events);
        }
    }

    /// Whoever has left or is Downed no longer has to roll.
    pub(super) fn settle_checks(&mut self, events: &mut Vec<AdventureEvent>) {
        let standing = self.creatures.iter().filter(|hero| !hero.downed).filter_map(|hero| hero.seat).collect_vec();
        for check in &mut self.called {
            check.to_roll.retain(|seat| standing.contains(seat));
        }
        for check in self.called.extract_if(.., |check| check.is_settled()) {
            match check.party {
                _ if check.results.is_empty() => {}
                Some(PartyCheck::OneMustSucceed) => {
                    events.push(AdventureEvent::PartyChecked(check.results.contains(&true)));
                }
                Some(PartyCheck::EachMustSucceed) => {
                    events.push(AdventureEvent::PartyChecked(!check.results.contains(&false)));
                }
                None => {}
            }
        }
    }

    pub(super) fn check_question(&self, seat: Seat) -> Option<Question> {
        let (check, hero) = (self.called_on(seat)?, &self.creatures[self.hero_of(seat).ok()?]);
        let (roll, chance) = (hero.check_roll(check.skill), hero.check_chance(check.skill, check.difficulty));
        let label = Label {
            key: word(&format!("check {} {}", check.skill, check.difficulty)),
            odds: Some(text::percent(chance)),
            consequence: Consequence::Rolls,
            ..Label::new(format!("Roll {roll}"), &[Verb::Roll])
        };
        let mut details = vec![format!("The best die of {} must show {} or more.", hero.name, check.difficulty)];
        if self.fight.is_some() {
            details.push("The fight waits for it.".to_owned());
        }
        let text = format!("Roll {}.", check.in_words());
        Some(Prompt::one(seat, Wording { text, details, sort: Sort::Check, ..Wording::default() }, [label]))
    }
}
