//! What a league needs done in its channel. Each waits in the outbox, and names no person, so this is a file format.

use serde::{Deserialize, Serialize};

use super::Leagues;
use super::overview::Overview;
use super::season::{Fixture, Season, Slot, SlotHolder};
use super::state::{Hindrance, League, UPGRADES};
use crate::dragon_dice::{DragonDice, Settings};
use crate::game::{Level, Rules, Seat, stored};
use crate::library::{Error, Result};
use crate::store::{ChannelId, ErrandRow, LeagueId, MessageId, Tx, UserId};
use crate::table::time::DAY;
use crate::table::{self, ArrangedGame, ArrangedTable, Charter, Denial, Entropy, Occupant, Placement};

/// It plays as a careful newcomer does, so a drop-out's games are neither gifts nor ordeals.
const STAND_IN: Level = Level::Normal;
/// No game opens with less of the season left, since its players could not be warned in time.
pub(super) const SHORTEST_GAME: i64 = DAY;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case", tag = "errand")]
#[strum(serialize_all = "snake_case")]
pub enum Errand {
    Tell {
        season: u32,
        notice: Notice,
    },
    /// Its thread is started from a message. Only one can be, so trying again never makes a second.
    OpenGame {
        season: u32,
        fixture: usize,
        anchor: Option<MessageId>,
    },
    /// `afresh` puts them in a new message, below all that has been posted.
    ShowStandings {
        afresh: bool,
    },
    TakeDown {
        message: MessageId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    SeasonBegan,
    /// `earlier` is how many had the slot before the one who has gone.
    DroppedOut {
        slot: usize,
        earlier: usize,
        why: Leaving,
    },
    Corrected {
        fixture: usize,
    },
    /// Its table has gone, with no result.
    Reopened {
        fixture: usize,
    },
    Hindered(Hindrance),
    TermsChanged,
    LastCall,
    SeasonEnded,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leaving {
    ByChoice,
    Silent,
    Removed,
}

/// An errand that is due, with its league as it is now.
pub struct Dispatch {
    pub row: ErrandRow,
    /// None if there is no longer any call for it.
    pub errand: Option<Errand>,
    pub overview: Overview,
}

/// How far its carrier got.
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

impl Errand {
    pub(super) fn add(self, tx: &Tx<'_>, league: LeagueId, now: i64) -> Result<()> {
        Ok(tx.add_errand(league, self.into(), now, &stored::write(&self)?)?)
    }

    fn is_called_for(self, league: &League, now: i64) -> bool {
        match self {
            Self::Tell { season, .. } => season + 1 == league.next_season(),
            Self::OpenGame { season: number, fixture, .. } => league.running_season().is_some_and(|season| {
                let is_wanted = |fixture: &Fixture| {
                    fixture.table.is_none() && fixture.verdict.is_none() && season.walkover(fixture).is_none()
                };
                season.number == number
                    && now + SHORTEST_GAME < season.ends_at()
                    && season.fixtures.get(fixture).is_some_and(is_wanted)
            }),
            Self::ShowStandings { .. } | Self::TakeDown { .. } => true,
        }
    }
}

impl League {
    pub(super) fn notice(&self, notice: Notice) -> Errand {
        Errand::Tell { season: self.next_season() - 1, notice }
    }

    /// As `drop_out`, with its notice.
    pub(super) fn leave_for(&mut self, why: Leaving, user: UserId, by: Option<UserId>) -> Option<Errand> {
        let earlier = self.running_season().and_then(|season| Some(season.slots[season.slot_of(user)?].former.len()));
        let slot = self.drop_out(user, by)?;
        Some(self.notice(Notice::DroppedOut { slot, earlier: earlier?, why }))
    }

    pub(super) fn settings(&self, sides: &[&Slot]) -> serde_json::Value {
        let squads = sides.iter().filter_map(|slot| slot.squad.clone()).collect();
        serde_json::json!(Settings { rules: self.terms.rules, sizes: vec![self.terms.size; 2], squads })
    }

    pub(super) fn placement(&self, slot: &Slot) -> Placement {
        let occupant = match (slot.holder, slot.person.user) {
            (SlotHolder::Person, Some(user)) => Occupant::Person(user),
            _ => Occupant::Computer(STAND_IN),
        };
        // If a corrected rule has made it illegal, its player picks a starter at the table.
        let kit = slot.kit.clone().filter(|kit| DragonDice.check_kit(&self.settings(&[]), Seat(0), kit).is_ok());
        Placement { occupant, name: slot.person.name.clone(), kit }
    }
}

impl Dispatch {
    pub fn channel(&self) -> ChannelId {
        self.overview.row.channel
    }

    /// The message that has the standings.
    pub fn standings(&self) -> Option<MessageId> {
        self.overview.row.message
    }

    /// The game that it opens.
    pub fn game(&self) -> Option<(&Season, &Fixture)> {
        let (Some(Errand::OpenGame { fixture, .. }), Some(season)) = (self.errand, &self.overview.league.season) else {
            return None;
        };
        Some((season, season.fixtures.get(fixture)?))
    }
}

impl Leagues {
    pub fn next_errand(&self, league: LeagueId, now_ms: i64) -> Result<Option<Dispatch>> {
        self.store.read(|db| {
            let (Some(row), Some(league)) = (db.next_errand(league, now_ms)?, db.league(league)?) else {
                return Ok(None);
            };
            let overview = Overview::read(db, league)?;
            let errand = stored::read::<Errand>(&row.body, &UPGRADES)?;
            Ok(Some(Dispatch {
                errand: errand.is_called_for(&overview.league, now_ms / 1000).then_some(errand),
                row,
                overview,
            }))
        })
    }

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
        let (id, now) = (dispatch.overview.id(), self.tables.now());
        let table = match done {
            ErrandDone::ThreadOpened(thread, entropy) => {
                self.arrange(dispatch, thread, entropy)?.map(|table| (table, thread))
            }
            _ => None,
        };
        self.store.write(|tx| {
            let Some(row) = tx.league(id)? else { return Ok(()) };
            let mut league = League::read(&row)?;
            match (done, dispatch.errand, table) {
                (ErrandDone::Anchored(anchor), Some(Errand::OpenGame { season, fixture, .. }), _) => {
                    let errand = Errand::OpenGame { season, fixture, anchor: Some(anchor) };
                    return Ok(tx.rewrite_errand(dispatch.row.id, &stored::write(&errand)?)?);
                }
                (ErrandDone::Failed { retry_ms, hindrance }, ..) => {
                    if let Some(hindrance) = hindrance.filter(|&hindrance| league.hindrance != Some(hindrance)) {
                        league.hindrance = Some(hindrance);
                        league.notice(Notice::Hindered(hindrance)).add(tx, id, now)?;
                        league.save(tx, id)?;
                    }
                    return Ok(tx.put_errand_off(dispatch.row.id, retry_ms)?);
                }
                // A seat may have changed hands meanwhile. The errand then stays, and finds its thread made.
                (ErrandDone::ThreadOpened(..), ..) if row.body != dispatch.overview.row.body => return Ok(()),
                (
                    ErrandDone::ThreadOpened(..) | ErrandDone::AnchorGone,
                    Some(Errand::OpenGame { season, fixture, .. }),
                    table,
                ) => {
                    let is_open = league.open_game(tx, id, fixture, table)?;
                    if !is_open {
                        Errand::OpenGame { season, fixture, anchor: None }.add(tx, id, now)?;
                    }
                }
                (ErrandDone::Shown(message), ..) => {
                    if let Some(former) = row.message.filter(|&former| former != message) {
                        Errand::TakeDown { message: former }.add(tx, id, now)?;
                    }
                    tx.note_standings(id, Some(message), dispatch.overview.hash())?;
                }
                (ErrandDone::ChannelGone, ..) => {
                    league.is_closed = true;
                    league.save(tx, id)?;
                    tx.note_standings(id, None, dispatch.overview.hash())?;
                }
                _ => {}
            }
            if league.is_closed {
                tx.rest_league(id, Some(0))?;
            }
            Ok(tx.drop_errand(dispatch.row.id)?)
        })
    }
}

impl League {
    /// Says whether it could. Someone may have been quicker to open a table in the thread.
    fn open_game(
        &mut self,
        tx: &Tx<'_>,
        id: LeagueId,
        fixture: usize,
        table: Option<(ArrangedTable, ChannelId)>,
    ) -> Result<bool> {
        let (Some((table, thread)), Some(season)) = (table, &mut self.season) else { return Ok(false) };
        let table = match table.write(tx) {
            Err(table::Error::Denied(Denial::ChannelTaken)) => return Ok(false),
            written => written.map_err(Error::from)?,
        };
        (season.fixtures[fixture].table, season.fixtures[fixture].thread) = (Some(table), Some(thread));
        self.hindrance = None;
        tx.watch_table(id, table)?;
        self.save(tx, id)?;
        Ok(true)
    }
}
