//! The changes that a player makes to a kept force, as chores for the rules to do.

use itertools::Itertools;

use super::kept::{ENEMY, KeptForce, OWN};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Aim, DieId, DragonDieId, Effect, Modifier, Reach, TerrainDieId};
use crate::dragon_dice::roll::Adjustment;
use crate::dragon_dice::rules::{
    Army, Board, Chore, Dragon, DragonId, Lasting, PieceId, Pieces, Place, Subject, TerrainId, Until,
};
use crate::game::Refusal;

/// The largest total that a prompt can ask for.
const MOST_DAMAGE: u16 = 255;

/// Each is made to the army, or the terrain, that the card is open at.
#[derive(Clone, Debug, PartialEq)]
pub enum ForceChange {
    Damage(u16),
    /// One of the dice that must make up this much health.
    Lose {
        die: DieId,
        of_health: u16,
    },
    Promote {
        from: DieId,
        to: DieId,
    },
    /// The dead and the pooled join the army, and the buried are dug up.
    Recruit(Vec<PieceId>),
    Revive(DieId),
    Bury(Vec<PieceId>),
    /// To the DUA, they are killed.
    Move(Vec<PieceId>, Place),
    NameTerrain(TerrainDieId),
    /// At 8, the enemy holds it.
    Turn(u8),
    /// Or lose the capture.
    Capture,
    /// A button of format 1 both captured and let go.
    ToggleCapture,
    /// One that is on the board, from where it is.
    Summon(DragonDieId, Place),
    SummonEnemys(DragonDieId),
    Dismiss(DragonDieId),
    Cast(Source),
    End(Source),
    /// It was the other side that cast it.
    SwapCaster(Source),
    BeginTurn,
    BeginEnemysTurn,
}

/// An effect on the army at `place`, or on its terrain, from whichever side would most likely want it there.
pub(super) fn lasting(Adjustment { source, modifier, times }: Adjustment, place: Place) -> Lasting {
    let (aim, reach) = match source {
        Source::Spell(spell) => (spell.target, None),
        Source::Sai(sai) => (
            None,
            sai.effects().find_map(|effect| if let Effect::Lasting { on, .. } = effect { Some(on) } else { None }),
        ),
        _ => (None, None),
    };
    let own = Subject::Army(KeptForce::army(place));
    let terrain = place.terrain().map_or(own, Subject::Terrain);
    let (on, until) = match (aim, reach) {
        (Some(Aim::Terrain | Aim::OpenTerrain), _) => (terrain, Until::TurnOf(OWN)),
        (_, Some(Reach::ThisTerrain)) => (terrain, Until::TerrainTurns),
        (Some(Aim::OwnDua), _) => (Subject::Army(KeptForce::army(Place::Dead)), Until::TurnOf(OWN)),
        (Some(Aim::EnemyArmy), _) | (_, Some(Reach::EnemyHere | Reach::EnemyAtAnyTerrain)) => {
            (own, Until::TurnOf(ENEMY))
        }
        _ => (own, Until::TurnOf(OWN)),
    };
    Lasting { times, ..Lasting::new(source, modifier, on, until) }
}

/// All that leaves an effect in force, as it would be put on the army at `place`.
pub fn castable_by_hand(place: Place) -> Vec<Lasting> {
    let effects = Source::showable().into_iter().filter_map(Adjustment::left_by);
    let is_for_armies =
        |&effect: &Adjustment| !matches!(lasting(effect, Place::At(TerrainId::FRONTIER)).on, Subject::Terrain(_));
    let effects = effects.filter(|effect| place != Place::Reserve || is_for_armies(effect));
    effects.map(|effect| lasting(effect, place)).sorted_by_key(|effect| effect.source.to_string()).collect()
}

impl Board {
    /// The effects on an army, its units, its terrain and its player's dead.
    pub fn effects_around(&self, army: Army) -> impl Iterator<Item = &Lasting> {
        self.effects.iter().filter(move |effect| match effect.on {
            _ if effect.modifier == Modifier::Lowered => false,
            Subject::Army(other) => other == army || other == army.beside(Place::Dead),
            Subject::Terrain(terrain) => army.place == Place::At(terrain),
            Subject::Unit(unit) => self.army_of(unit) == army,
        })
    }
}

fn has_gone() -> Refusal {
    Refusal::new("That is no longer there. Go back to the card, and try again.")
}

/// The army that a change is made to.
struct InHand<'a> {
    board: &'a mut Board,
    army: Army,
}

impl InHand<'_> {
    fn one(&self, die: DieId, place: Place) -> Result<PieceId, Refusal> {
        self.board.members(self.army.beside(place)).find(|&piece| self.board[piece].die == die).ok_or_else(has_gone)
    }

    /// They must all be the player's own, in one of these places.
    fn within(&self, pieces: &[PieceId], places: &[Place]) -> Result<Pieces, Refusal> {
        let is_there = |piece: &PieceId| {
            let found = self.board.pieces.get(usize::from(piece.0));
            found.is_some_and(|found| found.owner == OWN && places.contains(&found.place))
        };
        if pieces.iter().all(is_there) { Ok(pieces.iter().copied().unique().collect()) } else { Err(has_gone()) }
    }

    fn terrain(&self) -> Result<TerrainId, Refusal> {
        self.army.place.terrain().ok_or_else(|| Refusal::new("The reserve is at no terrain."))
    }

    fn dragon(&self, die: DragonDieId, place: Place) -> Result<DragonId, Refusal> {
        self.board.dragons_at(place).find(|&dragon| self.board[dragon].die == die).ok_or_else(has_gone)
    }

    fn effects_of(&self, source: Source) -> Vec<Lasting> {
        self.board.effects_around(self.army).filter(|effect| effect.source == source).copied().collect()
    }

    fn damage(&self, damage: u16) -> Result<Chore, Refusal> {
        if damage > MOST_DAMAGE {
            return Err(Refusal::new(format!("An army may take at most {MOST_DAMAGE} damage at once.")));
        }
        Ok(Chore::Damage(self.army, damage))
    }

    fn recruit(&self, pieces: &[PieceId]) -> Result<Vec<Chore>, Refusal> {
        let chore = |piece: PieceId| match self.board[piece].place {
            Place::Buried => Chore::Unbury(piece, self.army),
            _ => Chore::Recruit(piece, self.army.place),
        };
        Ok(self.within(pieces, &[Place::Dead, Place::Pool, Place::Buried])?.into_iter().map(chore).collect())
    }

    fn bury(&self, pieces: &[PieceId]) -> Result<Vec<Chore>, Refusal> {
        let pieces = self.within(pieces, &[Place::Dead, self.army.place])?;
        let (dead, living): (Pieces, Pieces) =
            pieces.into_iter().partition(|&piece| self.board[piece].place == Place::Dead);
        Ok(vec![Chore::Bury(dead), Chore::KillAndBury(living)])
    }

    fn capture(&self) -> Result<Chore, Refusal> {
        let terrain = self.terrain()?;
        if self.board.exists(self.army) {
            Ok(Chore::Turn { terrain, face: 8, captor: Some(OWN) })
        } else {
            Err(Refusal::new("You have no army there to hold it. Move some dice there first."))
        }
    }

    fn swap_caster(&self, source: Source) -> Vec<Chore> {
        let swapped = |effect: Lasting| {
            let caster = if effect.until == Until::TurnOf(OWN) { ENEMY } else { OWN };
            [Chore::End(effect), Chore::Begin(Lasting { until: Until::TurnOf(caster), ..effect })]
        };
        self.effects_of(source).into_iter().flat_map(swapped).collect()
    }

    fn chores(&mut self, change: &ForceChange) -> Result<Vec<Chore>, Refusal> {
        let place = self.army.place;
        Ok(vec![match *change {
            ForceChange::Damage(damage) => self.damage(damage)?,
            ForceChange::Lose { die, of_health } => {
                let kill = Chore::Kill([self.one(die, place)?].into_iter().collect());
                let rest = of_health.checked_sub(die.health).filter(|&rest| rest > 0);
                return [Ok(kill)].into_iter().chain(rest.map(|rest| self.damage(rest))).collect();
            }
            ForceChange::Promote { from, to } => {
                let is_it =
                    |&(unit, spare): &(PieceId, PieceId)| (self.board[unit].die, self.board[spare].die) == (from, to);
                let (unit, spare) = self.board.promotions(self.army).into_iter().find(is_it).ok_or_else(has_gone)?;
                Chore::Promote { unit, spare }
            }
            ForceChange::Recruit(ref pieces) => return self.recruit(pieces),
            ForceChange::Revive(die) => Chore::Recruit(self.one(die, Place::Dead)?, place),
            ForceChange::Bury(ref pieces) => return self.bury(pieces),
            ForceChange::Move(ref pieces, Place::Dead) => Chore::Kill(self.within(pieces, &[place])?),
            ForceChange::Move(ref pieces, to) => {
                let is_real = to.terrain().map_or(to == Place::Reserve, |to| self.board.terrain_ids().contains(&to));
                Chore::Move(self.within(pieces, &[place])?, if is_real { to } else { return Err(has_gone()) })
            }
            ForceChange::NameTerrain(die) => {
                let terrain = self.terrain()?;
                (self.board[terrain].die, self.board[terrain].castle) = (die, None);
                return Ok(Vec::new());
            }
            ForceChange::Turn(face) => {
                let terrain = self.terrain()?;
                let is_enemy_there = self.board.exists(Army::at(ENEMY, terrain));
                Chore::Turn { terrain, face: face.clamp(1, 8), captor: (face >= 8 && is_enemy_there).then_some(ENEMY) }
            }
            ForceChange::ToggleCapture if self.board[self.terrain()?].holder == Some(OWN) => {
                return self.chores(&ForceChange::Turn(7));
            }
            ForceChange::Capture | ForceChange::ToggleCapture => self.capture()?,
            ForceChange::Summon(die, from) => Chore::MoveDragon(self.dragon(die, from)?, Place::At(self.terrain()?)),
            ForceChange::SummonEnemys(die) => {
                let (dragon, to) = (DragonId(self.board.dragons.len() as u8), Place::At(self.terrain()?));
                self.board.dragons.push(Dragon { die, owner: ENEMY, place: Place::Pool, held: None });
                Chore::MoveDragon(dragon, to)
            }
            ForceChange::Dismiss(die) => Chore::MoveDragon(self.dragon(die, place)?, Place::Pool),
            ForceChange::Cast(source) => {
                Chore::Begin(lasting(Adjustment::left_by(source).ok_or_else(has_gone)?, place))
            }
            ForceChange::End(source) => return Ok(self.effects_of(source).into_iter().map(Chore::End).collect()),
            ForceChange::SwapCaster(source) => return Ok(self.swap_caster(source)),
            ForceChange::BeginTurn => Chore::BeginTurn,
            ForceChange::BeginEnemysTurn => Chore::EndSpellsOf(ENEMY),
        }])
    }
}

impl ForceChange {
    /// What is only a fact about the table, and has no rule, is written on the board at once.
    pub(super) fn chores(&self, board: &mut Board, place: Place) -> Result<Vec<Chore>, Refusal> {
        InHand { board, army: KeptForce::army(place) }.chores(self)
    }

    /// What an undo calls it.
    pub fn title(&self) -> String {
        match self {
            Self::Damage(damage) | Self::Lose { of_health: damage, .. } => return format!("{damage} damage"),
            Self::Cast(source) | Self::SwapCaster(source) => return source.to_string(),
            Self::End(source) => return format!("the end of {source}"),
            Self::Promote { .. } => "the promotion",
            Self::Recruit(_) | Self::Revive(_) => "the recruiting",
            Self::Bury(_) => "the burial",
            Self::Move(..) => "the move",
            Self::NameTerrain(_) | Self::Turn(_) | Self::Capture | Self::ToggleCapture => "the change of terrain",
            Self::Summon(..) | Self::SummonEnemys(_) | Self::Dismiss(_) => "the dragon's move",
            Self::BeginTurn | Self::BeginEnemysTurn => "the start of the turn",
        }
        .to_owned()
    }
}
