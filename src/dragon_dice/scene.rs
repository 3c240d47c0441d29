//! The circumstances of a roll, as a player states them.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::Edition;
use super::catalog::{DieId, Kind, Species, TerrainDieId};
use super::roll::{Adjustment, Against, Purpose, Situation};
use crate::game::text;

/// What an army rolls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Rolling {
    Melee,
    Missile,
    Magic,
    Maneuver,
    Save,
    Dragon,
}

impl Rolling {
    pub const ALL: [Self; 6] = [Self::Melee, Self::Missile, Self::Magic, Self::Maneuver, Self::Save, Self::Dragon];

    pub fn kind(self) -> Option<Kind> {
        self.to_string().parse().ok()
    }
}

/// It is stored behind buttons, so this is a file format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub edition: Edition,
    pub terrain: Option<TerrainDieId>,
    pub in_reserve: bool,
    pub captured: bool,
    /// A counter-attack or a counter-maneuver, or the saves against a counter-attack.
    pub counter: bool,
    pub alone: bool,
    /// What the saves are against. Magic stands for any spell.
    pub against: Option<Kind>,
    pub effects: Vec<Adjustment>,
    pub dead: Vec<DieId>,
    /// The force's size, which caps the count of the dead.
    pub size: Option<u16>,
}

impl Scene {
    pub fn purpose(&self, rolling: Rolling) -> Purpose {
        let counter = self.counter;
        match (rolling.kind(), self.against.unwrap_or(Kind::Melee)) {
            (None, _) => Purpose::AnswerDragons,
            (Some(kind), _) if self.alone => Purpose::Alone(kind),
            (Some(kind @ (Kind::Melee | Kind::Missile)), _) => Purpose::Attack { kind, counter, into_reserve: false },
            (Some(Kind::Maneuver), _) if counter => Purpose::CounterManeuver,
            (Some(Kind::Save), kind @ (Kind::Melee | Kind::Missile)) => {
                Purpose::Save(Against::Attack { kind, counter })
            }
            (Some(Kind::Save), _) => Purpose::Save(Against::Spell),
            (Some(kind), _) => Purpose::usual(kind),
        }
    }

    pub fn situation(&self, rolling: Rolling) -> Situation {
        let mut situation = Situation::new(self.edition.into(), self.purpose(rolling));
        match self.terrain {
            Some(terrain) => situation.at(terrain, self.captured.then_some(terrain.eighth)),
            None if self.in_reserve => situation.in_reserve(),
            None if self.captured && !self.alone => situation.holding_eighth_face(),
            None => {}
        }
        let undead = self.dead.iter().filter(|die| die.is(Species::Undead)).count() as u16;
        situation.undead_count = undead.min(4 * self.size.unwrap_or(24).div_ceil(24));
        if !self.alone {
            situation.adjustments.extend_from_slice(&self.effects);
        }
        situation
    }

    /// What the other army rolls, at the same terrain but with none of this army's advantages.
    pub fn opposed(&self, rolling: Rolling) -> Situation {
        let other = Self {
            edition: self.edition,
            terrain: self.terrain,
            counter: self.counter,
            against: rolling.kind(),
            ..Self::default()
        };
        match rolling {
            Rolling::Maneuver => Self { counter: true, ..other }.situation(rolling),
            Rolling::Save if self.against == Some(Kind::Missile) => other.situation(Rolling::Missile),
            Rolling::Save => other.situation(Rolling::Melee),
            _ => other.situation(Rolling::Save),
        }
    }

    /// The rule set, and whatever else was stated.
    pub fn caption(&self) -> String {
        let place = self.terrain.map(|terrain| {
            if self.captured { terrain.to_string() } else { text::listed(terrain.elements, "and") + " terrain" }
        });
        let facts = [
            (self.in_reserve, "in reserve"),
            (self.captured, "holding the eighth face"),
            (self.counter, "counter"),
            (self.alone, "alone"),
        ];
        let facts = facts.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact.to_owned());
        let parts: Vec<String> = [format!("{} rules", self.edition)]
            .into_iter()
            .chain(place)
            .chain(facts)
            .chain(self.effects.iter().map(|effect| effect.source.to_string()))
            .collect();
        parts.join(" · ")
    }
}
