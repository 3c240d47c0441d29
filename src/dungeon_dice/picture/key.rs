//! What the icons of a picture mean.

use enumset::EnumSet;

use crate::dungeon_dice::ability::{Crest, Type};
use crate::game::art::{Canvas, FAINT, Pen, WIDTH};

pub(super) fn draw_crest_key(canvas: &mut Canvas, baseline: f32) {
    let mut x = 14.0;
    for crest in EnumSet::<Crest>::all() {
        let name = crest.to_string();
        x += draw_key(canvas, (x, baseline), &name, &name) + 24.0;
    }
}

/// Each type beats the next, and the last the first.
pub(super) fn draw_type_key(canvas: &mut Canvas, baseline: f32) {
    let mut x = 14.0;
    for kind in EnumSet::<Type>::all() - Type::Item {
        x += draw_key(canvas, (x, baseline), &kind.to_string(), &format!("{kind} ›")) + 4.0;
    }
    canvas.icon((x, baseline - 20.0), 24.0, FAINT, &Type::Dragon.to_string());
}

/// Gives its width.
pub(super) fn draw_key(canvas: &mut Canvas, (x, baseline): (f32, f32), icon: &str, meaning: &str) -> f32 {
    let pen = Pen::new(24.0, FAINT);
    canvas.icon((x, baseline - 20.0), 24.0, FAINT, icon);
    canvas.text((x + 28.0, baseline), pen, WIDTH, meaning);
    28.0 + pen.width(meaning)
}
