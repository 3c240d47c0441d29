//! The results of finished games, and what they come to for one player.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Leagues;
use super::ratings::{Rating, rating_of};
use crate::dragon_dice::rules::State;
use crate::dragon_dice::{DragonDice, roster};
use crate::game::{Outcome, Rules, Seat};
use crate::library::Result;
use crate::store::{ResultRow, Shelf, TableRow, UserId};
use crate::table::{Actor, Outline, SeatOutline};

const TABLES_AT_ONCE: usize = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WinsAndLosses {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

/// In one server. Each list has the most played first.
pub struct PlayerRecord {
    pub against_people: WinsAndLosses,
    pub against_computer: WinsAndLosses,
    pub by_species: Vec<(String, WinsAndLosses)>,
    pub by_roster: Vec<(String, WinsAndLosses)>,
    /// A game that a third player won counts as drawn.
    pub head_to_head: Vec<(String, WinsAndLosses)>,
    /// The seconds from a ping until the player is done, in the middle one of their games against people.
    pub usual_wait: Option<i64>,
    /// None unless the player wants one.
    pub rating: Option<Rating>,
}

impl WinsAndLosses {
    pub fn games(self) -> u32 {
        self.won + self.drawn + self.lost
    }

    fn of(scores: impl IntoIterator<Item = u8>) -> Self {
        let counts = scores.into_iter().counts();
        let [lost, drawn, won] = [0, 1, 2].map(|score| counts.get(&score).map_or(0, |&count| count as u32));
        Self { won, drawn, lost }
    }
}

fn most_played(groups: impl Iterator<Item = (String, Vec<u8>)>) -> Vec<(String, WinsAndLosses)> {
    let counted = groups.map(|(name, scores)| (name, WinsAndLosses::of(scores)));
    counted.sorted_by_key(|(name, own)| (Reverse(own.games()), name.clone())).collect()
}

/// None unless it is a game of Dragon Dice with a result that can be read.
fn results_at(row: &TableRow) -> Option<Vec<ResultRow>> {
    let outline = Outline::of(row).ok().filter(|outline| outline.game == DragonDice.key())?;
    let (state, _) = State::load(row.game.as_deref()?).ok()?;
    let board = &state.board;
    let outcome = match &outline.ending {
        Some(ending) if ending.is_result() => ending.winner.map_or(Outcome::Drawn, Outcome::Won),
        _ => board.outcome?,
    };
    let is_played_by_people = board.outcome.is_some() && outline.seats.iter().all(|seat| !seat.occupant.is_computer());
    let is_rated = outline.is_unaided && is_played_by_people;
    let result = |(seat, SeatOutline { occupant, name, kit, pace, .. }): (Seat, SeatOutline)| {
        let chief_species = board.species_by_health(seat).first().map(|&(species, _)| species);
        let (user, species) = (occupant.user(), if state.is_mustering() { None } else { chief_species });
        let roster = match kit {
            // It is still a secret.
            _ if state.is_mustering() => None,
            Some(kit) => roster::read_text(&kit).ok().map(|roster| roster.force.name).filter(|name| !name.is_empty()),
            None if !outline.leavers.is_empty() => None,
            None if board.rules.format_row().is_dealt => species.map(|species| format!("{species} squad")),
            None => species.map(|species| format!("{species} starter")),
        };
        ResultRow {
            table: row.id,
            user,
            name: user.map(|_| name),
            roster: user.and(roster),
            is_computer: occupant.is_computer(),
            score: match outcome {
                Outcome::Won(winner) if winner == seat => 2,
                Outcome::Won(_) => 0,
                Outcome::Drawn => 1,
            },
            is_rated,
            species: species.map(|species| species.to_string()),
            visits: pace.visits,
            seconds: pace.seconds,
        }
    };
    let mut results = board.seats().zip(outline.seats).map(result).collect_vec();
    // To walk out of a league game is to lose it, whoever plays on.
    let loss = |(user, name): (UserId, String)| ResultRow {
        table: row.id,
        user: Some(user),
        name: Some(name),
        ..ResultRow::default()
    };
    results.extend(outline.leavers.into_iter().map(loss));
    results.iter().any(|result| result.user.is_some()).then_some(results)
}

fn summed_up(user: UserId, games: &[&[ResultRow]], rating: Option<Rating>) -> PlayerRecord {
    let own =
        games.iter().filter_map(|&game| Some((game.iter().find(|seat| seat.user == Some(user))?, game))).collect_vec();
    let has_no_rival = |game: &[ResultRow]| game.iter().filter(|seat| !seat.is_computer).count() == 1;
    let (alone, with_people): (Vec<_>, Vec<_>) = own.iter().copied().partition(|(_, game)| has_no_rival(game));
    let by = |key: fn(&ResultRow) -> &Option<String>| {
        most_played(
            own.iter().filter_map(|(seat, _)| Some((key(seat).clone()?, seat.score))).into_group_map().into_iter(),
        )
    };
    let meetings = own.iter().flat_map(|&(seat, game)| {
        let others = game.iter().filter(|other| other.user.is_some_and(|other| other != user));
        others.map(|other| (other.user, (other.name.clone(), (seat.score.cmp(&other.score) as i8 + 1) as u8)))
    });
    let under_latest_name = |meetings: Vec<(Option<String>, u8)>| {
        let (names, scores): (Vec<_>, Vec<_>) = meetings.into_iter().unzip();
        (names.into_iter().flatten().next_back().unwrap_or_default(), scores)
    };
    let waits =
        with_people.iter().filter_map(|(seat, _)| seat.seconds.checked_div(seat.visits.into())).sorted().collect_vec();
    PlayerRecord {
        against_people: WinsAndLosses::of(with_people.iter().map(|(seat, _)| seat.score)),
        against_computer: WinsAndLosses::of(alone.iter().map(|(seat, _)| seat.score)),
        by_species: by(|seat| &seat.species),
        by_roster: by(|seat| &seat.roster),
        head_to_head: most_played(meetings.into_group_map().into_values().map(under_latest_name)),
        usual_wait: waits.get(waits.len() / 2).copied(),
        rating,
    }
}

impl Leagues {
    /// Reads the results of some tables that have closed, the newest first.
    pub fn record_results(&self) -> Result<()> {
        for table in self.store.read(|db| db.tables_to_record(TABLES_AT_ONCE))? {
            let Some(row) = self.store.read(|db| db.table(table))? else { continue };
            let results = results_at(&row).unwrap_or_default();
            // A name may have been taken out meanwhile. The table is then read again later.
            self.store.write_unsynced(|tx| {
                if tx.is_unchanged(&row)? { tx.record_results(table, &results) } else { Ok(()) }
            })?;
        }
        Ok(())
    }

    /// With `against`, only of the games that both played in.
    pub fn record(&self, actor: &Actor, user: UserId, against: Option<UserId>) -> Result<PlayerRecord> {
        self.record_results()?;
        let (seats, rated) = self.store.read(|db| -> Result<_> {
            let wants_rating: bool = db.setting(user, Shelf::Rating)?;
            Ok((db.results_with(user, actor.guild)?, wants_rating.then(|| db.rated_results(actor.guild)).transpose()?))
        })?;
        let is_wanted = |game: &&[ResultRow]| against.is_none() || game.iter().any(|seat| seat.user == against);
        let games = seats.chunk_by(|a, b| a.table == b.table).filter(is_wanted).collect_vec();
        Ok(summed_up(user, &games, rated.map(|rated| rating_of(user, &rated))))
    }

    pub fn want_rating(&self, user: UserId, wants: bool) -> Result<()> {
        Ok(self.store.write(|tx| tx.save_setting(user, Shelf::Rating, &wants))?)
    }
}
