//! What units are dying of, and what follows from it.

use serde::{Deserialize, Serialize};

use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Burial, DragonFace, Sequel};
use crate::dragon_dice::rules::Army;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Death {
    pub source: Source,
    pub burial: Burial,
    /// The army had a save roll, so Open Grave applies.
    pub after_saves: bool,
    /// What follows, and the army that brought it about.
    pub sequel: Option<(Sequel, Army)>,
}

impl Death {
    pub fn by(source: impl Into<Source>) -> Self {
        Self { source: source.into(), burial: Burial::Never, after_saves: false, sequel: None }
    }

    /// A dragon's breath kills a sum of health. That is no damage, so nothing adds to it or is left over.
    pub fn is_damage(self) -> bool {
        !matches!(self.source, Source::Breath(_) | Source::Dragon(DragonFace::Breath))
    }
}
