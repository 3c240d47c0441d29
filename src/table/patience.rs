//! How long a table waits for a player: starting and stopping their time, and when it has run out.

use super::charter::MOST_AWAY;
use super::deed::By;
use super::session::Session;
use super::time::{DAY, LONGEST_ABSENCE, SILENCE};
use super::wait::Wait;
use crate::game::{Game, Seat};
use crate::store::Outages;

impl Session<'_> {
    /// Counts everyone's time up to now. What was lost to outages since the table last did so is left out.
    pub fn count_time(&mut self, outages: Outages) {
        let before = std::mem::replace(&mut self.table.record.outages, outages);
        let (down, stalled) = ((outages.down - before.down).max(0), (outages.stalled - before.stalled).max(0));
        for seat in self.table.record.seats() {
            let away_until = self.profile(seat).map_or(0, |profile| profile.away_until);
            let chair = &mut self.table.record[seat];
            let Some(wait) = &mut chair.wait else { continue };
            // Format 1 kept no start, and its upgrade cannot see whether the player was away.
            if chair.asked.is_some() && wait.runs_from.is_none() {
                wait.runs_from = Some(away_until.clamp(wait.counted_at, wait.counted_at + LONGEST_ABSENCE));
            }
            let is_told = chair.asked.as_ref().is_none_or(|asked| asked.ping_at.is_none());
            let (used_before, counted_before) = (wait.used, wait.counted_at);
            // The two can overlap. Then the player gets too much, which is the safer way to be wrong.
            let out_of_reach = wait.count(self.now, down + stalled, is_told);
            chair.absence += out_of_reach;
            chair.pace.seconds += wait.used - used_before;
            if let Some(bank) = &mut chair.bank {
                bank.seconds = (bank.seconds - (wait.used - used_before)).max(0);
                bank.away += out_of_reach.min(away_until - counted_before).max(0);
            }
        }
        let record = &mut self.table.record;
        record.active_at += down.min(self.now - record.active_at).max(0);
    }

    /// Runs the time of those who are waited for, and stops the others'.
    pub fn keep_time(&mut self, awaited: &[Seat]) {
        for seat in self.table.record.seats() {
            let runs_from = match self.table.record[seat].asked.as_ref().and_then(|asked| asked.ping_at) {
                Some(ping_at) => self.reachable(seat, ping_at.max(self.now)),
                None => self.back_at(seat).max(self.now),
            };
            let is_paused = self.table.is_paused();
            let chair = &mut self.table.record[seat];
            if awaited.contains(&seat) && !chair.occupant.is_computer() {
                chair.wait.get_or_insert(Wait { counted_at: self.now, ..Wait::default() }).runs_from = Some(runs_from);
            } else if let Some(wait) = chair.wait.as_mut().filter(|wait| is_paused || wait.is_answered) {
                wait.runs_from = None;
            } else {
                chair.wait = None;
            }
        }
    }

    pub fn note_answer(&mut self, seat: Seat, by: By) {
        self.end_answered_waits(Some(seat));
        let record = &mut self.table.record;
        if let (By::Player, Some(bank)) = (by, &mut record[seat].bank) {
            bank.answered_at = self.now;
        }
        match (by, &mut record[seat].wait) {
            (By::Deadline, wait) => {
                let used = wait.take().map_or(0, |wait| wait.used);
                record[seat].silence += used;
                // Or the player could take back what came before, and the deadline's answer with it.
                record.end_free_undos();
            }
            // An order answers an open question only when its player has just given it.
            (By::Player | By::Order, Some(wait)) => wait.is_answered = true,
            _ => {}
        }
    }

    /// For the player whose turn has begun.
    pub fn refill_bank(&mut self) {
        let (seat, record) = (self.table.game().and_then(Game::whose_turn), &mut self.table.record);
        if let (Some(charter), Some(seat)) = (&record.charter, seat)
            && let Some(bank) = &mut record.chairs[seat.index()].bank
        {
            charter.refill(bank);
        }
    }

    /// The game has moved past what these players answered.
    pub fn end_answered_waits(&mut self, except: Option<Seat>) {
        let record = &mut self.table.record;
        for (seat, chair) in record.seats().zip(&mut record.chairs) {
            if Some(seat) != except && chair.wait.as_ref().is_some_and(|wait| wait.is_answered) {
                chair.start_time_again();
                if let Some(bank) = &mut chair.bank {
                    bank.lapses = 0;
                }
            }
        }
    }

    /// A new deadline counts from now, and whoever it falls on is reminded at once. Their silence goes on adding up.
    pub fn count_afresh(&mut self) {
        for chair in &mut self.table.record.chairs {
            let Some(wait) = &mut chair.wait else { continue };
            chair.silence += std::mem::take(&mut wait.used);
            (wait.reminders, wait.reminded_after) = (0, None);
            wait.next_reminder = wait.runs_from.map(|_| self.now);
        }
    }

    /// When the player stops being away, or the table stops allowing for it.
    fn back_at(&self, seat: Seat) -> i64 {
        let away_until = self.profile(seat).map_or(0, |profile| profile.away_until);
        let chair = &self.table.record[seat];
        let allowed = chair.bank.map_or(LONGEST_ABSENCE - chair.absence, |bank| MOST_AWAY - bank.away);
        away_until.min(self.now + allowed)
    }

    /// The first moment from `at` on when the player may be pinged.
    pub fn reachable(&self, seat: Seat, at: i64) -> i64 {
        match self.profile(seat) {
            // Quiet hours that keep being moved must not put a ping off for ever.
            Some(profile) if self.table.record[seat].absence <= LONGEST_ABSENCE + DAY => {
                profile.after_quiet_hours(at.max(self.back_at(seat)))
            }
            _ => at,
        }
    }

    /// How long until the others may claim against the seat. None if it is not waited for.
    pub fn time_left(&self, seat: Seat) -> Option<i64> {
        let chair = &self.table.record[seat];
        let wait = chair.wait.as_ref()?;
        let (until_it_runs, left) = (wait.runs_from? - self.now, SILENCE - chair.silence - wait.used);
        Some(if left > 0 { until_it_runs + left } else { 0 })
    }
}
