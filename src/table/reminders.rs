//! What happens when time passes: held pings, reminders, deadlines, the computer's thinking, and closing.
//!
//! Each time is worked out from the one before it, so a bot that was down has nothing to catch up on.

use super::record::Asked;
use super::session::By;
use super::time::{DAY, HOUR, span};
use super::*;
use crate::game::{Level, Line, Ordered, Seat};

const MOST_REMINDERS: u8 = 3;
const UNFILLED_FOR: i64 = 14 * DAY;
const ABANDONED_AFTER: i64 = 90 * DAY;
const SNOOZE: i64 = DAY;
/// A deadline never falls sooner than this after the player was last warned.
const LAST_WARNING: i64 = HOUR;
const MOST_DEADLINE_ANSWERS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Nudge {
    Ping,
    Reminder,
    Deadline,
}

impl Tables {
    /// Does whatever is due at a table. The hard computer thinks outside the transaction, so no other table waits.
    ///
    /// Says whether it did, and so may have more to do at once.
    pub fn attend(&self, table: TableId) -> Result<bool> {
        let puzzle = self.store.transact(|tx| {
            let Some(row) = tx.table(table)? else { return Ok(None) };
            let session = Session::load(self, tx, row, None)?;
            Ok::<_, Error>(
                session.thinker().map(|seat| (seat, session.record.entries, session.computer_luck())).zip(session.game),
            )
        })?;
        let thought = puzzle.and_then(|((seat, entries, mut luck), game)| {
            Some((seat, entries, game.advise(seat, Level::Hard, &mut luck)?))
        });
        let has_thought = thought.is_some();
        let work = |session: &mut Session<'_>| {
            session.changed = true;
            match thought
                .filter(|(seat, entries, _)| *entries == session.record.entries && session.thinker() == Some(*seat))
            {
                Some((seat, _, picks)) => session
                    .question(seat)
                    .map_or(Ok(()), |question| session.answer(seat, &question, &picks, By::Computer))?,
                None => session.pass_time()?,
            }
            Ok(Reply::Done(String::new()))
        };
        self.store.transact(|tx| self.visit(tx, tx.table(table)?, None, work)).map(|_| has_thought)
    }
}

impl Session<'_> {
    fn thinker(&self) -> Option<Seat> {
        self.waiting_for().into_iter().find(|&seat| self.record[seat].occupant == Occupant::Computer(Level::Hard))
    }

    fn closes_at(&self) -> i64 {
        self.record.active_at + if self.game.is_none() { UNFILLED_FOR } else { ABANDONED_AFTER }
    }

    fn deadline(&self, asked: &Asked, profile: &Profile) -> Option<i64> {
        let allowed = self.record.options.deadline;
        (allowed > 0).then(|| profile.reachable(asked.since.max(profile.away_until) + allowed))
    }

    fn next_nudge(&self, seat: Seat) -> Result<Option<(i64, Nudge)>> {
        let (Some(asked), Some(_)) = (&self.record[seat].asked, self.record[seat].user()) else { return Ok(None) };
        let (profile, options) = (self.profile(seat)?.unwrap_or_default(), self.record.options);
        let regular = asked.snoozed_until.unwrap_or(asked.reminded_at.unwrap_or(asked.since) + options.remind_after);
        let reminder =
            (options.remind_after > 0 && asked.reminders < MOST_REMINDERS).then_some((regular, Nudge::Reminder));
        let warning = LAST_WARNING.min(options.deadline / 2);
        let deadline = self.deadline(asked, &profile).map(|at| match asked.reminded_at {
            Some(warned) => (at.max(warned + warning), Nudge::Deadline),
            None => (at - warning, Nudge::Reminder),
        });
        let all = asked.ping_at.map(|at| (at, Nudge::Ping)).into_iter().chain(reminder).chain(deadline);
        Ok(all
            .map(|(at, nudge)| (profile.reachable(at.max(self.now)), nudge))
            .min_by_key(|&(at, nudge)| (at, std::cmp::Reverse(nudge))))
    }

    pub(super) fn next_due(&self) -> Result<Option<i64>> {
        if !self.row.is_open {
            return Ok(None);
        }
        let nudges = self.record.seats().map(|seat| self.next_nudge(seat)).collect::<Result<Vec<_>>>()?;
        Ok(nudges
            .into_iter()
            .flatten()
            .map(|(at, _)| at)
            .chain(self.thinker().map(|_| self.now))
            .chain([self.closes_at()])
            .min())
    }

    fn pass_time(&mut self) -> Result<()> {
        if self.row.is_open && self.closes_at() <= self.now {
            return self.close(&format!("Nobody has played here for {}.", span(self.now - self.record.active_at)));
        }
        for seat in self.record.seats() {
            match self.next_nudge(seat)?.filter(|&(at, _)| at <= self.now && !self.spent.contains(&seat)) {
                Some((_, Nudge::Deadline)) => return self.answer_at_deadline(seat),
                Some((_, nudge)) => self.nudge(seat, nudge == Nudge::Reminder)?,
                None => {}
            }
        }
        Ok(())
    }

    fn nudge(&mut self, seat: Seat, is_reminder: bool) -> Result<()> {
        let (Some(user), Some(question), Some(mut asked)) =
            (self.record[seat].user(), self.question(seat), self.record[seat].asked.clone())
        else {
            return Ok(());
        };
        let profile = self.profile(seat)?.unwrap_or_default();
        asked.ping_at = None;
        let mut details = vec![question.topic.in_public.unwrap_or(question.topic.text)];
        let mut buttons = vec![self.button(0, "open", "Show my buttons", Look::Main)];
        let mut text = "It is your move.".to_owned();
        if is_reminder {
            (asked.reminders, asked.reminded_at, asked.snoozed_until) = (asked.reminders + 1, Some(self.now), None);
            text = format!("Reminder: the game has waited {} for you.", span(self.now - asked.since));
            let left = self
                .deadline(&asked, &profile)
                .map(|at| (at - self.now).max(LAST_WARNING.min(self.record.options.deadline / 2)));
            details.extend(left.map(|left| format!("In {} the bot will answer for you.", span(left))));
            buttons.push(self.button(asked.prompt, "snooze", "Snooze for a day", Look::Quiet));
        }
        details.extend(
            Some(self.record[seat].missed.join(" "))
                .filter(|missed| !missed.is_empty())
                .map(|missed| format!("Since you last acted: {missed}")),
        );
        let message =
            Message { call: Some(Call { users: vec![user], notifies: true, text, details }), ..Message::default() };
        self.letters.push(match profile.direct_messages {
            true => Outgoing::Direct { user, message, link: super::listing::link(&self.row) },
            false => Outgoing::Post { message: message.with_buttons(buttons), prompt: Some(asked.posted_as) },
        });
        self.record[seat].asked = Some(asked);
        Ok(())
    }

    pub(super) fn snooze(&mut self, prompt: u32) -> Result<Reply> {
        let (seat, ..) = self.live_question(prompt)?;
        let until = self.now + SNOOZE + self.record.options.remind_after;
        self.record[seat].asked.iter_mut().for_each(|asked| asked.snoozed_until = Some(until));
        self.changed = true;
        Ok(Reply::Private(Message::plain(
            "Your next reminder is put off by a day. A deadline, if the table has one, still stands.",
        )))
    }

    /// Answers until another player is asked, or the turn has passed.
    fn answer_at_deadline(&mut self, seat: Seat) -> Result<()> {
        self.story
            .lines
            .push(Line::plain(format!("{}'s time is up, so the bot answers for them.", self.record[seat].name)));
        for _ in 0..MOST_DEADLINE_ANSWERS {
            let (Some(question), game) = (self.question(seat).filter(|_| !self.story.new_turn), self.started()?) else {
                break;
            };
            let picks = match game.by_orders(seat, &self.orders(seat)?) {
                Ordered::Answer(picks) => Some(picks),
                // An order that would throw the game away is not followed blindly even now.
                Ordered::Withheld(_) => game.advise(seat, Level::Easy, &mut self.computer_luck()),
                Ordered::Ask => game.passive_answer(seat),
            };
            self.answer(seat, &question, &picks.unwrap_or_else(|| question.least()), By::Deadline)?;
        }
        Ok(())
    }
}
