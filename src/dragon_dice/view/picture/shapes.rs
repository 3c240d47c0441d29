//! A shape for each sort of die.

use super::paint::Paint;
use crate::game::art::Canvas;

/// The side of the square that a shape is drawn in.
const BOX: f32 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DieShape {
    Unit,
    Monster,
    Dragonkin,
    Item,
    Dragon,
    MinorTerrain,
    Terrain,
}

impl DieShape {
    /// The whole of it, and the half that takes the second colour.
    fn paths(self) -> [&'static str; 2] {
        match self {
            Self::Unit => [
                "M18 0H82Q100 0 100 18V82Q100 100 82 100H18Q0 100 0 82V18Q0 0 18 0Z",
                "M95.5 4.5Q100 9 100 18V82Q100 100 82 100H18Q9 100 4.5 95.5Z",
            ],
            Self::Monster => ["M50 0 102 37 84 100H16L-2 37Z", "M50 0 102 37 84 100H50Z"],
            Self::Dragonkin => {
                ["M0 -2 25 9 50 -2 75 9 100 -2V64Q100 92 50 104 0 92 0 64Z", "M50 -2 75 9 100 -2V64Q100 92 50 104Z"]
            }
            Self::Item => ["M50 -2 102 50 50 102 -2 50Z", "M50 -2 102 50 50 102Z"],
            Self::Dragon => [
                "M50 -2 61 8 76 5 81 19 95 24 92 39 102 50 92 61 95 76 81 81 76 95 61 92 50 102 \
                 39 92 24 95 19 81 5 76 8 61 -2 50 8 39 5 24 19 19 24 5 39 8Z",
                "M50 -2 61 8 76 5 81 19 95 24 92 39 102 50 92 61 95 76 81 81 76 95 61 92 50 102Z",
            ],
            Self::MinorTerrain => ["M40 4H60L102 84 94 100H6L-2 84Z", "M50 4H60L102 84 94 100H50Z"],
            Self::Terrain => ["M50 0 98 24V76L50 100 2 76V24Z", "M50 0 98 24V76L50 100Z"],
        }
    }

    /// Darkens what has been drawn there.
    pub fn veil(self, canvas: &mut Canvas, size: f32) {
        canvas.path((0.0, 0.0), size / BOX, "#1f233060", self.paths()[0]);
    }

    /// Its corner is the origin. The rim is a colour and a thickness.
    pub fn draw(self, canvas: &mut Canvas, size: f32, paint: Paint, (rim, inset): (&str, f32)) {
        let [whole, half] = self.paths();
        let (corner, scale) = ((inset, inset), (size - 2.0 * inset) / BOX);
        canvas.path((0.0, 0.0), size / BOX, rim, whole);
        canvas.path(corner, scale, paint.halves[0], whole);
        if paint.halves[0] != paint.halves[1] {
            canvas.path(corner, scale, paint.halves[1], half);
        }
    }
}
