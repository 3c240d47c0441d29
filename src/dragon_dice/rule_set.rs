//! The editions and house rules, as switches that are read where each rule applies.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::catalog::{Ability, DragonFace, EighthFace, Element, MinorFace, SaiId, SpellId};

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
    fn is_classic(self) -> bool {
        self.edition == Edition::Classic
    }

    pub fn has(self, rule: impl Into<Source>) -> bool {
        self.struck_out != Some(rule.into())
    }

    pub fn limits_magic_users(self) -> bool {
        self.is_classic() && !self.no_magic_limit
    }

    pub fn abilities_open_the_turn(self) -> bool {
        self.is_classic()
    }

    /// Otherwise the holder doubles its saves and maneuvers.
    pub fn holder_doubles_ids(self) -> bool {
        !self.is_classic()
    }

    pub fn terrain_doubles_magic(self) -> bool {
        self.is_classic()
    }

    pub fn reserve_casts_only_on_its_own(self) -> bool {
        self.is_classic()
    }

    /// Otherwise they cast ivory magic there.
    pub fn amazons_shoot_from_reserve(self) -> bool {
        self.is_classic()
    }

    pub fn only_plain_icons_reach_a_reserve(self) -> bool {
        self.is_classic()
    }

    pub fn grove_returns_more_than_units(self) -> bool {
        !self.is_classic()
    }

    pub fn vortex_spares_resolved_sais(self) -> bool {
        self.is_classic()
    }

    pub fn champions_roll_before_dragons(self) -> bool {
        self.is_classic()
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

/// The rule that caused something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Sai(SaiId),
    Spell(SpellId),
    Ability(Ability),
    Breath(Element),
    Dragon(DragonFace),
    EighthFace(EighthFace),
    MinorFace(MinorFace),
    Melee,
    Missile,
    Capture,
    TerrainColours,
    DragonAttack,
    SlainDragon,
    Royalty,
    Reinforce,
    Retreat,
    NoCarrier,
    LeftAlone,
    Concession,
}

macro_rules! source_from {
    ($($variant:ident($rule:ty)),*) => {$(
        impl From<$rule> for Source {
            fn from(rule: $rule) -> Self {
                Self::$variant(rule)
            }
        }
    )*};
}

source_from!(Sai(SaiId), Spell(SpellId), Ability(Ability), EighthFace(EighthFace), MinorFace(MinorFace));

impl Source {
    /// The rule in full, where it has a text of its own.
    pub fn text(self) -> Option<&'static str> {
        match self {
            Self::Sai(sai) => Some(&sai.row().text),
            Self::Spell(spell) => Some(&spell.row().text),
            Self::Ability(ability) => Some(&ability.row().text),
            _ => None,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Sai(sai) => &sai.name,
            Self::Spell(spell) => &spell.name,
            Self::Ability(ability) => &ability.row().name,
            Self::Breath(element) => return write!(out, "{element:?} breath"),
            Self::Dragon(face) => return write!(out, "Dragon {}", face.to_string().to_lowercase()),
            Self::EighthFace(face) => return face.fmt(out),
            Self::MinorFace(face) => return face.fmt(out),
            Self::Melee => "Melee",
            Self::Missile => "Missile",
            Self::Capture => "Eighth face",
            Self::TerrainColours => "Terrain colours",
            Self::DragonAttack => "Dragon attack",
            Self::SlainDragon => "Slain dragon",
            Self::Royalty => "Royalty die",
            Self::Reinforce => "Reinforce",
            Self::Retreat => "Retreat",
            Self::NoCarrier => "No carrier",
            Self::LeftAlone => "Dragonkin left alone",
            Self::Concession => "Concession",
        };
        out.write_str(name)
    }
}
