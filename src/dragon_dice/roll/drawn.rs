//! A face as it is drawn in a message.

use super::Throw;
use crate::dragon_dice::catalog::{Icon, Kind};
use crate::game::{FaceIcon, ShownFace};

impl Throw {
    /// One that does not count is dimmed.
    pub fn drawn(&self, counts: bool) -> ShownFace {
        let face = self.shown();
        let (icon, count) = match face.icon {
            Icon::Id => (FaceIcon::Id, face.count),
            Icon::Result(Kind::Melee) => (FaceIcon::Melee, face.count),
            Icon::Result(Kind::Missile) => (FaceIcon::Missile, face.count),
            Icon::Result(Kind::Magic) => (FaceIcon::Magic, face.count),
            Icon::Result(Kind::Maneuver) => (FaceIcon::Maneuver, face.count),
            Icon::Result(Kind::Save) => (FaceIcon::Save, face.count),
            Icon::Sai(sai) => (FaceIcon::Sai, if sai.dice.is_empty() { face.count } else { 0 }),
        };
        ShownFace { icon, count, counts }
    }
}
