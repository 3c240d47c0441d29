//! Opening a league, joining it and leaving it.

use itertools::Itertools;

use super::Leagues;
use super::errands::{Errand, Leaving};
use super::season::Person;
use super::state::{DropOuts, League, LeagueAddress, MOST_PLAYERS, Member, Terms};
use crate::dragon_dice::roster::{self, USUAL_SIZE};
use crate::dragon_dice::{DragonDice, Edition, Format, RuleSet};
use crate::game::{Refusal, Rules, Seat, text};
use crate::library::{Declined, Result};
use crate::store::{LeagueId, Shelf, Tx};
use crate::table::Actor;
use crate::table::time::DAY;

const LONGEST_NAME: usize = 40;
const USUAL_DAYS: u16 = 56;
const MOST_IN_A_SERVER: usize = 10;
const MOST_FOR_A_PLAYER: i64 = 20;

/// What an organiser has asked for. Whatever is None gets the usual value.
#[derive(Default)]
pub struct LeaguePlan {
    pub name: String,
    pub format: Option<Format>,
    pub edition: Option<Edition>,
    pub size: Option<u16>,
    pub turns: Option<u16>,
    pub each_turn: Option<i64>,
    pub days: Option<u16>,
    pub drop_outs: Option<DropOuts>,
}

/// A player who has just joined, or changed their force.
pub struct Entered {
    pub id: LeagueId,
    pub league: League,
    /// Its name. None where squads are dealt.
    pub force: Option<String>,
    /// The names of the player's saved rosters.
    pub rosters: Vec<String>,
}

impl Leagues {
    /// Changes a league, and adds the errands that `work` gives, in one transaction.
    pub(super) fn change(
        &self,
        actor: &Actor,
        address: LeagueAddress,
        work: impl FnOnce(&mut League, &Tx<'_>, LeagueId) -> Result<Vec<Errand>> + Send,
    ) -> Result<(LeagueId, League)> {
        self.store.write(|tx| {
            let (row, mut league) = address.find(tx, actor)?;
            for errand in work(&mut league, tx, row.id)? {
                errand.add(tx, row.id, self.tables.now())?;
            }
            league.note_name(actor.user, &actor.short_name());
            league.save(tx, row.id)?;
            tx.hurry_errands(row.id)?;
            Ok((row.id, league))
        })
    }

    pub fn create(&self, actor: &Actor, plan: &LeaguePlan) -> Result<League> {
        let name = text::tidy_name(&plan.name, LONGEST_NAME);
        if name.is_empty() {
            return Err(Declined::Nameless.into());
        }
        let edition = self.library.edition_of_server(actor, plan.edition)?;
        let rules = RuleSet { format: plan.format, turn_cap: plan.turns, ..edition.into() };
        let size = plan.size.or(plan.format.map(|format| format.row().size)).unwrap_or(USUAL_SIZE);
        rules.require_size(size)?;
        let (each_turn, days) = (plan.each_turn.unwrap_or(DAY), plan.days.unwrap_or(USUAL_DAYS));
        let mut league = League {
            name,
            organiser: Person::of(actor),
            terms: Terms { rules, size, each_turn, days, drop_outs: plan.drop_outs.unwrap_or_default() },
            members: Vec::new(),
            season: None,
            champions: Vec::new(),
            removed: Vec::new(),
            secret: actor.entropy.secret(),
            hindrance: None,
            is_closed: false,
        };
        self.store.write(|tx| {
            let others = tx.leagues_in(actor.guild)?;
            if others.iter().any(|other| other.channel == actor.channel) {
                let why = "This channel has a league already. See it with /league standings, or use another channel.";
                return Err(Refusal::new(why).into());
            } else if others.len() >= MOST_IN_A_SERVER {
                let why = format!(
                    "This server has {MOST_IN_A_SERVER} leagues, which is the limit. Close one with /league manage."
                );
                return Err(Refusal::new(why).into());
            }
            league.save(tx, tx.add_league(actor.guild, actor.channel)?)
        })?;
        Ok(league)
    }

    /// The roster that is named, or the one that the player has here already, or else a starter.
    fn kit_for(&self, actor: &Actor, league: &League, roster: Option<&str>) -> Result<Option<String>> {
        let Terms { rules, size, .. } = league.terms;
        let name = match (roster, league.member(actor.user)) {
            (Some(_), _) if rules.format_row().is_dealt => {
                return Err(Refusal::new(
                    "This league deals each player a squad when a season starts. Leave the roster out.",
                )
                .into());
            }
            (Some(name), _) => name.to_owned(),
            (None, Some(member)) => return Ok(member.kit.clone()),
            (None, None) if rules.format_row().is_dealt => return Ok(None),
            (None, None) => {
                let species = actor.entropy.dice().pick(&roster::starter_species().collect_vec());
                return Ok(species
                    .and_then(|species| roster::starter_in(rules.format, species, size))
                    .map(|force| roster::write_text(&force.into())));
            }
        };
        let kit = self.library.force_text(actor.user, &name, size, rules.format)?;
        DragonDice.check_kit(&league.settings(&[]), Seat(0), &kit)?;
        // Only the force is kept, so that a league's size has a bound.
        Ok(Some(roster::write_text(&roster::read_text(&kit)?.force.into())))
    }

    /// A member who joins again changes their force, from the next season on.
    pub fn join(&self, actor: &Actor, address: LeagueAddress, roster: Option<&str>) -> Result<Entered> {
        let (row, league) = self.store.read(|db| address.find(db, actor))?;
        let kit = self.kit_for(actor, &league, roster)?;
        let force = kit.as_deref().map(roster::read_text).transpose()?.map(|roster| roster.force.name);
        let (id, league) = self.change(actor, LeagueAddress::League(row.id), |league, tx, _| {
            if let Some(member) = league.members.iter_mut().find(|member| member.user == actor.user) {
                member.kit = kit;
            } else if league.removed.iter().any(|person| person.user == Some(actor.user)) {
                return Err(Refusal::new(
                    "You were taken out of this league. Its organiser or a moderator can let you back in.",
                )
                .into());
            } else if league.members.len() >= MOST_PLAYERS {
                return Err(Refusal::new(format!(
                    "This league has {MOST_PLAYERS} players, which is the limit. Try again when someone has left."
                ))
                .into());
            } else if tx.count_memberships(actor.user)? >= MOST_FOR_A_PLAYER {
                return Err(Refusal::new(format!(
                    "You are in {MOST_FOR_A_PLAYER} leagues, which is the limit. Leave one first."
                ))
                .into());
            } else {
                league.members.push(Member {
                    user: actor.user,
                    name: actor.short_name(),
                    kit,
                    joined_by: actor.request,
                });
            }
            Ok(Vec::new())
        })?;
        let rosters = self.library.names_on(actor.user, Shelf::Roster)?.into_iter().map(|(_, name)| name).collect();
        Ok(Entered { id, league, force, rosters })
    }

    /// Someone who has games to play must be sure. Otherwise nothing changes, and they are still a member.
    pub fn leave(&self, actor: &Actor, address: LeagueAddress, is_sure: bool) -> Result<(LeagueId, League)> {
        self.change(actor, address, |league, _, _| {
            if league.member(actor.user).is_none() {
                return Err(Refusal::new("You are not in this league. Join it with /league join.").into());
            }
            let is_playing = league.running_season().is_some_and(|season| season.slot_of(actor.user).is_some());
            if is_playing && !is_sure {
                return Ok(Vec::new());
            }
            Ok(Vec::from_iter(league.leave_for(Leaving::ByChoice, actor.user, None)))
        })
    }
}
