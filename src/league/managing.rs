//! What an organiser or a moderator can do. Each is told in public, and none reaches its user's own games.

use super::Leagues;
use super::errands::{Errand, Leaving, Notice};
use super::season::{Person, Season, Verdict};
use super::state::{DropOuts, FEWEST_PLAYERS, League, LeagueAddress};
use crate::game::Refusal;
use crate::library::Result;
use crate::store::{LeagueId, Tx, UserId};
use crate::table::Actor;
use crate::table::time::DAY;

const LONGEST_WAIT: i64 = 365 * DAY;
const MOST_REMOVED: usize = 200;

#[derive(Clone, Debug)]
pub enum Decree {
    Start,
    Correct {
        player: UserId,
        against: UserId,
        result: GameResult,
    },
    Remove(UserId),
    Readmit(UserId),
    /// By so many days.
    Extend(u16),
    DropOuts(DropOuts),
    HandOver(Person),
    Close,
}

/// For the player who is named first.
#[derive(Clone, Copy, Debug)]
pub enum GameResult {
    Won,
    Lost,
    Drawn,
    Unplayed,
}

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Refusal::new(why).into())
}

impl League {
    pub fn require_manager(&self, actor: &Actor) -> Result<()> {
        if actor.is_moderator || self.organiser.user == Some(actor.user) {
            return Ok(());
        }
        refuse(format!("Only the organiser, {}, or a moderator can do that.", self.organiser.name))
    }

    fn start(&mut self, actor: &Actor, now: i64) -> Result<Vec<Errand>> {
        if let Some(season) = self.running_season() {
            return refuse(format!(
                "Season {} is still being played. The next can start when it is over.",
                season.number
            ));
        } else if self.members.len() < FEWEST_PLAYERS {
            let has = self.members.len();
            return refuse(format!(
                "A season needs {FEWEST_PLAYERS} players, and this league has {has}. Others can tap Join."
            ));
        }
        let season = self.next_season();
        self.begin_season(now, actor.entropy);
        let games = (0..self.season.as_ref().map_or(0, |season| season.fixtures.len()))
            .map(|fixture| Errand::open_game(season, fixture));
        // Each thread begins with a message, so the standings move down when all are open.
        let opening = [Errand::ShowStandings { afresh: false }, self.notice(Notice::SeasonBegan)];
        Ok(opening.into_iter().chain(games).chain([Errand::ShowStandings { afresh: true }]).collect())
    }

    fn correct(&mut self, tx: &Tx<'_>, actor: &Actor, users: [UserId; 2], result: GameResult) -> Result<Notice> {
        let Some(season) = &mut self.season else { return refuse("No season has been played yet.") };
        let Some((at, side)) = season.game_between(users) else {
            return refuse("Those two have no game against each other in this season.");
        };
        if season.sides(&season.fixtures[at]).iter().any(|slot| slot.has_been(actor.user)) {
            return refuse("You cannot correct your own game. Ask a moderator who is not playing in it.");
        }
        let verdict = match result {
            GameResult::Won => Verdict::Won(side),
            GameResult::Lost => Verdict::Won(1 - side),
            GameResult::Drawn => Verdict::Drawn,
            GameResult::Unplayed => Verdict::Unplayed,
        };
        let fixture = &mut season.fixtures[at];
        (fixture.verdict, fixture.corrected_by) = (Some(verdict), Some(Person::of(actor)));
        // Whoever held two terrains has not won after all.
        fixture.captures = fixture.captures.map(|held| held.min(1));
        if let Some(table) = fixture.table {
            tx.correct_results(table, (verdict != Verdict::Unplayed).then(|| verdict.points()))?;
        }
        Ok(Notice::Corrected { fixture: at, was_over: season.is_over })
    }

    fn remove(&mut self, actor: &Actor, user: UserId) -> Result<Errand> {
        let Some(person) = self.member(user).map(|member| Person::named(user, &member.name)) else {
            return refuse("That player is not in this league.");
        };
        let division_of =
            |user: UserId| self.running_season().and_then(|season| Some(season.slots[season.slot_of(user)?].division));
        if user != actor.user && division_of(user).is_some() && division_of(user) == division_of(actor.user) {
            return refuse(
                "You cannot remove a rival from your own division. Ask a moderator who is not playing in it.",
            );
        }
        let at = self.removed.iter().position(|person| person.user.is_none()).unwrap_or(self.removed.len());
        match self.removed.get_mut(at) {
            Some(blank) => *blank = person,
            None if at < MOST_REMOVED => self.removed.push(person),
            None => {
                return refuse(format!(
                    "{MOST_REMOVED} players have been taken out, which is the limit. Readmit one first."
                ));
            }
        }
        Ok(self.leave_for(Leaving::Removed, user, Some(actor.user)).unwrap_or(self.notice(Notice::Removed { at })))
    }

    fn readmit(&mut self, user: UserId) -> Result<()> {
        let Some(person) = self.removed.iter_mut().find(|person| person.user == Some(user)) else {
            return refuse("That player has not been taken out. They can tap Join.");
        };
        *person = Person::former();
        Ok(())
    }

    fn extend(&mut self, days: u16, now: i64) -> Result<()> {
        let Some(season) = self.running_season_mut() else {
            return refuse("No season is being played.");
        };
        let last_day = season.ends_at().max(now) + i64::from(days) * DAY;
        if last_day > now + LONGEST_WAIT {
            return refuse("The last day can be at most a year away.");
        }
        (season.last_day, season.judged_at) = (last_day, None);
        Ok(())
    }
}

impl Season {
    /// The fixture, and the first user's side in it.
    fn game_between(&self, [player, against]: [UserId; 2]) -> Option<(usize, usize)> {
        self.fixtures.iter().enumerate().find_map(|(at, fixture)| {
            let sides = self.sides(fixture);
            (0..2)
                .find(|&side| sides[side].has_been(player) && sides[1 - side].has_been(against))
                .map(|side| (at, side))
        })
    }
}

impl Leagues {
    pub fn manage(&self, actor: &Actor, address: LeagueAddress, decree: &Decree) -> Result<(LeagueId, League)> {
        let now = self.tables.now();
        if matches!(decree, Decree::Correct { .. }) {
            self.record_results()?;
        }
        self.change(actor, address, |league, tx, id| {
            league.require_manager(actor)?;
            let notice = match *decree {
                // They would be dropped, since they tell of the season that has ended.
 Decree::Start if league.running_season().is_none() && league.season.is_some() && league.notice(Notice::SeasonEnded).has_its_like_waiting(tx, id)? => {
   return refuse("I have still to post the end of the last season here. Check my permissions, and try again in a moment.");
 }
 Decree::Start => return league.start(actor, now),
                Decree::Remove(user) => return Ok(vec![league.remove(actor, user)?]),
Decree::Readmit(user) => return league.readmit(user).map(|()| Vec::new()),
                Decree::Correct { player, against, result } => league.correct(tx, actor, [player, against], result)?,
                Decree::Extend(days) => {
                    league.extend(days, now)?;
                    Notice::Extended
                }
                Decree::DropOuts(drop_outs) => {
                    league.terms.drop_outs = drop_outs;
                    Notice::DropOutsChanged
                }
                Decree::HandOver(ref person) => {
                    league.organiser = person.clone();
                    Notice::HandedOver
                }
                Decree::Close => {
                    league.is_closed = true;
                    Notice::Closed
                }
            };
            Ok(vec![league.notice(notice)])
        })
    }
}
