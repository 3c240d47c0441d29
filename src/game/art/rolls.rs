//! Rolls as rows of dice.

use itertools::Itertools;

use super::canvas::Canvas;
use super::drawing::Picture;
use super::pen::Pen;
use super::{FAINT, GROUND, INK, WIDTH};
use crate::game::{DieArt, RollArt};

const DIE_CELL: f32 = 116.0;

/// The last few rolls, as dice. Those that count are bright, and the others hollow.
pub fn rolls(rolls: &[RollArt]) -> Option<Picture> {
    const MOST_ROLLS: usize = 4;
    const MOST_DICE: usize = 60;
    const ACROSS: usize = 6;
    if rolls.is_empty() {
        return None;
    }
    let rolls = &rolls[rolls.len().saturating_sub(MOST_ROLLS)..];
    let (mut canvas, mut y) = (Canvas::default(), 0.0);
    for roll in rolls {
        let caption = match roll.dice.len().saturating_sub(MOST_DICE) {
            0 => roll.caption.clone(),
            more => format!("{} ({more} more dice are in the text)", roll.caption),
        };
        canvas.text((16.0, y + 36.0), Pen::new(26.0, INK), WIDTH - 32.0, &caption);
        y += 52.0;
        let dice = roll.dice.iter().sorted_by_key(|die| !die.counts).take(MOST_DICE).collect_vec();
        for row in dice.chunks(ACROSS) {
            for (column, die) in row.iter().enumerate() {
                draw_die(&mut canvas, (12.0 + DIE_CELL * (column as f32 + 0.5), y), die);
            }
            y += 128.0;
        }
    }
    let captions = rolls.iter().map(|roll| &roll.caption).join("; ");
    Some(canvas.finish(y + 4.0, &format!("Dice: {captions}. The faces are in the text.")))
}

/// `x` is its middle, and `y` its top.
fn draw_die(canvas: &mut Canvas, (x, y): (f32, f32), die: &DieArt) {
    let (fill, ink) = if die.counts { (INK, GROUND) } else { (GROUND, FAINT) };
    canvas.rect((x - 48.0, y), (96.0, 76.0), 12.0, fill, Some(FAINT));
    let count = die.count.map(|count| count.to_string()).unwrap_or_default();
    if canvas.icon((x - 4.0, y + 17.0), 42.0, ink, &die.icon) {
        canvas.text((x - 24.0, y + 52.0), Pen::new(38.0, ink).centred(), 40.0, &count);
    } else {
        canvas.text((x, y + 34.0), Pen::new(30.0, ink).centred(), 88.0, &count);
        canvas.text((x, y + 62.0), Pen::new(22.0, ink).centred(), 90.0, &die.icon);
    }
    let (pen, room) = (Pen::new(18.0, FAINT).centred(), DIE_CELL - 8.0);
    if let [first, rest @ ..] = &pen.wrap(&die.name, room)[..] {
        canvas.text((x, y + 98.0), pen, room, first.trim());
        if !rest.is_empty() {
            canvas.text((x, y + 117.0), pen, room, rest.concat().trim());
        }
    }
}
