//! Armies kept through an evening at a real table.

use super::shelves::{edition_of, keep, own};
use super::{Declined, Library, Result};
use crate::dragon_dice::aid::{self, KeptArmy};
use crate::dragon_dice::catalog::DieId;
use crate::store::{Belonging, BelongingId, Reader, Shelf, Tx, UserId};
use crate::table::Actor;

pub struct SavedArmy {
    pub id: BelongingId,
    pub name: String,
    pub kept: KeptArmy,
}

#[derive(Clone, Copy, Debug)]
pub enum ArmyChange {
    Wound(u16),
    /// One of the dice that must make up this much health.
    Kill {
        die: DieId,
        of_health: u16,
    },
    Revive(DieId),
    Promote {
        from: DieId,
        to: DieId,
    },
    ToggleCapture,
    Send {
        die: DieId,
        to: BelongingId,
    },
}

/// What a change leads on to.
pub enum ArmyStep {
    Finished,
    Casualties { health: u16, choices: Vec<DieId> },
    Sent { to: BelongingId, name: String },
}

impl SavedArmy {
    fn of(db: &Reader<'_>, actor: &Actor, belonging: Belonging) -> Result<Self> {
        let mut kept: KeptArmy = belonging.read(Shelf::Army)?;
        kept.scene.edition = edition_of(db, actor)?;
        Ok(Self { id: belonging.id, name: belonging.name, kept })
    }

    fn numbered(db: &Reader<'_>, actor: &Actor, id: BelongingId) -> Result<Self> {
        Self::of(db, actor, own(db, actor.user, Shelf::Army, id)?)
    }

    fn save(&mut self, tx: &Tx<'_>, user: UserId) -> Result<()> {
        self.kept.version = self.kept.version.wrapping_add(1);
        self.id = keep(tx, user, Shelf::Army, &self.name, &serde_json::to_string(&self.kept)?)?;
        Ok(())
    }

    fn wound(&mut self, damage: u16) -> Result<ArmyStep> {
        Ok(match self.kept.take_damage(damage)? {
            (0, _) => ArmyStep::Finished,
            (health, choices) => ArmyStep::Casualties { health, choices },
        })
    }
}

impl Library {
    pub fn army(&self, actor: &Actor, id: BelongingId) -> Result<SavedArmy> {
        self.store.read(|db| SavedArmy::numbered(db, actor, id))
    }

    /// A kept army, an army of a saved roster, or a typed list.
    pub(super) fn army_named(&self, user: UserId, typed: &str) -> Result<KeptArmy> {
        if let Some(belonging) = self.store.read(|db| db.kept(user, Shelf::Army, typed.trim()))? {
            let army: KeptArmy = belonging.read(Shelf::Army)?;
            return if army.dice.is_empty() { Err(Declined::EmptyArmy(belonging.name).into()) } else { Ok(army) };
        }
        let dice = match self.army_of_roster(user, typed)? {
            Some(dice) => dice,
            None => aid::read_army(typed)?,
        };
        Ok(KeptArmy { dice, ..KeptArmy::default() })
    }

    /// Makes or opens an army. New dice take the place of its dice and its dead.
    pub fn keep_army(
        &self,
        actor: &Actor,
        name: String,
        dice: Option<&str>,
        terrain: Option<&str>,
        effects: Option<&str>,
    ) -> Result<SavedArmy> {
        let (found, edition) = self.store.read(|db| -> Result<_> {
            let found = db.kept(actor.user, Shelf::Army, &name)?;
            Ok((found.map(|found| SavedArmy::of(db, actor, found)).transpose()?, edition_of(db, actor)?))
        })?;
        let dice = match (dice, &found) {
            (Some(typed), _) => Some(self.army_named(actor.user, typed)?.dice),
            (None, Some(_)) => None,
            (None, None) => {
                Some(self.army_of_roster(actor.user, &name)?.ok_or_else(|| Declined::NoArmy(name.clone()))?)
            }
        };
        let mut army =
            found.unwrap_or_else(|| SavedArmy { id: BelongingId::default(), name, kept: KeptArmy::default() });
        if let Some(dice) = dice {
            army.kept.dice = dice;
            army.kept.scene.dead.clear();
        }
        army.kept.scene.edition = edition;
        army.kept.scene.describe(terrain, effects, None)?;
        self.store.write(|tx| army.save(tx, actor.user))?;
        Ok(army)
    }

    /// If the army is no longer at this version, it is left as it is.
    pub fn change_army(
        &self,
        actor: &Actor,
        id: BelongingId,
        version: u32,
        change: ArmyChange,
    ) -> Result<(SavedArmy, ArmyStep)> {
        self.store.write(|tx| {
            let mut army = SavedArmy::numbered(tx, actor, id)?;
            if army.kept.version != version {
                return Ok((army, ArmyStep::Finished));
            }
            let mut step = ArmyStep::Finished;
            match change {
                ArmyChange::Wound(damage) => step = army.wound(damage)?,
                ArmyChange::Kill { die, of_health } => {
                    army.kept.kill(die)?;
                    step = army.wound(of_health.saturating_sub(die.health))?;
                }
                ArmyChange::Revive(die) => army.kept.restore(die)?,
                ArmyChange::Promote { from, to } => {
                    army.kept.restore(to)?;
                    army.kept.kill(from)?;
                }
                ArmyChange::ToggleCapture => army.kept.scene.captured ^= true,
                ArmyChange::Send { die, to } => {
                    let mut other = SavedArmy::numbered(tx, actor, to)?;
                    army.kept.send(die, &mut other.kept)?;
                    other.save(tx, actor.user)?;
                    step = ArmyStep::Sent { to, name: other.name };
                }
            }
            army.save(tx, actor.user)?;
            Ok((army, step))
        })
    }
}
