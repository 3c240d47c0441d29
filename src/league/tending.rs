//! What a league does by itself: reading results, putting out the silent, calling time, and bringing its tables into line.

use itertools::Itertools;

use super::Leagues;
use super::errands::{Errand, Leaving, Notice, SHORTEST_GAME};
use super::overview::Overview;
use super::season::{Fixture, Season, SlotHolder, Verdict};
use super::state::League;
use crate::dragon_dice::rules::State;
use crate::game::{Seat, stored};
use crate::library::Result;
use crate::store::{LeagueId, TableId, Tx, UserId};
use crate::table::time::{DAY, MINUTE};
use crate::table::{self, Bank, MOST_LAPSES, Outline, Ruling};

/// So often it looks at who is waited for, and who has run out of time. A result wakes it at once.
const LOOK_EVERY: i64 = 10 * MINUTE;
const LAST_CALL: i64 = 3 * DAY;
/// However late the bot is with its warning, the players get this long.
const LEAST_NOTICE: i64 = 2 * DAY;

/// How a table closed. With no verdict, it was lost or damaged, and its game is played again.
struct Closing {
    table: TableId,
    verdict: Option<Verdict>,
    captures: [u8; 2],
}

fn has_run_out(bank: Option<Bank>) -> bool {
    bank.is_some_and(|bank| bank.lapses >= MOST_LAPSES)
}

impl Overview {
    /// Those who have run out of time at one table, and have answered at none since that first happened.
    fn silent_players(&self, now: i64) -> Vec<UserId> {
        let seats = self.tables.values().filter_map(|table| table.outline.as_ref()).flat_map(|table| &table.seats);
        let banks = seats.filter_map(|seat| Some((seat.occupant.user()?, seat.bank?))).into_group_map();
        let since = now - i64::from(MOST_LAPSES - 1) * self.league.terms.each_turn;
        let is_silent = |banks: &[Bank]| {
            banks.iter().any(|&bank| has_run_out(Some(bank))) && banks.iter().all(|bank| bank.answered_at < since)
        };
        banks.into_iter().filter(|(_, banks)| is_silent(banks)).map(|(user, _)| user).sorted().collect()
    }

    /// What an open table lacks to be as the league has it.
    fn ruling(&self, id: TableId, table: &Outline, now: i64, is_stalled: bool) -> Option<Ruling> {
        let game = self.league.running_season().and_then(|season| {
            Some((
                season,
                season.fixtures.iter().find(|fixture| fixture.table == Some(id) && fixture.verdict.is_none())?,
            ))
        });
        let Some((season, fixture)) = game else { return Some(Ruling::CallOff) };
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
        if let Some(((seat, _), _)) = seats.into_iter().find(|((_, held), _)| has_run_out(held.bank)) {
            return Some(Ruling::Forfeit { seat, is_on_time: true });
        }
        match season.judged_at? {
            at if now < at => (table.last_call != Some(at)).then_some(Ruling::LastCall(at)),
            // Its warning may never have been seen.
            at if is_stalled || table.last_call != Some(at) => Some(Ruling::CallOff),
            _ => Some(Ruling::Judge),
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
                Some(&Closing { verdict: verdict @ Some(_), captures, .. }) => {
                    (fixture.verdict, fixture.captures) = (verdict, captures);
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
        let mut errands = silent.iter().filter_map(|&user| self.leave_for(Leaving::Silent, user, None)).collect_vec();
        let Some(season) = self.season.as_mut().filter(|season| !season.is_over && !self.is_closed) else {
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
            errands.push(Errand::OpenGame { season: season.number, fixture, anchor: None });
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

    fn next_look(&self, now: i64) -> Option<i64> {
        let season = self.running_season()?;
        Some((now + LOOK_EVERY).min(season.judged_at.filter(|&at| at > now).unwrap_or(i64::MAX)))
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
        Ok(Closing { table, verdict, captures })
    }

    fn overview_of(&self, id: LeagueId) -> Result<Option<Overview>> {
        self.store.read(|db| db.league(id)?.map(|row| Overview::read(db, row)).transpose())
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
        let now = self.tables.now();
        let Some(before) = self.overview_of(id)? else { return Ok(()) };
        let closed = before.tables.iter().filter(|(_, table)| !table.row.is_open);
        let closings: Vec<Closing> =
            closed.map(|(&id, table)| self.closing(id, table.outline.as_ref())).try_collect()?;
        let silent = before.silent_players(now);
        self.store.write_unsynced(|tx| advance(tx, id, &closings, &silent, now))?;

        let Some(after) = self.overview_of(id)? else { return Ok(()) };
        let has_ruled = self.bring_into_line(&after, now)?;
        self.store.write_unsynced(|tx| {
            let errands = tx.sorts_of_errand(id)?;
            let show = Errand::ShowStandings { afresh: false };
            let is_shown = after.row.shown == Some(after.hash());
            if has_ruled
                || tx.league(id)?.is_none_or(|row| (&row.body, row.shown) != (&after.row.body, after.row.shown))
            {
                return Ok(());
            } else if after.league.is_closed && is_shown && errands.is_empty() && after.tables.is_empty() {
                return Ok(tx.delete_league(id)?);
            } else if !is_shown && !errands.iter().any(|sort| sort == <&str>::from(show)) {
                show.add(tx, id, now)?;
            }
            Ok(tx.rest_league(id, after.league.next_look(now))?)
        })
    }

    /// Says whether any table needed it.
    fn bring_into_line(&self, overview: &Overview, now: i64) -> Result<bool> {
        let mut has_ruled = false;
        for (&id, table) in overview.tables.iter().filter(|(_, table)| table.row.is_open) {
            let is_stalled = self.store.read(|db| db.outages(id, now))?.is_stalled;
            let ruling = table
                .outline
                .as_ref()
                .map_or(Some(Ruling::CallOff), |outline| overview.ruling(id, outline, now, is_stalled));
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

fn advance(tx: &Tx<'_>, id: LeagueId, closings: &[Closing], silent: &[UserId], now: i64) -> Result<()> {
    let Some(row) = tx.league(id)? else { return Ok(()) };
    let (mut league, watched) = (League::read(&row)?, tx.watched_tables(id)?);
    for errand in league.advance(closings, &watched, silent, now) {
        errand.add(tx, id, now)?;
    }
    closings.iter().try_for_each(|closing| tx.stop_watching(closing.table))?;
    if stored::write(&league)? == row.body { Ok(()) } else { league.save(tx, id) }
}
