//! A rolled face, small enough to stand in a line of text.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::art::{Canvas, Pen};

const SIZE: f32 = 128.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum FaceIcon {
    Id,
    Melee,
    Missile,
    Magic,
    Maneuver,
    Save,
    Sai,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ShownFace {
    pub icon: FaceIcon,
    /// An SAI with no number has 0.
    pub count: u16,
    /// Whether it does anything in its roll.
    pub counts: bool,
}

impl ShownFace {
    /// Every face that a die of the catalog can show.
    pub fn all() -> impl Iterator<Item = Self> {
        FaceIcon::iter().flat_map(|icon| {
            let counts = match icon {
                FaceIcon::Id | FaceIcon::Save => 1..=4,
                FaceIcon::Sai => 0..=5,
                FaceIcon::Melee | FaceIcon::Missile | FaceIcon::Magic | FaceIcon::Maneuver => 1..=6,
            };
            counts.flat_map(move |count| [true, false].map(|counts| Self { icon, count, counts }))
        })
    }

    /// A picture that has been uploaded cannot be changed, so a new drawing needs new names.
    pub fn name(self) -> String {
        format!("{}{}{}", self.icon, self.count, if self.counts { "" } else { "x" })
    }

    /// A face that counts is bright, with dark marks. It has a dark rim for light themes.
    pub fn svg(self) -> String {
        let (fill, ink) = match (self.counts, self.icon) {
            (true, FaceIcon::Sai) => ("#ffd166", "#14161f"),
            (true, _) => ("#ffffff", "#14161f"),
            (false, _) => ("#3a4056", "#9aa3ba"),
        };
        let mut canvas = Canvas::default();
        canvas.rect((2.0, 2.0), (SIZE - 4.0, SIZE - 4.0), 22.0, "#2b2d31", None);
        canvas.rect((5.0, 5.0), (SIZE - 10.0, SIZE - 10.0), 20.0, fill, None);
        let (corner, size) = if self.count == 0 { ((20.0, 20.0), 88.0) } else { ((56.0, 52.0), 66.0) };
        canvas.icon(corner, size, ink, &self.icon.to_string());
        if self.count > 0 {
            canvas.text((8.0, 76.0), Pen::new(84.0, ink).bold(), 60.0, &self.count.to_string());
        }
        canvas.square(SIZE)
    }
}
