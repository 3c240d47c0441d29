//! How long a table waits for a player: starting and stopping their time, and when it has run out.

use super::deed::By;
use super::session::Session;
use super::time::{DAY, SILENCE};
use super::wait::Wait;
use crate::game::Seat;
use crate::store::Outages;

/// Being away earns patience, but not without end.
const LONGEST_ABSENCE: i64 = 21 * DAY;

impl Session<'_> {
    /// Gives everyone back the time that has been lost since the table last allowed for it.
    pub fn allow_for(&mut self, outages: Outages) {
        let (record, now) = (&mut self.table.record, self.now);
        let (down, stalled) = (outages.down - record.outages.down, outages.stalled - record.outages.stalled);
        record.outages = outages;
        // The two can overlap. Then the players get too much, which is the safer way to be wrong.
        for wait in record.chairs.iter_mut().filter_map(|chair| chair.wait.as_mut()).filter(|wait| wait.is_running()) {
            wait.give_back(down.max(0) + stalled.max(0), now);
        }
        record.active_at += down.min(now - record.active_at).max(0);
    }

    /// Runs the time of those who are waited for, and stops the others'.
    pub fn keep_time(&mut self, awaited: &[Seat]) {
        let (record, now) = (&mut self.table.record, self.now);
        let is_paused = record.paused;
        for (seat, chair) in record.seats().zip(&mut record.chairs) {
            if awaited.contains(&seat) && !chair.occupant.is_computer() {
                let wait = chair.wait.get_or_insert_with(|| Wait::new(now));
                wait.go_on(now);
                if chair.asked.as_ref().is_none_or(|asked| asked.ping_at.is_none()) {
                    wait.told_at.get_or_insert(now);
                }
            } else if let Some(wait) = chair.wait.as_mut().filter(|wait| is_paused || wait.is_answered) {
                wait.stop(now);
            } else {
                chair.wait = None;
            }
        }
    }

    pub fn note_answer(&mut self, seat: Seat, by: By) {
        self.end_answered_waits(Some(seat));
        match (by, &mut self.table.record[seat].wait) {
            (By::Deadline, _) => {
                self.restart_wait(seat);
                // Or the player could take back what came before, and the deadline's answer with it.
                self.table.record.marks.iter_mut().for_each(|mark| mark.free = false);
            }
            // An order answers an open question only when its player has just given it.
            (By::Player | By::Order, Some(wait)) => wait.is_answered = true,
            _ => {}
        }
    }

    /// The game has moved past what these players answered.
    pub fn end_answered_waits(&mut self, except: Option<Seat>) {
        let record = &mut self.table.record;
        for (seat, chair) in record.seats().zip(&mut record.chairs) {
            if Some(seat) != except && chair.wait.take_if(|wait| wait.is_answered).is_some() {
                chair.silence = 0;
            }
        }
    }

    /// The next deadline counts afresh, and the player's silence goes on adding up.
    pub fn restart_wait(&mut self, seat: Seat) {
        let until = self.table.record[seat].wait.as_ref().and_then(|wait| wait.stopped_at).unwrap_or(self.now);
        let silence = self.time_runs_from(seat).map_or(0, |from| (until - from).max(0));
        let chair = &mut self.table.record[seat];
        chair.silence += silence;
        chair.wait = None;
    }

    fn end_of_patience(&self, seat: Seat) -> i64 {
        self.table.record[seat].wait.as_ref().map_or(self.now, |wait| wait.since) + LONGEST_ABSENCE
    }

    /// The first moment from `at` on when the player may be pinged.
    pub fn reachable(&self, seat: Seat, at: i64) -> i64 {
        let end = self.end_of_patience(seat);
        // Quiet hours that keep being moved must not put the first ping off for ever.
        let is_overdue = at > end + DAY && self.time_runs_from(seat).is_none();
        match self.profile(seat) {
            Some(profile) if !is_overdue => profile.after_quiet_hours(at.max(profile.away_until.min(end))),
            _ => at,
        }
    }

    /// None until the player has been told.
    pub fn time_runs_from(&self, seat: Seat) -> Option<i64> {
        let told_at = self.table.record[seat].wait.as_ref()?.told_at?;
        let away_until = self.profile(seat).map_or(0, |profile| profile.away_until);
        Some(told_at.max(away_until.min(self.end_of_patience(seat))))
    }

    /// How long until the others may claim against the seat. None if it is not waited for.
    pub fn time_left(&self, seat: Seat) -> Option<i64> {
        let chair = &self.table.record[seat];
        chair.wait.as_ref().filter(|wait| wait.is_running())?;
        Some(match self.time_runs_from(seat) {
            Some(from) => from + (SILENCE - chair.silence).max(0) - self.now,
            None => self.reachable(seat, self.now) + (SILENCE - chair.silence).max(1) - self.now,
        })
    }
}
