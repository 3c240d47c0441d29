//! What a host or a moderator can do to a table, and what the others can do about a silent player.

use super::record::Motion;
use super::time::{DAY, span};
use super::*;
use crate::game::{Level, Line, Play, Seat, Story, Stream, text};

/// After this long without a word from a player who is waited for, the others may act.
const SILENCE: i64 = 7 * DAY;

#[derive(Clone, Debug)]
pub enum Control {
    Pause,
    Resume,
    /// The seat of one user goes to another, to the computer, or to whoever joins.
    Replace {
        user: UserId,
        with: Option<(UserId, String)>,
        computer: Option<Level>,
    },
    Correct(String),
    Options(Options),
    /// The silent player concedes.
    Claim,
    FreeSeat,
    Leave,
    Scenario,
}

impl Tables {
    pub fn ask_to_end(&self, caller: &Caller) -> Result<Handled> {
        self.even_if_damaged(caller, || self.here(caller, |session| session.confirm_end()))
    }

    pub(super) fn end(&self, caller: &Caller, table: TableId) -> Result<Handled> {
        let end = |session: &mut Session<'_>| {
            session.require_host()?;
            session.close(&format!("{} ended it, with no winner.", text::tidy_name(&caller.name, 24)))?;
            Ok(Reply::Done("The table is closed".to_owned()))
        };
        self.even_if_damaged(caller, || self.at(table, caller, end))
    }

    /// A table that cannot be read is closed outright, so that it never blocks its channel.
    fn even_if_damaged(&self, caller: &Caller, attempt: impl FnOnce() -> Result<Handled>) -> Result<Handled> {
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt)) {
            Ok(Err(Error::Fault(_))) | Err(_) => self.store.transact(|tx| match tx.table_in(caller.channel)? {
                Some(row) if caller.is_moderator || tx.players(row.id)?.contains(&caller.user) => {
                    tx.close_table(row.id)?;
                    Ok(Reply::Public(Message::plain(
                        "Game over. The table was damaged, and is now closed. The channel is free for /setup.",
                    ))
                    .into())
                }
                _ => refuse("Only a player of this table or a moderator can close it."),
            }),
            Ok(outcome) => outcome,
        }
    }

    /// A new table like the last one here, with seats kept for the same players.
    pub fn rematch(&self, caller: &Caller) -> Result<Handled> {
        self.store.transact(|tx| {
            let last = Session::load(
                self,
                tx,
                tx.table_in(caller.channel)?.ok_or_else(|| Refusal::new(NO_TABLE))?,
                Some(caller),
            )?;
            let Some(seat) = last.record.seat_of(caller.user) else {
                return refuse("Only a player of the last game here can ask for a rematch.");
            };
            let keep = |occupant: Occupant| {
                if let Occupant::Person(user) = occupant { Occupant::KeptFor(user) } else { occupant }
            };
            let seats = last.record.chairs.iter().map(|chair| keep(chair.occupant)).collect();
            let opening = Opening {
                rules: last.rules,
                settings: last.record.settings.clone(),
                options: last.record.options,
                seats,
                kit: last.record[seat].kit.clone(),
            };
            self.open_in(tx, caller, opening)
        })
    }
}

impl Session<'_> {
    pub fn options(&self) -> Options {
        self.record.options
    }

    pub(super) fn require_host(&self) -> Result<()> {
        let caller = self.caller()?;
        match caller.user == self.record.host || caller.is_moderator {
            _ if !self.row.is_open => refuse(self.status()),
            true => Ok(()),
            false => refuse("Only the table's host or a moderator can do that."),
        }
    }

    pub fn panel(&self) -> Result<Reply> {
        let options = self.record.options;
        let when = |seconds: i64| if seconds == 0 { "never".to_owned() } else { format!("after {}", span(seconds)) };
        let pictures = match options.pictures {
            Pictures::Always => "each turn and each roll",
            Pictures::EachTurn => "each turn",
            Pictures::OnRequest => "only with /board",
        };
        let lines = [
            Line::strong(format!("{}: {}", self.rules.title(), self.rules.describe(&self.record.settings)?)),
            Line::plain(self.status()),
            Line::plain(format!(
                "Reminders: {}. Deadline: {}. Pictures: {pictures}. Hints: {}.",
                when(options.remind_after),
                when(options.deadline),
                if options.hints { "on" } else { "off" }
            )),
            Line::detail(format!(
                "The options of /table change these, replace a player and correct the position. After {} of silence from a player, the others can claim the game or free the seat.",
                span(SILENCE)
            )),
        ];
        let pause = if self.record.paused { ("resume", "Resume") } else { ("pause", "Pause") };
        let buttons = if self.row.is_open {
            vec![pause, ("ask-end", "End the game"), ("scenario", "Export the position")]
        } else {
            vec![("rematch", "Rematch")]
        };
        Ok(Reply::Private(
            Message::of(lines)
                .with_buttons(buttons.into_iter().map(|(code, label)| self.button(0, code, label, Look::Quiet))),
        ))
    }

    pub(super) fn confirm_end(&self) -> Result<Reply> {
        self.require_host()?;
        let buttons = [
            self.button(0, "end", "End it, with no winner", Look::Danger),
            self.button(0, "cancel", "Keep playing", Look::Quiet),
        ];
        Ok(Reply::Private(
            Message::plain("End this game for everyone? That cannot be taken back.").with_buttons(buttons),
        ))
    }

    fn silent_seat(&self) -> Result<Seat> {
        let own = self.playing_seat()?;
        for seat in self.waiting_for().into_iter().filter(|&seat| seat != own) {
            let chair = &self.record[seat];
            let away_until = self.profile(seat)?.map_or(0, |profile| profile.away_until);
            let Some(since) = chair.silent_since else { continue };
            // Being away earns patience, but not without end.
            let wait = (since + SILENCE).max(away_until.min(since + 4 * SILENCE)) - self.now;
            return if wait <= 0 {
                Ok(seat)
            } else {
                refuse(format!("{} still has {} to answer.", chair.name, span(wait)))
            };
        }
        refuse(format!("The table is not waiting for another player. {}", self.status()))
    }

    pub fn control(&mut self, control: Control) -> Result<Reply> {
        let who = text::tidy_name(&self.caller()?.name, 24);
        if matches!(control, Control::Pause | Control::Resume | Control::Replace { .. } | Control::Options(_)) {
            self.require_host()?;
            self.record.active_at = self.now;
        }
        match control {
            Control::Pause | Control::Resume => {
                let pause = matches!(control, Control::Pause);
                if std::mem::replace(&mut self.record.paused, pause) == pause {
                    return refuse(if pause { "The table is paused already." } else { "The table is not paused." });
                }
                self.record.chairs.iter_mut().for_each(|chair| chair.silent_since = None);
                self.announce(format!("{who} {} the table.", if pause { "pauses" } else { "resumes" }))?;
            }
            Control::Options(options) => {
                self.record.options = options;
                let when = |seconds: i64| if seconds == 0 { "off".to_owned() } else { span(seconds) };
                self.announce(format!(
                    "{who} changes the table's settings. Reminders: {}. Deadline: {}.",
                    when(options.remind_after),
                    when(options.deadline)
                ))?;
            }
            Control::Replace { user, with, computer } => self.replace(&who, user, with, computer)?,
            Control::Correct(change) => {
                self.require_host()?;
                // Tried on a copy first, so that nobody is asked to agree to something impossible.
                let mut trial = self.rules.load(&self.started()?.save()?)?.game;
                trial.correct(
                    &change,
                    &mut Play { dice: &mut Stream::seeded(0, 0), names: &self.names(), story: &mut Story::default() },
                )?;
                return self.propose(Motion::Correct(change));
            }
            Control::Claim => {
                let seat = self.silent_seat()?;
                self.announce(format!(
                    "{who} claims the game from {}, who has been silent for {}.",
                    self.record[seat].name,
                    span(SILENCE)
                ))?;
                if self.started()?.has_begun() {
                    return self.concede(seat);
                }
                self.close("It never began.")?;
            }
            Control::FreeSeat => {
                let seat = self.silent_seat()?;
                self.announce(format!(
                    "{who} frees the seat of {}, who has been silent for {}.",
                    self.record[seat].name,
                    span(SILENCE)
                ))?;
                self.vacate(seat)?;
            }
            Control::Leave => return self.leave(),
            Control::Scenario => {
                let file = self.started()?.export(&self.names())?;
                let note = "This is the position as a scenario. Replay it with: dragon-dice-bot scenario position.txt";
                return Ok(Reply::Private(Message::plain(note).with_file("position.txt", file)));
            }
        }
        Ok(Reply::Done("Done".to_owned()))
    }

    fn replace(
        &mut self,
        who: &str,
        user: UserId,
        with: Option<(UserId, String)>,
        computer: Option<Level>,
    ) -> Result<()> {
        let is_theirs =
            |&seat: &Seat| [Occupant::Person(user), Occupant::KeptFor(user)].contains(&self.record[seat].occupant);
        let Some(seat) = self.record.seats().find(is_theirs) else {
            return refuse("That player has no seat at this table.");
        };
        let former = self.record[seat].name.clone();
        let occupant = match (&with, computer) {
            (Some((user, _)), _) if self.record.seat_of(*user).is_some() => {
                return refuse("The newcomer has a seat here already.");
            }
            // Nobody is seated unasked: the seat is kept, and they take it.
            (Some((user, _)), _) => Occupant::KeptFor(*user),
            (None, Some(level)) => Occupant::Computer(level),
            (None, None) => Occupant::Nobody,
        };
        if self.record.chairs.iter().filter_map(|chair| chair.user()).all(|other| other == user) && with.is_none() {
            return refuse("That would leave nobody at the table. End it instead.");
        }
        // What one player brought is not for another to see.
        if self.game.as_ref().is_none_or(|game| !game.has_begun()) {
            (self.game, self.record[seat].kit) = (None, None);
        }
        self.seat(seat, occupant, "")?;
        self.record.marks.clear();
        let successor = with.map_or_else(
            || if computer.is_some() { "the computer" } else { "whoever joins" }.to_owned(),
            |(_, name)| text::tidy_name(&name, 24),
        );
        self.announce(format!("{who} gives the seat of {former} to {successor}."))?;
        self.seats_changed()
    }
}
