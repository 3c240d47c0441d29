//! A closer look at any character or enemy.

use itertools::Itertools;

use super::ability::{FlagonAbility, Stat};
use super::adventure::Adventure;
use super::creature::Creature;
use super::view::{character_sheet, vitals};
use crate::game::{Inspectable, Inspection, Line, Seat};

impl Adventure {
    /// The viewer's own character is first.
    pub(super) fn inspectables(&self, viewer: Option<Seat>) -> Vec<Inspectable> {
        let subject = |creature: &Creature| Inspectable {
            key: format!("creature/{}", creature.name),
            label: creature.name.clone(),
            note: if creature.is_hero() {
                format!("{}: {}", creature.class.name, vitals(creature))
            } else {
                vitals(creature)
            },
        };
        self.present().sorted_by_key(|creature| viewer.is_none() || creature.seat != viewer).map(subject).collect()
    }

    pub(super) fn inspection(&self, key: &str) -> Option<Inspection> {
        let name = key.strip_prefix("creature/")?;
        let (who, creature) = self.creatures.iter().find_position(|creature| creature.name == name)?;
        let mut sheet = character_sheet(creature);
        let attacks = creature.class.attacks.iter().map(FlagonAbility::from).collect_vec();
        let against = |(target, other): (usize, &Creature)| {
            let odds = attacks
                .iter()
                .filter_map(|attack| Some(format!("{} {}", attack.name, self.odds(who, target, attack)?)));
            Line::plain(format!("{}: {}", other.name, odds.format(", ")))
        };
        let foes = self.creatures.iter().enumerate().filter(|(_, other)| !other.is_ally_of(creature) && !other.downed);
        sheet.section("Its chance to hit", foes.map(against));
        let mut reachable = self.walks(who);
        reachable.retain(|(_, steps)| (1..=creature.stat(Stat::Speed)).contains(steps));
        let picture = self.drawn_around(Some(who), &reachable, false);
        if picture.is_some() {
            "The dots are where one whole Move could take it.".clone_into(&mut sheet.footer);
        }
        Some(Inspection { sheet, picture, links: ["turn", "attacks", "effects", "checks"].map(str::to_owned).into() })
    }
}
