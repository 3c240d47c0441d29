//! The editions and house rules, as switches that are read where each rule applies.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::source::Source;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Edition {
    #[default]
    Classic,
    V4,
}

impl Edition {
    pub fn other(self) -> Self {
        match self {
            Self::Classic => Self::V4,
            Self::V4 => Self::Classic,
        }
    }
}

/// All that the editions differ in.
#[derive(Clone, Copy, Debug)]
pub struct Switches {
    /// At most half of a force may be magic users.
    pub limits_magic_users: bool,
    /// Otherwise they come after the dragon attack.
    pub abilities_open_the_turn: bool,
    /// Otherwise the holder doubles its saves and maneuvers.
    pub holder_doubles_ids: bool,
    pub terrain_doubles_magic: bool,
    pub reserve_casts_only_on_its_own: bool,
    /// Otherwise they cast ivory magic there.
    pub amazons_shoot_from_reserve: bool,
    pub only_plain_icons_reach_a_reserve: bool,
    pub grove_returns_more_than_units: bool,
    pub vortex_spares_resolved_sais: bool,
    pub champions_roll_before_dragons: bool,
}

const CLASSIC: Switches = Switches {
    limits_magic_users: true,
    abilities_open_the_turn: true,
    holder_doubles_ids: false,
    terrain_doubles_magic: true,
    reserve_casts_only_on_its_own: true,
    amazons_shoot_from_reserve: true,
    only_plain_icons_reach_a_reserve: true,
    grove_returns_more_than_units: false,
    vortex_spares_resolved_sais: true,
    champions_roll_before_dragons: true,
};

const V4: Switches = Switches {
    limits_magic_users: false,
    abilities_open_the_turn: false,
    holder_doubles_ids: true,
    terrain_doubles_magic: false,
    reserve_casts_only_on_its_own: false,
    amazons_shoot_from_reserve: false,
    only_plain_icons_reach_a_reserve: false,
    grove_returns_more_than_units: true,
    vortex_spares_resolved_sais: false,
    champions_roll_before_dragons: false,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RuleSet {
    pub edition: Edition,
    pub plain_terrain: bool,
    pub no_magic_limit: bool,
    pub royalty: bool,
    /// A scenario proves that it shows a rule by failing when that rule is struck out.
    #[serde(skip)]
    pub struck_out: Option<Source>,
}

impl From<Edition> for RuleSet {
    fn from(edition: Edition) -> Self {
        Self { edition, ..Self::default() }
    }
}

impl RuleSet {
    /// Its edition's row, with the house rules applied.
    pub fn switches(self) -> Switches {
        let row = match self.edition {
            Edition::Classic => CLASSIC,
            Edition::V4 => V4,
        };
        Switches { limits_magic_users: row.limits_magic_users && !self.no_magic_limit, ..row }
    }

    pub fn has(self, rule: impl Into<Source>) -> bool {
        self.struck_out != Some(rule.into())
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} rules", self.edition)?;
        let house_rules = [
            (self.plain_terrain, "plain terrain"),
            (self.no_magic_limit, "no magic limit"),
            (self.royalty, "Royalty die"),
        ];
        house_rules.iter().filter(|(chosen, _)| *chosen).try_for_each(|(_, name)| write!(out, ", {name}"))
    }
}
