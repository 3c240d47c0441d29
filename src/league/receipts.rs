//! Writing down how far an errand got.

use super::Leagues;
use super::errands::{Dispatch, Errand, Notice};
use super::overview::Overview;
use super::state::{Hindrance, League};
use crate::dragon_dice::DragonDice;
use crate::game::stored;
use crate::library::Result;
use crate::store::{ChannelId, LeagueRow, MessageId, Tx};
use crate::table::time::MINUTE;
use crate::table::{self, ArrangedGame, ArrangedTable, Charter, Denial, Entropy};

/// A channel may delete each message as it comes.
const AFTER_A_SECOND_LOSS: i64 = 10 * MINUTE;

#[derive(Clone, Copy, Debug)]
pub enum ErrandDone {
    Wholly,
    Anchored(MessageId),
    ThreadOpened(ChannelId, Entropy),
    /// The message that a thread was to start from has been deleted.
    AnchorGone,
    Shown(MessageId),
    Failed {
        retry_ms: i64,
        hindrance: Option<Hindrance>,
    },
    ChannelGone,
}

/// One errand's league, within the transaction that takes note of it.
struct Receipt<'a> {
    tx: &'a Tx<'a>,
    dispatch: &'a Dispatch,
    row: LeagueRow,
    league: League,
    now: i64,
}

impl Receipt<'_> {
    fn finish(&self) -> Result<()> {
        // A closed league goes once it has nothing left to post.
        if self.league.is_closed {
            self.tx.rest_league(self.row.id, Some(0))?;
        }
        Ok(self.tx.drop_errand(self.dispatch.row.id)?)
    }

    /// With none, the game needs another message to start from.
    fn anchor(&self, anchor: Option<MessageId>) -> Result<()> {
        let (id, Some(Errand::OpenGame { season, fixture, mut lost, .. })) =
            (self.dispatch.row.id, self.dispatch.errand)
        else {
            return self.finish();
        };
        if anchor.is_none() {
            lost = lost.saturating_add(1);
            if lost > 1 {
                self.tx.put_errand_off(id, 1000 * (self.now + AFTER_A_SECOND_LOSS))?;
            }
        }
        Ok(self.tx.rewrite_errand(id, &stored::write(&Errand::OpenGame { season, fixture, anchor, lost })?)?)
    }

    fn open_game(&mut self, table: ArrangedTable, thread: ChannelId) -> Result<()> {
        // A seat may have changed hands meanwhile. The errand then stays, and finds its thread made.
        if self.row.body != self.dispatch.overview.row.body {
            return Ok(());
        }
        let table = match table.write(self.tx) {
            // Someone was quicker to open a table in the thread.
            Err(table::Error::Denied(Denial::ChannelTaken)) => return self.anchor(None),
            written => written?,
        };
        if let (Some(Errand::OpenGame { fixture, .. }), Some(season)) = (self.dispatch.errand, &mut self.league.season)
        {
            (season.fixtures[fixture].table, season.fixtures[fixture].thread) = (Some(table), Some(thread));
        }
        self.league.hindrance = None;
        self.tx.watch_table(self.row.id, table)?;
        self.league.save(self.tx, self.row.id)?;
        self.finish()
    }

    fn show(&self, message: MessageId) -> Result<()> {
        let is_edit = self.row.message == Some(message);
        if let (false, Some(former)) = (is_edit, self.row.message) {
            Errand::TakeDown { message: former }.add(self.tx, self.row.id, self.now)?;
        }
        // A post may be that of an earlier try, which its nonce has brought back. So an edit follows it.
        self.tx.note_standings(self.row.id, Some(message), is_edit.then(|| self.dispatch.overview.hash()))?;
        self.finish()
    }

    fn put_off(&mut self, retry_ms: i64, hindrance: Option<Hindrance>) -> Result<()> {
        if let Some(new) = hindrance.filter(|&new| self.league.hindrance != Some(new)) {
            self.league.hindrance = Some(new);
            self.league.notice(Notice::Hindered(new)).add(self.tx, self.row.id, self.now)?;
            self.league.save(self.tx, self.row.id)?;
        }
        Ok(self.tx.put_errand_off(self.dispatch.row.id, retry_ms)?)
    }

    fn close(&mut self) -> Result<()> {
        self.league.is_closed = true;
        self.league.save(self.tx, self.row.id)?;
        self.tx.note_standings(self.row.id, None, Some(self.dispatch.overview.hash()))?;
        self.finish()
    }
}

impl Leagues {
    fn arrange(&self, dispatch: &Dispatch, thread: ChannelId, entropy: Entropy) -> Result<Option<ArrangedTable>> {
        let (Overview { row, league, .. }, Some((season, fixture))) = (&dispatch.overview, dispatch.game()) else {
            return Ok(None);
        };
        let sides = season.sides(fixture);
        Ok(Some(self.tables.arrange(ArrangedGame {
            place: (row.guild, thread),
            rules: &DragonDice,
            settings: league.settings(&sides),
            title: format!("{}, season {}", league.name, season.number),
            charter: Charter { arranger: league.name.clone(), each_turn: league.terms.each_turn },
            seats: sides.map(|slot| league.placement(slot)).into(),
            entropy,
        })?))
    }

    pub fn note_errand(&self, dispatch: &Dispatch, done: ErrandDone) -> Result<()> {
        let table = match done {
            ErrandDone::ThreadOpened(thread, entropy) => self.arrange(dispatch, thread, entropy)?,
            _ => None,
        };
        self.store.write(|tx| {
            let Some(row) = tx.league(dispatch.overview.id())? else { return Ok(()) };
            let mut receipt = Receipt { tx, dispatch, league: League::read(&row)?, row, now: self.tables.now() };
            match (done, table) {
                (ErrandDone::ThreadOpened(thread, _), Some(table)) => receipt.open_game(table, thread),
                (ErrandDone::Wholly | ErrandDone::ThreadOpened(..), _) => receipt.finish(),
                (ErrandDone::Anchored(message), _) => receipt.anchor(Some(message)),
                (ErrandDone::AnchorGone, _) => receipt.anchor(None),
                (ErrandDone::Shown(message), _) => receipt.show(message),
                (ErrandDone::Failed { retry_ms, hindrance }, _) => receipt.put_off(retry_ms, hindrance),
                (ErrandDone::ChannelGone, _) => receipt.close(),
            }
        })
    }
}
