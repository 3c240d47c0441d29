//! What has changed in a fight since a player last acted. `AdventureGlance` is a file format.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::adventure::Adventure;
use super::view::condition_in_words;
use crate::game::{Seat, text};

/// Each creature's Health, by its place. It holds no name, since a player may have theirs erased.
#[derive(Serialize, Deserialize)]
pub(super) struct AdventureGlance {
    /// None between fights.
    round: Option<u32>,
    health: Vec<u8>,
}

impl Adventure {
    pub(super) fn glanced(&self) -> AdventureGlance {
        let health = self.creatures.iter().map(|creature| creature.health).collect();
        AdventureGlance { round: self.fight.as_ref().map(|fight| fight.round), health }
    }

    pub(super) fn changes_since(&self, seat: Seat, then: &AdventureGlance) -> Vec<String> {
        // A player's first turn follows nothing of theirs in this fight, unless they have set the order.
        let is_this_fight = |now: u32| then.round.is_some_and(|round| round <= now && (now > 1 || round == 0));
        if !self.fight.as_ref().is_some_and(|fight| is_this_fight(fight.round))
            || then.health.len() > self.creatures.len()
        {
            return Vec::new();
        }
        let (mut told, mut downed) = (Vec::new(), Vec::new());
        for (creature, &before) in self.creatures.iter().zip(&then.health) {
            let (name, now) = (&creature.name, creature.health);
            if creature.seat == Some(seat) && now != before {
                told.insert(0, format!("Your Health went from {before} to {now}."));
            } else if now == 0 && before > 0 {
                downed.push(name);
            } else if now > 0 && before == 0 {
                told.push(format!("{name} is back up."));
            }
        }
        if !downed.is_empty() {
            told.push(format!(
                "{} {} Downed.",
                text::listed(&downed, "and"),
                if downed.len() == 1 { "is" } else { "are" }
            ));
        }
        if let Ok(hero) = self.hero_of(seat) {
            let from_others = self.creatures[hero].conditions.iter().filter(|condition| condition.causer != hero);
            let effects = from_others.map(condition_in_words).join("; ");
            told.extend((!effects.is_empty()).then(|| format!("You are under {effects}.")));
        }
        told
    }
}
