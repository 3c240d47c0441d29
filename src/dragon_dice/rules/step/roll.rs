//! A roll in progress.

use serde::{Deserialize, Serialize};

use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{ByKind, Effect, Kind, SaiId, Species};
use crate::dragon_dice::roll::{Adjustment, Purpose, Throw, chains};
use crate::dragon_dice::rules::{Army, Board, PieceId, Pieces, Place};

/// It stays on the stack of rolls until the step that wanted it takes its totals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub army: Army,
    pub purpose: Purpose,
    pub source: Option<Source>,
    /// The other army in an attack.
    pub foe: Option<Army>,
    /// The units that roll, if not all that can.
    pub only: Option<Pieces>,
    /// The damage that it answers. Saves past this are worth nothing.
    pub threat: u16,
    pub throws: Vec<Throw>,
    /// Modifiers for this roll alone.
    pub extra: Vec<Adjustment>,
    pub bashed: u16,
    /// SAIs still to resolve.
    pub pending: Vec<Pending>,
    /// What its SAIs do to the roll that opposes it.
    pub hindrances: Vec<Adjustment>,
    pub delayed: Vec<Pending>,
    pub charmed: Pieces,
    pub totals: ByKind<u16>,
    /// Its totals are made, so they stand whatever becomes of its dice.
    pub counted: bool,
    /// In an attack, whether the army set out with Foul Stench, and how much of its missile may be Cursed Bullets.
    #[serde(rename = "stinks")]
    pub foul_stench: bool,
    pub cursed: u16,
}

impl Roll {
    pub fn new(army: Army, purpose: Purpose) -> Self {
        Self {
            army,
            purpose,
            source: None,
            foe: None,
            only: None,
            threat: 0,
            throws: Vec::new(),
            extra: Vec::new(),
            bashed: 0,
            pending: Vec::new(),
            hindrances: Vec::new(),
            delayed: Vec::new(),
            charmed: Pieces::new(),
            totals: ByKind::default(),
            counted: false,
            foul_stench: false,
            cursed: 0,
        }
    }

    /// From the reserve, only Amazons shoot.
    pub fn attack(board: &Board, army: Army, foe: Army, kind: Kind) -> Self {
        let purpose = Purpose::Attack { kind, counter: false, into_reserve: foe.place == Place::Reserve };
        let roll = Self::new(army, purpose).against(foe);
        if army.place == Place::Reserve { roll.of(board.kindred(army, Species::Amazons)) } else { roll }
    }

    /// Amazons who can shoot from the reserve cast nothing there.
    pub fn magic(board: &Board, army: Army) -> Self {
        let roll = Self::new(army, Purpose::Magic);
        if army.place == Place::Reserve && board.rules.switches().amazons_shoot_from_reserve {
            roll.of(board.units(army).filter(|&unit| !board.die(unit).is(Species::Amazons)))
        } else {
            roll
        }
    }

    pub fn counter_attack(army: Army, foe: Army, kind: Kind) -> Self {
        Self::new(army, Purpose::Attack { kind, counter: true, into_reserve: false }).against(foe)
    }

    /// Whether the other army is at the same terrain.
    pub fn is_close(&self) -> bool {
        self.foe.is_some_and(|foe| foe.place == self.army.place && foe.place != Place::Reserve)
    }

    pub fn by(self, source: impl Into<Source>) -> Self {
        Self { source: Some(source.into()), ..self }
    }

    pub fn against(self, foe: Army) -> Self {
        Self { foe: Some(foe), ..self }
    }

    pub fn of(self, units: impl IntoIterator<Item = PieceId>) -> Self {
        Self { only: Some(units.into_iter().collect()), ..self }
    }

    pub fn void(&mut self, pieces: &[PieceId]) {
        for throw in self.throws.iter_mut().filter(|throw| pieces.contains(&PieceId(throw.piece))) {
            throw.void = true;
        }
    }

    /// The last face of each unit whose results still count.
    pub fn standing(&self) -> impl Iterator<Item = &Throw> {
        chains(&self.throws).filter_map(<[Throw]>::last).filter(|throw| !throw.void && !throw.die.is_item())
    }
}

/// One effect of one face, waiting for its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pending {
    pub sai: SaiId,
    pub effect: Effect,
    pub x: u16,
    pub piece: PieceId,
}

impl Pending {
    pub fn is_copy_of(self, other: Self) -> bool {
        // Every sort of Cantrip adds to one sum of magic.
        self.effect == other.effect && (self.sai == other.sai || self.effect == Effect::Cantrip)
    }
}
