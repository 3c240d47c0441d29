//! The formats of events, as rows. They follow old listings and a fans' league, so none is official.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Format {
    Standard,
    #[strum(to_string = "single-species", serialize = "singlespecy")]
    SingleSpecies,
    Battlefest,
    #[strum(to_string = "no-magic", serialize = "nomagic")]
    NoMagic,
    #[strum(to_string = "no-pool", serialize = "nopool")]
    NoPool,
    Squad,
}

/// All that the formats differ in.
#[derive(Clone, Debug)]
pub struct FormatRow {
    pub title: &'static str,
    pub gist: &'static str,
    /// Unless the host names another of `sizes`.
    pub size: u16,
    pub sizes: std::ops::RangeInclusive<u16>,
    pub is_one_species: bool,
    /// Of any one unit, by its health.
    pub most_copies: Option<[usize; 4]>,
    pub has_magic_users: bool,
    /// Otherwise the cap on magic users follows the rule set.
    pub lifts_magic_cap: bool,
    /// Dragonkin and minor terrains.
    pub has_pool: bool,
    pub is_dealt: bool,
}

/// Also the limits of a game with no format, bar its size.
pub const STANDARD: FormatRow = FormatRow {
    title: "standard",
    gist: "Any legal force.",
    size: 36,
    sizes: 12..=120,
    is_one_species: false,
    most_copies: None,
    has_magic_users: true,
    lifts_magic_cap: false,
    has_pool: true,
    is_dealt: false,
};

impl Format {
    pub fn row(self) -> FormatRow {
        match self {
            Self::Standard => STANDARD,
            Self::SingleSpecies => FormatRow {
                title: "single species",
                gist: "One species, with at most 4 of any small die, 3 of a medium, 2 of a large and 1 of a monster.",
                // A species has few more dice than that, within these caps.
                sizes: 12..=60,
                is_one_species: true,
                most_copies: Some([4, 3, 2, 1]),
                ..STANDARD
            },
            Self::Battlefest => FormatRow {
                title: "Battlefest",
                gist: "A large force, with no cap on magic users.",
                size: 60,
                lifts_magic_cap: true,
                ..STANDARD
            },
            Self::NoMagic => FormatRow {
                title: "no magic",
                gist: "No die may have a Magic or Cantrip face.",
                has_magic_users: false,
                ..STANDARD
            },
            Self::NoPool => {
                FormatRow { title: "no pool", gist: "No Dragonkin and no minor terrains.", has_pool: false, ..STANDARD }
            }
            Self::Squad => FormatRow {
                title: "squad",
                gist: "Each player is dealt 45 health of one species, and picks 36 of it for each game.",
                sizes: 36..=36,
                has_pool: false,
                is_dealt: true,
                ..STANDARD
            },
        }
    }
}
