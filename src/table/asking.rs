//! Putting the game's questions to people: a prompt for each, and when its player hears of it.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::fact::{Asking, Fact};
use super::record::{Asked, KeptDraft};
use super::session::Session;
use super::time::MINUTE;
use crate::game::{Ordered, Question, Seat, Sort};
use crate::store::UserId;

const HELD_PING: i64 = 2 * MINUTE;
const FAST_PLAY_LESSON: &str = "fast_play";
const MOST_MISSED: usize = 8;

/// It is stored, to tell whether a question is still the same.
pub(super) fn fingerprint(question: &Question) -> String {
    let ordinary = question.offers.iter().filter(|offer| offer.choice.shortcut.is_none());
    let keys = ordinary.map(|offer| &offer.choice.key).join("|");
    hex::encode(&Sha256::digest(format!("{} {} {} {keys}", question.topic.sort, question.min, question.max))[..8])
}

impl Session<'_> {
    /// None if the seat has no open question.
    pub fn asking(&self, seat: Seat) -> Option<Asking> {
        self.table.record[seat].asked.as_ref()?;
        let withheld = match self.table.game()?.by_orders(seat, &self.orders(seat)) {
            Ordered::Withheld(why) => Some(why.to_owned()),
            Ordered::Answer(_) | Ordered::Ask => None,
        };
        Some(Asking { seat, withheld, lesson: self.setup_lesson(seat), ..Asking::default() })
    }

    fn is_against_computer(&self) -> bool {
        self.table.occupants().any(|(occupant, _)| occupant.is_computer())
    }

    /// Setting up is private, and may be opened many times. So it is explained throughout a first game's.
    fn setup_lesson(&self, seat: Seat) -> Option<Sort> {
        if self.table.has_begun() || !self.is_against_computer() {
            return None;
        }
        let has_played = self.profile(seat)?.lessons.iter().any(|lesson| lesson.starts_with(self.table.rules.key()));
        if has_played { None } else { Some(self.table.question(seat)?.topic.sort) }
    }

    /// Gives a new prompt to each of these seats whose question has changed, and spends every other seat's.
    pub fn ask(&mut self, seats: &[Seat], actor: Option<UserId>) {
        for seat in self.table.record.seats() {
            let is_asked = seats.contains(&seat) && self.table.record[seat].occupant.user().is_some();
            let question = if is_asked { self.table.question(seat) } else { None };
            match (question, self.table.record[seat].asked.take()) {
                (Some(question), old) => self.renew(seat, &question, old, actor),
                (None, Some(old)) => self.tell(Fact::Spent(old.posted_as)),
                (None, None) => {}
            }
        }
        self.keep_time(seats);
    }

    fn renew(&mut self, seat: Seat, question: &Question, old: Option<Asked>, actor: Option<UserId>) {
        let (fingerprint, secret) = (fingerprint(question), question.topic.in_public.is_some());
        let is_same = old.as_ref().is_some_and(|old| old.fingerprint == fingerprint);
        if is_same && !self.spent.contains(&seat) {
            self.table.record[seat].asked = old;
            return;
        }
        let prompt = self.table.record.next_prompt();
        let mut asked = Asked {
            prompt,
            posted_as: prompt,
            fingerprint,
            secret,
            draft: KeptDraft::default(),
            since: self.now,
            checks: if question.topic.sort == Sort::Check { question.offers.len() } else { 0 },
            ping_at: None,
        };
        let is_present = self.table.record[seat].occupant.user() == actor;
        let was_spared_a_check = !is_present && old.as_ref().is_some_and(|old| (1..old.checks).contains(&asked.checks));
        if let Some(old) = old {
            if old.secret && secret {
                asked.posted_as = old.posted_as;
                asked.ping_at = if is_present { None } else { old.ping_at };
            } else {
                self.tell(Fact::Spent(old.posted_as));
            }
            if was_spared_a_check {
                (asked.since, asked.ping_at) = (old.since, old.ping_at);
            }
            if is_same {
                asked.draft = old.draft;
            }
        }
        let is_news = asked.posted_as == prompt;
        self.table.record[seat].asked = Some(asked);
        if was_spared_a_check {
            self.tell(Fact::Asked(Asking { seat, ..Asking::default() }));
        } else if is_news {
            self.announce_question(seat, question, actor);
        }
    }

    /// Decides when the player hears of it, and adds what they missed and what they have yet to learn.
    fn announce_question(&mut self, seat: Seat, question: &Question, actor: Option<UserId>) {
        let (Some(mut asking), Some(user)) = (self.asking(seat), self.table.record[seat].occupant.user()) else {
            return;
        };
        let Some(profile) = self.profile(seat) else {
            return self.tell(Fact::Asked(Asking {
                notifies: actor != Some(user),
                is_profile_unreadable: true,
                ..asking
            }));
        };
        let (rules, sort) = (self.table.rules, question.topic.sort);
        let lesson = format!("{}/{sort}", rules.key());
        // The message that shows who is ready has no place for these, and they are told only once.
        let can_tell = self.table.has_begun();
        if can_tell && self.is_against_computer() && rules.lesson(sort).is_some() && !profile.lessons.contains(&lesson)
        {
            asking.lesson = Some(sort);
            self.made.lessons.push((user, lesson));
        }
        if can_tell && self.orders(seat).were_converted && !profile.lessons.contains(FAST_PLAY_LESSON) {
            asking.has_fast_play_changed = true;
            self.made.lessons.push((user, FAST_PLAY_LESSON.to_owned()));
        }
        asking.is_present = actor == Some(user);
        // Within their own turn, a player has watched all that their answer led to.
        if asking.is_present && !self.has_turn_passed() {
            self.catch_eye(seat);
        } else {
            asking.missed = self.missed_by(seat);
        }

        let ping_at = self.now + if profile.hold_pings { HELD_PING } else { 0 };
        if !asking.is_present {
            self.table.record[seat].pace.visits += 1;
            asking.notifies = self.reachable(seat, ping_at) <= self.now && !profile.direct_messages;
            if let (false, Some(asked)) = (asking.notifies, &mut self.table.record[seat].asked) {
                asked.ping_at = Some(ping_at);
            }
        }
        self.tell(Fact::Asked(asking));
    }

    /// What has happened since the seat's player last acted.
    pub fn missed_by(&self, seat: Seat) -> Vec<String> {
        let chair = &self.table.record[seat];
        match (self.table.game(), &chair.seen) {
            (Some(game), Some(seen)) => game.recap(seat, seen, &self.table.names()),
            _ => chair.missed.clone(),
        }
    }

    pub fn note_missed(&mut self, actor: Option<UserId>) {
        for chair in &mut self.table.record.chairs {
            if chair.occupant.user().is_some_and(|user| Some(user) != actor) {
                chair.missed.extend_from_slice(&self.made.headlines);
                chair.missed.drain(..chair.missed.len().saturating_sub(MOST_MISSED));
            }
        }
    }
}
