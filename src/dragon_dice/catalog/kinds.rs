//! The small closed sets that every die is described with.

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

/// What a roll counts.
#[derive(Debug, Hash, PartialOrd, Ord, EnumSetType, Serialize, Deserialize, Display, EnumString)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    Melee,
    Missile,
    Magic,
    Maneuver,
    Save,
}

pub type Kinds = EnumSet<Kind>;

/// One value for each kind of result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ByKind<T>(pub [T; 5]);

impl<T> std::ops::Index<Kind> for ByKind<T> {
    type Output = T;
    fn index(&self, kind: Kind) -> &T {
        &self.0[kind as usize]
    }
}

impl<T> std::ops::IndexMut<Kind> for ByKind<T> {
    fn index_mut(&mut self, kind: Kind) -> &mut T {
        &mut self.0[kind as usize]
    }
}

#[derive(Debug, Hash, PartialOrd, Ord, EnumSetType, Serialize, Deserialize, Display, EnumString)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Element {
    Air,
    Death,
    Earth,
    Fire,
    Water,
    Ivory,
    Bronze,
    Silver,
    Gold,
}

pub type Elements = EnumSet<Element>;

pub const FIVE_ELEMENTS: Elements =
    enum_set!(Element::Air | Element::Death | Element::Earth | Element::Fire | Element::Water);

#[derive(Debug, Hash, PartialOrd, Ord, EnumSetType, Serialize, Deserialize, Display)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum Species {
    Amazons,
    CoralElves,
    Dwarves,
    Feral,
    Firewalkers,
    Frostwings,
    Goblins,
    LavaElves,
    Scalders,
    SwampStalkers,
    Treefolk,
    Undead,
    Eldarim,
    Dragonkin,
    Dracolem,
}

impl Species {
    /// What buttons know it by.
    pub fn key(self) -> &'static str {
        match self {
            Self::Amazons => "amazons",
            Self::CoralElves => "coral-elves",
            Self::Dwarves => "dwarves",
            Self::Feral => "feral",
            Self::Firewalkers => "firewalkers",
            Self::Frostwings => "frostwings",
            Self::Goblins => "goblins",
            Self::LavaElves => "lava-elves",
            Self::Scalders => "scalders",
            Self::SwampStalkers => "swamp-stalkers",
            Self::Treefolk => "treefolk",
            Self::Undead => "undead",
            Self::Eldarim => "eldarim",
            Self::Dragonkin => "dragonkin",
            Self::Dracolem => "dracolem",
        }
    }

    /// Empty where each die has an element of its own.
    pub fn elements(self) -> Elements {
        use Element::{Air, Death, Earth, Fire, Ivory, Water};
        match self {
            Self::Amazons => Ivory.into(),
            Self::CoralElves => Air | Water,
            Self::Dwarves => Fire | Earth,
            Self::Feral => Air | Earth,
            Self::Firewalkers => Air | Fire,
            Self::Frostwings => Death | Air,
            Self::Goblins => Death | Earth,
            Self::LavaElves => Death | Fire,
            Self::Scalders => Water | Fire,
            Self::SwampStalkers => Death | Water,
            Self::Treefolk => Water | Earth,
            Self::Undead => Death.into(),
            Self::Eldarim | Self::Dragonkin | Self::Dracolem => Elements::empty(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Size {
    Small,
    Medium,
    Large,
    Monster,
    Champion,
    Artifact,
    Medallion,
    Relic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum EighthFace {
    City,
    Temple,
    StandingStones,
    Tower,
    Castle,
    #[strum(to_string = "Dragon's Lair")]
    DragonsLair,
    Grove,
    Vortex,
}

impl EighthFace {
    /// The four that a home may have, and that a Castle may become.
    pub const BASIC: [Self; 4] = [Self::City, Self::Temple, Self::StandingStones, Self::Tower];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum MinorFace {
    #[strum(to_string = "ID")]
    Id,
    Magic,
    Melee,
    Missile,
    DoubleManeuvers,
    DoubleSaves,
    DustStorm,
    Flanked,
    Flood,
    Revolt,
}

impl MinorFace {
    pub fn action(self) -> Option<Kind> {
        match self {
            Self::Magic => Some(Kind::Magic),
            Self::Melee => Some(Kind::Melee),
            Self::Missile => Some(Kind::Missile),
            _ => None,
        }
    }

    pub fn doubles(self) -> Option<Kind> {
        match self {
            Self::DoubleManeuvers => Some(Kind::Maneuver),
            Self::DoubleSaves => Some(Kind::Save),
            _ => None,
        }
    }

    pub fn halves(self) -> Option<Kind> {
        match self {
            Self::DustStorm => Some(Kind::Missile),
            Self::Flanked => Some(Kind::Save),
            Self::Flood => Some(Kind::Maneuver),
            Self::Revolt => Some(Kind::Melee),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
pub enum Breed {
    #[strum(to_string = "elemental")]
    Elemental,
    #[strum(to_string = "hybrid")]
    Hybrid,
    #[strum(to_string = "ivory")]
    Ivory,
    #[strum(to_string = "ivory hybrid")]
    IvoryHybrid,
    #[strum(to_string = "white")]
    White,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum DragonFace {
    Jaws,
    Breath,
    Claws,
    Belly,
    Tail,
    Wing,
    Treasure,
}

/// What a dragon rolls against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Versus {
    Army,
    Dragon,
}

impl DragonFace {
    /// Breath deals its damage only to another dragon.
    pub fn damage(self, versus: Versus) -> u16 {
        match self {
            Self::Jaws => 12,
            Self::Claws => 6,
            Self::Wing => 5,
            Self::Breath if versus == Versus::Dragon => 5,
            Self::Tail => 3,
            Self::Breath | Self::Belly | Self::Treasure => 0,
        }
    }

    pub fn rolls_again(self, versus: Versus) -> bool {
        self == Self::Tail || (self == Self::Breath && versus == Versus::Dragon)
    }
}

/// The rows of `data/abilities.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum Ability {
    TerrainHarmony,
    JavelinCharge,
    KukriCharge,
    CoastalDodge,
    DefensiveVolley,
    MountainMastery,
    DwarvenMight,
    Feralization,
    Stampede,
    AirFlight,
    FlamingShields,
    WintersFortitude,
    MagicNegation,
    SwampMastery,
    FoulStench,
    VolcanicAdaptation,
    CursedBullets,
    ScorchingTouch,
    Intangibility,
    BornOfTheSwamp,
    Mutate,
    RapidGrowth,
    Replanting,
    SteppedDamage,
    BoneMagic,
    ResistFear,
    DragonkinHandlers,
    AutomaticSaves,
}
