//! The editions and house rules, as switches that are read where each rule applies.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::format::{Format, FormatRow, STANDARD};
use super::source::Source;
use crate::game::{Refusal, text};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
    /// How many turns each player gets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_cap: Option<u16>,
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
        let is_cap_lifted = self.no_magic_limit || self.format_row().lifts_magic_cap;
        Switches { limits_magic_users: row.limits_magic_users && !is_cap_lifted, ..row }
    }

    pub fn format_row(self) -> FormatRow {
        self.format.map_or(STANDARD, Format::row)
    }

    /// In points of a force of this size.
    pub fn most_magic_users(self, size: u16) -> u16 {
        if !self.format_row().has_magic_users {
            0
        } else if self.switches().limits_magic_users {
            size / 2
        } else {
            u16::MAX
        }
    }

    pub fn require_size(self, size: u16) -> Result<(), Refusal> {
        let FormatRow { title, sizes, .. } = self.format_row();
        let (least, most) = (*sizes.start(), *sizes.end());
        if sizes.contains(&size) {
            Ok(())
        } else if least == most {
            Err(Refusal::new(format!("The {title} format is always {least} health. Leave the size out.")))
        } else {
            Err(Refusal::new(format!("That needs a size from {least} to {most}.")))
        }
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
        house_rules.iter().filter(|(chosen, _)| *chosen).try_for_each(|(_, name)| write!(out, ", {name}"))?;
        if let Some(format) = self.format {
            write!(out, ", {} format", format.row().title)?;
        }
        match self.turn_cap {
            Some(turns) => write!(out, ", {} each", text::plural(turns, "turn")),
            None => Ok(()),
        }
    }
}
