//! What a game master of Flagon Dice keeps and plans: enemies of their own, and the next fight.

use super::shelves::keep;
use super::{Declined, Library, Result, refuse};
use crate::flagon_dice::adventure::{Adventure, GAME_MASTER, ONLY_THE_GAME_MASTER};
use crate::flagon_dice::book::Class;
use crate::flagon_dice::forecast::FightForecast;
use crate::game::{self, Encounter, Refusal};
use crate::store::{BelongingId, Shelf, UserId};
use crate::table::Actor;

/// A fight that has not begun.
pub struct PlannedFight {
    /// The number under which its buttons find it again.
    pub id: BelongingId,
    pub adventure: Adventure,
    pub encounter: Encounter,
    pub enemies: Vec<Class>,
    pub bestiary: Vec<Class>,
    pub forecast: Result<FightForecast, Refusal>,
}

impl Library {
    /// The adventure in the actor's channel, if they run it.
    pub fn own_adventure(&self, actor: &Actor) -> Result<Adventure> {
        match self.adventure_here(actor)? {
            Some((adventure, Some(GAME_MASTER))) => Ok(adventure),
            Some(_) => refuse(ONLY_THE_GAME_MASTER),
            None => refuse("There is no adventure here. Open one with /flagon setup."),
        }
    }

    pub fn own_enemies(&self, user: UserId) -> Result<Vec<Class>> {
        let kept = self.store.read(|db| db.shelf(user, Shelf::Enemy))?;
        kept.iter().map(|enemy| Ok(enemy.read(Shelf::Enemy)?)).collect()
    }

    /// It takes the place of one of the same name.
    pub fn keep_enemy(&self, user: UserId, enemy: &Class) -> Result<()> {
        let body = serde_json::to_string(enemy)?;
        self.store.write(|tx| keep(tx, user, Shelf::Enemy, &enemy.name, &body))?;
        Ok(())
    }

    pub fn with_own_enemies(&self, user: UserId, encounter: Encounter) -> Result<Encounter> {
        let own_enemies = self.own_enemies(user)?.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
        Ok(Encounter { own_enemies, ..encounter })
    }

    pub fn kept_encounter(&self, user: UserId, id: BelongingId) -> Result<Encounter> {
        self.with_own_enemies(user, self.stashed(user, id)?.ok_or(Declined::Stale)?)
    }

    pub fn plan_fight(&self, actor: &Actor, mut encounter: Encounter) -> Result<PlannedFight> {
        let adventure = self.own_adventure(actor)?;
        if adventure.fight.is_some() {
            return refuse("You cannot plan a fight during one. Finish it, or stop it with /flagon gm.");
        }
        encounter.enemies.get_or_insert_with(|| adventure.usual_enemies());
        let encounter = self.with_own_enemies(actor.user, encounter)?;
        let enemies = adventure.enemies_of(&encounter)?;
        let forecast = match adventure.forecast(&encounter) {
            Ok(forecast) => Ok(forecast),
            Err(game::Error::Refused(why)) => Err(why),
            Err(game::Error::Fault(fault)) => return Err(fault.into()),
        };
        let bestiary = adventure.bestiary_of(&encounter);
        Ok(PlannedFight { id: self.stash(actor.user, &encounter)?, adventure, encounter, enemies, bestiary, forecast })
    }
}
