//! What happens when time passes: held pings, reminders, deadlines, the computer's thinking, and closing.
//!
//! Each time is worked out from the one before it, so a bot that was down has nothing to catch up on.

use std::cmp::Reverse;

use super::deed::{By, Cause, TableDeed};
use super::error::Result;
use super::fact::{Fact, Nudge, Reminder};

use super::request::{Actor, Response};
use super::session::Session;
use super::settings::Occupant;
use super::time::{DAY, HOUR, LONGEST_PAUSE, MINUTE};
use crate::game::{Level, Ordered, Seat};
use crate::store::PromptId;

const MOST_REMINDERS: u8 = 3;
const UNFILLED_FOR: i64 = 14 * DAY;
const ABANDONED_AFTER: i64 = 90 * DAY;
const SNOOZE: i64 = DAY;
/// A deadline never falls sooner than this after the player was last warned.
const LAST_WARNING: i64 = HOUR;
/// Sooner than a channel can be put away for being idle.
const SOON: i64 = 50 * MINUTE;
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
        if let Some((seat, level)) = self.thinker()
            && let Some(question) = self.table.question(seat)
            && let Some(picks) = self.table.started()?.advise(seat, level, &mut self.computer_luck())
        {
            return self.answer(seat, &question, &picks, By::Computer);
        }
        if self.table.is_open() && self.closes_at() <= self.now {
            return self.close(Cause::Abandoned { idle: self.now - self.table.record.active_at });
        }
        if self.pause_ends_at().is_some_and(|at| at <= self.now) {
            return self.resume(TableDeed::PauseRanOut);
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

    fn thinker(&self) -> Option<(Seat, Level)> {
        self.table.waiting_for().into_iter().find_map(|seat| match self.table.record[seat].occupant {
            Occupant::Computer(level) if level.searches() => Some((seat, level)),
            _ => None,
        })
    }

    fn closes_at(&self) -> i64 {
        self.table.record.active_at + if self.table.game.is_none() { UNFILLED_FOR } else { ABANDONED_AFTER }
    }

    fn pause_ends_at(&self) -> Option<i64> {
        let record = &self.table.record;
        if record.paused && self.table.is_open() { Some(record.paused_at? + LONGEST_PAUSE) } else { None }
    }

    fn deadline(&self, seat: Seat) -> Option<i64> {
        let chair = &self.table.record[seat];
        let wait = chair.wait.as_ref()?;
        let allowed = match (chair.bank, self.table.options().deadline) {
            (Some(bank), _) if bank.has_run_out() => return None,
            (Some(bank), _) => wait.used + bank.seconds,
            (None, 0) => return None,
            (None, deadline) => deadline,
        };
        Some(self.reachable(seat, wait.reaches(allowed)?))
    }

    fn last_warning(&self) -> i64 {
        match self.table.charter() {
            Some(charter) => charter.each_turn / 4,
            None => LAST_WARNING.min(self.table.options().deadline / 2),
        }
    }

    fn next_timer(&self, seat: Seat) -> Option<(i64, Timer)> {
        let (chair, remind_after) = (&self.table.record[seat], self.table.options().remind_after);
        // Nothing could be told, and the table is made due when it can be.
        if self.table.record.outages.is_stalled {
            return None;
        }
        let (asked, wait) = (chair.asked.as_ref()?, chair.wait.as_ref()?);
        if let Some(at) = asked.ping_at {
            return Some((self.reachable(seat, at.max(self.now)), Timer::Ping));
        }
        let is_regular = remind_after > 0 && wait.reminders < MOST_REMINDERS;
        let regular = if is_regular { wait.reaches(wait.reminded_after.unwrap_or(0) + remind_after) } else { None };
        let mut timers = Vec::from_iter(wait.next_reminder.or(regular).map(|at| (at, Timer::Reminder)));
        match (self.deadline(seat), wait.reminded_after) {
            (Some(at), Some(warned)) => {
                timers.push((at.max(wait.reaches(warned + self.last_warning())?), Timer::Deadline));
            }
            (Some(at), None) => timers.push((at - self.last_warning(), Timer::Reminder)),
            (None, _) => {}
        }
        let reachable = timers.into_iter().map(|(at, timer)| (self.reachable(seat, at.max(self.now)), timer));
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
        timers.map(|(at, _)| at).chain(self.pause_ends_at()).chain([self.closes_at()]).min()
    }

    fn nudge(&mut self, seat: Seat, timer: Timer) {
        let until_deadline = self.deadline(seat).map(|at| (at - self.now).max(self.last_warning()));
        let can_be_claimed = self.table.has_rivals() && self.table.charter().is_none();
        let until_claim = if can_be_claimed { self.time_left(seat) } else { None };
        let is_direct = self.profile(seat).is_some_and(|profile| profile.direct_messages);
        let chair = &mut self.table.record[seat];
        let (Some(asked), Some(wait)) = (&mut chair.asked, &mut chair.wait) else { return };
        let mut reminder = None;
        asked.ping_at = None;
        if timer == Timer::Reminder {
            wait.reminders = wait.reminders.saturating_add(1);
            (wait.reminded_after, wait.next_reminder) = (Some(wait.used), None);
            let is_of_new_deadline = until_deadline.is_some() && wait.used < MINUTE && chair.bank.is_none();
            reminder =
                Some(Reminder { waited: self.now - asked.since, until_deadline, until_claim, is_of_new_deadline });
        }
        let is_late = self.now - asked.since > SOON;
        let missed = self.missed_by(seat);
        self.tell(Fact::Nudged(Nudge { seat, reminder, missed, is_direct, is_late }));
    }

    pub fn snooze(&mut self, actor: &Actor, prompt: PromptId) -> Result<Response> {
        let (seat, ..) = self.live_question(actor, prompt)?;
        let until = self.now + SNOOZE + self.table.options().remind_after;
        if let Some(wait) = &mut self.table.record[seat].wait {
            wait.next_reminder = Some(until);
        }
        self.is_changed = true;
        Ok(Response::Snoozed)
    }

    /// Answers until another player is asked, or the turn has passed.
    fn answer_at_deadline(&mut self, seat: Seat) -> Result<()> {
        let record = &mut self.table.record;
        if let (Some(charter), Some(bank)) = (&record.charter, &mut record.chairs[seat.index()].bank) {
            charter.lapse(bank, self.now);
            if bank.has_run_out() {
                return Ok(());
            }
        }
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
