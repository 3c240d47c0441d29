//! A piece on a board of squares.

use strum::Display;

use super::canvas::Canvas;
use super::pen::Pen;
use super::{GROUND, INK};

/// Below this size there is room only for its letters.
const SMALLEST_IN_FULL: f32 = 44.0;

/// Tells two sides apart without colour. A shape is lost in a small square, so a round token is also light, and a
/// square one dark.
#[derive(Clone, Copy, Display)]
#[strum(serialize_all = "lowercase")]
pub enum TokenShape {
    Round,
    Square,
}

pub struct GridToken<'a> {
    pub shape: TokenShape,
    pub colour: &'a str,
    pub name: String,
    pub letters: String,
    pub icon: Option<String>,
    pub health: Option<u8>,
    pub flies: bool,
}

/// `Mud Boar` is MB, `Footpad` is Fo, and `Footpad 2` is F2. One letter more tells it from any of `all` that is alike.
pub fn initials(name: &str, all: impl IntoIterator<Item = String>) -> String {
    let short = abridged(name, 0);
    if all.into_iter().any(|other| other != name && abridged(&other, 0) == short) { abridged(name, 1) } else { short }
}

fn abridged(name: &str, more: usize) -> String {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = &name[stem.len()..];
    let words: Vec<&str> = stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut letters = String::new();
    for (at, word) in words.iter().take(3).enumerate() {
        letters.extend(word.chars().take(1).flat_map(char::to_uppercase));
        if at == 0 {
            letters.extend(word.chars().skip(1).take(more + usize::from(words.len() == 1 && number.is_empty())));
        }
    }
    letters.chars().chain(number.chars().take(2)).collect()
}

impl GridToken<'_> {
    pub fn draw(&self, canvas: &mut Canvas, corner: (f32, f32), size: f32) {
        canvas.group(corner, Some(self.name.clone()), |canvas| {
            let at = |x: f32, y: f32| (x * size, y * size);
            if self.flies {
                canvas.icon(at(-0.35, -0.3), 1.7 * size, INK, "wings");
            }
            // An outline lies half outside its shape.
            let (inset, round, fill, ink, outline) = match self.shape {
                TokenShape::Round => (0.03 * size, 0.4 * size, self.colour, GROUND, None),
                TokenShape::Square => (0.03 * size + 1.5, 2.0, GROUND, INK, Some(self.colour)),
            };
            canvas.rect((inset, inset), (size - 2.0 * inset, size - 2.0 * inset), round, fill, outline);
            let (pen, letters) = (Pen::new(0.46 * size, ink).centred().bold(), &self.letters);
            if size < SMALLEST_IN_FULL {
                return canvas.text(at(0.5, 0.68), pen, 0.84 * size, letters);
            }
            canvas.text(at(0.5, 0.46), pen, 0.78 * size, letters);
            let number = Pen::new(0.36 * size, ink).centred().bold();
            match (&self.icon, self.health) {
                (Some(icon), Some(health)) => {
                    canvas.icon(at(0.11, 0.52), 0.34 * size, ink, icon);
                    canvas.text(at(0.68, 0.82), number, 0.44 * size, &health.to_string());
                }
                (Some(icon), None) => _ = canvas.icon(at(0.31, 0.52), 0.38 * size, ink, icon),
                (None, _) => {}
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::initials;

    #[test]
    fn initials_tell_twins_and_like_names_apart() {
        let names = ["Mud Boar", "Footpad", "Footpad 12", "Cellar Rat 2", "player3", "Colossus Left Arm", "7"];
        assert_eq!(names.map(|name| initials(name, [])), ["MB", "Fo", "F12", "CR2", "P3", "CLA", "7"]);
        let alike = ["Spark Witch", "Slate Wyvern", "Vex", "Vera", "Mud Boar", "Mud Boar"];
        assert_eq!(
            alike.map(|name| initials(name, alike.map(str::to_owned))),
            ["SpW", "SlW", "Vex", "Ver", "MB", "MB"]
        );
    }
}
