//! The rules that can cause something, by name.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::catalog::{
    Ability, DragonFace, Effect, EighthFace, Element, FIVE_ELEMENTS, MinorDieId, MinorFace, Modifier, SaiId,
    SpellEffect, SpellId,
};
use crate::game::{Refusal, text};

/// The rule that caused something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Sai(SaiId),
    Spell(SpellId),
    Ability(Ability),
    Breath(Element),
    Dragon(DragonFace),
    EighthFace(EighthFace),
    MinorFace(MinorFace),
    Melee,
    Missile,
    Capture,
    TerrainColours,
    DragonAttack,
    SlainDragon,
    Royalty,
    Reinforce,
    Retreat,
    NoCarrier,
    LeftAlone,
    Concession,
    /// A player at a real table said so.
    Stated,
}

macro_rules! source_from {
    ($($variant:ident($rule:ty)),*) => {$(
        impl From<$rule> for Source {
            fn from(rule: $rule) -> Self {
                Self::$variant(rule)
            }
        }
    )*};
}

source_from!(Sai(SaiId), Spell(SpellId), Ability(Ability), EighthFace(EighthFace), MinorFace(MinorFace));

impl Source {
    /// Every rule of the catalog that is refereed, and that a scenario can show.
    pub fn showable() -> Vec<Self> {
        let sais = SaiId::all().filter(|sai| !sai.when.is_empty()).map(Self::Sai);
        let spells = SpellId::all().filter(|spell| spell.does.is_some()).map(Self::Spell);
        let mut rules: Vec<Self> = sais.chain(spells).chain(Ability::iter().map(Self::Ability)).collect();
        rules.extend(FIVE_ELEMENTS.iter().map(Self::Breath).chain(EighthFace::iter().map(Self::EighthFace)));
        rules.extend(DragonFace::iter().map(Self::Dragon));
        rules.extend(MinorDieId::all().flat_map(|minor| minor.faces).unique().map(Self::MinorFace));
        rules
    }

    /// `Smite`, `Air breath`. A name that two rules share takes its sort in front: `SAI Summon Dragon`.
    pub(super) fn named(name: &str) -> Result<Self, Refusal> {
        let wanted = text::words(name);
        let is_it = |rule: &Self| {
            let sort = match rule {
                Self::Sai(_) => "sai",
                Self::Spell(_) => "spell",
                Self::MinorFace(_) => "minor",
                _ => "",
            };
            [rule.to_string(), format!("{sort} {rule}")].iter().any(|name| text::words(name) == wanted)
        };
        Self::showable().into_iter().rfind(is_it).ok_or_else(|| Refusal::new(format!("no rule is called “{name}”")))
    }

    /// What a spell, an SAI or a breath leaves in force.
    pub(super) fn lasting_modifier(self) -> Option<Modifier> {
        match self {
            Self::Spell(spell) => match spell.does {
                Some(SpellEffect::Lasting(modifier)) => Some(modifier),
                _ => None,
            },
            Self::Sai(sai) => sai.effects().find_map(|effect| match effect {
                Effect::Lasting { modifier, .. } => Some(modifier),
                _ => None,
            }),
            Self::Breath(element) => Modifier::of_breath(element),
            _ => None,
        }
    }

    /// `Smite: `, to open a sentence about what it did. A player's own word needs no naming.
    pub fn lead(self) -> String {
        if self == Self::Stated { String::new() } else { format!("{self}: ") }
    }

    /// The rule in full, where it has a text of its own.
    pub fn text(self) -> Option<&'static str> {
        match self {
            Self::Sai(sai) => Some(&sai.row().text),
            Self::Spell(spell) => Some(&spell.row().text),
            Self::Ability(ability) => Some(&ability.row().text),
            _ => None,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Sai(sai) => &sai.name,
            Self::Spell(spell) => &spell.name,
            Self::Ability(ability) => &ability.row().name,
            Self::Breath(element) => return write!(out, "{element:?} breath"),
            Self::Dragon(face) => return write!(out, "Dragon {}", face.to_string().to_lowercase()),
            Self::EighthFace(face) => return face.fmt(out),
            Self::MinorFace(face) => return face.fmt(out),
            Self::Melee => "Melee",
            Self::Missile => "Missile",
            Self::Capture => "Eighth face",
            Self::TerrainColours => "Terrain colours",
            Self::DragonAttack => "Dragon attack",
            Self::SlainDragon => "Slain dragon",
            Self::Royalty => "Royalty die",
            Self::Reinforce => "Reinforce",
            Self::Retreat => "Retreat",
            Self::NoCarrier => "No carrier",
            Self::LeftAlone => "Dragonkin left alone",
            Self::Concession => "Concession",
            Self::Stated => "As stated",
        };
        out.write_str(name)
    }
}
