//! What is left to do, as data, so that a game can wait for days in the middle of a roll.
//!
//! Steps are stored: their names and fields are a file format. Change them only with an upgrade.

mod casting;
mod death;
mod dragon_attack;
mod growth;
mod roll;
mod trial;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

pub(super) use casting::wounds;
pub use casting::{Casting, SpellList};
pub use death::Death;
pub(super) use dragon_attack::DRAGON_HEALTH;
pub use dragon_attack::{DragonAttack, DragonRoll, Prey};
pub use growth::Growth;
pub use roll::{Pending, Roll};
pub use trial::Trial;

use super::{Army, Deed, DragonId, PieceId, Pieces, Place, Role, TerrainId};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Ability, Kind, SpellId};

use crate::game::Seat;

/// How far a player is with their secret armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mustering {
    Choosing,
    Reviewing,
    Filling(Role),
    Ready,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Step {
    Muster(Vec<Mustering>),
    Opening,
    Deploy(Seat),
    RollTerrains,

    BeginTurn,
    Ability(Ability),
    EighthFace(TerrainId),
    Royalty,
    /// Holds the terrains already dealt with.
    Dragons(Vec<Place>),
    /// Holds the army that made the first march.
    March(Option<Place>),
    Reserves {
        retreating: bool,
        flown: Pieces,
        /// This phase's reinforcements. They may retreat, but the computer would look a fool if it did that.
        #[serde(default, skip_serializing_if = "Pieces::is_empty")]
        arrived: Pieces,
    },
    EndTurn,
    /// The end of an action: empty armies lose their effects, and players with no units are out.
    Tidy,

    Mired(Army),
    /// Mire has been rolled for, and the army has yet to choose what it does.
    ChooseDeed(Army),
    Deed {
        army: Army,
        deed: Deed,
        target: Option<Army>,
    },
    Action {
        army: Army,
        may_maneuver: bool,
    },
    FaceMinor(Army),
    JudgeManeuver {
        army: Army,
        rivals: u8,
    },
    TurnTerrain(Army),

    Throw(Box<Roll>),
    Delayed,
    Rerolls,
    SecondChance {
        source: Source,
        points: u16,
    },
    GatherSais,
    NextSai,
    /// Copies of one SAI act as one.
    Resolve(Vec<Pending>),
    Total,

    Defend,
    /// The top roll is an army's answer to this much damage.
    Wound {
        damage: u16,
        source: Source,
    },
    Exchange,
    /// Foul Stench keeps `stench` of the units out of the counter-attack.
    #[serde(rename = "riposte")]
    #[strum(serialize = "riposte")]
    CounterAttack {
        army: Army,
        foe: Army,
        kind: Kind,
        stench: u16,
    },
    Charmed,
    Casualties {
        army: Army,
        damage: u16,
        death: Death,
    },
    Kill {
        units: Pieces,
        death: Death,
    },
    Bury {
        units: Pieces,
        death: Death,
    },
    Trial(Box<Trial>),
    Verdict(Box<Trial>),
    Sequel {
        death: Death,
        army: Army,
        health: u16,
    },

    Grow {
        armies: Vec<Army>,
        growth: Growth,
    },
    /// Each of these armies grows in turn.
    GrowEach {
        armies: Vec<Army>,
        growth: Growth,
    },
    Raise {
        army: Army,
        health: u16,
        source: Source,
    },
    Move {
        units: Pieces,
        to: Place,
        source: Source,
    },
    ShedItems(Army),

    Negate(Army),
    Negated(Army),
    #[serde(rename = "conjure")]
    #[strum(serialize = "conjure")]
    CountMagic,
    Announce(Box<SpellList>),
    Dispel {
        army: Army,
        castings: Vec<Casting>,
    },
    Cast {
        army: Army,
        casting: Box<Casting>,
    },
    /// The top `rolls` rolls may keep a flood from lowering the terrain.
    Flood {
        terrain: TerrainId,
        spell: SpellId,
        needed: u16,
        rolls: u8,
    },

    Champion(PieceId),
    Master {
        champion: PieceId,
        source: Source,
    },
    AimDragons(Army),
    /// The dragons whose breath is still to come.
    Breaths(Vec<DragonId>),
    Breathe(DragonId),
    FaceDragons,
    DragonBlows,
    DragonsLeave,
}
