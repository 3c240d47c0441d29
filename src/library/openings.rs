//! Planning a new table, and taking a seat, with what the player has kept.

use serde_json::json;

use super::{Library, Result, refuse};
use crate::dragon_dice::learn::{PRACTICE_SIZE, practice_forces};
use crate::dragon_dice::roster::{self, SIZES, USUAL_SIZE};
use crate::dragon_dice::{self, DragonDice, Edition, Format, RuleSet};
use crate::dungeon_dice::set::Set;
use crate::dungeon_dice::{self, DungeonDice};
use crate::flagon_dice::book::Book;
use crate::flagon_dice::{self, FlagonDice};
use crate::game::{Level, Rules, Seat, text};
use crate::store::{Shelf, UserId};
use crate::table::{Accepted, Actor, Address, Occupant, Opening, Options, Request};

const NOT_DEALT_YET: &str = "In the squad format your dice are dealt when the table is full. Leave the roster out.";

/// Who is to play beside the host.
#[derive(Clone, Copy, Debug, Default)]
pub struct Guests {
    /// And whether that user is a bot.
    pub opponent: Option<(UserId, bool)>,
    /// And how many seats it takes.
    pub computer: Option<(Level, usize)>,
}

/// What a host has asked for. Whatever is None gets the usual value.
#[derive(Default)]
pub struct DragonSetup {
    pub size: Option<i32>,
    /// A size for each seat, as typed.
    pub sizes: Option<String>,
    pub players: Option<usize>,
    pub guests: Guests,
    pub roster: Option<String>,
    pub edition: Option<Edition>,
    pub format: Option<Format>,
    /// For each player.
    pub turns: Option<u16>,
    pub plain_terrain: bool,
    pub no_magic_limit: bool,
    pub royalty: bool,
    pub options: Options,
}

impl Guests {
    fn count(self) -> usize {
        usize::from(self.opponent.is_some()) + self.computer.map_or(0, |(_, seats)| seats)
    }

    /// The host's seat first, then one kept for an opponent, and the computer's last.
    fn seats(self, host: UserId, players: usize) -> Result<Vec<Occupant>> {
        let Some(free) = players.checked_sub(1 + self.count()) else {
            return refuse(format!(
                "That is more than {players} players. Raise the number of players, or leave one out."
            ));
        };
        let mut seats = vec![Occupant::Nobody];
        if let Some((opponent, is_bot)) = self.opponent {
            if is_bot || opponent == host {
                return refuse("The opponent must be another person. To play the computer, use the computer option.");
            }
            seats.push(Occupant::KeptFor(opponent));
        }
        seats.extend(vec![Occupant::Nobody; free]);
        if let Some((level, count)) = self.computer {
            seats.extend(vec![Occupant::Computer(level); count]);
        }
        Ok(seats)
    }
}

impl Library {
    fn size_of_roster(&self, user: UserId, name: &str) -> Option<i32> {
        let points = roster::read_text(&self.force_text(user, name, USUAL_SIZE, None).ok()?).ok()?.force.points();
        SIZES.contains(&points).then_some(points.into())
    }

    fn sizes(&self, user: UserId, setup: &DragonSetup) -> Result<Vec<u16>> {
        let typed: Option<Vec<i32>> = setup.sizes.as_deref().map(|list| {
            text::words(list).iter().filter(|word| *word != "v").map(|word| word.parse().unwrap_or(0)).collect()
        });
        let players = setup.players.or(typed.as_ref().map(Vec::len)).unwrap_or(1 + setup.guests.count()).clamp(2, 6);
        let of_format = setup.format.map(|format| format.row().size.into());
        let usual = setup.size.or(of_format).or_else(|| self.size_of_roster(user, setup.roster.as_ref()?));
        let asked = typed.unwrap_or_else(|| vec![usual.unwrap_or(USUAL_SIZE.into()); players]);
        let sizes: Vec<u16> = asked.iter().map(|&size| size.try_into().unwrap_or(0)).collect();
        if sizes.len() != players || !sizes.iter().all(|size| SIZES.contains(size)) {
            let (least, most) = SIZES.into_inner();
            return refuse(format!("Each of the {players} players needs a size from {least} to {most}."));
        }
        Ok(sizes)
    }

    /// The one that is named, or else the server's.
    pub fn edition_of_server(&self, actor: &Actor, named: Option<Edition>) -> Result<Edition> {
        match named {
            Some(edition) => Ok(edition),
            None => Ok(self.store.read(|db| db.setting(actor.guild, Shelf::ServerRules))?),
        }
    }

    pub fn plan_dragon_dice(&self, actor: &Actor, setup: &DragonSetup) -> Result<Opening> {
        let edition = self.edition_of_server(actor, setup.edition)?;
        if setup.royalty && edition != Edition::Classic {
            return refuse("The Royalty die is a house rule for classic only.");
        }
        let &DragonSetup { plain_terrain, no_magic_limit, royalty, format, turns, options, .. } = setup;
        let rules = RuleSet { plain_terrain, no_magic_limit, royalty, format, turn_cap: turns, ..edition.into() };
        let sizes = self.sizes(actor.user, setup)?;
        sizes.iter().try_for_each(|&size| rules.require_size(size))?;
        if rules.format_row().is_dealt && setup.roster.is_some() {
            return refuse(NOT_DEALT_YET);
        }
        let kit = setup.roster.as_ref().map(|name| self.force_text(actor.user, name, sizes[0], format)).transpose()?;
        let seats = setup.guests.seats(actor.user, sizes.len())?;
        let settings = json!(dragon_dice::Settings { rules, sizes, squads: Vec::new() });
        if let Some(kit) = &kit {
            DragonDice.check_kit(&settings, Seat(0), kit)?;
        }
        Ok(Opening { rules: &DragonDice, settings, options, seats, kit, computers_kit: None })
    }

    /// The small game that follows the course, in the course's rule set.
    pub fn plan_practice(&self, actor: &Actor) -> Result<Opening> {
        let setup = DragonSetup {
            size: Some(PRACTICE_SIZE.into()),
            guests: Guests { opponent: None, computer: Some((Level::Easy, 1)) },
            edition: Some(self.edition(actor, None)?),
            ..DragonSetup::default()
        };
        let [kit, computers_kit] = practice_forces().map(|roster| Some(roster.to_owned()));
        Ok(Opening { kit, computers_kit, ..self.plan_dragon_dice(actor, &setup)? })
    }

    pub fn plan_dungeon_dice(
        &self,
        actor: &Actor,
        guests: Guests,
        obstacles: bool,
        set_file: Option<&[u8]>,
        pool: Option<&str>,
    ) -> Result<Opening> {
        let set = set_file.map(|bytes| Set::read(&text::decode(bytes))).transpose()?;
        let settings = dungeon_dice::DuelSettings { obstacles, set };
        let kit = pool.map(|name| self.pool_list(actor.user, settings.set(), name)).transpose()?;
        let seats = guests.seats(actor.user, 2)?;
        Ok(Opening {
            rules: &DungeonDice,
            settings: json!(settings),
            options: Options::default(),
            seats,
            kit,
            computers_kit: None,
        })
    }

    pub fn plan_flagon_dice(book_file: Option<&[u8]>) -> Result<Opening> {
        let book = book_file.map(|bytes| Book::standard().with(&text::decode(bytes))).transpose()?;
        let settings = json!(flagon_dice::AdventureSettings { has_game_master: true, book });
        Ok(Opening {
            rules: &FlagonDice,
            settings,
            options: Options::default(),
            seats: vec![Occupant::Nobody],
            kit: None,
            computers_kit: None,
        })
    }

    /// With no roster, it takes a seat at any game.
    pub fn join_with_roster(&self, actor: &Actor, roster: Option<&str>) -> Result<Accepted> {
        let kit = match (roster, self.tables.look(Address::Here, actor.channel)?) {
            (Some(name), Some(table)) if table.plays(&DragonDice) => {
                let settings = dragon_dice::Settings::of(table.settings())?;
                if settings.rules.format_row().is_dealt && table.game().is_none() {
                    return refuse(NOT_DEALT_YET);
                }
                let size = settings.size(table.seat_to_be(actor.user)?);
                Some(self.force_text(actor.user, name, size, settings.rules.format)?)
            }
            (Some(_), Some(_)) => return refuse("This table is not playing Dragon Dice."),
            _ => None,
        };
        Ok(self.tables.submit(Address::Here, actor, &Request::Join { kit })?)
    }

    pub fn join_with_pool(&self, actor: &Actor, pool: Option<&str>) -> Result<Accepted> {
        let settings = self.dungeon_settings(actor.channel)?;
        let kit = pool.map(|name| self.pool_list(actor.user, settings.set(), name)).transpose()?;
        Ok(self.tables.submit(Address::Playing(&DungeonDice), actor, &Request::Join { kit })?)
    }
}
