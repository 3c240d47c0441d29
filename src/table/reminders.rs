//! What happens when time passes: held pings, reminders, deadlines, the computer's thinking, and closing.
//!
//! Each time is worked out from the one before it, so a bot that was down has nothing to catch up on.

use std::cmp::Reverse;

use super::deed::{By, Cause};
use super::error::Result;
use super::fact::{Fact, Nudge, Reminder};
use super::profile::Profile;
use super::record::Asked;
use super::request::{Actor, Response};
use super::session::Session;
use super::settings::Occupant;
use super::time::{DAY, HOUR};
use crate::game::{Level, Ordered, Seat};
use crate::store::PromptId;

const MOST_REMINDERS: u8 = 3;
const UNFILLED_FOR: i64 = 14 * DAY;
const ABANDONED_AFTER: i64 = 90 * DAY;
const SNOOZE: i64 = DAY;
/// A deadline never falls sooner than this after the player was last warned.
const LAST_WARNING: i64 = HOUR;
const MOST_DEADLINE_ANSWERS: usize = 30;

/// Of two at one moment, the later here is the one that happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Timer {
    Ping,
    Reminder,
    Deadline,
}

impl Session<'_> {
    /// Does whatever is due.
    pub fn tick(&mut self) -> Result<()> {
        self.is_changed = true;
        if let Some(seat) = self.thinker()
            && let Some(question) = self.table.question(seat)
            && let Some(picks) = self.table.started()?.advise(seat, Level::Hard, &mut self.computer_luck())
        {
            return self.answer(seat, &question, &picks, By::Computer);
        }
        if self.table.is_open() && self.closes_at() <= self.now {
            return self.close(Cause::Abandoned { idle: self.now - self.table.record.active_at });
        }
        for seat in self.table.record.seats() {
            match self.next_timer(seat) {
                Some((at, _)) if at > self.now || self.spent.contains(&seat) => {}
                Some((_, Timer::Deadline)) => return self.answer_at_deadline(seat),
                Some((_, timer)) => self.nudge(seat, timer),
                None => {}
            }
        }
        Ok(())
    }

    fn thinker(&self) -> Option<Seat> {
        let is_hard = |&seat: &Seat| self.table.record[seat].occupant == Occupant::Computer(Level::Hard);
        self.table.waiting_for().into_iter().find(is_hard)
    }

    fn closes_at(&self) -> i64 {
        self.table.record.active_at + if self.table.game.is_none() { UNFILLED_FOR } else { ABANDONED_AFTER }
    }

    fn deadline(&self, asked: &Asked, profile: &Profile) -> Option<i64> {
        let allowed = self.table.options().deadline;
        (allowed > 0).then(|| profile.reachable(asked.since.max(profile.away_until) + allowed))
    }

    fn last_warning(&self) -> i64 {
        LAST_WARNING.min(self.table.options().deadline / 2)
    }

    fn next_timer(&self, seat: Seat) -> Option<(i64, Timer)> {
        let chair = &self.table.record[seat];
        let (asked, _) = (chair.asked.as_ref()?, chair.occupant.user()?);
        let profile = self.profile(seat).cloned().unwrap_or_default();
        let mut timers = Vec::from_iter(asked.ping_at.map(|at| (at, Timer::Ping)));
        let remind_after = self.table.options().remind_after;
        if remind_after > 0 && asked.reminders < MOST_REMINDERS {
            let regular = asked.reminded_at.unwrap_or(asked.since) + remind_after;
            timers.push((asked.snoozed_until.unwrap_or(regular), Timer::Reminder));
        }
        match (self.deadline(asked, &profile), asked.reminded_at) {
            (Some(at), Some(warned)) => timers.push((at.max(warned + self.last_warning()), Timer::Deadline)),
            (Some(at), None) => timers.push((at - self.last_warning(), Timer::Reminder)),
            (None, _) => {}
        }
        let reachable = timers.into_iter().map(|(at, timer)| (profile.reachable(at.max(self.now)), timer));
        reachable.min_by_key(|&(at, timer)| (at, Reverse(timer)))
    }

    pub fn next_due(&self) -> Option<i64> {
        if !self.table.is_open() {
            return None;
        }
        if self.thinker().is_some() {
            return Some(self.now);
        }
        let timers = self.table.record.seats().filter_map(|seat| self.next_timer(seat));
        timers.map(|(at, _)| at).chain([self.closes_at()]).min()
    }

    fn nudge(&mut self, seat: Seat, timer: Timer) {
        let Some(mut asked) = self.table.record[seat].asked.take() else { return };
        let profile = self.profile(seat).cloned().unwrap_or_default();
        let mut reminder = None;
        asked.ping_at = None;
        if timer == Timer::Reminder {
            asked.reminders = asked.reminders.saturating_add(1);
            asked.reminded_at = Some(self.now);
            asked.snoozed_until = None;
            let until_deadline = self.deadline(&asked, &profile).map(|at| (at - self.now).max(self.last_warning()));
            reminder = Some(Reminder { waited: self.now - asked.since, until_deadline });
        }
        self.table.record[seat].asked = Some(asked);
        let missed = self.missed_by(seat);
        self.tell(Fact::Nudged(Nudge { seat, reminder, missed, is_direct: profile.direct_messages }));
    }

    pub fn snooze(&mut self, actor: &Actor, prompt: PromptId) -> Result<Response> {
        let (seat, ..) = self.live_question(actor, prompt)?;
        let until = self.now + SNOOZE + self.table.options().remind_after;
        if let Some(asked) = &mut self.table.record[seat].asked {
            asked.snoozed_until = Some(until);
        }
        self.is_changed = true;
        Ok(Response::Snoozed)
    }

    /// Answers until another player is asked, or the turn has passed.
    fn answer_at_deadline(&mut self, seat: Seat) -> Result<()> {
        self.tell(Fact::TimeUp(seat));
        for _ in 0..MOST_DEADLINE_ANSWERS {
            let Some(question) = self.table.question(seat) else { break };
            let game = self.table.started()?;
            let picks = match game.by_orders(seat, &self.orders(seat)) {
                Ordered::Answer(picks) => Some(picks),
                // An order that would throw the game away is not followed blindly even now.
                Ordered::Withheld(_) => game.advise(seat, Level::Easy, &mut self.computer_luck()),
                Ordered::Ask => game.passive_answer(seat),
            };
            self.answer(seat, &question, &picks.unwrap_or_else(|| question.least()), By::Deadline)?;
            if self.has_turn_passed() {
                break;
            }
        }
        Ok(())
    }
}
