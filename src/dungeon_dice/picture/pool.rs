//! A pool of dice as a picture.

use itertools::Itertools;

use super::drawn_name;
use super::key::{draw_crest_key, draw_key};
use crate::dungeon_dice::ability::Type;
use crate::dungeon_dice::set::DungeonDie;
use crate::game::art::{Canvas, FAINT, GOLD, INK, Pen, WIDTH};
use crate::game::{Picture, text};

const LINE: f32 = 32.0;

/// Each die with its six faces.
pub fn drawn_dice(dice: &[DungeonDie]) -> Picture {
    const FACE: f32 = 54.0;
    let (mut canvas, mut y) = (Canvas::default(), 12.0);
    let tally = text::tallied(dice);
    for (die, copies) in tally.iter().sorted_by_key(|(die, _)| die.level) {
        let name = if *copies > 1 { format!("{copies} {}", drawn_name(die)) } else { drawn_name(die) };
        canvas.icon((14.0, y + 9.0), 38.0, if die.kind == Type::Item { FAINT } else { GOLD }, &die.kind.to_string());
        canvas.text((62.0, y + 24.0), Pen::new(26.0, INK).bold(), 300.0, &name);
        canvas.text((62.0, y + 52.0), Pen::new(23.0, FAINT), 300.0, &die.in_short());
        for face in 0..6 {
            let corner = (WIDTH - 12.0 - (FACE + 2.0) * f32::from(6 - face), y);
            canvas.group(corner, None, |canvas| die.shown_face(face).draw(canvas, FACE));
        }
        y += FACE + 12.0;
    }
    let alt = tally.iter().map(|(die, _)| format!("{}: {}", die.name, die.note())).join("; ");
    draw_crest_key(&mut canvas, y + 22.0);
    draw_key(&mut canvas, (14.0, y + 22.0 + LINE), "summon", "summon, at that level. The figures are HP/ATK/DEF");
    canvas.finish(y + 36.0 + LINE, &alt)
}
