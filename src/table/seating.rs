//! Taking a seat, and leaving one.

use super::authority::Power;
use super::charter::Charter;
use super::deed::{By, Cause, TableDeed};
use super::error::{Denial, Result, deny};
use super::fact::Fact;
use super::record::{Chair, Pace, Record};
use super::request::{Actor, Done, Opening, Response};
use super::session::Session;
use super::settings::Occupant;
use crate::game::{Level, Orders, Seat};
use crate::store::{Reader, UserId};

const MOST_OPEN_TABLES: usize = 50;

fn require_a_free_hand(db: &Reader<'_>, user: UserId) -> Result<()> {
    let tables = db.open_tables_of(user)?;
    // They include those that the user has left or is only invited to, which are seldom worth telling apart.
    if tables.len() < MOST_OPEN_TABLES {
        return Ok(());
    }
    let mut seats = 0;
    for table in tables {
        let record = db.table_without_game(table)?.and_then(|row| Record::read(&row.record).ok());
        seats += usize::from(record.is_some_and(|record| record.seat_of(user).is_some()));
    }
    if seats < MOST_OPEN_TABLES { Ok(()) } else { deny(Denial::TooManyTables { most: MOST_OPEN_TABLES }) }
}

impl Session<'_> {
    pub fn set_up(&mut self, actor: &Actor, opening: Opening) -> Result<Response> {
        let name = self.name_of(actor);
        self.log(TableDeed::Opened {
            name,
            title: opening.rules.title().to_owned(),
            description: opening.rules.describe(&self.table.record.settings)?,
            seed_hash: self.table.record.seed.commitment(),
        })?;
        for (seat, occupant) in self.table.record.seats().zip(opening.seats) {
            self.seat(seat, occupant, "");
            if occupant.is_computer() {
                self.table.record[seat].kit.clone_from(&opening.computers_kit);
            }
        }
        self.join(actor, opening.kit)
    }

    /// No two seats have the same name.
    pub fn rename(&mut self, seat: Seat, name: &str) {
        let (record, name) = (&mut self.table.record, if name.is_empty() { "Player" } else { name });
        let is_taken = record.seats().any(|other| other != seat && record[other].name == name);
        let name = if is_taken { format!("{name} {}", seat.0 + 1) } else { name.to_owned() };
        record[seat].name = match record[seat].occupant.user() {
            Some(user) => record.note_name(user, &name),
            None => name,
        };
    }

    /// The name under which the actor's deeds are logged.
    pub fn name_of(&mut self, actor: &Actor) -> String {
        match self.table.seat_of(actor.user) {
            Some(seat) => self.name(seat),
            None => self.table.record.note_name(actor.user, &actor.short_name()),
        }
    }

    pub fn seat(&mut self, seat: Seat, occupant: Occupant, name: &str) {
        let name = match occupant {
            Occupant::Computer(_) => "Computer".to_owned(),
            Occupant::Person(_) => name.to_owned(),
            Occupant::Nobody | Occupant::KeptFor(_) => format!("Seat {}", seat.0 + 1),
            Occupant::Departed => self.name(seat),
        };
        self.table.record[seat].occupant = occupant;
        self.rename(seat, &name);
        let bank = self.table.charter().map(Charter::full_bank);
        let chair = &mut self.table.record[seat];
        chair.seen = None;
        chair.orders = Orders::default();
        chair.start_time_again();
        chair.is_barred_to_moderators = false;
        (chair.bank, chair.pace) = (bank, Pace::default());
        if let Some(asked) = &mut chair.asked {
            // The newcomer must be told, even in a secret exchange.
            asked.secret = false;
        }
        self.spend(seat);
    }

    pub fn join(&mut self, actor: &Actor, mut kit: Option<String>) -> Result<Response> {
        self.table.require_open()?;
        let has_room = self.table.record.chairs.len() < self.table.rules.seats_for_latecomers();
        if has_room && self.table.seat_to_be(actor.user).is_err() {
            self.table.record.chairs.push(Chair::default());
            kit.get_or_insert_default();
        }
        let seat = self.table.seat_to_be(actor.user)?;
        let was_seated = !self.table.record[seat].occupant.is_vacant();
        match &kit {
            Some(kit) => self.table.rules.check_kit(&self.table.record.settings, seat, kit)?,
            None if was_seated => return deny(Denial::AlreadySeated(self.table.status())),
            None => {}
        }
        if !was_seated {
            if actor.is_moderator && self.table.record[seat].is_barred_to_moderators {
                return deny(Denial::NotForModerators);
            }
            self.store.read(|db| require_a_free_hand(db, actor.user))?;
            self.seat(seat, Occupant::Person(actor.user), &actor.short_name());
            self.table.record.seed.mix_in(actor.request);
            self.table.record.active_at = self.now;
            self.log(TableDeed::Seated { name: self.name(seat) })?;
        }
        self.bring(seat, kit)?;
        if was_seated {
            return Ok(Response::Done(Done::KitChanged));
        }
        self.seats_changed()?;
        Ok(Response::Done(Done::Seated))
    }

    fn bring(&mut self, seat: Seat, kit: Option<String>) -> Result<()> {
        if let (Some(kit), Some(_)) = (&kit, &self.table.game) {
            self.log_play(TableDeed::BroughtKit { name: self.name(seat) }, |game, play| {
                game.change_kit(seat, kit, play)
            })?;
            self.table.record.marks.clear();
            self.spend(seat);
        }
        self.table.record[seat].kit = kit;
        self.is_changed = true;
        Ok(())
    }

    pub fn seat_computer(&mut self, actor: &Actor) -> Result<Response> {
        self.authorize(actor, Power::SeatComputer)?;
        let seat = self.table.free_seat(None)?;
        self.require_place_for_computer(seat)?;
        self.seat(seat, Occupant::Computer(Level::Easy), "");
        self.log(TableDeed::ComputerSeated)?;
        self.seats_changed()?;
        Ok(Response::Done(Done::ComputerSeated))
    }

    pub fn require_place_for_computer(&self, seat: Seat) -> Result<()> {
        if self.table.rules.has_game_master() && seat == Seat(0) { deny(Denial::MasterIsAPerson) } else { Ok(()) }
    }

    /// Starts the game if the table is full, and otherwise tells of the free seats.
    pub fn seats_changed(&mut self) -> Result<()> {
        if let Some(notice) = self.table.record.notice.take() {
            self.tell(Fact::Spent(notice));
        }
        let record = &mut self.table.record;
        if record.has_free_seat() {
            let notice = record.next_prompt();
            record.notice = Some(notice);
            self.tell(Fact::SeatsFree(notice));
        } else if self.table.game.is_none() {
            let (rules, settings) = (self.table.rules, record.settings.clone());
            let kits: Vec<Option<String>> = record.chairs.iter().map(|chair| chair.kit.clone()).collect();
            self.log_with(TableDeed::Filled, |game, play| {
                *game = Some(rules.start(&settings, &kits, play)?);
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn leave(&mut self, actor: &Actor) -> Result<Response> {
        let seat = self.own_seat(actor)?;
        if self.table.has_begun() {
            return deny(Denial::HasBegun);
        } else if self.table.charter().is_some() {
            return deny(Denial::Arranged);
        }
        self.log(TableDeed::Left { name: self.name(seat) })?;
        self.vacate(seat)?;
        Ok(Response::Done(Done::Left))
    }

    /// Gives a seat to someone else. If it was the host's, another player becomes the host.
    pub fn hand_over(&mut self, seat: Seat, occupant: Occupant, name: &str) {
        self.table.record.is_unaided &= !(self.table.has_begun() && self.table.is_open());
        // What one player chose in secret is not for the next to see, so everyone chooses again.
        if !self.table.has_begun() {
            self.table.game = None;
        } else if let user @ Some(_) = self.table.record[seat].occupant.user()
            && !self.table.record.former_players.contains(&user)
        {
            self.table.record.former_players.push(user);
        }
        self.seat(seat, occupant, name);
        let record = &mut self.table.record;
        record[seat].kit = None;
        record.marks.clear();
        let successor = if self.table.rules.has_game_master() { occupant.invited_or_seated() } else { None };
        let heir = successor.or(record.users().next());
        if let (None, Some(heir)) = (record.seat_of(record.host), heir) {
            record.host = heir;
        }
    }

    pub fn vacate(&mut self, seat: Seat) -> Result<()> {
        self.hand_over(seat, Occupant::Nobody, "");
        if self.table.record.users().next().is_none() { self.close(Cause::EveryoneLeft) } else { self.seats_changed() }
    }

    /// For a seat that is out of the game, and has no player.
    pub fn retire_seat(&mut self, seat: Seat) -> Result<()> {
        self.hand_over(seat, Occupant::Departed, "");
        if self.table.is_open() { self.seats_changed() } else { Ok(()) }
    }

    pub fn ask_to_concede(&mut self, actor: &Actor) -> Result<Response> {
        let seat = self.own_seat(actor)?;
        if !self.table.has_begun() && self.table.charter().is_none() {
            self.leave(actor)
        } else if self.table.started()?.is_in(seat) {
            Ok(Response::ConfirmConcede)
        } else {
            deny(Denial::AlreadyOut)
        }
    }

    /// At an arranged table, which has two seats.
    pub fn forfeit(&mut self, seat: Seat, deed: TableDeed, cause: Cause) -> Result<()> {
        if self.table.has_begun() {
            self.log_play(deed, |game, play| game.concede(seat, play))?;
        } else {
            // A game that has ended keeps no secrets, and both forces may have other games to play.
            self.log(deed)?;
        }
        self.close_in_favour_of(self.table.record.seats().find(|&other| other != seat), cause)
    }

    /// `cause` is the table's ending, if this decides the game.
    pub fn concede(&mut self, seat: Seat, cause: Cause) -> Result<Response> {
        if self.table.charter().is_some() && !self.table.has_begun() {
            self.forfeit(seat, TableDeed::Conceded { name: self.name(seat) }, cause)?;
            return Ok(Response::Done(Done::Conceded));
        }
        self.play(seat, By::Player, TableDeed::Conceded { name: self.name(seat) }, |game, play| {
            game.concede(seat, play)
        })?;
        self.table.record.marks.clear();
        let (game, record) = (self.table.started()?, &self.table.record);
        let does_a_person_play = record.seats().any(|seat| record[seat].occupant.user().is_some() && game.is_in(seat));
        if game.outcome().is_some() {
            self.close(cause)?;
        } else if !does_a_person_play {
            self.close(Cause::OnlyComputersLeft)?;
        }
        Ok(Response::Done(Done::Conceded))
    }
}
