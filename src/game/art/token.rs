//! A piece on a board of squares.

use strum::Display;

use super::canvas::Canvas;
use super::pen::Pen;
use super::{GROUND, INK};

/// Below this size there is room only for its letters.
const SMALLEST_IN_FULL: f32 = 44.0;

/// Tells two sides apart without colour.
#[derive(Clone, Copy, Display)]
#[strum(serialize_all = "lowercase")]
pub enum TokenShape {
    Round,
    Square,
}

pub struct GridToken<'a> {
    pub shape: TokenShape,
    pub colour: &'a str,
    /// It shows this name's initials.
    pub name: String,
    pub icon: Option<String>,
    pub health: Option<u8>,
    pub flies: bool,
}

/// `Mud Boar` is MB, `Footpad` is Fo, and `Footpad 2` is F2.
fn initials(name: &str) -> String {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = &name[stem.len()..];
    let words: Vec<&str> = stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let first = |word: &&str| word.chars().take(1).flat_map(char::to_uppercase).collect::<String>();
    let letters: String = match words[..] {
        [word] if number.is_empty() => first(&word).chars().chain(word.chars().nth(1)).collect(),
        _ => words.iter().take(3).map(first).collect(),
    };
    letters.chars().chain(number.chars().take(2)).collect()
}

impl GridToken<'_> {
    pub fn draw(&self, canvas: &mut Canvas, corner: (f32, f32), size: f32) {
        canvas.group(corner, Some(self.name.clone()), |canvas| {
            let at = |x: f32, y: f32| (x * size, y * size);
            if self.flies {
                canvas.icon(at(-0.35, -0.3), 1.7 * size, INK, "wings");
            }
            let round = match self.shape {
                TokenShape::Round => 0.4 * size,
                TokenShape::Square => 2.0,
            };
            canvas.rect(at(0.03, 0.03), at(0.94, 0.94), round, self.colour, None);
            let (pen, letters) = (Pen::new(0.46 * size, GROUND).centred().bold(), initials(&self.name));
            if size < SMALLEST_IN_FULL {
                return canvas.text(at(0.5, 0.68), pen, 0.9 * size, &letters);
            }
            canvas.text(at(0.5, 0.46), pen, 0.76 * size, &letters);
            let number = Pen::new(0.36 * size, GROUND).centred().bold();
            match (&self.icon, self.health) {
                (Some(icon), Some(health)) => {
                    canvas.icon(at(0.12, 0.52), 0.33 * size, GROUND, icon);
                    canvas.text(at(0.68, 0.82), number, 0.44 * size, &health.to_string());
                }
                (Some(icon), None) => _ = canvas.icon(at(0.31, 0.52), 0.38 * size, GROUND, icon),
                (None, _) => {}
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::initials;

    #[test]
    fn initials_keep_the_number_that_tells_twins_apart() {
        let names = ["Mud Boar", "Footpad", "Footpad 12", "Cellar Rat 2", "player3", "Colossus Left Arm", "7"];
        assert_eq!(names.map(initials), ["MB", "Fo", "F12", "CR2", "P3", "CLA", "7"]);
    }
}
