//! What a league needs done in its channel. Each waits in the outbox, and names no person, so this is a file format.

use serde::{Deserialize, Serialize};

use super::Leagues;
use super::overview::Overview;
use super::season::{Fixture, Season, Slot, SlotHolder};
use super::state::{Hindrance, League, UPGRADES};
use crate::dragon_dice::roster::{self, Force};
use crate::dragon_dice::{DragonDice, Settings};
use crate::game::{Level, Rules, Seat, stored};
use crate::library::Result;
use crate::store::{ChannelId, ErrandRow, LeagueId, MessageId, Tx, UserId};
use crate::table::time::DAY;
use crate::table::{Occupant, Placement};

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
        /// How many earlier messages have come to nothing.
        lost: u32,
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
        was_over: bool,
    },
    /// Someone who had no slot, by their position among those who have been removed.
    Removed {
        at: usize,
    },
    /// Its table has gone, with no result.
    Reopened {
        fixture: usize,
    },
    Hindered(Hindrance),
    Extended,
    DropOutsChanged,
    HandedOver,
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

impl Errand {
    pub(super) fn add(self, tx: &Tx<'_>, league: LeagueId, now: i64) -> Result<()> {
        Ok(tx.add_errand(league, self.into(), now, &stored::write(&self)?)?)
    }

    pub(super) fn open_game(season: u32, fixture: usize) -> Self {
        Self::OpenGame { season, fixture, anchor: None, lost: 0 }
    }

    pub(super) fn has_its_like_waiting(self, tx: &Tx<'_>, league: LeagueId) -> Result<bool> {
        Ok(tx.sorts_of_errand(league)?.iter().any(|sort| sort == <&str>::from(self)))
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
        // A table does not know whose force the computer has, and so could never take their words out.
        let kit = if occupant.is_computer() { kit.and_then(|kit| nameless(&kit)) } else { kit };
        Placement { occupant, name: slot.person.name.clone(), kit }
    }
}

fn nameless(kit: &str) -> Option<String> {
    Some(roster::write_text(&Force { name: String::new(), ..roster::read_text(kit).ok()?.force }.into()))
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
            let overview = Overview::read(db, league, now_ms / 1000)?;
            let errand = stored::read::<Errand>(&row.body, &UPGRADES)?;
            Ok(Some(Dispatch {
                errand: errand.is_called_for(&overview.league, now_ms / 1000).then_some(errand),
                row,
                overview,
            }))
        })
    }
}
