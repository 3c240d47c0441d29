//! All that is stored about a player, their leagues and results among it: a copy of it, and its deletion.

use serde_json::json;

use super::Leagues;
use super::errands::Leaving;
use super::state::League;
use crate::library::Result;
use crate::store::{ChannelId, GuildId, LeagueId, Tx, UserId};
use crate::table::Actor;

/// Says whether the league could be read.
fn forget(tx: &Tx<'_>, id: LeagueId, user: UserId, now: i64) -> Result<bool> {
    let Some(row) = tx.league(id)? else { return Ok(false) };
    let Ok(mut league) = League::read(&row) else {
        tracing::error!(league = id.0, "a league cannot be read, and is deleted with one of its players' data");
        tx.delete_league(id)?;
        return Ok(false);
    };
    if let Some(notice) = league.leave_for(Leaving::ByChoice, user, None) {
        notice.add(tx, id, now)?;
    }
    league.erase(user);
    league.save(tx, id)?;
    Ok(true)
}

impl Leagues {
    /// `address` gives the way to a channel.
    pub fn data_of(&self, user: UserId, address: impl Fn((GuildId, ChannelId)) -> String) -> Result<String> {
        self.record_results()?;
        let (mut data, mut leagues) = (self.library.data_of(user, &address)?, Vec::new());
        for id in self.store.read(|db| db.leagues_of(user))? {
            let Some(row) = self.store.read(|db| db.league(id))? else { continue };
            let league = League::read(&row).ok();
            let own = league.as_ref().map(|league| {
                let slot = league.season.as_ref().and_then(|season| season.slots.iter().find(|slot| slot.person.user == Some(user)));
                let titles = league.champions.iter().filter(|(_, person)| person.user == Some(user)).map(|(season, _)| season);
                json!({
                    "name": league.name,
                    "organiser": league.organiser.user == Some(user),
                    "entry": league.member(user),
                    "season": slot.map(|slot| json!({ "division": slot.division + 1, "name": slot.person.name, "roster": slot.kit, "squad": slot.squad })),
                    "titles": titles.collect::<Vec<_>>(),
                })
            });
            leagues.push(json!({ "where": address((row.guild, row.channel)), "league": own }));
        }
        data["leagues"] = leagues.into();
        data["results"] = json!(self.store.read(|db| db.results_of(user))?);
        Ok(serde_json::to_string_pretty(&data)?)
    }

    /// Says whether it has left the WAL too. If it fails, it can be done again.
    pub fn delete_data_of(&self, actor: &Actor) -> Result<bool> {
        // Their league games go on as the league has it, so those seats must be filled before the rest are given up.
        for id in self.store.read(|db| db.leagues_of(actor.user))? {
            if self.store.write(|tx| forget(tx, id, actor.user, self.tables.now()))? {
                self.tend(id)?;
            }
        }
        self.library.delete_data_of(actor)
    }
}
