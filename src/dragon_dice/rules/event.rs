//! What happened, as facts. The words for them are in `view`.

use std::cmp::Reverse;

use super::{Army, Casting, Deed, DragonId, Lasting, MinorId, PieceId, Pieces, Place, Prey, Subject, TerrainId};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{ByKind, DragonFace, EighthFace, Kind, Mastery, MinorFace, Species};
use crate::dragon_dice::roll::{MagicPoints, Purpose, Situation, Sum, Throw};
use crate::game::{Outcome, Seat};

#[derive(Clone, Debug)]
pub enum Event {
    Ready(Seat),
    /// Each player's three armies.
    Revealed(Vec<(Army, Pieces)>),
    RollOffTied,
    FrontierChosen(Seat),
    OrderSet,
    Placed {
        from: Army,
        to: TerrainId,
    },
    TerrainRolled {
        terrain: TerrainId,
        face: u8,
    },
    TurnBegan {
        seat: Seat,
        turn: u32,
    },
    Marched {
        army: Army,
        deed: Deed,
        target: Option<Army>,
    },
    Contested {
        by: Vec<Seat>,
    },
    ManeuverFailed(Army),
    Turned {
        terrain: TerrainId,
        face: u8,
        source: Option<Source>,
    },
    Withstood {
        terrain: TerrainId,
        source: Source,
    },
    Captured(Army),
    CaptureLost(Army),
    /// Its holder's army is gone, so the terrain falls back to 7.
    Deserted(Army),
    CastleBecame(EighthFace),
    CounterAttack {
        army: Army,
        made: bool,
    },
    Rolled {
        army: Army,
        source: Option<Source>,
        throws: Vec<Throw>,
        situation: Box<Situation>,
    },
    /// A roll in which only the face matters.
    RolledForFace {
        source: Source,
        throw: Throw,
        is_shown: bool,
    },
    /// With a source, the old faces are void.
    Rerolled {
        source: Option<Source>,
        throws: Vec<Throw>,
        situation: Box<Situation>,
    },
    Total {
        army: Army,
        purpose: Purpose,
        kind: Kind,
        sum: Sum,
    },
    Totals {
        army: Army,
        purpose: Purpose,
        totals: ByKind<u16>,
    },
    /// A rule came into play, and the events around it tell how.
    Used(Source),
    /// A rule came into play, and nothing else will tell of it.
    Invoked(Source),
    Damage {
        army: Army,
        damage: u16,
        source: Source,
    },
    /// Damage that killed nothing earlier in the action joins more.
    AddsUp {
        subject: Subject,
        earlier: u16,
        total: u16,
    },
    NoCasualties {
        army: Army,
        damage: u16,
    },
    Targeted {
        units: Pieces,
        source: Source,
    },
    Spared {
        units: Pieces,
        source: Source,
    },
    Moved {
        pieces: Pieces,
        from: Place,
        to: Place,
        source: Source,
    },
    Swapped {
        leaving: PieceId,
        joining: PieceId,
        source: Source,
    },
    EffectBegan(Lasting),
    EffectEnded(Lasting),
    Magic(MagicPoints),
    Announced {
        seat: Seat,
        castings: Vec<Casting>,
    },
    Wasted(Source),
    Dispelled(Source),
    Royalty(Option<Species>),
    DragonsAttack(Army),
    DragonRolled {
        dragon: DragonId,
        prey: Prey,
        faces: Vec<DragonFace>,
        damage: u16,
    },
    DragonMoved {
        dragon: DragonId,
        to: Place,
        source: Source,
    },
    DragonHeld {
        dragon: DragonId,
        by: Option<(PieceId, Mastery)>,
    },
    MinorRolled {
        minor: MinorId,
        face: MinorFace,
    },
    MinorMoved {
        minor: MinorId,
        to: Place,
    },
    Conceded(Seat),
    Out(Seat),
    /// At each turn, under a cap on turns.
    InRound {
        round: u16,
        of: u16,
    },
    /// The game is stopped, and those who are still in stand so.
    Judged(Vec<(Seat, Footing)>),
    Over(Outcome),
}

/// How a player stands in a game that is stopped.
///
/// In the order in which they decide. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Footing {
    pub captures: usize,
    pub health: u16,
    pub buried: Reverse<u16>,
}
