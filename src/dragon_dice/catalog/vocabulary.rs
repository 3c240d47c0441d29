//! The words in which `data/` says what an SAI, a spell or an ability does.
//!
//! Games in progress store these values, so their serialized names are a file format.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::{Element, Elements, Kind, Kinds, MinorFace, Species};

/// One fact about a roll. A roll has several.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
pub enum Tag {
    Any,
    Melee,
    Missile,
    Magic,
    Maneuver,
    Save,
    /// An army's answer to a dragon attack. It has none of the five tags above.
    Dragon,
    NonManeuver,
    MeleeAttack,
    MissileAttack,
    MagicAction,
    CounterAttack,
    MarchingManeuver,
    SaveAgainstMelee,
    SaveAgainstMissile,
    Individual,
    IndividualSave,
    FromReserve,
    IntoReserve,
    Dispelling,
    Dying,
}

pub type Tags = EnumSet<Tag>;

impl From<Kind> for Tag {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Melee => Self::Melee,
            Kind::Missile => Self::Missile,
            Kind::Magic => Self::Magic,
            Kind::Maneuver => Self::Maneuver,
            Kind::Save => Self::Save,
        }
    }
}

/// What an SAI does with its X. Add a variant only when no mix of these will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    /// X of each of these kinds.
    Results(Kinds),
    /// X in all, shared among these kinds.
    AnyOf(Kinds),
    /// The face is an ID worth X.
    Id,
    Reroll,
    NoAutomaticSaves,
    DoubleUnit(Kind),
    DoubleFeral,
    Charge,
    Surprise,
    /// The opposing roll loses X.
    Hinder(Kind),
    /// The modifier, X times over.
    Lasting {
        on: Reach,
        modifier: Modifier,
    },
    /// X damage to the defending army, with no save.
    Smite(Burial),
    /// X damage to an enemy army at the roller's terrain, with no save.
    Ambush,
    /// X damage to the attacking army, less its saves from spells.
    StrikeBack,
    BashUnit,
    BashDragon,
    /// X health of defenders meet this fate.
    Defenders(Fate),
    OneDefender(Fate),
    OneEnemyHere(Fate),
    Delayed(Delayed),
    /// Slays a dragon that shows Jaws, or gives X of this kind.
    SlayJaws(Kind),
    Master(Mastery),
    SummonDragon,
    ShiftDragon,
    /// The unit and X more health go to any terrain.
    Carry,
    Vanish,
    Wayfare,
    Cantrip,
    Attune,
    /// X health return from the DUA.
    Raise,
    /// The face's saves may be spent on promotion.
    Grow,
    Relic(Elements),
    Salvage,
    /// The face that a roll outside the ordinary ones is looking for.
    Succeeds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    OwnArmy,
    AnyOwnArmy,
    EnemyHere,
    EnemyAtAnyTerrain,
    /// Lasts until a maneuver turns the terrain, where the others last a round.
    ThisTerrain,
}

/// An attack's SAI that waits for the defenders' dice to land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delayed {
    Confuse,
    KillIds,
    KillOneId,
    Hypnotize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mastery {
    Tame,
    Slay,
    Control,
}

/// Whether those who die go on to the BUA.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Burial {
    #[default]
    Never,
    Always,
    UnlessSaved,
    OnId,
    OnlyDragonkin,
}

/// What a targeted unit must roll, and what becomes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fate {
    pub test: Test,
    #[serde(default = "UnitOutcome::dies")]
    pub fail: UnitOutcome,
    #[serde(default)]
    pub pass: UnitOutcome,
    #[serde(default)]
    pub then: Option<Sequel>,
}

impl Fate {
    pub const fn new(test: Test, fail: UnitOutcome) -> Self {
        Self { test, fail, pass: UnitOutcome::Spared, then: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    /// No roll: the unit fails.
    None,
    Save,
    Maneuver,
    Melee,
    Id,
    NotId,
    /// Fails if the damage, less its saves, reaches its health.
    Damage,
    Unsavable,
    Coil,
    Hug,
    /// A save test in which an ID kills.
    Scare,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UnitOutcome {
    #[default]
    Spared,
    Dies,
    DiesBuried,
    DiesBuriedUnlessSaved,
    DiesBuriedOnId,
    Buried,
    Flees,
    FleesUnlessSaved,
    Held,
    Stunned,
    Charmed,
}

impl UnitOutcome {
    const fn dies() -> Self {
        Self::Dies
    }

    /// How the dead are buried, if this is a death.
    pub fn death(self) -> Option<Burial> {
        match self {
            Self::Dies => Some(Burial::Never),
            Self::DiesBuried => Some(Burial::Always),
            Self::DiesBuriedUnlessSaved => Some(Burial::UnlessSaved),
            Self::DiesBuriedOnId => Some(Burial::OnId),
            _ => None,
        }
    }
}

/// What follows from the health that a fate took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sequel {
    Raise,
    Spread,
    Mutate,
}

/// A standing change to rolls or rules. Its numbers are multiplied by how often it is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Modifier {
    /// Once in a roll, to one of these kinds.
    Add {
        kinds: Kinds,
        amount: u16,
    },
    /// Once in a roll, from one of these kinds.
    Subtract {
        kinds: Kinds,
        amount: u16,
    },
    SubtractEach {
        kinds: Kinds,
        amount: u16,
    },
    Halve(Kinds),
    Double(Kinds),
    DoubleIds(Kinds),
    /// Doubles the magic IDs of units that have one of these elements.
    DoubleMagic(Elements),
    /// Doubles the unit that gains most.
    DoubleBest(Kinds),
    NoIds,
    CountsAs(Conversion),
    /// Fewer maneuvers, and ties fail.
    Ice(u16),
    /// Missile attacks into the terrain lose this much.
    Fog(u16),
    Thorns(u16),
    Mire,
    Soiled,
    OpenGrave,
    Regrowth,
    SecondChance,
    Hidden,
    /// Can neither roll nor leave its terrain.
    Held,
    Stunned,
    Hypnotized,
    Mired,
    /// The spell has already lowered this terrain in this turn.
    Lowered,
}

impl Modifier {
    /// What a minor terrain's face does to its army's rolls.
    pub fn of_minor(face: MinorFace) -> Option<Self> {
        match (face.doubles(), face.halves()) {
            (Some(kind), _) => Some(Self::DoubleIds(kind.into())),
            (None, Some(kind)) => Some(Self::Halve(kind.into())),
            (None, None) => None,
        }
    }

    /// Fire leaves nothing lasting.
    pub fn of_breath(element: Element) -> Option<Self> {
        match element {
            Element::Air => Some(Self::Halve(Kind::Melee.into())),
            Element::Earth => Some(Self::Halve(Kind::Maneuver.into())),
            Element::Water => Some(Self::Halve(Kind::Missile.into())),
            Element::Death => Some(Self::NoIds),
            _ => None,
        }
    }
}

/// Rolled results of one kind may count as another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conversion {
    pub from: Kind,
    pub to: Kinds,
    #[serde(default)]
    pub species: Option<Species>,
    #[serde(default)]
    pub on: Option<Tag>,
    #[serde(default)]
    pub unless: Option<Tag>,
}

impl Conversion {
    pub fn fits(self, tags: Tags) -> bool {
        self.on.is_none_or(|tag| tags.contains(tag)) && self.unless.is_none_or(|tag| !tags.contains(tag))
    }
}

/// What a spell may be aimed at. A number is health or units for each casting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    EnemyArmy,
    AnyArmy,
    ArmyWith(Species),
    Terrain,
    OpenTerrain,
    EnemyUnit,
    EnemyHealth(u16),
    EnemyHealthAtTerrain(u16),
    AnyHealthAtTerrain(u16),
    EnemyDead(u16),
    OwnDua,
    OwnDead,
    OwnUnitToArmy,
    OwnAmazons(u16),
    OwnDragonkin,
    PooledDragonkin,
    Eldarim,
    BuriedMinor,
    Dragon,
    WhiteDragon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpellEffect {
    Lasting(Modifier),
    Damage(u16),
    /// Each casting deals 1 damage, where the fate deals any.
    Trial(Fate),
    Flood(u16),
    Tide(u16),
    Move,
    Join,
    Promote,
    Summon,
    RecoverMinor,
}

impl Effect {
    pub fn is_only_results(self) -> bool {
        matches!(self, Self::Results(_) | Self::AnyOf(_) | Self::Id)
    }
}
