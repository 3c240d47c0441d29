//! Opening a table, taking a seat, and leaving one.

use super::fairness::Seed;
use super::record::{Chair, Record};
use super::session::By;
use super::*;
use crate::game::{Level, Line, Seat, text};

const LONGEST_NAME: usize = 24;
const MOST_OPEN_TABLES: usize = 50;

/// What `/setup` asks for.
pub struct Opening {
    pub rules: &'static dyn Rules,
    pub settings: serde_json::Value,
    pub options: Options,
    /// Every seat. The host takes the first that is `Nobody`'s.
    pub seats: Vec<Occupant>,
    pub kit: Option<String>,
}

impl Tables {
    pub fn open(&self, caller: &Caller, opening: Opening) -> Result<Handled> {
        self.store.transact(|tx| self.open_in(tx, caller, opening))
    }

    pub(super) fn open_in(&self, tx: &Tx<'_>, caller: &Caller, opening: Opening) -> Result<Handled> {
        if tx.table_in(caller.channel)?.is_some_and(|row| row.is_open) {
            return refuse(
                "This channel already has a table. See it with /board, end it with /table, or open yours in a thread with /setup thread:True.",
            );
        }
        if tx.tables_of(caller.user, true)?.len() >= MOST_OPEN_TABLES {
            return refuse(format!(
                "You are at {MOST_OPEN_TABLES} open tables, which is the limit. Finish or leave one first; /games lists them."
            ));
        }
        let now = self.clock.now();
        let record = Record {
            game: opening.rules.key().to_owned(),
            settings: opening.settings,
            options: opening.options,
            host: caller.user,
            chairs: vec![Chair::default(); opening.seats.len()],
            paused: false,
            seed: Seed::fresh(),
            computer_seed: rand::random(),
            last_prompt: 0,
            entries: 0,
            unattended: 0,
            opened_at: now,
            active_at: now,
            notice: None,
            marks: Vec::new(),
            proposal: None,
        };
        let (guild, channel, record) = (caller.guild, caller.channel, record.write()?);
        let row = TableRow {
            id: tx.add_table(guild, channel)?,
            guild,
            channel,
            is_open: true,
            due_at: None,
            record,
            game: None,
        };
        self.visit(tx, Some(row), Some(caller), |session| {
            let intro = [
                Line::heading(session.rules.title()),
                Line::plain(session.rules.describe(&session.record.settings)?),
                Line::detail(format!(
                    "The dice are sealed. Their seed has the hash {}",
                    session.record.seed.commitment()
                )),
            ];
            session.logged(format!("{} opens the table.", caller.name), |_, play| {
                play.story.lines.extend(intro);
                Ok(())
            })?;
            for (seat, occupant) in session.record.seats().zip(opening.seats) {
                session.seat(seat, occupant, "")?;
            }
            session.join(opening.kit)
        })
    }
}

impl Session<'_> {
    /// Puts someone in a seat, under a name that no other seat has.
    pub(super) fn seat(&mut self, seat: Seat, occupant: Occupant, name: &str) -> Result<()> {
        let name = match occupant {
            Occupant::Computer(_) => "Computer".to_owned(),
            Occupant::Person(_) => {
                Some(text::tidy_name(name, LONGEST_NAME)).filter(|name| !name.is_empty()).unwrap_or("Player".to_owned())
            }
            Occupant::Nobody | Occupant::KeptFor(_) => format!("Seat {}", seat.0 + 1),
        };
        let taken = self.record.seats().any(|other| other != seat && self.record[other].name == name);
        let chair = &mut self.record[seat];
        (chair.occupant, chair.name) = (occupant, if taken { format!("{name} {}", seat.0 + 1) } else { name });
        (chair.orders, chair.silent_since) = (Default::default(), None);
        if let Occupant::Person(user) = occupant {
            self.tx.add_player(self.row.id, user)?;
        }
        if let Some(asked) = &mut self.record[seat].asked {
            // The newcomer needs a message of their own, even in a secret exchange.
            asked.secret = false;
        }
        self.spent.push(seat);
        self.changed = true;
        Ok(())
    }

    fn free_seat(&self, user: Option<UserId>) -> Result<Seat> {
        let find = |wanted: Occupant| self.record.seats().find(|&seat| self.record[seat].occupant == wanted);
        match user.and_then(|user| find(Occupant::KeptFor(user))).or(find(Occupant::Nobody)) {
            _ if !self.row.is_open => refuse(self.status()),
            Some(seat) => Ok(seat),
            None if self.record.chairs.iter().any(Chair::is_vacant) => {
                refuse("The free seat is kept for an invited player. Open your own table with /setup thread:True.")
            }
            None => refuse("This table is full. Open your own in another channel, or with /setup thread:True."),
        }
    }

    /// The seat that `/join` would give the caller, or the one that they have.
    pub fn seat_to_be(&self) -> Result<Seat> {
        let user = self.caller()?.user;
        self.record.seat_of(user).filter(|_| self.row.is_open).map_or_else(|| self.free_seat(Some(user)), Ok)
    }

    pub fn join(&mut self, mut kit: Option<String>) -> Result<Reply> {
        let caller = self.caller()?;
        if self.seat_to_be().is_err()
            && self.row.is_open
            && self.record.chairs.len() < self.rules.seats_for_latecomers()
        {
            self.record.chairs.push(Chair::default());
            kit.get_or_insert_default();
        }
        let seat = self.seat_to_be()?;
        let is_seated = !self.record[seat].is_vacant();
        match &kit {
            Some(kit) => self.rules.check_kit(&self.record.settings, seat, kit)?,
            None if is_seated => return refuse(format!("You already have a seat here. {}", self.status())),
            None => {}
        }
        if !is_seated {
            self.seat(seat, Occupant::Person(caller.user), &caller.name)?;
            self.record.seed.mix_in(caller.request);
            self.record.active_at = self.now;
            self.announce(format!("{} takes a seat.", self.record[seat].name))?;
        }
        if let Some(kit) = kit.as_ref().filter(|_| self.game.is_some()) {
            let deed = format!("{} brings their own.", self.record[seat].name);
            self.logged(deed, |game, play| game.as_mut().map_or(Ok(()), |game| game.change_kit(seat, kit, play)))?;
            self.record.marks.clear();
            self.spent.push(seat);
        }
        (self.record[seat].kit, self.changed) = (kit, true);
        if is_seated {
            return Ok(Reply::Done("You will play with that".to_owned()));
        }
        self.seats_changed()?;
        Ok(Reply::Done("You have a seat".to_owned()))
    }

    pub(super) fn seat_computer(&mut self) -> Result<Reply> {
        self.require_host()?;
        let seat = self.free_seat(None)?;
        self.seat(seat, Occupant::Computer(Level::Easy), "")?;
        self.announce("The computer takes a seat.".to_owned())?;
        self.seats_changed()?;
        Ok(Reply::Done("The computer has a seat".to_owned()))
    }

    /// Starts the game if the table is full, and otherwise advertises the free seats.
    pub(super) fn seats_changed(&mut self) -> Result<()> {
        self.letters.extend(self.record.notice.take().map(Outgoing::Retire));
        if self.record.chairs.iter().any(Chair::is_vacant) {
            self.record.notice = Some(self.record.next_prompt());
            let mut message = self.notice();
            message.lines.splice(..0, std::mem::take(&mut self.story.lines));
            self.letters.insert(0, Outgoing::Post { message, prompt: self.record.notice });
        } else if self.game.is_none() {
            let (rules, settings) = (self.rules, self.record.settings.clone());
            let kits: Vec<Option<String>> = self.record.chairs.iter().map(|chair| chair.kit.clone()).collect();
            self.logged("The table is full.".to_owned(), |game, play| {
                rules.start(&settings, &kits, play).map(|started| *game = Some(started))
            })?;
        }
        Ok(())
    }

    pub(super) fn notice(&self) -> Message {
        let seated = self.record.chairs.iter().filter(|chair| !chair.is_vacant()).map(|chair| &chair.name);
        let vacant = self.record.chairs.iter().filter(|chair| chair.is_vacant()).count();
        let invited = self
            .record
            .chairs
            .iter()
            .filter_map(|chair| if let Occupant::KeptFor(user) = chair.occupant { Some(user) } else { None });
        let mut message = Message::plain(format!(
            "Seated: {}. Waiting for {}.",
            text::listed(seated, "and"),
            text::plural(vacant as u64, "more player")
        ));
        message.call = Some(Call {
            users: invited.collect(),
            notifies: true,
            text: "A seat is kept for you.".to_owned(),
            details: Vec::new(),
        })
        .filter(|call| !call.users.is_empty());
        let fast = (!self.rules.order_kinds().is_empty()).then_some(("fast", "Fast play", Look::Quiet));
        let buttons = [
            ("join", "Join", Look::Main),
            ("computer", "Seat the computer", Look::Quiet),
            ("leave", "Leave", Look::Quiet),
        ]
        .into_iter()
        .chain(fast);
        message.with_buttons(buttons.map(|(code, label, look)| self.button(0, code, label, look)))
    }

    fn has_begun(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.has_begun())
    }

    pub(super) fn leave(&mut self) -> Result<Reply> {
        let seat = self.own_seat()?;
        if self.has_begun() {
            return refuse("The game has begun. Use /concede to give it up.");
        }
        self.game = None;
        self.record.marks.clear();
        self.record[seat].kit = None;
        self.announce(format!("{} leaves the table.", self.record[seat].name))?;
        self.vacate(seat)?;
        Ok(Reply::Done("You have left the table".to_owned()))
    }

    /// Empties a seat. If it was the host's, another player becomes the host.
    pub(super) fn vacate(&mut self, seat: Seat) -> Result<()> {
        self.seat(seat, Occupant::Nobody, "")?;
        let Some(heir) = self.record.chairs.iter().find_map(Chair::user) else {
            return self.close("Everyone has left.");
        };
        if self.record.seat_of(self.record.host).is_none() {
            self.record.host = heir;
        }
        self.seats_changed()
    }

    /// Before the game has begun this just leaves. After, it asks first.
    pub fn ask_to_concede(&mut self) -> Result<Reply> {
        let seat = self.own_seat()?;
        if !self.has_begun() {
            return self.leave();
        }
        if !self.started()?.is_in(seat) {
            return refuse("You are already out of this game.");
        }
        let buttons =
            [self.button(0, "concede", "Concede", Look::Danger), self.button(0, "cancel", "Keep playing", Look::Quiet)];
        Ok(Reply::Private(Message::plain("Concede this game? That cannot be taken back.").with_buttons(buttons)))
    }

    pub(super) fn concede(&mut self, seat: Seat) -> Result<Reply> {
        self.play(seat, By::Player, format!("{} concedes.", self.record[seat].name), |game, play| {
            game.concede(seat, play)
        })?;
        self.record.marks.clear();
        let game = self.started()?;
        let nobody_plays = self.record.seats().all(|seat| self.record[seat].user().is_none() || !game.is_in(seat));
        if nobody_plays && game.outcome().is_none() {
            self.close("No person is left in the game.")?;
        }
        Ok(Reply::Done("Conceded".to_owned()))
    }
}
