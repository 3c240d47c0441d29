//! The circumstances of a roll, as a player states them.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::catalog::{DieId, Kind, Modifier, SaiId, Species, TerrainDieId};
use super::roll::{Adjustment, Against, Purpose, Situation};
use super::{Edition, Source};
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
            situation.adjustments.extend(self.effects.iter().map(|effect| effect.on_the_roller()));
        }
        situation
    }

    /// What the other army rolls for, in answer to this one or to attack it.
    pub fn opposing(&self, rolling: Rolling) -> Purpose {
        let other = Self { counter: self.counter, against: rolling.kind(), ..Self::default() };
        match rolling {
            Rolling::Maneuver if self.counter => Purpose::Maneuver,
            Rolling::Maneuver => Purpose::CounterManeuver,
            Rolling::Save if self.against == Some(Kind::Missile) => other.purpose(Rolling::Missile),
            Rolling::Save => other.purpose(Rolling::Melee),
            _ => other.purpose(Rolling::Save),
        }
    }

    /// The rule set, and whatever else was stated.
    pub fn caption(&self) -> String {
        [format!("{} rules", self.edition)].into_iter().chain(self.facts()).collect::<Vec<_>>().join(" · ")
    }

    pub fn facts(&self) -> Vec<String> {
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
        let effect = |effect: &Adjustment| match effect.times {
            0 | 1 => effect.source.to_string(),
            times => format!("{} ×{times}", effect.source),
        };
        place.into_iter().chain(facts).chain(self.effects.iter().map(effect)).collect()
    }
}

impl Adjustment {
    /// What one spell, SAI, breath or face of a minor terrain leaves in force, if anything.
    pub fn left_by(source: Source) -> Option<Self> {
        let (modifier, times) = match source {
            Source::MinorFace(face) => (Modifier::of_minor(face), 1),
            Source::Sai(sai) => (source.lasting_modifier(), usual_x(sai)),
            _ => (source.lasting_modifier(), 1),
        };
        Some(Self { source, modifier: modifier?, times })
    }

    /// Fog that is stated for a roll is the fog that the roller shoots into.
    pub fn on_the_roller(self) -> Self {
        match self.modifier {
            Modifier::Fog(amount) => {
                Self { modifier: Modifier::Subtract { kinds: Kind::Missile.into(), amount }, ..self }
            }
            _ => self,
        }
    }
}

/// The X that an SAI's row fixes, or else the count on the first face that has it.
fn usual_x(sai: SaiId) -> u16 {
    let on_faces = || {
        DieId::all().flat_map(|die| die.row().faces.iter()).find(|face| face.sai() == Some(sai)).map(|face| face.count)
    };
    sai.when.first().and_then(|clause| clause.x).or_else(on_faces).unwrap_or(1)
}
