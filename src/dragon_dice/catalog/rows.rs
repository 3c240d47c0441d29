//! One type for each sort of thing in the catalog.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Aim, Breed, Conversion, DragonFace, Effect, EighthFace, Element, Elements, FIVE_ELEMENTS, Kind, MinorFace, SaiId,
    Size, Species, SpellEffect, Tags,
};
use crate::game::Rollable;

/// A unit or an item.
#[derive(Debug)]
pub struct Die {
    pub key: String,
    pub name: String,
    /// None for an item.
    pub species: Option<Species>,
    pub elements: Elements,
    pub size: Size,
    pub class: String,
    /// Zero for an item.
    pub health: u16,
    pub faces: Vec<Face>,
}

impl Die {
    pub fn is_item(&self) -> bool {
        self.species.is_none()
    }

    pub fn is(&self, species: Species) -> bool {
        self.species == Some(species)
    }

    /// Whether the item takes up a whole carrier, of any element.
    pub fn takes_whole_carrier(&self) -> bool {
        matches!(self.size, Size::Medallion | Size::Relic)
    }

    /// The cost in half points, since two medium items cost 3.
    pub fn half_points(&self) -> u16 {
        match self.size {
            _ if !self.is_item() => 2 * self.health,
            Size::Small => 2,
            Size::Medium => 3,
            Size::Large => 4,
            Size::Artifact => 6,
            _ => 8,
        }
    }

    /// The ID first and the SAIs last, with like faces side by side.
    pub fn sorted_faces(&self) -> Vec<Face> {
        let rank = |face: &Face| match face.icon {
            Icon::Id => (0, None, None, face.count),
            Icon::Result(kind) => (1, Some(kind), None, face.count),
            Icon::Sai(sai) => (2, None, Some(sai), face.count),
        };
        self.faces.iter().copied().sorted_by_key(rank).collect()
    }

    pub fn sais(&self) -> impl Iterator<Item = SaiId> + '_ {
        self.faces.iter().filter_map(|face| face.sai())
    }

    /// Counts toward the limit of `classic`: it has a Magic or Cantrip face.
    pub fn is_magic_user(&self) -> bool {
        let cantrip = |sai: SaiId| sai.dice.is_empty() && sai.effects().any(|effect| effect == Effect::Cantrip);
        self.faces.iter().any(|face| face.icon == Icon::Result(Kind::Magic)) || self.sais().any(cantrip)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Face {
    pub count: u16,
    pub icon: Icon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Icon {
    Id,
    Result(Kind),
    Sai(SaiId),
}

impl Face {
    pub fn sai(self) -> Option<SaiId> {
        match self.icon {
            Icon::Sai(sai) => Some(sai),
            Icon::Id | Icon::Result(_) => None,
        }
    }
}

impl fmt::Display for Icon {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id => out.write_str("ID"),
            Self::Result(kind) => write!(out, "{kind:?}"),
            Self::Sai(sai) if sai.dice.is_empty() => out.write_str(&sai.name),
            Self::Sai(_) => out.write_str("Logo"),
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.icon {
            // The count on a Logo means nothing.
            Icon::Sai(sai) if !sai.dice.is_empty() => write!(out, "{}", self.icon),
            icon => write!(out, "{} {icon}", self.count),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sai {
    pub key: String,
    pub name: String,
    pub text: String,
    /// For a Logo: the dice whose face it is.
    #[serde(default)]
    pub dice: Vec<String>,
    pub when: Vec<Clause>,
}

impl Sai {
    pub fn clause(&self, tags: Tags) -> Option<&Clause> {
        self.when.iter().find(|clause| !clause.on.is_disjoint(tags) && clause.unless.is_disjoint(tags))
    }

    pub fn effects(&self) -> impl Iterator<Item = Effect> + '_ {
        self.when.iter().flat_map(|clause| clause.does.iter().chain(&clause.or)).copied()
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clause {
    pub on: Tags,
    #[serde(default)]
    pub unless: Tags,
    /// Used in place of the count on the face.
    pub x: Option<u16>,
    pub does: Vec<Effect>,
    #[serde(default)]
    pub or: Vec<Effect>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub key: String,
    pub name: String,
    pub text: String,
    pub element: Option<Element>,
    pub cost: u16,
    pub species: Option<Species>,
    #[serde(default)]
    pub reserve: bool,
    #[serde(default)]
    pub cantrip: bool,
    #[serde(default)]
    pub stacks: bool,
    pub target: Option<Aim>,
    pub does: Option<SpellEffect>,
}

impl Spell {
    /// The elements of which any one may pay.
    pub fn elements(&self) -> Elements {
        self.element.map_or(FIVE_ELEMENTS | Element::Ivory, Elements::only)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbilityRow {
    pub key: String,
    pub name: String,
    pub species: Species,
    pub text: String,
    #[serde(default)]
    pub at: Elements,
    pub counts_as: Option<Conversion>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainDie {
    pub key: String,
    pub name: String,
    pub elements: Elements,
    pub actions: [Kind; 7],
    pub eighth: EighthFace,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MinorDie {
    pub key: String,
    pub name: String,
    pub elements: Elements,
    pub faces: [MinorFace; 8],
}

impl MinorDie {
    pub fn is_deadland(&self) -> bool {
        self.elements.contains(Element::Death)
    }
}

#[derive(Debug)]
pub struct DragonDie {
    pub key: String,
    pub name: String,
    pub breed: Breed,
    pub elements: Elements,
    pub faces: [DragonFace; 12],
}

impl DragonDie {
    /// A white dragon counts as two, and doubles each of its numbers.
    pub fn multiplier(&self) -> u16 {
        if self.breed == Breed::White { 2 } else { 1 }
    }

    /// Whether it must attack `other` before any army.
    pub fn attacks(&self, other: &Self) -> bool {
        use Breed::{Elemental, Hybrid, Ivory, IvoryHybrid, White};
        match (self.breed, other.breed) {
            (Ivory | IvoryHybrid, _) | (_, Ivory) | (White, White) => false,
            (White, _) | (_, White) | (Elemental, Hybrid) | (Hybrid, Elemental) => true,
            (Elemental, Elemental) | (Hybrid, Hybrid) => self.elements != other.elements,
            (Elemental | Hybrid, IvoryHybrid) => self.elements.is_disjoint(other.elements),
        }
    }
}

macro_rules! rollable {
    ($($row:ty),*) => {$(
        impl Rollable for $row {
            fn name(&self) -> &str {
                &self.name
            }
            fn sides(&self) -> u8 {
                self.faces.len() as u8
            }
            fn face_name(&self, face: u8) -> String {
                self.faces[usize::from(face)].to_string()
            }
        }
    )*};
}

rollable!(Die, MinorDie, DragonDie);

impl Rollable for TerrainDie {
    fn name(&self) -> &str {
        &self.name
    }
    fn sides(&self) -> u8 {
        8
    }
    fn face_name(&self, face: u8) -> String {
        (face + 1).to_string()
    }
}
