//! What a player can be asked, and can answer. Topics and answers are stored, so these are a file format.

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::{Army, DragonId, MinorId, PieceId, Place, Role, TerrainId};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{ByKind, EighthFace, Element, Kind, SaiId, Species, SpellId};
use crate::dragon_dice::roll::Use;
use crate::game::{Prompt, Seat};

pub type Ask = Prompt<Topic, Choice>;

impl Ask {
    pub fn is_answered_by(&self, picks: &[usize], choice: Choice) -> bool {
        picks.iter().any(|&pick| self.offers.get(pick).is_some_and(|offer| offer.choice == choice))
    }
    /// A list of spells that can take no more still waits for its player to cast it.
    pub fn only_confirms(&self) -> bool {
        self.topic.about == About::Spell && self.offers.len() == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Topic {
    pub about: About,
    /// The rule that asks.
    pub source: Option<Source>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum About {
    Force,
    Armies,
    Transfer(Role),
    Opening,
    Frontier,
    Placement(Role),
    March {
        second: bool,
    },
    Action(Army),
    Target(Army, Kind),
    Contest(Army),
    Direction(TerrainId),
    Castle,
    Minor,
    MinorAction,
    CounterAttack {
        army: Army,
        foe: Army,
    },
    Casualties {
        army: Army,
        damage: u16,
    },
    Reserves,
    Movers {
        from: Place,
        to: Place,
    },
    Destination,
    #[serde(rename = "luggage")]
    #[strum(serialize = "luggage")]
    ItemsAlong(Place),
    ShedItem,
    /// Units to suffer an effect. `own` if their owner picks.
    Victims {
        own: bool,
    },
    /// Own units to take part in a roll.
    Rollers,
    /// Own units to sit out a roll.
    Benched,
    Reroll,
    Use(PieceId),
    NextSai,
    /// The unit whose results are doubled.
    Doubled,
    Totals,
    EnemyArmy,
    OwnArmy,
    Colour,
    Attuned,
    Growth(Army),
    Raise(Army),
    StandIn(PieceId),
    Restore,
    Negate,
    Spell,
    SpellTarget,
    Times(SpellId),
    Dispel,
    DragonsFirst,
    Prey(DragonId),
    /// A dragon to slay, tame or strike.
    Dragon,
    Summon,
}

impl About {
    pub fn by(self, source: impl Into<Source>) -> Topic {
        Topic { about: self, source: Some(source.into()) }
    }
}

impl From<About> for Topic {
    fn from(about: About) -> Self {
        Self { about, source: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// No, none, or done.
    Pass,
    Yes,
    EndTurn,
    Starter(Species),
    Role(Role),
    Suggested,
    Proposal(Seat),
    Do(Place, Deed),
    Face(u8),
    Power(EighthFace),
    Reinforce(TerrainId),
    Retreat(TerrainId),
    Fly(TerrainId),
    Ride(DragonId),
    Place(Place),
    Army(Army),
    Piece(PieceId),
    /// The first leaves the army, and the second joins it.
    Swap(PieceId, PieceId),
    Dragon(DragonId),
    Minor(MinorId),
    Kind(Kind),
    Element(Element),
    Spell(SpellId),
    Number(u16),
    Use(Use),
    Sai {
        sai: SaiId,
        together: bool,
    },
    /// One copy, where copies differ in their X and it is not the first.
    OneSai {
        sai: SaiId,
        x: u16,
    },
    Totals(ByKind<u16>),
}

/// Something that an army does in its march.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    /// Under Mire, an army rolls before it chooses among the others.
    March,
    Maneuver,
    Act(Kind),
    BringMinor,
    RerollMinor,
    BuryMinor,
    /// Javelin Charge or Kukri Charge.
    Charge(Kind),
}

macro_rules! unpack {
    ($($name:ident: $variant:ident($inner:ty)),*) => {
        impl Choice {$(
            pub fn $name(self) -> Option<$inner> {
                match self {
                    Self::$variant(inner) => Some(inner),
                    _ => None,
                }
            }
        )*}
    };
}

unpack!(piece: Piece(PieceId), army: Army(Army), place: Place(Place), dragon: Dragon(DragonId), minor: Minor(MinorId), number: Number(u16));
