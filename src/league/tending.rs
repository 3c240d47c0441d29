//! What a league does by itself: reading results, putting out the silent, calling time, and bringing its tables into line.

use std::sync::PoisonError;

use itertools::Itertools;

use super::Leagues;
use super::errands::{Errand, Leaving, Notice, SHORTEST_GAME};
use super::overview::Overview;
use super::season::{Fixture, Season, SlotHolder, Verdict};
use super::state::League;
use crate::dragon_dice::rules::State;
use crate::game::{Seat, stored};
use crate::library::Result;
use crate::store::{LeagueId, Outages, TableId, Tx, UserId};
use crate::table::time::{DAY, MINUTE};
use crate::table::{self, Bank, Outline, Ruling};

/// So often it looks at who is waited for. A result wakes it at once.
const LOOK_EVERY: i64 = 10 * MINUTE;
const LAST_CALL: i64 = 3 * DAY;
/// A game's players get this long from its warning, whatever outages there are.
const LEAST_NOTICE: i64 = 2 * DAY;
/// A game whose thread takes no posts is waited for this long after the last day.
const LONGEST_DELAY: i64 = 7 * DAY;

/// How a table closed. With no verdict, it was lost or damaged, and its game is played again.
struct Closing {
    table: TableId,
    verdict: Option<Verdict>,
    captures: [u8; 2],
    answered_at: [i64; 2],
    /// As the table last heard them.
    names: Vec<(UserId, String)>,
}

impl Overview {
    /// Those who have run out of time at one table, and have answered at none since that first happened.
    fn silent_players(&self) -> Vec<UserId> {
        let seats = self.tables.values().filter_map(|table| table.outline.as_ref()).flat_map(|table| &table.seats);
        let banks = seats.filter_map(|seat| Some((seat.occupant.user()?, seat.bank?))).into_group_map();
        let is_silent = |(user, banks): &(UserId, Vec<Bank>)| {
            let slot = self.league.running_season().and_then(|season| Some(&season.slots[season.slot_of(*user)?]));
            let answered_at = banks.iter().map(|bank| bank.answered_at).chain(slot.map(|slot| slot.answered_at)).max();
            banks.iter().any(|&bank| bank.has_run_out() && answered_at < Some(bank.lapsed_at))
        };
        banks.into_iter().filter(is_silent).map(|(user, _)| user).sorted().collect()
    }

    fn next_look(&self, now: i64) -> Option<i64> {
        let season = self.league.running_season()?;
        let is_last_chance =
            |outline: &Outline| outline.seats.iter().any(|seat| seat.bank.is_some_and(Bank::is_last_chance));
        // A table at which someone's time has run out for good waits for its ruling, so it is looked at straight after.
        let tables = self.tables.values().filter(|table| table.outline.as_ref().is_some_and(is_last_chance));
        let after_timers = tables.filter_map(|table| Some(table.row.due_at?.max(now) + 1));
        after_timers.chain(season.judged_at.filter(|&at| at > now)).chain([now + LOOK_EVERY]).min()
    }

    /// What an open table lacks to be as the league has it.
    fn ruling(&self, id: TableId, table: &Outline, outages: Outages, now: i64) -> Option<Ruling> {
        if self.league.is_closed {
            return Some(Ruling::CallOff);
        }
        let season = self.league.season.as_ref();
        let game =
            season.and_then(|season| Some((season, season.fixtures.iter().find(|fixture| fixture.table == Some(id))?)));
        let Some((season, fixture)) = game else { return Some(Ruling::CallOff) };
        match fixture.verdict {
            Some(Verdict::Won(side)) => return Some(Ruling::Award(Some(Seat(side as u8)))),
            Some(Verdict::Drawn) => return Some(Ruling::Award(None)),
            Some(Verdict::Unplayed) => return Some(Ruling::CallOff),
            None => {}
        }
        match season.walkover(fixture) {
            Some(Verdict::Won(side)) => return Some(Ruling::Forfeit { seat: Seat(1 - side as u8), is_on_time: false }),
            Some(_) => return Some(Ruling::CallOff),
            None => {}
        }
        let seats = Seat::first(2).zip(&table.seats).zip(season.sides(fixture));
        for ((seat, held), slot) in seats.clone() {
            if held.occupant.user() != slot.player()
                || (slot.holder == SlotHolder::Computer && !held.occupant.is_computer())
            {
                return Some(Ruling::Reseat(seat, self.league.placement(slot)));
            }
        }
        if let Some(((seat, _), _)) = seats.into_iter().find(|((_, held), _)| held.bank.is_some_and(Bank::has_run_out))
        {
            return Some(Ruling::Forfeit { seat, is_on_time: true });
        }
        let at = season.judged_at?;
        let Some(call) = table.last_call.filter(|call| call.at == at) else {
            return Some(Ruling::LastCall { at, notice: LEAST_NOTICE });
        };
        let notice = now - call.given_at - (outages.in_all() - call.lost_before);
        if now >= at && notice >= LEAST_NOTICE {
            Some(Ruling::Judge)
        } else if now >= at + LONGEST_DELAY && outages.is_stalled {
            Some(Ruling::CallOff)
        } else {
            None
        }
    }
}

impl Season {
    /// Gives the fixtures that must be opened again.
    fn take_closings(&mut self, closings: &[Closing], is_watched: impl Fn(TableId) -> bool) -> Vec<usize> {
        let mut lost = Vec::new();
        for (at, fixture) in self.fixtures.iter_mut().enumerate().filter(|(_, fixture)| fixture.verdict.is_none()) {
            let Some(table) = fixture.table else { continue };
            match closings.iter().find(|closing| closing.table == table) {
                Some(&Closing { verdict: verdict @ Some(_), captures, answered_at, .. }) => {
                    (fixture.verdict, fixture.captures) = (verdict, captures);
                    for (slot, at) in fixture.slots.into_iter().zip(answered_at) {
                        self.slots[slot].answered_at = self.slots[slot].answered_at.max(at);
                    }
                }
                None if is_watched(table) => {}
                _ => {
                    (fixture.table, fixture.thread) = (None, None);
                    lost.push(at);
                }
            }
        }
        lost
    }

    /// Settles the games that have no table, and will get none.
    fn give_walkovers(&mut self, now: i64) {
        let is_too_late = now + SHORTEST_GAME >= self.ends_at();
        for at in 0..self.fixtures.len() {
            if let fixture @ Fixture { table: None, verdict: None, .. } = &self.fixtures[at] {
                self.fixtures[at].verdict = self.walkover(fixture).or(is_too_late.then_some(Verdict::Unplayed));
            }
        }
    }
}

impl League {
    fn advance(&mut self, closings: &[Closing], watched: &[TableId], silent: &[UserId], now: i64) -> Vec<Errand> {
        for (user, name) in closings.iter().flat_map(|closing| &closing.names) {
            self.note_name(*user, name);
        }
        let mut errands = silent.iter().filter_map(|&user| self.leave_for(Leaving::Silent, user, None)).collect_vec();
        let Some(season) = self.running_season_mut() else {
            return errands;
        };
        let tell = |notice: Notice| Errand::Tell { season: season.number, notice };
        let [last_call, ended] = [Notice::LastCall, Notice::SeasonEnded].map(tell);
        let lost = season.take_closings(closings, |table| watched.contains(&table));
        let is_last_call = season.judged_at.is_none() && now >= season.last_day - LAST_CALL;
        if is_last_call {
            season.judged_at = Some(season.last_day.max(now + LEAST_NOTICE));
        }
        season.give_walkovers(now);
        for fixture in lost.into_iter().filter(|&fixture| season.fixtures[fixture].verdict.is_none()) {
            errands.push(Errand::Tell { season: season.number, notice: Notice::Reopened { fixture } });
            errands.push(Errand::open_game(season.number, fixture));
        }
        season.is_over = season.fixtures.iter().all(|fixture| fixture.verdict.is_some());
        if season.is_over {
            self.hindrance = None;
            errands.extend([ended, Errand::ShowStandings { afresh: true }]);
        } else if is_last_call {
            errands.push(last_call);
        }
        errands
    }
}

impl Leagues {
    fn closing(&self, table: TableId, outline: Option<&Outline>) -> Result<Closing> {
        let verdict = outline.and_then(|outline| outline.ending.as_ref()).map(|ending| match ending.winner {
            Some(seat) => Verdict::Won(seat.index()),
            None if ending.is_result() => Verdict::Drawn,
            None => Verdict::Unplayed,
        });
        let game = self.store.read(|db| db.table(table))?.and_then(|row| State::load(&row.game?).ok());
        let captures = [0, 1].map(|seat| game.as_ref().map_or(0, |(state, _)| state.board.captures(Seat(seat)) as u8));
        let answered_at = [0, 1]
            .map(|seat| outline.and_then(|outline| outline.seats.get(seat)?.bank).map_or(0, |bank| bank.answered_at));
        let seats = outline.into_iter().flat_map(|outline| &outline.seats);
        let names = seats.filter_map(|seat| Some((seat.occupant.user()?, seat.name.clone()))).collect();
        Ok(Closing { table, verdict, captures, answered_at, names })
    }

    fn overview_of(&self, id: LeagueId) -> Result<Option<Overview>> {
        self.store.read(|db| db.league(id)?.map(|row| Overview::read(db, row, self.tables.now())).transpose())
    }

    /// Does whatever is due, if anything is.
    pub fn attend(&self, id: LeagueId) -> Result<()> {
        let due_at = self.store.read(|db| db.league(id))?.and_then(|row| row.due_at);
        if due_at.is_some_and(|at| at <= self.tables.now()) { self.tend(id) } else { Ok(()) }
    }

    /// For one that `attend` or `next_errand` has failed on.
    pub fn put_off(&self, id: LeagueId) -> Result<()> {
        Ok(self.store.write(|tx| tx.put_league_off(id, self.tables.now() + MINUTE))?)
    }

    /// It stays due until its last step, so a kill at any point only has it done again.
    pub(super) fn tend(&self, id: LeagueId) -> Result<()> {
        let _alone = self.tending.lock().unwrap_or_else(PoisonError::into_inner);
        let now = self.tables.now();
        let Some(before) = self.overview_of(id)? else { return Ok(()) };
        let closed = before.tables.iter().filter(|(_, table)| !table.row.is_open);
        let closings: Vec<Closing> =
            closed.map(|(&id, table)| self.closing(id, table.outline.as_ref())).try_collect()?;
        let silent = before.silent_players();
        self.store.write_unsynced(|tx| move_on(tx, id, &closings, &silent, now))?;

        let Some(after) = self.overview_of(id)? else { return Ok(()) };
        // Time that has run out meanwhile would forfeit a game that a drop-out hands on, so the league goes round again.
        if after.silent_players().iter().any(|user| !silent.contains(user)) {
            return Ok(());
        }
        // After a ruling there is an ending to read, or a table to look at again.
        if self.bring_into_line(&after, now)? {
            Ok(())
        } else {
            self.store.write_unsynced(|tx| come_to_rest(tx, &after, now))
        }
    }

    /// Says whether any table needed it.
    fn bring_into_line(&self, overview: &Overview, now: i64) -> Result<bool> {
        let mut has_ruled = false;
        for (&id, table) in overview.tables.iter().filter(|(_, table)| table.row.is_open) {
            let ruling = table
                .outline
                .as_ref()
                .map_or(Some(Ruling::CallOff), |outline| overview.ruling(id, outline, table.outages, now));
            let Some(ruling) = ruling else { continue };
            has_ruled = true;
            match self.tables.rule(id, &ruling) {
                Err(error) if error.is_damage() || matches!(error, table::Error::Refused(_)) => {
                    tracing::error!(table = id.0, %error, "a league's table cannot be ruled on, and is closed");
                    self.store.write(|tx| tx.close_table(id, now))?;
                }
                Err(table::Error::Denied(_)) => {}
                ruled => ruled?,
            }
        }
        Ok(has_ruled)
    }
}

fn move_on(tx: &Tx<'_>, id: LeagueId, closings: &[Closing], silent: &[UserId], now: i64) -> Result<()> {
    let Some(row) = tx.league(id)? else { return Ok(()) };
    let (mut league, watched) = (League::read(&row)?, tx.watched_tables(id)?);
    for errand in league.advance(closings, &watched, silent, now) {
        errand.add(tx, id, now)?;
    }
    closings.iter().try_for_each(|closing| tx.stop_watching(closing.table))?;
    if stored::write(&league)? == row.body { Ok(()) } else { league.save(tx, id) }
}

fn come_to_rest(tx: &Tx<'_>, overview: &Overview, now: i64) -> Result<()> {
    let (Overview { row, league, tables }, show) = (overview, Errand::ShowStandings { afresh: false });
    let has_changed = tx.league(row.id)?.is_none_or(|latest| (&latest.body, latest.shown) != (&row.body, row.shown));
    if has_changed {
        return Ok(());
    }
    if row.shown != Some(overview.hash()) && !show.has_its_like_waiting(tx, row.id)? {
        show.add(tx, row.id, now)?;
    }
    if league.is_closed && tables.is_empty() && tx.sorts_of_errand(row.id)?.is_empty() {
        Ok(tx.delete_league(row.id)?)
    } else {
        Ok(tx.rest_league(row.id, overview.next_look(now))?)
    }
}
