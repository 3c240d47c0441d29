//! One request's work on a table. It happens in memory, away from the database, and may be thrown away.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::deed::{By, Cause, Ending, LogEntry, Reckoning, TableDeed};
use super::error::{Denial, Result, deny};
use super::fact::Fact;
use super::profile::Profile;
use super::record::Mark;
use super::request::Actor;
use super::settings::{Occupant, Pictures};
use super::state::Table;
use crate::game::{
    self, Fault, Game, Ordered, Orders, Outcome, Picks, Play, Question, Recorded, Seat, Story, Stream, Trace,
};
use crate::store::{Store, UserId};

const MOST_MARKS: usize = 20;
/// A run of automatic answers stops at either of these, and goes on as a request of its own.
const MOST_AUTOMATIC: usize = 60;
const LONGEST_RUN: Duration = Duration::from_millis(500);

/// The profiles of those at the table. One that cannot be read is missing, and must not hold up the others.
pub(super) type Profiles = BTreeMap<UserId, Profile>;

pub(super) struct Session<'a> {
    pub table: Table,
    pub now: i64,
    /// For reading what is seldom needed: the log and snapshots.
    pub store: &'a Store,
    /// The seats whose question must be asked anew, even if it reads the same.
    pub spent: Vec<Seat>,
    pub is_changed: bool,
    pub made: Made,
    profiles: &'a Profiles,
    began: Instant,
    automatic_answers: usize,
}

/// What is committed along with the table.
#[derive(Default)]
pub(super) struct Made {
    pub facts: Vec<Fact>,
    pub entries: Vec<LogEntry>,
    pub snapshots: Vec<(u32, String)>,
    pub lessons: Vec<(UserId, String)>,
    /// The gist, for the players who were not there.
    pub headlines: Vec<String>,
}

impl<'a> Session<'a> {
    pub fn new(table: Table, profiles: &'a Profiles, store: &'a Store, now: i64) -> Self {
        Self {
            table,
            now,
            store,
            spent: Vec::new(),
            is_changed: false,
            made: Made::default(),
            profiles,
            began: Instant::now(),
            automatic_answers: 0,
        }
    }

    pub fn tell(&mut self, fact: Fact) {
        self.made.facts.push(fact);
        self.is_changed = true;
    }

    pub fn spend(&mut self, seat: Seat) {
        self.spent.push(seat);
        self.is_changed = true;
    }

    pub fn has_turn_passed(&self) -> bool {
        self.made.facts.iter().any(|fact| matches!(fact, Fact::NewPosition))
    }

    pub fn name(&self, seat: Seat) -> String {
        self.table.name(seat).to_owned()
    }

    pub fn own_seat(&self, actor: &Actor) -> Result<Seat> {
        self.table.require_open()?;
        match self.table.seat_of(actor.user) {
            Some(seat) => Ok(seat),
            None => deny(Denial::NotPlaying(self.table.status())),
        }
    }

    /// The actor's seat, at a table where play is going on.
    pub fn playing_seat(&self, actor: &Actor) -> Result<Seat> {
        let seat = self.own_seat(actor)?;
        if self.table.is_paused() || self.table.game.is_none() {
            return deny(Denial::NotNow(self.table.status()));
        }
        Ok(seat)
    }

    pub fn profile(&self, seat: Seat) -> Option<&'a Profile> {
        self.profiles.get(&self.table.record[seat].occupant.user()?)
    }

    pub fn orders(&self, seat: Seat) -> Orders {
        let usual = self.profile(seat).map(|profile| profile.orders.clone()).unwrap_or_default();
        usual.overridden_by(&self.table.record[seat].orders)
    }

    pub fn computer_luck(&self) -> Stream {
        // It follows the moves alone, so that a hint does not change when someone votes or changes a setting.
        let record = &self.table.record;
        Stream::seeded(record.computer_seed, u64::from(record.last_move))
    }

    /// Lends the dice to some work, and logs what came of it.
    pub fn log_with(
        &mut self,
        deed: TableDeed,
        work: impl FnOnce(&mut Option<Box<dyn Game>>, &mut Play<'_>) -> Result<(), game::Error>,
    ) -> Result<()> {
        let mut dice = Recorded { stream: self.table.record.seed.stream(), draws: Vec::new() };
        let (names, mut story) = (self.table.names(), Story::default());
        let was_stuck = self.table.is_stuck();
        work(&mut self.table.game, &mut Play { dice: &mut dice, names: &names, story: &mut story })?;
        if self.table.is_stuck() && !was_stuck {
            return Err(Fault::new("the move leaves the game neither over nor waiting").into());
        }

        if story.revealed || !dice.draws.is_empty() {
            self.table.record.end_free_undos();
            self.end_answered_waits(None);
        }
        let trace = self.trace(&deed, &story)?;
        let record = &mut self.table.record;
        record.seed.position = dice.stream.position();
        record.seed.account_for(&dice.draws);
        let (number, lines, terms) = (record.entries, story.lines.clone(), std::mem::take(&mut story.terms));
        record.entries += 1;
        self.made.entries.push(LogEntry {
            number,
            at: self.now,
            deed: deed.clone(),
            lines,
            draws: dice.draws,
            terms,
            trace,
        });
        self.recount(number, deed, story);
        Ok(())
    }

    /// All but the answer, which only `answer` knows.
    fn trace(&self, deed: &TableDeed, story: &Story) -> Result<Trace> {
        let Some(game) = self.table.game().filter(|game| self.table.rules.has_review() && game.has_begun()) else {
            return Ok(Trace::default());
        };
        let is_kept = match deed {
            TableDeed::Answered { .. } => story.new_turn || game.outcome().is_some(),
            TableDeed::Corrected { .. } => true,
            // Whatever else changes the game tells of it.
            _ => !story.lines.is_empty(),
        };
        let undoes = if let TableDeed::Undone { first, .. } = deed { Some(*first) } else { None };
        Ok(Trace { answer: None, game: is_kept.then(|| game.save()).transpose()?, undoes })
    }

    fn recount(&mut self, entry: u32, deed: TableDeed, story: Story) {
        let beats = story.in_short();
        for luck in story.luck {
            let sum = &mut self.table.record[luck.seat].luck;
            sum.got += luck.got;
            sum.expected += luck.expected;
            sum.variance += luck.variance;
        }
        self.made.headlines.extend(story.headlines);
        let rolls = if self.table.options().pictures == Pictures::Always { story.rolls } else { Vec::new() };
        self.tell(Fact::Done { entry, deed, beats, rolls });
        if story.new_turn {
            self.refill_bank();
            self.tell(Fact::NewPosition);
        }
        if story.preview {
            self.tell(Fact::Preview);
        }
    }

    /// Something that the table did, and not the game.
    pub fn log(&mut self, deed: TableDeed) -> Result<()> {
        self.log_with(deed, |_, _| Ok(()))
    }

    /// Something that a game, which must have started, does.
    pub fn log_play(
        &mut self,
        deed: TableDeed,
        work: impl FnOnce(&mut dyn Game, &mut Play<'_>) -> Result<(), game::Error>,
    ) -> Result<()> {
        self.log_with(deed, |game, play| match game {
            Some(game) => work(game.as_mut(), play),
            None => Err(Fault::new("a move was made with no game").into()),
        })
    }

    /// A change to the game on a seat's behalf.
    pub fn play(
        &mut self,
        seat: Seat,
        by: By,
        deed: TableDeed,
        work: impl FnOnce(&mut dyn Game, &mut Play<'_>) -> Result<(), game::Error>,
    ) -> Result<()> {
        if by == By::Player {
            self.mark(seat)?;
            self.catch_eye(seat);
        }
        self.note_answer(seat, by);
        let mut turns_begun = 0;
        self.log_play(deed, |game, play| {
            work(game, play)?;
            turns_begun = play.story.lines.iter().filter(|line| line.tone == game::Tone::Heading).count();
            Ok(())
        })?;
        self.table.record.last_move = self.table.record.entries;
        // Whole turns that go by in one move are told in the next player's message, which this one may not read.
        if by == By::Player && turns_begun < 2 {
            self.catch_eye(seat);
        }
        self.table.record.marks.iter_mut().for_each(|mark| mark.free &= mark.seat == seat);
        self.spend(seat);
        Ok(())
    }

    /// The seat's player has seen the position as it is now.
    pub fn catch_eye(&mut self, seat: Seat) {
        self.table.record[seat].seen = self.table.game().and_then(Game::glance);
    }

    /// A person is about to act, and may want to come back here.
    fn mark(&mut self, seat: Seat) -> Result<()> {
        let entry = self.table.record.entries;
        self.made.snapshots.push((entry, self.table.started()?.save()?));
        let record = &mut self.table.record;
        record.marks.push(Mark { entry, seat, free: true });
        if record.marks.len() > MOST_MARKS {
            record.marks.remove(0);
        }
        record.active_at = self.now;

        record[seat].missed.clear();
        Ok(())
    }

    pub fn answer(&mut self, seat: Seat, question: &Question, picks: &[usize], by: By) -> Result<()> {
        let choice = question.describe_in_public(picks);
        let record = &mut self.table.record;
        record.unattended = if by == By::Player { 0 } else { record.unattended + 1 };
        let deed = TableDeed::Answered { name: self.name(seat), by, choice };
        self.play(seat, by, deed, |game, play| game.answer(seat, picks, play))?;
        if self.table.rules.has_review()
            && let Some(entry) = self.made.entries.last_mut()
        {
            entry.trace.answer = Some((seat, picks.to_vec()));
        }
        Ok(())
    }

    pub fn by_orders(&self, seat: Seat) -> Option<Picks> {
        match self.table.game()?.by_orders(seat, &self.orders(seat)) {
            Ordered::Answer(picks) => Some(picks),
            Ordered::Ask | Ordered::Withheld(_) => None,
        }
    }

    /// An answer that needs nobody's attention, and little thought.
    fn automatic(&self, seat: Seat) -> Option<(Seat, Picks, By)> {
        let game = self.table.game()?;
        match self.table.record[seat].occupant {
            Occupant::Nobody | Occupant::KeptFor(_) | Occupant::Departed => None,
            Occupant::Computer(level) if level.searches() => None,
            Occupant::Computer(level) => {
                Some((seat, game.advise(seat, level, &mut self.computer_luck())?, By::Computer))
            }
            Occupant::Person(_) => Some((seat, self.by_orders(seat)?, By::Order)),
        }
    }

    /// Says whether there are more to give.
    pub fn give_automatic_answers(&mut self) -> Result<bool> {
        while let Some((seat, picks, by)) = self.table.waiting_for().into_iter().find_map(|seat| self.automatic(seat)) {
            let is_overdue = self.automatic_answers > 0 && self.began.elapsed() > LONGEST_RUN;
            if is_overdue || self.automatic_answers == MOST_AUTOMATIC {
                return Ok(true);
            }
            self.automatic_answers += 1;
            let question = self.table.question(seat).ok_or_else(|| Fault::new("a seat is waited for but not asked"))?;
            self.answer(seat, &question, &picks, by)?;
        }
        Ok(false)
    }

    /// Ends the table for good, which frees its channel and reveals its seed.
    pub fn close(&mut self, cause: Cause) -> Result<()> {
        let winner = match self.table.game().and_then(Game::outcome) {
            Some(Outcome::Won(seat)) => Some(seat),
            Some(Outcome::Drawn) | None => None,
        };
        self.close_in_favour_of(winner, cause)
    }

    pub fn close_in_favour_of(&mut self, winner: Option<Seat>, cause: Cause) -> Result<()> {
        let ending = Ending { winner, cause };
        self.table.row.is_open = false;
        self.table.record.ending = Some(ending.clone());
        self.table.record.marks.clear();
        if let Some(notice) = self.table.record.notice.take() {
            self.tell(Fact::Spent(notice));
        }
        let record = &self.table.record;
        let reckoning = self.table.game().map(|_| Reckoning {
            luck: record.chairs.iter().map(|chair| (chair.name.clone(), chair.luck)).collect(),
            seed: record.seed.secret().to_owned(),
            draws: record.seed.draws,
            draws_hash: record.seed.digest.clone(),
        });
        self.log(TableDeed::Closed { ending, winner: winner.map(|seat| self.name(seat)), reckoning })
    }
}
