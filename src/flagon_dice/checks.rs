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

    fn roll(&self) -> (Skill, u8) {
        (self.skill, self.difficulty)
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
        events.push(AdventureEvent::CheckCalled { who, skill, difficulty });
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

    /// Where the seat's choices of a check are in `called`. Of those that ask for the same roll, it is the oldest.
    pub(super) fn checks_for(&self, seat: Seat) -> Vec<usize> {
        let own = self.called.iter().positions(|check| check.to_roll.contains(&seat));
        own.unique_by(|&at| self.called[at].roll()).collect()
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
        let hero = &self.creatures[self.hero_of(seat).ok()?];
        let own = self.called.iter().filter(|check| check.to_roll.contains(&seat)).collect_vec();
        let (text, mut details) = match own[..] {
            [] => return None,
            [only] => (
                format!("Roll {}.", only.in_words()),
                vec![format!("The best die of {} must show {} or more.", hero.name, only.difficulty)],
            ),
            _ => (
                format!("Roll {} checks, in any order.", own.len()),
                own.iter().map(|check| format!("{}.", check.in_words())).collect(),
            ),
        };
        if self.fight.is_some() {
            details.push("The fight waits.".to_owned());
        }
        let label = |at: usize| {
            let roll = self.called[at].roll();
            check_label(hero, roll, own.iter().filter(|check| check.roll() == roll).count())
        };
        let labels = self.checks_for(seat).into_iter().map(label);
        Some(Prompt::one(seat, Wording { text, details, sort: Sort::Check, ..Wording::default() }, labels))
    }
}

/// Its key counts the checks that are `alike`, so one more is a new question, and a second tap rolls no second check.
fn check_label(hero: &Creature, (skill, difficulty): (Skill, u8), alike: usize) -> Label {
    let count = if alike > 1 { format!(" (1 of {alike})") } else { String::new() };
    let chance = text::percent(hero.check_chance(skill, difficulty));
    Label {
        key: word(&format!("check {skill} {difficulty}{count}")),
        odds: Some(format!("{} · {chance}", hero.check_roll(skill))),
        consequence: Consequence::Rolls,
        ..Label::new(format!("Roll {skill} {difficulty}+{count}"), &[Verb::Roll])
    }
}
