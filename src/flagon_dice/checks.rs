//! Skill checks. A player rolls their own at once, and is asked to roll one that the game master calls for.

use itertools::Itertools;

use super::ability::Stat;
use super::adventure::{Adventure, CalledCheck};
use super::book::Skill;
use super::creature::Creature;
use super::event::AdventureEvent;
use super::rolls::Ones;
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

    /// None for one character's check, whose roll says it all, or if nobody came to roll.
    fn verdict(&self) -> Option<AdventureEvent> {
        let passed = match self.party? {
            _ if self.results.is_empty() => return None,
            PartyCheck::OneMustSucceed => self.results.contains(&true),
            PartyCheck::EachMustSucceed => !self.results.contains(&false),
        };
        Some(AdventureEvent::PartyChecked { skill: self.skill, passed })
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
        events.push(AdventureEvent::CheckCalled { who, skill, difficulty });
        self.checks_so_far = self.checks_so_far.wrapping_add(1);
        self.called.push(CalledCheck {
            number: self.checks_so_far,
            skill,
            difficulty,
            party,
            to_roll,
            results: Vec::new(),
        });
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

    /// The places in `called` of those that the seat has yet to roll, in the order of its choices.
    pub(super) fn checks_for(&self, seat: Seat) -> Vec<usize> {
        self.called.iter().positions(|check| check.to_roll.contains(&seat)).collect()
    }

    pub(super) fn roll_called_check(
        &mut self,
        seat: Seat,
        at: usize,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) {
        self.called[at].to_roll.retain(|&other| other != seat);
        if let Ok(hero) = self.hero_of(seat) {
            let passed = self.roll_check(hero, self.called[at].skill, self.called[at].difficulty, dice, events);
            self.called[at].results.push(passed);
        }
        self.settle_checks(events);
    }

    pub(super) fn roll_called_checks(&mut self, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        while let Some(&seat) = self.called.first().and_then(|check| check.to_roll.first()) {
            self.roll_called_check(seat, 0, dice, events);
        }
    }

    /// Whoever has left or is Downed no longer has to roll.
    pub(super) fn settle_checks(&mut self, events: &mut Vec<AdventureEvent>) {
        for check in &mut self.called {
            check.to_roll.retain(|&seat| match self.creatures.iter().find(|hero| hero.seat == Some(seat)) {
                Some(hero) if hero.downed => {
                    events.push(AdventureEvent::CheckDropped { who: hero.name.clone(), skill: check.skill });
                    false
                }
                hero => hero.is_some(),
            });
        }
        events.extend(self.called.extract_if(.., |check| check.is_settled()).filter_map(|check| check.verdict()));
    }

    pub(super) fn check_question(&self, seat: Seat) -> Option<Question> {
        let hero = &self.creatures[self.hero_of(seat).ok()?];
        let own = self.checks_for(seat).into_iter().map(|at| &self.called[at]).collect_vec();
        let text = match own[..] {
            [] => return None,
            [only] => format!("Roll {}.", only.in_words()),
            _ => "Roll your checks, in any order.".to_owned(),
        };
        let mut details = vec!["The best die must meet the difficulty.".to_owned()];
        if self.called.len() > 1 {
            details.extend(own.iter().map(|check| format!("{}.", check.in_words())).unique());
        }
        details.extend((hero.ones() == Ones::Rerolled).then(|| format!("{} rolls a 1 again.", hero.name)));
        details.extend(self.fight.is_some().then(|| "The fight waits.".to_owned()));
        let labels = own.iter().map(|check| self.check_label(hero, check));
        Some(Prompt::one(seat, Wording { text, details, sort: Sort::Check, ..Wording::default() }, labels))
    }

    /// Its key and text are the same for all who roll it, so that they can share a button.
    fn check_label(&self, hero: &Creature, check: &CalledCheck) -> Label {
        let CalledCheck { number, skill, difficulty, .. } = *check;
        let whose = match check.party {
            Some(PartyCheck::OneMustSucceed) if self.called.len() > 1 => " (any)",
            Some(PartyCheck::EachMustSucceed) if self.called.len() > 1 => " (each)",
            _ => "",
        };
        let chance = text::percent(hero.check_chance(skill, difficulty));
        Label {
            key: word(&format!("check {number} {skill} {difficulty}")),
            odds: Some(format!("{} · {chance}", hero.check_roll(skill))),
            consequence: Consequence::Rolls,
            ..Label::new(format!("Roll {skill} {difficulty}+{whose}"), &[Verb::Roll])
        }
    }
}
