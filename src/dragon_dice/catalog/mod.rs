//! What each die, SAI, spell and ability is. The facts are in `data/`, built into the binary.

mod kinds;
mod load;
mod rows;
mod vocabulary;

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::game::text;
pub use kinds::{
    Ability, Breed, ByKind, DragonFace, EighthFace, Element, Elements, FIVE_ELEMENTS, Kind, Kinds, MinorFace, Size,
    Species, Versus,
};
pub use rows::{AbilityRow, Clause, Die, DragonDie, Face, Icon, MinorDie, Sai, Spell, TerrainDie};
pub use vocabulary::{
    Aim, Burial, Conversion, Delayed, Effect, Fate, Mastery, Modifier, Reach, Sequel, SpellEffect, Tag, Tags, Test,
    UnitOutcome,
};

/// The data is fixed at build time and a test loads it, so no input can make this fail.
static CATALOG: LazyLock<Catalog> =
    LazyLock::new(|| load::built_in().unwrap_or_else(|fault| panic!("the built-in catalog is broken: {fault}")));

struct Catalog {
    dice: Rows<Die>,
    sais: Rows<Sai>,
    spells: Rows<Spell>,
    terrains: Rows<TerrainDie>,
    minors: Rows<MinorDie>,
    dragons: Rows<DragonDie>,
    abilities: Vec<AbilityRow>,
}

/// Rows, with the stable keys that stored games know them by.
struct Rows<T> {
    all: Vec<T>,
    /// How many of them are real. Any others only stand in for what a player has not said.
    real: u16,
    /// By key, and by the slugs of the first name and today's.
    positions: HashMap<String, u16>,
}

/// `Dragon's Lair` becomes `dragons-lair`.
pub fn slug(name: &str) -> String {
    text::words(name).join("-")
}

/// A key ends with the slug of the name that its row first had. Saved rosters and posted buttons still use that name.
pub fn first_name(key: &str) -> &str {
    key.rsplit_once('/').map_or(key, |(_, name)| name)
}

macro_rules! catalog_id {
    ($id:ident, $row:ty, $rows:ident) => {
        /// A row of the catalog. It is stored by key, never by position.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(u16);

        impl $id {
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                (0..CATALOG.$rows.real).map(Self)
            }

            /// By its exact name, in any case and with any punctuation.
            pub fn named(name: &str) -> Option<Self> {
                CATALOG.$rows.positions.get(&slug(name)).copied().map(Self)
            }

            pub fn row(self) -> &'static $row {
                &CATALOG.$rows.all[usize::from(self.0)]
            }

            pub fn key(self) -> &'static str {
                &self.row().key
            }
        }

        impl std::ops::Deref for $id {
            type Target = $row;
            fn deref(&self) -> &$row {
                self.row()
            }
        }

        impl std::fmt::Display for $id {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str(&self.name)
            }
        }

        impl std::fmt::Debug for $id {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str(self.key())
            }
        }

        impl serde::Serialize for $id {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str(self.key())
            }
        }

        impl<'de> serde::Deserialize<'de> for $id {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let key = String::deserialize(input)?;
                let exact = CATALOG.$rows.positions.get(&key).copied().map(Self);
                exact
                    .or_else(|| Self::named(&key))
                    .ok_or_else(|| serde::de::Error::custom(format!("`{key}` is not in the catalog")))
            }
        }
    };
}

catalog_id!(DieId, Die, dice);
catalog_id!(SaiId, Sai, sais);
catalog_id!(SpellId, Spell, spells);
catalog_id!(TerrainDieId, TerrainDie, terrains);
catalog_id!(MinorDieId, MinorDie, minors);
catalog_id!(DragonDieId, DragonDie, dragons);

impl DieId {
    /// For tables that are kept beside the catalog, and never stored.
    pub fn position(self) -> usize {
        self.0.into()
    }
}

impl TerrainDieId {
    /// Stands in for a die on a real table that its player has not named. It has no elements and no power.
    pub fn unknown() -> Self {
        Self(CATALOG.terrains.real)
    }

    pub fn is_known(self) -> bool {
        self != Self::unknown()
    }
}

impl Ability {
    pub fn row(self) -> &'static AbilityRow {
        &CATALOG.abilities[self as usize]
    }
}
