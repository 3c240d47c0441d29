//! A league as it is stored, and the changes that keep it whole. This is a file format.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::season::{Person, Season, Slot, SlotHolder, round_robin};
use super::standings::{Movement, Rung, seated};
use crate::dragon_dice::RuleSet;
use crate::dragon_dice::roster::Squad;
use crate::game::stored::{self, Upgrades};
use crate::game::{Fault, Refusal};
use crate::library::{Declined, Result};
use crate::store::{LeagueId, LeagueRow, Reader, RequestId, Tx, UserId};
use crate::table::time::DAY;
use crate::table::{Actor, Entropy, Seed};

pub const FEWEST_PLAYERS: usize = 3;
pub const MOST_PLAYERS: usize = 64;
/// Leagues came with format 2.
pub(super) const UPGRADES: Upgrades = [stored::UNCHANGED];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct League {
    pub name: String,
    pub organiser: Person,
    pub terms: Terms,
    /// Those who want to play, in the order in which they joined. One with no slot waits, and can be a substitute.
    pub members: Vec<Member>,
    /// The one that is being played, or else the last.
    pub season: Option<Season>,
    /// Of the seasons before that, by number.
    pub champions: Vec<(u32, Person)>,
    /// They cannot join again. A notice knows each by position, so one who is let back in leaves a blank.
    pub removed: Vec<Person>,
    /// The next season's squads are dealt from it.
    pub(super) secret: String,
    pub hindrance: Option<Hindrance>,
    pub is_closed: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub rules: RuleSet,
    pub size: u16,
    /// The seconds that each turn adds to a player's bank.
    pub each_turn: i64,
    /// Of a season.
    pub days: u16,
    pub drop_outs: DropOuts,
}

/// Who takes the place of a player who drops out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DropOuts {
    /// Or the computer, if nobody is waiting.
    #[default]
    Substitute,
    Computer,
    Forfeit,
}

/// Why its threads cannot be opened just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hindrance {
    Permission,
    ThreadLimit,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    pub user: UserId,
    pub name: String,
    /// None where squads are dealt.
    pub kit: Option<String>,
    /// It is mixed into the seed of a deal.
    pub joined_by: RequestId,
}

/// Which league is meant.
#[derive(Clone, Copy, Debug)]
pub enum LeagueAddress {
    /// The one in the actor's channel, or that has a game of its latest season there.
    Here,
    League(LeagueId),
}

impl Member {
    fn person(&self) -> Person {
        Person { user: Some(self.user), name: self.name.clone() }
    }
}

impl LeagueAddress {
    pub(super) fn find(self, db: &Reader<'_>, actor: &Actor) -> Result<(LeagueRow, League)> {
        let has_thread_here = |row: &LeagueRow| {
            let season = League::read(row).ok().and_then(|league| league.season);
            season.is_some_and(|season| season.fixtures.iter().any(|fixture| fixture.thread == Some(actor.channel)))
        };
        let row = match self {
            Self::Here => {
                let rows = db.leagues_in(actor.guild)?;
                let here = rows
                    .iter()
                    .find(|row| row.channel == actor.channel)
                    .or_else(|| rows.iter().find(|row| has_thread_here(row)));
                here.cloned().ok_or_else(|| {
                    Refusal::new(
                        "There is no league in this channel. Go to its channel, or open one with /league create.",
                    )
                })?
            }
            Self::League(id) => {
                db.league(id)?.filter(|row| row.is_open && row.guild == actor.guild).ok_or(Declined::Stale)?
            }
        };
        let league = League::read(&row)?;
        Ok((row, league))
    }
}

impl League {
    pub(super) fn read(row: &LeagueRow) -> Result<Self, Fault> {
        let league: Self = stored::read(&row.body, &UPGRADES).map_err(|fault| fault.within("the league"))?;
        if league.season.as_ref().is_none_or(Season::is_sound) {
            Ok(league)
        } else {
            Err(Fault::new("the league's season names what it does not have"))
        }
    }

    pub(super) fn save(&mut self, tx: &Tx<'_>, id: LeagueId) -> Result<()> {
        let mut people = self.members.iter().map(|member| (member.user, true)).collect_vec();
        people.extend(self.persons().filter_map(|person| Some((person.user?, false))));
        Ok(tx.save_league(id, !self.is_closed, &stored::write(self)?, &people)?)
    }

    /// Wherever it names someone, bar its members.
    fn persons(&mut self) -> impl Iterator<Item = &mut Person> {
        let of_season = self.season.iter_mut().flat_map(|season| {
            let in_slots = season.slots.iter_mut().flat_map(|slot| slot.former.iter_mut().chain([&mut slot.person]));
            in_slots.chain(season.fixtures.iter_mut().flat_map(|fixture| &mut fixture.corrected_by))
        });
        of_season
            .chain(self.champions.iter_mut().map(|(_, person)| person))
            .chain(&mut self.removed)
            .chain([&mut self.organiser])
    }

    pub fn running_season(&self) -> Option<&Season> {
        self.season.as_ref().filter(|season| !season.is_over && !self.is_closed)
    }

    pub(super) fn running_season_mut(&mut self) -> Option<&mut Season> {
        self.running_season()?;
        self.season.as_mut()
    }

    /// Nobody gets a second place in one season.
    pub fn can_substitute(&self, user: UserId) -> bool {
        let is_fresh = |season: &Season| !season.slots.iter().any(|slot| slot.has_been(user));
        self.terms.drop_outs == DropOuts::Substitute && self.running_season().is_some_and(is_fresh)
    }

    pub fn member(&self, user: UserId) -> Option<&Member> {
        self.members.iter().find(|member| member.user == user)
    }

    /// The members who have no part in the season that is being played.
    pub fn waiting(&self) -> impl Iterator<Item = &Member> {
        self.members
            .iter()
            .filter(|member| self.running_season().is_none_or(|season| season.slot_of(member.user).is_none()))
    }

    pub fn next_season(&self) -> u32 {
        self.season.as_ref().map_or(1, |season| season.number + 1)
    }

    /// Of the secret for the next deal. None where no squads are dealt.
    pub fn seed_hash(&self) -> Option<String> {
        self.terms.rules.format_row().is_dealt.then(|| Seed::of(self.secret.clone(), Vec::new()).commitment())
    }

    /// Last season's players keep their order, and newcomers are drawn into the places below them.
    pub(super) fn begin_season(&mut self, now: i64, entropy: Entropy) {
        let secret = std::mem::replace(&mut self.secret, entropy.secret());
        let joinings = self.members.iter().map(|member| member.joined_by.to_string()).collect();
        let seed = self.terms.rules.format_row().is_dealt.then(|| Seed::of(secret, joinings));
        let (mut deal, mut ladder) = (seed.as_ref().map(Seed::stream), Vec::new());
        if let Some(last) = &self.season {
            ladder.extend(
                last.ladder().into_iter().filter(|rung| self.members.iter().any(|member| member.user == rung.user)),
            );
            self.champions.extend(last.champion().map(|slot| (last.number, slot.person.clone())));
        }
        let is_new = |user: &UserId| ladder.iter().all(|rung| rung.user != *user);
        let mut newcomers = self.members.iter().map(|member| member.user).filter(is_new).collect_vec();
        entropy.dice().shuffle(&mut newcomers);
        ladder.extend(newcomers.into_iter().map(|user| Rung { user, movement: Movement::Stays, division: usize::MAX }));
        let slot = |(division, member): (usize, &Member)| Slot {
            division,
            person: member.person(),
            holder: SlotHolder::Person,
            former: Vec::new(),
            kit: member.kit.clone(),
            squad: deal.as_mut().map(|dice| Squad::deal(dice)),
            answered_at: 0,
        };
        let slots = seated(&ladder)
            .into_iter()
            .filter_map(|(division, user)| Some((division, self.member(user)?)))
            .map(slot)
            .collect_vec();
        let (number, last_day, fixtures) =
            (self.next_season(), now + i64::from(self.terms.days) * DAY, round_robin(&slots));
        self.season = Some(Season { number, seed, last_day, judged_at: None, slots, fixtures, is_over: false });
    }

    /// Gives the slot that they had in a running season. Whoever has put them out, `by`, cannot be their substitute.
    pub(super) fn drop_out(&mut self, user: UserId, by: Option<UserId>) -> Option<usize> {
        self.members.retain(|member| member.user != user);
        let at = self.running_season()?.slot_of(user)?;
        let substitute =
            self.members.iter().find(|member| Some(member.user) != by && self.can_substitute(member.user)).cloned();
        let slot = &mut self.season.as_mut()?.slots[at];
        match (self.terms.drop_outs, substitute) {
            (DropOuts::Substitute, Some(member)) => {
                slot.former.push(std::mem::replace(&mut slot.person, member.person()));
                slot.kit = member.kit;
            }
            (DropOuts::Substitute | DropOuts::Computer, _) => slot.holder = SlotHolder::Computer,
            (DropOuts::Forfeit, _) => slot.holder = SlotHolder::Nobody,
        }
        Some(at)
    }

    /// A member goes by their latest name. No two have the same.
    pub(super) fn note_name(&mut self, user: UserId, wanted: &str) {
        let is_free = |name: &String| self.members.iter().all(|other| other.user == user || other.name != *name);
        let name = [wanted.to_owned()]
            .into_iter()
            .chain((2..=MOST_PLAYERS).map(|number| format!("{wanted} {number}")))
            .find(is_free);
        let (Some(name), Some(member)) = (name, self.members.iter_mut().find(|member| member.user == user)) else {
            return;
        };
        member.name.clone_from(&name);
        for person in self.persons().filter(|person| person.user == Some(user)) {
            person.name.clone_from(&name);
        }
    }

    /// Takes out the name, the id and the roster of someone who is no longer a member. Their results stay.
    pub(super) fn erase(&mut self, user: UserId) {
        for slot in self.season.iter_mut().flat_map(|season| &mut season.slots) {
            if slot.person.user == Some(user) {
                slot.kit = None;
            }
        }
        for person in self.persons().filter(|person| person.user == Some(user)) {
            *person = Person::former();
        }
    }
}
