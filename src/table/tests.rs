//! Whatever one player does, and however long it takes, an opponent who answers promptly loses nothing by it.

use std::sync::Arc;

use serde_json::json;

use super::fairness::Seed;
use super::session::Session;
use super::time::{Clock, DAY, HOUR, MINUTE};
use super::{
    Accepted, Actor, Address, By, Cause, Control, LogEntry, Newcomer, Occupant, Opening, OptionChanges, Options,
    Profile, Request, Result, Table, TableDeed, Tables,
};
use crate::dragon_dice::{DragonDice, Edition, Settings};
use crate::game::menu::Draft;
use crate::game::{Level, OrderChange, Seat, Stream};
use crate::store::{self, ChannelId, Shelf, Store, UserId};

const CHEAT: UserId = UserId(1);
const HONEST: UserId = UserId(2);
/// The cheat's second account.
const DOUBLE: UserId = UserId(3);
/// Only the honest player has these.
const SECRET_FORCE: &str =
    "Home terrain: Swampland City\nFrontier terrain: Highland Tower\nDragons: Earth Drake\n12 Mugger";
const SECRET_DIE: &str = "Mugger";
const CHEATS_FORCE: &str =
    "Home terrain: Highland City\nFrontier terrain: Highland Tower\nDragons: Fire Drake\n6 Sergeant";
const LONGEST_SKIP: i64 = 4 * DAY;
/// Twenty-one days away, a day of quiet hours and seven of silence. Two skips can overshoot: the ping's and the claim's.
const LONGEST_STALL: i64 = 29 * DAY + 2 * LONGEST_SKIP;

struct Contest {
    tables: Tables,
    folder: tempfile::TempDir,
    luck: Stream,
    is_cheat_moderator: bool,
    skipped: i64,
}

impl Contest {
    /// The cheat is the host.
    fn new(seed: u64) -> Self {
        let (folder, mut luck) = (tempfile::tempdir().unwrap(), Stream::seeded(seed, 0));
        let store = Arc::new(Store::open(&folder.path().join("db")).unwrap());
        let tables = Tables::new(store, Clock { offset_file: Some(folder.path().join("clock")) }, crate::GAMES);
        let options = Options { deadline: [0, 0, HOUR, 2 * DAY][luck.below(4)], ..Options::default() };
        let contest = Self { tables, folder, luck, is_cheat_moderator: seed % 2 == 1, skipped: 0 };
        let settings = json!(Settings { rules: Edition::V4.into(), sizes: vec![12, 12], squads: Vec::new() });
        let (seats, kit) = (vec![Occupant::Nobody; 2], Some(CHEATS_FORCE.to_owned()));
        let opening = Opening { rules: &DragonDice, settings, options, seats, kit, computers_kit: None };
        let Table { row, mut record, .. } = contest.tables.open(&contest.actor(CHEAT), opening).unwrap().table;
        (record.seed, record.computer_seed) = (Seed::of(seed.to_string(), Vec::new()), seed);
        contest.tables.store.write(|tx| tx.rewrite_table(row.id, &record.write().unwrap(), None)).unwrap();
        contest.submit(HONEST, &Request::Join { kit: Some(SECRET_FORCE.to_owned()) }).unwrap();
        contest
    }

    fn actor(&self, user: UserId) -> Actor {
        let is_moderator = user == CHEAT && self.is_cheat_moderator;
        Actor { user, name: format!("player{user}"), channel: ChannelId(1), is_moderator, ..Actor::default() }
    }

    fn submit(&self, user: UserId, request: &Request) -> Result<Accepted> {
        let outcome = self.tables.submit(Address::Here, &self.actor(user), request);
        if let Err(error) = &outcome {
            assert!(!error.is_fault(), "{request:?}: {error}");
        }
        outcome
    }

    fn table(&self) -> Table {
        self.tables.look(Address::Here, ChannelId(1)).unwrap().unwrap()
    }

    fn log_from(&self, first: u32) -> Vec<LogEntry> {
        self.table().log(&self.tables.store, first..u32::MAX).unwrap()
    }

    fn follow_advice(&mut self, user: UserId) -> Option<()> {
        let table = self.table();
        let seat = table.seat_of(user)?;
        let open = table.open_question(seat)?;
        let picks = table.game()?.advise(seat, Level::Easy, &mut self.luck)?;
        let answer = |session: &mut Session<'_>| session.answer_as_player(seat, &open.question, &picks);
        self.tables.visit(|db| db.table(table.id()), Some(&self.actor(user)), answer).map(drop).ok()
    }

    /// Answers whatever is asked, resumes any pause, agrees to nothing, and claims as soon as that is allowed.
    fn be_honest(&mut self) {
        let _ = self.submit(HONEST, &Control::Resume.into());
        while self.follow_advice(HONEST).is_some() {}
        let _ = self.submit(HONEST, &Control::Claim.into());
    }

    fn pass_time(&mut self) {
        self.skipped += [MINUTE, HOUR, 2 * DAY, LONGEST_SKIP][self.luck.below(4)];
        std::fs::write(self.folder.path().join("clock"), self.skipped.to_string()).unwrap();
        for _ in 0..10 {
            let Some(&table) = self.tables.store.due_tables(self.tables.now(), 1).unwrap().first() else { return };
            self.tables.attend(table).unwrap();
        }
        panic!("the table is due without end");
    }

    fn hide_from_pings(&mut self) {
        let (now, hour) = (self.tables.now(), (self.tables.now() / HOUR % 24) as u8);
        let profile = match self.luck.below(3) {
            0 => Profile { away_until: now + 60 * DAY, ..Profile::default() },
            1 => Profile { quiet_hours: Some((hour, (hour + 23) % 24)), ..Profile::default() },
            _ => Profile { away_until: now, hold_pings: true, ..Profile::default() },
        };
        let save = |tx: &store::Tx<'_>| tx.save_setting(CHEAT, Shelf::Profile, &profile).and(tx.wake_tables_of(CHEAT));
        self.tables.store.write(save).unwrap();
    }

    fn any_control(&mut self, table: &Table) -> Request {
        let luck = &mut self.luck;
        let newcomers = [Newcomer::Anyone, Newcomer::Computer(Level::Random), Newcomer::person(DOUBLE, "player3")];
        let options = OptionChanges {
            deadline: Some([0, HOUR, DAY, 30 * DAY][luck.below(4)]),
            remind_after: Some([0, HOUR][luck.below(2)]),
            ..OptionChanges::default()
        };
        let prompt = table.open_question(Seat(0)).map_or(table.record.last_prompt, |open| open.prompt);
        let motion = table.record.proposal.as_ref().map_or(prompt, |proposal| proposal.prompt);
        let requests = [
            Control::Pause.into(),
            Control::Resume.into(),
            Control::Claim.into(),
            Control::FreeSeat.into(),
            Control::ExportPosition.into(),
            Control::Replace { user: HONEST, with: newcomers[luck.below(3)].clone() }.into(),
            Control::Replace { user: CHEAT, with: newcomers[luck.below(3)].clone() }.into(),
            Control::Correct("frontier: 7".to_owned()).into(),
            Request::Manage { options, control: None },
            Request::End,
            Request::SeatComputer,
            Request::Join { kit: Some(CHEATS_FORCE.to_owned()) },
            Request::Rewind { at_entry: table.record.entries },
            Request::Vote { prompt: motion, agrees: true },
            Request::Undo(None),
            Request::Snooze(prompt),
            Request::SetOrders(OrderChange::fast_play()),
            Request::ShowLog(None),
        ];
        requests[luck.below(requests.len())].clone()
    }

    /// Presses anything that rolls no die, and takes it back.
    fn dither(&mut self, table: &Table) {
        let Some(open) = table.open_question(Seat(0)) else { return };
        let menu = open.question.menu(&Draft::default());
        let idle: Vec<_> =
            menu.entries().filter(|item| item.label.contains("turn") || item.label.contains("reserve")).collect();
        if let Some(item) = self.luck.pick(&idle) {
            let codes = vec![item.code.clone()];
            let _ = self.submit(CHEAT, &Request::Pick { prompt: open.prompt, codes, is_confirmed: true });
            let _ = self.submit(CHEAT, &Request::Undo(None));
        }
    }

    /// Gives all that the cheat was shown.
    fn cheat(&mut self, ever_plays: bool) -> String {
        let table = self.table();
        match self.luck.below(8) {
            0 => self.hide_from_pings(),
            1 | 2 => self.dither(&table),
            3 if ever_plays => _ = self.follow_advice(CHEAT),
            _ => {
                let (request, user) = (self.any_control(&table), [CHEAT, CHEAT, DOUBLE][self.luck.below(3)]);
                let response = self.submit(user, &request).map(|accepted| accepted.response);
                let _ = self.submit(DOUBLE, &Request::Join { kit: None });
                let table = self.table();
                let seats = [CHEAT, DOUBLE].into_iter().filter_map(|user| table.seat_of(user));
                let questions: Vec<_> = seats.filter_map(|seat| Some(table.question(seat)?.topic.details)).collect();
                return format!("{response:?} {questions:?}");
            }
        }
        String::new()
    }
}

/// Nothing was done to the honest player, or to the position, that they did not agree to.
fn assert_fair(entry: &LogEntry, seed: u64) {
    let is_fair = match &entry.deed {
        TableDeed::Corrected { .. } | TableDeed::Replaced { .. } | TableDeed::FreedSeat { .. } => false,
        TableDeed::Undone { was_free, .. } => *was_free,
        TableDeed::Answered { name, by: By::Deadline, .. } | TableDeed::Conceded { name } => name != "player2",
        TableDeed::Closed { ending, .. } => ending.is_result(),
        _ => true,
    };
    assert!(is_fair, "seed {seed}: {:?}", entry.deed);
}

#[test]
fn a_prompt_opponent_keeps_their_seat_and_position_and_can_finish_or_claim() {
    let mut causes = Vec::new();
    for seed in 0..16 {
        let mut contest = Contest::new(seed);
        while !contest.table().has_begun() {
            contest.follow_advice(CHEAT);
            contest.follow_advice(HONEST);
        }
        let (mut checked, mut moved_at) = (0, 0);
        for _ in 0..60 {
            for _ in 0..=contest.luck.below(4) {
                contest.cheat(seed % 4 == 0);
            }
            // Some cheats also play, so that controls are tried in every part of a game.
            while seed % 4 == 0 && contest.luck.below(12) > 0 && contest.follow_advice(CHEAT).is_some() {}
            // Time is up to the cheat, but the honest player is there before and after each stretch of it.
            contest.be_honest();
            contest.pass_time();
            contest.be_honest();
            for entry in contest.log_from(checked) {
                assert_fair(&entry, seed);
                let is_honest_move = matches!(&entry.deed, TableDeed::Answered { name, .. } if name == "player2");
                if is_honest_move || !entry.draws.is_empty() {
                    moved_at = contest.skipped;
                }
                checked = entry.number + 1;
            }
            let table = contest.table();
            assert_eq!(table.seat_of(HONEST), Some(Seat(1)), "seed {seed}");
            if let Some(ending) = table.ending() {
                causes.push(ending.cause.clone());
                break;
            }
            assert!(contest.skipped - moved_at <= LONGEST_STALL, "seed {seed}: the game is stalled");
        }
    }
    assert!(causes.contains(&Cause::Claim), "no cheat ever stalled: {causes:?}");
    assert!(causes.iter().any(|cause| matches!(cause, Cause::Played(_))), "no game was played out: {causes:?}");
}

#[test]
fn no_control_shows_an_opponents_unrevealed_force() {
    let mut takeovers = 0;
    for seed in 0..16 {
        let mut contest = Contest::new(seed);
        assert!(format!("{:?}", contest.table().question(Seat(1)).unwrap().topic.details).contains(SECRET_DIE));
        // The honest player is never ready here, so their seat can be freed as well as given away.
        for _ in 0..40 {
            let shown = contest.cheat(true);
            if contest.table().has_begun() || !contest.table().is_open() {
                break;
            }
            assert!(!shown.contains(SECRET_DIE), "seed {seed}: {shown}");
            contest.pass_time();
            if contest.table().has_begun() {
                break;
            }
        }
        takeovers += usize::from(contest.table().seat_of(DOUBLE) == Some(Seat(1)));
    }
    assert!(takeovers > 0);
}
